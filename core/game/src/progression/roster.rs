//! The player characters, each with their motive and their note.

use debrief_campaign::{Campaign, Folder, Player, aliases, given_name, marks, note_name};
use debrief_notes::markdown::lines::lines;
use debrief_notes::markdown::link::{Resolver, links_in};
use debrief_notes::markdown::{outline, plain};
use debrief_notes::vault::{Note, Vault, basename};
use debrief_text::language::{Phrase, fold};

#[derive(Debug, Clone, Default)]
pub struct Member {
    pub player: Player,
    /// The path of the character's note.
    pub note: Option<String>,
}

impl Member {
    pub fn character(&self) -> &str {
        &self.player.character
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [self.character()]
            .into_iter()
            .chain(given_name(self.character()))
            .chain(self.player.aliases.iter().map(String::as_str))
    }

    /// By the whole name, the given name or an alias.
    pub(super) fn is_called(&self, name: &str) -> bool {
        let name = fold(name);
        !name.is_empty() && self.names().any(|own| fold(own) == name)
    }
}

/// The member with this name, which may go on with the player's in brackets.
pub(super) fn seat_of(members: &[Member], name: &str) -> Option<usize> {
    let name = name.split_once('(').filter(|_| name.ends_with(')')).map_or(name, |(name, _)| name);
    let whole = members.iter().position(|member| fold(member.character()) == fold(name));
    whole.or_else(|| members.iter().position(|member| member.is_called(name)))
}

/// The context's players, then those whom only the table has.
pub(super) fn read(vault: &Vault, campaign: &Campaign, players_note: Option<&Note>) -> Vec<Member> {
    let listed = campaign.context.players.iter().filter(|player| !player.character.is_empty());
    let listed = listed.map(|player| Member { player: player.clone(), note: None });
    let mut members: Vec<Member> = Vec::new();
    for row in listed.chain(players_note.map(|note| table(note, vault)).unwrap_or_default()) {
        let is_same = |known: &&mut Member| known.is_called(row.character()) || row.is_called(known.character());
        match members.iter_mut().find(is_same) {
            Some(known) => {
                known.player.motive = known.player.motive.take().or(row.player.motive);
                known.note = known.note.take().or(row.note);
            }
            None => members.push(row),
        }
    }

    let mut notes = campaign.layout.notes(vault, Folder::Characters);
    let is_marked = |note: &&Note| marks::types(note).iter().any(|kind| kind == "pc") && !marks::is_template(note);
    notes.extend(
        vault.notes_under(&campaign.root).filter(|note| campaign.layout.rule_for(note).is_none()).filter(is_marked),
    );
    // Exact names are settled first, so that nobody takes a namesake's note.
    for fits in [is_named_for, is_known_as] {
        for seat in 0..members.len() {
            let is_free = |note: &&&Note| members.iter().all(|member| member.note.as_ref() != Some(&note.path));
            let Some(member) = members.get(seat).filter(|member| member.note.is_none()) else { continue };
            let path = notes.iter().filter(is_free).find(|note| fits(note, member)).map(|note| note.path.clone());
            members.get_mut(seat).into_iter().for_each(|member| member.note.clone_from(&path));
        }
    }
    for member in &mut members {
        let Some(note) = member.note.as_ref().and_then(|path| vault.note(path)) else { continue };
        member.player.aliases.extend(aliases(note));
        member.player.motive = member.player.motive.take().or_else(|| motive_in(note));
        member.player.pronouns = member.player.pronouns.take().or_else(|| note.property("pronouns").map(str::to_owned));
    }
    members
}

fn is_named_for(note: &Note, member: &Member) -> bool {
    [&note_name(note), basename(&note.path)].iter().any(|name| fold(name) == fold(member.character()))
}

/// `Wren.md` for Wren Tallow, and `Wren Tallow.md` for Wren; but not `Wren Ash.md` for Wren Tallow.
fn is_known_as(note: &Note, member: &Member) -> bool {
    let name = note_name(note);
    member.is_called(&name)
        || aliases(note).iter().any(|alias| member.is_called(alias))
        || given_name(&name).is_some_and(|given| fold(given) == fold(member.character()))
}

