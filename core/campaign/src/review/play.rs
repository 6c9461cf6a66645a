//! The part of a recording that was play, as the user marked it by a time, a line or a turn at each end.

use std::ops::Range;

use crate::review::{Decisions, Field, FieldKind};
use debrief_transcript::Transcript;

pub const FROM: &str = "from";
pub const TO: &str = "to";

#[derive(Clone, Copy)]
enum Point {
    Line(u32),
    Seconds(u32),
    /// From 1. It tells apart the turns that share a line or a second.
    Turn(u32),
}

/// Those of `turns` that are play, and the two fields. An end that cannot be used is left open, with an error.
pub fn narrow(transcript: &Transcript, turns: Range<usize>, decisions: &Decisions) -> (Range<usize>, [Field; 2]) {
    let bound = |id: &str| {
        let Some(typed) = decisions.typed(id) else { return Ok(None) };
        let point =
            point(&typed).ok_or_else(|| format!("{typed} is neither a time, like 12:30, nor a line's number."))?;
        let mut spans = turns.clone().filter_map(|turn| Some((turn, span(transcript, turn, point)?))).peekable();
        spans.peek().ok_or("This transcript has no times. Give a line's number.")?;
        let at = point.value();
        let found = match id {
            FROM => {
                // The turn before may end in the second in which this one starts.
                let starting = spans.clone().find(|(_, [first, _])| *first == at);
                starting.or_else(|| spans.find(|(_, [_, last])| *last >= at)).map(|(turn, _)| turn)
            }
            _ => spans.rfind(|(_, [first, _])| *first <= at).map(|(turn, _)| turn + 1),
        };
        found.map(Some).ok_or(format!("Nothing is said {} {typed}.", if id == FROM { "after" } else { "before" }))
    };
    let (start, mut end) = (bound(FROM), bound(TO));
    if matches!((&start, &end), (Ok(Some(start)), Ok(Some(end))) if end <= start) {
        end = Err("Play must end after it starts.".to_owned());
    }
    let field = |id, label, bound: &Result<_, String>| Field {
        error: bound.clone().err(),
        ..Field::new(id, label, FieldKind::Text, decisions.typed(id).unwrap_or_default())
    };
    let fields = [field(FROM, "Play starts at", &start), field(TO, "Play ends at", &end)];
    (start.ok().flatten().unwrap_or(turns.start)..end.ok().flatten().unwrap_or(turns.end), fields)
}

impl Point {
    fn value(self) -> u32 {
        let (Self::Line(at) | Self::Seconds(at) | Self::Turn(at)) = self;
        at
    }
}

fn point(text: &str) -> Option<Point> {
    if let Some(number) = text.strip_prefix("turn ") {
        return number.parse().ok().map(Point::Turn);
    }
    let seconds = text.split(':').try_fold(0_u32, |sum, part| sum.checked_mul(60)?.checked_add(part.parse().ok()?))?;
    Some(if text.contains(':') { Point::Seconds(seconds) } else { Point::Line(seconds) })
}

/// Where a turn starts and ends, in the unit of `like`.
fn span(transcript: &Transcript, turn: usize, like: Point) -> Option<[u32; 2]> {
    let spoken = transcript.turns.get(turn)?;
    match like {
        Point::Line(_) => return Some(spoken.lines),
        Point::Turn(_) => return Some([u32::try_from(turn + 1).ok()?; 2]),
        Point::Seconds(_) => {}
    }
    let seconds = |time: &str| point(time).map(Point::value);
    let first = seconds(spoken.time.as_deref()?)?;
    let last_word = spoken.text.rfind(' ').map_or(0, |at| at + 1)..spoken.text.len();
    Some([first, transcript.cite(turn, last_word).and_then(|end| seconds(&end.time?)).unwrap_or(first)])
}
