//! Finds what the vault knows about something, and since when: in a campaign's notes, in recall units and in the
//! transcripts behind them.

mod answering;
mod guesses;
mod hit;
mod index;
mod names;
mod passages;
mod postings;
mod public;
mod query;
mod rank;
pub mod saved;
mod segment;
pub mod spoken;
mod survey;
pub mod units;
pub mod vectors;

use debrief_campaign::Campaign;
use debrief_notes::vault::Vault;
use debrief_text::problem::{Problem, Result};
use hashbrown::HashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::answering::SHOWN;
pub use self::hit::{Hit, HitKind};
pub use self::index::Index;
pub use self::public::PublicPassage;
use self::query::Query;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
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
    /// The folder of the campaign that the query is a question about. The results are then whole passages of that one.
    #[tsify(optional)]
    pub asked_of: Option<String>,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub hits: Vec<Hit>,
    /// Files of the saved index to restore before searching again. While there are any, there are no hits.
    pub wanted: Vec<String>,
    /// How many the notes have to search.
    pub passages: usize,
    /// How many notes were new to the index, or had changed.
    pub notes_read: usize,
}

impl Index {
    pub fn search(&mut self, vault: &Vault, request: &Search) -> Result<Found> {
        let today =
            request.today.parse().map_err(|_| Problem::bad_input(format!("{} is not a date.", request.today)))?;
        let notes_read = self.catch_up(vault);
        let campaign = request.asked_of.as_deref().map(|root| self.campaign_at(root, vault)).transpose()?;
        let postings = self.postings(campaign);
        let found = Found { passages: postings.passages, notes_read, ..Found::default() };

        let most = match request.kind {
            None if campaign.is_some() => answering::MOST_SCENES,
            None | Some(HitKind::Transcript) => request.limit,
            Some(_) => 0,
        };
        let scenes = self.scenes(if most > 0 { &request.query } else { "" }, campaign, most);
        let wanted = scenes.wanted();
        if !wanted.is_empty() {
            return Ok(Found { wanted, ..found });
        }

        let query = Query::new(&request.query, campaign.is_none(), self, &postings);
        let ranked = |scores| self.ranked(scores, passages::day_of(today), request.kind);
        let score = if campaign.is_some() { rank::in_context } else { rank::by_words };
        let mut ranking = ranked(score(&query, &postings));
        self.favour_subjects(&mut ranking, &query);
        if let Some(vector) = request.vector.as_ref().filter(|_| campaign.is_none()) {
            ranking = rank::fused(&ranking, &ranked(self.vectors.likeness(vector)), |slot| self.vectors.has(slot));
        }
        let mut hits = match campaign {
            Some(_) => self.answering(vault, &query, &ranking, postings.passages, &scenes),
            None => {
                self.mingled(self.listed(vault, &ranking, &query), self.excerpts(&scenes, vault), &query, request.limit)
            }
        };
        hits.truncate(request.limit);
        Ok(Found { hits, ..found })
    }

    fn campaign_at(&self, root: &str, vault: &Vault) -> Result<usize> {
        let found = self.survey.campaigns.iter().position(|campaign| campaign.root == root);
        let cause = || Campaign::load(vault, root).err();
        found.ok_or_else(|| cause().unwrap_or_else(|| Problem::bad_input(format!("{root} holds no campaign."))))
    }

    /// Each unit, and any other note by its best passage alone. Its name does not find a note's properties.
    fn listed(&self, vault: &Vault, ranking: &rank::Ranking, query: &Query) -> impl Iterator<Item = Hit> {
        let mut listed = HashSet::new();
        ranking.iter().filter_map(move |&(slot, _)| {
            let (indexed, passage) = self.at(slot)?;
            let text = &vault.note(&indexed.path)?.text;
            let is_idle = indexed.read.passages.len() > 1
                && passage.is_properties(text)
                && query.held_by(&self.stems.of(&passage.body(text).lines.join(" "))).next().is_none();
            let is_new = !is_idle && (passage.kind.of_unit().is_some() || listed.insert(&indexed.path));
            is_new.then(|| self.hit(vault, slot, query, false))?
        })
    }

    /// Their scores do not compare, so they take turns. A note that holds the whole query leads. One that holds only part
    /// is less often right than an excerpt, so then the transcripts lead, and get two turns in three.
    fn mingled(
        &self,
        from_notes: impl Iterator<Item = Hit>,
        mut excerpts: impl Iterator<Item = Hit>,
        query: &Query,
        limit: usize,
    ) -> Vec<Hit> {
        let is_whole = |text: &str| query.held_by(&self.stems.of(text)).count() == query.parts.len();
        let (mut from_notes, mut hits, mut noted): (_, Vec<Hit>, _) = (from_notes.peekable(), Vec::new(), 0);
        while hits.len() < limit {
            let spoken = hits.len() - noted;
            let has_turn = |next: &Hit| {
                noted * 2 < spoken || (noted <= spoken + 1 && is_whole(&format!("{} {}", next.label, next.state)))
            };
            let Some(hit) = from_notes.next_if(has_turn).or_else(|| excerpts.next()).or_else(|| from_notes.next())
            else {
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
}
