//! Whatever the page knows about each kind of puzzle. A new kind is a folder with an
//! implementation of [`Kind`] and a `MENU`, and a line in the registry below.

mod desk;
mod graph;
mod kind;
mod logic;
mod marked;
mod model;
mod sudoku;
mod switchboard;
mod tiling;

use qpuzzle_core::Puzzle;

pub use desk::{Desk, Edit, Handiwork, Picture, Present};
pub use kind::{Kind, Menu, Recipe};
pub use tiling::swatch;

macro_rules! registry {
    ($($variant:ident => $folder:ident,)*) => {
        const MENUS: &[&Menu] = &[$(&$folder::MENU),*];

        pub fn of(puzzle: &Puzzle) -> &dyn Kind {
            match puzzle {
                $(Puzzle::$variant(own) => own,)*
                _ => unreachable!("every kind has a line in the registry"),
            }
        }

        pub fn menu_of(puzzle: &Puzzle) -> &'static Menu {
            match puzzle {
                $(Puzzle::$variant(_) => &$folder::MENU,)*
                _ => unreachable!("every kind has a line in the registry"),
            }
        }
    };
}

registry! {
    Sudoku => sudoku,
    Tiling => tiling,
    Marked => marked,
    Logic => logic,
    Graph => graph,
    Model => model,
}

pub fn menus() -> impl Iterator<Item = &'static Menu> {
    MENUS.iter().copied()
}

/// A large QUBO has none.
pub fn text_of(puzzle: &Puzzle) -> Option<String> {
    let text = of(puzzle).text().unwrap_or_else(|| puzzle.to_text());
    (!text.is_empty()).then_some(text)
}

/// Whether a result for one is a result for the other.
pub fn is_same_problem(first: &Puzzle, second: &Puzzle) -> bool {
    first == second || of(first).is_rearranged_as(second)
}

pub fn recipes() -> Vec<&'static Recipe> {
    menus().flat_map(|menu| menu.recipes).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `Puzzle` is open to new kinds, so the compiler cannot find one that the registry lacks.
    #[test]
    fn every_kind_has_a_draft_of_its_own() {
        let key_of = |text: &&str| menu_of(&text.parse().unwrap()).key;
        let keys: std::collections::BTreeSet<_> = Puzzle::EXAMPLES.iter().map(key_of).collect();
        assert_eq!(keys.len(), MENUS.len());
    }

    #[test]
    fn each_starter_is_a_puzzle_of_its_own_kind() {
        for menu in menus() {
            if let Some(starter) = &menu.starter {
                assert_eq!(menu_of(&starter.text.parse().unwrap()).key, menu.key);
            }
        }
    }

    #[test]
    fn each_recipe_gives_a_puzzle_of_its_own_kind() {
        for menu in menus() {
            for recipe in menu.recipes {
                let puzzle = recipe.maker.make(recipe.usual_size, 1).unwrap();
                assert_eq!(menu_of(&puzzle).key, menu.key);
            }
        }
    }
}
