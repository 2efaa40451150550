//! A list for each variable, all in one allocation.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    /// Where each row begins among the items, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Rows<T> {
    /// Files each item under its row, keeping their order. `entries` is gone through twice.
    pub fn filed(rows: usize, entries: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; rows + 1];
        entries.clone().for_each(|(row, _)| starts[row as usize + 1] += 1);
        (0..rows).for_each(|row| starts[row + 1] += starts[row]);
        let mut items = vec![T::default(); starts[rows] as usize];
        let mut next = starts.clone();
        entries.for_each(|(row, item)| {
            items[next[row as usize] as usize] = item;
            next[row as usize] += 1;
        });
        Self { starts, items }
    }

    /// Row after row.
    pub fn into_items(self) -> Vec<T> {
        self.items
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: usize) -> &[T] {
        &self.items[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}
