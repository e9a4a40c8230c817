//! Finding a project's levels, and making scenes of them.

use hangtime_core::{DVec2, Kind};
use hangtime_project::Folder;

use crate::*;

fn names(game: &Game) -> Vec<&str> {
    game.levels().iter().map(|level| &*level.name).collect()
}

#[test]
fn patterns_give_levels_in_natural_order_and_each_once() {
    let paths =
        ["g/a/10.tmx", "g/a/2.TMX", "g/a/old/1.tmx", "g/a/test.tmx", "g/.hidden/3.tmx", "shared/b.tmx"];
    let files = Bundle::of(&paths.map(|path| (path, flat())));
    let found = |levels: Value| Game::new(project(json!({"levels": levels})), &Folder::new(&files, "g"));
    assert_eq!(
        names(&found(json!(["a/*.tmx", ".\\a\\10.tmx", "!**/test*"])).unwrap()),
        ["a/2.TMX", "a/10.tmx"]
    );
    assert_eq!(
        names(&found(json!(["../shared/*", "**/1.tmx"])).unwrap()),
        ["../shared/b.tmx", "a/old/1.tmx"]
    );
    let refusal = found(json!(["a/*.tmx", "maps/*.tmx"])).err().unwrap();
    assert_eq!(refusal.to_string(), r#"levels[1]: no level fits "maps/*.tmx""#);
}

#[test]
fn a_level_s_own_choices_go_over_the_project_s() {
    let files = Bundle::of(&[("m/a.tmx", flat()), ("m/b.tmx", flat())]);
    let own = json!({"spawn": [40, 64], "goal": [100, 16], "roles": {"Coin": "ladder"}, "tuning": {"gravity": 5},
                     "blocks": [{"kind": "sensor", "rect": [0, 0, 1, 1]}]});
    let game = game(
        json!({"tuning": {"gravity": 7}, "roles": {"coin": "hazard"}, "overrides": {"B": own, "c": {}}}),
        &files,
    );
    let [a, b] = [0, 1].map(|index| game.load(&game.levels()[index], &files).unwrap().scene);
    let kinds =
        |scene: &hangtime_core::Scene| Vec::from_iter(scene.level.blocks.iter().map(|block| block.kind));
    assert_eq!((kinds(&a), a.tuning.gravity), (vec![Kind::Solid, Kind::Hazard, Kind::Goal], 7.0));
    assert_eq!(
        (kinds(&b), b.tuning.gravity),
        (vec![Kind::Solid, Kind::Ladder, Kind::Goal, Kind::Sensor], 5.0)
    );
    assert_eq!(b.level.spawn, DVec2::new(40.0, 64.0));
    assert_eq!(game.unmatched_overrides(), ["c"]);
}

#[test]
fn a_map_that_is_in_a_world_is_no_level_of_its_own() {
    let world =
        r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 192, "y": 0}]}"#;
    let files = Bundle::of(&[
        ("a.tmx", flat()),
        ("b.tmx", tmx(&["##"])),
        ("c.tmx", flat()),
        ("w.world", world.into()),
    ]);
    assert_eq!(names(&game(json!({"levels": ["*"]}), &files)), ["c.tmx", "a.tmx+"]);
    assert_eq!(names(&game(json!({"levels": ["*.world"], "join_rooms": false}), &files)), ["a.tmx", "b.tmx"]);
}

#[test]
fn a_goal_leads_to_the_level_that_it_names_or_else_to_the_next() {
    let files = Bundle::of(&["a.tmx", "b.tmx", "c.tmx"].map(|path| (path, flat())));
    let game = game(json!({"overrides": {"b": {"skip": "unfinished"}}}), &files);
    assert_eq!(
        [game.next(0, None), game.next(2, Some("maps/A.tmx")), game.next(2, None)],
        [Some(2), Some(0), None]
    );
}
