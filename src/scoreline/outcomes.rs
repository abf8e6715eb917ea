//! Home, draw and away probabilities, to 1e-12 at any rate.
//!
//! Only the draw and the weaker side's win are summed. The terms of both shrink as the weaker
//! side's goals rise, so its rate alone sets the number of terms, however high the other is.

use std::ops::Range;

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::{Rates, poisson, usable_rho};
use crate::error::check_length;
use crate::limits::MAX_RATE;
use crate::math::{exp, inverse_factorials};
use crate::{Context, Result};

const LANES: usize = 8;
const MATCHES_PER_TASK: usize = 1024;
const INVERSE_FACTORIALS: [f64; LONG.weak_terms] = inverse_factorials();

/// Where to truncate a series, and the highest rates at which the error is then below 5e-13.
#[derive(Clone, Copy)]
struct Cutoff {
    weak_terms: usize,
    strong_terms: usize,
    weak_rate: f64,
    rate_product: f64,
}

const SHORT: Cutoff =
    Cutoff { weak_terms: 20, strong_terms: 15, weak_rate: 2.2, rate_product: 8.0 };
const LONG: Cutoff =
    Cutoff { weak_terms: 36, strong_terms: 36, weak_rate: 7.5, rate_product: f64::INFINITY };

/// Writes each match's home, draw and away probabilities.
///
/// # Errors
/// If a rate is out of range, `out` does not have a row for each match, or the call is interrupted.
pub fn outcome_probabilities(context: &Context, rates: Rates, out: &mut [[f64; 3]]) -> Result<()> {
    check_length("out", out.len(), rates.matches())?;
    let nanos = 6.0 * out.len() as f64;
    context.for_each(nanos, out.chunks_mut(MATCHES_PER_TASK).enumerate(), |(task, out)| {
        dispatch!(context.level, simd => fill(simd, rates, task * MATCHES_PER_TASK, out))
    })
}

#[inline(always)]
fn fill<S: Simd>(simd: S, rates: Rates, first: usize, out: &mut [[f64; 3]]) -> Result<()> {
    let stretch = first..first + out.len();
    let (whole, rest) = out.as_chunks_mut();
    for (start, rows) in (first..).step_by(LANES).zip(whole) {
        *rows = outcomes(simd, rates, start..start + LANES);
    }
    if !rest.is_empty() {
        let rows = outcomes(simd, rates, stretch.end - rest.len()..stretch.end);
        rest.copy_from_slice(&rows[..rest.len()]);
    }
    rates.check(stretch)
}

#[inline(always)]
fn outcomes<S: Simd>(simd: S, rates: Rates, matches: Range<usize>) -> [[f64; 3]; LANES] {
    let home = padded(simd, &rates.home[matches.clone()]);
    let away = padded(simd, &rates.away[matches.clone()]);
    let goalless = exp(simd, -(home + away));
    let (mut upset, mut draw) = upset_and_draw(simd, home.min(away), home.max(away), goalless);
    if rates.rho != [0.0] {
        let mut rho = match rates.rho {
            &[rho] => f64x8::splat(simd, rho),
            each => padded(simd, &each[matches]),
        };
        for lane in 0..LANES {
            rho[lane] = usable_rho(home[lane], away[lane], rho[lane]);
        }
        // The correction moves the same probability from each of 0-0 and 1-1 to each of 1-0 and
        // 0-1.
        let moved = rho * home * away * goalless;
        (upset, draw) = ((upset + moved).max(0.0), (draw - moved - moved).max(0.0));
    }
    let draw = draw.min(1.0);
    let favourite = (f64x8::splat(simd, 1.0) - draw - upset).max(0.0);
    let win = home.simd_gt(away).select(favourite, upset);
    let loss = away.simd_gt(home).select(favourite, upset);
    std::array::from_fn(|lane| [win[lane], draw[lane], loss[lane]])
}

#[inline(always)]
fn padded<S: Simd>(simd: S, values: &[f64]) -> f64x8<S> {
    if let Some(&whole) = values.first_chunk() {
        return f64x8::load_array(simd, whole);
    }
    let mut lanes = [0.0; LANES];
    lanes[..values.len()].copy_from_slice(values);
    f64x8::load_array(simd, lanes)
}

/// Each lane's method depends only on its own rates, so other lanes never change its answer.
#[inline(always)]
fn upset_and_draw<S: Simd>(
    simd: S,
    weak: f64x8<S>,
    strong: f64x8<S>,
    goalless: f64x8<S>,
) -> (f64x8<S>, f64x8<S>) {
    let short = series(simd, SHORT, weak, strong, goalless);
    let high = weak.simd_gt(SHORT.weak_rate) | (weak * strong).simd_gt(SHORT.rate_product);
    if !high.any_true() {
        return short;
    }
    let long = series(simd, LONG, weak, strong, goalless);
    let (upset, draw) = (high.select(long.0, short.0), high.select(long.1, short.1));
    if !weak.simd_gt(LONG.weak_rate).any_true() {
        return (upset, draw);
    }
    sum_highest(simd, *weak, *strong, *upset, *draw)
}

/// The weaker side's win and the draw, by Horner's rule from the highest score down.
#[inline(always)]
fn series<S: Simd>(
    simd: S,
    cutoff: Cutoff,
    weak: f64x8<S>,
    strong: f64x8<S>,
    goalless: f64x8<S>,
) -> (f64x8<S>, f64x8<S>) {
    let product = weak * strong;
    let zero = f64x8::splat(simd, 0.0);
    let (mut more_goals, mut upset, mut draw) = (zero, zero, zero);
    for &weight in INVERSE_FACTORIALS[cutoff.strong_terms..cutoff.weak_terms].iter().rev() {
        more_goals = more_goals.mul_add(weak, weight);
    }
    for &weight in INVERSE_FACTORIALS[..cutoff.strong_terms].iter().rev() {
        upset = upset.mul_add(product, more_goals * weight);
        draw = draw.mul_add(product, weight * weight);
        more_goals = more_goals.mul_add(weak, weight);
    }
    (upset * weak * goalless, draw * goalless)
}

/// Sums term by term the lanes whose rates are too high for the truncated series.
#[inline(always)]
fn sum_highest<S: Simd>(
    simd: S,
    weak: [f64; LANES],
    strong: [f64; LANES],
    mut upset: [f64; LANES],
    mut draw: [f64; LANES],
) -> (f64x8<S>, f64x8<S>) {
    for lane in (0..LANES).filter(|&lane| weak[lane] > LONG.weak_rate && weak[lane] <= MAX_RATE) {
        let terms = (weak[lane] + 9.0 * weak[lane].sqrt()) as usize + 12;
        let mut fewer = 0.0;
        (upset[lane], draw[lane]) = (0.0, 0.0);
        for (p, q) in poisson(weak[lane]).zip(poisson(strong[lane])).take(terms) {
            upset[lane] += p * fewer;
            draw[lane] += p * q;
            fewer += q;
        }
    }
    (f64x8::load_array(simd, upset), f64x8::load_array(simd, draw))
}
