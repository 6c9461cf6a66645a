use debrief_campaign::EntityKind;

use super::*;

const THESSALY: &str = "npcs/Thessaly Corwynne.md";

#[test]
fn a_known_name_is_found_however_it_is_spelt_or_split() {
    let lines = ["Thessalie nods at you.", "You see Korwin by the gate.", "You hear that Lady core win is angry."];
    let found = read(&talk(&lines), &[THESSALY]);
    assert_eq!((known(&found), offered(&found)), (vec!["Thessaly Corwynne"], vec![]));
    assert_eq!(found.entities[0].evidence.len(), 3);
    assert!(found.entities[0].misheard.contains(&"Korwin".to_owned()));
}

#[test]
fn a_character_or_the_party_never_becomes_a_note() {
    let lines = [
        "Kristabel says hello to you.",
        "The guard tells Christa to wait.",
        "Christa nods at you.",
        "You see the Tin Lanterns' flag.",
        "The guard asks Ossk for the key.",
    ];
    let found = read(&talk(&lines), &[]);
    assert_eq!((offered(&found), questions(&found)), (vec![], vec![]));
    let corrected: Vec<_> = found.spellings.iter().map(|it| (it.heard[0].as_str(), it.right.as_str())).collect();
    assert_eq!(corrected, [("Kristabel", "Christabel"), ("Ossk", "Osk")]);
}

#[test]
fn a_character_with_a_title_is_known_without_it() {
    let found = read(&talk(&["The guard hands it to Aldous.", "Then Aldous smiles at you."]), &[]);
    assert_eq!((offered(&found), questions(&found)), (vec![], vec![]));
}

#[test]
fn someone_who_gives_their_name_after_talk_of_real_life_gets_a_note() {
    let game = "Mara: You arrive at the pier.\nAda: By the way, my landlord is selling the flat.\nMara: Oh no.\n\
        Mara: \"My name is Torvald Brack.\"\nMara: Torvald Brack says, \"That opens the stair.\"\nJon: Um, okay.\n";
    assert_eq!(ticked(&read(game, &[])), ["Torvald Brack"]);
}

#[test]
fn a_players_name_is_no_mishearing_of_a_character() {
    let lines =
        ["Okay, Chris, what do you do?", "And Chris, you see a guard.", "So Serina, you see it.", "And Serina, roll."];
    let found = read(&talk(&lines), &[]);
    assert!(found.spellings.is_empty(), "{:?}", found.spellings);
    assert_eq!(ticked(&found), NONE);
}

#[test]
fn a_name_that_is_heard_all_evening_is_asked_about_though_one_slip_comes_close_to_a_known_one() {
    let mut lines = vec!["Then Dorrin smiles at you."; 6];
    lines.push("Then Darwin waves at you.");
    let found = read(&talk(&lines), &["npcs/Dorwin.md"]);
    assert_eq!((known(&found), ticked(&found)), (vec![], vec![]));
    assert_eq!(questions(&found), ["Dorrin? npcs/Dorwin.md"]);
}

#[test]
fn two_names_with_and_between_them_are_two_people() {
    let lines = [
        "You meet Belisande and Melisande.",
        "Then Melisande smiles at you.",
        "Then Belisande waves at you.",
        "You ask Melisande.",
    ];
    let found = read(&talk(&lines), &["npcs/Belisande.md"]);
    assert_eq!((known(&found), ticked(&found)), (vec!["Belisande"], vec!["Melisande"]));
    assert_eq!(ticked(&read(&talk(&lines), &[])), ["Belisande", "Melisande"]);
}

#[test]
fn somebody_who_is_introduced_is_not_taken_for_a_character_unasked() {
    let found = read(&talk(&["You meet a smith named Zarima.", "Then Zarima smiles at you."]), &[]);
    assert!(found.spellings.iter().all(|it| !it.is_sure));
    assert_eq!(offered(&found), ["Zarima"]);
}

#[test]
fn the_glossary_settles_a_name_for_good() {
    let game = talk(&["Then Dorrin smiles at you."; 5]);
    let with =
        |entry: &str| read(&game, &["npcs/Dorwin.md", &format!("glossary.md\n## Misheard Names\n\n- {entry}\n")]);
    let (same, other) = (with("Dorrin → Dorwin"), with("Dorrin → Dorrin"));
    assert_eq!((known(&same), offered(&same), questions(&same)), (vec!["Dorwin"], vec![], vec![]));
    assert_eq!((known(&other), ticked(&other), questions(&other)), (vec![], vec!["Dorrin"], vec![]));
}

#[test]
fn a_nickname_from_the_glossary_is_the_character_and_stays_as_it_was_said() {
    let found =
        read(&talk(&["Then Tuppek smiles at you."; 3]), &["glossary.md\n## Misheard Names\n\n- Tuppek → Wren\n"]);
    assert!(found.entities.is_empty() && found.spellings.is_empty());
}

#[test]
fn listed_people_and_places_are_ignored_however_they_are_spelt() {
    let game = talk(&[
        "Then Phelippa smiles at you.",
        "Then Felippa waves at you.",
        "You arrive in Wexcombe.",
        "You walk into Wexcombe.",
    ]);
    assert_eq!(ticked(&read(&game, &[])).len(), 2);
    assert_eq!(offered(&read(&game, &["glossary.md\n## Ignored Names\n\n- Phelippa\n- Wexcombe\n"])), NONE);
}

