//! Ratings that move through time: an extended Kalman filter for each league.

mod belief;
mod filter;
mod settings;
mod views;

pub use settings::Settings;
pub use views::{Estimate, TRACED};

use super::league::{Checkpoint, League, walk_leagues};
use super::matches::Match;
use super::{Matches, Moment};
use crate::error::check_length;
use crate::{Context, Result};
use filter::Filter;

/// The filter's data and settings.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    /// The matches.
    pub matches: Matches<'a>,
    /// Each match's home and away rates as its odds imply them, NaN where it has none. They are
    /// read only once the match is over.
    pub odds: Option<&'a [[f64; 2]]>,
    /// The settings.
    pub settings: Settings,
}

impl Model<'_> {
    /// Writes each match's home and away rates, from the matches of earlier days.
    ///
    /// # Errors
    /// A malformed table, too many teams, or an interruption.
    pub fn forecast(&self, context: &Context, out: &mut [f64]) -> Result<()> {
        let walk = |league: &League, checkpoint: Checkpoint| {
            let mut rates = Vec::with_capacity(league.matches.len());
            let before = |filter: &Filter, game: &Match, shift| {
                rates.push(filter.forecast(game, shift));
            };
            self.walk(context, league, checkpoint, before, |_, _| ())?;
            Ok(rates)
        };
        walk_leagues(context, &self.matches, nanos, walk, out)
    }

    /// Writes [`TRACED`] numbers for each match. For its home and then its away team, they are the
    /// strength and tempo after its day, relative to the league's mean, and then their variances.
    ///
    /// # Errors
    /// As [`Model::forecast`].
    pub fn trace(&self, context: &Context, out: &mut [f64]) -> Result<()> {
        let walk = |league: &League, checkpoint: Checkpoint| {
            let mut trace = Vec::with_capacity(league.matches.len());
            let after = |filter: &mut Filter, games: &[Match]| {
                views::trace(filter, league.codes.len(), games, &mut trace);
            };
            self.walk(context, league, checkpoint, |_, _, _| (), after)?;
            Ok(trace)
        };
        walk_leagues(context, &self.matches, |league| 4.0 * nanos(league), walk, out)
    }

    /// The ratings of a one-league table at `moment`, with `form_share` of each team's form.
    ///
    /// # Errors
    /// As [`Model::forecast`], or a `moment` that is not after every match.
    pub fn estimate(
        &self,
        context: &Context,
        moment: &Moment,
        form_share: f64,
    ) -> Result<Estimate> {
        let (league, teams) = League::up_to(&self.matches, moment)?;
        let mut checkpoint = context.checkpoint();
        let mut filter = self.walk(context, &league, &mut checkpoint, |_, _, _| (), |_, _| ())?;
        filter.advance(moment.day, moment.season, teams.iter().copied());
        Ok(views::estimate(&mut filter, &teams, form_share))
    }

    /// Runs the filter, calling `before` for each match of a day, and `after` once it has updated.
    fn walk(
        &self,
        context: &Context,
        league: &League,
        checkpoint: Checkpoint,
        mut before: impl FnMut(&Filter, &Match, f64),
        mut after: impl FnMut(&mut Filter, &[Match]),
    ) -> Result<Filter<'_>> {
        if let Some(odds) = self.odds {
            check_length("odds", odds.len(), self.matches.rows())?;
        }
        let mut filter = Filter::new(context.level, &self.settings, league);
        let shifts = self.settings.stakes.shifts(league);
        let mut done = 0;
        for games in league.days() {
            let teams = games.iter().flat_map(|game| game.teams);
            filter.advance(games[0].day, games[0].season, teams);
            for (game, &shift) in games.iter().zip(&shifts[done..]) {
                before(&filter, game, shift);
            }
            for (game, &shift) in games.iter().zip(&shifts[done..]) {
                let odds = self.odds.map(|odds| odds[game.row]);
                let usable =
                    |rates: &[f64; 2]| rates.iter().all(|rate| (0.01..20.0).contains(rate));
                filter.learn(game, shift, odds.filter(usable));
                checkpoint()?;
            }
            after(&mut filter, games);
            done += games.len();
        }
        Ok(filter)
    }
}

fn nanos(league: &League) -> f64 {
    league.matches.len() as f64 * (300.0 + 0.5 * league.codes.len().pow(2) as f64)
}
