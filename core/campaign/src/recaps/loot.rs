//! Finds the loot that a recap lists under a label, an item or a callout, with no heading of its own.

use debrief_notes::markdown::passages::{Passage, Shape};
use debrief_text::has_any;
use debrief_text::language::fold;

use super::Part;
use super::parts::is_for_the_gm;

#[derive(Default)]
pub struct Loot {
    /// The depth of the item or callout that is titled as loot, and whether it is a callout.
    open: Option<(usize, bool)>,
    /// The latest outermost item tells of something won.
    follows_deed: bool,
}

impl Loot {
    /// What is loot in a passage: all of it under such a title or after such a label, and nothing of the title itself.
    pub fn find<'s>(&mut self, passage: &Passage, source: &'s str, words: &str) -> Option<&'s str> {
        let opens_callout = passage.quote.is_some() && source.starts_with("[!");
        self.open.take_if(|&mut (depth, is_callout)| match is_callout {
            true => passage.quote.is_none() || opens_callout,
            false => passage.depth <= depth,
        });
        let is_loot = |title: &str| Part::of_title(title) == Some(Part::Rewards);
        let (first, body) = source.split_once(['\n', '\r']).unwrap_or((source, ""));
        if passage.depth <= 1 {
            self.follows_deed = is_deed(words);
        }
        // Below any other item, it is a quest's reward or an aside's.
        let is_own =
            (passage.depth <= 1 || self.follows_deed && !has_any(words, "reward rewards")) && passage.quote.is_none();
        let is_titled = opens_callout && first.split(']').any(is_loot) && !is_for_the_gm(first);
        if is_titled || is_own && passage.shape == Shape::Item && is_loot(words) {
            self.open = Some((passage.depth, opens_callout));
            return Some(body.trim_start_matches(['>', ' ', '\n']));
        }
        (self.open.is_some() || is_own && is_labelled_loot(words)).then_some(source)
    }
}

/// `Loot: 20 gold`
pub fn is_labelled_loot(text: &str) -> bool {
    let is_loot = |(label, rest): (&str, &str)| {
        rest.contains(char::is_alphanumeric) && Part::of_title(label) == Some(Part::Rewards)
    };
    text.split_once(':').is_some_and(is_loot)
}

fn is_deed(words: &str) -> bool {
    let opening = fold(words).split(' ').take(2).collect::<Vec<_>>().join(" ");
    has_any(&opening, "killed defeated slew beat fought looted searched")
}

/// Elsewhere, loot may be what is promised or still lies there.
pub fn tells_of_gains(part: Part, scene: Option<&str>) -> bool {
    matches!(part, Part::Opening | Part::Summary | Part::Story | Part::Events | Part::Rewards | Part::Other)
        && !scene.is_some_and(|scene| has_any(scene, "not missed unexplored"))
}
