//! What the assistant's tool calls prove: the commands that ran, the errors they gave and the files that changed.

use debrief_campaign::findings::Claim;
use debrief_campaign::plan::footnotes::shortened;
use debrief_text::language::fold;
use debrief_transcript::chat::ToolCall;
use debrief_transcript::evidence::Evidence;

use super::super::entries::{Part, Summary};
use super::cues;

const MOST_STEPS: usize = 40;
const COMMAND_CHARS: usize = 160;
const ERROR_LINES: usize = 12;
const TEST_WORDS: &str = "test, tests, pytest, vitest, jest, rspec, phpunit, nextest, tox, unittest, ctest";
/// These name a test file without running it.
const HANDLE_FILES: [&str; 12] = ["git", "cd", "ls", "cat", "sed", "echo", "grep", "mkdir", "touch", "cp", "mv", "rm"];
const LOOKING: &str = "ls, cat, grep, rg, find, head, tail, sed n, echo, pwd, wc, which, tree, mkdir, git status, git log, \
    git diff, git show, git blame";

/// As a step: none for a call that only looked at something.
pub fn step(call: &ToolCall) -> Option<Claim> {
    let text = match (&call.command, &call.path) {
        _ if only_looks(call) => return None,
        (Some(command), _) => {
            let first_line = shortened(&command.lines().next().unwrap_or_default().replace('`', "'"), COMMAND_CHARS);
            format!("Ran `{first_line}`{}.", if call.failed || reports_failures(call) { ", which failed" } else { "" })
        }
        (None, Some(path)) if call.edits && !call.failed => format!("Edited `{path}`."),
        _ => return None,
    };
    Some(Claim::stated(text, evidence(call)))
}

fn evidence(call: &ToolCall) -> Evidence {
    let line = u32::try_from(call.line).unwrap_or(u32::MAX);
    let quote =
        call.command.as_ref().or(call.path.as_ref()).map(|text| shortened(text, COMMAND_CHARS)).unwrap_or_default();
    let (speaker, turn) = (Some(call.name.clone()), call.after.saturating_sub(1));
    Evidence { lines: [line, line], quote, speaker, turn, time: None, start: 0, file: None, offset: None }
}

/// `change_to` gives what the conversation says of a file.
pub fn add(calls: &[&ToolCall], is_debugging: bool, change_to: impl Fn(&str) -> Option<String>, summary: &mut Summary) {
    let mut steps: Vec<_> = calls.iter().filter_map(|call| step(call)).collect();
    steps.dedup_by(|one, other| one.text == other.text);
    if steps.len() > MOST_STEPS {
        summary.warnings.push(format!("The log has {} steps. The last {MOST_STEPS} are listed.", steps.len()));
    }
    summary.entries.extend(steps.drain(steps.len().saturating_sub(MOST_STEPS)..).map(|claim| (Part::Step, claim)));

    for call in calls {
        for (path, deed) in changed_files(call) {
            let change = change_to(path).unwrap_or_else(|| deed.to_owned());
            summary.add(Part::File, Claim::stated(format!("`{path}`: {change}"), evidence(call)));
        }
    }
    // A later failure may be the fault of the edits.
    let mut before_edits = calls.iter().take_while(|call| !changes_code(call));
    let first_failure = before_edits.find(|call| call.failed && call.command.is_some() && !only_looks(call));
    if let Some(call) = first_failure.filter(|_| is_debugging) {
        summary.entries.extend(step(call).map(|claim| (Part::Reproduction, claim)));
        summary.add(Part::Error, Claim::stated(excerpt(call.output.as_deref().unwrap_or_default()), evidence(call)));
    }
    // Only a run after the last edit tested the change.
    let since_edit = calls.rsplit(|call| changes_code(call)).next().unwrap_or_default();
    since_edit
        .iter()
        .filter(|call| is_test(call))
        .filter_map(|call| step(call))
        .for_each(|claim| summary.add(Part::Tested, claim));
}

pub fn changes_code(call: &ToolCall) -> bool {
    changed_files(call).iter().any(|(path, _)| !path.ends_with(".md"))
}

/// Each with what was done to it, by an editing tool or by a command that leaves no doubt.
fn changed_files(call: &ToolCall) -> Vec<(&str, &'static str)> {
    let edited = call.path.as_deref().filter(|_| call.edits).map(|path| (path, "Edited."));
    let parts = call.command.as_deref().and_then(|command| command.lines().next()).unwrap_or_default().split("&&");
    let by_shell = parts.flat_map(|part| match part.split_whitespace().collect::<Vec<_>>()[..] {
        ["git", "rm", ref paths @ ..] => paths.iter().map(|path| (*path, "Removed.")).collect(),
        ["sed", "-i", _, .., path] => vec![(path, "Edited.")],
        _ => Vec::new(),
    });
    let is_path = |path: &str| path.contains(['/', '.']) && !path.contains(['\'', '"', '`', '$', '>', '*']);
    edited.into_iter().chain(by_shell.filter(|(path, _)| is_path(path))).filter(|_| !call.failed).collect()
}

/// A pipe into `tail` hides a test run's exit code.
fn reports_failures(call: &ToolCall) -> bool {
    let has_failures = |output: &str| {
        let words: Vec<_> = output.split([' ', '\n', ',', ';']).collect();
        let counts = words.windows(2).filter(|pair| matches!(pair[1], "failed" | "failing" | "failures" | "failure"));
        counts.into_iter().any(|pair| pair[0].parse::<u32>().is_ok_and(|count| count > 0))
    };
    is_test(call) && call.output.as_deref().is_some_and(has_failures)
}

fn only_looks(call: &ToolCall) -> bool {
    let looks =
        |part: &str| LOOKING.split(", ").any(|start| format!("{} ", fold(part)).starts_with(&format!("{start} ")));
    let writes = |command: &str| command.contains(" > ") || command.contains(" >> ");
    call.command.as_ref().is_some_and(|command| !writes(command) && command.split("&&").all(looks))
}

fn is_test(call: &ToolCall) -> bool {
    let command = call.command.as_deref().unwrap_or_default();
    let runs_tests = |part: &str| {
        let words = fold(part);
        !HANDLE_FILES.contains(&words.split(' ').next().unwrap_or_default())
            && !words.split(' ').take(3).any(|word| matches!(word, "install" | "add" | "i"))
            && cues::has(&format!(" {words} "), TEST_WORDS)
    };
    command.split("&&").any(runs_tests)
}

/// The lines of an output around its first error, verbatim.
pub fn excerpt(output: &str) -> String {
    let lines: Vec<_> = output.trim_end().lines().filter(|line| !line.starts_with("Exit code ")).collect();
    let first = lines.iter().position(|line| cues::shows_error(line)).unwrap_or(0);
    let shown = lines.iter().skip(first.min(lines.len().saturating_sub(ERROR_LINES))).take(ERROR_LINES);
    shown.map(|line| shortened(line, 300)).collect::<Vec<_>>().join("\n")
}
