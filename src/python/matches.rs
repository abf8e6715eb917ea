//! Bindings of [`crate::matches`].

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{Floats, Integers};
use super::call::call;
use crate::matches::{self, Columns, Entries, Fixtures};

#[pyfunction]
fn sort_order<'py>(py: Python<'py>, keys: Vec<Integers>) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let keys = keys.iter().map(Integers::as_slice).collect::<Result<Vec<_>, _>>()?;
    let order = call(py, |_| matches::sort_order(&keys))?;
    Ok(order.into_iter().map(|row| row as i64).collect::<Vec<_>>().into_pyarray(py))
}

#[derive(FromPyObject)]
struct MatchColumns<'py> {
    league: Integers<'py>,
    season: Integers<'py>,
    home: Integers<'py>,
    away: Integers<'py>,
    home_goals: Floats<'py>,
    away_goals: Floats<'py>,
}

#[pyfunction]
fn season_entries<'py>(
    py: Python<'py>,
    table: MatchColumns,
    day: Integers,
    teams: usize,
) -> PyResult<Bound<'py, PyDict>> {
    let columns = Columns {
        league: table.league.as_slice()?,
        season: table.season.as_slice()?,
        day: day.as_slice()?,
        teams: [table.home.as_slice()?, table.away.as_slice()?],
        goals: [table.home_goals.as_slice()?, table.away_goals.as_slice()?],
    };
    let (entries, found) = (call(py, |_| Entries::of(&columns, teams))?, PyDict::new(py));
    macro_rules! add {
        ($($name:ident),*) => {
            $(found.set_item(pyo3::intern!(py, stringify!($name)), entries.$name.into_pyarray(py))?;)*
        };
    }
    add!(starts, groups, league, season, team, teams, matches, first_day, last_day, leaves);
    add!(played, below, of_side, has_successor);
    Ok(found)
}

#[pyfunction]
fn sorted_fixtures<'py>(
    py: Python<'py>,
    home: Integers,
    away: Integers,
    entries: usize,
) -> PyResult<[Bound<'py, PyArray1<i64>>; 2]> {
    let (home, away) = (home.as_slice()?, away.as_slice()?);
    let sorted = call(py, |_| Fixtures::of(home, away, entries))?;
    Ok([sorted.rows, sorted.repeats].map(|column| column.into_pyarray(py)))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("UNDATED", matches::UNDATED)?;
    module.add_function(wrap_pyfunction!(sort_order, module)?)?;
    module.add_function(wrap_pyfunction!(sorted_fixtures, module)?)?;
    module.add_function(wrap_pyfunction!(season_entries, module)?)
}
