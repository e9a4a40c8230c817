//! What the page loads first: a session, the parameter table and the measures.

mod frame;
mod tuning;

use hangtime_analysis::timeline::{Session, View, trace_csv};
use hangtime_core::{Buttons, DVec2, Event, Input, Preset, Scene, Shot, SourceData};
use hangtime_formats::{Source, json};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

type Result<T = ()> = std::result::Result<T, JsError>;

/// A [`Session`], and the events that have not been drawn yet.
#[wasm_bindgen]
pub struct Playground {
    session: Session,
    events: Vec<Event>,
    opened: About,
}

/// What a scene file holds that does not affect play. The page keeps it.
#[derive(Serialize, Deserialize)]
struct About {
    name: Option<String>,
    preset: Preset,
    source: Option<Source>,
    #[serde(rename = "loop")]
    game_loop: Option<SourceData>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Status {
    #[serde(flatten)]
    view: View,
    /// The last tick of the run.
    end: u64,
}

/// See [`Session`] for each method. Text is JSON.
#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Result<Self> {
        let scene = Scene::from_json(scene)?;
        let session = Session::new(&scene)?;
        let source = Source::of(&scene)?;
        let Scene { name, preset, game_loop, .. } = scene;
        Ok(Self { session, events: Vec::new(), opened: About { name, preset, source, game_loop } })
    }

    /// The [`About`] of the file that was opened.
    pub fn about(&self) -> String {
        json::write(&self.opened, 0)
    }

    /// The scene file, with the run as it is shown.
    pub fn scene(&mut self, about: &str) -> Result<String> {
        file(self.session.scene(), about)
    }

    /// The scene file, without the run.
    pub fn design(&self, about: &str) -> Result<String> {
        file(self.session.scene_of_design(), about)
    }

    pub fn csv(&mut self) -> Result<String> {
        Ok(trace_csv(&self.session.scene())?)
    }

    pub fn run(&self) -> String {
        json::write(&self.session.run(), 0)
    }

    pub fn status(&self) -> String {
        json::write(&Status { view: self.session.view(), end: self.session.end() }, 0)
    }

    #[wasm_bindgen(js_name = lastActivity)]
    pub fn last_activity(&self) -> u32 {
        self.session.last_activity() as u32
    }

    #[wasm_bindgen(js_name = hasEdits)]
    pub fn has_edits(&self) -> bool {
        self.session.has_edits()
    }

    pub fn work(&mut self, work: usize) -> bool {
        self.session.work(work)
    }

    pub fn tune(&mut self, tuning: &str) -> Result {
        Ok(self.session.tune(&tuning::parse(tuning)?)?)
    }

    pub fn edit(&mut self, level: &str) -> Result {
        Ok(self.session.edit(json::read(level)?)?)
    }

    pub fn pin(&mut self, tuning: Option<String>) -> Result {
        Ok(self.session.pin(tuning.as_deref().map(tuning::parse).transpose()?)?)
    }

    #[wasm_bindgen(js_name = setRun)]
    pub fn set_run(&mut self, run: &str, view: &str, same_level: bool) -> Result {
        Ok(self.session.set_run(json::read(run)?, json::read(view)?, same_level)?)
    }

    pub fn restart(&mut self) {
        self.session.restart();
    }

    pub fn rehearse(&mut self, inputs: &str) -> Result {
        Ok(self.session.rehearse(json::read(inputs)?)?)
    }

    /// Fires a missile at the player.
    pub fn fire(&mut self, x: f64, y: f64, heading: f64) -> Result {
        Ok(self.session.fire(Shot { at: DVec2::new(x, y), heading, target: None })?)
    }

    pub fn input(&mut self, buttons: u8, stick: f64) {
        self.session.input(Input { stick, ..Buttons::from_bits_retain(buttons).into() });
    }

    pub fn tick(&mut self) -> bool {
        self.events.clear();
        self.session.tick(&mut self.events)
    }

    pub fn play(&mut self) {
        self.session.play();
    }

    #[wasm_bindgen(js_name = showOff)]
    pub fn show_off(&mut self) {
        self.session.show_off();
    }

    pub fn seek(&mut self, tick: u32) {
        self.session.seek(tick.into());
    }

    #[wasm_bindgen(js_name = setStretch)]
    pub fn set_stretch(&mut self, stretch: &str) -> Result {
        self.session.set_stretch(json::read(stretch)?);
        Ok(())
    }

    pub fn resume(&mut self) {
        self.session.resume();
    }
}

fn file(scene: Scene, about: &str) -> Result<String> {
    let About { name, preset, source, game_loop } = json::read(about)?;
    let source = source.as_ref().map(Source::to_data);
    Ok(json::scene_file(&Scene { name, preset, source, game_loop, ..scene }))
}

#[cfg(feature = "schema")]
pub(crate) fn describe() -> crate::schema::Module {
    use hangtime_analysis::measure::{Measures, Ruler};

    let module = crate::schema::Module::writing()
        .json::<hangtime_formats::SceneSchema>()
        .json::<Status>()
        .flags::<Buttons>("Button");
    frame::describe(module)
        .json::<tuning::ParamEntry>()
        .json::<tuning::PresetEntry>()
        .json::<Measures>()
        .json::<Ruler>()
}
