//! Made-up games, read with no model. Mara is the GM; Jon plays Wren, Ada Osk Dunn, and Christopher Christabel.

#![cfg(test)]

mod names;
mod real_life;
mod scenes;
mod written;

use debrief_campaign::findings::{EntityFinding, Findings};
use debrief_campaign::{Campaign, Cast, Table};
use debrief_notes::vault::{LoadedFile, Vault, VaultUpdate};
use debrief_text::Order;
use debrief_transcript::{SourceFile, Transcript};

const CONTEXT: &str = "---\ngm: Mara\nparty: [The Tin Lanterns]\nplayers:\n  - { name: Jon, character: Wren }\n  \
    - { name: Ada, character: Osk Dunn }\n  - { name: Christopher, character: Christabel }\n  \
    - { name: Sarina, character: Zarika }\n  - { name: Tom, character: Brother Aldous }\n---\n";

/// `notes` are paths, each with its text after a line break if it has any.
fn read(text: &str, notes: &[&str]) -> Findings {
    let notes = notes.iter().map(|note| note.split_once('\n').unwrap_or((note, "")));
    let files = [("campaign-context.md", CONTEXT)].into_iter().chain(notes);
    let loaded = files.map(|(path, text)| LoadedFile { path: path.into(), bytes: text.into() }).collect();
    let mut vault = Vault::default();
    vault.update(VaultUpdate { loaded, ..VaultUpdate::default() });
    let transcript =
        Transcript::read(&[SourceFile { name: "game.txt".into(), path: None, bytes: text.into() }]).unwrap();
    let campaign = Campaign::load(&vault, "").unwrap();
    let cast = Cast::infer(&transcript, &campaign, &Default::default());
    debrief_outline::extract(Table { transcript: &transcript, cast: &cast, campaign: &campaign, vault: &vault }, 30)
}

/// Talk at the table. A line with no label of its own is the GM's.
fn talk(lines: &[&str]) -> String {
    let turn = |line: &&str| {
        let label = if line.starts_with("Jon: ") || line.starts_with("Ada: ") { "" } else { "Mara: " };
        format!("{label}{line}\nAda: Okay, um, I search the cave.\n")
    };
    format!(
        "Mara: You see a tower. What do you do?\nJon: Yeah, I attack.\n{}",
        lines.iter().map(turn).collect::<String>()
    )
}

fn named(found: &Findings, fits: impl Fn(&EntityFinding) -> bool) -> Vec<&str> {
    let mut names: Vec<_> = found.entities.iter().filter(|it| fits(it)).map(|it| it.name.as_str()).collect();
    names.order();
    names
}

fn known(found: &Findings) -> Vec<&str> {
    named(found, |it| it.known.is_some() && it.support.doubt().is_none())
}

fn ticked(found: &Findings) -> Vec<&str> {
    named(found, |it| it.known.is_none() && it.support.doubt().is_none())
}

fn offered(found: &Findings) -> Vec<&str> {
    named(found, |it| it.known.is_none())
}

/// Each name that is asked about, as `heard? right`.
fn questions(found: &Findings) -> Vec<String> {
    let of_notes = found.entities.iter().filter_map(|it| Some(format!("{}? {}", it.name, it.maybe.as_ref()?)));
    let spellings = found.spellings.iter().filter(|it| !it.is_sure);
    of_notes.chain(spellings.map(|it| format!("{}? {}", it.heard.join(", "), it.right))).collect()
}

const NONE: [&str; 0] = [];
