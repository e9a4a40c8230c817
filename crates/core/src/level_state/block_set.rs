//! A set of block ids.

/// A bit for each id. It has no trailing words of zeros, so equal sets are equal lists, and a set with
/// nothing in it costs nothing to copy.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct BlockSet(pub(super) Vec<u64>);

impl BlockSet {
    pub const EMPTY: Self = Self(Vec::new());

    #[inline(always)]
    pub fn contains(&self, id: u32) -> bool {
        self.0.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    pub fn set(&mut self, id: u32, is_in: bool) {
        if self.contains(id) == is_in {
            return;
        }
        let index = id as usize / 64;
        self.0.resize(self.0.len().max(index + 1), 0);
        self.0[index] ^= 1 << (id % 64);
        while self.0.pop_if(|word| *word == 0).is_some() {}
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..64 * self.0.len() as u32).filter(|&id| self.contains(id))
    }
}
