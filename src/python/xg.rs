//! Bindings of [`crate::xg`].

use numpy::{Element, PyReadonlyArrayDyn};
use pyo3::prelude::*;

use super::arrays::{Floats, Output, filled};
use crate::error::check_length;
use crate::xg::{self, DETAILS, FEATURES, Markings, Network, Shots, UNITS};

type Singles<'py> = PyReadonlyArrayDyn<'py, f32>;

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

/// The numbers of a [`Network`].
#[derive(FromPyObject)]
struct NetworkArgument<'py> {
    /// A row of biases, a row of output weights, then a row for each feature and each numeric
    /// input.
    weights: Singles<'py>,
    levels: Vec<Singles<'py>>,
    intercepts: [f64; 1 << DETAILS],
}

/// The arrays of [`Shots`].
#[derive(FromPyObject)]
struct EncodedShots<'py> {
    depth: Floats<'py>,
    offset: Floats<'py>,
    codes: Vec<PyReadonlyArrayDyn<'py, u16>>,
    lookups: Vec<Vec<u16>>,
    numbers: Vec<Singles<'py>>,
}

#[pyfunction]
fn shot_xg<'py>(
    py: Python<'py>,
    network: NetworkArgument,
    shots: EncodedShots,
) -> PyResult<Output<'py>> {
    let weights = network.weights.as_slice()?;
    check_length("weights", weights.len(), (2 + FEATURES + shots.numbers.len()) * UNITS)?;
    let rows = weights.as_chunks().0;
    let (location, slopes) = rows[2..].split_first_chunk().expect("the length was checked");
    let levels: Vec<_> =
        slices(&network.levels)?.into_iter().map(|rows| rows.as_chunks().0).collect();
    let network = Network {
        bias: &rows[0],
        output: &rows[1],
        location,
        slopes,
        levels: &levels,
        intercepts: network.intercepts,
    };
    let shots = Shots {
        depth: shots.depth.as_slice()?,
        offset: shots.offset.as_slice()?,
        codes: &slices(&shots.codes)?,
        lookups: &shots.lookups.iter().map(Vec::as_slice).collect::<Vec<_>>(),
        numbers: &slices(&shots.numbers)?,
    };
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

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("XG_FEATURES", FEATURES)?;
    module.add("XG_UNITS", UNITS)?;
    module.add_function(wrap_pyfunction!(pitch_positions, module)?)?;
    module.add_function(wrap_pyfunction!(location_features, module)?)?;
    module.add_function(wrap_pyfunction!(shot_xg, module)?)?;
    module.add_function(wrap_pyfunction!(goal_tails, module)?)
}
