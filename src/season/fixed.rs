//! Fixtures whose scoring probabilities are the same in every season.
//!
//! Goals are drawn by inverse transform: they are the number of steps of the cumulative
//! distribution that a uniform draw exceeds. Each draw has 15 bits of its own, and takes its lower
//! bits from a value that a few thousand seasons share. So comparisons are 16 bits wide, yet no
//! probability is rounded.

use fearless_simd::{i16x32, prelude::*};

use super::batch::Goals;
use crate::limits::MAX_GOALS;
use crate::rng::{Rng, substream, uniform};
use crate::scoreline::{Rates, poisson, usable_rho};
use crate::shots::{Sides, goal_distribution};
use crate::{Context, Result};

/// A tail with less probability than this would not show in the most simulations allowed.
const NEGLIGIBLE: f64 = 1e-12;

/// How likely each score of a fixture is.
#[derive(Debug, Clone)]
pub struct Scoring {
    home: Vec<f64>,
    away: Vec<f64>,
    /// The probability of no away goal given 0 home goals and given 1, if those differ.
    away_blank: Option<[f64; 2]>,
}

impl Scoring {
    /// Poisson goals with Dixon and Coles's correction, for each of some fixtures.
    ///
    /// # Errors
    /// If the lengths differ or a value is out of range.
    pub fn at_rates(home: &[f64], away: &[f64], rho: &[f64]) -> Result<Vec<Self>> {
        Rates::new(home, away, rho)?;
        let scoring = |((&home, &away), &rho): ((&f64, &f64), &f64)| {
            let rho = usable_rho(home, away, rho);
            // The correction keeps both marginals: it only moves the away side between 0 and 1.
            let blank = [1.0 - home * away * rho, 1.0 + away * rho].map(|tau| tau * (-away).exp());
            Self {
                home: cumulative(poisson(home)),
                away: cumulative(poisson(away)),
                away_blank: (rho != 0.0).then_some(blank),
            }
        };
        Ok(home.iter().zip(away).zip(rho.iter().cycle()).map(scoring).collect())
    }

    /// A Bernoulli trial on each chance, for each of some matches.
    ///
    /// # Errors
    /// As [`goal_distribution`].
    pub fn of_shots(context: &Context, sides: Sides) -> Result<Vec<Self>> {
        let steps = |side| goal_distribution(context, sides.side(side)).map(cumulative);
        let scoring =
            |m| Ok(Self { home: steps(2 * m)?, away: steps(2 * m + 1)?, away_blank: None });
        (0..sides.matches()).map(scoring).collect()
    }

    pub(super) fn steps(&self) -> usize {
        self.home.len() + self.away.len()
    }
}

/// The cumulative probabilities of 0, 1, 2 ... goals, ending in exactly 1.
fn cumulative(probabilities: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let sums = probabilities.into_iter().take(MAX_GOALS).scan(0.0, |sum, probability| {
        *sum += probability;
        Some(*sum)
    });
    sums.take_while(|&sum| sum < 1.0 - NEGLIGIBLE).chain([1.0]).collect()
}

/// The steps of every fixture, given the draws' shared lower bits.
pub(super) struct Sampler {
    steps: Vec<i16>,
    fixtures: Vec<Steps>,
}

struct Steps {
    home: usize,
    away: usize,
    away_blank: Option<[i16; 2]>,
}

impl Sampler {
    pub fn new(fixtures: &[Scoring], key: u64) -> Self {
        let mut steps = Vec::new();
        let mut add = |cumulative: &[f64], low_bits: f64| {
            let all = cumulative.iter().map(|&probability| step(probability, low_bits));
            let start = steps.len();
            // The first is kept even if no draw can pass it, since rho may lower it.
            steps.extend(all.enumerate().map_while(|(k, s)| (k == 0 || s < i16::MAX).then_some(s)));
            steps.len() - start
        };
        let prepare = |(index, scoring): (usize, &Scoring)| {
            let [home, away] = [0, 1].map(|side| uniform(substream(key, 2 * index as u64 + side)));
            Steps {
                home: add(&scoring.home, home),
                away: add(&scoring.away, away),
                away_blank: scoring.away_blank.map(|blank| blank.map(|blank| step(blank, away))),
            }
        };
        let fixtures = fixtures.iter().enumerate().map(prepare).collect();
        Self { steps, fixtures }
    }

    /// Plays every fixture once in each lane.
    #[inline(always)]
    pub fn play<S: Simd>(&self, simd: S, rng: &mut Rng<S>, scores: &mut [[Goals<S>; 2]]) {
        let mut rest = self.steps.as_slice();
        for (fixture, score) in self.fixtures.iter().zip(scores) {
            let (home_steps, away_steps);
            (home_steps, rest) = rest.split_at(fixture.home);
            (away_steps, rest) = rest.split_at(fixture.away);

            let none = [i16x32::splat(simd, 0); 2];
            let home = count_passed(draw(rng), home_steps, none);
            let draws = draw(rng);
            let away = if let Some([after_none, after_one]) = fixture.away_blank {
                let mut first = none;
                for ((first, home), draws) in first.iter_mut().zip(home).zip(draws) {
                    let mut step = i16x32::splat(simd, away_steps[0]);
                    step = home.simd_eq(1).select(i16x32::splat(simd, after_one), step);
                    step = home.simd_eq(0).select(i16x32::splat(simd, after_none), step);
                    *first -= draws.simd_gt(step).to_vector();
                }
                count_passed(draws, &away_steps[1..], first)
            } else {
                count_passed(draws, away_steps, none)
            };
            *score = [home, away];
        }
    }
}

/// The highest 15-bit draw that, with `low_bits` in (0, 1] after it, is at most `probability`.
fn step(probability: f64, low_bits: f64) -> i16 {
    ((probability * 32_768.0 + (1.0 - low_bits)) as i32 - 1).min(i16::MAX.into()) as i16
}

#[inline(always)]
fn draw<S: Simd>(rng: &mut Rng<S>) -> Goals<S> {
    [rng.bits().bitcast::<i16x32<S>>() & i16::MAX, rng.bits().bitcast::<i16x32<S>>() & i16::MAX]
}

#[inline(always)]
fn count_passed<S: Simd>(draws: Goals<S>, steps: &[i16], mut count: Goals<S>) -> Goals<S> {
    for &step in steps {
        for (count, draws) in count.iter_mut().zip(draws) {
            *count -= draws.simd_gt(step).to_vector();
        }
    }
    count
}
