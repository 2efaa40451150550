//! The file that the page has sent ahead of a request. It is read in slices, so neither the page nor
//! the worker ever holds a long collection.

use std::io::{self, Read};

use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

/// Where boot.js keeps it.
const GLOBAL_NAME: &str = "attachedFile";

#[derive(Default)]
pub(super) struct AttachedFile {
    position: f64,
}

impl AttachedFile {
    fn slice(&self, length: usize) -> Result<Uint8Array, JsValue> {
        let file: Blob = Reflect::get(&js_sys::global(), &GLOBAL_NAME.into())?.dyn_into()?;
        let slice = file.slice_with_f64_and_f64(self.position, self.position + length as f64)?;
        let bytes = FileReaderSync::new()?.read_as_array_buffer(&slice)?;
        Ok(Uint8Array::new(&bytes))
    }
}

impl Read for AttachedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let gone = |_| io::Error::other("the file has changed or moved, so open it again");
        let slice = self.slice(buffer.len()).map_err(gone)?;
        let length = slice.length() as usize;
        slice.copy_to(&mut buffer[..length]);
        self.position += length as f64;
        Ok(length)
    }
}
