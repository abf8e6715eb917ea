"""Take a source from paths and frames to one table."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from xgkit.errors import InputError, warn
from xgkit.reading.files import Opener, find_files, may_be_data
from xgkit.reading.parsing.batches import Batches
from xgkit.reading.parsing.containers import frame_sheet, to_pandas
from xgkit.reading.parsing.parsed_table import NoTableError, Sheet, listed
from xgkit.reading.providers import statsbomb
from xgkit.reading.tidying.layout import Kind, recognise
from xgkit.reading.tidying.match_rows import read_match_rows
from xgkit.reading.tidying.merging import merge_matches, merge_shots
from xgkit.reading.tidying.options import Options
from xgkit.reading.tidying.output import matches_table, shots_table
from xgkit.reading.tidying.parts import Part
from xgkit.reading.tidying.shot_rows import read_shot_rows
from xgkit.tables.chances import Chances

#: A path, a folder, a glob, a pandas, polars or Arrow frame, or a list of those.
Source: TypeAlias = Any


def load(source: Source, options: Options, kind: Kind | None) -> pd.DataFrame:
    """Return the shots or matches of a source. With no `kind`: shots if it has any."""
    loader = Loader(options, kind)
    loader.add_source(source)
    return loader.table()


def read_part(sheet: Sheet, options: Options) -> Part:
    """Return what a sheet holds."""
    read = read_shot_rows if recognise(sheet, options.columns) == "shots" else read_match_rows
    return read(sheet, options)


@dataclass
class Loader:
    """Gathers the parts of a source."""

    options: Options
    kind: Kind | None
    _parts: list[Part] = field(default_factory=list)
    _skipped: dict[str, NoTableError] = field(default_factory=dict)
    _providers: set[str | None] = field(default_factory=set)
    _unused_columns: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self._unused_columns = set(self.options.columns)

    def opener(self, paths: Iterable[Path] = ()) -> Opener:
        """Return an opener that knows the user's options."""
        return Opener(list(paths), list(self.options.columns.values()), self.options.encoding)

    def add_source(self, source: Source) -> None:
        """Read every frame and file of a source."""
        items = list(_items(source))
        if not items:
            raise InputError("the list of sources is empty")
        files: dict[Path, tuple[Path, bool]] = {}
        for place, item in enumerate(items, 1):
            if (frame := to_pandas(item)) is not None:
                self._providers.update(frame.attrs.get("sources", ()))
                self.add_sheets(
                    [frame_sheet(frame, f"table {place}" if items[1:] else "the table")]
                )
            elif isinstance(item, io.IOBase):
                self.add_sheets(self.opener().read(item))
            else:
                paths, named = find_files(item)
                files |= {path.resolve(): (path, named) for path in paths}
        opener = self.opener(path for path, _ in files.values())
        batches = Batches()
        for path, named in files.values():
            try:
                if not named and not may_be_data(path):
                    raise NoTableError(f"{path} is not a data file")
                if not batches.take(sheets := opener.open(path)):
                    self.add_sheets(sheets)
            except NoTableError as error:
                if named:
                    raise
                self._skipped[str(path)] = error
        for sheet in batches:
            self.add_sheets([sheet])

    def add_sheets(self, sheets: list[Sheet]) -> None:
        """Read the sheets of one file. A workbook may have others beside its data."""
        refusals = {}
        for sheet in sheets:
            try:
                self._parts.append(read_part(sheet, self.options))
            except NoTableError as error:
                refusals[sheet.name] = error
            self._unused_columns -= sheet.mapped
        if len(refusals) == len(sheets):
            raise next(iter(refusals.values()))
        self._skipped |= refusals

    def table(self) -> pd.DataFrame:
        """Merge what has been read."""
        shots = [part for part in self._parts if part.shots]
        matches = [part for part in self._parts if not part.shots]
        if not self._parts:
            first = next(iter(self._skipped.values()))
            raise InputError(
                f"no shots or matches were found in {listed([*self._skipped])}: {first}"
            )
        if self.kind == "shots" and not shots:
            raise InputError(
                f"{listed([part.name for part in matches])} holds matches, not shots, which need "
                "a team or side and an xg in each row; read it with read_matches"
            )
        for ours in self._unused_columns:
            raise InputError(
                f"there is no column {self.options.columns[ours]!r} to read {ours} from"
            )
        if self._skipped:
            warn(f"skipped, as neither shots nor matches: {listed([*self._skipped], 10)}")
        if shots and self.kind != "matches":
            # StatsBomb's matches file was used, for its events.
            if unused := [part.name for part in matches if part.provider != statsbomb.NAME]:
                warn(f"skipped, as matches and not shots: {listed(unused)}")
            return self._shots(shots)
        if shots and not matches:
            return Chances.of(self._shots(shots)).matches
        if shots:
            matches.append(self._added_up(shots))
        return matches_table(merge_matches(matches), self._sources(self._parts))

    def _sources(self, parts: list[Part]) -> set[str | None]:
        return self._providers | {part.provider for part in parts}

    def _shots(self, parts: list[Part]) -> pd.DataFrame:
        return shots_table(*merge_shots(parts), self._sources(parts))

    def _added_up(self, shots: list[Part]) -> Part:
        """Return shots as one more part of matches."""
        sheet = frame_sheet(Chances.of(self._shots(shots)).matches, "the shots")
        part = read_part(sheet, Options())
        part.layout = shots[0].layout
        return part


def _items(source: Source) -> Iterator[Any]:
    if isinstance(source, list | tuple | Iterator) and not isinstance(source, io.IOBase):
        yield from source
    elif isinstance(source, set | frozenset):
        yield from sorted(source, key=str)
    else:
        yield source
