"""What replays and forecasts share: one season, its rulings, and the call to the kernel."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats, Integers
from xgkit.competitions.tie_breaks import LeagueRules
from xgkit.errors import InputError
from xgkit.limits import MAX_SEASON_TEAMS
from xgkit.standings.flags import match_note
from xgkit.standings.simulation.results import SeasonOdds, SeasonReplay
from xgkit.standings.simulation.zones import Zones, as_zones
from xgkit.standings.table_columns import standings
from xgkit.tables.league_season import Campaign, known, select
from xgkit.tables.schema import UNKNOWN_TEAM

_Result = TypeVar("_Result", bound=SeasonOdds)
_INTERVAL = {"points_low": 0.1, "points_high": 0.9}
_REAL = ("played", "points", "position")
_LUCK = ("luck", "p_at_least", "p_at_most", "once_in")
_COLUMNS = ("team", "points_mean", *_INTERVAL, "position_mean", *_REAL, *_LUCK)


def _no_matches() -> Integers:
    return np.zeros(0, np.int64)


@dataclass(frozen=True)
class AtRates:
    """Matches of a campaign, with a row of home rate, away rate and rho for each."""

    matches: Integers = field(default_factory=_no_matches)
    rates: Floats = field(default_factory=lambda: np.zeros((0, 3)))


@dataclass(frozen=True)
class FromShots:
    """Matches of a campaign, with their chances."""

    matches: Integers = field(default_factory=_no_matches)
    xg: Floats = field(default_factory=lambda: np.zeros(0))
    offsets: Integers = field(default_factory=lambda: np.zeros(1, np.int64))


@dataclass(frozen=True)
class AtRatings:
    """Matches of a campaign, with the normal distribution that their ratings are drawn from."""

    matches: Integers
    neutral: list[bool]
    mean: Floats
    covariance: Floats
    rho: float

    def for_kernel(self) -> tuple[Floats, Floats, float, list[bool]]:
        """Return the mean, a square root of the covariance, rho and the venues."""
        # Ratings that sum to zero have a singular covariance, which this much makes regular.
        factor = np.linalg.cholesky(self.covariance + 1e-10 * np.eye(len(self.mean)))
        return (
            np.ascontiguousarray(self.mean),
            np.ravel(factor).astype(float),
            self.rho,
            self.neutral,
        )


def one_league(
    campaigns: list[Campaign], league: str | None, season: int | str | None
) -> list[Campaign]:
    """Return the chosen seasons, oldest first, which must be of one league."""
    chosen = select(campaigns, league, season)
    leagues = sorted({campaign.league for campaign in chosen})
    if len(leagues) > 1:
        raise InputError(f"the table holds {', '.join(leagues)}; choose one with league=")
    return chosen


def check_teams(campaign: Campaign) -> None:
    """Refuse a league too large to simulate, or one that does not name all its teams."""
    if UNKNOWN_TEAM in campaign.teams:
        raise InputError(
            f"a match of {campaign.label} names only one of its teams; a season needs both, "
            "so add an opponent column, or home_team and away_team"
        )
    if len(campaign.teams) > MAX_SEASON_TEAMS:
        raise InputError(
            f"{campaign.label} has {len(campaign.teams):,} teams, but a simulated season can have "
            f"{MAX_SEASON_TEAMS}; if these are several leagues, add a league column"
        )


@dataclass(frozen=True)
class Playout:
    """A season to be played many times.

    Attributes
    ----------
    real, settled
        The score of each of the campaign's matches, or NaN: in the real table, and in every
        simulated one.
    """

    campaign: Campaign
    rules: LeagueRules
    deducted: Integers
    real: Floats
    settled: Floats
    at_rates: AtRates
    from_shots: FromShots = field(default_factory=FromShots)
    at_ratings: AtRatings | None = None

    def run(
        self, kind: type[_Result], zones: Zones, n_sims: int, seed: int, method: dict[str, int]
    ) -> _Result:
        """Simulate and tabulate. `method` counts the matches by how they are played."""
        campaign = self.campaign
        spans = as_zones(zones, len(campaign.teams), _COLUMNS)
        places, totals, counts = self._simulate(n_sims, seed)
        columns: dict[str, NDArray[Any]] = {"points_mean": counts @ totals / n_sims}
        for name, share in _INTERVAL.items():
            columns[name] = totals[(counts.cumsum(axis=1) >= share * n_sims).argmax(axis=1)]
        numbers = np.arange(1, len(campaign.teams) + 1)
        columns["position_mean"] = places @ numbers / n_sims
        for name, (first, last) in spans.items():
            columns[name] = places[:, first - 1 : last].sum(axis=1) / n_sims
        if kind is not SeasonReplay or known(self.real).any():
            table = standings(campaign, self.real, self.rules, self.deducted)
            columns |= {name: table[name] for name in _REAL}
            if kind is SeasonReplay:
                columns |= _luck(table["points"], totals, counts, n_sims)

        order = np.argsort(columns["position_mean"], kind="stable")
        teams = pd.Index([campaign.teams[team] for team in order], name="team")
        summary = {"team": teams.copy()} | {name: values[order] for name, values in columns.items()}
        ways = ", ".join(match_note(count, how) for how, count in method.items() if count)
        return kind(
            summary=pd.DataFrame(summary, copy=False),
            positions=pd.DataFrame(
                places[order] / n_sims, teams, pd.Index(numbers, name="position")
            ),
            points=pd.DataFrame(counts[order] / n_sims, teams, pd.Index(totals, name="points")),
            zones=spans,
            league=campaign.league,
            season=campaign.season,
            n_sims=n_sims,
            seed=seed,
            method=f"{campaign.label}, {n_sims:,} times: {ways}",
        )

    def _simulate(self, n_sims: int, seed: int) -> tuple[Integers, Integers, Integers]:
        """Return each team's count of each place, the totals reached, and its count of each."""
        campaign, shots, rated = self.campaign, self.from_shots, self.at_ratings
        settled = np.flatnonzero(known(self.settled))
        groups = [settled, self.at_rates.matches, shots.matches]
        matches = np.concatenate([*groups, rated.matches] if rated else groups)
        goals = self.settled[settled].astype(np.int64).ravel()
        home_rate, away_rate, rho = np.ascontiguousarray(self.at_rates.rates.T)
        places, gained = _core.simulate_season(
            (campaign.home[matches], campaign.away[matches], goals, self.deducted, self.rules),
            (home_rate, away_rate, rho),
            (shots.xg, shots.offsets),
            rated.for_kernel() if rated else None,
            n_sims,
            seed,
        )
        team, gain = np.nonzero(gained)
        total = standings(campaign, self.settled, self.rules, self.deducted)["points"][team] + gain
        totals = np.arange(total.min(), total.max() + 1)
        counts = np.zeros((len(gained), len(totals)), np.int64)
        counts[team, total - totals[0]] = gained[team, gain]
        return places, totals, counts


def _luck(points: Integers, totals: Integers, counts: Integers, n_sims: int) -> dict[str, Any]:
    at_least = (counts * (totals >= points[:, None])).sum(axis=1)
    at_most = (counts * (totals <= points[:, None])).sum(axis=1)
    once_in = n_sims / np.minimum(at_least, at_most).clip(1)
    figures = (points - counts @ totals / n_sims, at_least / n_sims, at_most / n_sims, once_in)
    return dict(zip(_LUCK, figures, strict=True))
