//! A number that stands for some texts, and is the same in every release.

use sha2::{Digest, Sha256};

/// The first eight bytes of the SHA-256 of the texts, each followed by a zero byte.
pub fn digest<'a>(texts: impl IntoIterator<Item = &'a str>) -> u64 {
    let mut hasher = Sha256::new();
    for text in texts {
        hasher.update(text);
        hasher.update([0]);
    }
    hasher.finalize().iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
}
