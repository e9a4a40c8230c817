//! Numbers and comments as the exports write them.

use std::fmt;

use hangtime_core::Scene;

use super::{Engine, features};

/// The columns that a comment is wrapped to.
const WIDTH: usize = 96;

/// The most characters of a scene's name that are shown.
const LONGEST_NAME: usize = 60;

/// A number that is written without noise in its last digits.
pub struct Number(f64);

impl Number {
    pub fn rounded(value: f64, significant_digits: usize) -> Self {
        Self(format!("{value:.0$e}", significant_digits - 1).parse().expect("Rust reads what it writes"))
    }

    /// With a decimal point, from which GDScript takes the variable's type.
    pub fn float(&self) -> String {
        if self.0.fract() == 0.0 { format!("{self}.0") } else { self.to_string() }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The comment that opens an export: what it is, and what it leaves out. Each line starts with `marker`.
pub fn header(scene: &Scene, engine: Engine, marker: &str) -> String {
    let title = match scene.name.as_deref().map(harmless).filter(|name| !name.is_empty()) {
        Some(name) => format!("The movement of \"{name}\", exported from Hangtime."),
        None => "Platformer movement, exported from Hangtime.".to_owned(),
    };
    let [width, height, rate] = [scene.tuning.body_width, scene.tuning.body_height, scene.tick_rate]
        .map(|value| Number::rounded(value, 6));
    let mut lines = vec![
        title,
        format!("It was tuned with a hitbox of {width} × {height} px, at {rate} ticks a second."),
    ];
    let left_out = features::left_out(scene, engine);
    if !left_out.is_empty() {
        lines.extend(wrap(&format!("Left out: {}.", left_out.join(", "))));
    }
    lines.iter().map(|line| format!("{marker} {}", line.trim_end())).collect::<Vec<_>>().join("\n")
}

/// A name that stays inside a line comment, even in a script that is pasted into HTML.
fn harmless(name: &str) -> String {
    let reorders_text = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words =
        name.split(|letter: char| letter.is_whitespace() || letter.is_control() || reorders_text(letter));
    let spaced =
        words.filter(|word| !word.is_empty()).flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    spaced.take(LONGEST_NAME).map(|letter| if letter == '<' { '‹' } else { letter }).collect()
}

/// Breaks a list between its items.
fn wrap(list: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in list.split_inclusive(", ") {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() <= WIDTH => line.push_str(item),
            _ => lines.push(item.to_owned()),
        }
    }
    lines
}
