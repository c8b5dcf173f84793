//! The statements that write a case's output. Where they can, they build no list or string for it.

use super::Frame;
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Head, Node};
use crate::contest::emit::program::MAIN;
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Form};
use crate::rules::{Expr, Kind, Op};

fn is_list(shape: &Shape) -> bool {
    matches!(shape, Shape::List(..) | Shape::Record(_))
}

/// Whether it is plainly a list that holds lists.
fn has_lines(output: &Expr) -> bool {
    let is_written_list = |item: &Expr| matches!(item.kind, Kind::List(_) | Kind::Each { .. });
    match &output.kind {
        Kind::List(items) => items.iter().any(is_written_list),
        Kind::Each { item, .. } => is_written_list(item),
        Kind::Binary(Op::Add, both) => both.iter().any(has_lines),
        _ => false,
    }
}

impl Node {
    /// Whether it is a string that the rules spell out, or a choice of such.
    pub(in crate::contest::emit) fn is_wording(&self) -> bool {
        match self.head {
            Head::If => self.operands[1..].iter().all(Node::is_wording),
            _ => matches!(self.head, Head::Text(_)),
        }
    }

    /// The numbers and strings that a word is written as.
    fn pieces(self) -> Coded<Vec<Node>> {
        Ok(match self.head {
            Head::Helper("joined") => self
                .operands
                .into_iter()
                .map(Node::pieces)
                .collect::<Coded<Vec<_>>>()?
                .concat(),
            Head::Helper("str") => self.operands,
            _ if self.shape.is_numeric() => vec![self.as_number()?],
            _ => vec![self.sequence()?],
        })
    }
}

fn line(words: Vec<Node>) -> Coded<Vec<Node>> {
    let mut pieces = Vec::new();
    for word in words {
        pieces.extend((!pieces.is_empty()).then(|| Node::from(" ")));
        pieces.extend(word.pieces()?);
    }
    pieces.push("\n".into());
    Ok(vec![Head::Print.statement(pieces)])
}

/// The word of some statements that write a line with one word.
fn only_wording(statements: &[Node]) -> Option<Node> {
    match statements {
        [only]
            if only.head == Head::Print
                && only.operands.len() == 2
                && only.operands[0].is_wording() =>
        {
            Some(only.operands[0].clone())
        }
        _ => None,
    }
}

impl Coder {
    fn print_value(&mut self, value: Node, scope: &Scope) -> Coded<Vec<Node>> {
        let items = match (&value.head, &value.shape) {
            (_, shape) if !is_list(shape) => return line(vec![value]),
            (Head::List | Head::Record, _) => value.operands,
            (_, Shape::Record(members)) => (0..members.len() as i128)
                .map(|place| value.index(place))
                .collect::<Coded<_>>()?,
            (_, shape) if is_list(&shape.item()) => {
                return self.each("row", value, scope, &mut |this, row, scope| {
                    this.print_value(row, scope)
                });
            }
            _ => return Ok(vec![Head::PrintRow.statement([value])]),
        };
        if !items.iter().any(|item| is_list(&item.shape)) {
            return line(items);
        }
        let lines = items.into_iter().map(|item| self.print_value(item, scope));
        Ok(lines.collect::<Coded<Vec<_>>>()?.concat())
    }

    fn print_either(
        &mut self,
        holds: Node,
        then: Vec<Node>,
        otherwise: &Expr,
        scope: &Scope,
    ) -> Coded<Vec<Node>> {
        let otherwise = self.print(otherwise, &scope.assuming(&holds.clone().negated()))?;
        match (only_wording(&then), only_wording(&otherwise)) {
            (Some(first), Some(second)) => line(vec![holds.choose(first, second)?]),
            _ => Ok(Node::when(holds, then, otherwise)),
        }
    }

    /// Each item of a list on a line of its own. They need have no type in common.
    fn print_lines(&mut self, list: &Expr, scope: &Scope) -> Coded<Vec<Node>> {
        match &list.kind {
            Kind::Binary(Op::Add, both) => Ok([
                self.print_lines(&both[0], scope)?,
                self.print_lines(&both[1], scope)?,
            ]
            .concat()),
            Kind::List(items) => {
                let lines = items.iter().map(|item| self.print(item, scope));
                Ok(lines.collect::<Coded<Vec<_>>>()?.concat())
            }
            Kind::Each { item, clauses, .. } => {
                self.clauses(clauses, scope, &mut |this, scope| this.print(item, scope))
            }
            _ => self.through(list, None, scope, &mut |this, item, scope| {
                this.print_value(item, scope)
            }),
        }
    }

    fn print(&mut self, output: &Expr, scope: &Scope) -> Coded<Vec<Node>> {
        match &output.kind {
            Kind::If(parts) => {
                let holds = self.condition(&parts[0], scope)?;
                if let Head::Truth(truth) = holds.head {
                    return self.print(&parts[if truth { 1 } else { 2 }], scope);
                }
                let then = self.print(&parts[1], &scope.assuming(&holds))?;
                self.print_either(holds, then, &parts[2], scope)
            }
            Kind::Or(both) if !output.is_condition() => {
                let first = self.expr(&both[0], scope)?;
                let then = self.print_value(first.clone(), scope)?;
                self.print_either(first.truth()?, then, &both[1], scope)
            }
            _ if has_lines(output) => self.print_lines(output, scope),
            _ => {
                let value = self.expr(output, scope)?;
                self.print_value(value, scope)
            }
        }
    }
}

impl Frame<'_> {
    pub(super) fn output(&self, coder: &mut Coder, scope: &Scope) -> Coded<Vec<Node>> {
        if *self.form == Form::Program {
            return coder.print(&self.problem.output, scope);
        }
        let mut result = coder.expr(&self.problem.output, scope)?;
        if result.shape.is_textual() {
            result = result.sequence()?;
        }
        coder.program.functions[MAIN].result = result.shape.clone();
        Ok(result.returned())
    }
}
