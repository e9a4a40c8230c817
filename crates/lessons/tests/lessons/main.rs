//! Each fault occurs with the usual method at its "Break it" values, and never with the core.

mod every_experiment;
mod faults;

use hangtime_lessons::{Experiment, Frame, Run};

fn initial(name: &str) -> Run {
    let experiment = Experiment::named(name).unwrap();
    Run::new(experiment, experiment.initial()).unwrap()
}

fn broken(name: &str) -> Run {
    let experiment = Experiment::named(name).unwrap();
    Run::new(experiment, experiment.broken()).unwrap()
}

/// The frames of each lane, the core's last.
fn lanes<const N: usize>(run: &Run) -> [&[Frame]; N] {
    assert_eq!(run.lanes().len(), N);
    std::array::from_fn(|index| &run.lanes()[index].frames[..])
}
