//! A loop's numbers, by name.

use hangtime_core::Param;
use serde::{Deserialize, Serialize};

use crate::file::{Drive, Loop, Step};
use crate::param;

/// One number of a [`Loop`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "`Loop` documents each")]
pub enum Constant {
    Gravity,
    Jump,
    Cut,
    MaxFall,
    Run,
    MaxRun,
    Lerp,
    Brake,
    Friction,
    DragX,
    DragY,
}

use Constant::*;

impl Constant {
    /// Every constant.
    pub const ALL: [Self; 11] =
        [Gravity, Jump, Cut, MaxFall, Run, MaxRun, Lerp, Brake, Friction, DragX, DragY];

    /// Where a loop file has it.
    pub fn name(self) -> &'static str {
        match self {
            Gravity => "gravity",
            Jump => "jump",
            Cut => "cut",
            MaxFall => "max_fall",
            Run => "run",
            MaxRun => "max_run",
            Lerp => "lerp",
            Brake => "brake",
            Friction => "friction",
            DragX => "drag[0]",
            DragY => "drag[1]",
        }
    }

    /// The least and the most that its size may be.
    pub(crate) fn valid(self) -> (f64, f64) {
        match self {
            Gravity | Jump | Run | MaxRun | Brake => (0.0, 1e9),
            MaxFall => (1e-6, 1e9),
            Cut | Friction | DragX => (0.0, 1.0),
            Lerp | DragY => (0.001, 1.0),
        }
    }

    /// Whether a game may write it with either sign, as its y points up or down.
    fn is_signed(self) -> bool {
        matches!(self, Gravity | Jump | MaxFall)
    }
}

impl Loop {
    /// A constant as it is written, if the loop has it.
    pub fn get(&self, constant: Constant) -> Option<f64> {
        match constant {
            Gravity => Some(self.gravity),
            Jump => Some(self.jump),
            Cut => self.cut,
            MaxFall => self.max_fall,
            Run => self.run,
            MaxRun => self.max_run,
            Lerp => self.lerp,
            Brake => self.brake,
            Friction => self.friction,
            DragX => self.drag.map(|[x, _]| x),
            DragY => self.drag.map(|[_, y]| y),
        }
    }

    /// Writes a constant, or takes it out. The loop may then fail its [`check`](Self::check).
    pub fn set(&mut self, constant: Constant, value: Option<f64>) {
        match constant {
            Gravity => self.gravity = value.unwrap_or(0.0),
            Jump => self.jump = value.unwrap_or(0.0),
            Cut => self.cut = value,
            MaxFall => self.max_fall = value,
            Run => self.run = value,
            MaxRun => self.max_run = value,
            Lerp => self.lerp = value,
            Brake => self.brake = value,
            Friction => self.friction = value,
            DragX => self.drag.get_or_insert([1.0; 2])[0] = value.unwrap_or(1.0),
            DragY => self.drag.get_or_insert([1.0; 2])[1] = value.unwrap_or(1.0),
        }
    }

    /// A constant without the sign that says which way is up.
    pub(crate) fn size(&self, constant: Constant) -> Option<f64> {
        self.get(constant).map(|value| if constant.is_signed() { value.abs() } else { value })
    }

    /// The size of a constant, or the one at which it does nothing.
    pub(crate) fn amount(&self, constant: Constant) -> f64 {
        self.size(constant).unwrap_or(match constant {
            MaxFall | MaxRun => f64::INFINITY,
            Cut | Friction | DragX | DragY => 1.0,
            Gravity | Jump | Run | Lerp | Brake => 0.0,
        })
    }

    /// Whether any of its steps reads `constant`.
    pub fn uses(&self, constant: Constant) -> bool {
        match constant {
            Gravity | Jump => true,
            Cut => self.has(Step::Cut),
            MaxFall => self.has(Step::Cap),
            Run => self.has(Step::Run) || self.has(Step::MoveToward),
            MaxRun => self.has(Step::Cap) || self.drive() != Drive::Add,
            Lerp => self.has(Step::Lerp),
            Brake => self.has(Step::Brake),
            Friction => self.has(Step::Friction),
            DragX | DragY => self.has(Step::Drag),
        }
    }

    /// The parameter that `constant` has the most to do with, in this loop.
    pub fn param_of(&self, constant: Constant) -> Param {
        param(match constant {
            Gravity => "gravity",
            Jump => "jump_power",
            Cut => "release_factor",
            MaxFall => "max_fall_speed",
            Run if !self.uses(MaxRun) || self.max_run.is_none() => "run_speed",
            Run => "acceleration_time",
            MaxRun => "run_speed",
            Lerp | DragX => "ground_drag",
            Brake => "braking_time",
            Friction => "braking_drag",
            DragY => "vertical_drag",
        })
    }

    /// The loop with `step` where games usually have it, in the place of any step that does the same job.
    pub fn with_step(&self, step: Step) -> Self {
        let jobs = [&[Step::Gravity, Step::HalfGravity][..], &[Step::Run, Step::MoveToward, Step::Lerp]];
        let is_replaced = |other: &Step| jobs.iter().any(|job| job.contains(&step) && job.contains(other));
        let mut order: Vec<_> = self.order.iter().copied().filter(|other| !is_replaced(other)).collect();
        let is_later = |&other: &Step| other == Step::Move || other == Step::Cap;
        order.insert(order.iter().position(is_later).unwrap_or(order.len()), step);
        order.extend((step == Step::HalfGravity).then_some(step));
        self.reordered(order)
    }

    /// The loop with another order. A constant that a new step needs is given a usual value, and one that no
    /// step reads any more is taken out.
    pub fn reordered(&self, order: Vec<Step>) -> Self {
        let mut game = Self { order, ..self.clone() };
        if self.has(Step::MoveToward) && !game.has(Step::MoveToward) {
            // It would go on adding past the speed that was moved toward.
            game.run = None;
        }
        let top = self.top_speed().filter(|top| top.is_finite()).unwrap_or(self.amount(Jump) / 2.0);
        let needed: Vec<_> = game.order.iter().flat_map(|step| step.needs()).copied().collect();
        for constant in Constant::ALL {
            let usual = match constant {
                MaxRun => top,
                Run | Brake => top / (0.1 * self.rate * self.delta()),
                Lerp => 0.25,
                _ => 0.5,
            };
            if needed.contains(&constant) && game.get(constant).is_none() {
                game.set(constant, Some(crate::rounded(usual, 3)));
            } else if !game.uses(constant) {
                game.set(constant, None);
            }
        }
        game.drag = game.has(Step::Drag).then(|| self.drag.unwrap_or([1.0; 2]));
        game
    }
}
