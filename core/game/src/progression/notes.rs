//! Writes moments into the characters' notes, for this workflow and for the debrief.

use debrief_campaign::findings::{Claim, Moment, Support};
use debrief_campaign::plan::Draft;
use debrief_campaign::plan::blocks::{Heading, SessionBlock};
use debrief_campaign::plan::footnotes::Footnotes;
use debrief_campaign::plan::habit::play_section;
use debrief_campaign::plan::template::property;
use debrief_campaign::{CONTEXT_NOTE, Entity, Folder, SessionNumber};
use debrief_notes::markdown::frontmatter::{self, Properties, Value};
use debrief_notes::markdown::link::Linker;
use debrief_notes::markdown::outline::{self, Section};
use debrief_notes::markdown::{escape, file_name, splice};
use debrief_notes::vault::{Vault, basename, join};
use debrief_text::Order;
use debrief_text::language::{Language, Phrase, fold};

use super::home::Home;
use super::passages::{Passage, WrittenLink};
use super::repeats::{Repeat, Said};
use super::roster::Member;

const BEFORE_DATE: &str = " -- ";
const NEARLY_NOTED: &str = "Nearly the same is noted already.";
const BLOCK_LEVEL: usize = 3;

/// The session that the moments are from.
pub struct Session {
    /// Its log or recap; none for a file from outside the vault.
    pub path: Option<String>,
    pub number: Option<SessionNumber>,
    /// What it is called when it has no number.
    pub name: String,
    pub date: String,
    pub campaign: String,
    pub group: String,
    pub language: Language,
}

impl Session {
    pub(super) fn label(&self) -> String {
        let numbered = |number: &SessionNumber| format!("{} {}", self.language.say(Phrase::Session), number.padded(1));
        self.number.as_ref().map_or_else(|| self.name.clone(), numbered)
    }

    fn heads(&self, block: &Section) -> bool {
        let reference = reference_of(block);
        match (&self.number, SessionNumber::labelled(reference)) {
            (Some(own), Some(other)) if *own == other => true,
            (Some(_), _) if SessionNumber::of_heading(reference).is_some() => false,
            _ => fold(reference) == fold(&self.name),
        }
    }
}

/// What one character's note gains.
pub struct Entry {
    pub path: String,
    /// The note as it is, or as a new one starts.
    pub text: String,
    /// Each moment as Markdown, yet to be cited.
    pub lines: Vec<(String, Claim)>,
    title: String,
    number: SessionNumber,
}

pub struct Notes<'a> {
    pub home: &'a Home,
    pub vault: &'a Vault,
    pub session: &'a Session,
    /// By turn, when the log is a note. The links that the user wrote there are kept.
    pub passages: &'a [Passage],
}

