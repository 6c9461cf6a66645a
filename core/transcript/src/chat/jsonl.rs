//! A Claude Code log: a JSON object a line, told apart by `type`.

use debrief_notes::markdown::lines::lines;
use debrief_text::fingerprint::fingerprint;
use hashbrown::{HashMap, HashSet};
use serde_json::Value;

use super::branches::{self, Kind, Node};
use super::{Entry, Log, Role, Stamp, ToolCall, broken_lines};

/// What the program puts into the user's messages.
const MACHINERY: [&str; 13] = [
    "system-reminder",
    "command-name",
    "command-message",
    "local-command-stdout",
    "local-command-stderr",
    "local-command-caveat",
    "bash-input",
    "bash-stdout",
    "bash-stderr",
    "ide_opened_file",
    "ide_selection",
    "task-notification",
    "user-prompt-submit-hook",
];
/// The records that name the conversation, each with its key. The user's own name for it is the best, and comes last.
const TITLES: [(&str, &str); 3] = [("summary", "summary"), ("ai-title", "aiTitle"), ("custom-title", "customTitle")];
const DECLINED: &str = "The user doesn't want to proceed with this tool use";
/// How many lines of other types may stand before the first message.
const LONGEST_PREAMBLE: usize = 500;

pub fn read(name: &str, text: &str) -> Option<Log> {
    let filled = || (1..).zip(lines(text)).filter(|(_, line)| !line.is_blank());
    let is_message = |line: &str| {
        let may_be = line.trim_start().starts_with('{') && line.contains("\"message\"") && line.contains("\"type\"");
        may_be && serde_json::from_str(line).is_ok_and(|record| role(&record).is_some())
    };
    filled().take(LONGEST_PREAMBLE).find(|(_, line)| is_message(line.text))?;

    // Each line is parsed twice, since a long log's records would not fit in memory together.
    let node = |line: &str| {
        let record = serde_json::from_str::<Value>(line).unwrap_or_default();
        Node::of(&record, kind(&record))
    };
    let nodes: Vec<Node> = filled().map(|(_, line)| node(line.text)).collect();
    let (mut reader, mut broken, mut rewound) = (Reader::default(), Vec::new(), Vec::new());
    for ((number, line), is_abandoned) in filled().zip(branches::abandoned(&nodes)) {
        match serde_json::from_str::<Value>(line.text) {
            Ok(record) if is_abandoned => {
                // A resumed session may repeat it.
                reader.seen.extend(record["uuid"].as_str().map(str::to_owned));
                rewound.extend((kind(&record) == Kind::Prompt).then_some(number));
            }
            Ok(record) => reader.record(&record, number, line.start),
            Err(_) => broken.push(number),
        }
    }
    reader.log.warnings.extend(broken_lines(
        name,
        &rewound,
        "is a prompt that was taken back, and was left out with its replies",
    ));
    reader.log.warnings.extend(broken_lines(name, &broken, "is not valid JSON and was left out"));
    reader.log.title = reader.titles.into_iter().flatten().next_back();
    let is_declined = |call: &ToolCall| call.output.as_ref().is_some_and(|output| output.starts_with(DECLINED));
    reader.log.tools.retain(|call| !is_declined(call));
    Some(reader.log)
}

fn role(record: &Value) -> Option<Role> {
    let content = &record["message"]["content"];
    let role = match record["type"].as_str()? {
        "user" => Role::User,
        "assistant" => Role::Assistant,
        _ => return None,
    };
    (content.is_string() || content.is_array()).then_some(role)
}

fn kind(record: &Value) -> Kind {
    let content = &record["message"]["content"];
    let mut blocks = content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice).iter();
    match role(record).filter(|_| is_speech(record)) {
        Some(Role::User) if blocks.any(|block| !users_own(&text_of(block)).trim().is_empty()) => Kind::Prompt,
        Some(Role::Assistant) => Kind::Reply(record["message"]["id"].as_str().map(str::to_owned)),
        _ => Kind::Other,
    }
}

#[derive(Default)]
struct Reader {
    log: Log,
    titles: [Option<String>; TITLES.len()],
    /// The ids of records, and the fingerprints of their blocks: a resumed session repeats its earlier turns.
    seen: HashSet<String>,
    calls: HashMap<String, usize>,
    /// The `message.id` of the last entry.
    reply: Option<String>,
}

