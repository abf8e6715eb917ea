//! The penalised negative log-likelihood, with its gradient and Hessian.
//!
//! The parameters are the level, home advantage and rho, then each team's strength and tempo.

use super::evidence::{Pairing, low_score_slopes};

pub(super) const LEVEL: usize = 0;
pub(super) const HOME: usize = 1;
pub(super) const RHO: usize = 2;

pub(super) const fn strength(team: usize) -> usize {
    3 + 2 * team
}

pub(super) const fn tempo(team: usize) -> usize {
    4 + 2 * team
}

/// An independent normal prior on one parameter.
#[derive(Clone, Copy)]
pub(super) struct Prior {
    pub mean: f64,
    pub precision: f64,
}

pub(super) struct Objective<'a> {
    pub pairings: &'a [Pairing],
    pub priors: &'a [Prior],
    /// Whether rho is fitted. If not, it keeps its starting value.
    pub fits_rho: bool,
}

/// A pairing's second derivatives in its supremacy, its openness and rho.
struct Bend {
    teams: [usize; 2],
    venue: f64,
    /// The second derivative in supremacy, which is also part of that in openness.
    same: f64,
    /// The rest of the second derivative in openness.
    extra: f64,
    mixed: f64,
    with_rho: [f64; 2],
}

impl Bend {
    /// These second derivatives times a change in supremacy, openness and rho.
    #[inline(always)]
    fn times(&self, [supremacy, openness, rho]: [f64; 3]) -> [f64; 3] {
        [
            self.same * supremacy + self.mixed * openness + self.with_rho[0] * rho,
            self.mixed * supremacy + (self.same + self.extra) * openness + self.with_rho[1] * rho,
            self.with_rho[0] * supremacy + self.with_rho[1] * openness,
        ]
    }
}

/// The objective's gradient and Hessian at one point.
#[derive(Default)]
pub(super) struct Expansion {
    pub gradient: Vec<f64>,
    /// The Poisson part of the Hessian's diagonal, which is always positive.
    pub diagonal: Vec<f64>,
    bends: Vec<Bend>,
    own: Vec<f64>,
    holds_rho: bool,
}

/// A pairing's supremacy and openness. Both are linear in the parameters.
#[inline(always)]
pub(super) fn predictors(point: &[f64], [home, away]: [usize; 2], venue: f64) -> [f64; 2] {
    [
        venue * point[HOME] + point[strength(home)] - point[strength(away)],
        point[LEVEL] + point[tempo(home)] + point[tempo(away)],
    ]
}

/// The transpose of [`predictors`], for the teams' parameters.
#[inline(always)]
fn spread(out: &mut [f64], [home, away]: [usize; 2], supremacy: [f64; 2], openness: f64) {
    out[strength(home)] += supremacy[0];
    out[tempo(home)] += openness;
    out[strength(away)] += supremacy[1];
    out[tempo(away)] += openness;
}

/// Returns a function for any pairing's rates, with the exponentials computed once for each team.
fn rate_table(point: &[f64]) -> impl Fn(&Pairing) -> [f64; 2] {
    let factors: Vec<[f64; 2]> = (point[strength(0)..].as_chunks().0.iter())
        .map(|[strength, tempo]| [tempo + strength, tempo - strength].map(|sum| (sum / 2.0).exp()))
        .collect();
    let bases = [[0.0, 0.0], [point[HOME], -point[HOME]]]
        .map(|sides| sides.map(|advantage| f64::midpoint(point[LEVEL], advantage).exp()));
    move |pairing| {
        let ([home, away], base) = (pairing.teams, bases[usize::from(pairing.venue > 0.0)]);
        let ([home_scores, home_concedes], [away_scores, away_concedes]) =
            (factors[home], factors[away]);
        [base[0] * home_scores * away_concedes, base[1] * away_scores * home_concedes]
    }
}

