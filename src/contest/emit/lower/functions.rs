//! A function for each `def` and each routine that is called, and for each set of types that it is called with.

use super::sketch::Routine;
use super::{Author, Coder, Scope, converted};
use crate::contest::emit::node::{Head, Node, Var};
use crate::contest::emit::program::Work;
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::rules::{Binder, Expr, Named, limits};

/// How often a shape may grow before it is widened, and before the search for it is given up.
const PATIENCE: usize = 4;
const ROUNDS: usize = 40;
/// A result that grows by at most a step at each call stays below this many steps.
const STEP: i128 = (1 << 44) / limits::RECURSION as i128;
/// The calls that one call of a `def` that calls itself is taken to make.
const CALLS: f64 = 200.0;

#[derive(Clone)]
pub(super) struct Instance {
    name: String,
    function: usize,
    /// They hold the arguments of every call so far.
    arguments: Vec<Shape>,
    growths: usize,
    /// Its body is being written.
    is_open: bool,
}

fn joined(old: &[Shape], new: &[Node], growths: usize) -> Option<Vec<Shape>> {
    let join = if growths < PATIENCE {
        Shape::join
    } else {
        Shape::widened
    };
    old.iter()
        .zip(new)
        .map(|(old, new)| join(old, &new.shape))
        .collect()
}

/// Where a result grows, it is taken as far as the evaluator's deepest recursion could add up to.
fn extended(old: &Shape, new: &Shape) -> Option<Shape> {
    let most = STEP * limits::RECURSION as i128;
    let widened = old.widened(new)?;
    let capped = widened.mapped(&|range| range.meet(Interval::new(-most, most)), &|length| {
        length
    });
    match capped.join(old)? == *old {
        true => Some(widened),
        false => capped.join(new),
    }
}

impl Coder {
    pub(in crate::contest::emit) fn call(
        &self,
        function: usize,
        arguments: Vec<Node>,
    ) -> Coded<Node> {
        let callee = &self.program.functions[function];
        let typed =
            |(node, var): (Node, &Var)| converted(node, &self.program.variables[var.id].shape);
        let arguments = arguments.into_iter().zip(&callee.arguments).map(typed);
        Ok(Head::Call(function).of(arguments.collect::<Coded<Vec<_>>>()?, callee.result.clone()))
    }

    pub(super) fn is_in_def(&self) -> bool {
        self.instances.iter().any(|own| own.is_open)
    }

    /// The instance for these arguments, and whether it must be written again to hold them.
    fn instance(&mut self, name: &str, arguments: &[Node]) -> Coded<(usize, bool)> {
        let is_suited = |own: &Instance| {
            let mut pairs = own.arguments.iter().zip(arguments);
            own.name == name
                && pairs.all(|(shape, node)| {
                    shape
                        .join(&node.shape)
                        .is_some_and(|both| both.is_like(shape))
                })
        };
        let Some(place) = self.instances.iter().position(is_suited) else {
            if self.instances.iter().filter(|own| own.name == name).count() >= ROUNDS {
                return Err(Refusal::MixedTypes);
            }
            self.instances.push(Instance {
                name: name.to_owned(),
                function: self.program.declare(
                    name.trim_start_matches('.'),
                    Vec::new(),
                    Shape::Nothing,
                ),
                arguments: arguments.iter().map(|node| node.shape.clone()).collect(),
                growths: 0,
                is_open: false,
            });
            return Ok((self.instances.len() - 1, true));
        };
        let instance = &mut self.instances[place];
        let growths = if instance.is_open {
            instance.growths
        } else {
            0
        };
        let shapes = joined(&instance.arguments, arguments, growths).ok_or(Refusal::MixedTypes)?;
        let grows = shapes != instance.arguments;
        instance.arguments = shapes;
        instance.growths += usize::from(grows);
        Ok((place, grows && !instance.is_open))
    }

    /// Gives an instance variables for its arguments.
    fn open(&mut self, place: usize, names: &[String]) -> Vec<Node> {
        let Instance {
            function,
            arguments,
            ..
        } = self.instances[place].clone();
        let vars = Vec::from_iter(
            names
                .iter()
                .zip(arguments)
                .map(|(name, shape)| self.program.fixed(name, shape)),
        );
        self.program.functions[function].arguments.clone_from(&vars);
        vars.into_iter().map(|var| self.program.node(var)).collect()
    }

    fn def_body(&mut self, place: usize, def: &Named, outer: &Scope) -> Coded<(Vec<Node>, Node)> {
        let name = |binder: &Binder| binder.slots().first().map_or("", |own| own.1).to_owned();
        let nodes = self.open(place, &Vec::from_iter(def.arguments.iter().map(name)));
        let mut scope = self.scope(&outer.game);
        let mut out = Vec::new();
        for (binder, node) in def.arguments.iter().zip(nodes) {
            self.unpack(binder, node, &mut scope, &mut out)?;
        }
        Ok((out, self.expr(&def.body, &scope)?))
    }

    /// Writes the body until the shapes of its arguments and of its result stay as they are.
    fn write_def(&mut self, place: usize, def: &Named, scope: &Scope) -> Coded<()> {
        let function = self.instances[place].function;
        let known = self.instances.len();
        for round in 0..ROUNDS {
            self.instances.truncate(known);
            let growths = self.instances[place].growths;
            let (out, value) = self.def_body(place, def, scope)?;
            let old = self.program.functions[function].result.clone();
            let mut result = old.join(&value.shape).ok_or(Refusal::MixedTypes)?;
            let is_creeping = matches!(old, Shape::Number(range) if range.magnitude() >= STEP * limits::RECURSION as i128)
                && result.range().minus(old.range()).high <= old.range().count() as i128 + STEP;
            if is_creeping {
                result = old.clone();
            }
            let own = &mut self.program.functions[function];
            own.body = Node::block([out, converted(value, &result)?.returned()].concat());
            let is_settled = result == old && self.instances[place].growths == growths;
            own.result = if round < PATIENCE || is_settled {
                result
            } else {
                extended(&old, &result).ok_or(Refusal::MixedTypes)?
            };
            if is_settled || !self.program.is_recursive(function) {
                return self.remember(function, scope);
            }
        }
        Err(Refusal::about(&def.name))
    }

