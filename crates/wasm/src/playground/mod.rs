//! What the page loads first: a session, the parameter table and the measures.

mod frame;
mod tuning;

use hangtime_analysis::timeline::{Session, Stretch, trace_csv};
use hangtime_codec as codec;
use hangtime_core::{Buttons, DVec2, Event, Input, Preset, Shot};
use wasm_bindgen::prelude::*;

type Result<T = ()> = std::result::Result<T, JsError>;

/// A [`Session`], and the events that have not been drawn yet.
#[wasm_bindgen]
pub struct Playground {
    session: Session,
    events: Vec<Event>,
}

#[wasm_bindgen]
impl Playground {
    /// Opens the text of a scene file.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Result<Self> {
        Ok(Self { session: Session::new(codec::read_scene(scene)?)?, events: Vec::new() })
    }

    /// The scene file, with the run.
    pub fn scene(&self) -> String {
        codec::write_scene(&self.session.scene())
    }

    /// The scene file, without the run.
    pub fn design(&self) -> String {
        codec::write_scene(&self.session.scene_with(Vec::new()))
    }

    /// The run as CSV.
    pub fn csv(&self) -> Result<String> {
        Ok(trace_csv(&self.session.scene())?)
    }

    /// Goes back to a text that `scene` gave.
    pub fn reopen(&mut self, scene: &str) -> Result {
        Ok(self.session.reopen(codec::read_scene(scene)?)?)
    }

    /// Names the preset, by its place in the table, that the tuning starts from.
    #[wasm_bindgen(js_name = setPreset)]
    pub fn set_preset(&mut self, index: usize) {
        self.session.set_preset(Preset::ALL[index]);
    }

    /// Sets the scene's title.
    pub fn rename(&mut self, name: Option<String>) {
        self.session.rename(name);
    }

    /// Takes a JSON object of some parameters.
    pub fn tune(&mut self, patch: &str) -> Result {
        Ok(self.session.tune(codec::read_tuning(patch)?)?)
    }

    /// Takes a whole level, as JSON.
    pub fn edit(&mut self, level: &str) -> Result {
        Ok(self.session.edit(codec::read_level(level)?)?)
    }

    /// Takes a tuning to compare with, as JSON, or nothing to stop comparing.
    pub fn pin(&mut self, tuning: Option<String>) -> Result {
        Ok(self.session.pin(tuning.as_deref().map(tuning::parse).transpose()?)?)
    }

    /// Fires a missile at the player.
    pub fn fire(&mut self, x: f64, y: f64, heading: f64) -> Result {
        Ok(self.session.fire(Shot { at: DVec2::new(x, y), heading, target: None })?)
    }

    /// Sets the controls.
    pub fn input(&mut self, buttons: u8, stick: f64) {
        self.session.input(Input { stick, ..Buttons::from_bits_retain(buttons).into() });
    }

    /// Plays and records some ticks.
    pub fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.events.clear();
            self.session.step(&mut self.events);
        }
    }

    /// Stops at the end of the run.
    pub fn pause(&mut self) {
        self.session.pause();
    }

    /// Plays on from the tick that is shown.
    pub fn resume(&mut self) {
        self.session.resume();
    }

    /// Pauses and shows a tick.
    pub fn seek(&mut self, tick: u32) {
        self.events.clear();
        self.session.seek(tick.into(), &mut self.events);
    }

    /// Replaces the run with a JSON list of input spans.
    pub fn restart(&mut self, inputs: &str) -> Result {
        Ok(self.session.restart(codec::read_inputs(inputs)?)?)
    }

    /// As `restart`, but the launchers hold their fire until play resumes.
    pub fn rehearse(&mut self, inputs: &str) -> Result {
        Ok(self.session.rehearse(codec::read_inputs(inputs)?)?)
    }

    /// 0 is the last few seconds, 1 each jump and 2 the whole run.
    #[wasm_bindgen(js_name = setStretch)]
    pub fn set_stretch(&mut self, index: usize) {
        self.session.set_stretch([Stretch::Recent, Stretch::Jumps, Stretch::All][index]);
    }

    /// Does about this many character steps on each trail. Returns whether all are complete.
    #[wasm_bindgen(js_name = advanceTrails)]
    pub fn advance_trails(&mut self, work: usize) -> bool {
        self.session.advance_trails(work)
    }

    /// The tick that is shown.
    pub fn cursor(&self) -> u32 {
        self.session.cursor() as u32
    }

    /// Ticks since a control was last held.
    pub fn idle(&self) -> u32 {
        self.end() - self.session.recording().last_activity() as u32
    }

    /// The last tick of the run.
    pub fn end(&self) -> u32 {
        self.session.recording().end() as u32
    }
}

#[cfg(feature = "schema")]
pub(crate) fn describe() -> crate::schema::Module {
    use hangtime_analysis::measure::{Measures, Ruler};

    let module = crate::schema::Module::writing().json::<hangtime_core::Scene>().flags::<Buttons>("Button");
    frame::describe(module)
        .json::<tuning::ParamEntry>()
        .json::<tuning::PresetEntry>()
        .json::<Measures>()
        .json::<Ruler>()
}
