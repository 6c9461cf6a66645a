//! Version 1 kept no record. It cited by footnotes, whose labels were fingerprints of their lines as drafted, and a
//! record is worked out from those.

use debrief_notes::markdown::merge::Base;
use debrief_notes::markdown::{self, frontmatter, outline};
use debrief_notes::vault::{Note, Vault};
use debrief_text::language::Phrase;
use hashbrown::HashSet;

use crate::plan::blocks::{self, wording};
use crate::plan::footnotes::{definition, definitions, is_as_drafted, references};
use crate::plan::scribe::BLOCK;
use crate::record::{Sketch, Written};
use crate::review::{ItemDecision, item_id};
use crate::{Campaign, Record, Session, SessionNumber, TIMELINE_NOTE};

/// The properties that a redo wrote anew. The others may have been corrected by hand.
const REDONE_PROPERTIES: [&str; 5] = ["source:", "source_hash:", "off_record:", "reconstructed_from_memory:", "model:"];
const CLAIM_KINDS: [&str; 8] = ["event", "lore", "moment", "item", "thread", "flag", "reminders", "notes"];

/// Enough to recognise the recap's transcript by.
pub fn identity(session: &Session, recap: &Note) -> Record {
    let quotes: Vec<_> = definitions(&recap.text).filter_map(|(_, source)| quote(source)).collect();
    Record {
        session: session.number.padded(1),
        source_hash: session.source_hash.clone().unwrap_or_default(),
        sketch: Sketch::of(quotes.iter().map(String::as_str)),
        ..Record::default()
    }
}

/// Adds what the debrief wrote, and what the user has decided by editing it.
pub fn complete(record: &mut Record, recap: &Note, vault: &Vault, campaign: &Campaign) {
    let part = |part: &str, text: String| Written {
        parts: [(part.to_owned(), Base::of(&text).to_string())].into(),
        ..Written::default()
    };
    let (properties, body) = recap.text.split_at(frontmatter::body_start(&recap.text));
    let properties = properties.lines().filter(|line| REDONE_PROPERTIES.iter().any(|key| line.starts_with(key)));
    let properties: String = properties.flat_map(|line| [line, "\n"]).collect();
    let base = format!("---\n{properties}---\n{}", drafted(body, &|_| false));
    record.notes.insert(Record::RECAP.to_owned(), part(Written::WHOLE, base));

    let events: HashSet<_> = body.lines().filter(|line| is_as_drafted(line)).map(wording).collect();
    let timeline = campaign.path(vault, TIMELINE_NOTE);
    for note in vault.notes_under(&campaign.root).filter(|note| note.path != recap.path) {
        if !note.text.contains("[^") && note.path != timeline {
            continue;
        }
        let sessions = blocks::session_blocks(&note.text, &blocks::body(&note.text));
        let own = sessions.iter().find(|(number, _)| Some(number) == record.number().as_ref());
        let Some(block) = own.and_then(|(_, section)| note.text.get(section.body.clone())) else { continue };
        let base = drafted(block, &|line| note.path == timeline && events.contains(&wording(line)));
        // A note that loses its block on a redo would keep its profile, so it only gains and changes lines.
        record.notes.extend((!base.trim().is_empty()).then(|| (note.path.clone(), part(BLOCK, base))));
    }

    let untouched: HashSet<_> = body.lines().filter(|line| is_as_drafted(line)).flat_map(labels).collect();
    let settled = definitions(body).filter(|(label, _)| !untouched.contains(label));
    for quote in settled.filter_map(|(_, source)| quote(source)) {
        let unticked = |kind| (item_id(kind, &quote), ItemDecision { selected: Some(false), ..Default::default() });
        record.decisions.items.extend(CLAIM_KINDS.map(unticked));
    }
    let date = recap.property("date").and_then(|date| date.get(..10)).map(str::to_owned);
    let memory = recap.property("reconstructed_from_memory").map(str::to_owned);
    let fields = [("title", title(recap)), ("date", date), ("from-memory", memory)];
    record.decisions.fields.extend(fields.into_iter().filter_map(|(id, value)| Some((id.to_owned(), value?))));
}

fn labels(line: &str) -> impl Iterator<Item = &str> {
    references(line).map(|(label, _)| label)
}

fn quote(source: &str) -> Option<String> {
    Some(markdown::plain(source.strip_prefix('“')?.rsplit_once('”')?.0))
}

/// Without the `Session 004 —` ahead of it.
fn title(recap: &Note) -> Option<String> {
    let heading = outline::sections(&recap.text).into_iter().find(|section| section.level == 1)?.title;
    let numbered = [" — ", ": ", " - "].iter().find_map(|mark| heading.split_once(mark));
    let numbered = numbered.filter(|(label, _)| SessionNumber::of_heading(label).is_some());
    Some(numbered.map_or(heading.as_str(), |(_, title)| title).to_owned())
}

/// `text` with only the lines that are a debrief's own doing, untouched.
fn drafted(text: &str, is_own: &dyn Fn(&str) -> bool) -> String {
    let lines: Vec<_> = text.lines().collect();
    // A footnote that the user added to no longer ends in its line's number, and keeps its claim too.
    let is_intact = |label: &str| {
        definitions(text).all(|(own, source)| own != label || source.ends_with(|c: char| c.is_ascii_digit()))
    };
    let is_claim = |line: &str| is_own(line) || (is_as_drafted(line) && labels(line).all(is_intact));
    let claims = lines.iter().filter(|line| definition(line).is_none());
    let (dropped, kept): (Vec<&str>, Vec<&str>) = claims.partition(|line| is_claim(line));
    let is_cited = |lines: &[&str], label: &str| lines.iter().any(|line| labels(line).any(|own| own == label));
    let is_rule = |at: usize| lines.get(at).is_some_and(|line| line.starts_with("| ---"));
    let is_frame = |at: usize| is_rule(at) || is_rule(at + 1);
    let heads_only_drafts = |at: usize| {
        let below = (at + 1..lines.len()).take_while(|&at| !lines[at].starts_with('#'));
        let mut claims = below.filter(|&at| !lines[at].trim().is_empty() && !is_frame(at)).peekable();
        claims.peek().is_some() && claims.all(|at| is_claim(lines[at]))
    };
    let is_drafted = |(at, line): &(usize, &&str)| match definition(line) {
        Some((label, _)) => is_cited(&dropped, label) && !is_cited(&kept, label),
        None => {
            let words = line.rsplit_once("] ").map_or(**line, |(_, words)| words);
            let is_fixed =
                [Phrase::Nothing, Phrase::WithoutModel, Phrase::FromMemory].iter().any(|it| it.matches(words));
            let is_section = line.strip_prefix("## ").is_some_and(|title| !Phrase::meanings(title).is_empty());
            let is_header = line.starts_with("### ") || is_frame(*at);
            let is_title = line.starts_with("# ");
            line.trim().is_empty()
                || is_claim(line)
                || is_fixed
                || is_section
                || is_title
                || (is_header && heads_only_drafts(*at))
        }
    };
    lines.iter().enumerate().filter(is_drafted).flat_map(|(_, line)| [line, "\n"]).collect()
}
