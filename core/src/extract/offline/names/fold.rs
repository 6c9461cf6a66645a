//! Folds titles, short forms and drifting spellings into one entity each, known or new.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::cues::Cue;
use super::form::{Form, Use};
use super::kind::Leaning;
use super::name::{Joint, Name};
use super::roster::{Owner, Roster};
use super::sound::Likeness;
use super::tokens::Term;
use crate::campaign::{Campaign, EntityKind};
use crate::extract::offline::lexicon::Set;

/// Everything that one entity is called.
#[derive(Debug, Default)]
pub struct Cluster {
    pub owner: Option<Owner>,
    /// The names that the roster gives it.
    listed: Vec<Name>,
    /// None for a new entity, a player or the party.
    listed_kind: Option<EntityKind>,
    /// The fullest first.
    pub forms: Vec<Form>,
    /// The index of a note that this may be a mishearing of.
    pub maybe: Option<usize>,
    /// Its name is a part of several others, such as a surname.
    pub is_shared: bool,
    /// Its name is only an office, which anyone may hold.
    pub is_office: bool,
}

impl Cluster {
    pub fn leaning(&self) -> Leaning {
        let forms: Vec<_> = self.forms.iter().collect();
        self.main_form().map(|main| Leaning::of(&forms, &main.name)).unwrap_or_default()
    }

    /// The fullest form that can be trusted: a longer one that a player said once is as likely a joke.
    pub fn main_form(&self) -> Option<&Form> {
        let sound = || self.forms.iter().filter(|form| !form.is_misheard && !form.is_bare_title);
        let heaviest = sound().map(Form::weight).max().unwrap_or(0);
        let rank = |form: &&Form| {
            let is_trusted = form.told() > 0
                || form.name.titles.iter().any(|title| !title.is(Set::Courtesy))
                || form.weight() * 3 >= heaviest
                || form.uses.is_empty();
            (is_trusted, form.name.core.len().min(2), form.weight())
        };
        sound().rev().max_by_key(rank).or(self.forms.first())
    }

    fn weight(&self) -> usize {
        self.forms.iter().map(Form::weight).sum()
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.listed
            .iter()
            .chain(self.forms.iter().filter(|form| !form.is_misheard && !form.is_bare_title).map(|form| &form.name))
    }

    fn kind(&self) -> Option<EntityKind> {
        match self.owner {
            Some(Owner::Character(_) | Owner::Nobody) => Some(EntityKind::Npc),
            Some(Owner::Party) => Some(EntityKind::Faction),
            _ => self.listed_kind.or_else(|| self.leaning().kind()),
        }
    }
}

/// How a form fits a cluster. A greater one is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_sure: bool,
    is_alike: bool,
    reach: Reach,
    likeness: Likeness,
    shares_title: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// A surname, or the head of a place's name.
    End,
    Start,
    Whole,
}

#[derive(Default)]
struct Clusters {
    all: Vec<Cluster>,
    /// By the first two and the last two consonants of each word of their names: a mishearing keeps one pair.
    by_sounds: HashMap<String, BTreeSet<usize>>,
}

pub fn fold(mut forms: Vec<Form>, roster: &Roster, campaign: &Campaign) -> Vec<Cluster> {
    let mut clusters = Clusters::default();
    let mut by_owner = HashMap::new();
    for listed in roster.listed.iter().filter(|listed| !listed.is_misheard) {
        let index = *by_owner.entry(listed.owner).or_insert_with(|| {
            let note = if let Owner::Note(note) = listed.owner { campaign.entities.get(note) } else { None };
            clusters.add(Cluster {
                owner: Some(listed.owner),
                listed_kind: note.map(|it| it.kind),
                ..Cluster::default()
            })
        });
        clusters.index(index, &listed.name);
        clusters.all.get_mut(index).into_iter().for_each(|cluster| cluster.listed.push(listed.name.clone()));
    }
    forms.sort_by_cached_key(|form| {
        let is_surname = form.name.core.len() == 1 && !form.name.is_plural();
        let fullness = (form.name.core.len(), !form.name.titles.is_empty() || !is_surname && form.has(Cue::Definite));
        let is_stray = !form.uses.is_empty() && form.uses.iter().all(Use::is_off_table) || form.sounds_like.is_some();
        (form.owners.len() != 1, form.is_misheard || is_stray, Reverse(fullness), Reverse(form.weight()))
    });
    for form in forms {
        if let Some(note) = form.sounds_like {
            by_owner
                .get(&Owner::Note(note))
                .into_iter()
                .zip([form])
                .for_each(|(index, form)| clusters.hear(*index, note, form));
            continue;
        }
        let owners: Vec<_> = form.owners.iter().filter_map(|owner| by_owner.get(owner).copied()).collect();
        match clusters.among_owners(&form, &owners) {
            Some(index) => clusters.join(index, form),
            None if owners.is_empty() => clusters.place(form),
            None => {}
        }
    }
    let titles: BTreeSet<_> = clusters
        .all
        .iter()
        .flat_map(Cluster::names)
        .flat_map(|name| &name.titles)
        .map(|title| title.text.clone())
        .collect();
    for cluster in clusters.all.iter_mut().filter(|cluster| cluster.owner.is_none()) {
        let is_title = |name: &Name| matches!(&name.core[..], [only] if name.titles.is_empty() && (titles.contains(&only.text) || only.text.ends_with("master")));
        cluster.is_office = cluster.main_form().is_some_and(|main| is_title(&main.name));
    }
    clusters.all.retain(|cluster| cluster.forms.iter().any(|form| !form.uses.is_empty()));
    clusters.all
}

