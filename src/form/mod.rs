//! The rules lowered to one normal form, one analysis of it, and the shapes that are read from it.
//!
//! A rule becomes a [`Move`]: "there are variables: guard → parts", over polynomial [`Term`]s. Normal
//! forms forget where evaluation fails, so that is kept beside them as [`Hazard`]s.

mod analysis;
mod atom;
mod condition;
mod elimination;
mod loops;
mod lower;
mod moves;
mod raise;
mod shapes;
mod sorts;
mod specialise;
mod term;
#[cfg(test)]
mod tests;
mod tricks;

use std::ops::RangeInclusive;

use num_bigint::BigInt;

pub(crate) use analysis::Facts;
pub(crate) use atom::{Atom, Comprehension, Stage};
pub(crate) use condition::Condition;
pub(crate) use moves::{Domain, Move, Target};
pub(crate) use raise::Raiser;
#[cfg(test)]
pub(crate) use shapes::Take;
#[cfg(any(test, feature = "jit"))]
pub(crate) use shapes::reverse_loops;
#[cfg(feature = "jit")]
pub(crate) use shapes::{Gain, Segment, is_mirrored};
pub(crate) use shapes::{HeapRules, Mark, NextLimit, Rook, Shift, Split, TakeLimit, clip, shifts};
pub(crate) use specialise::{fold, fold_constants, range_ends, specialise};
pub(crate) use term::Term;
pub(crate) use tricks::{Quickened, quicken};

use crate::rules::{Expr, FieldKind, Game, Rule, Rules, Span};
use lower::Lowerer;

/// An expression passes the limits on size, once its `let`s and `def`s are written out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge(pub(crate) Span);

/// A place where evaluation may fail. It cannot, unless `path` holds and `needs` does not.
#[derive(Clone, Debug)]
pub(crate) struct Hazard {
    pub(crate) span: Span,
    /// What holds whenever evaluation comes here.
    pub(crate) path: Condition,
    pub(crate) needs: Condition,
    /// What is evaluated, if it is a term and stands in no comprehension.
    operation: Option<Term>,
}

impl Hazard {
    pub(crate) fn has(&self, test: &mut dyn FnMut(&Atom) -> bool) -> bool {
        self.path.has(test)
            || self.needs.has(test)
            || self.operation.as_ref().is_some_and(|term| term.has(test))
    }

    /// The same, whether or not a loop comes to it.
    fn before_loops(&self) -> Hazard {
        let mut path = self.path.clone().conjuncts();
        path.retain(|own| own.last_variable().is_none());
        Hazard {
            path: Condition::all(path),
            ..self.clone()
        }
    }
}

/// A term or a condition, which is the value of its expression wherever no hazard strikes.
#[derive(Clone, Debug)]
pub(crate) struct Lowered<T> {
    pub(crate) value: T,
    pub(crate) hazards: Vec<Hazard>,
    /// Where the expression is written.
    pub(crate) span: Span,
}

/// The positions of a game, and the means to lower what is evaluated at them.
#[derive(Clone, Debug)]
pub(crate) struct Positions {
    game: Game,
    /// The `require` lines.
    pub(crate) requires: Vec<Lowered<Condition>>,
    /// What holds at every position: the signs of the fields, and the `require` lines.
    pub(crate) facts: Facts,
}

