//! From a scoreline grid to the distributions that settle handicaps and totals.

use crate::error::check_range;
use crate::{Context, Error, Result};

const CELLS_PER_TASK: usize = 1 << 16;

/// The distributions of each grid, `rows + columns - 1` values a grid.
#[derive(Debug, Clone, PartialEq)]
pub struct GoalSpreads {
    /// Of home goals minus away goals, from `1 - columns` up.
    pub lead: Vec<f64>,
    /// Of both sides' goals together, from 0 up.
    pub total: Vec<f64>,
}

/// Adds up the diagonals of `grids`, each of `rows` home scores by `columns` away scores.
///
/// # Errors
/// If a cell is not a probability, or the length is not a whole number of grids.
pub fn goal_spreads(
    context: &Context,
    grids: &[f64],
    rows: usize,
    columns: usize,
) -> Result<GoalSpreads> {
    let cells = rows.saturating_mul(columns);
    if cells == 0 || !grids.len().is_multiple_of(cells) {
        let rule = "must be whole grids of at least one cell";
        return Err(Error::Invalid { name: "grid", index: None, rule });
    }
    // A certain score may round to just above 1.
    check_range("grid", grids, 0.0..=1.000_001)?;
    let (width, per_task) = (rows + columns - 1, CELLS_PER_TASK.div_ceil(cells));
    let size = grids.len() / cells * width;
    let (mut lead, mut total) = (vec![0.0; size], vec![0.0; size]);
    let spreads = lead.chunks_mut(per_task * width).zip(total.chunks_mut(per_task * width));
    let tasks = grids.chunks(per_task * cells).zip(spreads);
    context.for_each(grids.len() as f64, tasks, |(grids, (lead, total))| {
        let spreads = lead.chunks_exact_mut(width).zip(total.chunks_exact_mut(width));
        for (grid, (lead, total)) in grids.chunks_exact(cells).zip(spreads) {
            for (home, row) in grid.chunks_exact(columns).enumerate() {
                for (sum, p) in total[home..].iter_mut().zip(row) {
                    *sum += p;
                }
                for (sum, p) in lead[home..].iter_mut().zip(row.iter().rev()) {
                    *sum += p;
                }
            }
        }
        Ok(())
    })?;
    Ok(GoalSpreads { lead, total })
}
