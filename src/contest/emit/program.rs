//! A whole program, whatever its language.

use super::node::{Head, Node, Var};
use super::shape::Shape;
use crate::pattern::Subject;

#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: String,
    pub(super) shape: Shape,
}

/// How the work of a function is counted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    /// That of its body, at each call.
    Each,
    /// This many steps at each call.
    Declared(f64),
    /// That of its body, this many times in all, since its results are kept.
    Kept(f64),
}

#[derive(Clone)]
pub(super) struct Function {
    pub(super) name: String,
    pub(super) arguments: Vec<Var>,
    pub(super) result: Shape,
    /// A block.
    pub(super) body: Node,
    pub(super) work: Work,
}

/// The variables that a function reads and does not bind are those of the first function.
#[derive(Clone, Default)]
pub(super) struct Program {
    pub(super) variables: Vec<Variable>,
    /// Each is a `Let` of a literal.
    pub(super) constants: Vec<Node>,
    pub(super) functions: Vec<Function>,
    /// The maps in which functions keep their results, for one setting of the params.
    pub(super) caches: Vec<Var>,
    /// Statements that run once for each of so many states, in a function whose work is declared.
    pub(super) searches: Vec<(Node, f64)>,
    /// Each graph of the input, with the mean number of a vertex's neighbours at the limits.
    pub(super) graphs: Vec<(Var, f64)>,
    /// It takes those graphs to have no cycle.
    pub(super) trusts_graphs: bool,
    /// Its search leaves a position at the first move that wins.
    pub(super) prunes: bool,
    /// The subject of its values.
    pub(super) subject: Option<Subject>,
}

/// The function that runs first.
pub(super) const MAIN: usize = 0;

impl Function {
    pub(super) fn callees(&self) -> Vec<usize> {
        let mut callees = Vec::new();
        self.body.visit(&mut |node| match node.head {
            Head::Call(callee) if !callees.contains(&callee) => callees.push(callee),
            _ => {}
        });
        callees
    }
}

impl Program {
    fn variable(&mut self, name: &str, shape: Shape, changes: bool) -> Var {
        self.variables.push(Variable {
            name: name.to_owned(),
            shape,
        });
        Var {
            id: self.variables.len() - 1,
            changes,
        }
    }

    pub(super) fn fixed(&mut self, name: &str, shape: Shape) -> Var {
        self.variable(name, shape, false)
    }

    pub(super) fn changing(&mut self, name: &str, shape: Shape) -> Var {
        self.variable(name, shape, true)
    }

    pub(super) fn node(&self, var: Var) -> Node {
        Head::Var(var).of([], self.variables[var.id].shape.clone())
    }

    /// A function whose body is yet to be written.
    pub(super) fn declare(&mut self, name: &str, arguments: Vec<Var>, result: Shape) -> usize {
        self.functions.push(Function {
            name: name.to_owned(),
            arguments,
            result,
            body: Node::block(Vec::new()),
            work: Work::Each,
        });
        self.functions.len() - 1
    }

    /// Those that a function needs, each after its callees where recursion allows, and last itself.
    pub(super) fn needed_by(&self, function: usize) -> Vec<usize> {
        fn add(program: &Program, function: usize, seen: &mut Vec<usize>, order: &mut Vec<usize>) {
            if !seen.contains(&function) {
                seen.push(function);
                for callee in program.functions[function].callees() {
                    add(program, callee, seen, order);
                }
                order.push(function);
            }
        }
        let mut order = Vec::new();
        add(self, function, &mut Vec::new(), &mut order);
        order
    }

    pub(super) fn constant(&mut self, name: &str, literal: Node) -> Var {
        let var = self.fixed(name, literal.shape.clone());
        self.constants.push(Head::Let(var).statement([literal]));
        var
    }

    /// Whether its searches keep only the positions that they meet.
    pub(super) fn has_only_maps(&self) -> bool {
        let is_array =
            |function: &Function| matches!(function.work, Work::Kept(states) if states.is_finite());
        !self.functions.iter().any(is_array)
    }

    pub(super) fn is_constant(&self, var: Var) -> bool {
        self.constants.iter().any(|own| own.head == Head::Let(var))
    }

    /// Leaves the searches that came after so many functions and searches out of the count of work.
    pub(super) fn discount(&mut self, (functions, searches): (usize, usize)) {
        self.searches.truncate(searches);
        for function in &mut self.functions[functions..] {
            if matches!(function.work, Work::Kept(_)) {
                function.work = Work::Kept(0.0);
            }
        }
    }

    pub(super) fn is_recursive(&self, function: usize) -> bool {
        let callees = self.functions[function].callees();
        callees
            .into_iter()
            .any(|callee| self.needed_by(callee).contains(&function))
    }

    /// The variables of the first function, and the constants, that a function or its callees read.
    pub(super) fn shared_with(&self, function: usize) -> Vec<Var> {
        let mut shared = Vec::new();
        for function in self
            .needed_by(function)
            .into_iter()
            .map(|own| &self.functions[own])
        {
            shared.extend(
                function
                    .body
                    .free()
                    .into_iter()
                    .filter(|var| !function.arguments.contains(var)),
            );
        }
        shared.sort_unstable();
        shared.dedup();
        shared
    }

    /// All that any other function reads of the first, some perhaps twice.
    pub(super) fn shared(&self) -> Vec<Var> {
        let others = self.needed_by(MAIN).into_iter().filter(|&own| own != MAIN);
        others.flat_map(|own| self.shared_with(own)).collect()
    }

    /// Every node that the program needs.
    pub(super) fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Node)) {
        self.constants
            .iter()
            .for_each(|constant| constant.visit(visit));
        self.needed_by(MAIN)
            .into_iter()
            .for_each(|function| self.functions[function].body.visit(visit));
    }

    /// Whether signed integers of this many bits hold all its numbers.
    pub(super) fn fits(&self, bits: u32) -> bool {
        let overflows = |shape: &Shape| matches!(shape, Shape::Number(range) if !range.shifted(1).with(range.low).fits(bits));
        let mut fits = true;
        self.visit(&mut |node| fits &= node.head == Head::While || !node.shape.has(&overflows));
        fits
    }
}
