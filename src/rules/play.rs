//! What the statements mean: positions, endings and moves, by the plain evaluator.

use std::ops::ControlFlow;

use super::eval::{Flow, Frame, GO_ON};
use super::syntax::{Binder, Clause, Field, FieldKind, Item, Part, Rule};
use super::{Class, Error, Evaluator, Fault, Position, Span, Value, board, brief, operators};
use crate::message::say;

/// One legal move from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) to: Vec<Position>,
    pub(crate) score: Value,
    /// The index of the rule that allows it.
    pub(crate) rule: usize,
    /// The rule's variables, as `k = 3`. Filled in only for a move that is to be explained.
    pub(crate) variables: Vec<String>,
}

impl Field {
    /// The value as the field holds it; `None` if it is or has a negative number that the field does not allow.
    pub(crate) fn admit(&self, value: Value) -> Result<Option<Value>, Fault> {
        let wrong = |wanted: String| {
            Fault::new(say!(
                "field-of-wrong-kind",
                wanted,
                name = self.name,
                found = brief(&value)
            ))
        };
        match self.kind {
            FieldKind::Number if value.is_integer() => {
                Ok((self.signed || !value.is_negative()).then_some(value))
            }
            FieldKind::Number => Err(wrong(say!("an-integer"))),
            FieldKind::Text if value.class() == Class::Text => Ok(Some(value)),
            FieldKind::Text => Err(wrong(say!("a-string"))),
            FieldKind::List | FieldKind::Bag => {
                let mut items = if value.class() == Class::List {
                    operators::built(&value)?
                } else {
                    Err(wrong(say!("a-list")))?
                };
                if !items.iter().all(Value::is_integer) {
                    return Err(wrong(say!("a-list-of-integers")));
                }
                if self.kind == FieldKind::Bag && !items.is_sorted() {
                    std::sync::Arc::make_mut(&mut items).sort_unstable();
                }
                Ok((self.signed || !items.iter().any(Value::is_negative))
                    .then_some(Value::List(items)))
            }
            FieldKind::Grid | FieldKind::ListOf(Item::Text) | FieldKind::BagOf(Item::Text) => {
                let is_text = |item: Value| item.class() == Class::Text;
                if value.class() != Class::List || !value.items().all(is_text) {
                    return Err(wrong(say!("a-list-of-strings")));
                }
                if self.kind == FieldKind::Grid {
                    board::check_rectangle(&self.name, &value)?;
                }
                Ok(Some(self.in_order(value.items().collect())))
            }
            FieldKind::ListOf(Item::List) | FieldKind::BagOf(Item::List) => {
                let is_list = |item: &Value| item.class() == Class::List;
                if !is_list(&value) || !value.items().all(|row| is_list(&row)) {
                    return Err(wrong(say!("a-list-of-lists")));
                }
                let rows = value.items().map(|row| operators::built(&row));
                let rows = rows.collect::<Result<Vec<_>, _>>()?;
                let numbers = || rows.iter().flat_map(|row| row.iter());
                if !numbers().all(Value::is_integer) {
                    return Err(wrong(say!("a-list-of-integer-lists")));
                }
                let is_allowed = self.signed || !numbers().any(Value::is_negative);
                Ok(is_allowed.then(|| self.in_order(rows.into_iter().map(Value::List).collect())))
            }
        }
    }

    fn in_order(&self, mut items: Vec<Value>) -> Value {
        if self.kind.is_bag() {
            items.sort_unstable();
        }
        items.into()
    }
}

