//! Turns the accepted findings into changes to notes.

mod characters;
mod known;
mod late_marks;
mod profile;
mod recap;
mod record;
mod sections;
mod source;
mod threads;
mod timeline;
mod withdrawn;

use debrief_campaign::findings::LooseEndKind::{Deadline, Promise};
use debrief_campaign::findings::{Claim, EntityFinding, Findings, Support};
use debrief_campaign::plan::citations::{Citations, hedged};
use debrief_campaign::plan::scribe::Scribe;
use debrief_campaign::plan::template::Templates;
use debrief_campaign::plan::{Draft, glossary};
use debrief_campaign::review::{Conflicts, Decisions, Group, Review, Stage, mentions};
use debrief_campaign::{Campaign, Entity, Folder, Glossary, Record};
use debrief_notes::markdown::escape;
use debrief_notes::markdown::link::Linker;
use debrief_notes::vault::{Vault, join};
use debrief_text::Order;
use debrief_text::language::{Language, Phrase};
use debrief_transcript::Transcript;
use debrief_transcript::evidence::Evidence;

use super::Input;
use super::header::Header;
use super::reading::Reading;

pub use late_marks::mark_only;

pub const DOWNGRADE_QUESTION: &str = "without-model";

#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub(super) input: &'a Input,
    pub reading: &'a Reading,
    pub header: &'a Header,
    pub accepted: &'a Findings,
}

/// What every note of one debrief is written from.
struct Writer<'a> {
    header: &'a Header,
    accepted: &'a Findings,
    transcript: &'a Transcript,
    campaign: &'a Campaign,
    vault: &'a Vault,
    language: Language,
    recap: String,
    record: String,
    /// Where the recap's sections go: the recap, or the record of one that the game master wrote.
    page: String,
    /// Each accepted entity, with the path of its note.
    entities: Vec<(&'a EntityFinding, String)>,
    /// The arc note of each accepted thread that has or gets one.
    arcs: Vec<Option<String>>,
    /// Outside Obsidian mode it knows no names, and gives Markdown links.
    linker: Linker,
    citations: Citations<'a>,
}

/// The draft, and the paths of the transcript's files. The review gains the conflicts, and the changes that are offered
/// to the older text of known notes.
pub fn write<'a>(
    session: Session,
    vault: &'a Vault,
    decisions: &Decisions,
    mut corrections: Glossary,
    review: &mut Review,
) -> (Draft<'a>, Vec<String>) {
    let mut draft = Draft::new(vault);
    let none = Record::default();
    let earlier = session.reading.earlier.as_ref().map_or(&none, |earlier| &earlier.record);
    let writer = Writer::new(session, earlier, vault, &mut draft);
    let mut scribe = Scribe::new(&session.header.number, &earlier.notes, Conflicts::new(decisions));
    let sources = source::place(session, &writer, !decisions.marks.is_empty(), &mut draft);
    let paths: Vec<_> = sources.iter().map(|source| source.path.clone()).collect();

    if session.header.own_recap.is_none() {
        recap::write(&writer, session, &paths, &mut scribe, &mut draft);
    }
    let mut older_text = Group { stage: Stage::Folded, ..Group::new("older-text", "Links in older text", None) };
    for (entity, path) in &writer.entities {
        scribe.note(path).name.clone_from(&entity.name);
        if entity.known.is_some() {
            older_text.items.extend(known::update(&writer, entity, path, decisions, &mut scribe, &mut draft));
        } else {
            profile::create(&writer, entity, path, &mut scribe, &mut draft);
        }
    }
    characters::write(&writer, &session.reading.home, &mut scribe, &mut draft);
    timeline::write(&writer, &mut scribe, &mut draft);
    threads::write(&writer, earlier, &mut scribe, &mut draft);
    scribe.withdraw(&mut draft, writer.language.say(Phrase::Redone));

    let known: Vec<_> = writer.campaign.glossary.entries().collect();
    let learnt = corrections.entries().filter(|entry| !known.contains(entry)).collect();
    corrections.forget(&earlier.learnt);
    glossary::remember(&corrections, Phrase::Corrections, writer.campaign, writer.language, vault, &mut draft);
    let record = Record { learnt, ..record::of(session, earlier, decisions, &review.groups) };
    let recap = writer.recap.clone();
    record::write(writer, session, record, &paths, &mut scribe, &mut draft);
    review.questions.extend(withdrawn::remove(session, earlier, &recap, (vault, decisions), &mut draft));
    for source in sources {
        source.save(&mut draft);
    }
    review.questions.append(&mut scribe.conflicts.questions);
    review.groups.extend(Some(older_text).filter(|group| !group.items.is_empty()));
    (draft, paths)
}

