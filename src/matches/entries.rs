//! Sums up what each team did in each season of each competition.

use foldhash::{HashMap, HashMapExt};

use super::sort_order;
use crate::error::{check_count, check_length};
use crate::sets::Sets;
use crate::{Error, Result};

/// The day that stands for a missing date, long before any other.
pub const UNDATED: i64 = -(1 << 30);
/// A point outweighs any goal difference below this.
const POINT: i64 = 1000;
/// Few leagues give a team fewer, so this tells how many entries to make room for.
const USUAL_HOME_MATCHES: usize = 15;

/// Matches in any order. Pairs are home, then away.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    /// A code for each match's competition.
    pub league: &'a [i64],
    /// Its season.
    pub season: &'a [i64],
    /// Its day. Any before [`UNDATED`] is taken as that.
    pub day: &'a [i64],
    /// Its teams, counted from 0.
    pub teams: [&'a [i64]; 2],
    /// Its goals, or NaN.
    pub goals: [&'a [f64]; 2],
}

/// A row for each team in each season, in order of competition, season and team. Python's class of
/// the same name explains each field.
#[derive(Default)]
#[expect(missing_docs, reason = "the Python class explains them")]
pub struct Entries {
    pub starts: Vec<i64>,
    pub groups: Vec<i64>,
    pub has_successor: Vec<bool>,
    pub league: Vec<i64>,
    pub season: Vec<i64>,
    pub team: Vec<i64>,
    pub teams: Vec<i64>,
    pub matches: Vec<i64>,
    pub first_day: Vec<i64>,
    pub last_day: Vec<i64>,
    pub leaves: Vec<bool>,
    pub played: Vec<i64>,
    pub below: Vec<i64>,
    pub of_side: Vec<i64>,
}

/// A competition and a season.
type Season = (i64, i64);

/// A team's season so far.
#[derive(Clone, Copy)]
struct Record {
    season: Season,
    team: u32,
    /// Its place in order of appearance, or `u32::MAX` before a team's first match.
    place: u32,
    /// The place of some entry that a chain of matches joins it to.
    link: u32,
    matches: u32,
    played: u32,
    /// Its points minus one for every match, with goal difference to break ties.
    merit: i64,
    days: [i64; 2],
}

impl Record {
    fn new(season: Season, team: u32, place: u32) -> Self {
        let days = [i64::MAX, UNDATED];
        Self { season, team, place, link: place, matches: 0, played: 0, merit: 0, days }
    }

    /// Adds a match, and returns the record's place.
    #[inline(always)]
    fn add(&mut self, day: i64, played: bool, merit: i64) -> i64 {
        self.matches += 1;
        self.played += u32::from(played);
        self.merit += merit;
        self.days = [self.days[0].min(day), self.days[1].max(day)];
        self.place.into()
    }
}

/// The records of a table's entries.
struct Tally {
    /// Each team's for the season of its latest match, which nearly always has its next one too.
    open: Vec<Record>,
    /// In order of appearance. One that is open is out of date here.
    records: Vec<Record>,
    places: HashMap<(Season, u32), u32>,
    /// Which entries a chain of matches joins.
    linked: Sets,
}

impl Tally {
    /// Opens two teams' records for a season, and joins them.
    #[cold]
    fn introduce(&mut self, season: Season, teams: [usize; 2]) {
        let [home, away] = teams.map(|team| self.reopen(season, team));
        self.linked.join(home, away);
        let link = self.linked.find(home) as u32;
        for team in teams {
            self.open[team].link = link;
        }
    }

    /// Returns the place of the record.
    fn reopen(&mut self, season: Season, team: usize) -> usize {
        if self.open[team].season == season && self.open[team].place != u32::MAX {
            return self.open[team].place as usize;
        }
        self.close(team);
        let next = self.records.len() as u32;
        let place = *self.places.entry((season, team as u32)).or_insert(next);
        if place == next {
            self.records.push(Record::new(season, team as u32, place));
            self.linked.push();
        }
        self.open[team] = self.records[place as usize];
        place as usize
    }

    fn close(&mut self, team: usize) {
        if let Some(record) = self.records.get_mut(self.open[team].place as usize) {
            *record = self.open[team];
        }
    }
}

/// What a `lead` adds to a team's merit.
#[inline(always)]
fn merit(lead: i64) -> i64 {
    POINT * (2 * i64::from(lead > 0) - i64::from(lead < 0)) + lead
}

impl Columns<'_> {
    /// Sums up every entry, and gives the place in the tally of each home and then away side.
    #[inline(never)]
    fn add_up(&self, teams: usize) -> Result<(Tally, Vec<i64>)> {
        let rows = self.league.len();
        let room = teams.max(rows / USUAL_HOME_MATCHES);
        let mut tally = Tally {
            open: vec![Record::new((0, 0), 0, u32::MAX); teams],
            records: Vec::with_capacity(room),
            places: HashMap::with_capacity(room),
            linked: Sets::new(0),
        };
        let mut of_side = vec![0; 2 * rows];
        // Slices of a known length need no bounds checks.
        let (home_places, away_places) = of_side.split_at_mut(rows);
        let [league, season, day, home, away] =
            [self.league, self.season, self.day, self.teams[0], self.teams[1]].map(|c| &c[..rows]);
        let (goals, away_places) = (self.goals.map(|side| &side[..rows]), &mut away_places[..rows]);
        for row in 0..rows {
            let (home, away) = (home[row] as usize, away[row] as usize);
            if home.max(away) >= teams {
                let rule = "is no team's code";
                return Err(Error::Invalid { name: "teams", index: Some(row), rule });
            }
            let (season, day) = ((league[row], season[row]), day[row].max(UNDATED));
            let margin = goals[0][row] - goals[1][row];
            let (played, lead) = (!margin.is_nan(), i64::from(margin as i32)); // NaN becomes 0
            let (host, guest) = (&tally.open[home], &tally.open[away]);
            // Records that share a link are of one season.
            if (host.link != guest.link) | (host.link == u32::MAX) || host.season != season {
                tally.introduce(season, [home, away]);
            }
            home_places[row] = tally.open[home].add(day, played, merit(lead));
            away_places[row] = tally.open[away].add(day, played, merit(-lead));
        }
        (0..teams).for_each(|team| tally.close(team));
        Ok((tally, of_side))
    }
}

