//! The matches on which forecasts are judged.

use crate::error::check_length;
use crate::{Error, Result};

/// Some rows of a table of matches, day by day, in a market of `N` outcomes.
#[derive(Debug, Clone, Copy)]
pub struct Sample<'a, const N: usize> {
    winners: &'a [u8],
    rows: &'a [i64],
    offsets: &'a [i64],
}

impl<'a, const N: usize> Sample<'a, N> {
    /// `winners` holds the outcome of every match of the table. Day `d` of the sample is
    /// `rows[offsets[d]..offsets[d + 1]]`.
    ///
    /// # Errors
    /// A row outside the table, an unknown outcome, or offsets that do not span the rows in order.
    pub fn new(winners: &'a [u8], rows: &'a [i64], offsets: &'a [i64]) -> Result<Self> {
        let invalid = |name, rule| Err(Error::Invalid { name, index: None, rule });
        if usize::from(winners.iter().fold(0, |most, &winner| most.max(winner))) >= N {
            return invalid("winners", "must be outcomes of the market");
        }
        if rows.iter().any(|&row| row as usize >= winners.len()) {
            return invalid("rows", "must be rows of the table");
        }
        let spans = offsets.first() == Some(&0) && offsets.last() == Some(&(rows.len() as i64));
        if !spans || !offsets.is_sorted() {
            return invalid("offsets", "must rise from 0 to the number of rows");
        }
        Ok(Self { winners, rows, offsets })
    }

    /// The rows of each day.
    pub(super) fn days(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        let days = self.offsets.windows(2).map(|day| &self.rows[day[0] as usize..day[1] as usize]);
        days.map(|rows| rows.iter().map(|&row| row as usize))
    }

    pub(super) fn winner(&self, row: usize) -> usize {
        self.winners[row].into()
    }

    /// Refuses a column that does not have a value for each match of the table.
    pub(super) fn check_column<T>(&self, name: &'static str, column: &[T]) -> Result<()> {
        check_length(name, column.len(), self.winners.len())
    }
}
