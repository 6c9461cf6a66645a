//! The session's recap: its properties and notices, and each section in its place.

use debrief_campaign::Record;
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::{self, Heading, paragraphs};
use debrief_campaign::plan::scribe::Scribe;
use debrief_campaign::plan::template::{Template, property, property_list};
use debrief_campaign::record::Written;
use debrief_notes::markdown::frontmatter::Value;
use debrief_notes::markdown::{escape, outline, splice};
use debrief_text::language::Phrase;

use super::record::source_property;
use super::sections::Sections;
use super::{Session, Writer};

const LEFT_OUT_WHEN_EMPTY: [Phrase; 3] = [Phrase::Story, Phrase::Stopped, Phrase::Highlights];

pub fn write(writer: &Writer, session: Session, sources: &[String], scribe: &mut Scribe, draft: &mut Draft) {
    let (header, language) = (writer.header, writer.language);
    let (heading, number) = (header.heading(), header.number.to_string());
    let values =
        [("heading", heading.as_str()), ("title", &header.title), ("session", &number), ("date", &header.date)];
    let skeleton = Template::RECAP.start(&writer.templates(), draft, &values, &properties(writer, session, sources));

    let sections = Sections(writer).all(&session.reading.transcript(session.input).warnings);
    let mut text = with_notices(writer, &skeleton);
    for (placeholder, phrase, body) in &sections {
        let is_left_out = body.is_empty() && LEFT_OUT_WHEN_EMPTY.contains(phrase);
        if !skeleton.contains(placeholder) && !is_left_out {
            text = Heading::new(*phrase, language).ensure(&text).0;
        }
    }
    // From the end, so that neither a scene's title nor a claim is ever taken for a section or a placeholder.
    for (placeholder, phrase, body) in sections.into_iter().rev() {
        // Without a model nobody knows that there was none, so the section waits for the GM.
        let says_none = body.is_empty() && writer.accepted.model.is_some() && !LEFT_OUT_WHEN_EMPTY.contains(&phrase);
        let body = if says_none { language.say(Phrase::Nothing).to_owned() } else { body };
        text = match text.find(placeholder).filter(|_| skeleton.contains(placeholder)) {
            Some(at) => splice::replace(&text, at..at + placeholder.len(), &body),
            None => Heading::new(phrase, language).append(&text, &body),
        };
    }
    let text = writer.tidied(writer.linked(&text, &writer.recap));
    let earlier = draft.text(&writer.recap);
    let summary = if earlier.is_some() { language.say(Phrase::Redone) } else { "" };
    let text = scribe.merge((Record::RECAP, Written::WHOLE), &writer.recap, earlier, &text);
    draft.write(&writer.recap, text, summary);
}

fn is_outline(writer: &Writer) -> bool {
    !writer.accepted.scenes.is_empty()
}

fn properties(writer: &Writer, session: Session, sources: &[String]) -> Vec<(&'static str, Value)> {
    let (header, context) = (writer.header, &writer.campaign.context);
    let system = [&context.system, &context.edition].into_iter().flatten().fold(String::new(), |system, part| {
        if system.contains(part.as_str()) { system } else { format!("{system} {part}") }
    });
    let unlisted = session.reading.unlisted_characters();
    vec![
        ("session", Value::Text(header.number.padded(1))),
        ("date", property(Some(&header.date))),
        ("system", property(Some(&system))),
        ("players_present", property_list(session.reading.cast.players_present())),
        (
            debrief_campaign::UNLISTED_CHARACTERS,
            if unlisted.is_empty() { Value::Null } else { property_list(unlisted) },
        ),
        ("source", source_property(sources)),
        ("source_hash", Value::Text(session.reading.source_hash.clone())),
        ("reconstructed_from_memory", property(header.from_memory.then_some("true"))),
        ("model", property(writer.accepted.model.as_deref())),
        ("outline", property(is_outline(writer).then_some("true"))),
    ]
}

/// Says under the title how far the recap can be trusted.
fn with_notices(writer: &Writer, text: &str) -> String {
    let notice = |callout: &str, phrase| {
        let mark = if writer.campaign.context.obsidian { callout } else { "" };
        format!("> {mark}{}", writer.language.say(phrase))
    };
    let from_memory = writer.header.from_memory.then(|| notice("[!warning] ", Phrase::FromMemory));
    let notices =
        paragraphs(from_memory.into_iter().chain(is_outline(writer).then(|| notice("[!info] ", Phrase::IsOutline))));
    match outline::sections(text).first().filter(|section| section.level == 1) {
        Some(title) => splice::insert_block(text, title.heading.end, &notices),
        None => {
            let title = format!("# {}", escape::heading(&writer.header.heading()));
            splice::insert_block(text, blocks::body(text).start, &paragraphs([title, notices]))
        }
    }
}
