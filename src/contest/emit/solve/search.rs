//! Functions that work a value out from those of the options.

use super::reach::{DEEPEST, Reach};
use super::states::{Arena, State};
use super::store::{DEPTH, Store};
use super::{Task, Valuer};
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Gather, Head, Node};
use crate::contest::emit::shape::{COUNT, Shape};
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::exact::Cell;
use crate::pattern::Subject;
use crate::rules::{Kind, Op};
use crate::solver::Solver;

/// The most positions that are gone through to see that none lies on a cycle.
const CHECKED: f64 = 3e8;

/// What is known of the size of a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::contest::emit) enum Scale {
    /// Its tables serve every case.
    Once,
    /// They are made again for each case.
    EachCase,
    /// The user has asked for a table of this size.
    Bounded,
    /// It only takes the few cases that a law leaves out.
    Unknown,
}

/// Gives whether a move counts, and what it is worth.
type OfMove<'a> = &'a dyn Fn(&mut Coder, &super::Step<'_>, &State) -> Coded<[Node; 2]>;

fn grundy(coder: &mut Coder, store: &Store<'_>, _: &State, scope: &mut Scope) -> Coded<Vec<Node>> {
    let game = scope.game.clone();
    let mut body = coder.sketch("seen: [COUNT] = []", scope)?;
    body.extend(
        coder.moves(&game.rules().moves, scope, &mut |this, step, scope| {
            let option = this.over_leaves(step, Gather::Xor, scope, &mut |this, fields, _| {
                store.recall(this, &State::first(fields))
            })?;
            this.sketch("push seen, option", &mut scope.with([("option", option)]))
        })?,
    );
    Ok([body, coder.sketch("return mex(seen)", scope)?].concat())
}

impl Coder {
    /// Returns the result of the first line that ends the game, changed as the caller needs.
    pub(super) fn if_ended(
        &mut self,
        arena: &Arena,
        state: &State,
        scope: &Scope,
        told: &dyn Fn(Node) -> Coded<Node>,
    ) -> Coded<Vec<Node>> {
        let mut out = Vec::new();
        for (has_ended, result) in self.endings(arena, state, scope)? {
            out.extend(Node::when(has_ended, told(result)?.returned(), Vec::new()));
        }
        Ok(out)
    }

    fn outcome(
        &mut self,
        arena: &Arena,
        store: &Store<'_>,
        state: &State,
        scope: &mut Scope,
    ) -> Coded<Vec<Node>> {
        let rules = arena.game.rules();
        let [first, each, last] = match (rules.misere.is_some(), rules.has_draw_lines()) {
            (false, false) => ["", "if worth > 0:\n    return 1", "return -1"],
            (false, true) => ["best: 1 = -1", "best = max(best, worth)", "return best"],
            (true, _) => [
                "best: 1 = -2",
                "best = max(best, worth)",
                "return 1 if best == -2 else best",
            ],
        };
        let mut body = self.if_ended(arena, state, scope, &Ok)?;
        body.extend(self.sketch(first, scope)?);
        body.extend(
            self.options(arena, state, scope, &mut |this, step, next, scope| {
                let worth = step.for_mover(store.recall(this, &next)?)?;
                this.sketch(each, &mut scope.with([("worth", worth)]))
            })?,
        );
        Ok([body, self.sketch(last, scope)?].concat())
    }

    /// The greatest of something over the moves; or `stuck` where there is none. `of_move` may give a condition too.
    fn best(
        &mut self,
        (arena, state): (&Arena, &State),
        [like, stuck]: [Node; 2],
        scope: &mut Scope,
        of_move: OfMove<'_>,
    ) -> Coded<Vec<Node>> {
        scope.set("like", like);
        scope.set("stuck", stuck);
        let mut body = self.sketch("best: like = -INF", scope)?;
        body.extend(
            self.options(arena, state, scope, &mut |this, step, next, scope| {
                let [counts, worth] = of_move(this, step, &next)?;
                let keep = this.sketch(
                    "best = max(best, worth)",
                    &mut scope.with([("worth", worth)]),
                )?;
                Ok(Node::when(counts, keep, Vec::new()))
            })?,
        );
        Ok([
            body,
            self.sketch("return stuck if best == -INF else best", scope)?,
        ]
        .concat())
    }

    /// The range of every lead and every total.
    pub(super) fn points(&self, arena: &Arena, reach: &Reach) -> Coded<Shape> {
        let mut trial = self.clone();
        let (_, state) = trial.open_function("trial", arena, Shape::Nothing);
        let mut scope = trial.scope(&arena.game);
        trial.stand(arena, &state, &mut scope);
        let payoff = trial.last_lead(arena, &state, &scope)?.range();
        let moves = reach
            .depth
            .filter(|_| !arena.is_whole())
            .unwrap_or(DEEPEST)
            .min(DEEPEST);
        let most = reach
            .points
            .abs()
            .times(Interval::point(moves as i128))
            .plus(payoff.abs());
        Ok(Shape::Number(most.hull(most.negated())))
    }

    fn scores(&mut self, arena: Arena, reach: &Reach, task: &Task) -> Coded<Valuer> {
        let shape = self.points(&arena, reach)?;
        let like = Head::Empty.of([], shape.clone());
        let mut setup = Vec::new();
        let site = (&arena, reach, task.scale);
        let score = self.stored(
            ("score", shape.clone()),
            site,
            &mut setup,
            &|this, store, state, scope| {
                let stuck = this.last_lead(&arena, state, scope)?;
                this.best(
                    (&arena, state),
                    [like.clone(), stuck],
                    scope,
                    &|this, step, next| {
                        Ok([
                            true.into(),
                            step.points
                                .apply(Op::Add, step.for_mover(store.recall(this, next)?)?)?,
                        ])
                    },
                )
            },
        )?;
        let total = |this: &mut Coder, store: &Store<'_>, state: &State, scope: &mut Scope| {
            let stuck = state
                .left()
                .choose(this.last_lead(&arena, state, scope)?, 0)?;
            let lead = this.call(score, arena.arguments(state))?;
            this.best(
                (&arena, state),
                [like.clone(), stuck],
                scope,
                &|this, step, next| {
                    let theirs = this.call(score, arena.arguments(next))?;
                    let is_best = step
                        .points
                        .apply(Op::Add, step.for_mover(theirs.clone())?)?
                        .compare(crate::rules::Cmp::Eq, lead.clone())?;
                    let later = store.recall(this, next)?;
                    let ours = if step.is_again {
                        later
                    } else {
                        later.apply(Op::Sub, theirs)?
                    };
                    Ok([is_best, step.points.apply(Op::Add, ours)?])
                },
            )
        };
        let total = task
            .needs
            .total
            .then(|| self.stored(("total", shape.clone()), site, &mut setup, &total));
        Ok(Valuer {
            total: total.transpose()?,
            setup,
            ..Valuer::new(score, Subject::Score, arena.clone())
        })
    }

    /// Whether the solver finds a Grundy value at every position with these shapes, so that none is on a cycle.
    fn has_no_cycle(&self, arena: &Arena) -> bool {
        let rules = arena.game.rules();
        let is_input = |index: &usize| {
            self.params[*index]
                .as_ref()
                .is_none_or(|own| own.var().is_none_or(|var| !self.program.is_constant(var)))
        };
        let reads_input = rules.exprs().any(|expr| {
            rules.reaches(
                expr,
                &mut |kind| matches!(kind, Kind::Param(index) if is_input(index)),
            )
        });
        if reads_input || !rules.is_numeric() || !rules.has_grundy() || arena.volume() > CHECKED {
            return false;
        }
        let ranges = Vec::from_iter(
            arena
                .fields
                .iter()
                .map(|field| field.range().low as i64..=field.range().high as i64),
        );
        let table = Solver::new(&arena.game).table(&ranges, &self.budget);
        table.is_ok_and(|(table, _)| {
            table
                .cells()
                .all(|(_, cell)| matches!(cell, Cell::Grundy(_)))
        })
    }

    pub(super) fn by_search(&mut self, task: &Task) -> Coded<Valuer> {
        let rules = task.game.rules();
        let reach = self.reach(&task.game, &task.fields)?;
        let mut arena = Arena::of_parts(&task.game, reach.fields.clone());
        let has_parts = task.parts.is_some() || rules.splits();
        let wants_values =
            rules.has_grundy() && (task.needs.grundy || has_parts) && !task.needs.length;
        let is_proved = reach.depth.is_some() || wants_values && self.has_no_cycle(&arena);
        let trusts_graphs = !is_proved && wants_values && task.has_acyclic_graphs;
        let mut setup = Vec::new();
        if wants_values && (is_proved || trusts_graphs) {
            let function = self.stored(
                ("grundy", Shape::Number(COUNT)),
                (&arena, &reach, task.scale),
                &mut setup,
                &grundy,
            )?;
            return Ok(Valuer {
                setup,
                trusts_graphs,
                ..Valuer::new(function, Subject::Grundy, arena)
            });
        }
        if has_parts {
            arena.take_whole_sums(task.parts);
        }
        if task.needs.grundy {
            return Err(Refusal::MayCycle);
        }
        if rules.scores() {
            return self.scores(arena, &reach, task);
        }
        if task.needs.length || !is_proved {
            return self.by_labels(arena, task);
        }
        let is_shallow = reach.depth.is_some_and(|depth| depth <= DEPTH);
        self.program.prunes =
            is_shallow && !has_parts && rules.is_basic() && rules.misere.is_none();
        let result = ("outcome", Shape::Number(Interval::new(-1, 1)));
        let compute = |this: &mut Coder, store: &Store<'_>, state: &State, scope: &mut Scope| {
            this.outcome(&arena, store, state, scope)
        };
        let function = self.stored(result, (&arena, &reach, task.scale), &mut setup, &compute)?;
        Ok(Valuer {
            setup,
            may_draw: rules.has_draw_lines(),
            ..Valuer::new(function, Subject::Outcome, arena.clone())
        })
    }
}
