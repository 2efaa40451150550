//! Runs moves on every input, a slice at a time.

use std::ops::{ControlFlow, Range};

use qpuzzle_circuit::Move;
use qpuzzle_circuit::sliced::Slice;

use super::budget;
use crate::unchecked::Unchecked;

/// Inputs in a slice. When a state is too crowded for one width, the next is tried.
const WIDTHS: [usize; 4] = [1 << 15, 1 << 11, 64, 1];
/// For all the wires of a slice together: 16 MB.
const MAX_SLICE_BITS: usize = 1 << 27;

/// Moves, and the wires that they act on.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub moves: &'a [Move],
    pub wires: usize,
    pub search_qubits: usize,
}

impl Subject<'_> {
    /// Hands over the end state of each slice of the inputs below `end`.
    pub fn each_slice(
        self,
        end: usize,
        mut take: impl FnMut(Range<usize>, &Slice) -> ControlFlow<()>,
    ) -> Result<(), Unchecked> {
        let mut widths = WIDTHS.into_iter().filter(|width| self.wires <= MAX_SLICE_BITS / width);
        let mut width = widths.next().unwrap_or(1);
        let mut first = 0;
        let mut work = 0;
        while first < end {
            let inputs = first..end.min(first + width);
            match self.run(inputs.clone(), end, work) {
                Ok(slice) => {
                    work += slice.work();
                    first = inputs.end;
                    if take(inputs, &slice).is_break() {
                        break;
                    }
                }
                Err(Unchecked::TooEntangled) => {
                    width = widths.find(|&it| it < inputs.len()).ok_or(Unchecked::TooEntangled)?;
                }
                Err(other) => return Err(other),
            }
        }
        Ok(())
    }

    fn run(self, inputs: Range<usize>, end: usize, earlier_work: u64) -> Result<Slice, Unchecked> {
        let numbers = inputs.start as u64..inputs.end as u64;
        let mut slice = Slice::new(self.wires, self.search_qubits, numbers);
        for (done, step) in (1..).zip(self.moves) {
            slice.apply(step)?;
            let part = f64::from(done) / self.moves.len() as f64;
            let share = (inputs.start as f64 + part * inputs.len() as f64) / end as f64;
            budget::check(earlier_work + slice.work(), share)?;
        }
        Ok(slice)
    }
}
