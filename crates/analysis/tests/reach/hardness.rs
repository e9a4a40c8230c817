//! Which routes are preferred, and the slack of their presses.

use hangtime_analysis::reach::Route;
use hangtime_core::{Buttons, Preset, Scene, Span, Stage};

use crate::build::*;

/// Whether the route's one jump still carries it over the gap when it comes `by` ticks later.
fn clears_when_shifted(scene: &Scene, route: &Route, by: i64) -> bool {
    let stage = Stage::new(scene).unwrap();
    let ticks = |span: &Span| std::iter::repeat_n(span.hold - Buttons::JUMP, span.ticks as usize);
    let mut character = stage.spawn(0);
    for (tick, mut held) in (0..).zip(route.inputs.iter().flat_map(ticks)) {
        held.set(Buttons::JUMP, tick + 1 == i64::from(route.presses[0].tick) + by);
        stage.step(&mut character, held.into(), tick as u64);
    }
    character.position().y == 0.0 && character.position().x > 200.0
}

#[test]
fn a_jump_works_exactly_as_early_and_late_as_it_says() {
    for width in [140.0, 150.0, 160.0, 171.0] {
        let scene = plain(gap(width));
        let route = route(&scene).unwrap();
        let [press] = route.presses[..] else { panic!("{:?}", route.presses) };
        let window = -i64::from(press.early)..=i64::from(press.late);
        for by in window.start() - 1..=window.end() + 1 {
            assert_eq!(
                clears_when_shifted(&scene, &route, by),
                window.contains(&by),
                "{width} px, {by} ticks"
            );
        }
    }
}

#[test]
fn only_a_jump_with_a_short_window_is_flagged() {
    let press = |width| route(&plain(gap(width))).unwrap().presses[0];
    assert!(press(171.0).hard);
    assert!(!press(140.0).hard && press(140.0).early >= 3 && press(140.0).late >= 3);
}

#[test]
fn jump_is_let_go_before_an_air_jump() {
    let route = route(&scene(Preset::Default, ledge(130.0))).unwrap();
    assert_eq!(route.presses.len(), 2);
    assert!(route.inputs.iter().all(|span| span.press.is_empty()), "{:?}", route.inputs);
}

#[test]
fn an_easy_way_round_is_preferred_to_a_hard_short_cut() {
    let detour = [floor(-300.0, -200.0, -70.0), floor(-150.0, 400.0, -140.0)];
    let route = route(&plain([gap(172.0), detour.into()].concat())).unwrap();
    assert!(route.presses.len() >= 2);
    assert!(route.presses.iter().all(|press| press.early >= 3 && press.late >= 3), "{:?}", route.presses);
}