impl<'a> Writer<'a> {
    /// Settles the path of every new note first, so that each can link to all the others.
    fn new(session: Session<'a>, earlier: &Record, vault: &'a Vault, draft: &mut Draft) -> Self {
        let Session { input, reading, header, accepted } = session;
        let (campaign, layout) = (&reading.campaign, &reading.campaign.layout);
        let mut new_note = |stem: String| draft.free_path(&stem, '-', "md");
        let recap_stem = || layout.recap_stem(&header.number, &header.title, &header.date);
        let recap = header.earlier_recap.clone().or(header.own_recap.clone()).unwrap_or_else(|| new_note(recap_stem()));
        let record_stem = join(layout.folder(Folder::Sessions), &format!("records/session-{}-record", header.number));
        let record = earlier.path.clone().unwrap_or_else(|| new_note(vault.spelled(&record_stem)));
        let mut note_for = |folder, name: &str| {
            let created = earlier.note_of(name).filter(|(_, written)| written.is_created());
            created.map_or_else(|| new_note(layout.stem(folder, name)), |(path, _)| path.clone())
        };

        let mut entities: Vec<_> = accepted.entities.iter().collect();
        entities.order_by_key(|entity| entity.kind);
        let with_path = |entity: &'a EntityFinding| {
            (entity, entity.known.clone().unwrap_or_else(|| note_for(entity.kind.folder(), &entity.name)))
        };
        let entities: Vec<_> = entities.into_iter().map(with_path).collect();
        let arcs = accepted.threads.iter().map(|update| {
            let known = campaign.threads.iter().find(|thread| thread.is_called(&update.name));
            let is_deleted = earlier.note_of(&update.name).is_some_and(|(path, _)| !vault.contains(path));
            let asked = || (update.major && !is_deleted).then(|| note_for(Folder::Arcs, &update.name));
            known.and_then(|thread| thread.arc.clone()).or_else(asked)
        });
        let arcs: Vec<_> = arcs.collect();

