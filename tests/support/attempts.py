"""Synthetic shots whose true probabilities are known."""

import numpy as np
import pandas as pd


def synthetic_shots(count, seed=0):
    """Return shots in Understat's scale. `pressure` and `surface` both change `true_xg`."""
    random = np.random.RandomState(seed)
    head = random.rand(count) < 0.2
    depth = np.minimum(random.gamma(4, np.where(head, 2.2, 4)), 40)
    across = random.normal(0, 7, count).clip(-25, 25)
    pressure = random.rand(count) * 100
    surface = random.choice(["grass", "sand"], count)
    log_odds = 0.4 - 0.13 * np.hypot(depth, across) - 0.9 * head
    log_odds += (50 - pressure) / 35 - 0.8 * (surface == "sand")
    true_xg = 1 / (1 + np.exp(-log_odds))
    return pd.DataFrame(
        {
            "x": 1 - depth / 105,
            "y": 0.5 + across / 68,
            "body_part": np.where(head, "Head", random.choice(["LeftFoot", "RightFoot"], count)),
            "situation": random.choice(["OpenPlay", "FromCorner"], count),
            "last_action": random.choice(["Pass", "Cross", "None"], count),
            "pressure": pressure,
            "surface": surface,
            "true_xg": true_xg,
            "is_goal": random.rand(count) < true_xg,
        }
    )
