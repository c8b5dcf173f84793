//! Recognises a game whose one rule takes from 1 to f(n) tokens, where each further token adds 0 or
//! 1 to f(n).

use super::line::Line;
use crate::form::{Atom, Condition, Form, Hazard, Raiser, Term};
use crate::rules::{Expr, Game, Kind, operators};

/// The most that a move can take. It may depend on the other fields, which no move changes.
pub(crate) struct TakeLimit {
    /// The field that is the heap.
    pub(crate) axis: usize,
    /// The limit, as a term and as an expression. It lies between 0 and the heap.
    limit: Term,
    expr: Expr,
    /// Operations on the other fields that may have no value.
    risks: Vec<Expr>,
}

impl TakeLimit {
    pub(crate) fn of(game: &Game) -> Option<TakeLimit> {
        let rules = game.rules();
        let is_signed = rules.fields.iter().any(|field| field.signed);
        if !rules.is_numeric() || !rules.has_grundy() || is_signed || rules.moves.len() != 1 {
            return None;
        }
        let form = Form::with_values(game, 0).ok()?;
        let [only] = &form.moves[..] else {
            return None;
        };
        let line = Line::of(only)?;
        let axis = line.direction.iter().position(|&step| step != 0)?;
        let heap = Atom::Field(axis);
        let size = Term::from(heap.clone());
        let is_in_place = |(at, field): (usize, &Term)| {
            let expected = if at == axis {
                Atom::Variable(0)
            } else {
                Atom::Field(at)
            };
            field.as_atom() == Some(&expected)
        };
        let mut requires = form.positions.requires.iter();
        let is_plain = only.target()?.iter().enumerate().all(is_in_place)
            && line.conditions.is_empty()
            && line.highs == [size.plus(-1)]
            && requires.all(|own| own.hazards.is_empty() && !own.value.reads(&heap));
        // An error is allowed only if it strikes at every size of the heap, or at none.
        let is_uniform = |hazard: &Hazard| {
            hazard.path == Condition::ALWAYS && !hazard.has(&mut |atom| *atom == heap)
        };
        if !is_plain || !only.hazards.iter().all(is_uniform) {
            return None;
        }
        let needs = only.hazards.iter().map(|hazard| hazard.needs.clone());
        let facts = form.positions.facts.with(needs);
        let mut limits: Vec<Term> = line.lows.iter().map(|low| &size - low).collect();
        let is_gentle = |limit: &Term| facts.gain(limit, &heap).is_within(0, 1);
        if !limits.iter().all(is_gentle) {
            return None;
        }
        limits.push(size);
        let limit = Term::least(limits);
        let raiser = Raiser::new(game);
        let risks = only.hazards.iter().map(|hazard| {
            raiser.probe(hazard)?;
            Some(raiser.term(hazard.operation.as_ref()?))
        });
        let found = TakeLimit {
            axis,
            expr: raiser.term(&Term::greatest(vec![Term::number(0), limit.clone()])),
            limit,
            risks: risks.collect::<Option<_>>()?,
        };
        let is_quick = found.risks.iter().chain([&found.expr]).all(is_computable);
        is_quick.then_some(found)
    }

    /// Whether a move can always take all, as in Nim.
    pub(crate) fn is_whole_heap(&self) -> bool {
        self.limit.as_atom() == Some(&Atom::Field(self.axis))
    }

    /// `None` on overflow, and where the rule has an error.
    pub(crate) fn at(&self, fields: &[i64]) -> Option<i64> {
        for risk in &self.risks {
            value(risk, fields)?;
        }
        value(&self.expr, fields)
    }

    /// The limit, if it is a positive number wherever the heap is large enough.
    pub(crate) fn constant(&self) -> Option<i64> {
        let Some(Atom::Min(limits)) = self.limit.as_atom() else {
            return None;
        };
        let [most, _heap] = &limits[..] else {
            return None;
        };
        most.as_i64()
            .filter(|&most| most > 0 && self.risks.is_empty())
    }

    /// The limit in the names of the game.
    pub(crate) fn expr(&self) -> &Expr {
        &self.expr
    }
}

/// Whether [`value`] knows all its operations.
fn is_computable(expr: &Expr) -> bool {
    !expr.has(&mut |kind| match kind {
        Kind::Const(value) => value.as_i64().is_none(),
        Kind::Call(builtin, arguments) => builtin.small(&vec![1; arguments.len()]).is_none(),
        _ => !matches!(kind, Kind::Field(_) | Kind::Binary(..)),
    })
}

/// The recurrence asks for millions of limits, so they are worked out in machine words.
fn value(expr: &Expr, fields: &[i64]) -> Option<i64> {
    let of = |operand| value(operand, fields);
    match &expr.kind {
        Kind::Field(index) => Some(fields[*index]),
        Kind::Binary(op, operands) => operators::small(*op, of(&operands[0])?, of(&operands[1])?),
        Kind::Call(builtin, all) if all.len() == 1 => builtin.small(&[of(&all[0])?]),
        Kind::Call(builtin, all) => builtin.small(&[of(&all[0])?, of(&all[1])?]),
        _ => expr.number(),
    }
}
