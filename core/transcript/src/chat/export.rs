//! The `conversations.json` of ChatGPT's and Claude's data exports, which holds every conversation of an account.

use std::collections::BTreeMap;

use debrief_notes::markdown::lines::lines;
use debrief_text::problem::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use tsify::Tsify;

use super::{Entry, Log, Role, Stamp};
use crate::SourceFile;

#[derive(Debug, Deserialize, Tsify)]
pub struct FindConversations {
    pub source: SourceFile,
    /// A conversation's number, or words of its title.
    pub wanted: Option<String>,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Conversations {
    /// How many the file holds; 0 if it is no export.
    pub total: usize,
    pub matches: Vec<ListedConversation>,
    /// The only match, as a file of its own in which it keeps its lines.
    pub text: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct ListedConversation {
    /// From 1, in the file's order.
    pub number: usize,
    pub title: String,
    pub date: Option<String>,
}

pub fn find_conversations(request: FindConversations) -> Result<Conversations> {
    let text = debrief_text::encoding::decode(&request.source.name, &request.source.bytes)?;
    let all = conversations(&text);
    let listed = |(number, conversation): (usize, &Conversation)| ListedConversation {
        number,
        title: conversation.title().unwrap_or_else(|| "Untitled".to_owned()),
        date: stamp(&conversation.field("create_time", "created_at")).date,
    };
    let mut matches: Vec<_> = (1..).zip(&all).map(listed).collect();
    if let Some(wanted) = request.wanted.map(|wanted| wanted.trim().to_lowercase()) {
        // A title may be a number too, and the number is the one way to name every conversation.
        let number = wanted.parse::<usize>().ok().filter(|number| (1..=all.len()).contains(number));
        let is_exact =
            |one: &ListedConversation| number.map_or(one.title.to_lowercase() == wanted, |it| it == one.number);
        let has_exact = matches.iter().any(is_exact);
        matches.retain(|one| if has_exact { is_exact(one) } else { one.title.to_lowercase().contains(&wanted) });
    }
    let only = matches.first().filter(|_| matches.len() == 1).and_then(|only| all.get(only.number - 1));
    let on_its_line = |only: &Conversation| {
        let before = text.get(..only.json.as_ptr().addr() - text.as_ptr().addr()).unwrap_or_default();
        "\n".repeat(before.matches('\n').count()) + only.json
    };
    Ok(Conversations { total: all.len(), text: only.map(on_its_line), matches })
}

pub struct Conversation<'a> {
    json: &'a str,
    members: BTreeMap<String, &'a RawValue>,
}

/// Empty when `text` is no such export.
pub fn conversations(text: &str) -> Vec<Conversation<'_>> {
    let text = text.trim();
    if !text.starts_with(['[', '{']) || !(text.contains("\"mapping\"") || text.contains("\"chat_messages\"")) {
        return Vec::new();
    }
    let items = serde_json::from_str::<Vec<&RawValue>>(text);
    let items = items.map_or_else(|_| vec![text], |items| items.into_iter().map(RawValue::get).collect());
    let all =
        items.into_iter().map(|json| Conversation { json, members: serde_json::from_str(json).unwrap_or_default() });
    let is_chatgpts = |one: &Conversation| ["mapping", "title"].iter().all(|key| one.members.contains_key(*key));
    all.filter(|one| is_chatgpts(one) || one.members.contains_key("chat_messages")).collect()
}

impl<'a> Conversation<'a> {
    /// `source` is the text that it was found in.
    pub fn log(&self, source: &str) -> Log {
        let listed = self.members.get("chat_messages").and_then(|list| serde_json::from_str(list.get()).ok());
        let assistant = if listed.is_some() { "Claude" } else { "ChatGPT" };
        let entry = |record: &RawValue| {
            let parsed = parse(record);
            let message = parsed.get("message").unwrap_or(&parsed);
            let (role, speaker) = match message["author"]["role"].as_str().or(message["sender"].as_str())? {
                "user" | "human" => (Role::User, "User"),
                "assistant" => (Role::Assistant, assistant),
                _ => return None,
            };
            let mut entry =
                Entry::new(role, speaker, stamp(message.get("create_time").unwrap_or(&message["created_at"])));
            let start = record.get().as_ptr().addr().saturating_sub(source.as_ptr().addr());
            lines(&shown_text(message)?).for_each(|line| entry.push_line(line.text, start));
            Some(entry)
        };
        let records: Vec<&RawValue> = listed.unwrap_or_else(|| self.kept_branch());
        Log { title: self.title(), entries: records.into_iter().filter_map(entry).collect(), ..Log::default() }
    }

    fn title(&self) -> Option<String> {
        self.field("title", "name").as_str().filter(|title| !title.trim().is_empty()).map(str::to_owned)
    }

    fn field(&self, chatgpts: &str, claudes: &str) -> Value {
        self.members.get(chatgpts).or(self.members.get(claudes)).map(|value| parse(value)).unwrap_or_default()
    }

    /// ChatGPT keeps every edit and retry in a tree. The conversation is the way from its root to `current_node`.
    fn kept_branch(&self) -> Vec<&'a RawValue> {
        let mapping = self.members.get("mapping").and_then(|mapping| serde_json::from_str(mapping.get()).ok());
        let mut nodes: BTreeMap<String, &'a RawValue> = mapping.unwrap_or_default();
        let named = self.field("current_node", "").as_str().filter(|id| nodes.contains_key(*id)).map(str::to_owned);
        let time = |node: &RawValue| parse(node)["message"]["create_time"].as_f64().unwrap_or_default().to_bits();
        let mut next = named.or_else(|| Some(nodes.iter().max_by_key(|(_, node)| time(node))?.0.clone()));
        let mut branch = Vec::new();
        while let Some(node) = next.and_then(|id| nodes.remove(&id)) {
            next = parse(node)["parent"].as_str().map(str::to_owned);
            branch.push(node);
        }
        branch.reverse();
        branch
    }
}

fn parse(value: &RawValue) -> Value {
    serde_json::from_str(value.get()).unwrap_or_default()
}

/// None for a message to a tool, and for one that the page hides.
fn shown_text(message: &Value) -> Option<String> {
    if message["recipient"].as_str().is_some_and(|to| to != "all")
        || message["metadata"]["is_visually_hidden_from_conversation"] == true
    {
        return None;
    }
    let parts = message["content"]["parts"].as_array().or(message["content"].as_array()).into_iter().flatten();
    let texts: Vec<&str> = parts.filter_map(|part| part.as_str().or(part["text"].as_str())).collect();
    let text = if texts.is_empty() { message["text"].as_str()?.to_owned() } else { texts.join("\n\n") };
    Some(text.split('\u{e200}').map(as_shown).collect())
}

/// ChatGPT sets its citations between two private characters, and also each name that it makes a button of.
fn as_shown(part: &str) -> String {
    let Some((mark, after)) = part.split_once('\u{e201}') else { return part.to_owned() };
    let entity: Option<Value> = mark.strip_prefix("entity\u{e202}").and_then(|json| serde_json::from_str(json).ok());
    format!("{}{after}", entity.as_ref().and_then(|entity| entity[1].as_str()).unwrap_or_default())
}

/// From seconds since 1970, or from text.
fn stamp(time: &Value) -> Stamp {
    let moment = time.as_f64().and_then(|seconds| jiff::Timestamp::from_second(seconds as i64).ok());
    moment.map_or_else(|| Stamp::parse(time.as_str().unwrap_or_default()), |moment| Stamp::parse(&moment.to_string()))
}
