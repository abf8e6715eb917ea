//! Fixtures played at ratings that each season draws afresh.
//!
//! Only correctly rounded operations are used, unfused, so every SIMD level gives the same goals.

use std::f32::consts::LOG2_E;

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

use super::batch::{Goals, LANES};
use crate::Result;
use crate::error::{check_length, check_range};
use crate::limits::MAX_RATE;
use crate::math::inverse_factorials;
use crate::rng::Rng;

/// Log ratings are cut off here, so that products of them stay finite.
const MAX_LOG: f32 = 20.0;
/// A higher rate is played in parts, since single precision could not sum its probabilities.
const MAX_PART: f32 = 8.0;
/// Goals are counted up to here without asking whether any lane needs it.
const USUAL_GOALS: usize = 6;

/// One number in each season of a batch.
type Numbers<S> = [f32x16<S>; LANES / 16];

/// A normal distribution over `[attack.., defence.., level, home advantage]`.
///
/// A side's log rate is the level plus its attack less the other's defence, plus the advantage
/// if it is at home. At a neutral venue each side has half of the advantage.
#[derive(Debug, Clone, Copy)]
pub struct Ratings<'a> {
    /// The mean.
    pub mean: &'a [f64],
    /// A lower-triangular square root of the covariance, by rows.
    pub factor: &'a [f64],
    /// Dixon and Coles's correction.
    pub rho: f64,
    /// For each fixture that is played at these ratings, whether its venue is neutral.
    pub neutral: &'a [bool],
}

impl Ratings<'_> {
    pub(super) fn check(&self, teams: usize) -> Result<()> {
        let (size, limit) = (2 * teams + 2, f64::from(MAX_LOG));
        check_length("the ratings' mean", self.mean.len(), size)?;
        check_length("the ratings' factor", self.factor.len(), size * size)?;
        check_range("the ratings' mean", self.mean, -limit..=limit)?;
        check_range("the ratings' factor", self.factor, -limit..=limit)?;
        check_range("rho", &[self.rho], -1.0..=1.0)
    }
}

pub(super) struct Sampler<'a, S: Simd> {
    ratings: &'a Ratings<'a>,
    factor: Vec<f32>,
    normals: Vec<Numbers<S>>,
    /// What each rating multiplies a rate by.
    multipliers: Vec<Numbers<S>>,
}

impl<'a, S: Simd> Sampler<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, ratings: &'a Ratings) -> Self {
        let zeros = vec![[f32x16::splat(simd, 0.0); LANES / 16]; ratings.mean.len()];
        let factor = ratings.factor.iter().map(|&weight| weight as f32).collect();
        Self { ratings, factor, normals: zeros.clone(), multipliers: zeros }
    }

    /// Draws each lane's ratings, and plays the fixtures between `home` and `away` at them.
    #[inline(always)]
    pub fn play(
        &mut self,
        simd: S,
        rng: &mut Rng<S>,
        (home, away): (&[i64], &[i64]),
        scores: &mut [[Goals<S>; 2]],
    ) {
        self.draw_ratings(simd, rng);
        let teams = self.multipliers.len() / 2 - 1;
        let (attack, rest) = self.multipliers.split_at(teams);
        let (leakiness, shared) = rest.split_at(teams);
        let (away_level, mut neutral_level, mut home_level) = (shared[0], shared[0], shared[0]);
        for (part, &advantage) in shared[1].iter().enumerate() {
            neutral_level[part] *= advantage.sqrt();
            home_level[part] *= advantage;
        }
        let rho = self.ratings.rho as f32;
        let fixtures = home.iter().zip(away).zip(self.ratings.neutral);
        for (((&home, &away), &neutral), score) in fixtures.zip(scores) {
            let (home, away) = (home as usize, away as usize);
            let (home_level, away_level) =
                if neutral { (&neutral_level, &neutral_level) } else { (&home_level, &away_level) };
            let mut goals = [[i32x16::splat(simd, 0); LANES / 16]; 2];
            for part in 0..LANES / 16 {
                let home_rate = home_level[part] * attack[home][part] * leakiness[away][part];
                let away_rate = away_level[part] * attack[away][part] * leakiness[home][part];
                let one = f32x16::splat(simd, 1.0);
                let home_goals = poisson(simd, rng, home_rate, one);
                let shift = away_rate * rho;
                let mut tau = home_goals.simd_eq(1).select(one + shift, one);
                tau = home_goals.simd_eq(0).select(one - shift * home_rate, tau);
                goals[0][part] = home_goals;
                goals[1][part] = poisson(simd, rng, away_rate, tau);
            }
            for (side, [a, b, c, d]) in score.iter_mut().zip(goals) {
                *side = [a.saturating_narrow(b), c.saturating_narrow(d)];
            }
        }
    }

    #[inline(always)]
    fn draw_ratings(&mut self, simd: S, rng: &mut Rng<S>) {
        for part in self.normals.as_flattened_mut() {
            *part = normal(simd, rng);
        }
        let size = self.normals.len();
        let defences = size / 2 - 1..size - 2;
        for (row, weights) in self.factor.chunks(size).enumerate() {
            let mut rating = [f32x16::splat(simd, self.ratings.mean[row] as f32); LANES / 16];
            for (&weight, normals) in weights[..=row].iter().zip(&self.normals) {
                for (rating, &normal) in rating.iter_mut().zip(normals) {
                    *rating += normal * weight;
                }
            }
            let sign = if defences.contains(&row) { -1.0 } else { 1.0 };
            for (multiplier, rating) in self.multipliers[row].iter_mut().zip(rating) {
                *multiplier = exp(simd, (rating * sign).max(-MAX_LOG).min(MAX_LOG));
            }
        }
    }
}

