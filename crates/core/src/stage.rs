//! A level and a tuning, built for stepping characters.

use std::sync::Arc;

use glam::DVec2;

use crate::body::Contact;
use crate::character::{Character, Outcome};
use crate::error::Result;
use crate::hash::Fingerprint;
use crate::input::Input;
use crate::missile::Schedule;
use crate::rules::Rules;
use crate::scene::{Level, Scene};
use crate::terrain::Terrain;
use crate::tuning::Tuning;

/// Everything that stays the same from tick to tick. It is immutable and can be shared between threads.
///
/// A [`World`](crate::World) has one. Use it directly to step many trial characters, as a search does.
///
/// ```
/// use hangtime_core::{Block, Buttons, Kind, Level, Preset, Scene, Stage};
///
/// let floor = Block::rect(Kind::Solid, [-100.0, 0.0, 200.0, 16.0]);
/// let stage = Stage::new(&Scene::new(Preset::Plain, Level { blocks: vec![floor], ..Level::default() }))?;
/// let mut character = stage.spawn(0);
/// for tick in 0..20 {
///     stage.step(&mut character, Buttons::JUMP.into(), tick);
/// }
/// assert!((character.position().y + 100.0).abs() < 1e-9);
/// # Ok::<(), hangtime_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Stage {
    pub(crate) level: Arc<Level>,
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) schedule: Arc<Schedule>,
    pub(crate) rules: Rules,
    /// Tells this level and tick rate from others.
    pub(crate) fingerprint: u64,
    tick_rate: f64,
    /// The spawn, moved out of any solid that is there on tick 0.
    free_spawn: DVec2,
}

impl Stage {
    /// Builds the scene's level and tuning, unless they are invalid.
    pub fn new(scene: &Scene) -> Result<Self> {
        scene.check()?;
        Ok(Self::build(Arc::new(scene.level.clone()), None, &scene.tuning, scene.tick_rate))
    }

    /// The same level with another tuning. This is cheap unless the body's size changes greatly.
    pub fn with_tuning(&self, tuning: &Tuning) -> Result<Self> {
        tuning.check()?;
        if !self.terrain.suits(body_size(tuning)) {
            return Ok(Self::build(self.level.clone(), None, tuning, self.tick_rate));
        }
        let stage = Self { rules: Rules::new(tuning, self.tick_rate), ..self.clone() };
        Ok(if body_size(tuning) == body_size(self.tuning()) { stage } else { stage.with_free_spawn() })
    }

    /// Another level with the same tuning.
    pub fn with_level(&self, level: Level) -> Result<Self> {
        level.check().map_err(|error| error.within("level"))?;
        let same_terrain = level.bounds == self.level.bounds && level.blocks == self.level.blocks;
        Ok(Self::build(
            Arc::new(level),
            same_terrain.then(|| self.terrain.clone()),
            self.tuning(),
            self.tick_rate,
        ))
    }

    fn build(level: Arc<Level>, terrain: Option<Arc<Terrain>>, tuning: &Tuning, tick_rate: f64) -> Self {
        Self {
            terrain: terrain
                .unwrap_or_else(|| Arc::new(Terrain::new(level.clone(), body_size(tuning), tick_rate))),
            schedule: Arc::new(Schedule::new(&level.launchers, tick_rate)),
            rules: Rules::new(tuning, tick_rate),
            fingerprint: Fingerprint::of_level(&level, tick_rate),
            free_spawn: level.spawn,
            level,
            tick_rate,
        }
        .with_free_spawn()
    }

    fn with_free_spawn(self) -> Self {
        Self { free_spawn: self.terrain.escape(&self.rules.build.probe, self.level.spawn, 0), ..self }
    }

    /// Its level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its tuning.
    pub fn tuning(&self) -> &Tuning {
        &self.rules.tuning
    }

    /// A number that tells its level and tick rate from others.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// A character at the spawn, as it is at the end of `tick`.
    pub fn spawn(&self, tick: u64) -> Character {
        self.place(if self.terrain.moves() { self.level.spawn } else { self.free_spawn }, tick)
    }

    /// A still character at `position`, or the nearest free place, at the end of `tick`.
    pub fn place(&self, position: DVec2, tick: u64) -> Character {
        self.adopt(Character::at(position), tick)
    }

    /// Carries a character over from another stage, freeing it if this one buries it.
    /// A character must be stepped only by the stage that made or adopted it.
    pub fn adopt(&self, mut character: Character, tick: u64) -> Character {
        character.settle(self, tick);
        character
    }

    /// Takes `character` from the end of `tick` to the end of the next.
    #[inline]
    pub fn step(&self, character: &mut Character, input: Input, tick: u64) -> Outcome {
        let mut outcome = Outcome::default();
        character.step(self, input, tick, &mut outcome);
        outcome
    }

    /// Gives `character` a hit whose push starts at this velocity.
    pub fn push(&self, character: &mut Character, velocity: DVec2) {
        character.knock(velocity, self.rules.stun_ticks);
    }

    /// Adds what `character` touches at the end of `tick` to `contacts`, in order of block id.
    /// A block that it touches in several places is there once for each.
    pub fn contacts(&self, character: &Character, tick: u64, contacts: &mut Vec<Contact>) {
        character.body.contacts(&self.terrain, &self.rules.build.probe, tick, contacts);
    }

    /// Replaces `supports` with the blocks under the feet of `character`, once each and in order of id.
    pub fn supports(&self, character: &Character, tick: u64, supports: &mut Vec<Contact>) {
        supports.clear();
        if character.is_grounded() {
            self.contacts(character, tick, supports);
            supports.retain(|contact| contact.support);
            supports.dedup_by_key(|contact| contact.id);
        }
    }
}

fn body_size(tuning: &Tuning) -> DVec2 {
    DVec2::new(tuning.body_width, tuning.body_height)
}
