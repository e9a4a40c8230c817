//! What is worth trying from a state. `lift` is not a move.

use hangtime_core::{Buttons, Character, Kind, Touching};

use super::super::map::{Cell, Map};
use super::grain::air_jumps;
use super::{Action, Grain};

const NO_BUTTON: Buttons = Buttons::empty();
const WAYS: [Buttons; 3] = [Buttons::RIGHT, Buttons::LEFT, NO_BUTTON];
const AIMS: [Buttons; 3] = [NO_BUTTON, Buttons::UP, Buttons::DOWN];

/// Replaces `actions` with those to try. Without `may_leap`, it does not jump or drop.
#[inline]
pub fn list(map: &Map, grain: &Grain, character: &Character, may_leap: bool, actions: &mut Vec<Action>) {
    let (tuning, timers, grounded) = (map.stage.tuning(), character.timers(), character.is_grounded());
    let at_ladder =
        character.is_climbing() || character.touching().intersects(Touching::LADDER | Touching::LADDER_TOP);
    let run = if tuning.walk_speed > 0.0 { Buttons::RUN } else { NO_BUTTON };
    let jump = if character.is_jumping() { Buttons::JUMP } else { NO_BUTTON };
    // Falling fast seldom opens a way, except to be in time for a mover.
    let hurries = grain.level > if map.movers.all.is_empty() { 2 } else { 0 };
    actions.clear();
    let mut each_way =
        |action: Action| actions.extend(WAYS.map(|way| Action { held: action.held | way, ..action }));

    each_way(Action::hold(run | jump));
    if grain.floats() && character.position().y < map.arena.min.y && tuning.gravity > 0.0 {
        // Anything else can as well be done once it is back down.
        return;
    }
    if grain.release_matters(map, character) {
        each_way(Action::hold(run));
    }
    if at_ladder {
        each_way(Action::hold(run | Buttons::UP));
        each_way(Action::hold(run | Buttons::DOWN));
    } else if tuning.fast_fall > 1.0 && hurries && !grounded && character.velocity().y > 0.0 {
        each_way(Action::hold(run | jump | Buttons::DOWN));
    }
    let walks = !run.is_empty() && (grounded && grain.level > 1 || tuning.walk_speed > tuning.run_speed);
    if walks {
        each_way(Action::hold(jump));
    }

    if may_leap && can_jump(map, character) {
        each_way(Action::hold(run).press(Buttons::JUMP));
        if walks {
            each_way(Action::hold(NO_BUTTON).press(Buttons::JUMP));
        }
    }
    let carrier =
        map.stage.at(0).carrier(character).map(|block| map.stage.level().blocks[block as usize].kind);
    if carrier.is_some_and(|kind| kind != Kind::Solid) && may_leap {
        each_way(Action::hold(run | Buttons::DOWN).press(Buttons::JUMP));
    }
    if let Some(way) = grain.takeoff_way(character) {
        let turn = (Buttons::LEFT | Buttons::RIGHT) - way;
        actions.retain(|action| action.pressed.is_empty() || !action.held.intersects(turn));
    }
    if tuning.dash_speed > 0.0 && timers.dash_cooldown == 0 && character.dashes_used() < tuning.max_dashes {
        let aims = AIMS.into_iter().flat_map(|aim| WAYS.map(|way| aim | way)).filter(|aim| !aim.is_empty());
        actions.extend(aims.map(|aim| Action::hold(run | aim).press(Buttons::DASH)));
    }
}

/// Whether a press of jump might do anything.
#[inline]
pub fn can_jump(map: &Map, character: &Character) -> bool {
    let (tuning, timers) = (map.stage.tuning(), character.timers());
    let by_wall =
        || map.space.cells[map.space.index(character.position())].intersects(Cell::WALL | Cell::MOVER);
    (timers.coyote > 0 || character.is_climbing()) && tuning.max_jumps > 0
        || air_jumps(map, character) > 0
        || tuning.wall_jump_power > 0.0 && by_wall()
}

/// What `action` costs beyond its ticks, in beats, after the buttons in `held`.
#[inline]
pub fn effort(held: Buttons, action: Action) -> u32 {
    let changes = ((held ^ action.held) - Buttons::RUN - action.pressed).bits().count_ones();
    let dashes = action.pressed.contains(Buttons::DASH);
    4 * changes
        + 12 * action.pressed.bits().count_ones()
        + 12 * u32::from(dashes)
        + 60 * u32::from(action.stick != 0)
}
