//! What happened on a tick, for a caller who asks.

use glam::DVec2;
use serde::Serialize;

use crate::body::Contact;
use crate::character::{Happened, Outcome};

/// Something that happened on a tick.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Event {
    /// What it was.
    #[serde(flatten)]
    pub kind: EventKind,
    /// Whom it happened to, or whom the missile was chasing. JSON leaves out the player.
    #[serde(flatten, skip_serializing_if = "Subject::is_player")]
    pub subject: Subject,
}

/// A character or a dummy, by its index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// A character. The player is 0.
    Character(u32),
    /// A dummy.
    Dummy(u32),
}

impl Subject {
    /// The first character.
    pub const PLAYER: Self = Self::Character(0);

    fn is_player(&self) -> bool {
        *self == Self::PLAYER
    }
}

/// The kinds of [`Event`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// A jump started.
    Jump {
        /// It was made in mid-air.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        air: bool,
        /// It was made off a wall.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        wall: bool,
    },
    /// A dash started.
    Dash,
    /// The set of supports stopped being empty.
    Land,
    /// A block became a support.
    ContactBegin {
        /// The block.
        id: u32,
        /// The middle of where they touch.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        point: DVec2,
        /// The unit vector that points out of the block.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        normal: DVec2,
        /// Downward speed on landing, or 0 if the body came along the ground.
        impact_speed: f64,
    },
    /// A block stopped being a support.
    ContactEnd {
        /// The block.
        id: u32,
    },
    /// A spring launched the body.
    Spring {
        /// The block.
        id: u32,
    },
    /// The body entered a goal, for the first time since it spawned.
    Goal,
    /// The body entered a hazard. It respawns on the next tick.
    Hazard,
    /// The body reached the bottom edge. It respawns on the next tick.
    Fell,
    /// The body was squeezed between solids. It respawns on the same tick.
    Crush,
    /// The body went back to where it started.
    Respawn,
    /// A missile hit its target.
    MissileHit {
        /// Where the missile was.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        point: DVec2,
        /// The unit vector along its heading, which the push follows.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        direction: DVec2,
    },
    /// A missile ended without a hit.
    MissileEnd {
        /// Where it was.
        #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
        point: DVec2,
        /// Its lifetime ran out. Otherwise a solid stopped it.
        expired: bool,
    },
    /// The push from a hit ran out.
    KnockbackEnd,
}

impl EventKind {
    pub(super) fn begin(contact: &Contact, impact_speed: f64) -> Option<Self> {
        Some(Self::ContactBegin {
            id: contact.id?,
            point: contact.point,
            normal: contact.normal,
            impact_speed,
        })
    }

    /// Tells the events of one character's tick, given its supports `before` and `after`, in order of id.
    pub(super) fn of(outcome: Outcome, before: &[Contact], after: &[Contact], tell: &mut dyn FnMut(Self)) {
        let did = |what| outcome.happened.contains(what);
        let first = [
            (Happened::DASH, Self::Dash),
            (Happened::JUMP, Self::Jump { air: did(Happened::AIR_JUMP), wall: did(Happened::WALL_JUMP) }),
            (Happened::GOAL, Self::Goal),
            (Happened::HAZARD, Self::Hazard),
            (Happened::FELL, Self::Fell),
            (Happened::CRUSH, Self::Crush),
            (Happened::RESPAWN, Self::Respawn),
        ];
        let last = [
            (Happened::LAND, Self::Land),
            (Happened::SPRING, Self::Spring { id: outcome.spring }),
            (Happened::KNOCKBACK_END, Self::KnockbackEnd),
        ];
        first.iter().filter(|(what, _)| did(*what)).for_each(|&(_, kind)| tell(kind));
        for id in missing(before, after).filter_map(|contact| contact.id) {
            tell(Self::ContactEnd { id });
        }
        for kind in
            missing(after, before).filter_map(|contact| Self::begin(contact, outcome.impact_speed.max(0.0)))
        {
            tell(kind);
        }
        last.iter().filter(|(what, _)| did(*what)).for_each(|&(_, kind)| tell(kind));
    }
}

/// Those of `contacts` whose blocks are not among `others`.
fn missing<'a>(contacts: &'a [Contact], others: &[Contact]) -> impl Iterator<Item = &'a Contact> {
    contacts.iter().filter(|contact| others.binary_search_by_key(&contact.id, |other| other.id).is_err())
}
