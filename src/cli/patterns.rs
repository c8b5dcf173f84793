//! `sprague find` and `sprague check`.

use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::context::{self, Context};
use super::{Done, Status, files, remark};
use crate::api::{Check, Session};
use crate::rules::Game;
use crate::solver::{Player, Verdict};

pub(super) fn find(
    game: &Game,
    like: Option<(&[String], Player)>,
    proof: Option<&Path>,
    context: &Context,
    out: &mut dyn Write,
) -> Done {
    let mut session = Session::new(game);
    let findings = match like {
        Some((words, mover)) => {
            session.find_like(&context::sum(game, words)?, mover, &context.budget())?
        }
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
    if let Some(folder) = proof {
        let documents = session.proof_documents(&context.budget());
        context.catch_interrupts();
        documents
            .iter()
            .try_for_each(|(name, contents)| files::write_under(folder, name, contents))?;
        remark(if documents.is_empty() {
            "nothing was proved, so no proof was written".into()
        } else {
            format!("the proof is in {}", folder.display())
        });
    }
    Ok(Status::Answered)
}

pub(super) fn check(
    words: &[String],
    when: Option<&str>,
    context: &Context,
    out: &mut dyn Write,
) -> Done {
    let (game, words) = context.game(words)?;
    let request = Check {
        claim: (!words.is_empty()).then(|| words.join(" ")),
        when: when.map(str::to_owned),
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
