//! The type of what may leave the GM.

use std::ops::Deref;

use serde::Serialize;

use crate::vault::{Note, Vault};

/// A value that holds nothing private and nothing off the record.
///
/// Only this module makes one from a vault or a transcript. [`Public::map`] takes a plain function, which can capture
/// nothing, so whatever it makes of public values is public too.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Public<T = String>(pub(super) T);

impl<T> Deref for Public<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl Public {
    /// The note without its private text. Its lines keep their numbers.
    pub fn of(note: &Note, vault: &Vault) -> Self {
        Self(vault.preferences.privacy.public_text(&note.path, &note.text))
    }
}

impl<T> Public<T> {
    pub fn map<'a, U>(&'a self, make: fn(&'a T) -> U) -> Public<U> {
        Public(make(&self.0))
    }

    pub fn and<'a, U>(&'a self, other: &'a Public<U>) -> Public<(&'a T, &'a U)> {
        Public((&self.0, &other.0))
    }
}
