//! Running: an objective and an optimiser give a trace, which a diagnosis then reads.

mod ball;
mod basins;
mod batches;
mod descent;
mod diagnosis;
mod engine;
mod estimates;
mod fitting;
mod floor;
mod path;
mod plan;
mod rates;
mod shuffle;
mod trace;
mod training;
mod trajectory;
mod tuned;
mod tuning;

pub use ball::Ball;
pub use basins::Basins;
pub(crate) use basins::{Bottom, Valley};
pub use descent::Descent;
pub(crate) use diagnosis::{Diagnosis, Outlook};
pub use diagnosis::{Nature, Stop};
pub use engine::{State, descend};
pub use estimates::Estimates;
pub use fitting::Tabular;
pub use rates::{RateSearch, Rates, Runs};
pub use trace::Trace;
pub(crate) use training::Progress;
pub use training::{Trainer, Training};
pub(crate) use trajectory::Method;
pub use trajectory::{Run, Trajectory};
pub(crate) use tuned::Tuned;
pub use tuning::{Recipe, Tuning};
