//! Moving averages within groups, at several windows at once. NaN is a missing value, and is
//! skipped.

use fearless_simd::dispatch;

use crate::error::{check_length, check_range};
use crate::groups::group_rows;
use crate::{Context, Error, Result};

/// The largest magnitude of a value, which keeps every sum finite.
const LARGEST_VALUE: f64 = 1e150;
const ROWS_PER_CHECKPOINT: usize = 1 << 14;
/// So many weights are worked out before asking whether they still change.
const WEIGHTS_AT_ONCE: usize = 40;

/// How past values are weighted.
#[derive(Clone, Copy)]
pub enum Average {
    /// A simple average of the last `window` values, or of all if there are fewer.
    Simple,
    /// An exponential average: each value weighs `1 - 2 / (window + 1)` times as much as the next.
    Exponential,
}

/// Which rows of its group go into a row's mean.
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
    /// Each row's group.
    pub groups: &'a [i64],
}

/// Writes a table of means for each of `windows`, one after another. A mean of fewer than
/// `min_periods` values is NaN.
///
/// # Errors
/// If a length, window or value is out of range, or the call is interrupted.
pub fn means(
    context: &Context,
    table: Table,
    average: Average,
    windows: &[f64],
    reach: Reach,
    min_periods: usize,
    out: &mut [f64],
) -> Result<()> {
    check_length("values", table.values.len(), table.groups.len() * table.columns)?;
    check_length("out", out.len(), table.values.len() * windows.len())?;
    if let Reach::EarlierPeriods(periods) = reach {
        check_length("periods", periods.len(), table.groups.len())?;
    }
    check_range("window", windows, 1.0..=f64::MAX)?;
    let complete = dispatch!(context.level, _ => check_values(table))?;
    if out.is_empty() {
        return Ok(());
    }
    // No label is above all their bits together. Large and negative labels are numbered afresh.
    let highest = table.groups.iter().fold(0, |bits, &group| bits | group as u64);
    let numbered;
    let (table, group_count) = if highest < table.groups.len() as u64 {
        (table, highest as usize + 1)
    } else {
        numbered = group_rows(&[table.groups])?;
        (Table { groups: &numbered.codes, ..table }, numbered.first.len())
    };
    let job = Job { context, table, group_count, average, windows, reach, min_periods };

    // Columns that are missing in the same rows can share one pass and its bookkeeping.
    let alike = |first: usize, width: usize| {
        let alike = |row: &[f64]| row[1..].iter().all(|value| value.is_nan() == row[0].is_nan());
        let mut rows = table.values.chunks_exact(table.columns);
        first + width <= table.columns
            && (complete || rows.all(|row| alike(&row[first..][..width])))
    };
    let mut first = 0;
    while first < table.columns {
        first += if alike(first, 4) {
            job.columns::<4>(first, out)?
        } else if alike(first, 2) {
            job.columns::<2>(first, out)?
        } else {
            job.columns::<1>(first, out)?
        };
    }
    if let Reach::EarlierPeriods(periods) = reach {
        repeat_within_periods(table, group_count, periods, out);
    }
    Ok(())
}

/// Gives each row the means of the first row of its group in the same period.
fn repeat_within_periods(table: Table, group_count: usize, periods: &[i64], out: &mut [f64]) {
    let mut starts = vec![None; group_count];
    for (row, (&group, &period)) in table.groups.iter().zip(periods).enumerate() {
        let at = row * table.columns;
        match starts[group as usize] {
            Some((latest, start)) if latest == period => {
                for out in out.chunks_mut(table.values.len()) {
                    out.copy_within(start..start + table.columns, at);
                }
            }
            _ => starts[group as usize] = Some((period, at)),
        }
    }
}

