//! The language that the environment asks for.

use crate::freecell;

fn is_spanish(variables: &str) -> bool {
    let bare =
        ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].iter().fold(freecell("show x"), |run, name| run.env_remove(name));
    let ended = bare.envs(variables.split(' ').filter_map(|setting| setting.split_once('='))).assert().code(2);
    String::from_utf8_lossy(&ended.get_output().stderr).contains("no es un número de reparto")
}

#[test]
fn the_language_is_chosen_as_gettext_chooses_it() {
    for (variables, expected) in [
        ("LANG=es_MX.UTF-8", true),
        ("LANG=es_MX.UTF-8 LANGUAGE= LC_ALL=", true),
        ("LANG=en_US LC_MESSAGES=es_ES", true),
        ("LANG=es_ES LC_ALL=fr_FR", false),
        ("LANG=ca_ES LANGUAGE=ca:es:en", true),
        ("LANG=es_ES LANGUAGE=fr:en_GB:es", false),
        ("LANG=es_ES LANGUAGE=fr", false),
        ("LANG=es_ES LANGUAGE=es LC_ALL=C", false),
        ("LANG=POSIX LANGUAGE=es", false),
        ("LANG=C.UTF-8 LANGUAGE=es", false),
        #[cfg(target_os = "linux")]
        ("LANGUAGE=es", false),
    ] {
        assert_eq!(is_spanish(variables), expected, "{variables}");
    }
}
