//! Recognises games whose moves subtract the same vectors from every position, however their rules are spelled.

use super::affine::{Segment, apart, without_lets};
use super::heap_shape::HeapRules;
use super::specialise::{cannot_fail, specialise};
use crate::budget::Budget;
use crate::rules::{Builtin, Clause, Cmp, Expr, Game, Kind, Op, Part, Rule};

/// The move from p to `p - offset`, and with a step those to `p - offset - k × step` for every k, as long as no field
/// turns negative. Neither vector is zero or has a negative entry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shift {
    pub(crate) offset: Vec<i64>,
    pub(crate) step: Option<Vec<i64>>,
}

/// A rule with more targets than this, but not all those of a ray, is quicker as a sliding window.
const WINDOW: i64 = 32;

/// The moves among the positions up to `corner`, in order, if all are shifts and nothing else ends or limits play.
pub(crate) fn shifts(game: &Game, corner: &[i64], budget: &Budget) -> Option<Vec<Shift>> {
    let rules = game.rules();
    let is_open = rules.requires.is_empty()
        && rules.endings.is_empty()
        && rules.fields.iter().all(|f| !f.signed);
    if !is_open || !rules.is_numeric() || rules.partisan || rules.scores() || rules.splits() {
        return None;
    }
    let special = specialise(game, 64);
    let of_rules = special
        .rules()
        .moves
        .iter()
        .map(|rule| of_rule(rule, corner.len()))
        .collect::<Option<Vec<_>>>();
    let mut shifts = of_rules
        .map(|all| all.concat())
        .or_else(|| of_takes(game, corner[0], budget))?;
    let fits = |vector: &[i64]| vector.iter().zip(corner).all(|(entry, most)| entry <= most);
    shifts.retain(|shift| fits(&shift.offset));
    shifts
        .iter_mut()
        .for_each(|shift| shift.step = shift.step.take().filter(|step| fits(step)));
    shifts.sort();
    shifts.dedup();
    Some(shifts)
}

/// On one heap the counts may be any set, such as the squares.
fn of_takes(game: &Game, largest: i64, budget: &Budget) -> Option<Vec<Shift>> {
    let heap =
        HeapRules::of(game, largest as usize, budget).filter(|heap| heap.clears.is_empty())?;
    let shift = |count: usize| Shift {
        offset: vec![count as i64],
        step: None,
    };
    heap.takes
        .iter()
        .map(|take| (take.from == take.count).then(|| shift(take.count)))
        .collect()
}

/// A multiple of each field, and last a constant.
#[derive(Clone, Debug, PartialEq)]
struct Form(Vec<i64>);

impl Form {
    fn constant(axes: usize, number: i64) -> Form {
        Form([vec![0; axes], vec![number]].concat())
    }

    /// Every form is made by this, so that sums of a few products of their entries cannot overflow.
    fn plus(&self, factor: i64, other: &Form) -> Option<Form> {
        let entry = |(a, b): (&i64, &i64)| {
            a.checked_add(b.checked_mul(factor)?)
                .filter(|n| n.unsigned_abs() < 1 << 28)
        };
        self.0
            .iter()
            .zip(&other.0)
            .map(entry)
            .collect::<Option<_>>()
            .map(Form)
    }

    fn times(&self, factor: i64) -> Option<Form> {
        Form(vec![0; self.0.len()]).plus(factor, self)
    }

    fn raised(&self, number: i64) -> Option<Form> {
        self.plus(number, &Form::constant(self.0.len() - 1, 1))
    }

    fn number(&self) -> Option<i64> {
        self.0
            .split_last()
            .filter(|(_, factors)| factors.iter().all(|&factor| factor == 0))
            .map(|(last, _)| *last)
    }

