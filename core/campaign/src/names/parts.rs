//! What a name is made of: a title, words of its own, and a noun that says what it names.

use debrief_text::language::fold;
use debrief_text::lexicon::{self, Class};
use debrief_text::{TITLES, is_ordinary, is_small, phrases};

use crate::EntityKind;

phrases! {
    /// The dictionary has another sense first for these, or none.
    PLACES = "keep, hold, crossing, gate, tower, bridge, ford, mine, mines, wood, woods, forest, falls, pass, peak, \
        bay, harbor, harbour, port, point, reach, hollow, vale, grove, marsh, swamp, moor, isle, island, isles, coast, \
        street, lane, square, market, quarter, ward, docks, trail, lodge, manor, hall, abbey, shrine, sanctum, temple, \
        crypt, tomb, ruins, mill, forge, library, academy, fort, citadel, spire, city, town, village, kingdom, realm, \
        plane, desert, wastes, caverns, inn, tavern, castle, church, cathedral, farm, ranch, camp, mount, lake, river, \
        manse, dome, apothecary, emporium, mountains, hills, caves, fields, plains";
    GROUPS = "guild, order, cult, clan, tribe, council, company, circle, brotherhood, sisterhood, society, league, \
        alliance, legion, gang, syndicate, watch, guard, court, house, coven, enclave, commission, empire, family";
    /// These stand before the name: `Mount Orrin`, `House Varn`.
    LEADING = "mount, lake, fort, castle, port, camp, house, clan";
}

pub struct Parts {
    /// Folded.
    pub title: Option<String>,
    /// As written, without the title and an opening `the`.
    pub words: Vec<String>,
    /// The same words, folded.
    pub folded: String,
    /// All of them are in the dictionary.
    pub is_ordinary: bool,
}

impl Parts {
    pub fn of(name: &str) -> Self {
        let mut words: Vec<&str> =
            name.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).take(12).collect();
        let mut title = None;
        while let [first, next, ..] = words.as_slice() {
            match fold(first) {
                article if article == "the" => {}
                word if TITLES.contains(&word) && !is_small(&fold(next)) => title = Some(word),
                _ => break,
            }
            words.remove(0);
        }
        let is_ordinary = words.iter().all(|word| is_ordinary(&bare(word)));
        Self {
            title,
            folded: fold(&words.join(" ")),
            words: words.into_iter().map(str::to_owned).collect(),
            is_ordinary,
        }
    }

    /// Spaces are left out, since speech-to-text splits and joins words freely.
    pub fn key(&self) -> String {
        self.folded.replace(' ', "")
    }

    /// The words that may stand for the whole: `Imre` and `Valdane`, but not `Dunmarrow` in `Imre of Dunmarrow`.
    pub fn short_forms(&self) -> &[String] {
        let own = self.words.iter().take_while(|word| !is_small(&bare(word))).count();
        if self.words.len() > 1 && own <= 3 && !self.is_owned() { &self.words[..own] } else { &[] }
    }

    /// As `Orlun's Forge` is.
    fn is_owned(&self) -> bool {
        self.words.iter().any(|word| word.ends_with("'s") || word.ends_with("’s"))
    }

    /// What the name itself says it is: `Ashen Guild`, `Tower of Glass`, `Lady Varn`.
    pub fn kind(&self) -> Option<EntityKind> {
        let words: Vec<_> = self.words.iter().map(|word| bare(word)).collect();
        if self.title.is_some() && !self.is_owned() {
            return Some(EntityKind::Npc);
        }
        let (first, before_of) = (words.first()?, words.iter().take_while(|word| *word != "of").last()?);
        let head = if LEADING.contains(first) { first } else { before_of };
        let class = lexicon::lookup(head).filter(|_| !head.ends_with('s')).map(|entry| entry.class);
        match head.as_str() {
            _ if words.len() < 2 => ends_as_place(head).then_some(EntityKind::Location),
            "house" if head != first => Some(EntityKind::Location),
            head if PLACES.contains(head) => Some(EntityKind::Location),
            head if GROUPS.contains(head) => Some(EntityKind::Faction),
            _ => (class == Some(Class::Place)).then_some(EntityKind::Location),
        }
    }
}

/// `Gullkeep`, `Ravenwood`: an ordinary word and the noun of a place, run together.
fn ends_as_place(word: &str) -> bool {
    let mut halves = word.char_indices().skip(3).map(|(at, _)| word.split_at(at));
    !is_ordinary(word) && halves.any(|(first, last)| last.len() > 3 && PLACES.contains(last) && is_ordinary(first))
}

/// In lower case, without a final `'s`.
pub fn bare(word: &str) -> String {
    let mut lower = if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_lowercase().replace('’', "'") };
    lower.truncate(lower.strip_suffix("'s").map_or(lower.len(), str::len));
    lower
}
