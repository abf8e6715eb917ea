//! Evaluates a network with one hidden layer of rectified linear units, without a one-hot matrix.

use fearless_simd::{dispatch, f32x16, f64x8, prelude::*};

use super::geometry::{FEATURES, features};
use crate::error::{check_length, check_range};
use crate::math::exp;
use crate::{Context, Error, Result};

/// The width of the hidden layer.
pub const UNITS: usize = 48;
/// The number of leading inputs (body part, situation and last action) for which level 0, "not
/// recorded", selects another intercept.
pub const DETAILS: usize = 3;

const LANES: usize = 16;
/// The number of shots that go through each stage together, few enough to stay in the L1 cache.
const BLOCK: usize = 64;
/// The number of shots that a thread takes at a time.
const TASK: usize = 256 * BLOCK;
const NANOS_PER_SHOT: f64 = 15.0;
/// Keeps every probability strictly between 0 and 1.
const MAX_LOG_ODDS: f64 = 20.0;

type Row = [f32; UNITS];
type Hidden<S> = [f32x16<S>; UNITS / LANES];

/// The fitted weights, as one row of [`UNITS`] for each input.
#[derive(Debug, Clone, Copy)]
pub struct Network<'a> {
    /// The hidden layer's biases.
    pub bias: &'a Row,
    /// A row for each feature of the location.
    pub location: &'a [Row; FEATURES],
    /// For each column of codes, a row for each level.
    pub levels: &'a [&'a [Row]],
    /// A row for each column of numbers.
    pub slopes: &'a [Row],
    /// The weight of each unit in the log odds.
    pub output: &'a Row,
    /// The intercept of the log odds. Bit `i` of its index is set if detail `i` is recorded.
    pub intercepts: [f64; 1 << DETAILS],
}

/// Columns of equal length that describe shots.
#[derive(Debug, Clone, Copy)]
pub struct Shots<'a> {
    /// Metres from the goal line.
    pub depth: &'a [f64],
    /// Metres from the middle of the pitch.
    pub offset: &'a [f64],
    /// A column of codes for each input. The numbering is the caller's own: see `lookups`.
    pub codes: &'a [&'a [u16]],
    /// For each column of codes, the row of [`Network::levels`] that each code stands for.
    pub lookups: &'a [&'a [u16]],
    /// Standardised numeric inputs, one column for each row of [`Network::slopes`].
    pub numbers: &'a [&'a [f32]],
}

/// Writes each shot's probability of being scored.
///
/// The answer is the same at any thread count, and to 1e-15 at any SIMD level.
///
/// # Errors
/// If lengths differ, a position is off any pitch, or a code has no row.
pub fn shot_xg(context: &Context, network: &Network, shots: &Shots, xg: &mut [f64]) -> Result<()> {
    check(network, shots, xg.len())?;
    let nanos = xg.len() as f64 * NANOS_PER_SHOT;
    context.for_each(nanos, xg.chunks_mut(TASK).enumerate(), |(task, xg)| {
        dispatch!(context.level, simd => {
            let loaded = Loaded::new(simd, network, shots);
            for (block, xg) in xg.chunks_mut(BLOCK).enumerate() {
                score_block(simd, &loaded, shots, task * TASK + block * BLOCK, xg);
            }
        });
        Ok(())
    })
}

fn check(network: &Network, shots: &Shots, count: usize) -> Result<()> {
    for (name, metres) in [("depth", shots.depth), ("offset", shots.offset)] {
        check_length(name, metres.len(), count)?;
        check_range(name, metres, 0.0..=1000.0)?;
    }
    check_length("codes", shots.codes.len(), network.levels.len())?;
    check_length("lookups", shots.lookups.len(), network.levels.len())?;
    let within = |codes: &[u16], count| codes.iter().fold(0, |most, &code| code.max(most)) < count;
    for (index, (codes, lookup)) in shots.codes.iter().zip(shots.lookups).enumerate() {
        check_length("codes", codes.len(), count)?;
        let counts = [lookup.len(), network.levels[index].len()].map(|n| n.min(0xffff) as u16);
        if !(within(codes, counts[0]) && within(lookup, counts[1])) {
            let rule = "holds a code that has no weights";
            return Err(Error::Invalid { name: "codes", index: Some(index), rule });
        }
    }
    check_length("numbers", shots.numbers.len(), network.slopes.len())?;
    shots.numbers.iter().try_for_each(|numbers| check_length("numbers", numbers.len(), count))
}

/// What one code of one input adds to a shot.
struct Level<S: Simd> {
    weights: Hidden<S>,
    /// Its bit in the index of [`Network::intercepts`], if it is a recorded detail.
    recorded: u8,
}