impl Positions {
    pub(crate) fn of(game: &Game) -> Result<Positions, TooLarge> {
        let fields = game.rules().fields.iter().enumerate();
        let natural = fields.filter(|(_, field)| moves::is_natural_number(field));
        let signs = natural.map(|(index, _)| Condition::natural(Atom::Field(index).into()));
        let mut positions = Positions {
            game: game.clone(),
            requires: Vec::new(),
            facts: Facts::default().with(signs),
        };
        for require in &game.rules().requires {
            let require = positions.condition(require)?;
            positions.facts = positions.facts.with(require.value.clone().conjuncts());
            positions.requires.push(require);
        }
        Ok(positions)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn term(&self, expr: &Expr) -> Result<Lowered<Term>, TooLarge> {
        self.lowered(expr, |lowerer| lowerer.term(expr))
    }

    /// That the expression counts as true.
    pub(crate) fn condition(&self, expr: &Expr) -> Result<Lowered<Condition>, TooLarge> {
        self.lowered(expr, |lowerer| lowerer.condition(expr))
    }

    fn lowered<T>(
        &self,
        expr: &Expr,
        lower: impl FnOnce(&mut Lowerer<'_>) -> Result<T, TooLarge>,
    ) -> Result<Lowered<T>, TooLarge> {
        let mut lowerer = Lowerer::new(&self.game, &self.facts);
        Ok(Lowered {
            value: lower(&mut lowerer)?,
            hazards: lowerer.hazards,
            span: expr.span,
        })
    }

    /// A rule in normal form, with loops of up to `unroll` turns in all written out.
    pub(crate) fn moves(&self, rule: &Rule, unroll: usize) -> Result<Vec<Move>, TooLarge> {
        let written = Move::as_written(&self.game, &self.facts, rule)?;
        Ok(written.normalised(&self.facts, unroll))
    }
}

/// All the rules of a game, lowered.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) positions: Positions,
    /// Each move once, in an order that does not depend on the order of the rules.
    pub(crate) moves: Vec<Move>,
    /// The condition of each `last mover` line.
    pub(crate) endings: Vec<Lowered<Condition>>,
}

impl Form {
    /// With the params as symbols, and loops of up to `unroll` turns written out.
    pub(crate) fn of(game: &Game, unroll: usize) -> Result<Form, TooLarge> {
        let positions = Positions::of(game)?;
        let mut moves = Vec::new();
        for rule in &game.rules().moves {
            moves.extend(positions.moves(rule, unroll)?);
        }
        moves.sort_by(|a, b| a.meaning().cmp(&b.meaning()));
        moves.dedup_by(|later, first| {
            later.hazards.is_empty() && later.meaning() == first.meaning()
        });
        let endings = game.rules().endings.iter();
        let endings = endings.map(|ending| positions.condition(&ending.condition));
        Ok(Form {
            endings: endings.collect::<Result<_, _>>()?,
            positions,
            moves,
        })
    }

    /// With the params' values put in.
    pub(crate) fn with_values(game: &Game, unroll: usize) -> Result<Form, TooLarge> {
        Form::of(&specialise(game, unroll), unroll)
    }

    /// Every place where play may have an error.
    pub(crate) fn hazards(&self) -> impl Iterator<Item = &Hazard> {
        let conditions = self.positions.requires.iter().chain(&self.endings);
        let of_moves = self.moves.iter().flat_map(|one| &one.hazards);
        of_moves.chain(conditions.flat_map(|condition| &condition.hazards))
    }
}

/// The game with its moves in normal form, so that what is read from them does not depend on their
/// spelling. `None` if one of them may have an error.
pub(crate) fn normally_spelled(game: &Game) -> Option<Game> {
    let form = Form::of(game, 0).ok()?;
    let raised = |one: &Move| one.raise(game, &form.positions.facts);
    let variables = form.moves.iter().map(|one| one.variables.len()).max()?;
    Some(game.with_rules(Rules {
        moves: form.moves.iter().map(raised).collect::<Option<_>>()?,
        slots: game.rules().slots + variables,
        ..game.rules().clone()
    }))
}

/// Whether two expressions have the same normal form under the game's params, and neither can
/// fail. If so they have the same value at every position.
pub(crate) fn same_formula(game: &Game, first: &Expr, second: &Expr) -> bool {
    let Ok(positions) = Positions::of(&specialise(game, 0)) else {
        return false;
    };
    let normal_form = |expr: &Expr| {
        let lowered = positions.term(&fold(game, expr)).ok()?;
        lowered.hazards.is_empty().then_some(lowered.value)
    };
    normal_form(first).is_some_and(|first| Some(first) == normal_form(second))
}

/// For each field, a range that covers every position at which the extra condition can hold; it is
/// empty if that cannot hold. `None` for a field that is no number, or is not bounded on both sides.
pub(crate) fn bounding_ranges(
    game: &Game,
    extra_condition: Option<&Expr>,
) -> Vec<Option<RangeInclusive<BigInt>>> {
    let fields = &game.rules().fields;
    let Ok(positions) = Positions::of(&specialise(game, 0)) else {
        return vec![None; fields.len()];
    };
    let extra = extra_condition.and_then(|extra| positions.condition(&fold(game, extra)).ok());
    let facts = positions.facts.with(extra.map(|extra| extra.value));
    let range = |(index, field): (usize, &crate::rules::Field)| {
        if field.kind != FieldKind::Number {
            return None;
        }
        match facts.range(&Atom::Field(index).into()) {
            Some(range) => Some(range.low?..=range.high?),
            None => Some(BigInt::from(1)..=BigInt::ZERO),
        }
    };
    fields.iter().enumerate().map(range).collect()
}

/// The ranges of [`bounding_ranges`], if every field has one.
pub(crate) fn bounding_box(
    game: &Game,
    extra_condition: Option<&Expr>,
) -> Option<Vec<RangeInclusive<BigInt>>> {
    bounding_ranges(game, extra_condition).into_iter().collect()
}
