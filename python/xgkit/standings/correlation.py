"""How closely expected points follow the real ones."""

import math
from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Mask, as_floats
from xgkit._display import Displayed
from xgkit.errors import InputError, warn
from xgkit.reading.parsing.given_frame import GivenFrame
from xgkit.standings.table_columns import MOST_WITHOUT_XG

_MOST_POINTS = 1e9


@dataclass(frozen=True, eq=False, repr=False)
class Agreement(Displayed, Mapping[str, float]):
    """The result of `correlate`. Read a figure as an attribute or by key.

    Attributes
    ----------
    n
        The team-seasons compared.
    points_mae, position_mae
        The mean absolute gap between real and expected points, and places.
    points_r, position_r
        Pearson's r. NaN with fewer than two rows, or if either column is constant.
    points_p, position_p
        The two-sided p-value of r.
    """

    n: int
    points_mae: float
    position_mae: float
    points_r: float
    points_p: float
    position_r: float
    position_p: float

    def __getitem__(self, name: str) -> float:
        figure: float = vars(self)[name]
        return figure

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))

    def _summary(self) -> list[str | pd.DataFrame]:
        figures = {
            "measure": ["points", "position"],
            "mean absolute gap": [self.points_mae, self.position_mae],
            "r": [self.points_r, self.position_r],
            "p": [_p_text(self.points_p), _p_text(self.position_p)],
        }
        return [f"Real against expected, over {self.n:,} team-seasons", pd.DataFrame(figures)]


def correlate(table: Any) -> Agreement:
    """Compare real points and places with the expected ones.

    Parameters
    ----------
    table
        The result of `league_table`, or some of its rows. Points are those won on the pitch, in
        the matches that have xG, and places are by points won on the pitch. Rows without xPts,
        points or luck are left out, and `n` counts the rest.

    Returns
    -------
    Agreement
        `n`, `points_mae`, `position_mae`, `points_r`, `points_p`, `position_r` and `position_p`.

    Raises
    ------
    InputError
        If the table lacks real or expected points or places.

    Warns
    -----
    DataWarning
        If teams are left out because over a tenth of their matches have no xG or only some shots
        were given, or if seasons of very different lengths are compared together.
    """
    given = GivenFrame.of(table, lasting=False) or GivenFrame.of_pandas(pd.DataFrame())
    frame = given.places
    real = "pitch_points" if "pitch_points" in frame else "points"
    names = (real, "xpts", "position", "xposition")
    if lacking := [name for name in names if name not in frame]:
        raise InputError(
            f"the table has no {' or '.join(lacking)} column; "
            "give the league_table of matches that have both scores and xG"
        )
    column = cache(partial(_column, given))
    columns = np.array([column(name) for name in names])
    rows = ~np.isnan(columns).any(axis=0)
    columns[2] = _pitch_positions(frame, column)
    if "luck" in frame:
        luck = column("luck")
        if (filtered := rows & np.isnan(luck)).any():
            warn(
                f"{filtered.sum():,} team-seasons are left out, since they have no luck: their "
                "xPts are from only some of the shots"
            )
        rows &= ~filtered
        if "matches_without_xg" in frame:
            fewer = column("matches_without_xg") > 0
            columns[0, fewer] = (columns[1] + luck)[fewer].round(6)
    if "played" in frame and rows.any():
        rows &= _comparable(frame, column, rows)
    points, xpts, position, xposition = columns.compress(rows, axis=1)
    return Agreement(
        len(points),
        _mean_gap(points, xpts),
        _mean_gap(position, xposition),
        *_pearson(points, xpts),
        *_pearson(position, xposition),
    )


def pitch_positions(table: pd.DataFrame) -> Floats:
    """Return each team's place by points won on the pitch, or its official one if that is lost."""
    return _pitch_positions(table, partial(_column, GivenFrame.of_pandas(table)))


def _pitch_positions(table: Container[Hashable], column: Callable[[str], Floats]) -> Floats:
    official = column("position")
    if "position_luck" not in table:
        return official
    on_pitch = column("xposition") - column("position_luck")
    return np.where(np.isnan(on_pitch), official, on_pitch)


def _column(table: GivenFrame, name: str) -> Floats:
    values = as_floats(name, np.asarray(table.array(name)))
    is_repeated = f"{name}.1" in table.places
    if is_repeated or values.ndim != 1 or np.count_nonzero(np.abs(values) > _MOST_POINTS):
        raise InputError(f"{name} must be one column of a league table's figures, or missing ones")
    return values


def _comparable(table: Container[Hashable], column: Callable[[str], Floats], rows: Mask) -> Mask:
    """Return which teams have points and xPts from much the same matches."""
    played = column("played")
    without_xg = column("matches_without_xg") if "matches_without_xg" in table else 0
    uneven: Mask = rows & (without_xg > MOST_WITHOUT_XG * played)
    if uneven.any():
        warn(
            f"{uneven.sum():,} team-seasons are left out, since over a tenth of their matches "
            "gave points but have no xG"
        )
    lengths = played[rows & ~uneven]
    if len(lengths) and 2 * lengths.min() < lengths.max():
        warn(
            f"these teams played from {lengths.min():.0f} to {lengths.max():.0f} matches, which "
            "itself ties points to xPts and so raises r; compare rows with a like number played"
        )
    return ~uneven


def _mean_gap(real: Floats, expected: Floats) -> float:
    return float(np.abs(real - expected).sum()) / len(real) if len(real) else math.nan


def _pearson(x: Floats, y: Floats) -> tuple[float, float]:
    if len(x) < 2 or not (np.count_nonzero(x != x[0]) and np.count_nonzero(y != y[0])):
        return math.nan, math.nan
    x, y = x - x.sum() / len(x), y - y.sum() / len(y)
    r = min(max(float(x @ y / np.sqrt(x @ x) / np.sqrt(y @ y)), -1.0), 1.0)
    if len(x) == 2:
        return r, 1.0
    from scipy.special import betainc  # slow to import, and a table alone does not need it

    return r, float(betainc((len(x) - 2) / 2, 0.5, 1 - r * r))


def _p_text(p: float) -> str:
    return "-" if math.isnan(p) else "< 1e-300" if p < 1e-300 else f"{p:.2g}"
