//! `sprague find` and `sprague check`.

use std::io::Write;

use serde_json::json;

use super::context::{self, Context};
use super::{Done, Status, arguments, files, lines, remark};
use crate::api::{self, Check, Session};
use crate::message::say;
use crate::solver::Verdict;

fn survey(arguments: &arguments::Find, context: &Context, out: &mut dyn Write) -> Done {
    let common = &context.common;
    let has_game = arguments.game.is_some() || common.rules.is_some() || !common.params.is_empty();
    let usual = has_game
        .then(|| context.game_alone(arguments.game.clone()))
        .transpose()?;
    lines::answer_each(out, &["game", "rules", "params"], |number, line, send| {
        send();
        let reply = api::survey_with(
            number,
            line,
            usual.as_ref(),
            &|game| context.in_play(game),
            &context.budget(),
        );
        context.settle();
        lines::Reply {
            json: serde_json::to_string(&reply),
            failure: reply.result.err(),
            ignored: reply.ignored,
        }
    })
}

pub(super) fn find(arguments: &arguments::Find, context: &Context, out: &mut dyn Write) -> Done {
    if arguments.batch {
        return survey(arguments, context, out);
    }
    let game = &context.game_alone(arguments.game.clone())?;
    let mut session = Session::new(game);
    let findings = match &arguments.like {
        Some(words) => session.find_like(
            &context::sum(game, words)?,
            arguments.mover.into(),
            &context.budget(),
        )?,
        None => session.find(&context.budget()),
    };
    context.settle();
    if context.common.json {
        writeln!(out, "{}", json!(findings))?
    } else {
        out.write_all(findings.text().as_bytes())?
    }
    out.flush()?;
    if context.common.verbose {
        session.table_methods().iter().for_each(remark);
    }
    if let Some(folder) = &arguments.proof {
        if !context.common.json {
            let outline = session.proof_outline(&context.budget());
            outline
                .iter()
                .try_for_each(|line| writeln!(out, "{line}"))?;
            out.flush()?;
        }
        let documents = session.proof_documents(&context.budget());
        context.catch_interrupts();
        documents
            .iter()
            .try_for_each(|(name, contents)| files::write_under(folder, name, contents))?;
        remark(if documents.is_empty() {
            say!("no-proof-written")
        } else {
            say!("proof-written", folder = folder.display())
        });
    }
    Ok(Status::Answered)
}

pub(super) fn check(arguments: &arguments::Check, context: &Context, out: &mut dyn Write) -> Done {
    let (game, words) = context.game(&arguments.words)?;
    let request = Check {
        claim: (!words.is_empty()).then(|| words.join(" ")),
        when: arguments.when.clone(),
        all_params: arguments.all_params,
    };
    let mut session = Session::new(&game);
    let checked = session.check(&request, &|| context.budget())?;
    let output = if context.common.json {
        format!("{}\n", json!(checked))
    } else {
        session.explain(&checked, &context.budget())
    };
    context.settle();
    checked.warnings().iter().for_each(remark);
    out.write_all(output.as_bytes())?;
    Ok(match checked.worst() {
        Verdict::Refuted { .. } => Status::Refuted,
        _ => Status::Answered,
    })
}
