"""Moving averages of earlier rows, within groups."""

import numpy as np
import pandas as pd
import polars as pl
from rivals import pure, tuned
from spec import BIG_5, XGKIT, Entry, Size, Target, feature

import xgkit as xk

SIZES = [Size(f"{rows:,} rows", rows) for rows in (380, 18_000, 180_000)]
_WINDOWS = range(5, 36, 5)
_COLUMNS = ["home_goals", "away_goals", "home_xg", "away_xg"]
_ROWS_PER_GROUP = 120


@feature(
    "Moving averages",
    sizes=SIZES,
    tolerance=1e-10,
    headline=SIZES[1],
    simd=True,
    targets=[Target("SMA and EMA: 7 windows, 4 columns, 18,000 rows", SIZES[1], "polars", 4, 10)],
)
def averages(data, size):
    """`sma` and `ema`, each at 7 windows, of 4 columns, in groups of about 120 rows."""
    values = np.resize(data.matches(BIG_5)[_COLUMNS].dropna().to_numpy(float), (size.count, 4))
    groups = np.random.default_rng(1).integers(size.count // _ROWS_PER_GROUP, size=size.count)
    columns, labels = values.T.tolist(), groups.tolist()
    frame = pd.DataFrame(values, columns=_COLUMNS)
    table = pl.DataFrame(values, _COLUMNS).with_columns(group=groups)

    def on_arrays(sma, ema):
        return [mean(values, window, groups) for window in _WINDOWS for mean in (sma, ema)]

    def with_lists():
        means = [(mean, window) for window in _WINDOWS for mean in (pure.sma, pure.ema)]
        return [[mean(column, window, labels) for column in columns] for mean, window in means]

    def with_pandas():
        earlier = frame.groupby(groups).shift().groupby(groups)
        windows = [(earlier.rolling(n, 1), earlier.ewm(span=n)) for n in _WINDOWS]
        return [each.mean().droplevel(0).sort_index() for pair in windows for each in pair]

    def with_polars():
        column = pl.col(_COLUMNS)
        pairs = [(column.rolling_mean(n, min_samples=1), column.ewm_mean(span=n)) for n in _WINDOWS]
        means = (mean.shift().over("group") for pair in pairs for mean in pair)
        return table.select(mean.name.suffix(f"_{n}") for n, mean in enumerate(means))

    return {
        "Pure Python": Entry(with_lists, lambda means: np.swapaxes(means, 1, 2)),
        "pandas": with_pandas,
        "Numba": lambda: on_arrays(tuned.sma, tuned.ema),
        "polars": Entry(with_polars, lambda means: np.hsplit(means.to_numpy(), 2 * len(_WINDOWS))),
        XGKIT: lambda: on_arrays(xk.sma, xk.ema),
    }
