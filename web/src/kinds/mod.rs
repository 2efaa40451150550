//! Whatever the page knows about each kind of puzzle. A new kind is a folder with an
//! implementation of [`Kind`] and a `MENU`, and a line in the registry below.

mod kind;
mod marked;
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
    Marked => marked,
    Model => model,
}

pub fn menus() -> impl Iterator<Item = &'static Menu> {
    MENUS.iter().flatten().copied()
}

pub fn recipes() -> Vec<&'static Recipe> {
    menus().flat_map(|menu| menu.recipes).collect()
}

#[cfg(test)]
mod tests {
    use qpuzzle_core::Run;

    use super::*;

    /// `Puzzle` is open to new kinds, so the compiler cannot find one that the registry lacks.
    #[test]
    fn every_kind_has_an_editor_or_says_why_not() {
        for text in Puzzle::EXAMPLES {
            let puzzle: Puzzle = text.parse().unwrap();
            let desk = Desk {
                answer: None,
                weights: Weights { a: 1.0, b: 1.0 },
                lit: Vec::new(),
                on_point: yew::Callback::noop(),
                on_edit: yew::Callback::noop(),
            };
            let has_editor = of(&puzzle).editor(desk) != yew::Html::default();
            assert_eq!(has_editor, of(&puzzle).unsupported().is_none(), "{text}");
        }
    }

    #[test]
    fn each_tab_and_recipe_gives_a_puzzle_of_its_own_kind() {
        for menu in menus() {
            let made = menu.recipes.iter().map(|it| it.maker.make(it.usual_size, 1).unwrap());
            for puzzle in made.chain([Run::preset(menu.preset).unwrap().puzzle]) {
                assert_eq!(menu_of(&puzzle).map(|own| own.label), Some(menu.label));
            }
        }
    }
}
