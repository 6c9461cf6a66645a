//! Puts the merged lines in order: the user's order, with the new text's lines after their neighbours there.

use hashbrown::{HashMap, HashSet};

use super::Side;
use super::base::Print;
use super::pairs::Pairs;
use super::units::{Part, Shape, Unit};
use crate::markdown::lines::lines;

/// A line of the result, by its places in the two texts.
#[derive(Clone, Copy)]
struct Slot {
    mine: Option<usize>,
    new: Option<usize>,
}

struct Loom<'a> {
    base: &'a [Print],
    mine: &'a [Unit<'a>],
    new: &'a [Unit<'a>],
    pairs: &'a Pairs,
}

/// `settle` chooses between the two versions of the user's line at a place.
pub fn weave(
    base: &[Print],
    mine: &Part,
    new: &Part,
    pairs: &Pairs,
    ending: &str,
    settle: &mut dyn FnMut(usize, &Unit, Option<&Unit>) -> Side,
) -> String {
    let loom = Loom { base, mine: &mine.units, new: &new.units, pairs };
    let with_ending = |text: &str| lines(text).map(|line| line.text).collect::<Vec<_>>().join(ending);
    let mut kept = loom.kept();
    for at in (0..kept.len()).filter(|&at| loom.is_edited_and_dropped(at)) {
        kept[at] = settle(at, &loom.mine[at], None) == Side::Mine;
    }
    let mut text = String::new();
    let mut last: Option<(Slot, &Unit)> = None;
    for slot in loom.order().into_iter().filter(|slot| slot.mine.is_none_or(|at| kept[at])) {
        let (side, units, at) = match (slot.mine, slot.new) {
            (Some(at), Some(other)) if settle(at, &loom.mine[at], Some(&loom.new[other])) == Side::New => {
                (Side::New, loom.new, other)
            }
            (Some(at), _) => (Side::Mine, loom.mine, at),
            (None, Some(at)) => (Side::New, loom.new, at),
            (None, None) => continue,
        };
        let unit = &units[at];
        let is_stray_row = unit.shape() == Shape::Row && !last.is_some_and(|(_, last)| is_table(last));
        let head = unit.parent.filter(|_| is_stray_row).map(|head| &units[head]);
        match last {
            None => match (loom.mine.first(), loom.new.first()) {
                (Some(first), _) => text.push_str(first.above),
                (None, first) => text.extend(lines(first.map_or("", |first| first.above)).map(|_| ending)),
            },
            Some(_) if head.is_some() => text.push_str(&ending.repeat(2)),
            Some(last) => text.push_str(&loom.between(last, (slot, unit), ending)),
        }
        text.extend(head.map(|head| with_ending(head.text) + ending));
        text.push_str(&if side == Side::Mine { unit.text.to_owned() } else { with_ending(unit.text) });
        last = Some((slot, unit));
    }
    match (last.is_some(), loom.mine.is_empty()) {
        (true, false) => text + mine.tail,
        (true, true) => text + ending,
        (false, true) => mine.text.to_owned(),
        (false, false) => text,
    }
}

