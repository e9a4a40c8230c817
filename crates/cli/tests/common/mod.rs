//! Runs the command in a temporary folder.

#![allow(dead_code, reason = "each test file uses a part")]

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Folder(pub TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, value: &Value) {
        std::fs::write(self.0.path().join(name), value.to_string()).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hangtime"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    /// Standard error, where the command must exit with 2.
    #[track_caller]
    pub fn refusal(&self, line: &str) -> String {
        let (status, _, errors) = self.run(line);
        assert_eq!(status, 2, "{line}: {errors}");
        errors
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let (_, out, errors) = self.run(line);
        serde_json::from_str(&out).expect(&errors)
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, line: &str) -> (i32, String, String) {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}

/// A map of 32 px tiles, with its goal on a ledge.
pub fn tiled_ledge(height: i32) -> Value {
    let objects = json!([
        { "y": 300, "width": 300, "height": 20 },
        { "x": 300, "y": 300 - height, "width": 340, "height": height },
        { "name": "goal", "x": 600, "y": 292 - height, "width": 8, "height": 8 },
    ]);
    let layer = json!({ "type": "objectgroup", "name": "Ground", "objects": objects });
    json!({ "width": 20, "height": 10, "tilewidth": 32, "tileheight": 32, "layers": [layer] })
}