impl Reader {
    fn record(&mut self, record: &Value, line: usize, start: usize) {
        for ((kind, key), title) in TITLES.iter().zip(&mut self.titles) {
            if let Some(text) = record[key].as_str().filter(|text| record["type"] == *kind && !text.trim().is_empty()) {
                *title = Some(text.to_owned());
            }
        }
        // What the user types while the assistant works is logged as an attachment.
        let queued = Some(&record["attachment"]).filter(|attachment| attachment["type"] == "queued_command");
        let Some(role) = role(record).or(queued.map(|_| Role::User)) else { return };
        if record["uuid"].as_str().is_some_and(|id| !self.seen.insert(id.to_owned())) {
            return;
        }
        let is_spoken = is_speech(record) && queued.is_none_or(is_speech);
        let content = queued.map_or(&record["message"]["content"], |queued| &queued["prompt"]);
        for block in content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice) {
            match block["type"].as_str().unwrap_or("text") {
                "text" if is_spoken => self.say(role, &text_of(block), record, start),
                "thinking" if is_spoken => {
                    self.say(Role::Reasoning, block["thinking"].as_str().unwrap_or_default(), record, start);
                }
                "tool_use" => self.call(block, record["cwd"].as_str().unwrap_or_default(), line),
                "tool_result" => self.result(block),
                _ => {}
            }
        }
    }

    fn say(&mut self, role: Role, text: &str, record: &Value, start: usize) {
        let text = if role == Role::User { users_own(text) } else { text.to_owned() };
        let (reply, time) = (record["message"]["id"].as_str(), record["timestamp"].as_str());
        // With neither, a second "yes" cannot be told from a repeated one, and is kept.
        let mark = reply.or(time).map(|moment| fingerprint(&format!("{role:?} {moment} {text}"), 16));
        if text.trim().is_empty() || mark.is_some_and(|mark| !self.seen.insert(mark)) {
            return;
        }
        let same_reply = reply.is_some() && reply == self.reply.as_deref();
        if !(same_reply && self.log.entries.last().is_some_and(|entry| entry.role == role)) {
            let speaker = if role == Role::User { "User" } else { "Claude" };
            self.log.entries.push(Entry::new(role, speaker, Stamp::parse(time.unwrap_or_default())));
            self.reply = reply.map(str::to_owned);
        }
        if let Some(entry) = self.log.entries.last_mut() {
            lines(&text).map(|line| line.text).chain([""]).for_each(|line| entry.push_line(line, start));
        }
    }

    fn call(&mut self, block: &Value, folder: &str, line: usize) {
        if let Some(id) = block["id"].as_str() {
            if self.calls.contains_key(id) {
                return;
            }
            self.calls.insert(id.to_owned(), self.log.tools.len());
        }
        let name = block["name"].as_str().unwrap_or_default();
        self.log.tools.push(ToolCall::from_json(name, &block["input"], folder, self.log.entries.len(), line));
    }

    fn result(&mut self, block: &Value) {
        let index = block["tool_use_id"].as_str().and_then(|id| self.calls.get(id));
        if let Some(call) = index.and_then(|&index| self.log.tools.get_mut(index)) {
            let content = &block["content"];
            let parts = content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice);
            call.set_result(&parts.iter().map(text_of).collect::<Vec<_>>().join("\n"), block["is_error"] == true);
        }
    }
}

/// A side chain is the assistant briefing another one: its tool calls count, its words do not.
fn is_speech(record: &Value) -> bool {
    !["isMeta", "isCompactSummary", "isSidechain", "isApiErrorMessage"].iter().any(|flag| record[flag] == true)
        && record["message"]["model"] != "<synthetic>"
        && record["origin"]["kind"].as_str().is_none_or(|kind| kind == "human")
}

fn text_of(block: &Value) -> String {
    block.as_str().or(block["text"].as_str()).unwrap_or_default().to_owned()
}

fn users_own(text: &str) -> String {
    if text.starts_with("[Request interrupted") || text.starts_with("Caveat: The messages below") {
        return String::new();
    }
    let without = |text: String, tag: &&str| {
        let (opener, closer) = (format!("<{tag}>"), format!("</{tag}>"));
        let mut parts = text.split(&opener);
        let first = parts.next();
        first.into_iter().chain(parts.map(|part| part.split_once(&closer).map_or("", |(_, after)| after))).collect()
    };
    MACHINERY.iter().fold(text.to_owned(), without).replace("<command-args>", "").replace("</command-args>", "")
}
