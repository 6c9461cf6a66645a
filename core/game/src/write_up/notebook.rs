//! The model's replies, checked against the transcript and gathered into findings.

use debrief_campaign::EntityKind;
use debrief_campaign::findings::{
    Claim, EntityFinding, Event, Fact, Findings, Flag, ItemChange, LooseEnd, LooseEndKind, Lore, Moment, NoteLine,
    ProfileField, Support, ThreadChange, ThreadUpdate,
};
use debrief_campaign::names::Parts;
use debrief_llm::ground::{Ground, tidy};
use debrief_text::Order;
use debrief_text::language::fold;
use hashbrown::HashSet;

use super::briefing::Briefing;
use super::reply::{Cited, GmNote, GmNoteKind, Numbered, ReadEntity, ReadThread, Reply};
use super::subjects::{IN_PASSING, Subjects};
use super::telling::heading;
use super::{highlights, spellings};

#[derive(Default)]
pub struct Notebook {
    pub findings: Findings,
    /// Each fact with the number that its reply gave it.
    pub numbered: Vec<(usize, Claim)>,
    subjects: Subjects,
}

#[derive(Clone, Copy)]
struct Check<'a> {
    ground: &'a Ground<'a>,
    briefing: &'a Briefing<'a>,
}

impl Notebook {
    pub fn gather(replies: &[Reply], ground: &mut Ground, briefing: &Briefing, wiki: &[NoteLine]) -> Self {
        let mut notebook = Self::default();
        notebook.findings.spellings = spellings::gather(replies, ground, briefing);
        notebook.findings.spellings.iter().for_each(|spelling| ground.know_spelling(&spelling.right));
        let check = Check { ground, briefing };
        notebook.add_entities(replies, check);
        for (index, reply) in replies.iter().enumerate() {
            notebook.add_story(reply, index == 0, check);
            notebook.add_state(reply, index + 1 == replies.len(), check);
        }
        notebook.findings.highlights = highlights::gather(replies.iter().flat_map(|reply| &reply.best_moments), ground);
        // Only a note to the game master may use what the wiki alone knows.
        wiki.iter().for_each(|line| ground.know(&line.text));
        for note in replies.iter().flat_map(|reply| &reply.gm_notes) {
            notebook.add_note(note, ground, wiki);
        }
        notebook.settle();
        notebook.credit_deeds();
        notebook
    }

    /// Each fact, and whether it will last.
    pub fn weighed(&self) -> Vec<(&Claim, bool)> {
        let lasting = self.findings.events.iter().filter(|event| event.consequential).map(|event| &event.claim);
        let lasting: Vec<_> = lasting.chain(self.findings.stopped.iter().map(|end| &end.claim)).collect();
        self.findings.facts().map(|claim| (claim, lasting.contains(&claim))).collect()
    }

    fn add_entities(&mut self, replies: &[Reply], check @ Check { ground, briefing }: Check) {
        let mut facts = Vec::new();
        for (entity, reply) in replies.iter().flat_map(|reply| reply.entities.iter().map(move |it| (it, reply))) {
            let Some(subject) = self.subjects.sight(entity, &reply.entities, ground, briefing) else { continue };
            facts.extend(check.profile(entity).into_iter().map(|fact| (subject, fact)));
        }
        for index in 0..self.subjects.0.len() {
            let own = facts.extract_if(.., |(subject, _)| *subject == index).map(|(_, fact)| fact).collect();
            self.findings.entities.push(self.subjects.finding(index, without_repeats(own), ground, briefing));
        }
        // The model may pass over someone known whose name was said.
        let is_listed = |heard: &EntityFinding| {
            self.findings.entities.iter().any(|it| it.known == heard.known || it.maybe == heard.known)
        };
        let heard = briefing.offline.entities.iter().filter(|it| it.known.is_some() && it.support.doubt().is_none());
        let offered = |heard: &EntityFinding| EntityFinding {
            support: Support::Doubtful(IN_PASSING.to_owned()),
            is_present: false,
            ..heard.clone()
        };
        let passed_over: Vec<_> = heard.filter(|heard| !is_listed(heard)).map(offered).collect();
        self.findings.entities.extend(passed_over);
    }

