//! Recordings are too large to cross the boundary, so the shell lends them and the core asks for a slice at a time.

use std::io;
use std::sync::Arc;

use debrief_notes::vault::Vault;
use debrief_speech::{ReadAt, TranscriptionId, TranscriptionRequest, Transcriptions};
use debrief_text::problem::Result;
use js_sys::Uint8Array;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Sliceable;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Sliceable) -> f64;
    #[wasm_bindgen(method, catch)]
    fn slice(this: &Sliceable, start: f64, end: f64) -> std::result::Result<JsValue, JsValue>;

    type FileReaderSync;
    #[wasm_bindgen(constructor, catch)]
    fn new() -> std::result::Result<FileReaderSync, JsValue>;
    #[wasm_bindgen(method, catch, js_name = readAsArrayBuffer)]
    fn read(this: &FileReaderSync, blob: &JsValue) -> std::result::Result<JsValue, JsValue>;
}

#[derive(Deserialize)]
struct Lent(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue);

#[derive(Deserialize, Tsify)]
pub struct StartTranscription {
    request: TranscriptionRequest,
    /// One for each of the request's files. Only a worker can read a `Blob`.
    #[tsify(type = "(Blob | { size: number; slice(start: number, end: number): Uint8Array })[]")]
    contents: Vec<Lent>,
}

pub fn start(vault: &Vault, transcriptions: &mut Transcriptions, call: StartTranscription) -> Result<TranscriptionId> {
    let contents = call.contents.into_iter().map(|lent| Arc::new(lent) as Arc<dyn ReadAt>).collect();
    transcriptions.start(vault, call.request, contents)
}

impl ReadAt for Lent {
    fn size(&self) -> u64 {
        self.0.unchecked_ref::<Sliceable>().size() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let gone = || io::Error::other("it was moved or changed, or its disk failed");
        let start = offset as f64;
        let slice =
            self.0.unchecked_ref::<Sliceable>().slice(start, start + buffer.len() as f64).map_err(|_| gone())?;
        let bytes = match slice.dyn_into::<Uint8Array>() {
            Ok(bytes) => bytes,
            Err(blob) => {
                let reader = FileReaderSync::new().map_err(|_| io::Error::other("this device allows no worker"))?;
                Uint8Array::new(&reader.read(&blob).map_err(|_| gone())?)
            }
        };
        if bytes.length() as usize != buffer.len() {
            return Err(gone());
        }
        bytes.copy_to(buffer);
        Ok(())
    }
}
