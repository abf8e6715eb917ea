import itertools
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support.attempts import synthetic_shots

import xgkit as xk

DETAILS = ["body_part", "situation", "last_action"]


@pytest.fixture
def model():
    return xk.XGModel.default()


@pytest.fixture
def shots():
    shots = synthetic_shots(200)[["x", "y", *DETAILS]]
    shots.loc[::7, "last_action"] = None
    return shots


def test_every_kind_of_table_gives_the_same_values(model, shots, tmp_path):
    columns = {name: [None if pd.isna(v) else v for v in shots[name]] for name in shots}
    expected = [
        model.predict({name: columns[name][row] for name in shots})[0] for row in range(200)
    ]
    polars = pl.DataFrame(columns)
    shots.to_csv(tmp_path / "shots.csv", sep=";", decimal=",", index=False)
    tables = [
        shots,
        columns,
        shots.set_axis([5] * 200),
        shots.astype(object),
        shots.convert_dtypes(),
        shots.astype(dict.fromkeys(DETAILS, "category")),
        shots.set_axis(["X", "Y", "shotType", "Situation", "lastAction"], axis=1),
        pd.concat([shots[:90], shots[90:]]),
        polars,
        polars.lazy(),
        polars.cast(dict.fromkeys(DETAILS, pl.Categorical)),
        tmp_path / "shots.csv",
    ]
    for table in tables:
        np.testing.assert_allclose(model.predict(table), expected, rtol=1e-6)
    np.testing.assert_array_equal(model.predict(shots[::-3]), expected[::-3])
    np.testing.assert_array_equal(model.predict(shots[11:]), expected[11:])
    assert model.predict(shots[:0]).shape == (0,)


def test_arrow_tables(model, shots):
    arrow = pytest.importorskip("pyarrow")
    table, expected = arrow.table(shots), model.predict(shots)
    np.testing.assert_array_equal(model.predict(table[5:]), expected[5:])
    for form in (arrow.string(), arrow.dictionary(arrow.int8(), arrow.string())):
        recast = table.set_column(4, "last_action", table["last_action"].cast(form))
        np.testing.assert_array_equal(model.predict(recast), expected)


def test_the_input_is_left_alone(model, shots):
    shots.loc[0, "situation"] = "Penalty"
    before = shots.copy()
    model.predict(shots)
    pd.testing.assert_frame_equal(shots, before)


@pytest.mark.parametrize("name", DETAILS)
def test_a_blank_is_the_same_as_an_absent_column(model, shots, name):
    expected = model.predict(shots.drop(columns=name))
    for blank in (None, np.nan, "", " "):
        np.testing.assert_array_equal(model.predict(shots.assign(**{name: blank})), expected)


def test_spellings_agree(model):
    place = {"x": 0.93, "y": 0.45}
    theirs = model.predict(place | {"body_part": " HEADER", "situation": "corner"})
    assert theirs == model.predict(place | {"body_part": "Head", "situation": "FromCorner"})
    assert theirs < model.predict(place | {"body_part": "foot", "situation": "FromCorner"})


def test_unknown_words_are_reported(model):
    shots = pd.DataFrame({"x": 0.9, "y": 0.4}, index=["a", "b"])
    with pytest.raises(xk.InputError, match=r"row b: body_part is 'kopf'.*foot, head"):
        model.predict(shots.assign(body_part=["Head", "Kopf"]))
    with pytest.raises(xk.InputError, match="situation is 'elfmeter'"):
        model.predict(shots.assign(situation="Elfmeter"))
    with pytest.warns(xk.DataWarning, match="last_action is 'a rabona from the wing'"):
        xg = model.predict(shots.assign(last_action=["A rabona from the wing", None]))
    assert xg[0] == xg[1]


def test_last_actions_that_follow_the_shot_tell_nothing(model):
    xg = model.predict({"x": 0.9, "y": 0.4, "last_action": ["None", "Goal", "CornerAwarded"]})
    assert len(set(xg)) == 1


def test_penalties(model):
    xg = model.predict({"x": [0.885, 0.9, None], "y": [0.5, 0.47, None], "situation": "Penalty"})
    assert len(set(xg)) == 1
    assert 0.74 < xg[0] < 0.8
    spot = {"x": 0.885, "y": 0.5}
    assert model.predict(spot) == xg[0]
    assert model.predict({"x": 0.9, "y": 0.49, "last_action": "Standard"}) == xg[0]
    for detail in ({"body_part": "Head"}, {"situation": "OpenPlay"}, {"last_action": "Pass"}):
        assert model.predict(spot | detail) < 0.5


def test_xg_is_sensible_all_over_the_pitch(model):
    x, y = np.meshgrid(np.arange(0, 105.1, 1.5), np.arange(0, 68.1, 2))
    far, own_half = np.hypot(105 - x, y - 34) > 35, x <= 52.5
    for body_part, situation, last_action in itertools.product(
        [None, "foot", "head"], [None, "OpenPlay", "FromCorner"], [None, "Pass", "Cross", "Rebound"]
    ):
        details = {"body_part": body_part, "situation": situation, "last_action": last_action}
        xg = model.predict({"x": x.ravel(), "y": y.ravel()} | details, pitch="metres")
        xg = xg.reshape(x.shape)
        assert ((xg > 0) & (xg < 1)).all()
        assert xg[far].max() < 0.05
        assert xg[own_half].max() < 0.025
        assert xg[0].max() < 0.04, "the touchline"
        assert xg[17, -1] > 0.6, "the middle of the goal line"
        assert (np.diff(xg[17, ::2]) > 0).all(), "nearer is better"
        np.testing.assert_allclose(xg, xg[::-1], rtol=1e-5)


def test_own_goals_in_a_providers_table_are_not_shots(model):
    rows = [(0.9, "Goal"), (0.8, "SavedShot"), *[(0.02, "OwnGoal")] * 4]
    shots = pd.DataFrame(rows, columns=["X", "result"]).assign(Y=0.4)
    assert list(model.predict(shots) > 0) == [True, True, False, False, False, False]
    scores = model.evaluate(shots)
    assert (scores.n, scores.goals) == (2, 1)


@pytest.mark.parametrize(
    ("shots", "message"),
    [
        ({"x": [0.9]}, "no y column"),
        ({"x": [0.9, None], "y": [0.5, 0.5]}, "row 1: x is missing"),
        ({"x": [0.9, np.inf], "y": [0.5, 0.5]}, "row 1: x is 'inf'|row 1: x is inf"),
        ({"x": ["near"], "y": [0.5]}, "x is 'near'"),
        ({"x": [0.9, 0.8], "y": [0.5]}, "y must be"),
        (7, "7|int"),
    ],
)
def test_bad_tables_are_refused(model, shots, message):
    with pytest.raises(xk.InputError, match=message):
        model.predict(shots)


def test_an_unfitted_model_says_what_to_do(shots):
    with pytest.raises(xk.InputError, match="keep what fit returns"):
        xk.XGModel().predict(shots)


def test_add_xg_leads_to_a_league_table(model):
    shots = xk.demo_data().shots.drop(columns="xg")[:3000]
    filled = model.add_xg(shots)
    np.testing.assert_array_equal(filled["xg"], model.predict(shots))
    assert xk.match_xpts(filled)["home_xpts"].between(0, 3).all()


def test_the_default_needs_no_scikit_learn_or_scipy():
    script = "import sys, xgkit; xgkit.XGModel.default().predict({'x': 0.9, 'y': 0.5}); "
    script += "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
