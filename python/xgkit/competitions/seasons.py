"""How seasons are written. xgkit knows each by its starting year."""

import re
import reprlib
from numbers import Real

from xgkit.competitions.leagues import find_league
from xgkit.errors import InputError

FIRST_SEASON, LAST_SEASON = 1850, 2200


def season_year(value: int | str) -> int:
    """Return a season's starting year.

    Parameters
    ----------
    value
        The year itself, or a spelling such as ``"2020/21"``, ``"2020-2021"``, ``"20/21"`` or
        ``"2425"``. ``"2021"`` is the year, and so 2021/22.

    Raises
    ------
    InputError
        If `value` spells no season.
    """
    text = f"{float(value):g}" if isinstance(value, Real) and abs(value) < 1e4 else str(value)
    text = text.strip().removesuffix(".0")
    year = None
    if re.fullmatch(r"\d{4}", text) and (text == "2021" or not is_season_code(int(text))):
        year = int(text)
    elif span := re.fullmatch(r"(\d{4}|\d\d)\s*[-/_\u2013 ]?\s*(\d{4}|\d\d)", text):
        first, second = int(span[1]), int(span[2])
        if len(span[1]) == 2:
            first += 1900 if first >= 60 else 2000
        if second in (first + 1, (first + 1) % 100, first):
            year = first
    if year is None or not FIRST_SEASON <= year <= LAST_SEASON:
        raise InputError(
            f"season is {reprlib.repr(value)}, but must be a starting year such as 2020, "
            "or a span such as '2020/21'"
        )
    return year


def is_season_code(number: int) -> bool:
    """Return whether a number can be two years run together, as 2425 is 2024/25."""
    return 0 < number < 10_000 and (number // 100 + 1) % 100 == number % 100


def season_label(year: int, league: str | None = None) -> str:
    """Return a season as people write it: ``"2020/21"``, or ``"2020"`` in a summer `league`."""
    known = find_league(league) if league else None
    return str(year) if known and known.calendar_year else f"{year}/{(year + 1) % 100:02d}"


def season_title(league: str, year: int | None) -> str:
    """Return a name such as ``ENG-Premier League 2021/22``, or without a year the league's."""
    return league if year is None else f"{league} {season_label(year, league)}"
