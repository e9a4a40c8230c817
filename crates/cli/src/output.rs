//! Results go to standard output, and messages to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use hangtime_core::{Scene, limits};
use hangtime_formats::json;

/// Writes a command's whole result.
pub fn print(text: &str) -> Result<ExitCode> {
    print_with_status(text, 0)
}

/// Writes a result whose exit status stands even if the reader has stopped early.
pub fn print_with_status(text: &str, status: u8) -> Result<ExitCode> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status.into()),
    }
}

/// Writes a message and ends its line. Unlike `eprintln!`, it does not mind if nobody is listening.
pub fn tell(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// `line` without the characters that could move the cursor.
pub fn plain(line: &str) -> String {
    line.replace(char::is_control, " ")
}

/// Such as "1 level" or "2 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `most` of `names`, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The text of a scene file, unless it is too large to be read again.
pub fn scene_text(scene: &Scene) -> Result<String> {
    let text = json::scene_file(scene);
    ensure!(
        text.len() <= limits::SCENE_BYTES,
        "the scene would be larger than the limit of {} MB; give fewer layers a role, or use --whole-tiles",
        limits::SCENE_BYTES >> 20
    );
    Ok(text)
}
