//! A job's only way to a model, which lets nothing through but what is public.

use debrief_campaign::audience::{Cleared, Public};
use debrief_notes::vault::Vault;
use debrief_text::problem::Result;
use debrief_transcript::Transcript;

use super::consult::{Asked, Model};

pub struct Gate<'g, 'a>(&'g mut Model<'a>);

impl<'g, 'a> Gate<'g, 'a> {
    pub fn new(model: &'g mut Model<'a>) -> Self {
        Self(model)
    }

    pub fn allows_private(&self) -> bool {
        self.0.config.allow_private
    }

    /// What this model may read of the transcript.
    pub fn transcript(&self, cleared: &Cleared) -> Result<Public<Transcript>> {
        cleared.public(self.allows_private())
    }

    /// What this model may read of the vault.
    pub fn vault(&self, vault: &Vault) -> Public<Vault> {
        Public::of_vault(vault, self.allows_private())
    }

    /// `ask` is a plain function, which can capture nothing, so its questions hold only what `material` does.
    pub fn open<T, R>(&mut self, material: &Public<T>, ask: fn(&T, &mut Model) -> Asked<R>) -> Asked<R> {
        ask(material, self.0)
    }

    /// What was lost from the answers taken so far. Show these in the review.
    pub fn warnings(&self) -> &[String] {
        self.0.warnings()
    }
}
