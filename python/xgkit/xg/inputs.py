"""What the network is told about a shot besides its location, and how each column is encoded."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats
from xgkit.errors import InputError, warn
from xgkit.xg.columns import Kinds
from xgkit.xg.vocabulary import DETAILS, is_standard

Codes: TypeAlias = NDArray[np.uint16]
Singles: TypeAlias = NDArray[np.float32]
Form: TypeAlias = Literal["category", "number", "position"]

#: How many numbers each form of input gives.
MEASURES: dict[Form, int] = {"category": 0, "number": 1, "position": 3}
#: Distinct values of one column. More than this is a name or an id, and cannot be learned from.
MAX_LEVELS = 200
# Fewer blanks than this are taken for accidents, with no meaning of their own.
_FEWEST_BLANKS = 20


class Values(NamedTuple):
    """A column as it was read. A number's kind says only whether it is there."""

    kinds: Kinds
    measures: tuple[Floats, ...] = ()

    @classmethod
    def measured(cls, *measures: Floats) -> Self:
        """Return measures that are missing together."""
        return cls(Kinds(np.isnan(measures[0]).astype(np.uint16), ["known", None]), measures)

    @classmethod
    def blank(cls, count: int) -> Self:
        """Return a column of blanks."""
        return cls(Kinds(np.zeros(count, np.uint16), [None]))

    def rows(self, chosen: NDArray[np.bool_]) -> Self:
        """Return the chosen rows."""
        return type(self)(self.kinds.rows(chosen), tuple(each[chosen] for each in self.measures))


class Scale(NamedTuple):
    """Holds a measure to the range that was seen in training, and standardises it."""

    low: float
    high: float
    mean: float
    spread: float

    @classmethod
    def learn(cls, values: Floats) -> Self:
        """Return the scale of the values that are not missing."""
        known = np.sort(values[~np.isnan(values)])
        low, high = np.quantile(known, [0.001, 0.999]).tolist()
        known = known.clip(low, high)
        return cls(low, high, float(known.mean()), float(known.std()) or 1.0)

    def apply(self, values: Floats) -> Singles:
        """Return standard values, with 0 for a missing one."""
        standard = (values.clip(self.low, self.high) - self.mean) / self.spread
        return np.asarray(np.nan_to_num(standard), np.float32)


@dataclass(frozen=True)
class Input:
    """One column as a model knows it. Code 0 is "not recorded"; level ``i`` has code ``i + 1``.

    None is a level if blanks were common in training, where they may have meant something.
    """

    name: str
    form: Form
    levels: tuple[str | None, ...]
    scales: tuple[Scale, ...] = ()

    @classmethod
    def learn(cls, name: str, form: Form, values: Values) -> Self:
        """Return the levels and scales of a column of training shots."""
        codes, names = values.kinds
        seen = {names[code] for code in np.unique(codes)}
        levels: list[str | None] = [*sorted(kind for kind in seen if kind is not None)]
        if len(levels) > MAX_LEVELS:
            raise InputError(
                f"{name} has {len(levels):,} different values, such as {levels[0]!r}, and the most "
                f"is {MAX_LEVELS}; group them, or give numbers a numeric type"
            )
        if not levels and name not in DETAILS:
            raise InputError(f"{name} is blank for every shot but penalties; leave it out of extra")
        if levels and values.kinds.among(None).sum() >= _FEWEST_BLANKS:
            levels.append(None)
        return cls(name, form, tuple(levels), tuple(map(Scale.learn, values.measures)))

    def encode(
        self, values: Values, place: Callable[[int], str]
    ) -> tuple[list[int], list[Singles]]:
        """Return the code of each kind, and the standardised measures. `place` names a row."""
        known = {level: code for code, level in enumerate(self.levels, 1)}
        names = values.kinds.names
        strange = [
            kind
            for kind in names
            if kind and kind not in known and not is_standard(self.name, kind)
        ]
        if strange and self.levels:
            self._report(values.kinds, strange, place)
        lookup = [known.get(kind, 0) for kind in names]
        pairs = zip(self.scales, values.measures, strict=True)
        return lookup, [scale.apply(measure) for scale, measure in pairs]

    def _report(self, kinds: Kinds, strange: list[str], place: Callable[[int], str]) -> None:
        rows = np.flatnonzero(kinds.among(*strange))
        if not len(rows):
            return
        row = int(rows[0])
        found = (
            f"{place(row)}: {self.name} is {kinds.names[kinds.codes[row]]!r}, which the model "
            f"does not know ({len(rows):,} such in all)"
        )
        known = ", ".join(level for level in self.levels[:20] if level)
        # Mistaking a header or a penalty moves xG far; the other columns have long tails of rare
        # values, and a shot is fairly valued without them.
        if self.name in ("body_part", "situation"):
            raise InputError(f"{found}; use one of {known}, or leave it blank")
        warn(f"{found}; those shots are valued without it. It knows {known}")
