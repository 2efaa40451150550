//! The requests that the second module answers. The first download holds only their types.

mod about_run;
mod attached;
mod generate;
mod hardware;
mod listing;
mod qr_code;
mod reading;

pub use about_run::{Compare, Export, ExportPreview, QuoteFacts, SizeExports};
pub use generate::{Generate, Maker};
pub use hardware::{ListMachines, SolveOnHardware, WriteResult};
pub use listing::Listing;
pub use qr_code::{DrawQrCode, QrDrawing};
pub use reading::{Content, MAX_SHOWN_BYTES, ReadText, Reading};

pub use crate::conversation::HttpReply;
use crate::request::{Module, registry};

registry! { Module::Extras =>
    Compare,
    Export,
    SizeExports,
    QuoteFacts,
    Generate,
    DrawQrCode,
    ReadText,
    ListMachines,
    SolveOnHardware,
    WriteResult,
    HttpReply,
}
