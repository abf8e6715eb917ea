"""Number the names in a table's columns."""

from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Integers


def encode(*columns: Any) -> tuple[Integers, list[str]]:
    """Return the columns end to end as places among their sorted names, and those names.

    A missing name is -1.
    """
    found = [pd.factorize(getattr(column, "array", column)) for column in columns]
    parts = [(codes, np.asarray(names).tolist()) for codes, names in found]
    names = sorted({name for _, some in parts for name in some})
    place = {name: at for at, name in enumerate(names)}
    codes = [np.array([*map(place.get, some), -1], np.int64)[at] for at, some in parts]
    return np.concatenate(codes), names