impl Objective<'_> {
    fn live(&self) -> impl Iterator<Item = &Pairing> {
        self.pairings.iter().filter(|pairing| pairing.weight > 0.0)
    }

    /// The value, up to a constant. It is not finite if an observed score has probability 0 or
    /// less.
    pub fn value(&self, point: &[f64]) -> f64 {
        let penalty =
            |(prior, value): (&Prior, &f64)| prior.precision * (value - prior.mean).powi(2);
        let mut total = self.priors.iter().zip(point).map(penalty).sum::<f64>() / 2.0;
        let rates_of = rate_table(point);
        for pairing in self.live() {
            let (rates, [home, away]) = (rates_of(pairing), pairing.scored);
            let [supremacy, openness] = predictors(point, pairing.teams, pairing.venue);
            total += pairing.weight * (rates[0] + rates[1]);
            total -= f64::midpoint((home - away) * supremacy, (home + away) * openness);
            for (weight, slope) in pairing.low_scores.into_iter().zip(low_score_slopes(rates)) {
                if weight > 0.0 {
                    total -= weight * (1.0 + point[RHO] * slope).ln();
                }
            }
        }
        total
    }

    /// Fills `out`, and returns whether every observed score has a positive probability at `point`.
    #[inline(always)]
    pub fn expand(&self, point: &[f64], out: &mut Expansion) -> bool {
        let Expansion { gradient, diagonal, bends, own, holds_rho } = out;
        own.clear();
        own.extend(self.priors.iter().map(|prior| prior.precision));
        diagonal.clone_from(own);
        gradient.clear();
        gradient.extend(self.priors.iter().zip(point).map(|(p, x)| p.precision * (x - p.mean)));
        bends.clear();
        let (rates_of, rho) = (rate_table(point), point[RHO]);
        let mut possible = true;
        let (mut slopes, mut curves) = ([0.0; 3], [0.0; 3]);
        for pairing in self.live() {
            let Pairing { teams, venue, weight, scored, low_scores } = *pairing;
            let rates = rates_of(pairing);
            // For each low score with slope s, weight w and t = 1 + rho s: w s / t and w s / t^2.
            let (mut first, mut second) = ([0.0; 4], [0.0; 4]);
            for (cell, slope) in low_score_slopes(rates).into_iter().enumerate() {
                let factor = if low_scores[cell] > 0.0 { 1.0 + rho * slope } else { 1.0 };
                possible &= factor > 0.0;
                let per_factor = 1.0 / factor;
                first[cell] = low_scores[cell] * slope * per_factor;
                second[cell] = first[cell] * per_factor;
                curves[RHO] += second[cell] * slope;
            }
            let means = rates.map(|rate| weight * rate);
            let home = means[0] - scored[0] - rho * (first[0] + first[1]);
            let away = means[1] - scored[1] - rho * (first[0] + first[2]);
            let (by_supremacy, by_openness) = ((home - away) / 2.0, f64::midpoint(home, away));
            spread(gradient, teams, [by_supremacy, -by_supremacy], by_openness);
            slopes[LEVEL] += by_openness;
            slopes[HOME] += venue * by_supremacy;
            slopes[RHO] -= first.iter().sum::<f64>();

            let poisson = (means[0] + means[1]) / 4.0;
            spread(diagonal, teams, [poisson; 2], poisson);
            curves[LEVEL] += poisson;
            curves[HOME] += venue * poisson;
            let (home, away) = (means[0] - rho * second[1], means[1] - rho * second[2]);
            bends.push(Bend {
                teams,
                venue,
                same: (home + away) / 4.0,
                extra: -rho * second[0],
                mixed: (home - away) / 4.0,
                with_rho: [
                    (second[2] - second[1]) / 2.0,
                    -second[0] - f64::midpoint(second[1], second[2]),
                ],
            });
        }
        for parameter in [LEVEL, HOME, RHO] {
            gradient[parameter] += slopes[parameter];
            diagonal[parameter] += curves[parameter];
        }
        own[RHO] = diagonal[RHO];
        // Rho is bounded by -1 and 1, and stays at a bound while the gradient pushes it outward.
        *holds_rho = !self.fits_rho || rho.abs() >= 1.0 && rho * gradient[RHO] < 0.0;
        if *holds_rho {
            gradient[RHO] = 0.0;
        }
        possible
    }
}

impl Expansion {
    /// The whole Hessian, row by row. If rho is held fixed, its cross terms are left out.
    pub fn hessian(&self) -> Vec<f64> {
        let size = self.own.len();
        let mut hessian = vec![0.0; size * size];
        for (at, own) in self.own.iter().enumerate() {
            hessian[at * size + at] = *own;
        }
        let rho = if self.holds_rho { 0.0 } else { 1.0 };
        for bend in &self.bends {
            let [home, away] = bend.teams;
            // The parameters that a pairing has, and their slopes in supremacy, openness and rho.
            let parameters = [
                (HOME, [bend.venue, 0.0, 0.0]),
                (strength(home), [1.0, 0.0, 0.0]),
                (strength(away), [-1.0, 0.0, 0.0]),
                (LEVEL, [0.0, 1.0, 0.0]),
                (tempo(home), [0.0, 1.0, 0.0]),
                (tempo(away), [0.0, 1.0, 0.0]),
                (RHO, [0.0, 0.0, rho]),
            ];
            for (row, slopes) in parameters {
                let image = bend.times(slopes);
                for (column, [supremacy, openness, rho]) in parameters {
                    hessian[row * size + column] +=
                        image[0] * supremacy + image[1] * openness + image[2] * rho;
                }
            }
        }
        hessian
    }

    /// The Hessian times `vector`. If rho is held fixed, its cross terms are left out.
    #[inline(always)]
    pub fn multiply(&self, vector: &[f64], out: &mut [f64]) {
        for ((out, own), value) in out.iter_mut().zip(&self.own).zip(vector) {
            *out = own * value;
        }
        let rho = if self.holds_rho { 0.0 } else { vector[RHO] };
        let mut shared = [0.0; 3];
        for bend in &self.bends {
            let [supremacy, openness] = predictors(vector, bend.teams, bend.venue);
            let [by_supremacy, by_openness, by_rho] = bend.times([supremacy, openness, rho]);
            spread(out, bend.teams, [by_supremacy, -by_supremacy], by_openness);
            shared[LEVEL] += by_openness;
            shared[HOME] += bend.venue * by_supremacy;
            shared[RHO] += by_rho;
        }
        out[LEVEL] += shared[LEVEL];
        out[HOME] += shared[HOME];
        if !self.holds_rho {
            out[RHO] += shared[RHO];
        }
    }
}
