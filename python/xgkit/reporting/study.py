"""Choose and run the analyses that a report's data supports."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from xgkit.competitions.tie_breaks import STOPPED_SEASONS, Rules
from xgkit.demo.league import DemoData
from xgkit.errors import InputError
from xgkit.evaluation.backtest import backtest
from xgkit.evaluation.result import Backtest
from xgkit.joining.add_odds import add_odds
from xgkit.models.dixon_coles import DixonColes
from xgkit.models.dynamic import DynamicRatings
from xgkit.models.forecast import forecast
from xgkit.models.protocols import Model
from xgkit.models.rolling import rolling_models
from xgkit.odds.prices import DEFAULT_BOOKMAKER
from xgkit.plot.wording import campaign, in_words
from xgkit.reading.frames import as_matches, as_table, is_shots
from xgkit.standings.adjustments import Deductions
from xgkit.standings.league_table import league_table
from xgkit.standings.simulation.replay import replay_season
from xgkit.standings.simulation.results import SeasonOdds, SeasonReplay
from xgkit.standings.simulation.simulate import simulate_season, title_odds_over_time
from xgkit.tables.schema import bookmakers, odds_columns
from xgkit.xpts.match_xpts import match_xpts

# A line through many days needs fewer runs a day than a table of odds does.
_SIMS_A_DAY = 2_000
_MOST_RACES = 12


@dataclass
class Newest:
    """What is known of a league's newest season, beyond its table."""

    league: str
    season: int | None
    last_result: pd.Timestamp
    replay: SeasonReplay | None = None
    results: pd.DataFrame | None = None
    ratings: pd.DataFrame | None = None
    fixtures: pd.DataFrame | None = None
    odds: SeasonOdds | None = None
    title_race: pd.DataFrame | None = None

    @property
    def label(self) -> str:
        """The league and season, as a heading."""
        return campaign(self.league, self.season) or "The league"


