//! What each label does: who narrates, who asks, and how names are used.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use debrief_text::language::fold;
use debrief_text::phrase_set::PhraseSet;
use debrief_text::{is_small, sentences};
use debrief_transcript::Transcript;
use hashbrown::{HashMap, HashSet};

use super::{Speaker, given_name};

/// Enough turns to know everyone by; the rest of a longer file tells nothing new.
const MAX_TURNS: usize = 20_000;
/// A transcript of this many turns is a whole evening, which opens and closes with talk that is not play.
const EVENING_TURNS: usize = 200;
pub const SAMPLE_BYTES: usize = 160;

static RUNS_THE_GAME: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new(
        "roll initiative,roll for,roll a,roll me,roll damage,give me a,make a perception,go ahead and,saving throw,\
         you see,you hear,you notice,you find,you feel,you take,you arrive,you enter,you can see,you're still,\
         what do you do,what are you doing,that hits,that misses,your turn,you're up,in front of you,he says,she says,\
         vous voyez,fais un jet,que faites-vous,ihr seht,du siehst,was macht ihr,würfel,haz una tirada,qué hacéis,veis,\
         fai un tiro,cosa fate,vedete,vocês veem,faz um teste,faça um teste,widzicie,rzuć na,co robicie",
    )
});
static PLAYS: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new(
        "can i,do i,can we,do we,should we,is there,i cast,i attack,i roll,i rolled,i swing,i shoot,i search,i climb,\
         i grab,i draw,i pay,i want to,i'd like to,i'm taking,my character,my sheet,my turn,to hit?,est-ce que je,\
         je lance,kann ich,ich greife,puedo,posso,czy mogę",
    )
});
/// Words that open a sentence before the name of the one it is about.
const OPENERS: [&str; 19] = [
    "so",
    "okay",
    "ok",
    "and",
    "but",
    "then",
    "well",
    "now",
    "right",
    "alright",
    "cool",
    "yeah",
    "yes",
    "um",
    "uh",
    "oh",
    "hey",
    "meanwhile",
    "sure",
];
/// Capitalised only for their place in the sentence.
const NOT_NAMES: &str = "i,im,ill,id,ive,it,he,she,we,they,you,that,this,there,here,what,who,where,when,why,how,which,\
    the,a,no,not,nope,yep,let,one,everyone,everybody,someone,somebody,nobody,nothing,something,everything,god,sorry,\
    wait,please,thanks,sure,fine,good,great,man,guys,dude,also,actually,anyway,maybe,all,just,his,her,my,your,our";

#[derive(Debug, Default)]
pub struct Behaviour {
    pub turns: usize,
    pub bytes: usize,
    pub gm_cues: usize,
    pub player_cues: usize,
    /// Turns that are only the result of a roll.
    pub rolls: usize,
    /// It says too little to count as present, or to be worth a question.
    pub is_passing: bool,
    /// The turn that shows best who this is.
    pub sample: Option<usize>,
    /// By folded given name.
    pub names: BTreeMap<String, NameUse>,
}

/// How one speaker uses one name.
#[derive(Debug, Default, Clone, Copy)]
pub struct NameUse {
    /// "I'm Sefa."
    pub claims: usize,
    /// "Osk searches the altar."
    pub narrates: usize,
    /// "Jon, you owe me."
    pub addresses: usize,
    /// Speaks next after someone else addressed that name.
    pub answers_to: usize,
    /// The first turn that claims or narrates it.
    pub turn: Option<usize>,
}

/// The fullest spelling of each folded given name.
pub type Spellings = HashMap<String, String>;

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Claims,
    Narrates,
    Addresses,
}

pub fn observe(transcript: &Transcript, speakers: &mut [Speaker]) -> Spellings {
    let indexes: HashMap<&str, usize> = speakers.iter().enumerate().map(|(at, one)| (one.label.written, at)).collect();
    let mut spellings = Spellings::new();
    let mut sample_scores = vec![0; speakers.len()];
    let mut addressed: Option<(String, usize)> = None;
    let turns = transcript.turns.len().min(MAX_TURNS);
    for (turn, spoken) in transcript.turns.iter().enumerate().take(MAX_TURNS) {
        let speaker = spoken.speaker.as_deref().and_then(|label| indexes.get(label));
        let Some(&speaker) = speaker.filter(|_| !spoken.text.is_empty()) else { continue };
        let (text, behaviour) = (spoken.text.as_str(), &mut speakers[speaker].behaviour);
        let (gm_cues, player_cues) = (RUNS_THE_GAME.count(text), PLAYS.count(text));
        behaviour.turns += 1;
        behaviour.bytes += text.len();
        behaviour.gm_cues += gm_cues;
        behaviour.player_cues += player_cues;
        behaviour.rolls += usize::from(text.contains('=') && (text.contains("d20") || text.contains("d6")));
        let is_likely_play =
            turns >= EVENING_TURNS && text.len() <= SAMPLE_BYTES && (turns / 5..turns * 9 / 10).contains(&turn);
        let score = text.len().min(80) + 80 * (gm_cues + player_cues).min(1) + 60 * usize::from(is_likely_play);
        if score > sample_scores[speaker] {
            (sample_scores[speaker], behaviour.sample) = (score, Some(turn));
        }

        if let Some((name, _)) = addressed.take_if(|(_, by)| *by != speaker) {
            behaviour.names.entry(name).or_default().answers_to += 1;
        }
        for (usage, name) in sentences(text).into_iter().filter_map(|range| name_in(&text[range])) {
            let given = fold(given_name(&name).unwrap_or(&name));
            let spelling = spellings.entry(given.clone()).or_default();
            if name.len() > spelling.len() && (spelling.is_empty() || usage == Usage::Claims) {
                *spelling = name;
            }
            let used = behaviour.names.entry(given.clone()).or_default();
            match usage {
                Usage::Claims => used.claims += 1,
                Usage::Narrates => used.narrates += 1,
                Usage::Addresses => used.addresses += 1,
            }
            if usage == Usage::Addresses {
                addressed = Some((given, speaker));
            } else {
                used.turn.get_or_insert(turn);
            }
        }
    }
    let all_turns: usize = speakers.iter().map(|speaker| speaker.behaviour.turns).sum();
    let ordinary = ordinary_words(transcript, &spellings);
    for speaker in speakers {
        speaker.behaviour.is_passing = speaker.behaviour.turns * 100 < all_turns;
        speaker.behaviour.names.retain(|name, used| used.claims > 0 || !ordinary.contains(name));
    }
    spellings
}