    fn add_story(&mut self, reply: &Reply, is_first: bool, check: Check) {
        for scene in &reply.scenes {
            let title = heading(&scene.title, check.ground);
            for event in &scene.events {
                let mut claim = self.fact(&event.fact, None, check);
                let is_early = claim.evidence.iter().all(|evidence| evidence.turn + 1 < reply.play_starts);
                if is_first && is_early && claim.is_sound() {
                    claim.support = Support::Doubtful("It comes from before this session's play.".to_owned());
                }
                self.findings.events.push(Event { claim, scene: title.clone(), consequential: event.lasting });
            }
        }
        for lore in &reply.discoveries {
            let source = Some(tidy(&lore.source)).filter(|source| check.ground.fault(source, &[]).is_none());
            let claim = self.fact(&lore.fact, None, check);
            self.findings.lore.push(Lore { claim, source: source.unwrap_or_default() });
        }
        for moment in &reply.moments {
            let mut claim = self.fact(&moment.fact, None, check);
            let seated = check.briefing.character(&moment.character);
            let character = seated.map_or_else(|| tidy(&moment.character), str::to_owned);
            if seated.is_none() && claim.is_sound() {
                claim.support = Support::Doubtful(format!("{character} is not on the roster."));
            }
            self.findings.moments.push(Moment { character, claim, unknown_to_character: moment.unknown_to_character });
        }
    }

    fn add_state(&mut self, reply: &Reply, is_last: bool, check: Check) {
        for change in &reply.rewards {
            let item = tidy(&change.item);
            let claim = self.fact(&change.fact, Some(&item), check);
            let holder = change.holder.as_deref().and_then(|name| check.briefing.character(name)).map(str::to_owned);
            self.findings.items.push(ItemChange { item, holder, fate: change.fate, claim });
        }
        self.findings.threads.extend(reply.threads.iter().filter_map(|thread| check.thread(thread)));
        // Where an earlier part stopped is not where the session did.
        let holds = |kind| is_last || matches!(kind, LooseEndKind::Deadline | LooseEndKind::Promise);
        for end in reply.stopped.iter().filter(|end| holds(end.kind)) {
            let claim = self.fact(&end.fact, None, check);
            self.findings.stopped.push(LooseEnd { kind: end.kind, claim });
        }
        let date = reply.in_world_date.as_ref().map(|date| check.claim(date)).filter(|date| !date.text.is_empty());
        if !self.findings.in_world_date.as_ref().is_some_and(Claim::is_sound) && date.is_some() {
            self.findings.in_world_date = date;
        }
    }

    fn add_note(&mut self, note: &GmNote, ground: &Ground, wiki: &[NoteLine]) {
        let mut claim = ground.claim(&note.cited.said());
        match note.kind {
            GmNoteKind::Reminder => self.findings.reminders.push(claim),
            GmNoteKind::Ruling => self.findings.notes.push(claim),
            GmNoteKind::Contradiction => {
                let quoted = note.wiki_line.as_deref().map(fold).filter(|quoted| !quoted.is_empty());
                let against = quoted.and_then(|quoted| wiki.iter().find(|line| fold(&line.text).contains(&quoted)));
                if against.is_none() && claim.evidence.len() < 2 {
                    claim.support = Support::Unsupported("The model did not show what this contradicts.".to_owned());
                }
                self.findings.flags.push(Flag { claim, against: against.cloned() });
            }
        }
    }

