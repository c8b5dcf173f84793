//! Solves a law for the variable of a move's loop, so that the moves to a value are found without trying all.

use crate::rules::{
    Binder, Builtin, Clause, Cmp, Expr, Kind, Op, Part, Rule, Rules, Slot, Template,
};

/// What the law should give after the move.
#[derive(Clone, Copy)]
pub(crate) enum Sought<'a> {
    /// The law gives numbers, and this is the one.
    Number(&'a Expr),
    /// The law is a condition, which should hold.
    Truth,
}

/// A rule that has all the moves of another to the value sought.
pub(crate) struct Narrowed {
    pub(crate) rule: Rule,
    /// Whether it has no others, and only one for each turn of the loops round the one that was solved.
    pub(crate) is_exact: bool,
}

/// The values of the variable that may solve an equation.
struct Solution {
    value: Expr,
    /// Any multiple of this may be added.
    modulus: Option<Expr>,
    steps: Steps,
}

/// What was undone on the way to the variable, from the tamest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Steps {
    Additions,
    Reversible,
    Lossy,
}

impl Solution {
    fn after(self, steps: Steps) -> Solution {
        Solution {
            steps: self.steps.max(steps),
            ..self
        }
    }
}

/// The operand that reads the variable, the other, and whether they stand in that order.
fn sides(operands: &[Expr], slot: Slot) -> Option<(&Expr, Expr, bool)> {
    match operands {
        [first, second] if !second.reads_local(slot) => Some((first, second.clone(), true)),
        [first, second] if !first.reads_local(slot) => Some((second, first.clone(), false)),
        _ => None,
    }
}

fn solve(expr: &Expr, goal: Expr, slot: Slot) -> Option<Solution> {
    let (op, (inner, other, is_first)) = match &expr.kind {
        Kind::Local(own) if *own == slot => {
            return Some(Solution {
                value: goal,
                modulus: None,
                steps: Steps::Additions,
            });
        }
        Kind::Call(Builtin::Xor, lists) if lists.len() == 1 => {
            return Some(solve_xor(&lists[0], goal, slot)?.after(Steps::Reversible));
        }
        Kind::Binary(op, operands) => (*op, sides(&operands[..], slot)?),
        _ => return None,
    };
    let (goal, steps) = match op {
        Op::Add => (goal.binary(Op::Sub, other), Steps::Additions),
        Op::Sub if is_first => (goal.binary(Op::Add, other), Steps::Additions),
        Op::Sub => (other.binary(Op::Sub, goal), Steps::Additions),
        Op::Xor => (goal.binary(Op::Xor, other), Steps::Reversible),
        Op::Mul if other.number().is_some_and(|factor| factor != 0) => {
            (goal.binary(Op::Div, other), Steps::Lossy)
        }
        Op::Mod if is_first => {
            let within = solve(inner, goal, slot).filter(|own| own.steps == Steps::Additions)?;
            let is_positive = other.number().is_some_and(|number| number > 0);
            let modulus = if is_positive {
                other
            } else {
                Expr::call(Builtin::Abs, [other])
            };
            return Some(Solution {
                modulus: Some(modulus),
                ..within.after(Steps::Lossy)
            });
        }
        _ => return None,
    };
    Some(solve(inner, goal, slot)?.after(steps))
}

/// Solves for the xor of the items of a list.
fn solve_xor(list: &Expr, goal: Expr, slot: Slot) -> Option<Solution> {
    let xor = |list: Expr| Expr::call(Builtin::Xor, [list]);
    match &list.kind {
        Kind::List(items) if items.len() == 1 => solve(&items[0], goal, slot),
        Kind::Binary(Op::Add, operands) => {
            let (inner, other, _) = sides(&operands[..], slot)?;
            solve_xor(inner, goal.binary(Op::Xor, xor(other)), slot)
        }
        Kind::Call(Builtin::Put, operands)
            if !operands[..2].iter().any(|own| own.reads_local(slot)) =>
        {
            let old = operands[0].clone().index(operands[1].clone());
            let rest = xor(operands[0].clone()).binary(Op::Xor, old);
            solve(&operands[2], goal.binary(Op::Xor, rest), slot)
        }
        _ => None,
    }
}

/// `None` unless the rule's last variable runs through a range, and the law can be solved for it.
/// The slots from `free` on are not in use.
pub(crate) fn narrow(
    rules: &Rules,
    rule: &Rule,
    law: &Expr,
    sought: Sought<'_>,
    free: Slot,
) -> Option<Narrowed> {
    let [Part::Fields(target)] = &rule.parts[..] else {
        return None;
    };
    let place = rule
        .clauses
        .iter()
        .rposition(|own| own.binder().is_some())?;
    let Clause::For(binder @ Binder::One { slot, .. }, list) = &rule.clauses[place] else {
        return None;
    };
    let [low, high] = crate::form::range_ends(list)?;
    let after = rules.at_fields(&rules.without_lets(law).shifted(free + 1), target);
    let solution = match (sought, &after.kind) {
        (Sought::Number(goal), _) => solve(&after, goal.clone(), *slot)?,
        (Sought::Truth, Kind::Compare(comparisons, operands)) if comparisons[..] == [Cmp::Eq] => {
            let (inner, other, _) = sides(operands, *slot)?;
            solve(inner, other, *slot)?
        }
        _ => return None,
    };
    let clauses = match solution.modulus {
        None => {
            let variable = Kind::Local(*slot).into();
            let is_within = Kind::Compare(vec![Cmp::Le; 2], vec![low, variable, high]);
            vec![
                Clause::Let(binder.clone(), solution.value),
                Clause::If(is_within.into()),
            ]
        }
        Some(modulus) => {
            let first =
                Template::new("A + (B - A) % C").fill(&[low, solution.value, modulus.clone()]);
            let fillings = [first, high, modulus, Kind::Local(free).into()];
            let turns = Template::new("0..(B - A) / C").fill(&fillings);
            vec![
                Clause::For(Binder::named("turn", free), turns),
                Clause::Let(binder.clone(), Template::new("A + C * D").fill(&fillings)),
            ]
        }
    };
    let mut rule = rule.clone();
    rule.clauses.splice(place..=place, clauses);
    Some(Narrowed {
        rule,
        is_exact: solution.steps < Steps::Lossy,
    })
}
