//! A later conversation tells only its own part of the work, so the comment and the PR summary keep the earlier parts.

use debrief_text::sentences;

use super::comment::{COMMENT_WORDS, LABELS, MOST_CHANGES, is_placeholder, word_count};

const UNTESTED_SINCE: &str = "> - The conversation shows no test run since the last change.";

/// `new` has a paragraph for each label. The earlier cause and fix give way if the new solution replaces them. The
/// user's own lines stay.
pub fn ticket_comment(new: &[String], old: &str, is_superseded: bool) -> Vec<String> {
    let part = |label: &str| {
        let mark = format!("**{label}:** ");
        let told = |line: &str| Some(line.trim().strip_prefix(&mark)?.to_owned());
        let (new, old) = (new.iter().find_map(|line| told(line)), old.lines().find_map(told));
        let old = old.filter(|old| !is_placeholder(old));
        let whole = match (old, &new) {
            (Some(old), Some(new)) if !is_placeholder(new) && !is_superseded => {
                let news =
                    sentences(new).into_iter().map(|range| &new[range]).filter(|sentence| !old.contains(sentence));
                Some(std::iter::once(old.as_str()).chain(news).collect::<Vec<_>>().join(" "))
            }
            (Some(old), new)
                if new.as_deref().is_none_or(is_placeholder) && (!is_superseded || LABELS[..3].contains(&label)) =>
            {
                Some(old)
            }
            _ => new.clone(),
        };
        [whole, new].map(|text| text.map(|text| format!("{mark}{text}")))
    };
    let (mut whole, own): (Vec<_>, Vec<_>) = LABELS.into_iter().map(part).map(|[whole, own]| (whole, own)).unzip();
    let is_drafted = |line: &str| LABELS.iter().any(|label| line.trim().starts_with(&format!("**{label}:** ")));
    let typed = old.lines().filter(|line| !is_drafted(line)).collect::<Vec<_>>().join("\n");
    whole.push(Some(typed.trim_matches('\n').to_owned()).filter(|typed| !typed.trim().is_empty()));
    // What does not fit stays under Earlier version. The last labels matter least.
    for (index, own) in own.into_iter().enumerate().rev() {
        if whole.iter().flatten().map(|text| word_count(text)).sum::<usize>() > COMMENT_WORDS {
            whole[index] = own;
        }
    }
    whole.into_iter().flatten().collect()
}

/// `new` holds the lines of a quote block: its title, then each label with its bullets.
pub fn pr_summary(new: &[String], old: &str, is_superseded: bool) -> Vec<String> {
    let is_bullet = |line: &&str| line.starts_with("> - ");
    let under = |lines: &[&str], label: &str| -> Vec<String> {
        let below = lines.iter().copied().skip_while(|line| *line != label).skip(1);
        below.take_while(is_bullet).map(str::to_owned).collect()
    };
    let (new, old): (Vec<&str>, Vec<&str>) = (new.iter().map(String::as_str).collect(), old.lines().collect());
    // The title is that of the note, which keeps its own.
    let title = old.first().filter(|title| title.starts_with("> **")).or(new.first());
    let mut lines: Vec<String> = title.map(|title| (*title).to_owned()).into_iter().collect();
    for label in new.iter().skip(1).filter(|line| line.starts_with("> **")) {
        let own = under(&new, label);
        let mut bullets = if is_superseded { Vec::new() } else { under(&old, label) };
        let news: Vec<String> = own.iter().filter(|bullet| !bullets.contains(bullet)).cloned().collect();
        bullets.extend(news);
        bullets.retain(|bullet| !is_placeholder(bullet) && bullet != UNTESTED_SINCE);
        let is_silent = |label: &str| under(&new, label).iter().all(|bullet| is_placeholder(bullet));
        if label.contains("tested") && !bullets.is_empty() && is_silent(label) && !is_silent("> **What changed**") {
            bullets.push(UNTESTED_SINCE.to_owned());
        }
        if label.contains("What changed") {
            bullets.drain(..bullets.len().saturating_sub(MOST_CHANGES));
        }
        lines.extend([">".to_owned(), (*label).to_owned()]);
        lines.extend(if bullets.is_empty() { own } else { bullets });
    }
    lines
}
