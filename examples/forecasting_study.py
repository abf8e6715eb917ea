"""Find out whether xG forecasts better than goals.

    python examples/forecasting_study.py [SHOTS ODDS]

With no files, it uses the synthetic demo league.
"""

import sys

import xgkit as xk

if sys.argv[1:]:
    shots, odds = sys.argv[1:]
    matches = xk.add_odds(xk.read_matches(shots), xk.read_matches(odds))
else:
    matches = xk.demo_data().matches

result = xk.backtest(matches)
print(result)

brier = result.scores.set_index("model")["brier"]
for source in "xg", "goals":
    models = brier.filter(like=f"{source}_")
    print(f"Best on {source}: {models.idxmin()}, Brier {models.min():.3f}")
