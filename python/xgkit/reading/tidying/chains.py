"""Number the chains of shots that can score only once."""

import numpy as np

from xgkit._arguments import Floats, Integers
from xgkit.reading.parsing.cells import Mask, plain_numbers, to_id
from xgkit.reading.parsing.parsed_table import Sheet, outside

#: The share of ids that may run against the clock, as those of shots added later do.
_STRAY_IDS = 0.1


def stated_chains(sheet: Sheet) -> Integers:
    """Keep whole numbers as they are, and number other labels. A blank is a chain of its own."""
    numbers = plain_numbers(sheet.cells("chain"))
    if numbers is None or outside(numbers, -(2**52), 2**52, whole=True).any():
        codes = sheet.labels("chain", to_id).codes
        numbers = np.where(codes < 0, np.nan, codes + 1)
    blank = np.isnan(numbers)
    numbers[blank] = numbers[~blank].max(initial=0) + 1 + np.arange(blank.sum())
    return numbers.astype(np.int64)


def rebound_chains(side: Integers, minute: Floats, serial: Floats, rebound: Mask) -> Integers:
    """Join each rebound to its side's previous shot.

    Shots are in order of `minute`, then of `serial` if that counts up with the clock, then as
    listed. Either may be all NaN.
    """
    order = np.argsort(side, kind="stable")
    starts_side = np.diff(side[order], prepend=-1) != 0
    minutes, serials = (np.diff(key[order], prepend=0)[~starts_side] for key in (minute, serial))
    if (minutes < 0).any() or ((serials < 0) & ~(minutes > 0)).any():
        trend = np.sign(minutes * serials)
        ids_count_up = (trend < 0).sum() <= _STRAY_IDS * (trend > 0).sum()
        if ids_count_up:
            order = np.lexsort((rebound, serial, minute, side))
        elif (minutes < 0).any():
            order = np.lexsort((rebound, minute, side))
    numbers = np.cumsum(~rebound[order] | starts_side)
    chains = np.empty_like(numbers)
    chains[order] = numbers - np.maximum.accumulate(np.where(starts_side, numbers, 0)) + 1
    return chains
