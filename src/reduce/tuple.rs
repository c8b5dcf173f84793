//! A game on a list of one fixed length, rewritten as a game on that many integers.

use super::{Reduction, Relation};
use crate::budget::{Budget, MILLION};
use crate::pattern::{Instance, Sentence};
use crate::rules::{
    Binder, Builtin, Class, Clause, Cmp, Evaluator, Expr, Field, FieldKind, Game, Kind, Op, Part,
    Position, Rule, Rules, Slot, Span, Value,
};
use crate::solver::Move;

pub(crate) struct Tuple {
    length: usize,
}

/// The longest list that is written out.
const LONGEST: usize = 5;

impl Reduction for Tuple {
    const KEEPS_VALUES: bool = true;

    fn of(question: &Instance) -> Option<(Tuple, Vec<Position>)> {
        let first = question
            .parts
            .first()
            .filter(|_| question.game.is_one_list())?;
        let length = first.0[0].len().filter(|&length| length <= LONGEST)?;
        let tuple = |part: &Position| {
            let items = part.0[0].as_list().filter(|items| items.len() == length)?;
            Some(Position(items.to_vec()))
        };
        let parts = question.parts.iter().map(tuple).collect::<Option<_>>()?;
        Some((Tuple { length }, parts))
    }

    fn relation(&self) -> Relation {
        Relation("tuple", vec![self.length.into()])
    }

    fn simplify(&self, game: &Game) -> Option<Game> {
        flatten(game, self.length, None).map(|flat| flat.0)
    }

    fn carry_back(&self, _: &Instance, made: Move, _: &Budget) -> Option<Move> {
        Some(made.recoded(|position| Position(vec![position.0.into()])))
    }

    fn retell(&self, sentence: Option<Sentence>, _: &Game) -> Option<Sentence> {
        Some(Sentence::ForLength {
            sentence: sentence?.into(),
            length: self.length,
        })
    }
}

/// Writes out every list whose length is known.
struct Flattener<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    length: usize,
    known: Vec<(Slot, Expr)>,
    fuel: usize,
}

fn make(kind: Kind, span: Span) -> Expr {
    Expr { kind, span }
}

fn items(list: &Expr) -> Option<Vec<Expr>> {
    match &list.kind {
        Kind::List(items) => Some(items.clone()),
        Kind::Const(value) if value.class() == Class::List && value.len()? <= 32 => Some(
            value
                .items()
                .map(|item| make(Kind::Const(item), list.span))
                .collect(),
        ),
        _ => None,
    }
}

/// A sorting network.
fn sorted(mut items: Vec<Expr>, span: Span) -> Vec<Expr> {
    for at in (1..items.len()).flat_map(|end| (0..end).rev()) {
        [items[at], items[at + 1]] = [Builtin::Min, Builtin::Max]
            .map(|which| make(Kind::Call(which, items[at..at + 2].to_vec()), span));
    }
    items
}