/// A `motive` property, a `Motive:` line or a section of goals.
fn motive_in(note: &Note) -> Option<String> {
    let labelled = || {
        let text = plain(&note.text);
        let mut fields = text.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(label, _)| is_motive(label)).map(|(_, motive)| motive.trim().to_owned())
    };
    let section = || {
        let section = outline::sections(&note.text).into_iter().find(|section| is_motive(&section.title))?;
        Some(plain(note.text.get(section.body)?).lines().take(3).collect::<Vec<_>>().join(" "))
    };
    note.property("motive").map(plain).or_else(labelled).or_else(section).filter(|motive| !motive.is_empty())
}

pub(super) fn is_motive(title: &str) -> bool {
    let folded = fold(title);
    let last = folded.strip_prefix("main ").unwrap_or(&folded).trim_end_matches('s');
    ["motive", "motivation", "goal", "drive"].contains(&last) || Phrase::Motive.matches(title)
}

/// The rows of the first table that has a column of characters. A later one may list those who have left.
fn table(note: &Note, vault: &Vault) -> Vec<Member> {
    let rows: Vec<Vec<&str>> = lines(&note.text).map(|line| cells(line.text)).collect();
    let is_character = |title: &str| {
        ["character", "character name", "pc", "personnage", "charakter", "personaje"].contains(&fold(title).as_str())
    };
    let mut rows = rows.iter().skip_while(|row| !row.iter().any(|title| is_character(title)));
    let Some(titles) = rows.next() else { return Vec::new() };
    let column = |fits: &dyn Fn(&str) -> bool| titles.iter().position(|title| fits(title));
    let character = column(&is_character);
    let player = column(&|title| Phrase::Player.matches(title) || fold(title) == "player name");
    let (motive, pronouns) = (column(&is_motive), column(&|title| fold(title) == "pronouns"));

    let resolver = Resolver::new(vault.notes_under("").map(|note| &note.path));
    let member = |row: &Vec<&str>| {
        let cell = |column: Option<usize>| Some(row.get(column?)?.replace("\\|", "|"));
        let text = |column| cell(column).map(|cell| plain(&cell)).filter(|text| text.contains(char::is_alphanumeric));
        let written = cell(character).filter(|cell| !cell.starts_with("~~"))?;
        let linked = links_in(&written).first().and_then(|link| resolver.resolve(&link.target, &note.path));
        let (character, aliases) = without_remarks(&text(character)?);
        let name = text(player).unwrap_or_default();
        let is_seat = !["", "tbd", "none", "n a", "gm", "dm"].contains(&fold(&character).as_str());
        let player =
            Player { name, character, aliases, motive: text(motive), pronouns: text(pronouns), ..Player::default() };
        is_seat.then(|| Member { player, note: linked.map(str::to_owned) })
    };
    rows.take_while(|row| !row.is_empty()).filter_map(member).collect()
}

/// The name and the nickname in `Wren "Sparrow" Tallow (rogue 3)`.
fn without_remarks(cell: &str) -> (String, Vec<String>) {
    let name = [" (", ", ", " - ", " — "].iter().fold(cell, |name, mark| name.split(mark).next().unwrap_or(name));
    match name.split(['"', '“', '”']).collect::<Vec<_>>().as_slice() {
        [given, nickname, family] if !given.trim().is_empty() => {
            (format!("{} {}", given.trim(), family.trim()).trim_end().to_owned(), vec![(*nickname).to_owned()])
        }
        _ => (name.trim().to_owned(), Vec::new()),
    }
}

/// None for a line that is no row. A pipe that is escaped or inside a wikilink parts no cells.
pub(super) fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_start_matches(['\u{feff}', '>', ' ', '\t']).trim_end();
    let (mut cells, mut start, mut in_link, mut previous) = (Vec::new(), 0, false, ' ');
    for (at, letter) in line.char_indices() {
        match letter {
            '[' | ']' if previous == letter => in_link = letter == '[',
            '|' if !in_link && previous != '\\' => {
                cells.extend(line.get(start..at).filter(|_| at > 0).map(str::trim));
                start = at + 1;
            }
            _ => {}
        }
        previous = letter;
    }
    cells.extend(line.get(start..).filter(|rest| start > 0 && !rest.is_empty()).map(str::trim));
    cells
}