    /// `label` reaches the notes along with the text, so it is checked too.
    fn fact(&mut self, fact: &Numbered, label: Option<&str>, check: Check) -> Claim {
        let mut claim = check.claim(&fact.cited);
        let fault = label.filter(|_| claim.is_sound()).and_then(|label| check.ground.fault(label, &claim.evidence));
        claim.support = fault.map_or(claim.support, Support::Unsupported);
        check.briefing.doubt_players(&mut claim, &self.findings);
        let subjects = fact.about.iter().filter_map(|name| self.subjects.called(name));
        claim.about = subjects.filter_map(|index| Some(self.findings.entities.get(index)?.name.clone())).collect();
        self.numbered.push((fact.n, claim.clone()));
        claim
    }

    /// Parts overlap, and small models repeat themselves.
    fn settle(&mut self) {
        let found = &mut self.findings;
        let mut seen = HashSet::new();
        let mut is_first = |claim: &Claim| !claim.text.is_empty() && seen.insert((fold(&claim.text), claim.is_sound()));
        found.events.retain(|event| is_first(&event.claim));
        found.lore.retain(|lore| is_first(&lore.claim));
        found.moments.retain(|moment| is_first(&moment.claim));
        found.stopped.retain(|end| is_first(&end.claim));
        found.flags.retain(|flag| is_first(&flag.claim));
        found.reminders.retain(&mut is_first);
        found.notes.retain(&mut is_first);
        found.stopped.order_by_key(|end| end.kind);
        let mut seen = HashSet::new();
        found.items.retain(|change| !change.item.is_empty() && seen.insert((fold(&change.item), change.claim.place())));

        let mut seen = HashSet::new();
        for update in found.threads.iter_mut().rev().filter(|update| update.claim.is_sound()) {
            if !seen.insert(fold(&update.name)) {
                update.claim.support = Support::Doubtful("The thread moved again later.".to_owned());
            }
        }
        let told: HashSet<String> = found.facts().filter(|it| it.is_sound()).flat_map(|it| it.about.clone()).collect();
        for entity in found.entities.iter_mut().filter(|entity| entity.support.doubt().is_none()) {
            // A new note needs more than the line that says who they are, if only the first fact that names them.
            let is_news = |fact: &Fact| {
                let is_label = fact.field <= ProfileField::Type || fact.field == ProfileField::Identity;
                fact.claim.is_sound() && (entity.known.is_some() || !is_label)
            };
            let has_news = told.contains(&entity.name) || entity.facts.iter().any(is_news);
            if has_news || entity.known.is_some() && entity.is_present {
                continue;
            }
            let events = found.events.iter_mut().map(|event| &mut event.claim);
            let mut claims = events.chain(found.lore.iter_mut().map(|lore| &mut lore.claim));
            let name = entity.name.strip_prefix("The ").unwrap_or(&entity.name);
            let is_introduced = entity.known.is_none() && entity.facts.iter().any(|fact| fact.claim.is_sound());
            match claims.find(|claim| is_introduced && claim.is_sound() && claim.text.contains(name)) {
                Some(claim) => claim.about.push(entity.name.clone()),
                None => entity.support = Support::Doubtful("Play showed little but the name.".to_owned()),
            }
        }
    }

    /// What someone did or said belongs on their page too, whomever else it is about.
    fn credit_deeds(&mut self) {
        let npcs = self.findings.entities.iter().filter(|it| it.kind == EntityKind::Npc && it.is_present);
        let called = |npc: &EntityFinding| {
            let parts = Parts::of(&npc.name);
            let forms = [npc.name.clone(), parts.words.join(" ")].into_iter().chain(parts.short_forms().to_vec());
            (npc.name.clone(), forms.map(|form| form + " ").collect::<Vec<_>>())
        };
        let npcs: Vec<_> = npcs.map(called).collect();
        for Event { claim, .. } in &mut self.findings.events {
            let is_subject = |form: &String| {
                claim.text.strip_prefix(form.as_str()).is_some_and(|rest| rest.starts_with(char::is_lowercase))
            };
            let doers: Vec<_> = npcs.iter().filter(|(_, forms)| forms.iter().any(is_subject)).collect();
            if let [(name, _)] = doers[..]
                && !claim.about.contains(name)
            {
                claim.about.push(name.clone());
            }
        }
    }
}

