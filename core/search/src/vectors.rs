//! The passages' embeddings: which texts still need one, their cache, and their likeness to a query's.

use std::collections::BTreeMap;

use debrief_campaign::audience::Public;
use debrief_campaign::plan::footnotes::shortened;
use debrief_llm::ModelConfig;
use debrief_notes::vault::{Note, Vault};
use debrief_text::fingerprint::fingerprint;
use debrief_text::problem::Result;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::index::Index;
use super::passages::{Body, Passage, Purpose, passages};
use super::public::{Place, overlap, placer};

const VERSION: u32 = 1;
/// The small models read no further than about this.
const TEXT_CHARS: usize = 1000;

#[derive(Default)]
pub struct Vectors {
    /// The server and model that `by_text` is from.
    space: String,
    /// By the fingerprint of a text. A byte for each number loses nothing that a ranking shows.
    by_text: HashMap<String, Vector>,
    /// By slot, the fingerprint of the passage's shareable text; empty once the notes have changed.
    assigned: Vec<Option<String>>,
}

struct Vector {
    values: Vec<i8>,
    length: f32,
}

#[derive(Serialize, Deserialize)]
struct Cache {
    version: u32,
    space: String,
    /// In hexadecimal.
    vectors: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct PlanEmbedding {
    pub config: ModelConfig,
    /// What `saveVectors` gave last time. One that is damaged, of another version or of another model is ignored.
    pub cache: Option<String>,
}

/// The texts that have no vector yet.
#[derive(Debug, Serialize, Tsify)]
pub struct Unembedded(Vec<Public<String>>);

#[derive(Debug, Deserialize, Tsify)]
pub struct AddVectors {
    pub texts: Vec<String>,
    pub vectors: Vec<Vec<f32>>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct VectorCache(String);

pub fn plan_embedding(
    vault: &Vault,
    index: &mut Index,
    PlanEmbedding { config, cache }: PlanEmbedding,
) -> Result<Unembedded> {
    index.catch_up(vault);
    let space = fingerprint(&format!("{:?} {} {}", config.provider, config.base_url, config.model.trim()), 16);
    if index.vectors.space != space {
        let cache = cache.and_then(|text| serde_json::from_str::<Cache>(&text).ok());
        let stored = cache.filter(|cache| cache.version == VERSION && cache.space == space).map(|cache| cache.vectors);
        let by_text = stored.into_iter().flatten().filter_map(|(key, hex)| Some((key, Vector::parse(&hex)?))).collect();
        index.vectors = Vectors { space, by_text, assigned: Vec::new() };
    }
    let mut assigned = vec![None; index.slots()];
    let mut missing = BTreeMap::new();
    for (slot, text) in index.shareable_texts(vault, &config) {
        let key = key_of(&text);
        if !index.vectors.by_text.contains_key(&key) {
            missing.insert(key.clone(), text);
        }
        assigned[slot] = Some(key);
    }
    index.vectors.assigned = assigned;
    Ok(Unembedded(missing.into_values().collect()))
}

pub fn add_vectors(index: &mut Index, AddVectors { texts, vectors }: AddVectors) -> Result<()> {
    let pairs = texts.iter().zip(vectors).map(|(text, vector)| (key_of(text), Vector::of(&vector)));
    index.vectors.by_text.extend(pairs);
    Ok(())
}

/// Only the vectors that are in use, so that those of deleted or now private text go.
pub fn save_vectors(index: &Index) -> Result<VectorCache> {
    let Vectors { space, by_text, assigned } = &index.vectors;
    let vectors = assigned.iter().flatten().filter_map(|key| Some((key.clone(), by_text.get(key)?.to_hex()))).collect();
    Ok(VectorCache(
        serde_json::to_string(&Cache { version: VERSION, space: space.clone(), vectors }).unwrap_or_default(),
    ))
}

fn key_of(text: &str) -> String {
    fingerprint(text, 14)
}

impl Index {
    /// Read from the note's public text, and matched to the slots by their places.
    fn shareable_texts(&self, vault: &Vault, config: &ModelConfig) -> Vec<(usize, Public<String>)> {
        let mut texts = Vec::new();
        for (note, indexed) in self.notes.iter().filter_map(|indexed| Some((vault.note(&indexed.path)?, indexed))) {
            let Some(public) = Public::of_note(note, vault, config.allow_private) else { continue };
            let public: Vec<_> = public.with(&indexed.purpose).map(embedded_texts).each().collect();
            let mut place_of = placer(&note.text);
            for (slot, passage) in (indexed.first..).zip(&indexed.read.passages) {
                let place = place_of(&passage.range);
                let shared = public.iter().map(|text| (overlap(&text.0, &place), text)).filter(|it| it.0 > 0);
                texts.extend(shared.max_by_key(|it| it.0).map(|(_, text)| (slot, text.clone().map(|(_, text)| text))));
            }
        }
        texts
    }
}

fn embedded_texts((note, purpose): (Note, &Purpose)) -> Vec<(Place, String)> {
    let mut place_of = placer(&note.text);
    let embedded = |(passage, body): (Passage, Body)| {
        let text = format!("{}. {}", passage.label, body.texts().collect::<Vec<_>>().join(" "));
        (place_of(&passage.range), shortened(&debrief_transcript::chat::mask(&text), TEXT_CHARS))
    };
    passages(&note, purpose).into_iter().map(embedded).collect()
}

impl Vectors {
    pub(super) fn unassign(&mut self) {
        self.assigned.clear();
    }

    fn of_slot(&self, slot: usize) -> Option<&Vector> {
        self.by_text.get(self.assigned.get(slot)?.as_ref()?)
    }

    pub(super) fn has(&self, slot: usize) -> bool {
        self.of_slot(slot).is_some()
    }

    /// The cosine similarity by slot; zero where there is no vector, or one of another size.
    pub(super) fn likeness(&self, query: &[f32]) -> Vec<f32> {
        let query = Vector::of(query);
        let cosine = |vector: &Vector| vector.dot(&query) / (vector.length * query.length).max(1.0);
        let fitting = |slot| self.of_slot(slot).filter(|vector| vector.values.len() == query.values.len());
        (0..self.assigned.len()).map(|slot| fitting(slot).map_or(0.0, cosine)).collect()
    }
}

impl Vector {
    fn new(values: Vec<i8>) -> Self {
        let vector = Self { values, length: 0.0 };
        Self { length: vector.dot(&vector).sqrt(), ..vector }
    }

    fn of(values: &[f32]) -> Self {
        let largest = values.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
        Self::new(values.iter().map(|value| (value / largest * 127.0).round() as i8).collect())
    }

    fn dot(&self, other: &Self) -> f32 {
        self.values.iter().zip(&other.values).map(|(&a, &b)| i64::from(a) * i64::from(b)).sum::<i64>() as f32
    }

    fn parse(hex: &str) -> Option<Self> {
        let byte = |at: usize| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok().map(u8::cast_signed);
        (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>().map(Self::new)
    }

    fn to_hex(&self) -> String {
        let digits = self.values.iter().flat_map(|value| [value.cast_unsigned() >> 4, value.cast_unsigned() & 15]);
        digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
    }
}
