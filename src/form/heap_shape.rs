//! Recognises take-and-break games on one heap, however their rules are spelled.

use num_integer::Integer;

use super::affine::{range_ends, without_lets};
use super::specialise::{cannot_fail, specialise};
use crate::budget::Budget;
use crate::rules::{
    Binder, Builtin, Clause, Cmp, Evaluator, Expr, GO_ON, Game, Kind, Op, Part, Rule, Slot, Value,
};

/// A move from heap n to heap `n - count`, for each n from `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Take {
    pub(crate) count: usize,
    pub(crate) from: usize,
}

/// The moves that remove `count` tokens and leave two heaps of at least `least` each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Split {
    pub(crate) count: usize,
    pub(crate) least: usize,
    pub(crate) from: usize,
    pub(crate) unequal: bool,
}

/// The rules of a game in normal play whose every move is a take, a split, or the removal of a whole small heap.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeapRules {
    /// Smaller heaps are not positions.
    pub(crate) smallest: usize,
    pub(crate) takes: Vec<Take>,
    pub(crate) splits: Vec<Split>,
    /// The heaps that one move can remove whole.
    pub(crate) clears: Vec<usize>,
    /// Whether these are the moves of every heap, and not only of those up to the size that was asked for.
    pub(crate) is_finite: bool,
}

/// `(heap × n + part × i + constant) / divisor`, rounded down, where i is the rule's variable.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Form {
    heap: i128,
    part: i128,
    constant: i128,
    divisor: i128,
}

impl Form {
    fn new(heap: i128, part: i128, constant: i128) -> Form {
        Form {
            heap,
            part,
            constant,
            divisor: 1,
        }
    }

    fn of(expr: &Expr) -> Option<Form> {
        let form = match &expr.kind {
            Kind::Const(value) => Form::new(0, 0, value.as_i64()?.into()),
            Kind::Field(_) => Form::new(1, 0, 0),
            Kind::Local(_) => Form::new(0, 1, 0),
            Kind::Binary(op, operands) => {
                let a = Form::of(&operands[0])?;
                let b = Form::of(&operands[1])?;
                match (op, operands[0].number(), operands[1].number()) {
                    (Op::Add, ..) => a.plus(b)?,
                    (Op::Sub, ..) => a.plus(b.negated())?,
                    (Op::Mul, Some(factor), _) => b.times(factor.into())?,
                    (Op::Mul, _, Some(factor)) => a.times(factor.into())?,
                    (Op::Div, _, Some(divisor @ 1..)) => Form {
                        divisor: a.divisor * i128::from(divisor),
                        ..a
                    },
                    _ => return None,
                }
            }
            _ => return None,
        };
        [form.heap, form.part, form.constant, form.divisor]
            .iter()
            .all(|n| n.abs() < 1 << 40)
            .then_some(form)
    }

    fn times(self, factor: i128) -> Option<Form> {
        (self.divisor == 1).then(|| {
            Form::new(
                self.heap * factor,
                self.part * factor,
                self.constant * factor,
            )
        })
    }

    fn negated(self) -> Form {
        Form {
            heap: -self.heap,
            part: -self.part,
            constant: self.divisor - 1 - self.constant,
            ..self
        }
    }

    fn plus(self, other: Form) -> Option<Form> {
        let (whole, rest) = if self.divisor == 1 {
            (self, other)
        } else {
            (other, self)
        };
        let whole = whole.times(rest.divisor)?;
        Some(Form {
            heap: whole.heap + rest.heap,
            part: whole.part + rest.part,
            constant: whole.constant + rest.constant,
            ..rest
        })
    }
}

/// Forms that must be at least 0, and forms that must not be 0. A divisor changes neither.
#[derive(Default)]
struct Constraints {
    natural: Vec<Form>,
    nonzero: Vec<Form>,
}

