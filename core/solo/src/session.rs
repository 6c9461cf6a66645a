//! The commands that add to the log. They never write a state file.

use debrief_campaign::plan::{Draft, Report, ReportLine, ReportSection};
use debrief_campaign::review::{Decisions, Job, Review};
use debrief_notes::markdown::escape;
use debrief_notes::vault::Vault;
use debrief_text::language::{Language, capitalised};
use debrief_text::problem::{Problem, ProblemCode, Result};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::check::Comparison;
use super::dice::Rules;
use super::entry::{self, Entry};
use super::rolls::{Dice, Roll, Rolled};
use super::state::{State, USUAL_FILES};
use super::{Game, IronswornCampaign, local_time, recap};

const ROLLS_BEFORE_A_PROMPT: usize = 5;
pub const NO_SITUATION: &str = "no situation noted";

#[derive(Debug, Deserialize, Tsify)]
pub struct StartIronsworn {
    pub campaign: IronswornCampaign,
    /// The local time, `YYYY-MM-DDTHH:MM:SS`.
    pub now: String,
    pub step: IronswornStep,
}

#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum IronswornStep {
    /// Without `rules`, the log does not name them.
    New {
        #[tsify(optional)]
        rules: Option<Rules>,
    },
    Resume,
    Save {
        note: Option<String>,
    },
    End {
        note: Option<String>,
    },
    Note {
        text: String,
    },
    Roll {
        roll: Roll,
        dice: Dice,
    },
}

/// What a step did: the fields of `--json`.
#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct IronswornOutcome {
    session: u32,
    log: String,
    /// The recap, the roll's result, or where things stand.
    text: String,
    #[tsify(type = "{ what: string; sheet: number; log: number }[]")]
    mismatches: Vec<Comparison>,
    /// Some of them are not edits by hand, so the sheet can be brought up to the log.
    sheet_is_behind: bool,
    /// What led to a roll's result, in words.
    detail: Option<String>,
    /// What the roll leaves the player to settle.
    choice: Option<String>,
    /// What burning momentum would make of the roll, if that is better.
    by_burning: Option<String>,
    /// The rolls since the last narrative entry, once they are enough to ask for one.
    untold_rolls: Option<usize>,
}

struct Step {
    campaign: IronswornCampaign,
    now: DateTime,
    step: IronswornStep,
}

/// A step's result, before it is a review.
#[derive(Default)]
struct Taken {
    title: String,
    log_text: String,
    outcome: IronswornOutcome,
    warnings: Vec<String>,
}

pub fn start_ironsworn(StartIronsworn { campaign, now, step }: StartIronsworn) -> Result<Box<dyn Job>> {
    Ok(Box::new(Step { campaign, now: local_time(&now)?, step }))
}

impl Job for Step {
    fn review(&mut self, vault: &Vault, _: &Decisions) -> Result<Review> {
        let Taken { title, log_text, outcome, warnings } = self.take(vault)?;
        let mut draft = Draft::new(vault);
        draft.write(&outcome.log, log_text, "");
        let mut plan = draft.into_plan(title.clone(), title.clone(), Language::English);
        plan.report = self.report(title.clone(), &outcome);
        Ok(Review {
            heading: title,
            key: format!("ironsworn:{}", self.campaign.root),
            warnings,
            plan,
            ..Review::default()
        })
    }

    fn data(&mut self, vault: &Vault, _: &Decisions) -> Result<serde_json::Value> {
        Ok(serde_json::json!(self.take(vault)?.outcome))
    }
}

impl Step {
    fn take(&self, vault: &Vault) -> Result<Taken> {
        let mut taken = match &self.step {
            IronswornStep::New { rules } => self.begin(vault, *rules)?,
            IronswornStep::Resume => self.resume(&self.campaign.open(vault)?),
            IronswornStep::Save { note } => self.save(&self.campaign.open(vault)?, note.as_deref(), false)?,
            IronswornStep::End { note } => self.save(&self.campaign.open(vault)?, note.as_deref(), true)?,
            IronswornStep::Note { text } => self.note(&self.campaign.open(vault)?, text)?,
            IronswornStep::Roll { roll, dice } => self.roll(&self.campaign.open(vault)?, roll, dice)?,
        };
        taken.outcome.log = self.campaign.log_path(vault);
        Ok(taken)
    }

