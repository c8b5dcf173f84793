//! Sketches: algorithms that are written once for all the languages.
//!
//! Their expressions are those of the rule language, and their statements are indented as in Python:
//! `if`, `else`, `for`, `while`, `return`, `break`, `push LIST, ITEM`, `pop LIST`, `PLACE = VALUE`, `+=` and `-=`.
//! `NAME: LIKE = VALUE` makes a variable that changes, and may hold whatever `LIKE` or 0 could be.
//! A routine opens with `def NAME(…) like RESULT`, and `costs STEPS` unless it takes linear time.

use super::{Author, Coder, Scope, converted};
use crate::contest::emit::node::{Head, Node};
use crate::contest::emit::shape::{COUNT, Shape};
use crate::contest::emit::{Coded, Refusal};
use crate::rules::{Expr, Kind, Op, unresolved};

const LIBRARY: [&str; 3] = [
    include_str!("../library/builtins.sketch"),
    include_str!("../library/laws.sketch"),
    include_str!("../library/graphs.sketch"),
];
/// The steps of a routine for each item that it is given.
const STEPS_PER_ITEM: f64 = 30.0;

/// A line, and those that are indented under it.
pub(super) struct Line<'a> {
    text: &'a str,
    block: Vec<Line<'a>>,
}

pub(super) struct Routine {
    pub(super) name: String,
    pub(super) parameters: Vec<String>,
    like: &'static str,
    costs: Option<&'static str>,
    pub(super) body: Vec<Line<'static>>,
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn outline<'a>(lines: &[&'a str]) -> Vec<Line<'a>> {
    let top = lines.first().map_or(0, |first| indent(first));
    let line = |lines: &[&'a str]| Line {
        text: lines[0].trim(),
        block: outline(&lines[1..]),
    };
    lines
        .chunk_by(|_, next| indent(next) > top)
        .map(line)
        .collect()
}

fn parse(text: &str) -> Vec<Line<'_>> {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with('#');
    outline(&text.lines().filter(is_code).collect::<Vec<_>>())
}

/// The text is part of this program, so an error in it is a fault of the program.
fn expression(text: &str) -> Expr {
    unresolved(text).expect(text)
}

impl Routine {
    pub(super) fn named(name: &str) -> Option<Routine> {
        let opening = format!("def {name}(");
        let mut lines = LIBRARY.into_iter().flat_map(parse);
        let Line { text, block } = lines.find(|line| line.text.starts_with(&opening))?;
        let (parameters, promises) = text[opening.len()..]
            .trim_end_matches(':')
            .split_once(") like ")?;
        let (like, costs) = promises
            .split_once(" costs ")
            .map_or((promises, None), |(like, costs)| (like, Some(costs)));
        Some(Routine {
            name: name.to_owned(),
            parameters: parameters.split(", ").map(str::to_owned).collect(),
            like,
            costs,
            body: block,
        })
    }

    pub(super) fn is_hole(parameter: &str) -> bool {
        parameter.starts_with(char::is_uppercase)
    }
}

impl Coder {
    /// The shape of a routine's result, and its steps on arguments of this size.
    pub(super) fn promises(
        &mut self,
        routine: &Routine,
        size: f64,
        scope: &Scope,
    ) -> Coded<(Shape, f64)> {
        let result = self.expr(&expression(routine.like), scope)?.shape;
        let steps = routine
            .costs
            .map(|costs| self.expr(&expression(costs), scope))
            .transpose()?;
        Ok((
            result,
            steps.map_or(size * STEPS_PER_ITEM, |steps| steps.range().high as f64),
        ))
    }

    /// The statements of a sketch. Its variables stay in the scope.
    pub(in crate::contest::emit) fn sketch(
        &mut self,
        text: &str,
        scope: &mut Scope,
    ) -> Coded<Vec<Node>> {
        let author = std::mem::replace(&mut scope.author, Author::Sketch);
        let statements = self.lines(&parse(text), scope);
        scope.author = author;
        statements
    }

