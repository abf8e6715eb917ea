//! Proper scoring rules for home, draw and away forecasts. Lower is better.

use super::Sample;
use crate::Result;

/// Log loss raises lower probabilities to this, so that one result cannot make it infinite.
pub const LEAST_PROBABILITY: f64 = 1e-6;

const CERTAIN: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// The sums of a forecaster's scores over a sample.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scores {
    /// Each day's Brier score: squared errors, summed over the three outcomes.
    pub daily_brier: Vec<f64>,
    /// The ranked probability score: squared errors of the cumulative probabilities, halved.
    pub rps: f64,
    /// Minus the natural log of the probability of the result.
    pub log_loss: f64,
    /// Results that were given less than [`LEAST_PROBABILITY`].
    pub ruled_out: usize,
}

/// Scores `probabilities`, which has a row for each match of the sample's table.
///
/// # Errors
/// If it has another length.
pub fn score(sample: &Sample<3>, probabilities: &[[f64; 3]]) -> Result<Scores> {
    sample.check_column("probabilities", probabilities)?;
    let mut scores = Scores::default();
    // A logarithm costs more than all the rest, so it is only taken before the product underflows.
    let mut likelihood = 1.0;
    for day in sample.days() {
        let (mut brier, mut ends) = (0.0, 0.0);
        for row in day {
            let (forecast, winner) = (probabilities[row], sample.winner(row));
            let [home, draw, away] = [0, 1, 2].map(|k| (forecast[k] - CERTAIN[winner][k]).powi(2));
            brier += home + draw + away;
            ends += home + away;
            scores.ruled_out += usize::from(forecast[winner] < LEAST_PROBABILITY);
            likelihood *= forecast[winner].max(LEAST_PROBABILITY);
            if likelihood < 1e-290 {
                scores.log_loss -= f64::ln(likelihood);
                likelihood = 1.0;
            }
        }
        scores.daily_brier.push(brier);
        scores.rps += ends / 2.0;
    }
    scores.log_loss -= f64::ln(likelihood);
    Ok(scores)
}
