use super::*;

#[test]
fn speech_is_offered_word_for_word_and_unticked() {
    let lines =
        ["Um, so you find a sailor on deck, and you see his fingers twitch.", "You hear a muted bell under the altar."];
    let game = talk(&lines);
    let found = read(&game, &[]);
    for line in lines {
        assert!(found.events.iter().any(|event| event.claim.text == line), "{line}");
    }
    assert!(found.events.iter().all(|event| !event.claim.is_sound() && game.contains(&event.claim.text)));
}

#[test]
fn a_long_game_is_cut_where_its_subject_changes_and_each_scene_has_its_names() {
    let harbour = ["You see Hester Quill mending sails beside the harbour, among nets and barrels of herring."; 30];
    let crypt = ["Then Torvald shows you coffins, candles and bones deep inside the frozen crypt below."; 30];
    let found = read(&talk(&[harbour, crypt].concat()), &["npcs/Hester Quill.md"]);
    let names: Vec<_> = found.scenes.iter().map(|scene| scene.names[0].as_str()).collect();
    assert_eq!(names, ["Hester Quill", "Torvald"]);
}

#[test]
fn the_retelling_of_last_time_is_left_out() {
    let retold =
        "Mara: Last time, you killed Bodrick and stole his gold. Then Bodrick's guards chased you into a cave.\n";
    let found = read(&(retold.to_owned() + &talk(&["You find a silver sword under the altar."])), &["npcs/Bodrick.md"]);
    assert_eq!(known(&found), NONE);
    assert!(found.events.iter().any(|event| event.claim.text.contains("silver sword")));
    assert!(found.events.iter().all(|event| !event.claim.text.contains("Bodrick")));
}
