"""The rest of a season, as it looked on some day."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from xgkit._arguments import DAY, Floats, Integers, as_flag
from xgkit.competitions.tie_breaks import LeagueRules, Rules, as_rules, choose_rules, was_stopped
from xgkit.errors import InputError
from xgkit.models.protocols import Model
from xgkit.reading.frames import as_matches
from xgkit.standings.adjustments import Deductions, Scores, given_scores, points_deducted
from xgkit.standings.simulation import schedule as fixtures
from xgkit.standings.simulation import strengths
from xgkit.standings.simulation.results import SeasonOdds
from xgkit.standings.simulation.season_simulation import (
    AtRates,
    AtRatings,
    Playout,
    check_teams,
    one_league,
)
from xgkit.standings.simulation.zones import Zones
from xgkit.tables.league_season import (
    Campaign,
    Mask,
    before,
    calendar_days,
    known,
    pair,
    require_dates,
)


@dataclass(frozen=True)
class Remainder:
    """A chosen season and the user's rulings on it, ready to be played from any day."""

    matches: pd.DataFrame
    campaign: Campaign
    rules: dict[str, LeagueRules]
    deducted: Integers
    official: Floats
    supposed: Floats
    rates: Floats
    zones: Zones

    @classmethod
    def of(
        cls,
        source: Any,
        day: np.datetime64 | None,
        *,
        league: str | None = None,
        season: int | str | None = None,
        fill_fixtures: bool | None = None,
        results: Scores = None,
        rules: Rules = None,
        deductions: Deductions = None,
        awarded: Scores = None,
        zones: Zones = None,
    ) -> Self:
        """Choose the season that runs on `day`, or else the newest, and check the arguments."""
        matches = as_matches(source)
        everything = list(Campaign.split(matches))
        chosen = one_league(everything, league, season)
        running = [] if day is None else [c for c in chosen if (c.day >= day).any()]
        campaign = running[0] if running else chosen[-1]
        check_teams(campaign)
        if fill_fixtures is not None and as_flag("fill_fixtures", fill_fixtures):
            matches = fixtures.with_unlisted(matches, campaign)
            everything = list(Campaign.split(matches))
            (campaign,) = (c for c in everything if campaign.rows[0] in c.rows)
        goals = pair(matches, "goals")[campaign.rows]
        if not known(goals).any() and known(pair(matches, "xg"))[campaign.rows].any():
            raise InputError(
                f"{campaign.label} has xG but no scores, so there is no table to go on from; "
                "add home_goals and away_goals, or use replay_season"
            )
        rates = strengths.rates_in(matches, campaign.rows)
        if fill_fixtures is None and not was_stopped(campaign.league, campaign.season, day):
            to_play = ~(known(goals) & before(campaign, day))
            newest = [c for c in everything if c.league == campaign.league][-1]
            fixtures.check_complete(campaign, to_play, known(rates), over=campaign is not newest)
        ruled = given_scores("awarded", awarded, [campaign], matches)[campaign.rows]
        return cls(
            matches=matches,
            campaign=campaign,
            rules=as_rules(rules, sorted({other.league for other in everything})),
            deducted=points_deducted([campaign], deductions)[campaign],
            official=np.where(np.isnan(ruled), goals, ruled),
            supposed=given_scores("results", results, [campaign], matches)[campaign.rows],
            rates=rates,
            zones=zones,
        )

    def play(
        self, model: Model | None, day: np.datetime64 | None, n_sims: int, seed: int
    ) -> SeasonOdds:
        """Keep the results from before `day`, or all of them, and play the rest."""
        campaign = self.campaign
        if day is not None:
            require_dates(self.matches, known(pair(self.matches, "goals")))
        real = np.where(before(campaign, day)[:, None], self.official, np.nan)
        settled = np.where(np.isnan(self.supposed), real, self.supposed)
        to_play = np.flatnonzero(~known(settled))
        method = {
            "played" if day is None else f"played before {day}": known(settled).sum()
            - known(self.supposed).sum(),
            "supposed": known(self.supposed).sum(),
        }

        rates = self.rates[to_play]
        method["at the given rates"] = known(rates).sum()
        at_ratings: AtRatings | None = None
        if not known(rates).all():
            table, start = self._seen_by_models(day, ~known(real))
            if model is not None and not hasattr(model, "outlook"):
                open_ = ~known(rates)
                rates[open_] = strengths.predicted_rates(
                    model, table, campaign.rows[to_play[open_]]
                )
                method[f"at {model.name}'s rates"] = known(rates[open_]).sum()
                model = None
            if len(rated := to_play[~known(rates)]):
                name, at_ratings = strengths.drawn_ratings(
                    model, table, campaign, rated, start, (~known(real)).mean()
                )
                method[f"at ratings drawn from {name}"] = len(rated)
        return Playout(
            campaign,
            choose_rules(self.rules, campaign.league, campaign.season, final=not len(to_play)),
            self.deducted,
            real,
            settled,
            AtRates(to_play[known(rates)], rates[known(rates)]),
            at_ratings=at_ratings,
        ).run(SeasonOdds, self.zones, n_sims, seed, method)

    def _seen_by_models(
        self, day: np.datetime64 | None, to_come: Mask
    ) -> tuple[pd.DataFrame, np.datetime64]:
        """Return the table with nothing that is not yet known, and the day to rate the teams on.

        Every fixture is given a day after the last result, so that all results inform it.
        """
        campaign, table = self.campaign, self.matches.reset_index(drop=True)
        dates = table["date"].to_numpy("datetime64[s]", copy=True)
        scored = known(pair(table, "goals"))
        if np.isnat(dates[scored]).any() or np.isnat(dates).all():
            raise InputError(
                "a model needs the date of every played match; add a date column, "
                "or give each fixture a home_rate and an away_rate"
            )
        days_played = calendar_days(table)[scored]
        start = self._next_day(
            days_played if day is None else days_played[days_played < day], to_come
        )
        day = start if day is None else day
        days = campaign.day.copy()
        days[to_come] = fixtures.fixture_days(campaign, to_come, day)
        moved = to_come & (days != campaign.day)
        dates[campaign.rows[moved]] = days[moved]
        dates[np.isnat(dates)] = day
        table["date"] = dates
        return fixtures.known_before(table, day), start

    def _next_day(self, days_played: Any, to_come: Mask) -> np.datetime64:
        """Return the day after the season's last result, or else the day that it starts."""
        own = self.campaign.day
        dated = ~np.isnat(own)
        if (dated & ~to_come).any():
            return np.datetime64(own[dated & ~to_come].max() + DAY, "D")
        if dated.any():
            return np.datetime64(own[dated].min(), "D")
        if not len(days_played):
            raise InputError(f"{self.campaign.label} has no dates and no results to learn from")
        return np.datetime64(days_played.max() + DAY, "D")
