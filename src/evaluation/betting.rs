//! Chooses value bets, sizes their stakes and adds up their results.

use super::Sample;
use crate::{Error, Result};

/// Which bets to place, and for how much.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject))]
pub struct Rules {
    /// A bet needs `probability * odds - 1` above this, which must not be negative.
    pub min_edge: f64,
    /// The shortest odds to take.
    pub min_odds: f64,
    /// The longest odds to take.
    pub max_odds: f64,
    /// The fraction of the Kelly stake to bet, or `None` for one unit a bet.
    pub kelly: Option<f64>,
    /// The money at the start. It may be infinite for bets of one unit.
    pub bankroll: f64,
}

/// For each match of a table, the outcome backed and the stake, which is 0 for no bet.
#[derive(Debug, Clone, PartialEq)]
pub struct Bets {
    /// The outcome backed.
    pub picks: Vec<u8>,
    /// The stake.
    pub stakes: Vec<f64>,
}

/// Backs the outcome with the most edge in each match of the sample. NaN odds are never taken.
///
/// A day's bets are sized from the bankroll of that morning, and scaled down together if they
/// would need more than all of it; under fractional Kelly, more than that fraction of it.
///
/// # Errors
/// If `probabilities` or `odds` does not have a row for each match of the sample's table.
pub fn place<const N: usize>(
    sample: &Sample<N>,
    probabilities: &[[f64; N]],
    odds: &[[f64; N]],
    rules: &Rules,
) -> Result<Bets> {
    sample.check_column("probabilities", probabilities)?;
    sample.check_column("odds", odds)?;
    let (mut picks, mut stakes) = (vec![0; odds.len()], vec![0.0; odds.len()]);
    let mut bankroll = rules.bankroll;
    for day in sample.days() {
        let mut wanted = 0.0;
        for row in day.clone() {
            let (pick, edge) = best_edge(&probabilities[row], &odds[row], rules);
            let size = if rules.kelly.is_some() { edge / (odds[row][pick] - 1.0) } else { 1.0 };
            picks[row] = pick as u8;
            stakes[row] = select(edge > rules.min_edge, size, 0.0);
            wanted += stakes[row];
        }
        if bankroll.is_infinite() || wanted == 0.0 {
            continue;
        }
        let unit = match rules.kelly {
            Some(fraction) => fraction * bankroll / f64::max(wanted, 1.0),
            None => f64::min(bankroll / wanted, 1.0),
        };
        let (mut returns, left) = (0.0, bankroll - unit * wanted);
        for row in day {
            stakes[row] *= unit;
            let pick = usize::from(picks[row]);
            let won = (stakes[row] > 0.0) & (pick == sample.winner(row));
            returns += select(won, stakes[row] * odds[row][pick], 0.0);
        }
        // Once everything has been staked, rounding must not leave a tiny bankroll to bet with.
        bankroll = select(left > bankroll * 1e-12, left, 0.0) + returns;
    }
    Ok(Bets { picks, stakes })
}

/// Results and picks are close to random, so a branch on them would often be mispredicted.
#[inline(always)]
fn select(condition: bool, yes: f64, no: f64) -> f64 {
    f64::from_bits(std::hint::select_unpredictable(condition, yes.to_bits(), no.to_bits()))
}

/// The first outcome with the most edge among those at acceptable odds, and that edge.
#[inline(always)]
fn best_edge<const N: usize>(forecast: &[f64; N], odds: &[f64; N], rules: &Rules) -> (usize, f64) {
    let (mut pick, mut best) = (0, -1.0);
    for (outcome, (p, &price)) in forecast.iter().zip(odds).enumerate() {
        let edge = p * price - 1.0;
        let better = (edge > best) & (rules.min_odds <= price) & (price <= rules.max_odds);
        pick = std::hint::select_unpredictable(better, outcome, pick);
        best = select(better, edge, best);
    }
    (pick, best)
}

/// The sums over a sample's bets from which its yield, intervals and closing-line value follow.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tally {
    /// Each day's stakes.
    pub daily_staked: Vec<f64>,
    /// Each day's profit.
    pub daily_profit: Vec<f64>,
    /// The number of bets.
    pub bets: usize,
    /// The sum of stake x stake.
    pub stake_stake: f64,
    /// The sum of stake x payout, where the payout is what a win would return.
    pub stake_payout: f64,
    /// The sum of stake x payout x payout.
    pub stake_payout_payout: f64,
    /// The sum of stake x profit.
    pub stake_profit: f64,
    /// The sum of profit x profit.
    pub profit_profit: f64,
    /// The stakes of the bets that have a closing price.
    pub closing_staked: f64,
    /// What those bets were expected to return at the close.
    pub closing_worth: f64,
}

/// Settles the bets on the sample's matches. `closing` holds fair probabilities, or NaN.
///
/// # Errors
/// If a column does not have a row for each match of the sample's table, or a pick is no outcome.
pub fn tally<const N: usize>(
    sample: &Sample<N>,
    picks: &[u8],
    stakes: &[f64],
    odds: &[[f64; N]],
    closing: &[[f64; N]],
) -> Result<Tally> {
    sample.check_column("picks", picks)?;
    sample.check_column("stakes", stakes)?;
    sample.check_column("odds", odds)?;
    sample.check_column("closing", closing)?;
    let mut sums = Tally::default();
    for day in sample.days() {
        let (mut day_staked, mut day_profit) = (0.0, 0.0);
        for row in day {
            let (pick, stake) = (usize::from(picks[row]), stakes[row]);
            if pick >= N {
                let rule = "must be an outcome of the market";
                return Err(Error::Invalid { name: "picks", index: Some(row), rule });
            }
            let payout = select(stake > 0.0, stake * odds[row][pick], 0.0);
            let profit = select(pick == sample.winner(row), payout, 0.0) - stake;
            day_staked += stake;
            day_profit += profit;
            sums.bets += usize::from(stake > 0.0);
            sums.stake_stake += stake * stake;
            sums.stake_payout += stake * payout;
            sums.stake_payout_payout += stake * payout * payout;
            sums.stake_profit += stake * profit;
            sums.profit_profit += profit * profit;
            if !closing[row][pick].is_nan() {
                sums.closing_staked += stake;
                sums.closing_worth += payout * closing[row][pick];
            }
        }
        sums.daily_staked.push(day_staked);
        sums.daily_profit.push(day_profit);
    }
    Ok(sums)
}
