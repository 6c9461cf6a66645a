//! Finds which lines of the three texts are versions of one line.

use debrief_text::pieces;
use hashbrown::{HashMap, HashSet};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::base::Print;
use super::units::{Shape, Unit};

/// How many lines at one place are tried as the rewording of a line.
const MOST_CANDIDATES: usize = 12;
/// The share of their words that two versions of a line have in common, at least.
const ALIKE: f64 = 0.5;

/// Pairs of places in a first and a second text.
struct Matching {
    second_of: Vec<Option<usize>>,
    first_of: Vec<Option<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token {
    Words([u8; 5]),
    Key([u8; 4]),
    Paired(usize),
    /// Equals nothing in the other text.
    Alone {
        is_first: bool,
        at: usize,
    },
}

const TRAITS: [fn(&Print) -> Option<Token>; 2] =
    [|print| Some(Token::Words(print.words)), |print| print.key.map(Token::Key)];

impl Matching {
    fn new(first: usize, second: usize) -> Self {
        Self { second_of: vec![None; first], first_of: vec![None; second] }
    }

    /// By words and then by keys, each first in the order of the texts and then wherever the line has gone.
    fn of(base: &[Print], units: &[Unit]) -> Self {
        let mut matching = Self::new(base.len(), units.len());
        for token in TRAITS {
            let (first, second) = (|at: usize| token(&base[at]), |at: usize| token(&units[at].print));
            matching.join_all(matching.in_order(&first, &second));
            matching.join_all(matching.unique(&first, &second));
        }
        matching
    }

    fn join_all(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        for (first, second) in pairs {
            (self.second_of[first], self.first_of[second]) = (Some(second), Some(first));
        }
    }

    /// What a diff takes as equal, the pairs so far among it.
    fn in_order(&self, first: Tokens, second: Tokens) -> Vec<(usize, usize)> {
        let of_first = self.second_of.iter().enumerate().map(|(at, pair)| match pair {
            Some(_) => Token::Paired(at),
            None => first(at).unwrap_or(Token::Alone { is_first: true, at }),
        });
        let of_second = self.first_of.iter().enumerate().map(|(at, pair)| {
            pair.map(Token::Paired).or_else(|| second(at)).unwrap_or(Token::Alone { is_first: false, at })
        });
        let diff =
            capture_diff_slices(Algorithm::Patience, &of_first.collect::<Vec<_>>(), &of_second.collect::<Vec<_>>());
        let equal = diff.into_iter().filter(|operation| matches!(operation, DiffOp::Equal { .. }));
        equal.flat_map(|operation| operation.old_range().zip(operation.new_range())).collect()
    }

    /// The unpaired lines whose token no other unpaired line on their side has.
    fn unique(&self, first: Tokens, second: Tokens) -> Vec<(usize, usize)> {
        let places = |pairs: &[Option<usize>], token: Tokens| {
            let mut places = HashMap::new();
            for (token, at) in
                (0..pairs.len()).filter(|&at| pairs[at].is_none()).filter_map(|at| Some((token(at)?, at)))
            {
                places.entry(token).and_modify(|only| *only = None).or_insert(Some(at));
            }
            places
        };
        let others = places(&self.first_of, second);
        places(&self.second_of, first).into_iter().filter_map(|(token, at)| at.zip(*others.get(&token)?)).collect()
    }

    /// The places in the second text of the lines that have left the first one's order.
    fn moved(&self) -> HashSet<usize> {
        let stayed: HashSet<_> = self.in_order(&|_| None, &|_| None).into_iter().map(|(_, second)| second).collect();
        self.second_of.iter().flatten().copied().filter(|at| !stayed.contains(at)).collect()
    }

    /// What may be the line `old` now: its pair, else the unpaired lines of its shape that start at `from`.
    fn candidates(&self, old: usize, shape: Shape, units: &[Unit], from: usize) -> Vec<usize> {
        let unpaired = (from..units.len()).take_while(|&at| self.first_of[at].is_none());
        match self.second_of[old] {
            Some(pair) => vec![pair],
            None => unpaired.take(MOST_CANDIDATES).filter(|&at| units[at].shape() == shape).collect(),
        }
    }
}

type Tokens<'a> = &'a dyn Fn(usize) -> Option<Token>;

pub struct Pairs {
    mine: Matching,
    new: Matching,
    /// From the user's text to the new one.
    across: Matching,
}

impl Pairs {
    pub fn find(base: &[Print], mine: &[Unit], new: &[Unit]) -> Self {
        let across = Matching::new(mine.len(), new.len());
        let mut pairs = Self { mine: Matching::of(base, mine), new: Matching::of(base, new), across };
        pairs.pair_reworded(base, mine, new);
        pairs.pair_dropped(base, mine);
        let through_base = pairs.mine.second_of.iter().zip(&pairs.new.second_of);
        pairs.across.join_all(through_base.filter_map(|(mine, new)| mine.zip(*new)));
        pairs.pair_added(mine, new);
        pairs
    }

