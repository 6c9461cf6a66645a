//! Whether a name that nobody knows deserves a note: of which kind, in which spelling, and with what doubt.

use debrief_campaign::findings::{EntityFinding, Support};
use debrief_campaign::names::{Match, Parts, SURE, Who};
use debrief_campaign::{Entity, EntityKind, UNLISTED_CHARACTERS, given_name};
use debrief_text::language::{capitalised, fold};
use debrief_text::lexicon::{self, Class};
use debrief_text::terms::terms;
use debrief_text::{Sound, is_small, numbers, sound_alike};

use super::{Heard, MAY_BE_PLAYED, MAY_BE_REAL, distinct, evidence, spellings, untitled};
use crate::play::Register;
use crate::script::{Script, Sentence};
use crate::signs::Signs;
use crate::spotting::{Mention, Name};

/// With a weight to rank it by. None for what is plainly no person, place or group.
pub(super) fn new_entity(
    script: &Script,
    heard: &Heard,
    all: &[Heard],
    signs: &Signs,
    needed: usize,
    played: &[String],
) -> Option<(EntityFinding, usize)> {
    let main = &script.names[heard.spellings[0]];
    // Speech-to-text cuts an invented name into words that it knows, and seldom the other way round.
    let is_joined = |name: &&Name| name.parts.words.len() == 1 && name.parts.key() == main.parts.key();
    let main = spellings(script, heard).find(is_joined).unwrap_or(main);
    let is_fuller =
        |name: &&Name| main.parts.words.iter().all(|word| name.parts.words.iter().any(|own| sound_alike(own, word)));
    let fullest = spellings(script, heard)
        .filter(is_fuller)
        .find(|name| name.parts.words.len() > 1 || name.parts.title.is_some());
    let fullest = fullest.unwrap_or(main);
    // Many a surname is the noun of a place.
    let is_surname = |kind: &EntityKind| *kind != EntityKind::Npc && signs.person > signs.place + signs.definite + 1;
    let stated = fullest.parts.kind().filter(|kind| script.is_english && !is_surname(kind));
    let kind = stated.unwrap_or(match signs {
        _ if signs.group > signs.person.max(signs.place) => EntityKind::Faction,
        _ if signs.place > signs.person + signs.owner + signs.hinted.min(signs.approached) => EntityKind::Location,
        _ => EntityKind::Npc,
    });
    let support = match kind {
        EntityKind::Npc => {
            signs.person + usize::from(signs.owner > 0 && signs.definite * 5 <= signs.all) + signs.hinted / 2
        }
        EntityKind::Location => signs.place,
        EntityKind::Faction => signs.group,
    } + 2 * usize::from(stated.is_some());
    let note =
        |found: &Match| if let Who::Note(at) = found.who { script.table.campaign.entities.get(at) } else { None };
    // What is plainly a place is no mishearing of a person.
    let is_place = kind != EntityKind::Npc && support >= 3;
    // Nor is a faint likeness worth a question about what was said once in a long game.
    let is_faint = |found: &Match| found.likeness < SURE && signs.all == 1 && needed > 2;
    let fits = |found: &&Match| {
        !is_faint(found) && (!is_place || note(found).is_some_and(|known| known.kind != EntityKind::Npc))
    };
    // A surname that is like nobody's outweighs a first name that is a little like somebody's.
    let has_own_surname = fullest.parts.words.len() > 1 && fullest.found.is_none();
    let found = [main, fullest].into_iter().find_map(|name| name.found.as_ref().filter(fits));
    let found = found.filter(|found| !has_own_surname || found.likeness >= SURE || note(found).is_none());
    let maybe = found.and_then(note);

    // A nickname such as Magpie has a capital wherever it stands.
    let is_nickname =
        support > 0 && signs.marked >= 2 && signs.counted + signs.definite == 0 && !is_tail(script, heard);
    let is_plain_word = fullest.parts.is_ordinary && stated.is_none() && maybe.is_none() && !is_nickname;
    let is_acronym = script.has_capitals && !main.heard.contains(char::is_lowercase);
    let is_unmarked = signs.marked == 0 && script.has_capitals && fullest.parts.words.len() == 1;
    let is_real = lexicon::lookup(&main.parts.folded).is_some_and(|entry| entry.class == Class::RealWorld);
    let is_thing = signs.counted * 3 > signs.all && support <= signs.counted;
    let is_invented = !fullest.parts.is_ordinary && signs.told > 0 && (signs.all > 1 || fullest.parts.words.len() > 1);
    let is_passing =
        signs.all < needed.min(3) && (signs.told == 0 && (signs.all == 1 || stated.is_none()) || heard.twin.is_some());
    // `the Green Dragon`: ordinary words that keep their capitals, in the story and not among the rules.
    let in_story = heard.uses.iter().filter(|(at, _)| script.sentences[*at].register == Register::Play).count();
    let is_coined =
        main.parts.words.len() > 1 && in_story.min(signs.marked) >= 3 && signs.told > 1 && signs.counted == 0;
    let is_worth_asking = !is_passing
        && (support + signs.named > 0
            || is_coined
            || is_invented
            || signs.all >= needed.min(3) && !is_plain_word
            || maybe.is_some() && needed <= 2);
    if is_acronym
        || is_thing
        || !is_worth_asking
        || (is_unmarked || is_plain_word && !is_coined || is_real)
            && support < needed.min(2)
            && signs.introduced + signs.named == 0
    {
        return None;
    }

    // The fuller form is rarer, and so more likely to be misspelt.
    let times = |word: &str| {
        let holds = |mention: &Mention| script.names[mention.name].parts.words.iter().any(|own| own == word);
        heard.uses.iter().filter(|(_, mention)| holds(mention)).count()
    };
    let as_mostly_heard = |word| {
        let commoner = main.parts.words.iter().find(|own| sound_alike(own, word) && times(own) >= times(word));
        commoner.map_or(word, String::as_str)
    };
    let name = match main.parts.words.as_slice() {
        _ if !script.has_capitals => titled(&fullest.heard),
        [_] if fullest.parts.words.iter().all(|word| !main.parts.words.contains(word)) => {
            fullest.heard.split(' ').map(as_mostly_heard).collect::<Vec<_>>().join(" ")
        }
        _ => fullest.heard.clone(),
    };
    let longer_or_shorter = script.table.campaign.entities.iter().find(|known| is_variant(&name, kind, known));
    let maybe = maybe.or(longer_or_shorter.filter(|_| found.is_none()));
    let doubt = if let Some(found) = found {
        Some(match (&found.who, maybe) {
            (Who::Character(name) | Who::Party(name), _) => format!("It may be a mishearing of {name}."),
            (_, Some(known)) => format!("It may be {}, who has a note.", known.name),
            _ => MAY_BE_REAL.to_owned(),
        })
    } else if let Some(known) = maybe {
        Some(format!("It may be {}, who has a note.", known.name))
    } else if let Some(twin) = heard.twin.and_then(|at| all.get(at)) {
        Some(format!("It may be the same as {}.", script.names[twin.spellings[0]].heard))
    } else if signs.played >= 2 && (signs.played * 6 > signs.all || lacks_characters(script))
        || played.iter().any(|other| given_name(other) == given_name(&name))
    {
        Some(MAY_BE_PLAYED.to_owned())
    } else {
        let is_plain = stated.is_some() || support >= 2 && !fullest.parts.is_ordinary;
        let is_of_the_table = aside_uses(script, heard) * 2 > signs.all
            || heard.uses.iter().filter(|(at, _)| script.sentences[*at].is_personal).count() * 2 >= signs.all
            || is_speakers_own(script, heard, signs);
        // `in Saltmere Law`, `the Gullkeep Keys`
        let last = fullest.parts.words.iter().skip(1).next_back().and_then(|word| lexicon::lookup(&fold(word)));
        let is_about_place = kind == EntityKind::Location
            && stated.is_none()
            && !fullest.parts.is_ordinary
            && last.is_some_and(|word| word.class != Class::Place);
        let is_numbered = fullest.parts.words.iter().skip(1).any(|word| numbers::spelled(&fold(word)).is_some())
            && kind == EntityKind::Npc;
        let is_word = is_plain_word && fullest.parts.words.len() == 1 && signs.named == 0 && !main.is_introduced;
        doubt(script, signs, kind, support, if is_plain { needed.min(3) } else { needed })
            .or(is_word.then_some("It may be an ordinary word."))
            .or(is_numbered.then_some("It may be one of several foes."))
            .or(is_about_place.then_some("It may be a thing that is named after a place."))
            .or((is_real || is_of_the_table).then_some(MAY_BE_REAL))
            .map(str::to_owned)
    };
    let is_part = |other: &&Name| other.parts.words.iter().all(|word| name.split(' ').any(|own| own == word));
    let (parts, others): (Vec<_>, Vec<_>) = spellings(script, heard).partition(is_part);
    let parts = parts.into_iter().filter(|part| kind == EntityKind::Npc || !part.parts.is_ordinary);
    let aliases = parts.map(|part| part.heard.clone()).filter(|alias| fold(alias) != fold(&name));
    let is_split = |other: &Name| other.parts.words.len() > 1 && other.parts.key() == main.parts.key();
    let others =
        others.into_iter().filter(|other| other.parts.words.len() <= fullest.parts.words.len() || is_split(other));
    let entity = EntityFinding {
        kind,
        aliases: aliases.filter(|alias| alias.starts_with(char::is_uppercase)).collect(),
        name,
        misheard: distinct(others.filter(|other| !other.parts.is_ordinary || is_split(other)).map(untitled)),
        maybe: maybe.map(|known| known.path.clone()),
        evidence: evidence(script, heard),
        support: doubt.map_or(Support::Stated, Support::Doubtful),
        is_present: signs.met > 0,
        ..EntityFinding::default()
    };
    Some((entity, signs.all.min(10) + signs.told.min(5) + 3 * support.min(4)))
}

