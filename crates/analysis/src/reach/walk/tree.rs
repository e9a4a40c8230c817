//! How each state was come by. Nothing in it is ever merged or rounded, so every state replays exactly.

use hangtime_core::{Buttons, Character, Input};

const NONE: u32 = u32::MAX;

/// Controls that are held for some ticks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Action {
    pub held: Buttons,
    /// Pressed anew on the first tick.
    pub pressed: Buttons,
    /// In 128ths of its travel.
    pub stick: i8,
}

impl Action {
    pub fn hold(held: Buttons) -> Self {
        Self { held, ..Self::default() }
    }

    pub fn press(self, button: Buttons) -> Self {
        Self { held: self.held | button, pressed: button, ..self }
    }

    /// The same controls on a later tick.
    #[inline]
    pub fn kept(self) -> Self {
        Self { pressed: Buttons::empty(), ..self }
    }

    #[inline]
    pub fn input(self) -> Input {
        Input { held: self.held, pressed: self.pressed, stick: f64::from(self.stick) / 128.0 }
    }
}

#[derive(Clone, Copy)]
pub struct State {
    pub character: Character,
    pub tick: u32,
    /// Its place in the tree.
    pub node: u32,
    /// Ticks, and more for each change of the controls. Cheap states go first, which keeps routes plain.
    pub cost: u32,
    /// The ground that it last stood on.
    pub ground: Option<u32>,
}

/// A state that is not in the tree yet. Its node is still its parent's.
#[derive(Clone, Copy)]
pub struct Branch {
    pub state: State,
    pub action: Action,
    pub ticks: u32,
}

struct Link {
    parent: u32,
    ticks: u32,
    /// The index of its whole state, which is kept only on the ground.
    stance: u32,
    action: Action,
}

pub struct Tree {
    links: Vec<Link>,
    stances: Vec<State>,
}

impl Tree {
    pub fn new(root: State) -> Self {
        let link = Link { parent: NONE, ticks: 0, stance: 0, action: Action::default() };
        Self { links: vec![link], stances: vec![root] }
    }

    pub fn root(&self) -> &State {
        &self.stances[0]
    }

    pub fn add(&mut self, &Branch { state, action, ticks }: &Branch) -> State {
        let (parent, state) = (state.node, State { node: self.links.len() as u32, ..state });
        let mut stance = NONE;
        if state.character.is_grounded() {
            stance = self.stances.len() as u32;
            self.stances.push(state);
        }
        self.links.push(Link { parent, ticks, stance, action });
        state
    }

    /// The last node on the ground before `branch`.
    pub fn takeoff(&self, branch: &Branch) -> u32 {
        let mut node = branch.state.node;
        while self.links[node as usize].stance == NONE {
            node = self.links[node as usize].parent;
        }
        node
    }

    /// The action of each tick from the spawn to the end of `branch`.
    pub fn actions(&self, branch: &Branch) -> Vec<Action> {
        self.since(branch, |_| false).1
    }

    /// The flight that `branch` ends, with at least `lead` ticks before it left the ground: the state
    /// that those start from, the action of each tick, and how many of them come before the flight.
    pub fn last_flight(&self, branch: &Branch, lead: u32) -> (State, Vec<Action>, usize) {
        let mut takeoff = None;
        let (start, actions) =
            self.since(branch, |stance| stance.tick + lead <= *takeoff.get_or_insert(stance.tick));
        (start, actions, takeoff.map_or(0, |tick| (tick - start.tick) as usize))
    }

    /// Goes back from `branch` to the first state on the ground that is `early_enough`, or to the spawn.
    fn since(&self, branch: &Branch, mut early_enough: impl FnMut(&State) -> bool) -> (State, Vec<Action>) {
        let (mut spans, mut link) =
            (vec![(branch.action, branch.ticks)], &self.links[branch.state.node as usize]);
        let start = loop {
            match self.stances.get(link.stance as usize) {
                Some(stance) if early_enough(stance) || link.parent == NONE => break *stance,
                _ => spans.push((link.action, link.ticks)),
            }
            link = &self.links[link.parent as usize];
        };
        let ticks = |(action, ticks): (Action, u32)| {
            (0..ticks).map(move |tick| if tick == 0 { action } else { action.kept() })
        };
        (start, spans.into_iter().rev().flat_map(ticks).collect())
    }

    pub fn bytes(&self) -> usize {
        self.links.capacity() * size_of::<Link>() + self.stances.capacity() * size_of::<State>()
    }
}