/// Those of the supposed names that are written small more often than they are capitalised inside a sentence.
fn ordinary_words(transcript: &Transcript, spellings: &Spellings) -> HashSet<String> {
    let mut leads: HashMap<&str, isize> = spellings.keys().map(|name| (name.as_str(), 0)).collect();
    for turn in transcript.turns.iter().take(MAX_TURNS) {
        let mut is_inside = false;
        for word in turn.text.split_ascii_whitespace() {
            let bare = word.trim_matches(|mark: char| !mark.is_alphabetic());
            if !bare.starts_with(char::is_uppercase) {
                leads.get_mut(bare).into_iter().for_each(|lead| *lead += 1);
            } else if is_inside {
                leads.get_mut(fold(bare).as_str()).into_iter().for_each(|lead| *lead -= 1);
            }
            is_inside = word.ends_with(|end: char| end.is_alphabetic() || end == ',');
        }
    }
    leads.into_iter().filter(|&(_, lead)| lead > 1).map(|(name, _)| name.to_owned()).collect()
}

/// The name that a sentence claims, opens with or addresses.
fn name_in(sentence: &str) -> Option<(Usage, String)> {
    let mut opening = [""; 14];
    let count = opening.iter_mut().zip(sentence.split_ascii_whitespace()).map(|(slot, word)| *slot = word).count();
    let words = &opening[..count];
    let claimed = (1..words.len()).filter(|&at| introduces(&words[..at])).find_map(|at| name_at(&words[at..]));
    if let Some((name, _, false)) = claimed {
        return Some((Usage::Claims, name));
    }
    let is_opener = |word: &str| {
        let word = word.trim_end_matches(',');
        OPENERS.iter().any(|opener| opener.eq_ignore_ascii_case(word))
    };
    let words = &words[words.iter().position(|word| !is_opener(word))?..];
    let (name, length, possessive) = name_at(words)?;
    let next = words.get(length).map(|word| word.trim_end_matches(|mark: char| !mark.is_alphabetic()));
    if words[length - 1].ends_with([',', '?']) {
        return Some((Usage::Addresses, name));
    }
    let acts = match next? {
        next if possessive => next.ends_with("ing") || next == "gonna",
        "is" => words.get(length + 1).is_some_and(|word| word.ends_with("ing") || *word == "gonna"),
        "was" | "has" | "as" => false,
        next => next == "will" || (next.ends_with('s') && next.starts_with(char::is_lowercase)),
    };
    // `Osk takes the letter, I take the gold` tells of someone else.
    (acts && !words.contains(&"I")).then_some((Usage::Narrates, name))
}

fn introduces(before: &[&str]) -> bool {
    // `I tell him my name is` is as likely a lie.
    let is_reported = || before.iter().any(|word| matches!(*word, "tell" | "lie" | "pretend" | "claim"));
    matches!(
        before,
        [.., "I'm" | "I’m"]
            | [.., "I", "am" | "play"]
            | [.., "I'm" | "I’m", "playing"]
            | [.., "my" | "My", "name" | "character", "is"]
            | [.., "my" | "My", "name's" | "character" | "character,"]
    ) && !is_reported()
}

/// The capitalised words at the start, how many they are, and whether `'s` follows.
fn name_at(words: &[&str]) -> Option<(String, usize, bool)> {
    static NO_NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| NOT_NAMES.split(',').collect());
    let mut parts = Vec::new();
    let mut possessive = false;
    for word in words.iter().take(3).take_while(|word| word.starts_with(char::is_uppercase)) {
        let is_short_title = matches!(*word, "Dr." | "Mr." | "Mrs." | "Ms." | "St.");
        let bare = if is_short_title { word } else { word.trim_end_matches(|mark: char| !mark.is_alphanumeric()) };
        let owner = bare.strip_suffix("'s").or_else(|| bare.strip_suffix("’s"));
        let part = owner.unwrap_or(bare);
        if NO_NAMES.contains(fold(part).as_str()) || is_small(&fold(part)) {
            break;
        }
        parts.push(part);
        possessive = owner.is_some();
        if part.len() < word.len() {
            break;
        }
    }
    (!parts.is_empty()).then(|| (parts.join(" "), parts.len(), possessive))
}
