//! Play that is always recorded, and can be rewound and replayed with other settings.

mod csv;
mod ghost;
mod playback;
mod recording;
mod review;
mod session;
mod trail;

pub use csv::trace_csv;
pub use recording::{Mark, Recording};
pub use review::{Stretch, Track};
pub use session::Session;
pub use trail::{MissileSample, Pose, Trail};
