//! What is said about certificates.

use super::games::rules_with_cells;
use super::language::{DEAD_LAYER, STATE};
use super::{Language, Setting, Voice, say, stop, while_cards_stay_home};
use crate::budget::Limit;
use crate::coach::ProofCheck;
use crate::proof::{Certificate, CertificateError, CheckError, Fault, Flaw};

impl ProofCheck {
    /// Whether the proof holds and, if not, why.
    pub fn text(&self, voice: Voice) -> String {
        let language = voice.language;
        let fails = |why: String| say!(language, "The proof fails: {why}.\n", "La demostración no vale: {why}.\n");
        match self {
            ProofCheck::Holds(checked) => say!(
                language,
                "The proof holds: no way of playing wins{} ({} checked).\n",
                "La demostración es correcta: no hay forma de ganar{} (tiene {}).\n",
                if checked.assumes_cards_stay_home { while_cards_stay_home(language) } else { "" },
                proof_size(checked.states, checked.dead_layers, language)
            ),
            ProofCheck::Unreadable(error) => fails(language.pick(error.to_string(), damage_in_spanish(error))),
            ProofCheck::Refused(error) => fails(refusal(error, voice)),
            ProofCheck::Stopped(Limit::Interrupted) => {
                say!(
                    language,
                    "Unknown: the check was interrupted.\n",
                    "Sin decidir: se interrumpió la comprobación.\n"
                )
            }
            ProofCheck::Stopped(limit) => say!(language, "Unknown: {}.\n", "Sin decidir: {}.\n", stop(*limit, voice)),
        }
    }
}

impl Certificate {
    /// What it lists, such as "12 states and 340 dead layers".
    pub fn size_text(&self, language: Language) -> String {
        proof_size(self.states() as u64, self.dead_layers() as u64, language)
    }
}

fn proof_size(states: u64, dead_layers: u64, language: Language) -> String {
    let states_text = language.counted(states, STATE);
    let layers_text = language.counted(dead_layers, DEAD_LAYER);
    match (states, dead_layers) {
        (_, 0) => states_text,
        (0, _) => layers_text,
        _ => say!(language, "{states_text} and {layers_text}", "{states_text} y {layers_text}"),
    }
}

/// Why the checker refused, and the setting that would help.
pub(crate) fn refusal(error: &CheckError, voice: Voice) -> String {
    let language = voice.language;
    let why = language.pick(error.to_string(), refusal_in_spanish(error, voice));
    match error {
        CheckError::OtherRules { certificate, position }
            if position.game().with_cells(certificate.cells()) == Ok(certificate.game()) =>
        {
            say!(
                language,
                "{why} (try {} {})",
                "{why} (prueba con {} {})",
                voice.setting(Setting::Cells),
                certificate.cells()
            )
        }
        _ => why,
    }
}

fn damage_in_spanish(error: &CertificateError) -> String {
    match error {
        CertificateError::Io(cause) => format!("no se puede leer el certificado ({cause})"),
        CertificateError::TooLarge => "el certificado no cabe en el límite de memoria".into(),
        CertificateError::NotACertificate => "el archivo no es un certificado".into(),
        CertificateError::LaterVersion(format) => {
            format!("el certificado tiene el formato {format}, demasiado nuevo para esta versión de freecell")
        }
        CertificateError::Damaged => "el certificado está incompleto o dañado".into(),
        CertificateError::Malformed { line, .. } => format!("la línea {line} del certificado no sigue el formato"),
    }
}

fn refusal_in_spanish(error: &CheckError, voice: Voice) -> String {
    match error {
        CheckError::OtherRules { certificate, .. } => {
            format!("el certificado es para otras reglas: {}", rules_with_cells(*certificate, voice))
        }
        CheckError::OtherPosition => "el certificado es de otra posición".into(),
        CheckError::Flaw(Flaw(fault)) => format!("el certificado tiene un fallo: {}", flaw_in_spanish(fault, voice)),
        CheckError::Stopped(limit) => stop(*limit, voice),
    }
}

/// A layer is named by quoting its line in the file.
fn flaw_in_spanish(fault: &Fault, voice: Voice) -> String {
    match fault {
        Fault::Games(count) => format!("no puede tener {count} juegos"),
        Fault::Game(number, _) => format!("el juego {number} no es válido"),
        Fault::Layer(layer, _) => format!("la capa {layer} no es válida"),
        Fault::State(layer, index, _) => format!("el estado {} de la capa {layer} es imposible", index + 1),
        Fault::Start => "no cubre la posición inicial".into(),
        Fault::Escape(layer, index, exit) => format!(
            "en la región del estado {} de la capa {layer}, mover {} lleva a un estado que no está cubierto",
            index + 1,
            voice.the(exit.card)
        ),
        Fault::Alive(layer, card) => {
            format!(
                "la capa {layer} figura como muerta, pero mover {} puede llevar a otra que no lo está",
                voice.the(*card)
            )
        }
    }
}
