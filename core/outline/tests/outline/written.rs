use super::*;

fn lines(found: &Findings) -> Vec<&str> {
    found.events.iter().filter(|event| event.claim.is_sound()).map(|event| event.claim.text.as_str()).collect()
}

#[test]
fn an_account_keeps_its_sentences_as_written() {
    let sentences = [
        "We reached the ford at dusk, soaked.",
        "Dr. Vell said, \"Go back. Now.\"",
        "Wren, being Wren, rolled a barrel at him.",
        "Nobody slept.",
    ];
    let found = read(&sentences.join(" "), &[]);
    assert_eq!(lines(&found), sentences);
    assert!(found.scenes.is_empty());
}

#[test]
fn play_by_post_keeps_its_sentences_but_not_its_asides() {
    let posts = [
        ("Mara", "The ferry grinds against the pier, and the fog closes in behind it like a door."),
        ("Jon", "Wren steps ashore first, one hand on her knife, and studies the shuttered windows."),
        ("Ada", "OOC: slow replies from me this week"),
        ("Ada", "Osk follows with the lantern held high, muttering a prayer against the drowned."),
    ];
    let found = read(&posts.map(|(name, post)| format!("{name}: {post}\n")).concat(), &[]);
    assert_eq!(lines(&found), [posts[0].1, posts[1].1, posts[3].1]);
}

#[test]
fn a_long_text_gives_the_timeline_and_each_note_only_a_few_lines_and_no_dialogue() {
    let day = |day| format!("Belisande found ruin number {day} in the marsh. Belisande said, \"I found another.\"\n\n");
    let found = read(&(1..=20).map(day).collect::<String>(), &["npcs/Belisande.md"]);
    let placed: Vec<_> = found.events.iter().filter(|it| it.consequential || !it.claim.about.is_empty()).collect();
    assert_eq!((lines(&found).len(), placed.len()), (40, 5));
    assert!(placed.iter().all(|event| event.claim.text.contains("ruin")));
}

#[test]
fn a_place_with_a_word_more_or_less_is_asked_about() {
    let found = read("The party reached Heron Mill at dusk.", &["locations/Heron's Flour Mill.md"]);
    assert_eq!(questions(&found), ["Heron Mill? locations/Heron's Flour Mill.md"]);
}

#[test]
fn a_typed_name_one_letter_from_a_known_one_is_asked_about() {
    let found = read("The party met Melisande at the ford. They paid Belisande later.", &["npcs/Belisande.md"]);
    assert_eq!(questions(&found), ["Melisande? npcs/Belisande.md"]);
    assert!(found.entities.iter().all(|it| it.misheard.is_empty()));
}

#[test]
fn a_day_a_language_and_a_character_with_a_note_are_no_newcomers() {
    let text = "We met Pipwick. Pipwick told a story in Elvish. On Tuesday Jon said he was bored. We met Orlun Dask.";
    assert_eq!(offered(&read(text, &["characters/Pipwick.md"])), ["Orlun Dask"]);
}

#[test]
fn a_note_for_the_gm_is_not_ticked() {
    let text = "We met Orlun.\n\nDM note: Orlun is the killer. He fled.\n\nWe ate. (Secretly, he drugged the stew.)\n\nWe slept.";
    assert_eq!(lines(&read(text, &[])), ["We met Orlun.", "We ate.", "We slept."]);
}
