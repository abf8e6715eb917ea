//! Poisson-binomial tails: the probability that shots give at least, or at most, so many goals.

use fearless_simd::dispatch;

use crate::error::{check_length, check_range};
use crate::{Context, Error, Result};

/// Smaller probabilities are dropped: they are nearly subnormal, which is very slow.
const NEGLIGIBLE: f64 = 1e-290;
const SHOTS_PER_CHECKPOINT: usize = 256;

/// Writes, for each group, the exact probabilities of at least and of at most its `goals`.
///
/// Group `g` has the chances `xg[offsets[g]..offsets[g + 1]]`. Only positive terms are added, so
/// each tail keeps its relative accuracy down to about 1e-270.
///
/// # Errors
/// If an xG is outside 0 to 1, the lengths disagree, or the offsets decrease or pass its end.
pub fn goal_tails(
    context: &Context,
    xg: &[f64],
    offsets: &[usize],
    goals: &[usize],
    tails: &mut [[f64; 2]],
) -> Result<()> {
    check_range("xg", xg, 0.0..=1.0)?;
    check_length("offsets", offsets.len(), goals.len() + 1)?;
    check_length("tails", tails.len(), goals.len())?;
    let mut checkpoint = context.checkpoint();
    let mut tally = Tally::default();
    for (group, (tails, &goals)) in tails.iter_mut().zip(goals).enumerate() {
        let chances = xg.get(offsets[group]..offsets[group + 1]).ok_or(Error::Invalid {
            name: "offsets",
            index: Some(group + 1),
            rule: "must not fall, or pass the end of xg",
        })?;
        tally.restart(goals.min(chances.len() + 1));
        for chances in chances.chunks(SHOTS_PER_CHECKPOINT) {
            dispatch!(context.level, _simd => {
                for &chance in chances {
                    tally.shoot(chance);
                }
            });
            checkpoint()?;
        }
        *tails = tally.tails();
    }
    Ok(())
}

/// The distribution of goals after the shots so far, up to a target number of goals.
#[derive(Default)]
struct Tally {
    /// The probability of each number of goals from `low` to `high`. The others are negligible.
    exactly: Vec<f64>,
    /// Scratch space for the distribution after the next shot.
    next: Vec<f64>,
    low: usize,
    high: usize,
    target: usize,
    /// The probability of more than `target` goals.
    beyond: f64,
}

impl Tally {
    fn restart(&mut self, target: usize) {
        self.exactly.resize(target + 1, 0.0);
        self.next.resize(target + 1, 0.0);
        self.exactly[0] = 1.0;
        (self.low, self.high, self.target, self.beyond) = (0, 0, target, 0.0);
    }

    #[inline(always)]
    fn shoot(&mut self, scored: f64) {
        let missed = 1.0 - scored;
        let (now, next) = (&self.exactly[self.low..=self.high], &mut self.next[self.low..]);
        next[0] = now[0] * missed;
        for ((next, same), fewer) in next[1..].iter_mut().zip(&now[1..]).zip(now) {
            *next = same * missed + fewer * scored;
        }
        let top = now[now.len() - 1] * scored;
        if self.high == self.target {
            self.beyond += top;
        } else if top >= NEGLIGIBLE {
            next[now.len()] = top;
            self.high += 1;
        }
        if next[0] < NEGLIGIBLE {
            next[0] = 0.0;
            self.low = self.high.min(self.low + 1);
        }
        std::mem::swap(&mut self.exactly, &mut self.next);
    }

    fn tails(&self) -> [f64; 2] {
        let on_target = if self.high == self.target { self.exactly[self.target] } else { 0.0 };
        let at_most: f64 = self.exactly[self.low..=self.high].iter().sum();
        let at_least = if self.target == 0 { 1.0 } else { on_target + self.beyond };
        [at_least.min(1.0), at_most.min(1.0)]
    }
}
