//! The reading with no model. It finds names, scenes and telling passages, and quotes them: it never rewords.

mod continuity;
mod entities;
mod identity;
mod passages;
mod play;
mod reminders;
mod script;
mod signs;
mod spotting;
mod stretches;

use debrief_campaign::Table;
use debrief_campaign::findings::Findings;

pub use self::entities::MAY_BE_PLAYED;
pub use self::passages::{OFFERED, attributed};
pub use self::script::{Script, Voice};
pub use self::stretches::{Stretch, stretches};

/// `most_passages` limits what is offered of speech. Written text is kept whole.
pub fn extract(table: Table, most_passages: usize) -> Findings {
    let script = Script::read(table);
    let names = entities::find(&script);
    let (scenes, events) = if script.is_written {
        (Vec::new(), passages::as_written(&script, &names))
    } else {
        let parts = stretches::scene_parts(&script);
        let scenes = parts.iter().filter_map(|part| stretches::scene(&script, &names, part)).collect();
        (scenes, passages::likeliest(&script, &names, &parts, most_passages))
    };
    Findings {
        scenes,
        events,
        reminders: reminders::find(&script),
        flags: continuity::flags(&script),
        entities: names.entities,
        spellings: names.spellings,
        ..Findings::default()
    }
}
