//! The rating kernels against slow, obvious versions, and on malformed tables.

use xgkit::ratings::{Matches, Moment, Stakes, dynamic};
use xgkit::{Context, Error};

const TEAMS: usize = 7;
const MATCHES: usize = 300;

/// A filter with no extras, which a textbook Kalman filter can follow.
const SETTINGS: dynamic::Settings = dynamic::Settings {
    class_variance: 0.1,
    class_daily: 1e-4,
    class_summer: 0.0,
    class_reversion: 0.0,
    form_variance: 0.03,
    form_days: 20.0,
    newcomer_mean: 0.0,
    newcomer_variance: 0.0,
    tempo_variance: 0.02,
    tempo_daily: 3e-5,
    tempo_summer: 0.0,
    tempo_carry: 1.0,
    home_daily: 1e-5,
    level_daily: 2e-5,
    xg_weight: 0.0,
    finishing: 0.0,
    stretch: 1.0,
    goals_stretch: 1.0,
    tempo_stretch: 1.0,
    damping: 0.0,
    odds_noise: 1.0,
    odds_noise_growth: 0.0,
    odds_tempo_noise: 1.0,
    odds_stakes: 0.0,
    class_reaction: 0.0,
    form_reaction: 0.0,
    tempo_reaction: 0.0,
    stakes: Stakes { effect: 0.0, title: 0.0, place: 0.0, reach: 1.0, fade: 1.0 },
};

/// One match a day, or every few days; every team is in the first season.
struct Table {
    day: Vec<i64>,
    zeros: Vec<i64>,
    teams: [Vec<i64>; 2],
    neutral: Vec<bool>,
    goals: [Vec<f64>; 2],
    xg: Vec<f64>,
}

impl Table {
    fn new() -> Self {
        let column = |value: fn(usize) -> usize| (0..MATCHES).map(move |at| value(at) as i64);
        let goals = |value| column(value).map(|goals| goals as f64).collect();
        Self {
            day: column(|at| 3 * at + at % 3).collect(),
            zeros: vec![0; MATCHES],
            teams: [
                column(|at| at % TEAMS).collect(),
                column(|at| (at + 1 + at / TEAMS % (TEAMS - 1)) % TEAMS).collect(),
            ],
            neutral: (0..MATCHES).map(|at| at % 11 == 0).collect(),
            goals: [goals(|at| at * at % 13 % 5), goals(|at| at * 7 % 17 % 3)],
            xg: vec![f64::NAN; MATCHES],
        }
    }

    fn model(&self) -> dynamic::Model<'_> {
        let matches = Matches {
            day: &self.day,
            season: &self.zeros,
            league: &self.zeros,
            teams: [&self.teams[0], &self.teams[1]],
            neutral: &self.neutral,
            lower_division: &[false; MATCHES],
            meetings: 2,
            goals: [&self.goals[0], &self.goals[1]],
            xg: [&self.xg, &self.xg],
        };
        dynamic::Model { matches, odds: None, settings: SETTINGS }
    }

    fn forecast(&self) -> xgkit::Result<Vec<f64>> {
        let mut rates = vec![0.0; 2 * MATCHES];
        self.model().forecast(&Context::default(), &mut rates).map(|()| rates)
    }
}

/// A Kalman filter on a full matrix.
struct Textbook {
    mean: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

impl Textbook {
    fn new(size: usize, mean: f64, variance: f64) -> Self {
        let mut filter = Self { mean: vec![0.0; size], covariance: vec![vec![0.0; size]; size] };
        (filter.mean[0], filter.covariance[0][0]) = (mean, variance);
        filter
    }

    fn step(&mut self, variable: usize, kept: f64, variance: f64) {
        self.mean[variable] *= kept;
        for other in 0..self.mean.len() {
            self.covariance[variable][other] *= kept;
            self.covariance[other][variable] *= kept;
        }
        self.covariance[variable][variable] += variance;
    }

