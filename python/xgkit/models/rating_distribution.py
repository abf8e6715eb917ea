"""A league's ratings with their uncertainty, as the season simulator draws from them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from xgkit._arguments import Floats


@dataclass(frozen=True, eq=False)
class RatingDistribution:
    """A normal distribution of each team's attack and defence, the level and home advantage.

    The log of the home rate is level + home advantage + home attack - away defence, and that of the
    away rate is level + away attack - home defence. At a neutral venue each side has half of the
    home advantage.

    Attributes
    ----------
    mean, covariance
        Of every attack, then every defence, then the level and home advantage.
    daily_drift
        How much the covariance grows with each day that passes.
    rho
        The Dixon-Coles correction to the low scores.
    """

    mean: Floats
    covariance: Floats
    daily_drift: Floats
    rho: float

    @classmethod
    def of_strengths(cls, mean: Floats, covariance: Floats, drift: Floats, rho: float) -> Self:
        """Convert from the kernels' parameters. `drift` is the daily variance of each.

        Strength is attack plus defence, and tempo is attack minus defence.
        """
        covariance, drift = (
            _to_attack_and_defence(_to_attack_and_defence(part).T)
            for part in (covariance, np.diag(drift))
        )
        arrays = _to_attack_and_defence(mean), (covariance + covariance.T) / 2, drift
        for array in arrays:
            array.flags.writeable = False
        return cls(*arrays, rho)


def per_parameter(teams: int, strength: float, tempo: float, level: float, home: float) -> Floats:
    """Lay out one value for each kind of parameter in the kernels' order."""
    return np.repeat([strength, tempo, level, home], [teams, teams, 1, 1])


def _to_attack_and_defence(rows: Floats) -> Floats:
    strength, tempo = np.split(rows[:-2], 2)
    level, home = rows[-2:-1], rows[-1:]
    return np.concatenate([strength + tempo, strength - tempo, level - home, 2 * home]) / 2
