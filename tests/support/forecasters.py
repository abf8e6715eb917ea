"""Small leagues and simple models for the tests of the backtest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from xgkit.tables.schema import odds_columns

PROBABILITIES = ["p_home", "p_draw", "p_away"]
B365 = odds_columns("b365")


@dataclass
class Fixed:
    """Gives every match the same probabilities."""

    name: str = "fixed"
    chances: tuple = (0.45, 0.27, 0.28)

    def predict(self, matches):
        return pd.DataFrame([self.chances] * len(matches), matches.index, PROBABILITIES)


@dataclass
class Custom:
    """Returns whatever a function does."""

    predict: object
    name: str = "mine"


def fixtures(scores, odds=(2.0, 4.0, 4.0), days=None):
    """Return one match for each score, between teams that play no other."""
    count = len(scores)
    days = np.arange(count) if days is None else days
    matches = pd.DataFrame(
        {
            "match_id": np.arange(count) + 100,
            "league": "Test League",
            "season": 2030,
            "date": pd.Timestamp("2030-08-01 15:00") + pd.to_timedelta(days, "D"),
            "home_team": [f"Home {number:04}" for number in range(count)],
            "away_team": [f"Away {number:04}" for number in range(count)],
        }
    )
    matches[["home_goals", "away_goals"]] = np.array(scores)
    matches[B365] = np.broadcast_to(odds, (count, 3))
    return matches
