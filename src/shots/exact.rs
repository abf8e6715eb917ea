//! The exact answer: a side's goals follow the Poisson-binomial distribution of its shots.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::{Sides, check_match};
use crate::error::{check_length, check_range};
use crate::{Context, Result};

const LANES: usize = 8;
const MATCHES_PER_TASK: usize = 256;

/// The probability of each number of goals, from 0 to one for every shot.
///
/// # Errors
/// If an xG is not from 0 to 1.
pub fn goal_distribution(context: &Context, xg: &[f64]) -> Result<Vec<f64>> {
    check_range("xg", xg, 0.0..=1.0)?;
    Ok(dispatch!(context.level, simd => {
        let mut distributions = Distributions::default();
        distributions.fill(simd, &[xg]);
        distributions.goals[..=xg.len()].iter().map(|lanes| lanes[0]).collect()
    }))
}

/// The probability of every scoreline of one match, a row for each number of home goals.
///
/// # Errors
/// If an xG is not from 0 to 1, or a side has too many shots.
pub fn exact_grid(context: &Context, home: &[f64], away: &[f64]) -> Result<Vec<f64>> {
    check_match(home, away)?;
    let (home, away) = (goal_distribution(context, home)?, goal_distribution(context, away)?);
    Ok(home.iter().flat_map(|p| away.iter().map(move |q| p * q)).collect())
}

/// Writes each match's home, draw and away probabilities.
///
/// # Errors
/// If `out` does not have a row for each match, or the call is interrupted.
pub fn exact_outcomes(context: &Context, sides: Sides, out: &mut [[f64; 3]]) -> Result<()> {
    check_length("out", out.len(), sides.matches())?;
    let nanos = 60.0 * out.len() as f64;
    context.for_each(nanos, out.chunks_mut(MATCHES_PER_TASK).enumerate(), |(task, out)| {
        dispatch!(context.level, simd => fill_outcomes(simd, sides, task * MATCHES_PER_TASK, out));
        Ok(())
    })
}

#[inline(always)]
fn fill_outcomes<S: Simd>(simd: S, sides: Sides, first_match: usize, out: &mut [[f64; 3]]) {
    let (mut home, mut away) = (Distributions::default(), Distributions::default());
    let zero = f64x8::splat(simd, 0.0);
    for (group, out) in out.chunks_mut(LANES).enumerate() {
        let first_side = 2 * (first_match + group * LANES);
        for (distributions, side) in [(&mut home, first_side), (&mut away, first_side + 1)] {
            let shots: [_; LANES] = std::array::from_fn(|lane| sides.side(side + 2 * lane));
            distributions.fill(simd, &shots);
        }
        let (mut win, mut draw, mut loss) = (zero, zero, zero);
        let (mut home_fewer, mut away_fewer) = (zero, zero);
        for goals in 0..home.goals.len().max(away.goals.len()) {
            let p = *home.goals.get(goals).unwrap_or(&zero);
            let q = *away.goals.get(goals).unwrap_or(&zero);
            win = p.mul_add(away_fewer, win);
            draw = p.mul_add(q, draw);
            loss = q.mul_add(home_fewer, loss);
            home_fewer += p;
            away_fewer += q;
        }
        // Rounding can carry a near certainty just past 1.
        let (win, draw, loss) = (win.min(1.0), draw.min(1.0), loss.min(1.0));
        for (lane, row) in out.iter_mut().enumerate() {
            *row = [win[lane], draw[lane], loss[lane]];
        }
    }
}

/// The goal distributions of several sides, one in each lane.
struct Distributions<S: Simd> {
    shots: Vec<[f64; LANES]>,
    goals: Vec<f64x8<S>>,
}

impl<S: Simd> Default for Distributions<S> {
    fn default() -> Self {
        Self { shots: Vec::new(), goals: Vec::new() }
    }
}

impl<S: Simd> Distributions<S> {
    /// Shorter sides are padded with shots of 0, which change no bit of their answer.
    #[inline(always)]
    fn fill(&mut self, simd: S, sides: &[&[f64]]) {
        let most = sides.iter().map(|shots| shots.len()).max().unwrap_or(0).next_multiple_of(2);
        self.shots.clear();
        self.shots.resize(most, [0.0; LANES]);
        for (lane, shots) in sides.iter().enumerate().take(LANES) {
            for (row, &xg) in self.shots.iter_mut().zip(*shots) {
                row[lane] = xg;
            }
        }
        let (zero, one) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 1.0));
        self.goals.clear();
        self.goals.resize(most + 1, zero);
        self.goals[0] = one;
        // Two shots a pass halve the loads and stores.
        for (pass, pair) in self.shots.chunks_exact(2).enumerate() {
            let (p, q) = (f64x8::load_array(simd, pair[0]), f64x8::load_array(simd, pair[1]));
            let (neither, both) = ((one - p) * (one - q), p * q);
            let either = p.mul_add(one - q, q * (one - p));
            let (mut one_fewer, mut two_fewer) = (zero, zero);
            for cell in &mut self.goals[..2 * pass + 3] {
                let before = *cell;
                *cell = before.mul_add(neither, one_fewer.mul_add(either, two_fewer * both));
                (two_fewer, one_fewer) = (one_fewer, before);
            }
        }
    }
}
