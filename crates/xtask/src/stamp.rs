//! Skipping slow work that has already been done for the same files.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;
use qpuzzle_site::shell::root;
use walkdir::WalkDir;

/// Stands for the names and contents of some files and folders of the workspace, which may be absent.
pub fn fingerprint(paths: &[&str]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    let present = paths.iter().map(|path| root().join(path)).filter(|path| path.exists());
    for entry in present.flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.is_file() {
            path.strip_prefix(root())?.hash(&mut hasher);
            std::fs::read(&path)?.hash(&mut hasher);
        }
    }
    Ok(hasher.finish().to_string())
}

/// Does `work`, unless `state` gives what it gave just after the work last succeeded.
pub fn unless_current(
    stamp: &Path,
    state: impl Fn() -> Result<String>,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if std::fs::read_to_string(stamp).ok() == Some(state()?) {
        return Ok(());
    }
    // Work that fails half way leaves nothing current.
    if stamp.exists() {
        std::fs::remove_file(stamp)?;
    }
    work()?;
    Ok(std::fs::write(stamp, state()?)?)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn work_is_done_again_only_after_a_change_or_a_failure() {
        const FOLDER: &str = "target/stamp-test";
        let folder = root().join(FOLDER);
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("source/inner")).unwrap();
        let is_attempted = |outcome: Result<()>| {
            let mut is_attempted = false;
            let state = || fingerprint(&[&format!("{FOLDER}/source"), &format!("{FOLDER}/absent")]);
            let _ = unless_current(&folder.join("stamp"), state, || {
                is_attempted = true;
                outcome
            });
            is_attempted
        };
        let [first, second] = ["a", "b"].map(|name| folder.join("source/inner").join(name));
        let changes: [&dyn Fn() -> std::io::Result<()>; 4] = [
            &|| fs::write(&first, "one"),
            &|| fs::write(&first, "two"),
            &|| fs::rename(&first, &second),
            &|| fs::remove_file(&second),
        ];
        for change in changes {
            change().unwrap();
            assert!(is_attempted(Err(anyhow::anyhow!("failed"))));
            assert!(is_attempted(Ok(())));
            assert!(!is_attempted(Ok(())));
        }
        // Work that failed half way has spoilt what the earlier files gave.
        fs::write(&first, "three").unwrap();
        assert!(is_attempted(Err(anyhow::anyhow!("failed"))));
        fs::remove_file(&first).unwrap();
        assert!(is_attempted(Ok(())));
    }
}
