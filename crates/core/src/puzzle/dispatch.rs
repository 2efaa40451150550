//! Makes `Puzzle` and `Answer` from the registry, and passes each call on to the right kind.

/// Each line is `id: Variant(what it holds) is Kind => AnswerVariant(the kind's answer);`.
macro_rules! kinds {
    ($(
        $(#[$puzzle_doc:meta])* $id:literal: $variant:ident($held:ty) is $kind:ty =>
        $(#[$answer_doc:meta])* $answer:ident($answer_type:ty);
    )*) => {
        use qpuzzle_puzzle::exact::Counter;
        use qpuzzle_puzzle::{Choice, Kind, Missing, Problem, TextError};

        use crate::error::Error;
        use crate::input::AnyReader;

        /// Something to solve. Read one from text with [`str::parse`].
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Puzzle { $($(#[$puzzle_doc])* $variant($held),)* }

        /// A filling of a puzzle, right or wrong.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Answer { $($(#[$answer_doc])* $answer($answer_type),)* }

        impl Puzzle {
            /// Reads the tidy text of one puzzle, as a preset holds it. Unlike `parse`, it keeps the
            /// registry of readers out of the page's first download.
            #[doc(hidden)]
            pub fn from_own_text(text: &str) -> Result<Self, Error> {
                $(if let Some(puzzle) = <$kind as Kind>::from_tidy(text) {
                    return Ok(Self::$variant(puzzle.into()));
                })*
                Err(Error::new("This is not the tidy text of a puzzle."))
            }

            /// Every reader, in the order in which they are asked.
            pub(crate) fn readers() -> Vec<AnyReader> {
                [$(AnyReader::of_kind::<$kind>(|puzzle| Self::$variant(puzzle.into())),)*]
                    .into_iter()
                    .flatten()
                    .collect()
            }

            pub(crate) fn with_colours(&self, colours: u32) -> Option<Result<Self, TextError>> {
                match self {
                    $(Self::$variant(puzzle) => {
                        let coloured = <$kind as Kind>::with_colours(puzzle, colours)?;
                        Some(coloured.map(|puzzle| Self::$variant(puzzle.into())))
                    })*
                }
            }

            pub(crate) fn maximised(&self) -> Option<Self> {
                match self {
                    $(Self::$variant(puzzle) => {
                        Some(Self::$variant(<$kind as Kind>::maximised(puzzle)?.into()))
                    })*
                }
            }

            pub(crate) fn counter(&self, budget: u64) -> Counter {
                match self { $(Self::$variant(puzzle) => <$kind as Kind>::counter(puzzle, budget),)* }
            }

            pub(crate) fn lacks(&self) -> Option<Missing> {
                match self { $(Self::$variant(puzzle) => <$kind as Kind>::lacks(puzzle),)* }
            }

            /// The puzzle's own checker, which alone calls an answer valid. A model takes any
            /// sample.
            pub fn accepts(&self, answer: &Answer) -> bool {
                self.check().is_ok() && self.accepts_if_sound(answer)
            }

            /// Text that reads back as this puzzle; empty for a model.
            pub fn to_text(&self) -> String {
                self.problem().to_text()
            }

            /// A small puzzle of each kind, as text.
            #[doc(hidden)]
            pub const EXAMPLES: &[&str] = &[$(<$kind as Kind>::EXAMPLE,)*];

            /// The puzzle as the methods see it.
            #[doc(hidden)]
            pub fn problem(&self) -> &dyn Problem {
                match self { $(Self::$variant(puzzle) => { let kind: &$kind = puzzle; kind })* }
            }

            #[doc(hidden)]
            pub fn answer(&self, filling: &[Choice]) -> Answer {
                match self {
                    $(Self::$variant(puzzle) => Answer::$answer(<$kind>::answer(puzzle, filling)),)*
                }
            }

            /// An answer in words, a part to a line.
            #[doc(hidden)]
            pub fn lines(&self, answer: &Answer) -> Vec<String> {
                match (self, answer) {
                    $((Self::$variant(puzzle), Answer::$answer(answer)) => puzzle.lines(answer),)*
                    _ => Vec::new(),
                }
            }

            /// An answer as a terminal shows it.
            #[doc(hidden)]
            pub fn sketch(&self, answer: &Answer) -> String {
                match (self, answer) {
                    $((Self::$variant(puzzle), Answer::$answer(answer)) => puzzle.sketch(answer),)*
                    _ => String::new(),
                }
            }

            /// An answer's keys in the command line's JSON.
            #[doc(hidden)]
            pub fn json(&self, answer: &Answer) -> serde_json::Value {
                match (self, answer) {
                    $((Self::$variant(puzzle), Answer::$answer(answer)) => puzzle.json(answer),)*
                    _ => serde_json::Value::Null,
                }
            }

            fn accepts_if_sound(&self, answer: &Answer) -> bool {
                match (self, answer) {
                    $((Self::$variant(puzzle), Answer::$answer(answer)) => puzzle.accepts(answer),)*
                    _ => false,
                }
            }

            pub(crate) fn shared_problem(&self) -> std::sync::Arc<dyn Problem> {
                match self {
                    $(Self::$variant(puzzle) => std::sync::Arc::<$kind>::from(puzzle.clone()),)*
                }
            }

            /// Refuses a puzzle that is malformed or past a limit, however it was made.
            #[doc(hidden)]
            pub fn check(&self) -> Result<(), Error> {
                match self { $(Self::$variant(puzzle) => Ok(<$kind as Kind>::check(puzzle)?),)* }
            }

            /// The kind's id, then its own bytes.
            pub(crate) fn pack(&self) -> Result<Vec<u8>, Error> {
                let bytes = match self {
                    $(Self::$variant(puzzle) => {
                        postcard::to_allocvec(&($id as u32, puzzle.pack()?))
                    })*
                };
                bytes.map_err(Error::new)
            }

            /// Takes a puzzle off the front of `bytes`. There is none if its kind is not known.
            pub(crate) fn unpack(bytes: &mut &[u8]) -> Result<Option<Self>, Error> {
                let Some(id) = crate::packing::take::<u32>(bytes) else { return Ok(None) };
                match id {
                    $($id => {
                        let Some(packed) = crate::packing::take(bytes) else { return Ok(None) };
                        Ok(Some(Self::$variant(<$kind as Kind>::unpack(packed)?.into())))
                    })*
                    _ => Ok(None),
                }
            }
        }
    };
}
