//! The lines with which subtitles end. Speech-to-text learnt them, and writes them into silence.

use std::sync::LazyLock;

use debrief_text::phrase_set::PhraseSet;
use debrief_text::words;

/// How a word for subtitles starts, in lower case.
const SUBTITLES: &str = "subtitl,subs ,caption,closed caption,sous-titr,sous titr,untertitel,subtítul,subtitul,legenda,\
    sottotitol,napisy,ondertitel,undertekst,undertext,tekstet,teksting,textning,tekstitys,titulky,feliratok,altyazı,\
    subtitrare,субтитр,редактор субтитров,υπότιτλοι,©,copyright,字幕,中文字幕,자막";
/// A scroll, too, can be transcribed or translated by someone.
const COPYISTS: &str = "transcri,translat,traduc,traduz,tradução,tłumaczenie,übersetz";
/// The lower-case words that a credit holds beside names.
const LINKS: &str = "by the and of in for community team provided made created transcript transcription translation \
    subtitles par la de réalisés réalisé communauté société von im auftrag des der für funk por pela pelo e y realizados \
    comunidad comunidade a di da dalla cura creati revisione comunità stworzone przez społeczność door av af \
    vytvořil сделал создавал делал";

const OUTROS: &str = "thanks for watching,thank you for watching,thank you so much for watching,thank you very much for watching,\
    please subscribe,like and subscribe,subscribe to my channel,subscribe to our channel,in the next video,\
    merci d'avoir regardé,fürs zuschauen,gracias por ver,obrigado por assistir,obrigada por assistir,\
    inscreva-se no canal,suscríbete al canal,grazie per la visione,dziękuję za oglądanie,dzięki za oglądanie,\
    dziękuję za obejrzenie,bedankt voor het kijken,tack för att du tittade,takk for at du så på,\
    kiitos katsomisesta,спасибо за просмотр,продолжение следует,дякую за перегляд,ご視聴ありがとうございました,\
    ご視聴ありがとうございます,最後までご視聴いただきありがとうございました,チャンネル登録をお願いします,谢谢观看,謝謝觀看,感谢观看,感謝觀看,\
    请不吝点赞,請不吝點贊,시청해주셔서 감사합니다,시청해 주셔서 감사합니다";
static OUTRO_SET: LazyLock<PhraseSet> = LazyLock::new(|| PhraseSet::new(OUTROS));
/// What an outro may hold besides.
const OUTRO_WORDS: &str = "and so guys everyone everybody please i i'll we'll will see you next time bye goodbye thanks \
    thank this video don't forget to my our the channel for more cette la vidéo danke vielen dank el este vídeo o film \
    订阅 转发 打赏支持明镜与点点栏目 訂閱 轉發 打賞支持明鏡與點點欄目";

#[derive(Clone, Copy, PartialEq)]
pub enum Credit {
    /// No one at a table says it.
    Sure,
    /// Only if it stands alone in silence, or comes again and again.
    Likely,
}

/// The whole line must be the credit: one that only begins like it is speech.
pub fn credit(text: &str) -> Option<Credit> {
    let text = Some(text).filter(|text| text.len() < 160)?;
    let text = text.trim_start_matches(|mark: char| !mark.is_alphanumeric() && mark != '©');
    if text.contains("Amara.org") {
        return Some(Credit::Sure);
    }
    let start = text.chars().take(20).flat_map(char::to_lowercase).collect::<String>();
    let opens = |stems: &str| stems.split(',').any(|stem| start.starts_with(stem));
    let of_subtitles = opens(SUBTITLES);
    if !(of_subtitles || opens(COPYISTS)) || text.ends_with('?') {
        return None;
    }
    let is_address = |word: &str| [".com", ".org", ".net", ".co.", "www."].iter().any(|part| word.contains(part));
    let rest = || text.split(' ').skip(1);
    let is_name = |word: &str| word != "I" && !word.starts_with(char::is_lowercase) || is_address(word);
    let names = rest().filter(|word| is_name(word)).count();
    let only_names = rest().all(|word| is_name(word) || LINKS.split(' ').any(|link| link == word));
    match (only_names && names > 0, of_subtitles) {
        (true, true) => Some(Credit::Sure),
        (true, false) if rest().any(|word| is_address(word) || word.contains("Otter")) => Some(Credit::Sure),
        (true, false) => Some(Credit::Likely),
        (false, true) if rest().count() <= 6 => Some(Credit::Likely),
        (false, _) => None,
    }
}

/// "Thanks for watching!" is one, and "Thanks for watching my back" is not.
pub fn is_outro(text: &str) -> bool {
    let lower = Some(text).filter(|text| text.len() <= 120).map(str::to_lowercase);
    let Some(lower) = lower.filter(|lower| OUTRO_SET.is_in(lower)) else { return false };
    let rest = OUTROS.split(',').fold(lower.replace('’', "'"), |rest, outro| rest.replace(outro, " "));
    words(&rest).iter().all(|word| OUTRO_WORDS.split(' ').any(|known| known == word.text))
}
