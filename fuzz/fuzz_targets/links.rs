#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use crc::{CRC_32_ISO_HDLC, Crc};
use qpuzzle_core::Run;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Run::from_link(&String::from_utf8_lossy(bytes));
    // The fuzzer would never guess a checksum, so the bytes get a right one.
    for head in ["q1p", "q1z", "q2p", "q2z"] {
        let body = format!("{head}{}", URL_SAFE_NO_PAD.encode(bytes));
        let checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(body.as_bytes());
        let Ok(opened) = Run::from_link(&format!("{body}{checksum:08x}")) else { continue };
        qpuzzle_fuzz::soundness::assert_sound(&opened.run.puzzle);
        if qpuzzle_fuzz::is_small(&opened.run) {
            qpuzzle_fuzz::attempt(&opened.run);
        }
    }
});
