//! Any text that reads as a transcript gives a sound plan.
#![no_main]

use debrief_fuzz::{check_debrief, debrief};

libfuzzer_sys::fuzz_target!(|transcript: &str| {
    if let Ok((vault, mut job)) = debrief(transcript) {
        check_debrief(&vault, job.as_mut());
    }
});
