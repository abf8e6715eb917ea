//! The probability of each scoreline.

use fearless_simd::dispatch;

use super::{Rates, poisson};
use crate::error::{check_count, check_length};
use crate::limits::{MAX_GOALS, MAX_GRID_CELLS};
use crate::{Context, Result};

const CELLS_PER_TASK: usize = 1 << 19;

/// The number of cells in `matches` grids that run from 0 to `max_goals`.
///
/// # Errors
/// If that, or `max_goals`, is past its limit.
pub fn grid_cells(matches: usize, max_goals: usize) -> Result<usize> {
    check_count("max_goals", max_goals as u64, 0..=MAX_GOALS as u64)?;
    let cells = matches.saturating_mul((max_goals + 1).pow(2));
    check_count("the number of cells in all the grids", cells as u64, 0..=MAX_GRID_CELLS as u64)?;
    Ok(cells)
}

/// Writes each match's grid, a row for each number of home goals. Higher scores are left out, and
/// the grid is not renormalised.
///
/// # Errors
/// If a rate is out of range, `out` does not have [`grid_cells`] values, or the call is interrupted.
pub fn grids(context: &Context, rates: Rates, max_goals: usize, out: &mut [f64]) -> Result<()> {
    check_length("out", out.len(), grid_cells(rates.matches(), max_goals)?)?;
    rates.check(0..rates.matches())?;
    let size = max_goals + 1;
    let per_task = CELLS_PER_TASK.div_ceil(size * size);
    let nanos = out.len() as f64;
    context.for_each(nanos, out.chunks_mut(per_task * size * size).enumerate(), |(task, out)| {
        dispatch!(context.level, _ => fill(rates, task * per_task, size, out));
        Ok(())
    })
}

#[inline(always)]
fn fill(rates: Rates, first: usize, size: usize, out: &mut [f64]) {
    let (mut home, mut away) = (vec![0.0; size], vec![0.0; size]);
    for (index, grid) in (first..).zip(out.chunks_exact_mut(size * size)) {
        let (home_rate, away_rate) = (rates.home[index], rates.away[index]);
        let terms = poisson(home_rate).zip(poisson(away_rate));
        for ((p, q), term) in home.iter_mut().zip(&mut away).zip(terms) {
            (*p, *q) = term;
        }
        for (row, p) in grid.chunks_exact_mut(size).zip(&home) {
            for (cell, q) in row.iter_mut().zip(&away) {
                *cell = p * q;
            }
        }
        let rho = rates.rho(index);
        grid[0] *= (1.0 - home_rate * away_rate * rho).max(0.0);
        if size > 1 {
            grid[1] *= (1.0 + home_rate * rho).max(0.0);
            grid[size] *= (1.0 + away_rate * rho).max(0.0);
            grid[size + 1] *= 1.0 - rho;
        }
    }
}
