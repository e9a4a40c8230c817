//! `hangtime check` and `hangtime solve`, run as a user runs them.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    /// It has `low.json`, whose ledge a plain jump clears, and `high.json`, whose ledge it does not.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("low.json", &ledge(90));
        folder.write("high.json", &ledge(110));
        folder
    }

    fn write(&self, name: &str, value: &Value) {
        std::fs::write(self.0.path().join(name), value.to_string()).unwrap();
    }

    /// The exit status, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hangtime"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}

fn ledge(height: i32) -> Value {
    let blocks = json!([
        { "kind": "solid", "rect": [-200, 0, 300, 16] },
        { "kind": "solid", "rect": [100, -height, 400, 200] },
        { "kind": "goal", "rect": [400, -height - 8, 8, 8] },
    ]);
    json!({ "version": 1, "preset": "plain", "level": { "spawn": [0, 0], "blocks": blocks } })
}

#[test]
fn the_exit_status_is_that_of_the_worst_level() {
    let folder = Folder::new();
    assert_eq!(folder.run("check low.json").0, 0);
    assert_eq!(folder.run("check low.json --budget 10").0, 3);
    let (status, out, progress) = folder.run("check low.json high.json");
    assert_eq!(status, 1);
    assert!(out.starts_with("low.json: reachable") && out.contains("high.json: no route found"), "{out}");
    assert!(out.contains("nearest miss") && progress.contains("[2/2]"), "{out}{progress}");
}

#[test]
fn a_bad_file_does_not_hide_the_other_results() {
    let (status, out, errors) = Folder::new().run("check missing.json high.json low.json --json");
    let entries: Vec<Value> = serde_json::from_str(&out).unwrap();
    let verdicts: Vec<_> = entries.iter().map(|entry| entry["verdict"].as_str().unwrap()).collect();
    assert_eq!((status, verdicts), (2, vec!["error", "no_route", "reachable"]));
    assert!(errors.contains("error: missing.json"), "{errors}");
}

#[test]
fn one_tuning_applies_to_every_level() {
    let folder = Folder::new();
    folder.write("strong.json", &json!({ "jump_power": 700 }));
    assert_eq!(folder.run("check low.json high.json --tuning strong.json").0, 0);
    folder.write("typo.json", &json!({ "jump_pwer": 700 }));
    let (status, _, errors) = folder.run("check low.json --tuning typo.json");
    assert!(status == 2 && errors.contains("typo.json") && errors.contains("jump_power"), "{errors}");
}

#[test]
fn the_route_replays_to_the_goal_in_spite_of_launchers() {
    let (folder, mut scene) = (Folder::new(), ledge(90));
    scene["level"]["launchers"] = json!([{ "at": [60, -40], "heading": 180, "every": 0.2 }]);
    folder.write("guarded.json", &scene);
    let (status, out, _) = folder.run("check guarded.json --route route.json");
    assert!(status == 0 && out.contains("left out: 1 launcher"), "{out}");
    assert!(folder.run("run route.json").1.lines().last().unwrap().contains(r#""goal""#));
}

#[test]
fn a_route_never_overwrites_its_scene() {
    let (status, _, errors) = Folder::new().run("check low.json --route ./low.json");
    assert!(status == 2 && errors.contains("overwrite"), "{errors}");
}

#[test]
fn a_scene_without_a_goal_is_refused() {
    let folder = Folder::new();
    folder.write("empty.json", &json!({ "version": 1, "level": { "spawn": [0, 0] } }));
    for line in ["check empty.json", "solve empty.json --vary gravity"] {
        let (status, _, errors) = folder.run(line);
        assert!(status == 2 && errors.contains("empty.json: level: has no goal"), "{errors}");
    }
}

#[test]
fn solve_names_the_values_that_work() {
    let folder = Folder::new();
    let (status, out, _) = folder.run("solve high.json --vary jump_power");
    assert!(status == 0 && out.contains("jump_power from 630 up"), "{out}");
    assert_eq!(folder.run("solve high.json --vary jump_power --to 600").0, 1);
    let out: Value = serde_json::from_str(&folder.run("solve high.json --vary gravity --json").1).unwrap();
    let reached = out["stretches"].as_array().unwrap().iter().find(|part| part["verdict"] == "reachable");
    assert_eq!(reached.unwrap()["to"], 1636);
}
