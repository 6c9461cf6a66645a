//! Whatever a model replies, the debrief turns it down or makes a sound plan of it. Nothing is sent anywhere.
#![no_main]

use debrief_fuzz::{check_debrief, debrief, request};
use debrief_llm::calls::{self, StepRequest};
use serde_json::{Value, json};

const TRANSCRIPT: &str = "Noor: Yeva Stroud says, \"Señor Pell took forty pickaxes to Tarnwick.\"\n\
    Jess: I pocket the brass key.\nNoor: Okay, remind me to level you up next time.\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A form feed parts a reply from its continuation.
    let mut pieces = Some(input.split(|&byte| byte == 0x0c).collect::<Vec<_>>());
    let (vault, mut job) = debrief(TRANSCRIPT).expect("a readable transcript");
    let purpose = json!({ "kind": "job", "job": 1, "decisions": {} });
    let start = request(json!({ "config": { "provider": "exchange" }, "purpose": purpose }));
    let mut runs = Default::default();
    let run = calls::start(&mut runs, start).expect("a valid configuration");

    let mut last = json!({ "kind": "next" });
    for _ in 0..30 {
        let next = StepRequest { run, last: request(last) };
        let Ok(step) = calls::step(&mut runs, next, &mut |_, decided, gate| job.consult(&vault, decided, gate)) else {
            return;
        };
        let step = json!(step);
        let prompt = &step["prompts"][0];
        last = match step["kind"].as_str() {
            Some("done") => return check_debrief(&vault, job.as_mut()),
            Some("exchange") if prompt["rejected"] != Value::Null => return,
            Some("exchange") => {
                let Some(pieces) = pieces.take() else { return };
                json!({ "kind": "replies", "replies": [{ "hash": prompt["hash"], "pieces": pieces }] })
            }
            _ => json!({ "kind": "next" }),
        };
    }
    panic!("the run does not end");
});
