//! The requests that the second module answers. The first download holds only their types.

mod about_run;
mod attached;
mod course;
mod generate;
mod hardware;
mod heavy;
mod inspect;
mod listing;
mod past_runs;
mod qr_code;
mod reading;

pub use about_run::{Compare, CountSolutions, Export, ExportPreview, SizeExports};
pub use course::{
    CheckLesson, DrawStill, Given, JudgeAnswer, PrintLesson, Printed, ReadOutlines, Script,
    ShowCard, TabulateAnswer,
};
pub use generate::{Generate, Maker};
pub use hardware::{FetchOpenJobs, ListMachines, SolveOnHardware, WriteResult};
pub use inspect::Inspect;
pub use listing::Listing;
pub use past_runs::{DeletePastRun, ListPastRuns, OpenPastRun, PastRun, ReadPastRun, RecallResult};
pub use qr_code::{DrawQrCode, QrDrawing};
pub use reading::{Content, Expected, MAX_SHOWN_BYTES, ReadText, Reading};

pub use crate::conversation::ChoreDone;
use crate::first::{PerformSweep, Solve};
use crate::request::{Module, registry};

registry! { Module::Extras =>
    Solve,
    PerformSweep,
    Inspect,
    Compare,
    CountSolutions,
    Export,
    SizeExports,
    Generate,
    DrawQrCode,
    ReadText,
    ListMachines,
    SolveOnHardware,
    FetchOpenJobs,
    WriteResult,
    ListPastRuns,
    ReadPastRun,
    OpenPastRun,
    DeletePastRun,
    RecallResult,
    ChoreDone,
    ReadOutlines,
    ShowCard,
    DrawStill,
    JudgeAnswer,
    TabulateAnswer,
    CheckLesson,
    PrintLesson,
}
