//! The functions of a program that tell what a position is worth.

mod endings;
mod labels;
mod laws;
mod moves;
mod playout;
mod reach;
mod search;
mod states;
mod store;

pub(super) use laws::Lesson;
pub(super) use moves::Step;
pub(super) use search::Scale;
pub(super) use states::{Arena, State};

use super::Coded;
use super::lower::{Coder, Scope};
use super::node::{Gather, Node};
use super::shape::Shape;
use crate::contest::Problem;
use crate::contest::interval::Interval;
use crate::pattern::Subject;
use crate::reduce::Addends;
use crate::rules::{Cmp, Expr, Game, Op, Says};

/// A way to answer.
#[derive(Clone)]
pub(super) enum Method {
    Law(Lesson),
    Search,
    /// The position is a sum of positions of simpler games.
    Sum(Vec<(Game, Addends, Method)>),
}

/// What the output needs beside the outcome.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub(super) grundy: bool,
    pub(super) score: bool,
    pub(super) total: bool,
    pub(super) length: bool,
    /// The worth of what each move leaves.
    pub(super) options: bool,
}

/// What a function is asked about.
#[derive(Clone)]
pub(super) struct Task {
    pub(super) game: Game,
    /// Of the positions that a case gives.
    pub(super) fields: Vec<Shape>,
    /// How many parts a case has, if it is a sum.
    pub(super) parts: Option<Interval>,
    pub(super) needs: Needs,
    pub(super) scale: Scale,
    /// What the judge promises of those positions.
    pub(super) limits: Vec<Expr>,
    pub(super) has_acyclic_graphs: bool,
}

pub(super) struct Valuer {
    pub(super) function: usize,
    /// With `Outcome` only the sign tells it. After backward labelling the size is the length plus 1.
    pub(super) subject: Subject,
    pub(super) arena: Arena,
    pub(super) total: Option<usize>,
    /// Makes its tables, for each setting of the params.
    pub(super) setup: Vec<Node>,
    /// What the function computes, if a move may be solved from that.
    pub(super) formula: Option<Expr>,
    pub(super) may_draw: bool,
    /// It takes play to end, as the format promises.
    pub(super) trusts_graphs: bool,
}

/// Tests of a value: whether the player to move wins, loses, or draws.
pub(super) fn outcomes(subject: Subject, value: &Node) -> Coded<[Node; 3]> {
    Ok(match subject {
        Subject::Losing => [value.clone().negated(), value.clone(), false.into()],
        Subject::Grundy | Subject::Tame => [
            value.compare(Cmp::Ne, 0)?,
            value.compare(Cmp::Eq, 0)?,
            false.into(),
        ],
        _ => [
            value.compare(Cmp::Gt, 0)?,
            value.compare(Cmp::Lt, 0)?,
            value.compare(Cmp::Eq, 0)?,
        ],
    })
}

impl Needs {
    pub(super) fn of(problem: &Problem) -> Needs {
        Needs {
            grundy: problem.says(Says::Grundy),
            score: problem.says(Says::Score),
            total: problem.says(Says::Total),
            length: problem.says(Says::Length),
            options: problem.lists_moves(),
        }
    }
}

impl Method {
    pub(super) fn searches(&self) -> bool {
        match self {
            Method::Law(_) => false,
            Method::Search => true,
            Method::Sum(addends) => addends.iter().any(|own| own.2.searches()),
        }
    }

    /// Whether it values each part of a sum alone.
    pub(super) fn gives_grundy(&self, game: &Game) -> bool {
        match self {
            Method::Law(lesson) => {
                lesson.finding.statement().subject == Subject::Grundy
                    && lesson.finding.statement().scope.is_of_positions()
            }
            _ => game.rules().has_grundy(),
        }
    }

    pub(super) fn is_of_openings(&self) -> bool {
        matches!(self, Method::Law(lesson) if lesson.finding.statement().scope.is_opening())
    }
}

impl Valuer {
    fn new(function: usize, subject: Subject, arena: Arena) -> Valuer {
        Valuer {
            function,
            subject,
            arena,
            total: None,
            setup: Vec::new(),
            formula: None,
            may_draw: true,
            trusts_graphs: false,
        }
    }

    /// Whether the value of a sum follows from those of its parts.
    pub(super) fn adds_up(&self) -> bool {
        matches!(self.subject, Subject::Grundy | Subject::Tame) && !self.arena.is_whole()
    }

    pub(super) fn at(&self, coder: &Coder, state: &State) -> Coded<Node> {
        coder.call(self.function, self.arena.arguments(state))
    }
}

impl Coder {
    pub(super) fn valuer(&mut self, method: &Method, task: &Task) -> Coded<Valuer> {
        match method {
            Method::Law(lesson) => self.by_law(lesson, task),
            Method::Search => self.by_search(task),
            Method::Sum(addends) => self.by_sum(addends, task),
        }
    }

    /// The xor of the addends of one of the simpler games.
    fn addends(
        &mut self,
        (game, addends, method): &(Game, Addends, Method),
        task: &Task,
        scope: &Scope,
        whole: &mut Valuer,
    ) -> Coded<Node> {
        let terms = self.clauses(&addends.clauses, scope, &mut |this, scope| {
            let fields = this.exprs(&addends.fields, scope)?;
            let own = Task {
                game: game.clone(),
                fields: fields.iter().map(|field| field.shape.clone()).collect(),
                parts: None,
                needs: Needs {
                    grundy: true,
                    options: false,
                    ..task.needs
                },
                limits: Vec::new(),
                ..task.clone()
            };
            let valuer = this.valuer(method, &own)?;
            whole.setup.extend_from_slice(&valuer.setup);
            whole.trusts_graphs |= valuer.trusts_graphs;
            valuer.at(this, &State::first(fields))?.yielded()
        })?;
        Node::gather(Gather::Xor, terms)
    }

    fn by_sum(&mut self, addends: &[(Game, Addends, Method)], task: &Task) -> Coded<Valuer> {
        let fields = self.asked_about(task)?;
        let arena = Arena::of_parts(&task.game, fields);
        let (function, state) = self.open_function("grundy", &arena, Shape::Nothing);
        let mut valuer = Valuer::new(function, Subject::Grundy, arena);
        let scope = self.scope(&task.game).at(state.fields);
        let mut total = Node::from(0);
        for own in addends {
            total = total.apply(Op::Xor, self.addends(own, task, &scope, &mut valuer)?)?;
        }
        self.close_function(function, total.shape.clone(), total.returned());
        Ok(valuer)
    }

    /// The shapes of the positions that a function is called with.
    fn asked_about(&self, task: &Task) -> Coded<Vec<Shape>> {
        match task.needs.options {
            true => Ok(self.reach(&task.game, &task.fields)?.fields),
            false => Ok(task.fields.clone()),
        }
    }

    fn close_function(&mut self, function: usize, result: Shape, body: Vec<Node>) {
        let own = &mut self.program.functions[function];
        own.result = result;
        own.body = Node::block(body);
    }
}
