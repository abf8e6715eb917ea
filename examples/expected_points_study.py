"""Measure how closely a season's points follow its expected points.

    python examples/expected_points_study.py [SHOTS ...]

With no files, it uses the synthetic demo league.
"""

import sys

import xgkit as xk

shots = xk.read_shots(sys.argv[1:]) if sys.argv[1:] else xk.demo_data().shots
table = xk.league_table(xk.match_xpts(shots))

columns = ["league", "season", "team", "points", "xpts", "luck"]
print("Luckiest:", table.nlargest(5, "luck")[columns].round(1).to_string(index=False), sep="\n")
print("Unluckiest:", table.nsmallest(5, "luck")[columns].round(1).to_string(index=False), sep="\n")
print(xk.correlate(table))