/// Whether two names of several words differ only in their endings and in further words: `Heron Mill` and
/// `Heron's Old Mill`. So does a first name that has lost its start: `Lun Dask` for Orlun Dask. So may a full name, when only
/// a title and its surname are known.
fn is_variant(name: &str, kind: EntityKind, known: &Entity) -> bool {
    if known.kind == EntityKind::Npc && name.rsplit_once(' ').is_some_and(|(_, last)| known.name.ends_with(last)) {
        let [own, its] = [name, &known.name].map(Parts::of);
        if own.title.is_none() && its.title.is_some() && own.words.last() == its.words.first() && its.words.len() == 1 {
            return true;
        }
    }
    if let Some(((first, last), (given, surname))) = name.rsplit_once(' ').zip(known.name.rsplit_once(' '))
        && (kind, known.kind, last) == (EntityKind::Npc, EntityKind::Npc, surname)
        && Sound::of(&fold(given)).ends_like(&Sound::of(&fold(first.rsplit(' ').next().unwrap_or(first))))
    {
        return true;
    }
    let holds = |long: &[String], short: &[String]| short.len() > 1 && short.iter().all(|word| long.contains(word));
    let opening = |name: &str| name.trim_start_matches("The ").chars().next();
    known.kind == kind && opening(name) == opening(&known.name) && {
        let [own, other] = [name, &known.name].map(|name| terms(name).collect::<Vec<_>>());
        own.last() == other.last() && (holds(&own, &other) || holds(&other, &own))
    }
}

