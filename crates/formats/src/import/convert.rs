//! From a map and the user's choices to a scene.

use std::collections::HashMap;

use glam::DVec2;
use hangtime_analysis::measure::spring_power;
use hangtime_core::{Block, Kind, Level, PlacedGoal, Preset, Rect, Scene, Shape, Source, Tuning};
use serde::Serialize;

use super::build::{self, Trouble};
use super::map::{Map, union};
use super::roles::{self, Casting, Choice, Proposal, Role, Row, Survey};
use super::{Error, Result};

/// Lines of what was ignored that a scene keeps.
const IGNORED_LINES: usize = 200;

/// A map with a proposed role for each of its parts.
#[derive(Debug)]
pub struct Importer {
    map: Map,
    survey: Survey,
    proposals: Vec<Proposal>,
}

/// A converted level.
#[derive(Debug)]
pub struct Import {
    /// The level, ready to play. Its `source` holds the choices that made it.
    pub scene: Scene,
    /// How it came about.
    pub report: Report,
}

/// What became of each thing in a map.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report {
    /// Every part and its role, by layer from the back.
    pub rows: Vec<Row>,
    /// What the file leaves open, other than the rows that are unsure.
    pub notes: Vec<String>,
    /// What was left out, other than the rows that have no role.
    pub ignored: Vec<String>,
    /// The names of the chosen roles that fit nothing in the map.
    pub unmatched: Vec<String>,
    /// Whether there is anything to stand on.
    pub has_floor: bool,
    /// Whether any tile has collision shapes, for `whole_tiles` to overrule.
    pub has_shapes: bool,
}

/// `tuning`, with its body and its motion scaled to tiles that are `tile` pixels high.
/// The body comes out as many tiles tall as that of `preset` is in the levels that it was made for.
pub fn scale_to_tiles(tuning: Tuning, preset: Preset, tile: f64) -> Tuning {
    let own_tile = match preset {
        Preset::Celeste => 8.0,
        Preset::Mario => 16.0,
        _ => 32.0,
    };
    tuning.scaled(tile / own_tile * preset.tuning().body_height / tuning.body_height)
}

impl Import {
    /// Gives the springs the powers that they had among the `earlier` blocks of the same file, since a game's
    /// springs do not change with its jump. One that is new, or has moved, gets the power of the first.
    pub fn keep_spring_powers(&mut self, earlier: &[Block]) {
        let place = |spring: &Block| spring.shape.bounds().min.to_array().map(f64::to_bits);
        let springs = earlier.iter().filter(|block| block.kind == Kind::Spring);
        let Some(first) = springs.clone().next() else { return };
        let powers: HashMap<_, _> = springs.map(|spring| (place(spring), spring.power)).collect();
        for spring in self.scene.level.blocks.iter_mut().filter(|block| block.kind == Kind::Spring) {
            spring.power = powers.get(&place(spring)).copied().unwrap_or(first.power);
        }
    }
}

impl Importer {
    /// Looks through `map`.
    pub fn new(map: Map) -> Self {
        let survey = Survey::of(&map);
        let proposals = roles::propose(&map, &survey);
        Self { map, survey, proposals }
    }

    /// The map that it was made from.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Every part and its role under `choices`, even where [`Self::convert`] refuses them.
    pub fn rows(&self, choices: &Source) -> Result<Vec<Row>> {
        Ok(self.cast(choices)?.rows)
    }

    /// The shapes of one of [`Self::rows`], whatever its role, so that it can be pointed out.
    pub fn shapes(&self, choices: &Source, row: usize) -> Result<Vec<Shape>> {
        let Casting { row_of, .. } = self.cast(choices)?;
        // As goals, points get a size too.
        let built = build::blocks(&self.map, &self.survey, choices.whole_tiles, |piece| {
            (row_of[piece] == row).then_some(Kind::Goal)
        })?;
        Ok(built.blocks.into_iter().map(|block| block.shape).collect())
    }

