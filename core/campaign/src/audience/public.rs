//! The type of what may leave the GM.

use std::ops::Deref;

use debrief_notes::vault::{LoadedFile, Note, Vault};
use serde::Serialize;
use tsify::Tsify;

/// A value that holds nothing private, unless the GM has allowed that, and nothing off the record.
///
/// Only this module makes one from a vault or a transcript. [`Public::map`] takes a plain function, which can capture
/// nothing, so whatever it makes of public values is public too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Public<T>(pub(super) T);

/// What steers the work on public text, and brings no words of a note or a transcript with it: numbers, paths, and what
/// the GM chose or typed for it.
pub trait Steering {}

impl Steering for usize {}
impl Steering for &str {}
impl<S: Steering> Steering for Option<S> {}
impl<A: Steering, B: Steering> Steering for (A, B) {}

impl<T> Deref for Public<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Public<String> {
    /// Markdown that is not saved yet, without its private text.
    pub fn of_draft(markdown: &str, vault: &Vault) -> Self {
        Self(vault.preferences.privacy.public_text("", markdown))
    }
}

impl Public<Note> {
    /// Without its private text, and with its lines' numbers. None if even its name is private.
    pub fn of_note(note: &Note, vault: &Vault, allow_private: bool) -> Option<Self> {
        let privacy = &vault.preferences.privacy;
        let text = match allow_private {
            true => note.text.clone(),
            false if privacy.hides_note(&note.path, &note.text) => return None,
            false => vault.veiled(&privacy.without_parts(&note.text)),
        };
        Some(Self(Note::new(LoadedFile { path: note.path.clone(), bytes: text.into_bytes() })))
    }
}

impl Public<Vault> {
    pub fn of_vault(vault: &Vault, allow_private: bool) -> Self {
        let notes = vault.notes_under("").filter_map(|note| Some(Public::of_note(note, vault, allow_private)?.0));
        let mut copy: Vault = notes.collect();
        // What is allowed to be read is still private in what is written.
        copy.preferences.privacy = vault.preferences.privacy.clone();
        Self(copy)
    }
}

impl<T> Public<T> {
    pub fn map<U>(self, make: fn(T) -> U) -> Public<U> {
        Public(make(self.0))
    }

    pub fn as_ref(&self) -> Public<&T> {
        Public(&self.0)
    }

    pub fn and<U>(self, other: Public<U>) -> Public<(T, U)> {
        Public((self.0, other.0))
    }

    pub fn with<S: Steering>(self, steering: S) -> Public<(T, S)> {
        Public((self.0, steering))
    }

    /// Each item of a list, or the value of an option.
    pub fn each(self) -> impl Iterator<Item = Public<T::Item>>
    where
        T: IntoIterator,
    {
        self.0.into_iter().map(Public)
    }
}
