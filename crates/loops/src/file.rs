//! The loop file, and its checks.

use hangtime_core::{Error, Result, Scene, SourceData};
use hangtime_formats::json;
use serde::{Deserialize, Serialize};

use crate::constant::Constant;

/// A game's update, as it is written. The sign of a constant is kept, but only its size counts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a loop object")]
pub struct Loop {
    /// Ticks a second.
    pub rate: f64,
    /// Pixels in one of the game's units, such as a tile or a metre.
    #[serde(default = "one")]
    pub pixels_per_unit: f64,
    /// The time that its speeds count in.
    #[serde(default)]
    pub per: Per,
    /// What each tick does.
    pub order: Vec<Step>,
    /// Added to the downward speed.
    pub gravity: f64,
    /// The upward speed that a press sets.
    pub jump: f64,
    /// Multiplies the upward speed when jump is released.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut: Option<f64>,
    /// The limit of the downward speed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_fall: Option<f64>,
    /// Added to the sideways speed while a direction is held.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<f64>,
    /// The sideways speed that is steered for, and its limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_run: Option<f64>,
    /// The share of the way to that speed that a tick goes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lerp: Option<f64>,
    /// Taken off the sideways speed while no direction is held.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub brake: Option<f64>,
    /// Multiplies the sideways speed while no direction is held.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub friction: Option<f64>,
    /// Multiplies the sideways and the vertical speed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drag: Option<[f64; 2]>,
    /// The size of a tile in pixels, for reading lengths in tiles. It does not affect motion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tile: Option<f64>,
}

fn one() -> f64 {
    1.0
}

/// The time that a loop's speeds count in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Per {
    /// Constants are added as they are.
    #[default]
    Tick,
    /// What is added is first multiplied by the tick's length.
    Second,
}

/// One line of a loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Sets the upward speed, on the tick of the press.
    Jump,
    /// Multiplies the upward speed by `cut`, on the tick of the release.
    Cut,
    /// Adds `gravity`.
    Gravity,
    /// Adds half of it. A loop has this twice.
    HalfGravity,
    /// Adds `run` in the direction that is held. Without that constant, it sets `max_run`.
    Run,
    /// Changes the sideways speed by at most `run`, towards `max_run` in the direction that is held.
    MoveToward,
    /// Goes the share `lerp` of the way there.
    Lerp,
    /// With no direction held, takes `brake` off the sideways speed.
    Brake,
    /// With no direction held, multiplies the sideways speed by `friction`.
    Friction,
    /// Multiplies the speeds by `drag`.
    Drag,
    /// Limits them to `max_run` and `max_fall`.
    Cap,
    /// Adds the speeds to the position.
    Move,
}

impl Step {
    /// Every step.
    pub const ALL: [Self; 12] = {
        use Step::*;
        [Jump, Cut, Gravity, HalfGravity, Run, MoveToward, Lerp, Brake, Friction, Drag, Cap, Move]
    };

    /// Its name in a file, in quotes.
    pub(crate) fn quoted(self) -> String {
        json::write(&self, 0)
    }

    /// The constants that it cannot do without.
    pub(crate) fn needs(self) -> &'static [Constant] {
        match self {
            Self::Cut => &[Constant::Cut],
            Self::MoveToward => &[Constant::Run, Constant::MaxRun],
            Self::Lerp => &[Constant::Lerp, Constant::MaxRun],
            Self::Brake => &[Constant::Brake],
            Self::Friction => &[Constant::Friction],
            _ => &[],
        }
    }
}

/// How a held direction drives the sideways speed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Drive {
    Set,
    Add,
    MoveToward,
    Lerp,
}

impl Loop {
    /// Reads and checks a loop file. The error names the field at fault.
    pub fn from_json(text: &str) -> Result<Self> {
        let read = json::read::<Self>(text).and_then(|game| game.check().map(|()| game));
        read.map_err(|error| error.within("loop"))
    }

    /// The loop that is part of `scene`, if it has one.
    pub fn of(scene: &Scene) -> Result<Option<Self>> {
        scene.game_loop.as_ref().map(|data| Self::from_json(&json::write(data, 0))).transpose()
    }

