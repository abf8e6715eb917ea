"""Compare forecast probabilities with how often things happened."""

import numpy as np
import pandas as pd

from xgkit._statistics import wilson_interval
from xgkit.evaluation.sample import Sample
from xgkit.models.predictions import Forecast
from xgkit.tables.schema import OUTCOMES


def calibration_table(forecast: Forecast, sample: Sample, bins: int) -> pd.DataFrame:
    """Return a row for each outcome and each band of probability that holds a forecast."""
    predicted = forecast.outcomes()[sample.rows]
    happened = sample.winners[sample.rows, np.newaxis] == np.arange(3)
    cell = (np.minimum(predicted * bins, bins - 1).astype(np.int64) + np.arange(3) * bins).ravel()
    counts = np.bincount(cell)
    used = np.flatnonzero(counts)
    count = counts[used]
    outcome, band = np.divmod(used, bins)
    observed = np.bincount(cell, happened.ravel())[used] / count
    low, high = wilson_interval(observed, count)
    return pd.DataFrame(
        {
            "model": forecast.name,
            "outcome": np.array(OUTCOMES, object)[outcome],
            "bin_low": band / bins,
            "bin_high": (band + 1) / bins,
            "n": count,
            "predicted": np.bincount(cell, predicted.ravel())[used] / count,
            "observed": observed,
            "observed_low": low,
            "observed_high": high,
        }
    )
