//! How the level reacted on a tick, to mark on a timeline and a trail.

use hangtime_core::{Event, EventKind, Kind, Level};

bitflags::bitflags! {
    /// Ways in which a level reacts to the player.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Reacted: u8 {
        /// A pick-up was collected.
        const PICKUP = 1;
        /// A door opened.
        const DOOR = 1 << 1;
        /// A checkpoint became the spawn.
        const CHECKPOINT = 1 << 2;
        /// A sensor was entered or left.
        const SENSOR = 1 << 3;
        /// A block gave way.
        const CRUMBLE = 1 << 4;
        /// A block that had given way came back.
        const CRUMBLE_END = 1 << 5;
    }
}

impl Reacted {
    /// The reaction that `event` tells of and the id of its block, if it tells of one.
    pub fn of(event: &Event) -> Option<(Self, u32)> {
        Some(match event.kind {
            EventKind::Pickup { id } => (Self::PICKUP, id),
            EventKind::Door { id } => (Self::DOOR, id),
            EventKind::Checkpoint { id } => (Self::CHECKPOINT, id),
            EventKind::SensorEnter { id } | EventKind::SensorExit { id } => (Self::SENSOR, id),
            EventKind::Crumble { id } => (Self::CRUMBLE, id),
            EventKind::CrumbleEnd { id } => (Self::CRUMBLE_END, id),
            _ => return None,
        })
    }
}

/// Whether `level` has anything that reacts to a touch. A door opens only for a pick-up.
pub(super) fn can_react(level: &Level) -> bool {
    level.blocks.iter().any(|block| {
        matches!(block.kind, Kind::Pickup | Kind::Checkpoint | Kind::Sensor) || block.crumble.is_some()
    })
}
