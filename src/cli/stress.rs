//! `sprague stress`.

use std::io::Write;
use std::time::Duration;

use serde_json::json;

use super::arguments::Stress;
use super::context::Context;
use super::{Done, Status, files};
use crate::contest::judge::Problem;
use crate::contest::stress::{self, GameSetter, Setter, Tester};
use crate::rules::{Error, brief, joined};
use crate::solver::{Failure, Solver};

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

pub(super) fn run(arguments: &Stress, context: &Context, out: &mut dyn Write) -> Done {
    if arguments.command.is_empty() && arguments.save.is_none() || !arguments.stray.is_empty() {
        return Err(Error::new("no program was given")
            .help("put it after `--`, as in `sprague stress P1290 -- ./a.out`, or use --save")
            .into());
    }
    if arguments.min > arguments.max {
        return Err(Error::new("--min is greater than --max").into());
    }
    let mut setter: Box<dyn Setter> = match arguments.game.as_deref().map(Problem::named) {
        Some(Ok(problem)) => Box::new(problem),
        _ => {
            let game = context.game_alone(arguments.game.clone())?;
            crate::contest::layout::check_fields(&game)?;
            let solver = Solver::new(&game);
            let layout = arguments.layout.layout(&game)?;
            Box::new(GameSetter {
                solver,
                layout,
                least: arguments.min,
                most: arguments.max,
                longest: arguments.max_length as usize,
                budget: Box::new(context.budgets(5.0)),
            })
        }
    };
    context.catch_interrupts();
    let budget = crate::Budget::unlimited().with_cancel(context.cancel_flag());
    let tester = Tester {
        command: &arguments.command,
        limit: Duration::from_secs_f64(arguments.timeout),
        budget: &budget,
    };
    let cannot_run = |error| Error::new(format!("cannot run `{}`: {error}", arguments.command[0]));
    let mut random = fastrand::Rng::with_seed(arguments.seed);
    let runs = arguments.runs as usize;
    let top = setter.limits().0;
    let mut count = 0;
    let mut conjectured = 0;
    let mut failing = None;
    for round in (0..runs).take_while(|_| !context.is_cancelled()) {
        let Some(test) = (0..3).find_map(|_| stress::make(&mut *setter, round, runs, &mut random))
        else {
            continue;
        };
        count += 1;
        conjectured += usize::from(test.is_conjectured);
        if let Some(folder) = &arguments.save {
            files::write_under(folder, &format!("{count}.in"), &test.input)?;
            files::write_under(folder, &format!("{count}.out"), &test.expected)?;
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
    if count == 0 || context.is_cancelled() {
        return Err(Failure::Unknown(
            "no position within the limits could be made and solved".into(),
        )
        .into());
    }
    let Some(failing) = failing else {
        let mut words = if arguments.command.is_empty() {
            format!("Wrote {count} tests")
        } else {
            format!("Passed all {count} tests")
        } + &format!(" (seed {}).\n", arguments.seed);
        words.extend((setter.limits().0 < top).then(|| {
            format!(
                "Numbers stayed near or below {}, since larger positions could not be solved.\n",
                setter.limits().0
            )
        }));
        words.extend((conjectured > 0).then(|| {
            format!("The expected answers of {conjectured} tests rest on a conjecture.\n")
        }));
        let object = json!({"verdict": "passed", "tests": count, "conjectured": conjectured, "seed": arguments.seed});
        if context.common.json {
            writeln!(out, "{object}")?
        } else {
            out.write_all(words.as_bytes())?
        }
        return Ok(Status::Answered);
    };
    let (test, run) = tester.shrink(&mut *setter, failing).map_err(cannot_run)?;
    let reason = run.failure.unwrap_or("it gave a wrong answer".into());
    if context.common.json {
        writeln!(
            out,
            "{}",
            json!({"verdict": "failed", "reason": reason, "input": test.input, "expected": test.expected, "actual": run.output, "conjectured": test.is_conjectured, "seed": arguments.seed})
        )?;
    } else {
        let title = if test.is_conjectured {
            "expected (this rests on a conjecture)"
        } else {
            "expected"
        };
        write!(
            out,
            "The program failed: {reason} (seed {}).\n{}{}{}",
            arguments.seed,
            excerpt("input", &test.input),
            excerpt(title, &test.expected),
            excerpt("actual", &run.output)
        )?;
    }
    Ok(Status::Refuted)
}
