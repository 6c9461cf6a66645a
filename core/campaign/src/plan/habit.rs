//! Where and how a note records what happens in play, judged from what it does already.

use std::ops::Range;

use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::markdown::private::{Privacy, is_secrets_title};
use debrief_notes::markdown::{escape, splice};
use debrief_text::has_any;
use debrief_text::language::{Phrase, fold};

use super::blocks::{self, Heading, SessionBlock, session_blocks};
use super::entries::{self, Form, entries};
use crate::SessionNumber;

/// A heading with one of these is for play even while it is empty. A plain `History` is more often a backstory.
const OF_PLAY: &str = "session sessions appearances interactions meetings visits rencontres visites begegnungen";
/// What has not happened yet.
const AHEAD: &str = "upcoming future next planned plan plans prep expected venir avenir kommende zukunft proximo \
    proximos proxima futuro prossimi prossima przyszlosc nadchodzace";
/// What closes a note. Such a section may list sessions, but as sources or for the GM alone.
const BACK_MATTER: &str = "source sources references related links backlinks gm dm secret secrets";
/// These may go by session too, but follow one matter.
const ASIDES: &str = "quest quests hook hooks questions rumours rumors relationships inventory";

/// The part of a note that a session's share goes into.
pub struct Spot {
    /// The note, which may have gained a heading.
    text: String,
    region: Range<usize>,
    /// Of a block with no others beside it.
    level: usize,
    /// None where sessions have headings.
    form: Option<Form>,
}

impl Spot {
    /// In the note of a person, a place or a group. `heading` is made only if the note has nothing of the kind.
    pub fn in_profile(text: &str, heading: Heading) -> Self {
        if let Some(section) = heading.find(text).or_else(|| play_section(text)) {
            return Self::within(text, section.body, section.level + 1);
        }
        let sections = outline::sections(text);
        let parts: Vec<_> = outermost(text, &sections).collect();
        let mut loose = parts.iter().filter(|it| SessionNumber::of_heading(&it.title).is_some() && !is_apart(it));
        if let Some(first) = loose.next() {
            return Self::within(text, first.heading.start..loose.next_back().unwrap_or(first).body.end, first.level);
        }
        let opening = blocks::body(text).start..parts.first().map_or(text.len(), |first| first.heading.start);
        if stand_alone(text, &opening) {
            return Self::within(text, opening, 2);
        }
        let closing = parts.iter().rev().take_while(|section| has_any(&section.title, BACK_MATTER)).last();
        let (text, body, level) = match closing.filter(|section| section.level == 2) {
            Some(closing) => {
                let title = heading.custom.map_or_else(|| heading.language.say(heading.phrase).into(), escape::heading);
                let at = splice::prose_end(text, blocks::body(text).start..closing.heading.start);
                heading.ensure(&splice::insert_block(text, at, &format!("## {title}")))
            }
            None => heading.ensure(text),
        };
        Self::within(&text, body, level + 1)
    }

    /// In `text` that is one entity's section of a shared note, where a heading for each session would swamp the rest.
    pub fn in_section(text: &str, label: String) -> Self {
        let sections = outline::sections(text);
        let own = sections.first().map_or(0..text.len(), |section| section.body.clone());
        let spot = match play_section(text).filter(|section| section.heading.start >= own.start) {
            Some(section) => Self::within(text, section.body, section.level + 1),
            None if sections.iter().any(|it| is_secrets_title(&it.title)) || session_blocks(text, &own).is_empty() => {
                Self::within(text, own.start..sections.get(1).map_or(own.end, |next| next.heading.start), 6)
            }
            None => Self::within(text, own, 6),
        };
        let has_blocks = !session_blocks(text, &spot.region).is_empty();
        Self { form: spot.form.clone().or_else(|| (!has_blocks).then(|| Form::bold_item(label))), ..spot }
    }

    pub fn has(&self, number: &SessionNumber) -> bool {
        entries(&self.text, &self.region).iter().any(|entry| entry.number == *number)
            || session_blocks(&self.text, &self.region).iter().any(|(own, _)| own == number)
    }

