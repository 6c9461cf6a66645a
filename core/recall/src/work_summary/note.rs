//! The summary's sections, and a new note made of them.

use debrief_campaign::plan::template::property;
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::link::{Linker, links_in};
use debrief_notes::markdown::{escape, file_name};
use debrief_notes::vault::{Vault, basename};
use debrief_text::artifacts::{self, Kind};
use debrief_transcript::Transcript;

use super::comment;
use super::entries::{Part, Summary};
use super::place::{NOTE_TYPE, Work};

pub const CONTEXT: &str = "Context";
pub const ISSUE: &str = "Issue";
pub const SOLUTION: &str = "Solution";
pub const STEPS: &str = "Steps Taken";
pub const PR_SUMMARY: &str = "PR Summary";
pub const TICKET_COMMENT: &str = "Ticket Comment";
pub const NOTHING: &str = "None.";
const MOST_REFERENCES: usize = 20;

pub struct Section {
    pub heading: &'static str,
    ticket: Option<String>,
    /// Markdown: list items, paragraphs and fences. A numbered item starts `1. ` until it is placed.
    pub blocks: Vec<String>,
}

impl Section {
    pub fn title(&self) -> String {
        self.ticket.as_ref().map_or(self.heading.to_owned(), |ticket| format!("{}: {ticket}", self.heading))
    }

    pub fn body(&self) -> String {
        if self.blocks.is_empty() { NOTHING.to_owned() } else { joined(&self.blocks, 1) }
    }

    pub fn whole(&self) -> String {
        format!("## {}\n\n{}", escape::heading(&self.title()), self.body())
    }

    pub fn is_for_pasting(&self) -> bool {
        matches!(self.heading, PR_SUMMARY | TICKET_COMMENT)
    }
}

/// Items and quoted lines stand together, other blocks a blank line apart. Numbered items count from `first`.
pub fn joined(blocks: &[String], first: usize) -> String {
    let mut text = String::new();
    let mut number = first;
    let mut previous = "";
    for block in blocks {
        let continues = ["- ", "1. ", ">"].iter().any(|mark| block.starts_with(mark) && previous.starts_with(mark));
        text.push_str(if text.is_empty() {
            ""
        } else if continues {
            "\n"
        } else {
            "\n\n"
        });
        match block.strip_prefix("1. ") {
            Some(item) => {
                text.push_str(&format!("{number}. {item}"));
                number += 1;
            }
            None => text.push_str(block),
        }
        previous = block;
    }
    text
}

pub fn sections(summary: &Summary, work: &Work, vault: &Vault, transcript: &Transcript) -> Vec<Section> {
    let each = |part, mark: &str| {
        summary.texts(part).map(|text| format!("{mark}{}", escape::technical(text))).collect::<Vec<_>>()
    };
    let paragraph = |part, label: &str| {
        let sentences = each(part, "");
        Vec::from_iter((!sentences.is_empty()).then(|| format!("{label}{}", sentences.join(" "))))
    };
    let errors = summary.texts(Part::Error).map(escape::fenced);
    let reproduction =
        [each(Part::Reproduction, "1. "), paragraph(Part::Environment, "**Environment at the time:** ")].concat();
    let sections = [
        (CONTEXT, Some(paragraph(Part::Context, ""))),
        (ISSUE, Some(paragraph(Part::Symptom, "").into_iter().chain(errors).collect())),
        ("Reproduction", Some(reproduction).filter(|blocks| !blocks.is_empty())),
        (SOLUTION, Some(paragraph(Part::Solution, ""))),
        ("Decision Log", Some(decisions(summary))),
        (STEPS, Some(each(Part::Step, "1. "))),
        ("Files Changed", Some(each(Part::File, "- "))),
        ("Knowledge Gained", Some(each(Part::Knowledge, "- "))),
        ("Open Questions / Follow-ups", Some(each(Part::FollowUp, "- [ ] "))),
        ("References", Some(references(transcript, vault))),
        (PR_SUMMARY, comment::pr_summary(summary, work)),
        (TICKET_COMMENT, Some(comment::ticket_comment(summary))),
    ];
    let section = |(heading, blocks): (_, Option<_>)| {
        Some(Section { heading, ticket: work.ticket.clone().filter(|_| heading == TICKET_COMMENT), blocks: blocks? })
    };
    sections.into_iter().filter_map(section).collect()
}

fn decisions(summary: &Summary) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for (part, claim) in &summary.entries {
        let text = || escape::technical(&claim.text);
        match (part, items.last_mut()) {
            (Part::Considered, _) => items.push(format!("- **Considered:** {}", text())),
            (Part::Chose, _) => items.push(format!("- **Chose:** {}", text())),
            (Part::RejectedBecause, Some(item)) => item.push_str(&format!("\n  - **Rejected because:** {}", text())),
            (Part::Because, Some(item)) => item.push_str(&format!("\n  - **Because:** {}", text())),
            _ => {}
        }
    }
    items
}

/// The addresses that the conversation gives, and the notes that it links to which exist.
fn references(transcript: &Transcript, vault: &Vault) -> Vec<String> {
    let texts = || transcript.turns.iter().map(|turn| turn.text.as_str());
    let urls = texts()
        .filter(|text| text.contains("://"))
        .flat_map(artifacts::find)
        .filter(|artifact| artifact.kind == Kind::Url && !is_local(artifact.text));
    let mut found: Vec<_> = urls.map(|url| escape::technical(url.text)).collect();
    let targets: Vec<_> = texts().filter(|text| text.contains("[[")).flat_map(links_in).collect();
    if !targets.is_empty() {
        let linker = Linker::new(Vec::new(), vault.paths(), vault.preferences.markdown_links);
        let paths = targets.iter().filter_map(|link| linker.resolver().resolve(&link.target, ""));
        found.extend(paths.map(|path| linker.link_to(path, basename(path), "")));
    }
    let mut seen = hashbrown::HashSet::new();
    found
        .iter()
        .filter(|reference| seen.insert(*reference))
        .take(MOST_REFERENCES)
        .map(|reference| format!("- {reference}"))
        .collect()
}

/// Such an address is part of the work, and leads a reader nowhere.
fn is_local(url: &str) -> bool {
    let host = url.split_once("://").and_then(|(_, rest)| rest.split(['/', ':']).next()).unwrap_or_default();
    !host.contains('.') || ["127.0.0.1", "0.0.0.0"].contains(&host)
}

pub fn fresh(work: &Work, sections: &[Section], model: Option<&str>) -> String {
    let properties: Properties = [
        ("type", property(Some(NOTE_TYPE))),
        ("project", property(Some(&file_name::slug(&work.project)))),
        ("ticket", property(work.ticket.as_deref())),
        ("date", property(Some(&work.date))),
        ("status", property(Some("active"))),
        ("superseded_by", Value::Null),
        ("tags", Value::List(work.tags().into_iter().map(Value::Text).collect())),
    ]
    .into_iter()
    .chain(model.map(|name| ("model", property(Some(name)))))
    .collect();
    let notice = if model.is_none() {
        "> [!info] Drafted without a language model, in the conversation's own words.\n\n"
    } else {
        ""
    };
    let body: Vec<_> = sections.iter().map(Section::whole).collect();
    format!(
        "{}\n# {}\n\n{notice}{}\n",
        frontmatter::render(&properties),
        escape::heading(&work.title),
        body.join("\n\n")
    )
}
