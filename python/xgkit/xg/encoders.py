"""Encode a model's inputs, other than a shot's position, as the network takes them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, Mask
from xgkit.errors import InputError, warn
from xgkit.xg.categories import DETAILS, Categories, is_built_in

Float32s: TypeAlias = NDArray[np.float32]
Form: TypeAlias = Literal["category", "number", "position"]

#: How many columns of numbers each form of input has.
NUMBER_COUNTS: dict[Form, int] = {"category": 0, "number": 1, "position": 3}
#: The most categories in one column. One with more holds names or ids, which teach nothing.
MAX_LEVELS = 200
# Fewer blanks than this in training are taken for accidents, with no meaning of their own.
_FEWEST_BLANKS = 20


class Feature(NamedTuple):
    """One input's values. For numbers, the categories say only whether each is known or blank."""

    categories: Categories
    numbers: tuple[Floats, ...] = ()

    @classmethod
    def numeric(cls, *numbers: Floats) -> Self:
        """Return an input made of columns of numbers that are missing in the same rows."""
        return cls(Categories(np.isnan(numbers[0]).astype(np.uint16), ["known", None]), numbers)

    def take(self, rows: Mask) -> Self:
        """Return some of the rows."""
        return type(self)(self.categories.take(rows), tuple(each[rows] for each in self.numbers))


class Scaler(NamedTuple):
    """Clips numbers to the range that was seen in training, and standardises them."""

    low: float
    high: float
    mean: float
    spread: float

    @classmethod
    def fit(cls, values: Floats) -> Self:
        """Return the scaler for the values that are not missing."""
        known = np.sort(values[~np.isnan(values)])
        low, high = np.quantile(known, [0.001, 0.999]).tolist()
        known = known.clip(low, high)
        return cls(low, high, float(known.mean()), float(known.std()) or 1.0)

    def apply(self, values: Floats) -> Float32s:
        """Return standardised values, with 0 for a missing one."""
        standardised = (values.clip(self.low, self.high) - self.mean) / self.spread
        return np.asarray(np.nan_to_num(standardised), np.float32)


@dataclass(frozen=True)
class Encoder:
    """What a model learned in training about how to encode one input.

    Attributes
    ----------
    levels
        The categories seen in training, which are numbered from 1; level 0 is "not recorded".
        None is among them if blanks were common, since they may then have meant something.
    scalers
        One for each of the input's columns of numbers.
    """

    name: str
    form: Form
    levels: tuple[str | None, ...]
    scalers: tuple[Scaler, ...] = ()

    @classmethod
    def fit(cls, name: str, form: Form, feature: Feature) -> Self:
        """Learn the levels and scalers of an input from the training shots."""
        codes, names = feature.categories
        seen = {names[code] for code in np.unique(codes)}
        levels: list[str | None] = [*sorted(each for each in seen if each is not None)]
        if len(levels) > MAX_LEVELS:
            raise InputError(
                f"{name} has {len(levels):,} different values, such as {levels[0]!r}, and the most "
                f"is {MAX_LEVELS}; group them, or give numbers a numeric type"
            )
        if not levels and name not in DETAILS:
            raise InputError(f"{name} is blank for every shot but penalties; leave it out of extra")
        if levels and feature.categories.among(None).sum() >= _FEWEST_BLANKS:
            levels.append(None)
        return cls(name, form, tuple(levels), tuple(map(Scaler.fit, feature.numbers)))

    def lookup(self, categories: Categories, place: Callable[[int], str]) -> list[int]:
        """Return the level of each code, and report unknown categories. `place` names a row."""
        known = {name: level for level, name in enumerate(self.levels, 1)}
        is_unknown = [
            name is not None and name not in known and not is_built_in(self.name, name)
            for name in categories.names
        ]
        if any(is_unknown) and self.levels:
            self._report_unknown(categories, np.array(is_unknown)[categories.codes], place)
        return [known.get(name, 0) for name in categories.names]

    def standardise(self, feature: Feature) -> list[Float32s]:
        """Return the input's columns of numbers, each through its scaler."""
        pairs = zip(self.scalers, feature.numbers, strict=True)
        return [scaler.apply(numbers) for scaler, numbers in pairs]

    def _report_unknown(
        self, categories: Categories, unknown: Mask, place: Callable[[int], str]
    ) -> None:
        rows = np.flatnonzero(unknown)
        if not len(rows):
            return
        row = int(rows[0])
        problem = (
            f"{place(row)}: {self.name} is {categories.names[categories.codes[row]]!r}, which the "
            f"model does not know ({len(rows):,} such in all)"
        )
        known = ", ".join(level for level in self.levels[:20] if level)
        # Missing a header or a penalty changes xG greatly. The other columns have many rare
        # values, and a shot's xG is about right without them.
        if self.name in ("body_part", "situation"):
            raise InputError(f"{problem}; use one of {known}, or leave it blank")
        warn(f"{problem}; those shots are valued without it. It knows {known}")
