//! The table as a transcript shows it: a question for each speaker, in place of a typed roster.

use debrief_campaign::review::{Choice, Decisions, Field, FieldKind, Question, Topic};
use debrief_campaign::{Campaign, Cast, Player, Role, Voice};
use debrief_text::language::fold;
use debrief_transcript::Transcript;

const GM: &str = "GM";
const PLAYER: &str = "player";
const NOBODY: &str = "nobody";

#[derive(Default)]
pub struct Speakers {
    pub questions: Vec<Question>,
    /// For each player's character. Its id starts with that of its question.
    pub fields: Vec<Field>,
    pub gm: Option<String>,
    /// Those whom the campaign knows, then the others who speak.
    pub players: Vec<Player>,
}

impl Speakers {
    /// None when no label tells who speaks.
    pub fn of(transcript: &Transcript, campaign: &Campaign, decisions: &Decisions) -> Option<Self> {
        let mut speakers = Self { players: campaign.context.players.clone(), ..Self::default() };
        for voice in Cast::voices(transcript, campaign) {
            speakers.ask(voice, decisions);
        }
        (!speakers.questions.is_empty()).then_some(speakers)
    }

    fn ask(&mut self, Voice { question_id: id, label, person, role, sample }: Voice, decisions: &Decisions) {
        let (guess, character) = match role {
            Role::Gm => (GM, None),
            Role::Player(character) => (PLAYER, character),
            _ => (NOBODY, None),
        };
        let options = [(GM, "The game master"), (PLAYER, "A player"), (NOBODY, "Not at the table")];
        let mut options: Vec<_> = options.map(|(value, label)| Choice::new(value, label)).into();
        // The command line has no fields, so there a character's name is an answer.
        let answer = decisions.answers.get(&id);
        let named = answer.filter(|answer| !answer.is_empty() && options.iter().all(|option| option.value != **answer));
        options.extend(named.map(|name| Choice::new(name, format!("The player of {name}"))));
        let question = Question::new(&id, format!("Who is “{label}”?"), options, Some(guess), decisions);

        match question.answer.as_deref() {
            Some(GM) => self.gm = self.gm.take().or(person),
            Some(NOBODY) => {}
            _ => {
                let id = format!("{id}:character");
                let character = decisions.fields.get(&id).or(named).or(character.as_ref());
                let character = character.map_or("", |name| name.trim()).to_owned();
                self.fields.push(Field::new(&id, "Character", FieldKind::Text, &character));
                self.seat(Player { name: person.unwrap_or_default(), character, ..Player::default() });
            }
        }
        self.questions.push(Question { topic: Topic::Speaker, evidence: sample.into_iter().collect(), ..question });
    }

    /// One person may speak under two labels, and be in the campaign already.
    fn seat(&mut self, player: Player) {
        let is_same = |seated: &&mut Player| {
            let same = |one: &str, other: &str| !one.is_empty() && fold(one) == fold(other);
            let is_unnamed = seated.name.is_empty() || player.name.is_empty();
            same(&seated.name, &player.name) || (is_unnamed && same(&seated.character, &player.character))
        };
        if self.players.iter().any(|seated| (&seated.name, &seated.character) == (&player.name, &player.character)) {
            return;
        }
        match self.players.iter_mut().find(is_same) {
            Some(seated) if seated.name.is_empty() => seated.name = player.name,
            Some(seated) if !player.character.is_empty() => seated.character = player.character,
            None if !player.name.is_empty() || !player.character.is_empty() => self.players.push(player),
            _ => {}
        }
    }
}
