//! The two steps of the build that Node cannot do.

use std::{env, fs, io};

use anyhow::{Result, bail};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", wasm, folder, name] => bind(wasm, folder, name, false),
        ["bind", wasm, folder, name, "--names"] => bind(wasm, folder, name, true),
        ["xz", file, packed] => xz(file, packed),
        _ => bail!("Usage: debrief-tools bind WASM FOLDER NAME [--names] | xz FILE PACKED"),
    }
}

/// Writes the module, its JavaScript glue and its TypeScript types.
fn bind(wasm: &str, folder: &str, name: &str, keep_names: bool) -> Result<()> {
    Bindgen::new()
        .web(true)?
        .input_path(wasm)
        .out_name(name)
        .typescript(true)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(folder)
}

fn xz(file: &str, packed: &str) -> Result<()> {
    // A higher preset only widens the dictionary beyond the core's size, which the unpacker would have to allocate.
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packer = XzWriter::new(Vec::new(), options)?;
    io::copy(&mut fs::File::open(file)?, &mut packer)?;
    Ok(fs::write(packed, packer.finish()?)?)
}