/// Refuses values too large to add up, and returns true if no value is missing.
#[inline(always)]
fn check_values(table: Table) -> Result<bool> {
    if check_range("values", table.values, -LARGEST_VALUE..=LARGEST_VALUE).is_ok() {
        return Ok(true);
    }
    match table.values.iter().position(|value| value.abs() > LARGEST_VALUE) {
        Some(place) => Err(Error::Invalid {
            name: "values",
            index: Some(place / table.columns),
            rule: "is infinite or too large to add up; use NaN for a missing value",
        }),
        None => Ok(false),
    }
}

struct Job<'a> {
    context: &'a Context<'a>,
    table: Table<'a>,
    /// Every group is below this.
    group_count: usize,
    average: Average,
    windows: &'a [f64],
    reach: Reach<'a>,
    min_periods: usize,
}

impl Job<'_> {
    /// Averages `N` columns from `first` on, and returns `N`.
    fn columns<const N: usize>(&self, first: usize, out: &mut [f64]) -> Result<usize> {
        let mut done = 0;
        while done < self.windows.len() {
            let (windows, out) =
                (&self.windows[done..], &mut out[done * self.table.values.len()..]);
            done += match *windows {
                [a, b, c, d, ..] => self.windows::<N, 4>([a, b, c, d], first, out)?,
                [a, b, c] => self.windows::<N, 3>([a, b, c], first, out)?,
                _ => self.windows::<N, 1>([windows[0]], first, out)?,
            };
        }
        Ok(N)
    }

    /// Averages those columns at `W` windows in one pass, and returns `W`. More would not fit in
    /// the registers.
    fn windows<const N: usize, const W: usize>(
        &self,
        windows: [f64; W],
        first: usize,
        out: &mut [f64],
    ) -> Result<usize> {
        let (level, rows) = (self.context.level, self.table.groups.len());
        match self.average {
            Average::Simple => {
                let mut sizes = vec![0; self.group_count];
                for &group in self.table.groups {
                    sizes[group as usize] += 1;
                }
                let lengths =
                    sizes.iter().map(|size| windows.map(|window| (window as usize).min(size + 1)));
                let mut store = vec![[0.0; N]; lengths.clone().flatten().sum()];
                let mut rest = store.as_mut_slice();
                let mut start = |length| {
                    let slots = rest.split_off_mut(..length).expect("the store has room for all");
                    SlidingSum { slots, at: 0, lap: [0.0; N] }
                };
                let mut groups: Vec<_> =
                    lengths.map(|lengths| (lengths.map(&mut start), 0)).collect();
                let counts = weights(windows, rows, |window, count| (count + 1.0).min(window));
                dispatch!(level, _ => self.walk(&mut groups, &counts, [1.0; W], first, out))?;
            }
            Average::Exponential => {
                let keep = windows.map(|span| 1.0 - 2.0 / (span + 1.0));
                let mut scales = weights(keep, rows, |keep, weight| weight * keep + 1.0);
                dispatch!(level, _ => invert(scales.as_flattened_mut()));
                let mut groups = vec![([Decaying([0.0; N]); W], 0); self.group_count];
                dispatch!(level, _ => self.walk(&mut groups, &scales, keep, first, out))?;
            }
        }
        Ok(W)
    }

    /// Passes each row to its group's sums, and writes their means as they stood before, or after.
    ///
    /// `states` has each group's sums and its number of values so far. That number picks the row of
    /// `scales`, whose last row goes on for ever.
    #[inline(always)]
    fn walk<const N: usize, const W: usize, M: Mean<N>>(
        &self,
        states: &mut [([M; W], usize)],
        scales: &[[f64; W]],
        keep: [f64; W],
        first: usize,
        out: &mut [f64],
    ) -> Result<()> {
        let Table { values, columns, groups, .. } = self.table;
        let (current, fewest) = (matches!(self.reach, Reach::Current), self.min_periods.max(1));
        let mut rest = out;
        let tables: [_; W] = std::array::from_fn(|_| {
            &mut rest.split_off_mut(..values.len()).expect("out was checked")[..values.len()]
        });
        let (mut checkpoint, mut at, last) = (self.context.checkpoint(), first, scales.len() - 1);
        for groups in groups.chunks(ROWS_PER_CHECKPOINT) {
            checkpoint()?;
            for &group in groups {
                let (sums, count) = &mut states[group as usize];
                let row: [f64; N] = values[at..at + N].try_into().expect("it has N values");
                let (known, mut seen) = (!row[0].is_nan(), *count);
                if known && current {
                    for (sum, keep) in sums.iter_mut().zip(keep) {
                        sum.push(row, keep);
                    }
                    seen += 1;
                    *count = seen;
                }
                let scale = if seen < fewest { &[f64::NAN; W] } else { &scales[seen.min(last)] };
                for w in 0..W {
                    tables[w][at..at + N].copy_from_slice(&sums[w].value(scale[w]));
                }
                if known && !current {
                    for (sum, keep) in sums.iter_mut().zip(keep) {
                        sum.push(row, keep);
                    }
                    *count = seen + 1;
                }
                at += columns;
            }
        }
        Ok(())
    }
}

