//! The simulation alone, for the npm package. `js/world.ts` wraps it and checks the types of arguments.
//!
//! What is read on every tick crosses as rows of numbers. Each `read_` method fills a table,
//! and returns where in memory it is.

use bytemuck::Pod;
use hangtime_core::{
    Buttons, DVec2, Event, EventKind, Input, Rect, Scene, Shot, Snapshot, Subject, TuningPatch, World, limits,
};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::rows::{self, CharacterRow, DummyRow, MissileRow, row};

type Result<T = ()> = std::result::Result<T, JsError>;

/// A world, and the table through which it is read.
#[wasm_bindgen]
pub struct Sim {
    world: World,
    table: Vec<f64>,
    /// A table for one character.
    row: CharacterRow,
    events: Vec<Event>,
    saved: Snapshot,
}

row! {
    /// Where a cast box first meets something. `id` is -1 for a side of the bounds.
    HitRow { fraction, x, y, normal_x, normal_y, id }
    /// How far a block is from its own place.
    BlockRow { id, x, y }
}

/// Something that happened. The types and fields are those of `hangtime run`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct WorldEvent {
    #[serde(flatten)]
    kind: EventKind,
    /// The tick that it happened on.
    tick: u64,
    /// The character that it happened to, or that the missile was chasing. The player is 0.
    character: Option<u32>,
    /// The dummy, if it was not a character.
    dummy: Option<u32>,
}

/// Playing.
#[wasm_bindgen]
impl Sim {
    /// Builds the text of a scene file.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Result<Self> {
        let (table, row, events, saved) = Default::default();
        Ok(Self { world: World::new(&Scene::from_json(scene)?)?, table, row, events, saved })
    }

    /// Sets the controls of one character, which must exist.
    pub fn input(&mut self, character: usize, buttons: u8, stick: f64) {
        self.world.pads()[character].set(input(buttons, stick));
    }

    /// Sets the controls of every character. Sticks that are left out are centred.
    pub fn input_all(&mut self, buttons: &[u8], sticks: &[f64]) {
        for (index, (pad, &held)) in self.world.pads().iter_mut().zip(buttons).enumerate() {
            pad.set(input(held, sticks.get(index).copied().unwrap_or_default()));
        }
    }

    /// Plays some ticks.
    pub fn step(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world.step());
    }

    /// Plays some ticks, and returns what happened on them as JSON, if anything did.
    pub fn step_with_events(&mut self, ticks: u32) -> Option<String> {
        let mut all = Vec::new();
        for _ in 0..ticks {
            self.world.step_with_events(&mut self.events);
            all.extend(self.events.drain(..).map(|Event { kind, subject }| {
                let (character, dummy) = match subject {
                    Subject::Character(index) => (Some(index), None),
                    Subject::Dummy(index) => (None, Some(index)),
                };
                WorldEvent { kind, tick: self.world.tick(), character, dummy }
            }));
        }
        (!all.is_empty()).then(|| serde_json::to_string(&all).expect("the keys are strings"))
    }

    /// The most ticks that one call may play.
    pub fn most_ticks() -> u32 {
        limits::TICKS as u32
    }

    /// Saves the state, and returns where in memory its bytes are.
    pub fn save(&mut self) -> *const u8 {
        self.world.snapshot_into(&mut self.saved);
        self.saved.as_bytes().as_ptr()
    }

    /// How many bytes were saved.
    pub fn saved_length(&self) -> usize {
        self.saved.as_bytes().len()
    }

    /// Goes back to a saved state.
    pub fn restore(&mut self, bytes: Vec<u8>) -> Result {
        Ok(self.world.restore(&Snapshot::from(bytes))?)
    }
}

/// Changing the world.
#[wasm_bindgen]
impl Sim {
    /// Sets the parameters that an object names.
    pub fn tune(&mut self, values: &str) -> Result {
        let tuning = TuningPatch::from_json(values)?.apply(*self.world.stage().tuning())?;
        Ok(self.world.tune(&tuning)?)
    }

    /// Returns the new character's index.
    pub fn add_character(&mut self, x: f64, y: f64) -> Result<usize> {
        Ok(self.world.add_character(DVec2::new(x, y))?)
    }

    /// Those after it move down one index.
    pub fn remove_character(&mut self, character: usize) -> Result {
        Ok(self.world.remove_character(character)?)
    }

    /// Pushes a character as a hit does.
    pub fn push(&mut self, character: usize, vx: f64, vy: f64) -> Result {
        Ok(self.world.push(character, DVec2::new(vx, vy))?)
    }

