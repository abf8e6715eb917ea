//! A league's matches as weighted sums for each pairing, which is all that the likelihood needs.

use foldhash::HashMap;

use crate::ratings::matches::{Match, blend};

/// A pairing whose matches together weigh less than this is dropped.
const LEAST_WEIGHT: f64 = 1e-9;

/// The matches of one home team against one away team at one kind of venue.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub teams: [usize; 2],
    pub venue: f64,
    pub weight: f64,
    /// The weighted sums of each side's blend of goals and xG.
    pub scored: [f64; 2],
    /// The weights of 0-0, 0-1, 1-0 and 1-1.
    pub low_scores: [f64; 4],
}

#[derive(Default)]
pub(super) struct Evidence {
    pub pairings: Vec<Pairing>,
    places: HashMap<([usize; 2], bool), usize>,
    /// The weight of the matches that have xG, and of them all.
    coverage: [f64; 2],
}

impl Evidence {
    /// Adds a match, if it was played.
    pub fn add(&mut self, game: &Match, weight: f64, xg_weight: f64) {
        let Some(goals) = game.goals else { return };
        let (shown, worth) = blend(goals, game.xg, xg_weight);
        let Match { teams, venue, .. } = *game;
        let place = *self.places.entry((teams, venue > 0.0)).or_insert(self.pairings.len());
        if place == self.pairings.len() {
            let (weight, scored, low_scores) = (0.0, [0.0; 2], [0.0; 4]);
            self.pairings.push(Pairing { teams, venue, weight, scored, low_scores });
        }
        let pairing = &mut self.pairings[place];
        pairing.weight += weight * worth;
        pairing.scored = [0, 1].map(|side| pairing.scored[side] + weight * worth * shown[side]);
        if let Some(cell) = low_score(goals) {
            pairing.low_scores[cell] += weight;
        }
        self.coverage[0] += if game.xg.is_some() { weight } else { 0.0 };
        self.coverage[1] += weight;
    }

    /// Multiplies every weight by `kept`.
    pub fn decay(&mut self, kept: f64) {
        self.coverage = self.coverage.map(|weight| weight * kept);
        for pairing in &mut self.pairings {
            let kept = if pairing.weight * kept < LEAST_WEIGHT { 0.0 } else { kept };
            pairing.weight *= kept;
            pairing.scored = pairing.scored.map(|sum| sum * kept);
            pairing.low_scores = pairing.low_scores.map(|sum| sum * kept);
        }
    }

    /// The share of the weight that is in matches with xG.
    pub fn xg_share(&self) -> f64 {
        self.coverage[0] / self.coverage[1].max(f64::MIN_POSITIVE)
    }
}

/// A score's index in [`Pairing::low_scores`].
pub(super) fn low_score([home, away]: [f64; 2]) -> Option<usize> {
    (home <= 1.0 && away <= 1.0).then(|| 2 * home as usize + away as usize)
}

/// The Dixon-Coles correction multiplies each low score's probability by 1 + rho times this.
#[inline(always)]
pub(super) fn low_score_slopes([home, away]: [f64; 2]) -> [f64; 4] {
    [-home * away, home, away, -1.0]
}
