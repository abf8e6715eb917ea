"""Number the names in a table's columns."""

import numpy as np
import pandas as pd

from xgkit._arguments import Integers


def encode(*columns: "pd.Series[str]") -> tuple[Integers, list[str]]:
    """Return the columns end to end as places among their sorted names, and those names."""
    found = [column.array.factorize() for column in columns]
    parts = [(codes, np.asarray(names).tolist()) for codes, names in found]
    names = sorted({name for _, some in parts for name in some})
    place = {name: at for at, name in enumerate(names)}
    codes = [np.array([place[name] for name in some], np.int64)[at] for at, some in parts]
    return np.concatenate(codes), list(map(str, names))
