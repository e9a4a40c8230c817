//! A host's edits. Each costs time by its own size, and one that is refused changes nothing.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::DVec2;

use super::LevelState;
use super::hosted::{Form, Hosted, HostedBlock, Ids, Placement};
use crate::error::{Error, Result, check_count, check_range};
use crate::limits;
use crate::scene::{Block, check_point};
use crate::terrain::{Geometry, HOSTED, Terrain};

impl LevelState {
    /// The block `id`, unless there never was one or it was removed.
    pub(crate) fn existing<'a>(&'a self, geometry: &'a Geometry, id: u32) -> Result<&'a Block> {
        let hosted = self.hosted.as_deref();
        let is_removed = hosted.is_some_and(|hosted| hosted.removed.contains(id));
        Terrain::new(geometry, self).block(id).filter(|_| !is_removed).ok_or_else(|| {
            match hosted.is_some_and(|hosted| id < hosted.next.block) {
                true => Error::invalid("id", format_args!("block {id} was removed")),
                false => Error::invalid("id", format_args!("this world has no block {id}")),
            }
        })
    }

    pub(crate) fn add_block(&mut self, geometry: &Geometry, block: Block, now: u64) -> Result<u32> {
        block.check().map_err(|error| error.within("block"))?;
        let (id, count) = match &self.hosted {
            Some(hosted) => (hosted.next.block, hosted.blocks.len()),
            None => (geometry.level.blocks.len() as u32, 0),
        };
        check_count("blocks", count + 1, limits::BLOCKS)?;
        self.host(geometry, id, Form::added(block, id, geometry), now)?.next.block += 1;
        if self.unlocks(geometry, id) {
            self.switch(id, false);
        }
        Ok(id)
    }

    pub(crate) fn remove_block(&mut self, geometry: &Geometry, id: u32) {
        self.stop_crumbling(id);
        self.checkpoint.take_if(|checkpoint| *checkpoint == id);
        self.hosted_mut(geometry).remove(id);
        if (id as usize) < geometry.level.blocks.len() {
            self.absent.set(id, true);
            self.hosted_mut(geometry).removed.set(id, true);
        }
    }

    /// A door whose needs are met stays open.
    pub(crate) fn set_enabled(&mut self, geometry: &Geometry, id: u32, is_enabled: bool) {
        if !is_enabled || !self.is_enabled(id) {
            self.stop_crumbling(id);
        }
        self.switch(id, is_enabled && !self.unlocks(geometry, id));
    }

    /// Adds `by` to what the block `id` moves in the tick after `now`.
    /// Returns whether its pieces got new ids, as those of a built block do the first time.
    pub(crate) fn move_block(&mut self, geometry: &Geometry, id: u32, by: DVec2, now: u64) -> Result<bool> {
        let hosted = self.hosted.as_ref().and_then(|hosted| hosted.get(id));
        let Placement { shift, step, driven, .. } =
            hosted.map_or(Placement::zeroed(), |block| block.placement);
        let (shift, step) = if driven == now { (shift, step + by) } else { (shift + step, by) };
        check_range("by", step.length(), 0.0..=limits::SPEED / geometry.tick_rate)?;
        let bounds = self.existing(geometry, id)?.shape.bounds();
        for corner in [bounds.min, bounds.max()] {
            check_point("the moved block", corner + shift + step)?;
        }

        let built = if hosted.is_none() { Form::built(id, geometry) } else { None };
        let is_handed_over = built.is_some();
        if let Some(form) = built {
            let is_enabled = self.is_enabled(id);
            self.host(geometry, id, form, 0)?.switch(id, is_enabled);
            self.absent.set(id, true);
        }
        self.hosted_mut(geometry)
            .place(id, |placement| *placement = Placement { shift, step, driven: now, ..*placement });
        Ok(is_handed_over)
    }

    /// Gives the pieces of `form` their ids, and puts it among the hosted blocks.
    fn host(&mut self, geometry: &Geometry, id: u32, form: Form, born: u64) -> Result<&mut Hosted> {
        let hosted = self.hosted_mut(geometry);
        let ids = Ids { block: id, piece: hosted.next.piece };
        let end = ids.piece.checked_add(form.pieces.len() as u32).filter(|&end| end < HOSTED);
        hosted.next.piece =
            end.ok_or_else(|| Error::invalid("block", "this world has used up its 4 billion ids"))?;
        let placement = Placement { ids, born, enabled: 1, ..Placement::zeroed() };
        hosted.insert(HostedBlock { placement, form: Arc::new(form) });
        Ok(hosted)
    }

    pub(super) fn hosted_mut(&mut self, geometry: &Geometry) -> &mut Hosted {
        Arc::make_mut(self.hosted.get_or_insert_with(|| Arc::new(Hosted::new(geometry))))
    }
}
