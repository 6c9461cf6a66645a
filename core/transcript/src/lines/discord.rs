//! Text copied from Discord's window. `Name — Today at 8:14 PM` heads each message, in the user's language, and the
//! window's own badges, buttons, reactions and previews of replies come along.

use debrief_text::ends_sentence;
use hashbrown::HashSet;

use super::header::Header;
use super::layout::Headers;
use super::line::Line;
use crate::calendar::Day;
use crate::labels::{self, MAX_LABEL_BYTES};
use crate::stamp::Stamp;
use crate::words::is_space;

const BADGES: &str = "APP,BOT,OP,SYSTEM,SERVER,App,Bot,Verified App,Verified Bot,Original Poster,APPLI,APL.,APLICACIÓN,\
    APLICATIVO,AO,БОТ,アプリ,앱,应用,應用";
/// What a picture beside the name is copied as. The role's name follows.
const ROLE_ICONS: &str = "Role icon,Rollenicon,Rollensymbol,Rollen-Icon,Icône de rôle,Icône du rôle,Icono de rol,\
    Icono del rol,Ícone de cargo,Ícone do cargo,Icona del ruolo,Icona ruolo,Ikona roli,Rolpictogram,Значок роли,\
    ロールアイコン";
const EDITED: &str = "edited,bearbeitet,modifié,editado,editada,modificato,edytowane,edytowano,bewerkt,redigerad,\
    redigeret,redigert,muokattu,upraveno,düzenlendi,изменено,змінено,編集済,已编辑,已編輯,수정됨";
/// Lines that the window adds to a message.
const CONTROLS: &str = "Image,GIF,Bild,Imagen,Imagem,Immagine,Obraz,Afbeelding,Изображение,画像,NEW,Click to react,\
    Add Reaction,Click to learn more,Forwarded,Click to see attachment,Click to see command,Original message was deleted,\
    Message could not be loaded,Expand,Collapse,Afficher plus,Ausklappen,Erweitern,Expandir,Espandi,Rozwiń,\
    Развернуть,[,]";
/// How the line above an attachment's name ends, in every language.
const FILE_TYPES: &str = "acrobat,archive,audio,code,document,spreadsheet,unknown,video,webcode";
const SIZE_UNITS: &str = "bytes,Bytes,KB,MB,octets,Ko,Mo,Б,КБ,МБ";
/// Each could be a message, so these count only after one of the others.
const BUTTONS: [&str; 5] = ["Reply", "Forward", "More", "Edit", "Remove all embeds"];
/// How far back the message may stand that a reply quotes, in lines.
const REPLY_REACH: usize = 300;

/// The lines that head one message.
struct Heading<'a> {
    first: usize,
    last: usize,
    name: &'a str,
    stamp: Option<Stamp>,
}

/// None when the text is not from Discord. `rivals` is how many turns another layout finds.
pub fn headers<'a>(lines: &mut [Line<'a>], rivals: usize) -> Option<Headers<'a>> {
    let (notices, headings): (Vec<Heading>, Vec<Heading>) = (0..lines.len())
        .filter_map(|at| heading(lines, at).or_else(|| compact_heading(lines, at)))
        .partition(|heading| is_notice(heading.name));
    let names: HashSet<&str> = headings.iter().map(|heading| heading.name).collect();
    // The entries of a diary have a title and a date too, but no title comes twice.
    let is_telling = |own: &Heading| own.first < own.last || own.stamp.is_some_and(|stamp| stamp.day.is_none());
    if headings.len() * 4 < rivals
        || !(names.len() < headings.len() || headings.iter().filter(|own| is_telling(own)).count() > 1)
    {
        return None;
    }

    lines.iter_mut().for_each(read_as_message);
    let mut headers = vec![None; lines.len()];
    let mut message_start = 0;
    for Heading { first, last, name, stamp } in headings {
        let first = first - above_heading(&lines[..first], message_start, &names);
        lines[first..last].iter_mut().for_each(|line| line.is_furniture = true);
        headers[last] = Some(Header { label: name, stamp, text: "", is_whisper: false });
        message_start = last + 1;
    }
    notices.iter().for_each(|notice| mark_notice(lines, &headers, notice, &names));
    mark_controls(lines, &headers);
    Some(headers)
}

