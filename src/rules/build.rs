//! Expressions that the solver makes, as trees. None is ever pasted together as text.

use super::{Binder, Builtin, Clause, Cmp, Expr, Game, Kind, Op, Rules, Slot, Span, Value};

impl Span {
    /// The place of an expression that stands in no text.
    pub(crate) const NOWHERE: Span = Span {
        start: usize::MAX,
        end: usize::MAX,
    };
}

impl From<Kind> for Expr {
    fn from(kind: Kind) -> Expr {
        Expr {
            kind,
            span: Span::NOWHERE,
        }
    }
}

impl From<Value> for Expr {
    fn from(value: Value) -> Expr {
        Kind::Const(value).into()
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Expr {
        Value::Int(number).into()
    }
}

impl Cmp {
    /// The comparison that holds exactly where this one does not.
    pub(crate) fn opposite(self) -> Cmp {
        match self {
            Cmp::Eq => Cmp::Ne,
            Cmp::Ne => Cmp::Eq,
            Cmp::Lt => Cmp::Ge,
            Cmp::Le => Cmp::Gt,
            Cmp::Gt => Cmp::Le,
            Cmp::Ge => Cmp::Lt,
            Cmp::In => Cmp::NotIn,
            Cmp::NotIn => Cmp::In,
        }
    }
}

impl Expr {
    pub(crate) fn call(builtin: Builtin, arguments: impl Into<Vec<Expr>>) -> Expr {
        Kind::Call(builtin, arguments.into()).into()
    }

    pub(crate) fn binary(self, op: Op, other: impl Into<Expr>) -> Expr {
        Kind::Binary(op, Box::new([self, other.into()])).into()
    }

    pub(crate) fn compare(self, comparison: Cmp, other: impl Into<Expr>) -> Expr {
        Kind::Compare(vec![comparison], vec![self, other.into()]).into()
    }

    pub(crate) fn and(self, other: Expr) -> Expr {
        Kind::And(Box::new([self, other])).into()
    }

    pub(crate) fn or(self, other: Expr) -> Expr {
        Kind::Or(Box::new([self, other])).into()
    }

    /// `self if condition else otherwise`.
    pub(crate) fn when(self, condition: Expr, otherwise: Expr) -> Expr {
        Kind::If(Box::new([condition, self, otherwise])).into()
    }

    pub(crate) fn index(self, index: Expr) -> Expr {
        Kind::Index(Box::new([self, index])).into()
    }

    /// The condition that holds exactly where this one does not, without a `not` where it can.
    pub(crate) fn negated(self) -> Expr {
        match self.kind {
            Kind::Const(value) => Value::from(!value.is_true()).into(),
            Kind::Mover(left) => Kind::Mover(!left).into(),
            Kind::Not(inner) if inner.is_condition() => *inner,
            Kind::Compare(comparisons, mut operands) if comparisons.len() == 1 => {
                let is_parity = matches!(&operands[0].kind,
                    Kind::Binary(Op::Mod, pair) if pair[1].number() == Some(2));
                if let (true, Cmp::Eq, Some(parity @ 0..=1)) =
                    (is_parity, comparisons[0], operands[1].number())
                {
                    operands[1] = Expr::from(1 - parity);
                    return Kind::Compare(comparisons, operands).into();
                }
                Kind::Compare(vec![comparisons[0].opposite()], operands).into()
            }
            Kind::And(both) => {
                let [first, second] = *both;
                first.negated().or(second.negated())
            }
            Kind::Or(both) => {
                let [first, second] = *both;
                first.negated().and(second.negated())
            }
            _ => Kind::Not(Box::new(self)).into(),
        }
    }

    /// `[item(x) for x in self]`.
    pub(crate) fn mapped(self, item: impl FnOnce(Expr) -> Expr) -> Expr {
        comprehension(self, &["x"], item(unbound("x")), None)
    }

    /// `[x for x in self if passes(x)]`.
    pub(crate) fn filtered(self, passes: impl FnOnce(Expr) -> Expr) -> Expr {
        comprehension(self, &["x"], unbound("x"), Some(passes(unbound("x"))))
    }

    /// `[item(x, y) for x, y in zip(self, other)]`.
    pub(crate) fn zipped(self, other: Expr, item: impl FnOnce(Expr, Expr) -> Expr) -> Expr {
        let pairs = Expr::call(Builtin::Zip, [self, other]);
        comprehension(pairs, &["x", "y"], item(unbound("x"), unbound("y")), None)
    }

    /// Changes it and every expression inside it, the inner ones first.
    pub(crate) fn rewrite(&mut self, change: &mut dyn FnMut(&mut Expr)) {
        for child in self.children_mut() {
            super::limits::deeper(|| child.rewrite(change));
        }
        change(self);
    }

    /// How many names, numbers and operations it has.
    pub(crate) fn size(&self) -> usize {
        1 + self.children().into_iter().map(Expr::size).sum::<usize>()
    }

