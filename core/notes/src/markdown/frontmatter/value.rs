//! The values of properties.

use hashbrown::HashMap;
use saphyr_parser::ScalarStyle;

use super::YamlError;
use super::tree::{Entry, Node, Shape};

/// Bounds what aliases may expand to, in bytes of memory, more or less.
const MOST_COPIED: usize = 4 << 20;
const DEEPEST: usize = 64;

/// A scalar stays as written: `007` and `true` are text, and so is an unquoted `[[link]]`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Value {
    #[default]
    Null,
    Text(String),
    List(Vec<Value>),
    Map(Properties),
}

/// In the note's order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Properties(Vec<(String, Value)>);

impl Value {
    /// Trimmed; none when blank.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            _ => None,
        }
    }

    /// A list's items, or a lone value as the only item.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::Null => &[],
            Self::List(items) => items,
            lone => std::slice::from_ref(lone),
        }
    }

    pub fn map(&self) -> Option<&Properties> {
        match self {
            Self::Map(properties) => Some(properties),
            _ => None,
        }
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Properties {
    /// Keys match whatever their case, and a space or hyphen equals an underscore. The exact key wins.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let exact = self.0.iter().find(|(name, _)| name == key);
        exact.or_else(|| self.0.iter().find(|(name, _)| same_key(name, key))).map(|(_, value)| value)
    }

    /// Trimmed; none when blank. A list of one item counts as that item.
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)?.items() {
            [only] => only.text(),
            _ => None,
        }
    }

    /// The texts of a list, or a lone text.
    pub fn list(&self, key: &str) -> Vec<String> {
        let items = self.get(key).map(Value::items).unwrap_or_default();
        items.iter().filter_map(Value::text).map(String::from).collect()
    }

    /// None when the value is neither a yes nor a no.
    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key)?.to_lowercase().as_str() {
            "true" | "yes" | "on" | "y" | "1" => Some(true),
            "false" | "no" | "off" | "n" | "0" => Some(false),
            _ => None,
        }
    }

    /// Without `#`, from a list or from one text that holds several.
    pub fn tags(&self) -> Vec<String> {
        let written = [self.list("tags"), self.list("tag")].concat();
        let tags = written.iter().flat_map(|text| text.split([',', ' '])).map(|tag| tag.trim_start_matches('#'));
        tags.filter(|tag| !tag.is_empty()).map(String::from).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<K: Into<String>> FromIterator<(K, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

pub(super) fn same_key(one: &str, other: &str) -> bool {
    fn folded(key: &str) -> impl Iterator<Item = char> {
        key.chars().map(|c| if matches!(c, ' ' | '-') { '_' } else { c }).flat_map(char::to_lowercase)
    }
    // Every note is asked for a dozen keys that it lacks, and most differ in the first letter already.
    let starts_alike = match (one.bytes().next(), other.bytes().next()) {
        (Some(first), Some(second)) if first.is_ascii_alphabetic() && second.is_ascii() => {
            first.eq_ignore_ascii_case(&second)
        }
        _ => true,
    };
    starts_alike && folded(one).eq(folded(other))
}

pub(super) fn properties(text: &str, entries: &[Entry]) -> Result<Properties, YamlError> {
    Expansion { text, anchors: HashMap::new(), copied: 0, aliases_open: 0 }.map(entries, 0)
}

struct Expansion<'a> {
    text: &'a str,
    anchors: HashMap<usize, &'a Node>,
    copied: usize,
    aliases_open: usize,
}

impl<'a> Expansion<'a> {
    fn map(&mut self, entries: &'a [Entry], depth: usize) -> Result<Properties, YamlError> {
        let (mut own, mut merged) = (Vec::new(), Vec::new());
        for Entry { key, value } in entries {
            self.value(key, depth + 1)?;
            let value = self.value(value, depth + 1)?;
            match key.scalar() {
                Some("<<") if !key.is_quoted() => {
                    merged.extend(value.items().iter().filter_map(Value::map).flat_map(|map| map.0.clone()));
                }
                Some(key) => own.push((key.to_owned(), value)),
                None => {}
            }
        }
        // A look-up takes the first of two equal keys, so the map's own win.
        own.append(&mut merged);
        Ok(Properties(own))
    }

    fn value(&mut self, node: &'a Node, depth: usize) -> Result<Value, YamlError> {
        if self.aliases_open > 0 {
            self.copied += size_of::<Value>() + node.scalar().map_or(0, str::len);
        }
        if self.copied > MOST_COPIED || depth > DEEPEST {
            return Err(YamlError::at(self.text, node.range.start, "its aliases expand too far"));
        }
        if node.anchor != 0 {
            self.anchors.insert(node.anchor, node);
        }
        Ok(match &node.shape {
            Shape::Scalar(text, ScalarStyle::Plain) if matches!(&**text, "" | "~" | "null" | "Null" | "NULL") => {
                Value::Null
            }
            Shape::Scalar(text, _) => Value::Text(text.clone()),
            Shape::List { .. } if node.is_bare_link(self.text) => {
                self.copied += if self.aliases_open > 0 { node.range.len() } else { 0 };
                self.text[node.range.clone()].into()
            }
            Shape::List { items, .. } => {
                Value::List(items.iter().map(|item| self.value(item, depth + 1)).collect::<Result<_, _>>()?)
            }
            Shape::Map(entries) => Value::Map(self.map(entries, depth)?),
            Shape::Alias(anchor) => {
                let Some(&target) = self.anchors.get(anchor) else { return Ok(Value::Null) };
                self.aliases_open += 1;
                let value = self.value(target, depth + 1)?;
                self.aliases_open -= 1;
                value
            }
        })
    }
}