/// Other chats mark an edit in the same way.
pub fn without_edit_mark(text: &str) -> &str {
    let unmarked = || {
        let (words, rest) = text.rsplit_once(['(', '（'])?;
        let (mark, when) = rest.split_once([')', '）'])?;
        let is_edit = EDITED.split(',').any(|known| known.eq_ignore_ascii_case(mark));
        (is_edit && (when.is_empty() || moment(when).is_some())).then(|| words.trim_end_matches(is_space))
    };
    unmarked().unwrap_or(text)
}

fn is_listed(list: &str, text: &str) -> bool {
    text.len() < 40 && list.split(',').any(|known| known == text)
}

/// The heading whose dash stands on this line.
fn heading<'a>(lines: &[Line<'a>], index: usize) -> Option<Heading<'a>> {
    let line = lines.get(index).filter(|line| !line.is_heading && line.text.len() < 250)?;
    // The window had no dash at first.
    let undashed = || ["Today at ", "Yesterday at "].iter().find_map(|day| line.text.find(day)).filter(|&at| at > 0);
    let (before, after) = line.text.rsplit_once('—').or_else(|| Some(line.text.split_at(undashed()?)))?;
    let (last, after) = if after.is_empty() { (index + 1, lines.get(index + 1)?.text) } else { (index, after) };
    let stamp = moment(after.trim_matches(is_space))?;

    let mut stack = std::iter::once((index, before)).chain((0..index).rev().take(5).map(|at| (at, lines[at].text)));
    // A server's tag on a line of its own is told from a name by the name above it.
    let is_tag = |at: usize, text: &str| {
        let is_name = |above: &Line| above.follows_blank && above.text.len() <= 32 && !ends_sentence(above.text);
        at < index
            && (3..=4).contains(&text.len())
            && !text.contains(char::is_lowercase)
            && lines[..at].last().is_some_and(is_name)
    };
    let (first, name) = stack.find_map(|(at, text)| Some((at, undecorated(text).filter(|_| !is_tag(at, text))?)))?;
    let is_name = name.len() <= MAX_LABEL_BYTES && !name.contains(": ") && !labels::is_field(&name.to_lowercase());
    (is_name || is_notice(name)).then(|| Heading { first, last, name: labels::clean(name).unwrap_or(name), stamp })
}

/// The heading whose colon stands on this line. The compact layout is copied as `[`, the time, `]`, the name and `:`.
fn compact_heading<'a>(lines: &[Line<'a>], last: usize) -> Option<Heading<'a>> {
    lines.get(last).filter(|line| line.text == ":")?;
    let first = (0..last).rev().take(8).find(|&at| lines[at].text == "[")?;
    let [_, time, close, named @ ..] = &lines[first..last] else { return None };
    let stamp = moment(time.text).filter(|_| close.text == "]")?;
    let mut names = named.iter().filter(|line| moment(line.text).is_none());
    let name = names.find_map(|line| undecorated(line.text)).filter(|name| name.len() <= MAX_LABEL_BYTES)?;
    Some(Heading { first, last, name, stamp })
}

/// `started a call.`, or the full stop after a link, where a name would stand.
fn is_notice(text: &str) -> bool {
    text == "." || (text.starts_with(char::is_lowercase) && text.ends_with(['.', '!']) && text.split(' ').count() > 2)
}

/// A notice opens with a name, and each of its links has a line of its own.
fn mark_notice(lines: &mut [Line], headers: &Headers, notice: &Heading, names: &HashSet<&str>) {
    let mut above = (0..notice.first).rev().take(6).take_while(|&at| headers[at].is_none());
    let opens = |&at: &usize| names.contains(lines[at].text) || lines[at].text.starts_with(char::is_uppercase);
    let first = above.find(opens).filter(|&at| lines[at].text.chars().count() <= 32 && !ends_sentence(lines[at].text));
    lines[first.unwrap_or(notice.first)..=notice.last].iter_mut().for_each(|line| line.is_furniture = true);
}

