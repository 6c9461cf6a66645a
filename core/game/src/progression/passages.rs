//! Written notes as passages of plain text, each with what its place in the note says about it.

use std::ops::Range;

use debrief_campaign::recaps::Part;
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::link::links_in;
use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::markdown::{frontmatter, plain};
use debrief_text::ends_sentence;
use debrief_text::language::{Phrase, fold};
use debrief_transcript::Turn;
use hashbrown::HashSet;

use super::characters::unknown_to;
use super::roster::{Member, cells, seat_of};

/// A line this long that ends in mid-sentence was wrapped by an editor.
const WRAPPED_LINE: usize = 55;
const LONGEST_LABEL: usize = 60;

const UNPLAYED: &str = "scenes, scene list, planned scenes, potential scenes, possible scenes, prep, preparation, \
    session prep, plan, plans, agenda, ideas, todo, to do, next session, next time, for next session, for next time, \
    strong start, secrets and clues";
/// Anywhere in a title.
const LOOKS_BACK: [&str; 6] = ["previously", "previous session", "last session", "last time", "last week", "last game"];
const OFF_SCREEN: &str = "off screen, offscreen, off stage, offstage, behind the scenes, meanwhile, elsewhere";
/// Labels of what the players must not read.
const WITHHELD: &str = "gm only, dm only, gm note, dm note, gm secret, dm secret, for the gm, for the dm, spoiler";
const BOOKKEEPING: &str = "loot, treasure, xp, experience, rewards, attendance, present, absent";
const OF_CHARACTERS: &str = "character moments, character development, character progression, progression";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Story,
    /// Each line here is a moment already.
    Moments,
    OffScreen,
    /// The rest of a debrief's recap, whose moments have been picked.
    Told,
}

#[derive(Debug, Clone, Default)]
pub struct Passage {
    pub place: Place,
    /// The member whose name is its label, its heading or the item above it.
    pub owner: Option<usize>,
    /// Its label says that the owner does not know of it.
    pub is_unknown: bool,
    /// No heading comes between it and the passage before.
    pub follows: bool,
    pub links: Vec<WrittenLink>,
}

#[derive(Debug, Clone)]
pub struct WrittenLink {
    pub label: String,
    pub target: String,
}

pub struct Source<'a> {
    pub text: &'a str,
    pub part: Range<usize>,
    pub is_recap: bool,
}

/// One paragraph, item or row, still in Markdown.
struct Block {
    markdown: String,
    lines: [u32; 2],
    indent: usize,
    /// The index of the last section that starts above it.
    section: Option<usize>,
}

fn is_among(titles: &str, title: &str) -> bool {
    let title = fold(title);
    titles.split(", ").any(|known| known == title)
}

fn looks_back(title: &str) -> bool {
    let title = fold(title);
    let is_short = title.split(' ').count() <= 4 && !title.starts_with("the ");
    is_short && LOOKS_BACK.iter().any(|words| title.contains(words))
}

/// The game master's own, unless it tells what happened off screen.
fn is_aside(title: &str) -> bool {
    title.split(' ').count() <= 2 && Part::of_title(title) == Some(Part::Notes) && place_of(title).is_none()
}

/// The numbers of the lines that tell of no play in this part: properties, preparation and reminders.
pub fn unplayed_lines(text: &str, part: &Range<usize>) -> HashSet<u32> {
    let is_unplayed = |Section { title, level, .. }: &&Section| {
        let title = title.split(['(', ':']).next().unwrap_or(title).trim();
        is_among(UNPLAYED, title)
            || looks_back(title)
            || *level > 1 && is_aside(title)
            || Phrase::Flags.matches(title)
            || Phrase::DmNotes.matches(title)
    };
    let sections = outline::sections(text);
    let mut unplayed = sections.iter().filter(is_unplayed).map(Section::range).peekable();
    let body = frontmatter::body_start(text);
    let skipped = (1..).zip(lines(text)).filter(|(_, line)| {
        while unplayed.next_if(|range| range.end <= line.start).is_some() {}
        line.next <= body
            || !part.contains(&line.start)
            || unplayed.peek().is_some_and(|range| range.start <= line.start)
    });
    skipped.map(|(number, _)| number).collect()
}

pub fn read(source: &Source, members: &[Member]) -> Vec<(Turn, Passage)> {
    let sections = outline::sections(source.text);
    let settings = settings(&sections, members, if source.is_recap { Place::Told } else { Place::Story });
    let mut passages = Vec::new();
    // A line of nothing but a name or a title heads the items below it.
    let mut parent: Option<(usize, Option<usize>, Place, bool)> = None;
    let mut last_section = None;
    for block in blocks(source, &sections) {
        let follows = std::mem::replace(&mut last_section, block.section) == block.section;
        parent = parent.filter(|(indent, ..)| follows && block.indent > *indent);
        let (owner, place) = block.section.and_then(|at| settings.get(at)).copied().unwrap_or_default();
        let (mut owner, mut place) = parent.map_or((owner, place), |(_, owner, place, _)| (owner, place));
        let is_withheld = parent.is_some_and(|(.., is_withheld)| is_withheld);
        let whole = plain(&block.markdown).split_whitespace().collect::<Vec<_>>().join(" ");

        let title = Some(whole.trim_end_matches(':')).filter(|title| title.len() <= LONGEST_LABEL).unwrap_or_default();
        if let (named @ Some(_), _) | (named, Some(_)) = (seat_of(members, title), place_of(title)) {
            // Under a withheld title, the items after this one are withheld too.
            let indent = parent.filter(|_| is_withheld).map_or(block.indent, |(indent, ..)| indent);
            parent = Some((indent, named, place_of(title).unwrap_or(place), is_withheld));
            continue;
        }
        if is_among(WITHHELD, title) || whole.ends_with(':') && looks_back(title) {
            parent = Some((block.indent, owner, Place::OffScreen, true));
            continue;
        }
        if is_withheld || block.markdown.matches("||").count() > 1 {
            continue;
        }
        let (mut text, mut is_unknown) = (whole.as_str(), false);
        let unknown = unknown_to(text).and_then(|(name, rest)| Some((seat_of(members, name)?, rest)));
        if let Some((seat, rest)) = unknown {
            (owner, text, is_unknown) = (Some(seat), rest, true);
        } else if let Some((label, rest)) = labelled(text) {
            if let Some(seat) = seat_of(members, label) {
                (owner, text) = (Some(seat), rest);
            } else if let Some(own) = place_of(label) {
                (place, text) = (own, rest);
            } else if [WITHHELD, UNPLAYED, BOOKKEEPING].iter().any(|titles| is_among(titles, label))
                || looks_back(label)
            {
                continue;
            }
        }
        if text.contains(char::is_alphabetic) && !Phrase::Nothing.matches(text) {
            let turn = Turn { text: text.to_owned(), lines: block.lines, ..Turn::default() };
            let links = links(&block.markdown);
            passages.push((turn, Passage { place, owner, is_unknown, follows, links }));
        }
    }
    passages
}

