"""Both published studies in idiomatic pandas."""

import numpy as np
import pandas as pd
from scipy import stats

SEASONS = range(2014, 2022)
LEAGUES = {
    "EPL": ("E0", "ENG-Premier League"),
    "La_liga": ("SP1", "ESP-La Liga"),
    "Serie_A": ("I1", "ITA-Serie A"),
    "Bundesliga": ("D1", "GER-Bundesliga"),
    "Ligue_1": ("F1", "FRA-Ligue 1"),
}
MATCH = [
    "match_id",
    "league",
    "season",
    "date",
    "home_team",
    "away_team",
    "home_goals",
    "away_goals",
]
PROBS = ["p_home", "p_draw", "p_away"]
ODDS = ["b365_home", "b365_draw", "b365_away"]


def paths(folder, league, season):
    """Where a data folder keeps one season's shots, and its odds."""
    return (
        folder / f"understat/shots/{league}_{season}.csv",
        folder / f"football-data/{LEAGUES[league][0]}_{season}.csv",
    )


def load_shots(folder):
    frames = [
        pd.read_csv(paths(folder, key, season)[0])
        .rename(columns={"x_g": "xg", "xG": "xg", "lastAction": "last_action"})
        .assign(league=name, season=season)
        for key, (_, name) in LEAGUES.items()
        for season in SEASONS
    ]
    shots = pd.concat(frames, ignore_index=True)
    return shots.assign(date=pd.to_datetime(shots.date))


def chances(shots, rebounds):
    """One scoring probability per chance. A chain of rebounds can score only once."""
    starts = shots.last_action.ne("Rebound") | (rebounds == "independent")
    chain = starts.groupby([shots.match_id, shots.h_a]).cumsum()
    return 1 - (1 - shots.xg).groupby([shots.match_id, shots.h_a, chain]).prod()


def goal_distribution(probabilities):
    pmf = np.ones(1)
    for p in probabilities:
        pmf = np.convolve(pmf, [1 - p, p])
    return pmf


def matches_from(shots, rebounds="chain"):
    sides = {key: p.to_numpy() for key, p in chances(shots, rebounds).groupby(level=[0, 1])}
    matches = shots.drop_duplicates("match_id")[MATCH].reset_index(drop=True)
    rows = []
    for match_id in matches.match_id:
        home, away = (sides.get((match_id, side), np.zeros(0)) for side in "ha")
        grid = np.outer(goal_distribution(home), goal_distribution(away))
        rows.append(
            (
                home.sum(),
                away.sum(),
                np.tril(grid, -1).sum(),
                np.trace(grid),
                np.triu(grid, 1).sum(),
            )
        )
    matches[["home_xg", "away_xg", *PROBS]] = rows
    matches.loc[matches.home_xg + matches.away_xg == 0, ["home_xg", "away_xg", *PROBS]] = np.nan
    return matches.sort_values(["date", "home_team"], ignore_index=True)


def table(matches):
    """Ranked by points, goal difference and goals: no head-to-head, no deductions."""
    sides = []
    for us, them in (("home", "away"), ("away", "home")):
        margin = matches[f"{us}_goals"] - matches[f"{them}_goals"]
        sides.append(
            matches[["league", "season"]].assign(
                team=matches[f"{us}_team"],
                points=3 * (margin > 0) + (margin == 0),
                goal_difference=margin,
                goals_for=matches[f"{us}_goals"],
                xpts=3 * matches[f"p_{us}"] + matches.p_draw,
            )
        )
    rows = pd.concat(sides).groupby(["league", "season", "team"], as_index=False).sum()
    rows = rows.sort_values(
        ["league", "season", "points", "goal_difference", "goals_for"], ascending=False
    )
    by_season = rows.groupby(["league", "season"])
    return rows.assign(
        position=by_season.cumcount() + 1,
        xposition=by_season.xpts.rank(ascending=False).astype(int),
    )


def agreement(rows):
    return {
        "n": len(rows),
        "points_mae": (rows.points - rows.xpts).abs().mean(),
        "position_mae": (rows.position - rows.xposition).abs().mean(),
        "points_r": stats.pearsonr(rows.points, rows.xpts).statistic,
        "position_r": stats.pearsonr(rows.position, rows.xposition).statistic,
    }


