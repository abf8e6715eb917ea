//! One Bernoulli trial for each shot and simulation, 512 simulations to a vector.
//!
//! Each bit of a vector is one simulation. Its uniform draw is compared with the xG one binary
//! digit at a time, so most trials are decided by a few random bits. Goals are counted in bit
//! planes: plane `i` holds bit `i` of every simulation's count.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{dispatch, prelude::*, u64x8};

use super::{Sides, check_match};
use crate::error::{check_count, check_length};
use crate::limits::{MAX_SHOTS, MAX_SIMS};
use crate::rng::{Rng, substream, uniform};
use crate::{Context, Result};

const BLOCK: u64 = 512;
/// Simulations that share a random stream. Fixed, so that threads cannot change the answer.
const BATCH: u64 = 128 * BLOCK;
/// Digits compared before checking for undecided trials, which one block in eight still has.
const DIGITS: usize = 12;
const PLANES: usize = MAX_SHOTS.ilog2() as usize + 1;
const NANOS_PER_TRIAL: f64 = 0.06;

/// The uniform draw in (0, 1] of every shot in one game, home shots first. A shot is a goal when
/// its draw is at or below its xG.
///
/// # Errors
/// If an xG is not from 0 to 1, or a side has too many shots.
pub fn replay(home: &[f64], away: &[f64], seed: u64) -> Result<Vec<f64>> {
    check_match(home, away)?;
    Ok((0..home.len() + away.len()).map(|shot| uniform(substream(seed, shot as u64))).collect())
}

/// How often each scoreline of one match came up, a row for each number of home goals.
///
/// # Errors
/// If an xG, a side's number of shots or `n_sims` is out of range, or the call is interrupted.
pub fn simulate_grid(
    context: &Context,
    home: &[f64],
    away: &[f64],
    n_sims: u64,
    seed: u64,
) -> Result<Vec<u64>> {
    check_match(home, away)?;
    check_count("n_sims", n_sims, 1..=MAX_SIMS)?;
    let nanos = NANOS_PER_TRIAL * n_sims as f64 * (home.len() + away.len() + 20) as f64;
    let columns = away.len() + 1;
    let start = || Scorelines { counts: vec![0; (home.len() + 1) * columns], columns };
    let mut total = start().counts;
    let parts =
        context.run(nanos, batches(substream(seed, 0), n_sims), start, |tally, batch| {
            dispatch!(context.level, simd => play(simd, home, away, batch, tally));
            Ok(())
        })?;
    for part in parts {
        total.iter_mut().zip(part.counts).for_each(|(total, count)| *total += count);
    }
    Ok(total)
}

/// Writes each match's home, draw and away frequencies. A match's random stream depends on `seed`
/// and its key alone; without `keys`, its key is its index.
///
/// # Errors
/// If `n_sims` is out of range, `keys` or `out` has the wrong length, or the call is interrupted.
pub fn simulate_outcomes(
    context: &Context,
    sides: Sides,
    keys: Option<&[u64]>,
    n_sims: u64,
    seed: u64,
    out: &mut [[f64; 3]],
) -> Result<()> {
    check_count("n_sims", n_sims, 1..=MAX_SIMS)?;
    check_length("out", out.len(), sides.matches())?;
    check_length("keys", keys.map_or(out.len(), <[u64]>::len), out.len())?;
    let nanos = NANOS_PER_TRIAL * n_sims.max(BLOCK) as f64 * sides.xg.len() as f64;
    let totals: Vec<[AtomicU64; 3]> = out.iter().map(|_| Default::default()).collect();
    let tasks = (0..out.len()).flat_map(|index| {
        let key = keys.map_or(index as u64, |keys| keys[index]);
        batches(substream(seed, key), n_sims).map(move |batch| (index, batch))
    });
    context.for_each(nanos, tasks, |(index, batch)| {
        let (home, away) = (sides.side(2 * index), sides.side(2 * index + 1));
        let mut tally = Outcomes::default();
        dispatch!(context.level, simd => play(simd, home, away, batch, &mut tally));
        let counts = [tally.wins, tally.draws, batch.sims - tally.wins - tally.draws];
        for (total, count) in totals[index].iter().zip(counts) {
            total.fetch_add(count, Relaxed);
        }
        Ok(())
    })?;
    for (row, counts) in out.iter_mut().zip(totals) {
        *row = counts.map(|count| count.into_inner() as f64 / n_sims as f64);
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Batch {
    key: u64,
    sims: u64,
}

fn batches(key: u64, n_sims: u64) -> impl Iterator<Item = Batch> {
    (0..n_sims.div_ceil(BATCH))
        .map(move |n| Batch { key: substream(key, n), sims: BATCH.min(n_sims - n * BATCH) })
}

#[inline(always)]
fn play<S: Simd>(simd: S, home: &[f64], away: &[f64], batch: Batch, tally: &mut impl Tally) {
    let planes = (home.len().max(away.len()).max(1).ilog2() as usize + 1).min(PLANES);
    let sides = [thresholds(home), thresholds(away)];
    let mut rng = Rng::new(simd, batch.key);
    let zero = u64x8::splat(simd, 0);
    let mut goals = [[zero; PLANES]; 2];
    for done in (0..batch.sims).step_by(BLOCK as usize) {
        for (shots, goals) in sides.iter().zip(&mut goals) {
            let goals = &mut goals[..planes];
            goals.fill(zero);
            for shot in shots {
                let mut carry = shot.goals(simd, &mut rng);
                for plane in goals.iter_mut() {
                    (*plane, carry) = (*plane ^ carry, *plane & carry);
                }
            }
        }
        let live = first_bits(simd, batch.sims - done);
        tally.add(&goals[0][..planes], &goals[1][..planes], live);
    }
}

/// Sorted, so that the order in which shots are listed does not change a seeded answer.
fn thresholds(xg: &[f64]) -> Vec<Threshold> {
    let mut digits: Vec<u64> = xg.iter().map(|xg| (xg * 2f64.powi(64)) as u64).collect();
    digits.sort_unstable();
    digits.into_iter().map(Threshold::new).collect()
}

#[inline(always)]
fn first_bits<S: Simd>(simd: S, count: u64) -> u64x8<S> {
    if count >= BLOCK {
        return u64x8::splat(simd, u64::MAX);
    }
    let word = |word: usize| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word as u64) as u32);
    u64x8::load_array(simd, std::array::from_fn(word))
}

