"""Turn users' arguments into what the kernels take. Nothing here imports pandas."""

import math
import operator
import os
import reprlib
from collections.abc import Collection
from numbers import Real
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xgkit.errors import InputError

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
_Choice = TypeVar("_Choice")


def as_floats(name: str, values: ArrayLike) -> Floats:
    """Return C-ordered float64 of the same shape. Missing values become NaN."""
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), np.nan, as_floats(name, values.data))
    try:
        array = np.asarray(values)
        if array.dtype.kind == "O":
            array = np.array([_as_float(value) for value in array.flat]).reshape(array.shape)
        array = array.astype(np.float64, order="C", casting="same_kind", copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name} must be numbers, in rows of equal length, not {reprlib.repr(values)}"
        ) from None
    return array if array.flags.aligned else array.copy()


def _as_float(value: Any) -> float:
    if isinstance(value, str | bytes):
        raise TypeError
    return math.nan if value is None or type(value).__name__ == "NAType" else float(value)


def as_integers(name: str, values: ArrayLike) -> Integers:
    """Return C-ordered int64 of the same shape. Floats must be whole."""
    if isinstance(values, np.ndarray) and type(values) is np.ndarray and values.dtype.kind == "i":
        return np.require(values, np.int64, ["C", "A"])
    floats = as_floats(name, values)
    whole = (np.abs(floats) <= 2**53) & (floats == np.floor(floats))
    if not whole.all():
        raise InputError(f"{name} must be whole numbers, not {floats[~whole].flat[0]}")
    return floats.astype(np.int64)


def broadcast(**arrays: Floats) -> list[Floats]:
    """Return the named arrays in C order and one common shape."""
    shapes = [array.shape for array in arrays.values()]
    if len(set(shapes)) == 1:
        return list(arrays.values())
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        found = ", ".join(f"{name} has shape {array.shape}" for name, array in arrays.items())
        raise InputError(f"{found}; give them one shape, or a single value") from None
    return [np.require(np.broadcast_to(array, shape), None, "C") for array in arrays.values()]


def as_count(name: str, value: Any, low: int, high: int) -> int:
    """Return a whole number from `low` to `high`. ``1e6`` counts as whole."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    if (
        isinstance(value, bool)
        or not isinstance(value, int | np.integer)
        or not low <= value <= high
    ):
        raise InputError(
            f"{name} is {reprlib.repr(value)}, but must be a whole number from {low:,} to {high:,}"
        )
    return operator.index(value)


def as_number(name: str, value: Any, low: float, high: float) -> float:
    """Return one real number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        raise InputError(
            f"{name} is {reprlib.repr(value)}, but must be a number from {low:g} to {high:g}"
        )
    return float(value)


def as_seed(seed: int | None) -> int:
    """Return the seed, or a fresh one for None."""
    return int.from_bytes(os.urandom(8)) if seed is None else as_count("seed", seed, 0, 2**64 - 1)


def as_choice(name: str, value: _Choice, choices: Collection[Any]) -> _Choice:
    """Return `value` if it is one of the named `choices`."""
    if not isinstance(value, str) or value not in choices:
        allowed = ", ".join(map(repr, choices))
        raise InputError(f"{name} is {reprlib.repr(value)}, but must be one of {allowed}")
    return value
