//! Words that do not name a note's subject, even where the note has them for a title.

use std::sync::LazyLock;

use debrief_text::language::fold;
use debrief_text::lexicon::{self, Class};
use debrief_text::{ARTICLES, TITLES};
use hashbrown::HashSet;

/// In ASCII, as `fold` gives them; an underscore stands for a space.
const NOUNS: &str = "
    acolyte apprentice assassin bandit barkeep barkeeper barmaid bartender beggar blacksmith boy captain child clerk
    commoner cook cultist driver emperor empress farmer ferryman fisherman girl guard guardsman guide healer innkeeper
    king knight lady librarian lord maid man mayor mercenary merchant messenger monk noble npc old_man old_woman peasant
    priest priestess prince princess prisoner queen sailor scout servant sheriff shopkeeper soldier spy stranger thief
    thug trader traveler traveller villager waiter waitress witch wizard woman
    bandits cultists guards merchants npcs soldiers thieves villagers city_guard town_guard army council crew cult
    faction factions gang guild party
    alley barracks bridge camp capital castle cave cavern cellar cemetery chapel church city crypt desert dock docks
    dungeon farm forest forge fort gate general_store graveyard harbor harbour home house inn island jail keep lake
    library location locations manor map market marketplace mill mine mountain mountains palace port prison pub river
    road ruins sea sewer sewers ship shop shrine smithy square stable stables store swamp tavern temple tower town
    town_square village warehouse woods east north south west index notes overview readme template untitled
    auberge aubergiste foret forgeron garde marchand taverne tavernier ville roi reine
    burg dorf gasthaus handler konig schmied stadt tempel wache wald wirt
    aldea bosque ciudad guardia herrero mercader posada posadero pueblo rey taberna tabernero templo
    citta fabbro foresta locanda locandiere mercante oste taverna tempio villaggio
    aldeia cidade estalagem ferreiro floresta guarda mercador taverneiro
    karczma karczmarz kowal krol kupiec miasto straznik swiatynia wioska zamek";

/// `Tavern`, `Baron`, `The Guard` and `The old mill` are generic; `The Old Mill` is a name.
pub fn is_generic(name: &str) -> bool {
    static GENERIC: LazyLock<HashSet<String>> =
        LazyLock::new(|| NOUNS.split_whitespace().map(|noun| noun.replace('_', " ")).collect());
    let is_article = |word: &str| ARTICLES.contains(&word.to_ascii_lowercase());
    match name.split_once([' ', '\'', '’']).filter(|(first, _)| first.len() <= 3 && is_article(first)) {
        Some((_, noun)) => (name.contains(' ') && is_lower_case(noun)) || GENERIC.contains(&fold(noun)),
        None => {
            let noun = fold(name);
            name.contains(char::is_lowercase) && (GENERIC.contains(&noun) || TITLES.contains(&noun))
        }
    }
}

/// Whether the name after `before` only ends the name of a thing, as in `the Tome of Orrik`, but not `the Mayor of Thornwick`.
pub(super) fn ends_name_of_thing(before: &str) -> bool {
    let Some(start) = before.strip_suffix(" of ").or_else(|| before.strip_suffix(" of the ")) else { return false };
    let lead = start.trim_end_matches(char::is_alphabetic);
    let noun = Some(&start[lead.len()..]).filter(|noun| noun.starts_with(char::is_uppercase));
    match noun.and_then(|noun| lexicon::lookup(&noun.to_lowercase())).map(|entry| entry.class) {
        Some(Class::Thing) => true,
        // At a sentence's start the capital shows nothing: `News of Orrik came`.
        Some(Class::Noun | Class::Verb) => lead.ends_with("the ") || lead.ends_with("The "),
        _ => false,
    }
}

/// Text in a script without case is not.
pub(super) fn is_lower_case(text: &str) -> bool {
    text.contains(char::is_lowercase) && !text.contains(char::is_uppercase)
}
