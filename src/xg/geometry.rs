//! From a provider's coordinates to metres, and from metres to a shot's view of the goal.

use fearless_simd::dispatch;

use crate::error::check_length;
use crate::{Context, Error, Result};

/// The number of values that describe a shot's location.
pub const FEATURES: usize = 6;

const HALF_GOAL: f32 = 3.66;
/// Shots from further out are too rare to fit, so they are valued from one at this distance.
const RANGE: f32 = 35.0;
/// Likewise for shots from wider than this, where a cross is only called a shot if it goes in.
const WIDTH: f32 = 16.0;
/// On the goal line itself the view of the goal is undefined at the posts.
const LEAST_DEPTH: f32 = 0.1;

/// Where a pitch's lines fall along one axis, as rising distances from a common origin.
#[derive(Debug, Clone, Copy)]
pub struct Markings {
    /// The coordinate that distances are measured from.
    pub origin: f64,
    /// Each line's distance in the provider's units.
    pub units: [f64; 4],
    /// Each line's distance in metres.
    pub metres: [f64; 4],
}

/// Writes each coordinate's distance from the origin in metres, linear between markings and
/// beyond the last.
///
/// # Errors
/// If the lengths differ or the markings do not rise.
pub fn positions(
    context: &Context,
    markings: &Markings,
    coordinates: &[f64],
    metres: &mut [f64],
) -> Result<()> {
    check_length("metres", metres.len(), coordinates.len())?;
    // A piecewise-linear map is a sum of ramps, which needs no search.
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
/// scaled to about unit spread, and the factor on its odds for being out of range.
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
