//! How an expression depends on one variable, where it does so linearly.

use crate::rules::{Binder, Builtin, Clause, Expr, Kind, Op, Part, Rule, Rules, Slot, Value};

/// What `expr` gains when the variable grows by 1, if that is a constant and no value of it can cause an error.
fn slope(expr: &Expr, slot: Slot) -> Option<i64> {
    match &expr.kind {
        _ if !expr.reads(slot) => Some(0),
        Kind::Local(_) => Some(1),
        Kind::Binary(op, operands) => {
            let [a, b] = &**operands;
            match op {
                Op::Add => slope(a, slot)?.checked_add(slope(b, slot)?),
                Op::Sub => slope(a, slot)?.checked_sub(slope(b, slot)?),
                Op::Mul if a.number().is_some() => slope(b, slot)?.checked_mul(a.number()?),
                Op::Mul => slope(a, slot)?.checked_mul(b.number()?),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The same rule with each `let x = …` clause written out where it is used. Errors in unused values are lost.
pub(super) fn without_lets(rule: &Rule) -> Option<Rule> {
    fn replace(expr: &mut Expr, slot: Slot, value: &Expr, room: &mut usize) {
        if matches!(expr.kind, Kind::Local(other) if other == slot) {
            value.has(&mut |_| {
                *room = room.saturating_sub(1);
                false
            });
            *expr = value.clone();
        } else if *room > 0 {
            expr.children_mut()
                .into_iter()
                .for_each(|child| replace(child, slot, value, room));
        }
    }
    let mut rule = rule.clone();
    let mut room = 200;
    while let Some(at) = rule
        .clauses
        .iter()
        .position(|clause| matches!(clause, Clause::Let(..)))
    {
        let Clause::Let(Binder::One { slot, .. }, value) = rule.clauses.remove(at) else {
            return None;
        };
        if !super::specialise::cannot_fail(&value) {
            return None;
        }
        let parts = rule.parts.iter_mut().flat_map(Part::exprs_mut);
        let exprs = rule
            .clauses
            .iter_mut()
            .map(Clause::expr_mut)
            .chain(parts)
            .chain(&mut rule.score);
        exprs.for_each(|expr| replace(expr, slot, &value, &mut room));
    }
    (room > 0).then_some(rule)
}

/// The ends of a range, whether it is written out or was folded.
pub(crate) fn range_ends(list: &Expr) -> Option<[Expr; 2]> {
    match &list.kind {
        Kind::Range(ends) => Some((**ends).clone()),
        Kind::Const(Value::Range(range)) => {
            let ends = [range.0.clone(), range.0.plus(&range.1).minus(&1.into())];
            Some(ends.map(|end| Expr {
                kind: Kind::Const(end),
                span: list.span,
            }))
        }
        _ => None,
    }
}

/// The bounds that a `min` or `max` of bounds stands for.
pub(super) fn apart(bound: &Expr, which: Builtin) -> Vec<&Expr> {
    match &bound.kind {
        Kind::Call(builtin, all) if *builtin == which => {
            all.iter().flat_map(|one| apart(one, which)).collect()
        }
        _ => vec![bound],
    }
}

/// A rule whose targets are evenly spaced along one line of the table.
pub(crate) struct Segment {
    /// Conditions that do not read the variable.
    pub(crate) conditions: Vec<Clause>,
    pub(crate) slot: Slot,
    /// The variable is at least each of these, and at most each of those.
    pub(crate) lows: Vec<Expr>,
    pub(crate) highs: Vec<Expr>,
    pub(crate) target: Vec<Expr>,
    /// From one target to the next.
    pub(crate) direction: Vec<i64>,
}

impl Segment {
    pub(crate) fn of(rule: &Rule) -> Option<Segment> {
        let rule = without_lets(rule)?;
        let at = rule
            .clauses
            .iter()
            .position(|clause| matches!(clause, Clause::For(..)))?;
        let (Clause::For(Binder::One { slot, .. }, list), [Part::Fields(target)]) =
            (&rule.clauses[at], &rule.parts[..])
        else {
            return None;
        };
        let [low, high] = range_ends(list)?;
        let direction: Vec<i64> = target
            .iter()
            .map(|field| slope(field, *slot))
            .collect::<Option<_>>()?;
        if direction.iter().all(|&step| step == 0)
            || direction.iter().any(|step| step.unsigned_abs() > 1 << 10)
        {
            return None;
        }
        let conditions = rule.clauses[..at].to_vec();
        let mut segment = Segment {
            conditions,
            slot: *slot,
            lows: vec![low],
            highs: vec![high],
            target: target.clone(),
            direction,
        };
        for clause in &rule.clauses[at + 1..] {
            let Clause::If(condition) = clause else {
                return None;
            };
            if !super::specialise::cannot_fail(condition)
                || !segment
                    .highs
                    .iter()
                    .chain(&segment.lows)
                    .all(super::specialise::cannot_fail)
            {
                return None;
            }
            segment.narrow(condition)?;
        }
        Some(segment)
    }

    /// The field that its targets depend on, if there is only one.
    pub(crate) fn only_field(&self, rules: &Rules) -> Option<usize> {
        let exprs = || {
            self.conditions
                .iter()
                .map(Clause::expr)
                .chain(&self.lows)
                .chain(&self.highs)
                .chain(&self.target)
        };
        let is_read = |&axis: &usize| exprs().any(|expr| rules.reads_field(expr, axis));
        Vec::from_iter((0..rules.fields.len()).filter(is_read))
            .try_into()
            .ok()
            .map(|[axis]: [usize; 1]| axis)
    }

    /// Turns a condition into bounds on the variable.
    fn narrow(&mut self, condition: &Expr) -> Option<()> {
        use crate::rules::Cmp::{Ge, Gt, Le, Lt};
        let make = |kind| Expr {
            kind,
            span: condition.span,
        };
        let number = |n: i64| make(Kind::Const(n.into()));
        let binary = |op, a, b| make(Kind::Binary(op, Box::new([a, b])));
        match &condition.kind {
            _ if !condition.reads(self.slot) => self.conditions.push(Clause::If(condition.clone())),
            Kind::And(both) => both
                .iter()
                .try_for_each(|condition| self.narrow(condition))?,
            Kind::Compare(comparisons, operands) => {
                for (comparison, pair) in comparisons.iter().zip(operands.windows(2)) {
                    let (less, more) = match comparison {
                        Lt | Le => (&pair[0], &pair[1]),
                        Gt | Ge => (&pair[1], &pair[0]),
                        _ => return None,
                    };
                    // `slack >= 0`. The kernel evaluates bounds with the variable at 0.
                    let gap = binary(Op::Sub, more.clone(), less.clone());
                    let slack = binary(Op::Sub, gap, number(matches!(comparison, Lt | Gt).into()));
                    match slope(&slack, self.slot)? {
                        0 => return None,
                        rise @ 1.. => self.lows.push(binary(
                            Op::Sub,
                            number(0),
                            binary(Op::Div, slack, number(rise)),
                        )),
                        fall => {
                            self.highs
                                .push(binary(Op::Div, slack, number(fall.checked_neg()?)))
                        }
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }
}
