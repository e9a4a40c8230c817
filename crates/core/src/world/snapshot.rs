//! Saving a world's state and going back to it.

use bytemuck::{Pod, Zeroable};

use super::World;
use crate::character::{Character, Outcome};
use crate::dummy::Dummy;
use crate::error::{Error, Result};
use crate::hash::Fingerprint;
use crate::input::Pad;
use crate::limits;
use crate::missile::Missile;
use crate::scene::Shot;
use crate::stage::Stage;

/// Everything that changes in play.
#[derive(Clone, Default)]
pub(super) struct State {
    pub tick: u64,
    /// How many missiles have been fired.
    pub fired: u64,
    pub characters: Vec<Character>,
    pub pads: Vec<Pad>,
    pub missiles: Vec<Missile>,
    pub dummies: Vec<Dummy>,
}

impl State {
    /// Adds a missile, unless there are as many as there may be.
    pub fn launch(&mut self, shot: &Shot, stage: &Stage) {
        if self.missiles.len() < limits::MISSILES {
            self.missiles.push(Missile::new(shot, stage.tuning().missile_speed, self.fired));
            self.fired += 1;
        }
    }
}

/// A world's state at one tick, held controls included. It holds neither the level nor the tuning.
///
/// Its bytes can be sent to another machine that runs the same release. To keep a run, save a scene.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Snapshot(Vec<u8>);

/// What comes before the lists. After them comes a hash of it all.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    level: u64,
    /// What the bodies had sensed with, so that a change since is noticed.
    senses: [f64; 4],
    tick: u64,
    fired: u64,
    characters: u32,
    missiles: u32,
}

impl Snapshot {
    /// Its bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl From<Vec<u8>> for Snapshot {
    /// Takes any bytes. [`World::restore`] checks them.
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl World {
    /// Saves the state.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// Saves the state over an earlier snapshot, whose memory it reuses.
    pub fn snapshot_into(&self, Snapshot(bytes): &mut Snapshot) {
        let state = &self.state;
        let header = Header {
            level: self.stage.fingerprint,
            senses: senses(&self.stage),
            tick: state.tick,
            fired: state.fired,
            characters: state.characters.len() as u32,
            missiles: state.missiles.len() as u32,
        };
        let parts = [
            bytemuck::bytes_of(&header),
            bytemuck::cast_slice(&state.characters),
            bytemuck::cast_slice(&state.pads),
            bytemuck::cast_slice(&state.missiles),
            bytemuck::cast_slice(&state.dummies),
        ];
        bytes.clear();
        bytes.reserve_exact(parts.iter().map(|part| part.len()).sum::<usize>() + size_of::<u64>());
        parts.iter().for_each(|part| bytes.extend_from_slice(part));
        bytes.extend_from_slice(&Fingerprint::of_bytes(bytes).to_le_bytes());
    }

    /// Goes back to a saved state, keeping the present tuning. The level must be the same.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let (body, _) = (snapshot.0.split_last_chunk())
            .filter(|(body, hash)| Fingerprint::of_bytes(body) == u64::from_le_bytes(**hash))
            .ok_or(Error::DamagedSnapshot)?;
        let (header, mut lists) = body.split_at_checked(size_of::<Header>()).ok_or(Error::DamagedSnapshot)?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        if header.level != self.stage.fingerprint {
            return Err(Error::ForeignSnapshot);
        }
        let state = &mut self.state;
        let expected = u64::from(header.characters) * (size_of::<Character>() + size_of::<Pad>()) as u64
            + u64::from(header.missiles) * size_of::<Missile>() as u64
            + size_of_val(state.dummies.as_slice()) as u64;
        if header.characters == 0 || lists.len() as u64 != expected {
            return Err(Error::DamagedSnapshot);
        }

        (state.tick, state.fired, self.outcome) = (header.tick, header.fired, Outcome::default());
        read_list(&mut lists, header.characters as usize, &mut state.characters);
        read_list(&mut lists, header.characters as usize, &mut state.pads);
        read_list(&mut lists, header.missiles as usize, &mut state.missiles);
        read_list(&mut lists, state.dummies.len(), &mut state.dummies);
        if header.senses != senses(&self.stage) {
            self.settle();
        }
        Ok(())
    }

    /// A hash of the state's bits. Equal scenes and inputs give equal hashes on every platform.
    pub fn state_hash(&self) -> u64 {
        let state = &self.state;
        Fingerprint::EMPTY
            .add(&[state.tick])
            .add(&state.characters)
            .add(&state.missiles)
            .add(&state.dummies)
            .0
    }
}

fn senses(stage: &Stage) -> [f64; 4] {
    let probe = &stage.rules.build.probe;
    [probe.half_width, probe.height, probe.max_slope, probe.sees.bits().into()]
}

/// Replaces `list` with the first `count` items of `bytes`, and moves past them.
fn read_list<T: Pod>(bytes: &mut &[u8], count: usize, list: &mut Vec<T>) {
    let (items, rest) = bytes.split_at(count * size_of::<T>());
    list.resize(count, T::zeroed());
    bytemuck::cast_slice_mut(list).copy_from_slice(items);
    *bytes = rest;
}
