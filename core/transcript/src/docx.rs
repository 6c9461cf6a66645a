//! The text of a Word document: a line for each paragraph, or for each row of a table.

use std::io::{Cursor, Read};

use debrief_text::problem::Result;
use quick_xml::events::Event;
use zip::ZipArchive;

use super::markup::entity;
use super::source::{MAX_BYTES, refusal};
use super::unreadable::ARCHIVE;

const DAMAGED: &str = "is a damaged Word document or archive. Export it again, as .docx or as plain text.";

pub fn text(name: &str, bytes: &[u8]) -> Result<String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| refusal(name, DAMAGED))?;
    let has = |entry| archive.index_for_name(entry).is_some();
    if has("xl/workbook.xml") || has("content.xml") {
        return Err(refusal(name, "is a spreadsheet or an OpenDocument file. Save it as .docx, CSV or plain text."));
    }
    let entry = ["word/document.xml", "word/document2.xml"].into_iter().find(|entry| has(entry));
    let document = archive.by_name(entry.ok_or_else(|| refusal(name, ARCHIVE))?).map_err(|_| refusal(name, DAMAGED))?;

    // The size that the archive states may be false, so the reading itself is bounded too.
    let too_large = || refusal(name, "unpacks to over 100 MB. Save it as plain text, and split it by session.");
    if document.size() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    let mut xml = Vec::new();
    document.take(MAX_BYTES as u64 + 1).read_to_end(&mut xml).map_err(|_| refusal(name, DAMAGED))?;
    if xml.len() > MAX_BYTES {
        return Err(too_large());
    }
    paragraphs(&debrief_text::encoding::decode(name, &xml)?).ok_or_else(|| refusal(name, DAMAGED))
}

fn paragraphs(xml: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut text = String::new();
    let (mut in_text, mut in_cell) = (false, false);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "t" => in_text = true,
                "tc" => in_cell = true,
                // Tab stops are no tabs, a fallback repeats its drawing, and moved text stands in its new place.
                "pPr" | "Fallback" | "moveFrom" => {
                    reader.read_to_end(tag.name()).ok()?;
                }
                _ => {}
            },
            Event::Empty(tag) => match tag.local_name().as_ref() {
                "tab" => text.push('\t'),
                "noBreakHyphen" => text.push('-'),
                "br" | "cr" | "p" => text.push(if in_cell { ' ' } else { '\n' }),
                _ => {}
            },
            Event::End(tag) => match tag.local_name().as_ref() {
                "t" => in_text = false,
                "p" => text.push(if in_cell { ' ' } else { '\n' }),
                "tc" => {
                    in_cell = false;
                    text.push('\t');
                }
                "tr" => text.push('\n'),
                _ => {}
            },
            Event::Text(words) if in_text => text.push_str(&words),
            Event::GeneralRef(name) if in_text => text.extend(entity(&format!("&{};", &*name))),
            Event::Eof => return Some(text),
            _ => {}
        }
    }
}
