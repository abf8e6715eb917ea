//! Calls a kernel: reads the settings, releases the GIL, watches for Ctrl-C and maps errors.

use std::env;
use std::num::NonZero;
use std::sync::OnceLock;

use pyo3::prelude::*;

use crate::context::simd_levels;
use crate::{Context, Error, Result};

pyo3::import_exception!(xgkit.errors, InputError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        InputError::new_err(error.to_string())
    }
}

/// Runs `kernel` without the GIL.
pub fn call<T: Send>(
    py: Python<'_>,
    kernel: impl FnOnce(&Context) -> Result<T> + Send,
) -> PyResult<T> {
    let raised = OnceLock::new();
    let interrupted =
        || Python::attach(|py| py.check_signals().map_err(|error| raised.set(error)).is_err());
    let context = Context { interrupted: &interrupted, ..context()? };
    let result = py.detach(|| kernel(&context));
    match raised.into_inner() {
        Some(error) => Err(error),
        None => Ok(result?),
    }
}

/// The default context, narrowed by `XGKIT_NUM_THREADS` and `XGKIT_SIMD`.
pub fn context() -> PyResult<Context<'static>> {
    let mut context = Context::default();
    if let Some(text) = setting("XGKIT_NUM_THREADS") {
        let cap: NonZero<usize> = text.parse().map_err(|_| {
            InputError::new_err(format!(
                "XGKIT_NUM_THREADS is {text:?}; set it to a whole number of 1 or more, or unset it"
            ))
        })?;
        context.threads = context.threads.min(cap.get());
    }
    if let Some(text) = setting("XGKIT_SIMD") {
        let chosen = simd_levels().find(|(name, _)| name.eq_ignore_ascii_case(&text));
        (_, context.level) = chosen.ok_or_else(|| {
            let names = super::simd_levels().join(", ");
            InputError::new_err(format!("XGKIT_SIMD is {text:?}; this CPU can run {names}"))
        })?;
    }
    Ok(context)
}

fn setting(name: &str) -> Option<String> {
    let text = env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!text.is_empty()).then_some(text)
}
