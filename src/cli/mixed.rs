//! Reads a sum that may name other games, as in `nim 3 + kayles 4`.

use std::path::Path;

use super::context::{self, Context};
use super::remark;
use crate::api::{Sum, read};
use crate::message::say;
use crate::rules::{Error, FieldKind, Game};
use crate::solver::{Failure, Mixed};
use crate::text::fold;

pub(super) enum Games<'a> {
    /// With its params, and the words that follow its name.
    One(Game, &'a [String]),
    Several(Box<Mixed>),
}

/// A game with no params set, and the words of its parts.
type Group = (Game, Vec<String>);

fn is_plus(word: &str) -> bool {
    word.chars().map(fold).eq(['+'])
}

fn names_game(word: &str) -> bool {
    Game::named(word).is_ok() || word.ends_with(".game") || Path::new(word).is_file()
}

/// The words in some arguments. The shell has already told where a string or a path ends.
fn split_up(game: &Game, arguments: &[String]) -> Vec<String> {
    let mut kinds = game.rules().fields.iter().map(|field| field.kind);
    if kinds.any(|kind| kind == FieldKind::Text) {
        return arguments.to_vec();
    }
    let mut words = Vec::new();
    let mut start = 0;
    for place in 1..arguments.len() {
        let argument = &arguments[place];
        if is_plus(&arguments[place - 1]) && Path::new(argument).is_file() {
            words.extend(read::words(&arguments[start..place].join(" ")));
            words.push(argument.clone());
            start = place + 1;
        }
    }
    words.extend(read::words(&arguments[start..].join(" ")));
    words
}

/// Cuts the words of a game before each that follows a `+` and names another.
fn add_groups(
    groups: &mut Vec<Group>,
    game: Game,
    words: &[String],
    context: &Context,
) -> Result<(), Error> {
    let words = split_up(&game, words);
    groups.push((game, Vec::new()));
    let mut words = words.into_iter().peekable();
    while let (Some(word), Some((game, own))) = (words.next(), groups.last_mut()) {
        let name = words.peek().filter(|_| is_plus(&word));
        match name.map(|name| (name, read::starts_position(game, name))) {
            Some((name, false)) if names_game(name) || name.starts_with(char::is_alphabetic) => {
                let game = context.named(name)?;
                game.warnings().iter().for_each(remark);
                words.next();
                groups.push((game, Vec::new()));
            }
            Some((name, true))
                if name.len() > 2 && name.starts_with(char::is_alphabetic) && names_game(name) =>
            {
                let doubt = Error::new(say!("game-read-as-position", name));
                remark(doubt.help(say!("add-with-plus", name)).warning());
                own.push(word);
            }
            _ => own.push(word),
        }
    }
    Ok(())
}

/// `more` has the texts of `--plus`. Each param is set in every game that has it.
pub(super) fn games<'a>(
    words: &'a [String],
    more: &[String],
    context: &Context,
) -> Result<Games<'a>, Failure> {
    let (first, rest) = context.first_game(words).map_err(crate::api::failure)?;
    let mut groups = Vec::new();
    if !more.is_empty() || rest.iter().any(|word| word.contains(['+', '＋'])) {
        add_groups(&mut groups, first.clone(), rest, context)?;
    }
    for text in more {
        let words = read::words(text);
        let (name, words) = words
            .split_first()
            .ok_or_else(|| Error::new(say!("no-game")))?;
        add_groups(
            &mut groups,
            context.named(name.trim_matches(['"', '\'']))?,
            words,
            context,
        )?;
    }
    if groups.len() < 2 {
        let game = context
            .with_params(first, &|_| true)
            .map_err(crate::api::failure)?;
        return Ok(Games::One(game, rest));
    }
    let has = |game: &Game, name: &str| game.param_index(name).is_ok();
    context.with_params(first, &|name| {
        !groups.iter().any(|(game, _)| has(game, name))
    })?;
    let mut sums = Vec::new();
    for (game, words) in &groups {
        let game = context.with_params(game.clone(), &|name| has(game, name))?;
        let parts = context::sum(&game, words).and_then(Sum::into_parts);
        let parts = parts.map_err(|error| error.prefixed(&game.source().name))?;
        sums.push((game, parts));
    }
    Ok(Games::Several(Mixed::new(sums)?.into()))
}
