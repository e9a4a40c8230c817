//! Fills in the character scripts, which are in the crate's `templates` folder.

use std::ops::Deref;

use askama::Template;
use hangtime_core::{Param, Scene, Unit};

use super::text::{self, Number};
use super::{Engine, features};

/// Enough that a jump which lands exactly on a tick still does.
const DIGITS: usize = 10;

struct Script {
    engine: Engine,
    header: String,
    variables: Vec<Variable>,
}

struct Variable {
    name: &'static str,
    value: Number,
    whole: bool,
    help: String,
}

impl Script {
    /// Whether the script has this parameter, and so needs the code that uses it.
    fn has(&self, name: &str) -> bool {
        debug_assert!(Param::named(name).is_ok(), "a template asks for {name}, which is no parameter");
        self.variables.iter().any(|variable| variable.name == name)
    }
}

macro_rules! template {
    ($name:ident, $path:literal) => {
        #[derive(Template)]
        #[template(path = $path, escape = "none")]
        struct $name(Script);

        impl Deref for $name {
            type Target = Script;

            fn deref(&self) -> &Script {
                &self.0
            }
        }
    };
}

template!(Phaser, "phaser.js.jinja");
template!(Godot, "godot.gd.jinja");

pub fn write(scene: &Scene, engine: Engine) -> String {
    let variable = |param: Param| Variable {
        name: param.name(),
        value: Number::rounded(scene.tuning.get(param), DIGITS),
        whole: param.unit() == Unit::Count,
        help: match param.unit() {
            Unit::Factor | Unit::Count => param.description().help.to_owned(),
            unit => format!("{} ({})", param.description().help, unit.symbol()),
        },
    };
    let script = |marker| Script {
        engine,
        header: text::header(scene, engine, marker),
        variables: features::variables(scene, engine).into_iter().map(variable).collect(),
    };
    if engine == Engine::Phaser { Phaser(script("//")).to_string() } else { Godot(script("#")).to_string() }
}