/// The name without what the window sets beside it; none if the text is nothing else.
fn undecorated(text: &str) -> Option<&str> {
    let icon = ROLE_ICONS.split(',').filter_map(|icon| text.find(icon)).min();
    let name = text[..icon.unwrap_or(text.len())].trim_matches(|mark: char| is_space(mark) || "-–✓".contains(mark));
    // A server's tag is copied as ` [TAG], `, and may then come again.
    let tagged = name.split_once("],").and_then(|(name, _)| name.rsplit_once('['));
    let name = tagged.map_or(name, |(name, _)| name.trim_end());
    let is_run_on = |name: &&str| name.ends_with(char::is_lowercase);
    let name = ["BOT", "APP"].iter().find_map(|badge| name.strip_suffix(badge).filter(is_run_on)).unwrap_or(name);
    (!name.is_empty() && !is_listed(BADGES, name)).then_some(name)
}

/// Some, if the text is a day, a time of day or both, in any language. Inside is the stamp, where it has a time.
/// The short form may run into the long one, which the window keeps for screen readers.
fn moment(text: &str) -> Option<Option<Stamp>> {
    if text.len() > 130 {
        return None;
    }
    let with_colon = with_colon(text);
    let text = with_colon.as_deref().unwrap_or(text);
    let is_digit = |mark: char| mark.is_ascii_digit();
    let is_inside =
        |at: usize| text[at..].starts_with(is_digit) && text[..at].ends_with(|last| is_digit(last) || last == ':');
    let starts = || text.char_indices().map(|(at, _)| at).filter(|&at| !is_inside(at));
    if Day::parse(text).is_some_and(|(_, rest)| rest.trim_matches(['.', ' ']).is_empty()) {
        return Some(None);
    }
    // German ends on "Uhr".
    let is_closed = |rest: &str| rest.len() <= 5 && !rest.trim_start().contains(' ') && !ends_sentence(rest);
    let stamp_at = |at: usize| Some((at, Stamp::parse(&text[at..]).filter(|(_, rest)| is_closed(rest))?.0));
    let (at, stamp) = starts().find_map(stamp_at)?;
    let words = text[..at].split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
    let has_year = text[..at].split(|mark| !is_digit(mark)).any(|digits| digits.len() >= 4);
    let day = stamp.day.or_else(|| Some(starts().find_map(|at| Day::parse(&text[at..]))?.0));
    (words <= if has_year { 12 } else { 4 }).then_some(Some(Stamp { day, ..stamp }))
}

/// `20 h 15`, `klo 20.15` and `晚上8点15分` as other languages write them.
fn with_colon(text: &str) -> Option<String> {
    if let Some((start, minutes)) = text.strip_suffix('分').and_then(|time| time.rsplit_once(['点', '點'])) {
        let half = if start.contains("下午") || start.contains("晚上") { " PM" } else { "" };
        return Some(format!("{start}:{minutes}{half}"));
    }
    let is_nordic = ["klo ", "kl. ", "pukul "].iter().any(|word| text.contains(word));
    let (start, minutes) = if is_nordic { text.rsplit_once('.') } else { text.rsplit_once(" h ") }?;
    (minutes.len() == 2 && minutes.parse::<u8>().is_ok()).then(|| format!("{start}:{minutes}"))
}

/// In a message, a heading is emphasis, and a time is a word unless it heads a message that follows on.
fn read_as_message(line: &mut Line) {
    line.is_heading = false;
    let follows_on = || {
        let (short, long) = line.text.strip_prefix('[')?.split_once(']')?;
        let stamp = moment(short)??;
        if long.is_empty() { Some(stamp) } else { moment(long)? }
    };
    if let Some(stamp) = follows_on() {
        (line.stamp, line.body) = (Some(stamp), &line.text[..0]);
    } else if line.stamp.is_some() && !line.body.is_empty() && !line.text.starts_with('[') {
        (line.stamp, line.body) = (None, line.text);
    }
}

