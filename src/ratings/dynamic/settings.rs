//! The filter's settings. Variances are of log rates.

use crate::ratings::Stakes;

/// How ratings start, move and learn. A team's strength is its lasting *class* plus its *form*.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "python", derive(pyo3::FromPyObject))]
pub struct Settings {
    /// The variance of class in a league's first season.
    pub class_variance: f64,
    /// The variance that class gains each day.
    pub class_daily: f64,
    /// The variance that class gains between seasons.
    pub class_summer: f64,
    /// The share of the distance to its long-run mean that class reverts between seasons.
    pub class_reversion: f64,
    /// The variance of form.
    pub form_variance: f64,
    /// The days in which form decays by a factor of e.
    pub form_days: f64,
    /// A first guess at the mean class of teams promoted to a top division.
    pub newcomer_mean: f64,
    /// The variance of newcomers' class about their mean.
    pub newcomer_variance: f64,
    /// The variance of a new team's tempo.
    pub tempo_variance: f64,
    /// The variance that tempo gains each day.
    pub tempo_daily: f64,
    /// The variance that tempo gains between seasons.
    pub tempo_summer: f64,
    /// The share of tempo that is kept from one season to the next.
    pub tempo_carry: f64,
    /// The variance that home advantage gains each day.
    pub home_daily: f64,
    /// The variance that the league's level gains each day.
    pub level_daily: f64,
    /// The weight of xG in the blend of xG and goals that is observed.
    pub xg_weight: f64,
    /// The strength that a forecast adds for each goal a match by which a team outdoes its xG.
    pub finishing: f64,
    /// A forecast's factor on strength after matches with xG, which understates differences.
    pub stretch: f64,
    /// The same after matches with goals alone.
    pub goals_stretch: f64,
    /// A forecast's factor on tempo.
    pub tempo_stretch: f64,
    /// The share by which a forecast's supremacy falls for each unit of openness: where goals come
    /// easily, a gap in strength makes for a smaller ratio of them.
    pub damping: f64,
    /// The variance, about the ratings, of the supremacy that an even match's odds imply.
    pub odds_noise: f64,
    /// The share by which that grows with the square of the supremacy.
    pub odds_noise_growth: f64,
    /// The variance of the openness in a match's odds.
    pub odds_tempo_noise: f64,
    /// The share of the effect of the stakes that is taken out of a match's odds.
    pub odds_stakes: f64,
    /// How far class moves with a result that the odds did not expect.
    pub class_reaction: f64,
    /// The same for form.
    pub form_reaction: f64,
    /// The same for tempo.
    pub tempo_reaction: f64,
    /// The effect of having something to play for.
    pub stakes: Stakes,
}
