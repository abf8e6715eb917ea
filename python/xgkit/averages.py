"""Moving averages of earlier rows, within groups."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from xgkit import _core
from xgkit._arguments import (
    Floats,
    Integers,
    as_count,
    as_flag,
    as_number,
    check_size,
    is_several,
)
from xgkit.errors import InputError

Average: TypeAlias = Literal["sma", "ema"]

_LONGEST_WINDOW = 10**15
_MOST_WINDOWS = 1_000
_Window = TypeVar("_Window", int, float)


def sma(
    values: ArrayLike,
    window: int | Iterable[int],
    groups: ArrayLike | None = None,
    *,
    min_periods: int = 1,
    include_current: bool = False,
) -> Floats:
    """Return the mean of the last `window` values before each row, or of all so far.

    Parameters
    ----------
    values
        One column, or a 2-D table of them, in time order. NaN is skipped.
    window
        The most values in a mean, or a list of such windows, which is faster than a call for each.
    groups
        A label for each row, such as its team. A row's mean draws on its own group alone.
    min_periods
        The fewest values that make a mean: at most the shortest window.
    include_current
        Count each row's own value too. Leave it off for anything that forecasts that row.

    Returns
    -------
    numpy.ndarray
        The shape of `values`, with NaN where there are too few values. A list of windows adds
        a first axis, so ``short, long = sma(values, [5, 20])``.

    Raises
    ------
    InputError
        If a value is infinite, a label is missing, or the lengths differ.
    """
    windows = _windows("window", window, as_count)
    shortest = min(windows) if isinstance(windows, list) else windows
    min_periods = as_count("min_periods", min_periods, 0, shortest)
    current = as_flag("include_current", include_current)
    return _core.rolling_means(values, _group_codes(groups), "sma", windows, min_periods, current)


def ema(
    values: ArrayLike,
    span: float | Iterable[float],
    groups: ArrayLike | None = None,
    *,
    min_periods: int = 1,
    include_current: bool = False,
) -> Floats:
    """Return the exponentially weighted mean of the values before each row.

    The weights are those of pandas' ``ewm(span=span, adjust=True, ignore_na=True)``.

    Parameters
    ----------
    values, groups, include_current
        As in `sma`.
    min_periods
        The fewest values that make a mean.
    span
        1 or more, or a list of such spans. Each value weighs ``1 - 2 / (span + 1)`` times as much
        as the next.

    Returns
    -------
    numpy.ndarray
        The shape of `values`, with NaN where there are too few values. A list of spans adds a
        first axis.

    Raises
    ------
    InputError
        If a value is infinite, a label is missing, or the lengths differ.
    """
    spans = _windows("span", span, as_number)
    min_periods = as_count("min_periods", min_periods, 0, _LONGEST_WINDOW)
    current = as_flag("include_current", include_current)
    return _core.rolling_means(values, _group_codes(groups), "ema", spans, min_periods, current)


def _windows(
    name: str, given: Any, check: Callable[[str, Any, int, int], _Window]
) -> _Window | list[_Window]:
    if not is_several(given):
        return check(name, given, 1, _LONGEST_WINDOW)
    each = list(islice(given, _MOST_WINDOWS + 1))
    if not 1 <= len(each) <= _MOST_WINDOWS:
        raise InputError(f"{name} must be a number, or a list of 1 to {_MOST_WINDOWS:,} numbers")
    checked: list[_Window] = []
    try:
        for one in each:
            checked.append(check(name, one, 1, _LONGEST_WINDOW))
    except InputError as error:
        raise InputError(str(error).replace(name, f"{name}[{len(checked)}]", 1)) from None
    return checked


def _group_codes(groups: ArrayLike | None) -> Integers | None:
    if groups is None or (type(groups) is np.ndarray and groups.dtype.kind == "i"):
        return groups
    check_size("groups", groups)
    # A pandas column numbers its labels fastest as it stands; a list may mix 1 with "1".
    labels = groups if hasattr(groups, "factorize") else None
    if labels is None:
        labels = np.asarray(groups, None if hasattr(groups, "dtype") else object)
    if np.ndim(labels) != 1:
        raise InputError(f"groups has shape {np.shape(labels)}; give one label for each row")
    if isinstance(labels, np.ndarray) and labels.dtype.kind in "iu":
        return labels.astype(np.int64, copy=False)

    import pandas as pd

    if isinstance(labels, np.ndarray) and not labels.dtype.isnative:
        labels = labels.astype(labels.dtype.newbyteorder("="))
    try:
        codes, _ = pd.Series(labels, copy=False).factorize()
    except TypeError as error:
        raise InputError(f"groups must be labels such as names or numbers: {error}") from None
    if len(codes) and codes.min() < 0:
        raise InputError(f"groups[{codes.argmin()}] is missing; give every row a label")
    return codes.astype(np.int64, copy=False)
