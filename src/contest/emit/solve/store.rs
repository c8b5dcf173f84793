//! Keeps the results of a function on states: in a growing table, in an array or in a map.

use super::reach::Reach;
use super::search::Scale;
use super::states::{Arena, State};
use crate::contest::emit::Coded;
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Gather, Head, Node};
use crate::contest::emit::program::Work;
use crate::contest::emit::shape::{COUNT, Shape};
use crate::rules::{Cmp, Op};

/// The most cells of an array and the most entries of a map, in a judge's memory.
const CELLS: f64 = 1.3e7;
const ENTRIES: f64 = 3e6;
/// The most cells of an array that is made again for each case.
const FRESH_CELLS: f64 = 1.1e6;
/// The deepest recursion that a judge's stack is trusted with.
pub(super) const DEPTH: f64 = 2500.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Filled from 0 up, as far as it is asked.
    Table,
    Array,
    Map,
}

pub(super) struct Store<'a> {
    arena: &'a Arena,
    kind: Kind,
    is_recursive: bool,
    pub(super) memo: Node,
    /// The function that answers from it.
    function: usize,
}

/// Writes the statements that work out the result at a state.
pub(super) type Compute<'a> =
    &'a dyn Fn(&mut Coder, &Store<'_>, &State, &mut Scope) -> Coded<Vec<Node>>;

/// Writes something for a state.
type AtState<'a> = &'a mut dyn FnMut(&mut Coder, &State, &Scope) -> Coded<Vec<Node>>;

impl Arena {
    /// The most states.
    pub(super) fn volume(&self) -> f64 {
        self.parameters()
            .iter()
            .map(|(_, shape)| shape.volume())
            .product()
    }

    fn is_numeric(&self) -> bool {
        self.parameters()
            .iter()
            .all(|(_, shape)| shape.is_numeric())
    }

    /// How so many stores are to be kept.
    fn kind(&self, scale: Scale, stores: f64) -> Kind {
        let cells = match scale {
            Scale::Unknown => 0.0,
            Scale::EachCase => FRESH_CELLS,
            Scale::Once | Scale::Bounded => CELLS,
        };
        if self.is_numeric() && self.volume() * stores <= cells {
            Kind::Array
        } else {
            Kind::Map
        }
    }
}

impl Store<'_> {
    /// The most states, if a judge's memory has room for them.
    pub(super) fn states(&self) -> f64 {
        let volume = self.arena.volume();
        if self.kind != Kind::Map || volume <= ENTRIES {
            volume
        } else {
            f64::INFINITY
        }
    }

    pub(super) fn key(&self, state: &State) -> Coded<Node> {
        match self.kind {
            Kind::Table => Ok(state.fields[0].clone()),
            Kind::Map => self.arena.key(state),
            Kind::Array => {
                let mut digits = self
                    .arena
                    .arguments(state)
                    .into_iter()
                    .zip(self.arena.parameters());
                digits.try_fold(Node::from(0), |key, (digit, (_, shape))| {
                    let range = shape.range();
                    key.apply(Op::Mul, range.count() as i128)?
                        .apply(Op::Add, digit.apply(Op::Sub, range.low)?)
                })
            }
        }
    }

    pub(super) fn lacks(&self, key: Node) -> Coded<Node> {
        match self.kind {
            Kind::Map => Ok(self.memo.contains(key)?.negated()),
            _ => self
                .memo
                .index(key)?
                .compare(Cmp::Eq, Head::Endless.of([], Shape::Number(COUNT))),
        }
    }

    /// The result at a state that a move leaves.
    pub(super) fn recall(&self, coder: &Coder, state: &State) -> Coded<Node> {
        match self.is_recursive {
            true => coder.call(self.function, self.arena.arguments(state)),
            false => self.memo.index(self.key(state)?),
        }
    }
}

