"""Which rows get a value, and how a file's columns are read."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support.attempts import synthetic_shots

import xgkit as xk
from xgkit.reading.options import Options
from xgkit.xg.shot_rows import ShotRows, open_one_table, saved_frame

SAVED = "Nr;X;Y;Outcome;Body Part\n007;0,90;0,5;Goal;header\n008;0,1;0,5;Own goal;\n9;1;1;Wide;\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "s.csv").write_text(SAVED)
    return tmp_path / "s.csv"


def test_saved_rows_keep_their_text_and_need_no_match(path):
    parsed = open_one_table(path, Options())
    assert saved_frame(parsed).iloc[0].tolist() == ["007", "0,90", "0,5", "Goal", "header"]
    shots = ShotRows.of_file(parsed, Options())
    assert dict(zip(shots.parsed.rows, shots.draft.numbers("x"), strict=True)) == {0: 0.9, 2: 1}
    assert shots.draft.labels("body_part").array()[0] == "Head"


def test_a_file_drops_own_goals_and_a_frame_keeps_every_row(path):
    model, frame = xk.XGModel.default(), pd.read_csv(path, sep=";", decimal=",")
    first, last = model.predict(path)
    np.testing.assert_array_equal(model.predict(frame.reindex(range(4))), [first, 0, last, np.nan])


def test_a_fault_in_a_file_names_its_line(path):
    path.write_text(SAVED + "10;90;0,5;Wide;\n")
    with pytest.raises(xk.InputError, match=r"s\.csv, row 5: x \(column 'X'\) is '90'"):
        xk.XGModel.default().predict(path)


def test_a_polars_row_with_no_position_is_not_taken_for_an_empty_one():
    shots = pl.DataFrame({"x": [0.9, None], "y": [0.5, None], "player": ["Ana", "Bo"]})
    with pytest.raises(xk.InputError, match="row 1: x is missing"):
        xk.XGModel.default().predict(shots)


def test_a_table_long_enough_for_threads_gives_the_same_values():
    model, shots = xk.XGModel.default(), synthetic_shots(60_000)
    halves = [model.predict(shots[:30_000]), model.predict(shots[30_000:])]
    np.testing.assert_array_equal(model.predict(shots), np.concatenate(halves))


def test_extra_columns_of_a_file_give_the_model_that_a_frame_does(tmp_path):
    pytest.importorskip("sklearn")
    shots = synthetic_shots(400).round(4).assign(minute=np.arange(400) % 90 + 2)
    shots["wet"] = shots["minute"] % 2 == 0
    written = shots.assign(minute=[f"{minute - 2}+2" for minute in shots["minute"]])
    written.to_csv(tmp_path / "s.csv", index=False)
    extra = ["minute", "pressure", "surface", "wet"]
    from_file = xk.XGModel().fit(tmp_path / "s.csv", extra=extra)
    from_frame = xk.XGModel().fit(shots, extra=extra)
    np.testing.assert_array_equal(from_file.predict(tmp_path / "s.csv"), from_frame.predict(shots))
