//! Studies the families that a goal belongs to, the plainest laws of each first.

use super::{Attempt, Method, Need, Task};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::learn::{Family, Focus, Framing, Lesson, Stage, Study};
use crate::pattern::{Instance, Subject, magnitude};
use crate::rules::{Fault, Game, Position, Value};
use crate::solver::Solver;
use crate::solver::goal::{Goal, Origin};

/// A family to study for the present goal.
struct Plan {
    framing: Framing,
    family: Family,
    /// The last stage of its study that is worth making.
    depth: Stage,
    /// Whether a law that it had already has been weighed against this goal.
    is_revised: bool,
}

struct Learn {
    /// The last stage that it takes any study to.
    stage: Stage,
    plans: Option<Vec<Plan>>,
}

pub(super) fn to_stage(stage: Stage) -> Box<dyn Method> {
    Box::new(Learn { stage, plans: None })
}

const PLANNING: u64 = 1000 * MILLION;

fn is_general(framing: Framing) -> bool {
    matches!(framing, Framing::AnyParams | Framing::GivenParams)
}

/// The framings of every position. They hold the lists among the params fixed, which suits only short ones.
fn general_framings(game: &Game, goal: &Goal) -> Vec<Framing> {
    let is_within = |param: &Value, most: i64| magnitude(param) <= Value::Int(most);
    let is_data = |(index, param): (usize, &Value)| {
        !param.is_integer() && game.is_given(index) && !is_within(param, 40)
    };
    if goal.instance().is_some() && game.params.iter().enumerate().any(is_data) {
        return Vec::new();
    }
    let mut framings = vec![Framing::AnyParams];
    let mut integers = game.params.iter().filter(|param| param.is_integer());
    framings.extend(
        integers
            .all(|param| is_within(param, 64))
            .then_some(Framing::GivenParams),
    );
    framings
}

/// The framings to try, the likeliest first, each with the last stage of its study.
fn framings(game: &Game, task: &Task<'_>) -> Vec<(Framing, Stage)> {
    let rules = game.rules();
    let general = general_framings(game, task.goal);
    let to_depth = |framings: &[Framing], depth: Stage| {
        Vec::from_iter(framings.iter().map(|&framing| (framing, depth)))
    };
    let like = [Framing::Broad, Framing::Bare, Framing::Narrow];
    let Some(instance) = task.goal.instance() else {
        let has_openings = rules.start.is_some() && task.subject != Subject::Grundy;
        let depth = if task.subject == Subject::Grundy {
            Stage::Deeper
        } else {
            Stage::Deepest
        };
        return [
            to_depth(&general, depth),
            to_depth(&[Framing::Openings][..has_openings.into()], Stage::Deeper),
        ]
        .concat();
    };
    let is_sum = instance.parts.len() > 1 || rules.splits();
    match task.subject {
        _ if task.goal.asked().is_none() => to_depth(&like, Stage::Deepest),
        _ if task
            .goal
            .asked()
            .is_some_and(|asked| asked.origin == Origin::Reduction) =>
        {
            to_depth(&general[..general.len().min(1)], Stage::Deeper)
        }
        Subject::Grundy if instance.is_unbuilt() => Vec::new(),
        Subject::Grundy if is_sum => [
            to_depth(&general, Stage::Deepest),
            to_depth(&like, Stage::Deeper),
        ]
        .concat(),
        Subject::Grundy if rules.is_numeric() => to_depth(&general, Stage::First),
        Subject::Grundy if general.is_empty() => to_depth(&like[..1], Stage::First),
        Subject::Grundy => to_depth(&general[..1], Stage::First),
        _ if instance.parts.len() > 1 => to_depth(
            &like,
            if rules.has_grundy() {
                Stage::Deeper
            } else {
                Stage::Deepest
            },
        ),
        _ if rules.is_numeric() && !instance.is_opening => [
            to_depth(&general, Stage::Deepest),
            to_depth(&like, Stage::Deepest),
        ]
        .concat(),
        _ if instance.is_opening && rules.is_numeric() => [
            to_depth(&like, Stage::Deepest),
            to_depth(&general, Stage::First),
        ]
        .concat(),
        _ => to_depth(&like, Stage::Deepest),
    }
}

/// The parts of a sum, each as a question. A family reads the params of each, so where those are
/// long a few parts, from the smallest to the largest, stand for all.
fn typical_parts(sum: &Instance) -> Vec<Instance> {
    const FEW: usize = 4;
    const MOST_READ: usize = 200_000;
    let read = sum.param_items().saturating_mul(sum.parts.len());
    if sum.parts.len() <= FEW || read <= MOST_READ {
        return sum.each_part().collect();
    }
    let mut parts = sum.parts.clone();
    parts.arrange_by(Position::size);
    let pick = |step: usize| parts[step * (parts.len() - 1) / (FEW - 1)].clone();
    let picks = (0..FEW).map(|step| sum.with_parts(vec![pick(step)]));
    picks.collect()
}

fn plans(solver: &Solver, task: &Task<'_>, budget: &Budget) -> Vec<Plan> {
    let game = &solver.game;
    let any = Instance {
        game: game.clone(),
        parts: Vec::new(),
        mover: Default::default(),
        is_opening: true,
    };
    let questions = match task.goal.instance() {
        Some(instance) if task.subject == Subject::Grundy => typical_parts(instance),
        Some(instance) => vec![instance.clone()],
        None => vec![any.clone()],
    };
    let mut plans: Vec<Plan> = Vec::new();
    for (framing, depth) in framings(game, task) {
        let questions = if is_general(framing) {
            std::slice::from_ref(&any)
        } else {
            &questions
        };
        let family = Family::new(framing, questions, budget);
        let is_new = |family: &Family| plans.iter().all(|plan| !plan.family.is_same(family));
        let family = family.filter(is_new);
        plans.extend(family.map(|family| Plan {
            framing,
            family,
            depth,
            is_revised: false,
        }));
    }
    plans
}

