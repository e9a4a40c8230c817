//! Events as JavaScript gets them.

use hangtime_core::{Event, EventKind, Subject, World};
use serde::Serialize;

/// Something that happened. It has the type and the fields that `hangtime run` gives it, and these.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct WorldEvent {
    #[serde(flatten)]
    kind: EventKind,
    /// The tick that it happened on.
    tick: u64,
    /// The character that it happened to, or that the missile was chasing. The player is 0.
    #[cfg_attr(feature = "schema", schemars(required, extend("type" = ["integer", "null"])))]
    character: Option<u32>,
    /// The dummy, if it was not a character.
    #[cfg_attr(feature = "schema", schemars(required, extend("type" = ["integer", "null"])))]
    dummy: Option<u32>,
    /// The name of the block `id`, if it has one and has not been removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// What a pick-up gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<String>,
}

impl WorldEvent {
    /// An event of the tick that `world` has just played.
    pub fn new(Event { kind, subject }: Event, world: &World) -> Self {
        let (character, dummy) = match subject {
            Subject::Character(index) => (Some(index), None),
            Subject::Dummy(index) => (None, Some(index)),
        };
        let block = kind.block().and_then(|id| world.view().block(id));
        let name = block.and_then(|block| block.name.clone());
        let item = block.and_then(|block| block.gives()).map(str::to_owned);
        Self { kind, tick: world.tick(), character, dummy, name, item }
    }
}
