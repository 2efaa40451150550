//! Whatever the page knows about each kind of puzzle. A new kind is a folder with an
//! implementation of [`Kind`] and a `MENU`, and a line in the registry below.

mod kind;
mod model;
mod sudoku;
mod tiling;

use qpuzzle_core::Puzzle;

pub use kind::{Desk, Kind, Menu, Recipe, Weights};

macro_rules! registry {
    ($($variant:ident => $folder:ident,)*) => {
        const MENUS: &[Option<&Menu>] = &[$($folder::MENU),*];

        pub fn of(puzzle: &Puzzle) -> &dyn Kind {
            match puzzle {
                $(Puzzle::$variant(own) => own,)*
                _ => unreachable!("every kind has a line in the registry"),
            }
        }

        pub fn menu_of(puzzle: &Puzzle) -> Option<&'static Menu> {
            match puzzle {
                $(Puzzle::$variant(_) => $folder::MENU,)*
                _ => unreachable!("every kind has a line in the registry"),
            }
        }
    };
}

registry! {
    Sudoku => sudoku,
    Tiling => tiling,
    Model => model,
}

pub fn menus() -> impl Iterator<Item = &'static Menu> {
    MENUS.iter().flatten().copied()
}

pub fn recipes() -> Vec<&'static Recipe> {
    menus().flat_map(|menu| menu.recipes).collect()
}