    /// In a timeline, apart from what is yet to come.
    pub fn in_timeline(text: &str) -> Self {
        let (sections, mut region) = (outline::sections(text), blocks::body(text));
        // A day of play may be called `The next morning`.
        let is_ahead = |section: &&Section| {
            let title = fold(&section.title);
            let is_later = title.contains("next") && !title.contains("next session") && !title.ends_with("next");
            let is_part = !is_title(text, section) && SessionNumber::of_heading(&section.title).is_none();
            is_part && (has_any(&section.title, AHEAD) && !is_later || is_secrets_title(&section.title))
        };
        let mut level = 2;
        for ahead in sections.iter().filter(is_ahead) {
            let after = ahead.body.end..region.end;
            if ahead.heading.start < region.start {
                continue;
            }
            if sessions_in(text, &after) > 0 {
                region = after;
            } else {
                (region.end, level) = (ahead.heading.start, ahead.level);
                break;
            }
        }
        let names_session = |it: &&Section| SessionNumber::labelled(&it.title).is_some() && !is_ahead(it);
        let last = sections.iter().filter(|it| region.contains(&it.heading.start)).rfind(names_session);
        Self::within(text, region, last.map_or(level, |last| last.level.max(level)))
    }

    fn within(text: &str, region: Range<usize>, level: usize) -> Self {
        let has_blocks = !session_blocks(text, &region).is_empty();
        let form = Form::of(entries(text, &region)).filter(|_| !has_blocks);
        Self { text: text.to_owned(), region, level: level.min(6), form }
    }

    /// `label` with its number padded as the sessions here have it, and `S` for `Session` where they write that.
    pub fn label(&self, label: &str, number: &SessionNumber) -> String {
        let titles = session_blocks(&self.text, &self.region).into_iter().map(|(_, block)| block.title);
        let lines = entries(&self.text, &self.region).into_iter().map(|entry| entry.form.label);
        let others: Vec<_> = if self.form.is_some() { lines.collect() } else { titles.collect() };
        let spelling = |other: &String| {
            let (word, rest) = other.split_at(other.find(|c: char| c.is_ascii_digit())?);
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let is_word =
                matches!(word, "S" | "") || word.starts_with(char::is_uppercase) && Phrase::Session.matches(word);
            is_word.then(|| (word.to_owned(), if rest.starts_with('0') { digits } else { 1 }))
        };
        let spellings: Vec<_> = others.iter().filter_map(spelling).collect();
        // `12` does not show whether a smaller number would be padded.
        let digits = spellings.iter().map(|(_, digits)| *digits).max().unwrap_or(1);
        spellings.last().map_or_else(|| label.to_owned(), |(word, _)| format!("{word}{}", number.padded(digits)))
    }

    /// The session's share as a line, where the others have one. `label` is Markdown.
    pub fn entry(&self, label: &str, items: &[String]) -> Option<String> {
        self.form.as_ref().map(|form| form.write(label, items))
    }

    pub fn place_entry(&self, number: &SessionNumber, entry: &str) -> String {
        entries::place(&self.text, self.region.clone(), &entries(&self.text, &self.region), number, entry)
    }

    pub fn place_block(&self, block: &SessionBlock) -> String {
        block.place(&self.text, self.region.clone(), self.level)
    }
}

/// The section in which a note tells of its sessions: best one that says so and has some.
pub fn play_section(text: &str) -> Option<Section> {
    let sections = outline::sections(text);
    let apart: Vec<_> = sections.iter().filter(|it| is_apart(it) && !is_title(text, it)).map(Section::range).collect();
    let blocks = session_blocks(text, &blocks::body(text));
    let is_candidate = |section: &&Section| {
        let is_query = text.get(section.body.clone()).is_some_and(|body| body.trim_start().starts_with("```"));
        let mut around = apart.iter().cloned().chain(blocks.iter().map(|(_, block)| block.range()));
        !(is_query || is_title(text, section) || around.any(|range| range.contains(&section.heading.start)))
    };
    let ranked = sections.iter().filter(is_candidate).map(|section| {
        let sessions = sessions_in(text, &section.body);
        let says_so = has_any(&section.title, OF_PLAY) && !section.title.contains(|c: char| c.is_ascii_digit());
        ((says_so && sessions > 0, sessions, says_so), section)
    });
    // Of equals the last, which is the innermost.
    let best = ranked.filter(|((_, sessions, says_so), _)| *sessions > 0 || *says_so).max_by_key(|(rank, _)| *rank);
    best.map(|(_, section)| section.clone())
}

