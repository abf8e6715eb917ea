import numpy as np
import pandas as pd
import pytest
from support.samples import assert_tidy, checked, own_matches, own_shots, write

import xgkit as xk
from xgkit.reading.load import load_matches, load_shots
from xgkit.tables.schema import MATCH_COLUMNS, UNKNOWN_TEAM

LEAST = pd.DataFrame(
    {"Game": [1, 1, 1, 2, 2], "Squad": [*"BABAB"], "xG": [0.1, 0.2, 0.3, 0.4, 0.5]}
)


def test_the_least_table_of_shots_claims_no_venue_and_no_score():
    matches = xk.read_matches(LEAST)
    assert matches.neutral.all()
    assert matches[["home_goals", "season", "date"]].isna().all(axis=None)
    assert matches.away_xg.tolist() == pytest.approx([0.4, 0.5])
    pd.testing.assert_frame_equal(xk.read_matches(LEAST[::-1]), matches)
    assert xk.league_table(LEAST).team.tolist() == ["B", "A"]


def test_the_least_table_of_matches():
    matches = xk.read_matches(pd.DataFrame({"Home": ["A"], "Away": ["B"], "Result": ["2 : 1"]}))
    assert list(matches) == list(MATCH_COLUMNS)
    assert (matches.league[0], matches.home_goals[0]) == ("Unknown league", 2)
    with pytest.raises(xk.InputError, match="needs date"):
        load_matches(matches).require_any_dates()


def test_a_side_without_shots_is_named_only_if_the_table_names_it():
    with pytest.warns(xk.DataWarning, match="only one team has shots in match 2"):
        assert xk.read_matches(LEAST[:4]).away_team.tolist() == ["B", UNKNOWN_TEAM]
    named = xk.read_matches(LEAST[:4].assign(opponent=[*"ABAB"], venue=[*"HAHA"]))
    assert named.home_team.tolist() == ["B", "B"]
    assert named.home_xg.tolist() == pytest.approx([0.4, 0])
    assert "neutral" not in named


def test_scores_are_counted_from_goals_only_where_own_goals_cannot_hide():
    shots = LEAST.assign(goal=[1, 0, 1, 0, 0])
    with pytest.warns(xk.DataWarning, match="counted from its goals"):
        assert xk.read_matches(shots).away_goals.tolist() == [2, 0]
    counted = xk.read_matches(shots.assign(own_goal=[0, 0, 1, 0, 0]))
    assert counted[["home_goals", "away_goals"]].iloc[0].tolist() == [1, 1]
    many = pd.concat([shots.assign(Game=shots.Game + 2 * step) for step in range(100)])
    with pytest.warns(xk.DataWarning, match="leaves out own goals"):
        assert xk.read_matches(many).home_goals.isna().all()


def test_columns_maps_our_names_to_the_users():
    theirs = LEAST.rename(columns={"xG": "Chance Quality"}).assign(xg=0.9)
    shots = xk.read_shots(theirs, columns={"xg": "chance quality"})
    assert shots.xg.tolist() == LEAST.xG.tolist()
    assert (shots.xg_original == 0.9).all()
    with pytest.raises(xk.InputError, match="no column 'qualty'"):
        xk.read_shots(theirs, columns={"xg": "qualty"})
    with pytest.raises(xk.InputError, match="Ours come first"):
        xk.read_shots(theirs, columns={"Chance Quality": "xg"})
    prices = own_matches().rename(columns={"b365_home": "1", "b365_draw": "X", "b365_away": "2"})
    matches = xk.read_matches(prices, columns={"my_home": "1", "my_draw": "X", "my_away": "2"})
    assert matches.my_draw.tolist() == prices.X.tolist()


def test_usual_words_become_understats_and_others_stay():
    shots = xk.read_shots(
        LEAST.assign(
            body_part=["header", "Right foot", "knee", None, "left"],
            minute=["45+2", "3'", "12:30", "", "7"],
        )
    )
    assert shots.body_part.fillna("").tolist() == ["Head", "RightFoot", "knee", "", "LeftFoot"]
    assert shots.minute.fillna(0).tolist() == [47, 3, 12, 0, 7]


