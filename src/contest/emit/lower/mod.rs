//! From the trees of the rule language to those of a program, with a shape for every node.

mod calls;
mod clauses;
mod expressions;
mod functions;
mod lists;
mod numbers;
mod sketch;

pub(super) use lists::converted;

use super::facts::{Facts, Linear};
use super::node::{Head, Node};
use super::program::Program;
use super::{Coded, Refusal};
use crate::budget::Budget;
use crate::rules::{Game, Slot};

/// Whose names an expression reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Author {
    Rules,
    Sketch,
}

/// What the names mean at one point of a program, and what is known there.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) game: Game,
    pub(super) fields: Vec<Node>,
    /// Whether Left is to move.
    pub(super) left: Node,
    /// For a law of whole sums: the list of the positions.
    pub(super) parts: Option<Node>,
    pub(super) facts: Facts,
    lets: Vec<Option<Node>>,
    locals: Vec<(Slot, Node)>,
    /// Those of a sketch.
    names: Vec<(String, Node)>,
    holes: Vec<(String, crate::rules::Expr)>,
    author: Author,
}

#[derive(Clone)]
pub(super) struct Coder {
    pub(super) program: Program,
    /// `None` where one has no value yet, or none that a program can hold.
    pub(super) params: Vec<Option<Node>>,
    /// What the limits say of the params.
    pub(super) promised: Facts,
    pub(super) limits: Vec<crate::rules::Expr>,
    pub(super) budget: Budget,
    instances: Vec<functions::Instance>,
}

impl Scope {
    pub(super) fn set_local(&mut self, slot: Slot, node: Node) {
        self.locals.push((slot, node));
    }

    pub(super) fn set(&mut self, name: &str, node: Node) {
        self.names.push((name.to_owned(), node));
    }

    /// The same, with more names for a sketch.
    pub(super) fn with<const N: usize>(&self, names: [(&str, Node); N]) -> Scope {
        let mut scope = self.clone();
        names
            .into_iter()
            .for_each(|(name, node)| scope.set(name, node));
        scope
    }

    pub(super) fn get(&self, name: &str) -> Coded<Node> {
        let found = self.names.iter().rfind(|(own, _)| own == name);
        found
            .map(|(_, node)| node.clone())
            .ok_or_else(|| Refusal::about(name))
    }

    pub(super) fn assuming(&self, condition: &Node) -> Scope {
        let mut scope = self.clone();
        scope.facts.assume(condition);
        scope
    }

    /// The same at another position.
    pub(super) fn at(&self, fields: Vec<Node>) -> Scope {
        Scope {
            fields,
            lets: Vec::new(),
            ..self.clone()
        }
    }
}

impl Coder {
    pub(super) fn new(game: &Game, budget: &Budget) -> Coder {
        Coder {
            program: Program::default(),
            params: vec![None; game.params.len()],
            promised: Facts::default(),
            limits: Vec::new(),
            budget: budget.clone(),
            instances: Vec::new(),
        }
    }

    /// That of a function's first line.
    pub(super) fn scope(&self, game: &Game) -> Scope {
        Scope {
            game: game.clone(),
            fields: Vec::new(),
            left: true.into(),
            parts: None,
            facts: self.promised.clone(),
            lets: Vec::new(),
            locals: Vec::new(),
            names: Vec::new(),
            holes: Vec::new(),
            author: Author::Rules,
        }
    }

    /// A variable that holds a value, which `out` gives it.
    pub(super) fn name(
        &mut self,
        name: &str,
        value: Node,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Node {
        let var = self.program.fixed(name, value.shape.clone());
        let node = self.program.node(var);
        scope
            .facts
            .equate(&Linear::measure(&node), &Linear::measure(&value));
        out.push(Head::Let(var).statement([value]));
        node
    }

    /// Likewise, unless the value is no more work to write again.
    pub(super) fn bind(
        &mut self,
        name: &str,
        value: Node,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Node {
        let is_plain = value.operands.is_empty() && value.is_steady();
        if is_plain {
            value
        } else {
            self.name(name, value, scope, out)
        }
    }

    /// A literal list is built once, before anything runs.
    pub(super) fn constant(&mut self, name: &str, value: Node) -> Node {
        if value.head != Head::List || !value.is_literal() {
            return value;
        }
        let known = self
            .program
            .constants
            .iter()
            .find(|own| own.operands[0].is_same(&value));
        let var = match known {
            Some(known) => known.head.binds()[0],
            None => self.program.constant(name, value),
        };
        self.program.node(var)
    }

    /// Moves a scope to a position. The `let`s that cannot fail there get their variables.
    pub(super) fn enter(&mut self, scope: &mut Scope, fields: Vec<Node>) -> Vec<Node> {
        *scope = scope.at(fields);
        let game = scope.game.clone();
        let mut out = Vec::new();
        for require in &game.rules().requires {
            if let Ok(holds) = self.condition(require, scope) {
                scope.facts.assume(&holds);
            }
        }
        for named in &game.rules().lets {
            let value = self.expr(&named.body, scope).ok().filter(Node::is_safe);
            let node = value.map(|value| self.bind(&named.name, value, scope, &mut out));
            scope.lets.push(node);
        }
        out
    }
}
