//! `hangtime loop`, `tuning`, `fit` and `export --engine loop`, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, the JSON that is printed, and the messages.
fn hangtime(folder: &Path, line: &str) -> (i32, Value, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hangtime"));
    let output = command.current_dir(folder).args(line.split(' ')).output().unwrap();
    let printed = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), printed, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_loop_goes_in_is_retuned_and_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let (_, game, _) = hangtime(folder, "loop frame");
    fs::write(folder.join("loop.json"), game.to_string()).unwrap();
    let (status, mut tuning, told) = hangtime(folder, "tuning loop.json");
    assert_eq!((status, &tuning["jump_power"]), (0, &json!(585)));
    assert!(told.contains("vy += 0.5"), "{told}");

    tuning["run_speed"] = json!(300);
    tuning["max_jumps"] = json!(2);
    let mut scene =
        json!({ "version": 2, "preset": "plain", "tuning": tuning, "level": { "spawn": [0, 0] } });
    fs::write(folder.join("scene.json"), scene.to_string()).unwrap();
    let (_, retuned, told) = hangtime(folder, "export scene.json --engine loop --like loop.json");
    assert_eq!((&retuned["max_run"], &retuned["jump"]), (&json!(5), &json!(10)));
    assert!(told.contains("4 -> 5") && told.contains("cannot do: air jumps."), "{told}");

    assert!(hangtime(folder, "export scene.json --engine loop").2.contains("--like"));
    scene["loop"] = game;
    fs::write(folder.join("scene.json"), scene.to_string()).unwrap();
    assert_eq!(hangtime(folder, "export scene.json --engine loop").1, retuned);

    let project =
        json!({ "version": 1, "levels": ["*.tmx"], "loop": scene["loop"], "tuning": { "run_speed": 300 } });
    fs::write(folder.join("hangtime.json"), project.to_string()).unwrap();
    assert_eq!(hangtime(folder, "export hangtime.json --engine loop").1, retuned);
}

#[test]
fn a_fit_is_printed_and_drawn_and_never_over_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("log.csv"), include_str!("../../loops/tests/logs/godot.csv")).unwrap();
    let (status, tuning, told) = hangtime(folder, "fit log.csv --plot fit.svg");
    assert!(status == 0 && (tuning["gravity"].as_f64().unwrap() - 980.0).abs() < 1.0, "{tuning}");
    assert!(told.contains("largest vertical error") && told.contains("does not settle"), "{told}");
    assert!(fs::read_to_string(folder.join("fit.svg")).unwrap().starts_with("<svg"));
    assert_eq!(hangtime(folder, "fit log.csv --plot log.csv").0, 2);
}
