//! Bindings of [`crate::scoreline`].

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

use super::arrays::{Floats, Output, filled};
use crate::scoreline::{self, Rates};

#[pyfunction]
fn outcome_probabilities<'py>(
    py: Python<'py>,
    home_rate: Floats,
    away_rate: Floats,
    rho: Floats,
) -> PyResult<Output<'py>> {
    let (home, away, rho) = (home_rate.as_slice()?, away_rate.as_slice()?, rho.as_slice()?);
    filled(py, &[home_rate.shape(), &[3]].concat(), |context, out| {
        let rates = Rates::new(home, away, rho)?;
        scoreline::outcome_probabilities(context, rates, out.as_chunks_mut().0)
    })
}

/// For plain floats, where making the three arrays would cost more than the answer.
#[pyfunction]
fn pair_probabilities(
    py: Python<'_>,
    home_rate: f64,
    away_rate: f64,
    rho: f64,
) -> PyResult<Output<'_>> {
    let (home, away, rho) = ([home_rate], [away_rate], [rho]);
    filled(py, &[3], |context, out| {
        let rates = Rates::new(&home, &away, &rho)?;
        scoreline::outcome_probabilities(context, rates, out.as_chunks_mut().0)
    })
}

#[pyfunction]
fn scoreline_grids<'py>(
    py: Python<'py>,
    home_rate: Floats,
    away_rate: Floats,
    rho: Floats,
    max_goals: usize,
) -> PyResult<Output<'py>> {
    let rates = Rates::new(home_rate.as_slice()?, away_rate.as_slice()?, rho.as_slice()?)?;
    scoreline::grid_cells(rates.matches(), max_goals)?;
    filled(py, &[home_rate.shape(), &[max_goals + 1; 2]].concat(), |context, out| {
        scoreline::grids(context, rates, max_goals, out)
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(outcome_probabilities, module)?)?;
    module.add_function(wrap_pyfunction!(pair_probabilities, module)?)?;
    module.add_function(wrap_pyfunction!(scoreline_grids, module)?)
}
