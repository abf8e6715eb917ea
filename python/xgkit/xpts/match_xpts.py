"""Expected points for every match of a table."""

from typing import Literal, TypeAlias, get_args

import numpy as np
import pandas as pd

from xgkit import _core
from xgkit._arguments import Floats, as_choice, as_count, as_seed
from xgkit.errors import InputError
from xgkit.limits import MAX_SIMS
from xgkit.reading.load import Source, load_table
from xgkit.tables.chances import Rebounds, add_up, as_rebounds
from xgkit.tables.labels import Labels
from xgkit.tables.matches import Matches, known
from xgkit.tables.shots import Shots
from xgkit.xpts.points import xpts

Method: TypeAlias = Literal["exact", "simulate"]


def match_xpts(
    shots: Source,
    method: Method = "exact",
    rebounds: Rebounds = "chain",
    *,
    n_sims: int = 100_000,
    seed: int | None = None,
) -> pd.DataFrame:
    """Return what each side deserved from each match.

    Parameters
    ----------
    shots
        A table of shots, or a source of one. Given matches with only their total xG, each total is
        split into chances of a typical size, and the result's `method` column says ``"totals"``.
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
        They are missing for a match without xG, or with only one side's shots.

    Raises
    ------
    InputError
        If the table is not valid or has no xG, or if a simulation is asked of match totals.
    """
    table = load_table(shots, lasting=False)
    matches = with_xpts(table, method, rebounds, n_sims=n_sims, seed=seed)
    if isinstance(table, Matches) and len(table) and not known(table.xg).any():
        raise InputError("no match has both home_xg and away_xg; expected points need xG")
    return matches.to_frame()


def with_xpts(
    table: Matches | Shots,
    method: Method = "exact",
    rebounds: Rebounds = "chain",
    *,
    n_sims: int = 100_000,
    seed: int | None = None,
) -> Matches:
    """Return a table's matches with the columns that `match_xpts` adds, among their extras."""
    as_choice("method", method, get_args(Method))
    as_rebounds(rebounds)
    n_sims, seed = as_count("n_sims", n_sims, 1, MAX_SIMS), as_seed(seed)
    if isinstance(table, Matches):
        if method == "simulate":
            raise InputError(
                "method='simulate' needs each shot's xG, and these are match totals; "
                "give shots, or leave the method out"
            )
        return _with_outcomes(table, _core.total_outcomes(table.xg), "totals")
    chances = add_up(table, rebounds)
    if method == "exact":
        outcomes = _core.exact_outcomes(chances.xg, chances.offsets)
    else:
        keys = chances.stream_keys()
        outcomes = _core.simulate_outcomes(chances.xg, chances.offsets, keys, n_sims, seed)
    outcomes = outcomes.take(chances.places, axis=0)
    outcomes[np.isnan(chances.matches.home_xg)] = np.nan
    return _with_outcomes(chances.matches, outcomes, method)


def _with_outcomes(matches: Matches, outcomes: Floats, method: str) -> Matches:
    win, draw, loss = outcomes.T
    return matches.with_extras(
        {
            "p_home": win,
            "p_draw": draw,
            "p_away": loss,
            "home_xpts": xpts(win, draw),
            "away_xpts": xpts(loss, draw),
            "method": Labels(np.zeros(len(matches), np.int64), [method]),
        }
    )
