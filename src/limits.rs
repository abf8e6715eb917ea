//! The limits on input, each far above real use. Python reads them as `xgkit.limits`.

/// Simulations of one match or season.
pub const MAX_SIMS: u64 = 1_000_000_000;
/// Shots of one side in one match. The record in the Big 5 is about 50.
pub const MAX_SHOTS: usize = 1_000;
/// A side's goal rate. It keeps `exp(-rate)` well clear of underflow.
pub const MAX_RATE: f64 = 300.0;
/// Goals of one side in a result, and so the last row of a scoreline grid.
pub const MAX_GOALS: usize = 1_000;
/// Numbers in one array, such as all the scoreline grids of a call: 4 GB.
pub const MAX_GRID_CELLS: usize = 500_000_000;
/// Teams rated or ranked together in one league.
pub const MAX_RATED_TEAMS: usize = 2_000;
/// Teams in a simulated season.
pub const MAX_SEASON_TEAMS: usize = 64;
/// Bytes in one file.
pub const MAX_FILE_BYTES: u64 = 2_000_000_000;
/// Levels of nesting in a JSON file.
pub const MAX_JSON_DEPTH: usize = 64;
