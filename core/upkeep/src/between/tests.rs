use proptest::prelude::*;

use super::*;

const FRAGMENTS: [&str; 36] = [
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "- ",
    "  - ",
    "> ",
    "> [!summary]",
    "# ",
    "## ",
    "### ",
    "| a | b |\n|-|-|\n| ",
    " | ",
    "Session 1",
    "Session 2",
    "Events",
    "Rewards",
    "DM Secrets",
    "Maud",
    "Émile",
    "[[maud]]",
    "[[",
    "]]",
    "](maud.md)",
    "[",
    "[^1]",
    "[^1]: “x”",
    "^[",
    "**",
    "%%",
    "```",
    "“",
    "\\",
    ": ",
    "12",
    "🎲",
];

fn markdown() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(FRAGMENTS.as_slice()), 0..40).prop_map(|parts| parts.concat())
}

fn run(vault: &Vault, task: WikiTask) -> Result<Outcome> {
    WikiJob { task, wiki: Wiki::read(vault, "")?, spoken: Spoken::default() }.run(vault, &Decisions::default())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_markdown_gives_a_plan_and_generated_notes_settle(recap in markdown(), maud in markdown(), tam in markdown()) {
        let notes = [("campaign-context.md", ""), ("sessions/1.md", &recap), ("npcs/maud.md", &maud), ("npcs/tam.md", &tam)];
        let vault = Vault::of(notes);
        let (from, into) = ("npcs/maud.md".to_owned(), "npcs/tam.md".to_owned());
        prop_assert!(run(&vault, WikiTask::Rename { from: from.clone(), to: "Zoë".into() }).is_ok(), "rename");
        prop_assert!(run(&vault, WikiTask::Check).is_ok());
        if let Err(problem) = run(&vault, WikiTask::Merge { from, into }) {
            prop_assert!(problem.message.contains("private"));
        }
        let writers: [fn() -> WikiTask; 4] =
            [|| WikiTask::PlayerRecap { session: None }, || WikiTask::Prep, || WikiTask::Ledger, || WikiTask::Overview];
        for task in writers {
            let changes = run(&vault, task()).unwrap().review.plan.changes;
            let written = changes.iter().filter_map(|change| Some((change.path.as_str(), change.after.as_deref()?)));
            let again = run(&Vault::of(notes.into_iter().chain(written)), task()).unwrap();
            prop_assert_eq!(again.review.plan.changes, []);
        }
    }
}
