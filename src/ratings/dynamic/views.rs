//! Reads ratings and their uncertainty out of the filter.

use super::belief::{Belief, Terms, weigh};
use super::filter::{Filter, HOME, LEVEL};
use crate::ratings::matches::Match;

/// The numbers in a trace for each match.
pub const TRACED: usize = 8;

/// A multivariate normal distribution of each team's strength, each team's tempo, the level and
/// home advantage, in that order.
pub struct Estimate {
    /// The means.
    pub mean: Vec<f64>,
    /// The covariance matrix, by rows.
    pub covariance: Vec<f64>,
}

pub(super) fn estimate(filter: &mut Filter, teams: &[usize], form_share: f64) -> Estimate {
    let (count, size) = (teams.len(), 2 * teams.len() + 2);
    let mut estimate = Estimate { mean: vec![0.0; size], covariance: vec![0.0; size * size] };
    let mut strengths = vec![(size - 1, vec![(HOME, 1.0)])];
    let mut tempos = vec![(size - 2, vec![(LEVEL, 1.0)])];
    for (place, &team) in teams.iter().enumerate() {
        let (sum, constant) = filter.strength_of(team, form_share);
        estimate.mean[place] = constant;
        strengths.push((place, sum.to_vec()));
        tempos.push((count + place, filter.tempo_of(team).to_vec()));
    }
    for (belief, sums) in [(&mut filter.strength, strengths), (&mut filter.tempo, tempos)] {
        for (row, sum) in &sums {
            estimate.mean[*row] += belief.expect(sum);
            let related = belief.relate(sum);
            for (column, other) in &sums {
                estimate.covariance[row * size + column] = weigh(related, other);
            }
        }
    }
    estimate
}

/// Adds the ratings of the teams in `games` to `out`.
pub(super) fn trace(
    filter: &mut Filter,
    teams: usize,
    games: &[Match],
    out: &mut Vec<[f64; TRACED]>,
) {
    // Until nearly everyone has had a match, last season's teams stand in for the league.
    let roster = &filter.roster;
    let complete = 6 * roster.present >= 5 * roster.present_before;
    let is_member = |&team: &usize| roster.is_present(team) || !complete && roster.belongs(team);
    let members: Vec<usize> = (0..teams).filter(is_member).collect();
    let share = 1.0 / members.len() as f64;

    let strengths: Vec<_> = members.iter().map(|&team| filter.strength_of(team, 1.0)).collect();
    let mean_constant = strengths.iter().map(|(_, constant)| share * constant).sum::<f64>();
    let all_strengths: Vec<_> = strengths.iter().flat_map(|&(sum, _)| sum).collect();
    let all_tempos: Vec<_> = members.iter().flat_map(|&team| filter.tempo_of(team)).collect();
    let strength = Centre::of(&mut filter.strength, &all_strengths, share);
    let tempo = Centre::of(&mut filter.tempo, &all_tempos, share);
    for game in games {
        let sides = game.teams.map(|team| {
            let ((sum, constant), own_tempo) =
                (filter.strength_of(team, 1.0), filter.tempo_of(team));
            let (strength, strength_variance) = strength.distance(&mut filter.strength, &sum);
            let (tempo, tempo_variance) = tempo.distance(&mut filter.tempo, &own_tempo);
            [strength + constant - mean_constant, tempo, strength_variance, tempo_variance]
        });
        out.push(std::array::from_fn(|at| sides.as_flattened()[at]));
    }
}

/// The league's mean of one kind of rating.
struct Centre {
    mean: f64,
    variance: f64,
    related: Vec<f64>,
}

impl Centre {
    fn of(belief: &mut Belief, all: Terms, share: f64) -> Self {
        let related: Vec<f64> = belief.relate(all).iter().map(|sum| share * sum).collect();
        Self { mean: share * belief.expect(all), variance: share * weigh(&related, all), related }
    }

    /// The mean and variance of a weighted sum minus the league's mean.
    fn distance(&self, belief: &mut Belief, sum: Terms) -> (f64, f64) {
        let own = weigh(belief.relate(sum), sum);
        let variance = own - 2.0 * weigh(&self.related, sum) + self.variance;
        (belief.expect(sum) - self.mean, variance)
    }
}
