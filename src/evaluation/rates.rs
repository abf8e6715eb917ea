//! The goal rates that a market's prices imply.
//!
//! The two rates are solved from two equations. One matches the ratio of home wins to away wins.
//! The other matches the probability of under 2.5 goals where that is priced, or else of a draw.

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::margin::{Method, implied_probabilities};
use crate::error::{check_length, check_range};
use crate::limits::MAX_RATE;
use crate::scoreline::usable_rho;
use crate::{Context, Result};

const LANES: usize = 8;
const MATCHES_PER_TASK: usize = 1024;
const MAX_STEPS: usize = 100;
/// Newton's last step, in log rates, leaves an error of about its square.
const LAST_STEP: f64 = 1e-6;

/// The home and away rates of each match, from its three decimal `odds` (home, draw, away) and,
/// if given, its two `totals` (over and under 2.5 goals).
///
/// A match without `totals` (NaN) is solved from `odds` alone. One with a missing price in `odds`,
/// or with prices that no rates up to [`MAX_RATE`] can give, gets NaN.
///
/// # Errors
/// Unusable odds, lengths that disagree, or a `rho` outside -1 to 1.
pub fn rates_from_odds(
    context: &Context,
    odds: &[f64],
    totals: Option<&[f64]>,
    rho: f64,
    method: Method,
) -> Result<Vec<[f64; 2]>> {
    check_range("rho", &[rho], -1.0..=1.0)?;
    let outcomes = implied_probabilities(context, odds, 3, method)?;
    let outcomes = outcomes.as_chunks::<3>().0;
    let totals = match totals {
        Some(totals) => {
            check_length("totals", totals.len(), 2 * outcomes.len())?;
            super::check_odds("totals", totals)?;
            implied_probabilities(context, totals, 2, method)?
        }
        None => vec![f64::NAN; 2 * outcomes.len()],
    };
    let mut rates = vec![[f64::NAN; 2]; outcomes.len()];
    let books =
        outcomes.chunks(MATCHES_PER_TASK).zip(totals.as_chunks().0.chunks(MATCHES_PER_TASK));
    let tasks = books.zip(rates.chunks_mut(MATCHES_PER_TASK));
    context.for_each(80.0 * outcomes.len() as f64, tasks, |((outcomes, totals), rates)| {
        let books = outcomes.chunks(LANES).zip(totals.chunks(LANES));
        for ((outcomes, totals), rates) in books.zip(rates.chunks_mut(LANES)) {
            dispatch!(context.level, simd => solve(simd, outcomes, totals, rho, rates));
        }
        Ok(())
    })?;
    Ok(rates)
}

/// A probability and its derivatives with respect to the log home rate and the log away rate.
#[derive(Clone, Copy)]
struct Sloped<S: Simd> {
    value: f64x8<S>,
    by_home: f64x8<S>,
    by_away: f64x8<S>,
}

