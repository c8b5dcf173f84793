//! The first function of a program: it reads the cases, and writes their answers.

mod answer;
mod input;
mod output;
mod winning;

pub(super) use input::{LONGEST, assumed_length};

use super::lower::{Coder, Scope};
use super::node::{Head, Node};
use super::program::{MAIN, Program};
use super::shape::{COUNT, Shape};
use super::solve::{Method, Scale};
use super::{Coded, Form, Refusal};
use crate::budget::Budget;
use crate::contest::Problem;
use crate::contest::bounds::{Bounds, UNLIMITED};
use crate::contest::input::Spelling;
use crate::contest::interval::Interval;
use crate::rules::{Cases, Cmp, Given, Says};

/// The most numbers and letters that all the cases of an input are taken to hold.
const INPUT_ITEMS: f64 = 1e6;

/// What a program is to do.
pub(super) struct Frame<'a> {
    pub(super) problem: &'a Problem,
    pub(super) bounds: &'a Bounds<'a>,
    pub(super) form: &'a Form,
    /// `None` where the output needs no play.
    pub(super) method: Option<&'a Method>,
    pub(super) scale: Scale,
    /// Whether parts may be valued as they are read.
    pub(super) may_stream: bool,
}

/// The statements of a case.
#[derive(Default)]
struct Stages {
    reading: Vec<Node>,
    /// What must be done for each setting of the params.
    setup: Vec<Node>,
    answer: Vec<Node>,
}

