"""The kernels that sort and sum up a table of matches, against NumPy and pandas."""

import numpy as np
import pandas as pd
import pytest

from xgkit import InputError, _core
from xgkit.reading.load import load_matches
from xgkit.tables.identity.entries import entry_columns
from xgkit.tables.labels import lowest_linked


@pytest.mark.parametrize("rows", [0, 1, 7, 300, 5000])
def test_the_sort_is_numpys_stable_one(rows):
    rng, limits = np.random.default_rng(rows), np.iinfo(np.int64)
    keys = [
        rng.choice([limits.min, -1, 0, limits.max], rows),
        rng.integers(-40, 40, rows) * 86_400_000_000,
        np.full(rows, 5),
        np.arange(rows) // 9,
        rng.integers(0, 3, rows),
        rng.integers(limits.min, limits.max, rows),
    ]
    for _ in range(30):
        chosen = [keys[at] for at in rng.permutation(len(keys))[: rng.integers(1, 5)]]
        assert np.array_equal(_core.sort_order(chosen), np.lexsort(chosen[::-1]))


@pytest.mark.parametrize("rows", [0, 1, 500])
def test_fixtures_are_in_numpys_stable_order(rows):
    rng = np.random.default_rng(rows)
    home, away = rng.integers(0, 12, (2, rows))
    order, (found, repeats) = np.lexsort([away, home]), _core.sorted_fixtures(home, away, 14)
    assert np.array_equal(found, order)
    is_repeat = pd.DataFrame({"home": home[order], "away": away[order]}).duplicated()
    assert sorted(repeats) == np.flatnonzero(is_repeat).tolist()
    with pytest.raises(InputError, match="is no entry"):
        _core.sorted_fixtures(np.append(home, 14), np.append(away, 0), 14)


@pytest.mark.filterwarnings("ignore::xgkit.DataWarning")
@pytest.mark.parametrize("rows", [1, 40, 600])
def test_entries_are_those_of_a_groupby(rows):
    rng = np.random.default_rng(rows)
    home, goals = rng.integers(0, 14, rows), rng.poisson(1.4, (2, rows)).astype(float)
    goals[:, rng.random(rows) < 0.2] = np.nan
    frame = pd.DataFrame(
        {
            "league": rng.choice(["North", "South", "West"], rows),
            "season": rng.choice([2001, 2002, 2005], rows),
            "date": pd.Timestamp("2001-08-01") + pd.to_timedelta(rng.permutation(rows), "D"),
            "home_team": [f"Team {team}" for team in home],
            "away_team": [f"Team {team}" for team in (home + rng.integers(1, 14, rows)) % 14],
            "home_goals": goals[0],
            "away_goals": goals[1],
        }
    )
    frame.loc[5::50, "date"] = pd.NaT
    table = load_matches(frame, allow_repeats=True, keep_spellings=True)
    found, lead = entry_columns(table), np.concatenate([goals[0] - goals[1], goals[1] - goals[0]])
    sides = pd.DataFrame(
        {
            "league": np.tile(table.league, 2),
            "season": np.tile(table.season, 2),
            "team": table.teams.codes,
            "day": np.tile(table.day.view(np.int64).clip(_core.UNDATED), 2),
            "merit": 1000 * (3 * (lead > 0) + (lead == 0) - 1) + lead,
        }
    ).groupby(["league", "season", "team"], as_index=False)
    expected = sides.agg(
        matches=("day", "size"),
        first_day=("day", "min"),
        last_day=("day", "max"),
        played=("merit", "count"),
        merit=("merit", "mean"),
    ).fillna(0)
    seasons = expected.groupby(["league", "season"])
    keys = set(zip(expected.league, expected.season, expected.team, strict=True))
    expected = expected.assign(
        teams=seasons["team"].transform("size"), below=seasons["merit"].rank(method="first") - 1
    )
    for name in expected.columns.drop("merit"):
        assert found[name].tolist() == expected[name].tolist(), name
    for row, leaves in zip(expected.itertuples(), found["leaves"], strict=True):
        later = [year for league, year, _ in keys if league == row.league and year > row.season]
        assert leaves == bool(later and (row.league, min(later), row.team) not in keys)
    stops = expected.last_day < seasons["first_day"].transform("max")
    stops &= expected.first_day > _core.UNDATED
    assert found["has_successor"].tolist() == stops.groupby(seasons.ngroup()).any().tolist()
    assert found["of_side"].tolist() == sides.ngroup().tolist()
    assert found["starts"].tolist() == seasons.head(1).index.tolist()
    lowest = pd.Series(lowest_linked(*found["of_side"].reshape(2, -1), len(expected)))
    assert found["groups"].tolist() == lowest.groupby(seasons.ngroup()).nunique().tolist()
