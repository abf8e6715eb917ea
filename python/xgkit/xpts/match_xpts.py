"""Expected points for every match of a table."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from xgkit import _core
from xgkit._arguments import Floats, as_choice, as_count, as_seed
from xgkit.errors import InputError
from xgkit.limits import MAX_SIMS
from xgkit.reading.frames import as_table, is_shots
from xgkit.scorelines import forecast_outcomes
from xgkit.tables.chances import Chances, Rebounds
from xgkit.xpts.points import xpts


def match_xpts(
    shots: Any,
    method: Literal["exact", "simulate"] = "exact",
    rebounds: Rebounds = "chain",
    *,
    n_sims: int = 100_000,
    seed: int | None = None,
) -> pd.DataFrame:
    """Return what each side deserved from each match.

    Parameters
    ----------
    shots
        A table of shots, or a source of one. Given matches with only their total xG, goals are
        taken as Poisson, and the result's `method` column says ``"poisson"``.
    method
        ``"exact"``, or ``"simulate"`` for a Bernoulli trial on every chance.
    rebounds
        ``"chain"`` lets a shot and its rebounds score only once. ``"independent"`` does not.
    n_sims, seed
        For ``"simulate"``. A match's result depends on the seed and its own id and shots alone.

    Returns
    -------
    pandas.DataFrame
        The matches, with `p_home`, `p_draw`, `p_away`, `home_xpts`, `away_xpts` and `method`.
        They are missing for a match without xG.

    Raises
    ------
    InputError
        If the table is not valid or has no xG, or if a simulation is asked of match totals.
    """
    as_choice("method", method, ("exact", "simulate"))
    as_choice("rebounds", rebounds, ("chain", "independent"))
    n_sims, seed = as_count("n_sims", n_sims, 1, MAX_SIMS), as_seed(seed)
    table = as_table(shots)
    if not is_shots(table):
        return _from_totals(table, method)
    if "xg" not in table:
        raise InputError("the shots have no xg column; add one, or compute it with XGModel")
    chances = Chances.of(table, rebounds)
    if method == "exact":
        outcomes = _core.exact_outcomes(chances.xg, chances.offsets)
    else:
        keys = chances.stream_keys()
        outcomes = _core.simulate_outcomes(chances.xg, chances.offsets, keys, n_sims, seed)
    outcomes[chances.matches["home_xg"].isna()] = np.nan
    return _with_outcomes(chances.matches, outcomes, method)


def _from_totals(matches: pd.DataFrame, method: str) -> pd.DataFrame:
    if method == "simulate":
        raise InputError(
            "method='simulate' needs each shot's xG, and these are match totals; "
            "give shots, or leave the method out to use Poisson"
        )
    home, away = (matches[name].to_numpy(float, na_value=np.nan) for name in ("home_xg", "away_xg"))
    if len(matches) and np.isnan(home + away).all():
        raise InputError("no match has both home_xg and away_xg; expected points need xG")
    return _with_outcomes(matches, forecast_outcomes(home, away), "poisson")


def _with_outcomes(matches: pd.DataFrame, outcomes: Floats, method: str) -> pd.DataFrame:
    win, draw, loss = outcomes.T
    added = pd.DataFrame(
        {
            "p_home": win,
            "p_draw": draw,
            "p_away": loss,
            "home_xpts": xpts(win, draw),
            "away_xpts": xpts(loss, draw),
            "method": method,
        },
        index=matches.index,
    )
    result = pd.concat([matches.drop(columns=added.columns, errors="ignore"), added], axis=1)
    result.attrs = matches.attrs
    return result
