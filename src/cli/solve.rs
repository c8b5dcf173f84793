//! `sprague solve`.

use std::io::Write;

use super::arguments::Solve;
use super::context::{self, Context};
use super::mixed::{self, Games};
use super::{Done, Status, lines, remark};
use crate::api::{Batch, Extras, Session, Solved};
use crate::message::say;
use crate::render::text;
use crate::rules::Error;
use crate::solver::Failure;

/// Says on standard error what goes with an answer.
fn remark_on(result: &Result<Solved, Failure>, session: Option<&mut Session>, context: &Context) {
    context.settle();
    if let Some(session) = session.filter(|_| context.common.verbose) {
        session.methods().iter().for_each(remark);
    }
    if let Ok(solved) = result {
        solved.answer().warnings.iter().for_each(remark);
    }
}

pub(super) fn run(arguments: &Solve, context: &Context, out: &mut dyn Write) -> Done {
    let mover = arguments.mover.into();
    let extras = Extras {
        all_moves: arguments.all_moves,
        length: arguments.length,
        why: arguments.why,
        tree: arguments.tree,
        by: arguments.by,
    };
    let (game, words) = match mixed::games(&arguments.words, &arguments.plus, context)? {
        Games::One(game, words) => (game, words),
        Games::Several(mut sum) => {
            if extras.all_moves
                || extras.length
                || extras.tree.is_some()
                || arguments.graph
                || arguments.batch
            {
                return Err(Error::new(say!("mixed-has-no-extras")).into());
            }
            let solved = Solved::of_mixed(&mut sum, mover, extras, &context.budget())?;
            context.settle();
            match context.common.json {
                true => writeln!(out, "{}", serde_json::json!(solved))?,
                false => out.write_all(solved.text().as_bytes())?,
            }
            return Ok(Status::Answered);
        }
    };
    if arguments.batch {
        return if words.is_empty() {
            batch(Batch::new(&game, mover, extras), context, out)
        } else {
            Err(Error::new(say!("batch-with-position")).into())
        };
    }
    let sum = context::sum(&game, words)?;
    let mut session = Session::new(&game);
    if arguments.graph {
        let dot = session.graph(&sum.into_parts()?, mover, &context.budget())?;
        out.write_all(dot.as_bytes())?;
        return Ok(Status::Answered);
    }
    let result = session.solve(&sum, mover, extras, &context.budget());
    remark_on(&result, Some(&mut session), context);
    // Freeing a large search takes longer than leaving it to the end of the process.
    std::mem::forget(session);
    match result {
        Ok(solved) if context.common.json => {
            serde_json::to_writer(&mut *out, &solved).map_err(std::io::Error::from)?;
            writeln!(out)?;
        }
        Ok(solved) => {
            let dot = solved.dot().filter(|_| arguments.dot);
            out.write_all(dot.unwrap_or_else(|| solved.text()).as_bytes())?;
        }
        Err(Failure::Unknown(reason)) if !context.common.json => {
            let parts = sum.into_parts().ok();
            out.write_all(text::unknown(parts.as_deref(), &reason).as_bytes())?;
            return Ok(Status::GaveUp);
        }
        Err(failure) => return Err(failure.into()),
    }
    Ok(Status::Answered)
}

fn batch(mut batch: Batch, context: &Context, out: &mut dyn Write) -> Done {
    let budgets = context.budgets(Context::SECONDS);
    lines::answer_each(out, &["params", "parts", "mover"], |number, line, send| {
        let reply = batch.answer_or_warn(number, line, &context.watched(budgets()), send);
        remark_on(&reply.result, batch.latest(), context);
        lines::Reply {
            json: serde_json::to_string(&reply),
            failure: reply.result.err(),
            ignored: reply.ignored,
        }
    })
}
