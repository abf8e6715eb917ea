//! Bindings of [`crate::text`].

use std::borrow::Cow;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::call::call;
use crate::text::{self, Table};

/// The cells of delimited UTF-8 text whose first row is the header.
#[pyclass(frozen, module = "xgkit._core")]
struct TextTable(Table);

#[pymethods]
impl TextTable {
    #[new]
    fn new(py: Python<'_>, text: &[u8], delimiter: u8) -> PyResult<Self> {
        call(py, |context| Table::split(context, text, delimiter)).map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.row_places.len()
    }

    #[getter]
    fn header(&self) -> Vec<String> {
        self.0.header.clone()
    }

    #[getter]
    fn first_long_row(&self) -> Option<usize> {
        self.0.first_long_row
    }

    #[getter]
    fn first_open_quote(&self) -> Option<usize> {
        self.0.first_open_quote
    }

    #[getter]
    fn unfinished_width(&self) -> Option<usize> {
        self.0.unfinished_width
    }

    fn row_place(&self, row: usize) -> Option<usize> {
        self.0.row_places.get(row).copied()
    }

    fn numbers<'py>(&self, py: Python<'py>, column: usize) -> Option<Bound<'py, PyArray1<f64>>> {
        self.0.numbers(column).map(|numbers| numbers.into_pyarray(py))
    }

    fn labels<'py>(
        &self,
        py: Python<'py>,
        column: usize,
    ) -> (Bound<'py, PyArray1<i64>>, Vec<Cow<'_, str>>) {
        let labels = self.0.labels(column);
        let texts = labels.texts.into_iter().map(String::from_utf8_lossy);
        (labels.codes.into_pyarray(py), texts.collect())
    }
}

/// The deepest nesting of lists and objects in JSON text.
#[pyfunction]
fn json_depth(py: Python<'_>, text: &[u8]) -> usize {
    py.detach(|| text::json_depth(text))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<TextTable>()?;
    module.add_function(wrap_pyfunction!(json_depth, module)?)
}
