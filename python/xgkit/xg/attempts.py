"""The shots of a table in metres and kinds, with penalties and own goals picked out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats
from xgkit.errors import InputError
from xgkit.xg.columns import Columns
from xgkit.xg.inputs import Form, Values
from xgkit.xg.pitch import PENALTY_SPOT, Pitch
from xgkit.xg.vocabulary import DETAILS

#: The input that the columns goalkeeper_x and goalkeeper_y make together.
GOALKEEPER = "goalkeeper"

# In metres. On real data, over 99% of the kicks this close to the spot are penalties.
_ON_THE_SPOT = 0.2
# A dead ball this close to the spot cannot be a free kick.
_NEAR_THE_SPOT = 4.0


@dataclass(frozen=True, eq=False)
class Attempts:
    """Every row of a table, in its order. Penalties and own goals are placed on the spot."""

    depth: Floats
    offset: Floats
    values: dict[str, Values]
    penalty: NDArray[np.bool_]
    own_goal: NDArray[np.bool_]

    @classmethod
    def read(cls, columns: Columns, extra: Mapping[str, Form], pitch: Pitch, strict: bool) -> Self:
        """Read and check the location, the details that are there, and the `extra` inputs."""
        x, y = columns.numbers("x"), columns.numbers("y")
        pitch.check_bounds(x, y)
        depth, offset = pitch.depth(x), pitch.offset(y)
        values = {name: Values(columns.labels(name)) for name in DETAILS if name in columns}
        penalty, own_goal = _penalties(depth, offset, values), columns.own_goals()
        placed = ~(penalty | own_goal)
        if (lost := placed & (np.isnan(x) | np.isnan(y))).any():
            raise InputError(
                f"x or y is blank in row {lost.argmax()} ({lost.sum():,} such in all); only a "
                "penalty can do without its location, so fill it in or drop the row"
            )
        if strict:
            pitch.check_pattern(x[placed], y[placed])
        depth[~placed], offset[~placed] = PENALTY_SPOT, 0
        for name, form in extra.items():
            if form == "position":
                side = np.sign(y - pitch.width / 2)
                values[name] = _goalkeeper(columns, pitch, depth, offset, side)
            elif form == "number":
                values[name] = Values.measured(columns.numbers(name))
            else:
                values[name] = Values(columns.labels(name))
        return cls(depth, offset, values, penalty & ~own_goal, own_goal)

    def column(self, name: str) -> Values:
        """Return an input's values, all blank if the table lacks it."""
        return self.values.get(name) or Values.blank(len(self.depth))


def _penalties(depth: Floats, offset: Floats, values: Mapping[str, Values]) -> NDArray[np.bool_]:
    """Return the shots that are called penalties, and those with no situation that plainly are."""
    blank = Values.blank(len(depth))
    body_part, situation, last_action = (values.get(name, blank).labels for name in DETAILS)
    penalty = situation.among("penalty")
    rows = np.flatnonzero(situation.among(None))
    if len(rows):
        body_part, last_action = (
            labels._replace(codes=labels.codes[rows]) for labels in (body_part, last_action)
        )
        squared_gap = (depth[rows] - PENALTY_SPOT) ** 2 + offset[rows] ** 2
        found = (squared_gap < _ON_THE_SPOT**2) & last_action.among(None, "none")
        found |= (squared_gap < _NEAR_THE_SPOT**2) & last_action.among("standard")
        penalty[rows] = found & body_part.among(None, "foot")
    return penalty


def _goalkeeper(
    columns: Columns, pitch: Pitch, depth: Floats, offset: Floats, side: Floats
) -> Values:
    """Return metres from the goal line, from the shooter, and from the line of the shot."""
    x, y = columns.numbers("goalkeeper_x"), columns.numbers("goalkeeper_y")
    pitch.check_bounds(x, y, prefix="goalkeeper_")
    # The shot was mirrored on to one side of the pitch, and the goalkeeper goes with it.
    across = pitch.offset(y) * np.where((y - pitch.width / 2) * side < 0, -1, 1)
    out = np.where(np.isnan(y), np.nan, pitch.depth(x))
    from_line = np.abs(out * offset - across * depth) / np.maximum(np.hypot(depth, offset), 0.1)
    return Values.measured(out, np.hypot(out - depth, across - offset), from_line)
