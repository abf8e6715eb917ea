"""Dates and kick-off times, however they are spelled."""

import datetime
import re
import warnings
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit.reading.parsing.cells import Labels, TextColumn, labels_of, to_text
from xgkit.reading.parsing.parsed_table import Sheet

Dates: TypeAlias = NDArray[np.datetime64]
DATE = np.dtype("datetime64[us]")

_EPOCH = datetime.datetime(1970, 1, 1)
_MICROSECOND = datetime.timedelta(microseconds=1)
_NOT_A_TIME = np.iinfo(np.int64).min
_MONTHS_OF_SWAPPED_DAYS = 3
_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)
_ISO_COLUMN = re.compile(r"(?:(?:18|19|2\d)\d\d-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?\n)++")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)(?!\d)(.*)")
_YEAR_LAST = re.compile(r"(?:[^\W\d]+[.,]* +)?(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)(?!\d)(.*)")
_CLOCK = re.compile(r"[ T,.]*(\d\d?)[:.h](\d\d)(?::(\d\d))?(?:\.\d+)? ?(?:([ap])\.?m\b)?", re.I)


class _Unordered(NamedTuple):
    """A date whose first two numbers are the day and the month, in some order."""

    first: int
    second: int
    year: int
    seconds: int


def read_dates(sheet: Sheet, dayfirst: bool | None) -> Dates:
    """Return each row's kick-off by the clock that the source used, or NaT."""
    dates = _read_days(sheet, dayfirst) if "date" in sheet else np.full(len(sheet), "NaT", DATE)
    if "time" not in sheet:
        return dates
    try:
        seconds = labels_of(sheet.cells("time")).map(_clock).array(np.int64, 0)
    except ValueError:  # not a time of day, so just one more of the user's columns
        del sheet.fields["time"]
        return dates
    return np.where(dates == dates.astype("datetime64[D]"), dates + seconds.astype("m8[s]"), dates)


def _read_days(sheet: Sheet, dayfirst: bool | None) -> Dates:
    cells = sheet.cells("date")
    if not isinstance(cells, Labels | TextColumn) and cells.dtype.kind == "M":
        return pd.DatetimeIndex(cells).tz_localize(None).to_numpy(DATE)
    written = labels_of(cells)
    if (dates := _all_iso(written)) is not None:
        return dates
    parsed = sheet.labels("date", _parse, "a date such as 2024-08-17")
    _refuse_half_converted(sheet, parsed)
    dayfirst = _day_comes_first(sheet, parsed, dayfirst)
    moments = parsed.map(lambda date: _microseconds(date, dayfirst))
    sheet.refuse((moments.codes < 0) & (parsed.codes >= 0), "date", "must be a real date")
    return moments.array(np.int64, _NOT_A_TIME).view(DATE)


def _all_iso(written: Labels) -> Dates | None:
    """Convert the commonest spelling in one call."""
    try:
        if _ISO_COLUMN.fullmatch("\n".join([*written.values, ""])):
            return written.array(DATE, "NaT")
    except (TypeError, ValueError):
        pass  # the careful path names the row
    return None


def _refuse_half_converted(sheet: Sheet, parsed: Labels) -> None:
    """Refuse the work of a spreadsheet that swapped day and month wherever it could."""
    converted = [date for date in parsed.values if not isinstance(date, _Unordered)]
    left = [date for date in parsed.values if isinstance(date, _Unordered)]
    if (
        len({date.month for date in converted}) >= _MONTHS_OF_SWAPPED_DAYS
        and all(date.day <= 12 for date in converted)
        and left
        and all(max(date.first, date.second) > 12 for date in left)
    ):
        sheet.refuse(
            parsed.where(lambda date: not isinstance(date, _Unordered)),
            "date",
            "only days up to the 12th are written that way, so a spreadsheet has probably swapped "
            "their day and month; use the file as it was downloaded",
        )


