//! A rule as "there are variables: guard → parts".

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::lower::{Lowerer, Lowering};
use super::sorts::Sort;
use super::{Atom, Condition, Facts, Hazard, Term};
use crate::arrange::Arrange;
use crate::rules::{Clause, Field, FieldKind, Game, Part, Rule, Span};

/// What a variable of a move ranges over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Domain {
    /// All integers. Its bounds are in the guard.
    Integers,
    Items(Term),
}

/// One position that a move leaves, or a list of them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Target {
    Fields(Vec<Term>),
    /// One term that gives a tuple of the fields.
    Tuple(Term),
    Spread(Term),
}

impl Target {
    pub(crate) fn terms(&self) -> &[Term] {
        match self {
            Target::Fields(fields) => fields,
            Target::Tuple(term) | Target::Spread(term) => std::slice::from_ref(term),
        }
    }

    fn terms_mut(&mut self) -> &mut [Term] {
        match self {
            Target::Fields(fields) => fields,
            Target::Tuple(term) | Target::Spread(term) => std::slice::from_mut(term),
        }
    }
}

/// From a position, for all values of the variables that meet the guard, there is a move to the
/// parts, if each is a position. The guard already says that numeric fields are not negative.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub(crate) variables: Vec<Domain>,
    pub(crate) guard: Vec<Condition>,
    pub(crate) parts: Vec<Target>,
    pub(crate) score: Option<Term>,
    /// The item of each loop of the rule as it is written.
    pub(super) items: Vec<Term>,
    /// Where the rule may have an error. The rest describes only the positions that have none.
    pub(crate) hazards: Vec<Hazard>,
    /// Where the rule is written.
    pub(crate) span: Span,
}

/// The conditions whose last variable is a given one, solved for it where they are linear.
pub(crate) struct Bounds<'a> {
    pub(crate) lows: Vec<Term>,
    pub(crate) highs: Vec<Term>,
    pub(crate) others: Vec<&'a Condition>,
}

impl Bounds<'_> {
    /// The least and the greatest value.
    pub(crate) fn ends(&self) -> Option<[Term; 2]> {
        let is_bounded = !self.lows.is_empty() && !self.highs.is_empty();
        is_bounded.then(|| {
            let low = Term::greatest(self.lows.clone());
            [low, Term::least(self.highs.clone())]
        })
    }
}

impl Condition {
    /// The innermost variable of a move that it reads.
    pub(crate) fn last_variable(&self) -> Option<usize> {
        let mut last = None;
        self.has(&mut |atom| {
            if let Atom::Variable(index) = atom {
                last = last.max(Some(*index));
            }
            false
        });
        last
    }

    /// It as `slope × variable + rest >= 0`, with a slope other than zero.
    pub(super) fn as_bound(&self, variable: usize) -> Option<(BigInt, Term)> {
        let Condition::Natural(term) = self else {
            return None;
        };
        let (slope, rest) = term.linear_in(&Atom::Variable(variable))?;
        (!slope.is_zero()).then_some((slope, rest))
    }
}

impl Move {
    /// The rule with its loops as they are written.
    pub(super) fn as_written(game: &Game, facts: &Facts, rule: &Rule) -> Lowering<Move> {
        let mut lowerer = Lowerer::new(game, facts);
        let mut variables = Vec::new();
        for clause in &rule.clauses {
            match clause {
                Clause::If(condition) => {
                    let condition = lowerer.condition(condition)?;
                    lowerer.path.push(condition);
                }
                Clause::Let(binder, value) => {
                    let value = lowerer.term(value)?;
                    lowerer.bind(binder, value);
                }
                Clause::For(binder, list) => {
                    let list = lowerer.enter_loop(Atom::Variable(variables.len()), binder, list)?;
                    variables.push(match lowerer.range_ends(&list) {
                        Some(_) => Domain::Integers,
                        None => Domain::Items(list),
                    });
                }
            }
        }
        let parts = rule
            .parts
            .iter()
            .map(|part| lower_part(&mut lowerer, game, part));
        let parts: Vec<Target> = parts.collect::<Lowering<_>>()?;
        for part in &parts {
            let Target::Fields(terms) = part else {
                continue;
            };
            for (field, term) in game.rules().fields.iter().zip(terms) {
                if is_natural_number(field) && lowerer.sorts.are_integers([term]) {
                    lowerer.path.push(Condition::natural(term.clone()));
                }
            }
        }
        let score = rule.score.as_ref().map(|score| lowerer.term(score));
        let score = score.transpose()?;
        let is_integer = lowerer.sorts.are_integers(&score);
        lowerer.demand(Condition::truth(is_integer), None, rule.span);
        let items = (0..variables.len()).map(|index| Atom::Variable(index).into());
        Ok(Move {
            items: items.collect(),
            variables,
            guard: Condition::all(lowerer.path).conjuncts(),
            parts,
            score,
            hazards: lowerer.hazards,
            span: rule.span,
        })
    }

