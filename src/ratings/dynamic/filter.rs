//! The Kalman filter of one league's ratings.
//!
//! Strength and tempo have separate normal distributions. A match gives nearly independent
//! information about the two, so this loses little and halves the work.

use fearless_simd::Level;

use super::belief::Belief;
use super::settings::Settings;
use crate::ratings::league::League;
use crate::ratings::matches::{Match, blend};
use crate::ratings::rates;
use crate::ratings::roster::Roster;

/// Indices of the first strength variables. A class and a form for each seat follow them.
pub(super) const HOME: usize = 0;
const NEWCOMERS: usize = 1;
/// The index of the first tempo variable. A tempo for each seat follows it.
pub(super) const LEVEL: usize = 0;

/// The mean and variance of home advantage, and of the level, before any match.
const HOME_PRIOR: (f64, f64) = (0.27, 0.006);
const LEVEL_PRIOR: (f64, f64) = (0.52, 0.03);
/// The variance of the first guess at newcomers' mean class, which each league then learns.
const NEWCOMERS_VARIANCE: f64 = 0.02;
/// The weight that a season keeps in a team's long-run class when another is added.
const SEASON_MEMORY: f64 = 0.75;
/// The weight of the latest match in a team's finishing, and in the league's running means.
const FINISHING_GAIN: f64 = 0.015;
const LEAGUE_GAIN: f64 = 0.002;
/// A result's innovation is smoothly limited to this many standard deviations.
const MOST_SURPRISE: f64 = 4.0;
/// The share of a team's rating that is kept over each season missing from the table.
const UNSEEN_SEASON_CARRY: f64 = 0.95;
/// Variances stop growing after a gap of this many years.
const LONGEST_GAP_YEARS: i64 = 5;

#[derive(Clone, Copy, Default)]
struct Team {
    /// Its slot among the variables, which it holds while it belongs to the league.
    seat: Option<usize>,
    /// The recent mean of its goal difference minus its xG difference.
    finishing: f64,
    /// Its weighted mean class at the ends of seasons, and their total weight.
    long_run: (f64, f64),
}

pub(super) struct Filter<'a> {
    settings: &'a Settings,
    pub strength: Belief,
    pub tempo: Belief,
    pub roster: Roster,
    teams: Vec<Team>,
    seats: usize,
    empty_seats: Vec<usize>,
    day: Option<i64>,
    /// Form is its variable times this, so that the daily decay of all form changes one number.
    fade: f64,
    /// The league's recent goals and xG a match, which put any provider's xG on the scale of goals.
    scoring: [f64; 2],
    /// The recent weight of matches with xG, and of all matches.
    coverage: [f64; 2],
}

const fn class(seat: usize) -> usize {
    2 + 2 * seat
}

const fn form(seat: usize) -> usize {
    3 + 2 * seat
}

const fn tempo(seat: usize) -> usize {
    1 + seat
}

impl<'a> Filter<'a> {
    pub fn new(level: Level, settings: &'a Settings, league: &League) -> Self {
        let (mut strength, mut tempo) = (Belief::new(level), Belief::new(level));
        strength.reset(HOME, HOME_PRIOR.0, HOME_PRIOR.1);
        strength.reset(NEWCOMERS, league.newcomer_mean(settings.newcomer_mean), NEWCOMERS_VARIANCE);
        tempo.reset(LEVEL, LEVEL_PRIOR.0, LEVEL_PRIOR.1);
        Self {
            settings,
            strength,
            tempo,
            roster: Roster::new(league.codes.len()),
            teams: vec![Team::default(); league.codes.len()],
            seats: 0,
            empty_seats: Vec::new(),
            day: None,
            fade: 1.0,
            scoring: [2.7; 2],
            coverage: [0.0, f64::MIN_POSITIVE],
        }
    }

    /// Moves on to the start of a day on which `teams` play.
    pub fn advance(&mut self, day: i64, season: i64, teams: impl Iterator<Item = usize>) {
        let days = day - self.day.replace(day).unwrap_or(day);
        self.drift(days.min(365 * LONGEST_GAP_YEARS) as f64);
        if let Some(years) = self.roster.enter(season) {
            self.start_season(years.min(LONGEST_GAP_YEARS) as f64);
        }
        for team in teams {
            if self.roster.see(team) {
                self.admit(team);
            }
        }
    }

