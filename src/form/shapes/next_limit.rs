//! Recognises a game of one heap in which each take sets the limit on the next.

use crate::form::{Atom, Condition, Domain, Form, Raiser, Term};
use crate::rules::{Expr, Game};

/// A move takes from 1 to `limit` tokens. After a take of t the limit is f(t), and f never falls.
pub(crate) struct NextLimit {
    /// The field that is the heap.
    pub(crate) heap: usize,
    /// It reads only the other field.
    pub(crate) limit: Expr,
    /// f, with the heap's field in place of t.
    pub(crate) next: Expr,
}

impl NextLimit {
    pub(crate) fn of(game: &Game) -> Option<NextLimit> {
        let rules = game.rules();
        let is_signed = rules.fields.iter().any(|field| field.signed);
        let is_plain = rules.is_numeric() && rules.has_grundy() && rules.requires.is_empty();
        if !is_plain || is_signed || rules.fields.len() != 2 {
            return None;
        }
        let form = Form::with_values(game, 0).ok()?;
        (0..2).find_map(|heap| NextLimit::with_heap(game, &form, heap))
    }

    fn with_heap(game: &Game, form: &Form, heap: usize) -> Option<NextLimit> {
        let [only] = &form.moves[..] else {
            return None;
        };
        if only.variables != [Domain::Integers] || !only.hazards.is_empty() {
            return None;
        }
        let variable = Atom::Variable(0);
        let take = Term::from(variable.clone());
        let size = Term::from(Atom::Field(heap));
        // The loop is respelled so that its variable is the take.
        let (slope, rest) = only.target()?[heap].linear_in(&variable)?;
        let taking = only.substitute(0, &(&(&size - &take) - &rest).times(&slope));
        let target = taking.target()?;
        let bounds = taking.bounds(0);
        let limits = bounds.highs.iter().filter(|high| **high != size);
        let limits: Vec<Term> = limits.cloned().collect();
        let is_take = target[heap] == &size - &take
            && bounds.lows == [Term::number(1)]
            && bounds.highs.contains(&size)
            && bounds.others.is_empty()
            && taking.conditions_at(None).next().is_none();
        if !is_take || limits.is_empty() {
            return None;
        }
        let limit = Term::least(limits);
        let other = Atom::Field(1 - heap);
        let set = &target[1 - heap];
        let reads_field = |term: &Term| term.has(&mut |atom| matches!(atom, Atom::Field(_)));
        if limit.reads(&Atom::Field(heap)) || reads_field(set) {
            return None;
        }
        let next = limit.substitute(&other, &set.substitute(&variable, &size));
        let is_positive = Condition::natural(size.plus(-1));
        let facts = form.positions.facts.with([is_positive]);
        let raiser = Raiser::new(game);
        facts
            .never_falls(&next, &Atom::Field(heap))
            .then(|| NextLimit {
                heap,
                limit: raiser.term(&limit),
                next: raiser.term(&next),
            })
    }
}
