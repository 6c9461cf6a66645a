//! What people call their folders, tags and types, in the seven languages, as `fold` spells them.

use debrief_campaign::Folder;
use debrief_text::language::fold;

/// An underscore stands for a space. A final `s` is optional.
const KINDS: [(Folder, &str); 9] = [
    (
        Folder::Npcs,
        "npc non_player non_player_character nonplayer_character pnj nsc png pnc bn personnages_non_joueur \
         nichtspielercharaktere postacie_niezalezne bohaterowie_niezalezni",
    ),
    (
        Folder::Characters,
        "pc player player_character party party_member heroe hero adventurer pj joueur personnages_joueur sc spieler \
         spielercharaktere helden jugadore pg giocatori jogadore gracze bg druzyna",
    ),
    (
        Folder::Locations,
        "location place setting_location locale atlas gazetteer geography lieu lieux ort orte schauplatze lugar lugare \
         ubicacione luogo luoghi local locai miejsce miejsca lokacja lokacje",
    ),
    (
        Folder::Factions,
        "faction organization organisation group fraktion fraktionen organisationen faccion faccione organizacione \
         fazione fazioni organizzazioni faccao faccoe organizacoe frakcja frakcje organizacje",
    ),
    (
        Folder::Sessions,
        "session recap journal episode log diary chronicle seance sitzung sitzungen sesion sesione sessione sessioni \
         sessao sessoe sesja sesje",
    ),
    (
        Folder::Arcs,
        "arc quest plot thread storyline intrigue quete handlungsstrange trama trame misione missioni missoe watki zadania",
    ),
    (Folder::Transcripts, "transcript transcription transkripte transcripcione trascrizioni transcricoe transkrypcje"),
    (Folder::Templates, "template templater modele vorlagen plantilla modelli modelo szablony"),
    (
        Folder::Ignored,
        "prep preparation planning vorbereitung preparacion preparazione preparacao przygotowania trash archive \
         archived draft idea unused rule srd mechanic bestiary monster statblock stat_block generator regle regeln \
         regla regole regra zasady",
    ),
];

/// Said of NPCs and of players' characters alike.
const PEOPLE: &str = "people person character cast dramatis_personae who_s_who personnage personne personen charaktere \
    personaje gente personaggi personaggio persone personagen personagem pessoa postacie postac osoby";

/// Kinds of a kind. They tell only where nothing else does: a folder called `Towns` may sort the NPCs.
const SUBKINDS: [(Folder, &str); 3] = [
    (Folder::Npcs, "villain allie ally"),
    (
        Folder::Locations,
        "settlement city citie town village region kingdom continent dungeon building landmark poi point_of_interest \
         points_of_interest shop tavern inn",
    ),
    (Folder::Factions, "guild cult"),
];

const FILLERS: &str = "the our my all and of note notes list campaign world game story major minor main key important \
    notable gm dm type kind category les des los las de die i gli";

/// A note with one of these in its name is a document, and no person, place or group.
const PAPERWORK: &str = "note sheet entry index overview journal prompt lore development progression session plan \
    guide summary list table encounter loot handout timeline";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Kind(Folder),
    Subkind(Folder),
    People,
}

impl Meaning {
    pub fn kind(self) -> Folder {
        match self {
            Self::Kind(kind) | Self::Subkind(kind) => kind,
            Self::People => Folder::Npcs,
        }
    }
}

/// What a name such as `03 🧙 Major NPCs`, `Session Logs` or `Cities & Towns` says, if all its words say something.
pub fn meaning(name: &str) -> Option<Meaning> {
    let folded = fold(name);
    let is_filler = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()) || word == "z" || is_in(FILLERS, word);
    let words: Vec<&str> = folded.split(' ').filter(|word| !is_filler(word)).collect();
    if let Some(whole) = of_term(&words.join("_")) {
        return Some(whole);
    }
    let meanings: Vec<Meaning> = words.iter().map(|word| of_term(word)).collect::<Option<_>>()?;
    // `Session Prep` is prep, and `NPC Templates` are templates.
    let aside = meanings.iter().find(|meaning| !meaning.kind().is_content());
    aside.or(meanings.first().filter(|first| meanings.iter().all(|other| other.kind() == first.kind()))).copied()
}

pub fn is_paperwork(name: &str) -> bool {
    fold(name).split(' ').any(|word| is_in(PAPERWORK, word))
}

fn of_term(term: &str) -> Option<Meaning> {
    let among = |table: &[(Folder, &str)]| table.iter().find(|(_, terms)| is_in(terms, term)).map(|(kind, _)| *kind);
    let people = || is_in(PEOPLE, term).then_some(Meaning::People);
    among(&KINDS).map(Meaning::Kind).or_else(people).or_else(|| among(&SUBKINDS).map(Meaning::Subkind))
}

fn is_in(terms: &str, term: &str) -> bool {
    terms.split_ascii_whitespace().any(|known| term == known || term.strip_suffix('s') == Some(known))
}
