"""The shots of a table in metres and kinds, with penalties and own goals picked out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, as_flag
from xgkit.xg.columns import Columns
from xgkit.xg.inputs import Form, Values
from xgkit.xg.pitch import PENALTY_SPOT, Pitch, off_pitch, pitches_holding
from xgkit.xg.vocabulary import DETAILS

#: Two extra columns that together make one input, and its name.
GOALKEEPER_COLUMNS = ("goalkeeper_x", "goalkeeper_y")
GOALKEEPER = "goalkeeper position"

# In metres. On real data, over 99% of the kicks this close to the spot are penalties.
_ON_THE_SPOT = 0.2
# A dead ball this close to the spot cannot be a free kick.
_NEAR_THE_SPOT = 4.0
_ENOUGH_TO_JUDGE = 20_000


@dataclass(frozen=True, eq=False)
class Attempts:
    """Every row of a table, in its order. Penalties and own goals are placed on the spot."""

    depth: Floats
    offset: Floats
    values: dict[str, Values]
    penalty: NDArray[np.bool_]
    own_goal: NDArray[np.bool_]
    #: Names a row in a message.
    place: Callable[[int], str]

    @classmethod
    def read(cls, columns: Columns, extra: Mapping[str, Form], pitch: Pitch, strict: bool) -> Self:
        """Read and check the location, the details that are there, and the `extra` inputs."""
        x, y = _point(columns, pitch, "x", "y")
        depth, offset = pitch.depth(x), pitch.offset(y)
        values = {name: Values(columns.kinds(name)) for name in DETAILS if name in columns.sheet}
        penalty, own_goal = _penalties(depth, offset, values), columns.own_goals()
        placed = ~(penalty | own_goal)
        for name, coordinates in (("x", x), ("y", y)):
            rule = "only a penalty can do without its location; fill it in or drop the row"
            columns.sheet.refuse(np.isnan(coordinates) & placed, name, rule)
        if as_flag("strict", strict):
            step = 1 + len(x) // _ENOUGH_TO_JUDGE
            pitch.check_pattern(x[::step][placed[::step]], y[::step][placed[::step]])
        depth[~placed], offset[~placed] = PENALTY_SPOT, 0
        for name, form in extra.items():
            if form == "position":
                side = np.sign(y - pitch.width / 2)
                values[name] = _goalkeeper(columns, pitch, depth, offset, side)
            elif form == "number":
                values[name] = Values.measured(columns.numbers(name))
            else:
                values[name] = Values(columns.kinds(name))
        return cls(depth, offset, values, penalty & ~own_goal, own_goal, columns.sheet.place)

    def column(self, name: str) -> Values:
        """Return an input's values, all blank if the table lacks it."""
        return self.values.get(name) or Values.blank(len(self.depth))


def _point(columns: Columns, pitch: Pitch, x_name: str, y_name: str) -> tuple[Floats, Floats]:
    """Return two columns of coordinates that are on the pitch or missing."""
    x, y = columns.coordinates(x_name), columns.coordinates(y_name)
    for name, values, size in ((x_name, x, pitch.length), (y_name, y, pitch.width)):
        if (outside := off_pitch(values, size)).any():
            rule = f"must be from 0 to {size:g} on the pitch {pitch.name!r}; correct it, or set "
            columns.sheet.refuse(outside, name, rule + f"pitch={pitches_holding(x, y)}")
    return x, y


def _penalties(depth: Floats, offset: Floats, values: Mapping[str, Values]) -> NDArray[np.bool_]:
    """Return the shots that are called penalties, and those with no situation that plainly are."""
    blank = Values.blank(len(depth))
    body_part, situation, last_action = (values.get(name, blank).kinds for name in DETAILS)
    penalty = situation.among("penalty")
    near = situation.among(None)
    if near.any():
        reach = _NEAR_THE_SPOT if "standard" in last_action.names else _ON_THE_SPOT
        near &= (offset < reach) & (depth > PENALTY_SPOT - reach) & (depth < PENALTY_SPOT + reach)
        rows = np.flatnonzero(near)
        gap, action = np.hypot(depth[rows] - PENALTY_SPOT, offset[rows]), last_action.rows(rows)
        found = action.among("standard") | ((gap < _ON_THE_SPOT) & action.among(None, "none"))
        penalty[rows] = found & body_part.rows(rows).among(None, "foot")
    return penalty


def _goalkeeper(
    columns: Columns, pitch: Pitch, depth: Floats, offset: Floats, side: Floats
) -> Values:
    """Return metres from the goal line, from the shooter, and from the line of the shot."""
    x, y = _point(columns, pitch, *GOALKEEPER_COLUMNS)
    # The shot was mirrored on to one side of the pitch, and the goalkeeper goes with it.
    across = pitch.offset(y) * np.where((y - pitch.width / 2) * side < 0, -1, 1)
    out = np.where(np.isnan(y), np.nan, pitch.depth(x))
    from_line = np.abs(out * offset - across * depth) / np.maximum(np.hypot(depth, offset), 0.1)
    return Values.measured(out, np.hypot(out - depth, across - offset), from_line)
