//! What the user reads once a debrief is written.

use debrief_campaign::findings::Findings;
use debrief_campaign::plan::{Draft, Plan, Report, ReportLine, ReportSection};
use debrief_text::language::Phrase;

use super::header::Header;

pub fn plan(draft: Draft, header: &Header, accepted: &Findings) -> Plan {
    let language = header.language;
    let title = language.fill(Phrase::DebriefComplete, header.label());
    let mut plan = draft.into_plan(format!("Debrief of session {}", header.number), title, language);

    let flags = accepted.flags.iter().map(|flag| match &flag.against {
        Some(note) => format!("{} ({}, {} {})", flag.claim.text, note.path, language.say(Phrase::Line), note.line),
        None => flag.claim.text.clone(),
    });
    plan.report.list(language.say(Phrase::Flags), flags);
    plan.report.list(language.say(Phrase::Reminders), accepted.reminders.iter().map(|claim| claim.text.clone()));
    let threads =
        accepted.threads.iter().map(|thread| format!("{} ({})", thread.name, language.say(thread.change.phrase())));
    let nothing = accepted.threads.is_empty().then(|| language.say(Phrase::Nothing).to_owned());
    plan.report.list(language.say(Phrase::Threads), threads.chain(nothing));
    plan
}

pub fn marked(draft: Draft, header: &Header) -> Plan {
    let title = format!("What is off the record is out of session {}", header.number);
    draft.into_plan(format!("Off-record marks in session {}", header.number), title, header.language)
}

pub fn already_debriefed(header: &Header, recap: &str) -> Report {
    let lines = vec![ReportLine { path: Some(recap.to_owned()), text: "left as it is".to_owned() }];
    Report {
        title: format!("This was debriefed before, as session {}", header.number),
        sections: vec![ReportSection { heading: "Its recap".to_owned(), lines, copy: None }],
    }
}
