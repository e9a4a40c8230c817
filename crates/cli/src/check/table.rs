//! A game's findings as a short table.

use hangtime_project::{Finding, Status};
use unicode_width::UnicodeWidthStr;

use crate::output::plain;

/// The remarks that are shown under one level.
const REMARKS: usize = 8;

pub fn table(findings: &[Finding]) -> String {
    let headings = ["", "Level", "Verdict", "Goals", "Pick-ups", "Surfaces"].map(str::to_owned);
    let rows: Vec<[String; 6]> = findings.iter().map(cells).collect();
    let widths: [usize; 6] = std::array::from_fn(|column| {
        rows.iter().chain([&headings]).map(|row| row[column].width()).max().unwrap_or(0)
    });
    let line = |cells: &[String; 6]| {
        let padded = cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width())));
        format!("{}\n", padded.collect::<String>().trim_end())
    };
    let mut text = line(&headings);
    for (finding, row) in findings.iter().zip(&rows) {
        text += &line(row);
        let mut remarks = finding.remarks();
        if remarks.len() > REMARKS {
            let more = remarks.drain(REMARKS..).count();
            remarks.push(format!("and {more} more (see --report or --json)"));
        }
        text.extend(remarks.iter().map(|remark| format!("{:1$}    {2}\n", "", widths[0], plain(remark))));
    }
    text
}

fn cells(finding: &Finding) -> [String; 6] {
    let mark = match finding.status {
        Status::Passes => "",
        Status::Undecided => "?",
        Status::Fails => "FAIL",
        Status::Unreadable => "ERROR",
    };
    let [goals, pickups, surfaces] = finding.outcome().map_or_else(Default::default, |outcome| {
        let surfaces =
            outcome.reached.map_or("-".to_owned(), |reached| format!("{reached} of {}", outcome.surfaces));
        [outcome.goals.to_string(), outcome.pickups.to_string(), surfaces]
    });
    [mark.to_owned(), plain(&finding.level), finding.summary(), goals, pickups, surfaces]
}
