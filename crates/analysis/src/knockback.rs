//! What a level's launchers do to a player: where a hit kills, and whether a route survives them.

use hangtime_core::{
    DVec2, EventKind, Happened, Kind, Launcher, Level, Replay, Result, Shot, Span, Stage, World, limits,
};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::reach::{Standing, SurfaceReport};

/// Seconds for which a missile is followed, and a body that it has thrown.
const LONGEST_FLIGHT: f64 = 60.0;
const LONGEST_THROW: f64 = 10.0;
/// The gap in which a deadly stretch ends is halved this often, which leaves 1/64 of the body's width.
const HALVINGS: u32 = 5;

/// The same stage without its launchers.
pub fn disarmed(stage: &Stage) -> Result<Stage> {
    if stage.level().launchers.is_empty() {
        return Ok(stage.clone());
    }
    stage.with_level(Level { launchers: Vec::new(), ..stage.level().clone() })
}

/// What comes of some inputs from the spawn, up to the first goal or death.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Playthrough {
    /// The id of the goal that they reach, if they do.
    pub goal: Option<u32>,
    /// The tick on which the player dies, if it does.
    pub death: Option<u64>,
    /// The tick on which a missile first hits the player, if one does.
    pub first_hit: Option<u64>,
}

impl Playthrough {
    /// Plays `inputs` in a world, where the stage's launchers fire.
    pub fn of(stage: &Stage, inputs: &[Span]) -> Self {
        let mut world = World::on(stage.clone());
        let mut replay = Replay::default();
        let mut result = Self::default();
        while result.goal.is_none()
            && result.death.is_none()
            && let Some(input) = replay.next_input(inputs)
        {
            world.input(input);
            world.step();
            let outcome = world.outcome();
            result.goal = outcome.happened.contains(Happened::GOAL).then_some(outcome.goal);
            result.death = outcome.is_fatal().then_some(world.tick());
            if outcome.happened.contains(Happened::HIT) {
                result.first_hit.get_or_insert(world.tick());
            }
        }
        result
    }
}

/// Finds the stretches of ground from which one hit throws a player who presses nothing to their death.
///
/// It stands the player at places half a body apart, and fires each launcher's missile at it. Each
/// direction from which one hits is then tried as the only hit.
pub struct DeadlyGround {
    range: FiringRange,
    /// The reached surfaces that are still to be tried, the next one last.
    surfaces: Vec<SurfaceReport>,
    /// How many places on that one have been tried, and whether the last of them was deadly.
    tried: u32,
    was_deadly: bool,
    stretches: Vec<SurfaceReport>,
}

impl DeadlyGround {
    /// Looks at those of a search's `surfaces` that it reached.
    pub fn new(stage: &Stage, surfaces: &[SurfaceReport]) -> Result<Self> {
        let is_wanted = |surface: &SurfaceReport| {
            surface.standing != Standing::Unreached && surface.ends[0].x < surface.ends[1].x
        };
        let surfaces = surfaces.iter().rev().copied().filter(is_wanted).collect();
        Ok(Self {
            range: FiringRange::new(stage)?,
            surfaces,
            tried: 0,
            was_deadly: false,
            stretches: Vec::new(),
        })
    }

    /// Tries one more place. Returns whether there is more to do.
    pub fn advance(&mut self) -> Result<bool> {
        let Some(&surface) = self.surfaces.last() else { return Ok(false) };
        let [left, right] = surface.ends;
        let gaps = ((right.x - left.x) / (self.range.body_width / 2.0)).ceil();
        let place = |index: u32| left + (right - left) * f64::from(index) / gaps;
        let here = place(self.tried);
        let is_deadly = self.range.is_deadly(here)?;
        let edge = match self.tried.checked_sub(1) {
            Some(before) if is_deadly != self.was_deadly => self.edge(place(before), here)?,
            _ => here,
        };
        match self.stretches.last_mut() {
            Some(stretch) if self.was_deadly => stretch.ends[1] = edge,
            _ if is_deadly => self.stretches.push(SurfaceReport { ends: [edge, here], ..surface }),
            _ => {}
        }
        self.tried += 1;
        self.was_deadly = is_deadly;
        if f64::from(self.tried) > gaps {
            self.surfaces.pop();
            self.tried = 0;
            self.was_deadly = false;
        }
        Ok(!self.surfaces.is_empty())
    }