/// Each window's total weight after 0, 1, 2 ... values, up to `rows` or until none changes.
fn weights<const W: usize>(
    settings: [f64; W],
    rows: usize,
    next: impl Fn(f64, f64) -> f64,
) -> Vec<[f64; W]> {
    let (mut all, mut weights) = (vec![[0.0; W]], [0.0; W]);
    while all.len() <= rows {
        let before = weights;
        all.extend((0..WEIGHTS_AT_ONCE).map(|_| {
            weights = std::array::from_fn(|w| next(settings[w], weights[w]));
            weights
        }));
        if weights.iter().zip(before).all(|(&weight, before)| weight <= before) {
            break;
        }
    }
    all
}

#[inline(always)]
fn invert(values: &mut [f64]) {
    for value in values {
        *value = value.recip();
    }
}

/// One group's moving sum of `N` columns.
trait Mean<const N: usize> {
    /// Takes a row. Earlier rows keep the share `keep` of their weight.
    fn push(&mut self, values: [f64; N], keep: f64);

    /// The means, given this kind of sum's scale for its number of rows.
    fn value(&self, scale: f64) -> [f64; N];
}

#[inline(always)]
fn add<const N: usize>(left: [f64; N], right: [f64; N]) -> [f64; N] {
    std::array::from_fn(|column| left[column] + right[column])
}

/// A sliding sum that never subtracts, so rounding errors do not accumulate. `slots` is a ring
/// buffer: before `at` are the values of this pass round it, whose sum is `lap`, and from `at` on
/// are the suffix sums of the previous pass. Its scale is the number of values in the window.
struct SlidingSum<'a, const N: usize> {
    slots: &'a mut [[f64; N]],
    at: usize,
    lap: [f64; N],
}

impl<const N: usize> Mean<N> for SlidingSum<'_, N> {
    #[inline(always)]
    fn push(&mut self, values: [f64; N], _keep: f64) {
        let (slots, at) = (&mut *self.slots, self.at);
        slots[at] = values;
        (self.at, self.lap) = (at + 1, add(self.lap, values));
        if at + 1 == slots.len() {
            let mut sum = [0.0; N];
            for slot in slots.iter_mut().rev() {
                sum = add(sum, *slot);
                *slot = sum;
            }
            (self.at, self.lap) = (0, [0.0; N]);
        }
    }

    #[inline(always)]
    fn value(&self, count: f64) -> [f64; N] {
        let sums = add(self.lap, self.slots[self.at]);
        std::array::from_fn(|column| sums[column] / count)
    }
}

/// An exponentially weighted sum. Its scale is one over the total weight.
#[derive(Clone, Copy)]
struct Decaying<const N: usize>([f64; N]);

impl<const N: usize> Mean<N> for Decaying<N> {
    #[inline(always)]
    fn push(&mut self, values: [f64; N], keep: f64) {
        self.0 = std::array::from_fn(|column| self.0[column] * keep + values[column]);
    }

    #[inline(always)]
    fn value(&self, scale: f64) -> [f64; N] {
        std::array::from_fn(|column| self.0[column] * scale)
    }
}
