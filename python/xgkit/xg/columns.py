"""Single columns of a table of shots, which needs no match or team and keeps all its rows."""

import reprlib
from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Floats
from xgkit.errors import InputError
from xgkit.xg.vocabulary import kind_of, squeeze

_OTHER_NAMES = {
    "x": ("locationx",),
    "y": ("locationy",),
    "body_part": ("shottype",),
    "is_goal": ("goal", "scored", "result", "outcome"),
}


class Labels(NamedTuple):
    """A column of categories: row ``i`` holds ``kinds[codes[i]]``, and None is a blank."""

    codes: NDArray[np.integer[Any]]
    kinds: list[str | None]

    def among(self, *wanted: str | None) -> NDArray[np.bool_]:
        """Return which rows hold one of the `wanted` kinds."""
        return np.array([kind in wanted for kind in self.kinds]).take(self.codes)


class Columns:
    """A user's shots, by our names for their columns."""

    def __init__(self, shots: Any) -> None:
        self._table = _as_frame(shots)
        self._names: dict[str, list[Any]] = {}
        for name in self._table.columns.tolist():
            self._names.setdefault(squeeze(name), []).append(name)

    def __len__(self) -> int:
        return len(self._table)

    def __contains__(self, name: str) -> bool:
        return bool(self._matching(name))

    def _matching(self, name: str) -> list[Any]:
        spellings = (squeeze(name), *_OTHER_NAMES.get(name, ()))
        found = next((self._names[key] for key in spellings if key in self._names), [])
        return [other for other in found if other == name] or found

    def _column(self, name: str) -> "pd.Series[Any]":
        found = self._matching(name)
        if len(found) > 1:
            raise InputError(f"the columns {found} could each be {name}; keep one of them")
        if not found:
            names = reprlib.repr(self._table.columns.tolist())
            raise InputError(f"the shots have no {name} column, only {names}; add or rename one")
        return self._table[found[0]]

    def labels(self, name: str) -> Labels:
        """Return a column as categories."""
        column = self._column(name).array
        try:
            if isinstance(column, pd.Categorical):
                codes, values = column.codes, column.categories.tolist()
            else:
                codes, uniques = column.factorize()
                values = uniques.tolist()
        except (TypeError, NotImplementedError):
            raise InputError(f"{name} must hold one word or number in each row") from None
        # A missing value has the code -1, and so the last kind.
        return Labels(codes, [kind_of(name, value) for value in (*values, None)])

    def is_numeric(self, name: str) -> bool:
        """Return whether a column holds numbers, or true and false."""
        column = self._column(name)
        if column.dtype == object:
            return all(isinstance(value, Real | np.bool_) for value in column.dropna())
        return column.dtype.kind in "biuf"

    def numbers(self, name: str) -> Floats:
        """Return a column as finite numbers, with NaN for a blank."""
        column = self._column(name)
        if column.dtype.kind in "biuf":
            values = column.to_numpy(np.float64, na_value=np.nan)
            wrong = np.isinf(values)
        else:
            values = pd.to_numeric(column.astype(object), errors="coerce").to_numpy(np.float64)
            wrong = ~np.isfinite(values)
            wrong[wrong] = (column[wrong].notna() & (column[wrong] != "")).to_numpy(bool)
        if wrong.any():
            row = int(wrong.argmax())
            value = reprlib.repr(column.iloc[row : row + 1].tolist()[0])
            raise InputError(f"{name} is {value} in row {row}, but must be a number")
        return np.require(values, np.float64, ["C", "A"])

    def goals(self) -> NDArray[np.bool_]:
        """Return which shots were scored."""
        results = self.labels("is_goal")
        scored = [_SCORED.get(squeeze(kind)) if kind else None for kind in results.kinds]
        unclear = np.array([goal is None for goal in scored]).take(results.codes)
        if unclear.any():
            row = int(unclear.argmax())
            kind = results.kinds[results.codes[row]]
            raise InputError(
                f"is_goal is {reprlib.repr(kind) if kind else 'blank'} in row {row}, but must be "
                "true or false, or 1 or 0"
            )
        return np.array(scored, bool).take(results.codes)

    def own_goals(self) -> NDArray[np.bool_]:
        """Return which rows are own goals, which a provider's own table lists among its shots."""
        if "result" not in self:
            return np.zeros(len(self), bool)
        return self.labels("result").among("owngoal", "own goal", "own_goal")


_MISSES = "false 0 no n nogoal miss missed missedshot missedshots saved savedshot blocked "
_MISSES += "blockedshot post shotonpost offt offtarget wayward owngoal"
_SCORED = dict.fromkeys(_MISSES.split(), False) | dict.fromkeys(
    ("true", "1", "yes", "y", "goal"), True
)


def _as_frame(shots: Any) -> pd.DataFrame:
    if isinstance(shots, pd.DataFrame):
        return shots
    if isinstance(shots, Mapping):
        return pd.DataFrame(shots, index=[0] if all(map(np.isscalar, shots.values())) else None)
    import narwhals.stable.v2 as nw

    if (other := nw.from_native(shots, eager_only=True, pass_through=True)) is not shots:
        return pd.DataFrame({name: other[name].to_numpy() for name in other.columns})
    from xgkit.sources.frames import as_shots

    return as_shots(shots)
