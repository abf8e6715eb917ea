"""The options that say where results go, and writing them."""

import datetime
import errno
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import xgkit as xk
from xgkit._display import TextBlock, as_text
from xgkit._files import write_atomically
from xgkit.errors import InputError, import_extra

if TYPE_CHECKING:
    import pandas as pd

Plot = Annotated[Path | None, Option(metavar="FILE", help="Also draw a chart: .png, .svg or .pdf.")]

# A spreadsheet runs a cell that starts with one of these, unless it is just a number.
_FORMULA = re.compile(r"(?![-+][\d.,]*(e[-+]?\d+)?\Z)[=+\-@\t\r]", re.IGNORECASE)


class OutputFormat(StrEnum):
    """How a result is written."""

    TEXT = "text"
    CSV = "csv"
    JSON = "json"


@dataclass(frozen=True)
class Output:
    """Standard output, or a file."""

    format: Annotated[
        OutputFormat | None,
        Option(case_sensitive=False, help="By default text, or what the suffix of --output says."),
    ] = None
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write to a file instead.")
    ] = None

    def check(self, *sources: Sequence[str] | None, plot: Path | None = None) -> None:
        """Refuse, before any work is done, what could not or should not be written."""
        self._format(OutputFormat.TEXT)
        check_targets([self.output, plot], *sources)
        if plot:
            import_extra("matplotlib", "plot")
            from xgkit.plot.saving import image_format

            image_format(plot)

    def write(
        self,
        table: "pd.DataFrame | Callable[[], pd.DataFrame]",
        text: Callable[[], Iterable[TextBlock]] | None,
    ) -> None:
        """Write `table`, or the readable `text` for it. With no text, CSV is the default."""
        chosen = self._format(OutputFormat.TEXT if text else OutputFormat.CSV)
        if chosen is OutputFormat.TEXT and text:
            content = as_text(text()).rstrip() + "\n"
        else:
            writers = {
                OutputFormat.TEXT: _as_columns,
                OutputFormat.CSV: as_csv,
                OutputFormat.JSON: _as_json,
            }
            content = writers[chosen](table() if callable(table) else table)
        if self.output:
            write_atomically(self.output, content.encode(errors="backslashreplace"))
            return
        if sys.stdout.isatty():
            content = as_text([content.replace("\r\n", "\n")])
        encoding = sys.stdout.encoding if chosen is OutputFormat.TEXT else "utf-8"
        unwritten = memoryview(content.encode(encoding, "backslashreplace"))
        while unwritten:  # an unbuffered stream may take only a part
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
        sys.stdout.buffer.flush()

    def _format(self, default: OutputFormat) -> OutputFormat:
        suffix = self.output.suffix.lower() if self.output else ""
        known = {
            "": default,
            ".txt": OutputFormat.TEXT,
            ".csv": OutputFormat.CSV,
            ".json": OutputFormat.JSON,
        }
        if not self.format and suffix not in known:
            raise InputError(f"cannot write a {suffix} file; use .csv, .json or .txt, or --format")
        return self.format or known[suffix]


def check_targets(targets: Sequence[Path | None], *sources: Sequence[str] | None) -> None:
    """Refuse a file to be written that is an input, is named twice, or has no folder."""
    given = [target for target in targets if target]
    if len({target.resolve() for target in given}) < len(given):
        raise InputError(f"two results would be written to {given[-1]}; name another file")
    for target in given:
        if target.is_dir() or not target.parent.is_dir():
            code = errno.EISDIR if target.is_dir() else errno.ENOENT
            raise OSError(code, os.strerror(code), str(target))
        if target.is_file() and any(_reads(s, target) for paths in sources for s in paths or ()):
            raise InputError(f"{target} is one of the inputs; write to another file")


def _reads(source: str, file: Path) -> bool:
    from xgkit.reading.files import find_files, may_be_data

    paths, named = find_files(source)
    return any(p.exists() and p.samefile(file) and (named or may_be_data(p)) for p in paths)


def _as_columns(table: "pd.DataFrame") -> str:
    return as_text([table]) + "\n"


def as_csv(table: "pd.DataFrame") -> str:
    """Return CSV in which no text can run as a spreadsheet formula."""

    def guarded(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

    safe = table.copy(deep=False)
    for name, values in table.items():
        if values.dtype.kind == "O":
            safe[name] = values.astype(object).map(guarded)
    # RFC 4180's line ending also makes the writer quote a cell that holds a bare carriage return.
    return safe.rename(columns=guarded).to_csv(index=False, lineterminator="\r\n")


def _as_json(table: "pd.DataFrame") -> str:
    known = table.notna() & ~table.isin([float("inf"), float("-inf")])
    records = table.astype(object).where(known, None).to_dict("records")
    lines = (json.dumps(record, ensure_ascii=False, default=_plain) for record in records)
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def draw(path: Path, chart: Callable[..., Any], *arguments: Any) -> None:
    """Save a chart, with no need of a display."""
    xk.plot.save(chart(*arguments, pyplot=False), path)


@contextmanager
def working(task: str) -> Iterator[Callable[[int, int], None]]:
    """Show progress on a terminal. Yields a function to call with the steps done and in all."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn(task, markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        step = bar.add_task(task, total=None)
        yield lambda done, total: bar.update(step, completed=done, total=total)
