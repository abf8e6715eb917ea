"""Group each shot with its rebounds into a chain, which can score only once."""

import numpy as np

from xgkit._arguments import Floats, Integers, Mask

#: The share of ids that may be out of time order. Providers give a late id to a shot added later.
_STRAY_IDS = 0.1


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
