use std::fmt::Display;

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
        "\"{0}\" is not NAME=KIND, where KIND is solid, one_way, hazard, ladder, spring, spawn, goal or none"
    )]
    Role(String),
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

    pub(super) fn in_file(self, path: &str) -> Self {
        match self {
            Self::Invalid { file, problem } if file.is_empty() => Self::invalid(path, problem),
            other => other,
        }
    }

    pub(super) fn in_layer(self, name: &str) -> Self {
        match self {
            Self::Invalid { file, problem } if file.is_empty() => {
                Self::problem(format_args!("layer \"{name}\": {problem}"))
            }
            other => other,
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        match error.classify() {
            serde_json::error::Category::Eof => Self::problem("the file is cut off"),
            serde_json::error::Category::Data => Self::problem(error),
            _ => Self::problem(format_args!("not valid JSON: {error}")),
        }
    }
}
