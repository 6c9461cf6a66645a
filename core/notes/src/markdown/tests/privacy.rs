use proptest::prelude::*;

use super::{MARKDOWN, seeded, text_of};
use crate::markdown::private::Privacy;

fn privacy() -> Privacy {
    let one = |text: &str| vec![text.to_owned()];
    Privacy {
        headings: one("Plans"),
        callouts: one("Spoiler"),
        tags: one("#gm"),
        folders: one("Prep/"),
        ..Privacy::default()
    }
}

#[test]
fn private_text_is_blanked_and_the_rest_stays() {
    for note in [
        "open\n## DM Secrets\nhidden\n### Deeper\nhidden\n## Voice\nshown",
        "open\n## 🔒 GM's secrets (act 2)\nhidden\n# shown",
        "open\r\n## Secrets du MJ\r\nhidden\r\n```\r\n## Code\r\n```\r\nhidden\r\n## shown",
        "open\r## Sekrety MG\rhidden\r## shown",
        "open\n\nSL-Geheimnisse\n---\nhidden\n%%\n## Commented\n%%\nhidden\n## shown",
        "open\n\n**DM Secrets:** hidden\n\nhidden\n## shown",
        "- open\n- **DM secret**: hidden\n  - hidden\n- shown",
        "open\nDM Secrets: hidden\nshown\n\n*GM only:* hidden",
        "open\n\nDM Secrets:\n- hidden\n\nhidden\n## shown",
        "open\nSorry, that's DM only.\nthat's DM only\nGM secrets are fun to keep\nshown %%hidden%%",
        "open\n\nDM ONLY!\nhidden\n## shown",
        "open\n\nDM Secrets (do not share):\n- hidden\n## shown",
        "1. open\n2. DM secret: hidden\n- [ ] For the GM only: hidden\n- shown",
        "- open (DM only: hidden (hidden) hidden) shown",
        "open (**DM Secrets:** hidden\nhidden)\n\nshown",
        "open. GM only: hidden. hidden\nshown - the GM said: shown",
        "- open\n- DM Secrets\n  - hidden\n- shown",
        "open\n## Secrets (DM only)\nhidden\n## Secrets of the deep\nshown\n## For the GM's eyes only\nhidden",
        "---\nrole: open\ndm_secrets:\n  - hidden\n- hidden\nage: shown\n---\n",
        "open %%hidden\n\nhidden%% `%%` shown %% hidden",
        "open\n> [!SPOILER|wide]- hidden\n> hidden\n\nshown",
        "open\n> [!note] DM Secrets\n> hidden\n\nshown",
        "> open\n> ## DM Secrets\n> hidden\n\nshown",
        "open\n## Plans for act 2\nhidden\n## shown",
        "- open\n- hidden #GM/plot\n  - hidden\n- shown #gmail",
        "open\n## Twist #gm\nhidden\n## shown",
        "| open |\n|-|\n| hidden #gm |\n| shown |",
    ] {
        let public = privacy().public_text("npcs/orrik.md", note);
        assert!(
            public.contains("open") && public.contains("shown") && !public.contains("hidden"),
            "{note:?}: {public:?}"
        );
    }
}

#[test]
fn a_folder_or_a_tag_hides_a_whole_note() {
    for (path, note) in [
        ("campaign/prep/act 2/plot.md", "hidden\n"),
        ("plot.md", "---\ntags: [npc, GM]\n---\nhidden\n"),
        ("plot.md", "---\ntags: [gm]\ntitle: a: b\n---\nhidden\n"),
        ("plot.md", "hidden\n\n#npc #gm\n"),
    ] {
        assert_eq!(privacy().public_text(path, note).trim(), "", "{note:?}");
    }
    assert_eq!(privacy().public_text("prepared/plot.md", "open"), "open");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_line_end_stays(note in text_of(MARKDOWN, 24)) {
        let line_ends = |text: &str| text.replace(|c| !matches!(c, '\n' | '\r'), "");
        prop_assert_eq!(line_ends(&privacy().public_text("note.md", &note)), line_ends(&note));
    }
}
