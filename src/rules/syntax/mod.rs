//! The syntax tree of a rule file.

mod statements;

pub(crate) use statements::*;

use super::{Builtin, Span, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    And,
    Or,
    Xor,
    Shl,
    Shr,
}

impl Op {
    pub(crate) fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cmp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    In,
    NotIn,
}

impl Cmp {
    pub(crate) fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">=", "in", "not in"][self as usize]
    }
}

/// What a claim may read about its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    Wins,
    Loses,
    Grundy,
    Moves,
    Score,
}

impl Fact {
    pub(crate) const ALL: [Fact; 5] = [
        Fact::Wins,
        Fact::Loses,
        Fact::Grundy,
        Fact::Moves,
        Fact::Score,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["wins", "loses", "grundy", "moves", "score"][self as usize]
    }
}

/// A local variable. Each binding in a game has its own slot.
pub(crate) type Slot = usize;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

/// `-x` is read as `0 - x`, and `~x` as `-1 - x`.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// A name or a call that is not yet resolved.
    Name(String, Option<Vec<Expr>>),
    Const(Value),
    Param(usize),
    Field(usize),
    Let(usize),
    Local(Slot),
    /// Whether it is Left (true) or Right (false) who is to move.
    Mover(bool),
    Fact(Fact),
    /// The same of the position with these fields.
    FactAt(Fact, Vec<Expr>),
    Not(Box<Expr>),
    /// An index that was written with a minus sign in front.
    FromEnd(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    /// One more operand than comparisons.
    Compare(Vec<Cmp>, Vec<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    /// The condition, then its two results.
    If(Box<[Expr; 3]>),
    Range(Box<[Expr; 2]>),
    List(Vec<Expr>),
    Index(Box<[Expr; 2]>),
    /// The list, then start, stop and step.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    Call(Builtin, Vec<Expr>),
    Def(usize, Vec<Expr>),
    /// `bare` if it has no brackets of its own, so that `any` and `all` may stop early.
    Each {
        item: Box<Expr>,
        clauses: Vec<Clause>,
        bare: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Binder {
    One {
        name: String,
        slot: Slot,
        span: Span,
    },
    Many(Vec<Binder>, Span),
}

impl Binder {
    pub(crate) fn slots(&self) -> Vec<(Slot, &str)> {
        match self {
            Binder::One { name, slot, .. } => vec![(*slot, name)],
            Binder::Many(binders, _) => binders.iter().flat_map(Binder::slots).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Binder, Expr),
    If(Expr),
    Let(Binder, Expr),
}

impl Clause {
    pub(crate) fn expr(&self) -> &Expr {
        let (Clause::For(_, expr) | Clause::If(expr) | Clause::Let(_, expr)) = self;
        expr
    }

    pub(crate) fn expr_mut(&mut self) -> &mut Expr {
        let (Clause::For(_, expr) | Clause::If(expr) | Clause::Let(_, expr)) = self;
        expr
    }

    pub(crate) fn binder(&self) -> Option<&Binder> {
        if let Clause::For(binder, _) | Clause::Let(binder, _) = self {
            Some(binder)
        } else {
            None
        }
    }
}

/// Lists the direct subexpressions, by shared or by unique reference.
macro_rules! children {
    ($kind:expr, $iter:ident, $clause:path) => {
        match $kind {
            Kind::Not(one) | Kind::FromEnd(one) => vec![one],
            Kind::Binary(_, two)
            | Kind::And(two)
            | Kind::Or(two)
            | Kind::Range(two)
            | Kind::Index(two) => two.$iter().collect(),
            Kind::If(three) => three.$iter().collect(),
            Kind::Name(_, Some(many))
            | Kind::FactAt(_, many)
            | Kind::Compare(_, many)
            | Kind::List(many)
            | Kind::Call(_, many)
            | Kind::Def(_, many) => many.$iter().collect(),
            Kind::Slice(list, bounds) => {
                let mut all: Vec<_> = bounds.$iter().flatten().collect();
                all.insert(0, list);
                all
            }
            Kind::Each { item, clauses, .. } => {
                let mut all: Vec<_> = clauses.$iter().map($clause).collect();
                all.push(item);
                all
            }
            _ => Vec::new(),
        }
    };
}

impl Expr {
    pub(crate) fn children(&self) -> Vec<&Expr> {
        children!(&self.kind, iter, Clause::expr)
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Expr> {
        children!(&mut self.kind, iter_mut, Clause::expr_mut)
    }

    /// Whether it or any expression inside it passes `test`. The bodies of `let`s and `def`s are not entered.
    pub(crate) fn has(&self, test: &mut dyn FnMut(&Kind) -> bool) -> bool {
        test(&self.kind) || self.children().into_iter().any(|child| child.has(test))
    }

    pub(crate) fn reads_local(&self, slot: Slot) -> bool {
        self.has(&mut |kind| matches!(kind, Kind::Local(own) if *own == slot))
    }

    /// Whether it reads a fact that passes `test`, of its own position or of another.
    pub(crate) fn reads_fact(&self, test: impl Fn(Fact) -> bool) -> bool {
        self.has(
            &mut |kind| matches!(kind, Kind::Fact(fact) | Kind::FactAt(fact, _) if test(*fact)),
        )
    }

    /// Whether its value is the same wherever it is evaluated, for given params.
    pub(crate) fn is_closed(&self) -> bool {
        let mut bound = Vec::new();
        !self.has(&mut |kind| match kind {
            Kind::Each { clauses, .. } => {
                bound.extend(
                    clauses
                        .iter()
                        .filter_map(Clause::binder)
                        .flat_map(Binder::slots)
                        .map(|(slot, _)| slot),
                );
                false
            }
            Kind::Local(slot) => !bound.contains(slot),
            _ => matches!(
                kind,
                Kind::Field(_) | Kind::Let(_) | Kind::Mover(_) | Kind::Fact(_) | Kind::FactAt(..)
            ),
        })
    }

    /// Whether its value is plainly always 0 or 1.
    pub(crate) fn is_condition(&self) -> bool {
        match &self.kind {
            Kind::And(both) | Kind::Or(both) => both.iter().all(Expr::is_condition),
            Kind::If(parts) => parts[1..].iter().all(Expr::is_condition),
            Kind::Binary(Op::Mod, operands) => operands[1].number() == Some(2),
            Kind::Const(value) => matches!(value, Value::Int(0 | 1)),
            Kind::Call(builtin, _) => {
                matches!(builtin, Builtin::Any | Builtin::All | Builtin::IsPrime)
            }
            Kind::Fact(fact) | Kind::FactAt(fact, _) => matches!(fact, Fact::Wins | Fact::Loses),
            kind => matches!(kind, Kind::Not(_) | Kind::Compare(..)),
        }
    }

    pub(crate) fn constant(&self) -> Option<&Value> {
        if let Kind::Const(value) = &self.kind {
            Some(value)
        } else {
            None
        }
    }

    pub(crate) fn is_field(&self, index: usize) -> bool {
        matches!(self.kind, Kind::Field(own) if own == index)
    }

    pub(crate) fn number(&self) -> Option<i64> {
        self.constant()?.as_i64()
    }
}