    fn begin(&self, vault: &Vault, rules: Option<Rules>) -> Result<Taken> {
        let path = self.campaign.log_path(vault);
        if vault.contains(&path) {
            return Err(Problem::bad_input(format!(
                "{path} exists already, and is left as it is. Resume the campaign instead."
            )));
        }
        let state = State::read(vault, &self.campaign.root);
        let game = Some(self.campaign.game_folder()).filter(|game| !game.is_empty()).unwrap_or(".");
        let character = state.character.name.as_deref().unwrap_or("not on record");
        let [game, name, character] = [game, self.campaign.name(), character].map(escape::inline);
        let absent =
            USUAL_FILES.into_iter().filter(|usual| !state.files.iter().any(|file| file.eq_ignore_ascii_case(usual)));
        let files = state.files.iter().map(|file| format!("- {}\n", escape::inline(file)));
        let files: String = files.chain(absent.map(|file| format!("- {file} (missing)\n"))).collect();
        let rules = rules.map(|rules| format!("- Rules: {}\n", rules.name())).unwrap_or_default();
        let log_text = format!(
            "# Session log\n\n## Campaign\n\n- Game directory: {game}\n- Campaign: {name}\n- Character: {character}\n{rules}\n\
             ## Files\n\n{files}\n## Sessions\n\n{}\n\n## Roll log\n",
            self.opening(1, "Started")
        );
        let text = [Some(recap::condition(&state)), Some(recap::vows(&state)), recap::gaps(&state)];
        let outcome = IronswornOutcome {
            session: 1,
            text: text.into_iter().flatten().collect::<Vec<_>>().join(" "),
            ..Default::default()
        };
        Ok(Taken {
            title: format!("Session 1 of {} started", self.campaign.name()),
            log_text,
            outcome,
            ..Taken::default()
        })
    }

    fn resume(&self, game: &Game) -> Taken {
        let session = game.log.sessions.last().map_or(1, |last| last.number.saturating_add(1));
        let text = recap::recap(&game.state, &game.log);
        let block = format!("{}\n- Recap: {}", self.opening(session, "Resumed"), escape::inline(&text));
        let title = format!("Session {session} of {} started", self.campaign.name());
        Taken {
            title,
            outcome: IronswornOutcome { session, text, ..Default::default() },
            ..self.logged(game, &block, None)
        }
    }

    fn save(&self, game: &Game, note: Option<&str>, is_ending: bool) -> Result<Taken> {
        let session = self.open_session(game)?;
        let typed = note.map(escape::one_line).filter(|note| !note.is_empty());
        let situation = typed.or_else(|| game.log.latest_narrative(1).pop());
        let mut lines =
            format!("- Save: {} — {}", self.stamp(), with_comments(situation.as_deref().unwrap_or(NO_SITUATION)));
        if is_ending {
            lines.push_str(&format!("\n- Ended: {}", self.stamp()));
        }
        let state = &game.state;
        let standing = situation.map_or_else(
            || recap::vows(state),
            |situation| format!("The story stops at “{}”.", situation.trim_end_matches('.')),
        );
        let text = format!("{} {standing}", recap::condition(state));
        let mut taken = self.logged(game, &lines, None);
        taken.warnings.extend(recap::gaps(state));
        let sheet_is_behind = game.compared.iter().any(Comparison::is_behind);
        Ok(Taken {
            title: format!(
                "Session {session} of {} {}",
                self.campaign.name(),
                if is_ending { "ended" } else { "saved" }
            ),
            outcome: IronswornOutcome {
                session,
                text,
                mismatches: game.mismatches(),
                sheet_is_behind,
                ..Default::default()
            },
            ..taken
        })
    }