impl Constraints {
    fn add(&mut self, condition: &Expr) -> Option<()> {
        match &condition.kind {
            Kind::And(both) => both.iter().try_for_each(|one| self.add(one)),
            Kind::Compare(comparisons, operands) => comparisons
                .iter()
                .zip(operands.windows(2))
                .try_for_each(|(comparison, pair)| {
                    let gap = Form::of(&pair[0])?.plus(Form::of(&pair[1])?.negated())?;
                    let less_one = |form: Form| form.plus(Form::new(0, 0, -1));
                    match comparison {
                        Cmp::Ge => self.natural.push(gap),
                        Cmp::Le => self.natural.push(gap.negated()),
                        Cmp::Gt => self.natural.push(less_one(gap)?),
                        Cmp::Lt => self.natural.push(less_one(gap.negated())?),
                        Cmp::Eq => self.natural.extend([gap, gap.negated()]),
                        Cmp::Ne if gap.divisor == 1 => self.nonzero.push(gap),
                        _ => return None,
                    }
                    Some(())
                }),
            _ => None,
        }
    }

    /// The least and greatest heap that the constraints on the heap alone allow.
    fn heaps(&self) -> (i128, i128) {
        self.natural.iter().filter(|form| form.part == 0).fold(
            (0, i128::MAX),
            |(from, to), form| match form.heap {
                0 => (from, if form.constant < 0 { -1 } else { to }),
                1.. => (from.max(Integer::div_ceil(&-form.constant, &form.heap)), to),
                _ => (
                    from,
                    to.min(Integer::div_floor(&form.constant, &-form.heap)),
                ),
            },
        )
    }
}

impl HeapRules {
    /// The most takes that are listed.
    const TAKES: usize = 1 << 16;

    /// The moves of the heaps up to `largest`, if the game has this shape.
    pub(crate) fn of(game: &Game, largest: usize, budget: &Budget) -> Option<HeapRules> {
        let rules = game.rules();
        if !rules.has_grundy()
            || !rules.is_numeric()
            || rules.fields.len() != 1
            || rules.fields[0].signed
        {
            return None;
        }
        let game = specialise(game, 4096);
        let mut domain = Constraints::default();
        game.rules()
            .requires
            .iter()
            .try_for_each(|require| domain.add(require))?;
        let (smallest, i128::MAX) = domain.heaps() else {
            return None;
        };
        let smallest = usize::try_from(smallest)
            .ok()
            .filter(|&smallest| smallest < 1 << 20 && domain.nonzero.is_empty())?;
        let mut heap = HeapRules {
            smallest,
            is_finite: true,
            ..HeapRules::default()
        };
        for rule in &game.rules().moves {
            let rule = without_lets(rule)?;
            heap.add_linear(&rule)
                .or_else(|| heap.add_growing(&game, &rule, largest, budget))?;
        }
        heap.takes.sort_unstable();
        heap.takes.dedup_by_key(|take| take.count);
        heap.splits.sort_unstable();
        heap.splits.dedup();
        Some(heap)
    }

    /// A rule with linear parts and conditions, and at most one loop.
    fn add_linear(&mut self, rule: &Rule) -> Option<()> {
        let mut constraints = Constraints::default();
        let mut loops = 0;
        for clause in &rule.clauses {
            let Clause::For(Binder::One { .. }, list) = clause else {
                constraints.add(clause.binder().is_none().then(|| clause.expr())?)?;
                continue;
            };
            let [low, high] = range_ends(list)?;
            let variable = Form::new(0, 1, 0);
            constraints.natural.extend([
                variable.plus(Form::of(&low)?.negated())?,
                Form::of(&high)?.plus(variable.negated())?,
            ]);
            loops += 1;
        }
        let form = |part: &Part| {
            if let Part::Fields(fields) = part {
                Form::of(&fields[0])?.times(1)
            } else {
                None
            }
        };
        let parts: Vec<Form> = rule.parts.iter().map(form).collect::<Option<_>>()?;
        let (from, to) = constraints.heaps();
        let is_plain = loops == 0 && constraints.nonzero.is_empty();
        let is_empty = |part: &Form| {
            self.smallest == 0
                && [from, to]
                    .iter()
                    .all(|heap| part.heap * heap + part.constant == 0)
        };
        match parts[..] {
            // Heap 0 has no move, so leaving it is the same as leaving nothing.
            _ if is_plain && from >= 1 && to < 1 << 16 && parts.iter().all(is_empty) => {
                self.clears.extend((from..=to).map(|heap| heap as usize))
            }
            [
                Form {
                    heap: 1,
                    constant: constant @ ..0,
                    ..
                },
            ] if is_plain && to == i128::MAX => {
                self.takes.push(Take {
                    count: -constant as usize,
                    from: (from as usize).max(-constant as usize + self.smallest),
                });
            }
            [a, b]
                if loops == 1
                    && to == i128::MAX
                    && a.heap + b.heap == 1
                    && a.part.abs() == 1
                    && a.part == -b.part =>
            {
                let count = usize::try_from(-a.constant - b.constant).ok()?;
                let split = [a, b]
                    .into_iter()
                    .find_map(|part| self.split(part, count, &constraints))?;
                self.splits.push(Split {
                    from: from as usize,
                    ..split
                });
            }
            _ => return None,
        }
        Some(())
    }

