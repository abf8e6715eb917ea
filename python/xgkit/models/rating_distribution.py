"""A league's ratings with their uncertainty, as the season simulator draws from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from xgkit._arguments import Floats


@dataclass(frozen=True, eq=False)
class Outlook:
    """A normal belief about each team's attack, each team's defence, the level and home advantage.

    The log of the home rate is level + home advantage + home attack - away defence, and that of the
    away rate is level + away attack - home defence. At a neutral venue each side has half of the
    home advantage.

    Attributes
    ----------
    teams
        The teams, in the order of their ratings.
    mean, covariance
        The belief on its day.
    daily_drift
        The covariance that it gains each day after that.
    rho
        The Dixon-Coles correction to the low scores.
    """

    teams: tuple[str, ...]
    mean: Floats
    covariance: Floats
    daily_drift: Floats
    rho: float

    @classmethod
    def of_strengths(
        cls, teams: Sequence[str], mean: Floats, covariance: Floats, drift: Floats, rho: float
    ) -> Self:
        """Convert from the kernels' strengths and tempos. `drift` is a variance for each."""
        covariance, drift = (_convert(_convert(part).T) for part in (covariance, np.diag(drift)))
        arrays = _convert(mean), (covariance + covariance.T) / 2, drift
        for array in arrays:
            array.flags.writeable = False
        return cls(tuple(teams), *arrays, rho)


def per_parameter(teams: int, strength: float, tempo: float, level: float, home: float) -> Floats:
    """Lay out one value for each kind of parameter in the kernels' order."""
    return np.repeat([strength, tempo, level, home], [teams, teams, 1, 1])


def _convert(rows: Floats) -> Floats:
    strength, tempo = np.split(rows[:-2], 2)
    level, home = rows[-2:-1], rows[-1:]
    return np.concatenate([strength + tempo, strength - tempo, level - home, 2 * home]) / 2
