//! Recognises games of two fields that play the same when the two are swapped.

use crate::form::{Atom, Condition, Form, Move, Target, Term};
use crate::rules::Game;

fn swap(atom: &Atom) -> Option<Term> {
    match atom {
        Atom::Field(index) => Some(Atom::Field(1 - index).into()),
        _ => None,
    }
}

fn swapped(lowered: &Move) -> Option<Move> {
    let mut swapped = lowered.replace(&swap);
    for part in &mut swapped.parts {
        let Target::Fields(fields) = part else {
            return None;
        };
        fields.reverse();
    }
    Some(swapped)
}

/// Whether the value at `a, b` is that at `b, a`, there is no error, and no move raises a field.
pub(crate) fn is_mirrored(game: &Game) -> bool {
    let rules = game.rules();
    let has_pair = matches!(&rules.fields[..], [a, b] if a.signed == b.signed);
    let Some(Ok(form)) = has_pair.then(|| Form::with_values(game, 16)) else {
        return false;
    };
    let facts = &form.positions.facts;
    let is_listed = |own: &Move| {
        let mut moves = form.moves.iter();
        moves.any(|listed| listed.meaning() == own.meaning())
    };
    let has_twin = |lowered: &Move| {
        swapped(lowered).is_some_and(|twin| twin.normalised(facts, 0).iter().all(is_listed))
    };
    let requires = form.positions.requires.iter().map(|own| own.value.clone());
    let endings = form.endings.iter().map(|own| own.value.clone());
    let mut conditions = endings.chain([Condition::all(requires)]);
    form.hazards().next().is_none()
        && conditions.all(|condition| condition.replace(&swap) == condition)
        && form.moves.iter().all(has_twin)
        && form
            .moves
            .iter()
            .all(|own| super::reverse::only_lowers(own, facts))
}