/// A study that has met the solver's table, which reaches much further than its own miniatures.
pub(super) fn new_study(
    solver: &mut Solver,
    family: &Family,
    subject: Subject,
    budget: &Budget,
) -> Result<Study, Fault> {
    let mut study = Study::new(family.clone(), subject);
    if family.scope.is_of_positions()
        && !solver
            .game
            .params
            .iter()
            .any(|param| magnitude(param) > Value::Int(1000))
    {
        study.test_on(
            solver
                .cube(subject, budget)?
                .as_ref()
                .map_or(&[], |sheet| sheet.examples()),
        );
    }
    Ok(study)
}

impl Method for Learn {
    fn begin(&mut self) {
        self.plans = None;
    }

    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Task {
            subject,
            need,
            budget,
            ..
        } = *task;
        if self.plans.is_none() {
            self.plans = Some(plans(solver, task, &budget.with_fuel(PLANNING)));
            budget.check()?;
        }
        if need == Need::Proof
            && (solver.prover(budget)?.is_err()
                || solver.knowledge.has_formula(&solver.game, subject))
        {
            return Ok(Attempt::Idle);
        }
        let plans = self.plans.get_or_insert_default();
        if need != Need::Law && self.stage > Stage::First {
            return Ok(Attempt::Idle);
        }
        if need == Need::Law && self.stage == Stage::First {
            for plan in plans.iter_mut().filter(|plan| !plan.is_revised) {
                plan.is_revised = true;
                solver.lessons.revise(&plan.family, subject, Study::repeat);
            }
        }
        let stage = |plan: &Plan| {
            let depth = match need {
                Need::Law => plan.depth.min(self.stage),
                Need::AllParams if plan.framing != Framing::AnyParams => return None,
                _ if !is_general(plan.framing) && task.goal.asked().is_some() => return None,
                Need::Plainer if solver.knowledge.has_short_law(&solver.game, subject) => {
                    Stage::Glance
                }
                _ => Stage::First,
            };
            solver
                .lessons
                .stage(&plan.family, subject)
                .filter(|&stage| stage <= depth)
        };
        let open = plans.iter().filter_map(|plan| Some((stage(plan)?, plan)));
        let Some((_, plan)) = open.min_by_key(|(stage, _)| Stage::First.max(*stage)) else {
            return Ok(Attempt::Idle);
        };

        let mut study = match solver.lessons.take(&plan.family, subject) {
            Some(study) => study,
            None => new_study(solver, &plan.family, subject, budget)?,
        };
        let first_part = task
            .goal
            .instance()
            .filter(|_| subject == Subject::Grundy)
            .and_then(|instance| instance.each_part().next());
        let question = first_part
            .as_ref()
            .or(task.goal.instance())
            .filter(|question| plan.family.scope.covers(question));
        let is_one_of_many = first_part.is_some()
            && task
                .goal
                .instance()
                .is_some_and(|whole| whole.parts.len() > 1);
        let focus = if is_one_of_many {
            Focus::OneOfMany
        } else {
            Focus::Only
        };
        let found = match study.step(question.map(focus), budget)? {
            Lesson::Learned(conjecture) => solver.weigh(conjecture, budget)?,
            Lesson::Unsupported(statement) => solver.seek_proof(&statement, budget)?,
            Lesson::Nothing => None,
        };
        let attempt = match (found, task.goal.asked()) {
            (Some(found), Some(asked)) => solver
                .apply(&found, asked, budget)?
                .map(|answer| Attempt::Answered(answer.into())),
            (found, _) => found.map(|found| Attempt::Found(vec![found])),
        };
        if attempt.is_none() {
            study.reopen();
        }
        solver.lessons.put_back(&plan.family, subject, study);
        Ok(attempt.unwrap_or(Attempt::Advanced))
    }
}

/// Where the law of a question says nothing of its options, learns theirs, to find the move.
#[derive(Default)]
pub(super) struct Replies;

impl Method for Replies {
    fn attempt(&mut self, solver: &mut Solver, task: &Task<'_>) -> Result<Attempt, Fault> {
        let Task {
            subject, budget, ..
        } = *task;
        let Some(asked) = task
            .goal
            .asked()
            .filter(|asked| !asked.instance.is_unbuilt())
        else {
            return Ok(Attempt::Exhausted);
        };
        let Some(family) = solver
            .lessons
            .family_with_law(&asked.instance, subject)
            .map(|family| family.after_move())
        else {
            return Ok(Attempt::Exhausted);
        };
        if solver
            .lessons
            .stage(&family, subject)
            .is_none_or(|stage| stage > Stage::First)
        {
            return Ok(Attempt::Exhausted);
        }
        let mut study = solver
            .lessons
            .take(&family, subject)
            .unwrap_or_else(|| Study::new(family.clone(), subject));
        let lesson = study.step(None, budget)?;
        solver.lessons.put_back(&family, subject, study);
        let Lesson::Learned(conjecture) = lesson else {
            return Ok(Attempt::Advanced);
        };
        solver.lessons.note_replies(&family, conjecture);
        Ok(Attempt::Found(solver.knowledge.findings().to_vec()))
    }
}
