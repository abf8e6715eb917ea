import itertools

import numpy as np
import pytest
from support.attempts import synthetic_shots

import xgkit as xk

SIZES = {"understat": (1, 1), "opta": (100, 100), "statsbomb": (120, 80), "metres": (105, 68)}


def predict(x, y, **options):
    return xk.XGModel.default().predict({"x": x, "y": y, "situation": "OpenPlay"}, **options)


def scaled(pitch, count=300):
    shots = synthetic_shots(count)
    return shots["x"].to_numpy() * SIZES[pitch][0], shots["y"].to_numpy() * SIZES[pitch][1]


@pytest.mark.parametrize(
    ("pitch", "x", "y"),
    [
        ("opta", [88.5, 83, 94.2, 100], [50, 21.1, 63.2, 45.2]),
        ("statsbomb", [108, 102, 114, 120], [40, 18, 50, 36]),
        ("metres", [94, 88.5, 99.5, 105], [34, 13.84, 43.16, 30.34]),
        ((90, 60), [79, 73.5, 84.5, 90], [30, 9.84, 39.16, 26.34]),
    ],
)
def test_the_same_markings_get_the_same_xg(pitch, x, y):
    """The spot, the corners of both areas and a post."""
    expected = predict([0.885, 0.83, 0.942, 1], [0.5, 0.211, 0.632, 0.452])
    np.testing.assert_allclose(predict(x, y, pitch=pitch), expected, rtol=1e-4)


@pytest.mark.parametrize(("actual", "stated"), list(itertools.permutations(SIZES, 2)))
def test_every_wrong_pitch_is_refused(actual, stated):
    x, y = scaled(actual)
    with pytest.raises(xk.InputError, match=f"pitch=.*{actual}"):
        predict(x, y, pitch=stated)


@pytest.mark.parametrize("pitch", SIZES)
def test_shots_at_the_wrong_goal_are_refused(pitch):
    x, y = scaled(pitch, 24)
    for flipped in (24, 6):
        with pytest.raises(xk.InputError, match="own end"):
            predict(np.r_[SIZES[pitch][0] - x[:flipped], x[flipped:]], y, pitch=pitch)
    assert predict(SIZES[pitch][0] - x, y, pitch=pitch, strict=False).max() < 0.02


def test_swapped_axes_are_refused():
    x, y = scaled("understat", 24)
    with pytest.raises(xk.InputError, match="swap"):
        predict(y, x)


@pytest.mark.parametrize("pitch", SIZES)
def test_long_shots_and_unusual_selections_pass(pitch):
    x, y = scaled(pitch)
    length, width = SIZES[pitch]
    assert predict(0.12 * length, width / 2, pitch=pitch) < 0.01
    assert predict(np.r_[0.1 * length, x], np.r_[width / 2, y], pitch=pitch)[0] < 0.01
    for chosen in (x < 0.8 * length, y < width / 2, x > 0.93 * length):
        expected = predict(x, y, pitch=pitch)[chosen]
        np.testing.assert_array_equal(predict(x[chosen], y[chosen], pitch=pitch), expected)


def test_a_point_off_the_pitch_is_named():
    with pytest.raises(xk.InputError, match=r"row 1: y is -0\.2.*0 to 1"):
        predict([0.9, 0.9], [0.5, -0.2], strict=False)


@pytest.mark.parametrize("pitch", ["wyscout", (68, 105), (105,), None, (105, float("nan"))])
def test_a_bad_pitch_is_refused(pitch):
    with pytest.raises(xk.InputError, match="pitch"):
        predict(90, 30, pitch=pitch)