def _day_comes_first(sheet: Sheet, parsed: Labels, asked: bool | None) -> bool:
    """Go by the dates themselves, then by the source's habit, then by the user's word."""
    unordered = parsed.map(lambda date: date if isinstance(date, _Unordered) else None)
    day_first = unordered.where(lambda date: date.first > 12 >= date.second)
    month_first = unordered.where(lambda date: date.second > 12 >= date.first)
    stated = asked if sheet.dayfirst is None else None
    if stated is not None:
        order = "day" if stated else "month"
        contrary = month_first if stated else day_first
        sheet.refuse(contrary, "date", f"dayfirst={stated} says that the {order} comes first")
        return stated
    if day_first.any():
        other = sheet.row_name(int(sheet.rows[day_first.argmax()]))
        sheet.refuse(month_first, "date", f"row {other} has the day first; use one order")
    if day_first.any() or month_first.any():
        return bool(day_first.any())
    if sheet.dayfirst is None:
        sheet.refuse(
            unordered.where(lambda date: date.first != date.second and date.first <= 12),
            "date",
            "no row shows whether the day or the month comes first; "
            "pass dayfirst=True or dayfirst=False",
        )
    return True


def _microseconds(date: datetime.datetime | _Unordered, dayfirst: bool) -> int | None:
    if isinstance(date, _Unordered):
        day, month = (date.first, date.second) if dayfirst else (date.second, date.first)
        try:
            date = datetime.datetime(date.year, month, day) + datetime.timedelta(0, date.seconds)
        except ValueError:
            return None
    return (date - _EPOCH) // _MICROSECOND if 1800 < date.year < 3000 else None


def _parse(cell: Any) -> datetime.datetime | _Unordered | None:
    if isinstance(cell, datetime.datetime):
        return cell.replace(tzinfo=None)
    text = to_text(cell)
    if text is None:
        return None
    if found := _YEAR_LAST.fullmatch(text):
        year = int(found[3])
        if year < 100:
            year += 1900 if year >= 60 else 2000
        return _Unordered(int(found[1]), int(found[2]), year, _clock(found[4]) or 0)
    if found := _YEAR_FIRST.fullmatch(text):
        day = datetime.datetime(int(found[1]), int(found[2]), int(found[3]))
        return day + datetime.timedelta(0, _clock(found[4]) or 0)
    if re.fullmatch(r"\d+([.,]\d+)?", text):
        return _from_number(float(text.replace(",", ".")))
    if len(text) > 60 or not re.search(r"\d{4}|\d+\W+\w{3,}\W+\d\d(?![:\d])|\w{3} \d+, \d\d", text):
        raise ValueError(text)  # the parser would make up a missing year
    if not re.search(r"(?<![\d:])\d\d?(?![\d:])", text):
        raise ValueError(text)  # or a missing day
    with warnings.catch_warnings(action="ignore"):
        return pd.to_datetime(text, dayfirst=True).to_pydatetime().replace(tzinfo=None)


def _from_number(number: float) -> datetime.datetime:
    """Read a spreadsheet's count of days, 20240817, or seconds or milliseconds since 1970."""
    if 10_000 < number < 100_000:
        return _EXCEL_EPOCH + datetime.timedelta(seconds=round(number * 86_400))
    if 1e7 < number < 1e8:
        return datetime.datetime.strptime(f"{number:.0f}", "%Y%m%d")
    if number < 1e8:
        raise ValueError(number)
    return _EPOCH + datetime.timedelta(seconds=number if number < 1e10 else number / 1000)


def _clock(cell: Any) -> int | None:
    """Return a time of day in seconds. What follows it, such as a zone, is ignored."""
    text = to_text(cell)
    if text is None or text == ".":
        return None
    found = _CLOCK.match(text)
    if not found or int(found[1]) > 23 or int(found[2]) > 59:
        raise ValueError(text)
    hour = int(found[1])
    if found[4]:
        hour = hour % 12 + 12 * (found[4].lower() == "p")
    return 3600 * hour + 60 * int(found[2]) + int(found[3] or 0)
