//! Two ways to know whether a body is on the ground, from a physics engine's contact events.

/// An engine sends one when the body starts to touch a block, and one when it stops.
#[derive(Clone, Copy)]
pub enum Event {
    Begin,
    End,
}

/// The player may jump while `on_ground` is true.
pub fn keep_a_flag(on_ground: &mut bool, event: Event) {
    match event {
        Event::Begin => *on_ground = true,
        Event::End => *on_ground = false,
    }
}

/// The player may jump while `contacts` is above 0.
pub fn keep_a_count(contacts: &mut u32, event: Event) {
    match event {
        Event::Begin => *contacts += 1,
        Event::End => *contacts -= 1,
    }
}
