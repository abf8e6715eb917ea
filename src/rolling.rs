//! Moving averages within groups. NaN is a missing value, and is skipped.

use crate::error::{check_count, check_length, check_range};
use crate::{Context, Error, Result};

/// The largest magnitude of a value, which keeps every sum finite.
const LARGEST_VALUE: f64 = 1e150;
const ROWS_PER_CHECKPOINT: usize = 1 << 14;

/// How past values are weighted.
#[derive(Clone, Copy)]
pub enum Average {
    /// A simple average of the last `window` values, or of all if there are fewer.
    Simple {
        /// The most values in a mean.
        window: usize,
    },
    /// An exponential average: each value weighs `1 - 2 / (span + 1)` times as much as the next.
    Exponential {
        /// The window of the simple average with the same mean age.
        span: f64,
    },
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
    match average {
        Average::Simple { window } => check_count("window", window as u64, 1..=u64::MAX)?,
        Average::Exponential { span } => check_range("span", &[span], 1.0..=f64::MAX)?,
    }
    let complete = check_values(table)?;
    let mut sizes = vec![0; table.group_count];
    for (row, &group) in table.groups.iter().enumerate() {
        let unknown = || Error::Invalid { name: "groups", index: Some(row), rule: "is no group" };
        *sizes.get_mut(group as usize).ok_or_else(unknown)? += 1;
    }
    let pass = Pass { context, table, average, reach, min_periods, sizes: &sizes };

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
            pass.columns::<4>(first, out)?
        } else if alike(first, 2) {
            pass.columns::<2>(first, out)?
        } else {
            pass.columns::<1>(first, out)?
        };
    }
    Ok(())
}

/// Refuses values too large to add up, and returns true if no value is missing.
fn check_values(table: Table) -> Result<bool> {
    if table.values.iter().fold(true, |fine, value| fine & (value.abs() <= LARGEST_VALUE)) {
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

struct Pass<'a> {
    context: &'a Context<'a>,
    table: Table<'a>,
    average: Average,
    reach: Reach<'a>,
    min_periods: usize,
    sizes: &'a [usize],
}

impl Pass<'_> {
    /// Averages `N` columns from `first` on, and returns `N`.
    fn columns<const N: usize>(&self, first: usize, out: &mut [f64]) -> Result<usize> {
        match self.average {
            Average::Simple { window } => {
                let lengths = self.sizes.iter().map(|size| window.min(size + 1));
                let mut store = vec![[0.0; N]; lengths.clone().sum()];
                let mut rest = store.as_mut_slice();
                let slots = lengths.filter_map(|length| rest.split_off_mut(..length));
                self.walk(slots.map(|slots| Window { slots, at: 0, lap: [0.0; N] }), first, out)?;
            }
            Average::Exponential { span } => {
                let start = Decay { keep: 1.0 - 2.0 / (span + 1.0), sum: [0.0; N], weight: 0.0 };
                self.walk(self.sizes.iter().map(|_| start), first, out)?;
            }
        }
        Ok(N)
    }

    fn walk<const N: usize, M: Mean<N>>(
        &self,
        means: impl Iterator<Item = M>,
        first: usize,
        out: &mut [f64],
    ) -> Result<()> {
        let Table { values, columns, groups, .. } = self.table;
        let none = [f64::NAN; N];
        let start = |mean| Group { mean, count: 0, period: 0, latest: none, shown: none };
        let mut states: Vec<_> = means.map(start).collect();
        let mut checkpoint = self.context.checkpoint();
        let rows = values.chunks_exact(columns).zip(out.chunks_exact_mut(columns));
        for (row, ((values, out), &group)) in rows.zip(groups).enumerate() {
            if row % ROWS_PER_CHECKPOINT == 0 {
                checkpoint()?;
            }
            let state = &mut states[group as usize];
            let values: [f64; N] = std::array::from_fn(|column| values[first..first + N][column]);
            let earlier = state.latest;
            if !values[0].is_nan() {
                state.count += 1;
                let mean = state.mean.push(values, state.count);
                if state.count >= self.min_periods {
                    state.latest = mean;
                }
            }
            out[first..first + N].copy_from_slice(&match self.reach {
                Reach::Earlier => earlier,
                Reach::Current => state.latest,
                Reach::EarlierPeriods(periods) => {
                    if state.period != periods[row] {
                        (state.period, state.shown) = (periods[row], earlier);
                    }
                    state.shown
                }
            });
        }
        Ok(())
    }
}

struct Group<const N: usize, M> {
    mean: M,
    count: usize,
    period: i64,
    latest: [f64; N],
    /// The mean as it stood when the period began.
    shown: [f64; N],
}

trait Mean<const N: usize> {
    /// Takes the `count`th row and returns the new means.
    fn push(&mut self, values: [f64; N], count: usize) -> [f64; N];
}

fn add<const N: usize>(left: [f64; N], right: [f64; N]) -> [f64; N] {
    std::array::from_fn(|column| left[column] + right[column])
}

/// A sliding sum that never subtracts, so rounding errors do not accumulate. `slots` is a ring
/// buffer: before `at` are the values of this pass round it, whose sum is `lap`, and from `at` on
/// are the suffix sums of the previous pass.
struct Window<'a, const N: usize> {
    slots: &'a mut [[f64; N]],
    at: usize,
    lap: [f64; N],
}

impl<const N: usize> Mean<N> for Window<'_, N> {
    #[inline]
    fn push(&mut self, values: [f64; N], count: usize) -> [f64; N] {
        self.slots[self.at] = values;
        self.lap = add(self.lap, values);
        self.at += 1;
        if self.at == self.slots.len() {
            let mut sum = [0.0; N];
            for slot in self.slots.iter_mut().rev() {
                sum = add(sum, *slot);
                *slot = sum;
            }
            (self.at, self.lap) = (0, [0.0; N]);
        }
        let count = count.min(self.slots.len()) as i64 as f64;
        add(self.lap, self.slots[self.at]).map(|sum| sum / count)
    }
}

#[derive(Clone, Copy)]
struct Decay<const N: usize> {
    keep: f64,
    sum: [f64; N],
    weight: f64,
}

impl<const N: usize> Mean<N> for Decay<N> {
    #[inline]
    fn push(&mut self, values: [f64; N], _count: usize) -> [f64; N] {
        self.sum = add(self.sum.map(|sum| sum * self.keep), values);
        self.weight = self.weight * self.keep + 1.0;
        self.sum.map(|sum| sum / self.weight)
    }
}
