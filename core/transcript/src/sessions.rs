//! Where one session ends and the next begins. A wrong break stops the command line, so each sign must be strong.

use std::sync::LazyLock;

use debrief_text::phrase_set::PhraseSet;

use super::segment::Segment;

const HEADING_WORDS: [&str; 10] =
    ["session", "episode", "sitzung", "séance", "sesión", "sesion", "sessão", "sessao", "sessione", "sesja"];
const NUMBER_WORDS: &str =
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen";
/// Fewer turns than this are a remark between games, not a session.
const SHORTEST_SESSION: usize = 10;
/// More turns than this are a session, however long the others are.
const WHOLE_SESSION: usize = 400;
/// How many turns of goodbyes may lie between a sign-off and the next opening.
const GOODBYES: usize = 12;
const LONG_GAP_HOURS: i64 = 20;

pub static SIGN_OFFS: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new(
        "see you next,see you guys next,see you all next,see everyone next,where we'll stop,where we stop,where we'll end,\
         where we end,where we'll leave,where we'll finish,where we'll pick up,we'll pick up next,we'll pick this up,\
         we'll pick it up,we'll stop here,we'll stop there,let's stop here,let's stop there,let's end there,\
         end the session,end of the session,end of session,end tonight's,call it a night,call it there,\
         that's it for tonight,that's all for tonight,that's it for today,until next time,good night,goodnight,\
         thanks for playing,good game,à la semaine prochaine,on s'arrête là,bis nächste woche,bis zum nächsten mal,\
         hasta la próxima,lo dejamos aquí,alla prossima,até a próxima,até semana que vem,do zobaczenia,na dziś koniec",
    )
});
static OPENINGS: LazyLock<PhraseSet> = LazyLock::new(|| {
    PhraseSet::new(
        "welcome to session,welcome back to session,welcome to tonight's,welcome to another session,hello everyone and welcome,\
         when we last left,last we left,when last we,where we left off last,previously on,recap of last,\
         so last session,recap last,la dernière séance,in der letzten sitzung,en la última sesión,nell'ultima sessione,\
         na última sessão,na ostatniej sesji",
    )
});
/// An opening only at the very start of a turn.
static RECAPS: LazyLock<PhraseSet> = LazyLock::new(|| PhraseSet::new("last session,last week,previously"));

/// The number in `Session 5`, `Session #5: The Crypt` or `Session five`, and the title after it.
pub fn heading(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_matches(|mark: char| " #*=-_[]~".contains(mark));
    let length = line.bytes().take(10).position(|byte| byte == b' ')?;
    if !line.starts_with(['S', 'E']) || !HEADING_WORDS.contains(&line[..length].to_lowercase().as_str()) {
        return None;
    }
    let rest = line[length..].trim_start_matches([' ', '#']);
    let (word, title) = rest.split_at(rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len()));
    let spelled = || NUMBER_WORDS.split(' ').position(|number| number.eq_ignore_ascii_case(word));
    let number = word.parse().ok().or_else(|| Some(spelled()? as u32))?;
    let title = title.trim_start_matches([' ', '*']);
    (title.is_empty() || title.starts_with([':', '-', '–', '—', '(', '|', '·'])).then_some((number, title))
}

pub fn breaks(turns: &[Segment]) -> Vec<usize> {
    let mut breaks: Vec<usize> = Vec::new();
    let mut signed_off = None;
    for (index, turn) in turns.iter().enumerate().skip(1) {
        let before = &turns[index - 1];
        if SIGN_OFFS.is_in(before.text()) {
            signed_off = Some(index);
        }
        let opens = || OPENINGS.is_in(turn.text()) || RECAPS.starts(turn.text());
        let (earlier, later) = (index - breaks.last().unwrap_or(&0), turns.len() - index);
        let has_room = earlier.min(later) >= SHORTEST_SESSION;
        // In the chat before a game, "see you next week" is about something else, and the opening is this game's own.
        let are_both_games = earlier.min(later) >= (earlier.max(later) / 5).min(WHOLE_SESSION);
        let starts_afresh = are_both_games && signed_off.is_some_and(|at| index - at <= GOODBYES) && opens();
        if turn.opens_session || (has_room && (starts_afresh || is_long_gap(before, turn))) {
            breaks.push(index);
            signed_off = None;
        }
    }
    breaks
}

fn is_long_gap(before: &Segment, after: &Segment) -> bool {
    let hours = || {
        let (before, after) = (before.stamp?, after.stamp?);
        let clock = (i64::from(after.time.millis) - i64::from(before.time.millis)) / 3_600_000;
        Some(before.day?.days_until(after.day?) * 24 + clock)
    };
    hours().is_some_and(|hours| hours >= LONG_GAP_HOURS)
}
