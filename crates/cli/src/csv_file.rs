//! The file of `--csv`. It is checked before the work, and left as it was until there is a line for it.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::{circuit_file, remote};

pub struct CsvFile {
    path: PathBuf,
    file: File,
    is_new: bool,
    is_written: bool,
}

impl CsvFile {
    /// Refuses a path that cannot be written, or whose file must be kept. `others` are the files
    /// that the command reads or saves, with `-` for standard input.
    pub fn open<'a>(path: &Path, others: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let shown = path.display();
        // With its name left out, `--csv *.qasm` takes the first hand-in for it.
        ensure!(
            !circuit_file::is_at(path),
            "--csv would overwrite the circuit {shown}. Name a file such as marks.csv."
        );
        remote::check_is_no_result(path)?;
        let is_new = !path.exists();
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| format!("Could not write {shown}"))?;
        let opened = Self { path: path.into(), file, is_new, is_written: false };
        for other in others {
            ensure!(
                !opened.is_at(other),
                "--csv names {shown}, which this command also uses, so it is not overwritten. \
                 Give --csv another name."
            );
        }
        Ok(opened)
    }

    /// Compares the files themselves, so links and spellings make no difference.
    fn is_at(&self, other: &Path) -> bool {
        // A pipe or a terminal holds nothing to lose, and to open one may block.
        let theirs = match other == Path::new("-") {
            true => Handle::stdin(),
            false if other.is_file() => Handle::from_path(other),
            false => return false,
        };
        let own = self.file.try_clone().and_then(Handle::from_file);
        self.path.is_file() && own.is_ok_and(|own| theirs.is_ok_and(|theirs| own == theirs))
    }

    /// The first text replaces what the file held. Nothing is buffered, so nothing can be lost.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let mut write = || {
            if !std::mem::replace(&mut self.is_written, true) && self.path.is_file() {
                self.file.set_len(0)?;
            }
            self.file.write_all(text.as_bytes())
        };
        write().with_context(|| format!("Could not write {}", self.path.display()))
    }
}

impl Drop for CsvFile {
    /// A command that came to nothing leaves no empty file behind.
    fn drop(&mut self) {
        if self.is_new && !self.is_written {
            let _ = fs::canonicalize(&self.path).and_then(fs::remove_file);
        }
    }
}