impl Check<'_> {
    fn claim(self, cited: &Cited) -> Claim {
        self.ground.claim(&cited.said())
    }

    fn profile(self, entity: &ReadEntity) -> Vec<Fact> {
        let identity = self.claim(&entity.identity);
        let near = identity.place().0;
        let label = |field, text: &str| {
            let fault = self.ground.heading_fault(text);
            let claim = Claim { text: tidy(text), ..identity.clone() };
            (fault.is_none() && !claim.evidence.is_empty()).then_some(Fact { field, claim })
        };
        let ancestry = self.ground.mention(&entity.ancestry, near).or_else(|| {
            let last_word = entity.ancestry.rsplit([' ', '-']).next()?;
            self.ground.mention(last_word, near).or_else(|| self.ground.mention(&format!("{last_word}s"), near))
        });
        let labels = match entity.kind {
            EntityKind::Npc => vec![
                ancestry.and_then(|_| label(ProfileField::Ancestry, &entity.ancestry)),
                label(ProfileField::Role, &entity.role),
                label(ProfileField::Pronouns, &entity.pronouns),
            ],
            EntityKind::Location | EntityKind::Faction => vec![label(ProfileField::Type, &entity.role)],
        };
        let others = entity.facts.iter().map(|fact| Fact { field: fact.field, claim: self.claim(&fact.cited) });
        let identity = Fact { field: ProfileField::Identity, claim: identity.clone() };
        labels.into_iter().flatten().chain([identity]).chain(others).filter(|it| !it.claim.text.is_empty()).collect()
    }

    fn thread(self, read: &ReadThread) -> Option<ThreadUpdate> {
        let known = self.briefing.table.campaign.threads.iter().find(|thread| thread.is_called(&read.name));
        let name = known.map(|thread| thread.name.clone()).or_else(|| heading(&read.name, self.ground))?;
        let change = match (known, read.change) {
            (Some(_), ThreadChange::New) => ThreadChange::Advanced,
            (None, ThreadChange::Advanced | ThreadChange::Complicated) => ThreadChange::New,
            (_, change) => change,
        };
        let claim = Some(self.claim(&read.cited)).filter(|claim| !claim.text.is_empty())?;
        Some(ThreadUpdate { name, change, major: false, claim })
    }
}

/// Each part of a session may say again who someone is. The first word on that stands, and the last on where things are.
fn without_repeats(mut facts: Vec<Fact>) -> Vec<Fact> {
    let mut seen = HashSet::new();
    facts.retain(|Fact { field, claim }| {
        let is_single = *field <= ProfileField::Type || *field == ProfileField::Identity;
        seen.insert((*field as u8, if is_single { String::new() } else { fold(&claim.text) }, claim.is_sound()))
    });
    facts.reverse();
    let mut seen = HashSet::new();
    facts.retain(|Fact { field, claim }| {
        let changes = matches!(field, ProfileField::Status | ProfileField::Attitude | ProfileField::Whereabouts);
        !changes || !claim.is_sound() || seen.insert(*field as u8)
    });
    facts.reverse();
    facts.order_by_key(|fact| fact.field);
    facts
}

/// Unticks the events beyond `most`, evenly over the session, but never one that will last.
pub fn keep_to_length(events: &mut [Event], most: usize) {
    let mut ticked: Vec<_> = events.iter_mut().filter(|event| event.claim.is_sound()).enumerate().collect();
    ticked.order_by_key(|(at, event)| (!event.consequential, at.reverse_bits()));
    for (_, event) in ticked.into_iter().skip(most).filter(|(_, event)| !event.consequential) {
        event.claim.support = Support::Doubtful("Left out to keep the recap short.".to_owned());
    }
}
