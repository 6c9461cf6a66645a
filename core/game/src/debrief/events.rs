//! The review's events by scene: a model's, or an outline's passages with a line to type for each scene.

use debrief_campaign::findings::{Claim, Event, Scene, Support};
use debrief_campaign::plan::citations::locator;
use debrief_campaign::review::{Group, Sieve, Sifted};
use debrief_text::language::{Language, Phrase};
use debrief_transcript::Transcript;

use super::reading::Reading;

/// `Scene 2 (41:10)`
pub fn scene_title(scenes: &[Scene], index: usize, transcript: &Transcript, language: Language) -> Option<String> {
    let start = locator(transcript, &scenes.get(index)?.start, language);
    Some(format!("{} ({start})", language.fill(Phrase::Scene, index + 1)))
}

pub fn settle(
    sieve: &mut Sieve,
    reading: &Reading,
    transcript: &Transcript,
    language: Language,
) -> (Group, Vec<Event>) {
    let (found, outline) = (&reading.findings, reading.replaced.as_ref().unwrap_or(&reading.findings));
    let line_for = |scene: &Scene| Claim::stated("", scene.start.clone());
    let mut all: Vec<(Sifted, Option<String>, bool)> = Vec::new();
    for (index, scene) in found.scenes.iter().enumerate() {
        let Some(mut sifted) = sieve.sift("scene", &line_for(scene)) else { continue };
        let names = Some(scene.names.join(", ")).filter(|names| !names.is_empty());
        let names =
            names.map(|names| format!(" {}", Language::English.fill(Phrase::Named, sieve.renames.apply(&names))));
        sifted.item.placeholder = Some(format!("What happened?{}", names.unwrap_or_default()));
        all.push((sifted, scene_title(&found.scenes, index, transcript, language), true));
    }
    let mut loose = Vec::new();
    for event in &found.events {
        let Some(sifted) = sieve.sift("event", &event.claim) else { continue };
        match found.scenes.is_empty() {
            true => all.push((sifted, event.scene.as_ref().map(|it| sieve.renames.apply(it)), event.consequential)),
            false => loose.push(sifted),
        }
    }
    let lines: Vec<_> = outline.scenes.iter().map(line_for).collect();
    loose.extend(sieve.left_over("scene", lines.iter()));
    loose.extend(sieve.left_over("event", outline.events.iter().map(|event| &event.claim)));
    loose.extend(sieve.added("events"));
    // Each goes where it happened, in that scene.
    for sifted in loose {
        let at = all.iter().rposition(|(other, ..)| other.claim.place() <= sifted.claim.place()).map_or(0, |at| at + 1);
        let scene = all.get(at.saturating_sub(1)).and_then(|(_, scene, _)| scene.clone());
        let is_own = sifted.claim.support == Support::Typed;
        all.insert(at, (sifted, scene, is_own));
    }

    let (mut group, mut accepted, mut shown) = (Group::new("events", "Events", Some("event")), Vec::new(), None);
    for (mut sifted, scene, consequential) in all {
        sifted.item.badge = (consequential && !sifted.claim.text.is_empty()).then(|| "Timeline".to_owned());
        sifted.item.section = scene.clone().filter(|_| scene != shown);
        shown.clone_from(&scene);
        accepted.extend(sifted.show_in(&mut group.items).map(|claim| Event { claim, scene, consequential }));
    }
    (group, accepted)
}
