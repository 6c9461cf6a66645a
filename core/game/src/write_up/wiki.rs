//! The lines of the wiki that the model compares the session with.

use std::ops::Range;

use debrief_campaign::SessionNumber;
use debrief_campaign::findings::NoteLine;
use debrief_campaign::plan::entries::entries;
use debrief_llm::tokens;
use debrief_notes::markdown::{self, address, lines::lines, outline};
use debrief_notes::vault::basename;

use super::briefing::Briefing;

const RECAPS: usize = 2;
const TIMELINE_LINES: usize = 20;
const LONGEST_LINE: usize = 400;

pub struct Wiki<'a> {
    briefing: &'a Briefing<'a>,
    session: &'a SessionNumber,
    /// Those that the model was shown.
    pub lines: Vec<NoteLine>,
}

impl<'a> Wiki<'a> {
    pub fn new(briefing: &'a Briefing<'a>, session: &'a SessionNumber) -> Self {
        Self { briefing, session, lines: Vec::new() }
    }

    /// The notes of whoever and whatever comes up, then what happened lately.
    pub fn excerpts(&mut self, budget: usize) -> String {
        let found = self.briefing.offline.entities.iter();
        let paths: Vec<_> = found.filter_map(|entity| entity.known.as_ref().or(entity.maybe.as_ref())).collect();
        let mut text = String::new();
        for (path, left) in paths.iter().zip((1..=paths.len()).rev()) {
            let lines = fit(self.read(path, None), (budget * 2 / 3).saturating_sub(tokens(&text)) / left);
            text += &self.show(address::split(path).1, lines);
        }
        let history = self.history(budget.saturating_sub(tokens(&text)));
        text + &history
    }

    /// The end of the timeline, and the last recaps before this session.
    fn history(&mut self, budget: usize) -> String {
        let table = self.briefing.table;
        let mut timeline = self.read(&table.campaign.timeline(table.vault), None);
        timeline.reverse();
        timeline.truncate(TIMELINE_LINES);
        let mut timeline = fit(timeline, budget / 3);
        timeline.reverse();
        let mut history = self.show(None, timeline);

        let earlier: Vec<_> = table.campaign.sessions.iter().filter(|recap| recap.number < *self.session).collect();
        let recaps = &earlier[earlier.len().saturating_sub(RECAPS)..];
        for (recap, left) in recaps.iter().zip((1..=recaps.len()).rev()) {
            let is_log = table.campaign.sessions.iter().filter(|other| other.path == recap.path).count() > 1;
            let lines = self.read(&recap.path, is_log.then_some(&recap.number));
            let lines = fit(lines, budget.saturating_sub(tokens(&history)) / left);
            history += &self.show(None, lines);
        }
        history
    }

    /// The lines that state something, as plain text; with `only`, just those of that session's section.
    fn read(&self, path: &str, only: Option<&SessionNumber>) -> Vec<NoteLine> {
        let (path, heading) = address::split(path);
        let text = self.briefing.table.vault.note(path).map_or("", |note| &note.text);
        let own = heading.map_or(Some(0..text.len()), |heading| Some(address::section(text, heading)?.body));
        let own = own.unwrap_or_default();
        let sections = outline::sections(text);
        let numbered =
            sections.iter().filter_map(|section| Some((SessionNumber::of_heading(&section.title)?, section.range())));
        let numbered = numbered.chain(entries(text, &own).into_iter().map(|entry| (entry.number, entry.range)));
        // What an earlier debrief of this very session wrote must not make its findings look like old news.
        let (wanted, later): (Vec<_>, Vec<_>) = numbered
            .filter(|(number, _)| Some(number) == only || number >= self.session)
            .partition(|(number, _)| Some(number) == only);
        let within = |ranges: &[(SessionNumber, Range<usize>)], at| ranges.iter().any(|(_, range)| range.contains(&at));

        let is_recap = self.briefing.table.campaign.sessions.iter().any(|session| session.path == path);
        let body_start = markdown::frontmatter::body_start(text);
        let mut in_code = false;
        let mut kept = Vec::new();
        for (number, line) in (1..).zip(lines(text)) {
            let written = line.text.trim();
            // A recap's properties name the players, and say nothing of the story.
            if is_recap && line.start < body_start {
                continue;
            }
            in_code ^= written.starts_with("```");
            if in_code
                || !own.contains(&line.start)
                || within(&later, line.start)
                || (only.is_some() && !within(&wanted, line.start))
                || !states_something(written)
            {
                continue;
            }
            let plain: String = markdown::plain(written).trim().chars().take(LONGEST_LINE).collect();
            kept.extend((!plain.is_empty()).then(|| NoteLine { path: path.to_owned(), line: number, text: plain }));
        }
        kept
    }

    fn show(&mut self, heading: Option<&str>, lines: Vec<NoteLine>) -> String {
        let title = lines.first().map(|line| heading.unwrap_or(basename(&line.path)));
        let mut text = title.map(|title| format!("# {title}\n")).unwrap_or_default();
        for line in lines {
            text.extend([&line.text, "\n"]);
            self.lines.push(line);
        }
        text
    }
}

fn fit(mut lines: Vec<NoteLine>, budget: usize) -> Vec<NoteLine> {
    let mut taken = lines.first().map_or(0, |line| tokens(basename(&line.path)) + 3);
    lines.retain(|line| {
        taken += tokens(&line.text) + 1;
        taken <= budget
    });
    lines
}

/// Not a footnote, an empty property, bookkeeping, or a heading that only names a section.
fn states_something(line: &str) -> bool {
    let is_bookkeeping = ["[^", "```", "- campaign/", "> [!info]"].iter().any(|start| line.starts_with(start));
    let is_bare_heading =
        line.starts_with('#') && SessionNumber::of_heading(line.trim_start_matches(['#', ' '])).is_none();
    line.contains(char::is_alphanumeric) && !line.ends_with(':') && !is_bookkeeping && !is_bare_heading
}
