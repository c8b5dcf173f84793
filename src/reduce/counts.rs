//! Where the rules tell only a few kinds of item apart, and never read their order, a list is how
//! many it has of each kind.

use std::ops::ControlFlow;

use super::edits::ItemLoop;
use super::tally::{Tallied, is_collection};
use super::views::Views;
use super::{Reduction, Relation};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::exact::AXES;
use crate::pattern::{Instance, LawWords, Phrase, Sentence};
use crate::rules::{Evaluator, GO_ON, Game, Op, Part, Position, Value, joined, operators};
use crate::solver::Move;

pub(crate) struct Counts {
    views: Views,
    /// An item of each kind, and what the rules see of it.
    kinds: Vec<(Value, Vec<Option<Value>>)>,
    simpler: Game,
}

const FUEL: u64 = 500 * MILLION;
/// A kind is stood for by its least number, if that is below this, so that questions share a game.
const PLAIN_ITEMS: i64 = 64;
/// Search is quick enough on fewer items, and the learner does better to see them as they are.
const FEWEST_ITEMS: usize = 8;

/// The kinds of the items that play can meet; `None` if they are too many.
fn kinds(
    question: &Instance,
    views: &Views,
    evaluator: &mut Evaluator<'_>,
) -> Option<Vec<(Value, Vec<Option<Value>>)>> {
    let fields = question.parts.iter().flat_map(|part| &part.0);
    let mut kinds: Vec<(Value, Vec<Option<Value>>)> = Vec::new();
    for item in fields.flat_map(Value::items) {
        let sight = views.of_item(&item, evaluator)?;
        if kinds.iter().all(|(_, known)| *known != sight) {
            let mut plain = (0..PLAIN_ITEMS)
                .map(Value::Int)
                .filter(|_| item.is_integer());
            let plain = plain.find(|own| views.of_item(own, evaluator).as_ref() == Some(&sight));
            kinds.push((plain.unwrap_or(item), sight));
        }
        if kinds.len() > AXES {
            return None;
        }
    }
    kinds.arrange();
    Some(kinds)
}

impl Counts {
    fn kind_of(&self, item: &Value, evaluator: &mut Evaluator<'_>) -> Option<usize> {
        let sight = self.views.of_item(item, evaluator)?;
        self.kinds.iter().position(|(_, own)| *own == sight)
    }

    fn counted(&self, position: &Position, evaluator: &mut Evaluator<'_>) -> Option<Position> {
        let mut fields = Vec::new();
        for (value, modulus) in position.0.iter().zip(&self.views.moduli) {
            match modulus {
                Some(modulus) => fields.push(operators::binary(Op::Mod, value, modulus).ok()?),
                None if value.is_integer() => fields.push(value.clone()),
                None => {
                    let mut counts = vec![0_i64; self.kinds.len()];
                    for item in value.items() {
                        counts[self.kind_of(&item, evaluator)?] += 1;
                    }
                    fields.extend(counts.into_iter().map(Value::Int));
                }
            }
        }
        Some(Position(fields))
    }

    /// The game whose loops go through only the first item of each kind in a position.
    fn narrowed(&self, game: &Game, position: &Position, budget: &Budget) -> Option<Game> {
        let mut evaluator = Evaluator::new(game, budget);
        let mut rules = game.rules().clone();
        for clause in rules.moves.iter_mut().flat_map(|rule| &mut rule.clauses) {
            let Some(turn) = ItemLoop::of(game.rules(), clause) else {
                continue;
            };
            let mut is_met = vec![false; self.kinds.len()];
            let mut firsts = Vec::new();
            for (place, item) in position.0[turn.field].items().enumerate() {
                if !std::mem::replace(&mut is_met[self.kind_of(&item, &mut evaluator)?], true) {
                    firsts.push((place, item));
                }
            }
            *clause = turn.narrowed(firsts);
        }
        Some(game.with_rules(rules))
    }
}