impl Flattener<'_> {
    fn bind(&mut self, binder: &Binder, value: Expr) -> Option<()> {
        match binder {
            Binder::One { slot, .. } => self.known.push((*slot, value)),
            Binder::Many(binders, _) => {
                let items = items(&value).filter(|items| items.len() == binders.len())?;
                binders
                    .iter()
                    .zip(items)
                    .try_for_each(|(binder, item)| self.bind(binder, item))?;
            }
        }
        Some(())
    }

    /// Calls `body` for each way through the loops over written-out lists, with the clauses that remain.
    fn clauses(
        &mut self,
        clauses: &[Clause],
        kept: &[Clause],
        body: &mut dyn FnMut(&mut Self, &[Clause]) -> Option<()>,
    ) -> Option<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            return body(self, kept);
        };
        let mut clause = clause.clone();
        *clause.expr_mut() = self.expr(clause.expr())?;
        let values = match &clause {
            Clause::If(condition) => condition
                .constant()
                .map(|holds| Vec::from_iter(holds.is_true().then(|| condition.clone()))),
            Clause::Let(_, value) => Some(vec![value.clone()]),
            Clause::For(_, list) => items(list),
        };
        let Some(values) = values else {
            return self.clauses(rest, &[kept, &[clause]].concat(), body);
        };
        values.into_iter().try_for_each(|value| {
            let outer = self.known.len();
            clause
                .binder()
                .map_or(Some(()), |binder| self.bind(binder, value))?;
            self.clauses(rest, kept, body)
                .map(|()| self.known.truncate(outer))
        })
    }

    fn expr(&mut self, expr: &Expr) -> Option<Expr> {
        self.fuel = self.fuel.checked_sub(1)?;
        let span = expr.span;
        let mut flat = expr.clone();
        flat.kind = match &expr.kind {
            Kind::Field(_) => Kind::List(
                (0..self.length)
                    .map(|at| make(Kind::Field(at), span))
                    .collect(),
            ),
            Kind::Let(index) => return self.expr(&self.game.rules().lets[*index].body),
            Kind::Local(slot) => {
                return Some(
                    self.known
                        .iter()
                        .rfind(|known| known.0 == *slot)
                        .map_or(flat, |known| known.1.clone()),
                );
            }
            Kind::Each { item, clauses, .. } if !expr.is_closed() => {
                let mut all = Vec::new();
                self.clauses(clauses, &[], &mut |this, kept| {
                    this.expr(item)
                        .filter(|_| kept.is_empty())
                        .map(|item| all.push(item))
                })?;
                Kind::List(all)
            }
            Kind::Each { .. } => flat.kind,
            _ => {
                flat.children_mut()
                    .into_iter()
                    .try_for_each(|child| self.expr(child).map(|new| *child = new))?;
                self.simplified(&flat).unwrap_or(flat.kind)
            }
        };
        if flat.is_closed() && !matches!(flat.kind, Kind::FromEnd(_)) {
            flat.kind = Kind::Const(self.evaluator.eval(&flat).ok()?);
        }
        Some(flat)
    }

    /// An operation on written-out lists. One that only moves items about is run on their indices.
    fn simplified(&mut self, expr: &Expr) -> Option<Kind> {
        let span = expr.span;
        let operands = expr.children();
        let list = items(operands.first()?);
        let number = |n: usize| make(Kind::Const(n.into()), span);
        let chain = |join: &dyn Fn(Box<[Expr; 2]>) -> Kind, start: usize, items: Vec<Expr>| {
            items
                .into_iter()
                .fold(number(start), |all, item| {
                    make(join(Box::new([all, item])), span)
                })
                .kind
        };
        let truths = |items: Vec<Expr>| {
            items
                .into_iter()
                .map(|item| make(Kind::Compare(vec![Cmp::Ne], vec![item, number(0)]), span))
                .collect()
        };
        Some(match (&expr.kind, operands.len()) {
            (Kind::If(parts), _) => parts[if parts[0]
                .constant()
                .map(Value::is_true)
                .or(list.map(|list| !list.is_empty()))?
            {
                1
            } else {
                2
            }]
            .kind
            .clone(),
            (Kind::Binary(Op::Add, _), _) => Kind::List([list?, items(operands[1])?].concat()),
            (Kind::Call(Builtin::Len, _), _) => number(list?.len()).kind,
            (Kind::Call(Builtin::Indices, _), _) => {
                Kind::List((0..list?.len()).map(number).collect())
            }
            (Kind::Call(Builtin::Sorted, _), _) => {
                Kind::List(sorted(list.filter(|list| list.len() <= 4)?, span))
            }
            (Kind::Call(Builtin::Sum, _), 1) => {
                chain(&|pair| Kind::Binary(Op::Add, pair), 0, list?)
            }
            (Kind::Call(Builtin::Xor, _), 1) => {
                chain(&|pair| Kind::Binary(Op::Xor, pair), 0, list?)
            }
            (Kind::Call(Builtin::Any, _), _) => chain(&Kind::Or, 0, truths(list?)),
            (Kind::Call(Builtin::All, _), _) => chain(&Kind::And, 1, truths(list?)),
            (Kind::Call(Builtin::Count, _), _) => {
                let same = list?.into_iter().map(|item| {
                    make(
                        Kind::Compare(vec![Cmp::Eq], vec![item, operands[1].clone()]),
                        span,
                    )
                });
                chain(&|pair| Kind::Binary(Op::Add, pair), 0, same.collect())
            }
            (Kind::Call(Builtin::Enumerate, _), 1) => Kind::List(
                list?
                    .into_iter()
                    .enumerate()
                    .map(|(at, item)| make(Kind::List(vec![number(at), item]), span))
                    .collect(),
            ),
            (Kind::Call(Builtin::Zip, _), 2) => Kind::List(
                list?
                    .into_iter()
                    .zip(items(operands[1])?)
                    .map(|(a, b)| make(Kind::List(vec![a, b]), span))
                    .collect(),
            ),
            (
                Kind::Index(_)
                | Kind::Slice(..)
                | Kind::Call(Builtin::Put | Builtin::Drop | Builtin::Reversed, _),
                _,
            ) => {
                let mut list = list?;
                let mut on_indices = expr.clone();
                let mut slots = on_indices.children_mut();
                slots[0].kind = Kind::Const((0..list.len()).collect());
                if matches!(expr.kind, Kind::Call(Builtin::Put, _)) {
                    list.push(std::mem::replace(slots[2], number(list.len())));
                }
                let picked = on_indices
                    .is_closed()
                    .then(|| self.evaluator.eval(&on_indices).ok())??;
                let item = |index: Value| list[index.as_i64().unwrap_or(0) as usize].clone();
                if picked.is_integer() {
                    item(picked).kind
                } else {
                    Kind::List(picked.items().map(item).collect())
                }
            }
            _ => return None,
        })
    }
}