        let other_paths: Vec<_> = arcs.iter().flatten().chain([&recap, &record]).cloned().collect();
        let linker = if campaign.context.obsidian {
            let planned: Vec<_> = entities.iter().map(|(entity, path)| link_target(entity, path, campaign)).collect();
            campaign.story_linker(vault, &planned, &other_paths)
        } else {
            Linker::new(Vec::new(), &other_paths, true)
        };
        let (transcript, language) = (&input.transcript, header.language);
        let citations = Citations::new(transcript, &reading.cast, language);
        Self {
            header,
            accepted,
            transcript,
            campaign,
            vault,
            language,
            page: if header.own_recap.is_some() { record.clone() } else { recap.clone() },
            recap,
            record,
            entities,
            arcs,
            linker,
            citations,
        }
    }

    fn templates(&self) -> Templates<'a> {
        Templates { vault: self.vault, campaign: self.campaign }
    }

    /// The claim's text as inert Markdown, with its mark, for the note at `path`.
    fn cite(&self, claim: &Claim, path: &str) -> String {
        self.cite_as(&escape::inline(&claim.text), claim, path)
    }

    fn cite_as(&self, markdown: &str, claim: &Claim, path: &str) -> String {
        hedged(markdown, claim, self.language) + &self.mark(&claim.evidence, path, false)
    }

    /// Several claims as running text, with one mark for them all.
    fn cite_together(&self, claims: &[Claim], path: &str, in_table: bool) -> String {
        let texts: Vec<_> = claims.iter().map(|it| hedged(&escape::inline(&it.text), it, self.language)).collect();
        let evidence: Vec<_> = claims.iter().flat_map(|claim| claim.evidence.iter().cloned()).collect();
        texts.join(" ") + &self.mark(&evidence, path, in_table)
    }

    /// With a space ahead of it. What the user typed needs none.
    fn mark(&self, evidence: &[Evidence], path: &str, in_table: bool) -> String {
        let id = self.citations.block(evidence);
        id.map(|id| format!(" {}", self.linker.mark(&self.record, &id, path, in_table))).unwrap_or_default()
    }

    /// The facts that concern an entity, in the order of play. What the user typed concerns whoever it names.
    fn history(&self, entity: &EntityFinding) -> Vec<&'a Claim> {
        let names = || [&entity.name].into_iter().chain(&entity.aliases).chain(&entity.misheard);
        let concerns = |claim: &&Claim| {
            claim.about.contains(&entity.name)
                || (claim.support == Support::Typed && names().any(|name| mentions(&claim.text, name)))
        };
        // How things stood when play stopped is stale a session later.
        let passing = self.accepted.stopped.iter().filter(|end| !matches!(end.kind, Deadline | Promise));
        let lasts = |claim: &&Claim| passing.clone().all(|end| end.claim != **claim);
        let mut history: Vec<_> = self.accepted.facts().filter(concerns).filter(lasts).collect();
        history.order_by_key(|claim| claim.place());
        history
    }

    /// `markdown`, bound for the note at `path`, with the first mention of each entity in each paragraph linked.
    fn linked(&self, markdown: &str, path: &str) -> String {
        self.linker.link(markdown, path)
    }

    fn linked_lines(&self, lines: Vec<String>, path: &str) -> Vec<String> {
        self.linked(&lines.join("\n"), path).lines().map(str::to_owned).collect()
    }

    /// A link to the note at `to`, for the note at `from`; only the label outside Obsidian mode, or for a private note.
    fn link(&self, to: &str, label: &str, from: &str) -> String {
        if self.may_link(to) { self.linker.link_to(to, label, from) } else { escape::inline(label) }
    }

    fn link_in_table(&self, to: &str, label: &str, from: &str) -> String {
        if self.may_link(to) { self.linker.cell_link_to(to, label, from) } else { escape::cell(label) }
    }

    fn may_link(&self, to: &str) -> bool {
        self.campaign.context.obsidian && !self.campaign.is_private(to)
    }

    /// With its properties as Obsidian writes them, in Obsidian mode.
    fn tidied(&self, text: String) -> String {
        let converted =
            self.campaign.context.obsidian.then(|| debrief_notes::markdown::frontmatter::convert(&text).ok());
        converted.flatten().unwrap_or(text)
    }

    /// The line that leads from a session's block to its recap.
    fn recap_line(&self, from: &str) -> String {
        self.language.fill(Phrase::SeeRecap, self.link(&self.recap, &self.header.title, from))
    }

    /// What the report says of a note that got this session's block, or got it again.
    fn added_block(&self) -> String {
        match self.header.earlier_recap {
            Some(_) => self.language.say(Phrase::Redone).to_owned(),
            None => self.language.fill(Phrase::Added, self.header.label()),
        }
    }
}

/// The entity with every name that it goes by in this session.
fn link_target(finding: &EntityFinding, path: &str, campaign: &Campaign) -> Entity {
    let new = || Entity { path: path.to_owned(), kind: finding.kind, name: finding.name.clone(), ..Entity::default() };
    let mut entity = campaign.entity_at(path).cloned().unwrap_or_else(new);
    entity.aliases.extend(finding.aliases.iter().chain(&finding.misheard).cloned());
    entity
}