/// Whether the note has a heading or a line for a session that was played.
pub fn lists_sessions(text: &str) -> bool {
    sessions_in(text, &Spot::in_timeline(text).region) > 0
}

/// Whether `region` has lines for sessions that no label above them makes into plans, and that are not private.
fn stand_alone(text: &str, region: &Range<usize>) -> bool {
    entries(text, region).first().is_some_and(|first| {
        let above = text.get(region.start..first.range.start).unwrap_or_default().trim_end();
        let is_hidden = Privacy::default()
            .private_parts(text)
            .iter()
            .any(|part| part.start < region.end && part.end > first.range.start);
        !above.ends_with([':', '*']) && !is_hidden
    })
}

fn sessions_in(text: &str, region: &Range<usize>) -> usize {
    session_blocks(text, region).len() + entries(text, region).len()
}

fn is_apart(section: &Section) -> bool {
    let is_block = SessionNumber::of_heading(&section.title).is_some();
    is_secrets_title(&section.title)
        || has_any(&section.title, "prep plan planned")
        || !is_block && [AHEAD, BACK_MATTER, ASIDES].iter().any(|words| has_any(&section.title, words))
}

/// The one heading over all of a note.
fn is_title(text: &str, section: &Section) -> bool {
    let before = text.get(blocks::body(text).start..section.heading.start).unwrap_or_default();
    section.level == 1 && section.body.end == text.len() && !before.starts_with('#') && !before.contains("\n#")
}

