"""Convert between the ways of writing odds."""

import math
import re
import reprlib
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from xgkit._arguments import Floats, as_choice, as_floats, check_size
from xgkit.errors import InputError

OddsFormat: TypeAlias = Literal["decimal", "fractional", "american"]

_EVENS = ("even", "evens", "evs", "ev")
_FRACTION = re.compile(r"(\d+(?:\.\d+)?)\s*[-/:]\s*(\d+(?:\.\d+)?)")
_EXAMPLES = {
    "decimal": "a number above 1",
    "fractional": "a fraction above 0, such as '5/2' or 'evens'",
    "american": "a number of at least +100 or at most -100",
}


def convert_odds(odds: Any, source: OddsFormat, target: OddsFormat = "decimal") -> Any:
    """Convert odds between the decimal, fractional and American formats.

    Parameters
    ----------
    odds
        One price or an array of them, as numbers or text: ``3.5``, ``"5/2"``, ``"evens"``,
        ``"+250"``. A missing price stays missing.
    source
        The format of `odds`. It is never guessed, since 150 is a price in all three.
    target
        The format to return.

    Returns
    -------
    numpy.ndarray
        The shape of `odds`, or a single value. Decimal and American odds are floats, unrounded.
        Fractional odds are text such as ``"5/2"``, within 0.1% of the exact winnings, or None.

    Raises
    ------
    InputError
        If a price is not valid in the `source` format.
    """
    source = as_choice("source", source, get_args(OddsFormat))
    target = as_choice("target", target, get_args(OddsFormat))
    prices = _numbers(odds, source)
    # Every format is a way of writing the winnings on a stake of 1.
    with np.errstate(divide="ignore", over="ignore"):
        if source == "american":
            winnings = np.where(prices > 0, prices / 100, -100 / prices)
            valid = np.abs(prices) >= 100
        else:
            winnings = prices - (source == "decimal")
            valid = 1 + winnings > 1
        if (bad := ~np.isnan(prices) & ~(valid & np.isfinite(prices))).any():
            place = tuple(np.argwhere(bad)[0].tolist())
            raise _refusal(np.asarray(odds, object)[place], place, source)
        if target == "american":
            return np.where(winnings >= 1, 100 * winnings, -100 / winnings)[()]
    if target == "decimal":
        return 1 + winnings
    distinct, places = np.unique(np.ravel(winnings), return_inverse=True)
    texts = np.array([_fraction(value) for value in distinct.tolist()], object)
    return texts[places].reshape(prices.shape)[()]


def _numbers(odds: Any, source: OddsFormat) -> Floats:
    if np.ma.isMaskedArray(odds) or getattr(getattr(odds, "dtype", None), "kind", "O") in "iuf":
        return as_floats("odds", odds)
    check_size("odds", odds)
    values = np.array(odds, object)
    for place, value in np.ndenumerate(values):
        if isinstance(value, str):
            try:
                values[place] = _parse(value, source)
            except (ValueError, ZeroDivisionError):
                raise _refusal(value, place, source) from None
    return as_floats("odds", values)


def _parse(text: str, source: OddsFormat) -> float:
    text = text.strip().lower().replace("\N{MINUS SIGN}", "-")
    if not text:
        return math.nan
    if text in _EVENS:
        return {"decimal": 2.0, "fractional": 1.0, "american": 100.0}[source]
    if source == "fractional" and (parts := _FRACTION.fullmatch(text)):
        return float(parts[1]) / float(parts[2])
    return float(text)


def _fraction(winnings: float) -> str | None:
    if math.isnan(winnings):
        return None
    exact = Fraction(winnings)
    near = exact.limit_denominator(math.ceil(1000 / min(exact, Fraction(1))))
    return f"{near.numerator}/{near.denominator}"


def _refusal(value: Any, place: tuple[int, ...], source: OddsFormat) -> InputError:
    return InputError(
        f"odds{list(place) if place else ''} is {reprlib.repr(value)}, but {source} odds must be "
        f"{_EXAMPLES[source]}"
    )
