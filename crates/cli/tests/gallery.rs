//! The scenes that come with the page.

use std::path::Path;
use std::process::Command;

#[test]
fn each_can_be_beaten_and_has_no_trap() {
    let folder = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes")).unwrap();
    let scenes: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    let output = Command::new(env!("CARGO_BIN_EXE_hangtime")).arg("check").args(&scenes).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        (report.matches(": reachable").count(), report.matches("trap:").count()),
        (scenes.len(), 0),
        "{report}"
    );
}
