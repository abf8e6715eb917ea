"""Invented leagues with known ratings, for the tests of the rating models."""

import numpy as np
import pandas as pd

import xgkit as xk

PROBABILITIES = ["p_home", "p_draw", "p_away"]
RESULTS = ["home_goals", "away_goals", "home_xg", "away_xg"]
MODELS = [
    xk.DixonColes(),
    xk.DixonColes("goals", half_life=None, shrinkage=0),
    xk.DynamicRatings(),
    xk.DynamicRatings(market=True),
]


def name(team):
    return f"Team {team:03d}"


def rounds(teams):
    """Draw a double round robin by the circle method."""
    circle, first_half = list(teams), []
    for turn in range(len(circle) - 1):
        pairs = zip(circle[: len(circle) // 2], circle[::-1], strict=False)
        first_half.append([pair[:: (-1) ** turn] for pair in pairs])
        circle.insert(1, circle.pop())
    return first_half + [[pair[::-1] for pair in games] for games in first_half]


def league(teams=16, seasons=2, seed=0, title="Test League", home_advantage=0.3):
    """Each summer a new team replaces one. True ratings are in `true_*` columns."""
    rng = np.random.default_rng(seed)
    attack, defence = rng.normal(0, 0.25, (2, teams + seasons))
    fixtures = [
        (season, pd.Timestamp(2010 + season, 8, 1) + pd.Timedelta(days=7 * week + at % 2), *pair)
        for season in range(seasons)
        for week, games in enumerate(rounds(range(season, season + teams)))
        for at, pair in enumerate(games)
    ]
    season, date, home, away = map(np.array, zip(*fixtures, strict=True))
    rates = np.exp(
        [0.1 + home_advantage + attack[home] - defence[away], 0.1 + attack[away] - defence[home]]
    )
    xg = rng.gamma(rates / 0.4, 0.4)
    goals = rng.poisson(rates) * 1.0
    table = pd.DataFrame(
        {
            "match_id": [f"{title} {number}" for number in range(len(home))],
            "league": title,
            "season": 2010 + season,
            "date": pd.to_datetime(date),
            "home_team": list(map(name, home)),
            "away_team": list(map(name, away)),
            **dict(zip(RESULTS, [*goals, *xg], strict=True)),
            "true_home_rate": rates[0],
            "true_away_rate": rates[1],
            "true_strength": (attack + defence)[home],
        }
    )
    return table.assign(**odds("b365", xk.outcome_probabilities(*rates, -0.08)))


def odds(book, chances):
    prices = np.maximum(1 / (1.04 * chances), 1.01).T
    return dict(zip([f"{book}_home", f"{book}_draw", f"{book}_away"], prices, strict=True))


def unplayed(table, rows):
    return table.assign(**{column: table[column].mask(rows) for column in RESULTS})


def rate_error(table, forecast):
    ratio = forecast[["home_rate", "away_rate"]].to_numpy()
    ratio = ratio / table[["true_home_rate", "true_away_rate"]].to_numpy()
    return np.sqrt(np.mean(np.log(ratio) ** 2))