impl Entries {
    /// Sums up a table whose teams' codes are below `teams`.
    ///
    /// # Errors
    /// Columns of different lengths, or a team that is out of range.
    pub fn of(table: &Columns, teams: usize) -> Result<Self> {
        let rows = table.league.len();
        check_count("the number of teams", teams as u64, 0..=u32::MAX.into())?;
        check_count("the number of matches", rows as u64, 0..=i32::MAX as u64)?;
        check_length("season", table.season.len(), rows)?;
        check_length("day", table.day.len(), rows)?;
        for (side, goals) in table.teams.into_iter().zip(table.goals) {
            check_length("teams", side.len(), rows)?;
            check_length("goals", goals.len(), rows)?;
        }
        let (Tally { records, mut linked, .. }, mut of_side) = table.add_up(teams)?;
        let order = in_order(&records, &mut of_side)?;
        let records: Vec<_> = order.iter().map(|&place| records[place]).collect();
        let mut entries = Self { of_side, ..Self::default() };
        let seasons: Vec<_> = records.chunk_by(|a, b| a.season == b.season).collect();
        for (at, season) in seasons.iter().enumerate() {
            let own = &order[entries.team.len()..][..season.len()];
            let groups = own.iter().filter(|&&each| linked.find(each) == each).count();
            entries.groups.push(groups as i64);
            let next = seasons.get(at + 1).filter(|next| next[0].season.0 == season[0].season.0);
            entries.add_season(season, next.copied());
        }
        Ok(entries)
    }

    /// Adds a season's teams, given those of its competition's `next` season.
    fn add_season(&mut self, records: &[Record], next: Option<&[Record]>) {
        let (start, end) = (self.team.len(), self.team.len() + records.len());
        self.starts.push(start as i64);
        self.league.resize(end, records[0].season.0);
        self.season.resize(end, records[0].season.1);
        self.team.extend(records.iter().map(|record| i64::from(record.team)));
        self.teams.resize(end, records.len() as i64);
        let lacks = |season: &[Record], team| {
            season.binary_search_by_key(&team, |record| record.team).is_err()
        };
        let leaves = |record: &Record| next.is_some_and(|next| lacks(next, record.team));
        self.leaves.extend(records.iter().map(leaves));
        self.matches.extend(records.iter().map(|record| i64::from(record.matches)));
        self.played.extend(records.iter().map(|record| i64::from(record.played)));
        self.first_day.extend(records.iter().map(|record| record.days[0]));
        self.last_day.extend(records.iter().map(|record| record.days[1]));
        let latest_start = records.iter().fold(UNDATED, |day, record| day.max(record.days[0]));
        let stops = |record: &Record| record.days[0] > UNDATED && record.days[1] < latest_start;
        self.has_successor.push(records.iter().any(stops));
        let per_match = |record: &Record| record.merit as f64 / f64::from(record.played.max(1));
        let mut ranked: Vec<_> = records.iter().map(per_match).zip(start..).collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        self.below.resize(end, 0);
        for ((_, entry), below) in ranked.into_iter().zip(0..) {
            self.below[entry] = below;
        }
    }
}

/// Returns the order of the records' keys, and renumbers the `places` among them to match.
fn in_order(records: &[Record], places: &mut [i64]) -> Result<Vec<usize>> {
    let column = |part: fn(&Record) -> i64| records.iter().map(part).collect();
    let keys: [Vec<_>; 3] = [
        column(|each| each.season.0),
        column(|each| each.season.1),
        column(|each| each.team.into()),
    ];
    let order = sort_order(&keys.each_ref().map(Vec::as_slice))?;
    let mut moved = vec![0; order.len()];
    for (&old, new) in order.iter().zip(0..) {
        moved[old] = new;
    }
    for place in places {
        *place = moved[*place as usize];
    }
    Ok(order)
}