/// An xG, stored as the positions at which its binary digits change.
///
/// A trial is decided at the first digit where its draw and the xG differ, and is a goal if the
/// xG's digit there is 1. So each undecided trial takes the xG's next digit as a provisional
/// result, which only needs flipping where that digit differs from the one before.
struct Threshold {
    changes: u64,
    /// The top bits of `changes`, each spread over a word.
    flips: [u64; DIGITS + 1],
}

impl Threshold {
    fn new(digits: u64) -> Self {
        let changes = digits ^ (digits >> 1);
        Self { changes, flips: std::array::from_fn(|digit| spread(changes, digit)) }
    }

    #[inline(always)]
    fn goals<S: Simd>(&self, simd: S, rng: &mut Rng<S>) -> u64x8<S> {
        let mut open = u64x8::splat(simd, u64::MAX);
        let mut goals = u64x8::splat(simd, self.flips[0]);
        for &flip in &self.flips[1..] {
            open &= rng.bits();
            goals ^= open & flip;
        }
        let mut digit = DIGITS + 1;
        while digit < 64 && any(open) {
            // Three at a time, so that one mispredicted branch nearly always ends it.
            for _ in 0..3 {
                open &= rng.bits();
                goals ^= open & spread(self.changes, digit);
                digit += 1;
            }
        }
        goals
    }
}

#[inline(always)]
fn spread(word: u64, place_from_top: usize) -> u64 {
    ((word << place_from_top) as i64 >> 63) as u64
}

#[inline(always)]
fn any<S: Simd>(bits: u64x8<S>) -> bool {
    let (low, high) = bits.split();
    !(low | high).simd_eq(0).all_true()
}

#[inline(always)]
fn count<S: Simd>(bits: u64x8<S>) -> u64 {
    bits.count_ones().reduce_sum()
}

/// Accumulates the goal counts of blocks of simulations. Only those in `live` are counted.
trait Tally {
    fn add<S: Simd>(&mut self, home: &[u64x8<S>], away: &[u64x8<S>], live: u64x8<S>);
}

#[derive(Default)]
struct Outcomes {
    wins: u64,
    draws: u64,
}

impl Tally for Outcomes {
    #[inline(always)]
    fn add<S: Simd>(&mut self, home: &[u64x8<S>], away: &[u64x8<S>], live: u64x8<S>) {
        let (mut ahead, mut level) = (u64x8::splat(live.simd, 0), live);
        for (&home, &away) in home.iter().zip(away).rev() {
            ahead |= level & home & !away;
            level &= !(home ^ away);
        }
        self.wins += count(ahead);
        self.draws += count(level);
    }
}

struct Scorelines {
    counts: Vec<u64>,
    columns: usize,
}

impl Tally for Scorelines {
    #[inline(always)]
    fn add<S: Simd>(&mut self, home: &[u64x8<S>], away: &[u64x8<S>], live: u64x8<S>) {
        let (mut rows, mut columns) = (Vec::with_capacity(16), Vec::with_capacity(16));
        split_by_goals(home, live, &mut rows);
        split_by_goals(away, live, &mut columns);
        for &(home_goals, row) in &rows {
            for &(away_goals, column) in &columns {
                self.counts[home_goals * self.columns + away_goals] += count(row & column);
            }
        }
    }
}

/// Lists each goal count that occurs, with the simulations that have it.
#[inline(always)]
fn split_by_goals<S: Simd>(planes: &[u64x8<S>], live: u64x8<S>, out: &mut Vec<(usize, u64x8<S>)>) {
    out.push((0, live));
    for (bit, &plane) in planes.iter().enumerate().rev() {
        for index in 0..out.len() {
            let (goals, members) = out[index];
            let (with, without) = (members & plane, members & !plane);
            if !any(without) {
                out[index].0 |= 1 << bit;
            } else if any(with) {
                out[index].1 = without;
                out.push((goals | 1 << bit, with));
            }
        }
    }
}
