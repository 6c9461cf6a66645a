//! Whatever a model replies, the debrief turns it down or makes a sound plan of it. Nothing is sent anywhere.
#![no_main]

use debrief_core::model::calls::{self, StepRequest};
use debrief_fuzz::{check_debrief, debrief, request};
use serde_json::{Value, json};

const TRANSCRIPT: &str = "Noor: Yeva Stroud says, \"Señor Pell took forty pickaxes to Tarnwick.\"\n\
    Jess: I pocket the brass key.\nNoor: Okay, remind me to level you up next time.\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A form feed parts the replies to the first and the second pass.
    let mut replies = input.split(|&byte| byte == 0x0c);
    let (mut engine, job) = debrief(TRANSCRIPT).expect("a readable transcript");
    let purpose = json!({ "kind": "job", "job": job, "decisions": {} });
    let start = request(json!({ "config": { "provider": "exchange" }, "purpose": purpose }));
    let run = calls::start(&mut engine, start).expect("a valid configuration");

    let mut last = json!({ "kind": "next" });
    for _ in 0..30 {
        let Ok(step) = calls::step(&mut engine, StepRequest { run, last: request(last) }) else { return };
        let step = json!(step);
        let prompt = &step["prompts"][0];
        last = match step["kind"].as_str() {
            Some("done") => return check_debrief(&mut engine, job),
            Some("exchange") if prompt["rejected"] != Value::Null => return,
            Some("exchange") => {
                let Some(reply) = replies.next() else { return };
                json!({ "kind": "replies", "replies": [{ "hash": prompt["hash"], "bytes": reply }] })
            }
            _ => json!({ "kind": "next" }),
        };
    }
    panic!("the run does not end");
});
