//! Putting floats in order. Each use of the standard sorts would add about 2 kB to the npm package.

/// A float that can be a key. It sorts as `f64::total_cmp` does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ordered(i64);

impl Ordered {
    pub fn new(value: f64) -> Self {
        Self(flip_negative(value.to_bits() as i64))
    }

    pub fn get(self) -> f64 {
        f64::from_bits(flip_negative(self.0) as u64)
    }
}

fn flip_negative(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// `items` from the least key to the greatest. Equals keep their order.
pub(crate) fn sorted<T: Copy>(items: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    ranking(&mut items.iter().map(key)).into_iter().map(|(_, index)| items[index]).collect()
}

#[inline(never)]
fn ranking(keys: &mut dyn Iterator<Item = f64>) -> Vec<(Ordered, usize)> {
    let mut ranks: Vec<_> = keys.map(Ordered::new).zip(0..).collect();
    sort(&mut ranks, |a, b| a < b);
    ranks
}

/// Shell's sort: insertion at ever smaller strides. It allocates nothing.
pub(crate) fn sort<T>(items: &mut [T], before: impl Fn(&T, &T) -> bool) {
    let mut stride = items.len();
    while stride > 1 {
        stride = (stride / 3) | 1;
        for mut index in stride..items.len() {
            while index >= stride && before(&items[index], &items[index - stride]) {
                items.swap(index, index - stride);
                index -= stride;
            }
        }
    }
}
