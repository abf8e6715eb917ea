"""A checked table of shots, as arrays."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import call
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers, Mask
from xgkit._text import listed
from xgkit.errors import InputError
from xgkit.tables.frames import FrameStyle, flag_array, stack_columns, whole_if_complete
from xgkit.tables.labels import Labels
from xgkit.tables.lazy import Lazy, LazyColumns, take_rows
from xgkit.tables.matches import Matches
from xgkit.tables.memory import release_freed_memory
from xgkit.tables.schema import MATCH_KEYS, SHOT_COLUMNS, SHOT_DETAILS, SIDES

_PER_SHOT = ("rows", "side", "minute", "xg", "is_goal", "chain", "serial", "rebound")
_Makers: TypeAlias = dict[Hashable, Callable[[], Any]]


@dataclass(frozen=True, eq=False)
class Shots:
    """Shots that have passed the validator, and their matches. It never changes.

    Attributes
    ----------
    matches
        A row for each match, without xG: `add_up` works that out.
    score_counted
        For each match, whether its score was counted from the shots because none was stated.
    side
        Each shot's side: ``2 * m`` for the home side of match ``m``, and one more for away.
    minute, xg, is_goal
        NaN where not known. A match has the xG of all its shots, or of none.
    chain
        A side's shots that share a chain can score only once.
    serial, rebound
        What the chains were made from: an id that counts up through a match, and 1 for a rebound.
        NaN where the table stated its chains.
    rows
        Each shot's position in the table as it was given.
    details
        `player`, and those of `SHOT_DETAILS` that the table has.
    extras
        The user's other columns.
    """

    matches: Matches
    score_counted: Mask
    side: Integers
    minute: Floats
    xg: Floats
    is_goal: Floats
    chain: Integers
    serial: Floats
    rebound: Floats
    rows: Integers
    details: Mapping[str, Any]
    extras: Mapping[Hashable, Any]
    style: FrameStyle

    def __post_init__(self) -> None:
        for name in _PER_SHOT:
            getattr(self, name).flags.writeable = False

    def __len__(self) -> int:
        return len(self.rows)

    @classmethod
    def concat(cls, tables: list["Shots"]) -> Self:
        """Return several tables one below another, as a new table with a plain index.

        The list is emptied, so that each of their columns can be freed once it is stacked.
        """
        matches = Matches.concat([table.matches for table in tables])
        lengths = [len(table) for table in tables]
        first_match = np.cumsum([0, *(len(table.matches) for table in tables[:-1])])
        details = stack_columns([table.details for table in tables], lengths)
        extras = stack_columns([table.extras for table in tables], lengths)
        names = "score_counted", *_PER_SHOT[1:]
        arrays: dict[str, Any] = {name: [getattr(t, name) for t in tables] for name in names}
        tables.clear()
        for name in names:
            release_freed_memory(sum(lengths))
            arrays[name] = np.concatenate(arrays[name])
        arrays["side"] += np.repeat(2 * first_match, lengths)
        rows, style = np.arange(sum(lengths)), matches.style
        return cls(matches, rows=rows, details=details, extras=extras, style=style, **arrays)

    @cached_property
    def match(self) -> Integers:
        """Each shot's row of `matches`."""
        return self.side >> 1

    @cached_property
    def away(self) -> Mask:
        """Which shots the away side took."""
        return (self.side & 1).astype(np.bool_)

    @property
    def team(self) -> Labels:
        """The team that took each shot."""
        teams = np.column_stack([self.matches.home, self.matches.away])
        return Labels(teams.take(self.side), self.matches.team_names)

    @property
    def player(self) -> Labels:
        """The player who took each shot."""
        player: Labels = self.details["player"]
        return player

    def take(self, rows: Integers | Mask) -> Self:
        """Return some of the shots, and all the matches."""
        return replace(
            self,
            **{name: getattr(self, name)[rows] for name in _PER_SHOT},
            details=take_rows(self.details, rows),
            extras=take_rows(self.extras, rows),
        )

    def of_matches(self, chosen: Mask) -> Self:
        """Return the `chosen` matches and their shots."""
        if chosen.all():
            return self
        shots = self.take(np.flatnonzero(chosen[self.match]))
        return replace(
            shots,
            matches=self.matches.take(chosen),
            score_counted=self.score_counted[chosen],
            side=shots.sides_at(np.cumsum(chosen) - 1),
        )

    def sides_at(self, places: Integers) -> Integers:
        """Return each shot's `side`, were the matches moved to these `places`."""
        return np.column_stack([2 * places, 2 * places + 1]).take(self.side)

    def without_empty_matches(self) -> Self:
        """Return the table without any match whose only rows were own goals."""
        return self.of_matches(np.bincount(self.match, minlength=len(self.matches)) > 0)

    def detached(self) -> Self:
        """Return the table with every column computed, so that its file's memory can be freed."""
        matches, details, extras = self.matches.detached(), dict(self.details), dict(self.extras)
        return replace(self, matches=matches, details=details, extras=extras, style=matches.style)

    def row_label(self, row: int) -> object:
        """Return the index label by which the user knows a shot."""
        return self.style.row_label(self.rows, row)

    def require(self, *names: str) -> Self:
        """Return the table, or refuse it if one of these columns has no value at all."""
        for name in names:
            if name in SHOT_DETAILS and name not in self.details:
                held = listed([*SHOT_COLUMNS, *list(self.details)[1:], *self.extras], 30)
                raise InputError(f"this needs {name}, but the table has only {held}")
            column = self.details[name] if name in SHOT_DETAILS else getattr(self, name)
            missing = column.codes < 0 if isinstance(column, Labels) else np.isnan(column)
            if len(self) and missing.all():
                can_compute = name == "xg" and "x" in self.details
                advice = "; XGModel can compute it from x and y" * can_compute
                raise InputError(f"this needs {name}, but the table has none{advice}")
        return self

    def columns(self) -> Mapping[Hashable, Any]:
        """Return the columns of the shots table, each made when it is first used."""
        return LazyColumns(lambda: self._key_columns() | self._other_columns(), call)

    def _key_columns(self) -> _Makers:
        keys, match = Lazy(self.matches.key_columns), self.match
        return {name: Lazy(partial(lambda key: keys()[key][match], name)) for name in MATCH_KEYS}

    def _other_columns(self) -> _Makers:
        makers: _Makers = {
            "side": lambda: Labels(self.side & 1, SIDES),
            "team": lambda: self.team,
            "player": lambda: self.player,
            "minute": lambda: whole_if_complete(self.minute),
            "xg": lambda: self.xg,
            "is_goal": lambda: flag_array(self.is_goal),
            "chain": lambda: self.chain,
            **{
                name: partial(self.details.get, name)
                for name in SHOT_DETAILS
                if name in self.details
            },
        }
        for name in makers.keys() & {"lead", "period"}:
            makers[name] = partial(lambda key: whole_if_complete(self.details[key]), name)
        if "stage" in self.matches.extras:
            makers["stage"] = lambda: self.matches.extras["stage"][self.match]
        if self.matches.neutral is not None:
            makers["neutral"] = lambda: self.matches.is_neutral[self.match]
        return makers | {name: partial(self.extras.get, name) for name in self.extras}

    def to_frame(self) -> pd.DataFrame:
        """Return the shots table that users hold."""
        style, rows = self.style, self.rows
        columns = self._key_columns() | {n: make() for n, make in self._other_columns().items()}
        del self  # a table that nothing else holds is then freed before its frame is built
        return style.frame(columns, rows)
