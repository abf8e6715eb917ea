"""Turn users' arguments into what the kernels take. Nothing here imports pandas."""

import datetime
import math
import os
import reprlib
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xgkit.errors import InputError
from xgkit.limits import MAX_GRID_CELLS

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Dates: TypeAlias = NDArray[np.datetime64]
Day: TypeAlias = str | datetime.date | np.datetime64
DAY = np.timedelta64(1, "D")
# Asking `Real` is slow, so `float` comes first.
_REAL = (float, Real)
_FLAG = (int, np.integer, np.bool_)
_LISTS, _SINGLE = (list, tuple, range), (int, float, str, bytes, Mapping)
_Choice = TypeVar("_Choice")


def as_floats(name: str, values: ArrayLike, most: int = MAX_GRID_CELLS) -> Floats:
    """Return C-ordered float64 of the same shape, if it has at most `most` values.

    Missing values become NaN.
    """
    check_size(name, values, most)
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
    # On Windows and Apple's chips a long double is only 64 bits, so `astype` leaves it as it is.
    return array if array.flags.aligned and array.dtype.char == "d" else array.astype(np.float64)


def check_size(name: str, values: object, most: int = MAX_GRID_CELLS) -> None:
    """Refuse a view or a range that takes no memory now, but too much once it is copied."""
    if isinstance(values, np.ndarray):
        too_many = values.size > most
    else:
        too_many = isinstance(values, range) and bool(values[most:])
    if too_many:
        raise InputError(f"{name} has more than {most:,} values, the limit for this call")


def _as_float(value: Any) -> float:
    if isinstance(value, str | bytes):
        raise TypeError
    return math.nan if value is None or type(value).__name__ == "NAType" else float(value)


def as_integers(name: str, values: ArrayLike) -> Integers:
    """Return C-ordered int64 of the same shape. Floats must be whole."""
    if isinstance(values, np.ndarray) and type(values) is np.ndarray and values.dtype.kind == "i":
        check_size(name, values)
        return np.require(values, np.int64, ["C", "A"])
    floats = as_floats(name, values)
    whole = (np.abs(floats) <= 2**53) & (floats == np.floor(floats))
    if not whole.all():
        raise InputError(f"{name} must be whole numbers, not {floats[~whole].flat[0]}")
    return floats.astype(np.int64)


def common_shape(most: int = MAX_GRID_CELLS, /, **shapes: tuple[int, ...]) -> tuple[int, ...]:
    """Return the shape to which the named ones broadcast, if it has at most `most` values."""
    try:
        shape = np.broadcast_shapes(*shapes.values())
        if math.prod(shape) <= most:
            return shape
        remedy = f"together they make more than {most:,} values, the limit for this call"
    except ValueError:
        remedy = "give them one shape, or a single value"
    found = ", ".join(f"{name} has shape {shape}" for name, shape in shapes.items())
    raise InputError(f"{found}; {remedy}")


def broadcast(most: int, /, **arrays: Floats) -> list[Floats]:
    """Return the named arrays in C order and their `common_shape`."""
    shapes = {name: array.shape for name, array in arrays.items()}
    if len(set(shapes.values())) == 1:
        return list(arrays.values())
    shape = common_shape(most, **shapes)
    return [np.require(np.broadcast_to(array, shape), None, "C") for array in arrays.values()]


def as_count(name: str, value: Any, low: int, high: int) -> int:
    """Return a whole number from `low` to `high`. ``1e6`` counts as whole."""
    if type(value) is not int and isinstance(value, np.integer | np.floating | float | int):
        whole = not isinstance(value, bool) and (
            isinstance(value, int) or float(value).is_integer()
        )
        value = int(value) if whole else value
    if type(value) is not int or not low <= value <= high:
        raise InputError(
            f"{name} is {reprlib.repr(value)}, but must be a whole number from {low:,} to {high:,}"
        )
    return value


def as_number(name: str, value: Any, low: float, high: float) -> float:
    """Return one real number from `low` to `high`."""
    fits = value.bit_length() <= 1_000 if isinstance(value, int) else isinstance(value, _REAL)
    if type(value) is bool or not fits or not low <= (number := float(value)) <= high:
        raise InputError(
            f"{name} is {reprlib.repr(value)}, but must be a number from {low:g} to {high:g}"
        )
    return number


def as_flag(name: str, value: Any) -> bool:
    """Return True or False. Anything else is refused, since the text "no" would count as true."""
    if not isinstance(value, _FLAG) or value not in (0, 1):
        raise InputError(f"{name} is {reprlib.repr(value)}, but must be True or False")
    return bool(value)


def as_string(name: str, value: Any) -> str:
    """Return text. Anything else is refused."""
    if not isinstance(value, str):
        raise InputError(f"{name} is {reprlib.repr(value)}, but must be text")
    return value


def check_callback(name: str, value: Any) -> None:
    """Refuse anything but a function or None."""
    if value is not None and (isinstance(value, type) or not callable(value)):
        raise InputError(f"{name} is {reprlib.repr(value)}, but must be a function or None")


def as_day(name: str, value: Day) -> np.datetime64:
    """Return a calendar day. Text must put the year first, so that it has one reading."""
    given = value.astype("datetime64[D]").item() if isinstance(value, np.datetime64) else value
    try:
        given = datetime.datetime.fromisoformat(given.strip()) if isinstance(given, str) else given
        if isinstance(given, datetime.date):
            return np.datetime64(datetime.date.fromordinal(given.toordinal()))
    except (ValueError, NotImplementedError):
        pass
    raise InputError(f"{name} is {reprlib.repr(value)}, but must be a date such as '2021-01-31'")


def as_path(name: str, value: Any) -> Path:
    """Return the path of a file or folder, with ``~`` expanded."""
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or not text or "\0" in text:
        raise InputError(f"{name} is {reprlib.repr(value)}, but must be a path")
    return Path(text).expanduser()


def is_several(value: Any) -> bool:
    """Return whether an argument that takes one value or a list of them was given a list."""
    if isinstance(value, _LISTS):
        return True
    single = isinstance(value, _SINGLE) or getattr(value, "ndim", None) == 0
    return not single and isinstance(value, Iterable)


def as_seed(seed: int | None) -> int:
    """Return the seed, or a fresh one for None."""
    return int.from_bytes(os.urandom(8)) if seed is None else as_count("seed", seed, 0, 2**64 - 1)


def as_choice(name: str, value: _Choice, choices: Collection[Any]) -> _Choice:
    """Return `value` if it is one of the named `choices`."""
    if not isinstance(value, str) or value not in choices:
        allowed = ", ".join(map(repr, choices))
        raise InputError(f"{name} is {reprlib.repr(value)}, but must be one of {allowed}")
    return value