    /// The fields of its target, if it leaves one position and names each of them.
    pub(crate) fn target(&self) -> Option<&[Term]> {
        match &self.parts[..] {
            [Target::Fields(fields)] => Some(fields),
            _ => None,
        }
    }

    /// The conditions whose last variable is this one, or that read none.
    pub(crate) fn conditions_at(&self, last: Option<usize>) -> impl Iterator<Item = &Condition> {
        let conditions = self.guard.iter();
        conditions.filter(move |condition| condition.last_variable() == last)
    }

    pub(crate) fn bounds(&self, variable: usize) -> Bounds<'_> {
        let mut bounds = Bounds {
            lows: Vec::new(),
            highs: Vec::new(),
            others: Vec::new(),
        };
        for condition in self.conditions_at(Some(variable)) {
            match condition.as_bound(variable) {
                Some((slope, rest)) if slope.is_positive() => {
                    bounds.lows.push(-&rest.divided(&slope));
                }
                Some((slope, rest)) => bounds.highs.push(rest.divided(&-slope)),
                None => bounds.others.push(condition),
            }
        }
        bounds
    }

    /// See [`Term::replace`].
    pub(super) fn replace(&self, change: &dyn Fn(&Atom) -> Option<Term>) -> Move {
        let mut replaced = self.clone();
        let guard = self.guard.iter().map(|condition| condition.replace(change));
        replaced.guard = Condition::all(guard).conjuncts();
        let lists = replaced.variables.iter_mut().filter_map(|own| match own {
            Domain::Items(list) => Some(list),
            Domain::Integers => None,
        });
        let fields = replaced.parts.iter_mut().flat_map(Target::terms_mut);
        let others = replaced.score.iter_mut().chain(&mut replaced.items);
        for term in lists.chain(fields).chain(others) {
            *term = term.replace(change);
        }
        for hazard in &mut replaced.hazards {
            hazard.path = hazard.path.replace(change);
            hazard.needs = hazard.needs.replace(change);
            hazard.operation = hazard.operation.as_ref().map(|term| term.replace(change));
        }
        replaced
    }

    pub(super) fn substitute(&self, variable: usize, value: &Term) -> Move {
        self.replace(&|atom| (*atom == Atom::Variable(variable)).then(|| value.clone()))
    }

    /// All that makes it the move it is, for comparing and sorting.
    pub(super) fn meaning(&self) -> impl Ord + std::fmt::Debug + '_ {
        let mut guard = Vec::from_iter(&self.guard);
        guard.arrange();
        (&self.parts, &self.variables, guard, &self.score)
    }
}

pub(super) fn is_natural_number(field: &Field) -> bool {
    field.kind == FieldKind::Number && !field.signed
}

fn lower_part(lowerer: &mut Lowerer<'_>, game: &Game, part: &Part) -> Lowering<Target> {
    let fields = &game.rules().fields;
    let span = part.exprs()[0].span;
    let mut terms = lowerer.terms(part.exprs())?;
    if !matches!(part, Part::Fields(_)) {
        let term = terms.remove(0);
        match (part, term.items()) {
            (Part::Tuple(_), Some(items)) if items.len() == fields.len() => terms = items,
            (Part::Spread(_), _)
                if matches!(&fields[..], [only] if only.kind == FieldKind::Number)
                    && lowerer.sorts.of(&term) == Sort::Integers =>
            {
                return Ok(Target::Spread(term));
            }
            _ => {
                // Nothing is known of how many items it has.
                lowerer.demand(Condition::NEVER, None, span);
                return Ok(match part {
                    Part::Tuple(_) => Target::Tuple(term),
                    _ => Target::Spread(term),
                });
            }
        }
    }
    let fits = fields.iter().zip(&terms).all(|(field, term)| {
        let wanted = match field.kind {
            FieldKind::Number => Sort::Integer,
            FieldKind::List | FieldKind::Bag => Sort::Integers,
            FieldKind::Text => Sort::Text,
            // No sort says what the items of such a field are, or that its rows have one length.
            FieldKind::Grid | FieldKind::ListOf(_) | FieldKind::BagOf(_) => return false,
        };
        lowerer.sorts.of(term) == wanted
    });
    lowerer.demand(Condition::truth(fits), None, span);
    Ok(Target::Fields(terms))
}