    pub(super) fn lines(&mut self, lines: &[Line<'_>], scope: &mut Scope) -> Coded<Vec<Node>> {
        let mut out = Vec::new();
        for (at, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.text != "else:")
        {
            let otherwise = lines.get(at + 1).filter(|next| next.text == "else:");
            match line.text.strip_suffix(':') {
                Some(head) => out.extend(self.compound(
                    head,
                    &line.block,
                    otherwise.map_or(&[], |own| &own.block),
                    scope,
                )?),
                None => self.simple(line.text, scope, &mut out)?,
            }
        }
        Ok(out)
    }

    fn compound(
        &mut self,
        head: &str,
        block: &[Line<'_>],
        otherwise: &[Line<'_>],
        scope: &Scope,
    ) -> Coded<Vec<Node>> {
        let (word, rest) = head.split_once(' ').unwrap_or_default();
        if word == "for" {
            let Kind::Each { clauses, .. } = expression(&format!("[0 {head}]")).kind else {
                return Err(Refusal::about(head));
            };
            return self.clauses(&clauses, scope, &mut |this, scope| {
                this.lines(block, &mut scope.clone())
            });
        }
        let holds = self.condition(&expression(rest), scope)?;
        let then = self.lines(block, &mut scope.assuming(&holds))?;
        if word == "while" {
            return Ok(vec![Node::repeat(holds, then, 1.0)]);
        }
        let otherwise = self.lines(otherwise, &mut scope.assuming(&holds.clone().negated()))?;
        Ok(Node::when(holds, then, otherwise))
    }

    fn declaration(&mut self, name: &str, rest: &str, scope: &mut Scope) -> Coded<Node> {
        let (like, first) = rest
            .split_once(" = ")
            .map_or((rest, None), |(like, first)| (like, Some(first)));
        let like = self.expr(&expression(like), scope)?.shape;
        let first = first
            .map(|first| self.expr(&expression(first), scope))
            .transpose()?;
        let shape = first
            .iter()
            .try_fold(like, |like, first| like.join(&first.shape))
            .ok_or(Refusal::MixedTypes)?;
        let shape = shape.mapped(&|range| range.with(0), &|_| COUNT);
        let first = converted(
            first.unwrap_or_else(|| Head::Empty.of([], shape.clone())),
            &shape,
        )?;
        let var = self.program.changing(name, shape);
        scope.set(name, self.program.node(var));
        Ok(Head::Let(var).statement([first]))
    }

    fn assignment(&mut self, text: &str, scope: &mut Scope, out: &mut Vec<Node>) -> Coded<()> {
        let signs = [
            (" += ", Some(Op::Add)),
            (" -= ", Some(Op::Sub)),
            (" = ", None),
        ];
        let split = |(sign, op): (&str, Option<Op>)| text.split_once(sign).map(|sides| (sides, op));
        let ((place, value), op) = signs
            .into_iter()
            .find_map(split)
            .ok_or_else(|| Refusal::about(text))?;
        let mut value = self.expr(&expression(value), scope)?;
        let is_changing = scope
            .get(place)
            .is_ok_and(|known| known.var().is_some_and(|var| var.changes));
        if !place.contains('[') && !is_changing {
            let node = self.bind(place, value, scope, out);
            scope.set(place, node);
            return Ok(());
        }
        let place = self.expr(&expression(place), scope)?;
        if let Some(op) = op {
            value = place.apply(op, value)?;
        }
        let value = converted(value, &place.shape)?;
        out.push(Head::Assign.statement([place, value]));
        Ok(())
    }

    fn simple(&mut self, text: &str, scope: &mut Scope, out: &mut Vec<Node>) -> Coded<()> {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        match word {
            "break" => out.push(Head::Break.statement([])),
            "return" => out.extend(self.expr(&expression(rest), scope)?.returned()),
            "pop" => out.push(Head::Pop.statement([self.expr(&expression(rest), scope)?])),
            "push" => {
                let pair = expression(rest);
                let list = self.expr(pair.children()[0], scope)?;
                let item = converted(self.expr(pair.children()[1], scope)?, &list.shape.item())?;
                out.push(Head::Push.statement([list, item]));
            }
            _ => match word.strip_suffix(':') {
                Some(name) => out.push(self.declaration(name, rest, scope)?),
                None => self.assignment(text, scope, out)?,
            },
        }
        Ok(())
    }
}