#[test]
fn ordinary_words_do_not_turn_into_names() {
    let lines = [
        "Rain falls on you.",
        "You see moss on a stone.",
        "Jon: I cast Shatter.",
        "Suddenly, you hear a bell.",
        "Rain again.",
    ];
    let found = read(&talk(&lines), &["npcs/Moss.md", "npcs/Belle.md"]);
    assert_eq!((known(&found), offered(&found)), (vec![], vec![]));
}

#[test]
fn a_new_name_gets_its_kind_and_its_fullest_form() {
    let lines = [
        "You meet a smith named Torvald Brack.",
        "Then Torvold says that you should go to the Sunken Tower.",
        "You enter the Sunken Tower with Torvald.",
        "He is a member of the Ashen Guild.",
        "You see the mark of the Ashen Guild.",
    ];
    let found = read(&talk(&lines), &[]);
    assert_eq!(ticked(&found), ["Ashen Guild", "Sunken Tower", "Torvald Brack"]);
    let kind = |name| found.entities.iter().find(|it| it.name == name).unwrap().kind;
    let kinds = ["Ashen Guild", "Sunken Tower", "Torvald Brack"].map(kind);
    assert_eq!(kinds, [EntityKind::Faction, EntityKind::Location, EntityKind::Npc]);
}

#[test]
fn a_name_that_was_cut_into_words_is_put_together() {
    let lines = ["You ask Button Wick.", "Then Button Wick smiles at you.", "You see Miss Buttonwick."];
    assert_eq!(offered(&read(&talk(&lines), &[])), ["Miss Buttonwick"]);
}

#[test]
fn a_known_name_that_lost_its_start_is_asked_about() {
    let lines = ["Hess Per Quill walks in.", "Hess Per Quill smiles at you.", "Hess Per Quill looks at you."];
    let found = read(&talk(&lines), &["npcs/Hesper Quill.md"]);
    assert_eq!((ticked(&found), questions(&found)), (vec![], vec!["Per Quill? npcs/Hesper Quill.md".to_owned()]));
}

#[test]
fn the_writer_of_a_letter_is_not_there() {
    let is_present = |line| read(&talk(&[line]), &["npcs/Dorwin.md"]).entities[0].is_present;
    assert!(is_present("At the gate, Dorwin says no.") && !is_present("In the letter, Dorwin says no."));
}

#[test]
fn whom_the_gm_prompts_is_no_npc_while_the_roster_lacks_a_character() {
    let mut lines = vec!["Korvash, you see a door.", "Korvash, what do you do?"];
    lines.extend(["Korvash waves at the guard.", "You meet Korvash by the well.", "Korvash laughs at that."].repeat(4));
    let context =
        "campaign-context.md\n---\ngm: Mara\nplayers:\n  - { name: Jon }\n  - { name: Ada, character: Osk }\n---\n";
    assert_eq!(ticked(&read(&talk(&lines), &[])), ["Korvash"]);
    let found = read(&talk(&lines), &[context]);
    assert_eq!((ticked(&found), offered(&found)), (NONE.into(), vec!["Korvash"]));
}

#[test]
fn a_full_name_is_asked_about_when_its_surname_has_a_title() {
    let lines =
        ["You see Conrad Voss smile.", "Then Conrad Voss says hello.", "You see Abigail Marsh. Abigail Marsh waves."];
    let found = read(&talk(&lines), &["npcs/Mr. Voss.md", "npcs/Captain Marsh.md"]);
    assert_eq!((ticked(&found), questions(&found).len()), (vec![], 2));
}

#[test]
fn a_surname_goes_with_its_title() {
    let lines = ["You meet Governor Baptista.", "Then Governor Baptista says no.", "Then Baptista nods."];
    assert_eq!(known(&read(&talk(&lines), &["npcs/Inspector Baptiste.md"])), NONE);
}

#[test]
fn a_name_of_ordinary_words_is_offered_but_a_numbered_foe_is_not_ticked() {
    let lines = [
        "You hear of the Red Meridian.",
        "You see that the Red Meridian has a ship, and a flag of the Red Meridian.",
        "You see Goblin Two. Then Goblin Two says boo. Then Goblin Two laughs.",
    ];
    let found = read(&talk(&lines), &[]);
    assert_eq!((ticked(&found), offered(&found).contains(&"Red Meridian")), (vec![], true));
}

#[test]
fn a_letter_speaks_in_the_next_sentence_too() {
    let found = read(&talk(&["You find a letter. Then Belisande says she is sorry."]), &["npcs/Belisande.md"]);
    assert_eq!((known(&found), found.entities[0].is_present), (vec!["Belisande"], false));
}

#[test]
fn the_end_of_a_spell_that_opens_its_sentences_is_no_nickname() {
    let lines = ["Spectral Hammer hits.", "Spectral Hammer swings again.", "Spectral Hammer misses you."];
    assert_eq!(ticked(&read(&talk(&lines), &[])), NONE);
}
