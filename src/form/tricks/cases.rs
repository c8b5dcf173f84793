//! Moves that are split into cases, each of which has a simpler loop.

use super::draft::Draft;
use crate::form::{Atom, Condition, Move, Term};

/// The most cases that a move is split into at once.
const MOST_CASES: usize = 6;

/// Conditions of which one holds exactly where this one does. A product is zero where a factor is.
fn alternatives(condition: &Condition) -> Vec<Condition> {
    match condition {
        Condition::Any(cases) => cases.iter().flat_map(alternatives).collect(),
        Condition::Zero(term) if let [(factors, _)] = term.addends() => {
            let is_zero = |factor: &Atom| Condition::zero(factor.clone().into());
            factors.iter().map(is_zero).collect()
        }
        _ => vec![condition.clone()],
    }
}

/// `if A or B`, where each has an equation, is a move for each.
pub(super) fn by_equations(draft: &Draft<'_>) -> Option<Vec<Move>> {
    let has_equation = |case: &Condition| {
        let is_equation =
            |own: &Condition| matches!(own, Condition::Zero(_)) && own.last_variable().is_some();
        case.is_total() && case.clone().conjuncts().iter().any(is_equation)
    };
    draft.loop_conditions().find_map(|(condition, _)| {
        let cases = alternatives(condition);
        let of_case = |case: &Condition| draft.exchanged(condition, [case.clone()]);
        ((2..=MOST_CASES).contains(&cases.len()) && cases.iter().all(has_equation))
            .then(|| cases.iter().map(of_case).collect())
    })
}

/// `move i + x, max(m, x)`: a move for each of the two, whose targets lie along a line.
pub(super) fn by_extremes(draft: &Draft<'_>) -> Option<Vec<Move>> {
    let own = Atom::Variable(0);
    (draft.lowered.variables.len() == 1 && draft.is_long(0)).then_some(())?;
    let mut atoms = draft.lowered.target()?.iter().flat_map(Term::atoms);
    atoms.find_map(|atom| {
        let (terms, sign) = match atom {
            Atom::Min(terms) => (terms, 1),
            Atom::Max(terms) => (terms, -1),
            _ => return None,
        };
        let [first, second] = &terms[..] else {
            return None;
        };
        let first_wins = Condition::natural((second - first).times(&sign.into()));
        first_wins.as_bound(0).filter(|_| first_wins.is_total())?;
        first.linear_in(&own)?;
        let case = |winner: &Term, condition: Condition| {
            let settle = |other: &Atom| (other == atom).then(|| winner.clone());
            draft.lowered.replace(&settle).guarded([condition])
        };
        Some(vec![
            case(first, first_wins.clone()),
            case(second, first_wins.not()),
        ])
    })
}
