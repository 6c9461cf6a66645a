//! Finds the campaign and the log that the user means.

use debrief_campaign::{CONTEXT_NOTE, CampaignPlace, FindCampaign, Folder, SessionNumber, date_in, is_index, marks};
use debrief_notes::markdown::link::Resolver;
use debrief_notes::vault::{Vault, basename, is_inside, join};
use debrief_text::Order;
use debrief_text::problem::{Problem, ProblemCode, Result};
use debrief_transcript::may_be_transcript;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::home::{Home, PLAYERS_NOTE};

const MOST_NAMED: usize = 12;

#[derive(Debug, Deserialize, Tsify)]
pub struct FindRoster {
    pub place: FindCampaign,
    /// What the user gave for the log. A name that only one campaign has settles which is meant.
    pub log: Option<String>,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct FindLog {
    pub campaign: String,
    /// A wikilink, a note's name or a session's number.
    pub log: String,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ListLogs {
    pub campaign: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct LogPlace {
    pub path: String,
    pub session: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Logs {
    /// The latest first.
    pub logs: Vec<LogPlace>,
}

/// As [`debrief_campaign::find_campaign`], among the campaigns of both layouts.
pub fn find_roster(vault: &Vault, FindRoster { mut place, log }: FindRoster) -> Result<CampaignPlace> {
    let mut roots: Vec<_> = vault.paths().filter_map(root_of).collect();
    roots.order();
    roots.dedup();
    if roots.is_empty() {
        let message = format!(
            "This vault has no roster. Set up a campaign, which lists its players in {CONTEXT_NOTE}, or write \
             {PLAYERS_NOTE} with a table of Player, Character and Main Motive."
        );
        return Err(Problem::new(ProblemCode::NoCampaign, message));
    }
    if let Some(log) = log.filter(|log| number_in(log).is_none()) {
        let mut found = roots.iter().filter_map(|root| resolve(vault, root, &log));
        if let (Some(only), None) = (found.next(), found.next()) {
            place.near = Some(only);
        }
    }
    place.among(&roots).map(|root| CampaignPlace { root: root.to_owned() })
}

fn root_of(path: &str) -> Option<&str> {
    [CONTEXT_NOTE, PLAYERS_NOTE].into_iter().find_map(|marker| {
        let (folder, name) = path.split_at_checked(path.len().checked_sub(marker.len())?)?;
        let is_marker = name == marker || (marker == PLAYERS_NOTE && name.eq_ignore_ascii_case(marker));
        folder.strip_suffix('/').or(folder.is_empty().then_some("")).filter(|_| is_marker)
    })
}

pub fn list_logs(vault: &Vault, request: ListLogs) -> Result<Logs> {
    let home = Home::load(vault, &request.campaign)?;
    let logs = logs(vault, &home);
    if logs.is_empty() {
        return Err(unknown("This campaign has no logs.", &logs, &home));
    }
    Ok(Logs { logs })
}

pub fn find_log(vault: &Vault, FindLog { campaign, log }: FindLog) -> Result<LogPlace> {
    let home = Home::load(vault, &campaign)?;
    let all = logs(vault, &home);
    let number = number_in(&log).map(|number| number.padded(1));
    let linked = || resolve(vault, &campaign, &log).or_else(|| resolve(vault, "", &log));
    let numbered: Vec<_> = all.iter().filter(|place| number.is_some() && place.session == number).cloned().collect();
    match (numbered.as_slice(), linked(), number) {
        ([only], ..) => Ok(only.clone()),
        ([_, ..], _, number) => {
            Err(unknown(&format!("Several logs are of session {}.", number.unwrap_or_default()), &numbered, &home))
        }
        (_, Some(path), _) => {
            let heading = target(&log).split_once('#').and_then(|(_, heading)| SessionNumber::labelled(heading));
            Ok(LogPlace { path, session: heading.map(|number| number.padded(1)) })
        }
        (_, None, Some(number)) => Err(unknown(&format!("There is no log of session {number}."), &all, &home)),
        (_, None, None) => Err(unknown(&format!("There is no log called {log}."), &all, &home)),
    }
}

/// `4`, `#4`, `S04` or `session 4`, but not a file's name that holds a number.
fn number_in(log: &str) -> Option<SessionNumber> {
    let log = log.trim().trim_start_matches('#');
    let digits = log.trim_start_matches(char::is_alphabetic).trim_start();
    let is_number =
        digits.starts_with(|first: char| first.is_ascii_digit()) && digits.matches(char::is_alphabetic).count() < 2;
    SessionNumber::labelled(log).filter(|_| is_number)
}

fn target(log: &str) -> &str {
    let inner = log.trim().trim_start_matches('!').trim_start_matches("[[").trim_end_matches("]]");
    inner.split('|').next().unwrap_or(inner)
}

fn resolve(vault: &Vault, root: &str, log: &str) -> Option<String> {
    let resolver = Resolver::new(vault.paths().filter(|path| is_inside(path, root)));
    resolver.resolve(target(log), &join(root, "logs/log.md")).map(str::to_owned)
}

/// The sessions' notes, the other files among them, and the transcripts of sessions that have neither.
fn logs(vault: &Vault, home: &Home) -> Vec<LogPlace> {
    let campaign = &home.campaign;
    let mut logs: Vec<_> =
        campaign.sessions.iter().map(|session| (Some(session.number.clone()), session.path.as_str())).collect();
    let (own, layout) = (campaign.path(vault, "logs"), &campaign.layout);
    for folder in [own.as_str(), layout.folder(Folder::Sessions), layout.folder(Folder::Transcripts)] {
        let known = logs.clone();
        for path in vault.paths().filter(|path| folder != campaign.root && is_inside(path, folder)) {
            let Some((stem, _)) = path.rsplit_once('.') else { continue };
            let number = SessionNumber::labelled(basename(stem));
            let is_known = known.iter().any(|(other, at)| *at == path || (number.is_some() && *other == number));
            let is_aside = basename(path).starts_with('_')
                || is_index(path)
                || vault.note(path).is_some_and(|note| marks::is_stand_in(note, basename(path)));
            if may_be_transcript(path) && !is_known && !is_aside {
                logs.push((number, path));
            }
        }
    }
    logs.order_by_cached_key(|(number, path)| std::cmp::Reverse((number.clone(), date_in(path), *path)));
    let place = |(number, path): (Option<SessionNumber>, &str)| LogPlace {
        path: path.to_owned(),
        session: number.map(|number| number.padded(1)),
    };
    logs.into_iter().map(place).collect()
}

fn unknown(cause: &str, logs: &[LogPlace], home: &Home) -> Problem {
    let name =
        |log: &LogPlace| log.session.as_ref().map_or(log.path.clone(), |number| format!("{number} ({})", log.path));
    let named: Vec<_> = logs.iter().take(MOST_NAMED).map(name).collect();
    let root = &home.campaign.root;
    let advice = match logs.len() {
        0 => format!("Put one in {}/ or {}/, or give its path.", join(root, "logs"), join(root, "sessions")),
        1..=MOST_NAMED => format!("Choose one of: {}.", named.join(", ")),
        count => format!("Choose one of: {}, or {} older ones.", named.join(", "), count - MOST_NAMED),
    };
    Problem::bad_input(format!("{cause} {advice}")).with_choices(logs.iter().map(|log| log.path.clone()).collect())
}
