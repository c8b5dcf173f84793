//! Picks the language, and words the help and clap's complaints in one other than English.

use std::error::Error as _;
use std::ffi::OsString;
use std::io::IsTerminal;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, ValueEnum};

use super::arguments::{BadValue, Cli};
use crate::message::{Locale, said, say, words};
use crate::render::columns;
use crate::rules::{Error, joined};

/// The language must be known before the arguments are parsed, since that may print the help.
pub(super) fn chosen(arguments: &[OsString]) -> Locale {
    let words = arguments.iter().filter_map(|word| word.to_str());
    let words = Vec::from_iter(words.take_while(|&word| word != "--"));
    let given = (0..words.len()).find_map(|at| match words[at] {
        "--locale" => words.get(at + 1).copied(),
        word => word.strip_prefix("--locale="),
    });
    if let Some(given) = given {
        return Locale::from_str(given, true).unwrap_or_default();
    }
    let is_json = words.contains(&"--json") || words.contains(&"--batch");
    let is_read_here = std::io::stdout().is_terminal() && !is_json;
    match sys_locale::get_locale() {
        Some(system) if is_read_here && system.starts_with("zh") => Locale::Chinese,
        _ => Locale::English,
    }
}

fn about(command: &Command) -> String {
    said(&format!("about-{}", command.get_name()), &[])
}

/// How an argument is written, and what it means.
fn row(command: &Command, argument: &Arg) -> (String, String) {
    let id = argument.get_id();
    let own = words(&format!("help-{}-{id}", command.get_name()), Vec::new());
    let mut meaning = own.unwrap_or_else(|| said(&format!("help-any-{id}"), &[]));
    if argument.get_action().takes_values() {
        let values = argument.get_possible_values();
        if !values.is_empty() {
            let values = joined(values.iter().map(|value| value.get_name()), "、");
            meaning += &said("help-values", &[("values", &values)]);
        }
        if let [value] = argument.get_default_values() {
            meaning += &said("help-default", &[("value", &value.display())]);
        }
    }
    let written = match argument.get_short() {
        Some(short) => format!("-{short}, {argument}"),
        None if argument.is_positional() => argument.to_string(),
        None => format!("    {argument}"),
    };
    (written, meaning)
}

fn section(title: &str, rows: Vec<(String, String)>) -> Option<String> {
    let width = rows.iter().map(|row| columns::width(&row.0)).max()?;
    let line =
        |(name, meaning): &(String, String)| format!("  {}  {meaning}", columns::left(name, width));
    Some(format!(
        "{}\n{}",
        said(title, &[]),
        joined(rows.iter().map(line), "\n")
    ))
}

fn help_of(mut command: Command) -> String {
    let usage = command.render_usage().to_string().replace("Usage: ", "");
    let rows = |passes: fn(&Arg) -> bool| {
        let shown = command
            .get_arguments()
            .filter(|own| !own.is_hide_set() && passes(own));
        shown.map(|argument| row(&command, argument)).collect()
    };
    let commands = command.get_subcommands();
    let commands = commands.map(|own| (own.get_name().to_owned(), about(own)));
    let sections = [
        Some(about(&command)),
        Some(said("help-usage", &[("usage", &usage)])),
        section("help-commands", commands.collect()),
        section("help-arguments", rows(Arg::is_positional)),
        section(
            "help-options",
            rows(|own| !own.is_positional() && !own.is_global_set()),
        ),
        section("help-common", rows(Arg::is_global_set)),
        command
            .has_subcommands()
            .then(|| said("help-examples", &[])),
    ];
    joined(sections.into_iter().flatten(), "\n\n")
}

/// The help of the command that the arguments name, or else of them all.
pub(super) fn help(arguments: &[OsString]) -> String {
    let mut whole = Cli::command();
    whole.build();
    let named = arguments.iter().skip(1).filter(|word| *word != "help");
    let named = named.filter_map(|word| whole.find_subcommand(word)).next();
    help_of(named.unwrap_or(&whole).clone())
}

/// What is wrong with the arguments.
pub(super) fn complaint(error: &clap::Error) -> Error {
    let piece = |kind| error.get(kind).map(ToString::to_string);
    let [argument, other, value, command] = [
        ContextKind::InvalidArg,
        ContextKind::PriorArg,
        ContextKind::InvalidValue,
        ContextKind::InvalidSubcommand,
    ]
    .map(|kind| piece(kind).unwrap_or_default());
    let kind = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => "MissingValue".to_owned(),
        ErrorKind::ArgumentConflict if argument == other => "Repeated".to_owned(),
        kind => format!("{kind:?}"),
    };
    let message = said(
        "complaint",
        &[
            ("kind", &kind),
            ("argument", &argument),
            ("other", &other),
            ("value", &value),
            ("command", &command),
        ],
    );
    let advice = error
        .source()
        .and_then(|own| own.downcast_ref::<BadValue>());
    let closest = piece(ContextKind::SuggestedArg).or(piece(ContextKind::SuggestedSubcommand));
    let values = piece(ContextKind::ValidValue).filter(|values| !values.is_empty());
    Error::new(message).help(match (advice, closest, values) {
        (Some(advice), ..) => advice.to_string(),
        (_, Some(closest), _) => say!("did-you-mean", closest),
        (.., Some(values)) => said("complaint-values", &[("values", &values)]),
        _ => said("complaint-help", &[]),
    })
}