    /// Reads the constraints as bounds on one part p of a split, which must range over all splits or their lower half.
    fn split(&self, p: Form, count: usize, constraints: &Constraints) -> Option<Split> {
        let in_terms_of_p = |form: &Form| {
            let part = form.part * p.part;
            (
                form.heap - part * p.heap,
                part,
                form.constant - part * p.constant,
            )
        };
        let removed = count as i128;
        let smallest = self.smallest as i128;
        let mut least = smallest;
        let mut other_least = smallest;
        let mut half = false;
        let mut unequal = false;
        for bound in constraints.natural.iter().map(in_terms_of_p) {
            match bound {
                (_, 0, _) => {}
                (0, 1, constant) => least = least.max(-constant),
                (1, -1, constant) => other_least = other_least.max(-removed - constant),
                // 2p <= n + constant, beside 2p <= n - removed for the lower half.
                (1, -2, constant) if constant == -removed => half = true,
                (1, -2, constant) if constant == -removed - 1 => (half, unequal) = (true, true),
                _ => return None,
            }
        }
        for (heap, part, constant) in constraints.nonzero.iter().map(in_terms_of_p) {
            unequal = (heap.abs() == 1 && part == -2 * heap && constant == -removed * heap)
                .then_some(true)?;
        }
        let is_symmetric = least == other_least || (half && other_least <= least);
        (is_symmetric && least + removed > 0 && least < 1 << 20).then_some(Split {
            count,
            least: least as usize,
            from: 0,
            unequal,
        })
    }

    /// A rule `n - count` whose counts do not depend on the heap, except that a larger heap allows more of them.
    fn add_growing(
        &mut self,
        game: &Game,
        rule: &Rule,
        largest: usize,
        budget: &Budget,
    ) -> Option<()> {
        let [Part::Fields(target)] = &rule.parts[..] else {
            return None;
        };
        let Kind::Binary(Op::Sub, operands) = &target[0].kind else {
            return None;
        };
        let (
            [
                Expr {
                    kind: Kind::Field(_),
                    ..
                },
                count,
            ],
            true,
        ) = (&**operands, rule.clauses.iter().all(only_grows))
        else {
            return None;
        };
        // A run of counts is quicker as a window over the table.
        if reads_heap(count)
            || super::affine::Segment::of(rule).is_some()
                && rule.clauses.iter().any(|clause| reads_heap(clause.expr()))
        {
            return None;
        }
        let binders = rule
            .clauses
            .iter()
            .filter_map(Clause::binder)
            .flat_map(Binder::slots);
        let slots: Vec<Slot> = binders.map(|(slot, _)| slot).collect();
        let mut evaluator = Evaluator::new(game, budget);
        let mut found = Vec::new();
        evaluator.enter(&[largest.into()]);
        let listed = evaluator.each(&rule.clauses, &mut |evaluator| {
            found.push((
                evaluator.eval(count)?,
                slots
                    .iter()
                    .map(|&slot| evaluator.local(slot))
                    .collect::<Vec<_>>(),
            ));
            if found.len() > 4 * HeapRules::TAKES {
                Ok(std::ops::ControlFlow::Break(()))
            } else {
                GO_ON
            }
        });
        listed.ok()?.continue_value()?;
        let is_finite = !rule.clauses.iter().any(|clause| reads_heap(clause.expr()));
        for (count, values) in found {
            if !count.is_integer() || count <= Value::Int(0) {
                return None;
            }
            let Some(count) = count
                .as_i64()
                .map(|count| count as usize)
                .filter(|&count| is_finite || count + self.smallest <= largest)
            else {
                self.is_finite = false;
                continue;
            };
            slots
                .iter()
                .zip(values)
                .for_each(|(&slot, value)| evaluator.set(slot, value));
            let mut from = count + self.smallest;
            let mut allowed = largest;
            let mut probe = from;
            while from < allowed && !is_finite {
                if allows(&mut evaluator, &rule.clauses, probe)? {
                    allowed = probe
                } else {
                    from = probe + 1
                }
                probe = from.midpoint(allowed);
            }
            self.takes.push(Take { count, from });
        }
        self.is_finite &= is_finite;
        (self.takes.len() <= HeapRules::TAKES).then_some(())
    }
}

