"""League tables, with expected points beside the real ones."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

import numpy as np
import pandas as pd

from xgkit._arguments import Day, Mask, as_choice
from xgkit.competitions.built_ins import Competitions
from xgkit.competitions.tie_breaks import LeagueRules, Rules, as_rules
from xgkit.errors import InputError
from xgkit.reading.load import Source, load_table
from xgkit.standings.adjustments import Deductions, Scores
from xgkit.standings.flags import routine_flags
from xgkit.standings.official_places import amend_form_table, amend_venue_table, amend_whole_table
from xgkit.standings.official_season import OfficialSeason, TeamColumns, Venue
from xgkit.standings.progress import Progress
from xgkit.standings.routine_seasons import find_routine
from xgkit.standings.table_columns import (
    TEXT_COLUMNS,
    MatchFigures,
    Pair,
    Seasons,
    add_up_seasons,
    as_frame,
    at_win_points,
)
from xgkit.standings.table_zones import routine_zones
from xgkit.tables.identity.entries import Entries
from xgkit.tables.league_season import chosen_places, with_competitions
from xgkit.tables.matches import Matches, known
from xgkit.tables.missing_shots import partial_seasons
from xgkit.tables.provenance import with_provenance
from xgkit.tables.schema import NumberRule
from xgkit.tables.season_index import SeasonIndex
from xgkit.tables.shots import Shots
from xgkit.tables.window import Window
from xgkit.xpts.match_xpts import with_xpts

_XPTS = NumberRule(0, 3 + 1e-9)


def league_table(
    matches: Source,
    *,
    league: str | None = None,
    season: int | str | None = None,
    last: int | None = None,
    since: Day | None = None,
    as_of: Day | None = None,
    venue: Venue = "all",
    competition: Competitions = None,
    rules: Rules = None,
    deductions: Deductions = None,
    awarded: Scores = None,
) -> pd.DataFrame:
    """Return the official table of each league and season, or of each group of a tournament.

    Play-offs and knock-out matches give no points.

    Parameters
    ----------
    matches
        The result of `match_xpts`, or shots or matches, or a source of either.
    league, season
        Keep only this league or season.
    last, since
        Make a form table, of each team's last so many matches of the season, or of the matches on
        or after a day. It has no zones, built-in deductions, split or head-to-head tie-breaks.
    as_of
        Count only the matches before this day.
    venue
        ``"home"`` or ``"away"`` counts only each team's matches there, and no neutral one.
    competition
        How the seasons are played, where that is not built in: a `Competition`, its TOML file, the
        name of a built-in one, or a dict of those by league.
    rules
        A `LeagueRules`, a list of tie-breaks, or a dict of either by league, in place of the
        competition's. An unknown league goes by goal difference and then goals.
    deductions
        Points taken off, of either sign, by team or by ``(team, season)``. Each replaces that
        team's built-in deductions, and ``{}`` turns them all off.
    awarded
        Scores that replace those played, by ``(home, away)``, ``(home, away, season)`` or match id.
        Each replaces any that is built in for that match, and ``{}`` turns those off.

    Returns
    -------
    pandas.DataFrame
        A row for each team and season: `team`, `points`, `position`, `played`, `won`, `drawn`,
        `lost`, `goals_for`, `goals_against`, `goal_difference`, `pitch_points` (before deductions,
        awarded scores and halving), `deduction`, `position_luck` (`xposition` minus the place by
        `pitch_points`), `matches_without_xg`, `xg_for`, `xg_against`, `xg_difference`, `xpts`,
        `luck` (`pitch_points` minus `xpts`, over the matches that have xG), `xposition`, `zone`
        (such as ``"relegation"``, or else empty), `flag` (why a row may mislead, or else empty),
        `league` and `season`. Where there are groups, `group` comes before `position`. If the
        matches have no xG, or no scores, the columns that need them are left out. Both kinds of
        luck are missing in a season of which only some shots were given.

    Raises
    ------
    InputError
        If the table is not valid, or an argument names a league, team or match that it lacks.
    """
    as_choice("venue", venue, get_args(Venue))
    window = Window.of(last=last, since=since, as_of=as_of)
    table, xpts = _matches_and_xpts(load_table(matches, odds=False, lasting=False))
    table = with_competitions(table, competition, league)
    seasons = Seasons.of(table, chosen_places(table, league, season))
    if venue != "all" and table.is_neutral.all():
        raise InputError(
            f"venue is {venue!r}, but every match is neutral or does not say who was at home; "
            "add a side column to the shots, or leave venue out"
        )
    is_whole = venue == "all" and not window.is_recent

    own_rules = as_rules(rules, table.leagues_present) if rules is not None else {}
    forms = zip(seasons.leagues, seasons.competitions, strict=True)
    orders = [own_rules.get(name) or form.tie_breaks for name, form in forms]
    officials = _official_seasons(seasons, orders, window, rules, deductions, awarded)
    deducted, gives_points = np.zeros(seasons.team_starts[-1], np.int64), np.ones(len(table), bool)
    for at, official in officials.items():
        if not is_whole:  # a league's deductions belong to no one match, but the user's are kept
            own = [each for each in official.deductions if each.is_own]
            official = officials[at] = replace(official, deductions=own)
        gives_points[official.season.rows] = official.counted
        deducted[seasons.teams_of(at)] = official.deducted
        orders[at] = official.rules(final=official.season.was_stopped(window.as_of))

    pitch, goals = (table.home_goals, table.away_goals), _official_goals(table, officials.values())
    has_score, has_xpts = ~np.isnan(goals[0]), ~(np.isnan(xpts[0]) | np.isnan(xpts[1]))
    has_result = Window(None, None, window.as_of).within_dates(table, has_score | has_xpts)
    counted = _counted_sides(table, has_score, has_result & gives_points, window, venue)
    home, away = Entries.of(table).of_side.reshape(2, -1)
    xg, xpts = (table.home_xg, table.away_xg), at_win_points(xpts, seasons)
    figures = MatchFigures((home, away), pitch, goals, xg, xpts, counted)
    columns = add_up_seasons(seasons, figures, deducted, orders, head_to_head=is_whole)
    size, routine, texts = len(deducted), np.ones(len(seasons), np.bool_), [""]
    routine[list(officials)] = False
    missing = seasons.unlisted * (not window.is_recent)
    columns["flag"] = routine_flags(columns, missing, seasons.by_team(routine), texts)
    columns["zone"] = routine_zones(seasons, routine & is_whole, columns["position"], texts)
    columns["group"] = np.zeros(size, np.int64)
    shown = _shown(seasons, window.within_dates(table, has_result), has_result)
    columns["group_number"] = seasons.by_team(np.where(shown, 0, -1))
    columns["is_ranked"] = np.ones(size, np.bool_)

    is_latest = seasons.index.latest(seasons.index.count(has_result) > 0)[seasons.places].tolist()
    partial = partial_seasons(table, (official.season for official in officials.values()))
    under_way = []
    for at, official in officials.items():
        if shown[at]:
            each, teams = official.season, seasons.teams_of(at)
            own_columns = {name: values[teams] for name, values in columns.items()}
            blanks = np.full((len(TEXT_COLUMNS), len(each.team_numbers)), "", object)
            own_columns.update(zip(TEXT_COLUMNS, blanks, strict=True))
            over, is_partial = not is_latest[at], each in partial
            _amend(own_columns, official, figures, window, venue, over, is_partial)
            for name in TEXT_COLUMNS:
                if any(written := own_columns[name].tolist()):
                    columns[name][teams] = np.arange(len(texts), len(texts) + len(written))
                    texts += written
            if not over and not official.has_ended(so_far := has_result[each.rows]):
                under_way.append((each, so_far & official.counted))
    first_day = window.since is not None and str(window.since)
    facts = {"venue": venue != "all" and venue, "last": window.last, "since": first_day}
    return with_provenance(as_frame(seasons, columns, texts), table, under_way, **facts)


def _matches_and_xpts(table: Matches | Shots) -> tuple[Matches, Pair]:
    """Return the matches, and the home and away xPts of each: the table's own, if it has them."""
    names = "home_xpts", "away_xpts"
    if isinstance(table, Shots) or not all(name in table.extras for name in names):
        table = with_xpts(table)
    xpts = table.extra_numbers(names[0]), table.extra_numbers(names[1])
    for side in xpts:
        if (wrong := _XPTS.broken_by(side)).any():
            row = table.row_label(wrong.argmax())
            raise InputError(f"row {row} has xPts of {side[wrong][0]}, but a match gives 0 to 3")
    return table, xpts


