//! A partisan game, rewritten as an impartial one whose last field says who is to move.

use super::{Reduction, Relation};
use crate::Player;
use crate::budget::Budget;
use crate::pattern::{Instance, Sentence};
use crate::rules::{Cmp, Expr, Field, FieldKind, Game, Kind, Op, Part, Position, Rules, limits};
use crate::solver::Move;

pub(crate) struct Side;

const NAME: &str = "left_moves";

impl Reduction for Side {
    const KEEPS_VALUES: bool = false;

    fn of(question: &Instance) -> Option<(Side, Vec<Position>)> {
        let rules = question.game.rules();
        let is_plain = rules
            .moves
            .iter()
            .all(|rule| matches!(rule.parts[..], [Part::Fields(_)]));
        let mut fields = question
            .position()
            .filter(|_| rules.partisan && rules.is_numeric() && is_plain)?
            .0
            .clone();
        fields.push((question.mover == Player::Left).into());
        Some((Side, vec![Position(fields)]))
    }

    fn relation(&self) -> Relation {
        Relation("side", Vec::new())
    }

    fn simplify(&self, game: &Game) -> Option<Game> {
        with_side(game)
    }

    fn carry_back(&self, _: &Instance, made: Move, _: &Budget) -> Option<Move> {
        Some(made.recoded(|mut position| {
            position.0.pop();
            position
        }))
    }

    fn retell(&self, sentence: Option<Sentence>, game: &Game) -> Option<Sentence> {
        Some(Sentence::WithSide {
            sentence: sentence?.into(),
            name: game.fresh_name(NAME),
        })
    }
}

/// The new field is 1 when Left is to move and 0 when Right is. `None` unless every move leaves one part of integers.
/// Outcomes and scores carry over for a single part; sums and Grundy values do not.
fn with_side(game: &Game) -> Option<Game> {
    fn replace(expr: &mut Expr, side: &Expr) {
        if let Kind::Mover(left) = expr.kind {
            expr.kind = Kind::Compare(
                vec![Cmp::Eq],
                vec![
                    side.clone(),
                    Expr {
                        kind: Kind::Const(left.into()),
                        span: expr.span,
                    },
                ],
            );
        }
        limits::deeper(|| {
            expr.children_mut()
                .into_iter()
                .for_each(|child| replace(child, side))
        });
    }
    let mut rules = Rules {
        partisan: false,
        start: None,
        claims: Vec::new(),
        ..game.rules().clone()
    };
    let span = game
        .rules()
        .moves
        .first()
        .filter(|_| game.rules().partisan && game.rules().is_numeric())?
        .span;
    let make = |kind| Expr { kind, span };
    let side = make(Kind::Field(rules.fields.len()));
    let one = make(Kind::Const(1.into()));
    for rule in &mut rules.moves {
        let [Part::Fields(target)] = &mut rule.parts[..] else {
            return None;
        };
        target.push(make(Kind::Binary(
            Op::Sub,
            Box::new([one.clone(), side.clone()]),
        )));
    }
    rules.exprs_mut().for_each(|expr| replace(expr, &side));
    rules
        .requires
        .push(make(Kind::Compare(vec![Cmp::Le], vec![side, one])));
    rules.fields.push(Field {
        name: game.fresh_name(NAME),
        kind: FieldKind::Number,
        signed: false,
        default: None,
    });
    Some(game.with_rules(rules))
}