    /// It, as a scene carries it.
    pub fn to_data(&self) -> SourceData {
        json::read(&json::write(self, 0)).expect("a loop is an object")
    }

    /// Refuses a loop that no tuning can follow.
    pub fn check(&self) -> Result<()> {
        check_range("rate", self.rate, 10.0, 1000.0)?;
        check_range("pixels_per_unit", self.pixels_per_unit, 0.001, 10_000.0)?;
        check_range("tile", self.tile.unwrap_or(1.0), 0.001, 10_000.0)?;
        self.check_order()?;
        for constant in Constant::ALL {
            let (least, most) = constant.valid();
            self.size(constant).map_or(Ok(()), |size| check_range(constant.name(), size, least, most))?;
        }
        for step in &self.order {
            if let Some(missing) = step.needs().iter().find(|&&constant| self.get(constant).is_none()) {
                let problem = format!("is missing, and the step {} needs it", step.quoted());
                return Err(Error::invalid(missing.name(), problem));
            }
        }
        self.check_motion()
    }

    fn check_order(&self) -> Result<()> {
        let refuse = |problem: &str| Err(Error::invalid("order", problem));
        let count = |step| self.order.iter().filter(|&&other| other == step).count();
        let most = |step| if matches!(step, Step::HalfGravity | Step::Cap) { 2 } else { 1 };
        if let Some(step) = Step::ALL.into_iter().find(|&step| count(step) > most(step)) {
            return refuse(&format!("has {} too often", step.quoted()));
        }
        if let Some(step) = [Step::Jump, Step::Move].into_iter().find(|&step| !self.has(step)) {
            return refuse(&format!("needs {}", step.quoted()));
        }
        if 2 * count(Step::Gravity) + count(Step::HalfGravity) != 2 {
            return refuse("needs \"gravity\" once, or else \"half_gravity\" twice");
        }
        if count(Step::Run) + count(Step::MoveToward) + count(Step::Lerp) > 1 {
            return refuse("may have only one of \"run\", \"move_toward\" and \"lerp\"");
        }
        if self.has(Step::Cut) && self.follows_move(Step::Cut) != self.follows_move(Step::Jump) {
            return refuse("needs \"jump\" and \"cut\" on the same side of \"move\"");
        }
        Ok(())
    }

    pub(crate) fn has(&self, step: Step) -> bool {
        self.order.contains(&step)
    }

    /// Whether what `step` does shows only on the next tick.
    pub(crate) fn follows_move(&self, step: Step) -> bool {
        self.order.iter().skip_while(|&&other| other != Step::Move).any(|&other| other == step)
    }

    pub(crate) fn drive(&self) -> Drive {
        match () {
            () if self.has(Step::MoveToward) => Drive::MoveToward,
            () if self.has(Step::Lerp) => Drive::Lerp,
            () if self.has(Step::Run) && self.run.is_some() => Drive::Add,
            () => Drive::Set,
        }
    }

    /// Whether stopping has steps of its own, so that the drive rests while no direction is held.
    pub(crate) fn has_stopping(&self) -> bool {
        self.has(Step::Brake) || self.has(Step::Friction)
    }

    /// Its steps. One that does not say where it sets the sideways speed does so just before it moves.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        let is_implied = self.drive() == Drive::Set && !self.has(Step::Run);
        let before = move |step| (is_implied && step == Step::Move).then_some(Step::Run);
        self.order.iter().flat_map(move |&step| before(step).into_iter().chain([step]))
    }

    /// What gravity, running, braking and the move are multiplied by.
    pub(crate) fn delta(&self) -> f64 {
        match self.per {
            Per::Tick => 1.0,
            Per::Second => 1.0 / self.rate,
        }
    }

    /// Pixels a second for each unit of its speeds.
    pub(crate) fn speed_scale(&self) -> f64 {
        self.pixels_per_unit * self.delta() * self.rate
    }
}

fn check_range(field: &str, value: f64, least: f64, most: f64) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(field, format_args!("must be from {least} to {most}, not {}", json::write(&value, 0))))
}