/// Newton's method on eight matches in parallel. A lane stops once it converges, so no match
/// affects another.
#[inline(always)]
fn solve<S: Simd>(
    simd: S,
    outcomes: &[[f64; 3]],
    totals: &[[f64; 2]],
    rho: f64,
    rates: &mut [[f64; 2]],
) {
    let outcome = |k: usize| move |lane: usize| outcomes.get(lane).map_or(f64::NAN, |book| book[k]);
    let p_home = f64x8::from_fn(simd, outcome(0));
    let p_draw = f64x8::from_fn(simd, outcome(1));
    let p_away = f64x8::from_fn(simd, outcome(2));
    let p_under = f64x8::from_fn(simd, |lane| totals.get(lane).map_or(f64::NAN, |book| book[1]));
    let (missing, by_draw) = (p_home.is_nan(), p_under.is_nan());
    let p_low = by_draw.select(p_draw, p_under);

    let lead = missing.select(f64x8::splat(simd, 0.0), p_home - p_away);
    let middle = lead * lead * 0.5 + 1.25;
    let (mut home, mut away) = (middle + lead * 1.2, middle - lead * 1.2);
    let mut done = missing;
    for _ in 0..MAX_STEPS {
        let [win, loss, under] = chances(simd, home, away, rho);
        let low = Sloped {
            value: by_draw.select(-(win.value + loss.value) + 1.0, under.value),
            by_home: by_draw.select(-(win.by_home + loss.by_home), under.by_home),
            by_away: by_draw.select(-(win.by_away + loss.by_away), under.by_away),
        };
        // Both equations are in log odds, which are nearly linear in the log rates.
        let (per_win, per_loss) = (win.value.recip(), loss.value.recip());
        let ratio_gap = log_ratio(p_home * loss.value, p_away * win.value);
        let ratio_by_home = win.by_home * per_win - loss.by_home * per_loss;
        let ratio_by_away = win.by_away * per_win - loss.by_away * per_loss;
        let high = -low.value + 1.0;
        let low_gap = log_ratio(p_low * high, (-p_low + 1.0) * low.value) * low.value * high;

        let scale = (ratio_by_home * low.by_away - ratio_by_away * low.by_home).recip();
        let home_step = (ratio_gap * low.by_away - low_gap * ratio_by_away) * scale;
        let away_step = (low_gap * ratio_by_home - ratio_gap * low.by_home) * scale;
        let size = home_step.abs().max(away_step.abs());
        let moving = !done & (home_step + away_step).is_finite();
        let damping = size.max(1.0).recip();
        home = moving.select(grown(home, home_step * damping), home);
        away = moving.select(grown(away, away_step * damping), away);
        done |= moving & size.simd_le(LAST_STEP);
        if done.all_true() {
            break;
        }
    }
    let solved = (done & !missing).to_bitmask();
    for (lane, rates) in rates.iter_mut().enumerate().filter(|(lane, _)| solved >> lane & 1 == 1) {
        *rates = [home[lane], away[lane]];
    }
}

/// A third-order approximation of `ln(a / b)`, which stays between -2 and 2.
#[inline(always)]
fn log_ratio<S: Simd>(a: f64x8<S>, b: f64x8<S>) -> f64x8<S> {
    (a - b) * 2.0 / (a + b)
}

/// `rate * e^step` to third order, kept within the limit on rates.
#[inline(always)]
fn grown<S: Simd>(rate: f64x8<S>, step: f64x8<S>) -> f64x8<S> {
    (rate * (step + 2.0) / (-step + 2.0)).min(MAX_RATE)
}

/// The chances of a home win, an away win and under 2.5 goals.
///
/// The derivatives come from the probabilities of a level score and of a one-goal lead, which a
/// further goal turns into a win and a draw.
#[inline(always)]
fn chances<S: Simd>(simd: S, home: f64x8<S>, away: f64x8<S>, rho: f64) -> [Sloped<S>; 3] {
    let (zero, one) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 1.0));
    let (mut p, mut q, mut p_sum, mut q_sum) = (one, one, one, one);
    let (mut win, mut loss, mut level, mut one_up) = (zero, zero, one, zero);
    let mut goals = 0.0;
    loop {
        for _ in 0..4 {
            goals += 1.0;
            p *= home * (1.0 / goals);
            one_up += p * q;
            q *= away * (1.0 / goals);
            win += p * q_sum;
            loss += q * p_sum;
            level += p * q;
            p_sum += p;
            q_sum += q;
        }
        let live = p.simd_gt(p_sum * 1e-13) | q.simd_gt(q_sum * 1e-13);
        if live.all_false() {
            break;
        }
        (p, q) = (live.select(p, zero), live.select(q, zero));
    }
    let goalless = (p_sum * q_sum).recip();
    let (level, one_up) = (level * goalless, one_up * goalless);
    // The Dixon-Coles correction moves this much to each of 1-0 and 0-1, from 0-0 and 1-1.
    let rho = f64x8::from_fn(simd, |lane| usable_rho(home[lane], away[lane], rho));
    let moved = rho * home * away * goalless;
    let (moved_by_home, moved_by_away) = (moved - moved * home, moved - moved * away);
    let total = home + away;
    let two_goals = total * total * 0.5 * goalless;
    [
        Sloped {
            value: win * goalless + moved,
            by_home: home * level + moved_by_home,
            by_away: moved_by_away - away * one_up,
        },
        Sloped {
            value: loss * goalless + moved,
            by_home: moved_by_home - away * one_up,
            by_away: away * level + moved_by_away,
        },
        Sloped {
            value: (total + 1.0) * goalless + two_goals,
            by_home: -home * two_goals,
            by_away: -away * two_goals,
        },
    ]
}
