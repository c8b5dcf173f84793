//! Misère play from the Grundy values of normal play, where every small position is tame.

use super::{Attempt, Method, Need, Task};
use crate::budget::{Budget, MILLION};
use crate::pattern::{Evidence, Example, Instance, Subject, shapes, small_positions};
use crate::reduce::Relation;
use crate::rules::{Fault, Game, Rules};
use crate::solver::Solver;
use crate::solver::goal::Goal;
use crate::solver::schedule::Agenda;

const EXAMPLES: usize = 1500;

#[derive(Default)]
pub(super) enum Tameness {
    #[default]
    Untested,
    /// The small positions are tame, and the law of normal play is being sought.
    Seeking(Vec<Example>, Box<Agenda>),
    Over,
}

fn normal_play(game: &Game) -> Option<Game> {
    Some(game.with_rules(Rules {
        misere: None,
        claims: Vec::new(),
        ..game.rules().clone()
    }))
}

/// `None` if one of them is wild.
fn tame_examples(solver: &mut Solver, budget: &Budget) -> Option<Vec<Example>> {
    let mut examples = Vec::new();
    for position in small_positions(&solver.game, EXAMPLES, budget) {
        let instance = Instance::of(&solver.game, position);
        let Ok(value) = instance.solve(Subject::Tame, &mut solver.exact, budget) else {
            break;
        };
        examples.push(Example {
            instance,
            value: value?,
        });
    }
    Some(examples)
}

impl Method for Tameness {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let game = solver.game.clone();
        let rules = game.rules();
        let is_sum = task
            .goal
            .asked()
            .is_some_and(|asked| asked.instance.parts.len() > 1 || rules.splits());
        if rules.misere.is_none() || !solver.exact.adds_up() || !is_sum || task.need != Need::Law {
            return Ok(Attempt::Exhausted);
        }
        // A cut leaves it untested, since the schedule of normal play cannot go on from a cut.
        let (examples, mut agenda) = match std::mem::take(self) {
            Tameness::Seeking(examples, agenda) => (examples, agenda),
            Tameness::Untested => {
                let examples = tame_examples(solver, &task.budget.with_fuel(300 * MILLION));
                task.budget.check()?;
                let goal = Goal::Patterns {
                    reach: crate::solver::goal::Reach::Given,
                    subjects: vec![Subject::Grundy],
                    like: None,
                };
                *self = examples.map_or(Tameness::Over, |examples| {
                    Tameness::Seeking(examples, Agenda::new(goal).into())
                });
                return Ok(Attempt::Advanced);
            }
            Tameness::Over => {
                *self = Tameness::Over;
                return Ok(Attempt::Exhausted);
            }
        };
        let Some(twin) = solver.relative(Relation("normal play", Vec::new()), normal_play) else {
            return Ok(Attempt::Exhausted);
        };
        let flow = agenda.round(twin, task.budget)?;
        let Some(normal) = twin.knowledge.best(&twin.game, Subject::Grundy, None) else {
            *self = if flow.is_continue() {
                Tameness::Seeking(examples, agenda)
            } else {
                Tameness::Over
            };
            return Ok(Attempt::Advanced);
        };
        let (shown, hidden) = examples.split_at(examples.len() / 4);
        let evidence = Evidence {
            game: &game,
            shown,
            hidden,
            far: &[],
        };
        let found = solver.try_guess(
            &shapes::tame(normal.statement(), shown),
            evidence,
            task.budget,
        )?;
        *self = Tameness::Over;
        Ok(Attempt::Found(Vec::from_iter(found)))
    }
}