def test_a_match_with_no_xg_at_all_is_missing_and_not_zero():
    with pytest.warns(xk.DataWarning, match=r"every xG is 0 or blank.*\(match 2\)"):
        shots = xk.read_shots(LEAST.assign(xG=[0.1, 0, 0.3, 0, None]))
    assert shots.xg.isna().tolist() == [False, False, False, True, True]
    assert_tidy(shots)


def test_shots_with_places_but_no_xg_are_read_but_not_analysed():
    shots = xk.read_shots(LEAST.drop(columns="xG").assign(x=99, y=40))
    assert shots.x.tolist() == [99] * 5
    with pytest.raises(xk.InputError, match="needs xg"):
        load_shots(shots).require("xg")


def test_probabilities_named_like_odds_are_left_alone(tmp_path):
    table = own_matches().assign(mine_home=0.5, mine_draw=0.3, mine_away=0.2)
    assert (xk.read_matches(write(tmp_path, "m.csv", table)).mine_draw == 0.3).all()


def text_as(table, dtype):
    return table.astype(
        dict.fromkeys(table.select_dtypes(exclude=["number", "bool", "datetime"]), dtype)
    )


def from_library(name, table):
    library = pytest.importorskip(name)
    columns = {name: column.tolist() for name, column in table.items()}
    columns["date"] = [date.to_pydatetime() for date in columns["date"]]
    return library.table(columns) if name == "pyarrow" else library.DataFrame(columns)


ODD = {
    "nullable": lambda t: t.convert_dtypes(),
    "categorical": lambda t: t.astype("category"),
    "objects": lambda t: t.astype(object),
    "text": lambda t: t.astype(str),
    "strings": lambda t: text_as(t, "string"),
    "float32": lambda t: t.astype(dict.fromkeys(t.select_dtypes("number"), "float32")),
    "zoned": lambda t: t.assign(date=t.date.dt.tz_localize("Asia/Tokyo")),
    "dates": lambda t: t.assign(date=t.date.dt.date),
    "dated index": lambda t: t.set_index("date"),
    "id index": lambda t: t.set_index(["league", "match_id"]),
    "arrow-backed": lambda t: (
        pytest.importorskip("pyarrow") and t.convert_dtypes(dtype_backend="pyarrow")
    ),
    "polars": lambda t: from_library("polars", t),
    "lazy polars": lambda t: from_library("polars", t).lazy(),
    "arrow": lambda t: from_library("pyarrow", t),
}


@pytest.mark.parametrize("table", [own_matches(), own_shots()], ids=["matches", "shots"])
@pytest.mark.parametrize("how", ODD)
def test_any_kind_of_frame_gives_the_same_table(table, how):
    ours = checked(table)
    pd.testing.assert_frame_equal(checked(ODD[how](ours)).reset_index(drop=True), ours)


@pytest.mark.parametrize("table", [own_matches(), own_shots()], ids=["matches", "shots"])
def test_a_frame_keeps_its_index_order_and_extras_and_is_not_changed(table):
    given = table.sample(frac=1, random_state=0).assign(tags=lambda t: [[n] for n in range(len(t))])
    given.index = ["same"] * len(given)
    before = given.copy()
    for found in (checked(given), checked(checked(given))):
        assert_tidy(found)
        assert found.index.equals(given.index)
        assert found.match_id.tolist() == given.match_id.tolist()
        assert found.tags.tolist() == given.tags.tolist()
    pd.testing.assert_frame_equal(given, before)


def test_editing_a_table_that_was_read_leaves_its_source_alone():
    given = own_shots().assign(extra=1.0)
    shots = xk.read_shots(given)
    shots.loc[0, ["xg", "extra", "team", "date"]] = 0.5, 2.0, "New", pd.Timestamp("2001-01-01")
    pd.testing.assert_frame_equal(given, own_shots().assign(extra=1.0))