    /// The expression, with `variable` for the rule's variable.
    fn of(expr: &Expr, variable: &Form) -> Option<Form> {
        let zero = variable.times(0)?;
        match &expr.kind {
            Kind::Const(value) => zero.raised(value.as_i64()?),
            Kind::Field(index) => Some(Form(
                (0..zero.0.len()).map(|at| (at == *index).into()).collect(),
            )),
            Kind::Local(_) => Some(variable.clone()),
            Kind::Binary(op, operands) => {
                let a = Form::of(&operands[0], variable)?;
                let b = Form::of(&operands[1], variable)?;
                match (op, a.number()) {
                    (Op::Add, _) => a.plus(1, &b),
                    (Op::Sub, _) => a.plus(-1, &b),
                    (Op::Mul, Some(factor)) => b.times(factor),
                    (Op::Mul, None) => a.times(b.number()?),
                    (Op::Div, _) if b.number() == Some(1) => Some(a),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// The positions that have the move of a shift which skips some number of its targets.
struct Sources<'a> {
    offset: &'a [i64],
    step: &'a [i64],
    zero: &'a Form,
}

impl Sources<'_> {
    /// Whether `sign × expr + rest + slope × skipped` is never negative there.
    fn keep(&self, sign: i64, expr: &Expr, rest: &Form, slope: i64) -> Option<()> {
        if let Some(form) = Form::of(expr, self.zero) {
            let sum = rest.plus(sign, &form)?.0;
            let at = |vector: &[i64]| {
                vector
                    .iter()
                    .zip(&sum)
                    .map(|(entry, factor)| entry * factor)
                    .sum::<i64>()
            };
            let (constant, factors) = sum.split_last()?;
            let holds =
                factors.iter().all(|&factor| factor >= 0) && at(self.offset) + constant >= 0;
            return (holds && at(self.step) + slope >= 0).then_some(());
        }
        match &expr.kind {
            Kind::Call(which @ (Builtin::Min | Builtin::Max), all) => {
                let kept = all.iter().map(|one| self.keep(sign, one, rest, slope));
                if (*which == Builtin::Min) == (sign > 0) {
                    kept.collect()
                } else {
                    kept.flatten().next()
                }
            }
            Kind::Binary(Op::Div, operands) => {
                let divisor = operands[1]
                    .number()
                    .filter(|divisor| (1..1 << 16).contains(divisor))?;
                let rest = rest
                    .times(divisor)?
                    .raised(if sign > 0 { 0 } else { divisor - 1 })?;
                self.keep(
                    sign,
                    &operands[0],
                    &rest,
                    slope.checked_mul(divisor).filter(|n| n.abs() < 1 << 40)?,
                )
            }
            Kind::Binary(op @ (Op::Add | Op::Sub), operands) => {
                let [a, b] = &**operands;
                let other = if *op == Op::Add { sign } else { -sign };
                match Form::of(a, self.zero) {
                    Some(a) => self.keep(other, b, &rest.plus(sign, &a)?, slope),
                    None => self.keep(sign, a, &rest.plus(other, &Form::of(b, self.zero)?)?, slope),
                }
            }
            _ => None,
        }
    }

    /// Whether the condition always holds there.
    fn meet(&self, condition: &Expr) -> Option<()> {
        match &condition.kind {
            Kind::And(both) => both.iter().try_for_each(|one| self.meet(one)),
            Kind::Compare(comparisons, operands) => comparisons
                .iter()
                .zip(operands.windows(2))
                .try_for_each(|(comparison, pair)| {
                    let (sign, gap) = match comparison {
                        Cmp::Ge => (1, 0),
                        Cmp::Gt | Cmp::Ne => (1, 1),
                        Cmp::Le => (-1, 0),
                        Cmp::Lt => (-1, 1),
                        _ => return None,
                    };
                    let rest =
                        |side: &Expr, sign| Form::of(side, self.zero)?.times(sign)?.raised(-gap);
                    match rest(&pair[1], -sign) {
                        Some(rest) => self.keep(sign, &pair[0], &rest, 0),
                        None => self.keep(-sign, &pair[1], &rest(&pair[0], sign)?, 0),
                    }
                }),
            _ => self.keep(1, condition, &self.zero.raised(-1)?, 0),
        }
    }

    fn meet_all(&self, clauses: &[Clause]) -> Option<()> {
        clauses.iter().try_for_each(|clause| match clause {
            Clause::If(condition) if cannot_fail(condition) => self.meet(condition),
            _ => None,
        })
    }
}

/// How far the target lies below the position, if that is the same everywhere.
fn offset(target: &[Expr], variable: &Form) -> Option<Vec<i64>> {
    let entry = |(axis, field): (usize, &Expr)| {
        let own = Form::of(
            &Expr {
                kind: Kind::Field(axis),
                span: field.span,
            },
            variable,
        )?;
        own.plus(-1, &Form::of(field, variable)?)?
            .number()
            .filter(|&entry| entry >= 0)
    };
    target
        .iter()
        .enumerate()
        .map(entry)
        .collect::<Option<Vec<_>>>()
        .filter(|offset| offset.iter().any(|&n| n > 0))
}

fn of_rule(rule: &Rule, axes: usize) -> Option<Vec<Shift>> {
    let zero = Form::constant(axes, 0);
    if let Some(segment) = Segment::of(rule) {
        return of_segment(&segment, &zero);
    }
    let rule = without_lets(rule)?;
    let [Part::Fields(target)] = &rule.parts[..] else {
        return None;
    };
    let offset = offset(target, &zero)?;
    Sources {
        offset: &offset,
        step: &[],
        zero: &zero,
    }
    .meet_all(&rule.clauses)?;
    Some(vec![Shift { offset, step: None }])
}

fn of_segment(segment: &Segment, zero: &Form) -> Option<Vec<Shift>> {
    // What the variable gains from one target to the next, going away from the position.
    let away: i64 = if segment.direction.iter().all(|&entry| entry <= 0) {
        1
    } else {
        -1
    };
    let step: Vec<i64> = segment
        .direction
        .iter()
        .map(|entry| -away * entry)
        .collect();
    let lows = segment
        .lows
        .iter()
        .flat_map(|low| apart(low, Builtin::Max))
        .map(|low| (-1, low));
    let highs = segment
        .highs
        .iter()
        .flat_map(|high| apart(high, Builtin::Min))
        .map(|high| (1, high));
    let bounds: Vec<(i64, &Expr)> = lows.chain(highs).collect();
    if step.iter().any(|&entry| entry < 0)
        || !segment.lows.iter().chain(&segment.highs).all(cannot_fail)
    {
        return None;
    }
    // One bound on the near side says where the targets start. Each other either ends them after a fixed count, or
    // says no more than that fields are not negative.
    bounds
        .iter()
        .filter(|(side, _)| *side != away)
        .find_map(|(_, near)| {
            let near = Form::of(near, zero)?;
            let offset = offset(&segment.target, &near)?;
            let mut count = None;
            let sources = Sources {
                offset: &offset,
                step: &step,
                zero,
            };
            sources.meet_all(&segment.conditions)?;
            for &(side, bound) in &bounds {
                match Form::of(bound, zero)
                    .and_then(|bound| bound.plus(-1, &near)?.number())
                    .filter(|_| side == away)
                {
                    Some(gap) => count = count.into_iter().chain([away * gap + 1]).min(),
                    None => sources.keep(side, bound, &near.times(-side)?, -side * away)?,
                }
            }
            let after = |skipped: i64| {
                offset
                    .iter()
                    .zip(&step)
                    .map(|(entry, step)| entry + skipped * step)
                    .collect()
            };
            match count {
                None => Some(vec![Shift {
                    offset,
                    step: Some(step.clone()),
                }]),
                Some(count) => (count <= WINDOW).then(|| {
                    (0..count)
                        .map(|at| Shift {
                            offset: after(at),
                            step: None,
                        })
                        .collect()
                }),
            }
        })
}
