//! Share links. The format is described in docs/formats.md.

mod engines;
mod envelope;
mod stored;
mod version1;

use qpuzzle_solve::methods;
use qpuzzle_solve::parameter::{Setting, Value};
use qpuzzle_solve::sampling::SPLIT;

use crate::error::Error;
use crate::packing::take;
use crate::puzzle::Puzzle;
use crate::run::Run;
use crate::settings;
pub use envelope::Envelope;
use envelope::too_new;
use stored::StoredSetting;

const LETTER: char = 'q';
/// The version that is written. Every earlier one is still read.
const VERSION: u8 = 2;
/// Raise this when a run with the same settings and seed may give other samples, and say in
/// [`Run::oldest_like_engine`] which runs do.
pub const ENGINE: u32 = 3;
/// Before this engine only samplers could split, and any other method ignored the setting.
const FIRST_TO_SPLIT_ALL: u32 = 3;
const OTHER_ENGINE: &str = "This link was made by another release. Its puzzle and settings are \
                            intact, but its random samples may differ.";

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opened {
    pub run: Run,
    /// Something that the user should be told about this link.
    pub notice: Option<String>,
}

impl Run {
    /// The fragment of an address that reopens this run. It ends in a letter or digit.
    pub fn to_link(&self) -> Result<String, Error> {
        self.check()?;
        let stored = |setting: &Setting| {
            Some(StoredSetting { id: setting.id, value: setting.value.clone()? })
        };
        let settings: Vec<StoredSetting> = self.pinned().iter().filter_map(stored).collect();
        let payload = [
            postcard::to_allocvec(&ENGINE).map_err(Error::new)?,
            self.puzzle.pack()?,
            postcard::to_allocvec(&settings).map_err(Error::new)?,
        ];
        Envelope { letter: LETTER, version: VERSION, payload: payload.concat() }.seal()
    }

    /// Opens an address or its fragment, also after a chat app has wrapped it or added to it.
    pub fn from_link(link: &str) -> Result<Opened, Error> {
        let Envelope { version, payload, .. } = Envelope::open(link, LETTER, VERSION)?;
        let bytes = &mut &payload[..];
        let engine: u32 = take(bytes).ok_or_else(too_new)?;
        let mut run = Self::new(Puzzle::unpack(bytes)?.ok_or_else(too_new)?);
        let stored = if version == 1 { version1::settings(bytes) } else { take(bytes) };
        for StoredSetting { id, value } in stored.ok_or_else(too_new)? {
            let declaration = settings::with_id(id).ok_or_else(too_new)?;
            let is_known = |id| declaration.alternatives().iter().any(|known| known.id == id);
            if matches!(value, Value::OneOf(id) if !is_known(id)) {
                return Err(too_new());
            }
            run.settings.put(declaration.checked(value)?);
        }
        if version == 1 {
            version1::keep_defaults(&mut run);
        }
        if engine < FIRST_TO_SPLIT_ALL && methods::is_split_form(run.method()) {
            run.settings.put(SPLIT.unset());
        }
        let is_alike = engine == ENGINE || (run.oldest_like_engine()..ENGINE).contains(&engine);
        Ok(Opened { run: run.restored(), notice: (!is_alike).then(|| OTHER_ENGINE.into()) })
    }

    /// Whether a text is meant as a link.
    pub fn is_link(text: &str) -> bool {
        envelope::looks_like(text)
    }
}