    fn drift(&mut self, days: f64) {
        let settings = self.settings;
        let kept = (-days / settings.form_days).exp();
        self.fade *= kept;
        if self.fade < 1e-6 {
            let fade = std::mem::replace(&mut self.fade, 1.0);
            self.strength.scale(|at| if at >= form(0) && at % 2 == 1 { fade } else { 1.0 });
        }
        let new_form = settings.form_variance * (1.0 - kept * kept) / (self.fade * self.fade);
        self.strength.widen(HOME, settings.home_daily * days);
        self.tempo.widen(LEVEL, settings.level_daily * days);
        for seat in 0..self.seats {
            self.strength.widen(class(seat), settings.class_daily * days);
            self.strength.widen(form(seat), new_form);
            self.tempo.widen(tempo(seat), settings.tempo_daily * days);
        }
    }

    fn start_season(&mut self, years: f64) {
        let settings = self.settings;
        for (number, team) in self.teams.iter_mut().enumerate() {
            if !self.roster.belongs(number) {
                self.empty_seats.extend(team.seat.take());
            }
        }
        // Newcomers are rated relative to the teams of the season that has ended.
        let seats = || self.teams.iter().filter_map(|team| team.seat);
        let count = seats().count().max(1) as f64;
        let mean_class = seats().map(|seat| self.strength.mean[class(seat)]).sum::<f64>() / count;
        let mean_tempo = seats().map(|seat| self.tempo.mean[tempo(seat)]).sum::<f64>() / count;
        self.tempo.mean[LEVEL] += 2.0 * mean_tempo;
        self.tempo.scale(|at| if at == LEVEL { 1.0 } else { settings.tempo_carry });
        let carry = UNSEEN_SEASON_CARRY.powi(years as i32 - 1);
        for team in &mut self.teams {
            let Some(seat) = team.seat else { continue };
            team.finishing *= carry;
            team.long_run.0 *= carry;
            let now = carry * (self.strength.mean[class(seat)] - mean_class);
            let (long_run, weight) = &mut team.long_run;
            *weight = *weight * SEASON_MEMORY + 1.0;
            *long_run += (now - *long_run) / *weight;
            self.strength.mean[class(seat)] = now + settings.class_reversion * (*long_run - now);
            self.strength.widen(class(seat), settings.class_summer * years);
            self.tempo.mean[tempo(seat)] -= settings.tempo_carry * mean_tempo;
            self.tempo.widen(tempo(seat), settings.tempo_summer * years);
        }
    }

    fn admit(&mut self, team: usize) {
        let settings = self.settings;
        let seat = self.empty_seats.pop().unwrap_or(self.seats);
        self.seats = self.seats.max(seat + 1);
        self.teams[team] = Team { seat: Some(seat), ..Team::default() };
        if self.roster.is_first_season() {
            self.strength.reset(class(seat), 0.0, settings.class_variance);
        } else {
            self.strength.reset_near(class(seat), NEWCOMERS, settings.newcomer_variance);
        }
        self.strength.reset(form(seat), 0.0, settings.form_variance / (self.fade * self.fade));
        self.tempo.reset(tempo(seat), 0.0, settings.tempo_variance);
    }

    #[inline(always)]
    fn seat(&self, team: usize) -> usize {
        self.teams[team].seat.expect("`advance` has seated the day's teams")
    }

    /// A team's strength in a forecast that keeps `form_share` of its form, as a weighted sum of
    /// variables and a constant.
    #[inline(always)]
    pub fn strength_of(&self, team: usize, form_share: f64) -> ([(usize, f64); 2], f64) {
        let Settings { stretch, goals_stretch, finishing, .. } = *self.settings;
        let stretch =
            goals_stretch + (stretch - goals_stretch) * self.coverage[0] / self.coverage[1];
        let seat = self.seat(team);
        let terms = [(class(seat), stretch), (form(seat), stretch * form_share * self.fade)];
        (terms, finishing * self.teams[team].finishing)
    }

    /// A team's tempo in a forecast, as a weighted sum of variables.
    #[inline(always)]
    pub fn tempo_of(&self, team: usize) -> [(usize, f64); 1] {
        [(tempo(self.seat(team)), self.settings.tempo_stretch)]
    }

    /// The goal rates of a match of the current day, with `shift` added to its supremacy.
    pub fn forecast(&self, game: &Match, shift: f64) -> [f64; 2] {
        let [home, away] = game.teams.map(|team| {
            let (terms, constant) = self.strength_of(team, 1.0);
            self.strength.expect(&terms) + constant
        });
        let tempos = game.teams.map(|team| self.tempo.expect(&self.tempo_of(team)));
        let openness = self.tempo.mean[LEVEL] + tempos[0] + tempos[1];
        let supremacy = game.venue * self.strength.mean[HOME] + home - away;
        let damping = self.settings.damping * (openness - LEVEL_PRIOR.0).clamp(-1.0, 1.0);
        rates(supremacy * (1.0 - damping) + shift, openness)
    }

