"""Find and check the columns of odds."""

import re
from collections.abc import Hashable
from typing import Any

import numpy as np

from xgkit._arguments import Floats
from xgkit.errors import warn
from xgkit.sources.parsing.cells import Mask, labels_of, plain_numbers, to_number
from xgkit.sources.parsing.sheet import Sheet
from xgkit.sources.providers.football_data import odds_fields
from xgkit.sources.tidying.parts import Columns
from xgkit.tables import all_odds_columns, bookmakers, is_price, odds_columns

_USUAL_BOOKS = ("b365", "pinnacle", "average", "best")


def read_odds(sheet: Sheet) -> Columns:
    """Return the odds and handicap lines. Bad ones become missing, except in a user's frame."""
    if sheet.provider is None:
        sheet.fields = _own_fields(sheet) | sheet.fields
    names = [name for name in sheet.fields if is_price(name)]
    if not names:
        return {}
    prices = np.array([_prices(sheet, name) for name in names])
    is_line = np.array([name.endswith("_line") for name in names])
    faulty = unusable(prices) & (np.isinf(prices) | ~is_line[:, None])
    if faulty.any():
        first = int(faulty.any(axis=1).argmax())
        name, row = names[first], int(faulty[first].argmax())
        rule = "must be a number" if is_line[first] else "decimal odds must be above 1"
        if sheet.is_own_frame:
            sheet.refuse(faulty[first], name, rule)
        others = f", as were {faulty.sum() - 1:,} more like it" if faulty.sum() > 1 else ""
        warn(
            f"{sheet.place(row)}: {name} is {sheet.quote(name, row)}, but {rule}. "
            f"It was read as missing{others}"
        )
        prices[faulty] = np.nan
    return dict(zip(names, prices, strict=True))


def unusable(odds: Floats) -> Mask:
    """Return which values cannot be decimal odds. Missing ones can."""
    return (odds <= 1) | np.isinf(odds)


def _prices(sheet: Sheet, name: str) -> Floats:
    """Return a column with infinity for each cell that is no number."""
    numbers = plain_numbers(sheet.cells(name))
    return (
        labels_of(sheet.cells(name)).map(_price).array(float, np.nan)
        if numbers is None
        else numbers
    )


def _price(cell: Any) -> float | None:
    try:
        return to_number(cell)
    except ValueError:
        return np.inf


def _own_fields(sheet: Sheet) -> dict[str, Hashable]:
    """Recognise ``B365 Home``, ``home_odds`` and football-data's codes in a user's own table."""
    used = set(sheet.fields.values())
    spelled = {_snake_case(h): h for h in sheet.columns if isinstance(h, str) and h not in used}
    ours: dict[str, Hashable] = {name: spelled[name] for name in all_odds_columns(spelled)}
    used.update(ours.values())
    fields = odds_fields({key: h for key, h in sheet.headers.items() if h not in used}) | ours
    for book in bookmakers(fields):
        names = odds_columns(book)
        numbers = [plain_numbers(sheet.columns[fields[name]]) for name in names]
        if not book.startswith(_USUAL_BOOKS) and _are_not_odds(numbers):
            for name in names:
                del fields[name]
    return fields


def _snake_case(header: str) -> str:
    name = header if re.fullmatch(r"[^A-Z ]+", header) else re.sub(r"\W+", "_", header.lower())
    return re.sub(r"^(home|draw|away)_?odds$", r"odds_\1", name)


def _are_not_odds(columns: list[Floats | None]) -> bool:
    """Tell a user's ``model_home`` probabilities, or ``wins_home`` counts, from odds."""
    if any(column is None for column in columns):
        return False
    values = np.array(columns)
    return bool((values <= 1).sum() > (values > 1).sum())
