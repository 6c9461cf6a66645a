use super::*;

/// All the words that reach a note if the GM accepts the review as it opens.
fn by_default(found: &Findings) -> String {
    let claims = found.facts().chain(&found.reminders).chain(found.flags.iter().map(|flag| &flag.claim));
    let entities = found.entities.iter().filter(|it| it.support.doubt().is_none()).flat_map(|it| &it.evidence);
    let cited = claims.filter(|claim| claim.is_sound()).flat_map(|claim| &claim.evidence).chain(entities);
    cited.chain(found.scenes.iter().map(|scene| &scene.start)).map(|it| format!("{}\n", it.quote)).collect()
}

#[test]
fn real_life_in_the_middle_of_play_reaches_no_note() {
    let lines = [
        "You see Hester Quill at the temple.",
        "Jon: I got laid off on Tuesday, so Wren is in a mood.",
        "Ada: I kept thinking about Hester while we were sitting with my poor old gran in the hospice.",
        "Hester looks at you like the nurse did after that knee surgery.",
        "Remind me to print the map after the dentist.",
        "Remind me to look up the climbing rules.",
    ];
    let found = read(&talk(&lines), &["npcs/Hester Quill.md"]);
    let written = by_default(&found);
    assert!(written.contains("at the temple") && written.contains("climbing rules"), "{written}");
    for word in ["laid off", "hospice", "surgery", "dentist"] {
        assert!(!written.contains(word), "{written}");
    }
}

#[test]
fn those_who_are_named_before_the_game_get_no_note() {
    let chat = "Jon: My wife and Priyanka went to Wexcombe by car.\nAda: Priyanka says that the traffic in Wexcombe is bad.\n\
        Mara: My boss met Priyanka in Wexcombe at a conference.\nJon: Priyanka wants a new laptop.\n";
    let found =
        read(&(chat.to_owned() + &talk(&["You meet a smith named Torvald.", "Then Torvald smiles at you."])), &[]);
    assert_eq!(offered(&found), ["Torvald"]);
}

#[test]
fn in_an_account_real_life_is_offered_unticked() {
    let account = "The party crossed the marsh. Jon told us of his bad news, so Wren stayed at the inn. \
        We stopped early for pizza. Osk found the drowned bell.";
    let found = read(account, &[]);
    assert_eq!(by_default(&found), "The party crossed the marsh.\nOsk found the drowned bell.\n");
    assert_eq!(found.events.len(), 4);
}

#[test]
fn a_game_that_is_set_today_keeps_its_phones() {
    let account = "Wren stole the phone. Osk drove the car into the river. Wren sent the email to the cult.";
    assert_eq!(read(account, &[]).events.iter().filter(|event| event.claim.is_sound()).count(), 3);
}

#[test]
fn a_relative_whom_the_gm_tells_of_gets_no_note_by_default() {
    let lines = ["We stayed with Aunt Brenda.", "Aunt Brenda says hello.", "Aunt Brenda looks tired, she tells me."];
    assert_eq!(super::ticked(&super::read(&super::talk(&lines), &[])), super::NONE);
}

#[test]
fn the_gm_who_looks_something_up_has_not_left_the_game() {
    let line =
        "One sec, let me see. Okay. The miller is called Orlun. Orlun says no. Orlun offers bread. Orlun leaves.";
    assert_eq!(ticked(&read(&talk(&[line]), &[])), ["Orlun"]);
}

#[test]
fn the_gm_stays_in_real_life_until_a_sign_of_the_game() {
    let lines = [
        "Hold on, my wife's here. What? Okay. Jenna says hi. Jenna wants the keys. Jenna says bye.",
        "You reach the landing. Sorry, one sec. Bed, please. Go. Arjun says he is sick. Arjun looks pale.",
        "Note to self, Ada is sober now so skip the tavern scene.",
    ];
    let found = read(&talk(&lines), &[]);
    assert_eq!((ticked(&found), found.reminders[0].is_sound()), (vec![], false));
}
