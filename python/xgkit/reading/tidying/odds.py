"""Find and check the columns of odds."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from xgkit._arguments import Floats
from xgkit.errors import warn
from xgkit.reading.parsing.cells import Mask, labels_of, plain_numbers, to_number, to_text
from xgkit.reading.parsing.parsed_table import Sheet
from xgkit.reading.providers.football_data import odds_fields
from xgkit.reading.tidying.parts import Columns
from xgkit.tables.schema import MARKETS, all_odds_columns, bookmakers, is_price, odds_columns

_USUAL_BOOKS = ("b365", "pinnacle", "average", "best")


def read_odds(sheet: Sheet) -> Columns:
    """Return the odds and handicap lines. Bad ones become missing, except in a user's frame."""
    if sheet.provider is None:
        sheet.fields = _own_fields(sheet) | sheet.fields
    names = [name for name in sheet.fields if is_price(name)]
    if not names:
        return {}
    prices = np.array([_prices(sheet, name) for name in names])
    _convert_american(names, prices)
    faulty = unusable(names, prices)
    if faulty.any():
        first = int(faulty.any(axis=1).argmax())
        name, row = names[first], int(faulty[first].argmax())
        rule = "must be a number" if name.endswith("_line") else "decimal odds must be above 1"
        if sheet.is_own_frame:
            sheet.refuse(faulty[first], name, rule)
        others = f", as were {faulty.sum() - 1:,} more like it" if faulty.sum() > 1 else ""
        warn(
            f"{sheet.place(row)}: {name} is {sheet.quote(name, row)}, but {rule}. "
            f"It was read as missing{others}"
        )
        prices[faulty] = np.nan
    return dict(zip(names, prices, strict=True))


def unusable(names: Sequence[str], prices: Floats) -> Mask:
    """Return which `prices`, a row for each name, cannot be odds or lines. Missing ones can."""
    is_odds = np.array([[not name.endswith("_line")] for name in names])
    faulty: Mask = ((prices <= 1) & is_odds) | np.isinf(prices)
    return faulty


def _prices(sheet: Sheet, name: str) -> Floats:
    """Return a column with infinity for each cell that is no number."""
    if (numbers := plain_numbers(sheet.cells(name))) is not None:
        return numbers
    cells = labels_of(sheet.cells(name)).map(to_text)
    fractions = cells.map(_fractional).array(float, np.nan)
    fractional = ~np.isnan(fractions)
    if not name.endswith("_line") and 2 * fractional.sum() > (cells.codes >= 0).sum():
        # Among fractions, a bare 2 could be 2/1 or evens.
        return np.where(fractional | (cells.codes < 0), fractions, np.inf)
    return cells.map(_price).array(float, np.nan)


def _price(cell: Any) -> float | None:
    try:
        return to_number(cell)
    except ValueError:
        return np.inf


def _fractional(text: str) -> float | None:
    """Return the decimal odds of 5/2 or evens."""
    if found := re.fullmatch(r"(\d{1,5}) ?/ ?([1-9]\d{0,4})", text):
        return 1 + int(found[1]) / int(found[2])
    return 2.0 if text.lower() in ("evens", "evs", "even", "ev") else None


def _convert_american(names: list[str], prices: Floats) -> None:
    """Convert each match's market whose every price is +100 or more, or -100 or less."""
    if not (np.abs(prices) >= 100).any():
        return
    for market in MARKETS:
        for book in bookmakers(names, market):
            rows = [names.index(n) for n in odds_columns(book, market) if not n.endswith("_line")]
            odds = prices[rows]
            sizes = np.abs(odds)
            usable = np.isfinite(odds)
            american = (usable.sum(axis=0) > 1) & ~(sizes < 100).any(axis=0)
            # One -999 for each outcome, as some tools mark a gap, is no market.
            american &= (odds <= -200).sum(axis=0) < 2
            with np.errstate(divide="ignore"):
                decimal = 1 + np.where(odds > 0, sizes / 100, 100 / sizes)
            prices[rows] = np.where(american & usable, decimal, odds)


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
    return bool((np.abs(values) <= 1).sum() > (np.abs(values) > 1).sum())
