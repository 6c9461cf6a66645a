//! From a working conversation, a note on the work and a comment for its ticket.

mod carry;
mod comment;
mod consult;
mod drafted;
mod entries;
mod merge;
mod note;
mod offline;
mod place;
mod supersede;

use debrief_campaign::audience::{Cleared, Public, Source, Span};
use debrief_campaign::plan::footnotes::shortened;
use debrief_campaign::plan::{Draft, ReportSection};
use debrief_campaign::review::{Decisions, Field, FieldKind, Job, Review, Sieve};
use debrief_llm::{Asked, Consults, Gate};
use debrief_notes::vault::Vault;
use debrief_text::language::Language;
use debrief_text::problem::Result;
use debrief_transcript::chat::mask;
use debrief_transcript::{SourceFile, Transcript};
use serde::Deserialize;
use tsify::Tsify;

use self::entries::Summary;
use self::place::Work;

/// With its `…`, a shortened title stays under 80.
const TITLE_CHARS: usize = 78;

#[derive(Debug, Deserialize, Tsify)]
pub struct StartSummary {
    pub sources: Vec<SourceFile>,
    /// Pasted text may be bare notes, where a file must be a conversation.
    pub pasted: bool,
    pub project: String,
    /// `YYYY-MM-DD`
    pub today: String,
}

pub fn start_summary(request: StartSummary) -> Result<Box<dyn Consults>> {
    let transcript = Transcript::read_conversation(&request.sources, request.pasted)?;
    let source = Source::new(transcript, request.sources.into_iter().map(|source| source.path).collect());
    let job = WorkSummary { source, project: request.project, today: request.today, draft: None, consulted: None };
    Ok(Box::new(job))
}

struct WorkSummary {
    source: Source,
    project: String,
    today: String,
    /// The offline draft, and what was hidden when it was made.
    draft: Option<(Summary, Vec<Span>)>,
    consulted: Option<(Summary, Vec<Span>)>,
}

struct Outcome {
    review: Review,
    data: serde_json::Value,
}

impl WorkSummary {
    /// The model's, unless it read what has been put off the record since.
    fn summary(&mut self, transcript: &Cleared) -> Summary {
        if let Some((summary, _)) = self.consulted.as_ref().filter(|(_, hidden)| !transcript.hides_more_than(hidden)) {
            return summary.clone();
        }
        let current = self.draft.take().filter(|(_, hidden)| hidden == transcript.hidden());
        let draft = current.unwrap_or_else(|| (offline::draft(transcript), transcript.hidden().to_vec()));
        let mut summary = self.draft.insert(draft).0.clone();
        if self.consulted.is_some() {
            summary.warnings.push(
                "The model had read what is now off the record, so this is the offline draft. Ask it again.".into(),
            );
        }
        summary
    }

    fn settle(&mut self, vault: &Vault, decisions: &Decisions) -> Outcome {
        let transcript = self.source.cleared(vault, decisions);
        let found = self.summary(&transcript);
        let (mut groups, accepted) = entries::settle(&mut Sieve::new(decisions, Some(&transcript)), &found);
        let last_date = transcript.chat.as_ref().and_then(|chat| chat.last_date()).or(transcript.date.as_deref());
        let work = Work {
            project: decisions.typed("project").unwrap_or_else(|| self.project.clone()),
            ticket: decisions.typed("ticket"),
            date: decisions.typed("date").unwrap_or_else(|| last_date.unwrap_or(&self.today).to_owned()),
            title: shortened(&mask(&decisions.typed("title").unwrap_or(found.title)), TITLE_CHARS),
        };

        let mut draft = Draft::new(vault);
        let mut sections = note::sections(&accepted, &work, vault, &transcript);
        let existing = work.existing_note(vault);
        drafted::drop_known(existing.map_or("", |note| &note.text), &mut sections);
        let path = existing.map_or_else(|| draft.free_path(&work.stem(vault), '_', "md"), |note| note.path.clone());
        let mut questions = Vec::new();
        let to_paste = sections.iter().filter(|section| section.is_for_pasting()).rev();
        let mut to_paste: Vec<_> =
            to_paste.map(|section| (section, Public::of_draft(&section.body(), vault))).collect();
        match existing {
            Some(note) => {
                let merged = merge::merge(&note.text, &sections, decisions);
                questions.extend(merged.question);
                let public = Public::of_draft(&merged.text, vault);
                for (section, text) in &mut to_paste {
                    let kept = public.as_ref().with(section.heading);
                    let kept = kept.map(|(note, heading)| merge::current(note, heading).map(str::to_owned));
                    kept.each().for_each(|kept| *text = kept);
                }
                let is_same = merged.text == note.text;
                draft.write(
                    &path,
                    if is_same { merged.text } else { drafted::remember(&merged.text, &sections) },
                    "merged",
                );
            }
            None => {
                let text = note::fresh(&work, &sections, accepted.model.as_deref());
                draft.write(&path, drafted::remember(&text, &sections), "");
            }
        }
        groups.extend(supersede::offer(&work, &path, &transcript, vault, decisions, &mut draft));

        let warnings = transcript.warnings.iter().chain(&found.warnings).chain(&draft.warnings).cloned().collect();
        let heading = format!("Work summary for {}", work.project);
        let title = format!("Work summary {}: {path}", if existing.is_some() { "updated" } else { "created" });
        let mut plan = draft.into_plan(heading.clone(), title, Language::English);
        plan.report.sections.extend(to_paste.iter().map(|(section, text)| ReportSection {
            heading: section.title(),
            lines: Vec::new(),
            copy: Some(text.clone()),
        }));

        let body = |heading| to_paste.iter().find(|(section, _)| section.heading == heading).map(|(_, text)| text);
        let data = serde_json::json!({
            "path": path,
            "created": existing.is_none(),
            "title": work.title,
            "date": work.date,
            "ticketComment": body(note::TICKET_COMMENT),
            "prSummary": body(note::PR_SUMMARY),
        });
        let fields = vec![
            Field::new("title", "Title", FieldKind::Text, &work.title),
            Field { error: work.project_fault(), ..Field::new("project", "Project", FieldKind::Text, &work.project) },
            Field::new("ticket", "Ticket", FieldKind::Text, work.ticket.as_deref().unwrap_or_default()),
            Field::date("date", "Date", &work.date),
        ];
        let key = format!("summary:{}", transcript.hash);
        Outcome {
            review: Review { heading, key, warnings, fields, questions, groups, plan, ..Review::default() },
            data,
        }
    }
}

impl Job for WorkSummary {
    fn review(&mut self, vault: &Vault, decisions: &Decisions) -> Result<Review> {
        Ok(self.settle(vault, decisions).review)
    }

    fn source(&self) -> Option<&Source> {
        Some(&self.source)
    }

    fn data(&mut self, vault: &Vault, decisions: &Decisions) -> Result<serde_json::Value> {
        Ok(self.settle(vault, decisions).data)
    }
}

impl Consults for WorkSummary {
    fn consult(&mut self, vault: &Vault, decisions: &Decisions, gate: &mut Gate) -> Asked<()> {
        let transcript = self.source.cleared(vault, decisions);
        let summary = gate.open(&gate.transcript(&transcript)?, consult::ask)?;
        self.consulted = Some((summary, transcript.hidden().to_vec()));
        Ok(())
    }
}
