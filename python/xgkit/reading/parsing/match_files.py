"""Combine Understat's files of one match each into one table, which is much quicker to check."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np

from xgkit.reading.parsing.parsed_table import ParsedTable


@dataclass
class MatchFiles:
    """Collects tables of one match's shots, and yields one for each folder, header and hints."""

    _batches: dict[Hashable, dict[str, ParsedTable]] = field(default_factory=dict)

    def take(self, tables: Sequence[ParsedTable]) -> bool:
        """Collect a file's table if it holds the shots of one new match. Return whether it did."""
        table = tables[0]
        ids = table.columns.get("match_id")
        if tables[1:] or "h_a" not in table.columns or not isinstance(ids, np.ndarray):
            return False
        if len(match := set(map(str, ids))) != 1:
            return False
        kind = PurePath(table.name).parent, tuple(table.columns), table.hints
        return self._batches.setdefault(kind, {}).setdefault(match.pop(), table) is table

    def __iter__(self) -> Iterator[ParsedTable]:
        return (_stacked(list(batch.values())) for batch in self._batches.values())


def _stacked(tables: Sequence[ParsedTable]) -> ParsedTable:
    first = tables[0]
    if len(tables) == 1:
        return first
    starts = np.cumsum([0, *map(len, tables)])

    def row_name(row: int) -> str:
        place = int(np.searchsorted(starts, row, "right")) - 1
        table = tables[place]
        return f"{table.row_name(row - int(starts[place]))} of {PurePath(table.name).name}"

    return ParsedTable(
        str(PurePath(first.name).parent),
        {
            header: np.concatenate([np.asarray(table.column(header)) for table in tables])
            for header in first.columns
        },
        np.arange(starts[-1]),
        row_name,
        hints=first.hints,
    )
