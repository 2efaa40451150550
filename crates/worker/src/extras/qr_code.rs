//! A link as a QR code.

use qpuzzle_core::Error;
use qrcodegen::{QrCode, QrCodeEcc};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;

#[derive(Serialize, Deserialize)]
pub struct DrawQrCode {
    pub link: String,
}

#[derive(Serialize, Deserialize)]
pub struct QrDrawing {
    /// How many squares lie along one side.
    pub side: i32,
    /// The dark squares, as an SVG path.
    pub path: String,
}

impl Request for DrawQrCode {
    type Reply = QrDrawing;

    fn perform(self, outbox: Outbox<QrDrawing>) -> Result<(), Error> {
        let code = QrCode::encode_text(&self.link, QrCodeEcc::Low)
            .map_err(|_| Error::new("This link is too long for a QR code."))?;
        let side = code.size();
        let squares = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
        let dark = squares.filter(|&(x, y)| code.get_module(x, y));
        let path = dark.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
        outbox.reply(&QrDrawing { side, path });
        Ok(())
    }
}
