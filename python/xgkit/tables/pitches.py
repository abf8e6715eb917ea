"""Where each provider draws the lines of a pitch."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from xgkit._arguments import Floats


class Markings(NamedTuple):
    """A pitch in one provider's units. Providers do not draw its lines to scale."""

    length: float
    width: float
    #: From the goal line to the goal area, the penalty spot and the penalty area.
    depths: tuple[float, ...]
    #: From the middle to the post, the goal area and the penalty area.
    offsets: tuple[float, ...]

    def x_for_understat(self, x: ArrayLike) -> Floats:
        """Convert x to Understat's scale, keeping each point's position relative to the lines."""
        return _interpolate(x, self._lines_along(), UNDERSTAT._lines_along())

    def y_for_understat(self, y: ArrayLike) -> Floats:
        """Convert y in the same way."""
        return _interpolate(y, self._lines_across(), UNDERSTAT._lines_across())

    def _lines_along(self) -> list[float]:
        return [0, self.length / 2, *(self.length - d for d in self.depths[::-1]), self.length]

    def _lines_across(self) -> list[float]:
        middle = self.width / 2
        return sorted(
            [0, self.width, *(middle + sign * o for o in self.offsets for sign in (-1, 1))]
        )


def _interpolate(points: ArrayLike, lines: list[float], onto: list[float]) -> Floats:
    """Interpolate, keeping a point that is off the pitch off it, so that it can be refused."""
    values = np.asarray(points, float)
    beyond = (values - values.clip(lines[0], lines[-1])) / lines[-1]
    moved: Floats = np.interp(values, lines, onto) + beyond
    return moved


METRES: Markings = Markings(105, 68, (5.5, 11, 16.5), (3.66, 9.16, 20.16))
OPTA: Markings = Markings(100, 100, (5.8, 11.5, 17), (4.8, 13.2, 28.9))
STATSBOMB: Markings = Markings(120, 80, (6, 12, 18), (4, 10, 22))
UNDERSTAT: Markings = Markings(1, 1, (0.058, 0.115, 0.17), (0.048, 0.132, 0.289))
