//! Values for people, and the addition that explains an answer.

use super::columns;
use super::text::{change, origin, side_name};
use crate::exact::Outcome;
use crate::message::say;
use crate::rules::{Game, Position, brief, joined};
use crate::solver::{Answer, Mixed, Player, ShownTerm};
use crate::value::canonical::Canonical;

/// The most bytes of a value that stands among other text.
const SHORT: usize = 2000;

/// `None` if it is too long to read.
pub(crate) fn short_text(value: &Canonical) -> Option<String> {
    value.text_within(SHORT)
}

/// The same, with a mark in place of one that is too long.
pub(crate) fn short_or_elided(value: &Canonical) -> String {
    value.elided_past(SHORT)
}

fn shown(value: &Canonical) -> String {
    brief(short_or_elided(value))
}

fn named((game, part): (&Game, &Position)) -> String {
    format!("{} {}", game.source().name, brief(part))
}

/// A sum of different games, with the name of each part's game.
pub(crate) fn named_parts(sum: &Mixed) -> String {
    match sum.parts().count() {
        ..=12 => joined(sum.parts().map(named), " + "),
        count => say!(
            "many-parts",
            first = joined(sum.parts().take(8).map(named), " + "),
            count
        ),
    }
}

/// The value of each term, their sum, and what follows from it. `label` names a part.
pub(super) fn addition(
    answer: &Answer,
    mover: Player,
    label: &dyn Fn(usize) -> String,
) -> Vec<String> {
    let Some(addition) = &answer.addition else {
        return Vec::new();
    };
    let term = |ShownTerm { part, piece, value }: &ShownTerm| match piece {
        Some(piece) => (
            say!("piece-of", piece = piece + 1, part = label(*part)),
            shown(value),
        ),
        None => (label(*part), shown(value)),
    };
    let total = answer.value.clone().or_else(|| {
        Some(Canonical::nimber(
            answer.grundy.as_ref()?.big()?.try_into().ok()?,
        ))
    });
    let mut rows = Vec::from_iter(addition.terms.iter().map(term));
    let more = addition.count - rows.len();
    rows.extend((more > 0).then(|| (say!("and-more", count = more), String::new())));
    rows.extend(total.iter().map(|total| (say!("their-sum"), shown(total))));
    let mut lines = Vec::new();
    if addition.count > 1 {
        let width = rows
            .iter()
            .map(|row| columns::width(&row.0))
            .max()
            .unwrap_or(0);
        lines.push(say!("values-add"));
        lines.extend(rows.iter().map(|(name, value)| {
            format!("  {}  {value}", columns::right(name, width))
                .trim_end()
                .to_owned()
        }));
    }
    lines.extend(
        total
            .iter()
            .map(|total| say!("value-decides", value = shown(total), class = total.class())),
    );
    if let Some([mean, temperature]) = &addition.estimate {
        let winner = if answer.outcome == Outcome::First {
            mover
        } else {
            mover.other()
        };
        lines.push(say!(
            "estimate-decides",
            mean,
            temperature,
            side = side_name(winner)
        ));
    }
    lines
}

/// What the winning move does to the value.
pub(super) fn change_of_value(answer: &Answer, mover: Player) -> Option<String> {
    let addition = answer.addition.as_ref()?;
    let [before, after] = addition.change.as_ref()?.each_ref().map(shown);
    let side = side_name(mover);
    let bound = if mover == Player::Left {
        "least"
    } else {
        "most"
    };
    Some(match &addition.after {
        Some(_) if addition.count == 1 => say!("move-leaves-value", after, bound, side),
        Some(total) => say!(
            "move-changes-sum",
            before,
            after,
            total = shown(total),
            bound,
            side
        ),
        None => say!("move-changes-term", before, after, side),
    })
}

pub(crate) fn explain_mixed(sum: &Mixed, mover: Player, answer: &Answer) -> String {
    let parts = Vec::from_iter(sum.parts());
    let mut lines = addition(answer, mover, &|part| named(parts[part]));
    if lines.is_empty() {
        lines.extend(
            answer
                .pattern
                .iter()
                .map(|pattern| say!("in-this-game", pattern)),
        );
    }
    if let Some(best) = &answer.best_move {
        let positions = Vec::from_iter(parts.iter().map(|(_, part)| (*part).clone()));
        let origin = say!(
            "line-of-game",
            name = parts[best.part].0.source().name,
            origin = origin(best)
        );
        lines.push(say!(
            "mixed-move",
            change = change(&positions, best),
            origin
        ));
        lines.extend(change_of_value(answer, mover));
    }
    joined(lines.iter().map(|line| format!("{line}\n")), "")
}
