use hangtime_core::{Edit, Preset, Scene, SceneOrTuning, TuningPatch};

use crate::play::*;

#[test]
fn only_the_version_and_the_spawn_are_required() {
    let scene = Scene::from_json("\u{feff}{\"version\":2,\r\n\"level\":{\"spawn\":[1,2]}}\r\n").unwrap();
    assert_eq!((scene.tuning, scene.tick_rate), (Preset::Default.tuning(), 60.0));
}

#[test]
fn a_saved_scene_spells_out_its_tuning_and_reads_back_the_same() {
    let scene = on_floor()
        .tune("gravity", 0.1 + 0.2)
        .tune("missile_guidance", "thrust")
        .mover("one_way", [1.0, 2.0, 3.0, 4.0], [5.0, 6.0], 7.0)
        .launcher([1.0, 2.0], 3.0)
        .span(json!({ "ticks": 3, "hold": ["jump"], "press": ["jump"], "x": -0.25 }))
        .with("changes", json!([{ "tick": 1, "tuning": { "gravity": 5 }, "fire": { "at": [0, 0] } }]))
        .scene();
    let text = scene.to_json();
    assert_eq!(Scene::from_json(&text), Ok(scene.clone()));
    assert_eq!(Scene::from_json(&text.replace("\"plain\"", "\"sonic\"")).unwrap().tuning, scene.tuning);
}