impl Clusters {
    fn add(&mut self, cluster: Cluster) -> usize {
        self.all.push(cluster);
        self.all.len() - 1
    }

    fn index(&mut self, cluster: usize, name: &Name) {
        sound_keys(name).for_each(|key| _ = self.by_sounds.entry(key).or_default().insert(cluster));
    }

    fn join(&mut self, index: usize, form: Form) {
        self.index(index, &form.name);
        if let Some(cluster) = self.all.get_mut(index) {
            cluster.forms.push(form);
        }
    }

    /// Ordinary words are taken for a note's name when the name is heard right too, or comes with its title.
    fn hear(&mut self, index: usize, note: usize, form: Form) {
        let is_heard = self.all.get(index).is_some_and(|cluster| !cluster.forms.is_empty());
        if is_heard || !form.name.titles.is_empty() || form.name.is_invented() {
            self.join(index, Form { is_misheard: true, ..form });
        } else if form.uses.len() > 1 || [Cue::Speaks, Cue::Acts, Cue::Visited].iter().any(|cue| form.has(*cue)) {
            self.add(Cluster { maybe: Some(note), forms: vec![form], ..Cluster::default() });
        }
    }

    /// The only person who bears this bare title.
    fn bearer(&self, form: &Form) -> Option<usize> {
        let [title] = &form.name.core[..] else { return None };
        let bears = |cluster: &Cluster| {
            cluster.forms.iter().any(|it| it.name.titles.iter().any(|other| other.text == title.text))
        };
        let mut bearers = self.all.iter().enumerate().filter(|(_, cluster)| bears(cluster)).map(|(index, _)| index);
        bearers.next().filter(|_| bearers.next().is_none() && form.name.titles.is_empty() && !title.is(Set::Courtesy))
    }

    /// Of the owners of this very name, the one that is meant. A name that two notes share needs another to decide.
    fn among_owners(&self, form: &Form, owners: &[usize]) -> Option<usize> {
        let first = *owners.first()?;
        let notes = || owners.iter().copied().filter(|at| self.all.get(*at).is_some_and(|it| it.listed_kind.is_some()));
        if notes().next() != Some(first) || notes().count() == 1 {
            return Some(first);
        }
        let leaning = Leaning::of(&[form], &form.name);
        let only = |test: &dyn Fn(&Cluster) -> bool| {
            let passing: Vec<_> = notes().filter(|at| self.all.get(*at).is_some_and(test)).collect();
            passing.first().copied().filter(|_| passing.len() == 1)
        };
        only(&|cluster| !cluster.forms.is_empty()).or_else(|| only(&|cluster| cluster.listed_kind == leaning.kind()))
    }

