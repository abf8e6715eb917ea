//! Bindings of [`crate::rolling`].

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

use super::arrays::{Floats, Integers, Output, filled, optional};
use super::choices::Weighting;
use crate::rolling::{self, Average, Reach, Table};

#[pyfunction]
#[pyo3(signature = (
    values, groups, group_count, *, average, window, min_periods, current=false, periods=None
))]
#[allow(clippy::too_many_arguments)]
fn rolling_means<'py>(
    values: Floats<'py>,
    groups: Integers,
    group_count: usize,
    average: Weighting,
    window: f64,
    min_periods: usize,
    current: bool,
    periods: Option<Integers>,
) -> PyResult<Output<'py>> {
    let columns = values.shape().get(1).copied().unwrap_or(1);
    let table =
        Table { values: values.as_slice()?, columns, groups: groups.as_slice()?, group_count };
    let average = match average {
        Weighting::Exponential => Average::Exponential { span: window },
        Weighting::Simple => Average::Simple { window: window as usize },
    };
    let reach = match optional(periods.as_ref())? {
        Some(periods) => Reach::EarlierPeriods(periods),
        None if current => Reach::Current,
        None => Reach::Earlier,
    };
    filled(values.py(), values.shape(), |context, out| {
        rolling::means(context, table, average, reach, min_periods, out)
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(rolling_means, module)?)
}
