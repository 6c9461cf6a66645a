//! Which file a link leads to.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::vault::{basename, folder_of, is_hidden, is_inside};

#[derive(Debug, Default)]
pub struct Resolver {
    /// By file name in its comparable form, each list in order.
    files: HashMap<String, Vec<String>>,
}

impl Resolver {
    /// Files in hidden folders, such as the trash, are left out as Obsidian leaves them out.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut resolver = Self::default();
        paths.into_iter().for_each(|path| resolver.add(path.as_ref()));
        resolver
    }

    pub fn add(&mut self, path: &str) {
        if !is_hidden(path) {
            let files = self.files.entry(comparable(basename(path))).or_default();
            if let Err(place) = files.binary_search_by(|file| file.as_str().cmp(path)) {
                files.insert(place, path.into());
            }
        }
    }

    /// Whether the file's name alone leads to it from anywhere.
    pub fn has_unique_name(&self, path: &str) -> bool {
        self.files.get(&comparable(basename(path))).is_none_or(|files| files.iter().all(|file| file == path))
    }

    /// `target` is what a link names, and may go on with a heading or a label. Case does not matter, and aliases do not
    /// count. The exact path wins, then one in the linking note's folder, then the shortest.
    pub fn resolve(&self, target: &str, from_path: &str) -> Option<&str> {
        let target = target.split('|').next()?.trim_end_matches('\\');
        let file = self.resolve_file(target.split('#').next()?, from_path);
        file.or_else(|| self.resolve_file(target.split_once('^')?.0, from_path))
    }

    fn resolve_file(&self, target: &str, from_path: &str) -> Option<&str> {
        let target = comparable(target.trim());
        let target = target.strip_suffix(".md").unwrap_or(&target);
        let files = self.files.get(target.rsplit('/').next()?)?;
        if files.len() == 1 && !target.contains('/') {
            return files.first().map(String::as_str);
        }
        let folder = comparable(folder_of(from_path));
        let relative = followed(&folder, target);
        let ending = format!("/{target}");
        let rank = |file: &str| {
            let path = comparable(file.strip_suffix(".md").unwrap_or(file));
            let ranks = [
                path == target.trim_start_matches('/'),
                Some(&path) == relative.as_ref(),
                path.ends_with(&ending) && is_inside(&path, &folder),
                path.ends_with(&ending),
            ];
            ranks.iter().position(|&fits| fits)
        };
        files.iter().filter_map(|file| Some((rank(file)?, file.len(), file.as_str()))).min().map(|(.., file)| file)
    }
}

/// None when the path leads out of the vault.
fn followed(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

pub fn comparable(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_lowercase().nfc().collect() }
}