def _official_seasons(
    seasons: Seasons,
    orders: list[LeagueRules],
    window: Window,
    rules: Rules,
    deductions: Deductions,
    awarded: Scores,
) -> dict[int, OfficialSeason]:
    """Return the stages and sanctions of those seasons that may have any, by their place."""
    table, places = seasons.matches, list(range(len(seasons)))
    if deductions is None and awarded is None:
        played = table.played if window.as_of is None else table.played & (table.day < window.as_of)
        routine = find_routine(seasons, played)
        places = [at for at in places if not routine[at] or orders[at].play_offs]
    chosen = [seasons[at] for at in places]
    found = OfficialSeason.of(chosen, rules, deductions, awarded, window.as_of) if chosen else []
    return dict(zip(places, found, strict=True))


def _official_goals(table: Matches, officials: Iterable[OfficialSeason]) -> Pair:
    """Return each match's home and away goals, with any awarded scores in place of those played."""
    if not (amended := [official for official in officials if official.awards]):
        return table.home_goals, table.away_goals
    home, away = table.home_goals.copy(), table.away_goals.copy()
    for official in amended:
        given = known(official.awarded)
        rows = official.season.rows[given]
        home[rows], away[rows] = official.awarded[given].T
    return home, away


def _counted_sides(
    table: Matches, has_score: Mask, among: Mask, window: Window, venue: Venue
) -> tuple[Mask, Mask]:
    """Return whether each match counts for its home side and for its away side."""
    among = window.within_dates(table, among)
    among = among if venue == "all" else among & ~table.is_neutral
    sides = np.zeros((2, len(table)), np.bool_)
    sides[[venue != "away", venue != "home"]] = among
    if window.last is not None:
        # Where a season has scores, a match with xG alone is not one of a team's last.
        entries = Entries.of(table)
        season = SeasonIndex.of(table).of_entry[entries.of_side[: len(table)]]
        sides &= has_score | (np.bincount(season, table.played & among) == 0)[season]
        match = np.tile(np.arange(len(table)), 2)
        sides = window.latest(table, match, entries.of_side, sides.ravel()).reshape(2, -1)
    return sides[0], sides[1]


