//! The three-way merge of what was written, what the user made of that, and what would be written now.
//!
//! It works line by line. A merge by hunks, such as `similar`'s own, takes edits of neighbouring rows for a conflict.

mod base;
mod pairs;
#[cfg(test)]
mod tests;
mod units;
mod weave;

use debrief_text::fingerprint::fingerprint;

pub use base::Base;

use super::frontmatter::body_start;
use super::lines::bom_length;
use super::splice::line_end;
use base::Print;
use pairs::Pairs;
use units::{Part, Shape, Unit};

/// A line, a property or a code block that both the user and the new text changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conflict {
    /// Made from the user's note alone, so it stays while decisions change the new text.
    pub id: String,
    pub mine: String,
    /// Empty where the new text drops it.
    pub new: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Mine,
    New,
}

/// `new` with what the user did to `base` to make it `mine`. Keep `Base::of(new)` for the next merge.
pub fn merge(base: &Base, mine: &str, new: &str, mut choose: impl FnMut(&Conflict) -> Side) -> String {
    merge_with(base, mine, new, &mut choose)
}

fn merge_with(base: &Base, mine: &str, new: &str, choose: &mut dyn FnMut(&Conflict) -> Side) -> String {
    let ending = line_end(mine);
    let (old_properties, old_body): (Vec<_>, Vec<_>) =
        base.prints.iter().partition(|print| print.shape == Shape::Property);
    let mut merged = |old: &[Print], mine: &Part, new: &Part| {
        if old.iter().eq(new.units.iter().map(|unit| &unit.print)) {
            return mine.text.to_owned();
        }
        let pairs = Pairs::find(old, &mine.units, &new.units);
        let mut settle = |at: usize, mine: &Unit, new: Option<&Unit>| {
            let old = pairs.base_of_mine(at).and_then(|at| old.get(at));
            new.and_then(|new| undisputed(old, mine, new)).unwrap_or_else(|| {
                let id = fingerprint(&format!("{at} {}", mine.text), 8);
                choose(&Conflict { id, mine: mine.text.to_owned(), new: new.map_or("", |new| new.text).to_owned() })
            })
        };
        weave::weave(old, mine, new, &pairs, ending, &mut settle)
    };
    let own = Part::properties(mine);
    let properties = merged(&old_properties, &own, &Part::properties(new));
    let body = merged(&old_body, &Part::body(mine), &Part::body(new));
    let (bom, start) = (bom_length(mine), body_start(mine));
    if start == bom && !properties.is_empty() {
        return format!("{}---{ending}{properties}---{ending}{body}", &mine[..bom]);
    }
    let closing = &mine[own.start + own.text.len()..start];
    let is_cut = start > bom && !closing.ends_with(['\n', '\r']) && !body.is_empty();
    [&mine[..own.start], &properties, closing, if is_cut { ending } else { "" }, &body].concat()
}

/// None when both sides changed the line, each in its own way.
fn undisputed(old: Option<&Print>, mine: &Unit, new: &Unit) -> Option<Side> {
    if mine.print.is_same(&new.print) || old.is_some_and(|old| old.is_same(&new.print)) {
        return Some(Side::Mine);
    }
    // Obsidian rewrites the links to a renamed note, and then they lead where the new text's do.
    let was_relinked = || mine.targets.iter().all(|target| new.targets.contains(target));
    if old.is_some_and(|old| old.is_same(&mine.print) || old.words == mine.print.words && was_relinked()) {
        return Some(Side::New);
    }
    (mine.print.words == new.print.words).then_some(Side::Mine)
}
