//! Things as rows of numbers. `js/rows.ts` and `js/events.ts` name the columns.

use hangtime_core::{CastHit, Character, DVec2, Dummy, Event, EventKind, Missile, Subject, Touching};

/// Stands for no block and no dummy.
const NONE: f64 = -1.0;

#[inline]
pub fn character(character: &Character) -> [f64; 5] {
    let (position, velocity) = (character.position(), character.velocity());
    let touching = Touching::GROUND | Touching::CEILING | Touching::WALL_LEFT | Touching::WALL_RIGHT;
    let flags = (character.touching() & touching).bits()
        | u32::from(character.facing() < 0.0) << 4
        | u32::from(character.is_climbing()) << 5
        | u32::from(character.is_dashing()) << 6
        | u32::from(character.is_stunned()) << 7
        | u32::from(character.has_finished()) << 8;
    [position.x, position.y, velocity.x, velocity.y, flags.into()]
}

#[inline]
pub fn missile(missile: &Missile) -> [f64; 5] {
    let (position, direction) = (missile.position(), missile.direction());
    [position.x, position.y, direction.x, direction.y, missile.id() as i64 as f64]
}

pub fn dummy(dummy: &Dummy) -> [f64; 5] {
    let (position, velocity) = (dummy.position(), dummy.velocity());
    [position.x, position.y, velocity.x, velocity.y, dummy.radius()]
}

pub fn hit(CastHit { fraction, position, normal, id }: CastHit) -> [f64; 6] {
    [fraction, position.x, position.y, normal.x, normal.y, id.map_or(NONE, f64::from)]
}

/// The type, the tick, the character or else the dummy, then two numbers and two vectors.
pub fn event(event: &Event, tick: u64) -> Option<[f64; 10]> {
    let plain = |kind| (kind, [0.0; 2], [DVec2::ZERO; 2]);
    let numbers = |kind, numbers| (kind, numbers, [DVec2::ZERO; 2]);
    let (kind, [first, second], [point, vector]): (u8, _, _) = match event.kind {
        EventKind::Jump { air, wall } => numbers(0, [air.into(), wall.into()]),
        EventKind::ContactBegin { id, point, normal, impact_speed } => {
            (1, [id.into(), impact_speed], [point, normal])
        }
        EventKind::ContactEnd { id } => numbers(2, [id.into(), 0.0]),
        EventKind::Spring { id } => numbers(3, [id.into(), 0.0]),
        EventKind::MissileHit { point, direction } => (4, [0.0; 2], [point, direction]),
        EventKind::MissileEnd { point, expired } => (5, [expired.into(), 0.0], [point; 2]),
        EventKind::Dash => plain(6),
        EventKind::Land => plain(7),
        EventKind::Goal => plain(8),
        EventKind::Hazard => plain(9),
        EventKind::Fell => plain(10),
        EventKind::Crush => plain(11),
        EventKind::Respawn => plain(12),
        EventKind::KnockbackEnd => plain(13),
        _ => return None,
    };
    let (character, dummy) = match event.subject {
        Subject::Character(index) => (index.into(), NONE),
        Subject::Dummy(index) => (NONE, index.into()),
    };
    Some([kind.into(), tick as f64, character, dummy, first, second, point.x, point.y, vector.x, vector.y])
}