fn labelled(text: &str) -> Option<(&str, &str)> {
    let splits = [": ", " — ", " – ", " -- ", " - ", " | "].into_iter().filter_map(|mark| text.split_once(mark));
    splits.min_by_key(|(label, _)| label.len()).filter(|(label, _)| label.len() <= LONGEST_LABEL)
}

fn place_of(title: &str) -> Option<Place> {
    let is_moments = Phrase::Moments.matches(title) || is_among(OF_CHARACTERS, title);
    is_moments.then_some(Place::Moments).or(is_among(OFF_SCREEN, title).then_some(Place::OffScreen))
}

/// Each section's owner and place, which its subsections inherit.
fn settings(sections: &[Section], members: &[Member], usual: Place) -> Vec<(Option<usize>, Place)> {
    let mut open: Vec<(usize, Option<usize>, Place)> = Vec::new();
    let setting = |section: &Section| {
        open.retain(|(level, ..)| *level < section.level);
        let (_, owner, place) = open.last().copied().unwrap_or((0, None, usual));
        let (owner, place) = (seat_of(members, &section.title).or(owner), place_of(&section.title).unwrap_or(place));
        open.push((section.level, owner, place));
        (owner, place)
    };
    sections.iter().map(setting).collect()
}

fn blocks(source: &Source, sections: &[Section]) -> Vec<Block> {
    let skipped = unplayed_lines(source.text, &source.part);
    let mut blocks: Vec<Block> = Vec::new();
    let mut in_fence = false;
    for (number, line) in (1..).zip(lines(source.text)).filter(|(number, _)| !skipped.contains(number)) {
        let section = sections.partition_point(|section| section.heading.start <= line.start).checked_sub(1);
        let is_heading = section.and_then(|at| sections.get(at)).is_some_and(|own| own.heading.contains(&line.start));
        let is_fence = ["```", "~~~"].iter().any(|fence| line.text.trim_start_matches(['>', ' ']).starts_with(fence));
        in_fence ^= is_fence;
        if is_heading || is_fence || in_fence {
            continue;
        }
        let Some((indent, is_item, markdown)) = content(line.text) else { continue };
        let runs_on = |last: &&mut Block| {
            let is_open = !ends_sentence(&last.markdown) && !last.markdown.trim_end_matches('*').ends_with(':');
            let is_wrapped = last.markdown.len() >= WRAPPED_LINE || markdown.starts_with(char::is_lowercase);
            !is_item && last.lines[1] + 1 == number && is_open && is_wrapped
        };
        match blocks.last_mut().filter(runs_on) {
            Some(last) => {
                last.markdown.extend([" ", &markdown]);
                last.lines[1] = number;
            }
            None => blocks.push(Block { markdown, lines: [number; 2], indent, section }),
        }
    }
    blocks
}

/// A line's depth, whether it opens an item or a row, and its words. None for what is blank, still to do or struck out.
fn content(line: &str) -> Option<(usize, bool, String)> {
    let bare = line.trim_start_matches(['\u{feff}', '>', ' ', '\t']);
    let numbered = bare.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let after_number = [". ", ") "].iter().find_map(|mark| numbered.strip_prefix(mark)).filter(|_| numbered != bare);
    let item = ["- ", "* ", "+ ", "• "].iter().find_map(|mark| bare.strip_prefix(mark)).or(after_number);
    let words = item.unwrap_or(bare).trim();
    let words = words.strip_prefix("[x] ").unwrap_or(words);
    if words.is_empty() || ["[ ]", "[!", "[^", "~~"].iter().any(|mark| words.starts_with(mark)) {
        return None;
    }
    if words.starts_with('|') {
        return Some((0, true, cells(words).join(" — ").replace("\\|", "|")));
    }
    Some((line.len() - bare.len() + usize::from(item.is_some()), item.is_some(), words.to_owned()))
}

fn links(markdown: &str) -> Vec<WrittenLink> {
    let written = links_in(markdown).into_iter().filter_map(|link| {
        let is_embed = markdown.get(..link.range.start)?.ends_with('!');
        let label = plain(markdown.get(link.range)?);
        (!is_embed && !label.is_empty()).then_some(WrittenLink { label, target: link.target })
    });
    written.collect()
}