def with_odds(matches, folder):
    """Pair team names by the days and scores that they share, then join on the fixture."""
    keys = {name: key for key, (_, name) in LEAGUES.items()}
    joined = []
    for (league, season), ours in matches.groupby(["league", "season"]):
        path = paths(folder, keys[league], season)[1]
        theirs = pd.read_csv(path, encoding="latin1").dropna(subset="HomeTeam")
        day = pd.to_datetime(theirs.Date, dayfirst=True, format="mixed")
        both = ours.merge(
            theirs[["HomeTeam"]],
            left_on=[ours.date.dt.normalize(), "home_goals", "away_goals"],
            right_on=[day, theirs.FTHG, theirs.FTAG],
        )
        name = both.groupby("HomeTeam").home_team.agg(lambda names: names.mode()[0])
        odds = theirs[["B365H", "B365D", "B365A", "PSCH", "PSCD", "PSCA"]].set_axis(
            ODDS + [f"pinnacle_close_{outcome}" for outcome in ("home", "draw", "away")], axis=1
        )
        odds = odds.assign(home_team=theirs.HomeTeam.map(name), away_team=theirs.AwayTeam.map(name))
        joined.append(ours.merge(odds, on=["home_team", "away_team"], how="left", validate="1:1"))
    return pd.concat(joined).sort_values(["date", "home_team"], ignore_index=True)


def earlier_mean(values, groups, average, window, min_periods):
    """Return the mean of each group's earlier values. Missing values are skipped."""
    known = values.dropna().groupby(groups)
    means = (
        known.rolling(window, min_periods)
        if average == "sma"
        else known.ewm(span=window, min_periods=min_periods)
    )
    return (
        means.mean()
        .droplevel(0)
        .reindex(values.index)
        .groupby(groups)
        .ffill()
        .groupby(groups)
        .shift()
    )


def league_mean(matches, column):
    """Return the mean of the league's last 500 matches before each match's day."""
    means = earlier_mean(matches[column], matches.league, "sma", 500, 1)
    return means.groupby([matches.league, matches.date.dt.normalize()]).transform(
        "first", skipna=False
    )


def rolling_rates(matches):
    for source in ("goals", "xg"):
        league = {side: league_mean(matches, f"{side}_{source}") for side in ("home", "away")}
        for average in ("sma", "ema"):
            for window in range(5, 36, 5):
                rates = []
                for us, them in (("home", "away"), ("away", "home")):
                    scored = matches[f"{us}_{source}"]
                    attack = (
                        earlier_mean(scored, matches[f"{us}_team"], average, window, 5) / league[us]
                    )
                    defence = (
                        earlier_mean(scored, matches[f"{them}_team"], average, window, 5)
                        / league[us]
                    )
                    rates.append((attack * defence * league[us]).to_numpy())
                yield f"{source}_{average}_{window}", *rates


def outcome_probabilities(home_rate, away_rate):
    home, away = np.maximum(home_rate, 1e-300), np.maximum(away_rate, 1e-300)
    goals = np.arange(60)
    h, a = stats.poisson.pmf(goals, home[:, None]), stats.poisson.pmf(goals, away[:, None])
    return np.c_[(h * (a.cumsum(1) - a)).sum(1), (h * a).sum(1), (a * (h.cumsum(1) - h)).sum(1)]


def study(matches):
    """Scores and flat-stake value bets of the 28 models, on the matches that all of them cover."""
    forecasts = {
        name: outcome_probabilities(home, away) for name, home, away in rolling_rates(matches)
    }
    odds = matches[ODDS].to_numpy()
    forecasts["b365"] = (1 / odds) / (1 / odds).sum(1, keepdims=True)
    scored = np.isfinite(list(forecasts.values())).all(axis=(0, 2))
    result = np.eye(3)[1 - np.sign(matches.home_goals - matches.away_goals)][scored]
    odds, rows = odds[scored], []
    for name, p in forecasts.items():
        p = p[scored]
        value = p * odds - 1
        pick = np.arange(len(p)), value.argmax(1)
        placed = value[pick] > 0
        rows.append(
            {
                "model": name,
                "n": len(p),
                "brier": ((p - result) ** 2).sum(1).mean(),
                "rps": ((p - result).cumsum(1) ** 2).sum(1).mean() / 2,
                "bets": placed.sum(),
                "profit": ((result * odds)[pick] - 1)[placed].sum(),
            }
        )
    return pd.DataFrame(rows).sort_values("brier")
