//! Untrusted text as one line of inert Markdown. A mark is escaped only where it could act, so that speech stays
//! readable in the source.

use debrief_text::artifacts::{self, Artifact, Kind};

/// For a paragraph, a list item, a quote or a footnote, at the start of the line or within it.
pub fn inline(text: &str) -> String {
    let text = one_line(text);
    let mut escaped = String::with_capacity(text.len() + 8);
    let mut aside_end = None;
    for (at, c) in text.char_indices() {
        let place = Place { before: &text[..at], after: &text[at + c.len_utf8()..] };
        let acts = match c {
            '[' => {
                aside_end = place.aside_length().map(|length| at + 1 + length);
                aside_end.is_none()
            }
            ']' => aside_end != Some(at),
            _ => place.lets_act(c),
        };
        if acts {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// As [`inline`], but with paths, identifiers and what stood in backticks in code style, and web addresses as links.
pub fn technical(text: &str) -> String {
    let text = one_line(text);
    // A letter that the text lacks holds the place of each span while the rest is escaped.
    let Some(holder) = ('\u{4e00}'..='\u{9fff}').find(|&letter| !text.contains(letter)) else { return inline(&text) };
    let (mut rest, mut spans, mut from) = (String::new(), Vec::new(), 0);
    for Artifact { kind, text: words, range } in artifacts::find(&text) {
        // Dataview runs code that starts so.
        let is_inert = !words.trim_start().starts_with(['=', '$']) && !words.contains('`');
        let (Some(before), Some(after)) = (text.get(from..range.start), text.get(range.end..)) else { continue };
        let is_ticked = before.ends_with('`') && after.starts_with('`');
        let is_code = is_ticked || matches!(kind, Kind::Url | Kind::Path | Kind::Identifier | Kind::Error | Kind::Code);
        let span = match kind {
            Kind::Url if words.starts_with("http") && !words.contains(['<', '>', ' ']) && !words.contains("%%") => {
                format!("<{words}>")
            }
            _ if is_code && is_inert => format!("`{words}`"),
            _ => continue,
        };
        rest.push_str(&before[..before.len() - usize::from(is_ticked)]);
        rest.push(holder);
        spans.push(span);
        from = range.end + usize::from(is_ticked);
    }
    rest.push_str(&text[from..]);
    let spans = spans.into_iter().chain([String::new()]);
    inline(&rest).split(holder).zip(spans).map(|(piece, span)| format!("{piece}{span}")).collect()
}

/// A block of code or output, with its line breaks and indents.
pub fn fenced(text: &str) -> String {
    let line = |line: &str| {
        format!("{}{}", " ".repeat(line.len() - line.trim_start_matches([' ', '\t']).len()), one_line(line))
    };
    let body = text.lines().map(line).collect::<Vec<_>>().join("\n");
    let fence = "`".repeat(body.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    // Dataview runs a block that starts so.
    let lead = if body.trim_start().starts_with('=') || body.trim_start().starts_with("$=") { "…\n" } else { "" };
    format!("{fence}text\n{lead}{body}\n{fence}")
}

/// For a table cell. Pipes are escaped everywhere, since two lines that hold them can make a table.
pub fn cell(text: &str) -> String {
    inline(text)
}

/// For the text of a heading, which a link must be able to name: it loses the marks that end a link's target.
pub fn heading(text: &str) -> String {
    inline(&text.replace('|', "/").replace('[', "(").replace(']', ")"))
}

/// For the value of a property, ahead of `frontmatter::set` or `frontmatter::scalar`. Obsidian shows a value as it
/// is, but for links; Dataview renders it as Markdown.
pub fn property(text: &str) -> String {
    let text = one_line(text).replace('[', "(").replace(']', ")").replace('`', "'").replace("://", ": //");
    text.replace('<', "‹").replace('>', "›")
}

/// Single spaces, no control, bidirectional or invisible characters, and no Templater tag. It is not escaped.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    let mut gap = false;
    for c in text.chars() {
        if c.is_whitespace() {
            gap = true;
        } else if !is_invisible(c) {
            // Templater reads the rendered text, where an escape is gone: only a space stops it.
            if (gap && !line.is_empty()) || (c == '%' && line.ends_with('<')) {
                line.push(' ');
            }
            gap = false;
            line.push(c);
        }
    }
    line
}

/// The joiners are not among these: emoji and several scripts need them.
pub(super) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}')
        || matches!(c, '\u{e0000}'..='\u{e007f}')
}

/// What stands on each side of a character.
struct Place<'a> {
    before: &'a str,
    after: &'a str,
}

impl Place<'_> {
    fn lets_act(&self, c: char) -> bool {
        if !c.is_ascii_punctuation() {
            return false;
        }
        let (previous, next) = (self.before.chars().next_back(), self.after.chars().next());
        let first = previous.is_none();
        let spaced = previous == Some(' ') && next == Some(' ');
        let in_word = previous.is_some_and(char::is_alphanumeric) && next.is_some_and(char::is_alphanumeric);
        let starts_amount = matches!(previous, None | Some(' ')) && next.is_some_and(|next| next.is_ascii_digit());
        let ends_word = matches!(next, None | Some(' '));
        match c {
            '`' | '|' | '^' => true,
            '\\' => next.is_none_or(|next| next.is_ascii_punctuation()),
            '*' => !spaced,
            '_' => !spaced && !in_word,
            '$' | '~' => !starts_amount,
            '<' => next != Some(' '),
            '>' => first,
            '-' | '+' => first && !next.is_some_and(char::is_alphanumeric),
            '=' | '%' => first || previous == Some(c),
            ':' => first || previous == Some(':') || self.after.starts_with("//"),
            '#' => first || !(self.is_before_number() || ends_word && previous.is_some_and(char::is_alphanumeric)),
            '&' => self.is_before_entity(),
            '@' => !first && previous != Some(' ') && !ends_word,
            '.' | ')' if ends_word => {
                !first && self.before.len() < 10 && self.before.bytes().all(|b| b.is_ascii_digit())
            }
            '.' => self.before.as_bytes().last_chunk::<3>().is_some_and(|end| end.eq_ignore_ascii_case(b"www")),
            _ => false,
        }
    }

    /// `#4` is no tag, but `#4th` is.
    fn is_before_number(&self) -> bool {
        let rest = self.after.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.len() < self.after.len() && rest.chars().next().is_none_or(|c| " .,;:!?)".contains(c))
    }

    fn is_before_entity(&self) -> bool {
        let rest = self.after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
        rest.len() < self.after.len() && rest.starts_with(';')
    }

    /// At a `[`, the length of the words of an aside such as `[inaudible]`, which can be no link, task or callout.
    fn aside_length(&self) -> Option<usize> {
        let (words, rest) = self.after.split_at(self.after.find(['[', ']'])?);
        let rest = rest.strip_prefix(']')?;
        let is_aside = words.starts_with(char::is_alphanumeric) && words.chars().nth(1).is_some();
        let stands_alone = !self.before.ends_with(['!', '^', '[', ']']) && !rest.starts_with(['(', '[', ']', ':']);
        (is_aside && stands_alone && !rest.starts_with(" [")).then_some(words.len())
    }
}
