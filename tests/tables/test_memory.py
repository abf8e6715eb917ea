"""A call lets go of its memory when it ends, and a very long table holds each name once."""

import gc
import pickle

import pandas as pd
import pytest

import xgkit as xk
from xgkit.reading.load import load_matches
from xgkit.tables import labels
from xgkit.tables.league_season import each_season
from xgkit.tables.matches import Matches


@pytest.fixture(scope="module")
def matches():
    return xk.demo_data().matches


def checked_tables():
    return sum(type(each) is Matches for each in gc.get_objects())


@pytest.mark.parametrize(
    "call",
    [
        lambda matches: xk.league_table(matches, as_of=matches.date.quantile(0.9)),
        lambda matches: xk.simulate_season(matches, n_sims=64),
        lambda matches: xk.add_odds(matches.iloc[:, :10], matches),
        lambda matches: xk.DixonColes().fit(matches),
    ],
    ids=["league_table", "simulate_season", "add_odds", "fit"],
)
def test_no_table_waits_for_the_garbage_collector(matches, call):
    gc.collect()
    gc.disable()
    try:
        before = checked_tables()
        call(matches)
        assert checked_tables() == before
    finally:
        gc.enable()


def test_a_season_in_use_is_shared_and_does_not_stop_its_table_from_being_pickled(matches):
    table = load_matches(matches)
    first = each_season(table)[0]
    assert each_season(table)[0] is first
    assert pickle.loads(pickle.dumps(first)).teams == first.teams


@pytest.mark.skipif(not labels.TEXT_IS_ARROW, reason="strings are Python's already")
def test_the_rows_of_a_very_long_table_share_their_names(monkeypatch):
    shots = xk.demo_data().shots
    usual = xk.read_shots(shots)
    monkeypatch.setattr(labels, "MANY_ROWS", len(shots))
    long = xk.read_shots(shots)
    assert long.team.dtype == "str"
    assert len(set(map(id, long.team.to_numpy()))) == long.team.nunique()
    pd.testing.assert_frame_equal(long.astype(usual.dtypes), usual)
    pd.testing.assert_frame_equal(xk.match_xpts(long), xk.match_xpts(usual))
    with pd.option_context("mode.string_storage", "pyarrow"):
        pd.testing.assert_frame_equal(xk.read_shots(shots), usual)
