//! Bindings of [`crate::season`].

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::call::call;
use crate::season::{self, Criterion, League, Rules, Standing, Venue};
use crate::{Error, Result};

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
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let venue = match venue {
        "home" => Venue::Home,
        "away" => Venue::Away,
        _ => Venue::All,
    };
    let table = league.with(|league| call(py, |_| season::standings(league, venue)))?;
    let row = |&Standing { place, record: r }: &Standing| {
        [place as i32 + 1, r.played, r.won, r.drawn, r.goals_for, r.goals_against, r.points()]
    };
    let cells = table.iter().flat_map(row).map(i64::from).collect();
    PyArray1::from_vec(py, cells).reshape([table.len(), 7])
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(table_criteria, module)?)?;
    module.add_function(wrap_pyfunction!(standings, module)?)
}
