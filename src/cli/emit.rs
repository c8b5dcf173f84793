//! `sprague emit`.

use std::io::Write;

use serde_json::json;

use super::arguments::Emit;
use super::context::Context;
use super::{Remark, Trouble, remark};
use crate::api::Session;
use crate::contest::{built_in, emit};

/// Laws are sought among several drawn cases, so this takes longer than one question.
const SECONDS: f64 = 30.0;

pub(super) fn run(arguments: &Emit, context: &Context, out: &mut dyn Write) -> Result<(), Trouble> {
    let budget = context.watched(context.budgets(SECONDS)());
    let name = arguments.game.clone().unwrap_or_default();
    let code = match arguments.judge {
        true => emit::emit(
            &context.built_in(&name)?.problem,
            &arguments.request().request(),
            &budget,
        )?,
        false => Session::new(&context.game_alone(arguments.game.clone())?)
            .emit(&arguments.request(), &budget)?,
    };
    context.settle();
    if !arguments.judge && built_in::named(&name).is_ok() {
        remark(Remark::NotTheJudge { name });
    }
    match context.common.json {
        true => Ok(writeln!(out, "{}", json!({"code": code}))?),
        false => Ok(out.write_all(code.as_bytes())?),
    }
}