impl Frame<'_> {
    /// The params that are neither read nor derived from any that are.
    fn constants(&self, coder: &mut Coder) {
        let game = &self.problem.game;
        for (index, (name, value)) in game.params().enumerate() {
            if !self.problem.is_input(index)
                && let Ok(literal) = Node::of_value(value)
            {
                let var = coder.program.constant(name, literal);
                coder.params[index] = Some(coder.program.node(var));
            }
        }
    }

    /// Works out the params that follow from the input, and notes what the limits say.
    fn derived(&self, coder: &mut Coder, scope: &mut Scope) -> Vec<Node> {
        let mut out = Vec::new();
        for (index, param) in self.problem.game.rules().params.iter().enumerate() {
            if coder.params[index].is_none()
                && self.problem.game.is_derived(index)
                && !self.problem.reading.reads(Given::Param(index))
                && let Ok(value) = coder.expr(&param.body, scope)
            {
                coder.params[index] = Some(coder.name(&param.name, value, scope, &mut out));
            }
        }
        for limit in self
            .problem
            .limits
            .iter()
            .filter(|limit| !self.problem.is_of_parts(limit))
        {
            if let Ok(holds) = coder.clone().condition(limit, scope) {
                scope.facts.assume(&holds);
            }
        }
        coder.promised = scope.facts.clone();
        coder.limits.clone_from(&self.problem.limits);
        out
    }

    fn case(&self, coder: &mut Coder, number: Node, outer: &Scope) -> Coded<Stages> {
        let mut scope = outer.clone();
        scope.set_local(self.problem.format().slot(Says::Case), number);
        let mut stages = Stages::default();
        let last = self.problem.spellings.len() - 1;
        let is_streamed = self.streams_parts();
        if *self.form == Form::Program {
            for at in self.problem.reading.head.len()..=last - usize::from(is_streamed) {
                stages.reading.extend(self.read(coder, at, &mut scope)?);
                if at == self.problem.reading.head.len()
                    && matches!(self.problem.reading.cases, Cases::UntilZero)
                {
                    self.stop_at_zero(coder, &mut stages.reading)?;
                }
            }
        }
        stages.setup = self.derived(coder, &mut scope);
        self.answer(coder, &mut scope, &mut stages)?;
        let caches = coder.program.caches.iter().map(|&var| {
            let shape = coder.program.variables[var.id].shape.clone();
            Head::Let(var).statement([Head::Empty.of([], shape)])
        });
        stages.setup.splice(0..0, caches);
        Ok(stages)
    }

    /// Follows the statement that reads the first number of a case.
    fn stop_at_zero(&self, coder: &Coder, reading: &mut Vec<Node>) -> Coded<()> {
        let first = reading
            .first()
            .and_then(|first| first.head.binds().first().copied());
        let is_number = matches!(
            self.problem.spellings[self.problem.reading.head.len()],
            Spelling::Number
        );
        let first = first.filter(|_| is_number).ok_or(Refusal::NoZero)?;
        let is_zero = coder.program.node(first).compare(Cmp::Eq, 0)?;
        reading.extend(Node::when(
            is_zero,
            vec![Head::Break.statement([])],
            Vec::new(),
        ));
        Ok(())
    }

    /// How many cases are counted as work: as many as the limits allow, and as a judge's input has room for.
    pub(super) fn busy_cases(&self) -> f64 {
        let entries = self.problem.reading.entries.iter();
        let size = |entry: &crate::rules::Entry| {
            let [rows, columns] = self.bounds.extent(entry.given).lengths.map(|own| own.high);
            [rows, columns]
                .into_iter()
                .filter(|&length| length < UNLIMITED)
                .map(|length| length.max(1) as f64)
                .product::<f64>()
        };
        let room = INPUT_ITEMS / entries.map(size).sum::<f64>();
        (self.bounds.cases().unwrap_or(1) as f64).min(room).max(1.0)
    }

    fn cases(&self, coder: &mut Coder, scope: &mut Scope) -> Coded<Vec<Node>> {
        let mut before = Vec::new();
        let mut setup = Vec::new();
        let mut turn = |coder: &mut Coder, number: Node, scope: &Scope| {
            let mut stages = self.case(coder, number, scope)?;
            if !self.problem.params_vary() {
                setup = std::mem::take(&mut stages.setup);
            }
            Ok([stages.reading, stages.setup, stages.answer].concat())
        };
        let most = Interval::new(0, self.bounds.cases().unwrap_or(COUNT.high));
        let count = match &self.problem.reading.cases {
            Cases::Known(count) => coder.expr(count, scope)?,
            Cases::Counted => coder.name(
                "tests",
                Head::Read.of([], Shape::Number(most)),
                scope,
                &mut before,
            ),
            _ => {
                before = coder.sketch("test: COUNT = 0", scope)?;
                let mut body = turn(coder, scope.get("test")?, scope)?;
                let after_reads = body.iter().take_while(|own| {
                    own.has(&|node| matches!(node.head, Head::Read | Head::Break))
                        && !own.has(&|node| node.head == Head::Print)
                });
                let place = after_reads.count();
                body.splice(place..place, coder.sketch("test += 1", scope)?);
                let all = Node::repeat(Head::HasMore.of([], Shape::Truth), body, self.busy_cases());
                return Ok([setup, before, vec![all]].concat());
            }
        };
        let mut all = coder.count("test", [1.into(), count.shifted(1)], scope, &mut turn)?;
        for own in &mut all {
            own.operands[0].shape =
                Shape::list(Shape::Nothing, Interval::point(self.busy_cases() as i128));
        }
        Ok([setup, before, all].concat())
    }

    pub(super) fn program(&self, budget: &Budget) -> Coded<Program> {
        let mut coder = Coder::new(&self.problem.game, budget);
        coder.program.declare("answer", Vec::new(), Shape::Nothing);
        self.constants(&mut coder);
        let unread = self
            .problem
            .game
            .fields()
            .map(|_| Head::Empty.of([], Shape::Nothing));
        let mut scope = coder.scope(&self.problem.game).at(unread.collect());
        let mut body = Vec::new();
        match self.form {
            Form::Function(_) => body = self.arguments(&mut coder, &mut scope)?,
            Form::Program => {
                for at in 0..self.problem.reading.head.len() {
                    body.extend(self.read(&mut coder, at, &mut scope)?);
                }
            }
        }
        if self.problem.has_one_case() || *self.form != Form::Program {
            let stages = self.case(&mut coder, 1.into(), &scope)?;
            body.extend([stages.reading, stages.setup, stages.answer].concat());
        } else {
            body.extend(self.cases(&mut coder, &mut scope)?);
        }
        coder.program.functions[MAIN].body = Node::block(body);
        Ok(coder.program)
    }
}
