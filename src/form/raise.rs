//! From terms and conditions back to syntax trees, for the printer, the JIT and the emitter.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{Atom, Condition, Domain, Facts, Hazard, Move, Stage, Target, Term};
use crate::arrange::Arrange;
use crate::rules::{
    Binder, Builtin, Clause, Cmp, Expr, Game, Kind, Op, Part, Rule, Slot, Span, Value, limits,
};

/// Raises terms in which the variables of a move have the slots from this one on.
#[derive(Clone, Copy)]
pub(crate) struct Raiser {
    first_slot: Slot,
}

fn number(number: BigInt) -> Expr {
    Value::from(number).into()
}

fn binder(name: String, slot: Slot) -> Binder {
    let span = Span::NOWHERE;
    Binder::One { name, slot, span }
}

impl Raiser {
    pub(crate) fn new(game: &Game) -> Raiser {
        let first_slot = game.rules().slots;
        Raiser { first_slot }
    }

    pub(super) fn slot(self, variable: usize) -> Slot {
        self.first_slot + variable
    }

    pub(crate) fn term(self, term: &Term) -> Expr {
        let constant = (Vec::new(), term.constant());
        let addends = term.varying().iter().chain([&constant]);
        let mut addends: Vec<_> = addends.filter(|(_, factor)| !factor.is_zero()).collect();
        addends.arrange_by(|(monomial, factor)| (monomial.is_empty(), factor.is_negative()));
        // `3 - n` reads better than `0 - n + 3`.
        if addends.first().is_some_and(|first| first.1.is_negative()) && constant.1.is_positive() {
            addends.rotate_right(1);
        }
        let mut sum: Option<Expr> = None;
        for (monomial, factor) in addends {
            let is_shown = !factor.abs().is_one() || monomial.is_empty();
            let shown = is_shown.then(|| number(factor.abs()));
            let atoms = monomial.iter().map(|atom| self.atom(atom));
            let factors = shown.into_iter().chain(atoms);
            let product = factors.reduce(|a, b| a.binary(Op::Mul, b));
            let product = product.unwrap_or(1.into());
            sum = Some(match (sum, factor.is_negative()) {
                (None, false) => product,
                (None, true) if monomial.is_empty() => number(factor.clone()),
                (None, true) => Expr::from(0).binary(Op::Sub, product),
                (Some(sum), false) => sum.binary(Op::Add, product),
                (Some(sum), true) => sum.binary(Op::Sub, product),
            });
        }
        sum.unwrap_or(0.into())
    }

    pub(crate) fn terms(self, terms: &[Term]) -> Vec<Expr> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn atom(self, atom: &Atom) -> Expr {
        let one = |term: &Term| limits::deeper(|| self.term(term));
        let both = |pair: &[Term; 2]| Box::new(pair.each_ref().map(one));
        let chain = |terms: &[Term], link: &dyn Fn(Expr, Expr) -> Expr| {
            terms[1..].iter().map(one).fold(one(&terms[0]), link)
        };
        Expr::from(match atom {
            Atom::Field(index) => Kind::Field(*index),
            Atom::Param(index) => Kind::Param(*index),
            Atom::Variable(index) => Kind::Local(self.slot(*index)),
            Atom::Item(slot) => Kind::Local(*slot),
            Atom::Left => Kind::Mover(true),
            Atom::Fact(fact) => Kind::Fact(*fact),
            Atom::FactAt(fact, terms) => Kind::FactAt(*fact, self.terms(terms)),
            Atom::Constant(value) => Kind::Const(value.clone()),
            Atom::Quotient(pair) => Kind::Binary(Op::Div, both(pair)),
            Atom::Remainder(pair) => Kind::Binary(Op::Mod, both(pair)),
            Atom::Operation(op, pair) => Kind::Binary(*op, both(pair)),
            Atom::Min(terms) => chain(terms, &|a, b| Expr::call(Builtin::Min, [a, b])).kind,
            Atom::Max(terms) => chain(terms, &|a, b| Expr::call(Builtin::Max, [a, b])).kind,
            Atom::Bits(op, terms) => chain(terms, &|a, b| a.binary(*op, b)).kind,
            Atom::Choice(condition, [yes, no]) => match [yes.as_i64(), no.as_i64()] {
                [Some(1), Some(0)] => self.condition(condition).kind,
                [Some(0), Some(1)] => self.condition(&condition.not()).kind,
                _ => one(yes).when(self.condition(condition), one(no)).kind,
            },
            Atom::Call(builtin, terms) => Kind::Call(*builtin, self.terms(terms)),
            Atom::Def(index, terms) => Kind::Def(*index, self.terms(terms)),
            Atom::Range(pair) => Kind::Range(both(pair)),
            Atom::List(terms) => Kind::List(self.terms(terms)),
            Atom::Index(pair) => Kind::Index(both(pair)),
            Atom::FromEnd(index) => Kind::FromEnd(Box::new(one(index))),
            Atom::Slice(list, bounds) => {
                let bounds = bounds.each_ref().map(|bound| bound.as_ref().map(one));
                Kind::Slice(Box::new(one(list)), Box::new(bounds))
            }
            Atom::Each(each) => {
                let clauses = each.stages.iter().map(|stage| match stage {
                    Stage::For(slot, list) => {
                        Clause::For(binder(format!("item{slot}"), *slot), one(list))
                    }
                    Stage::If(condition) => Clause::If(self.condition(condition)),
                });
                Kind::Each {
                    item: Box::new(one(&each.item)),
                    clauses: clauses.collect(),
                    bare: each.is_lazy,
                }
            }
        })
    }

