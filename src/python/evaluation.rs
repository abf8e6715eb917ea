//! Bindings of [`crate::evaluation`].

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::call::call;
use super::choices::Market;
use crate::evaluation::{self, Sample, betting, margin, markets, scores};

type Floats<'py> = PyReadonlyArray1<'py, f64>;
type Integers<'py> = PyReadonlyArray1<'py, i64>;
type Outcomes<'py> = PyReadonlyArray1<'py, u8>;
type NewFloats<'py> = Bound<'py, PyArray1<f64>>;

#[pyfunction]
fn implied_probabilities<'py>(
    py: Python<'py>,
    odds: Floats<'py>,
    outcomes: usize,
    method: margin::Method,
) -> PyResult<NewFloats<'py>> {
    let odds = odds.as_slice()?;
    let fair = call(py, |context| margin::implied_probabilities(context, odds, outcomes, method))?;
    Ok(fair.into_pyarray(py))
}

#[pyfunction]
fn rates_from_odds<'py>(
    py: Python<'py>,
    odds: Floats<'py>,
    totals: Option<Floats<'py>>,
    rho: f64,
    method: margin::Method,
) -> PyResult<NewFloats<'py>> {
    let odds = odds.as_slice()?;
    let totals = totals.as_ref().map(Floats::as_slice).transpose()?;
    let rates =
        call(py, |context| evaluation::rates_from_odds(context, odds, totals, rho, method))?;
    Ok(rates.into_flattened().into_pyarray(py))
}

/// For each grid, the probability of each home lead and of each total.
#[derive(IntoPyObject)]
struct Spreads<'py> {
    lead: NewFloats<'py>,
    total: NewFloats<'py>,
}

#[pyfunction]
fn goal_spreads<'py>(
    py: Python<'py>,
    grids: Floats<'py>,
    rows: usize,
    columns: usize,
) -> PyResult<Spreads<'py>> {
    let grids = grids.as_slice()?;
    let spreads = call(py, |context| markets::goal_spreads(context, grids, rows, columns))?;
    Ok(Spreads { lead: spreads.lead.into_pyarray(py), total: spreads.total.into_pyarray(py) })
}

/// The arguments of [`Sample::new`].
#[derive(FromPyObject)]
struct SampleArgument<'py> {
    winners: Outcomes<'py>,
    rows: Integers<'py>,
    offsets: Integers<'py>,
}

impl SampleArgument<'_> {
    fn borrowed<const N: usize>(&self) -> PyResult<Sample<'_, N>> {
        Ok(Sample::new(self.winners.as_slice()?, self.rows.as_slice()?, self.offsets.as_slice()?)?)
    }
}

/// Evaluates `$body` with the constant `N` set to the market's number of outcomes.
macro_rules! for_market {
    ($market:expr, $body:expr) => {
        match $market {
            Market::Totals => {
                const N: usize = 2;
                $body
            }
            Market::Result => {
                const N: usize = 3;
                $body
            }
        }
    };
}

/// See [`scores::Scores`].
#[derive(IntoPyObject)]
struct Scores<'py> {
    daily_brier: NewFloats<'py>,
    rps: f64,
    log_loss: f64,
    ruled_out: usize,
}

#[pyfunction]
fn score_forecasts<'py>(
    py: Python<'py>,
    sample: SampleArgument<'py>,
    probabilities: Floats<'py>,
) -> PyResult<Scores<'py>> {
    let (sample, probabilities) = (sample.borrowed()?, probabilities.as_slice()?.as_chunks().0);
    let scores::Scores { daily_brier, rps, log_loss, ruled_out } =
        call(py, |_| scores::score(&sample, probabilities))?;
    Ok(Scores { daily_brier: daily_brier.into_pyarray(py), rps, log_loss, ruled_out })
}

/// See [`betting::Bets`]. It goes out as a dict, and comes back as one.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Bets<'py> {
    picks: Bound<'py, PyArray1<u8>>,
    stakes: NewFloats<'py>,
}

#[pyfunction]
fn place_bets<'py>(
    py: Python<'py>,
    sample: SampleArgument<'py>,
    market: Market,
    probabilities: Floats<'py>,
    odds: Floats<'py>,
    rules: betting::Rules,
) -> PyResult<Bets<'py>> {
    let (probabilities, odds) = (probabilities.as_slice()?, odds.as_slice()?);
    let bets = for_market!(market, {
        let (sample, odds) = (sample.borrowed::<N>()?, odds.as_chunks().0);
        call(py, |_| betting::place(&sample, probabilities.as_chunks().0, odds, &rules))?
    });
    Ok(Bets { picks: bets.picks.into_pyarray(py), stakes: bets.stakes.into_pyarray(py) })
}

/// See [`betting::Tally`].
#[derive(IntoPyObject)]
struct Tally<'py> {
    daily_staked: NewFloats<'py>,
    daily_profit: NewFloats<'py>,
    bets: usize,
    stake_stake: f64,
    stake_payout: f64,
    stake_payout_payout: f64,
    stake_profit: f64,
    profit_profit: f64,
    closing_staked: f64,
    closing_worth: f64,
}

#[pyfunction]
fn tally_bets<'py>(
    py: Python<'py>,
    sample: SampleArgument<'py>,
    market: Market,
    bets: Bets<'py>,
    odds: Floats<'py>,
    closing: Floats<'py>,
) -> PyResult<Tally<'py>> {
    let (picks, stakes) = (bets.picks.try_readonly()?, bets.stakes.try_readonly()?);
    let (picks, stakes) = (picks.as_slice()?, stakes.as_slice()?);
    let (odds, closing) = (odds.as_slice()?, closing.as_slice()?);
    let tally = for_market!(market, {
        let (sample, odds) = (sample.borrowed::<N>()?, odds.as_chunks().0);
        call(py, |_| betting::tally(&sample, picks, stakes, odds, closing.as_chunks().0))?
    });
    Ok(Tally {
        daily_staked: tally.daily_staked.into_pyarray(py),
        daily_profit: tally.daily_profit.into_pyarray(py),
        bets: tally.bets,
        stake_stake: tally.stake_stake,
        stake_payout: tally.stake_payout,
        stake_payout_payout: tally.stake_payout_payout,
        stake_profit: tally.stake_profit,
        profit_profit: tally.profit_profit,
        closing_staked: tally.closing_staked,
        closing_worth: tally.closing_worth,
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(implied_probabilities, module)?)?;
    module.add_function(wrap_pyfunction!(rates_from_odds, module)?)?;
    module.add_function(wrap_pyfunction!(goal_spreads, module)?)?;
    module.add_function(wrap_pyfunction!(score_forecasts, module)?)?;
    module.add_function(wrap_pyfunction!(place_bets, module)?)?;
    module.add_function(wrap_pyfunction!(tally_bets, module)?)
}
