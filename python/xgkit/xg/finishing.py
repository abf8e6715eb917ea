"""Goals against xG, and how much of the gap is likely to be skill."""

from typing import Literal

import numpy as np
import pandas as pd

from xgkit import _core
from xgkit._arguments import Floats, Integers, as_choice, as_number
from xgkit.errors import warn
from xgkit.reading.frames import Source, as_shots
from xgkit.tables.chances import Rebounds

# A first guess at the spread of true finishing, and its doubt in logs. Many shots outweigh it.
_USUAL_SPREAD = {"player": 0.12, "team": 0.06}
_SPREAD_DOUBT = 0.5


def finishing(
    shots: Source,
    by: Literal["player", "team"] = "player",
    *,
    rebounds: Rebounds = "independent",
    level: float = 0.9,
) -> pd.DataFrame:
    """Compare goals with xG, without reading a hot streak as skill.

    Parameters
    ----------
    shots
        A source for `read_shots`, with `xg` and `is_goal`.
    by
        A row for each ``"player"`` or each ``"team"``. Namesakes are told apart by a `player_id`
        column, or else by playing for different teams at the same time.
    rebounds
        ``"independent"`` counts each shot at its xG, so that an average finisher expects a gap
        of 0. ``"chain"`` merges a shot with its rebounds, as league tables do.
    level
        The coverage of the interval.

    Returns
    -------
    pandas.DataFrame
        Best first: `player` and `team` (or `team` and `league`), `shots`, `goals`, `xg`,
        `goals_minus_xg`; the exact chances `p_at_least` and `p_at_most` that an average finisher
        scores that many; `ratio`, which is goals over xG; and `shrunk_ratio`, the estimate of
        the true ratio, with its interval from `shrunk_low` to `shrunk_high`.

    Raises
    ------
    InputError
        If a needed column is missing, or an option is not valid.
    """
    as_choice("by", by, _USUAL_SPREAD)
    as_choice("rebounds", rebounds, ("chain", "independent"))
    level = as_number("level", level, 0.01, 0.9999)
    table = _usable(as_shots(shots, needs=("xg", "is_goal", by)), by)
    group, names = _players(table) if by == "player" else _teams(table)

    chains = _codes(table, ["match_id", "side", "chain"]) if rebounds == "chain" else None
    shot_xg = np.require(table["xg"].to_numpy(np.float64), None, "C")
    chances, offsets, xg = _core.merge_chains(shot_xg, group, chains, len(names))
    goals = np.bincount(group, table["is_goal"].to_numpy(bool), len(names)).astype(np.int64)
    tails = _core.goal_tails(chances, offsets.tolist(), goals.tolist())
    owner = np.repeat(np.arange(len(names)), np.diff(offsets))
    variance = np.bincount(owner, chances * (1 - chances), len(names)).astype(np.float64)
    shrunk, low, high = _shrink(goals, xg, variance, _USUAL_SPREAD[by], level)
    result = names.assign(
        shots=np.bincount(group, minlength=len(names)),
        goals=goals,
        xg=xg,
        goals_minus_xg=goals - xg,
        p_at_least=tails[:, 0],
        p_at_most=tails[:, 1],
        ratio=goals / np.where(xg > 0, xg, np.nan),
        shrunk_ratio=shrunk,
        shrunk_low=low,
        shrunk_high=high,
    )
    ascending = [False, True, True]
    return result.sort_values(["shrunk_ratio", *names], ascending=ascending, ignore_index=True)


def _usable(shots: pd.DataFrame, by: str) -> pd.DataFrame:
    blank = shots[["xg", "is_goal", by]].isna()
    if not (left_out := blank.any(axis=1).to_numpy()).any():
        return shots
    lacking = " or ".join(blank.columns[blank.any()])
    warn(f"{left_out.sum():,} of {len(shots):,} shots have no {lacking}, and are left out")
    return shots[~left_out]


def _codes(table: pd.DataFrame, keys: list[str]) -> Integers:
    groups = table[keys].reset_index(drop=True).groupby(keys, dropna=False, observed=True)
    return np.require(groups.ngroup().to_numpy(), np.int64, "C")


def _one_of_each(table: pd.DataFrame, codes: Integers, columns: list[str]) -> pd.DataFrame:
    row = np.empty(codes.max(initial=-1) + 1, np.intp)
    row[codes] = np.arange(len(codes))
    return table[columns].iloc[row].reset_index(drop=True)


def _teams(shots: pd.DataFrame) -> tuple[Integers, pd.DataFrame]:
    """Return each shot's team, and the teams' names."""
    team = _codes(shots, ["team", "league"])
    return team, _one_of_each(shots, team, ["team", "league"]).astype(str)


def _players(shots: pd.DataFrame) -> tuple[Integers, pd.DataFrame]:
    """Return each shot's player, and the players' names and teams."""
    keys = ["player", "team", "season", *(["player_id"] if "player_id" in shots else [])]
    spell = _codes(shots, keys)
    dates = shots["date"].groupby(spell)
    spells = _one_of_each(shots, spell, keys).astype({"player": str, "team": str})
    spells = spells.assign(first=dates.min(), last=dates.max())
    spells = spells.sort_values(["first", "team", "player"])

    # Nobody is at two clubs at once. Without dates, a transfer cannot be told from a namesake.
    until = spells.groupby("player")["last"].cummax().groupby(spells["player"]).shift()
    unsure = (spells["first"] <= until) | spells["first"].isna()
    shared = unsure.groupby(spells["player"]).transform("any")
    person = _codes(spells.assign(club=spells["team"].where(shared)), ["player", "club"])
    if "player_id" in spells:
        known = spells["player_id"].factorize()[0]
        person = np.where(known < 0, person, len(spells) + known)
    person = pd.factorize(person)[0].astype(np.int64)

    teams: list[dict[str, None]] = [{} for _ in range(person.max(initial=-1) + 1)]
    for code, team in zip(person.tolist(), spells["team"].fillna("").tolist(), strict=True):
        teams[code][team] = None
    names = _one_of_each(spells, person, ["player"]).assign(team=[", ".join(t) for t in teams])
    return person[np.argsort(spells.index)][spell], names


def _shrink(
    goals: Integers, xg: Floats, variance: Floats, usual_spread: float, level: float
) -> tuple[Floats, Floats, Floats]:
    """Return the posterior mean and interval of each true ratio, under a gamma prior of mean 1."""
    from scipy.special import gammaincinv, gammaln, softmax

    # Goals vary less than a Poisson count with the same mean, so each tells that much more. The
    # floor keeps a chance of xG 1 from telling everything.
    weight = 1 / np.maximum(variance / np.maximum(xg, 1e-300), 0.2)
    weight[xg == 0] = 0
    scored, expected = goals * weight, xg * weight

    # A row for each spread that the prior might have, weighed by how well it explains everyone.
    doubt = np.linspace(-4, 4, 81)
    prior = (usual_spread * np.exp(_SPREAD_DOUBT * doubt[:, None])) ** -2
    shape, rate = prior + scored, prior + expected
    evidence = gammaln(shape) - gammaln(prior) + prior * np.log(prior) - shape * np.log(rate)
    belief = softmax(evidence.sum(axis=1) - doubt**2 / 2)[:, None]
    mean = (belief * shape / rate).sum(axis=0)
    scale = (belief * shape * (shape + 1) / rate**2).sum(axis=0) / mean - mean
    low, high = (scale * gammaincinv(mean / scale, (1 + sign * level) / 2) for sign in (-1, 1))
    return mean, low, high
