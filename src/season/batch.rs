//! Seasons are simulated a batch at a time, one to each lane of a few vectors.

use fearless_simd::i16x32;

/// The seasons in a batch.
pub(super) const LANES: usize = 64;

/// One side's goals in each season of a batch.
pub(super) type Goals<S> = [i16x32<S>; LANES / 32];
