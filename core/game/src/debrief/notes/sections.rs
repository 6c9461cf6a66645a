//! The Markdown of each section of a recap. Below the story, each fact stands in one of them.

use debrief_campaign::EntityKind;
use debrief_campaign::findings::{Claim, Flag, ItemChange, LooseEndKind, ProfileField};
use debrief_campaign::plan::blocks::{paragraphs, table};
use debrief_campaign::plan::footnotes::shortened;
use debrief_notes::markdown::{self, escape};
use debrief_notes::vault::basename;
use debrief_text::language::{Phrase, capitalised, fold};

use super::super::claims::BEFORE_DETAIL;
use super::super::events::scene_title;
use super::Writer;
use super::profile::{came_up, fact, in_a_word};

const COMPARED_CHARS: usize = 160;

pub struct Sections<'a>(pub &'a Writer<'a>);

impl Sections<'_> {
    /// Each section's placeholder in a user's template, its heading and its Markdown.
    pub fn all(&self, warnings: &[String]) -> [(&'static str, Phrase, String); 12] {
        let Self(writer) = self;
        let paragraph = |sentences: &Vec<Claim>| writer.cite_together(sentences, &writer.page, false);
        [
            ("{{summary}}", Phrase::Summary, paragraph(&writer.accepted.summary)),
            ("{{story}}", Phrase::Story, paragraphs(writer.accepted.story.iter().map(paragraph))),
            ("{{stopped}}", Phrase::Stopped, self.stopped()),
            ("{{events}}", Phrase::Events, self.events()),
            ("{{best_moments}}", Phrase::Highlights, self.highlights()),
            ("{{npcs}}", Phrase::Interactions, self.interactions()),
            ("{{discoveries}}", Phrase::Discoveries, self.discoveries()),
            ("{{moments}}", Phrase::Moments, self.moments()),
            ("{{threads}}", Phrase::ThreadUpdates, self.threads()),
            ("{{flags}}", Phrase::Flags, self.flags()),
            ("{{notes}}", Phrase::DmNotes, self.notes(warnings)),
            ("{{rewards}}", Phrase::Rewards, self.rewards()),
        ]
    }

    /// What the wiki and the prep sheet draw on, for the record of a recap that the game master wrote.
    pub fn beside_own(&self) -> String {
        let Self(writer) = self;
        let heading = |phrase| format!("## {}", writer.language.say(phrase));
        let sections = [
            (Phrase::Stopped, self.stopped()),
            (Phrase::ThreadUpdates, self.threads()),
            (Phrase::Flags, self.flags()),
            (Phrase::Rewards, self.rewards()),
        ];
        let found = sections.into_iter().filter(|(_, body)| !body.is_empty());
        let found = paragraphs(found.flat_map(|(phrase, body)| [heading(phrase), body]));
        if found.is_empty() {
            found
        } else {
            paragraphs([writer.linked(&found, &writer.page), heading(Phrase::Sources)])
        }
    }

    fn cite(&self, claim: &Claim) -> String {
        self.0.cite(claim, &self.0.page)
    }

    fn cite_as(&self, markdown: &str, claim: &Claim) -> String {
        self.0.cite_as(markdown, claim, &self.0.page)
    }

    fn stopped(&self) -> String {
        let Self(writer) = self;
        let line = |kind: LooseEndKind| {
            let ends = writer.accepted.stopped.iter().filter(|end| end.kind == kind);
            under_label(writer.language.say(kind.phrase()), ends.map(|end| self.cite(&end.claim)).collect())
        };
        bullets(LooseEndKind::ALL.into_iter().filter_map(line))
    }

    fn events(&self) -> String {
        let Self(writer) = self;
        let (events, scenes) = (&writer.accepted.events, &writer.accepted.scenes);
        let heading = |title: &str| format!("### {}", escape::heading(title));
        if scenes.is_empty() {
            return paragraphs(events.chunk_by(|one, next| one.scene == next.scene).flat_map(|events| {
                let title = events.first().and_then(|event| event.scene.as_deref());
                [title.map(heading).unwrap_or_default(), bullets(events.iter().map(|event| self.cite(&event.claim)))]
            }));
        }
        paragraphs(scenes.iter().enumerate().flat_map(|(index, scene)| {
            let title = scene_title(scenes, index, writer.transcript, writer.language);
            let is_accepted = |name: &&String| writer.entities.iter().any(|(entity, _)| entity.name == **name);
            let names: Vec<_> = scene.names.iter().filter(is_accepted).map(|name| escape::inline(name)).collect();
            let named = (!names.is_empty()).then(|| writer.language.fill(Phrase::Named, names.join(", ")));
            let lines = events.iter().filter(|event| event.scene == title).map(|event| self.passage(&event.claim));
            let lines = Some(bullets(lines)).filter(|lines| !lines.is_empty());
            [heading(&title.unwrap_or_default()), named.unwrap_or_default(), lines.unwrap_or_else(|| "- ".to_owned())]
        }))
    }

    /// Speech that stands as it was said goes in quotation marks.
    fn passage(&self, claim: &Claim) -> String {
        let is_speech = claim.support.doubt().is_some() && !claim.text.starts_with(['“', '"']);
        if is_speech {
            self.cite_as(&format!("“{}”", escape::inline(&claim.text)), claim)
        } else {
            self.cite(claim)
        }
    }

    fn highlights(&self) -> String {
        paragraphs(self.0.accepted.highlights.iter().map(|highlight| {
            let quote = format!("“{}”", escape::inline(&capitalised(&highlight.claim.text)));
            let credit = Some(escape::inline(&highlight.credit)).filter(|credit| !credit.is_empty());
            let credit = credit.map(|credit| format!(" — {credit}")).unwrap_or_default();
            format!("> {}", self.cite_as(&format!("{quote}{credit}"), &highlight.claim))
        }))
    }

    /// Who each of them is and where they stand. What they did is among the events.
    fn interactions(&self) -> String {
        let Self(writer) = self;
        let npcs = writer.entities.iter().filter(|(entity, _)| entity.kind == EntityKind::Npc);
        // Only a model can tell who was there from who was talked of.
        let npcs = npcs.filter(|(npc, _)| npc.is_present || writer.accepted.model.is_none());
        let rows = npcs.map(|(npc, path)| {
            let mut name = writer.link_in_table(path, &npc.name, &writer.page);
            let new = npc.known.is_none().then(|| writer.language.say(Phrase::New).to_owned());
            let status = fact(npc, ProfileField::Status).map(|status| escape::cell(in_a_word(&status.text)));
            let details: Vec<_> = new.into_iter().chain(status.filter(|status| status != "alive")).collect();
            if !details.is_empty() {
                name.push_str(&format!(" ({})", details.join(", ")));
            }
            let attitude =
                fact(npc, ProfileField::Attitude).map(|claim| Claim { text: sentence(&claim.text), ..claim.clone() });
            let mut glance: Vec<_> = fact(npc, ProfileField::Identity).cloned().into_iter().chain(attitude).collect();
            glance.extend(glance.is_empty().then(|| came_up(writer, npc)));
            [name, writer.cite_together(&glance, &writer.page, true)]
        });
        table([Phrase::Npc, Phrase::AtAGlance].map(|phrase| writer.language.say(phrase)), rows)
    }

    fn discoveries(&self) -> String {
        let Self(writer) = self;
        let lore = writer.accepted.lore.iter().map(|lore| {
            let source = (!fold(&lore.claim.text).contains(&fold(&lore.source)))
                .then(|| writer.language.fill(Phrase::Source, &lore.source));
            let source = source.map(|source| format!(" ({source})")).unwrap_or_default();
            self.cite_as(&escape::inline(&format!("{}{source}", lore.claim.text)), &lore.claim)
        });
        bullets(lore)
    }

    fn moments(&self) -> String {
        bullets(self.0.accepted.moments.iter().map(|moment| {
            let character = escape::inline(&moment.character);
            let opens_with_name =
                moment.claim.text.split([' ', '\'', '’']).next() == moment.character.split(' ').next();
            let label = match (character.is_empty(), moment.unknown_to_character) {
                (false, true) => format!("**{}** ", self.0.language.fill(Phrase::UnknownTo, character)),
                (false, false) if !opens_with_name => format!("**{character}:** "),
                _ => String::new(),
            };
            label + &self.cite(&moment.claim)
        }))
    }

    fn threads(&self) -> String {
        let Self(writer) = self;
        let rows = writer.accepted.threads.iter().zip(&writer.arcs).map(|(thread, arc)| {
            let name = arc.as_ref().map_or_else(
                || escape::cell(&thread.name),
                |arc| writer.link_in_table(arc, &thread.name, &writer.page),
            );
            let state = writer.cite_together(std::slice::from_ref(&thread.claim), &writer.page, true);
            [name, capitalised(writer.language.say(thread.change.phrase())), state]
        });
        table([Phrase::Thread, Phrase::Status, Phrase::StillOpen].map(|phrase| writer.language.say(phrase)), rows)
    }

    /// Even that a secret is contradicted is one.
    fn flags(&self) -> String {
        let Self(writer) = self;
        let is_secret = |flag: &&Flag| flag.against.as_ref().is_some_and(|line| line.is_private(writer.vault));
        let (secret, public): (Vec<_>, Vec<_>) = writer.accepted.flags.iter().partition(is_secret);
        let heading = (!secret.is_empty()).then(|| format!("### {}", writer.language.say(Phrase::DmSecrets)));
        paragraphs([self.flag_list(public), heading.unwrap_or_default(), self.flag_list(secret)])
    }

    fn flag_list(&self, flags: Vec<&Flag>) -> String {
        let (writer, language) = (self.0, self.0.language);
        bullets(flags.into_iter().map(|Flag { claim, against }| {
            let other_side = against.as_ref().map(|note| {
                let name = writer.campaign.entity_at(&note.path).map_or(basename(&note.path), |entity| &entity.name);
                let place = format!(
                    "{}, {} {}",
                    writer.link(&note.path, name, &writer.page),
                    language.say(Phrase::Line),
                    note.line
                );
                let words = shortened(&markdown::plain(note.text.replace("%%", "").trim()), COMPARED_CHARS);
                format!(" {} “{}”", language.fill(Phrase::Compare, place), escape::inline(&words))
            });
            format!("[ ] {}", self.cite_as(&(escape::inline(&claim.text) + &other_side.unwrap_or_default()), claim))
        }))
    }

    fn notes(&self, warnings: &[String]) -> String {
        let accepted = self.0.accepted;
        let reminders = accepted.reminders.iter().map(|claim| format!("[ ] {}", self.cite(claim)));
        let notes = accepted.notes.iter().map(|claim| self.cite(claim));
        bullets(reminders.chain(notes).chain(warnings.iter().map(|warning| escape::inline(warning))))
    }

    /// Each character's lines, then the party's, which are often many, under one label.
    fn rewards(&self) -> String {
        let (language, changes) = (self.0.language, &self.0.accepted.items);
        let line = |change: &ItemChange| {
            let fate = language.say(change.fate.phrase());
            let line = format!("{} ({fate}){BEFORE_DETAIL}{}", capitalised(&change.item), change.claim.text);
            self.cite_as(&escape::inline(line.trim_end_matches(BEFORE_DETAIL)), &change.claim)
        };
        let own = changes.iter().filter_map(|it| under_label(&escape::inline(it.holder.as_ref()?), vec![line(it)]));
        let shared = changes.iter().filter(|change| change.holder.is_none()).map(line).collect();
        bullets(own.chain(under_label(language.say(Phrase::Party), shared)))
    }
}

fn under_label(label: &str, lines: Vec<String>) -> Option<String> {
    match lines.as_slice() {
        [] => None,
        [only] => Some(format!("**{label}:** {only}")),
        all => Some(all.iter().fold(format!("**{label}:**"), |list, line| format!("{list}\n  - {line}"))),
    }
}

fn sentence(text: &str) -> String {
    let stop = if text.ends_with(char::is_alphanumeric) { "." } else { "" };
    format!("{}{stop}", capitalised(text))
}

fn bullets(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("- {line}")).collect::<Vec<_>>().join("\n")
}