    fn note(&self, game: &Game, text: &str) -> Result<Taken> {
        let (session, text) = (self.open_session(game)?, escape::one_line(text));
        if text.is_empty() {
            return Err(Problem::bad_input("A narrative entry needs some words."));
        }
        let line = format!("- Note: {} — {}", self.stamp(), with_comments(&text));
        let outcome = IronswornOutcome { session, text, ..Default::default() };
        Ok(Taken { title: format!("Noted in session {session}"), outcome, ..self.logged(game, &line, None) })
    }

    fn roll(&self, game: &Game, roll: &Roll, dice: &Dice) -> Result<Taken> {
        let session = self.open_session(game)?;
        let Rolled { mut fields, result, headline, detail, choice, by_burning } = roll.make(game, dice)?;
        let reminders =
            |entry: Entry| game.compared.iter().filter_map(|value| value.reminder(&entry)).collect::<String>();
        let reminders = Entry::parse(&fields).map(reminders).unwrap_or_default();
        // At the end, a lone number would run into a result that starts with one.
        fields.insert_str(fields.rfind(' ').unwrap_or(0), &reminders);
        let text = format!("{fields} → {result}");
        let outcome = IronswornOutcome {
            session,
            text: text.clone(),
            detail: Some(capitalised(&detail)),
            choice,
            by_burning: by_burning.map(|outcome| outcome.words().to_owned()),
            untold_rolls: Some(game.log.untold_rolls(self.now) + 1).filter(|&count| count >= ROLLS_BEFORE_A_PROMPT),
            ..Default::default()
        };
        Ok(Taken { title: capitalised(&headline), outcome, ..self.logged(game, "", Some(text)) })
    }

    /// What changed on the sheet meanwhile is logged first, so that the next step can tell what changes after this one.
    fn logged(&self, game: &Game, session_lines: &str, roll: Option<String>) -> Taken {
        let entries = game.compared.iter().filter_map(Comparison::unlogged_change).chain(roll);
        let rolls: Vec<_> = entries.map(|text| entry::line(self.now, &text)).collect();
        let edits = game.compared.iter().filter(|value| value.is_edited());
        let warning = |edit: &Comparison| {
            format!("{}. You changed it on the sheet, so that value counts.", capitalised(&edit.sentence()))
        };
        Taken {
            log_text: game.log.with(session_lines, &rolls),
            warnings: edits.map(warning).chain(super::check::renamings(&game.state, &game.log)).collect(),
            ..Taken::default()
        }
    }

    fn open_session(&self, game: &Game) -> Result<u32> {
        let closed = || {
            Problem::new(
                ProblemCode::NoOpenSession,
                format!("{} has no open session. Resume it first.", self.campaign.name()),
            )
        };
        game.log.open_session().map(|session| session.number).ok_or_else(closed)
    }

    fn opening(&self, session: u32, verb: &str) -> String {
        format!("### Session {session} — {}\n\n- {verb}: {}", self.now.date(), self.stamp())
    }

    fn stamp(&self) -> String {
        self.now.strftime("%Y-%m-%dT%H:%M:%S").to_string()
    }

    fn report(&self, title: String, outcome: &IronswornOutcome) -> Report {
        let is_entry = matches!(self.step, IronswornStep::Roll { .. } | IronswornStep::Note { .. });
        let mut report = Report { title, sections: Vec::new() };
        report.list(if is_entry { "Logged" } else { "Where things stand" }, [outcome.text.clone()]);
        report.list(
            "The sheet and the log disagree",
            outcome
                .mismatches
                .iter()
                .filter(|value| value.is_behind())
                .map(|mismatch| capitalised(&mismatch.sentence())),
        );
        if !is_entry {
            let lines = vec![ReportLine { path: Some(outcome.log.clone()), text: String::new() }];
            report.sections.push(ReportSection { heading: "Saved in".to_owned(), lines, copy: None });
        }
        report
    }
}

/// Inert, but what the player put between `%%` marks stays a comment, and so private.
fn with_comments(text: &str) -> String {
    let parts: Vec<_> = text.split("%%").map(escape::inline).collect();
    if parts.len() % 2 == 0 { escape::inline(text) } else { parts.join(" %% ").trim().to_owned() }
}