class Study:
    """The results of a report, and in `left_out` the reason for each that is missing."""

    def __init__(
        self,
        source: Any,
        matches: Any,
        odds: Any,
        league: str | None,
        season: int | str | None,
        rules: Rules,
        deductions: Deductions,
        n_sims: int,
        seed: int,
    ) -> None:
        self.left_out: list[str] = []
        self.backtest: Backtest | None = None
        self._rules, self._deductions, self._n_sims, self._seed = rules, deductions, n_sims, seed

        if isinstance(source, DemoData):
            source, matches = source
        self._chances = as_table(source)
        matches = as_matches(self._chances if matches is None else matches)
        if matches.empty:
            raise InputError("the table has no matches, so there is nothing to report")
        if odds is not None:
            matches = add_odds(matches, odds)
        self.sources = tuple(matches.attrs.get("sources", ()))

        from_shots = is_shots(self._chances) and matches["home_xg"].notna().any()
        self.method = "shots" if from_shots else "totals"
        rated = match_xpts(self._chances) if from_shots else matches
        self.table = league_table(
            rated, league=league, season=season, rules=rules, deductions=deductions
        )
        self.table.attrs = dict(self._chances.attrs)
        if "luck" not in self.table:
            lacking = "xG" if "points" in self.table else "scores"
            self.left_out.append(f"Points against expected points: the matches have no {lacking}.")

        #: The matches that the models may learn from, and those that the report is about.
        self.history = self.matches = matches[matches["league"].isin(self.table["league"].unique())]
        if season is not None:
            year = self.table["season"].iloc[0]
            self.history = self.history[(self.history["season"] <= year).fillna(False)]
            self.matches = self.history[self.history["season"] == year]
        self.newest = [self._newest(str(name)) for name in self.table["league"].unique()]

    def races(self) -> list[pd.DataFrame]:
        """Return each match's shots, if they are timed and the matches few enough to draw."""
        if self.method != "shots" or len(self.matches) > _MOST_RACES:
            return []
        shots = self._chances
        rated = self.matches.dropna(subset=["home_xg"]).sort_values(["date", "home_team"])
        each = [shots[shots["match_id"].isin([match_id])] for match_id in rated["match_id"]]
        return [
            rows for rows in each if len(rows) and rows[["minute", "xg"]].notna().all(axis=None)
        ]

    @property
    def _obstacle(self) -> str | None:
        """Why no model can be run, if none can."""
        if self.matches["date"].isna().any():
            return (
                "some matches have no date"
                if self.matches["date"].notna().any()
                else "the matches have no dates"
            )
        return None if self.history["home_goals"].notna().any() else "the matches have no scores"

    def _newest(self, league: str) -> Newest:
        rows = self.matches[self.matches["league"] == league]
        year = rows["season"].max()
        last_result = rows["date"][rows["home_goals"].notna()].max()
        newest = Newest(league, None if pd.isna(year) else int(year), last_result)
        if _in_season(rows, newest)["home_xg"].notna().any():
            try:
                newest.replay = replay_season(self._chances, **self._playing(newest))
                newest.replay.summary.attrs = self.table.attrs
            except InputError as error:
                self.left_out.append(f"Replays of {newest.label}: {error}.")
        if not self._obstacle:
            newest.results = self.history[self.history["league"] == league]
            newest.ratings = DynamicRatings().history(newest.results)
            newest.results.attrs = newest.ratings.attrs = self.table.attrs
        return newest

    def _playing(self, newest: Newest) -> dict[str, Any]:
        """Return the options for playing a season out."""
        return {
            "n_sims": self._n_sims,
            "seed": self._seed,
            "league": newest.league,
            "season": newest.season,
            "rules": self._rules,
            "deductions": self._deductions_of(newest),
        }

    def _deductions_of(self, newest: Newest) -> dict[str, int] | None:
        rows = _in_season(self.table[self.table["league"] == newest.league], newest)
        if self._deductions is None or "deduction" not in rows:
            return None
        return dict(rows.loc[rows["deduction"] != 0, ["team", "deduction"]].to_numpy().tolist())

    def compare_models(self, models: Any, bookmaker: str | None) -> None:
        """Run the backtest. A failure is an error only if the user chose its options."""
        chosen = models is not None or bookmaker is not None
        if self._obstacle and not chosen:
            self.left_out.append(f"Models, betting and forecasts: {self._obstacle}.")
            return
        book = bookmaker or _usual_book(self.matches)
        entrants = _built_in(self.history, book) if models is None else models
        season = self.matches["season"].iloc[0] if len(self.matches) < len(self.history) else None
        try:
            self.backtest = backtest(self.history, entrants, book, seasons=season)
        except InputError as error:
            if chosen:
                raise
            self.left_out.append(f"Models and betting: {error}.")
            return
        if not book:
            self.left_out.append("Betting, and the bookmaker's score: the matches have no odds.")
        elif self.backtest.corrected.empty:
            self.left_out.append("Betting: no model found a value bet.")

    def look_ahead(self, fill_fixtures: bool) -> None:
        """Forecast the fixtures and the final table of each season that is still going."""
        if self._obstacle:
            return
        over = []
        for newest in self.newest:
            history = self.history[self.history["league"] == newest.league]
            season = _in_season(history, newest)
            unplayed = season["home_goals"].isna().any()
            if (newest.league, newest.season) in STOPPED_SEASONS or not (unplayed or fill_fixtures):
                over.append(newest.label)
                continue
            try:
                if unplayed:
                    newest.fixtures = _in_season(forecast(history), newest)
                self._play_out(newest, fill_fixtures)
            except InputError as error:
                self.left_out.append(f"Season odds for {newest.label}: {error}.")
        if over:
            where = "" if len(over) == len(self.newest) else f" for {in_words(over)}"
            self.left_out.append(
                f"Coming fixtures and season odds{where}: the data lists no match still to play."
            )

    def _play_out(self, newest: Newest, fill_fixtures: bool) -> None:
        options = self._playing(newest)
        options["fill_fixtures"] = fill_fixtures or None
        newest.odds = simulate_season(self.history, **options)
        newest.odds.summary.attrs = self.history.attrs
        options["n_sims"] = min(self._n_sims, _SIMS_A_DAY)
        race = title_odds_over_time(self.history, **options)
        newest.title_race = race.assign(league=newest.league, season=newest.season)
        newest.title_race.attrs = self.history.attrs


def _in_season(table: pd.DataFrame, newest: Newest) -> pd.DataFrame:
    seasons = table["season"]
    return table[seasons.isna() if newest.season is None else seasons.isin([newest.season])]


def _usual_book(matches: pd.DataFrame) -> str | None:
    played = matches[matches["home_goals"].notna()]
    priced = {
        book: int(played[odds_columns(book)].notna().all(axis=1).sum())
        for book in sorted(
            bookmakers(played.columns), key=lambda book: (book.startswith("best"), book)
        )
    }
    most = max(priced.values(), default=0)
    if most == 0:
        return None
    return (
        DEFAULT_BOOKMAKER
        if priced.get(DEFAULT_BOOKMAKER, 0) > 0.9 * most
        else max(priced, key=priced.__getitem__)
    )


def _built_in(matches: pd.DataFrame, book: str | None) -> list[Model]:
    has_xg = matches["home_xg"].notna().any()
    rolling = [model for model in rolling_models() if has_xg or model.source == "goals"]
    return [*rolling, DixonColes(), DynamicRatings(), *[DynamicRatings(market=True)] * bool(book)]
