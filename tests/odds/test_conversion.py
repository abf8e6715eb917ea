from itertools import product

import numpy as np
import pandas as pd
import pytest

import xgkit as xk

SAME = {
    "decimal": [3.5, 2.0, 21 / 11, 1.001, 1001.0],
    "fractional": ["5/2", "1/1", "10/11", "1/1000", "1000/1"],
    "american": [250, 100, -110, -100_000, 100_000],
}


@pytest.mark.parametrize(("source", "target"), list(product(SAME, SAME)))
def test_every_direction(source, target):
    assert xk.convert_odds(SAME[source], source, target).tolist() == pytest.approx(SAME[target])
    one = xk.convert_odds(SAME[source][0], source, target)
    assert isinstance(one, str | float)
    assert one == SAME[target][0]


def test_text_as_people_write_it():
    fractions = pd.Series([" 5-2", "Evens", "100 / 30", "4", None, ""], dtype="string")
    np.testing.assert_allclose(
        xk.convert_odds(fractions, "fractional"), [3.5, 2, 13 / 3, 5, np.nan, np.nan]
    )
    american = [["+150", "\N{MINUS SIGN}200"], ["EVEN", -100]]
    assert xk.convert_odds(american, "american").tolist() == [[2.5, 1.5], [2, 2]]
    assert xk.convert_odds([np.nan, 1.5], "decimal", "fractional").tolist() == [None, "1/2"]


def test_fractions_are_close():
    odds = 1 + 10 ** np.random.default_rng(0).uniform(-4, 3, 500)
    back = xk.convert_odds(xk.convert_odds(odds, "decimal", "fractional"), "fractional")
    np.testing.assert_allclose(back - 1, odds - 1, rtol=1e-3)


@pytest.mark.parametrize(
    ("odds", "source", "message"),
    [
        ([2, 1], "decimal", r"odds\[1\] is 1,"),
        ("5/2", "decimal", "'5/2'"),
        ("5/0", "fractional", "'5/0'"),
        ("0/1", "fractional", "'0/1'"),
        (np.array([[150, -99]]), "american", r"odds\[0, 1\] is -99"),
        (0, "american", "at least"),
        (np.inf, "decimal", "inf"),
        ([[2, 3], [2]], "decimal", "equal length"),
        (2, "malay", "'american'"),
    ],
)
def test_bad_odds_are_refused(odds, source, message):
    with pytest.raises(xk.InputError, match=message):
        xk.convert_odds(odds, source)
