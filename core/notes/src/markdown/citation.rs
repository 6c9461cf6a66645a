//! The small link from a claim to its quote in the session's record: `[[session-003-record#^k3f9|¶]]`.

use std::borrow::Cow;
use std::ops::Range;

use super::splice;

pub const LABEL: &str = "¶";

/// The id of each mark's block, with the range of the mark and of the space before it.
pub fn marks(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    text.match_indices(LABEL).filter_map(|(at, _)| {
        let (before, after) = (text.get(..at)?, text.get(at + LABEL.len()..)?);
        let (start, target, end) = match (before.strip_suffix('|'), after.strip_prefix("](")) {
            (Some(link), _) if after.starts_with("]]") => {
                let start = link.rfind("[[")?;
                (start, link.get(start..)?.trim_end_matches('\\'), at + LABEL.len() + "]]".len())
            }
            (None, Some(rest)) => {
                let (target, rest) = rest.split_once(')')?;
                (before.strip_suffix('[')?.len(), target, text.len() - rest.len())
            }
            _ => return None,
        };
        let (_, id) = target.rsplit_once("#^").or_else(|| target.rsplit_once("#%5E"))?;
        let start = start - usize::from(text.get(..start)?.ends_with(' '));
        (!target.contains('\n')).then_some((id, start..end))
    })
}

pub fn without_marks(text: &str) -> Cow<'_, str> {
    match text.contains(LABEL) {
        true => splice::replace_all(text, marks(text).map(|(_, range)| (range, ""))).into(),
        false => text.into(),
    }
}