    /// Returns the new missile's id.
    pub fn fire(&mut self, x: f64, y: f64, heading: f64, target: Option<u32>) -> Result<f64> {
        self.world.fire(&Shot { at: DVec2::new(x, y), heading, target })?;
        Ok(self.world.missiles().last().map_or(0.0, |missile| missile.id() as f64))
    }

    /// Removes the missile with this id, or all of them. Returns how many that was.
    pub fn remove_missiles(&mut self, id: Option<f64>) -> usize {
        let before = self.missile_count();
        self.world.retain_missiles(|missile| id.is_some_and(|id| missile.id() as f64 != id));
        before - self.missile_count()
    }
}

/// Reading the world.
#[wasm_bindgen]
impl Sim {
    /// How many numbers the table holds.
    pub fn table_length(&self) -> usize {
        self.table.len()
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> f64 {
        self.world.tick() as f64
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.world.stage().tick_rate()
    }

    /// How many characters there are.
    pub fn character_count(&self) -> usize {
        self.world.characters().len()
    }

    /// How many missiles are in flight.
    pub fn missile_count(&self) -> usize {
        self.world.missiles().len()
    }

    /// A hash of the state's bits.
    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }

    /// Every parameter, as JSON.
    pub fn tuning(&self) -> String {
        serde_json::to_string(self.world.stage().tuning()).expect("the keys are strings")
    }

    /// Reads one character, which must exist.
    pub fn read_character(&mut self, character: usize) -> *const f64 {
        self.row = CharacterRow::of(&self.world.characters()[character]);
        &raw const self.row.x
    }

    /// Reads every character.
    pub fn read_characters(&mut self) -> *const f64 {
        tabulate(&mut self.table, self.world.characters(), CharacterRow::of)
    }

    /// Reads every missile.
    pub fn read_missiles(&mut self) -> *const f64 {
        tabulate(&mut self.table, self.world.missiles(), MissileRow::of)
    }

    /// Reads every dummy.
    pub fn read_dummies(&mut self) -> *const f64 {
        tabulate(&mut self.table, self.world.dummies(), DummyRow::of)
    }

    /// Reads the ids of the blocks under one character, which must exist.
    pub fn read_supports(&mut self, character: usize) -> *const f64 {
        let (world, mut supports) = (&self.world, Vec::new());
        world.view().supports(&world.characters()[character], &mut supports);
        fill(&mut self.table, supports.iter().filter_map(|support| support.id.map(f64::from)))
    }

    /// Reads the first thing that a box meets on its way: one row, or none.
    pub fn read_cast(&mut self, x: f64, y: f64, width: f64, height: f64, dx: f64, dy: f64) -> *const f64 {
        let (centre, size, by) = (DVec2::new(x, y), DVec2::new(width, height), DVec2::new(dx, dy));
        let hit = self.world.view().cast(centre, size, by).map(|hit| HitRow {
            fraction: hit.fraction,
            x: hit.position.x,
            y: hit.position.y,
            normal_x: hit.normal.x,
            normal_y: hit.normal.y,
            id: rows::index(hit.id),
        });
        fill(&mut self.table, hit)
    }

    /// Reads the id and offset of each block in or near an area. A polygon may come several times.
    pub fn read_blocks(&mut self, left: f64, top: f64, width: f64, height: f64) -> *const f64 {
        let blocks = self.world.view().blocks_near(Rect::new(left, top, width, height));
        fill(&mut self.table, blocks.into_iter().map(|(id, DVec2 { x, y })| BlockRow { id: id.into(), x, y }))
    }
}

fn input(buttons: u8, stick: f64) -> Input {
    Input { stick, ..Buttons::from_bits_retain(buttons).into() }
}

fn fill(table: &mut Vec<f64>, rows: impl IntoIterator<Item: Pod>) -> *const f64 {
    table.clear();
    rows::append(table, rows);
    table.as_ptr()
}

/// As `fill`, with a row for each of `items`. Sizing the table first makes it several times as quick.
#[inline(always)]
fn tabulate<T, Row: Pod>(table: &mut Vec<f64>, items: &[T], row: impl Fn(&T) -> Row) -> *const f64 {
    table.resize(size_of::<Row>() / size_of::<f64>() * items.len(), 0.0);
    for (cells, item) in bytemuck::cast_slice_mut(table).iter_mut().zip(items) {
        *cells = row(item);
    }
    table.as_ptr()
}

#[cfg(feature = "schema")]
pub(crate) fn describe() -> crate::schema::Module {
    crate::schema::Module::reading()
        .json::<hangtime_formats::SceneSchema>()
        .json::<WorldEvent>()
        .flags::<Buttons>("Button")
        .flags::<rows::Flag>("Flag")
        .row::<CharacterRow>()
        .row::<MissileRow>()
        .row::<DummyRow>()
        .row::<HitRow>()
        .row::<BlockRow>()
}
