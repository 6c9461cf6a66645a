//! Saves and resumes an Ironsworn campaign through its log, `SESSION.md`. Ironsworn is by Shawn Tomkin.

mod check;
mod dice;
mod entry;
mod locate;
mod log;
mod recap;
mod rolls;
mod session;
mod sheet;
mod starting;
mod state;
mod status;
mod suffer;

pub use locate::{FindIronsworn, find_ironsworn};
pub use session::{StartIronsworn, start_ironsworn};
pub use sheet::{StartSheetUpdate, start_sheet_update};
pub use status::{StoryRequest, ironsworn_status, ironsworn_story};

use debrief_notes::vault::{Vault, basename, folder_of, join};
use debrief_text::language::fold;
use debrief_text::problem::{Problem, ProblemCode, Result};
use jiff::civil::DateTime;
use serde::Deserialize;
use tsify::Tsify;

use self::check::Comparison;
use self::dice::Rules;
use self::log::Log;
use self::state::State;

#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct IronswornCampaign {
    /// `<game>/campaigns/<name>`
    pub root: String,
}

/// A campaign's log and state files.
struct Game<'a> {
    log: Log<'a>,
    /// The state files' values, with the log's in place of those that are behind it.
    state: State,
    compared: Vec<Comparison>,
    rules: Rules,
}

impl IronswornCampaign {
    fn name(&self) -> &str {
        basename(&self.root)
    }

    fn path(&self, vault: &Vault, file: &str) -> String {
        vault.spelled(&join(&self.root, file))
    }

    fn log_path(&self, vault: &Vault) -> String {
        self.path(vault, "SESSION.md")
    }

    fn game_folder(&self) -> &str {
        folder_of(folder_of(&self.root))
    }

    fn open<'a>(&self, vault: &'a Vault) -> Result<Game<'a>> {
        let path = self.log_path(vault);
        let missing = || Problem::bad_input(format!("{path} does not exist. Start the log of a new campaign first."));
        let log = Log::read(vault.note(&path).ok_or_else(missing)?.writable()?);
        let mut state = State::read(vault, &self.root);
        let compared = check::compare(&state, &log);
        for behind in compared.iter().filter(|value| value.is_behind()) {
            state.set(behind.subject, behind.log);
        }
        let rules = log.rules.unwrap_or_else(|| self.likely_rules(&state));
        Ok(Game { log, state, compared, rules })
    }

    /// For a log that does not name its rules.
    fn likely_rules(&self, state: &State) -> Rules {
        state.rules.or_else(|| Rules::named(&fold(self.game_folder()))).unwrap_or(Rules::Ironsworn)
    }
}

impl Game<'_> {
    fn mismatches(&self) -> Vec<Comparison> {
        self.compared.iter().filter(|value| value.differs()).cloned().collect()
    }
}

fn local_time(now: &str) -> Result<DateTime> {
    now.parse().map_err(|_| Problem::new(ProblemCode::Internal, format!("{now} is not a time.")))
}

/// `a`, `a and b`, `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
