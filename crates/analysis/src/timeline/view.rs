//! Where the user is in a run.

use serde::{Deserialize, Serialize};

use super::recording::Recording;

/// How long "the last few seconds" are.
const RECENT_SECONDS: f64 = 4.0;

/// What the passing of time does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The controls are played and recorded.
    Live,
    /// Nothing.
    #[default]
    Paused,
    /// The run is played back, and goes live at its end.
    Watching,
}

/// The part of the run that is played again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Stretch {
    /// The last few seconds of play, or those around the tick that is shown.
    #[default]
    Recent,
    /// Each jump, from its recorded take-off.
    Jumps,
    /// The whole run.
    All,
}

/// With the design and the recording, this decides all that is shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct View {
    /// What the passing of time does.
    pub mode: Mode,
    /// The run is shown over and over, and is not one to play on from.
    pub showcase: bool,
    /// The part of the run that is played again.
    pub stretch: Stretch,
    /// The tick that is shown.
    pub cursor: u64,
    /// The first tick of the stretch, which holds the cursor.
    pub from: u64,
    /// The last tick of the stretch.
    pub to: u64,
    /// The design's tuning holds from the start of the stretch. Until the user changes something,
    /// a scene that was opened plays as it is written.
    pub retuned: bool,
}

impl View {
    /// Puts the stretch around the cursor. Take-offs are known only once the recording is loaded.
    pub(super) fn frame(&mut self, recording: &Recording) {
        self.from = 0;
        self.to = recording.end();
        match self.stretch {
            Stretch::All => {}
            Stretch::Jumps => {
                self.from = recording.take_offs().rfind(|&tick| tick <= self.cursor).unwrap_or(0)
            }
            Stretch::Recent => {
                let length = (RECENT_SECONDS * recording.origin.tick_rate()) as u64;
                // It reaches back past any wait between the last input and the pause.
                let active = Some(recording.last_activity()).filter(|&tick| tick > 0);
                self.from = active.unwrap_or(self.to).saturating_sub(length);
                if self.cursor < self.from {
                    self.from = self.cursor.saturating_sub(length / 2);
                    self.to = self.to.min(self.from + length);
                }
            }
        }
    }

    pub(super) fn holds_cursor(&self) -> bool {
        (self.from..=self.to).contains(&self.cursor)
    }
}
