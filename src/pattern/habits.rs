//! The ways of picking a move that have worked at earlier questions, which are tried first at the next.
//!
//! Like a hint, a habit only suggests the item of a loop. The plain evaluator makes the move, and the law judges it.

use super::steer::{integer_pieces, value_after};
use super::{Instance, Law, Statement};
use crate::budget::Budget;
use crate::rules::{Clause, Expr, FieldKind, Game, Step, Value};
use crate::value::{Choice, GameValue};

/// The most hints of a law, and pieces of its formula, that are tried.
const MOST_SOURCES: usize = 8;

#[derive(Clone, Copy)]
enum Source {
    Hint(usize),
    Piece(usize),
}

/// What the loop of a rule is given.
#[derive(Clone, Copy)]
enum Pick {
    Itself(Source),
    /// What a field has more than that.
    Excess(usize, Source),
    /// The item at this index, which counts from the end if it is negative.
    Item(i64),
}

struct Habit {
    rule: usize,
    pick: Pick,
    successes: u64,
}

pub(crate) struct Habits {
    pieces: Vec<Expr>,
    /// The most successful comes first.
    habits: Vec<Habit>,
    successes: u64,
    failures: u64,
}

impl Habits {
    /// They are given up once they have failed this much more often than they have worked.
    const PATIENCE: u64 = 16;

    pub(crate) fn new(game: &Game, law: &Law) -> Habits {
        let rules = game.rules();
        let (pieces, hints) = match law {
            Law::Formula(formula) => (integer_pieces(formula), 0),
            _ => (Vec::new(), MOST_SOURCES),
        };
        let pieces = Vec::from_iter(pieces.into_iter().take(MOST_SOURCES).cloned());
        let sources = (0..pieces.len()).map(Source::Piece);
        let is_number = |field: &usize| rules.fields[*field].kind == FieldKind::Number;
        let mut picks = Vec::from_iter([-1, -2, 0].map(Pick::Item));
        for source in sources.chain((0..hints).map(Source::Hint)) {
            let fields = (0..rules.fields.len()).filter(is_number);
            picks.extend(fields.map(|field| Pick::Excess(field, source)));
            picks.push(Pick::Itself(source));
        }
        let mut habits = Vec::new();
        for (rule, own) in rules.moves.iter().enumerate() {
            let is_loop = |clause: &&Clause| matches!(clause, Clause::For(..));
            let count = match own.clauses.iter().filter(is_loop).count() {
                0 => 1,
                1 => picks.len(),
                _ => 0,
            };
            habits.extend(picks[..count].iter().map(|&pick| Habit {
                rule,
                pick,
                successes: 0,
            }));
        }
        Habits {
            pieces,
            habits,
            successes: 0,
            failures: 0,
        }
    }

    /// A move that gets all that a question of one part and of this value offers.
    pub(crate) fn step<V: GameValue>(
        &mut self,
        statement: &Statement,
        instance: &Instance,
        value: &V,
        budget: &Budget,
    ) -> Option<Step> {
        if instance.parts.len() != 1 || self.failures > self.successes + Habits::PATIENCE {
            return None;
        }
        let Some((mut place, step)) = self.first_that_works(statement, instance, value, budget)
        else {
            self.failures += 1;
            return None;
        };
        self.successes += 1;
        self.habits[place].successes += 1;
        while place > 0 && self.habits[place].successes > self.habits[place - 1].successes {
            self.habits.swap(place - 1, place);
            place -= 1;
        }
        Some(step)
    }

    fn first_that_works<V: GameValue>(
        &self,
        statement: &Statement,
        instance: &Instance,
        value: &V,
        budget: &Budget,
    ) -> Option<(usize, Step)> {
        let fields = &instance.position()?.0;
        let wanted = value.aims(value).into_iter().next().unwrap_or(0.into());
        let hints = statement.law.hints(instance, &wanted, budget);
        let number = |source: Source| {
            let number = match source {
                Source::Hint(place) => hints.get(place).cloned(),
                Source::Piece(place) => instance.evaluate(&self.pieces[place], budget),
            };
            number.filter(Value::is_integer)
        };
        let mut evaluator = instance.evaluator(budget);
        evaluator.enter(fields);
        self.habits.iter().enumerate().find_map(|(place, habit)| {
            let given = match habit.pick {
                Pick::Itself(source) => number(source)?,
                Pick::Excess(field, source) => fields[field].minus(&number(source)?),
                Pick::Item(index) => index.into(),
            };
            let pick = &mut |_: &_, list: &Value| match habit.pick {
                Pick::Item(_) => crate::rules::operators::index(list, &(given.clone(), true)).ok(),
                _ => Some(given.clone()),
            };
            let step = evaluator.step_by(habit.rule, pick).ok()??;
            let choice = Choice {
                points: step.score.clone(),
                leaves: value_after::<V>(statement, &instance.after(0, &step), budget)?,
            };
            value.is_kept_by(&choice).then(|| {
                let variables = evaluator.variables(habit.rule);
                (place, Step { variables, ..step })
            })
        })
    }
}
