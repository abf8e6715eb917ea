"""What should have happened: a season played again from its shots."""

from typing import Any

import numpy as np

from xgkit._arguments import Integers, as_choice, as_count, as_seed
from xgkit.competitions.tie_breaks import Rules, as_rules, choose_rules
from xgkit.errors import InputError, warn
from xgkit.limits import MAX_SIMS
from xgkit.reading.frames import as_table, is_shots
from xgkit.standings.adjustments import Deductions, Scores, given_scores, points_deducted
from xgkit.standings.flags import hole_notes
from xgkit.standings.simulation.results import SeasonReplay
from xgkit.standings.simulation.season_simulation import (
    AtRates,
    FromShots,
    Playout,
    check_teams,
    one_league,
)
from xgkit.standings.simulation.zones import Zones
from xgkit.tables.chances import Chances, Rebounds
from xgkit.tables.league_season import Campaign, known, pair


def replay_season(
    shots: Any,
    n_sims: int = 100_000,
    seed: int | None = None,
    *,
    league: str | None = None,
    season: int | str | None = None,
    rebounds: Rebounds = "chain",
    rules: Rules = None,
    deductions: Deductions = None,
    awarded: Scores = None,
    zones: Zones = None,
) -> SeasonReplay:
    """Replay every match of a season from its shots, many times.

    A match that was awarded, or that has no xG, keeps its score in every replay.

    Parameters
    ----------
    shots
        A table of shots, or a source of one. Matches with only their total xG are played as
        Poisson.
    n_sims, seed
        The number of seasons, and the seed that makes them repeatable.
    league, season
        What to replay. `league` is needed if the table has several. The default season is the
        newest with xG.
    rebounds
        As for `match_xpts`.
    rules, deductions, awarded
        As for `league_table`.
    zones
        As for `simulate_season`.

    Returns
    -------
    SeasonReplay
        Each team's places, points and zones, and how unusual its real total was.

    Raises
    ------
    InputError
        If the table is not valid, has no xG, or has several leagues and none is chosen.
    """
    n_sims, seed = as_count("n_sims", n_sims, 1, MAX_SIMS), as_seed(seed)
    as_choice("rebounds", rebounds, ("chain", "independent"))
    table = as_table(shots)
    chances = Chances.of(table, rebounds) if is_shots(table) and "xg" in table else None
    matches = chances.matches if chances else table
    if not known(xg := pair(matches, "xg")).any():
        raise InputError("no match has xG; a replay needs each shot's xG or each side's total")
    everything = list(Campaign.split(matches))
    chosen = one_league(everything, league, season)
    with_xg = [campaign for campaign in chosen if known(xg[campaign.rows]).any()]
    if not with_xg:
        raise InputError(f"no match of {chosen[-1].label} has xG, so it cannot be replayed")
    campaign = with_xg[-1]
    check_teams(campaign)
    given = as_rules(rules, sorted({other.league for other in everything}))

    xg = xg[campaign.rows]
    ruled = given_scores("awarded", awarded, [campaign], matches)[campaign.rows]
    pitch = pair(matches, "goals")[campaign.rows]
    has_scores = known(pitch).any()
    replayed = known(xg) & ~known(ruled) & (known(pitch) | ~has_scores)
    real = np.where(np.isnan(ruled), pitch, ruled)
    settled = np.where(replayed[:, None], np.nan, real)
    _warn_of_holes(campaign, hole_notes(campaign, replayed | known(real), over=False))

    again = np.flatnonzero(replayed)
    how = "replayed from shots" if chances else "replayed as Poisson from total xG"
    method = {how: len(again), "kept as scored": known(settled).sum()}
    return Playout(
        campaign,
        choose_rules(given, campaign.league, campaign.season, final=True),
        points_deducted([campaign], deductions)[campaign],
        real if has_scores else pitch,
        settled,
        AtRates() if chances else AtRates(again, np.c_[xg[again], np.zeros(len(again))]),
        _chances_of(chances, again, campaign.rows[again]) if chances else FromShots(),
    ).run(SeasonReplay, zones, n_sims, seed, method)


def _warn_of_holes(campaign: Campaign, notes: list[str]) -> None:
    short = [f"{team} ({note})" for team, note in zip(campaign.teams, notes, strict=True) if note]
    if short:
        warn(f"the replay of {campaign.label} leaves out matches of {', '.join(short)}")


def _chances_of(chances: Chances, matches: Integers, rows: Integers) -> FromShots:
    sides = np.stack([2 * rows, 2 * rows + 1], axis=1).ravel()
    starts, counts = chances.offsets[sides], np.diff(chances.offsets)[sides]
    offsets = np.r_[0, counts.cumsum()]
    places = np.arange(int(offsets[-1])) + np.repeat(starts - offsets[:-1], counts)
    return FromShots(matches, chances.xg[places], offsets)
