//! Frontiers with the number of ways to reach each, within a cap on memory.
//!
//! The rows lie end to end in one list of words, since a `BigUint` and a key on the heap for each
//! would take several times the memory. They stay in the order of their coming, so no result
//! depends on a hash.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use num_bigint::BigUint;

/// Seven eighths of a power of two, which is what a hash table holds before it grows.
const FIRST_CAPACITY: usize = 14;
/// A row's number and a control byte, with their share of the empty buckets.
const INDEX_BYTES_PER_ROW: u64 = 6;

#[derive(Debug)]
pub(super) struct OutOfRoom;

/// The memory that may still be taken. It is reckoned alike on every platform.
pub(super) struct Room {
    bytes: u64,
}

impl Room {
    pub fn new(bytes: u64) -> Self {
        Self { bytes }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub frontier: &'a [u64],
    /// A number in base 2⁶⁴, lowest digit first.
    pub ways: &'a [u64],
}

impl Row<'_> {
    pub fn number(self) -> BigUint {
        self.ways.iter().rfold(BigUint::ZERO, |high, &digit| (high << u64::BITS) + digit)
    }
}

pub(super) struct Layer {
    frontier_words: usize,
    /// The words of a whole row. They grow with the layer's largest number.
    row_words: usize,
    /// The rows that there is memory for.
    capacity: usize,
    words: Vec<u64>,
    index: HashTable<u32>,
}

impl Layer {
    pub fn new(frontier_words: usize) -> Self {
        Self {
            frontier_words,
            row_words: frontier_words + 1,
            capacity: 0,
            words: Vec::new(),
            index: HashTable::new(),
        }
    }

    pub fn row(&self, number: usize) -> Option<Row<'_>> {
        let row = self.words.get(number * self.row_words..)?.get(..self.row_words)?;
        let (frontier, ways) = row.split_at(self.frontier_words);
        Some(Row { frontier, ways })
    }

    /// Adds `weight` times a row's ways to those of its frontier.
    pub fn add(&mut self, row: Row, weight: u64, room: &mut Room) -> Result<(), OutOfRoom> {
        let row_words = self.frontier_words + row.ways.len();
        if row_words > self.row_words {
            self.reshape(self.capacity, row_words, room)?;
        }
        let number = self.number_of(row.frontier, room)?;
        let sum = &mut self.words[number * self.row_words..][self.frontier_words..self.row_words];
        let mut carry = 0;
        for (place, digit) in sum.iter_mut().enumerate() {
            let added = row.ways.get(place).copied().unwrap_or(0);
            carry += u128::from(*digit) + u128::from(added) * u128::from(weight);
            *digit = carry as u64;
            carry >>= u64::BITS;
        }
        if carry > 0 {
            self.reshape(self.capacity, self.row_words + 1, room)?;
            self.words[(number + 1) * self.row_words - 1] = carry as u64;
        }
        Ok(())
    }

    /// Empties the layer, and gives its memory back.
    pub fn forget(&mut self, room: &mut Room) {
        room.bytes += bytes(self.capacity, self.row_words);
        *self = Self::new(self.frontier_words);
    }

    /// The row of a frontier, which is made if there is none.
    fn number_of(&mut self, frontier: &[u64], room: &mut Room) -> Result<usize, OutOfRoom> {
        let hash = hash_of(frontier);
        let is_its_row = |&number: &u32| {
            let stored = &self.words[number as usize * self.row_words..];
            frontier.iter().zip(stored).all(|(own, stored)| own == stored)
        };
        if let Some(&number) = self.index.find(hash, is_its_row) {
            return Ok(number as usize);
        }
        let number = self.index.len();
        if number == self.capacity {
            self.reshape(FIRST_CAPACITY.max(2 * self.capacity), self.row_words, room)?;
        }
        self.words.extend_from_slice(frontier);
        self.words.resize((number + 1) * self.row_words, 0);
        self.enter(number, hash);
        Ok(number)
    }

    fn enter(&mut self, number: usize, hash: u64) {
        let hash_of_row = |&number: &u32| {
            hash_of(&self.words[number as usize * self.row_words..][..self.frontier_words])
        };
        self.index.insert_unique(hash, number as u32, hash_of_row);
    }

    /// Moves to memory for more or longer rows. For a moment, both the old and the new are held.
    fn reshape(
        &mut self,
        capacity: usize,
        row_words: usize,
        room: &mut Room,
    ) -> Result<(), OutOfRoom> {
        room.bytes = room.bytes.checked_sub(bytes(capacity, row_words)).ok_or(OutOfRoom)?;
        let mut new = Self { row_words, capacity, ..Self::new(self.frontier_words) };
        new.words.try_reserve_exact(capacity * row_words).map_err(|_| OutOfRoom)?;
        // The table is empty, so it has no row to hash anew.
        new.index.try_reserve(capacity, |_| 0).map_err(|_| OutOfRoom)?;
        for (number, row) in self.words.chunks_exact(self.row_words).enumerate() {
            new.words.extend_from_slice(row);
            new.words.resize((number + 1) * row_words, 0);
            new.enter(number, hash_of(&row[..self.frontier_words]));
        }
        self.forget(room);
        *self = new;
        Ok(())
    }
}

fn bytes(capacity: usize, row_words: usize) -> u64 {
    capacity as u64 * ((row_words * size_of::<u64>()) as u64 + INDEX_BYTES_PER_ROW)
}

fn hash_of(frontier: &[u64]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    frontier.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}
