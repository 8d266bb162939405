//! The sizes past which a request is refused at once.

/// Steps in one descent, and mini-batches in one training.
pub const STEPS: usize = 1_000_000;
/// Further steps that are tried, unrecorded, to learn where a descent was heading.
pub const LOOK_AHEAD: usize = 2_000;
/// Rows or images visited by one descent on a cost that sums over data.
pub const WORK: usize = 50_000_000;
/// How many times that work `.costs()` may take on a run with batches.
pub const COST_PASSES: usize = 10;
/// Variables of one cost.
pub const VARIABLES: usize = 1_000;
/// Variables of a cost whose second derivatives are worked out, and so columns of a regression.
pub const CURVED: usize = 300;
/// Steps times variables, in one descent.
pub const TRACE: usize = 20_000_000;
/// Simulated seconds for a ball.
pub const SECONDS: f64 = 1_000.0;
/// Passes over the images in one training, or in one comparison of rates.
pub const EPOCHS: usize = 200;
/// Images in one set of digits.
pub const IMAGES: usize = 500_000;
/// Rows in one data set.
pub const ROWS: usize = 20_000_000;
/// Rows times columns, in one data set.
pub const CELLS: usize = 200_000_000;
/// Bytes in one file.
pub const FILE_BYTES: u64 = 1_000_000_000;
/// Runs, rates or tangents in one figure.
pub const SERIES: usize = 40;
/// Panels in one figure.
pub const PANELS: usize = 12;
/// Frames in one player.
pub const FRAMES: usize = 2_000;
/// Points in all the frames of one player.
pub const PLAYER_POINTS: usize = 30_000_000;
/// Steps of each rule in a playground.
pub const PLAYGROUND_STEPS: usize = 2_000;
/// Rows in one table.
pub const TABLE_ROWS: usize = 1_000;
/// Bytes of distinct drawing in one player, before compression.
pub const PLAYER_BYTES: usize = 40_000_000;
/// The largest size of a position or of a bound. A descent that passes it has diverged.
pub const MAGNITUDE: f64 = 1e100;
/// Characters in one formula or typed answer.
pub const FORMULA_LENGTH: usize = 1_000;
/// Brackets, powers, functions and signs inside one another in a formula.
pub const FORMULA_NESTING: usize = 50;
/// Bytes in one file of checks.
pub const CHECK_FILE_BYTES: usize = 200_000;
/// Combinations of the values that such a file gives several of.
pub const VARIANTS: usize = 16;