impl Notes<'_> {
    fn text(&self, member: &Member) -> &str {
        member.note.as_ref().and_then(|path| self.vault.note(path)).map_or("", |note| &note.text)
    }

    pub(super) fn has_session(&self, member: &Member) -> bool {
        blocks(self.text(member)).iter().any(|block| self.session.heads(block))
    }

    /// Leaves out what the notes or earlier moments say already, and casts doubt on what they nearly say.
    pub(super) fn without_repeats(&self, moments: &[Moment]) -> Vec<Moment> {
        self.compared(moments, &|_, _| false)
    }

    fn compared(&self, moments: &[Moment], is_own: &dyn Fn(&str, &str) -> bool) -> Vec<Moment> {
        let mut news = Vec::new();
        for member in &self.home.members {
            let path = member.note.as_deref().unwrap_or_default();
            let others: Vec<_> = self.text(member).lines().filter(|line| !is_own(path, line)).collect();
            let mut said = Said::in_note(&others.join("\n"), member, self.session.language);
            for mut moment in moments.iter().filter(|moment| moment.character == member.character()).cloned() {
                match said.repeat(&moment.claim) {
                    Some(Repeat::Exactly) => continue,
                    Some(Repeat::Nearly)
                        if matches!(moment.claim.support, Support::Stated | Support::Interpretation) =>
                    {
                        moment.claim.support = Support::Doubtful(NEARLY_NOTED.to_owned());
                    }
                    _ if moment.claim.support.doubt().is_none() => said.add(&moment.claim.text),
                    _ => {}
                }
                news.push(moment);
            }
        }
        news
    }

    /// For moments that were accepted before the notes were compared with them. A line of a note for which
    /// `is_own` holds is about to be written again, and does not count.
    pub fn only_news(&self, moments: &[Moment], is_own: &dyn Fn(&str, &str) -> bool) -> Vec<Moment> {
        let mut news = self.compared(moments, is_own);
        news.retain(|moment| moment.claim.support.doubt() != Some(NEARLY_NOTED));
        news
    }

    /// Cites by footnotes, and gives the number of notes that change.
    pub(super) fn write(&self, moments: &[Moment], draft: &mut Draft) -> usize {
        let language = self.session.language;
        let mut updated = 0;
        for entry in self.entries(moments, &[], draft) {
            let mut footnotes = Footnotes::new(language, &entry.text);
            let items = entry.lines.iter().map(|(line, claim)| format!("- {}", footnotes.cite_as(line, claim, 1)));
            let items = items.collect();
            let text = self.place(&entry.text, &self.block(&entry, items, footnotes.take_definitions()));
            let before = draft.text(&entry.path).map(str::to_owned);
            draft.write(&entry.path, text, &language.fill(Phrase::Added, self.session.label()));
            updated += usize::from(draft.text(&entry.path) != before.as_deref());
        }
        updated
    }

    /// One for each character who has moments. `planned` are the entities whose notes the same plan writes.
    pub fn entries(&self, moments: &[Moment], planned: &[Entity], draft: &mut Draft) -> Vec<Entry> {
        let campaign = &self.home.campaign;
        let own = |member: &Member| {
            moments.iter().filter(|moment| moment.character == member.character()).collect::<Vec<_>>()
        };
        let mut place = |member: &Member| {
            let stem = || campaign.layout.stem(Folder::Characters, member.character());
            member.note.clone().or_else(|| (!own(member).is_empty()).then(|| draft.free_path(&stem(), '-', "md")))
        };
        let placed: Vec<_> = self.home.members.iter().filter_map(|member| Some((member, place(member)?))).collect();
        let linker = (campaign.context.obsidian && !moments.is_empty()).then(|| self.linker(&placed, planned));

        let entry = |(member, path): &(&Member, String)| Entry {
            text: draft.text(path).map_or_else(|| self.new_note(member, linker.as_ref()), str::to_owned),
            title: self.title(path, linker.as_ref()),
            lines: own(member).iter().map(|it| (self.line(it, path, linker.as_ref()), it.claim.clone())).collect(),
            number: self.session.number.clone().unwrap_or_default(),
            path: path.clone(),
        };
        placed.iter().filter(|(member, _)| !own(member).is_empty()).map(entry).collect()
    }

    fn linker(&self, placed: &[(&Member, String)], planned: &[Entity]) -> Linker {
        let character = |(member, path): &(&Member, String)| Entity {
            path: path.clone(),
            name: member.character().to_owned(),
            aliases: member.names().skip(1).filter(|name| *name != member.character()).map(str::to_owned).collect(),
            ..Entity::default()
        };
        let targets = [placed.iter().map(character).collect(), self.home.lore(self.vault), planned.to_vec()].concat();
        self.home.campaign.linker(self.vault, &targets, self.session.path.as_slice())
    }

    fn new_note(&self, member: &Member, linker: Option<&Linker>) -> String {
        let Session { campaign, group, language, .. } = self.session;
        let context = join(&self.home.campaign.root, CONTEXT_NOTE);
        let (tag, up) = match (&self.home.players_note, linker) {
            (Some(players), _) => {
                (format!("omen/{}/pc", file_name::slug(campaign)), format!("[[{}]]", basename(players)))
            }
            (None, None) => ("campaign/pc".to_owned(), context),
            (None, Some(linker)) => {
                let is_unique = linker.resolver().has_unique_name(&context);
                let target = if is_unique { basename(&context) } else { context.trim_end_matches(".md") };
                ("campaign/pc".to_owned(), format!("[[{target}]]"))
            }
        };
        let properties = [
            ("tags", Value::List(vec![Value::Text(tag)])),
            ("campaign", property(Some(campaign))),
            ("group", property(Some(group))),
            ("type", Value::from("pc")),
            ("up", Value::Text(up)),
        ];
        let field = |label, value: &str| {
            format!("**{}:** {}", language.say(label), escape::inline(value)).trim_end().to_owned()
        };
        format!(
            "{}\n# {}\n\n{}\n{}\n\n## {}\n",
            frontmatter::render(&Properties::from_iter(properties)),
            escape::heading(member.character()),
            field(Phrase::Player, &member.player.name),
            field(Phrase::Motive, member.player.motive.as_deref().unwrap_or_default()),
            language.say(Phrase::Progression),
        )
    }

    fn line(&self, moment: &Moment, path: &str, linker: Option<&Linker>) -> String {
        let mut line = escape::inline(&moment.claim.text);
        if let Some(linker) = linker {
            line = linker.link(&self.with_written_links(line, moment, path, linker), path);
        }
        match moment.unknown_to_character {
            true => {
                format!("{} {line}", self.session.language.fill(Phrase::UnknownTo, escape::inline(&moment.character)))
            }
            false => line,
        }
    }

    fn title(&self, path: &str, linker: Option<&Linker>) -> String {
        let session = self.session;
        let reference = match (linker, &session.path) {
            (Some(linker), Some(log)) => linker.link_to(log, &session.label(), path),
            _ => escape::heading(&session.label()),
        };
        format!("{reference}{BEFORE_DATE}{}", escape::heading(&session.date))
    }

    pub fn block<'e>(&self, entry: &'e Entry, items: Vec<String>, footnotes: Vec<String>) -> SessionBlock<'e> {
        SessionBlock { number: &entry.number, title: entry.title.clone(), lead: None, items, footnotes }
    }

    /// `text` with the block after the others, or with its items in the block that the session has there.
    pub fn place(&self, text: &str, block: &SessionBlock) -> String {
        let session = self.session;
        let mut earlier = blocks(text);
        // A note may go through the sessions more than once, as for a quest.
        let play = play_section(text).map(|section| section.body);
        if let Some(play) = play.filter(|play| earlier.iter().any(|block| play.contains(&block.heading.start))) {
            earlier.retain(|block| play.contains(&block.heading.start));
        }
        if let Some(own) = earlier.iter().find(|earlier| session.heads(earlier)) {
            return block.extend(text, own);
        }
        let heading = format!("{} {}", "#".repeat(earlier.last().map_or(BLOCK_LEVEL, |last| last.level)), block.title);
        let markdown = format!("{heading}\n{}", block.body());
        match earlier.last() {
            Some(last) => splice::append_to_section(text, last, &markdown),
            None => Heading::new(Phrase::Progression, session.language).append(text, &markdown),
        }
    }

    /// `line` with the links that its passage had, those to notes that are yet to be written included.
    fn with_written_links(&self, line: String, moment: &Moment, path: &str, linker: &Linker) -> String {
        let passages = moment.claim.evidence.iter().filter_map(|evidence| self.passages.get(evidence.turn));
        let edit = |WrittenLink { label, target }: &WrittenLink| {
            let written = escape::inline(label);
            let is_whole = |range: &std::ops::Range<usize>| {
                line.get(..range.start)
                    .is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '!'))
                    && line.get(range.end..).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
            };
            let range = line.match_indices(&written).map(|(at, _)| at..at + written.len()).find(is_whole)?;
            let missing = format!("{}.md", target.trim_end_matches(".md"));
            let to =
                linker.resolver().resolve(target, self.session.path.as_deref().unwrap_or(path)).unwrap_or(&missing);
            (to != path).then(|| (range, linker.link_to(to, label, path)))
        };
        let mut edits: Vec<_> = passages.flat_map(|passage| &passage.links).filter_map(edit).collect();
        edits.order_by_key(|(range, _)| range.start);
        splice::replace_all(&line, edits)
    }
}

/// The sections that stand for a session, outside DM Secrets.
fn blocks(text: &str) -> Vec<Section> {
    let is_block = |section: &Section| {
        let is_dated = section.title.rsplit_once(BEFORE_DATE).is_some_and(|(_, date)| date.contains(char::is_numeric));
        section.level > 1 && (is_dated || SessionNumber::of_heading(&section.title).is_some())
    };
    let (mut blocks, mut covered) = (Vec::new(), 0);
    for section in outline::sections(text) {
        if section.heading.start >= covered && (is_block(&section) || Phrase::DmSecrets.matches(&section.title)) {
            covered = section.body.end;
            blocks.extend(Some(section).filter(is_block));
        }
    }
    blocks
}

fn reference_of(block: &Section) -> &str {
    block.title.rsplit_once(BEFORE_DATE).map_or(&block.title, |(reference, _)| reference)
}
