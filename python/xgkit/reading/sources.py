"""Read every file and frame of a source into one checked table."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from xgkit._text import listed
from xgkit.errors import InputError, warn
from xgkit.reading.batches import MatchFiles, TeamLogs
from xgkit.reading.converting.shapes import Kind
from xgkit.reading.files import Opener, find_files, may_be_data
from xgkit.reading.merging.merge import merge_matches, merge_shots
from xgkit.reading.merging.source_table import SourceTable
from xgkit.reading.one_table import check_table
from xgkit.reading.options import Options
from xgkit.reading.parsing.containers import frame_table
from xgkit.reading.parsing.given_frame import GivenFrame
from xgkit.reading.parsing.parsed_table import NoTableError, ParsedTable
from xgkit.reading.providers import kloppy, statsbomb
from xgkit.tables.chances import add_up
from xgkit.tables.identity.identify import identify_teams, noting_aliases
from xgkit.tables.matches import Matches
from xgkit.tables.shots import Shots

#: A path, a folder, a glob, a pandas, polars or Arrow frame, or a list of those.
Source: TypeAlias = Any


def read_source(source: Source, options: Options, kind: Kind | None) -> Matches | Shots:
    """Return the shots or the matches of a source. With no `kind`: shots if it has any."""
    reader = SourceReader(options, kind)
    reader.add_source(source)
    table = reader.merged()
    return table if options.keep_spellings else identify_teams(table, set(options.aliases.values()))


def read_content(content: bytes, name: str) -> Matches | Shots:
    """Read `content` as if it were a file called `name`, without using the disk."""
    reader = SourceReader(Options(), None)
    reader.add_tables(reader.opener().parse(content, Path(name)))
    return reader.merged()


@dataclass
class SourceReader:
    """Collects the checked tables of a source, and then merges them."""

    options: Options
    kind: Kind | None
    _matches: list[SourceTable] = field(default_factory=list)
    _shot_tables: list[SourceTable] = field(default_factory=list)
    _shots: list[Shots] = field(default_factory=list)
    _skipped: dict[str, NoTableError] = field(default_factory=dict)
    _named_columns_found: set[str] = field(default_factory=set)

    @cached_property
    def _logs(self) -> TeamLogs:
        return TeamLogs(self.options.columns)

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
            if (frame := GivenFrame.of(item)) is not None:
                self.add_tables(
                    [frame_table(frame, f"table {place}" if items[1:] else "the table")]
                )
            elif kloppy.is_dataset(item):
                name = f"dataset {place}" if items[1:] else "the dataset"
                self.add_tables([kloppy.dataset_table(item, name)])
            elif isinstance(item, io.IOBase):
                self.add_tables(self.opener().read(item))
            else:
                paths, named = find_files(item)
                files |= {path.resolve(): (path, named) for path in paths}
        opener = self.opener(path for path, _ in files.values())
        match_files = MatchFiles()
        for path, named in files.values():
            try:
                if not named and not may_be_data(path):
                    raise NoTableError(f"{path} is not a data file")
                if not match_files.take(tables := opener.open(path)):
                    self.add_tables(tables)
            except NoTableError as error:
                if named:
                    raise
                self._skipped[str(path)] = error
        for table in match_files:
            self.add_tables([table])

    def add_tables(self, tables: list[ParsedTable]) -> None:
        """Check the tables of one file. A workbook may have other sheets beside its data."""
        refusals = {}
        for parsed in tables:
            try:
                if not self._logs.take(parsed):
                    self._add(parsed)
            except NoTableError as error:
                refusals[parsed.name] = error
        if len(refusals) == len(tables):
            raise next(iter(refusals.values()))
        self._skipped |= refusals

    def _add(self, parsed: ParsedTable) -> None:
        table = noting_aliases(check_table(parsed, self.options), self.options.aliases)
        self._named_columns_found |= parsed.mapped
        parsed.fits = list  # it refers back to the table, whose memory the next file could not use
        name, provider, layout = parsed.name, parsed.provider, parsed.layout
        from_dates = not ("season" in parsed or parsed.hints.season or self.options.season)
        if isinstance(table, Shots):
            self._shots.append(table := table.detached())
            self._shot_tables.append(SourceTable(name, provider, layout, table.matches, from_dates))
            return
        if not self.options.odds:
            table = replace(table, odds={})
        if provider is None and "home_xg" in parsed and np.isnan(table.home_xg).all():
            layout = layout, "no xG"  # the same headers, but a source that may spell differently
        self._matches.append(SourceTable(name, provider, layout, table.detached(), from_dates))

    def merged(self) -> Matches | Shots:
        """Return what has been read, as one table."""
        for log in self._logs:
            self._add(log)
        shots, matches = self._shot_tables, self._matches
        self._report_problems()
        if shots and self.kind != "matches":
            # A StatsBomb matches file was used, to describe its events.
            if unused := [each.name for each in matches if each.provider != statsbomb.NAME]:
                warn(f"skipped, as matches and not shots: {listed(unused)}")
            return merge_shots(self._shots, shots)
        if not shots:
            return merge_matches(matches)
        added_up = add_up(merge_shots(self._shots, shots)).matches
        if not matches:
            return added_up
        return merge_matches([*matches, SourceTable("the shots", None, shots[0].layout, added_up)])

    def _report_problems(self) -> None:
        """Refuse a source that lacks what was asked for, and warn of skipped files."""
        if not (self._shots or self._matches):
            first = next(iter(self._skipped.values()))
            raise InputError(
                f"no shots or matches were found in {listed([*self._skipped])}: {first}"
            )
        if self.kind == "shots" and not self._shots:
            raise InputError(
                f"{listed([each.name for each in self._matches])} holds matches, not shots, which "
                "need a team or side and an xg in each row; read it with read_matches"
            )
        for ours, theirs in self.options.columns.items():
            if ours not in self._named_columns_found:
                raise InputError(f"there is no column {theirs!r} to read {ours} from")
        if self._skipped:
            warn(f"skipped, as neither shots nor matches: {listed([*self._skipped], 10)}")


def _items(source: Source) -> Iterator[Any]:
    if isinstance(source, list | tuple | Iterator) and not isinstance(source, io.IOBase):
        yield from source
    elif isinstance(source, set | frozenset):
        yield from sorted(source, key=str)
    else:
        yield source
