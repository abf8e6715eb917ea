"""Keep a table's other columns: those that xgkit does not use."""

import re
from collections.abc import Collection, Hashable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from xgkit.reading.parsing.cells import Cells, labels_of, plain_numbers, to_number, to_text
from xgkit.reading.parsing.parsed_table import ParsedTable
from xgkit.tables.frames import flag_array, whole_if_complete

#: Fields that are read, but say more than our columns do, so a user's own table keeps them.
_ALSO_KEPT = ("country", "shot_id", "result", "opponent")
_UNNAMED = re.compile(r"(\.\d+)?|Unnamed: \d+")
_BOOLEANS = {"true": True, "false": False}


def other_headers(
    table: ParsedTable, ours: Collection[str], odds: Collection[Hashable], in_our_form: bool
) -> dict[Hashable, Hashable]:
    """Return the header of each column to keep, by the name that it is kept under.

    A header that clashes with one of `ours` gets ``_original`` added. `odds` are the headers that
    were read as odds. A table `in_our_form`, with all our columns, keeps every other.
    """

    def stays(name: str) -> bool:
        return table.provider is None and (name in _ALSO_KEPT or (in_our_form and name not in ours))

    used = {header for name, header in table.fields.items() if not stays(name)} | set(odds)
    return {
        f"{header}_original" if header in ours else header: header
        for header in table.columns
        if header not in used and not isinstance(header, tuple)
        if not (isinstance(header, str) and _UNNAMED.fullmatch(header))
    }


def typed(cells: Cells) -> Any:
    """Return a frame's column as it is, and a file's in the type that its cells suggest."""
    if isinstance(cells, pd.api.extensions.ExtensionArray):
        return cells
    if (numbers := plain_numbers(cells)) is None:
        text = labels_of(cells).map(to_text)
        if text.values and all(value.lower() in _BOOLEANS for value in text.values):
            return flag_array(text.map(lambda v: _BOOLEANS[v.lower()]).array(float, np.nan))
        with suppress(ValueError):
            numbers = text.map(to_number).array(float, np.nan)
        if numbers is None:
            return text
    if (np.abs(numbers) > 2**53).any():  # long ids would lose their last digits
        return labels_of(cells).map(to_text)
    return whole_if_complete(numbers)
