//! `hangtime run`, and the files that the command line generates.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn hangtime(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hangtime")).args(args).output().unwrap()
}

fn run(bytes: impl AsRef<[u8]>) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    hangtime(&["run", file.path().to_str().unwrap()])
}

fn lines(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

fn in_project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

const JUMP: &str = r#"{
  "version": 1, "preset": "plain",
  "level": {
    "spawn": [0, 0],
    "blocks": [{ "kind": "solid", "rect": [-200, 0, 800, 16] }],
    "launchers": [{ "at": [500, -16], "heading": 180 }]
  },
  "inputs": [{ "ticks": 40, "hold": ["jump"] }]
}"#;

#[test]
fn prints_a_line_for_tick_0_and_each_tick_after() {
    let lines = lines(&run(JUMP));
    assert_eq!(lines.len(), 41);
    assert_eq!(
        (&lines[0]["tick"], &lines[0]["grounded"], &lines[0]["supports"]),
        (&json!(0), &json!(true), &json!([0]))
    );
    assert_eq!(lines[1]["events"], json!([{ "type": "jump" }, { "type": "contact_end", "id": 0 }]));
    assert_eq!((&lines[1]["y"], &lines[1]["vy"]), (&json!(-9.75), &json!(-570)));
    assert!(lines[1]["missiles"][0]["heading"].as_f64().unwrap() < -178.0);
    assert_eq!(lines[40]["events"][1], json!({ "type": "land", "id": 0 }));
}

#[test]
fn reads_a_byte_order_mark_utf_16_and_crlf_alike() {
    let text = format!("\u{feff}{}", JUMP.replace('\n', "\r\n"));
    let utf_16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [text.clone().into_bytes(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
        assert_eq!(lines(&run(bytes)), lines(&run(JUMP)));
    }
}

#[test]
fn bad_input_exits_with_2_and_prints_only_why() {
    let cases = [
        (
            run(JUMP.replace("\"rect\"", "\"rct\"")),
            "level.blocks[0].rct: unknown key \"rct\"; did you mean \"rect\"?",
        ),
        (run(&JUMP[..50]), "cut off"),
        (run(vec![b' '; 33 << 20]), "larger than the limit of 32 MB"),
        (hangtime(&["run", "no-such-scene.json"]), "no-such-scene.json: "),
    ];
    for (output, message) in cases {
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

/// A stored scene must play the same in every release. Never change the fixture or these figures.
#[test]
fn the_version_1_scene_plays_as_it_always_has() {
    let lines = lines(&hangtime(&["run", in_project("tests/fixtures/version-1.json").to_str().unwrap()]));
    let sums =
        ["x", "y"].map(|axis| lines.iter().map(|line| line[axis].as_f64().unwrap()).sum::<f64>().round());
    assert_eq!((lines.len(), sums), (193, [28021.0, -3002.0]));
}

#[test]
fn the_generated_docs_are_up_to_date() {
    for (command, path) in [("schema", "docs/scene.schema.json"), ("params", "docs/parameters.md")] {
        let is_current = hangtime(&[command]).stdout == std::fs::read(in_project(path)).unwrap();
        assert!(is_current, "run: cargo run -q -- {command} > {path}");
    }
}

#[test]
fn the_example_in_the_docs_plays() {
    let page = std::fs::read_to_string(in_project("docs/scene-format.md")).unwrap();
    let example = page.split("```").find_map(|block| block.strip_prefix("json")).unwrap();
    assert_eq!(lines(&run(example)).len(), 91);
}
