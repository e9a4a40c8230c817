//! The layout of a snapshot: plain values, and lists that start with their length.

use bytemuck::Pod;

use crate::error::{Error, Result};

pub(crate) struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    pub fn one<T: Pod>(&mut self, value: &T) {
        self.0.extend_from_slice(bytemuck::bytes_of(value));
    }

    pub fn count(&mut self, count: usize) {
        self.one(&(count as u32));
    }

    pub fn list<T: Pod>(&mut self, items: &[T]) {
        self.count(items.len());
        self.0.extend_from_slice(bytemuck::cast_slice(items));
    }
}

/// What is left to read.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn one<T: Pod>(&mut self) -> Result<T> {
        self.0.split_off(..size_of::<T>()).map(bytemuck::pod_read_unaligned).ok_or(Error::DamagedSnapshot)
    }

    pub fn count(&mut self) -> Result<usize> {
        self.one::<u32>().map(|count| count as usize)
    }

    /// The bytes of a list of `T`, which may not be aligned for it.
    pub fn list_bytes<T>(&mut self) -> Result<&'a [u8]> {
        let length = self.count()?.saturating_mul(size_of::<T>());
        self.0.split_off(..length).ok_or(Error::DamagedSnapshot)
    }

    pub fn list<T: Pod>(&mut self) -> Result<Vec<T>> {
        self.list_bytes::<T>().map(bytemuck::pod_collect_to_vec)
    }

    pub fn text(&mut self) -> Result<&'a str> {
        str::from_utf8(self.list_bytes::<u8>()?).map_err(|_| Error::DamagedSnapshot)
    }
}

/// Replaces `list` with the items in `bytes`, in the memory that it has.
pub(crate) fn refill<T: Pod>(list: &mut Vec<T>, bytes: &[u8]) {
    list.resize(bytes.len() / size_of::<T>(), T::zeroed());
    bytemuck::cast_slice_mut(list).copy_from_slice(bytes);
}
