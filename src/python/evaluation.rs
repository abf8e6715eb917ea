//! Bindings of [`crate::evaluation`].

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::call::call;
use crate::Error;
use crate::evaluation::{self, Sample, betting, margin, markets, scores};

type Floats<'py> = PyReadonlyArray1<'py, f64>;
type Integers<'py> = PyReadonlyArray1<'py, i64>;
type Outcomes<'py> = PyReadonlyArray1<'py, u8>;
type NewFloats<'py> = Bound<'py, PyArray1<f64>>;

fn margin_method(name: &str) -> Result<margin::Method, Error> {
    match name {
        "proportional" => Ok(margin::Method::Proportional),
        "additive" => Ok(margin::Method::Additive),
        "power" => Ok(margin::Method::Power),
        "odds_ratio" => Ok(margin::Method::OddsRatio),
        "shin" => Ok(margin::Method::Shin),
        _ => Err(Error::Invalid { name: "method", index: None, rule: "is not known" }),
    }
}

#[pyfunction]
fn implied_probabilities<'py>(
    py: Python<'py>,
    odds: Floats<'py>,
    outcomes: usize,
    method: &str,
) -> PyResult<NewFloats<'py>> {
    let (odds, method) = (odds.as_slice()?, margin_method(method)?);
    let fair = call(py, |context| margin::implied_probabilities(context, odds, outcomes, method))?;
    Ok(fair.into_pyarray(py))
}

#[pyfunction]
fn rates_from_odds<'py>(
    py: Python<'py>,
    odds: Floats<'py>,
    totals: Option<Floats<'py>>,
    rho: f64,
    method: &str,
) -> PyResult<NewFloats<'py>> {
    let (odds, method) = (odds.as_slice()?, margin_method(method)?);
    let totals = totals.as_ref().map(Floats::as_slice).transpose()?;
    let rates =
        call(py, |context| evaluation::rates_from_odds(context, odds, totals, rho, method))?;
    Ok(rates.into_flattened().into_pyarray(py))
}

#[pyfunction]
fn goal_spreads<'py>(
    py: Python<'py>,
    grids: Floats<'py>,
    rows: usize,
    columns: usize,
) -> PyResult<(NewFloats<'py>, NewFloats<'py>)> {
    let grids = grids.as_slice()?;
    let spreads = call(py, |context| markets::goal_spreads(context, grids, rows, columns))?;
    Ok((spreads.lead.into_pyarray(py), spreads.total.into_pyarray(py)))
}

/// The arguments of [`Sample::new`], as a tuple.
#[derive(FromPyObject)]
struct SampleArrays<'py>(Outcomes<'py>, Integers<'py>, Integers<'py>);

impl SampleArrays<'_> {
    fn sample<const N: usize>(&self) -> PyResult<Sample<'_, N>> {
        Ok(Sample::new(self.0.as_slice()?, self.1.as_slice()?, self.2.as_slice()?)?)
    }
}

/// Evaluates `$body` with the constant `N` set to the market's number of outcomes.
macro_rules! for_market {
    ($outcomes:expr, $body:expr) => {
        if $outcomes == 2 {
            const N: usize = 2;
            $body
        } else {
            const N: usize = 3;
            $body
        }
    };
}

#[pyfunction]
fn score_forecasts<'py>(
    py: Python<'py>,
    sample: SampleArrays<'py>,
    probabilities: Floats<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let (sample, probabilities) = (sample.sample()?, probabilities.as_slice()?.as_chunks().0);
    let scores = call(py, |_| scores::score(&sample, probabilities))?;
    let sums = PyDict::new(py);
    sums.set_item("daily_brier", scores.daily_brier.into_pyarray(py))?;
    sums.set_item("rps", scores.rps)?;
    sums.set_item("log_loss", scores.log_loss)?;
    sums.set_item("ruled_out", scores.ruled_out)?;
    Ok(sums)
}

#[pyfunction]
fn place_bets<'py>(
    py: Python<'py>,
    sample: SampleArrays<'py>,
    outcomes: usize,
    probabilities: Floats<'py>,
    odds: Floats<'py>,
    rules: (f64, f64, f64, Option<f64>, f64),
) -> PyResult<(Bound<'py, PyArray1<u8>>, NewFloats<'py>)> {
    let (probabilities, odds) = (probabilities.as_slice()?, odds.as_slice()?);
    let (min_edge, min_odds, max_odds, kelly, bankroll) = rules;
    let rules = betting::Rules { min_edge, min_odds, max_odds, kelly, bankroll };
    let bets = for_market!(outcomes, {
        let (sample, odds) = (sample.sample::<N>()?, odds.as_chunks().0);
        call(py, |_| betting::place(&sample, probabilities.as_chunks().0, odds, &rules))?
    });
    Ok((bets.picks.into_pyarray(py), bets.stakes.into_pyarray(py)))
}

#[pyfunction]
fn tally_bets<'py>(
    py: Python<'py>,
    sample: SampleArrays<'py>,
    outcomes: usize,
    bets: (Outcomes<'py>, Floats<'py>),
    odds: Floats<'py>,
    closing: Floats<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let (picks, stakes) = (bets.0.as_slice()?, bets.1.as_slice()?);
    let (odds, closing) = (odds.as_slice()?, closing.as_slice()?);
    let tally = for_market!(outcomes, {
        let (sample, odds) = (sample.sample::<N>()?, odds.as_chunks().0);
        call(py, |_| betting::tally(&sample, picks, stakes, odds, closing.as_chunks().0))?
    });
    let sums = PyDict::new(py);
    sums.set_item("daily_staked", tally.daily_staked.into_pyarray(py))?;
    sums.set_item("daily_profit", tally.daily_profit.into_pyarray(py))?;
    sums.set_item("bets", tally.bets)?;
    sums.set_item("stake_stake", tally.stake_stake)?;
    sums.set_item("stake_payout", tally.stake_payout)?;
    sums.set_item("stake_payout_payout", tally.stake_payout_payout)?;
    sums.set_item("stake_profit", tally.stake_profit)?;
    sums.set_item("profit_profit", tally.profit_profit)?;
    sums.set_item("closing_staked", tally.closing_staked)?;
    sums.set_item("closing_worth", tally.closing_worth)?;
    Ok(sums)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(implied_probabilities, module)?)?;
    module.add_function(wrap_pyfunction!(rates_from_odds, module)?)?;
    module.add_function(wrap_pyfunction!(goal_spreads, module)?)?;
    module.add_function(wrap_pyfunction!(score_forecasts, module)?)?;
    module.add_function(wrap_pyfunction!(place_bets, module)?)?;
    module.add_function(wrap_pyfunction!(tally_bets, module)?)
}
