//! Normal and Poisson draws in every lane of a batch, in single precision.
//!
//! Only correctly rounded operations are used, so every SIMD level gives the same draws.
//! Each step runs over the whole batch before the next, which hides its latency.

use std::f32::consts::{LN_2, LOG2_E};

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

use super::batch::PARTS;
use crate::limits::MAX_RATE;
use crate::math::inverse_factorials;
use crate::rng::Rng;

/// A higher rate is drawn in pieces, since single precision could not sum its probabilities.
const MAX_PIECE: f32 = 8.0;
/// Goals up to this number are always counted, without checking whether any lane needs it.
const USUAL_GOALS: usize = 6;
/// The most goals from one piece, which would exceed it at most once in 10^10 draws.
const MOST_GOALS: usize = 32;
const TAYLOR: [f64; MOST_GOALS + 1] = inverse_factorials();

/// One real number in each season of a batch.
pub(super) type Reals<S> = [f32x16<S>; PARTS];
type Counts<S> = [i32x16<S>; PARTS];

/// The sum of twelve random bytes, scaled to mean 0 and variance 1. Its distribution function is
/// within 0.003 of the normal's, and closer still once the factor has mixed several.
#[inline(always)]
pub(super) fn normal<S: Simd>(simd: S, rng: &mut Rng<S>) -> f32x16<S> {
    let mut halves = u32x16::splat(simd, 0);
    for _ in 0..3 {
        let bytes = rng.bits().bitcast::<u32x16<S>>();
        halves += (bytes & 0x00ff_00ff) + ((bytes >> 8) & 0x00ff_00ff);
    }
    let sum = ((halves & 0xffff) + (halves >> 16)).bitcast::<i32x16<S>>();
    (sum - 6 * 255).to_float::<f32x16<S>>() * (1.0 / 256.0)
}

/// Poisson goals, with the probability of 0 multiplied by `tau` and that of 1 taking up the change.
#[inline(always)]
pub(super) fn poisson<S: Simd>(
    simd: S,
    rng: &mut Rng<S>,
    rate: &Reals<S>,
    tau: &Reals<S>,
) -> Counts<S> {
    let (mut rest, mut piece, mut tau) = (*rate, *rate, *tau);
    let mut goals = [i32x16::splat(simd, 0); PARTS];
    loop {
        let is_last = !any_above(&rest, MAX_PIECE);
        if is_last {
            piece = rest;
        } else {
            for (rest, piece) in rest.iter_mut().zip(&mut piece) {
                *piece = rest.min(MAX_PIECE);
                *rest = rest.min(MAX_RATE as f32) - *piece;
            }
        }
        invert(simd, rng, &piece, &tau, &mut goals);
        if is_last {
            return goals;
        }
        tau.fill(f32x16::splat(simd, 1.0));
    }
}

/// Inverse transform sampling: adds a goal for each partial sum of the series of `e^rate` that a
/// uniform draw from 0 to `e^rate` exceeds.
#[inline(always)]
fn invert<S: Simd>(
    simd: S,
    rng: &mut Rng<S>,
    rate: &Reals<S>,
    tau: &Reals<S>,
    goals: &mut Counts<S>,
) {
    // Just short of 1, so that rounding never leaves a draw beyond the whole series.
    const SCALE: f32 = (1.0 - 2e-6) / (1u32 << 31) as f32;
    let (mut left, mut power) = (exp(simd, rate), *rate);
    for part in 0..PARTS {
        let bits = rng.bits().bitcast::<i32x16<S>>() & i32::MAX;
        let share = bits.to_float::<f32x16<S>>() * SCALE * left[part];
        let one_at_most = rate[part] + 1.0;
        goals[part] -= share.simd_gt(tau[part].min(one_at_most)).to_vector();
        left[part] = share - one_at_most;
    }
    let mut series = (&mut left, &mut power, goals);
    for k in 2..=USUAL_GOALS {
        take_term(k, rate, &mut series);
    }
    for k in USUAL_GOALS + 1..=MOST_GOALS {
        if !any_above(series.0, 0.0) {
            break;
        }
        take_term(k, rate, &mut series);
    }
}

/// Adds a `k`th goal in the lanes whose draw is still positive, and subtracts the `k`th term.
#[inline(always)]
fn take_term<S: Simd>(
    k: usize,
    rate: &Reals<S>,
    (left, power, goals): &mut (&mut Reals<S>, &mut Reals<S>, &mut Counts<S>),
) {
    for part in 0..PARTS {
        // Comparing as integers keeps the CPU's busy multiplication ports free.
        goals[part] -= left[part].bitcast::<i32x16<S>>().simd_gt(0).to_vector();
        power[part] *= rate[part];
        left[part] = power[part].mul_add_precise(-TAYLOR[k] as f32, left[part]);
    }
}

#[inline(always)]
fn any_above<S: Simd>([a, b, c, d]: &Reals<S>, limit: f32) -> bool {
    a.max(*b).max(c.max(*d)).simd_gt(limit).any_true()
}

/// `e^x`, for `x` from -80 to 80.
#[inline(always)]
pub(super) fn exp<S: Simd>(simd: S, x: &Reals<S>) -> Reals<S> {
    // Adding this rounds to an integer and leaves it in the low bits.
    const ROUND: f32 = (3u32 << 22) as f32;
    let (mut twos, mut rest) = (*x, *x);
    for (twos, rest) in twos.iter_mut().zip(&mut rest) {
        *twos = twos.mul_add_precise(LOG2_E, ROUND);
        *rest = (*twos - ROUND).mul_add_precise(-LN_2, *rest);
    }
    let mut series = [f32x16::splat(simd, TAYLOR[6] as f32); PARTS];
    for &coefficient in TAYLOR[..6].iter().rev() {
        for (series, &rest) in series.iter_mut().zip(&rest) {
            *series = series.mul_add_precise(rest, coefficient as f32);
        }
    }
    for (series, twos) in series.iter_mut().zip(twos) {
        *series = (series.bitcast::<u32x16<S>>() + (twos.bitcast::<u32x16<S>>() << 23)).bitcast();
    }
    series
}