/// The sections that are in no other, but for the note's title.
fn outermost<'a>(text: &'a str, sections: &'a [Section]) -> impl Iterator<Item = &'a Section> {
    let mut covered = 0;
    sections.iter().filter(move |section| {
        let is_outer = section.heading.start >= covered && !is_title(text, section);
        covered = if is_outer { section.body.end } else { covered };
        is_outer
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use debrief_text::language::Language;

    /// The note with session 4 in it.
    fn filled(spot: &Spot, items: &[&str]) -> String {
        let (number, items) = (SessionNumber::whole(4), items.iter().map(|it| format!("- {it}")).collect::<Vec<_>>());
        let title = spot.label("Session 004", &number);
        match spot.entry(&title, &items) {
            Some(entry) => spot.place_entry(&number, &entry),
            None => spot.place_block(&SessionBlock { number: &number, title, lead: None, items, footnotes: vec![] }),
        }
    }

    fn profile(text: &str, items: &[&str]) -> String {
        filled(&Spot::in_profile(text, Heading::new(Phrase::PartyHistory, Language::English)), items)
    }

    /// `‸` marks where `added` must go, and nothing else may change, whatever the line ends.
    fn check(fill: impl Fn(&str) -> String, cases: &[(&str, &str)]) {
        for (marked, added) in cases {
            for end in ["\n", "\r\n"] {
                let [before, after] = ["", added].map(|new| marked.replace('‸', new).replace('\n', end));
                assert_eq!(fill(&before), after);
            }
        }
    }

    #[test]
    fn the_heading_is_the_one_that_the_note_uses_for_play() {
        check(
            |text| profile(text, &["Rowed."]),
            &[
                (
                    "# Oren\n## Quest Log\n### Session 1\nA.\n### Session 2\nB.\n## Appearances\n### Session 1\n- Met.\n‸\n\
                 ## Sources\n- **Session 1** — a\n- **Session 2** — b\n",
                    "\n### Session 4\n\n- Rowed.\n",
                ),
                ("## Visits\n### Session 04\n- Came.\n‸## Notes\n", "- Rowed.\n\n"),
                ("## Lore\n### Current Events\nCalm.\n## 📝 Session History\n‸", "\n### Session 004\n\n- Rowed.\n"),
                ("Plans:\n- Session 5: Dies.\n‸", "\n## History with the Party\n\n### Session 004\n\n- Rowed.\n"),
                ("%%\n- Session 1: Lied.\n%%\n‸", "\n## History with the Party\n\n### Session 004\n\n- Rowed.\n"),
                ("# Oren\n## Session 2 Appearance\nMet.\n‸\n## Voice\nLow.\n", "\n## Session 4\n\n- Rowed.\n"),
                (
                    "## History\nBorn.\n‸\n---\n\n## Sources\n- Session 1: a\n\n## GM Plans\n### Session 4\nDies.\n",
                    "\n## History with the Party\n\n### Session 004\n\n- Rowed.\n",
                ),
            ],
        );
    }

    #[test]
    fn the_entry_takes_the_form_of_the_others() {
        check(
            |text| profile(text, &["Rowed."]),
            &[
                ("## Log\n- Session 1: Met.\n  - Twice.\n‸- Session 6: Left.\n", "- Session 4: Rowed.\n"),
                ("## Log\n‸* **[[s3|S03]]** — Paid.\n* **[[s1|S01]]** — Met.\n", "\n* **S04** — Rowed.\n"),
                ("## Log\n- **Session 2 (May):** Met.\n‸\nSo far.\n", "- **Session 4:** Rowed.\n"),
                ("## Log\n**Session 2: The Ford**\n\nMet.\n‸", "\n**Session 4**: Rowed.\n"),
                ("## Log\n| No | Day | What |\n|-|-|-|\n| Session 1 | 2 | We met. |\n‸", "| Session 4 | | Rowed. |\n"),
                ("## Log\n| Session | What |\n|-|-|\n| 1 | We met. |\n‸", "| 4 | Rowed. |\n"),
                ("## Log\n| Session | Day | Was |\n|-|-|-|\n| 1 | 3 Thaw | Met |\n‸", "| 4 | | Rowed. |\n"),
                ("## Log\n| Session | Event | Place |\n|-|-|-|\n| 1 | Met | The ford |\n‸", "| 4 | Rowed. | |\n"),
                ("# Oren\n\n**S1:** Met.\n**S2:** Left.\n‸\n## Voice\nLow.\n", "\n**S4:** Rowed.\n"),
            ],
        );
        check(
            |text| profile(text, &["Rowed.", "Sang."]),
            &[("## Log\n- Session 1 — Met.\n‸", "- Session 4\n  - Rowed.\n  - Sang.\n")],
        );
    }

    #[test]
    fn a_timeline_keeps_what_is_to_come_apart() {
        check(
            |text| filled(&Spot::in_timeline(text), &["Rowed."]),
            &[
                (
                    "# Timeline\n## Now\n### Next morning (Session 1)\n- Met.\n‸\n---\n\n## Upcoming\n### Session 4\n- Fire.\n",
                    "\n### Session 004\n\n- Rowed.\n",
                ),
                ("## Upcoming\n- Fire.\n## Past\n- Session 3: Met.\n‸", "- Session 4: Rowed.\n"),
                ("# Future Imperfect\n## Session 003\n- Met.\n‸", "\n## Session 004\n\n- Rowed.\n"),
            ],
        );
    }

    #[test]
    fn a_section_of_a_shared_note_gets_a_line() {
        check(
            |text| filled(&Spot::in_section(text, "Session 004".into()), &["Rowed."]),
            &[
                ("## Oren\nRows.\n‸\n### Voice\nLow.\n", "\n- **Session 004**: Rowed.\n"),
                ("## Oren\nRows.\n### Appearances\n- Session 1: Met.\n‸", "- Session 4: Rowed.\n"),
            ],
        );
    }
}
