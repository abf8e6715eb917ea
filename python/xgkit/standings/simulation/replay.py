"""What should have happened: a season played again from its shots."""

import numpy as np

from xgkit import _core
from xgkit._arguments import Day, Integers, Mask, as_count, as_day, as_seed
from xgkit.competitions.built_ins import Competitions
from xgkit.competitions.stages import TABLE
from xgkit.competitions.tie_breaks import Rules
from xgkit.errors import InputError, warn
from xgkit.limits import MAX_SIMS
from xgkit.reading.load import Source, load_table
from xgkit.standings.adjustments import Deductions, Scores
from xgkit.standings.flags import missing_notes
from xgkit.standings.official_season import OfficialSeason
from xgkit.standings.simulation.fixture_kinds import FromShots
from xgkit.standings.simulation.results import SeasonReplay
from xgkit.standings.simulation.season_simulation import (
    COLUMNS,
    SeasonSimulation,
    check_teams,
    one_league,
    without_guests,
)
from xgkit.standings.simulation.stage_plan import plan_a_replay
from xgkit.standings.simulation.zones import Zones, chances_of, within_the_table
from xgkit.tables.chances import Chances, Rebounds, add_up, as_rebounds, matches_of
from xgkit.tables.league_season import LeagueSeason, with_competitions
from xgkit.tables.matches import Matches, known
from xgkit.tables.missing_shots import partial_seasons
from xgkit.tables.schema import PARTIAL
from xgkit.tables.shots import Shots
from xgkit.tables.window import before


def replay_season(
    shots: Source,
    n_sims: int = 100_000,
    seed: int | None = None,
    *,
    league: str | None = None,
    season: int | str | None = None,
    as_of: Day | None = None,
    rebounds: Rebounds = "chain",
    competition: Competitions = None,
    rules: Rules = None,
    deductions: Deductions = None,
    awarded: Scores = None,
    zones: Zones = None,
) -> SeasonReplay:
    """Replay every match of a season from its shots, many times.

    A match that was awarded, or that has no xG, keeps its score in every replay. If only some of
    the shots are given, such as the first half's, the real table is not set against the replays.
    A split keeps its real parts, and play-offs are left out.

    Parameters
    ----------
    shots
        A table of shots, or a source of one. Matches with only their total xG are played from
        chances of a typical size, as in `match_xpts`.
    n_sims, seed
        The number of seasons, and the seed that makes them repeatable.
    league, season
        What to replay. `league` is needed if the table has several. The default season is the
        newest with xG.
    as_of
        Replay only the matches before this day.
    rebounds
        As for `match_xpts`.
    competition, rules, deductions, awarded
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
    as_rebounds(rebounds)
    table = load_table(shots, odds=False)
    chances = add_up(table, rebounds) if isinstance(table, Shots) else None
    matches = chances.matches if chances else matches_of(table)
    day = None if as_of is None else as_day("as_of", as_of)
    if day is not None:
        before(matches, day)  # refuses a day with nothing before it
        matches = matches.known_before(day, ("stage", PARTIAL))
    chosen = _newest_with_xg(with_competitions(matches, competition, league), league, season)
    chosen = without_guests(chosen)
    check_teams(chosen)
    (official,) = OfficialSeason.of([chosen], rules, deductions, awarded, day)
    staging, title = official.staging, official.competition.zones.get("title", ())
    if staging.group_names or not staging.is_ranked or any(at.stage != TABLE for at in title):
        raise InputError(
            f"{chosen.title} is not settled by one table, so it cannot be replayed; league_table "
            "gives its expected points, and simulate_season its odds from any day"
        )

    has_scores = known(chosen.goals).any()
    replayed = known(chosen.xg) & ~known(official.awarded) & (known(chosen.goals) | ~has_scores)
    replayed &= official.counted
    settled = np.where((replayed | ~official.counted)[:, None], np.nan, official.goals)
    _warn_of_missing_matches(chosen, replayed | known(official.goals))

    again = np.flatnonzero(replayed)
    comparable = has_scores and not partial_seasons(chosen.matches, [chosen])
    real = official.goals if comparable else np.full_like(settled, np.nan)
    if chances:
        how, played = "replayed from shots", _chances_of(chances, again, chosen.rows[again])
    else:
        typical = _core.split_totals(chosen.xg[again])
        how, played = "replayed from total xG", FromShots(again, typical["xg"], typical["offsets"])
    order = official.rules(final=True)
    asked = within_the_table(chances_of(official.competition, zones, len(chosen.teams), COLUMNS))
    plan = plan_a_replay(official, order, settled, replayed)
    simulation = SeasonSimulation(official, order, real, plan, asked, from_shots=played)
    how += "" if day is None else f" before {day}"
    method = {how: len(again), "kept as scored": known(settled).sum()}
    return simulation.run(SeasonReplay, n_sims, seed, method)


def _newest_with_xg(matches: Matches, league: str | None, season: int | str | None) -> LeagueSeason:
    if not known(matches.xg).any():
        raise InputError("no match has xG; a replay needs each shot's xG or each side's total")
    seasons = one_league(matches, league, season)
    with_xg = [each for each in seasons if known(each.xg).any()]
    if not with_xg:
        raise InputError(f"no match of {seasons[-1].title} has xG, so it cannot be replayed")
    return with_xg[-1]


def _warn_of_missing_matches(season: LeagueSeason, played: Mask) -> None:
    notes = missing_notes(season, played, over=False)
    short = [f"{team} ({note})" for team, note in zip(season.teams, notes, strict=True) if note]
    if short:
        warn(f"the replay of {season.title} leaves out matches of {', '.join(short)}")


def _chances_of(chances: Chances, matches: Integers, rows: Integers) -> FromShots:
    """Return the chances of some `matches` of a season, which are `rows` of the whole table."""
    home = 2 * chances.places[rows]
    sides = np.stack([home, home + 1], axis=1).ravel()
    starts, counts = chances.offsets[sides], np.diff(chances.offsets)[sides]
    offsets = np.r_[0, counts.cumsum()]
    places = np.arange(int(offsets[-1])) + np.repeat(starts - offsets[:-1], counts)
    return FromShots(matches, chances.xg[places], offsets)
