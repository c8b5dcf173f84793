//! Fields that no move changes become constants, so that tables and proofs have fewer to deal with.

use super::{Reduction, Relation};
use crate::budget::Budget;
use crate::pattern::{Instance, Phrase, Sentence};
use crate::rules::{Cmp, Expr, Game, Kind, Part, Position, Rules, Value};
use crate::solver::Move;

pub(crate) struct Slice {
    /// For each field, its value if no move changes it.
    fixed: Vec<Option<Value>>,
}

fn is_unchanged(rules: &Rules, field: usize) -> bool {
    let mut parts = rules.moves.iter().flat_map(|rule| &rule.parts);
    parts.all(|part| matches!(part, Part::Fields(target) if target[field].is_field(field)))
}

impl Slice {
    /// For rules whose moves neither read nor change any field but these.
    pub(super) fn keeping(fields: &[usize], rules: &Rules) -> Slice {
        let unread = |field| (!fields.contains(&field)).then_some(Value::Int(0));
        Slice {
            fixed: (0..rules.fields.len()).map(unread).collect(),
        }
    }

    /// The items that belong to the fields that change.
    fn kept<T: Clone>(&self, items: &[T]) -> Vec<T> {
        let pairs = items.iter().zip(&self.fixed);
        pairs
            .filter(|(_, fixed)| fixed.is_none())
            .map(|(item, _)| item.clone())
            .collect()
    }

    fn substitute(&self, expr: &mut Expr) {
        expr.rewrite(&mut |expr| {
            if let Kind::Field(field) = expr.kind {
                let place = self.fixed[..field]
                    .iter()
                    .filter(|fixed| fixed.is_none())
                    .count();
                expr.kind = self.fixed[field]
                    .clone()
                    .map_or(Kind::Field(place), Kind::Const);
            }
        });
    }
}

impl Reduction for Slice {
    const KEEPS_VALUES: bool = true;

    fn of(question: &Instance) -> Option<(Slice, Vec<Position>)> {
        let rules = question.game.rules();
        let first = question
            .parts
            .first()
            .filter(|_| rules.is_numeric() && !rules.partisan)?;
        let is_shared = |field: usize| {
            question
                .parts
                .iter()
                .all(|part| part.0[field] == first.0[field])
        };
        let value = |field: usize| {
            (is_unchanged(rules, field) && is_shared(field)).then(|| first.0[field].clone())
        };
        let slice = Slice {
            fixed: (0..rules.fields.len()).map(value).collect(),
        };
        let parts: Vec<Position> = question
            .parts
            .iter()
            .map(|part| Position(slice.kept(&part.0)))
            .collect();
        (1..rules.fields.len())
            .contains(&parts[0].0.len())
            .then_some((slice, parts))
    }

    fn relation(&self) -> Relation {
        Relation(
            "slice",
            self.fixed
                .iter()
                .map(|fixed| fixed.iter().cloned().collect())
                .collect(),
        )
    }

    fn simplify(&self, game: &Game) -> Option<Game> {
        let mut rules = Rules {
            start: None,
            claims: Vec::new(),
            ..game.rules().clone()
        };
        rules.fields = self.kept(&rules.fields);
        rules
            .fields
            .iter_mut()
            .for_each(|field| field.default = None);
        for rule in &mut rules.moves {
            for part in &mut rule.parts {
                *part = Part::Fields(self.kept(part.exprs()));
            }
        }
        rules.exprs_mut().for_each(|expr| self.substitute(expr));
        Some(game.with_rules(rules))
    }

    fn carry_back(&self, _: &Instance, made: Move, _: &Budget) -> Option<Move> {
        Some(made.recoded(|position| {
            let mut changing = position.0.into_iter();
            let fields = self.fixed.iter();
            let fields = fields.filter_map(|fixed| fixed.clone().or_else(|| changing.next()));
            Position(fields.collect())
        }))
    }

    fn retell(&self, sentence: Option<Sentence>, game: &Game) -> Option<Sentence> {
        let equation = |(field, fixed): (usize, &Option<Value>)| {
            Some(Expr::from(Kind::Field(field)).compare(Cmp::Eq, fixed.clone()?))
        };
        let conditions = self
            .fixed
            .iter()
            .enumerate()
            .filter_map(equation)
            .reduce(Expr::and);
        Some(Sentence::WithFixed {
            sentence: sentence?.into(),
            conditions: Phrase::of(game, &conditions.unwrap_or(1.into())),
        })
    }
}
