//! Players as people type them on one line: `Jon (Wren Halloway, Wren), Ada=Sefa`.

use super::{Player, unlinked};

/// What may stand between a player and their character.
const PLAYS: [&str; 11] = ["/", "(", "=>", "=", "->", "→", ":", " as ", " plays ", " playing ", " - "];

/// The players in a line, and what is wrong with the first entry that could not be read whole.
pub fn read(line: &str) -> (Vec<Player>, Option<String>) {
    let mut fault = None;
    let read_entry = |entry: &str| {
        let is_link = entry.contains("[[");
        let (player, cause) =
            player(&if is_link { entry.to_owned() } else { entry.replace('[', "(").replace(']', ")") });
        if let (None, Some(cause)) = (&fault, cause) {
            fault = Some(format!("“{entry}” {cause}. Write each player like Jon (Wren) or Jon (Wren Halloway, Wren)."));
        }
        player
    };
    let players = entries(line).into_iter().map(read_entry);
    let players = players.filter(|player| !player.name.is_empty() || !player.character.is_empty()).collect();
    (players, fault)
}

pub fn has_paired_brackets(text: &str) -> bool {
    text.matches('(').count() == text.matches(')').count()
}

/// An entry ends at a comma outside brackets, or with its closing bracket.
fn entries(line: &str) -> Vec<&str> {
    let is_paired = has_paired_brackets(line);
    let mut depth = 0usize;
    let pieces = line.split_inclusive(|mark| {
        match mark {
            '(' | '[' if is_paired => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && (matches!(mark, ',' | ';' | '\n') || (is_paired && mark == ')'))
    });
    let entries = pieces.map(|piece| piece.trim_end_matches([',', ';']).trim());
    let entries = entries.map(|entry| ["and ", "& "].iter().find_map(|and| entry.strip_prefix(and)).unwrap_or(entry));
    entries.filter(|entry| entry.contains(char::is_alphanumeric)).collect()
}

fn player(entry: &str) -> (Player, Option<&'static str>) {
    let marks = PLAYS.iter().filter(|mark| **mark != "/" || !entry.contains(['[', '(', '=', ':']));
    let first_mark = marks.filter_map(|mark| Some((entry.find(mark)?, mark.len()))).min_by_key(|&(at, _)| at);
    let (name, rest) = first_mark.map_or((entry, ""), |(at, length)| (&entry[..at], &entry[at + length..]));
    let is_link = rest.contains("[[");
    let names = rest.split(|mark| matches!(mark, '(' | ')' | ',' | ';') || (mark == '/' && !is_link));
    let mut names = names.map(unlinked).filter(|name| !name.is_empty());
    let character = names.next().unwrap_or_default();
    // `rogue` and `level 3` describe a character, and would be found all over a transcript.
    let is_name = |name: &String| {
        !name.contains(|digit: char| digit.is_ascii_digit())
            && (name.contains(char::is_uppercase) || !character.contains(char::is_uppercase))
    };
    let (aliases, others): (Vec<_>, Vec<_>) = names.partition(is_name);

    let fault = if !has_paired_brackets(entry) {
        Some("has a bracket without its pair")
    } else if rest.contains(['=', ':', '→']) || [" as ", " plays "].iter().any(|mark| rest.contains(mark)) {
        Some("seems to hold two players, without a comma between them")
    } else if matches!(&*character, "he" | "she" | "they") {
        Some("has pronouns where the character's name belongs")
    } else {
        (!others.is_empty()).then_some("holds more than the character's names")
    };
    (Player { name: unlinked(name.trim_end_matches(')')), character, aliases, ..Player::default() }, fault)
}
