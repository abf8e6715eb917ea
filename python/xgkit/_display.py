"""How results print, in a terminal and in a notebook."""

import html
import re
import shutil
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

# Control characters, and those that reverse the direction of the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FIGURE = re.compile(r"[-+<>]?[\d.,]*(e-\d+|%| to \d+|-\d+)?")
_MAX_ROWS = 70

Part: TypeAlias = "str | pd.DataFrame"


def printable(text: str) -> str:
    """Show control characters as escapes, so that a terminal does not act on them."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


class Displayed:
    """Gives a result a text and an HTML form, both made from its `_summary`."""

    def _summary(self) -> list[Part]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self._summary(), _MAX_ROWS)

    def _repr_html_(self) -> str:
        parts = (
            f"<p>{html.escape(part)}</p>"
            if isinstance(part, str)
            else _cells(part, _MAX_ROWS).to_html(index=False)
            for part in self._summary()
        )
        # The classes stop a notebook from reading the text between two dollar signs as maths.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def as_text(parts: Iterable[Part], max_rows: int | None = None) -> str:
    """Lay out sentences and tables as plain text that is safe to print."""
    lines: list[str] = []
    for part in parts:
        if isinstance(part, str):
            lines += map(printable, part.split("\n"))
        else:
            lines += _aligned(_cells(part, max_rows))
    return "\n".join(lines)


def _cells(table: "pd.DataFrame", max_rows: int | None) -> "pd.DataFrame":
    """Return the table as printable text, with its index as a column if that says anything."""
    import pandas as pd

    if table.index.name is not None or table.index.dtype.kind != "i":
        table = table.reset_index(names=table.index.name or "", allow_duplicates=True)
    hidden = 0 if max_rows is None else max(len(table) - max_rows, 0)
    columns = [_column(values) for _, values in table.head(len(table) - hidden).items()]
    rows = [*zip(*columns, strict=True), *([["..."] * len(columns)] if hidden else [])]
    return pd.DataFrame(rows, columns=[printable(str(name)) for name in table], dtype=object)


def _column(values: "pd.Series[Any]") -> list[str]:
    spec = {"f": ".4f", "M": "%Y-%m-%d"}.get(values.dtype.kind, "")
    cells = zip(values.tolist(), values.isna().tolist(), strict=True)
    return ["-" if missing else printable(format(value, spec)) for value, missing in cells]


def _aligned(cells: "pd.DataFrame") -> list[str]:
    from rich.cells import cell_len

    columns = []
    for name, values in cells.items():
        texts = [str(name), *values]
        figures = any(values) and all(map(_FIGURE.fullmatch, values))
        widths = list(map(cell_len, texts))
        widest = max(widths)
        padded = ((text, " " * (widest - width)) for text, width in zip(texts, widths, strict=True))
        columns.append([gap + text if figures else text + gap for text, gap in padded])
    roomy = sum(cell_len(column[0]) + 2 for column in columns) - 2
    gap = "  " if roomy <= shutil.get_terminal_size((120, 24)).columns else " "
    lines = [gap.join(row) for row in zip(*columns, strict=True)] or [""]
    return [line.rstrip() for line in (lines[0], "-" * cell_len(lines[0]), *lines[1:])]
