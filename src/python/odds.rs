//! Bindings of the kernels in [`crate::evaluation`] that work on odds and markets.

use numpy::{PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arrays::{Floats, Output, empty, filled};
use super::call::call;
use super::numbers::Numbers;
use crate::evaluation::markets::{self, GoalSpreads, LineBets, Shape};
use crate::evaluation::{self, formats, margin};

#[pyfunction]
fn implied_probabilities<'py>(
    py: Python<'py>,
    odds: Bound<'py, PyAny>,
    method: margin::Method,
) -> PyResult<Output<'py>> {
    let odds = Numbers::new("odds", odds)?;
    let (prices, &[.., outcomes @ 2..=usize::MAX]) = (odds.values()?, odds.shape()) else {
        let rule = "its last axis must hold the price of every outcome, such as [2.1, 3.4, 3.6]";
        return Err(odds.wrong_shape(rule));
    };
    filled(py, odds.shape(), |context, out| {
        margin::remove_margin(context, prices, outcomes, method, out)
    })
}

/// The home rates and then the away rates, and whether any priced match has none.
#[pyfunction]
fn rates_from_odds<'py>(
    py: Python<'py>,
    odds: Bound<'py, PyAny>,
    totals: Option<Bound<'py, PyAny>>,
    rho: f64,
    method: margin::Method,
) -> PyResult<(Output<'py>, bool)> {
    let odds = Numbers::new("odds", odds)?;
    let (prices, [matches @ .., 3]) = (odds.values()?, odds.shape()) else {
        return Err(odds.wrong_shape("its last axis must be home, draw and away"));
    };
    let totals = totals.map(|totals| Numbers::new("totals", totals)).transpose()?;
    if let Some(totals) =
        totals.as_ref().filter(|totals| totals.shape().split_last() != Some((&2, matches)))
    {
        let shape = PyTuple::new(py, [matches, &[2]].concat())?;
        let rule = format!("must have shape {shape}: over and under 2.5 for each match");
        return Err(totals.wrong_shape(&rule));
    }
    let (totals, mut unsolved) = (totals.as_ref().map(Numbers::values).transpose()?, false);
    let rates = filled(py, &[&[2], matches].concat(), |context, out| {
        let rates = evaluation::rates_from_odds(context, prices, totals, rho, method)?;
        for (index, (&[home, away], book)) in rates.iter().zip(prices.chunks(3)).enumerate() {
            (out[index], out[rates.len() + index]) = (home, away);
            unsolved |= home.is_nan() && !book.iter().any(|price| price.is_nan());
        }
        Ok(())
    })?;
    Ok((rates, unsolved))
}

/// Also gives the flat index of the first invalid price.
#[pyfunction]
fn convert_odds<'py>(
    py: Python<'py>,
    odds: Bound<'py, PyAny>,
    source: formats::Format,
    target: formats::Format,
) -> PyResult<(Output<'py>, Option<usize>)> {
    let odds = Numbers::new("odds", odds)?;
    let (prices, mut invalid) = (odds.values()?, None);
    let converted = filled(py, odds.shape(), |context, out| {
        invalid = formats::convert(context, prices, source, target, out)?;
        Ok(())
    })?;
    Ok((converted, invalid))
}

/// See [`GoalSpreads`]. `gap` is the furthest that a grid's sum is from 1.
#[derive(IntoPyObject)]
struct Spreads<'py> {
    /// The grids, as floats.
    cells: Option<Output<'py>>,
    lead: Output<'py>,
    total: Output<'py>,
    scoring: Output<'py>,
    highest_lead: usize,
    gap: f64,
}

#[pyfunction]
fn goal_spreads<'py>(py: Python<'py>, grid: Bound<'py, PyAny>) -> PyResult<Spreads<'py>> {
    let grid = Numbers::new("grid", grid)?;
    let (cells, [matches @ .., rows, columns]) = (grid.values()?, grid.shape()) else {
        return Err(grid.wrong_shape(
            "must have an axis for each side's goals; make one with \
             scoreline_grid(home_rate, away_rate), or give a table of forecasts",
        ));
    };
    let shape = Shape { rows: *rows, columns: *columns };
    let new = |width| empty(py, &[matches, &[width]].concat());
    let (lead, total, scoring) = (new(shape.width())?, new(shape.width())?, new(2)?);
    let mut writers = (lead.readwrite(), total.readwrite(), scoring.readwrite());
    let out = GoalSpreads {
        lead: writers.0.as_slice_mut()?,
        total: writers.1.as_slice_mut()?,
        scoring: writers.2.as_slice_mut()?.as_chunks_mut().0,
    };
    let gap = call(py, |context| markets::goal_spreads(context, cells, shape, out))?;
    Ok(Spreads {
        cells: grid.array(),
        lead,
        total,
        scoring,
        highest_lead: shape.highest_lead(),
        gap,
    })
}

/// See [`LineBets`]. Gives the five endings: numbers for one match, and arrays for many.
#[pyfunction]
fn settle<'py>(
    chances: Floats<'py>,
    line: Bound<'py, PyAny>,
    zero: f64,
    direction: f64,
    wins_after: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    let (line, (&width, matches)) =
        (Numbers::new("line", line)?, chances.shape().split_last().unwrap_or((&1, &[])));
    let bets = LineBets {
        chances: chances.as_slice()?,
        width,
        lines: line.values()?,
        zero,
        direction,
        wins_after,
    };
    let (py, shape) = (chances.py(), [&[5], matches].concat());
    let endings = filled(py, &shape, |_, out| markets::settle(bets, out))?;
    let ending = |at: usize| endings.get_item(at);
    (ending(0)?, ending(1)?, ending(2)?, ending(3)?, ending(4)?).into_pyobject(py)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(implied_probabilities, module)?)?;
    module.add_function(wrap_pyfunction!(rates_from_odds, module)?)?;
    module.add_function(wrap_pyfunction!(convert_odds, module)?)?;
    module.add_function(wrap_pyfunction!(goal_spreads, module)?)?;
    module.add_function(wrap_pyfunction!(settle, module)?)
}
