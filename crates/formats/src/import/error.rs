use std::fmt::Display;

use hangtime_core::json;
use serde_json::error::Category;

use super::map::clipped;

/// Why a level was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The level refers to files that were not found. Their paths are relative to where the level's own is.
    #[error("cannot find {}", .0.join(", "))]
    Missing(Vec<String>),
    /// A file is damaged, too large, or of a kind that has no side view.
    #[error("{file}: {problem}")]
    Invalid {
        /// Its path.
        file: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A role was not written as `NAME=KIND`.
    #[error(
        "\"{0}\" is not NAME=KIND, where KIND is solid, one_way, hazard, ladder, spring, spawn, goal, pickup, \
         door, checkpoint, teleport or none"
    )]
    Role(String),
    /// A rule has a field that is wrong, or that does not suit the things that it names.
    #[error("the rule for \"{name}\": {problem}")]
    Rule {
        /// What it is a rule for.
        name: String,
        /// The field, and what is wrong with it.
        problem: String,
    },
}

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(super) fn invalid(file: &str, problem: impl Display) -> Self {
        Self::Invalid { file: file.to_owned(), problem: problem.to_string() }
    }

    /// A fault in the file being read, which [`Self::in_file`] names on the way out.
    pub(super) fn problem(problem: impl Display) -> Self {
        Self::invalid("", problem)
    }

    pub(super) fn rule(name: &str, error: &hangtime_core::Error) -> Self {
        Self::Rule { name: name.to_owned(), problem: error.to_string().trim_start_matches(": ").to_owned() }
    }

    /// Its words, without the name of the file.
    pub(super) fn into_problem(self) -> String {
        if let Self::Invalid { problem, .. } = self { problem } else { self.to_string() }
    }

    pub(super) fn in_file(self, path: &str) -> Self {
        match self {
            Self::Invalid { file, problem } if file.is_empty() => Self::invalid(path, problem),
            other => other,
        }
    }

    pub(super) fn in_layer(self, name: &str) -> Self {
        self.in_part("layer", name)
    }

    /// Says in which layer, room or other `part` of the file being read the fault is.
    pub(super) fn in_part(self, part: &str, name: &str) -> Self {
        match self {
            Self::Invalid { file, problem } if file.is_empty() => {
                Self::problem(format_args!("{part} \"{}\": {problem}", clipped(name)))
            }
            other => other,
        }
    }

    /// An `error` that came of reading `text`, which is a file or a part of one.
    pub(super) fn json(text: &str, error: &serde_json::Error) -> Self {
        match error.classify() {
            Category::Eof => Self::problem("the file is cut off"),
            Category::Syntax | Category::Io => Self::problem(json::explain_syntax(text, error)),
            Category::Data => {
                // A line and a column would count from the start of the part, so the place is quoted instead.
                const QUOTED_BYTES: usize = 40;
                let message = error.to_string();
                let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
                let line =
                    text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default().as_bytes();
                let end = error.column().min(line.len());
                let place = String::from_utf8_lossy(&line[end.saturating_sub(QUOTED_BYTES)..end]);
                Self::problem(format_args!(
                    "{}, at: {}",
                    clipped(problem).replace("f64", "a number"),
                    place.trim()
                ))
            }
        }
    }
}