impl Reduction for Counts {
    const KEEPS_VALUES: bool = true;

    fn of(question: &Instance) -> Option<(Counts, Vec<Position>)> {
        let game = &question.game;
        let rules = game.rules();
        let fields = question.parts.iter().flat_map(|part| &part.0);
        let is_plain = |rule: &crate::rules::Rule| matches!(rule.parts[..], [Part::Fields(_)]);
        if fields.filter_map(Value::len).sum::<usize>() < FEWEST_ITEMS
            || rules.nested_field().is_some()
            || !rules.moves.iter().all(is_plain)
        {
            return None;
        }
        let budget = Budget::unlimited().with_fuel(FUEL);
        let mut evaluator = Evaluator::new(game, &budget);
        let views = Views::of(game, &mut evaluator)?;
        let mut kinds = kinds(question, &views, &mut evaluator)?;
        let lists = rules
            .fields
            .iter()
            .filter(|field| is_collection(field))
            .count();

        // A move may make an item of a new kind, and the rules are then written again with that too.
        let simpler = loop {
            if lists * kinds.len() + rules.fields.len() - lists > AXES {
                return None;
            }
            let known = kinds.len();
            let items: Vec<Value> = kinds.iter().map(|kind| kind.0.clone()).collect();
            let tallied = Tallied::of_items(game, &items, &views.moduli, &mut |item| {
                let sight = views.of_item(item, &mut evaluator)?;
                let place = kinds.iter().position(|(_, own)| *own == sight);
                if place.is_none() {
                    kinds.push((item.clone(), sight));
                }
                Some(place.filter(|&place| place < known).unwrap_or(0))
            })?;
            if kinds.len() == known {
                break game.with_rules(tallied.rules);
            }
        };
        let counts = Counts {
            views,
            kinds,
            simpler,
        };
        let parts = question.parts.iter();
        let parts = parts.map(|part| counts.counted(part, &mut evaluator));
        let parts = parts.collect::<Option<_>>()?;
        Some((counts, parts))
    }

    fn relation(&self) -> Relation {
        // Which kind a new item falls into may depend on the params, and so may the moduli.
        let rules = self.simpler.rules();
        let texts = rules.exprs().map(|expr| Value::from(&*rules.print(expr)));
        let items = self.kinds.iter().map(|kind| kind.0.clone());
        Relation("counts", items.chain(texts).collect())
    }

    fn simplify(&self, _: &Game) -> Option<Game> {
        Some(self.simpler.clone())
    }

    fn carry_back(&self, question: &Instance, made: Move, budget: &Budget) -> Option<Move> {
        let position = &question.parts[made.part];
        let narrowed = Instance {
            game: self.narrowed(&question.game, position, budget)?,
            ..question.clone()
        };
        let mut counter = Evaluator::new(&question.game, budget);
        let mut found = None;
        let _ = narrowed
            .evaluator(budget)
            .moves(position, &mut |evaluator, step| {
                let is_same = question.game.rules().moves[step.rule].span == made.rule
                    && step.score == made.points
                    && self.counted(&step.to[0], &mut counter).as_ref() == made.to.first();
                if !is_same {
                    return GO_ON;
                }
                found = Some((evaluator.variables(step.rule), step.to));
                Ok(ControlFlow::Break(()))
            });
        let (variables, to) = found?;
        Some(Move {
            to,
            variables,
            ..made
        })
    }

    fn retell(&self, sentence: Option<Sentence>, _: &Game) -> Option<Sentence> {
        let items = self.kinds.iter().map(|kind| crate::rules::brief(&kind.0));
        let kinds = Sentence::Plain {
            law: LawWords::Kinds {
                items: Phrase::Printed(joined(items, ", ")),
            },
        };
        Some(match sentence {
            Some(sentence) => Sentence::Counted {
                kinds: kinds.into(),
                sentence: sentence.into(),
            },
            None => kinds,
        })
    }
}
