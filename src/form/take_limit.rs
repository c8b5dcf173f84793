//! Recognises Maximum Nim: the one rule takes from 1 to f(n) tokens, and each further token adds 0 or 1 to f(n).

use super::affine::{Segment, apart};
use super::specialise::specialise;
use crate::rules::{Builtin, Expr, Game, Kind, Op, operators};

/// The most that a move can take. It may depend on the other fields, which no move changes.
pub(crate) struct TakeLimit {
    /// The field that is the heap.
    pub(crate) axis: usize,
    /// Each is a bound on the count taken, or if `bounds_rest` on the count left.
    bounds: Vec<Expr>,
    bounds_rest: bool,
}

/// Whether it is never negative. Bounds are read with the rule's variable at 0.
fn is_natural(expr: &Expr) -> bool {
    !expr.has(&mut |kind| {
        matches!(kind, Kind::Binary(Op::Sub, _))
            || matches!(kind, Kind::Const(n) if n.is_negative())
    })
}

/// The least and the most that it gains when the heap grows by 1.
fn gains(expr: &Expr, axis: usize) -> Option<(i64, i64)> {
    let all = expr
        .children()
        .into_iter()
        .map(|child| gains(child, axis))
        .collect::<Option<Vec<_>>>()?;
    let operands = expr.children();
    let towards_zero = |(low, high): (i64, i64)| (low.min(0), high.max(0));
    let times = |(low, high): (i64, i64), factor: &Expr| {
        let factor = factor
            .number()
            .filter(|factor| (0..1 << 20).contains(factor))?;
        Some((low * factor, high * factor))
    };
    let gain = match (&expr.kind, &all[..]) {
        (Kind::Const(value), _) => value.as_i64().map(|_| (0, 0))?,
        (Kind::Local(_), _) => (0, 0),
        (Kind::Field(index), _) => ((*index == axis).into(), (*index == axis).into()),
        (Kind::Binary(Op::Add, _), [a, b]) => (a.0 + b.0, a.1 + b.1),
        (Kind::Binary(Op::Sub, _), [a, b]) => (a.0 - b.1, a.1 - b.0),
        (Kind::Binary(Op::Mul, _), [(0, 0), (0, 0)]) => (0, 0),
        (Kind::Binary(Op::Mul, _), &[a, b]) => {
            times(a, operands[1]).or_else(|| times(b, operands[0]))?
        }
        (Kind::Binary(Op::Div, _), &[a, (0, 0)]) if is_natural(operands[1]) => {
            match operands[1].number() {
                Some(divisor @ 1..) => (a.0.div_euclid(divisor), -(-a.1).div_euclid(divisor)),
                _ => towards_zero(a),
            }
        }
        (Kind::Call(Builtin::Isqrt | Builtin::BitLength, _), &[a]) if is_natural(operands[0]) => {
            towards_zero(a)
        }
        (Kind::Call(Builtin::Min | Builtin::Max, _), [a, b]) => (a.0.min(b.0), a.1.max(b.1)),
        _ => return None,
    };
    (gain.0 > -1 << 40 && gain.1 < 1 << 40).then_some(gain)
}

/// The value of an expression that has [`gains`].
fn value(expr: &Expr, fields: &[i64]) -> Option<i64> {
    let of = |operand| value(operand, fields);
    match &expr.kind {
        Kind::Field(index) => Some(fields[*index]),
        Kind::Local(_) => Some(0),
        Kind::Binary(op, operands) => operators::small(*op, of(&operands[0])?, of(&operands[1])?),
        Kind::Call(builtin, all) if all.len() == 1 => builtin.small(&[of(&all[0])?]),
        Kind::Call(builtin, all) => builtin.small(&[of(&all[0])?, of(&all[1])?]),
        _ => expr.number(),
    }
}

/// Likewise as text, in which every field is `n`.
fn written(expr: &Expr) -> String {
    match &expr.kind {
        Kind::Field(_) => "n".into(),
        Kind::Binary(op, operands) => format!(
            "({} {} {})",
            written(&operands[0]),
            op.symbol(),
            written(&operands[1])
        ),
        Kind::Call(builtin, all) => {
            format!(
                "{}({})",
                builtin.name(),
                crate::rules::joined(all.iter().map(written), ", ")
            )
        }
        _ => format!("({})", expr.number().unwrap_or(0)),
    }
}

impl TakeLimit {
    pub(crate) fn of(game: &Game) -> Option<TakeLimit> {
        let game = specialise(game, 0);
        let (rules, [rule]) = (game.rules(), &game.rules().moves[..]) else {
            return None;
        };
        let Segment {
            conditions,
            lows,
            highs,
            target,
            direction,
            ..
        } = Segment::of(rule)?;
        let axis = direction.iter().position(|&step| step != 0)?;

        let is_free = |require| !rules.reads_field(require, axis);
        let is_plain = rules.is_numeric()
            && rules.has_grundy()
            && rules.fields.iter().all(|field| !field.signed);
        let keeps_others = target
            .iter()
            .enumerate()
            .all(|(at, field)| at == axis || field.is_field(at));
        if !is_plain
            || !keeps_others
            || !conditions.is_empty()
            || !rules.requires.iter().all(is_free)
        {
            return None;
        }
        let less = |expr: &Expr, is_it: fn(&Expr) -> bool| matches!(&expr.kind, Kind::Binary(Op::Sub, operands) if operands[0].is_field(axis) && is_it(&operands[1]));
        let is_variable = |expr: &Expr| matches!(expr.kind, Kind::Local(_));
        let is_one = |expr: &Expr| expr.number() == Some(1);
        let (bounds, bounds_rest) = match (&lows[..], &highs[..]) {
            ([low], _) if less(&target[axis], is_variable) && is_one(low) => (highs, false),
            (_, [high]) if is_variable(&target[axis]) && less(high, is_one) => (lows, true),
            _ => return None,
        };
        let is_gentle = |bound| gains(bound, axis).is_some_and(|(low, high)| low >= 0 && high <= 1);
        bounds.iter().all(is_gentle).then_some(TakeLimit {
            axis,
            bounds,
            bounds_rest,
        })
    }

    /// `None` on overflow, and where the rule has an error.
    pub(crate) fn at(&self, fields: &[i64]) -> Option<i64> {
        let heap = fields[self.axis];
        let most = |bound| {
            value(bound, fields).and_then(|n| {
                if self.bounds_rest {
                    heap.checked_sub(n)
                } else {
                    Some(n)
                }
            })
        };
        self.bounds
            .iter()
            .try_fold(heap, |least, bound| Some(least.min(most(bound)?)))
            .map(|least| least.max(0))
    }

    /// The limit, if the rule gives it as a number.
    pub(crate) fn constant(&self) -> Option<i64> {
        let bounds = self
            .bounds
            .iter()
            .flat_map(|bound| apart(bound, Builtin::Min));
        let others = bounds.filter(|bound| !bound.is_field(self.axis));
        others
            .map(Expr::number)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .min()
            .filter(|&most| most > 0 && !self.bounds_rest)
    }

    /// For a game on one field: an expression in `n`.
    pub(crate) fn text(&self) -> String {
        let most = |bound| {
            if self.bounds_rest {
                format!("n - {}", written(bound))
            } else {
                written(bound)
            }
        };
        format!(
            "max(0, min(n, {}))",
            crate::rules::joined(self.bounds.iter().map(most), ", ")
        )
    }
}
