//! `hangtime export`, run as a user runs it.

use std::process::{Command, Output};

fn export(options: &str) -> Output {
    let scene = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&scene, r#"{"version": 1, "preset": "plain", "level": {"spawn": [0, 0]}}"#).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_hangtime"));
    command.arg("export").arg(scene.path()).args(options.split(' ')).output().unwrap()
}

#[test]
fn each_engine_gets_its_own_text() {
    for (engine, line) in [
        ("phaser", "export class Controller {"),
        ("godot4", "extends CharacterBody2D"),
        ("Godot3", "extends KinematicBody2D"),
        ("box2d", "pixels_per_metre = 32"),
        ("json", "  \"gravity\": 1800,"),
    ] {
        let output = export(&format!("--engine {engine}"));
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert!(String::from_utf8(output.stdout).unwrap().lines().any(|other| other == line), "{engine}");
    }
}

#[test]
fn box2d_values_follow_the_settings() {
    let output = export("--engine box2d --step 1/30 --sub-steps 2 --pixels-per-metre 100 --world-gravity 10");
    let text = String::from_utf8(output.stdout).unwrap();
    // 600 px/s, and half a sub-step of 1800 px/s².
    assert!(text.contains("\nlaunch_speed = 6.15 ") && text.contains("\ngravity_scale = 1.8 "), "{text}");
}

#[test]
fn bad_options_exit_with_2_and_name_the_cause() {
    for (options, cause) in [
        ("--engine unity", "possible values: phaser, godot4, godot3, box2d, json"),
        ("--engine box2d --step 60", "step: must be from 0.001 to 0.1 seconds, not 60"),
        ("--engine box2d --step 0/0", "not NaN"),
        ("--engine box2d --world-gravity -9.81", "without its sign"),
        ("--engine phaser --sub-steps 4", "for --engine box2d only"),
    ] {
        let output = export(options);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{options}: {message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}

#[test]
fn the_commands_in_the_manual_run() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("scenes")).unwrap();
    let scene = "scenes/playground.json";
    std::fs::copy(root.join(scene), folder.path().join(scene)).unwrap();

    let manual = std::fs::read_to_string(root.join("docs/export.md")).unwrap();
    let commands: Vec<_> = manual.lines().filter_map(|line| line.strip_prefix("hangtime ")).collect();
    assert!(commands.iter().any(|command| command.starts_with("check")));
    for command in commands {
        let (arguments, file) = command.split_once(" > ").unwrap_or((command, "output"));
        let mut hangtime = Command::new(env!("CARGO_BIN_EXE_hangtime"));
        let output = hangtime.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
        std::fs::write(folder.path().join(file), output.stdout).unwrap();
    }
}