impl Coder {
    /// An empty store for the results of a function, which `setup` makes.
    fn new_store<'a>(
        &mut self,
        (name, function): (&str, usize),
        arena: &'a Arena,
        kind: Kind,
        setup: &mut Vec<Node>,
    ) -> Coded<Store<'a>> {
        let own = self.program.functions[function].clone();
        let key = Node::packed(
            own.arguments
                .iter()
                .map(|&var| self.program.node(var))
                .collect(),
        );
        let shape = match kind {
            Kind::Map => Shape::Map([key.shape, own.result.clone()].into()),
            _ => Shape::list(own.result.clone(), COUNT),
        };
        let first = match kind {
            Kind::Array => Node::tuple(vec![Head::Endless.of([], own.result)])?
                .repeated((arena.volume() as i128).into())?,
            _ => Head::Empty.of([], shape.clone()),
        };
        let memo = self.program.changing(name, shape);
        setup.push(Head::Let(memo).statement([first]));
        Ok(Store {
            arena,
            kind,
            is_recursive: false,
            memo: self.program.node(memo),
            function,
        })
    }

    /// Two stores for backward labelling, which keeps far more beside them than a memo does.
    pub(super) fn label_stores<'a>(
        &mut self,
        function: usize,
        arena: &'a Arena,
        scale: Scale,
        setup: &mut Vec<Node>,
    ) -> Coded<[Store<'a>; 2]> {
        let kind = arena.kind(scale, 2.0);
        Ok([
            self.new_store(("known", function), arena, kind, setup)?,
            self.new_store(("number", function), arena, kind, setup)?,
        ])
    }

    /// The function `name`, whose tables `setup` makes.
    pub(super) fn stored(
        &mut self,
        (name, result): (&str, Shape),
        (arena, reach, scale): (&Arena, &Reach, Scale),
        setup: &mut Vec<Node>,
        compute: Compute<'_>,
    ) -> Coded<usize> {
        let range = arena.fields[0].range();
        let is_heap =
            arena.is_numeric() && arena.parameters().len() == 1 && reach.falls && range.low >= 0;
        let has_room =
            scale == Scale::Bounded || scale != Scale::Unknown && range.high as f64 <= CELLS;
        let (label, kind) = if is_heap && has_room {
            ("table", Kind::Table)
        } else {
            ("memo", arena.kind(scale, 1.0))
        };
        let (function, state) = self.open_function(name, arena, result.clone());
        let mut store = self.new_store((label, function), arena, kind, setup)?;
        let is_shallow = !arena.is_whole() && reach.depth.is_some_and(|depth| depth <= DEPTH);
        store.is_recursive = kind != Kind::Table && is_shallow;
        let inner = self.computing(&store, (name, result.clone()), compute)?;
        self.program.functions[inner].work = Work::Kept(store.states());
        let body = self.fetching(&store, inner, &state)?;
        self.close_function(function, result, body);
        self.program.functions[function].work =
            Work::Declared(if kind == Kind::Map { 100.0 } else { 5.0 });
        Ok(function)
    }

    fn computing(
        &mut self,
        store: &Store<'_>,
        (name, result): (&str, Shape),
        compute: Compute<'_>,
    ) -> Coded<usize> {
        let mut arena = store.arena.clone();
        let least = arena.fields[0].range().low;
        if store.kind == Kind::Table {
            arena.fields[0] = Shape::Number(arena.fields[0].range().with(0));
        }
        let (function, state) =
            self.open_function(&format!("compute_{name}"), &arena, result.clone());
        let mut scope = self.scope(&arena.game);
        let mut body = Vec::new();
        // A table has cells for numbers that are no positions.
        if store.kind == Kind::Table {
            let is_reached = if least > 0 {
                state.fields[0].compare(Cmp::Ge, least)?
            } else {
                true.into()
            };
            let is_position = self
                .admitted(state.fields.clone(), &scope.assuming(&is_reached))?
                .0;
            let holds = is_reached.and(is_position);
            scope.facts.assume(&holds);
            body = Node::when(holds.negated(), Node::from(0).returned(), Vec::new());
        }
        body.extend(self.stand(&arena, &state, &mut scope));
        body.extend(compute(self, store, &state, &mut scope)?);
        self.close_function(function, result, body);
        Ok(function)
    }

    fn fetching(&mut self, store: &Store<'_>, compute: usize, state: &State) -> Coded<Vec<Node>> {
        let mut scope = self
            .scope(&store.arena.game)
            .with([("memo", store.memo.clone())]);
        let mut body = Vec::new();
        let key = self.bind("key", store.key(state)?, &mut scope, &mut body);
        scope.set("key", key.clone());
        let filling = match store.kind {
            Kind::Table => {
                scope.set("computed", self.call(compute, vec![store.memo.len()?])?);
                self.sketch(
                    "while len(memo) <= key:\n    push memo, computed",
                    &mut scope,
                )?
            }
            _ if store.is_recursive => {
                scope.set(
                    "computed",
                    self.call(compute, store.arena.arguments(state))?,
                );
                let keep =
                    self.sketch("result = computed\nmemo[key] = result", &mut scope.clone())?;
                Node::when(store.lacks(key)?, keep, Vec::new())
            }
            _ => self.descent(store, compute, state, &scope)?,
        };
        Ok([body, filling, self.sketch("return memo[key]", &mut scope)?].concat())
    }

    /// Works out a state after all that it leads to, with a stack of its own.
    fn descent(
        &mut self,
        store: &Store<'_>,
        compute: usize,
        root: &State,
        scope: &Scope,
    ) -> Coded<Vec<Node>> {
        let arena = store.arena;
        let mut scope = scope.with([("root", arena.key(root)?)]);
        let mut out = self.sketch("waiting: [root] = [root]", &mut scope)?;
        let is_waiting = scope.get("waiting")?.truth()?;
        let mut turn = self.sketch("height = len(waiting)\ntop = waiting[-1]", &mut scope)?;
        let state = self.open_key(arena, scope.get("top")?, &mut scope, &mut turn)?;
        let mut work = self.stand(arena, &state, &mut scope);
        let mut wait_for = |this: &mut Coder, next: &State, scope: &Scope| {
            let push = this.sketch(
                "push waiting, next",
                &mut scope.with([("next", arena.key(next)?)]),
            )?;
            Ok(Node::when(store.lacks(store.key(next)?)?, push, Vec::new()))
        };
        let options = match arena.game.rules().splits() && !arena.is_whole() {
            true => self.moves(
                &arena.game.rules().moves,
                &scope,
                &mut |this, step, scope| this.each_leaf(step, scope, &mut wait_for),
            )?,
            false => self.options(arena, &state, &scope, &mut |this, _, next, scope| {
                wait_for(this, &next, scope)
            })?,
        };
        let endings = self.endings(arena, &state, &scope)?.into_iter();
        let goes_on = endings.fold(Node::from(true), |all, (has_ended, _)| {
            all.and(has_ended.negated())
        });
        work.extend(Node::when(goes_on, options, Vec::new()));
        scope.set("here", store.key(&state)?);
        scope.set("computed", self.call(compute, arena.arguments(&state))?);
        work.extend(self.sketch(
            "if len(waiting) == height:\n    result = computed\n    memo[here] = result",
            &mut scope,
        )?);
        turn.extend(Node::when(
            store.lacks(store.key(&state)?)?,
            work,
            Vec::new(),
        ));
        turn.extend(self.sketch("if len(waiting) == height:\n    pop waiting", &mut scope)?);
        out.push(Node::repeat(is_waiting, turn, 1.0));
        Ok(out)
    }

    fn each_leaf(
        &mut self,
        step: &super::Step<'_>,
        scope: &Scope,
        visit: AtState<'_>,
    ) -> Coded<Vec<Node>> {
        let count = scope.game.rules().fields.len();
        let leaves = self.over_leaves(step, Gather::List, scope, &mut |_, fields, _| {
            Ok(Node::packed(fields))
        })?;
        if leaves.head == Head::List {
            let of_leaf = |leaf: &Node| visit(self, &State::first(leaf.unpacked(count)?), scope);
            return Ok(leaves
                .operands
                .iter()
                .map(of_leaf)
                .collect::<Coded<Vec<_>>>()?
                .concat());
        }
        self.each("leaf", leaves, scope, &mut |this, leaf, scope| {
            visit(this, &State::first(leaf.unpacked(count)?), scope)
        })
    }
}
