//! One league's weighted matches, priors and latest fit, updated day by day.

use fearless_simd::{Level, dispatch};

use super::Settings;
use super::evidence::Evidence;
use super::newton::{Convergence, minimise};
use super::objective::{Expansion, Objective, Prior, RHO, predictors, strength};
use crate::Result;
use crate::ratings::league::{Checkpoint, League};
use crate::ratings::matches::Match;
use crate::ratings::rates;
use crate::ratings::roster::Roster;

/// The priors of the level, home advantage and rho at a shrinkage of 1.
const SHARED_PRIORS: [(f64, f64); 3] = [(0.52, 30.0), (0.27, 150.0), (-0.07, 600.0)];
/// Without shrinkage, this keeps a team that has never scored at a finite rating.
const LEAST_PRECISION: f64 = 1e-6;

pub(super) struct State<'a> {
    settings: &'a Settings,
    newcomer_mean: f64,
    roster: Roster,
    day: Option<i64>,
    pub evidence: Evidence,
    priors: Vec<Prior>,
    pub point: Vec<f64>,
    pub expansion: Expansion,
}

impl<'a> State<'a> {
    pub fn new(settings: &'a Settings, league: &League) -> Self {
        let mut priors = SHARED_PRIORS.map(|(mean, precision)| settings.prior(mean, precision));
        if !settings.fits_rho {
            priors[RHO].mean = 0.0;
        }
        Self {
            settings,
            newcomer_mean: league.newcomer_mean(settings.newcomer_mean),
            roster: Roster::new(league.codes.len()),
            day: None,
            evidence: Evidence::default(),
            point: priors.iter().map(|prior| prior.mean).collect(),
            priors: priors.to_vec(),
            expansion: Expansion::default(),
        }
    }

    /// Moves on to the start of a day on which `teams` play. Returns the factor by which the weight
    /// of earlier matches has decayed, which the caller applies to the evidence.
    pub fn advance(&mut self, day: i64, season: i64, teams: impl Iterator<Item = usize>) -> f64 {
        let settings = self.settings;
        let days = day - self.day.replace(day).unwrap_or(day);
        let kept = (-(days as f64) / settings.half_life).exp2();
        self.roster.enter(season);
        // A promoted team's prior mean decays to 0 at the same rate as the weight of a result. A
        // team that has left the league gets a newcomer's prior again.
        for (team, prior) in self.priors[strength(0)..].iter_mut().step_by(2).enumerate() {
            prior.mean =
                if self.roster.belongs(team) { prior.mean * kept } else { self.newcomer_mean };
        }
        for team in teams {
            while self.priors.len() <= strength(team) {
                self.priors.push(settings.prior(0.0, settings.strength_precision));
                self.priors.push(settings.prior(0.0, settings.tempo_precision));
                self.point.extend([0.0, 0.0]);
            }
            if self.roster.see(team) && !self.roster.is_first_season() {
                self.priors[strength(team)].mean = self.newcomer_mean;
            }
        }
        kept
    }

    fn objective(&self) -> Objective<'_> {
        let (pairings, priors) = (&self.evidence.pairings, &self.priors);
        Objective { pairings, priors, fits_rho: self.settings.fits_rho }
    }

    /// Refits, starting from the last fit.
    pub fn solve(
        &mut self,
        level: Level,
        tolerance: f64,
        checkpoint: Checkpoint,
    ) -> Result<Convergence> {
        let mut point = std::mem::take(&mut self.point);
        let mut expansion = std::mem::take(&mut self.expansion);
        let objective = self.objective();
        let end = dispatch!(level, _ => {
            minimise(&objective, &mut point, tolerance, &mut expansion, checkpoint)
        });
        (self.point, self.expansion) = (point, expansion);
        end
    }

    /// The factor by which a forecast multiplies strength. It is 1 on goals alone.
    pub fn stretch(&self) -> f64 {
        1.0 + self.settings.xg_stretch * self.settings.xg_weight * self.evidence.xg_share()
    }

    /// A match's goal rates at the latest fit, with `shift` added to its supremacy.
    pub fn forecast(&self, game: &Match, shift: f64) -> [f64; 2] {
        let [supremacy, openness] = predictors(&self.point, game.teams, game.venue);
        let [lead, _] = predictors(&self.point, game.teams, 0.0);
        rates(supremacy + (self.stretch() - 1.0) * lead + shift, openness)
    }
}

impl Settings {
    fn prior(&self, mean: f64, precision: f64) -> Prior {
        Prior { mean, precision: (self.shrinkage * precision).max(LEAST_PRECISION) }
    }
}
