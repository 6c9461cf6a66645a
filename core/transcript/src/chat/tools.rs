//! What the assistant did between its words.

use serde_json::Value;

const EDITING: [&str; 9] =
    ["edit", "multiedit", "write", "notebookedit", "update", "create", "str_replace", "apply_patch", "write_file"];
const ON_FILES: [&str; 4] = ["read", "view", "notebookread", "read_file"];
const SHELLS: [&str; 5] = ["bash", "shell", "powershell", "run", "exec"];
/// Of an output or an input, in bytes. The middle of a longer one is left out.
const LONGEST: usize = 8000;

#[derive(Debug, Clone, Default)]
pub struct ToolCall {
    pub name: String,
    /// How many turns come before it.
    pub after: usize,
    /// Of the source file, from 1.
    pub line: usize,
    /// What a shell ran.
    pub command: Option<String>,
    /// The file that it read or changed.
    pub path: Option<String>,
    /// It sets out to change `path`; see `failed`.
    pub edits: bool,
    /// Its other arguments, such as a search pattern or an edit's old and new text, a line each.
    pub input: String,
    /// None when the log holds no result, as a Markdown log never does.
    pub output: Option<String>,
    /// `output` is an error.
    pub failed: bool,
}

impl ToolCall {
    /// Paths are given from `folder`, where the assistant worked.
    pub(super) fn from_json(name: &str, input: &Value, folder: &str, after: usize, line: usize) -> Self {
        let mut call = Self { name: name.to_owned(), after, line, ..Self::default() };
        for (key, value) in input.as_object().into_iter().flatten() {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match key.as_str() {
                "command" if is_one_of(name, &SHELLS) => {
                    call.command = Some(shortened(text.strip_prefix(&format!("cd {folder} && ")).unwrap_or(&text)));
                }
                "file_path" | "notebook_path" | "path" => {
                    let inside = text.strip_prefix(folder).and_then(|rest| rest.strip_prefix(['/', '\\']));
                    call.path = Some(inside.filter(|_| !folder.is_empty()).unwrap_or(&text).to_owned());
                }
                _ => call.input.push_str(&format!("{key}: {}\n", shortened(&text))),
            }
        }
        call.edits = is_one_of(name, &EDITING) && call.path.is_some();
        call
    }

    /// From what follows the arrow of a folded call: `Edit(src/a.rs)`, `Bash: cargo test` or ``Read `src/a.rs` ``.
    pub(super) fn from_folded(text: &str, after: usize, line: usize) -> Self {
        let text = text.trim().trim_start_matches(['*', '`', '[']);
        let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
        let rest = rest.trim_start_matches(['*', ']', ':', ' ', '—', '–']);
        let rest = rest.strip_prefix('(').map_or(rest, |inner| inner.rsplit_once(')').map_or(inner, |(own, _)| own));
        let argument = rest.trim_matches([' ', '`']);
        let mut call = Self { name: name.to_owned(), after, line, ..Self::default() };
        if is_one_of(name, &SHELLS) {
            call.command = Some(shortened(argument)).filter(|command| !command.is_empty());
        } else if is_one_of(name, &EDITING) || is_one_of(name, &ON_FILES) {
            let path = argument.split([' ', ',', '`']).find(|word| word.contains(['/', '\\', '.']));
            call.path = path.or(argument.split(' ').next()).filter(|path| !path.is_empty()).map(str::to_owned);
            call.edits = is_one_of(name, &EDITING) && call.path.is_some();
        } else {
            call.input = shortened(argument);
        }
        call
    }

    pub(super) fn set_result(&mut self, output: &str, failed: bool) {
        (self.output, self.failed) = (Some(shortened(&without_colours(output))), failed);
    }

    /// Everything that it holds of the log.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.input].into_iter().chain(&self.command).chain(&self.path).chain(&self.output).map(|s| &**s)
    }

    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        std::iter::once(&mut self.input).chain(&mut self.command).chain(&mut self.path).chain(&mut self.output)
    }
}

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn without_colours(output: &str) -> String {
    let mut parts = output.split("\u{1b}[");
    let first = parts.next();
    let after_code = parts.map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest));
    first.into_iter().chain(after_code).collect()
}

fn shortened(text: &str) -> String {
    if text.len() <= LONGEST {
        return text.to_owned();
    }
    // A credential that the cut went through would no longer look like one.
    let text = super::mask(text);
    let half = (LONGEST / 2).min(text.len() / 2);
    let head = (0..=half).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    let tail = (text.len() - half..text.len()).find_map(|start| text.get(start..)).unwrap_or_default();
    format!("{head}\n…\n{tail}")
}
