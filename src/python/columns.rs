//! Bindings of [`crate::columns`] and [`crate::groups`].

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::arrays::{Floats, Integers};
use super::call::call;
use crate::{columns, groups};

type Numbers<'py> = Bound<'py, PyArray1<i64>>;

#[pyfunction]
fn group_rows<'py>(
    py: Python<'py>,
    columns: Vec<Integers>,
) -> PyResult<(Numbers<'py>, Numbers<'py>)> {
    let columns = columns.iter().map(Integers::as_slice).collect::<Result<Vec<_>, _>>()?;
    let groups = py.detach(|| groups::group_rows(&columns))?;
    Ok((groups.codes.into_pyarray(py), groups.first.into_pyarray(py)))
}

#[pyfunction]
fn repeats<'py>(
    py: Python<'py>,
    groups: Integers,
    values: Integers,
) -> PyResult<(Numbers<'py>, Numbers<'py>)> {
    let (groups, values) = (groups.as_slice()?, values.as_slice()?);
    let repeats = py.detach(|| groups::repeats(groups, values))?;
    Ok((repeats.earlier.into_pyarray(py), repeats.later.into_pyarray(py)))
}

#[pyfunction]
fn days<'py>(py: Python<'py>, times: Integers) -> PyResult<Numbers<'py>> {
    Ok(columns::days(times.as_slice()?).into_pyarray(py))
}

#[pyfunction]
fn outside<'py>(
    py: Python<'py>,
    values: Floats,
    low: f64,
    high: f64,
    whole: bool,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let values = values.as_slice()?;
    Ok(call(py, |context| Ok(columns::outside(context, values, low..=high, whole)))?
        .into_pyarray(py))
}

#[pyfunction]
fn rows_not_spaced<'py>(
    py: Python<'py>,
    hosts: Integers,
    guests: Integers,
    teams: usize,
    days: Integers,
    step: i64,
) -> PyResult<Numbers<'py>> {
    let sides = [hosts.as_slice()?, guests.as_slice()?];
    let rows = columns::rows_not_spaced(sides, teams, days.as_slice()?, step)?;
    Ok(rows.into_pyarray(py))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(days, module)?)?;
    module.add_function(wrap_pyfunction!(outside, module)?)?;
    module.add_function(wrap_pyfunction!(rows_not_spaced, module)?)?;
    module.add_function(wrap_pyfunction!(repeats, module)?)?;
    module.add_function(wrap_pyfunction!(group_rows, module)?)
}
