//! The methods that platformer tutorials teach, faults and all, run beside the core on the same input.
//!
//! Each lesson is a few [`Experiment`]s. A [`Run`] plays one in two or three lanes. The last lane is
//! always the core, through its public API, and one judge looks for the fault in every lane alike.
//!
//! ```
//! use hangtime_lessons::{Experiment, Run};
//!
//! let seam = Experiment::named("seam")?;
//! let run = Run::new(seam, seam.broken())?;
//! let [usual, core] = run.lanes() else { panic!("two lanes") };
//! assert_eq!(usual.faults[0].what, "The jump was lost");
//! assert!(core.faults.is_empty());
//! # Ok::<(), hangtime_core::Error>(())
//! ```
//!
//! The pages show the functions of each `usual.rs` to learners, so those are written to be read.

mod body;
mod dial;
mod experiment;
mod frame;
mod gravity;
mod ground;
mod jumping;
mod lane;
mod missiles;
mod one_way;
mod player;
mod run;

pub use dial::{Dial, Values};
pub use experiment::{Actor, Experiment, Look};
pub use frame::{Cue, Frame, Mark, Tone};
pub use lane::{Fault, Lane};
pub use run::Run;
