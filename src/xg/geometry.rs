//! Converts a provider's coordinates to metres, and metres to the features of a shot's location.

use fearless_simd::dispatch;

use crate::error::check_length;
use crate::{Context, Error, Result};

/// The number of values that describe a shot's location.
pub const FEATURES: usize = 6;

/// Half the width of the goal, in metres like the constants below.
const HALF_GOAL: f32 = 3.66;
/// Shots from further out are too rare to fit, so their xG is scaled from one at this distance.
const RANGE: f32 = 35.0;
/// Likewise for shots from wider than this, where a cross is recorded as a shot only if it goes in.
const WIDTH: f32 = 16.0;
/// Depths are raised to this, as the goal's angle is undefined at the posts themselves.
const LEAST_DEPTH: f32 = 0.1;

/// Where a pitch's lines are along one axis, as increasing distances from a common origin.
#[derive(Debug, Clone, Copy)]
pub struct Markings {
    /// The coordinate that distances are measured from.
    pub origin: f64,
    /// Each line's distance in the provider's units.
    pub units: [f64; 4],
    /// Each line's distance in metres.
    pub metres: [f64; 4],
}

/// Writes each coordinate's distance from the origin in metres, interpolating linearly between
/// markings and extrapolating beyond the last.
///
/// # Errors
/// If the lengths differ or the markings do not increase.
pub fn positions(
    context: &Context,
    markings: &Markings,
    coordinates: &[f64],
    metres: &mut [f64],
) -> Result<()> {
    check_length("metres", metres.len(), coordinates.len())?;
    // A piecewise-linear map is a sum of ramp functions, so no search for a segment is needed.
    let mut ramps = [(0.0, 0.0); 4];
    let (mut unit, mut metre, mut slope) = (0.0, 0.0, 0.0);
    for (index, ramp) in ramps.iter_mut().enumerate() {
        let (next_unit, next_metre) = (markings.units[index], markings.metres[index]);
        if !(next_unit > unit && next_metre > metre) {
            return Err(Error::Invalid { name: "markings", index: Some(index), rule: "must rise" });
        }
        let next_slope = (next_metre - metre) / (next_unit - unit);
        *ramp = (unit, next_slope - slope);
        (unit, metre, slope) = (next_unit, next_metre, next_slope);
    }
    let origin = markings.origin;
    dispatch!(context.level, _simd => {
        for (metres, coordinate) in metres.iter_mut().zip(coordinates) {
            let distance = (coordinate - origin).abs();
            let past = |start: f64| if distance < start { 0.0 } else { distance - start };
            *metres = ramps.iter().map(|&(start, slope)| past(start) * slope).sum();
        }
    });
    Ok(())
}

/// The features of a shot `depth` metres from the goal line and `offset` from the middle, each
/// scaled to a standard deviation of about 1, and a factor by which to multiply its odds.
///
/// A shot from out of range is moved along its line to goal until it is in range. The factor is
/// the new distance over the old, and so is 1 for any other shot.
///
/// Saved models depend on every constant here.
#[inline(always)]
#[must_use]
pub fn features(depth: f64, offset: f64) -> ([f32; FEATURES], f32) {
    let (depth, offset) = ((depth as f32).max(LEAST_DEPTH), offset as f32);
    let full_distance = (depth * depth + offset * offset).sqrt();
    let reach = (RANGE / full_distance).min(WIDTH / offset).min(1.0);
    let (depth, offset, distance) = (depth * reach, offset * reach, full_distance * reach);
    let to_post = |post: f32| depth * depth + (offset - post) * (offset - post);
    let cos_opening = (distance * distance - HALF_GOAL * HALF_GOAL)
        / (to_post(HALF_GOAL) * to_post(-HALF_GOAL)).sqrt();
    let sin_half_opening = (0.5 - 0.5 * cos_opening).max(0.0).sqrt();
    let values = [
        (distance - 18.0) * 0.13,
        (5.0 / (5.0 + distance) - 0.25) * 11.0,
        (sin_half_opening - 0.22) * 8.0,
        (depth / distance - 0.85) * 6.0,
        (depth - 15.0) * 0.13,
        (offset - 7.5) * 0.18,
    ];
    (values, reach)
}
