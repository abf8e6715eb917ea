"""Read a folder with a file for each match as one sheet, since each sheet has a fixed cost."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np

from xgkit.reading.parsing.parsed_table import Sheet


@dataclass
class Batches:
    """Collects sheets of Understat's shots that have their folder, columns and hints in common."""

    _batches: dict[Hashable, dict[str, Sheet]] = field(default_factory=dict)

    def take(self, sheets: Sequence[Sheet]) -> bool:
        """Keep a file's sheets for later if they are the shots of one new match, and say so."""
        sheet = sheets[0]
        ids = sheet.columns.get("match_id")
        if sheets[1:] or "h_a" not in sheet.columns or not isinstance(ids, np.ndarray):
            return False
        if len(match := set(map(str, ids))) != 1:
            return False
        kind = PurePath(sheet.name).parent, tuple(sheet.columns), sheet.hints
        return self._batches.setdefault(kind, {}).setdefault(match.pop(), sheet) is sheet

    def __iter__(self) -> Iterator[Sheet]:
        return (_stacked(list(batch.values())) for batch in self._batches.values())


def _stacked(sheets: Sequence[Sheet]) -> Sheet:
    first = sheets[0]
    if len(sheets) == 1:
        return first
    starts = np.cumsum([0, *map(len, sheets)])

    def row_name(row: int) -> str:
        place = int(np.searchsorted(starts, row, "right")) - 1
        sheet = sheets[place]
        return f"{sheet.row_name(row - int(starts[place]))} of {PurePath(sheet.name).name}"

    return Sheet(
        str(PurePath(first.name).parent),
        {
            header: np.concatenate([np.asarray(sheet.columns[header]) for sheet in sheets])
            for header in first.columns
        },
        np.arange(starts[-1]),
        row_name,
        hints=first.hints,
    )
