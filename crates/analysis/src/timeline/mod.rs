//! Play that is always recorded, and can be rewound and replayed with other settings.

mod csv;
mod ghost;
mod playback;
mod recording;
mod review;
mod script;
mod session;
mod trail;
mod view;

pub use csv::trace_csv;
pub use recording::Mark;
pub use review::Track;
pub use session::{Run, Session};
pub use trail::{MissileSample, Pose, Trail};
pub use view::{Mode, Stretch, View};
