//! `sprague find` and `sprague check`.

use std::io::Write;
use std::path::Path;

use super::context::Context;
use super::{Done, Status, files, remark};
use crate::render::{json, text};
use crate::rules::{Error, Game};
use crate::solver::{Solver, Verdict};

pub(super) fn find(
    game: &Game,
    proof: Option<&Path>,
    context: &Context,
    out: &mut dyn Write,
) -> Done {
    let mut solver = Solver::new(game);
    let findings = solver.find(&context.budget());
    context.settle();
    if context.common.json {
        writeln!(out, "{}", json::findings(&findings))?
    } else {
        out.write_all(text::findings(&findings, game.rules().has_grundy()).as_bytes())?
    }
    out.flush()?;
    if context.common.verbose {
        solver.table_methods().iter().for_each(remark);
    }
    if let Some(folder) = proof {
        let documents = solver.proof_documents(&context.budget());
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
    let claims = if words.is_empty() {
        game.claims()
    } else {
        vec![game.expression("the claim", &words.join(" "))?]
    };
    if claims.is_empty() {
        return Err(
            Error::new("no claim was given, and the rules have no `claim` line")
                .help("give one, such as 'loses == (n % 4 == 0)'")
                .into(),
        );
    }
    let when = when
        .map(|when| game.expression("the condition", when))
        .transpose()?;
    claims
        .iter()
        .chain(&when)
        .flat_map(|expression| &expression.warnings)
        .for_each(remark);
    let mut solver = Solver::new(&game);
    let mut verdicts = Vec::new();
    for claim in &claims {
        let budget = context.budget();
        let verdict = solver.check_claim(claim, when.as_ref(), &budget)?;
        let stated = claim.text().to_owned()
            + &when
                .as_ref()
                .map(|when| format!(", when {}", when.text()))
                .unwrap_or_default();
        let words =
            (!context.common.json).then(|| text::verdict(&mut solver, &stated, &verdict, &budget));
        context.settle();
        out.write_all(words.unwrap_or_default().as_bytes())?;
        verdicts.push(verdict);
    }
    let worst = verdicts.iter().min_by_key(|verdict| {
        (
            !matches!(verdict, Verdict::Refuted { .. }),
            matches!(verdict, Verdict::Proved { .. }),
        )
    });
    if let Some(mut object) = worst.filter(|_| context.common.json).map(json::verdict) {
        if verdicts.len() > 1 {
            object["claims"] = verdicts.iter().map(json::verdict).collect();
        }
        writeln!(out, "{object}")?;
    }
    Ok(if matches!(worst, Some(Verdict::Refuted { .. })) {
        Status::Refuted
    } else {
        Status::Answered
    })
}