    /// The same with each of its variables in a later slot. All must be bound inside it.
    pub(crate) fn shifted(&self, offset: Slot) -> Expr {
        let mut expr = self.clone();
        expr.rewrite(&mut |own| own.shift(offset));
        expr
    }

    fn shift(&mut self, offset: Slot) {
        match &mut self.kind {
            Kind::Local(slot) => *slot += offset,
            Kind::Each { clauses, .. } => {
                for clause in clauses {
                    if let Clause::For(binder, _) | Clause::Let(binder, _) = clause {
                        binder.shift(offset);
                    }
                }
            }
            _ => {}
        }
    }

    /// A slot after all those that it binds or reads.
    fn free_slot(&self) -> Slot {
        let mut free = 0;
        self.has(&mut |kind| {
            match kind {
                Kind::Local(slot) => free = free.max(slot + 1),
                Kind::Each { clauses, .. } => {
                    let slots = clauses
                        .iter()
                        .filter_map(Clause::binder)
                        .flat_map(Binder::slots);
                    free = slots.fold(free, |free, (slot, _)| free.max(slot + 1));
                }
                _ => {}
            }
            false
        });
        free
    }
}

/// A variable that [`comprehension`] has yet to give a slot.
fn unbound(name: &str) -> Expr {
    Kind::Name(name.to_owned(), None).into()
}

/// The names get slots that nothing inside uses, so none is captured.
fn comprehension(list: Expr, names: &[&str], mut item: Expr, mut condition: Option<Expr>) -> Expr {
    let inside = [&list, &item].into_iter().chain(&condition);
    let first = inside.map(Expr::free_slot).max().unwrap_or(0);
    for expr in [&mut item].into_iter().chain(&mut condition) {
        expr.rewrite(&mut |expr| {
            if let Kind::Name(name, None) = &expr.kind
                && let Some(place) = names.iter().position(|own| own == name)
            {
                expr.kind = Kind::Local(first + place);
            }
        });
    }
    let one = |(slot, name): (Slot, &&str)| Binder::One {
        name: (*name).to_owned(),
        slot,
        span: Span::NOWHERE,
    };
    let mut binders: Vec<Binder> = (first..).zip(names).map(one).collect();
    let binder = match binders.len() {
        1 => binders.remove(0),
        _ => Binder::Many(binders, Span::NOWHERE),
    };
    let clauses = [Clause::For(binder, list)]
        .into_iter()
        .chain(condition.map(Clause::If));
    Kind::Each {
        item: Box::new(item),
        clauses: clauses.collect(),
        bare: false,
    }
    .into()
}

impl Rules {
    /// An expression with the body of each `let` in place of its name.
    pub(crate) fn without_lets(&self, expr: &Expr) -> Expr {
        let mut whole = expr.clone();
        whole.rewrite(&mut |own| {
            if let Kind::Let(index) = own.kind {
                *own = self.without_lets(&self.lets[index].body);
            }
        });
        whole
    }

    /// An expression about a position, said of the one with these fields.
    pub(crate) fn at_fields(&self, expr: &Expr, fields: &[Expr]) -> Expr {
        let mut there = self.without_lets(expr);
        there.rewrite(&mut |own| {
            if let Kind::Field(index) = own.kind {
                *own = fields[index].clone();
            }
        });
        there
    }
}

impl Binder {
    pub(crate) fn named(name: &str, slot: Slot) -> Binder {
        Binder::One {
            name: name.to_owned(),
            slot,
            span: Span::NOWHERE,
        }
    }

    fn shift(&mut self, offset: Slot) {
        match self {
            Binder::One { slot, .. } => *slot += offset,
            Binder::Many(binders, _) => binders.iter_mut().for_each(|one| one.shift(offset)),
        }
    }
}

/// An expression with holes named `A` to `F`, which are filled with trees.
#[derive(Clone, Debug)]
pub(crate) struct Template(Expr);

impl Template {
    /// The text is part of the program, so an error in it is a fault of the program.
    pub(crate) fn new(text: &'static str) -> Template {
        static HOLES: std::sync::LazyLock<Game> = std::sync::LazyLock::new(|| {
            let rules = "position A, B, C, D, E, F; split";
            Game::parse("holes", rules).expect("these rules are valid")
        });
        Template(HOLES.expression("a template", text).expect(text).expr)
    }

    /// Its own variables get slots that the fillings do not use, so none is captured.
    pub(crate) fn fill(&self, fillings: &[Expr]) -> Expr {
        let offset = fillings.iter().map(Expr::free_slot).max().unwrap_or(0);
        let mut expr = self.0.clone();
        expr.rewrite(&mut |expr| {
            expr.span = Span::NOWHERE;
            match expr.kind {
                Kind::Field(hole) => *expr = fillings[hole].clone(),
                _ => expr.shift(offset),
            }
        });
        expr
    }
}
