import numpy as np
import pytest
from support.attempts import synthetic_shots

import xgkit as xk
from xgkit.xg.coordinates import Pitch
from xgkit.xg.shot_features import ShotFeatures
from xgkit.xg.shot_rows import ShotRows
from xgkit.xg.training import TrainingSet, fit_classifier

metrics = pytest.importorskip("sklearn.metrics")
UNSEEN = synthetic_shots(20_000, seed=1)


def test_a_few_hundred_shots_beat_a_constant_in_any_order():
    shots = synthetic_shots(400)
    model = xk.XGModel().fit(shots)
    constant = metrics.log_loss(UNSEEN["is_goal"], np.full(len(UNSEEN), UNSEEN["is_goal"].mean()))
    assert model.evaluate(UNSEEN).log_loss < constant - 0.01
    assert model.predict(shots).sum() == pytest.approx(shots["is_goal"].sum(), rel=1e-3)
    assert model.predict({"x": 0.9, "y": 0.5, "situation": "Penalty"}) == 0.76
    again = xk.XGModel().fit(shots.sample(frac=1, random_state=0))
    np.testing.assert_array_equal(again.predict(UNSEEN), model.predict(UNSEEN))


def test_extra_columns_are_learned_with_their_blanks():
    shots = synthetic_shots(12_000)
    shots.loc[::10, "pressure"] = np.nan
    model = xk.XGModel().fit(shots, extra=["pressure", "surface"])
    assert np.abs(model.predict(UNSEEN) - UNSEEN["true_xg"]).mean() < 0.02
    blank = model.predict(UNSEEN.assign(pressure=np.nan, surface=None))
    assert blank.sum() == pytest.approx(UNSEEN["true_xg"].sum(), rel=0.1)
    at_most = model.predict(UNSEEN.assign(pressure=100))
    np.testing.assert_array_equal(model.predict(UNSEEN.assign(pressure=1e12)), at_most)
    with pytest.raises(xk.InputError, match="no surface column"):
        model.predict(UNSEEN.drop(columns="surface"))
    with pytest.warns(xk.DataWarning, match="surface is 'ice'"):
        model.predict(UNSEEN.assign(surface="ice"))


def test_the_goalkeeper_is_placed_against_the_line_of_the_shot():
    shots, random = synthetic_shots(6_000)[["x", "y"]], np.random.RandomState(2)
    astray = random.rand(len(shots)) < 0.2
    lean = np.where(astray, -0.25, 0.25)
    shots["goalkeeper_x"] = 1 - 0.25 * (1 - shots["x"])
    shots["goalkeeper_y"] = 0.5 + lean * (shots["y"] - 0.5)
    wide = (shots["y"] - 0.5).abs() > 0.1
    shots["is_goal"] = random.rand(len(shots)) < np.where(astray & wide, 0.6, 0.1)
    model = xk.XGModel().fit(shots, extra=["goalkeeper_x", "goalkeeper_y"])
    keeper = {"goalkeeper_x": 0.97, "goalkeeper_y": [0.54, 0.46, 0.46, 0.54]}
    xg = model.predict({"x": 0.88, "y": [0.66, 0.34, 0.66, 0.34]} | keeper)
    np.testing.assert_allclose(xg[::2], xg[1::2], rtol=1e-4)
    assert xg[0] < 0.2 < 0.45 < xg[2]


def test_the_kernel_gives_what_scikit_learn_does():
    shots = synthetic_shots(1_500).query("x > 0.75 and 0.32 < y < 0.68")
    extra = {"pressure": "number", "surface": "category"}
    rows = ShotRows.read(shots, extra)
    features = ShotFeatures.of(rows, extra, Pitch.of("understat"), strict=True)
    training = TrainingSet.of(features, extra, rows.goals())
    matrix = training.design_matrix(np.arange(len(shots)), np.ones((len(shots), 5), bool))
    theirs = np.sort(fit_classifier(training).predict_proba(matrix)[:, 1])
    ours = np.sort(xk.XGModel().fit(shots, extra=list(extra)).predict(shots))
    shift = np.log(ours / (1 - ours)) - np.log(theirs / (1 - theirs))
    assert np.ptp(shift) < 2e-3, "only the intercept is set anew"


@pytest.mark.parametrize("name", ["is_goal", "Result", "on target", "xGOT", "home_goals", "end_x"])
def test_columns_named_like_outcomes_are_refused(name):
    with pytest.raises(xk.InputError, match="as the ball was struck"):
        xk.XGModel().fit(UNSEEN.assign(**{name: UNSEEN["is_goal"]}), extra=name)


def test_outcomes_under_other_names_are_refused():
    shots = synthetic_shots(1_000)
    framed = shots["is_goal"] | (shots["pressure"] < 25)
    for leak in (framed, np.where(framed, "a", "b"), shots["true_xg"].where(framed)):
        with pytest.raises(xk.InputError, match="mystery picks out"):
            xk.XGModel().fit(shots.assign(mystery=leak), extra="mystery")


@pytest.mark.parametrize(
    ("change", "extra", "message"),
    [
        (lambda shots: shots[:30], (), "needs 50 shots"),
        (lambda shots: shots.assign(is_goal=False), (), "0 goals"),
        (lambda shots: shots.assign(is_goal=2), (), "is_goal is 2"),
        (lambda shots: shots.drop(columns="is_goal"), (), "no is_goal"),
        (lambda shots: shots.assign(is_goal=shots["is_goal"].shift()), (), "row 0: is_goal"),
        (lambda shots: shots, "wind", "no wind column"),
        (lambda shots: shots, 3, "list of column names"),
        (lambda shots: shots.assign(wind=np.nan), "wind", "blank for every"),
        (lambda shots: shots.assign(wind=np.inf), "wind", "must be a number"),
        (lambda shots: shots.assign(ref=shots["x"].astype(str)), "ref", "different values"),
    ],
)
def test_unusable_training_data_is_refused(change, extra, message):
    with pytest.raises(xk.InputError, match=message):
        xk.XGModel().fit(change(synthetic_shots(500)), extra=extra)


def test_ctrl_c_is_not_swallowed(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sklearn.neural_network.MLPClassifier._backprop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        xk.XGModel().fit(synthetic_shots(500))


def test_evaluate_agrees_with_scikit_learn():
    model, shots = xk.XGModel.default(), UNSEEN.round({"x": 2, "y": 1})
    scores, xg, goals = model.evaluate(shots), model.predict(shots), shots["is_goal"]
    assert scores.log_loss == pytest.approx(metrics.log_loss(goals, xg))
    assert scores.brier == pytest.approx(metrics.brier_score_loss(goals, xg))
    assert scores.auc == pytest.approx(metrics.roc_auc_score(goals, xg))
    bands = scores.calibration
    assert bands["n"] @ bands[["xg", "goal_rate"]].to_numpy() == pytest.approx(
        [xg.sum(), goals.sum()]
    )
    assert bands["goal_rate"].between(bands["low"], bands["high"]).all()
    assert "log loss" in repr(scores)