    /// The base has no words, so a reworded line is known by its place and by its likeness to the other side's version.
    fn pair_reworded(&mut self, base: &[Print], mine: &[Unit], new: &[Unit]) {
        let (mut in_mine, mut in_new) = (0, 0);
        for (old, print) in base.iter().enumerate().filter(|(_, print)| print.shape != Shape::Property) {
            let own = self.mine.candidates(old, print.shape, mine, in_mine);
            let others = self.new.candidates(old, print.shape, new, in_new);
            let all = own.iter().flat_map(|&one| others.iter().map(move |&other| (one, other)));
            let pair = match (own.as_slice(), others.as_slice()) {
                (&[one], &[other]) if !matches!(print.shape, Shape::Item | Shape::Row) => Some((one, other)),
                _ => all
                    .rev()
                    .map(|(one, other)| (likeness(&mine[one].words, &new[other].words), (one, other)))
                    .filter(|(likeness, _)| *likeness >= ALIKE)
                    .max_by(|one, other| one.0.total_cmp(&other.0))
                    .map(|(_, pair)| pair),
            };
            self.mine.join_all(pair.map(|(one, _)| (old, one)));
            self.new.join_all(pair.map(|(_, other)| (old, other)));
            in_mine = self.mine.second_of[old].map_or(in_mine, |at| at + 1);
            in_new = self.new.second_of[old].map_or(in_new, |at| at + 1);
        }
    }

    /// Where the new text drops a line and the user has one other in its place, that is their wording of it.
    fn pair_dropped(&mut self, base: &[Print], mine: &[Unit]) {
        let mut in_mine = 0;
        for (old, print) in base.iter().enumerate().filter(|(_, print)| print.shape != Shape::Property) {
            if let (None, &[own]) =
                (self.new.second_of[old], &self.mine.candidates(old, print.shape, mine, in_mine)[..])
            {
                self.mine.join_all([(old, own)]);
            }
            in_mine = self.mine.second_of[old].map_or(in_mine, |at| at + 1);
        }
    }

    /// Lines that both sides added to one section.
    fn pair_added(&mut self, mine: &[Unit], new: &[Unit]) {
        let section = |units: &[Unit], at: usize, side: &Matching| {
            let above = std::iter::successors(units[at].parent, |&at| units[at].parent);
            above.filter(|&at| matches!(units[at].shape(), Shape::Heading(_))).find_map(|at| side.first_of[at])
        };
        for token in TRAITS {
            let first = |at: usize| token(&mine[at].print).filter(|_| self.mine.first_of[at].is_none());
            let second = |at: usize| token(&new[at].print).filter(|_| self.new.first_of[at].is_none());
            for find in [Matching::in_order, Matching::unique] {
                let found = find(&self.across, &first, &second).into_iter();
                self.across.join_all(
                    found.filter(|&(one, other)| section(mine, one, &self.mine) == section(new, other, &self.new)),
                );
            }
        }
    }

    pub fn base_of_mine(&self, mine: usize) -> Option<usize> {
        self.mine.first_of[mine]
    }

    pub fn new_of_mine(&self, mine: usize) -> Option<usize> {
        self.across.second_of[mine]
    }

    pub fn mine_of_new(&self, new: usize) -> Option<usize> {
        self.across.first_of[new]
    }

    pub fn was_deleted(&self, new: usize) -> bool {
        self.new.first_of[new].is_some() && self.mine_of_new(new).is_none()
    }

    /// The places in the user's text of the lines that the new text moves and the user did not.
    pub fn moved_by_new(&self) -> HashSet<usize> {
        let by_user = self.mine.moved();
        self.new
            .moved()
            .into_iter()
            .filter_map(|new| self.mine_of_new(new))
            .filter(|at| !by_user.contains(at))
            .collect()
    }
}

fn likeness(one: &str, other: &str) -> f64 {
    fn words(text: &str) -> HashSet<&str> {
        pieces(text).map(|piece| &text[piece]).collect()
    }
    let (one, other) = (words(one), words(other));
    (2 * one.intersection(&other).count()) as f64 / (one.len() + other.len()).max(1) as f64
}
