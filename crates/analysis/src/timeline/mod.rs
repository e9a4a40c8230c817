//! Play that is always recorded, and can be rewound and replayed with other settings.

mod csv;
mod ghost;
mod playback;
mod reacted;
mod recording;
mod review;
mod script;
mod session;
mod trail;
mod view;

pub use csv::trace_csv;
pub use reacted::Reacted;
pub use recording::Mark;
pub use review::Track;
pub use session::{Run, Session};
pub use trail::{MissileSample, Pose, Trail, is_joined};
pub use view::{Mode, Stretch, View};