#[test]
fn a_source_of_any_shape_is_saved_as_it_was_read() {
    let source = r#""source":{"tool":"mine","file":"a.map","layers":[1,2.5,null]}"#;
    let scene = Scene::from_json(&format!(r#"{{"version":1,"level":{{"spawn":[0,0]}},{source}}}"#)).unwrap();
    assert!(scene.to_json().contains(source));
}

#[test]
fn errors_name_the_field_and_the_nearest_key() {
    let cases = [
        (on_floor().tune("gravty", 1), "tuning: unknown key \"gravty\"; did you mean \"gravity\"?"),
        (on_floor().tune("gravity", -1), "tuning.gravity: must be from 0 to 100000, not -1"),
        (
            on_floor().tune("gravity", "NaN"),
            "tuning.gravity: invalid type: string \"NaN\", expected a number",
        ),
        (on_floor().tune("max_jumps", 1.5), "tuning.max_jumps: must be a whole number, not 1.5"),
        (
            on_floor().tune("missile_resistance", 0),
            "tuning.missile_resistance: must be from 0.001 to 100000000, not 0",
        ),
        (
            on_floor().tune("missile_guidance", "trun"),
            "tuning.missile_guidance: unknown value \"trun\"; did you mean \"turn\"?",
        ),
        (on_floor().with("tickrate", 60), "tickrate: unknown key \"tickrate\"; did you mean \"tick_rate\"?"),
        (on_floor().with("tick_rate", 5), "tick_rate: must be from 10 to 1000, not 5"),
        (
            on_floor().rect("oneway", [0.0; 4]),
            "level.blocks[1].kind: unknown value \"oneway\"; did you mean \"one_way\"?",
        ),
        (
            on_floor().solid([0.0, 0.0, -1.0, 2.0]),
            "level.blocks[1].rect: width and height must be above 0, not -1 and 2",
        ),
        (on_floor().block(json!({ "kind": "solid" })), "level.blocks[1]: needs a rect or a polygon"),
        (on_floor().rect("spring", [0.0, 0.0, 1.0, 1.0]), "level.blocks[1].power: a spring needs one"),
        (on_floor().spawn(2e6, 0.0), "level.spawn: must be from -1000000 to 1000000, not 2000000"),
        (
            on_floor().level("launchers", json!([{ "at": [0, 0], "target": 0 }])),
            "level.launchers[0].target: there is no dummy 0; the level has 0",
        ),
        (on_floor().hold(1, "jmup"), "inputs[0].hold[0]: unknown value \"jmup\"; did you mean \"jump\"?"),
        (
            on_floor().with("changes", json!([{ "tick": 1, "tuning": { "gravity": -1 } }])),
            "changes[0].tuning.gravity: must be from 0 to 100000, not -1",
        ),
        (Setup(json!({ "level": { "spawn": [0, 0] } })), "scene: missing field `version`"),
    ];
    for (setup, message) in cases {
        assert_eq!(setup.error(), message);
    }
}

#[test]
fn a_newer_version_is_the_error_whatever_else_is_unknown() {
    assert!(
        on_floor()
            .with("version", 3)
            .with("a_new_key", 1)
            .error()
            .starts_with("version: this scene has version 3")
    );
}

#[test]
fn broken_json_says_where() {
    let error = |text| Scene::from_json(text).unwrap_err().to_string();
    assert!(error("{\"version\": 1, \"level\": {\"spawn\": [0,").contains("cut off"));
    assert!(
        error("{\"version\": 1, \"tuning\": {\"gravity\": NaN}}")
            .starts_with("tuning.gravity: not valid JSON")
    );
    assert!(
        error("{\"version\": 1, \"tuning\": {\"gravity\": 1, \"gravity\": 2}}")
            .contains("duplicate field `gravity`")
    );
    assert!(error(&"[".repeat(100_000)).contains("invalid type"));
}

#[test]
fn an_edit_holds_only_what_differs() {
    let tiles = |skip| {
        (0..50).filter(|&i| i != skip).map(|i| [f64::from(i), 0.0, 1.0, 1.0]).fold(open_air(), Setup::solid)
    };
    let (from, to) = (
        tiles(99).level("bounds", json!([0, 0, 9, 9])).scene().level,
        tiles(20).spawn(1.0, 2.0).scene().level,
    );
    let edit = Edit::between(&from, &to).unwrap();
    assert_eq!(
        json!(edit),
        json!({ "spawn": [1.0, 2.0], "unbounded": true, "blocks": { "at": 20, "remove": 1, "insert": [] } })
    );
    assert_eq!(edit.apply(from), Ok(to));
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let text = r#"{ "version": 1#, "level": { "spawn": [0, 0], "dummies": [{ "at": [0, 0] }],
        "launchers": [{ "at": [0, 0], "target": 0# }] }, "inputs": [{ "ticks": 30# }],
        "changes": [{ "tick": 2#, "fire": { "at": [0, 0], "target": 0# },
            "edit": { "launchers": { "at": 0#, "remove": 1#, "insert": [] } } }] }"#;
    let read = |ending| hangtime_core::Scene::from_json(&text.replace('#', ending));
    assert_eq!(read(".0").unwrap(), read("").unwrap());
    assert_eq!(read(".5").unwrap_err().to_string(), "version: must be a whole number, 0 or more, not 1.5");
}

#[test]
fn its_keys_tell_a_scene_from_a_tuning() {
    let scene = on_floor().scene();
    assert_eq!(SceneOrTuning::from_json(&scene.to_json()), Ok(SceneOrTuning::Scene(scene.into())));
    let tuning = r#"{"gravity": 900}"#;
    assert_eq!(SceneOrTuning::from_json(tuning), TuningPatch::from_json(tuning).map(SceneOrTuning::Tuning));

    let error = |text: &str| SceneOrTuning::from_json(text).unwrap_err().to_string();
    assert_eq!(error(r#"{"gravty": 1}"#), r#"tuning: unknown key "gravty"; did you mean "gravity"?"#);
    assert!(error(r#"{"gravity": 1,}"#).starts_with("file: not valid JSON (trailing comma"));
    assert_eq!(error(r#"{"gravity": -1}"#), "tuning.gravity: must be from 0 to 100000, not -1");
    assert_eq!(error(r#"{"level": {"spawn": [0, 0]}}"#), "scene: missing field `version`");
}

#[test]
fn what_people_type_for_json_is_named() {
    let error = |spawn: &str| {
        let text = format!("{{\"version\": 1,\r\n\"level\": {{\"spawn\": {spawn}}}}}");
        Scene::from_json(&text).unwrap_err().to_string()
    };
    for spawn in ["/* é */ [0, 0]", "[0, 0] // feet", "[0, # x\n0]", "[0, 0], // feet\n\"blocks\": []"] {
        assert!(error(spawn).contains("cannot hold a comment; remove the one at line 2"), "{}", error(spawn));
    }
    assert!(error("[0, 0], 'blocks': []").contains("only straight double quotes"));
    assert!(error("[0, 0], “blocks”: []").contains("only straight double quotes"));
    assert_eq!(
        error(r#"{"x": 0, "y": 0}"#),
        "level.spawn: invalid type: an object, expected a list of 2 numbers, as [x, y]"
    );
    assert!(error(r#"[0, 0], "bounds": {"x": 0}"#).ends_with("as [left, top, width, height]"));
    assert_eq!(error("[0, 0, 0]"), "level.spawn: has too many items");
}

#[test]
fn only_a_near_word_is_offered() {
    for (typed, meant) in [("jumpPower", "jump_power"), ("Gravtiy", "gravity"), ("coyote", "coyote_time")] {
        assert!(
            on_floor().tune(typed, 1).error().ends_with(&format!("did you mean \"{meant}\"?")),
            "{typed}"
        );
    }
    for typed in ["banana", "jump_height", "jump_speed", "friction", "x"] {
        assert_eq!(on_floor().tune(typed, 1).error(), format!("tuning: unknown key \"{typed}\""));
    }
    let error = on_floor().rect("lava", [0.0; 4]).error();
    assert!(error.contains("unknown value \"lava\"; use one of solid, one_way, hazard"), "{error}");
}

#[test]
fn a_version_1_scene_has_none_of_the_later_moves() {
    let landing_wait =
        |version| open_air().with("version", version).with("preset", "default").scene().tuning.landing_wait;
    assert_eq!([1, 2].map(landing_wait), [0.0, 0.1]);
}