impl Loom<'_> {
    /// The user added this line, or edited one that the new text drops.
    fn is_own(&self, at: usize) -> bool {
        let is_untouched = self.pairs.base_of_mine(at).is_some_and(|old| self.base[old].is_same(&self.mine[at].print));
        self.pairs.new_of_mine(at).is_none() && !is_untouched
    }

    fn is_edited_and_dropped(&self, at: usize) -> bool {
        let is_reworded = |old: usize| self.base[old].words != self.mine[at].print.words;
        self.is_own(at) && self.pairs.base_of_mine(at).is_some_and(is_reworded)
    }

    /// Which of the user's lines stay. A heading that is left with nothing but their own lines stays for those.
    fn kept(&self) -> Vec<bool> {
        let all = 0..self.mine.len();
        let is_shared = |at: &usize| self.pairs.new_of_mine(*at).is_some();
        let over_shared: HashSet<_> = all.clone().filter(is_shared).flat_map(|at| above(self.mine, at)).collect();
        let over_own: HashSet<_> =
            all.clone().filter(|&at| self.is_own(at)).flat_map(|at| above(self.mine, at)).collect();
        let shelters = |at| over_own.contains(&at) && !over_shared.contains(&at) && !is_table(&self.mine[at]);
        all.map(|at| is_shared(&at) || self.is_own(at) || shelters(at)).collect()
    }

    /// With the lines that the new text drops, since they mark where their successors go.
    fn order(&self) -> Vec<Slot> {
        let (mut order, mut moved) = self.lift_moved();
        let mut previous = None;
        for at in (0..self.new.len()).filter(|&at| !self.pairs.was_deleted(at)) {
            let slots = match self.pairs.mine_of_new(at) {
                Some(own) => moved.remove(&own).unwrap_or_default(),
                None => {
                    // Without the heading that the user deleted, a new line would seem to belong to the section before.
                    let is_lost = |&parent: &usize| previous < Some(parent) && !is_table(&self.new[parent]);
                    let mut added: Vec<_> = [at].into_iter().chain(above(self.new, at).filter(is_lost)).collect();
                    added.reverse();
                    added.into_iter().map(|at| Slot { mine: None, new: Some(at) }).collect()
                }
            };
            if let Some(first) = slots.first().and_then(|slot| slot.new) {
                let place = self.place(&order, previous, first);
                order.splice(place..place, slots);
            }
            previous = Some(at);
        }
        order
    }

    /// The user's lines that stay in place, and those that the new text moves, each with the user's additions to it.
    fn lift_moved(&self) -> (Vec<Slot>, HashMap<usize, Vec<Slot>>) {
        let moving = self.pairs.moved_by_new();
        let (mut order, mut moved) = (Vec::new(), HashMap::<usize, Vec<Slot>>::new());
        let mut carrier = None;
        for (at, unit) in self.mine.iter().enumerate() {
            let slot = Slot { mine: Some(at), new: self.pairs.new_of_mine(at) };
            let is_part = unit.indent() > 0 || above(self.mine, at).any(|parent| moving.contains(&parent));
            carrier = if moving.contains(&at) { Some(at) } else { carrier.filter(|_| slot.new.is_none() && is_part) };
            carrier.map_or(&mut order, |carrier| moved.entry(carrier).or_default()).push(slot);
        }
        (order, moved)
    }

    /// Where the new text's line `at` goes: after `previous`, and after what the user wrote on from there.
    fn place(&self, order: &[Slot], previous: Option<usize>, at: usize) -> usize {
        let start = previous.and_then(|_| order.iter().position(|slot| slot.new == previous)).map_or(0, |at| at + 1);
        let unit = &self.new[at];
        let goes_first = |slot: &&Slot| {
            let Some(own) = slot.mine else { return false };
            let (other, is_added) = (&self.mine[own], slot.new.is_none() && self.pairs.base_of_mine(own).is_none());
            // What the new text drops may stay for the user's lines in it, and belongs to the section that ends here.
            let is_inner = match (unit.shape(), other.shape()) {
                (Shape::Heading(level), Shape::Heading(own)) => own > level,
                (shape, _) => matches!(shape, Shape::Heading(_)),
            };
            if !unit.is_tight() {
                return is_added || is_inner && slot.new.is_none() || other.is_tight() && slot.new < Some(at);
            }
            let fits = unit.shape() != Shape::Row || other.shape() == Shape::Row;
            is_added && other.is_tight() && fits && other.indent() >= unit.indent()
        };
        start + order[start..].iter().take_while(goes_first).count()
    }

    /// The white space between two lines: that of a text which has them side by side, else what their shapes need.
    fn between(&self, (upper, first): (Slot, &Unit), (lower, second): (Slot, &Unit), ending: &str) -> String {
        let follows =
            |upper: Option<usize>, lower: Option<usize>| lower.filter(|&at| upper.map(|at| at + 1) == Some(at));
        let is_tight = match (first.shape(), second.shape()) {
            (Shape::TableHead | Shape::Row, Shape::Row) => true,
            _ => match (follows(upper.mine, lower.mine), follows(upper.new, lower.new)) {
                (Some(at), _) => return self.mine[at].above.to_owned(),
                (None, Some(at)) => self.new[at].is_tight(),
                (None, None) => run_together(first, second),
            },
        };
        ending.repeat(if is_tight { 1 } else { 2 })
    }
}

fn run_together(first: &Unit, second: &Unit) -> bool {
    match (first.shape(), second.shape()) {
        (Shape::Property, _) | (Shape::Item, Shape::Item) => true,
        (Shape::Quote, Shape::Quote) | (Shape::Text, Shape::Text) => second.is_tight(),
        (Shape::Item, Shape::Text) => second.is_tight() && second.indent() > 0,
        (Shape::Text, Shape::Item) => first.indent() > 0,
        _ => false,
    }
}

fn is_table(unit: &Unit) -> bool {
    matches!(unit.shape(), Shape::TableHead | Shape::Row)
}

/// What a line stands under, from the inside out. The note's title is over everything, so it does not count.
fn above(units: &[Unit], at: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(units[at].parent, |&at| units[at].parent).filter(|&at| units[at].shape() != Shape::Heading(1))
}