/// The game whose fields, named like `xs_0`, are the items; and `claim` in its terms. `None` unless the one field is a
/// list or bag, and every move plainly keeps its length.
pub(crate) fn flatten(
    game: &Game,
    length: usize,
    claim: Option<&Expr>,
) -> Option<(Game, Option<Expr>)> {
    let rules = game.rules();
    let budget = Budget::unlimited().with_fuel(500 * MILLION);
    let field = rules
        .fields
        .first()
        .filter(|_| game.is_one_list() && (1..=LONGEST).contains(&length))?;
    let span = rules.moves[0].span;
    let is_bag = field.kind == FieldKind::Bag;
    let mut flattener = Flattener {
        game,
        evaluator: Evaluator::new(game, &budget),
        length,
        known: Vec::new(),
        fuel: 3000,
    };
    let mut flat = Rules {
        moves: Vec::new(),
        lets: Vec::new(),
        claims: Vec::new(),
        start: None,
        ..rules.clone()
    };
    flat.fields = (0..length)
        .map(|at| Field {
            name: format!("{}[{at}]", field.name),
            kind: FieldKind::Number,
            signed: field.signed,
            default: None,
        })
        .collect();
    for rule in &rules.moves {
        flattener.clauses(&rule.clauses, &[], &mut |flattener, kept| {
            let mut part = |part: &Part| {
                let Part::Fields(target) = part else {
                    return None;
                };
                let fields = items(&flattener.expr(&target[0])?)
                    .filter(|fields| fields.len() == length && (!is_bag || length <= 3))?;
                Some(Part::Fields(if is_bag {
                    sorted(fields, rule.span)
                } else {
                    fields
                }))
            };
            let parts = rule.parts.iter().map(&mut part).collect::<Option<_>>()?;
            let score = rule
                .score
                .as_ref()
                .map_or(Some(None), |score| flattener.expr(score).map(Some))?;
            flat.moves.push(Rule {
                parts,
                score,
                is_again: rule.is_again,
                clauses: kept.to_vec(),
                span: rule.span,
            });
            Some(())
        })?;
    }
    let conditions = flat
        .requires
        .iter_mut()
        .chain(flat.endings.iter_mut().map(|ending| &mut ending.condition));
    conditions
        .into_iter()
        .try_for_each(|condition| flattener.expr(condition).map(|new| *condition = new))?;
    if is_bag && length > 1 {
        flat.requires.push(make(
            Kind::Compare(
                vec![Cmp::Le; length - 1],
                (0..length).map(|at| make(Kind::Field(at), span)).collect(),
            ),
            span,
        ));
    }
    let claim = claim.map_or(Some(None), |claim| flattener.expr(claim).map(Some))?;
    (flat.scores() == rules.scores()).then(|| (game.with_rules(flat), claim))
}