    /// Builds the level with the roles, spawn and goal of `choices`, and puts it in a scene with `tuning`.
    pub fn convert(&self, choices: &Source, preset: Preset, tuning: Tuning) -> Result<Import> {
        let map = &self.map;
        let Casting { rows, row_of, unmatched } = self.cast(choices)?;
        let mut report = Report { rows, unmatched, ignored: map.ignored.clone(), ..Report::default() };
        let mut blocks =
            self.blocks(choices, &row_of, &mut report).map_err(|error| error.in_file(&map.file))?;
        let power = spring_power(&tuning);
        for spring in blocks.iter_mut().filter(|block| block.kind == Kind::Spring) {
            spring.power = Some(power);
        }
        report.has_shapes = self.survey.pieces.iter().any(|piece| !piece.shapes.is_empty());
        report.has_floor = blocks.iter().any(|block| matches!(block.kind, Kind::Solid | Kind::OneWay));

        // A floor may lie just outside the editor's canvas; a hazard that far out would do nothing.
        let extent =
            blocks.iter().filter(|block| block.kind != Kind::Hazard).map(|block| block.shape.bounds());
        let extent = extent.reduce(union);
        let area = [map.area(), extent].into_iter().flatten().reduce(union);
        let area = area.unwrap_or(Rect { min: DVec2::ZERO, size: map.tile_size });
        let spawn = choices.spawn.unwrap_or_else(|| self.spawn(&row_of, &blocks, area, &mut report));
        let goal = choices.goal.map(|goal| match goal {
            PlacedGoal::At(point) => build::goal_at(point, map.tile_size),
            PlacedGoal::RightEdge => {
                // An infinite map's chunks end later than what is in them.
                let used =
                    map.size.and(map.area()).or(extent.map(|extent| Rect::between(area.min, extent.max())));
                Shape::Rect(build::right_edge(&blocks, used.unwrap_or(area), map.tile_size))
            }
        });
        let mut bounds = union(area, Rect { min: spawn, size: DVec2::ZERO });
        if let Some(goal) = goal {
            bounds = union(bounds, Rect { min: goal.bounds().max(), size: DVec2::ZERO });
            blocks.push(Block::new(Kind::Goal, goal));
        }
        note_the_rest(&blocks, &tuning, &mut report);

        let level = Level { spawn, bounds: Some(bounds), blocks, ..Level::default() };
        level.check().map_err(|error| {
            Error::invalid(&map.file, format_args!("the level cannot be played: {error}"))
        })?;
        let (file, ignored) = (map.file.clone(), all_ignored(&report));
        let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
        let name = map.level.clone().unwrap_or_else(|| stem.to_owned());
        let tile_height = Some(map.tile_height());
        let source = Source { file, level: map.level.clone(), tile_height, ignored, ..choices.clone() };
        let scene = Scene { name: Some(name), tuning, source: Some(source), ..Scene::new(preset, level) };
        Ok(Import { scene, report })
    }

    fn cast(&self, choices: &Source) -> Result<Casting> {
        let choices: Vec<Choice> = choices.roles.iter().map(|role| role.parse()).collect::<Result<_>>()?;
        Ok(roles::choose(&self.map, &self.survey, &self.proposals, &choices))
    }

    fn blocks(&self, choices: &Source, row_of: &[usize], report: &mut Report) -> Result<Vec<Block>> {
        let is_replaced = |kind: &Kind| *kind == Kind::Goal && choices.goal.is_some();
        let kind_of = |piece: usize| report.rows[row_of[piece]].role.kind().filter(|kind| !is_replaced(kind));
        let built = build::blocks(&self.map, &self.survey, choices.whole_tiles, kind_of)?;
        let mut troubles: Vec<_> = built
            .troubles
            .iter()
            .map(|(&piece, trouble)| (row_of[piece], trouble, self.survey.pieces[piece].count))
            .collect();
        troubles.sort();
        for same in troubles.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let row = Row {
                count: same.iter().map(|&(_, _, count)| count).sum(),
                ..report.rows[same[0].0].clone()
            };
            let subject = format!("{}: {}", row.title(), row.amount());
            match same[0].1 {
                Trouble::LeftOut(why) => report.ignored.push(format!("{subject} ({why})")),
                Trouble::SquareSlope => {
                    report
                        .notes
                        .push(format!("{subject} left square, as the file does not give the slope's shape."));
                }
            }
        }
        Ok(built.blocks)
    }

    fn spawn(&self, row_of: &[usize], blocks: &[Block], area: Rect, report: &mut Report) -> DVec2 {
        let marked = row_of.iter().position(|&row| report.rows[row].role == Role::Spawn);
        let Some(index) = marked else {
            report.notes.push("No spawn is marked, so the player starts on the leftmost floor.".into());
            let floor = build::standing_place(blocks, area, self.map.tile_size);
            return floor.unwrap_or(area.min + self.map.tile_size * DVec2::new(0.5, 1.0));
        };
        let row = &report.rows[row_of[index]];
        if row.count > 1 {
            report.notes.push(format!("{} marks {} spawns; the first is used.", row.title(), row.count));
        }
        build::feet(&self.map, &self.survey.pieces[index])
    }
}

fn note_the_rest(blocks: &[Block], tuning: &Tuning, report: &mut Report) {
    let has = |kind| blocks.iter().any(|block| block.kind == kind);
    let is_moving = |row: &&Row| row.role.kind().is_some() && row.name.to_lowercase().contains("moving");
    let moving = report.rows.iter().filter(is_moving);
    report.notes.extend(
        moving.map(|row| format!("{} stands still: no editor has a standard for motion.", row.title())),
    );
    let notes = [
        (!has(Kind::Goal), "No goal is marked."),
        (has(Kind::Spring), "A new spring lifts twice as high as a jump: no editor has a standard for it."),
        (has(Kind::Ladder) && tuning.climb_speed == 0.0, "Ladders do nothing while the climb speed is 0."),
    ];
    report.notes.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()));
}

fn all_ignored(report: &Report) -> Vec<String> {
    let rows = report.rows.iter().filter(|row| row.role == Role::None);
    let rows = rows.map(|row| format!("{}: {} ({})", row.title(), row.amount(), row.reason));
    let mut lines: Vec<String> = rows.chain(report.ignored.iter().cloned()).collect();
    if lines.len() > IGNORED_LINES {
        let more = lines.drain(IGNORED_LINES..).count();
        lines.push(format!("and {more} more"));
    }
    lines
}
