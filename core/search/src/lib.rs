//! Finds what the vault knows about something, and since when: in recall units, recaps, entity notes and the
//! transcripts behind them.

mod hit;
mod index;
mod names;
mod passages;
mod postings;
mod query;
mod rank;
pub mod spoken;
pub mod units;
pub mod vectors;

use debrief_notes::vault::Vault;
use debrief_text::problem::{Problem, Result};
use hashbrown::HashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::hit::{Hit, HitKind};
pub use self::index::Index;
use self::query::Query;

#[derive(Debug, Deserialize, Tsify)]
pub struct Search {
    /// An empty one finds nothing, but brings the index up to date.
    pub query: String,
    /// `YYYY-MM-DD`
    pub today: String,
    pub limit: usize,
    /// The query's embedding. It counts only after `planEmbedding`, and until a note changes.
    #[tsify(optional)]
    pub vector: Option<Vec<f32>>,
    #[tsify(optional)]
    pub kind: Option<HitKind>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub hits: Vec<Hit>,
    /// How many units and sections there are to search.
    pub passages: usize,
    /// How many notes were new to the index, or had changed.
    pub notes_read: usize,
}

pub fn search(vault: &Vault, index: &mut Index, request: Search) -> Result<Found> {
    let today = request.today.parse().map_err(|_| Problem::bad_input(format!("{} is not a date.", request.today)))?;
    let notes_read = index.catch_up(vault);
    let is_wanted = |kind| request.kind.is_none_or(|wanted| wanted == kind);
    let passage = |slot: usize| index.slots.get(slot)?.as_ref();
    let admits = |slot| passage(slot).is_some_and(|(_, passage)| is_wanted(passage.kind));

    let query = Query::new(&request.query, &index.names, &index.postings);
    let mut ranking = index.ranked(index.by_words(&query), today, admits);
    index.favour_subjects(&mut ranking, &query);
    if let Some(vector) = &request.vector {
        let by_meaning = index.ranked(index.vectors.likeness(vector), today, admits);
        ranking = rank::fused(&ranking, &by_meaning, |slot| index.vectors.has(slot));
    }
    // A recap or an entity note is listed by its best section alone.
    let mut notes = HashSet::new();
    let passages = ranking.into_iter().filter_map(|(slot, _)| passage(slot));
    let passages = passages.filter(|(path, passage)| passage.kind.of_unit().is_some() || notes.insert(path));
    let from_notes = passages.filter_map(|(path, passage)| index.hit(vault, path, passage, &query));
    let excerpts = is_wanted(HitKind::Transcript).then(|| index.spoken.hits(&request.query, &index.names));

    let hits = mingled(from_notes, excerpts.into_iter().flatten(), &query, request.limit);
    Ok(Found { hits, passages: index.notes.values().map(|it| it.slots.len()).sum(), notes_read })
}

/// Their scores do not compare, so they take turns. A note that holds the whole query leads. One that holds only part
/// is less often right than an excerpt, so then the transcripts lead, and get two turns in three.
fn mingled(
    from_notes: impl Iterator<Item = Hit>,
    mut excerpts: impl Iterator<Item = Hit>,
    query: &Query,
    limit: usize,
) -> Vec<Hit> {
    let is_whole = |text: &str| query.matches(text) == query.parts.len();
    let (mut from_notes, mut hits, mut noted): (_, Vec<Hit>, _) = (from_notes.peekable(), Vec::new(), 0);
    while hits.len() < limit {
        let spoken = hits.len() - noted;
        let has_turn = |next: &Hit| {
            noted * 2 < spoken || (noted <= spoken + 1 && is_whole(&format!("{} {}", next.label, next.state)))
        };
        let Some(hit) = from_notes.next_if(has_turn).or_else(|| excerpts.next()).or_else(|| from_notes.next()) else {
            break;
        };
        // Several notes repeat a line. The page of what was asked for is wanted all the same.
        let is_mostly = |whole: &str, part: &str| part.len() * 2 > whole.len() && whole.contains(part);
        let repeats = |earlier: &Hit| {
            earlier.reference == hit.reference
                && (earlier.state.contains(&hit.state) || is_mostly(&hit.state, &earlier.state))
        };
        if !hits.iter().any(repeats) || (hit.kind == HitKind::Entity && is_whole(&hit.label)) {
            noted += usize::from(hit.kind != HitKind::Transcript);
            hits.push(hit);
        }
    }
    hits
}
