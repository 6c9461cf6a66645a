//! Times linking against a bare parse and search of the same note: `cargo bench --bench linking`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use aho_corasick::{AhoCorasick, BuildError};
use debrief_core::markdown::link::{Linker, Target};
use pulldown_cmark::{Event, Options, Parser};

const NAMES: usize = 2000;
const SYLLABLES: [&str; 13] = ["ba", "dor", "el", "fi", "gan", "hu", "ith", "ko", "lum", "ne", "or", "sa", "tev"];

fn name(number: usize) -> String {
    let word: String = [1, 13, 169].map(|place| SYLLABLES[number / place % SYLLABLES.len()]).concat();
    format!("{}{}", char::from(b'A' + (number % 26) as u8), word)
}

fn note(apostrophe: char) -> String {
    let scene = |number: usize| {
        let [host, guest, place] = [7, 11, 17].map(|step| name(number * step % NAMES));
        format!(
            "## Scene {number}\n\nThe party met {host} at dusk, and nobody{apostrophe}s purse was *quite* safe on the \
             long road north. They argued over the toll until {host} gave in.\n\n\
             - {guest} paid `5 gp` and left for [[the coast]].\n- It rained on {place} for three days.\n\n"
        )
    };
    (0..400).map(scene).collect()
}

fn quickest<T>(work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..200).map(time).min().unwrap_or_default()
}

fn main() -> Result<(), BuildError> {
    let names: Vec<String> = (0..NAMES).map(name).collect();
    let target = |name: &String| Target { path: format!("npcs/{}.md", name.to_lowercase()), names: vec![name.clone()] };
    let build = || Linker::new(names.iter().map(target).collect(), ["note.md"], false);
    let (linker, automaton) = (build(), AhoCorasick::new(&names)?);
    println!("Indexing {NAMES} names: {:.1?}", quickest(build));

    for (label, text) in [("ASCII", note('\'')), ("Curly apostrophes", note('’'))] {
        let found_in = |event| if let Event::Text(words) = event { automaton.find_iter(&*words).count() } else { 0 };
        let bare = quickest(|| Parser::new_ext(&text, Options::ENABLE_TABLES).map(found_in).sum::<usize>());
        let linked = quickest(|| linker.link(&text, "note.md"));
        let (links, ratio) = (linker.mentions(&text, "note.md").len(), linked.div_duration_f64(bare));
        println!("{label}, {} bytes, {links} links: {linked:.1?}, bare {bare:.1?}, {ratio:.1} times", text.len());
    }
    Ok(())
}
