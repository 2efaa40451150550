//! Files that people try and that hold no puzzle we can read, with what to do instead.

use qpuzzle_circuit::qasm;
use qpuzzle_puzzle::Source;
use qpuzzle_puzzle::text::decode;

use crate::error::Error;

pub(super) const NOT_TEXT: &str =
    "This file is not text. If it should be, save it again with the encoding UTF-8.";
const CIRCUIT: &str = "This is a circuit in OpenQASM, not a puzzle. Give the problem that the circuit \
                       solves, such as “marked: 101”. Then check the circuit in the tab “Your \
                       oracle”, or with `qpuzzle check`.";
const ZIP: &str = "This is a zip archive, or a spreadsheet or document such as .xlsx. Unpack it, or \
                   save it as CSV or plain text.";
const DOCUMENT: &str = "This is a spreadsheet or a document. Save it as CSV or plain text.";
const COMPRESSED: &str = "This file is compressed. Unpack it first.";
const PDF: &str = "This is a PDF. Copy the puzzle out of it as text.";
const PICTURE: &str = "This is a picture, and qpuzzle reads only text. Type the puzzle in.";
const ARRAY: &str = "This is a binary NumPy array. Save it as text, with numpy.savetxt.";

/// The first bytes of a file, and what to say about it.
const SIGNATURES: [(&[u8], &str); 15] = [
    (b"PK\x03\x04", ZIP),
    (b"\xd0\xcf\x11\xe0", DOCUMENT),
    (b"{\\rtf", DOCUMENT),
    (b"\x1f\x8b", COMPRESSED),
    (b"\x1f\x9d", COMPRESSED),
    (b"BZh91AY", COMPRESSED),
    (b"\xfd7zXZ", COMPRESSED),
    (b"7z\xbc\xaf", COMPRESSED),
    (b"\x28\xb5\x2f\xfd", COMPRESSED),
    (b"%PDF-", PDF),
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF87a", PICTURE),
    (b"GIF89a", PICTURE),
    (b"\x93NUMPY", ARRAY),
];

/// A circuit declares itself or its qubits within this many lines.
const OPENING_LINES: usize = 500;

/// The text of a file that should hold a circuit.
pub fn circuit_text(bytes: &[u8]) -> Result<String, Error> {
    qasm::check_length(bytes.len()).map_err(|error| Error::new(error.to_string()))?;
    let text = decode(bytes);
    let is_signed = SIGNATURES.iter().any(|(signature, _)| bytes.starts_with(signature));
    if is_signed || text.contains('\0') {
        return Err(Error::new(
            "This file is not plain text. Save the OpenQASM as text, in UTF-8.",
        ));
    }
    Ok(text.into())
}

pub(super) fn refusal(source: Source) -> Option<&'static str> {
    let signed = SIGNATURES.iter().find(|(signature, _)| source.bytes.starts_with(signature));
    signed.map(|&(_, refusal)| refusal).or_else(|| is_circuit(source.text).then_some(CIRCUIT))
}

pub fn is_circuit(text: &str) -> bool {
    text.split(['\n', '\r']).take(OPENING_LINES).any(opens_circuit)
}

/// Version 3 may leave out the `OPENQASM` line, so other statements count too.
fn opens_circuit(line: &str) -> bool {
    let Some((statement, _)) = line.trim_start().split_once(';') else { return false };
    let has_operand = |keyword: &str, is_operand: fn(&str) -> bool| {
        statement.strip_prefix(keyword).is_some_and(|rest| is_operand(rest.trim()))
    };
    has_operand("OPENQASM", |version| version.starts_with(['2', '3']))
        || has_operand("include", |file| file.contains(".inc"))
        || has_operand("qreg", |register| register.ends_with(']'))
        || has_operand("qubit", |size| size.starts_with('['))
}