    fn place(&mut self, mut form: Form) {
        if let Some(index) = self.bearer(&form) {
            return self.join(index, Form { is_bare_title: true, ..form });
        }
        let leaning = Leaning::of(&[&form], &form.name);
        let near: BTreeSet<_> = sound_keys(&form.name).filter_map(|key| self.by_sounds.get(&key)).flatten().collect();
        let fit_of = |index: &usize| {
            let cluster = self.all.get(*index)?;
            Some((fit(&form, leaning, cluster)?, cluster.weight(), *index))
        };
        let mut fits: Vec<_> = near.into_iter().filter_map(fit_of).collect();
        fits.sort_by_key(|&(fit, weight, index)| Reverse((fit, weight, Reverse(index))));
        let is_shared = match fits[..] {
            [(best, weight, _), (next, other, _), ..] => {
                best == next && best.is_sure && best.reach != Reach::Whole && weight < (other * 3).max(1)
            }
            _ => false,
        };
        match fits.first() {
            Some(&(fit, weight, index)) if fit.is_sure && (!is_shared || fit.reach == Reach::Start && weight > 0) => {
                form.is_misheard |= fit.likeness < Likeness::Exact && !self.is_inflection(&form, index);
                self.join(index, form);
            }
            best => {
                let note = best.filter(|_| !is_shared).and_then(|(_, _, index)| self.all.get(*index)?.owner);
                let maybe = if let Some(Owner::Note(note)) = note { Some(note) } else { None };
                let index = self.add(Cluster { maybe, is_shared, ..Cluster::default() });
                self.join(index, form);
            }
        }
    }

    /// It differs by a plural only.
    fn is_inflection(&self, form: &Form, index: usize) -> bool {
        let Some(cluster) = self.all.get(index) else { return false };
        let stem = |name: &Name| name.terms().last().map(|last| last.text.trim_end_matches('s').to_owned());
        cluster.names().any(|name| name.is_plural() != form.name.is_plural() && stem(name) == stem(&form.name))
    }
}

fn sound_keys(name: &Name) -> impl Iterator<Item = String> {
    let sounds = name.terms().map(Term::sound).chain([&name.joined]);
    sounds.flat_map(|sound| {
        let skeleton = sound.skeleton.strip_suffix('s').unwrap_or(&sound.skeleton);
        let ending = skeleton.get(skeleton.len().saturating_sub(3)..).unwrap_or_default();
        [skeleton.chars().take(2).collect(), format!("-{ending}")]
    })
}

fn fit(form: &Form, leaning: Leaning, cluster: &Cluster) -> Option<Fit> {
    let best = cluster.names().filter_map(|name| fit_name(form, leaning, name, cluster)).max()?;
    let clashes = cluster.names().any(|name| form.name.titles_clash(name));
    (!clashes || best.shares_title).then_some(best)
}

fn fit_name(form: &Form, leaning: Leaning, other: &Name, cluster: &Cluster) -> Option<Fit> {
    let name = &form.name;
    let Some(likeness) = name.within(other) else { return fit_longer(form, leaning, other, cluster) };
    let is_whole = name.core.len() >= other.core.len() || name.joined.letters.len() + 1 >= other.joined.letters.len();
    let reach = match (is_whole, name.starts(other)) {
        (true, _) => Reach::Whole,
        (false, true) => Reach::Start,
        (false, false) => Reach::End,
    };
    let kind = cluster.kind();
    let is_only_place = leaning.kind() == Some(EntityKind::Location) && form.has(Cue::Place) && name.titles.is_empty();
    let is_respaced = likeness == Likeness::Same && name.core.len() != other.core.len();
    let is_same_text =
        is_whole && (likeness == Likeness::Exact || is_respaced) && name.titles.len() == other.titles.len();
    let is_other_kind = (leaning.rules_out(kind) || is_only_place && !other.titles.is_empty())
        && !(name.is_plural() && likeness == Likeness::Same)
        && (name.core.len() == 1 || !is_whole);
    let is_family =
        reach != Reach::Start && name.is_plural() && !other.is_plural() && leaning.kind() == Some(EntityKind::Faction);
    if !is_same_text && (is_other_kind || is_family && kind != Some(EntityKind::Faction)) {
        return None;
    }
    if !is_whole && !is_short_form(form, other, reach, kind, cluster) {
        return None;
    }
    let is_sure = match likeness {
        Likeness::Exact => true,
        _ if cluster.owner == Some(Owner::Nobody) || name.core.len() == 1 && is_told_apart(form, cluster) => {
            return None;
        }
        Likeness::Same => name.is_invented() || name.core.len() > 1 || !cluster.forms.is_empty(),
        Likeness::Close => name.core.len() > 1 || is_echo(form, cluster),
    };
    let shares_title = name.titles.iter().any(|title| other.titles.iter().any(|it| it.text == title.text));
    (is_sure || name.is_invented()).then_some(Fit {
        is_sure,
        is_alike: likeness > Likeness::Close,
        likeness,
        reach,
        shares_title,
    })
}

