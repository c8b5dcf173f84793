//! Answers by way of a related game that is easier to solve.

use super::{Answer, Basis, Question, Solver};
use crate::budget::Budget;
use crate::exact::{Outcome, Worth};
use crate::pattern::Subject;
use crate::reduce::{flatten, with_side};
use crate::rules::{Evaluator, Position, Rules, Value};

/// How a game is made from the one that was asked about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    /// The same rules in normal play.
    NormalPlay,
    /// The player to move becomes a field.
    Sided,
    /// A list of this length becomes so many integers.
    Tuple(usize),
}

impl Solver {
    /// `None` if the rules have no such form.
    fn relative(&mut self, relation: Relation) -> Option<&mut Solver> {
        let game = &self.game;
        let related = || match relation {
            Relation::NormalPlay => Some(game.with_rules(Rules {
                misere: None,
                ..game.rules().clone()
            })),
            Relation::Sided => with_side(game),
            Relation::Tuple(length) => flatten(game, length, None).map(|flat| flat.0),
        };
        self.relatives
            .entry(relation)
            .or_insert_with(|| related().map(|game| Solver::new(&game)))
            .as_mut()
    }

    /// Misère sums by the rule for tame games: as normal play, except that the outcome is swapped when every part is
    /// like a Nim heap of 0 or 1.
    pub(super) fn by_tameness(
        &mut self,
        question: Question<'_>,
        horizon: &Value,
        budget: &Budget,
    ) -> Option<Answer> {
        let game = self.game.clone();
        let parts = question.parts;
        let twin = self.relative(Relation::NormalPlay)?;
        twin.seek_period(&budget.share(0.3, 1.0));
        let finding = twin.finding(Subject::Grundy, horizon, &budget.share(0.7, 1e9));
        let small: Vec<Position> = twin.knowledge.positions().take(1500).collect();

        let finding = finding?;
        let brief = budget.share(0.5, 1.0);
        let mut low = Vec::new();
        let mut checked = 0;
        for position in small.iter().take_while(|_| brief.check().is_ok()) {
            let Worth::Tame { nimber, swaps } = self.exact.worth(position, budget).ok()? else {
                return None;
            };
            checked += 1;
            low.extend((nimber < 2).then_some((checked, position, swaps)));
        }
        // Either every part of value 0 or 1 swaps, or only some of the smallest do.
        let all_swap = low.iter().all(|&(.., swaps)| swaps);
        if checked < 100
            || !(all_swap
                || low
                    .iter()
                    .all(|&(rank, _, swaps)| !swaps || 4 * rank < checked))
        {
            return None;
        }
        let mut evaluator = Evaluator::new(&game, budget);
        let mut judge = |parts: &[Position]| {
            let values: Vec<Value> = parts
                .iter()
                .map(|part| finding.guess.at(&mut evaluator, part))
                .collect::<Option<_>>()?;
            let swaps = |(part, value): (&Position, &Value)| {
                *value <= Value::Int(1)
                    && (all_swap || low.iter().any(|low| low.1 == part && low.2))
            };
            let total = values
                .iter()
                .fold(Value::Int(0), |total, value| total.xor(value));
            Some((
                total != parts.iter().zip(&values).all(swaps).into(),
                total,
                values,
            ))
        };
        let (wins, total, values) = judge(parts)?;
        let mut answer = Answer::new(Outcome::first_if(wins), Basis::Conjectured { checked });
        answer.pattern = Some(format!(
            "the game is tame, and in normal play {}",
            finding.guess.text
        ));
        if wins {
            let aims = [total.clone(), total.xor(&1.into())]
                .into_iter()
                .flat_map(|total| {
                    values
                        .iter()
                        .map(move |value| value.xor(&total))
                        .enumerate()
                });
            let mut moves = aims
                .filter(|(part, wanted)| *wanted < values[*part] || *wanted == Value::Int(1))
                .take(16)
                .filter_map(|(part, wanted)| {
                    self.relative(Relation::NormalPlay)?
                        .steer(&finding, parts, part, wanted, budget)
                });
            answer.best_move =
                Some(moves.find(|best| judge(&best.apply(parts)).is_some_and(|judged| !judged.0))?);
        }
        Some(answer)
    }

    /// Asks about one part of a partisan game as an impartial game, which tables, patterns and proofs can handle. A draw
    /// is left to the search, which can show its cycle.
    pub(super) fn by_side(&mut self, question: Question<'_>, budget: &Budget) -> Option<Answer> {
        let [part] = question.parts else { return None };
        let solver = self.relative(Relation::Sided)?;
        let parts = [Position(
            part.0
                .iter()
                .cloned()
                .chain([question.left.into()])
                .collect(),
        )];
        let mut answer = solver
            .answer(
                Question {
                    parts: &parts,
                    left: true,
                    ..question
                },
                budget,
            )
            .ok()?;
        answer
            .best_move
            .iter_mut()
            .flat_map(|best| &mut best.to)
            .for_each(|to| drop(to.0.pop()));
        answer.pattern = answer.pattern.map(|text| {
            text.replace(
                "the Grundy value",
                "the value with the player to move as a field",
            )
        });
        (answer.outcome != Outcome::Draw || answer.score.is_some()).then_some(Answer {
            grundy: None,
            conjectured_grundy: None,
            ..answer
        })
    }

    /// Asks the same question of the game on a fixed number of integers.
    pub(super) fn by_tuple(&mut self, question: Question<'_>, budget: &Budget) -> Option<Answer> {
        let length = question.parts.first()?.0[0].len()?;
        let tuple = |part: &Position| {
            part.0[0]
                .as_list()
                .filter(|items| items.len() == length)
                .map(|items| Position(items.to_vec()))
        };
        let parts: Vec<Position> = question.parts.iter().map(tuple).collect::<Option<_>>()?;
        let solver = self.relative(Relation::Tuple(length))?;
        let mut answer = solver
            .answer(
                Question {
                    parts: &parts,
                    ..question
                },
                budget,
            )
            .ok()?;
        let name = self.game.fields().next()?;
        let rename = |text: String| {
            (0..length).fold(text, |text, at| {
                text.replace(&format!("{name}_{at}"), &format!("{name}[{at}]"))
            })
        };
        answer.pattern = answer
            .pattern
            .map(|text| format!("for lists of length {length}, {}", rename(text)));
        answer
            .best_move
            .iter_mut()
            .flat_map(|best| &mut best.to)
            .for_each(|to| *to = Position(vec![to.0.clone().into()]));
        Some(answer)
    }
}