    /// The deadly parts of the surfaces that have been tried.
    pub fn stretches(&self) -> &[SurfaceReport] {
        &self.stretches
    }

    /// Where the answer changes between the last place that was tried and the next.
    fn edge(&self, mut last: DVec2, mut next: DVec2) -> Result<DVec2> {
        for _ in 0..HALVINGS {
            let middle = last.midpoint(next);
            if self.range.is_deadly(middle)? == self.was_deadly {
                last = middle;
            } else {
                next = middle;
            }
        }
        Ok(last.midpoint(next))
    }
}

/// The level on tick 0, with launchers that fire only when told to.
struct FiringRange {
    /// With its doors shut and, if it has any, with them open.
    worlds: Vec<World>,
    /// Those that chase the player.
    shots: Vec<Shot>,
    body_width: f64,
}

impl FiringRange {
    fn new(stage: &Stage) -> Result<Self> {
        let level = stage.level();
        let mut worlds = vec![World::on(disarmed(stage)?)];
        let mut doors = (0..).zip(&level.blocks).filter(|(_, block)| block.kind == Kind::Door).peekable();
        if doors.peek().is_some() {
            let mut opened = worlds[0].clone();
            doors.try_for_each(|(id, _)| opened.set_block_enabled(id, false))?;
            worlds.push(opened);
        }
        let shots = level.launchers.iter().map(Launcher::shot).filter(|shot| shot.target.is_none());
        Ok(Self {
            worlds,
            shots: shots.take(limits::MISSILES).collect(),
            body_width: stage.tuning().body_width,
        })
    }

    fn is_deadly(&self, feet: DVec2) -> Result<bool> {
        for world in &self.worlds {
            let mut standing = world.clone();
            standing.set_position(0, feet)?;
            standing.step();
            let player = standing.player();
            if !player.is_grounded() || player.is_lost() || player.position().distance(feet) > self.body_width
            {
                continue;
            }
            for direction in self.directions_of_hits(standing.clone())? {
                if is_killed_by_hit(&standing, direction)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The directions in which missiles hit a player who is held in place, one for each degree.
    fn directions_of_hits(&self, mut world: World) -> Result<Vec<DVec2>> {
        let feet = world.player().position();
        self.shots.iter().try_for_each(|shot| world.fire(shot))?;
        let mut directions = Vec::new();
        let mut degrees = FxHashSet::default();
        let mut events = Vec::new();
        while !world.missiles().is_empty() && seconds(&world) < LONGEST_FLIGHT {
            world.step_with_events(&mut events);
            for event in events.drain(..) {
                if let EventKind::MissileHit { direction, .. } = event.kind
                    && degrees.insert(direction.to_angle().to_degrees().round() as i32)
                {
                    directions.push(direction);
                }
            }
            if world.player().position() != feet || world.player().velocity() != DVec2::ZERO {
                world.set_position(0, feet)?;
                world.set_velocity(0, DVec2::ZERO)?;
            }
        }
        Ok(directions)
    }
}

/// Whether the player dies before it has its footing again, and would have lived as long without the hit.
fn is_killed_by_hit(standing: &World, direction: DVec2) -> Result<bool> {
    let mut thrown = standing.clone();
    // At the highest power, rounding must not make the push too fast to be allowed.
    let power = standing.stage().tuning().missile_power.min(limits::SPEED - 1e-6);
    thrown.push(0, direction * power)?;
    while !thrown.outcome().is_fatal() {
        let player = thrown.player();
        let has_recovered = player.is_grounded() && player.push() == DVec2::ZERO && !player.is_stunned();
        if has_recovered || player.has_finished() || seconds(&thrown) > LONGEST_THROW {
            return Ok(false);
        }
        thrown.step();
    }
    let mut spared = standing.clone();
    while spared.tick() < thrown.tick() && !spared.outcome().is_fatal() {
        spared.step();
    }
    Ok(!spared.outcome().is_fatal())
}

fn seconds(world: &World) -> f64 {
    world.tick() as f64 / world.stage().tick_rate()
}
