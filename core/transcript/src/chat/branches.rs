//! Which records of a Claude Code log were abandoned by a rewind, an edit or a retry.
//!
//! The records form a tree, but real logs break it: a compaction starts a new root, a parent is missing, and tools
//! that run side by side branch off. So nothing is dropped for being off the last message's chain. A branch goes only
//! where the log shows that the conversation went on from the same point in another way.

use hashbrown::HashMap;
use serde_json::Value;

pub struct Node {
    id: Option<String>,
    parent: Option<String>,
    kind: Kind,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    /// The user typed it.
    Prompt,
    /// With its id, which all the blocks of one reply share.
    Reply(Option<String>),
    Other,
}

impl Node {
    pub fn of(record: &Value, kind: Kind) -> Self {
        let text = |key: &str| record[key].as_str().map(str::to_owned);
        Self { id: text("uuid"), parent: text("parentUuid"), kind }
    }
}

/// One answer for each node.
pub fn abandoned(nodes: &[Node]) -> Vec<bool> {
    // A parent stands above its children, so no chain can loop. A resumed session repeats records; the first counts.
    let mut indexes: HashMap<&str, usize> = HashMap::new();
    let mut parents = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let parent = node.parent.as_deref().and_then(|id| indexes.get(id).copied());
        let is_first = node.id.as_deref().is_none_or(|id| *indexes.entry(id).or_insert(index) == index);
        parents.push(parent.filter(|_| is_first));
    }

    // For each node: the last message below it, and the child that leads there.
    let mut latest: Vec<_> =
        (0..nodes.len()).map(|index| (nodes[index].kind != Kind::Other).then_some(index)).collect();
    let mut heirs = vec![None; nodes.len()];
    for (index, parent) in parents.iter().enumerate().rev() {
        if let Some(parent) = parent.filter(|&parent| latest[index] > latest[parent]) {
            (latest[parent], heirs[parent]) = (latest[index], Some(index));
        }
    }
    // The first message on the way that goes on from each node.
    let mut successors: Vec<Option<&Kind>> = vec![None; nodes.len()];
    for index in (0..nodes.len()).rev() {
        let first = |heir: usize| Some(&nodes[heir].kind).filter(|kind| **kind != Kind::Other).or(successors[heir]);
        successors[index] = heirs[index].and_then(first);
    }

    let mut abandoned = vec![false; nodes.len()];
    for (index, parent) in parents.into_iter().enumerate() {
        let Some(parent) = parent else { continue };
        let own = Some(&nodes[index].kind).filter(|kind| **kind != Kind::Other).or(successors[index]);
        let was_replaced = match (own, successors[parent]) {
            _ if heirs[parent] == Some(index) => false,
            (Some(Kind::Prompt), Some(Kind::Prompt)) => true,
            (Some(Kind::Reply(Some(own))), Some(Kind::Reply(Some(kept)))) => {
                own != kept && nodes[parent].kind == Kind::Prompt
            }
            _ => false,
        };
        abandoned[index] = abandoned[parent] || was_replaced;
    }
    abandoned
}
