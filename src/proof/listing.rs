//! A game with finitely many positions is proved by listing them.

use hashbrown::HashMap;

use super::{Argument, Proved, Way};
use crate::Player;
use crate::budget::Budget;
use crate::exact::Exact;
use crate::form::bounding_box;
use crate::message::say;
use crate::pattern::{DRAWN, Instance, Law, LawWords, Procedure, Scope, Statement, Subject};
use crate::rules::{Cmp, Evaluator, Expr, Game, Kind, Position, Value};

/// The most positions that are listed, and the most that a formula names.
const LISTED: u64 = 1 << 16;
const NAMED: usize = 24;

/// The value of each position, with Left to move and with Right.
struct Listed(HashMap<(Position, Player), i64>);

impl Procedure for Listed {
    fn at(&self, instance: &Instance, _: &Budget) -> Option<Value> {
        let mover = if instance.game.rules().partisan {
            instance.mover
        } else {
            Player::Left
        };
        self.0
            .get(&(instance.position()?.clone(), mover))
            .map(|&value| value.into())
    }

    fn words(&self, _: &Game, _: Subject) -> LawWords {
        LawWords::Listed {
            count: self.0.len(),
        }
    }
}

/// Every position at which the condition may hold, if the rules show that those are few.
pub(crate) fn listed_positions(
    game: &Game,
    condition: Option<&Expr>,
    budget: &Budget,
) -> Option<Vec<Position>> {
    let mut tuples = vec![Vec::new()];
    for range in bounding_box(game, condition)? {
        let count = u64::try_from(range.end() - range.start() + 1).unwrap_or(if range.is_empty() {
            0
        } else {
            u64::MAX
        });
        if count.saturating_mul(tuples.len() as u64) > LISTED {
            return None;
        }
        let longer =
            |tuple: &Vec<Value>, step: u64| [&tuple[..], &[(range.start() + step).into()]].concat();
        tuples = tuples
            .iter()
            .flat_map(|tuple| (0..count).map(|step| longer(tuple, step)))
            .collect();
    }
    let mut evaluator = Evaluator::new(game, budget);
    let positions = tuples.into_iter().map(|fields| evaluator.admit(fields));
    positions
        .filter_map(Result::transpose)
        .collect::<Result<_, _>>()
        .ok()
}

/// That the position is one of these.
fn among(game: &Game, positions: Vec<&Position>) -> Expr {
    let fields = (0..game.rules().fields.len()).map(|field| Expr::from(Kind::Field(field)));
    match fields.len() {
        _ if positions.is_empty() => 0.into(),
        1 => Expr::from(Kind::Field(0)).compare(
            Cmp::In,
            Value::from_iter(positions.iter().map(|position| position.0[0].clone())),
        ),
        _ => Expr::from(Kind::List(fields.collect())).compare(
            Cmp::In,
            Value::from_iter(positions.iter().map(|position| position.0.clone())),
        ),
    }
}

/// The values of each subject that every position has.
pub(crate) fn listing(game: &Game, budget: &Budget) -> Vec<Proved> {
    let rules = game.rules();
    let Some(positions) = listed_positions(game, None, budget) else {
        return Vec::new();
    };
    let movers = &[Player::Left, Player::Right][..1 + usize::from(rules.partisan)];
    let mut exact = Exact::new(game);
    let prove = |subject: Subject| {
        let mut values = HashMap::new();
        for (position, &mover) in positions
            .iter()
            .flat_map(|position| movers.iter().map(move |mover| (position, mover)))
        {
            let instance = Instance {
                mover,
                ..Instance::of(game, position.clone())
            };
            values.insert(
                (position.clone(), mover),
                instance.solve(subject, &mut exact, budget).ok()??,
            );
        }
        if subject == Subject::Losing && values.values().any(|&value| value == DRAWN) {
            return None;
        }
        let lost: Vec<&Position> = positions
            .iter()
            .filter(|&position| values[&(position.clone(), Player::Left)] == 1)
            .collect();
        let law = match subject {
            Subject::Losing if !rules.partisan && lost.len() <= NAMED => {
                Law::of_formula(among(game, lost))
            }
            _ => Law::of_procedure(Listed(values)),
        };
        let way = Way::Listing {
            count: positions.len(),
        };
        Some(Proved::new(
            Statement {
                subject,
                law,
                scope: Scope::of(game),
            },
            Argument::Told {
                way,
                text: || say!("argument-listing"),
            },
        ))
    };
    Subject::all_of(rules)
        .into_iter()
        .filter_map(prove)
        .collect()
}
