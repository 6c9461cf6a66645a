use debrief_transcript::SourceFile;

use super::*;
use crate::{Entity, Player};

fn read(text: &str) -> Transcript {
    Transcript::read(&[SourceFile { name: "game.txt".into(), path: None, bytes: text.into() }]).unwrap()
}

fn table() -> Campaign {
    let mut campaign = Campaign::default();
    campaign.context.gm = Some("Dana".into());
    campaign.context.players = [("Ben", "Thorn Oakhelm"), ("Priya", "Isolde Vane"), ("Tom", "Pip")]
        .map(|(name, character)| Player { name: name.into(), character: character.into(), ..Player::default() })
        .into();
    campaign
}

fn plays(character: &str) -> Role {
    Role::Player(Some(character.into()))
}

#[test]
fn reads_decorated_labels_without_asking() {
    let mut campaign = table();
    campaign.entities.push(Entity { name: "Master Orrin".into(), ..Entity::default() });
    for (label, role) in [
        ("Keeper", Role::Gm),
        ("GM (Dana)", Role::Gm),
        ("GM (as Orla)", Role::Npc("Orla".into())),
        ("Master Orrin", Role::Npc("Master Orrin".into())),
        ("OKAFOR, BEN", plays("Thorn Oakhelm")),
        ("Tom’s iPhone", plays("Pip")),
        ("Priya/Isolde", plays("Isolde Vane")),
        ("Ben & Tom", Role::Player(None)),
        ("Ben, Tom", Role::Player(None)),
        ("Avrae", Role::Nobody),
        ("unknown", Role::Unknown),
    ] {
        let turn = Turn { speaker: Some(label.into()), text: "Hello.".into(), ..Turn::default() };
        let mut transcript = read("Dana: You see a door.");
        transcript.turns.push(turn.clone());
        let cast = Cast::infer(&transcript, &campaign, &BTreeMap::new());
        assert_eq!((cast.role(&turn), cast.questions().len()), (&role, 0), "{label}");
    }
}

#[test]
fn tells_the_player_from_the_character_in_a_label() {
    let told = "Mara: You see a door. Wren opens it. Osk waits.";
    for (opening, first, second) in [
        ("Mara (GM): You see a door.", "Jon (Wren)", "Ada (Osk)"),
        ("GM (Mara): You see a door. Wren opens it.", "Wren (Jon)", "Osk (Ada)"),
        (told, "Jon (Wren)", "Ada (Osk)"),
        (told, "Wren (Jon)", "Osk (Ada)"),
        ("Mara: You see a door.", "Jon (Wren)", "Ada (Osk)"),
    ] {
        let transcript = read(&format!("{opening}\n{first}: Can I look first?\n{second}: Can I?\n"));
        let voices = Cast::voices(&transcript, &Campaign::default());
        let voices: Vec<_> = voices.into_iter().map(|voice| (voice.person.unwrap_or_default(), voice.role)).collect();
        for (person, role) in [("Mara", Role::Gm), ("Jon", plays("Wren")), ("Ada", plays("Osk"))] {
            assert!(voices.contains(&(person.to_owned(), role)), "{opening} {first}: {voices:?}");
        }
    }
}

#[test]
fn whom_the_gm_voices_is_no_person_at_the_table() {
    let transcript = read("GM: You see a door.\nGM (Orla): Who knocks?\nJon: Can I answer?\n");
    assert_eq!(Cast::infer(&transcript, &Campaign::default(), &BTreeMap::new()).people(), ["Jon"]);
}

#[test]
fn a_character_is_introduced_by_the_whole_name() {
    let transcript = read("GM: You see a door.\nJon: I'm Dr. Evelyn Shaw, an alienist.\nAda: My character is K-9.\n");
    let cast = Cast::infer(&transcript, &Campaign::default(), &BTreeMap::new());
    assert_eq!(cast.unlisted_characters(), ["Dr. Evelyn Shaw", "K-9"]);
}
