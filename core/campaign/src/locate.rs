//! Finds the campaign that a command is meant for.

use debrief_notes::vault::{Vault, basename, folder_of, is_inside, join};
use debrief_text::problem::{Problem, ProblemCode, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::CONTEXT_NOTE;

#[derive(Debug, Deserialize, Tsify)]
pub struct FindCampaign {
    /// The path of the file that the command runs on, if it is in the vault.
    pub near: Option<String>,
    /// The campaign's folder, or that folder's name, when the user named one. The vault's root is `.`.
    pub choice: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct CampaignPlace {
    pub root: String,
}

/// The one that the user named, else the nearest above the file, else the only one.
pub fn find_campaign(vault: &Vault, request: FindCampaign) -> Result<CampaignPlace> {
    let contexts = vault.paths().filter(|path| path.ends_with(CONTEXT_NOTE));
    let roots: Vec<_> = contexts.filter(|path| *path == join(folder_of(path), CONTEXT_NOTE)).map(folder_of).collect();
    request.among(&roots).map(|root| CampaignPlace { root: root.to_owned() })
}

impl FindCampaign {
    pub fn among<'a>(&self, roots: &[&'a str]) -> Result<&'a str> {
        if roots.is_empty() {
            return Err(no_campaign());
        }
        if let Some(choice) = &self.choice {
            return named(roots, choice).ok_or_else(|| ask(roots, &format!("No single campaign is called {choice}.")));
        }
        let near = self.near.as_deref().unwrap_or_default();
        let nearest = roots.iter().filter(|root| !near.is_empty() && (is_inside(near, root) || near == **root));
        match (nearest.max_by_key(|root| root.len()), roots) {
            (Some(root), _) | (None, [root]) => Ok(root),
            _ => Err(ask(roots, "This vault holds several campaigns.")),
        }
    }
}

fn named<'a>(roots: &[&'a str], choice: &str) -> Option<&'a str> {
    let choice = choice.trim_start_matches("./").trim_end_matches('/');
    let exact = roots.iter().find(|root| **root == choice || label(root) == choice);
    let mut by_name = roots.iter().filter(|root| basename(root).to_lowercase() == choice.to_lowercase());
    exact.or_else(|| by_name.next().filter(|_| by_name.next().is_none())).copied()
}

fn label(root: &str) -> &str {
    if root.is_empty() { "." } else { root }
}

fn ask(roots: &[&str], cause: &str) -> Problem {
    let choices: Vec<_> = roots.iter().map(|root| label(root).to_owned()).collect();
    Problem::new(ProblemCode::SeveralCampaigns, format!("{cause} Choose one of: {}.", choices.join(", ")))
        .with_choices(choices)
}

pub(super) fn no_campaign() -> Problem {
    Problem::new(ProblemCode::NoCampaign, format!("This vault has no {CONTEXT_NOTE}. Set up a campaign first."))
}

/// The folders of the campaigns below `root`.
pub fn campaigns_inside<'a>(vault: &'a Vault, root: &'a str) -> impl Iterator<Item = &'a str> {
    let folders = vault.paths().filter_map(|path| path.strip_suffix(CONTEXT_NOTE)?.strip_suffix('/'));
    folders.filter(move |folder| is_inside(folder, root))
}