/// The sum of twelve random bytes, scaled to mean 0 and variance 1. Its distribution function is
/// within 0.003 of the normal's, and closer still once the factor has mixed several.
#[inline(always)]
fn normal<S: Simd>(simd: S, rng: &mut Rng<S>) -> f32x16<S> {
    let mut halves = u32x16::splat(simd, 0);
    for _ in 0..3 {
        let bytes = rng.bits().bitcast::<u32x16<S>>();
        halves += (bytes & 0x00ff_00ff) + ((bytes >> 8) & 0x00ff_00ff);
    }
    let sum = ((halves & 0xffff) + (halves >> 16)).bitcast::<i32x16<S>>();
    (sum - 6 * 255).to_float::<f32x16<S>>() * (1.0 / 256.0)
}

/// Poisson goals, except that `tau` times the usual chance of none is split from the chance of one.
#[inline(always)]
fn poisson<S: Simd>(simd: S, rng: &mut Rng<S>, rate: f32x16<S>, tau: f32x16<S>) -> i32x16<S> {
    if !rate.simd_gt(MAX_PART).any_true() {
        return invert(simd, rng, rate, tau);
    }
    let (mut left, mut tau) = (rate.min(MAX_RATE as f32), tau);
    let mut goals = i32x16::splat(simd, 0);
    while left.simd_gt(0.0).any_true() {
        let part = left.min(MAX_PART);
        goals += invert(simd, rng, part, tau);
        (left, tau) = (left - part, f32x16::splat(simd, 1.0));
    }
    goals
}

/// Counts the terms of the series of `e^rate` that a uniform share of `e^rate` outlasts.
#[inline(always)]
fn invert<S: Simd>(simd: S, rng: &mut Rng<S>, rate: f32x16<S>, tau: f32x16<S>) -> i32x16<S> {
    // Just short of 1, so that rounding never leaves a draw beyond the whole series.
    const SCALE: f32 = (1.0 - 2e-6) / (1u32 << 31) as f32;
    const MOST_GOALS: usize = 32;
    let bits = rng.bits().bitcast::<i32x16<S>>() & i32::MAX;
    let mut left = bits.to_float::<f32x16<S>>() * SCALE * exp(simd, rate);
    let mut term = rate;
    let one_at_most = rate + 1.0;
    let mut goals = -left.simd_gt(tau.min(one_at_most)).to_vector();
    left -= one_at_most;
    for k in 2..=USUAL_GOALS {
        goals -= left.simd_gt(0.0).to_vector();
        term *= rate * (1.0 / k as f32);
        left -= term;
    }
    for k in USUAL_GOALS + 1..=MOST_GOALS {
        let more = left.simd_gt(0.0);
        if !more.any_true() {
            break;
        }
        goals -= more.to_vector();
        term *= rate * (1.0 / k as f32);
        left -= term;
    }
    goals
}

/// `e^x` in single precision, for `x` within [`MAX_LOG`] of zero.
#[inline(always)]
fn exp<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    // Adding this rounds to a whole number and leaves it in the low bits.
    const ROUND: f32 = (3u32 << 22) as f32;
    const TAYLOR: [f64; 7] = inverse_factorials();
    let rounded = x * LOG2_E + ROUND;
    let rest = x - (rounded - ROUND) * std::f32::consts::LN_2;
    let mut series = f32x16::splat(simd, TAYLOR[6] as f32);
    for &coefficient in TAYLOR[..6].iter().rev() {
        series = series * rest + coefficient as f32;
    }
    (series.bitcast::<u32x16<S>>() + (rounded.bitcast::<u32x16<S>>() << 23)).bitcast()
}
