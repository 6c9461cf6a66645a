//! Trains the offline extractor's salience weights. See `docs/offline-extraction.md`.
//!
//!     cargo run --release --example train_salience -- DATA_FOLDER CONTEXT_NOTE > salience.txt
//!
//! The folder holds `NAME.txt` and `NAME.synopsis.md` for each session in `key-events.txt`. The note is a
//! `campaign-context.md` with that table's players.

mod align;
mod regression;

use std::error::Error;
use std::path::Path;

use debrief_core::campaign::{Campaign, Cast};
use debrief_core::extract::Table;
use debrief_core::extract::offline::names;
use debrief_core::extract::offline::script::{Register, Script};
use debrief_core::extract::offline::story::{Reading, features};
use debrief_core::transcript::{SourceFile, Transcript};
use debrief_core::vault::Vault;
use regression::Example;

const KEY_EVENTS: &str = include_str!("key-events.txt");
/// One in this many of the sentences that tell of no key event is kept.
const THINNING: usize = 4;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [folder, context] = arguments.as_slice() else {
        return Err("Usage: train_salience DATA_FOLDER CONTEXT_NOTE".into());
    };
    let vault = Vault::of([("campaign-context.md", read(Path::new(context))?.as_str())]);
    let mut examples = Vec::new();
    for line in KEY_EVENTS.lines().filter(|line| !line.starts_with('#')) {
        let (session, numbers) = line.split_once(' ').ok_or("a line of key-events.txt names no events")?;
        let key = numbers.split(' ').map(str::parse).collect::<Result<Vec<usize>, _>>()?;
        let text = read(&Path::new(folder).join(format!("{session}.txt")))?;
        let synopsis = read(&Path::new(folder).join(format!("{session}.synopsis.md")))?;
        for text in [without_speakers(&text), text] {
            examples.extend(session_examples(text, &align::synopsis_sentences(&synopsis), &key, &vault)?);
        }
        eprintln!("{session}");
    }
    let model = regression::fit(&examples);
    println!(
        "# Written by core/examples/train_salience; trained on CRD3 (Rameshkumar and Bailey, 2020, CC BY-SA 4.0)."
    );
    println!("bias {:.3}", model.bias);
    for (name, weight) in features::names().iter().zip(model.weights) {
        println!("{name} {weight:.3}");
    }
    Ok(())
}

fn read(path: &Path) -> Outcome<String> {
    Ok(std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn without_speakers(text: &str) -> String {
    text.lines().map(|line| format!("{}\n", line.split_once(": ").map_or(line, |(_, speech)| speech))).collect()
}

fn session_examples(text: String, synopsis: &[&str], key: &[usize], vault: &Vault) -> Outcome<Vec<Example>> {
    let explain = |problem| format!("{problem:?}");
    let campaign = Campaign::load(vault, "").map_err(explain)?;
    let source = SourceFile { name: "session.txt".into(), path: None, bytes: text.into_bytes() };
    let transcript = Transcript::read(&[source]).map_err(explain)?;
    let cast = Cast::infer(&transcript, &campaign, &Default::default());
    let table = Table { transcript: &transcript, cast: &cast, campaign: &campaign, vault };
    let script = Script::read(table);
    let names = names::find(table, &script);
    let shares = align::shares(&script, synopsis, key);

    let mut examples = Vec::new();
    features::each(&Reading::new(&script, &names), |index, numbers| {
        let is_key = shares[index] > 0.0;
        let is_played = matches!(script.sentences[index].register, Register::Play | Register::Rules);
        if is_played && (is_key || index % THINNING == 0) {
            let weight = if is_key { shares[index] } else { 1.0 };
            examples.push(Example { numbers: numbers.to_vec(), is_key, weight });
        }
    });
    Ok(examples)
}