fn reads_heap(expr: &Expr) -> bool {
    expr.has(&mut |kind| matches!(kind, Kind::Field(_) | Kind::Let(_)))
}

/// Whether it never falls as the heap grows, and has a value at every heap if it has one at any.
fn rises(expr: &Expr) -> bool {
    match &expr.kind {
        _ if !reads_heap(expr) => true,
        Kind::Field(_) => true,
        Kind::Binary(Op::Add, operands) => operands.iter().all(rises),
        Kind::Binary(Op::Sub, operands) => rises(&operands[0]) && !reads_heap(&operands[1]),
        Kind::Binary(Op::Mul | Op::Div, operands) if operands[1].number() > Some(0) => {
            rises(&operands[0])
        }
        Kind::Binary(Op::Mul, operands) => operands[0].number() > Some(0) && rises(&operands[1]),
        Kind::Call(Builtin::Min | Builtin::Max, arguments) => {
            arguments.len() > 1 && arguments.iter().all(rises)
        }
        Kind::Call(Builtin::Isqrt | Builtin::BitLength, arguments) => {
            rises(&arguments[0])
                && Form::of(&arguments[0]).is_some_and(|form| form.part == 0 && form.constant >= 0)
        }
        _ => false,
    }
}

/// Whether the clause lets through, at each heap, all that it lets through at smaller ones.
fn only_grows(clause: &Clause) -> bool {
    match (clause, &clause.expr().kind) {
        _ if !reads_heap(clause.expr()) => true,
        (Clause::For(Binder::One { .. }, _), Kind::Range(ends)) => {
            !reads_heap(&ends[0]) && rises(&ends[1])
        }
        (Clause::For(Binder::One { .. }, _), Kind::Call(Builtin::Primes, top)) => {
            rises(&top[0]) && cannot_fail(&top[0])
        }
        (Clause::If(_), Kind::Compare(comparisons, operands)) => match comparisons[..] {
            [Cmp::Lt | Cmp::Le] => !reads_heap(&operands[0]) && rises(&operands[1]),
            [Cmp::Gt | Cmp::Ge] => rises(&operands[0]) && !reads_heap(&operands[1]),
            _ => false,
        },
        _ => false,
    }
}

/// Whether the clauses, which only grow, let the variables' present values through at this heap.
fn allows(evaluator: &mut Evaluator<'_>, clauses: &[Clause], heap: usize) -> Option<bool> {
    evaluator.enter(&[heap.into()]);
    for clause in clauses.iter().filter(|clause| reads_heap(clause.expr())) {
        let passes = match (clause, clause.expr().children().last()) {
            (Clause::For(Binder::One { slot, .. }, _), Some(top)) => {
                evaluator.local(*slot) <= evaluator.eval(top).ok()?
            }
            _ => evaluator.holds(clause.expr()).ok()?,
        };
        if !passes {
            return Some(false);
        }
    }
    Some(true)
}
