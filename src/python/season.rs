//! Bindings of [`crate::season`].

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::call::call;
use crate::season::{self, Criterion, Fixtures, League, Ratings, Rules, Scoring, Standing, Venue};
use crate::shots::Sides;
use crate::{Error, Result};

type Floats<'py> = PyReadonlyArray1<'py, f64>;
type Rows<'py> = Bound<'py, PyArray2<i64>>;
type Integers<'py> = PyReadonlyArray1<'py, i64>;

/// The attributes of an `xgkit.LeagueRules`.
#[derive(FromPyObject)]
struct RulesArgument {
    tie_breaks: Vec<String>,
    two_teams: Option<Vec<String>>,
    points_per_match: bool,
    restart: bool,
    meetings: usize,
    play_offs: Vec<usize>,
}

impl RulesArgument {
    fn parse(&self) -> Result<Rules> {
        let criterion = |name: &String| {
            let found = Criterion::NAMED.iter().find(|(known, _)| known == name);
            let rule = "names an unknown criterion";
            found.map(|named| named.1).ok_or(Error::Invalid { name: "rules", index: None, rule })
        };
        let criteria = |names: &[String]| names.iter().map(criterion).collect::<Result<_>>();
        Ok(Rules {
            first: if self.points_per_match {
                Criterion::PointsPerMatch
            } else {
                Criterion::Points
            },
            tie_breaks: criteria(&self.tie_breaks)?,
            two_teams: criteria(self.two_teams.as_ref().unwrap_or(&self.tie_breaks))?,
            restart: self.restart,
            meetings: self.meetings,
            play_offs: self.play_offs.iter().map(|place| place.saturating_sub(1)).collect(),
        })
    }
}

/// The arrays of a [`League`], and its rules.
#[derive(FromPyObject)]
struct LeagueArgument<'py>(
    Integers<'py>,
    Integers<'py>,
    Integers<'py>,
    Integers<'py>,
    RulesArgument,
);

impl LeagueArgument<'_> {
    fn with<T>(&self, work: impl FnOnce(&League) -> PyResult<T>) -> PyResult<T> {
        let Self(home, away, goals, deductions, rules) = self;
        work(&League {
            home: home.as_slice()?,
            away: away.as_slice()?,
            goals: goals.as_slice()?,
            deductions: deductions.as_slice()?,
            rules: &rules.parse()?,
        })
    }
}

/// The names of the criteria that order a table.
#[pyfunction]
fn table_criteria() -> Vec<&'static str> {
    Criterion::NAMED.iter().map(|named| named.0).collect()
}

/// A row a team: position, played, won, drawn, goals for, goals against, points.
#[pyfunction]
fn standings<'py>(
    py: Python<'py>,
    league: LeagueArgument<'py>,
    venue: &str,
) -> PyResult<Rows<'py>> {
    let venue = match venue {
        "home" => Venue::Home,
        "away" => Venue::Away,
        _ => Venue::All,
    };
    let table = league.with(|league| call(py, |_| season::standings(league, venue)))?;
    let row = |&Standing { place, record: r }: &Standing| {
        [place as i32 + 1, r.played, r.won, r.drawn, r.goals_for, r.goals_against, r.points()]
    };
    rows(py, table.iter().flat_map(row).map(i64::from).collect(), table.len())
}

/// Counts of each team's places, and of the points that it gains from the fixtures.
///
/// The fixtures at `rates` (home, away, rho) come first, then those replayed from `shots` (xG,
/// offsets), then those at `ratings` (mean, factor, rho, neutral).
#[pyfunction]
fn simulate_season<'py>(
    py: Python<'py>,
    league: LeagueArgument<'py>,
    rates: (Floats<'py>, Floats<'py>, Floats<'py>),
    shots: (Floats<'py>, Integers<'py>),
    ratings: Option<(Floats<'py>, Floats<'py>, f64, Vec<bool>)>,
    n_sims: u64,
    seed: u64,
) -> PyResult<(Rows<'py>, Rows<'py>)> {
    let (home, away, rho) = (rates.0.as_slice()?, rates.1.as_slice()?, rates.2.as_slice()?);
    let sides = Sides::new(shots.0.as_slice()?, shots.1.as_slice()?)?;
    let ratings = match &ratings {
        Some((mean, factor, rho, neutral)) => {
            Some(Ratings { mean: mean.as_slice()?, factor: factor.as_slice()?, rho: *rho, neutral })
        }
        None => None,
    };
    league.with(|league| {
        let endings = call(py, |context| {
            let mut fixed = Scoring::at_rates(home, away, rho)?;
            fixed.extend(Scoring::of_shots(context, sides)?);
            season::simulate(context, league, &Fixtures { fixed: &fixed, ratings }, n_sims, seed)
        })?;
        let by_team = |counts: Vec<u64>| {
            rows(
                py,
                counts.into_iter().map(|count| count as i64).collect(),
                league.deductions.len(),
            )
        };
        Ok((by_team(endings.places)?, by_team(endings.points_gained)?))
    })
}

fn rows(py: Python<'_>, cells: Vec<i64>, teams: usize) -> PyResult<Rows<'_>> {
    let width = cells.len() / teams;
    PyArray1::from_vec(py, cells).reshape([teams, width])
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(table_criteria, module)?)?;
    module.add_function(wrap_pyfunction!(simulate_season, module)?)?;
    module.add_function(wrap_pyfunction!(standings, module)?)
}
