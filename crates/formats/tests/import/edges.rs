//! The bounds of a level of 80 × 80 px, and where its player starts.

use hangtime_core::DVec2;
use hangtime_formats::{PlacedGoal, Source};

use crate::*;

const ROOM: &str = r#"<object y="70" width="80" height="10"/><object width="80" height="10"/>"#;

fn room_with(more: &str) -> Import {
    import(&tmx(&objects("Walls", &format!("{ROOM}{more}"))))
}

fn bounds(import: &Import) -> [f64; 4] {
    import.scene.level.bounds.unwrap().into()
}

#[test]
fn what_lies_under_the_map_does_not_widen_it() {
    for (name, height) in [("spikes", 80.0), ("KillingFloor", 80.0), ("slab", 210.0)] {
        let import =
            room_with(&format!(r#"<object name="{name}" x="-500" y="200" width="1000" height="10"/>"#));
        assert_eq!(bounds(&import), [0.0, 0.0, 80.0, height], "{name}");
        assert_eq!(import.scene.level.spawn, DVec2::new(5.0, 70.0), "{name}");
    }
}

#[test]
fn a_floor_that_runs_on_past_the_map_is_kept_but_not_started_on() {
    let import = room_with(
        r#"<object x="-100" y="70" width="100" height="10"/><object y="-90" width="80" height="5"/>"#,
    );
    assert_eq!(bounds(&import), [-100.0, -90.0, 180.0, 170.0]);
    assert_eq!(import.scene.level.spawn, DVec2::new(5.0, 70.0));
}

#[test]
fn a_level_that_starts_outside_its_map_is_kept_whole() {
    let import =
        room_with(r#"<object x="-500" y="200" width="1000" height="10"/><object name="player" y="200"/>"#);
    assert_eq!(bounds(&import), [-500.0, 0.0, 1000.0, 210.0]);
}

#[test]
fn hazards_do_not_widen_an_infinite_map() {
    let chunk = |x: i32, cell: u32| format!(r#"<chunk x="{x}" y="0" width="1" height="2">0,{cell}</chunk>"#);
    let cells = format!(
        r#"<layer name="Ground"><data encoding="csv">{}{}</data></layer>"#,
        chunk(0, 1),
        chunk(-9, 2)
    );
    let map =
        tmx(&(tileset(r#"<tile id="1" type="lava"/>"#) + &cells)).replace("<map", r#"<map infinite="1""#);
    assert_eq!(bounds(&import(&map)), [0.0, 0.0, 10.0, 20.0]);
}

#[test]
fn a_goal_that_is_placed_outside_the_map_is_within_the_bounds() {
    let choices = Source { goal: Some(PlacedGoal::At(DVec2::new(-100.0, 40.0))), ..Source::default() };
    let import = try_import(&[("m", &tmx(&objects("Walls", ROOM)))], &choices).unwrap();
    assert_eq!(bounds(&import), [-105.0, 0.0, 185.0, 80.0]);
}

#[test]
fn the_hazard_that_the_spawn_is_in_is_named() {
    let notes = |x: f64| {
        let hazard =
            |name: &str, x: u32| format!(r#"<object name="{name}" x="{x}" y="65" width="5" height="5"/>"#);
        let spawn = format!(r#"<object name="player" x="{x}" y="70"/>"#);
        room_with(&[hazard("saw", 0), hazard("lava", 40), hazard("acid", 75), spawn].concat()).report.notes
    };
    assert!(
        notes(42.0)[0].starts_with("The spawn at (42, 70) is in the hazard Walls/lava,"),
        "{:?}",
        notes(42.0)
    );
    assert_eq!(notes(40.0 - Preset::Default.tuning().body_width / 2.0), ["No goal is marked."]);
}
