//! `sprague emit`.

use std::io::Write;

use serde_json::json;

use super::arguments::Emit;
use super::context::Context;
use super::{Trouble, remark};
use crate::api::Session;
use crate::contest::judge::Problem;

pub(super) fn run(arguments: &Emit, context: &Context, out: &mut dyn Write) -> Result<(), Trouble> {
    let game = context.game_alone(arguments.game.clone())?;
    let code = Session::new(&game).emit(&arguments.request(), &context.budget())?;
    context.settle();
    if let Some(Ok(Problem { name, .. })) = arguments.game.as_deref().map(Problem::named) {
        remark(format!(
            "note: the input and output follow --sum, --count-numbers, --layout and --words, not the judge; \
             `sprague stress {name} -- PROGRAM` tests a program in the judge's format"
        ));
    }
    Ok(out.write_all(
        if context.common.json {
            format!("{}\n", json!({"code": code}))
        } else {
            code
        }
        .as_bytes(),
    )?)
}
