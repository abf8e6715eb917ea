//! Dixon and Coles's model: a time-weighted Poisson fit with a correction to the low scores.

mod evidence;
mod newton;
mod objective;
mod state;

pub use newton::Convergence;

use super::league::{Checkpoint, League, walk_leagues};
use super::{Matches, Moment, Stakes};
use crate::{Context, Result};
use evidence::{low_score, low_score_slopes};
use objective::{HOME, LEVEL, RHO, strength, tempo};
use state::State;

/// A daily refit stops once its rates are right to about five digits; a single fit, to ten.
const REFIT_TOLERANCE: f64 = 1e-3;
const FIT_TOLERANCE: f64 = 1e-12;

/// What is fitted, and how strongly it is held to the priors.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject))]
pub struct Settings {
    /// The days in which a match loses half its weight. It may be infinite.
    pub half_life: f64,
    /// The weight of xG in the blend of xG and goals that is fitted.
    pub xg_weight: f64,
    /// The factor on every prior's precision.
    pub shrinkage: f64,
    /// Whether rho is fitted. If not, it is 0.
    pub fits_rho: bool,
    /// The prior precision of a team's strength.
    pub strength_precision: f64,
    /// The prior precision of a team's tempo.
    pub tempo_precision: f64,
    /// The prior mean strength of a team just promoted to a top division.
    pub newcomer_mean: f64,
    /// The share by which strengths fitted on xG alone are scaled up, as xG understates them.
    pub xg_stretch: f64,
    /// The effect of having something to play for.
    pub stakes: Stakes,
}

/// A fit. Its parameters are each team's strength, each team's tempo, the level, home advantage and
/// rho, in that order.
pub struct Fit {
    /// The codes of the teams: all that the table or the moment names.
    pub teams: Vec<i64>,
    /// The parameters.
    pub parameters: Vec<f64>,
    /// The Hessian of the penalised negative log-likelihood, by rows.
    pub information: Vec<f64>,
    /// The time-weighted log-likelihood of the scores.
    pub log_likelihood: f64,
    /// The largest component of the penalised likelihood's gradient before the last step.
    pub gradient: f64,
    /// How the search ended.
    pub convergence: Convergence,
}

/// Writes each match's home rate, away rate and rho, refitting before each day.
///
/// # Errors
/// A malformed table, too many teams, or an interruption.
pub fn forecast(
    context: &Context,
    matches: &Matches,
    settings: &Settings,
    out: &mut [f64],
) -> Result<()> {
    let walk = |league: &League, checkpoint: Checkpoint| {
        let mut state = State::new(settings, league);
        let shifts = settings.stakes.shifts(league);
        let mut forecasts = Vec::with_capacity(league.matches.len());
        for games in league.days() {
            let teams = games.iter().flat_map(|game| game.teams);
            let kept = state.advance(games[0].day, games[0].season, teams);
            state.evidence.decay(kept);
            state.solve(context.level, REFIT_TOLERANCE, checkpoint)?;
            for game in games {
                let [home, away] = state.forecast(game, shifts[forecasts.len()]);
                forecasts.push([home, away, state.point[RHO]]);
            }
            for game in games {
                state.evidence.add(game, 1.0, settings.xg_weight);
            }
        }
        Ok(forecasts)
    };
    let nanos = |league: &League| {
        let pairings = league.matches.len().min(league.codes.len().pow(2));
        100.0 * (league.days().count() * (pairings + league.codes.len())) as f64
    };
    walk_leagues(context, matches, nanos, walk, out)
}

/// Fits a one-league table as it stands at `moment`.
///
/// # Errors
/// As [`forecast`], or a `moment` that is not after every match.
pub fn fit(
    context: &Context,
    matches: &Matches,
    settings: &Settings,
    moment: &Moment,
) -> Result<Fit> {
    let (league, teams) = League::up_to(matches, moment)?;
    let weight = |day: i64| ((day - moment.day) as f64 / settings.half_life).exp2();
    let mut state = State::new(settings, &league);
    for games in league.days() {
        state.advance(games[0].day, games[0].season, games.iter().flat_map(|game| game.teams));
        let weight = weight(games[0].day);
        for game in games {
            state.evidence.add(game, weight, settings.xg_weight);
        }
    }
    state.advance(moment.day, moment.season, teams.iter().copied());
    state.evidence.decay(1.0);
    let mut checkpoint = context.checkpoint();
    let convergence = state.solve(context.level, FIT_TOLERANCE, &mut checkpoint)?;

    let mut log_likelihood = 0.0;
    for games in league.days() {
        let weight = weight(games[0].day);
        for game in games {
            let Some(goals) = game.goals else { continue };
            log_likelihood +=
                weight * log_chance(goals, state.forecast(game, 0.0), state.point[RHO]);
        }
    }
    let gradient = state.expansion.gradient.iter().fold(0.0, |most: f64, at| most.max(at.abs()));
    let (parameters, information) = reported(&state, league.codes.len());
    Ok(Fit { teams: league.codes, parameters, information, log_likelihood, gradient, convergence })
}

/// The parameters and their information matrix, with strengths scaled, in the order of [`Fit`].
fn reported(state: &State, teams: usize) -> (Vec<f64>, Vec<f64>) {
    let size = state.point.len();
    let of_teams = (0..teams).map(strength).chain((0..teams).map(tempo));
    let order: Vec<usize> = of_teams.chain([LEVEL, HOME, RHO]).collect();
    let stretch = state.stretch();
    let scale = |at: usize| if at >= strength(0) && at % 2 == 1 { stretch } else { 1.0 };

    let hessian = state.expansion.hessian();
    let mut information = Vec::with_capacity(order.len() * order.len());
    for &row in &order {
        information
            .extend(order.iter().map(|&at| hessian[row * size + at] / scale(row) / scale(at)));
    }
    (order.iter().map(|&at| state.point[at] * scale(at)).collect(), information)
}

/// The log probability of a score.
fn log_chance(goals: [f64; 2], rates: [f64; 2], rho: f64) -> f64 {
    let poisson = |side: usize| {
        let log_factorial: f64 = (2..=goals[side] as u32).map(|k| f64::from(k).ln()).sum();
        goals[side] * rates[side].ln() - rates[side] - log_factorial
    };
    let correction = low_score(goals).map_or(0.0, |cell| {
        (1.0 + rho * low_score_slopes(rates)[cell]).max(f64::MIN_POSITIVE).ln()
    });
    poisson(0) + poisson(1) + correction
}
