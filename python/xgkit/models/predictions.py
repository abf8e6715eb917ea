"""Get each model's forecasts, and check those that come from outside xgkit."""

import math
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Floats, as_floats
from xgkit.errors import InputError
from xgkit.limits import MAX_RATE
from xgkit.models.history import History
from xgkit.models.protocols import Model, RateModel, Rates
from xgkit.scorelines import forecast_outcomes

PROBABILITIES = ["p_home", "p_draw", "p_away"]
RATES = ["home_rate", "away_rate"]
OVER = "p_over_2_5"
FORECAST_COLUMNS = [*PROBABILITIES, *RATES, "rho", OVER]

# Three probabilities rounded to whole percentages can miss 1 by this much.
_ROUNDING = 0.0151
_RANGES = dict.fromkeys([*PROBABILITIES, OVER], (0.0, 1.0))
_RANGES |= dict.fromkeys(RATES, (0.0, MAX_RATE)) | {"rho": (-1.0, 1.0)}


@dataclass(frozen=True, eq=False)
class Forecast:
    """One model's view of every match, in the order of a `History`; NaN where it has none.

    Probabilities that follow from `rates` are not kept, so that a large grid of models stays small.
    """

    name: str
    rates: Rates | None = None
    stated: Floats | None = None
    stated_over: Floats | None = None

    def missing(self) -> NDArray[np.bool_]:
        """Return which matches have no forecast."""
        if self.stated is not None:
            return np.isnan(self.stated[:, 0])
        assert self.rates is not None
        return np.isnan(self.rates.home + self.rates.away)

    def outcomes(self) -> Floats:
        """Return the probabilities of a home win, a draw and an away win."""
        if self.stated is not None:
            return self.stated
        assert self.rates is not None
        return forecast_outcomes(*self.rates)

    def totals(self) -> Floats:
        """Return the probabilities of over and under 2.5 goals."""
        if self.stated_over is not None:
            return np.column_stack([self.stated_over, 1 - self.stated_over])
        if self.rates is None:
            raise InputError(
                f"{self.name} cannot bet on totals: it gives neither {OVER} nor "
                "home_rate and away_rate"
            )
        # Rho only moves probability among 0-0, 1-0, 0-1 and 1-1, which are all under.
        goals = self.rates.home + self.rates.away
        under = np.exp(-goals) * (1 + goals + goals**2 / 2)
        return np.column_stack([1 - under, under])


def run_models(
    models: Sequence[Model], history: History, executor: Executor | None
) -> Iterator[Forecast]:
    """Yield each model's forecast in turn, made here or on `executor`."""
    if executor is None:
        yield from (run_model(model, history) for model in models)
        return
    # The table travels once a batch. An executor does not tell its size, so there are batches
    # enough for this machine, and more as the grid grows.
    batches = max(os.cpu_count() or 1, math.isqrt(len(models)))
    size = math.ceil(len(models) / batches)
    futures = [
        executor.submit(_run_batch, models[first : first + size], history)
        for first in range(0, len(models), size)
    ]
    try:
        for future in futures:
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()


def _run_batch(models: Sequence[Model], history: History) -> list[Forecast]:
    return [run_model(model, history) for model in models]


def run_model(model: Model, history: History) -> Forecast:
    """Return a model's forecast. Code from outside xgkit gets its own copy of the table."""
    if isinstance(model, RateModel) and _is_built_in(model):
        return Forecast(model.name, model.rates(history))
    try:
        output = model.predict(history.frame.copy())
    except Exception as error:
        error.add_note(f"raised by the model {model.name!r}")
        raise
    return _checked(model.name, _columns(model.name, output, history.frame.index), history)


def _is_built_in(model: RateModel) -> bool:
    inherits_predict = getattr(model.predict, "__func__", None) is RateModel.predict
    return inherits_predict and getattr(model.rates, "__module__", "").startswith("xgkit.")


def _columns(name: str, output: Any, index: pd.Index) -> dict[str, Floats]:
    """Return the forecast columns of what `predict` returned, in the order of `index`."""
    if isinstance(output, np.ndarray) and output.shape[1:] == (3,):
        output = pd.DataFrame(output, columns=PROBABILITIES)
    found = [column for column in FORECAST_COLUMNS if column in getattr(output, "columns", ())]
    if not (set(PROBABILITIES) <= set(found) or set(RATES) <= set(found)):
        raise InputError(
            f"{name}.predict must return a table with p_home, p_draw and p_away, or with "
            f"home_rate and away_rate; it returned a {type(output).__name__} with "
            f"{', '.join(found) or 'none of them'}"
        )
    if len(output) != len(index):
        raise InputError(
            f"{name}.predict returned {len(output):,} rows for {len(index):,} matches; "
            "return a row for each, with NaN where there is no forecast"
        )
    if isinstance(output, pd.DataFrame):
        output = _in_order(name, output, index)
    columns = {column: as_floats(f"{name}'s {column}", output[column]) for column in found}
    if any(values.ndim != 1 for values in columns.values()):
        raise InputError(f"{name}.predict returned two columns of the same name")
    return columns


def _in_order(name: str, output: pd.DataFrame, index: pd.Index) -> pd.DataFrame:
    unlabelled = isinstance(output.index, pd.RangeIndex) and output.index.start == 0
    if unlabelled or output.index.equals(index):
        return output
    if index.is_unique and output.index.is_unique and output.index.isin(index).all():
        return output.loc[index]
    raise InputError(
        f"{name}.predict returned rows that cannot be matched to its input; "
        "keep the input's order and index"
    )


def _checked(name: str, columns: dict[str, Floats], history: History) -> Forecast:
    def refuse(bad: NDArray[np.bool_], shown: list[str], remedy: str) -> None:
        if bad.any():
            row = int(bad.argmax())
            match = history.frame.iloc[row]
            values = ", ".join(f"{column} = {columns[column][row]:g}" for column in shown)
            raise InputError(
                f"{name} gives {values} in row {history.frame.index[row]} "
                f"({match['home_team']} v {match['away_team']}); {remedy}"
            )

    for column, values in columns.items():
        low, high = _RANGES[column]
        # A probability found as 1 less the others may round to just outside its range.
        bad = (values < low - 1e-9) | (values > high + 1e-9)
        refuse(bad, [column], f"it must be from {low:g} to {high:g}")
    ordered = {
        column: values[history.order].clip(*_RANGES[column]) for column, values in columns.items()
    }

    stated = rates = None
    for group in (PROBABILITIES, RATES):
        if set(group) <= set(columns):
            gaps = np.isnan([columns[column] for column in group]).sum(axis=0)
            refuse((gaps > 0) & (gaps < len(group)), group, "give all of them or none")
    if set(PROBABILITIES) <= set(columns):
        total = np.sum([columns[column] for column in PROBABILITIES], axis=0)
        refuse(np.abs(total - 1) > _ROUNDING, PROBABILITIES, "they must sum to 1")
        stated = np.column_stack([ordered[column] for column in PROBABILITIES])
        stated /= total[history.order, np.newaxis]
    if set(RATES) <= set(columns):
        rho = np.nan_to_num(ordered["rho"]) if "rho" in ordered else 0.0
        rates = Rates(ordered["home_rate"], ordered["away_rate"], rho)
    return Forecast(name, rates, stated, ordered.get(OVER))