impl Evaluator<'_> {
    /// Names the position in an error that arose at it.
    pub(crate) fn blame(&self, fault: Fault, fields: &[Value]) -> Fault {
        let named = self
            .rules
            .fields
            .iter()
            .zip(fields)
            .map(|(field, value)| format!("{} = {}", field.name, brief(value)));
        fault.map(|error| {
            error
                .given(say!("the-position", fields = super::joined(named, ", ")))
                .within(self.game.source())
        })
    }

    /// The first `require` that these fields fail.
    pub(crate) fn unmet(&mut self, fields: &[Value]) -> Result<Option<Span>, Fault> {
        if self.rules.requires.is_empty() {
            return Ok(None);
        }
        let outer = std::mem::replace(
            &mut self.frame,
            Frame {
                fields: fields.to_vec(),
                lets: Vec::new(),
            },
        );
        let mut results = self
            .rules
            .requires
            .iter()
            .map(|require| Ok((!self.holds(require)?).then_some(require.span)));
        let unmet = results.find_map(Result::transpose).transpose();
        self.frame = outer;
        unmet.map_err(|fault| self.blame(fault, fields))
    }

    /// The position with these fields, if there is one.
    pub(crate) fn admit(&mut self, fields: Vec<Value>) -> Result<Option<Position>, Fault> {
        for value in &fields {
            self.spend_on_building(value)?;
        }
        let admitted = self
            .rules
            .fields
            .iter()
            .zip(fields)
            .map(|(field, value)| field.admit(value));
        let Some(fields) = admitted.collect::<Result<Option<Vec<_>>, _>>()? else {
            return Ok(None);
        };
        Ok(self.unmet(&fields)?.is_none().then_some(Position(fields)))
    }

    /// What Left gains if play ends at this position.
    pub(crate) fn payoff(&mut self, position: &Position) -> Result<Value, Fault> {
        let Some(payoff) = &self.rules.payoff else {
            return Ok(Value::Int(0));
        };
        self.enter(&position.0);
        let points = self
            .eval(payoff)
            .and_then(|points| match points.is_integer() {
                true => Ok(points),
                false => {
                    let message = say!("payoff-of-wrong-kind", found = points.kind());
                    Err(Error::at(payoff.span, message).into())
                }
            });
        points.map_err(|fault| self.blame(fault, &position.0))
    }

    /// The index of the first line that ends the game here.
    pub(crate) fn ending(&mut self, position: &Position) -> Result<Option<usize>, Fault> {
        self.enter(&position.0);
        for (index, ending) in self.rules.endings.iter().enumerate() {
            if self
                .holds(&ending.condition)
                .map_err(|fault| self.blame(fault, &position.0))?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn untuple(&self, tuple: Value) -> Result<Vec<Value>, Fault> {
        match self.rules.fields.len() {
            1 => Ok(vec![tuple]),
            count if tuple.class() == Class::List && tuple.len() == Some(count) => {
                Ok(tuple.items().collect())
            }
            count => Err(Fault::new(say!(
                "wrong-field-count",
                count,
                given = brief(tuple)
            ))),
        }
    }

    /// The move of a rule whose variables are set; `None` if its target is no position.
    pub(crate) fn step(&mut self, rule: &Rule, index: usize) -> Result<Option<Step>, Fault> {
        self.spend_on_move()?;
        let mut parts = Vec::with_capacity(rule.parts.len());
        for part in &rule.parts {
            let exprs = part.exprs();
            let span = exprs[0].span.to(exprs[exprs.len() - 1].span);
            let mut add = |fields: Result<Vec<Value>, Fault>| {
                fields
                    .map(|fields| parts.push((fields, span)))
                    .map_err(|fault| fault.map(|error| error.placed(span)))
            };
            match part {
                Part::Fields(exprs) => add(exprs.iter().map(|expr| self.eval(expr)).collect())?,
                Part::Tuple(expr) => add(self.eval(expr).and_then(|tuple| self.untuple(tuple)))?,
                Part::Spread(expr) => {
                    match self.eval(expr).and_then(|list| operators::built(&list)) {
                        Ok(list) => list
                            .iter()
                            .try_for_each(|tuple| add(self.untuple(tuple.clone())))?,
                        Err(fault) => add(Err(fault))?,
                    }
                }
            }
        }
        let mut to = Vec::with_capacity(parts.len());
        for (fields, span) in parts {
            let Some(position) = self
                .admit(fields)
                .map_err(|fault| fault.map(|error| error.placed(span)))?
            else {
                return Ok(None);
            };
            to.push(position);
        }
        let score = match &rule.score {
            Some(points) => match self.eval(points)? {
                score if score.is_integer() => score,
                other => {
                    return Err(Error::at(
                        points.span,
                        say!("score-of-wrong-kind", found = other.kind()),
                    )
                    .into());
                }
            },
            None => Value::Int(0),
        };
        Ok(Some(Step {
            to,
            score,
            rule: index,
            variables: Vec::new(),
        }))
    }

    /// The move of one rule at the present position, in which `pick` gives the item for each
    /// loop. `None` unless that is a move.
    pub(crate) fn step_by(
        &mut self,
        index: usize,
        pick: &mut dyn FnMut(&Binder, &Value) -> Option<Value>,
    ) -> Result<Option<Step>, Fault> {
        let rule = &self.rules.moves[index];
        for clause in &rule.clauses {
            let value = self.eval(clause.expr())?;
            match clause {
                Clause::If(_) if value.is_true() => {}
                Clause::If(_) => return Ok(None),
                Clause::Let(binder, _) => self.bind(binder, value)?,
                Clause::For(binder, _) => match pick(binder, &value) {
                    Some(item) if operators::contains(&value, &item)? => self.bind(binder, item)?,
                    _ => return Ok(None),
                },
            }
        }
        self.step(rule, index)
    }

    /// Gives each move to `visit`, with repeats, in the order of the rules. Endings are not looked at.
    pub(crate) fn moves(
        &mut self,
        position: &Position,
        visit: &mut dyn FnMut(&mut Self, Step) -> Flow,
    ) -> Flow {
        self.enter(&position.0);
        self.spend(0)?;
        for (index, rule) in self.rules.moves.iter().enumerate() {
            // A fault of the visitor's own is not blamed on this rule.
            let mut theirs = None;
            let flow = self.each_guided(&rule.clauses, self.guide, &mut |this| {
                let Some(step) = this.step(rule, index)? else {
                    return GO_ON;
                };
                visit(this, step).or_else(|fault| {
                    theirs = Some(fault);
                    Ok(ControlFlow::Break(()))
                })
            });
            if flow
                .map_err(|fault| self.blame(fault, &position.0))?
                .is_break()
            {
                return theirs.map_or(Ok(ControlFlow::Break(())), Err);
            }
        }
        GO_ON
    }

    /// The moves, with repeats; `None` if there are more than `most`.
    pub(crate) fn list_moves(
        &mut self,
        position: &Position,
        most: usize,
    ) -> Result<Option<Vec<Step>>, Fault> {
        let mut steps = Vec::new();
        let flow = self.moves(position, &mut |_, step| {
            steps.push(step);
            if steps.len() > most {
                Ok(ControlFlow::Break(()))
            } else {
                GO_ON
            }
        })?;
        Ok(flow.is_continue().then_some(steps))
    }

    /// The variables of the rule whose move is being visited, as `k = 3`.
    pub(crate) fn variables(&self, rule: usize) -> Vec<String> {
        let binders = self.rules.moves[rule]
            .clauses
            .iter()
            .filter_map(Clause::binder);
        binders
            .flat_map(|binder| binder.slots())
            .map(|(slot, name)| format!("{name} = {}", brief(&self.locals[slot])))
            .collect()
    }
}
