//! Splits a table into leagues, which are rated separately.

use std::collections::{BTreeMap, HashMap};

use super::matches::{FARTHEST, Match, Matches};
use crate::error::{check_count, check_length, check_range};
use crate::limits::MAX_RATED_TEAMS;
use crate::{Context, Error, Result};

/// Only the calling thread sees Ctrl-C, so a league that takes longer than this runs on it.
const NANOS_UNHEARD: f64 = 2e8;

/// A check for a long loop to call now and then.
pub(super) type Checkpoint<'a> = &'a mut dyn FnMut() -> Result<()>;

/// A point after the last match of a one-league table, at which ratings are wanted.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// The day.
    pub day: i64,
    /// The season under way, or about to start.
    pub season: i64,
    /// The codes of the teams to rate, which need not have played.
    pub teams: &'a [i64],
    /// As in [`Matches`].
    pub lower_division: bool,
}

#[derive(Default)]
pub(super) struct League {
    pub matches: Vec<Match>,
    /// The table's code for each team.
    pub codes: Vec<i64>,
    pub lower_division: bool,
    pub meetings: usize,
}

impl League {
    /// Checks a table and splits it.
    pub fn split(table: &Matches) -> Result<Vec<Self>> {
        table.check()?;
        let mut rows: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (row, &league) in table.league.iter().enumerate() {
            rows.entry(league).or_default().push(row);
        }
        let codes = table.teams.into_iter().flatten().max().map_or(0, |&most| most as usize + 1);
        let mut numbers = vec![None; codes];
        rows.values().map(|rows| Self::of_rows(table, rows, &mut numbers)).collect()
    }

    fn of_rows(table: &Matches, rows: &[usize], numbers: &mut [Option<u32>]) -> Result<Self> {
        let mut codes = Vec::new();
        let mut number = |code: i64| {
            *numbers[code as usize].get_or_insert_with(|| {
                codes.push(code);
                codes.len() as u32 - 1
            }) as usize
        };
        let matches = rows
            .iter()
            .map(|&row| table.get(row, table.teams.map(|side| number(side[row]))))
            .collect();
        for &code in &codes {
            numbers[code as usize] = None;
        }
        check_teams(codes.len())?;
        Ok(Self {
            matches,
            codes,
            lower_division: table.lower_division[rows[0]],
            meetings: table.meetings,
        })
    }

    /// The table's only league, and the numbers in it of the teams of `moment`.
    pub fn up_to(table: &Matches, moment: &Moment) -> Result<(Self, Vec<usize>)> {
        let mut leagues = Self::split(table)?;
        let mut league = leagues.pop().unwrap_or_default();
        if !leagues.is_empty() {
            return Err(Error::Invalid { name: "league", index: None, rule: "must not vary" });
        }
        let earliest = table.day.last().map_or(-FARTHEST, |day| day + 1);
        check_range("day", &[moment.day as f64], earliest as f64..=FARTHEST as f64)?;
        check_range("season", &[moment.season as f64], -FARTHEST as f64..=FARTHEST as f64)?;
        league.lower_division = moment.lower_division;
        let mut numbers: HashMap<i64, usize> = league.codes.iter().copied().zip(0..).collect();
        let number = |&code: &i64| {
            *numbers.entry(code).or_insert_with(|| {
                league.codes.push(code);
                league.codes.len() - 1
            })
        };
        let teams: Vec<_> = moment.teams.iter().map(number).collect();
        check_teams(league.codes.len().max(teams.len()))?;
        Ok((league, teams))
    }

    /// The mean strength of a team that joins, given that of one promoted to a top division. A
    /// lower division takes teams from above as well as from below.
    pub fn newcomer_mean(&self, promoted: f64) -> f64 {
        if self.lower_division { 0.0 } else { promoted }
    }

    /// The matches, grouped by day.
    pub fn days(&self) -> impl Iterator<Item = &[Match]> {
        self.matches.chunk_by(|one, next| one.day == next.day)
    }
}

fn check_teams(teams: usize) -> Result<()> {
    check_count("the number of teams in one league", teams as u64, 0..=MAX_RATED_TEAMS as u64)
}

/// Fills `out`, `N` numbers for each row of `table`, with what `walk` gives for each league's
/// matches. `nanos` guesses the time that a league takes.
pub(super) fn walk_leagues<const N: usize>(
    context: &Context,
    table: &Matches,
    nanos: impl Fn(&League) -> f64,
    walk: impl Fn(&League, Checkpoint) -> Result<Vec<[f64; N]>> + Sync,
    out: &mut [f64],
) -> Result<()> {
    check_length("out", out.len(), N * table.rows())?;
    let leagues = League::split(table)?;
    let mut results = vec![Vec::new(); leagues.len()];
    let (long, short): (Vec<_>, Vec<_>) =
        leagues.iter().zip(&mut results).partition(|(league, _)| nanos(league) > NANOS_UNHEARD);
    let total = short.iter().map(|(league, _)| nanos(league)).sum();
    let threads = context.threads.min(short.len());
    Context { threads, ..*context }.for_each(total, short.into_iter(), |(league, result)| {
        walk(league, &mut || Ok(())).map(|values| *result = values)
    })?;
    let mut checkpoint = context.checkpoint();
    for (league, result) in long {
        *result = walk(league, &mut checkpoint)?;
    }
    let out = out.as_chunks_mut().0;
    for (league, result) in leagues.iter().zip(results) {
        for (game, values) in league.matches.iter().zip(result) {
            out[game.row] = values;
        }
    }
    Ok(())
}
