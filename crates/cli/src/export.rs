//! `hangtime export`.

use std::num::ParseFloatError;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hangtime_core::{Level, Preset, Scene, SceneOrTuning, Tuning};
use hangtime_formats::export::{Box2dWorld, Engine, export};

use crate::files::Inputs;
use crate::output::print;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file or a tuning file, or - for standard input
    scene: PathBuf,
    /// What to write the tuning for
    #[arg(long, ignore_case = true, value_parser = engines())]
    engine: Engine,
    #[command(flatten, next_help_heading = "For box2d")]
    world: Option<World>,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
struct World {
    /// Seconds in a physics step, such as 0.02 or 1/60 [default: one tick of the scene]
    #[arg(long, value_name = "SECONDS", value_parser = fraction)]
    step: Option<f64>,
    /// Sub-steps in a step, for Box2D 3
    #[arg(long, value_name = "COUNT", default_value_t = Box2dWorld::default().sub_steps)]
    sub_steps: u32,
    /// The scene's pixels in one of the game's metres
    #[arg(long, alias = "pixels-per-meter", value_name = "PIXELS")]
    #[arg(default_value_t = Box2dWorld::default().pixels_per_metre)]
    pixels_per_metre: f64,
    /// The strength of the world's gravity
    #[arg(long, value_name = "M/S²", default_value_t = Box2dWorld::default().world_gravity)]
    world_gravity: f64,
}

fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name)).try_map(|name| name.parse::<Engine>())
}

fn fraction(text: &str) -> Result<f64, ParseFloatError> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    Ok(above.trim().parse::<f64>()? / below.trim().parse::<f64>()?)
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(
        args.world.is_none() || args.engine == Engine::Box2d,
        "--step, --sub-steps, --pixels-per-metre and --world-gravity are for --engine box2d only"
    );
    let world = args.world.as_ref().map_or_else(Box2dWorld::default, |world| {
        let World { step, sub_steps, pixels_per_metre, world_gravity } = *world;
        Box2dWorld { step, sub_steps, pixels_per_metre, world_gravity }
    });
    let scene = match Inputs::default().scene_or_tuning(&args.scene)? {
        SceneOrTuning::Scene(scene) => *scene,
        SceneOrTuning::Tuning(patch) => {
            Scene { tuning: patch.apply(Tuning::PLAIN)?, ..Scene::new(Preset::Plain, Level::default()) }
        }
    };
    print(&export(&scene, args.engine, &world)?.text)
}
