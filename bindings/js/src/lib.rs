//! The library as WebAssembly, for the scripts in `lib`. Requests and answers cross as JSON.
#![cfg(target_arch = "wasm32")]

mod game;
mod link;
mod questions;
mod request;
mod voice;

use std::ops::RangeInclusive;

use freecell::report::table;
use freecell::words::Voice;
use freecell::{Build, Fill, Named, Rules, Runs, Variant};
use js_sys::Function;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use self::request::Request;

/// The answer to one of the package's questions, or why there is none. `tell` is given the positions searched so far.
#[wasm_bindgen]
pub fn answer(question: &str, request: &str, tell: &Function) -> Result<String, JsError> {
    Request::parse(request).and_then(|request| questions::answer(question, &request, tell)).map_err(thrown)
}

/// What players call the values of each rule, the cards and the piles.
#[wasm_bindgen]
pub fn names(request: &str) -> Result<String, JsError> {
    fn named<T: Named>(text: fn(T, Voice) -> String, voice: Voice) -> Value {
        T::ALL.iter().map(|&value| json!([value.name(), text(value, voice)])).collect()
    }

    fn numbers(range: RangeInclusive<usize>) -> Value {
        range.map(|number| json!([number.to_string(), number.to_string()])).collect()
    }

    let voice = Request::parse(request).map_err(thrown)?.speech.voice();
    let rules = json!({
        "game": named(Variant::text, voice),
        "cells": numbers(Rules::CELLS),
        "columns": numbers(Rules::OFFERED_COLUMNS),
        "build": named(Build::text, voice),
        "fill": named(Fill::text, voice),
        "runs": named(Runs::text, voice),
    });
    Ok(json!({"rules": rules, "table": table::words(Rules::FREECELL, voice.language())}).to_string())
}

fn thrown(why: String) -> JsError {
    JsError::new(why.trim_end())
}
