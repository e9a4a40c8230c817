//! A loop as lines of code, for its author to recognise.

use crate::constant::Constant::{self, *};
use crate::file::{Drive, Loop, Per, Step};

impl Loop {
    /// A line for each step of its order. y points down.
    pub fn code(&self) -> Vec<String> {
        self.order.iter().map(|&step| self.line(step)).collect()
    }

    fn line(&self, step: Step) -> String {
        let dt = if self.per == Per::Second { " * dt" } else { "" };
        let size = |constant: Constant| self.amount(constant);
        let held = if self.has_stopping() { "if dir != 0: " } else { "" };
        let target = format!("dir * {}", self.max_run.unwrap_or(0.0));
        match step {
            Step::Jump => format!("if jumped: vy = -{}", size(Jump)),
            Step::Cut => format!("if released and vy < 0: vy *= {}", size(Cut)),
            Step::Gravity => format!("vy += {}{dt}", size(Gravity)),
            Step::HalfGravity => format!("vy += {}{dt} / 2", size(Gravity)),
            Step::Run if self.drive() == Drive::Add => format!("vx += dir * {}{dt}", size(Run)),
            Step::Run => format!("{held}vx = {target}"),
            Step::MoveToward => format!("{held}vx = move_toward(vx, {target}, {}{dt})", size(Run)),
            Step::Lerp => format!("{held}vx = lerp(vx, {target}, {})", size(Lerp)),
            Step::Brake => format!("if dir == 0: vx = move_toward(vx, 0, {}{dt})", size(Brake)),
            Step::Friction => format!("if dir == 0: vx *= {}", size(Friction)),
            Step::Drag => format!("vx *= {}; vy *= {}", size(DragX), size(DragY)),
            Step::Cap => {
                let run = self.size(MaxRun).map(|most| format!("vx = clamp(vx, -{most}, {most})"));
                let fall = self.size(MaxFall).map(|most| format!("vy = min(vy, {most})"));
                let limits: Vec<_> = run.into_iter().chain(fall).collect();
                if limits.is_empty() { "# no limit is given".into() } else { limits.join("; ") }
            }
            Step::Move if self.drive() == Drive::Set && !self.has(Step::Run) && self.max_run.is_some() => {
                format!("{}; x += vx{dt}; y += vy{dt}", self.line(Step::Run))
            }
            Step::Move => format!("x += vx{dt}; y += vy{dt}"),
        }
    }
}
