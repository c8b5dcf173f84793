//! Reads a move as a player types it.

use super::read;
use crate::budget::Budget;
use crate::message::messages;
use crate::render::text::{Aside, change, sum};
use crate::rules::{Error, Fault, Game, Position};
use crate::solver::{Failure, Move, Solver};

messages! {
    enum Illegal {
        NotListed,
        NoMove { from: String, to: String },
        NoPart { from: String },
    }
}

/// The most moves of a list that can be picked from by number.
const LISTED: usize = 100_000;

/// What a line says of a move.
enum Typed {
    /// `#3`: its place in the list, from 0.
    Listed(Option<usize>),
    /// `2: 5`, or `7 → 5 in part 2`: what becomes of one of these parts.
    InPart(Vec<usize>, Vec<Position>),
    /// The whole sum that it leaves.
    Leaving(Vec<Position>),
}

fn positions(game: &Game, typed: &str) -> Result<Vec<Position>, Error> {
    let words = read::words(typed);
    match words.is_empty() || words == [sum(&[])] {
        true => Ok(Vec::new()),
        false => read::parts(game, &words),
    }
}

/// A move as it is shown, with an arrow between `from` and `rest`.
fn as_shown(game: &Game, parts: &[Position], from: &str, rest: &str) -> Result<Typed, Error> {
    let from = positions(game, from)?;
    let is_from = |&part: &usize| from == parts[part..=part];
    let alike = Vec::from_iter((0..parts.len()).filter(is_from));
    if alike.is_empty() && from != parts {
        return Err(Error::new(Illegal::NoPart { from: sum(&from) }.to_string()));
    }
    let has_points = |(_, last): &(&str, &str)| last.starts_with(['+', '-']) && !last.contains(',');
    let rest = rest
        .rsplit_once(" (")
        .filter(has_points)
        .map_or(rest, |(own, _)| own);
    let again = Aside::Again {
        change: String::new(),
    }
    .to_string();
    let rest = rest.strip_suffix(&again).unwrap_or(rest);
    let named = alike.iter().find_map(|&part| {
        let suffix = Aside::InPart {
            change: String::new(),
            part: part + 1,
        };
        Some((part, rest.strip_suffix(&suffix.to_string())?))
    });
    Ok(match named {
        Some((part, to)) => Typed::InPart(vec![part], positions(game, to)?),
        None if alike.is_empty() => Typed::Leaving(positions(game, rest)?),
        None => Typed::InPart(alike, positions(game, rest)?),
    })
}

fn typed(game: &Game, parts: &[Position], line: &str) -> Result<Typed, Error> {
    let line = line.trim().replace('＃', "#").replace('：', ":");
    // A string may hold an arrow of its own.
    let has_text = game
        .rules()
        .fields
        .iter()
        .any(|field| field.kind.has_text());
    let arrows = if has_text {
        [" → ", " -> "]
    } else {
        ["→", "->"]
    };
    if let Some((from, rest)) = arrows.iter().find_map(|arrow| line.split_once(arrow)) {
        return as_shown(game, parts, from, rest);
    }
    // A board may start with a wall.
    let has_board = game.rules().nested_field().is_some();
    let is_number =
        |rest: &&str| !has_board || read::value(rest).is_ok_and(|value| value.is_integer());
    if let Some(number) = line.strip_prefix('#').filter(is_number) {
        let number = read::value(number)?.as_i64();
        let number = number.and_then(|number| usize::try_from(number).ok());
        return Ok(Typed::Listed(number.and_then(|own| own.checked_sub(1))));
    }
    let named = line
        .split_once(':')
        .and_then(|(part, rest)| Some((part.trim().parse::<usize>().ok()?.checked_sub(1)?, rest)));
    Ok(match named {
        Some((part, rest)) => Typed::InPart(vec![part], positions(game, rest)?),
        None => Typed::Leaving(positions(game, &line)?),
    })
}

/// The legal move that a line names.
pub(crate) fn typed_move(
    solver: &Solver,
    parts: &[Position],
    left: bool,
    line: &str,
    budget: &Budget,
) -> Result<Move, Failure> {
    let no_move = |to: &[Position]| Illegal::NoMove {
        from: sum(parts),
        to: sum(to),
    };
    let made = match typed(solver.game(), parts, line)? {
        Typed::Listed(Some(place @ ..LISTED)) => {
            let listed = solver.first_moves(parts, left, place + 1, budget);
            let (moves, _) = listed.map_err(Fault::into_failure)?;
            match moves.into_iter().nth(place) {
                Some(made) => return Ok(made),
                None => Err(Illegal::NotListed),
            }
        }
        Typed::Listed(_) => Err(Illegal::NotListed),
        Typed::InPart(places, to) => places
            .into_iter()
            .find_map(|part| solver.move_to(parts, left, part, &to, budget))
            .ok_or_else(|| no_move(&to)),
        Typed::Leaving(to) => solver
            .move_to_sum(parts, left, &to, budget)
            .ok_or_else(|| no_move(&to)),
    };
    let made = made.map_err(|illegal| Error::new(illegal.to_string()))?;
    Ok(among_alike(solver, parts, left, line, made, budget))
}

/// Moves that leave the same may differ in their points, or in who moves next. The one that is shown
/// as the line is meant, and otherwise the one that gains the most.
fn among_alike(
    solver: &Solver,
    parts: &[Position],
    left: bool,
    line: &str,
    made: Move,
    budget: &Budget,
) -> Move {
    let rules = solver.game().rules();
    if !rules.scores() && !rules.moves_again() {
        return made;
    }
    let listed = solver.first_moves(parts, left, LISTED, budget);
    let (moves, _) = listed.unwrap_or_default();
    let alike = moves
        .into_iter()
        .chain([made.clone()])
        .filter(|own| (own.part, &own.to) == (made.part, &made.to));
    let line = line.trim().replace("->", "→");
    let best = alike.max_by_key(|own| {
        (
            change(parts, own) == line,
            own.points.clone(),
            !own.is_again,
        )
    });
    best.unwrap_or(made)
}