    /// An expression whose value is 1 or 0.
    pub(crate) fn condition(self, condition: &Condition) -> Expr {
        let not = |expr: Expr| Expr::from(Kind::Not(Box::new(expr)));
        let each = |part: &Condition| limits::deeper(|| self.condition(part));
        let against_zero = |term: &Term, comparison: Cmp| {
            let gains = term.map_coefficients(|number| number.max(&BigInt::ZERO).clone());
            self.term(&gains)
                .compare(comparison, self.term(&(&gains - term)))
        };
        match condition {
            Condition::Natural(term) => against_zero(term, Cmp::Ge),
            Condition::Zero(term) => against_zero(term, Cmp::Eq),
            Condition::Compare(comparison, [a, b]) => {
                self.term(a).compare(*comparison, self.term(b))
            }
            Condition::Holds(term) => not(not(self.term(term))),
            Condition::Not(inner) => match &**inner {
                Condition::Zero(term) => against_zero(term, Cmp::Ne),
                _ => not(each(inner)),
            },
            Condition::All(parts) => parts.iter().map(each).reduce(Expr::and).unwrap_or(1.into()),
            Condition::Any(parts) => parts.iter().map(each).reduce(Expr::or).unwrap_or(0.into()),
        }
    }

    /// A condition that holds wherever it has a value, and fails exactly where the hazard does.
    /// `None` for a hazard that is no operation, or that lies inside a loop.
    pub(super) fn probe(self, hazard: &Hazard) -> Option<Expr> {
        let operation = hazard.operation.as_ref()?;
        if hazard.has(&mut |atom| matches!(atom, Atom::Variable(_))) {
            return None;
        }
        let probe = self.term(operation).compare(Cmp::Eq, self.term(operation));
        Some(match hazard.path.as_truth() {
            Some(true) => probe,
            _ => self.condition(&hazard.path.not()).or(probe),
        })
    }
}

impl Move {
    /// A rule with the same moves, in a game with [`Move::variables`] more slots. `None` if the move
    /// has hazards, or if the new order of its conditions could bring in an error: then the rule as
    /// it is written is the one to evaluate.
    pub(crate) fn raise(&self, game: &Game, facts: &Facts) -> Option<Rule> {
        if !self.hazards.is_empty() {
            return None;
        }
        let rule = self.rule(game)?;
        let again = Move::as_written(game, facts, &rule).ok()?;
        again.hazards.is_empty().then_some(rule)
    }

    /// A rule with the same moves, at the positions where neither has an error.
    pub(super) fn rule(&self, game: &Game) -> Option<Rule> {
        let raiser = Raiser::new(game);
        let test = |condition: &Condition| Clause::If(raiser.condition(condition));
        let mut clauses: Vec<Clause> = self.conditions_at(None).map(test).collect();
        for (index, domain) in self.variables.iter().enumerate() {
            let binder = binder(game.fresh_name(&format!("turn{index}")), raiser.slot(index));
            let (list, others) = match domain {
                Domain::Items(list) => (list.clone(), self.conditions_at(Some(index)).collect()),
                Domain::Integers => {
                    let bounds = self.bounds(index);
                    (Atom::Range(bounds.ends()?).into(), bounds.others)
                }
            };
            clauses.push(Clause::For(binder, raiser.term(&list)));
            clauses.extend(others.into_iter().map(test));
        }
        let parts = self.parts.iter().map(|part| match part {
            Target::Fields(fields) => Part::Fields(raiser.terms(fields)),
            Target::Tuple(tuple) => Part::Tuple(raiser.term(tuple)),
            Target::Spread(list) => Part::Spread(raiser.term(list)),
        });
        Some(Rule {
            parts: parts.collect(),
            score: self.score.as_ref().map(|score| raiser.term(score)),
            is_again: false,
            clauses,
            span: self.span,
        })
    }
}
