"""Turn named pairings into fixtures, so that any model can forecast them."""

import numpy as np
import pandas as pd

from xgkit.errors import InputError
from xgkit.models.history import History
from xgkit.models.pairings import choose_league, nearest_names, spelling_of
from xgkit.models.rating_inputs import Columns


def as_fixtures(
    history: History, pairings: list[tuple[str, str, bool]], league: str | None
) -> pd.DataFrame:
    """Return a fixture for each pairing, on its league's next match day."""
    columns = Columns.of(history)
    wanted = (
        history.league_names if league is None else [choose_league(league, history.league_names)]
    )
    last_day = np.full(len(history.team_names), np.iinfo(np.int64).min)
    np.maximum.at(last_day, np.append(history.home, history.away), np.tile(history.day, 2))
    # For each name, the last day on which it appears in each league.
    seen: dict[str, dict[int, int]] = {}
    for name, code, day in zip(history.team_names, history.team_league, last_day, strict=True):
        if history.league_names[code] in wanted:
            seen.setdefault(name, {})[code] = day

    next_rounds: dict[int, dict[str, object]] = {}
    fixtures = []
    for *names, neutral in pairings:
        home, away = (_find(str(name), seen, league) for name in names)
        if home == away:
            raise InputError(f"{home!r} is both home and away; name two teams")
        shared = sorted(seen[home].keys() & seen[away].keys())
        if not shared:
            raise InputError(
                f"{home!r} and {away!r} are in different leagues, whose ratings cannot be compared"
            )
        _, code = max((min(seen[home][code], seen[away][code]), code) for code in shared)
        if code not in next_rounds:
            next_rounds[code] = _next_round(history, columns, code)
        fixtures.append(
            next_rounds[code] | {"home_team": home, "away_team": away, "neutral": neutral}
        )

    return pd.DataFrame(fixtures).astype({"date": history.frame["date"].dtype})


def after_the_results(history: History, fixtures: pd.DataFrame) -> History:
    """Return a history whose table is the results and then `fixtures`, which must all differ."""
    columns = Columns.of(history)
    results = history.frame.assign(neutral=history.restore(columns.neutral))
    results = results[history.restore(columns.played)].drop(columns="match_id")
    return History.of(
        pd.concat([results, fixtures], ignore_index=True) if len(results) else fixtures
    )


def _find(name: str, seen: dict[str, dict[int, int]], league: str | None) -> str:
    found = spelling_of(name, seen)
    if found is None:
        raise InputError(
            f"{name!r} is no team in {league or 'the matches'}{nearest_names(name, seen)}"
        )
    return found


def _next_round(history: History, columns: Columns, league: int) -> dict[str, object]:
    """Return the first fixture day after the last result, or else the day after that result."""
    ours = np.flatnonzero(columns.league == league)
    results = ours[columns.played[ours]]
    later = ours[columns.day[ours] > columns.day[results[-1]]] if len(results) else ours
    row = later[0] if len(later) else results[-1]
    day = int(columns.day[row]) + (not len(later))
    return {
        "league": history.league_names[league],
        "season": history.season[row],
        "date": np.datetime64(day, "D"),
    }
