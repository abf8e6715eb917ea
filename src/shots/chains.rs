//! Merges shots into chances: a shot and its rebounds can score only once.

use crate::error::check_length;
use crate::{Error, Result};

/// The chances of every side, laid out as [`super::Sides`] takes them.
#[derive(Debug, PartialEq)]
pub struct Chances {
    /// The probability that each chance is scored.
    pub xg: Vec<f64>,
    /// Where each side's chances start, and the end of the last.
    pub offsets: Vec<i64>,
    /// The sum of each side's chances; NaN for a side with a shot of unknown xG.
    pub totals: Vec<f64>,
}

/// Merges the shots that share a side and a chain. They may come in any order. Without `chains`,
/// every shot is a chance. A side with a NaN among its xG gets no chances.
///
/// # Errors
/// If the lengths differ, or a side is not below `side_count`.
pub fn merge_chains(
    xg: &[f64],
    sides: &[i64],
    chains: Option<&[i64]>,
    side_count: usize,
) -> Result<Chances> {
    check_length("sides", sides.len(), xg.len())?;
    check_length("chains", chains.map_or(xg.len(), <[i64]>::len), xg.len())?;
    let mut ends = vec![0; side_count + 1];
    for (shot, &side) in sides.iter().enumerate() {
        let unknown = Error::Invalid { name: "sides", index: Some(shot), rule: "is not a side" };
        *ends[1..].get_mut(side as usize).ok_or(unknown)? += 1;
    }
    for side in 0..side_count {
        ends[side + 1] += ends[side];
    }
    let mut shots = vec![(0, 0.0); xg.len()];
    for (shot, &side) in sides.iter().enumerate() {
        let place = &mut ends[side as usize];
        shots[*place] = (chains.map_or(shot as i64, |chains| chains[shot]), xg[shot]);
        *place += 1;
    }

    let mut chances =
        Chances { xg: Vec::with_capacity(xg.len()), offsets: vec![0], totals: Vec::new() };
    let mut start = 0;
    for &end in &ends[..side_count] {
        let (side, first) = (&mut shots[start..end], chances.xg.len());
        side.sort_by_key(|&(chain, _)| chain);
        for chain in side.chunk_by(|a, b| a.0 == b.0) {
            chances.xg.push(chain.iter().fold(0.0, |scored, (_, xg)| scored + (1.0 - scored) * xg));
        }
        let total = chances.xg[first..].iter().fold(0.0, |total, xg| total + xg);
        if f64::is_nan(total) {
            chances.xg.truncate(first);
        }
        chances.totals.push(total);
        chances.offsets.push(chances.xg.len() as i64);
        start = end;
    }
    Ok(chances)
}
