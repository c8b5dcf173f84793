//! `sprague stress`.

use std::io::Write;
use std::time::Duration;

use serde_json::json;

use super::arguments::Stress;
use super::context::Context;
use super::{Done, Status, files};
use crate::contest::built_in;
use crate::contest::flags::Sizes;
use crate::contest::judge::Judge;
use crate::contest::stress::{Run, Setter, Test, Tester};
use crate::message::{messages, say};
use crate::rules::{Error, brief, joined};
use crate::solver::Failure;

/// The time for the answer to one case.
const SECONDS: f64 = 5.0;

messages! {
    enum Tested {
        Wrote { count: usize, seed: u64 },
        Passed { count: usize, seed: u64 },
        Shortfall { top: String },
        Conjectured { count: usize },
        Failed { reason: String, seed: u64 },
        NoTests,
    }
}

/// The first lines of a text, indented under a title.
fn excerpt(title: &str, text: &str) -> String {
    let more = (text.lines().count() > 20).then(|| "  …\n".to_owned());
    format!(
        "{title}\n{}",
        joined(
            text.lines()
                .take(20)
                .map(|line| format!("  {}\n", brief(line)))
                .chain(more),
            ""
        )
    )
}

fn setter(arguments: &Stress, context: &Context) -> Result<Setter, Error> {
    if arguments.command.is_empty() && arguments.save.is_none() || !arguments.stray.is_empty() {
        return Err(Error::new(say!("no-program")).help(say!("where-program-goes")));
    }
    if arguments.min > arguments.max.or(Some(10_u64.pow(18))) {
        return Err(Error::new(say!("min-above-max")));
    }
    let problem = match arguments.game.as_deref() {
        Some(name) if built_in::named(name).is_ok() => context.built_in(name)?.problem,
        _ => arguments
            .layout
            .flags()
            .problem(&context.game_alone(arguments.game.clone())?)?,
    };
    let sizes = Sizes {
        least: arguments.min.map(|least| least as i64),
        most: arguments.max.map(|most| most as i64),
        longest: arguments.max_length.map(i64::from),
    };
    Ok(Setter::new(
        Judge::new(&problem.within(sizes)),
        Box::new(context.budgets(SECONDS)),
    ))
}

/// How many tests were made, and how many of them rest on a conjecture.
#[derive(Default)]
struct Tally {
    count: usize,
    conjectured: usize,
}

fn report_pass(
    arguments: &Stress,
    tally: &Tally,
    setter: &Setter,
    is_json: bool,
    out: &mut dyn Write,
) -> Done {
    let Tally { count, conjectured } = *tally;
    let seed = arguments.seed;
    if is_json {
        writeln!(
            out,
            "{}",
            json!({"verdict": "passed", "tests": count, "conjectured": conjectured, "seed": seed})
        )?;
        return Ok(Status::Answered);
    }
    let mut lines = vec![if arguments.command.is_empty() {
        Tested::Wrote { count, seed }
    } else {
        Tested::Passed { count, seed }
    }];
    lines.extend(setter.shortfall().map(|top| Tested::Shortfall {
        top: top.to_string(),
    }));
    lines.extend((conjectured > 0).then_some(Tested::Conjectured { count: conjectured }));
    writeln!(out, "{}", joined(lines, "\n"))?;
    Ok(Status::Answered)
}

fn report_failure(
    (test, run): &(Test, Run),
    seed: u64,
    is_json: bool,
    out: &mut dyn Write,
) -> Done {
    let reason = run.reason();
    if is_json {
        let object = json!({
            "verdict": "failed", "kind": run.kind(), "reason": reason, "input": test.input, "expected": test.expected,
            "actual": run.output, "conjectured": test.is_conjectured, "seed": seed
        });
        writeln!(out, "{object}")?;
        return Ok(Status::Refuted);
    }
    let title = if test.is_conjectured {
        say!("expected-by-conjecture")
    } else {
        say!("excerpt-expected")
    };
    writeln!(out, "{}", Tested::Failed { reason, seed })?;
    for (title, text) in [
        (say!("excerpt-input"), &test.input),
        (title, &test.expected),
        (say!("excerpt-actual"), &run.output),
    ] {
        out.write_all(excerpt(&title, text).as_bytes())?;
    }
    Ok(Status::Refuted)
}

pub(super) fn run(arguments: &Stress, context: &Context, out: &mut dyn Write) -> Done {
    let mut setter = setter(arguments, context)?;
    context.catch_interrupts();
    let budget = crate::Budget::unlimited().with_cancel(context.cancel_flag());
    let tester = Tester {
        command: &arguments.command,
        limit: Duration::from_secs_f64(arguments.timeout),
        budget: &budget,
    };
    let cannot_run = |error: std::io::Error| {
        Error::new(say!(
            "cannot-run",
            error = files::cause(&error),
            program = arguments.command[0]
        ))
    };
    let mut random = fastrand::Rng::with_seed(arguments.seed);
    let runs = arguments.runs as usize;
    let mut tally = Tally::default();
    let mut failing = None;
    for round in (0..runs).take_while(|_| !context.is_cancelled()) {
        let Some(test) = (0..3).find_map(|_| setter.make(round, runs, &mut random)) else {
            continue;
        };
        tally.count += 1;
        tally.conjectured += usize::from(test.is_conjectured);
        if let Some(folder) = &arguments.save {
            files::write_under(folder, &format!("{}.in", tally.count), &test.input)?;
            files::write_under(folder, &format!("{}.out", tally.count), &test.expected)?;
        }
        if failing.is_none() && !arguments.command.is_empty() {
            failing = tester
                .failure(&test)
                .map_err(cannot_run)?
                .map(|run| (test, run));
        }
        if failing.is_some() && arguments.save.is_none() {
            break;
        }
    }
    if tally.count == 0 || context.is_cancelled() {
        return Err(Failure::Unknown(Tested::NoTests.to_string()).into());
    }
    let Some(failing) = failing else {
        return report_pass(arguments, &tally, &setter, context.common.json, out);
    };
    let failing = tester.shrink(&mut setter, failing).map_err(cannot_run)?;
    report_failure(&failing, arguments.seed, context.common.json, out)
}
