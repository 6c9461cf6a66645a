//! SubStation subtitles (`.ass`, `.ssa`), whose events are the rows of a table.

use debrief_text::problem::Result;

use super::cell::{Cell, Escaping};
use super::columns::{Columns, column_name};
use super::{Row, SAMPLE, reading};
use crate::markup::Markup;
use crate::segment::Reading;
use crate::source::Source;

const USUAL_FORMAT: &str = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text";
const MARKUP: Markup = Markup { comments: true, ..Markup::CAPTIONS };
const USED: [&str; 5] = ["start", "end", "name", "actor", "text"];

/// None when the text is something else.
pub fn read(source: &Source) -> Option<Result<Reading>> {
    let start = source.text.trim_start();
    let events = start.split_once("[Events]").filter(|_| start.starts_with(['[', ';']))?.1;
    let fields = |kind: &'static str| events.lines().filter_map(move |line| line.trim_start().strip_prefix(kind));
    let names: Vec<String> = fields("Format:").next().unwrap_or(USUAL_FORMAT).split(',').map(column_name).collect();
    let rows = || {
        fields("Dialogue:").map(|event| {
            let cells = event.splitn(names.len(), ',').map(|raw| Cell { raw: raw.trim(), escaping: Escaping::None });
            names.iter().cloned().zip(cells).filter(|(name, _)| USED.contains(&name.as_str())).collect::<Row>()
        })
    };
    let columns = Columns::choose(&rows().take(SAMPLE).collect::<Vec<_>>());
    Some(columns.map_or_else(|| Ok(Reading::default()), |columns| reading(rows(), &columns, MARKUP, source)))
}