/// Whether the longer name's bearer goes by this part of it.
fn is_short_form(form: &Form, longer: &Name, reach: Reach, kind: Option<EntityKind>, cluster: &Cluster) -> bool {
    let name = &form.name;
    let is_definite = form.uses.iter().filter(|it| it.cues.has(Cue::Definite)).count() * 2 >= form.uses.len();
    let is_rank = name.titles.iter().any(|title| !title.is(Set::Courtesy));
    let is_only_head = longer.head().is_some_and(|head| name.terms().all(|term| term.text == head.text));
    let is_ordinary = !name.is_invented() && name.core.len() == 1;
    match (kind, cluster.owner) {
        (_, Some(Owner::Nobody)) => false,
        // `Lord Vane` is more likely the character's father than the character.
        (_, Some(Owner::Character(_))) => reach == Reach::Start || !is_rank,
        // An ordinary word stands for a known name only if that name is said in full too.
        _ if is_ordinary && cluster.forms.is_empty() && (reach == Reach::End || is_definite) => false,
        _ if longer.joint == Some(Joint::Of) && reach == Reach::End => false,
        (Some(EntityKind::Npc), _) => longer.joint.is_none() || is_definite,
        _ if !name.titles.is_empty() => false,
        _ if is_only_head || name.core.len() > 1 => true,
        // `Orla` is not `Orla's Forge`, nor the town of Varn its `Varn Library`.
        _ if longer.joint.is_some() && !is_definite => false,
        (Some(EntityKind::Location), _) if longer.head().is_some_and(|head| head.is(Set::Building)) && !is_definite => {
            !form.has(Cue::Place) && form.weight() <= cluster.weight().max(3)
        }
        _ => is_definite || form.weight() <= 3 * cluster.weight().max(3) || cluster.owner.is_some(),
    }
}

/// A listed person whom the transcript gives a surname or an epithet, or a listed place that it gives a head.
fn fit_longer(form: &Form, leaning: Leaning, listed: &Name, cluster: &Cluster) -> Option<Fit> {
    let name = &form.name;
    let likeness = listed.within(name).filter(|likeness| *likeness > Likeness::Close && cluster.owner.is_some())?;
    let kind = cluster.kind();
    let starts = listed.starts(name);
    let is_sure = match (kind, cluster.owner) {
        (_, Some(Owner::Character(_) | Owner::Nobody | Owner::Party)) if starts || listed.core.len() > 1 => true,
        (_, Some(Owner::Character(_))) if !name.terms().next().is_some_and(|first| first.is_invented()) => true,
        (_, Some(Owner::Character(_) | Owner::Nobody | Owner::Party)) => return None,
        _ if name.joint.is_some() || leaning.rules_out(kind) => return None,
        (Some(EntityKind::Npc), _) if name.head().is_some() && listed.head().is_none() => return None,
        (Some(EntityKind::Npc), _) => listed.core.len() > 1 || starts && listed.titles.is_empty(),
        _ if listed.core.len() > 1 && name.core.len() == listed.core.len() + 1 => true,
        _ if name.head().is_some_and(|head| head.is(Set::Building)) && listed.head().is_none() => return None,
        _ => listed.core.len() > 1 || listed.is_invented(),
    };
    (is_sure || listed.is_invented()).then_some(Fit {
        is_sure,
        is_alike: true,
        likeness,
        reach: Reach::End,
        shares_title: false,
    })
}

/// A rare spelling that is said close to the usual one.
fn is_echo(form: &Form, cluster: &Cluster) -> bool {
    const NEAR: usize = 40;
    let is_near = |it: &Use| {
        cluster.forms.iter().flat_map(|form| &form.uses).any(|other| other.sentence.abs_diff(it.sentence) <= NEAR)
    };
    form.weight() * 2 <= cluster.weight() && !form.has(Cue::Introduced) && form.uses.iter().take(8).any(is_near)
}

/// The GM uses both names in one sentence, so they are two.
fn is_told_apart(form: &Form, cluster: &Cluster) -> bool {
    let told: BTreeSet<_> = form.uses.iter().filter(|it| it.is_told()).map(|it| it.sentence).collect();
    let is_together = cluster.forms.iter().flat_map(|form| &form.uses).any(|it| told.contains(&it.sentence));
    is_together && form.uses.len() > 1 && form.weight() * 2 > cluster.weight()
}