def _shown(seasons: Seasons, in_window: Mask, has_result: Mask) -> list[bool]:
    """Return which seasons get a table: those with a match in the window.

    If none has any, each league's latest season to have begun, or else its first, is all zeros.
    """
    shown: list[bool] = (seasons.count(in_window) > 0).tolist()
    if not any(shown):
        nearest: dict[str, int] = {}
        for at, begun in enumerate(seasons.count(has_result).tolist()):
            if begun or seasons.leagues[at] not in nearest:
                nearest[seasons.leagues[at]] = at
        for at in nearest.values():
            shown[at] = True
    return shown


def _amend(
    table: TeamColumns,
    official: OfficialSeason,
    figures: MatchFigures,
    window: Window,
    venue: Venue,
    over: bool,
    partial: bool,
) -> None:
    """Amend one season's columns in place. `over` says that a later season has begun."""
    season = official.season
    if partial:
        table["luck"][:] = np.nan
    if window.is_recent:
        counted = np.column_stack([side[season.rows] for side in figures.counted])
        amend_form_table(table, official, counted, partial=partial)
        return
    in_time, rows = season.before(window.as_of), season.rows
    played = in_time & ~np.isnan(figures.official[0][rows])
    if not (in_time & season.matches.played[rows]).any():
        with_xpts = in_time & ~np.isnan(figures.xpts[0][rows] + figures.xpts[1][rows])
        played = with_xpts if with_xpts.any() else played
    progress = Progress(official.staging, played, over, season.was_stopped(window.as_of))
    amend = amend_whole_table if venue == "all" else amend_venue_table
    amend(table, official, progress, partial=partial)