/// It always follows the same capitalised word, as the end of a spell's name does at the start of a sentence.
fn is_tail(script: &Script, heard: &Heard) -> bool {
    let mut before = heard.uses.iter().map(|(at, mention)| {
        let opener = script.sentences[*at].words.first().filter(|_| mention.words.start == 1);
        opener.map(|word| &word.lower).filter(|word| !is_small(word))
    });
    before.next().flatten().is_some_and(|first| before.all(|word| word == Some(first)))
}

/// The GM tells of them in the first person, and never to the party.
fn is_speakers_own(script: &Script, heard: &Heard, signs: &Signs) -> bool {
    let said = || heard.uses.iter().map(|(at, _)| &script.sentences[*at]);
    let is_to_party = |sentence: &Sentence| sentence.words.iter().any(|word| word.lower.starts_with("you"));
    !script.is_written
        && signs.introduced + signs.named == 0
        && said().filter(|sentence| sentence.is_first_person()).count() * 2 >= signs.all
        && !said().any(is_to_party)
}

/// How often it was said in talk of real life.
fn aside_uses(script: &Script, heard: &Heard) -> usize {
    spellings(script, heard).map(|name| name.asides).sum()
}

/// Why a name that is surely new is not ticked, if it is not.
fn doubt(script: &Script, signs: &Signs, kind: EntityKind, support: usize, needed: usize) -> Option<&'static str> {
    let rival = if kind == EntityKind::Npc {
        signs.place.saturating_sub(signs.approached) + signs.definite + signs.counted
    } else {
        signs.person
    };
    if !script.is_english || !script.has_capitals {
        Some("Check its spelling and its kind.")
    } else if signs.god > 0 && kind == EntityKind::Npc {
        Some("It may be a god.")
    } else if signs.all < needed || signs.told < needed.min(2) {
        Some("It is named only in passing.")
    } else if support < needed.min(2) || support < rival * 2 {
        Some("Check whether it is a person, a place or a group.")
    } else {
        None
    }
}

fn lacks_characters(script: &Script) -> bool {
    let players = &script.table.campaign.context.players;
    players.is_empty() || players.iter().any(|player| player.character.is_empty())
}

/// What earlier recaps took for the characters of players whom the context does not list.
pub(super) fn played_before(script: &Script) -> Vec<String> {
    let recaps = script.table.campaign.sessions.iter().filter_map(|session| script.table.vault.note(&session.path));
    let listing = recaps.filter(|note| note.text.contains(UNLISTED_CHARACTERS));
    listing.filter_map(|note| note.properties().ok()).flat_map(|it| it.list(UNLISTED_CHARACTERS)).collect()
}

fn titled(name: &str) -> String {
    name.split(' ').map(|word| capitalised(&word.to_lowercase())).collect::<Vec<_>>().join(" ")
}
