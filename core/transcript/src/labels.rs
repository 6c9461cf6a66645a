//! What can be a speaker's label, and what only looks like one.

use std::sync::LazyLock;

use hashbrown::HashSet;

pub const MAX_LABEL_BYTES: usize = 80;

/// Words that head a field or a note: `Date: 14 March`, `Loot: a bell`.
static FIELDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "date,time,title,subject,topic,session,episode,part,chapter,scene,campaign,game,location,place,duration,length,\
     attendees,participants,present,absent,invited,speakers,cast,characters,summary,overview,details,recap,agenda,\
     keywords,tags,transcript,transcription,source,file,language,kind,guild,recorded,created,exported,author,\
     note,notes,nb,ps,ooc,todo,to do,reminder,edit,update,warning,loot,treasure,rewards,xp,npcs,items,quest,next,\
     next time,next session,next steps,action items,decisions,highlights,outcome,result,combat,round,day,http,https,\
     embed,attachments,reactions,stickers,datum,fecha,data,titre,titel,résumé,resumen,resumo,zusammenfassung,notiz,nota,\
     sitzung,séance,sesión,sessão,sessione,sesja"
        .split(',')
        .collect()
});
/// What a transcriber writes in brackets.
static SOUNDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "inaudible,unintelligible,indistinct,crosstalk,cross talk,laughter,laughs,laughing,laugh,chuckles,music,applause,\
     silence,pause,break,noise,background noise,blank_audio,no audio,cheering,sighs,gasps,groans,coughs,whispers,\
     whispering,singing,sigh,cough,coughing,chuckle,chuckling,giggles,clears throat,clapping,static,typing,sound,\
     sounds,beep,music playing,music plays,stille,silencio,silêncio,silenzio,cisza,applaus,aplausos,applaudissements,\
     музыка,тишина,音楽,音乐,拍手,dice,dice rolling,rolls dice,musique,musik,música,musica,muzyka,rires,lachen,risas,risos"
        .split(',')
        .collect()
});
/// Words that start a sentence and no name.
static SENTENCE_STARTERS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "i,i'm,i'll,it,it's,its,he,he's,she,she's,we,we're,they,they're,you,you're,your,this,that,that's,there,there's,here,\
     here's,what,who,where,when,why,how,which,and,but,or,then,if,because,as,at,in,on,of,to,for,with,is,are,was,so,well,\
     okay,ok,yes,yeah,yep,no,nope,oh,um,uh,hmm,right,sure,wait,hey,hi,hello,thanks,thank,sorry,please,now,also,first,\
     second,question,remember,like,cool,great,nice,good,fine,just,not,lol"
        .split(',')
        .collect()
});

/// The label without emphasis, enclosing brackets and a program's additions; none if no one could be called that.
pub fn clean(raw: &str) -> Option<&str> {
    let mut label = raw.trim_matches(|mark: char| mark.is_whitespace() || "*`@\\=~".contains(mark));
    label = label.strip_prefix("- ").and_then(|inner| inner.strip_suffix(" -")).unwrap_or(label);
    label = if label.starts_with("--") { label.trim_matches(['-', ' ']) } else { label };
    label = if label.starts_with('_') { label.trim_matches('_') } else { label };
    for (open, close) in [('[', ']'), ('[', ']'), ('(', ')'), ('<', '>'), ('{', '}'), ('【', '】'), ('"', '"')] {
        let inner = label.strip_prefix(open).and_then(|inner| inner.strip_suffix(close));
        let inner = inner.filter(|inner| inner.starts_with(open) || !inner.contains(close));
        label = inner.map_or(label, |inner| inner.trim_matches([' ', '\\', '*']));
    }
    for addition in [" (pinned)", " (CONT'D)", " (cont'd)", " to Everyone", " says", " said"] {
        label = label.strip_suffix(addition).unwrap_or(label);
    }
    label = without_role(label.strip_prefix("From ").unwrap_or(label).trim());
    is_plausible(label).then_some(label)
}

/// `Hobb [NPC]` is the same speaker as `Hobb`.
pub fn without_role(label: &str) -> &str {
    let untagged = || {
        let (name, tag) = label.strip_suffix([']', ')'])?.rsplit_once(['[', '('])?;
        let is_role = ["npc", "pc"].iter().any(|role| role.eq_ignore_ascii_case(tag.trim_end_matches('\\')));
        Some(name.trim_end_matches([' ', '*', '\\'])).filter(|name| is_role && !name.is_empty())
    };
    untagged().unwrap_or(label)
}

