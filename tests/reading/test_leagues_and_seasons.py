from pathlib import PurePath

import pandas as pd
import pytest
from support.samples import TEAMS, own_matches, write

import xgkit as xk
from xgkit.competitions.leagues import LEAGUES, league_name
from xgkit.competitions.seasons import season_label, season_year
from xgkit.reading.parsing.hints import Hints, path_hints

EPL = "ENG-Premier League"


def test_every_spelling_names_its_own_league():
    for league in LEAGUES:
        for spelling in filter(None, (league.division, league.understat, *league.spellings)):
            assert league_name(spelling.upper()) == league.name
    assert league_name(" Sunday League ") == "Sunday League"
    assert league_name("Bundesliga", "Austria") == "AUT-Bundesliga"


@pytest.mark.parametrize(
    "text", [2024, 2024.0, "2024", "2024/25", "2024-2025", "24/25", "2425", "2024\u201325"]
)
def test_spellings_of_a_season(text):
    assert season_year(text) == 2024
    assert season_label(2024) == "2024/25"


@pytest.mark.parametrize("text", ["2024/27", "", "soon", None, 24, True, 2024.5, float("nan")])
def test_what_is_no_season_is_refused(text):
    with pytest.raises(xk.InputError, match="season is"):
        season_year(text)


@pytest.mark.parametrize(
    ("path", "league", "season"),
    [
        ("E0_2021.csv", EPL, 2021),
        ("2425/SP1.csv", "ESP-La Liga", 2024),
        ("understat/EPL_2024/123.json", EPL, 2024),
        ("understat/EPL_2024/2015.json", EPL, 2024),
        ("my Premier-League 2020-21 results.csv.gz", EPL, 2020),
        ("Ligue_1_2019.csv", "FRA-Ligue 1", 2019),
        ("La_liga_2014.csv", "ESP-La Liga", 2014),
        ("Brazil Serie A 2019.csv", "BRA-Serie A", 2019),
        ("2. Bundesliga.csv", "GER-2. Bundesliga", None),
        ("frauen_bundesliga.csv", None, None),
        ("epl_and_la_liga.csv", None, None),
        ("england_v_wales.csv", None, None),
        ("p1.csv", None, None),
        ("export 2023-05-01.csv", None, None),
        ("work on EPL 2020/data.csv", None, None),
    ],
)
def test_what_a_path_gives_away(path, league, season):
    assert path_hints(PurePath(path)) == Hints(league, season)


def test_options_name_a_file_but_never_relabel_one(tmp_path):
    table = own_matches().drop(columns="date")
    named = xk.read_matches(write(tmp_path, "a.csv", table), league="E0", season="2018/19")
    assert (named.league[0], named.season[0]) == (EPL, 2018)
    with pytest.warns(xk.DataWarning, match="only names matches"):
        kept = xk.read_matches(write(tmp_path, "D1_2015.csv", table), league="E0", season=2018)
    assert (kept.league[0], kept.season[0]) == ("GER-Bundesliga", 2015)


def test_dates_overrule_a_year_in_a_name(tmp_path):
    assert set(xk.read_matches(write(tmp_path, "E0_2021.csv", own_matches())).season) == {2020}


def season(start, end, year):
    teams = [*TEAMS, "Elm Town", f"Promoted in {year}"]
    table = own_matches(teams=teams).drop(columns="match_id")
    return table.assign(date=pd.date_range(start, end, len(table)).normalize(), truth=year)


WINTER = [
    ("2018-08-18", "2019-05-26", 2018),
    ("2019-08-24", "2020-08-02", 2019),
    ("2020-09-19", "2021-05-23", 2020),
]
SUMMER = [("2018-03-30", "2018-11-11", 2018), ("2019-03-31", "2019-12-01", 2019)]


@pytest.mark.parametrize(
    ("league", "spans"),
    [
        ("Serie A", WINTER),
        ("Mine", WINTER),
        ("Mine", WINTER[1:2]),
        ("Mine", [("2021-02-01", "2021-05-01", 2020)]),
        ("Mine", SUMMER),
        ("Mine", SUMMER[:1]),
        ("Allsvenskan", SUMMER),
        ("Cup", [("2018-06-14", "2018-07-15", 2018)]),
        ("Brasileirao", [("2020-08-08", "2021-02-25", 2020), ("2021-05-29", "2021-12-09", 2021)]),
    ],
)
def test_seasons_are_found_from_dates(league, spans):
    matches = xk.read_matches(pd.concat([season(*span) for span in spans]).assign(league=league))
    assert matches.season.tolist() == matches.truth.tolist()


@pytest.mark.parametrize(
    ("written", "start", "year"),
    [("2021", "2020-09-01", 2020), ("2021", "2021-09-01", 2021), (1920, "2019-09-01", 2019)],
)
def test_four_digits_are_a_year_or_two_as_the_dates_say(written, start, year):
    assert set(xk.read_matches(own_matches(start).assign(season=written)).season) == {year}


def test_2021_among_other_years_is_a_year():
    table = own_matches("2021-03-01").assign(season=[2021] * 6 + [2022] * 6)
    assert xk.read_matches(table).season.tolist() == table.season.tolist()
