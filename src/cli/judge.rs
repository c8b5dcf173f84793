//! `sprague judge`.

use std::io::Write;

use serde_json::json;

use super::context::Context;
use super::{Trouble, arguments, files, remark};
use crate::contest::judge::{Detail, Judge};
use crate::contest::{Problem, built_in};
use crate::rules::{Error, Game};

fn judge(name: Option<&String>, context: &Context) -> Result<Judge, Error> {
    let built_in = name
        .filter(|_| context.common.rules.is_none())
        .map(|name| context.built_in(name));
    let is_game = |name: &String| {
        name.contains(['.', '/', '\\'])
            || std::path::Path::new(name).exists()
            || Game::named(name).is_ok()
    };
    match built_in {
        Some(judge)
            if name.is_some_and(|name| built_in::named(name).is_ok())
                || !name.is_some_and(is_game) =>
        {
            judge
        }
        _ => Ok(Judge::new(&Problem::of(
            &context.game_alone(name.cloned())?,
        )?)),
    }
}

pub(super) fn run(
    arguments: &arguments::Judge,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Trouble> {
    let mut judge = judge(arguments.problem.as_ref(), context)?;
    let detail = if arguments.why {
        Detail::Reasons
    } else {
        Detail::Output
    };
    let report = judge.judge(&files::read_input()?, detail, &context.budgets(10.0))?;
    if context.common.json {
        let basis = report.basis.map(|basis| basis.to_string());
        writeln!(
            out,
            "{}",
            json!({"output": report.output, "why": report.why, "basis": basis})
        )?;
    } else {
        out.write_all(report.output.as_bytes())?;
    }
    out.flush()?;
    report.warnings.iter().for_each(remark);
    report.why.iter().for_each(|why| remark(why.trim_end()));
    Ok(())
}
