//! Home, draw and away probabilities, to 1e-12 at any rate.
//!
//! Only the draw and the weaker side's win are summed. Both die away with the weaker side's goals,
//! so its rate alone sets the number of terms, however high the other is.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::{Rates, poisson};
use crate::error::check_length;
use crate::math::{exp, inverse_factorials};
use crate::{Context, Result};

const LANES: usize = 8;
const MATCHES_PER_TASK: usize = 4096;
/// Terms, and the rate up to which a Poisson tail beyond them is below 2e-13.
const SHORT: (usize, f64) = (20, 2.1);
const LONG: (usize, f64) = (36, 7.5);
const INVERSE_FACTORIALS: [f64; LONG.0] = inverse_factorials();

/// Writes each match's home, draw and away probabilities.
///
/// # Errors
/// If `out` does not have a row for each match, or the call is interrupted.
pub fn outcome_probabilities(context: &Context, rates: Rates, out: &mut [[f64; 3]]) -> Result<()> {
    check_length("out", out.len(), rates.matches())?;
    let nanos = 6.0 * out.len() as f64;
    context.for_each(nanos, out.chunks_mut(MATCHES_PER_TASK).enumerate(), |(task, out)| {
        dispatch!(context.level, simd => fill(simd, rates, task * MATCHES_PER_TASK, out));
        Ok(())
    })
}

#[inline(always)]
fn fill<S: Simd>(simd: S, rates: Rates, first: usize, out: &mut [[f64; 3]]) {
    let (groups, rest) = out.as_chunks_mut::<LANES>();
    for (start, rows) in (first..).step_by(LANES).zip(groups.iter_mut()) {
        let home = f64x8::from_slice(simd, &rates.home[start..start + LANES]);
        let away = f64x8::from_slice(simd, &rates.away[start..start + LANES]);
        write(outcomes(simd, home, away, rho(simd, rates, start, LANES)), rows);
    }
    if !rest.is_empty() {
        let (start, count) = (first + groups.len() * LANES, rest.len());
        let home = padded(simd, &rates.home[start..start + count]);
        let away = padded(simd, &rates.away[start..start + count]);
        write(outcomes(simd, home, away, rho(simd, rates, start, count)), rest);
    }
}

#[inline(always)]
fn padded<S: Simd>(simd: S, values: &[f64]) -> f64x8<S> {
    let mut lanes = [0.0; LANES];
    lanes[..values.len()].copy_from_slice(values);
    f64x8::load_array(simd, lanes)
}

#[inline(always)]
fn rho<S: Simd>(simd: S, rates: Rates, start: usize, count: usize) -> Option<f64x8<S>> {
    if rates.rho == [0.0] {
        return None;
    }
    let mut lanes = [0.0; LANES];
    for (index, lane) in (start..).zip(&mut lanes[..count]) {
        *lane = rates.rho(index);
    }
    Some(f64x8::load_array(simd, lanes))
}

#[inline(always)]
fn write<S: Simd>([win, draw, loss]: [f64x8<S>; 3], rows: &mut [[f64; 3]]) {
    for (lane, row) in rows.iter_mut().enumerate() {
        *row = [win[lane], draw[lane], loss[lane]];
    }
}

/// A lane's own rates choose its method, so no bit of its answer depends on its neighbours.
#[inline(always)]
fn outcomes<S: Simd>(
    simd: S,
    home: f64x8<S>,
    away: f64x8<S>,
    rho: Option<f64x8<S>>,
) -> [f64x8<S>; 3] {
    let (weak, strong) = (home.min(away), home.max(away));
    let goalless = exp(simd, -(home + away));
    let (mut upset, mut draw) = series::<S, { SHORT.0 }>(simd, weak, strong, goalless);
    let high = weak.simd_gt(SHORT.1);
    if high.any_true() {
        let long = series::<S, { LONG.0 }>(simd, weak, strong, goalless);
        (upset, draw) = (high.select(long.0, upset), high.select(long.1, draw));
        if weak.simd_gt(LONG.1).any_true() {
            (upset, draw) = sum_highest(simd, *weak, *strong, *upset, *draw);
        }
    }
    if let Some(rho) = rho {
        let moved = rho * home * away * goalless;
        upset = (upset + moved).max(0.0);
        draw = (draw - moved - moved).max(0.0);
    }
    let draw = draw.min(1.0);
    let favourite = (f64x8::splat(simd, 1.0) - draw - upset).max(0.0);
    [home.simd_gt(away).select(favourite, upset), draw, away.simd_gt(home).select(favourite, upset)]
}

/// The weaker side's win and the draw, by Horner's rule from the highest score down.
#[inline(always)]
fn series<S: Simd, const TERMS: usize>(
    simd: S,
    weak: f64x8<S>,
    strong: f64x8<S>,
    goalless: f64x8<S>,
) -> (f64x8<S>, f64x8<S>) {
    let product = weak * strong;
    let zero = f64x8::splat(simd, 0.0);
    let (mut more_goals, mut upset, mut draw) = (zero, zero, zero);
    for &weight in INVERSE_FACTORIALS[..TERMS].iter().rev() {
        upset = upset.mul_add(product, more_goals * weight);
        draw = draw.mul_add(product, weight * weight);
        more_goals = more_goals.mul_add(weak, weight);
    }
    (upset * weak * goalless, draw * goalless)
}

/// Sums term by term the lanes whose rates are beyond the series.
#[inline(always)]
fn sum_highest<S: Simd>(
    simd: S,
    weak: [f64; LANES],
    strong: [f64; LANES],
    mut upset: [f64; LANES],
    mut draw: [f64; LANES],
) -> (f64x8<S>, f64x8<S>) {
    for lane in (0..LANES).filter(|&lane| weak[lane] > LONG.1) {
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
