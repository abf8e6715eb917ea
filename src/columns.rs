//! Passes over a table's columns that would each take NumPy several.

use std::ops::RangeInclusive;

use fearless_simd::dispatch;

use crate::error::check_length;
use crate::{Context, Result};

const MICROSECONDS_A_DAY: i64 = 86_400_000_000;
/// NumPy's missing date.
const NOT_A_TIME: i64 = i64::MIN;

/// The day of each time, where times are microseconds and both are counted from 1970.
#[must_use]
pub fn days(times: &[i64]) -> Vec<i64> {
    let day = |&time: &i64| match time {
        NOT_A_TIME => time,
        _ => time.div_euclid(MICROSECONDS_A_DAY),
    };
    times.iter().map(day).collect()
}

/// Which `values` are outside `range`, or are fractions where they must be `whole`. NaN is not.
#[must_use]
pub fn outside(
    context: &Context,
    values: &[f64],
    range: RangeInclusive<f64>,
    whole: bool,
) -> Vec<bool> {
    let (mut found, (low, high)) = (vec![false; values.len()], range.into_inner());
    dispatch!(context.level, _ => mark_outside(values, low, high, whole, &mut found));
    found
}

#[inline(always)]
fn mark_outside(values: &[f64], low: f64, high: f64, whole: bool, found: &mut [bool]) {
    for (found, &value) in found.iter_mut().zip(values) {
        *found = (value < low) | (value > high) | (whole & (value.floor() < value));
    }
}

/// The rows of each host that may have one guest twice within `step` days.
///
/// A host is cleared if its matches are in order of day, no three of them are so close, and no two
/// that are have the same guest.
///
/// # Errors
/// If the lengths differ.
///
/// # Panics
/// If a host is not from 0 to below `teams`.
pub fn rows_not_spaced(
    [hosts, guests]: [&[i64]; 2],
    teams: usize,
    days: &[i64],
    step: i64,
) -> Result<Vec<i64>> {
    check_length("guests", guests.len(), hosts.len())?;
    check_length("days", days.len(), hosts.len())?;
    // For each host: its last day, that day's guest, and the day before that.
    let (mut latest, mut is_close) = (vec![[i64::MIN; 3]; teams], vec![false; teams]);
    for ((&host, &guest), &day) in hosts.iter().zip(guests).zip(days) {
        let [last, last_guest, earlier] = latest[host as usize];
        latest[host as usize] = [day, guest, last];
        let is_near = |other: i64| day <= other.saturating_add(step);
        if is_near(last) && (day < last || guest == last_guest || is_near(earlier)) {
            is_close[host as usize] = true;
        }
    }
    if !is_close.contains(&true) {
        return Ok(Vec::new());
    }
    Ok((0..).zip(hosts).filter(|&(_, &host)| is_close[host as usize]).map(|(r, _)| r).collect())
}
