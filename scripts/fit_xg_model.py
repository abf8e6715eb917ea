"""Fit the default xG model, and print its figures on seasons that it has not seen.

    python scripts/fit_xg_model.py SHOTS_FOLDER [--output python/xgkit/xg/default.json]

The folder holds Understat's shots of the Big 5, 2014/15 to 2021/22.
"""

import argparse
import itertools
from dataclasses import replace
from pathlib import Path

import pandas as pd
from sklearn.metrics import log_loss

import xgkit as xk
from xgkit.xg.categories import DETAILS

TRAINING_SEASONS = range(2014, 2020)
TEST_SEASONS = (2020, 2021)
STUDY_SEASONS = (2016, 2018, 2021)


def scores_by_details(model: xk.XGModel, shots: pd.DataFrame) -> pd.DataFrame:
    """Score the model with each combination of details."""
    rows = []
    for count in range(len(DETAILS), -1, -1):
        for details in itertools.combinations(DETAILS, count):
            scores = model.evaluate(shots[["x", "y", "is_goal", *details]])
            rows.append(
                {
                    "given": ", ".join(["location", *details]),
                    "log_loss": scores.log_loss,
                    "brier": scores.brier,
                    "auc": scores.auc,
                    "xg_over_goals": scores.xg / scores.goals,
                }
            )
    return pd.DataFrame(rows)


def scores_by_size(training: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
    """Score models fitted on random samples, five of each size."""
    rows = [
        (size, xk.XGModel().fit(training.sample(size, random_state=seed)).evaluate(test).log_loss)
        for size in (300, 1_000, 10_000, 50_000)
        for seed in range(5)
    ]
    losses = pd.DataFrame(rows, columns=["shots", "log_loss"])
    return losses.groupby("shots")["log_loss"].agg(["mean", "max"]).reset_index()


def expected_points_study(shots: pd.DataFrame) -> xk.Agreement:
    """Correlate points with xPts, using xG from a model fitted on the other seasons."""
    studied = shots["season"].isin(STUDY_SEASONS)
    model = xk.XGModel().fit(shots[~studied])
    return xk.correlate(xk.league_table(xk.match_xpts(model.add_xg(shots[studied]))))


def main() -> None:
    """Fit the model, save it if asked, and print its scores."""
    parser = argparse.ArgumentParser(description="Fit and test the default xG model.")
    parser.add_argument("folder", type=Path, help="Understat's shots")
    parser.add_argument("--output", type=Path, help="where to save the model")
    arguments = parser.parse_args()

    shots = xk.read_shots(arguments.folder)
    training = shots[shots["season"].isin(TRAINING_SEASONS)]
    test = shots[shots["season"].isin(TEST_SEASONS)]
    model = xk.XGModel().fit(training)
    credit = "the Big 5, 2014/15 to 2019/20; data from Understat"
    model = replace(model, description=f"{model.description} ({credit})")
    if arguments.output:
        model.save(arguments.output)

    print(model, "", "Held out, 2020/21 and 2021/22:", model.evaluate(test), "", sep="\n")
    print(scores_by_details(model, test).round(4).to_string(index=False), end="\n\n")
    print(f"Log loss of the source's own xG: {log_loss(test['is_goal'], test['xg']):.4f}\n")
    print("Held-out log loss by the number of training shots:")
    print(scores_by_size(training, test).round(4).to_string(index=False), end="\n\n")
    print("Expected points of 2016/17, 2018/19 and 2021/22, with xG fitted on the other seasons:")
    print(expected_points_study(shots))


if __name__ == "__main__":
    main()