/// The weights as aligned vectors, with each column's rows in the order of its codes.
struct Loaded<S: Simd> {
    bias: Hidden<S>,
    location: [Hidden<S>; FEATURES],
    levels: Vec<Vec<Level<S>>>,
    slopes: Vec<Hidden<S>>,
    output: Hidden<S>,
    intercepts: [f64; 1 << DETAILS],
}

impl<S: Simd> Loaded<S> {
    #[inline(always)]
    fn new(simd: S, network: &Network, shots: &Shots) -> Self {
        let by_code = |(input, (rows, lookup)): (usize, (&&[Row], &&[u16]))| {
            let level = |&level: &u16| Level {
                weights: load(simd, &rows[usize::from(level)]),
                recorded: if input < DETAILS && level != 0 { 1 << input } else { 0 },
            };
            lookup.iter().map(level).collect()
        };
        Self {
            bias: load(simd, network.bias),
            location: network.location.map(|row| load(simd, &row)),
            levels: network.levels.iter().zip(shots.lookups).enumerate().map(by_code).collect(),
            slopes: network.slopes.iter().map(|row| load(simd, row)).collect(),
            output: load(simd, network.output),
            intercepts: network.intercepts,
        }
    }
}

#[inline(always)]
fn score_block<S: Simd>(simd: S, network: &Loaded<S>, shots: &Shots, first: usize, xg: &mut [f64]) {
    let count = xg.len().min(BLOCK);
    let (depth, offset) = (&shots.depth[first..][..count], &shots.offset[first..][..count]);
    let mut location = [[0.0; BLOCK]; FEATURES];
    let mut reach = [0.0; BLOCK];
    for shot in 0..count {
        let values;
        (values, reach[shot]) = features(depth[shot], offset[shot]);
        for (column, value) in location.iter_mut().zip(values) {
            column[shot] = value;
        }
    }

    let mut sums = [0.0; BLOCK];
    let mut log_odds = [0.0; BLOCK];
    // Two shots at a time keep the processor busier. An odd last shot is scored twice.
    for shot in (0..count).step_by(2) {
        let pair = [shot, (shot + 1).min(count - 1)];
        let (mut hidden, mut recorded) = ([network.bias; 2], [0; 2]);
        for (codes, levels) in shots.codes.iter().zip(&network.levels) {
            for (member, shot) in pair.into_iter().enumerate() {
                let level = &levels[usize::from(codes[first + shot])];
                add(&mut hidden[member], &level.weights, 1.0);
                recorded[member] |= level.recorded;
            }
        }
        for (numbers, row) in shots.numbers.iter().zip(&network.slopes) {
            for (hidden, shot) in hidden.iter_mut().zip(pair) {
                add(hidden, row, numbers[first + shot]);
            }
        }
        for (member, mut hidden) in hidden.into_iter().enumerate() {
            for (column, row) in location.iter().zip(&network.location) {
                add(&mut hidden, row, column[shot + member]);
            }
            sums[shot + member] = output(simd, hidden, &network.output);
            log_odds[shot + member] = network.intercepts[usize::from(recorded[member])];
        }
    }

    for (log_odds, sum) in log_odds.iter_mut().zip(sums) {
        *log_odds = (f64::from(sum) + *log_odds).clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS);
    }
    for lanes in log_odds.as_chunks_mut::<8>().0 {
        *lanes = exp(simd, f64x8::from_slice(simd, lanes)).into();
    }
    for ((xg, in_range), reach) in xg.iter_mut().zip(log_odds).zip(reach) {
        let odds = in_range * f64::from(reach);
        *xg = odds / (1.0 + odds);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> Hidden<S> {
    let mut vectors = [f32x16::splat(simd, 0.0); UNITS / LANES];
    for (vector, lanes) in vectors.iter_mut().zip(row.as_chunks::<LANES>().0) {
        *vector = f32x16::from_slice(simd, lanes);
    }
    vectors
}

/// Adds `value * row`. The multiply-add is not fused, so that it rounds alike at every SIMD level.
#[inline(always)]
fn add<S: Simd>(hidden: &mut Hidden<S>, row: &Hidden<S>, value: f32) {
    for (units, &weights) in hidden.iter_mut().zip(row) {
        *units += weights * value;
    }
}

/// Rectifies the units and sums them by weight, in an order that is the same at every SIMD level.
#[inline(always)]
fn output<S: Simd>(simd: S, hidden: Hidden<S>, weights: &Hidden<S>) -> f32 {
    let zero = f32x16::splat(simd, 0.0);
    let mut sums = zero;
    for (units, &weights) in hidden.into_iter().zip(weights) {
        sums += units.max(zero) * weights;
    }
    let (low, high) = sums.split();
    let (low, high) = (low + high).split();
    let [a, b, c, d]: [f32; 4] = (low + high).into();
    (a + c) + (b + d)
}