    /// Updates the ratings with a match of the current day, if it was played, and its odds' rates.
    pub fn learn(&mut self, game: &Match, shift: f64, odds: Option<[f64; 2]>) {
        let Some(goals) = game.goals else { return };
        let settings = self.settings;
        let [home, away] = game.teams.map(|team| self.seat(team));
        let supremacy = [
            (HOME, game.venue),
            (class(home), 1.0),
            (form(home), self.fade),
            (class(away), -1.0),
            (form(away), -self.fade),
        ];
        let openness = [(LEVEL, 1.0), (tempo(home), 1.0), (tempo(away), 1.0)];
        let expected = (self.strength.expect(&supremacy), self.tempo.expect(&openness));
        let (shown, worth) = self.shown(game, goals);
        let Some(odds) = odds else {
            let (surprises, noise) = surprises(shown, worth, rates(expected.0, expected.1));
            self.strength.observe(&supremacy, surprises[0], noise);
            self.tempo.observe(&openness, surprises[1], noise);
            return;
        };

        let [log_home, log_away] = odds.map(f64::ln);
        let gap = log_home - log_away - settings.odds_stakes * shift - expected.0;
        let noise = settings.odds_noise * (1.0 + settings.odds_noise_growth * expected.0.powi(2));
        // The bounds only limit the effect of a mistyped price.
        self.strength.observe(&supremacy, gap.clamp(-1.5, 1.5), noise);
        let gap = log_home + log_away - expected.1;
        self.tempo.observe(&openness, gap.clamp(-1.0, 1.0), settings.odds_tempo_noise);

        // After the odds, the filter has little doubt about the market's ratings, yet the market
        // will itself react to the result. So the result moves the means by a fixed gain, and not
        // by a Kalman update.
        let (surprises, noise) = surprises(shown, worth, odds);
        for (seat, sign) in [(home, 1.0), (away, -1.0)] {
            let step = sign * surprises[0] / noise;
            self.strength.mean[class(seat)] += settings.class_reaction * step;
            self.strength.mean[form(seat)] += settings.form_reaction * step / self.fade;
            self.tempo.mean[tempo(seat)] += settings.tempo_reaction * surprises[1] / noise;
        }
    }

    /// Blends a match's goals and xG, and updates the running means of how they differ.
    fn shown(&mut self, game: &Match, goals: [f64; 2]) -> ([f64; 2], f64) {
        let has_xg = f64::from(u8::from(game.xg.is_some()));
        self.coverage[0] += LEAGUE_GAIN * (has_xg - self.coverage[0]);
        self.coverage[1] += LEAGUE_GAIN * (1.0 - self.coverage[1]);
        let Some(xg) = game.xg else { return (goals, 1.0) };
        let scale = (self.scoring[0] / self.scoring[1].max(1e-3)).clamp(0.5, 2.0);
        for (mean, [home, away]) in self.scoring.iter_mut().zip([goals, xg]) {
            *mean += LEAGUE_GAIN * (home + away - *mean);
        }
        let xg = xg.map(|xg| xg * scale);
        let luck = (goals[0] - goals[1] - xg[0] + xg[1]).clamp(-6.0, 6.0);
        for (team, luck) in game.teams.into_iter().zip([luck, -luck]) {
            self.teams[team].finishing += FINISHING_GAIN * (luck - self.teams[team].finishing);
        }
        blend(goals, Some(xg), self.settings.xg_weight)
    }
}

/// The innovations: how far a match's supremacy and openness were above those of the `expected`
/// rates, by one Newton step on the Poisson likelihood. Also returns the variance of each.
#[inline(always)]
fn surprises(shown: [f64; 2], worth: f64, expected: [f64; 2]) -> ([f64; 2], f64) {
    let [home, away] = [shown[0] - expected[0], shown[1] - expected[1]];
    let per_goal = 2.0 / (expected[0] + expected[1]);
    let noise = 2.0 * per_goal / worth;
    let softness = 1.0 / (MOST_SURPRISE * MOST_SURPRISE * noise);
    let soften = |surprise: f64| surprise / (1.0 + surprise * surprise * softness).sqrt();
    ([soften((home - away) * per_goal), soften((home + away) * per_goal)], noise)
}