@pytest.mark.parametrize(
    ("table", "column", "value", "message"),
    [
        (own_matches(), "home_goals", -1, "row 3: home_goals is -1"),
        (own_matches(), "away_goals", np.nan, "row 3: away_goals is missing"),
        (own_matches(), "home_xg", np.inf, "row 3: home_xg is inf"),
        (own_matches(), "home_team", None, "row 3: home_team is missing"),
        (own_matches(), "b365_draw", 1.0, "row 3: b365_draw is 1.0.*above 1"),
        (own_shots(), "xg", 1.5, "row 3: xg is 1.5"),
        (own_shots(), "xg", np.nan, "row 3: xg is missing"),
        (own_shots(), "side", "left", "row 3: side is 'left'"),
        (own_shots(), "side", "home", "row 3: team is"),
        (own_shots(), "home_goals", 9, "row 3: home_goals is 9.*earlier shot"),
        (own_shots(), "home_team", "Oakby", "row 3: home_team is 'Oakby'.*earlier shot"),
        (own_shots(), "minute", -4, "row 3: minute is -4"),
    ],
)
def test_a_bad_edit_to_one_of_our_tables_is_caught(table, column, value, message):
    ours = checked(table)
    ours[column] = ours[column].mask(ours.index == 3, value)
    with pytest.raises(xk.InputError, match=message):
        load_matches(ours).to_frame()


def test_a_harmless_edit_is_tidied():
    ours = checked(own_matches()).assign(league="EPL", home_team=lambda t: t.home_team + " ")
    tidied = load_matches(ours).to_frame()
    assert set(tidied.league) == {"ENG-Premier League"}
    assert tidied.home_team.tolist() == own_matches().home_team.tolist()


def test_names_that_look_the_same_are_one_team():
    home = ["Köln Vale", "Ko\u0308ln Vale", "Köln\xa0Vale", " Köln  Vale"]
    matches = xk.read_matches(pd.DataFrame({"home": home, "away": [*"ABCD"], "score": "1-0"}))
    assert set(matches.home_team) == {"Köln Vale"}


def test_a_fault_in_a_matchs_columns_counts_every_shot_that_has_it():
    shots = own_shots().sort_values(["match_id", "team"], ignore_index=True)
    shots.loc[shots.match_id == 2, "home_goals"] = -1
    with pytest.raises(xk.InputError, match=r"row 6: home_goals is -1.*\(5 more rows"):
        load_shots(shots)


def test_a_team_is_spelled_as_in_most_shots():
    teams = ["OAKBY", "Elm", "OAKBY", "Elm", "Oakby", "Oakby", "Oakby"]
    shots = pd.DataFrame({"match_id": 1, "team": teams, "xg": np.arange(1, 8) / 10})
    with pytest.warns(xk.DataWarning, match="'OAKBY' as 'Oakby'"):
        assert set(checked(shots).team) == {"Oakby", "Elm"}


@pytest.mark.parametrize("how", ["objects", "strings", "categorical", "nullable", "zoned"])
def test_a_long_frame_is_checked_like_a_short_one(how):
    shots = xk.demo_data().shots
    shots = shots.assign(player=shots.player.mask(shots.index == 5), chain=shots.index + 1)
    pd.testing.assert_frame_equal(checked(ODD[how](shots)), shots)
    shots.loc[30_000, "team"] = "Stranger"
    with pytest.raises(xk.InputError, match="row 30000: team is 'Stranger'"):
        load_shots(ODD[how](shots))


def test_unusable_odds_are_no_obstacle_until_they_are_used():
    matches = load_matches(own_matches().assign(b365_draw=1.0))
    assert matches.played.all()
    with pytest.raises(xk.InputError, match="row 0: b365_draw"):
        matches.odds["b365_draw"]


def test_a_checked_table_is_not_changed_by_later_edits_to_its_frame():
    given = own_matches()
    matches = load_matches(given)
    given.loc[0, ["match_id", "date"]] = 99, pd.Timestamp("2001-01-01")
    pd.testing.assert_frame_equal(matches.to_frame(), checked(own_matches()))
