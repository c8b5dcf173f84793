//! Reads a field that only grows by one mark a move, and that the rules only test for a mark.

use crate::rules::{
    Clause, Cmp, Evaluator, Expr, Fault, FieldKind, GO_ON, Game, Kind, Op, Part, Position, Rules,
    Value,
};

pub(super) struct Trail {
    field: usize,
    /// The rules without their tests of the trail. A move leaves in that field the mark that it
    /// would add, and then those that it would test.
    game: Game,
    /// The marks that `require` tests, after the move.
    required: Vec<Expr>,
}

/// A move that the rules allow if `tested` is not in the trail.
pub(super) struct Stride {
    pub(super) to: Position,
    pub(super) added: Value,
    pub(super) tested: Value,
}

/// The parts of a condition that do not read the trail. Each `mark not in trail` goes to `marks`.
fn without_tests(
    rules: &Rules,
    field: usize,
    condition: &Expr,
    marks: &mut Vec<Expr>,
) -> Option<Vec<Expr>> {
    let mark = match &condition.kind {
        _ if !rules.reads_field(condition, field) => return Some(vec![condition.clone()]),
        Kind::And(both) => {
            let first = without_tests(rules, field, &both[0], marks)?;
            return Some([first, without_tests(rules, field, &both[1], marks)?].concat());
        }
        _ => match condition.clone().negated().kind {
            Kind::Compare(comparisons, mut sides)
                if comparisons == [Cmp::In] && sides[1].is_field(field) =>
            {
                sides.remove(0)
            }
            _ => return None,
        },
    };
    marks.push(Some(mark).filter(|mark| !rules.reads_field(mark, field))?);
    Some(Vec::new())
}

/// The mark of `trail + [mark]`.
fn added(field: usize, target: &Expr) -> Option<&Expr> {
    let Kind::Binary(Op::Add, both) = &target.kind else {
        return None;
    };
    let other = &both[1 - both.iter().position(|own| own.is_field(field))?];
    match &other.kind {
        Kind::List(items) if items.len() == 1 => items.first(),
        _ => None,
    }
}

impl Trail {
    pub(super) fn of(game: &Game) -> Option<Trail> {
        let fields = 0..game.rules().fields.len();
        fields
            .filter(|_| game.rules().has_grundy())
            .find_map(|field| Trail::in_field(game, field))
    }

    fn in_field(game: &Game, field: usize) -> Option<Trail> {
        let own = game.rules();
        let mut rules = own.clone();
        rules.fields[field].kind = match own.fields[field].kind {
            FieldKind::List | FieldKind::Bag => FieldKind::List,
            FieldKind::ListOf(item) | FieldKind::BagOf(item) => FieldKind::ListOf(item),
            _ => return None,
        };
        let mut required = Vec::new();
        let requires = own.requires.iter();
        let requires = requires.map(|require| without_tests(own, field, require, &mut required));
        rules.requires = requires.collect::<Option<Vec<_>>>()?.concat();
        for rule in &mut rules.moves {
            let [Part::Fields(target)] = &mut rule.parts[..] else {
                return None;
            };
            let mut marks = vec![added(field, &target[field])?.clone()];
            let mut clauses = Vec::new();
            for clause in rule.clauses.drain(..) {
                match clause {
                    Clause::If(condition) => {
                        let rest = without_tests(own, field, &condition, &mut marks)?;
                        clauses.extend(rest.into_iter().map(Clause::If));
                    }
                    other => clauses.push(other),
                }
            }
            rule.clauses = clauses;
            target[field] = Kind::List(marks).into();
        }
        let is_apart = !rules.exprs().any(|expr| rules.reads_field(expr, field));
        is_apart.then(|| Trail {
            field,
            game: game.with_rules(rules),
            required,
        })
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn marks(&self, position: &Position) -> impl Iterator<Item = Value> {
        position.0[self.field].items()
    }

    /// Where the token is: the position with an empty trail.
    pub(super) fn place(&self, position: &Position) -> Position {
        let mut place = position.clone();
        place.0[self.field] = Vec::<Value>::new().into();
        place
    }

    /// The moves from a place, whatever the trail is. `None` if one tests no mark, or several.
    pub(super) fn strides(
        &self,
        place: &Position,
        evaluator: &mut Evaluator<'_>,
    ) -> Result<Option<Vec<Stride>>, Fault> {
        let mut targets = Vec::new();
        let _ = evaluator.moves(place, &mut |_, mut step| {
            targets.append(&mut step.to);
            GO_ON
        })?;
        let mut strides = Vec::new();
        for target in targets {
            let mut marks: Vec<Value> = self.marks(&target).collect();
            let added = marks.remove(0);
            evaluator.enter(&target.0);
            let required = self.required.iter().map(|mark| evaluator.eval(mark));
            let required = required.collect::<Result<Vec<_>, _>>()?;
            // What `require` tests is tested after the move has added its mark.
            if required.contains(&added) {
                continue;
            }
            marks.extend(required);
            marks.dedup();
            let Ok([tested]) = <[Value; 1]>::try_from(marks) else {
                return Ok(None);
            };
            let to = self.place(&target);
            strides.push(Stride { to, added, tested });
        }
        Ok(Some(strides))
    }
}
