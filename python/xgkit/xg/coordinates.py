"""Convert coordinates to metres, and refuse those that do not suit the stated pitch."""

import math
import reprlib
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

import numpy as np

from xgkit import _core
from xgkit._arguments import Floats, Mask, as_number
from xgkit.errors import InputError
from xgkit.tables.pitches import METRES, OPTA, STATSBOMB, UNDERSTAT

#: A provider's scale, or the length and width of a pitch measured in metres.
PitchLike: TypeAlias = Literal["understat", "statsbomb", "opta", "metres"] | tuple[float, float]

# In metres, the markings are the same on a pitch of any size.
_DEPTHS, _OFFSETS = METRES.depths, METRES.offsets
PENALTY_SPOT = _DEPTHS[1]
# A ball on the line is sometimes recorded just over it, by up to this share of the pitch.
_OVERHANG = 0.005
# The range of an ordinary table's mean distance from the goal line, in metres.
_USUAL_DEPTH = (10.0, 21.0)
# Fewer shots than this say too little about their scale.
_FEWEST_SHOTS = 8


@dataclass(frozen=True)
class Pitch:
    """A coordinate system in which x rises to `length` at the goal attacked.

    Attributes
    ----------
    length, width, depths, offsets
        As in `Markings`, in this system's units.
    metres
        The real length and width.
    """

    name: str
    length: float
    width: float
    depths: tuple[float, ...] = _DEPTHS
    offsets: tuple[float, ...] = _OFFSETS
    metres: tuple[float, float] = (105.0, 68.0)

    @classmethod
    def of(cls, pitch: PitchLike) -> "Pitch":
        """Return the pitch that a ``pitch=`` argument names."""
        if isinstance(pitch, str) and (name := pitch.lower().replace("meters", "metres")) in _NAMED:
            return _NAMED[name]
        if isinstance(pitch, tuple | list) and len(pitch) == 2:
            return cls._measured(*pitch)
        raise InputError(
            f"pitch is {reprlib.repr(pitch)}, but must be one of {', '.join(map(repr, _NAMED))}, "
            "or (length, width) in metres"
        )

    @classmethod
    def _measured(cls, length: float, width: float) -> Self:
        length = as_number("the pitch's length in metres", length, 80, 125)
        width = as_number("the pitch's width in metres", width, 45, 90)
        return cls(f"{length:g} x {width:g} metres", length, width, metres=(length, width))

    def depth(self, x: Floats) -> Floats:
        """Return metres from the goal line."""
        units, metres = (*self.depths, self.length / 2), (*_DEPTHS, self.metres[0] / 2)
        return _core.pitch_positions(x, self.length, units, metres)

    def offset(self, y: Floats) -> Floats:
        """Return metres from the middle of the pitch, to either side."""
        units, metres = (*self.offsets, self.width / 2), (*_OFFSETS, self.metres[1] / 2)
        return _core.pitch_positions(y, self.width / 2, units, metres)

    def refuse_implausible(self, x: Floats, y: Floats) -> None:
        """Refuse shots that are on the pitch, but on another scale or at the wrong goal."""
        if len(x) and (fault := self._wrong_scale(x, y) or self._wrong_way(x)):
            raise InputError(f"{fault}. If the shots really are there, pass strict=False")

    def contains(self, x: Floats, y: Floats) -> bool:
        """Return whether every point is on the pitch."""
        return not (off_pitch(x, self.length).any() or off_pitch(y, self.width).any())

    def _wrong_way(self, x: Floats) -> str | None:
        """Describe the fault if some of the shots seem to be aimed at the other goal."""
        # Real long shots get rarer with distance, and a grid of points is even. Only shots at the
        # other goal put far more in the shooter's own quarter of the pitch than in the next one.
        own_end = np.count_nonzero(x < 0.23 * self.length)
        next_quarter = np.count_nonzero(x < 0.46 * self.length) - own_end
        if own_end < 3 or own_end <= 2 * next_quarter + 2:
            return None
        return (
            f"{own_end / len(x):.1%} of the shots are from the shooter's own end (x as low as "
            f"{x.min():g}); every side must attack toward x = {self.length:g}, so "
            f"replace x by {self.length:g} - x for those that attack the other way"
        )

    def _wrong_scale(self, x: Floats, y: Floats) -> str | None:
        """Describe the fault if the shots seem to be on another scale, or x and y swapped."""
        if self.length > 1 and _NAMED["understat"].contains(x, y):
            return (
                f"x and y are all between 0 and 1, but the pitch {self.name!r} is "
                f"{self.length:g} by {self.width:g}; use pitch='understat'"
            )
        if len(x) < _FEWEST_SHOTS or self._off_centre(y) < 4 or self._usual_depth(x):
            return None
        found = f"the shots centre on x = {x.mean():.3g}, y = {y.mean():.3g}, which is far from "
        found += f"the goal of the pitch {self.name!r}"
        if self._looks_usual(y * (self.length / self.width), x * (self.width / self.length)):
            return f"{found}; x must run along the pitch and y across it, so swap them"
        others = [repr(other.name) for other in _NAMED.values() if other._looks_usual(x, y)]
        return f"{found}, but usual for pitch={' or '.join(others)}" if others else None

    def _looks_usual(self, x: Floats, y: Floats) -> bool:
        return self.contains(x, y) and self._usual_depth(x) and self._off_centre(y) < 3

    def _usual_depth(self, x: Floats) -> bool:
        return bool(_USUAL_DEPTH[0] < self.depth(x.mean(keepdims=True))[0] < _USUAL_DEPTH[1])

    def _off_centre(self, y: Floats) -> float:
        """Return how far the mean shot is to one side, in standard errors."""
        # The standard deviation of y is about an eighth of the width, and teams favour one side
        # a little, however many shots they take.
        error = self.width * math.hypot(0.13 / math.sqrt(len(y)), 0.012)
        return abs(float(y.mean()) - self.width / 2) / error


def off_pitch(values: Floats, size: float) -> Mask:
    """Return which coordinates are outside 0 to `size`. Missing ones are not."""
    return (values < -_OVERHANG * size) | (values > (1 + _OVERHANG) * size)


def pitches_containing(x: Floats, y: Floats) -> str:
    """Name, for a message, the pitches that the points could be on."""
    names = [repr(pitch.name) for pitch in _NAMED.values() if pitch.contains(x, y)]
    return " or ".join(names) or "(length, width), with x and y from one corner"


_NAMED = {
    pitch.name: pitch
    for pitch in (
        Pitch("understat", *UNDERSTAT),
        Pitch("opta", *OPTA),
        Pitch("statsbomb", *STATSBOMB),
        Pitch("metres", *METRES),
    )
}
