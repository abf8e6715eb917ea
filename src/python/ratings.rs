//! Bindings of [`crate::ratings`].

use numpy::{PyArray1, PyReadonlyArrayDyn};
use pyo3::prelude::*;

use super::arrays::{Floats, Integers, Output, filled, optional};
use super::call::call;
use crate::ratings::{Matches, Moment, Stakes, dixon_coles, dynamic};

type Flags<'py> = PyReadonlyArrayDyn<'py, bool>;
type Vector<'py> = Bound<'py, PyArray1<f64>>;

/// Builds a kernel's settings from the Python attributes of the same names.
macro_rules! from_attributes {
    ($source:expr, $($kind:ident)::+ { $($name:ident),* } $(, $other:ident)?) => {
        $($kind)::+ { $($name: $source.getattr(stringify!($name))?.extract()?,)* $($other)? }
    };
}

#[derive(FromPyObject)]
struct Columns<'py> {
    day: Integers<'py>,
    season: Integers<'py>,
    league: Integers<'py>,
    home: Integers<'py>,
    away: Integers<'py>,
    neutral: Flags<'py>,
    lower_division: Flags<'py>,
    home_goals: Floats<'py>,
    away_goals: Floats<'py>,
    home_xg: Floats<'py>,
    away_xg: Floats<'py>,
    odds: Option<Floats<'py>>,
}

impl Columns<'_> {
    fn matches(&self) -> PyResult<Matches<'_>> {
        Ok(Matches {
            day: self.day.as_slice()?,
            season: self.season.as_slice()?,
            league: self.league.as_slice()?,
            teams: [self.home.as_slice()?, self.away.as_slice()?],
            neutral: self.neutral.as_slice()?,
            lower_division: self.lower_division.as_slice()?,
            goals: [self.home_goals.as_slice()?, self.away_goals.as_slice()?],
            xg: [self.home_xg.as_slice()?, self.away_xg.as_slice()?],
        })
    }

    fn dynamic(&self, settings: &Bound<PyAny>) -> PyResult<dynamic::Model<'_>> {
        let stakes = stakes(settings)?;
        let settings = from_attributes!(
            settings,
            dynamic::Settings {
                class_variance,
                class_daily,
                class_summer,
                class_reversion,
                form_variance,
                form_days,
                newcomer_mean,
                newcomer_variance,
                tempo_variance,
                tempo_daily,
                tempo_summer,
                tempo_carry,
                home_daily,
                level_daily,
                xg_weight,
                finishing,
                stretch,
                goals_stretch,
                tempo_stretch,
                damping,
                odds_noise,
                odds_noise_growth,
                odds_tempo_noise,
                odds_stakes,
                class_reaction,
                form_reaction,
                tempo_reaction
            },
            stakes
        );
        let odds = optional(self.odds.as_ref())?.map(|rates| rates.as_chunks().0);
        Ok(dynamic::Model { matches: self.matches()?, odds, settings })
    }
}

#[derive(FromPyObject)]
struct When {
    day: i64,
    season: i64,
    teams: Vec<i64>,
    lower_division: bool,
}

impl When {
    fn moment(&self) -> Moment<'_> {
        let Self { day, season, ref teams, lower_division } = *self;
        Moment { day, season, teams, lower_division }
    }
}

fn stakes(settings: &Bound<PyAny>) -> PyResult<Stakes> {
    let stakes = settings.getattr("stakes")?;
    Ok(from_attributes!(stakes, Stakes { effect, title, place, reach, fade }))
}

fn dixon_coles_settings(settings: &Bound<PyAny>) -> PyResult<dixon_coles::Settings> {
    let stakes = stakes(settings)?;
    Ok(from_attributes!(
        settings,
        dixon_coles::Settings {
            half_life,
            xg_weight,
            shrinkage,
            fits_rho,
            strength_precision,
            tempo_precision,
            newcomer_mean,
            xg_stretch
        },
        stakes
    ))
}

#[pyfunction]
fn dynamic_rates<'py>(columns: Columns, settings: &Bound<'py, PyAny>) -> PyResult<Output<'py>> {
    let model = columns.dynamic(settings)?;
    filled(settings.py(), &[model.matches.rows(), 2], |context, out| model.forecast(context, out))
}

#[pyfunction]
fn dynamic_trace<'py>(columns: Columns, settings: &Bound<'py, PyAny>) -> PyResult<Output<'py>> {
    let model = columns.dynamic(settings)?;
    let shape = [model.matches.rows(), dynamic::TRACED];
    filled(settings.py(), &shape, |context, out| model.trace(context, out))
}

#[pyfunction]
fn dynamic_estimate<'py>(
    columns: Columns,
    settings: &Bound<'py, PyAny>,
    when: When,
    form_share: f64,
) -> PyResult<(Vector<'py>, Vector<'py>)> {
    let (py, model) = (settings.py(), columns.dynamic(settings)?);
    let estimate = call(py, |context| model.estimate(context, &when.moment(), form_share))?;
    Ok((PyArray1::from_vec(py, estimate.mean), PyArray1::from_vec(py, estimate.covariance)))
}

#[pyfunction]
fn dixon_coles_rates<'py>(columns: Columns, settings: &Bound<'py, PyAny>) -> PyResult<Output<'py>> {
    let (py, matches) = (settings.py(), columns.matches()?);
    let settings = dixon_coles_settings(settings)?;
    filled(py, &[matches.rows(), 3], |context, out| {
        dixon_coles::forecast(context, &matches, &settings, out)
    })
}

#[derive(IntoPyObject)]
struct Fitted<'py> {
    teams: Vec<i64>,
    parameters: Vector<'py>,
    information: Vector<'py>,
    log_likelihood: f64,
    converged: bool,
    iterations: usize,
    gradient: f64,
}

#[pyfunction]
fn dixon_coles_fit<'py>(
    columns: Columns,
    settings: &Bound<'py, PyAny>,
    when: When,
) -> PyResult<Fitted<'py>> {
    let (py, matches) = (settings.py(), columns.matches()?);
    let settings = dixon_coles_settings(settings)?;
    let fit = call(py, |context| dixon_coles::fit(context, &matches, &settings, &when.moment()))?;
    Ok(Fitted {
        teams: fit.teams,
        parameters: PyArray1::from_vec(py, fit.parameters),
        information: PyArray1::from_vec(py, fit.information),
        log_likelihood: fit.log_likelihood,
        converged: fit.convergence.converged,
        iterations: fit.convergence.iterations,
        gradient: fit.gradient,
    })
}

#[pyfunction]
fn log_rate_range() -> (f64, f64) {
    crate::ratings::LOG_RATES
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(log_rate_range, module)?)?;
    module.add_function(wrap_pyfunction!(dynamic_rates, module)?)?;
    module.add_function(wrap_pyfunction!(dynamic_trace, module)?)?;
    module.add_function(wrap_pyfunction!(dynamic_estimate, module)?)?;
    module.add_function(wrap_pyfunction!(dixon_coles_rates, module)?)?;
    module.add_function(wrap_pyfunction!(dixon_coles_fit, module)?)
}