    /// A function that calls itself twice keeps its results, as the evaluator does.
    fn remember(&mut self, function: usize, outer: &Scope) -> Coded<()> {
        if !self.program.is_recursive(function) {
            return Ok(());
        }
        let own = self.program.functions[function].clone();
        self.program.functions[function].work = Work::Declared(CALLS * own.body.size() as f64);
        let mut calls = 0;
        own.body.visit(&mut |node| {
            calls += match node.head {
                Head::Call(callee) if callee == function => 1,
                Head::For(_) => usize::from(node.has(&|inner| inner.head == Head::Call(function))),
                _ => 0,
            }
        });
        if calls < 2 {
            return Ok(());
        }
        let inner = self.program.declare(
            &format!("compute_{}", own.name),
            own.arguments.clone(),
            own.result.clone(),
        );
        self.program.functions[inner].body = own.body;
        let copy = |var: &Var| {
            let old = self.program.variables[var.id].clone();
            self.program.fixed(&old.name, old.shape)
        };
        let vars = Vec::from_iter(own.arguments.iter().map(copy));
        let nodes = Vec::from_iter(vars.iter().map(|&var| self.program.node(var)));
        let computed = self.call(inner, nodes.clone())?;
        let key = Node::packed(nodes);
        let known = self
            .program
            .changing("known", Shape::Map([key.shape.clone(), own.result].into()));
        self.program.caches.push(known);
        let mut scope = self.scope(&outer.game).with([
            ("key", key),
            ("computed", computed),
            ("known", self.program.node(known)),
        ]);
        let text = "if key not in known:\n    result = computed\n    known[key] = result\nreturn known[key]";
        self.program.functions[function].body = Node::block(self.sketch(text, &mut scope)?);
        self.program.functions[function].arguments = vars;
        Ok(())
    }

    pub(super) fn def(&mut self, index: usize, arguments: Vec<Node>, scope: &Scope) -> Coded<Node> {
        let def = &scope.game.rules().defs[index];
        let (place, is_stale) = self.instance(&def.name, &arguments)?;
        if is_stale {
            self.instances[place].is_open = true;
            let written = limits::deeper(|| self.write_def(place, def, scope));
            self.instances[place].is_open = false;
            // A later call must meet the same refusal.
            written.inspect_err(|_| self.instances[place].name.clear())?;
        }
        self.call(self.instances[place].function, arguments)
    }

    /// Calls a routine of the library. An argument for a name in capitals is written where the routine reads it.
    pub(super) fn routine(&mut self, name: &str, arguments: &[Expr], scope: &Scope) -> Coded<Node> {
        let routine = Routine::named(name).ok_or_else(|| Refusal::about(name))?;
        let mut inner = self.scope(&scope.game);
        let mut values = Vec::new();
        for (parameter, argument) in routine.parameters.iter().zip(arguments) {
            if Routine::is_hole(parameter) {
                inner.holes.push((parameter.clone(), argument.clone()));
            } else {
                let value = self.expr(argument, scope)?;
                values.push(self.constant(parameter, value));
            }
        }
        self.call_routine(&routine, values, inner)
    }

    pub(in crate::contest::emit) fn routine_of(
        &mut self,
        name: &str,
        values: Vec<Node>,
        scope: &Scope,
    ) -> Coded<Node> {
        let routine = Routine::named(name).ok_or_else(|| Refusal::about(name))?;
        self.call_routine(&routine, values, self.scope(&scope.game))
    }

    fn call_routine(
        &mut self,
        routine: &Routine,
        values: Vec<Node>,
        mut scope: Scope,
    ) -> Coded<Node> {
        let names = Vec::from_iter(
            routine
                .parameters
                .iter()
                .filter(|own| !Routine::is_hole(own))
                .cloned(),
        );
        scope.author = Author::Sketch;
        // The mark keeps it apart from a `def` of the same name.
        let (place, is_stale) = self.instance(&format!(".{}", routine.name), &values)?;
        let function = self.instances[place].function;
        if !scope.holes.is_empty() {
            self.instances[place].name.clear();
        }
        let with = |nodes: Vec<Node>| {
            let mut scope = scope.clone();
            names
                .iter()
                .zip(nodes)
                .for_each(|(name, node)| scope.set(name, node));
            scope
        };
        if is_stale {
            let nodes = self.open(place, &names);
            let size = nodes.iter().map(|node| node.shape.size()).sum();
            let mut scope = with(nodes);
            let (result, work) = self.promises(routine, size, &scope)?;
            let mut body = Node::block(self.lines(&routine.body, &mut scope)?);
            body.rewrite(&mut |node| {
                if node.head == Head::Return
                    && let Ok(typed) = converted(node.operands[0].clone(), &result)
                {
                    node.operands[0] = typed;
                }
            });
            let own = &mut self.program.functions[function];
            own.body = body;
            own.result = result;
            own.work = Work::Declared(work);
        }
        let (result, _) = self.clone().promises(routine, 0.0, &with(values.clone()))?;
        let mut call = self.call(function, values)?;
        call.shape = call.shape.meet(&result);
        Ok(call)
    }
}
