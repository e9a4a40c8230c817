//! A quick hash that is the same on every platform and in every release of Rust.

use bytemuck::Pod;

use crate::scene::{Block, Level, Shape};

#[derive(Clone, Copy)]
pub(crate) struct Fingerprint(pub u64);

impl Fingerprint {
    pub const EMPTY: Self = Self(0x243f_6a88_85a3_08d3);

    /// Adds the bits of `items`.
    pub fn add<T: Pod>(self, items: &[T]) -> Self {
        self.add_bytes(bytemuck::cast_slice(items))
    }

    fn add_bytes(self, bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks();
        let words =
            words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
        Self(words.fold(mix(self.0, bytes.len() as u64), mix))
    }

    /// A hash of many bytes. It has several strands, so that each multiplication need not wait for the last.
    pub fn of_bytes(bytes: &[u8]) -> u64 {
        const STRANDS: usize = 6;
        let (rows, rest) = bytes.as_chunks::<{ 8 * STRANDS }>();
        let mut strands = [rows.len() as u64; STRANDS];
        for row in rows {
            for (strand, &word) in strands.iter_mut().zip(row.as_chunks().0) {
                *strand = mix(*strand, u64::from_le_bytes(word));
            }
        }
        Self::EMPTY.add(&strands).add_bytes(rest).0
    }

    fn add_block(self, block: &Block) -> Self {
        let switches = [
            block.kind as u8,
            block.ground.into(),
            block.through.into(),
            block.button.map_or(0, |it| it as u8 + 1),
        ];
        let mut hash = self.add(&switches).add(&[block.grip, block.belt]);
        hash = match &block.shape {
            Shape::Rect(rect) => hash.add(&[rect.min, rect.size]),
            Shape::Polygon(points) => hash.add(points),
        };
        if let Some(path) = &block.path {
            hash = hash.add(&path.by).add(&[path.speed, u8::from(path.looped).into()]).add(&path.seconds);
        }
        if let Some(crumble) = block.crumble {
            hash = hash.add(&[crumble.after]).add(crumble.back.as_slice());
        }
        for (item, &count) in block.item.iter().map(|item| (item, &0)).chain(&block.needs) {
            hash = hash.add(item.as_bytes()).add(&[count]);
        }
        hash.add(block.power.as_slice()).add(block.to.as_slice())
    }

    pub fn of_level(level: &Level, tick_rate: f64) -> u64 {
        let mut hash = Self::EMPTY.add(&[tick_rate]).add(&[level.spawn]);
        hash = hash.add(level.bounds.map(<[f64; 4]>::from).as_slice());
        hash = level.blocks.iter().fold(hash, Self::add_block);
        for launcher in &level.launchers {
            let optional = [launcher.every, launcher.delay, launcher.target.map(f64::from)];
            hash = hash
                .add(&[launcher.at])
                .add(&[launcher.heading])
                .add(&optional.map(|value| value.unwrap_or(-1.0)));
        }
        level.dummies.iter().fold(hash, |hash, dummy| hash.add(&[dummy.at]).add(&[dummy.radius])).0
    }
}

fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
