//! Answers the page's requests inside a browser, as `sprague serve` does outside one.

use std::time::Duration;

use sprague::Budget;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// For each request. A phone may refuse more.
const MEMORY: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// The reply to a request. Both are JSON.
#[wasm_bindgen]
pub fn respond(topic: &str, body: &str) -> Result<String, JsError> {
    let budget = Budget::default()
        .with_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0))
        .with_memory(MEMORY);
    let reply = sprague::api::respond(topic, &serde_json::from_str(body)?, &budget);
    Ok(reply
        .ok_or_else(|| JsError::new("no such topic"))?
        .to_string())
}
