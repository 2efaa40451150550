//! Files that people try and that hold no puzzle we can read, with what to do instead.

use qpuzzle_puzzle::Source;

pub(super) const NOT_TEXT: &str =
    "This file is not text. If it should be, save it again with the encoding UTF-8.";
const CIRCUIT: &str = "This is a circuit in OpenQASM, not a puzzle. Give the problem that the circuit \
                       solves, such as “marked: 101”.";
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

pub(super) fn refusal(source: Source) -> Option<&'static str> {
    let signed = SIGNATURES.iter().find(|(signature, _)| source.bytes.starts_with(signature));
    let is_circuit = || source.text.split(['\n', '\r']).take(OPENING_LINES).any(opens_circuit);
    signed.map(|&(_, refusal)| refusal).or_else(|| is_circuit().then_some(CIRCUIT))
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
