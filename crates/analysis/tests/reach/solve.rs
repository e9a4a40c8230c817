//! Solving for a parameter.

use hangtime_analysis::solve::{Answer, Solver};
use hangtime_core::{Block, Kind, Param, Scene, Stage, Tuning};

use crate::build::*;

fn solve(scene: &Scene, name: &str) -> Solver {
    let param = Param::named(name).unwrap();
    let mut solver =
        Solver::new(Stage::new(scene).unwrap(), param, Solver::usual_range(param, &scene.tuning)).unwrap();
    while let Some(&value) = solver.untried().first() {
        solver.record(value, Answer::from(&solver.search(value).unwrap().finish().verdict()));
    }
    solver
}

#[test]
fn it_finds_the_least_jump_power_to_the_nearest_step() {
    // A jump of 512 px/s is 72.8 px high.
    assert_eq!(solve(&plain(ledge(72.7)), "jump_power").to_string(), "from 512 up");
}

#[test]
fn more_is_not_always_better() {
    let spikes = Block::rect(Kind::Hazard, [-300.0, -2000.0, 900.0, 1850.0]);
    let solver = solve(&plain([ledge(50.0), vec![spikes]].concat()), "jump_power");
    let reached: Vec<_> =
        solver.stretches().into_iter().filter(|part| part.verdict == Answer::Reachable).collect();
    // It must rise 50 px, and no more than 118.
    assert_eq!(reached.iter().map(|part| [part.from, part.to]).collect::<Vec<_>>(), [[425.0, 651.0]]);
}

#[test]
fn a_count_is_tried_at_whole_numbers() {
    assert_eq!(solve(&plain(ledge(250.0)), "max_jumps").to_string(), "from 3 up");
}

#[test]
fn a_level_without_a_goal_is_refused() {
    let stage = Stage::new(&plain([floor(-9.0, 9.0, 0.0)])).unwrap();
    let error = Solver::new(stage, Param::named("gravity").unwrap(), [0.0, 1.0]).err().unwrap();
    assert!(error.to_string().contains("no goal"));
}

#[test]
fn the_usual_range_is_the_sliders_at_the_scale_of_the_body() {
    let range =
        |name, factor| Solver::usual_range(Param::named(name).unwrap(), &Tuning::PLAIN.scaled(factor));
    assert_eq!(range("jump_power", 0.25), [0.0, 350.0]);
    assert_eq!(range("jump_power", 3.0), [0.0, 5600.0]);
    assert_eq!(range("gravity", 40.0), [0.0, 100_000.0]);
    assert_eq!(range("coyote_time", 3.0), [0.0, 0.4]);
}
