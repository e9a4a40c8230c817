//! From a map and the user's choices to a scene.

use hangtime_analysis::measure::spring_power;
use hangtime_core::{Block, Kind, Preset, Scene, Shape, Tuning};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::cast::Cast;
use super::map::Map;
use super::roles::{self, Choice, Proposal, Role, Row, Survey};
use super::{Error, Result};
use crate::Source;

/// Lines of what was ignored that a scene keeps.
const IGNORED_LINES: usize = 200;

/// A map with a proposed role for each of its parts.
#[derive(Debug)]
pub struct Importer {
    map: Map,
    /// An error if the map has too many parts.
    parts: Result<(Survey, Vec<Proposal>)>,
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
        let powers: FxHashMap<_, _> = springs.map(|spring| (place(spring), spring.power)).collect();
        for spring in self.scene.level.blocks.iter_mut().filter(|block| block.kind == Kind::Spring) {
            spring.power = powers.get(&place(spring)).copied().unwrap_or(first.power);
        }
    }
}

impl Importer {
    /// Looks through `map`. If it is past the [`limits`](super::limits), each later step says so.
    pub fn new(map: Map) -> Self {
        let parts = Survey::of(&map).map_err(|error| error.in_file(&map.file)).map(|survey| {
            let proposals = roles::propose(&map, &survey);
            (survey, proposals)
        });
        Self { map, parts }
    }

    /// The map that it was made from.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Every part and its role under `choices`, even where [`Self::convert`] refuses them.
    pub fn rows(&self, choices: &Source) -> Result<Vec<Row>> {
        Ok(self.cast(choices)?.casting.rows)
    }

    /// The height of the tiles that the floors are made of under `choices`, in pixels.
    pub fn tile_height(&self, choices: &Source) -> Result<f64> {
        Ok(self.cast(choices)?.tile_size().y)
    }

    /// The shapes of one of [`Self::rows`], whatever its role, so that it can be pointed out.
    pub fn shapes(&self, choices: &Source, row: usize) -> Result<Vec<Shape>> {
        // As goals, points get a size too.
        let built = self.cast(choices)?.build(|other, _| (other == row).then_some(Kind::Goal))?;
        Ok(built.blocks.into_iter().map(|block| block.shape).collect())
    }

    /// Builds the level with the roles, spawn and goal of `choices`, and puts it in a scene with `tuning`.
    pub fn convert(&self, choices: &Source, preset: Preset, tuning: Tuning) -> Result<Import> {
        let (map, cast) = (&self.map, self.cast(choices)?);
        let mut report = Report { ignored: map.ignored.clone(), ..Report::default() };
        let mut level = cast.level(&mut report).map_err(|error| error.in_file(&map.file))?;
        let mut springs = level.blocks.iter_mut().filter(|block| block.kind == Kind::Spring).peekable();
        let power = springs.peek().map(|_| spring_power(&tuning));
        springs.for_each(|spring| spring.power = power);
        level.check().map_err(|error| {
            Error::invalid(&map.file, format_args!("the level cannot be played: {error}"))
        })?;

        report.notes.extend(cast.deadly_spawn(&level, &tuning));
        report.has_shapes = cast.survey.pieces.iter().any(|piece| !piece.shapes.is_empty());
        report.has_floor = level.blocks.iter().any(|block| matches!(block.kind, Kind::Solid | Kind::OneWay));
        let tile_height = Some(cast.tile_size().y);
        report.rows = cast.casting.rows;
        report.unmatched = cast.casting.unmatched;
        note_the_rest(&level.blocks, &tuning, &mut report);

        let (file, ignored) = (map.file.clone(), all_ignored(&report));
        let stem = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
        let name = map.level.clone().unwrap_or_else(|| stem.to_owned());
        let source = Source { file, level: map.level.clone(), tile_height, ignored, ..choices.clone() };
        let scene =
            Scene { name: Some(name), tuning, source: Some(source.to_data()), ..Scene::new(preset, level) };
        Ok(Import { scene, report })
    }

    fn cast<'a>(&'a self, choices: &'a Source) -> Result<Cast<'a>> {
        let (survey, proposals) = self.parts.as_ref().map_err(Error::clone)?;
        let roles: Vec<Choice> = choices.roles.iter().map(|role| role.parse()).collect::<Result<_>>()?;
        let casting = roles::choose(&self.map, survey, proposals, &roles);
        Ok(Cast { map: &self.map, survey, choices, casting })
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
