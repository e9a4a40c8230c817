//! What became of each part of an imported level, in words.

use hangtime_formats::import::{Report, Role, Row};

use crate::output::{plain, tell};

/// Writes `report` to standard error in one piece, under a `heading` if it has one.
pub fn tell_report(heading: Option<&str>, report: &Report) {
    let line = |row: &Row| {
        let role = format!("{}{}", row.role.name(), if row.unsure { "?" } else { "" });
        format!("{role:8} {} ({}): {}", row.name, row.amount(), row.reason)
    };
    let (unused, used): (Vec<&Row>, Vec<&Row>) = report.rows.iter().partition(|row| row.role == Role::None);
    let stale = report.unmatched.iter().map(|name| format!("Nothing is called \"{name}\"."));
    let mut notes: Vec<String> = report.notes.iter().cloned().chain(stale).collect();
    if report.rows.iter().any(|row| row.unsure) {
        notes.push("A role with a ? is a guess. Change any role with --role NAME=KIND.".into());
    }
    let ignored = unused.into_iter().map(line).chain(report.ignored.iter().cloned()).collect();
    let mut text: Vec<String> = heading.map(plain).into_iter().collect();
    for (title, lines) in
        [("Roles", used.into_iter().map(line).collect()), ("Ignored", ignored), ("Notes", notes)]
    {
        if !Vec::is_empty(&lines) {
            text.push(title.to_owned());
            text.extend(lines.iter().map(|line| format!("  {}", plain(line))));
        }
    }
    if !text.is_empty() {
        tell(text.join("\n"));
    }
}
