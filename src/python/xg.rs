//! Bindings of [`crate::xg`].

use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArrayDyn};
use pyo3::prelude::*;

use super::arrays::{Floats, Integers, Output, filled};
use super::call::call;
use crate::error::check_length;
use crate::xg::{self, DETAILS, FEATURES, Markings, Network, Shots, UNITS};

type Singles<'py> = PyReadonlyArrayDyn<'py, f32>;
type Distinct<'py> = Option<(Bound<'py, PyArray1<u16>>, Vec<usize>)>;

fn slices<'a, T: Element>(arrays: &'a [PyReadonlyArrayDyn<T>]) -> PyResult<Vec<&'a [T]>> {
    arrays.iter().map(|array| Ok(array.as_slice()?)).collect()
}

#[pyfunction]
fn pitch_positions<'py>(
    py: Python<'py>,
    coordinates: Floats,
    origin: f64,
    units: [f64; 4],
    metres: [f64; 4],
) -> PyResult<Output<'py>> {
    let (coordinates, markings) = (coordinates.as_slice()?, Markings { origin, units, metres });
    filled(py, &[coordinates.len()], |context, out| {
        xg::positions(context, &markings, coordinates, out)
    })
}

/// A row for each shot: its features, then the factor on its odds for being out of range.
#[pyfunction]
fn location_features<'py>(py: Python<'py>, depth: Floats, offset: Floats) -> PyResult<Output<'py>> {
    let (depth, offset) = (depth.as_slice()?, offset.as_slice()?);
    check_length("offset", offset.len(), depth.len())?;
    filled(py, &[depth.len(), FEATURES + 1], |_, out| {
        for ((row, &depth), &offset) in out.chunks_mut(FEATURES + 1).zip(depth).zip(offset) {
            let (features, reach) = xg::features(depth, offset);
            row[..FEATURES].copy_from_slice(&features.map(f64::from));
            row[FEATURES] = f64::from(reach);
        }
        Ok(())
    })
}

/// `weights` has the rows bias, output, one for each feature, then one for each of `numbers`.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
fn shot_xg<'py>(
    py: Python<'py>,
    weights: Singles,
    levels: Vec<Singles>,
    intercepts: [f64; 1 << DETAILS],
    depth: Floats,
    offset: Floats,
    codes: Vec<PyReadonlyArrayDyn<u16>>,
    lookups: Vec<Vec<u16>>,
    numbers: Vec<Singles>,
) -> PyResult<Output<'py>> {
    let weights = weights.as_slice()?;
    check_length("weights", weights.len(), (2 + FEATURES + numbers.len()) * UNITS)?;
    let rows = weights.as_chunks().0;
    let (location, slopes) = rows[2..].split_first_chunk().expect("the length was checked");
    let levels: Vec<_> = slices(&levels)?.into_iter().map(|rows| rows.as_chunks().0).collect();
    let network =
        Network { bias: &rows[0], output: &rows[1], location, slopes, levels: &levels, intercepts };
    let (codes, numbers) = (&slices(&codes)?, &slices(&numbers)?);
    let lookups = &lookups.iter().map(Vec::as_slice).collect::<Vec<_>>();
    let shots =
        Shots { depth: depth.as_slice()?, offset: offset.as_slice()?, codes, lookups, numbers };
    filled(py, &[shots.depth.len()], |context, out| xg::shot_xg(context, &network, &shots, out))
}

#[pyfunction]
fn goal_tails<'py>(
    py: Python<'py>,
    xg: Floats,
    offsets: Vec<usize>,
    goals: Vec<usize>,
) -> PyResult<Output<'py>> {
    let xg = xg.as_slice()?;
    filled(py, &[goals.len(), 2], |context, out| {
        xg::goal_tails(context, xg, &offsets, &goals, out.as_chunks_mut().0)
    })
}

fn distinct(py: Python<'_>, found: Option<xg::Distinct>) -> Distinct<'_> {
    found.map(|(codes, firsts)| (codes.into_pyarray(py), firsts))
}

/// Objects are told apart by identity, so the GIL stays held.
#[pyfunction]
fn distinct_objects<'py>(py: Python<'py>, cells: PyReadonlyArray1<Py<PyAny>>) -> Distinct<'py> {
    let cells = cells.as_array();
    distinct(py, xg::distinct(cells.len(), |row| Some(cells[row].as_ptr().addr() as u128)))
}

#[pyfunction]
fn distinct_hashes<'py>(py: Python<'py>, hashes: PyReadonlyArray1<u64>) -> PyResult<Distinct<'py>> {
    let hashes = hashes.as_slice()?;
    Ok(distinct(py, call(py, |_| Ok(xg::distinct(hashes.len(), |row| Some(hashes[row].into()))))?))
}

#[pyfunction]
fn distinct_words<'py>(
    py: Python<'py>,
    text: PyReadonlyArray1<u8>,
    ends: Integers,
) -> PyResult<Distinct<'py>> {
    let (text, ends) = (text.as_slice()?, ends.as_slice()?);
    Ok(distinct(py, call(py, |_| Ok(xg::distinct_words(text, ends)))?))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("XG_FEATURES", FEATURES)?;
    module.add("XG_UNITS", UNITS)?;
    module.add_function(wrap_pyfunction!(pitch_positions, module)?)?;
    module.add_function(wrap_pyfunction!(location_features, module)?)?;
    module.add_function(wrap_pyfunction!(shot_xg, module)?)?;
    module.add_function(wrap_pyfunction!(distinct_objects, module)?)?;
    module.add_function(wrap_pyfunction!(distinct_hashes, module)?)?;
    module.add_function(wrap_pyfunction!(distinct_words, module)?)?;
    module.add_function(wrap_pyfunction!(goal_tails, module)?)
}