/// The sender, if the label is that of a private message. It is empty where the label names only who received it.
pub fn whisperer(label: &str) -> Option<&str> {
    let label = label.trim_matches(['*', ' ']);
    if let Some(inner) = label.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')) {
        return inner.strip_prefix("From ").or_else(|| inner.starts_with("To ").then_some(""));
    }
    let marks = [
        " (Direct Message)",
        "(Direct Message)",
        " (direct message)",
        " (Privately)",
        "(Privately)",
        " (privately)",
        " (whisper)",
        " (Whisper)",
        " (whispers)",
        " (whispered)",
        " (private)",
    ];
    let marked = marks.iter().find_map(|mark| label.strip_suffix(mark)).or_else(|| label.strip_prefix("[w] "));
    let sender = match marked {
        Some(pair) => [" to ", " To ", " -> "].iter().find_map(|to| pair.split_once(to)).map_or(pair, |(from, _)| from),
        None => {
            let forms = [" whispers to ", " (whisper to ", " (whispers to ", " (to ", " -> ", " → "];
            let (from, to) = forms.iter().find_map(|form| label.split_once(form))?;
            let is_receiver = to.split(' ').all(|word| word.starts_with(char::is_uppercase));
            let is_to_all = ["everyone", "everybody", "all"].contains(&&*to.trim_end_matches(')').to_lowercase());
            Some(from).filter(|_| {
                !is_to_all && (is_receiver || to.ends_with(')') && label.contains(" (to ")) || label.contains("whisper")
            })?
        }
    };
    clean(sender).filter(|sender| marked.is_some() || is_name_like(sender))
}

fn is_plausible(label: &str) -> bool {
    if label.len() > MAX_LABEL_BYTES || !label.contains(char::is_alphanumeric) || label.contains([':', '?', '=', '\t'])
    {
        return false;
    }
    let count = |marks: [char; 3]| label.matches(marks).count();
    let words = || label.split(' ');
    // A full stop may end a title or an initial, but nothing longer.
    let ends_sentence = |word: &str| word.ends_with('!') || (word.ends_with('.') && word.len() > 5);
    let last_is_initial = words().next_back().is_some_and(|word| word.len() <= 3 && word.len() < label.len());
    if count(['(', '[', '<']) != count([')', ']', '>'])
        || words().filter(|word| *word != "&").count() > 10
        || words().any(ends_sentence)
        || label.ends_with([',', '-', '"'])
        || (label.ends_with('.') && !last_is_initial)
    {
        return false;
    }
    let lower = label.to_lowercase();
    let first = lower.split([' ', ',']).next().unwrap_or_default();
    // Meetings and chats call their own user so.
    label == "You" || !is_field(&lower) && !is_sound(&lower) && !SENTENCE_STARTERS.contains(first)
}

/// `lower` may end in a number, as in `session 4`.
pub fn is_field(lower: &str) -> bool {
    FIELDS.contains(lower.trim_end_matches(|mark: char| mark.is_ascii_digit() || " #".contains(mark)))
}

pub fn is_sound(lower: &str) -> bool {
    SOUNDS.contains(lower)
}

pub fn starts_sentence(text: &str) -> bool {
    let first = text.split([' ', ',']).next().unwrap_or_default();
    first.len() < 12 && SENTENCE_STARTERS.contains(first.to_lowercase().as_str())
}

/// Whether the label would pass for a name even if it stood in the file only once.
pub fn is_name_like(label: &str) -> bool {
    label.split(['(', '[']).next().unwrap_or_default().split(" & ").all(is_one_name)
}

fn is_one_name(name: &str) -> bool {
    const PARTICLES: &str = "the of and de del der di du da la le el al bin van von iPad iPhone";
    let is_particle = |word: &str| PARTICLES.split(' ').any(|particle| particle == word);
    let is_handle = !name.contains(' ') && name.contains(|mark: char| mark.is_ascii_digit() || "_.#".contains(mark));
    let is_capitalised = !name.starts_with(char::is_lowercase)
        && name.split_whitespace().filter(|word| !is_particle(word)).count() <= 5
        && name.split_whitespace().all(|word| !word.starts_with(char::is_lowercase) || is_particle(word));
    name.contains(char::is_alphabetic) && (is_handle || is_capitalised)
}
