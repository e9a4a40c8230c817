//! How early or late a press may be. The press and its release move; every other input stays as it is.

use std::ops::Range;

use hangtime_core::{Buttons, Happened};

use super::map::Map;
use super::walk::{Action, Arrival, Branch, Place, State, Tree};

/// A press is forgiving if it may be this many beats early and as many late.
const FORGIVING: f64 = 3.0;
/// A flight with more presses than this is not worth improving.
const MOST_PRESSES: usize = 12;

/// Some ticks that end with coming to a place.
pub(super) struct Flight<'a> {
    pub map: &'a Map,
    pub start: State,
    pub actions: Vec<Action>,
    pub to: Place,
    pub steps: u64,
}

/// Ticks each way that make a press forgiving.
pub(super) fn forgiving(map: &Map) -> u32 {
    map.scale.ticks(FORGIVING)
}

/// `arrival` with each press of its flight in the middle of its window, and the least slack of any of them.
/// Slack past [`forgiving`] is not counted.
pub(super) fn centre(map: &Map, tree: &mut Tree, arrival: &Arrival, steps: &mut u64) -> (Arrival, u32) {
    let enough = forgiving(map);
    let (start, actions, lead) = tree.last_flight(&arrival.branch, 2 * enough);
    let presses: Vec<_> = (lead..actions.len()).filter(|&tick| !actions[tick].pressed.is_empty()).collect();
    if presses.len() > MOST_PRESSES {
        return (*arrival, 0);
    }
    let (mut flight, mut least, mut moved) =
        (Flight { map, start, actions, to: arrival.place, steps: 0 }, enough, false);
    for &press in &presses {
        moved |= flight.let_go_before(press, presses[presses.len() - 1]);
    }
    for press in presses {
        let mut early = flight.slack(press, -1, 1..enough + 1);
        let late = flight.slack(press, 1, 1..2 * enough - early + 1);
        if early == enough && late < enough {
            early = flight.slack(press, -1, enough + 1..2 * enough - late + 1);
        }
        let slack = (early + late) / 2;
        let by = (slack.saturating_sub(early) as i32) - (slack.saturating_sub(late) as i32);
        if let Some(actions) = shifted(&flight.actions, press, by).filter(|_| by != 0) {
            (flight.actions, moved) = (actions, true);
        }
        least = least.min(slack);
    }
    *steps += flight.steps;
    let centred = moved.then(|| flight.graft(tree, arrival, lead)).flatten();
    (centred.unwrap_or(*arrival), least)
}

impl Flight<'_> {
    /// How far the press on tick `press` can move `way`, trying each of `ticks` in turn.
    pub fn slack(&mut self, press: usize, way: i32, ticks: Range<u32>) -> u32 {
        let fails = |&by: &u32| {
            let by = way * by as i32;
            let last = press.max(press.saturating_add_signed(by as isize));
            shifted(&self.actions, press, by).and_then(|actions| self.play(&actions, last)).is_none()
        };
        ticks.clone().find(fails).unwrap_or(ticks.end.max(ticks.start)) - 1
    }

    /// The search presses a held button anew within one tick, which no thumb can. This lets go of it on the
    /// tick before `press`, if the flight still works. Returns whether it did.
    fn let_go_before(&mut self, press: usize, last_press: usize) -> bool {
        let (button, mut actions) = (self.actions[press].pressed, self.actions.clone());
        let before = press.checked_sub(1).map(|tick| &mut actions[tick]);
        let Some(before) = before.filter(|before| before.held.contains(button) && before.pressed.is_empty())
        else {
            return false;
        };
        before.held -= button;
        let works = self.play(&actions, last_press).is_some();
        if works {
            self.actions = actions;
        }
        works
    }

    /// Plays `actions`, and then keeps to the last. Returns how many ticks it takes to come to the place,
    /// if that is where it first comes down from tick `from` on.
    fn play(&mut self, actions: &[Action], from: usize) -> Option<usize> {
        let (map, last) = (self.map, actions.last()?.kept());
        let overtime = map.scale.ticks(60.0) as usize;
        let (mut branch, mut landed) = (Branch::from(map, &self.start, last), false);
        for tick in 0..actions.len() + overtime {
            (branch.action, branch.ticks) = (actions.get(tick).copied().unwrap_or(last), 0);
            self.steps += 1;
            let happened = branch.step(map)?;
            if happened.contains(Happened::GOAL) {
                return (self.to == Place::Goal).then_some(tick + 1);
            }
            let Some(surface) = branch.state.surface(map).filter(|_| tick >= from) else { continue };
            match self.to {
                Place::Surface(to) if map.surfaces.ground_of(to) == map.surfaces.ground_of(surface) => {
                    return Some(tick + 1);
                }
                // It may come down short of a goal and run on into it, and a dash may start along the ground.
                Place::Goal => {}
                Place::Surface(_) => landed |= happened.contains(Happened::LAND),
            }
            if landed {
                return None;
            }
        }
        None
    }

    /// Adds its ticks to the tree, if they still end at the very place of `arrival`.
    fn graft(&mut self, tree: &mut Tree, arrival: &Arrival, lead: usize) -> Option<Arrival> {
        let (map, actions) = (self.map, self.actions.clone());
        let last_press = actions.iter().rposition(|action| !action.pressed.is_empty()).unwrap_or(lead);
        let action = |tick: usize| actions.get(tick).copied().unwrap_or(actions[actions.len() - 1].kept());
        let mut branch = Branch::from(map, &self.start, action(0));
        for tick in 0..self.play(&actions, last_press)? {
            if tick > 0 && action(tick) != branch.action.kept() {
                branch = Branch::from(map, &tree.add(&branch), action(tick));
            }
            branch.step(map)?;
        }
        branch.state.ground = arrival.branch.state.ground;
        let same_place =
            self.to == Place::Goal || branch.state.surface(map).map(Place::Surface) == Some(self.to);
        same_place.then_some(Arrival { branch, ..*arrival })
    }
}

/// `actions` with the press on tick `press` made `by` ticks later, unless it would run into another.
fn shifted(actions: &[Action], press: usize, by: i32) -> Option<Vec<Action>> {
    let (button, to) = (actions[press].pressed, press.checked_add_signed(by as isize)?);
    // Up or down is part of a dash or a drop, and letting go just in order to press again is part of the press.
    let chord = button | actions[press].held & (Buttons::UP | Buttons::DOWN);
    let held = |ago: usize| press.checked_sub(ago).is_some_and(|tick| actions[tick].held.contains(button));
    let lead = usize::from(held(2) && !held(1));
    let (old_start, new_start) = (press - lead, to.checked_sub(lead)?);

    let is_press = |tick: usize| !actions[tick].pressed.is_empty();
    let first = old_start.min(new_start);
    if to >= actions.len() || (first..=press.max(to)).any(|tick| tick != press && is_press(tick)) {
        return None;
    }
    let next = (press + 1..actions.len()).find(|&tick| is_press(tick));
    let end = next.map_or(actions.len(), |next| (next - 1).max(press.max(to) + 1));
    let mut moved = actions.to_vec();
    for (tick, action) in moved.iter_mut().enumerate().take(end).skip(first) {
        // Until a late press, the buttons stay as they were before it.
        let source =
            if tick < new_start { old_start.checked_sub(1) } else { Some((tick + press - to).min(end - 1)) };
        let chord_held = source.map_or(Buttons::empty(), |source| actions[source].held & chord);
        action.held = (action.held - chord) | chord_held;
        action.pressed = if tick == to { button } else { Buttons::empty() };
    }
    Some(moved)
}
