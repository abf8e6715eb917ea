"""The default model on the two seasons that it has not seen."""

import itertools

import numpy as np
import pytest

import xgkit as xk

DETAILS = ["body_part", "situation", "last_action"]


@pytest.fixture(scope="module")
def unseen(real_shots):
    return real_shots[real_shots["season"] >= 2020]


def test_log_loss(unseen):
    scores = xk.XGModel.default().evaluate(unseen)
    assert scores.n == 88_846
    assert scores.log_loss < 0.2760


@pytest.mark.parametrize("share", [1, 0.3])
@pytest.mark.parametrize("hidden", list(itertools.product([False, True], repeat=3)))
def test_calibration_without_some_details(unseen, hidden, share):
    random = np.random.RandomState(0)
    names = itertools.compress(DETAILS, hidden)
    blanked = {name: unseen[name].mask(random.rand(len(unseen)) < share) for name in names}
    scores = xk.XGModel.default().evaluate(unseen.assign(**blanked))
    assert scores.xg == pytest.approx(scores.goals, rel=0.03)
    bands = scores.calibration
    assert np.average((bands["xg"] - bands["goal_rate"]).abs(), weights=bands["n"]) < 0.007


def test_no_real_match_or_player_looks_like_the_wrong_pitch(real_shots):
    model, shots = xk.XGModel.default(), real_shots[real_shots["season"] == 2021]
    x, y = shots["x"].to_numpy(), shots["y"].to_numpy()
    for key in ("match_id", "player"):
        for rows in shots.groupby(key).indices.values():
            assert model.predict({"x": 100 * x[rows], "y": 100 * y[rows]}, pitch="opta").all()
