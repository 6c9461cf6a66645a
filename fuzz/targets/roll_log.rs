//! Whatever an Ironsworn log holds, each command refuses or only adds to it, and writes no other file.
#![no_main]

use debrief_fuzz::{only_adds, request, vault_with};
use debrief_solo::start_ironsworn;
use serde_json::json;

const LOG: &str = "campaigns/ash/SESSION.md";
const STATE: [(&str, &str); 2] = [
    (
        "campaigns/ash/CHARACTER.md",
        "# Ash\n\n## Stats\n\n- Iron: 2\n\n## Meters\n\n- Health: 1 / 5\n- Spirit: 5 / 5\n- Momentum: +4\n",
    ),
    ("campaigns/ash/VOWS.md", "## Active\n\n### Find the ferry (dangerous, 8/40 ticks)\n"),
];

libfuzzer_sys::fuzz_target!(|log: &str| {
    let vault = vault_with(STATE.into_iter().chain([(LOG, log)]));
    let rolls = [
        json!({ "kind": "action", "stat": "iron", "adds": 1 }),
        json!({ "kind": "burn" }),
        json!({ "kind": "harm", "amount": 3 }),
        json!({ "kind": "mark", "track": "Find the ferry", "times": 2 }),
    ];
    let rolls =
        rolls.map(|roll| json!({ "kind": "roll", "roll": roll, "dice": { "thrown": [], "random": [3, 5, 8] } }));
    for step in rolls.into_iter().chain([json!({ "kind": "resume" }), json!({ "kind": "end" })]) {
        let campaign = json!({ "root": "campaigns/ash" });
        let start = request(json!({ "campaign": campaign, "now": "2026-03-06T20:30:00", "step": step }));
        let mut job = start_ironsworn(start).expect("a valid request");
        let Ok(review) = job.review(&vault, &Default::default()) else { continue };
        for change in review.plan.changes {
            assert_eq!(change.path, LOG);
            assert!(change.after.is_some_and(|after| after.len() > log.len() && only_adds(log, &after)));
        }
    }
});
