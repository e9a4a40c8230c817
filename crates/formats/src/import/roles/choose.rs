//! Lays the user's choices over the proposals.

use rustc_hash::FxHashMap;

use super::survey::{Part, Survey};
use super::words::{Meaning, words};
use super::{Choice, Proposal, Role, Row, marks};
use crate::import::files::fold;
use crate::import::map::{LayerKind, Map};

/// The role of everything in a map.
pub(in crate::import) struct Casting {
    pub rows: Vec<Row>,
    /// The index of each piece's row.
    pub row_of: Vec<usize>,
    /// The names of the choices that fit nothing.
    pub unmatched: Vec<String>,
}

/// The choices by folded name. Of two for one name, the later counts.
struct Choices<'c> {
    by_name: FxHashMap<String, &'c Choice>,
    unused: FxHashMap<String, &'c Choice>,
}

impl<'c> Choices<'c> {
    /// The choice for the first of `names` that has one.
    fn find(&mut self, names: impl IntoIterator<Item = String>) -> Option<&'c Choice> {
        let mut first = None;
        for name in names {
            self.unused.remove(&name);
            first = first.or(self.by_name.get(&name).copied());
        }
        first
    }
}

pub(in crate::import) fn choose(
    map: &Map,
    survey: &Survey,
    proposals: &[Proposal],
    list: &[Choice],
) -> Casting {
    let by_name: FxHashMap<_, _> = list.iter().map(|choice| (fold(&choice.name), choice)).collect();
    let mut choices = Choices { unused: by_name.clone(), by_name };
    let by_layer: Vec<Option<&Choice>> = (survey.layers.iter().zip(&map.layers))
        .map(|(facts, layer)| {
            let groups = facts.path.rmatch_indices('/').map(|(end, _)| &facts.path[..end]);
            let paths = [&*facts.path].into_iter().chain(groups).map(fold);
            choices.find(paths.chain(marks::names(&layer.labels.iter().collect::<Vec<_>>())))
        })
        .collect();
    let by_part: Vec<Option<&Choice>> =
        survey.parts.iter().map(|part| choices.find([fold(&part_name(survey, part))])).collect();

    let mut casting = Casting { rows: Vec::new(), row_of: Vec::new(), unmatched: Vec::new() };
    let mut parts_of_rows = Vec::new();
    let mut rows: FxHashMap<(usize, Option<&str>), usize> = FxHashMap::default();
    for piece in &survey.pieces {
        let (part, proposal) = (&survey.parts[piece.part], &proposals[piece.part]);
        let by_label = if list.is_empty() { None } else { choices.find(marks::names(&piece.labels(map))) };
        let by_label = by_label.filter(|_| by_part[piece.part].is_none());
        let row = *rows.entry((piece.part, by_label.map(|choice| &*choice.name))).or_insert_with(|| {
            // A layer's role is for its plain and solid things. Its spikes stay spikes, unless it is to be left out.
            let keeps_own = proposal.own && !matches!(proposal.role, Role::Solid | Role::None);
            let is_exempt = keeps_own || (proposal.own && proposal.basis <= Some(Meaning::Art));
            let by_layer = by_layer[part.layer].filter(|choice| choice.role == Role::None || !is_exempt);
            let choice = by_part[piece.part].or(by_label).or(by_layer);
            casting.rows.push(new_row(map, survey, part, proposal, choice));
            parts_of_rows.push(piece.part);
            casting.rows.len() - 1
        });
        casting.rows[row].count += piece.count;
        casting.row_of.push(row);
    }
    keep_one_spawn(&mut casting.rows, |row| {
        (&survey.parts[parts_of_rows[row]], &proposals[parts_of_rows[row]])
    });
    let unused = list.iter().filter(|choice| choices.unused.contains_key(&fold(&choice.name)));
    casting.unmatched = unused.map(|choice| choice.name.clone()).collect();
    casting
}

fn part_name(survey: &Survey, part: &Part) -> String {
    format!("{}/{}", survey.layers[part.layer].path, part.mark.as_ref().map_or("*", |mark| &mark.text))
}

fn new_row(map: &Map, survey: &Survey, part: &Part, proposal: &Proposal, choice: Option<&Choice>) -> Row {
    Row {
        name: part_name(survey, part),
        layer: survey.layers[part.layer].path.clone(),
        label: part.mark.as_ref().map(|mark| mark.text.clone()),
        count: 0,
        unit: if map.layers[part.layer].kind == LayerKind::Objects { "object" } else { "tile" },
        role: choice.map_or(proposal.role, |choice| choice.role),
        proposed: proposal.role,
        reason: choice.map_or_else(|| proposal.reason.clone(), |_| "your choice".to_owned()),
        chosen: choice.is_some(),
        unsure: choice.is_none() && proposal.unsure,
    }
}

/// Of several marks for a spawn, the user's wins; then a thing's own, the player's, and the one in fewest words.
fn keep_one_spawn<'a>(rows: &mut [Row], source: impl Fn(usize) -> (&'a Part, &'a Proposal)) {
    let rank = |row: usize| {
        let (part, proposal) = source(row);
        (
            !rows[row].chosen,
            !proposal.own,
            proposal.basis,
            part.mark.as_ref().map(|mark| words(&mark.text).len()),
        )
    };
    let spawns: Vec<usize> = (0..rows.len()).filter(|&row| rows[row].role == Role::Spawn).collect();
    let Some(best) = spawns.iter().copied().min_by_key(|&row| rank(row)) else { return };
    let reason = format!("{} is the spawn", rows[best].title());
    for row in spawns.into_iter().filter(|&row| row != best) {
        (rows[row].role, rows[row].reason) = (Role::None, reason.clone());
    }
}
