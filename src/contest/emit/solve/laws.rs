//! Functions that answer from a law.

use super::states::{Arena, State};
use super::{Scale, Task, Valuer, outcomes};
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::Node;
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Refusal};
use crate::pattern::{Extent, Recipe, Subject};
use crate::rules::{Cmp, Expr};
use crate::solver::Finding;

/// A law that suits a problem.
#[derive(Clone)]
pub(in crate::contest::emit) struct Lesson {
    pub(in crate::contest::emit) finding: Finding,
    /// What it asks of a case. Search takes any case that fails these.
    pub(in crate::contest::emit) domain: Vec<Expr>,
}

fn name(subject: Subject) -> &'static str {
    match subject {
        Subject::Losing => "loses",
        Subject::Outcome | Subject::Lead => "outcome",
        Subject::Grundy => "grundy",
        Subject::Tame => "tame_value",
        Subject::Score => "score",
    }
}

impl Coder {
    /// The part of a law's domain that the limits do not promise.
    fn doubtful(&mut self, lesson: &Lesson, scope: &mut Scope) -> Coded<Node> {
        let mut all = Node::from(true);
        for condition in lesson
            .domain
            .iter()
            .flat_map(crate::contest::problem::conjuncts)
        {
            let holds = self.condition(&condition, scope)?;
            if !scope.facts.implies(&holds) {
                scope.facts.assume(&holds);
                all = all.and(holds);
            }
        }
        Ok(all)
    }

    /// What search says of a state, as the subject of a law.
    fn searched(&mut self, task: &Task, state: &State, valuer: &mut Valuer) -> Coded<Node> {
        let mut task = Task {
            fields: valuer.arena.fields.clone(),
            parts: task.parts.filter(|_| valuer.arena.is_whole()),
            scale: Scale::Unknown,
            ..task.clone()
        };
        task.needs.grundy = valuer.subject == Subject::Grundy;
        let known = (self.program.functions.len(), self.program.searches.len());
        let search = self.by_search(&task)?;
        self.program.discount(known);
        if search.arena.is_whole() != valuer.arena.is_whole() || valuer.subject == Subject::Tame {
            return Err(Refusal::NoLawOfSums);
        }
        let value = search.at(self, state)?;
        valuer.setup = search.setup;
        valuer.trusts_graphs = search.trusts_graphs;
        match (valuer.subject, search.subject) {
            (Subject::Outcome, Subject::Grundy) => {
                outcomes(Subject::Grundy, &value)?[0].clone().choose(1, -1)
            }
            _ => Ok(value),
        }
    }

    pub(super) fn by_law(&mut self, lesson: &Lesson, task: &Task) -> Coded<Valuer> {
        let statement = lesson.finding.statement();
        let game = &task.game;
        let mut arena = Arena::of_parts(game, self.asked_about(task)?);
        if statement.scope.extent == Extent::Sum {
            arena.take_whole_sums(task.parts);
        }
        let (function, state) = self.open_function("law", &arena, Shape::Nothing);
        let mut scope = self.scope(game);
        let mut body = self.stand(&arena, &state, &mut scope);
        for limit in task
            .limits
            .iter()
            .filter(|_| !task.needs.options && !arena.is_whole())
        {
            self.condition(limit, &scope)
                .into_iter()
                .for_each(|holds| scope.facts.assume(&holds));
        }
        let endings = match statement.scope.is_opening() {
            true => Vec::new(),
            false => self.endings(&arena, &state, &scope)?,
        };
        endings
            .iter()
            .for_each(|(has_ended, _)| scope.facts.assume(&has_ended.clone().negated()));
        let is_inside = self.doubtful(lesson, &mut scope)?;
        let is_total = is_inside.is_literal() && scope.facts.implies(&is_inside);
        let mut valuer = Valuer::new(function, statement.subject, arena.clone());
        let mut value = match statement.recipe(game).ok_or(Refusal::NoRecipe)? {
            Recipe::Playout(keys) => {
                valuer.subject = if game.rules().scores() {
                    Subject::Score
                } else {
                    Subject::Outcome
                };
                let playout = self.playout(&keys, task)?;
                self.call(playout, arena.arguments(&state))?
            }
            Recipe::Formula(formula) => {
                let value = match statement.subject {
                    Subject::Losing => self.condition(&formula, &scope)?,
                    _ => self.expr(&formula, &scope)?.as_number()?,
                };
                valuer.formula = statement
                    .formula(game)
                    .filter(|_| is_total && endings.is_empty() && !arena.is_whole());
                value
            }
        };
        // Search may find a draw where the law does not hold.
        if valuer.subject == Subject::Losing && !is_total {
            valuer.subject = Subject::Outcome;
            value = value.choose(-1, 1)?;
        }
        let mut result = value.shape.clone();
        let mut early = |holds: Node, value: Node| {
            result = result.join(&value.shape).ok_or(Refusal::MixedTypes)?;
            body.extend(Node::when(holds, value.returned(), Vec::new()));
            Ok::<(), Refusal>(())
        };
        for (has_ended, outcome) in endings {
            early(
                has_ended,
                if valuer.subject == Subject::Losing {
                    outcome.compare(Cmp::Lt, 0)?
                } else {
                    outcome
                },
            )?;
        }
        if !is_total {
            early(
                is_inside.negated(),
                self.searched(task, &state, &mut valuer)?,
            )?;
        }
        self.close_function(function, result, [body, value.returned()].concat());
        self.program.functions[function].name = name(valuer.subject).to_owned();
        Ok(valuer)
    }
}