    fn observe(&mut self, weights: &[f64], surprise: f64, noise: f64) {
        let related: Vec<f64> = self.covariance.iter().map(|row| dot(row, weights)).collect();
        for (row, own) in related.iter().enumerate() {
            let gain = own / (dot(&related, weights) + noise);
            self.mean[row] += gain * surprise;
            for (cell, other) in self.covariance[row].iter_mut().zip(&related) {
                *cell -= gain * other;
            }
        }
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

#[test]
fn the_filter_is_a_textbook_kalman_filter() {
    let table = Table::new();
    let ours = table.forecast().unwrap();
    let mut strength = Textbook::new(1 + 2 * TEAMS, 0.27, 0.006);
    let mut tempo = Textbook::new(1 + TEAMS, 0.52, 0.03);
    let mut seen = [false; TEAMS];
    for at in 0..MATCHES {
        let days = (table.day[at] - table.day[at.saturating_sub(1)]) as f64;
        let kept = (-days / SETTINGS.form_days).exp();
        let sides = [0, 1].map(|side| table.teams[side][at] as usize);
        strength.step(0, 1.0, SETTINGS.home_daily * days);
        tempo.step(0, 1.0, SETTINGS.level_daily * days);
        for (team, seen) in seen.iter_mut().enumerate() {
            if *seen {
                strength.step(1 + team, 1.0, SETTINGS.class_daily * days);
                strength.step(1 + TEAMS + team, kept, SETTINGS.form_variance * (1.0 - kept * kept));
                tempo.step(1 + team, 1.0, SETTINGS.tempo_daily * days);
            } else if sides.contains(&team) {
                strength.step(1 + team, 1.0, SETTINGS.class_variance);
                strength.step(1 + TEAMS + team, 1.0, SETTINGS.form_variance);
                tempo.step(1 + team, 1.0, SETTINGS.tempo_variance);
                *seen = true;
            }
        }

        let (mut supremacy, mut openness) = ([0.0; 1 + 2 * TEAMS], [0.0; 1 + TEAMS]);
        (supremacy[0], openness[0]) = (f64::from(u8::from(!table.neutral[at])), 1.0);
        for (team, sign) in sides.into_iter().zip([1.0, -1.0]) {
            (supremacy[1 + team], supremacy[1 + TEAMS + team]) = (sign, sign);
            openness[1 + team] = 1.0;
        }
        let (lead, open) = (dot(&strength.mean, &supremacy), dot(&tempo.mean, &openness));
        let rates = [lead, -lead].map(|lead| f64::midpoint(open, lead).exp());
        for side in 0..2 {
            assert!((ours[2 * at + side] - rates[side]).abs() < 1e-10, "match {at}");
        }

        let [home, away] = [0, 1].map(|side| table.goals[side][at] - rates[side]);
        let noise = 4.0 / (rates[0] + rates[1]);
        let soft = |score: f64| score * noise / (1.0 + score * score * noise / 16.0).sqrt();
        strength.observe(&supremacy, soft((home - away) / 2.0), noise);
        tempo.observe(&openness, soft(f64::midpoint(home, away)), noise);
    }
}

#[test]
fn malformed_tables_are_refused() {
    let faults: [fn(&mut Table); 6] = [
        |table| table.day.swap(3, 4),
        |table| table.day[MATCHES - 1] = i64::MAX,
        |table| table.teams[1][5] = -1,
        |table| table.goals[0][5] = -1.0,
        |table| table.xg[5] = f64::INFINITY,
        |table| table.neutral.truncate(5),
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        let mut table = Table::new();
        fault(&mut table);
        assert!(table.forecast().is_err(), "fault {number}");
    }
}

#[test]
fn a_moment_must_follow_every_match() {
    let table = Table::new();
    let estimate = |day| {
        let moment = Moment { day, season: 0, teams: &[0, 99], lower_division: false };
        table.model().estimate(&Context::default(), &moment, 1.0).map(|found| found.mean.len())
    };
    let last = table.day[MATCHES - 1];
    assert!(matches!(estimate(last), Err(Error::OutOfRange { name: "day", .. })));
    assert_eq!(estimate(last + 1), Ok(6));
}
