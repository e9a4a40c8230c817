//! Reading the files that are named on the command line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hangtime_core::{Scene, limits};

/// The text of a scene or tuning file, or of standard input for `-`. A byte-order mark picks the encoding.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limits::SCENE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= limits::SCENE_BYTES,
            "larger than the limit of {} MB",
            limits::SCENE_BYTES >> 20
        );
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    };
    read().with_context(|| path.display().to_string())
}

pub fn read_scene(path: &Path) -> Result<Scene> {
    Scene::from_json(&read_text(path)?).with_context(|| path.display().to_string())
}
