"""Confidence intervals that more than one analysis needs."""

import numpy as np

from xgkit._arguments import Floats, Integers

#: Standard errors on either side of a 95% interval.
Z_95 = 1.959963984540054


def wilson_interval(share: Floats, count: Integers) -> tuple[Floats, Floats]:
    """Return Wilson's 95% interval for each `share` that was observed in `count` trials."""
    pull = Z_95**2 / count
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + sign * reach) / (1 + pull) for sign in (-1, 1))
    return low.clip(0, share), high.clip(share, 1)
