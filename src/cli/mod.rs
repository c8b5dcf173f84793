//! The command line: reads a request, calls the solver, and shows the result.

mod arguments;
mod checkpoint;
mod context;
mod emit;
mod files;
mod judge;
mod language;
mod lines;
mod man;
mod memory;
mod mixed;
mod patterns;
mod play;
mod solve;
mod stress;
mod table;
mod value;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Cli, Command};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use context::Context;
pub(crate) use files::cause;
use serde_json::json;

use crate::api::{self, Unanswered};
use crate::catalogue::{self, CATALOGUE};
use crate::contest::built_in;
use crate::message::{Locale, messages, say};
use crate::rules::{Error, Game};
use crate::solver::Failure;

/// The exit status of a command that ran to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Answered = 0,
    Refuted = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// Why a command did not.
enum Trouble {
    Failed(Failure),
    Output(io::Error),
}

type Done = Result<Status, Trouble>;

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Trouble {
        Trouble::Failed(failure)
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Trouble {
        Trouble::Failed(api::failure(error))
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Trouble {
        Trouble::Output(error)
    }
}

messages! {
    /// What is said on standard error, beside the result.
    enum Remark {
        ScantMemory { megabytes: usize },
        NotTheJudge { name: String },
        IgnoredKeys { line: usize, count: usize, keys: Vec<String>, known: Vec<String> },
    }
}

/// Writes a line to standard error, which may be closed.
fn remark(text: impl std::fmt::Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Runs the `sprague` command with the arguments of this process.
pub fn main() -> ExitCode {
    ExitCode::from(run_with(std::env::args_os()))
}

/// Runs it with these, of which the first is its own name, and gives the exit status.
pub fn run_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // A leading space keeps a negative number or range from being read as a flag.
    let mut is_ours = true;
    let arguments = Vec::from_iter(arguments.into_iter().map(|word| {
        is_ours &= word != "--";
        word.to_str()
            .filter(|word| is_ours && matches!(word.as_bytes(), [b'-', b'0'..=b'9', ..]))
            .map_or(word.clone(), |word| format!(" {word}").into())
    }));
    let locale = language::chosen(&arguments);
    locale.during(|| match Cli::try_parse_from(&arguments) {
        Ok(cli) => obey(cli),
        Err(error) => {
            match error.kind() {
                kind if locale == Locale::English || kind == ErrorKind::DisplayVersion => {
                    _ = error.print()
                }
                ErrorKind::DisplayHelp => {
                    _ = writeln!(io::stdout(), "{}", language::help(&arguments))
                }
                ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                    remark(language::help(&arguments))
                }
                _ => remark(language::complaint(&error)),
            }
            error.exit_code() as u8
        }
    })
}

fn obey(Cli { command, common }: Cli) -> u8 {
    let context = Context::new(common);
    let out = &mut io::BufWriter::new(io::stdout().lock());
    let result = memory::on_large_stack(|| run(command, &context, out))
        .and_then(|status| Ok(out.flush().map(|()| status)?));
    context.settle();
    let status = match result {
        _ if context.is_cancelled() => return 130,
        Ok(status) => status,
        Err(Trouble::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            Status::Answered
        }
        Err(Trouble::Output(error)) => {
            remark(Error::new(say!(
                "cannot-write-output",
                error = cause(&error)
            )));
            Status::BadInput
        }
        Err(Trouble::Failed(Failure::Invalid(error))) => {
            remark(error);
            Status::BadInput
        }
        Err(Trouble::Failed(failure @ Failure::Unknown(_))) => {
            if context.common.json {
                writeln!(out, "{}", json!(Unanswered::from(&failure)))
                    .and_then(|()| out.flush())
                    .unwrap_or_default()
            } else {
                remark(failure)
            }
            Status::GaveUp
        }
    };
    if let (Status::GaveUp, memory::MemoryLimit::System(bytes)) = (status, context.memory) {
        remark(Remark::ScantMemory {
            megabytes: bytes >> 20,
        });
    }
    status as u8
}

fn run(command: Command, context: &Context, out: &mut dyn Write) -> Done {
    match command {
        Command::Solve(arguments) => return solve::run(&arguments, context, out),
        Command::Value(arguments) => return value::run(&arguments, context, out),
        Command::Table(arguments) => return table::run(&arguments, context, out),
        Command::Find(arguments) => return patterns::find(&arguments, context, out),
        Command::Check(arguments) => return patterns::check(&arguments, context, out),
        Command::Stress(arguments) => return stress::run(&arguments, context, out),
        Command::Play(arguments) => return play::run(&arguments, context, out),
        Command::Judge(arguments) => judge::run(&arguments, context, out)?,
        Command::Emit(arguments) => emit::run(&arguments, context, out)?,
        #[cfg(feature = "web")]
        Command::Serve { port } => crate::web::serve(
            port,
            context.common.time_limit,
            context.common.memory_limit,
            out,
        )?,
        Command::Games { name } => games(name.as_deref(), context, out)?,
        Command::Completions { shell } => out.write_all(&completions(shell))?,
        Command::Man => man::write(out)?,
    }
    Ok(Status::Answered)
}

/// Offers the names of games and problems too.
fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let offer = |argument: clap::Arg| match argument.get_id().as_str() {
        "words" | "game" | "name" if argument.is_positional() => {
            argument.value_parser(Vec::from_iter(CATALOGUE.iter().map(|entry| entry.name)))
        }
        "problem" => argument.value_parser(Vec::from_iter(built_in::names())),
        _ => argument,
    };
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(offer));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "sprague", &mut script);
    script
}

fn games(name: Option<&str>, context: &Context, out: &mut dyn Write) -> Result<(), Trouble> {
    let is_json = context.common.json;
    if let Some(name) = name {
        let (name, rules) = catalogue::rules(name)?;
        let rules = context
            .in_play(Game::parse(&name, &rules)?)?
            .text()
            .to_owned();
        return Ok(out.write_all(
            if is_json {
                format!("{}\n", json!({"name": name, "rules": rules}))
            } else {
                rules
            }
            .as_bytes(),
        )?);
    }
    let mut listed = Vec::new();
    for entry in CATALOGUE {
        let description = Game::named(entry.name)?
            .description()
            .lines()
            .next()
            .unwrap_or_default()
            .to_owned();
        let aliases = if entry.aliases.is_empty() {
            String::new()
        } else {
            format!("  ({})", entry.aliases.join(", "))
        };
        if !is_json {
            writeln!(out, "{:<20} {description}{aliases}", entry.name)?;
        }
        listed.push(
            json!({"name": entry.name, "aliases": entry.aliases, "description": description}),
        );
    }
    if is_json {
        writeln!(out, "{}", json!(listed))?;
    }
    Ok(())
}