/// How many of the last lines belong to the heading below them: the preview of a reply, and a new day's date.
fn above_heading(lines: &[Line], message_start: usize, names: &HashSet<&str>) -> usize {
    // A message keeps at least its first line.
    let spare = lines.len().saturating_sub(message_start + usize::from(message_start > 0));
    let text = |back: usize| Some(lines[lines.len().checked_sub(back).filter(|_| back <= spare)?].text);
    let is_name = |text: &str| undecorated(text.trim_start_matches('@')).is_some_and(|name| names.contains(name));
    let is_quote = |text: &str, back: usize| {
        let quote = without_edit_mark(text).trim_end_matches(['.', '…']);
        let repeats =
            |line: &Line| line.text.starts_with(quote) || (line.text.len() > 20 && quote.starts_with(line.text));
        is_listed(CONTROLS, text) || (!quote.is_empty() && lines.iter().rev().skip(back).take(REPLY_REACH).any(repeats))
    };
    let in_one_line = |line: &str| {
        let splits = || line.match_indices(' ').take(4).map(|(at, _)| (&line[..at], &line[at + 1..]));
        line.strip_prefix("Replying to ").is_some_and(is_name)
            || splits().any(|(name, rest)| {
                let is_notice = rest.starts_with("used /") || rest.strip_prefix("replied to ").is_some_and(is_name);
                is_name(name.trim_end_matches(':')) && (is_notice || is_quote(rest, 1))
            })
    };
    let preview = match (text(3), text(2), text(1)) {
        (Some(name), Some("used"), Some(_)) if is_name(name) => 3,
        (Some(name), Some(badge), Some(quote))
            if is_name(name) && undecorated(badge).is_none() && is_quote(quote, 3) =>
        {
            3
        }
        (_, Some(name), Some(quote)) if is_name(name) && is_quote(quote, 2) => 2,
        (_, Some(notice), Some(quote)) if in_one_line(notice) && is_quote(quote, 2) => 2,
        (.., Some(line)) if in_one_line(line) => 1,
        _ => 0,
    };
    let is_date = |text: &str| Day::parse(text).is_some_and(|(_, rest)| rest.is_empty());
    preview + usize::from(text(preview + 1).is_some_and(is_date))
}

fn mark_controls(lines: &mut [Line], headers: &Headers) {
    let is_count = |text: &str| text.len() <= 3 && text.parse::<u32>().is_ok();
    let is_emoji = |text: &str| {
        let is_named = text.len() > 2 && text.starts_with(':') && text.ends_with(':') && !text.contains(' ');
        is_named
            || (!text.is_empty()
                && text.chars().all(|mark| mark >= '\u{2600}' && !mark.is_alphanumeric() || mark == '\u{200d}'))
    };
    let is_size = |text: &str| {
        let is_amount = |size: &str| size.replace(',', ".").parse::<f32>().is_ok();
        text.split_once([' ', '\u{a0}']).is_some_and(|(size, unit)| is_listed(SIZE_UNITS, unit) && is_amount(size))
    };
    for index in (0..lines.len()).filter(|&index| headers[index].is_none()) {
        let (text, next) = (lines[index].text, lines.get(index + 1).map_or("", |next| next.text));
        let opens_message = index > 0 && headers[index - 1].is_some();
        let before = lines[..index].last().filter(|line| line.is_furniture).map(|line| line.text);
        let uncounted = text.trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == ' ');
        let is_reaction =
            (is_emoji(uncounted) && !opens_message && (uncounted != text || is_count(next) || text.starts_with(':')))
                || (is_count(text) && before.is_some_and(is_emoji));
        lines[index].is_furniture |= is_reaction
            || is_listed(CONTROLS, text)
            || (before.is_some() && BUTTONS.contains(&text))
            || (text.rsplit_once(": ").is_some_and(|(_, kind)| is_listed(FILE_TYPES, kind))
                && lines.get(index + 2).is_some_and(|line| is_size(line.text)))
            || (text.starts_with("Message #") && !text[9..].contains(' '))
            || (text.starts_with('[') && undecorated(text).is_none())
            || is_size(text)
            || (is_size(next) && !text.contains(' '));
    }
}
