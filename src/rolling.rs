//! Moving averages within groups. NaN is a missing value, and is skipped.

use crate::error::{check_count, check_length, check_range};
use crate::{Context, Error, Result};

/// Keeps every sum finite.
const LARGEST_VALUE: f64 = 1e150;
const ROWS_PER_CHECKPOINT: usize = 1 << 14;

/// How past values are weighted.
#[derive(Clone, Copy)]
pub enum Average {
    /// The last `window` values alike, or all so far.
    Simple {
        /// The most values in a mean.
        window: usize,
    },
    /// Each value `1 - 2 / (span + 1)` times as much as the next.
    Exponential {
        /// The window of the simple average with the same mean age.
        span: f64,
    },
}

/// The rows of its group that a row's mean draws on.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// Those before it.
    Earlier,
    /// Those before it, and itself.
    Current,
    /// Those before the run of rows that share its period, such as its day.
    EarlierPeriods(&'a [i64]),
}

/// Rows of values in time order, each in one group.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// The values, row by row.
    pub values: &'a [f64],
    /// The number of values in a row.
    pub columns: usize,
    /// Each row's group, from 0 to below `group_count`.
    pub groups: &'a [i64],
    /// The number of groups.
    pub group_count: usize,
}

/// Writes the mean for each row and column, or NaN where it has fewer than `min_periods` values.
///
/// # Errors
/// If a length, group, window or value is out of range, or the call is interrupted.
pub fn means(
    context: &Context,
    table: Table,
    average: Average,
    reach: Reach,
    min_periods: usize,
    out: &mut [f64],
) -> Result<()> {
    check_length("values", table.values.len(), table.groups.len() * table.columns)?;
    check_length("out", out.len(), table.values.len())?;
    if let Reach::EarlierPeriods(periods) = reach {
        check_length("periods", periods.len(), table.groups.len())?;
    }
    if table.values.iter().fold(false, |found, value| found | (value.abs() > LARGEST_VALUE)) {
        let place = table.values.iter().position(|value| value.abs() > LARGEST_VALUE);
        let rule = "is infinite or too large to add up; use NaN for a missing value";
        return Err(Error::Invalid {
            name: "values",
            index: place.map(|n| n / table.columns),
            rule,
        });
    }
    let mut sizes = vec![0_usize; table.group_count];
    for (row, &group) in table.groups.iter().enumerate() {
        let unknown = || Error::Invalid { name: "groups", index: Some(row), rule: "is no group" };
        *sizes.get_mut(group as usize).ok_or_else(unknown)? += 1;
    }
    if table.columns == 0 {
        return Ok(());
    }
    let sizes = sizes.iter().flat_map(|&size| std::iter::repeat_n(size, table.columns));
    match average {
        Average::Simple { window } => {
            check_count("window", window as u64, 1..=u64::MAX)?;
            let lengths = sizes.map(|size| window.min(size + 1));
            let mut store = vec![0.0; lengths.clone().sum()];
            let mut rest = store.as_mut_slice();
            let windows =
                lengths.filter_map(|length| rest.split_off_mut(..length)).map(Window::new);
            walk(context, table, windows, reach, min_periods, out)
        }
        Average::Exponential { span } => {
            check_range("span", &[span], 1.0..=f64::MAX)?;
            let start = Decay { keep: 1.0 - 2.0 / (span + 1.0), sum: 0.0, weight: 0.0 };
            walk(context, table, sizes.map(|_| start), reach, min_periods, out)
        }
    }
}

trait Mean {
    /// Takes the `count`th value and returns the new mean.
    fn push(&mut self, value: f64, count: usize) -> f64;
}

struct Series<M> {
    mean: M,
    count: usize,
    latest: f64,
    shown: f64,
}

fn walk<M: Mean>(
    context: &Context,
    table: Table,
    means: impl Iterator<Item = M>,
    reach: Reach,
    min_periods: usize,
    out: &mut [f64],
) -> Result<()> {
    let start = |mean| Series { mean, count: 0, latest: f64::NAN, shown: f64::NAN };
    let mut series: Vec<_> = means.map(start).collect();
    let mut last_periods = vec![0; table.group_count];
    let mut checkpoint = context.checkpoint();
    let rows = table.values.chunks_exact(table.columns).zip(out.chunks_exact_mut(table.columns));
    for (row, ((values, out), &group)) in rows.zip(table.groups).enumerate() {
        if row % ROWS_PER_CHECKPOINT == 0 {
            checkpoint()?;
        }
        let group = group as usize;
        let new_period = match reach {
            Reach::EarlierPeriods(periods) => {
                std::mem::replace(&mut last_periods[group], periods[row]) != periods[row]
            }
            _ => true,
        };
        let series = &mut series[group * table.columns..][..table.columns];
        for ((series, &value), out) in series.iter_mut().zip(values).zip(out) {
            if new_period {
                series.shown = series.latest;
            }
            if !value.is_nan() {
                series.count += 1;
                let mean = series.mean.push(value, series.count);
                series.latest = if series.count >= min_periods { mean } else { f64::NAN };
            }
            *out = if matches!(reach, Reach::Current) { series.latest } else { series.shown };
        }
    }
    Ok(())
}

/// A sliding sum that never subtracts, so a value leaves no rounding error behind when it goes.
/// `slots` holds this lap's values up to `at`, and from there the last lap's sums to its end.
struct Window<'a> {
    slots: &'a mut [f64],
    at: usize,
    lap: f64,
}

impl<'a> Window<'a> {
    fn new(slots: &'a mut [f64]) -> Self {
        Self { slots, at: 0, lap: 0.0 }
    }
}

impl Mean for Window<'_> {
    #[inline]
    fn push(&mut self, value: f64, count: usize) -> f64 {
        self.slots[self.at] = value;
        self.lap += value;
        self.at += 1;
        if self.at == self.slots.len() {
            let mut sum = 0.0;
            for slot in self.slots.iter_mut().rev() {
                sum += *slot;
                *slot = sum;
            }
            (self.at, self.lap) = (0, 0.0);
        }
        (self.lap + self.slots[self.at]) / count.min(self.slots.len()) as i64 as f64
    }
}

#[derive(Clone, Copy)]
struct Decay {
    keep: f64,
    sum: f64,
    weight: f64,
}

impl Mean for Decay {
    #[inline]
    fn push(&mut self, value: f64, _count: usize) -> f64 {
        self.sum = self.sum * self.keep + value;
        self.weight = self.weight * self.keep + 1.0;
        self.sum / self.weight
    }
}
