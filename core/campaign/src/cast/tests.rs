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
