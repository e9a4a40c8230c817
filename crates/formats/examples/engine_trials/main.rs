//! Prints, as JSON, what the checks in real engines need: exports, inputs, and the core's path for them.
//!
//! Usage: `cargo run -p hangtime-formats --example engine_trials -- RANDOM_TUNINGS [SEED]`

mod courses;
mod random;
mod trial;

use fastrand::Rng;
use hangtime_core::Preset;
use serde_json::json;

use trial::Trial;

fn main() {
    let mut arguments = std::env::args().skip(1).map(|word| word.parse::<u64>().expect("a whole number"));
    let count = arguments.next().unwrap_or(0);
    let mut rng = Rng::with_seed(arguments.next().unwrap_or(1));
    let mut trials = courses::all();
    for preset in Preset::ALL {
        trials.push(Trial::new(preset.label(), preset.tuning(), random::play(&mut rng)));
    }
    for number in 1..=count {
        let trial = Trial::new(format!("Random {number}"), random::tuning(&mut rng), random::play(&mut rng));
        trials.push(trial.at_rate(rng.choice([30.0, 50.0, 60.0, 60.0, 120.0]).unwrap()));
    }
    let written = trials.iter().map(|trial| trial.to_json(&random::box2d_world(&mut rng)));
    println!("{}", json!(written.collect::<Vec<_>>()));
}
