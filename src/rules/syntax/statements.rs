//! The statements of a rule file, and what can be asked of them together.

use std::ops::Range;

use super::{Binder, Clause, Expr, Kind, Op, Slot};
use crate::rules::{Format, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Number,
    List,
    Bag,
    Text,
    /// A list of strings of one length.
    Grid,
    ListOf(Item),
    BagOf(Item),
}

/// What a list or a bag holds in place of integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    /// A list of integers.
    List,
    Text,
}

impl FieldKind {
    /// `None` unless it holds lists or strings.
    pub(crate) fn item(self) -> Option<Item> {
        match self {
            FieldKind::Grid => Some(Item::Text),
            FieldKind::ListOf(item) | FieldKind::BagOf(item) => Some(item),
            _ => None,
        }
    }

    pub(crate) fn is_bag(self) -> bool {
        matches!(self, FieldKind::Bag | FieldKind::BagOf(_))
    }

    /// Whether it is a string or holds strings.
    pub(crate) fn has_text(self) -> bool {
        self == FieldKind::Text || self.item() == Some(Item::Text)
    }

    /// As the page knows it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            FieldKind::Number => "number",
            FieldKind::List => "list",
            FieldKind::Bag => "bag",
            FieldKind::Text => "text",
            FieldKind::Grid => "grid",
            FieldKind::ListOf(Item::List) => "list of list",
            FieldKind::ListOf(Item::Text) => "list of text",
            FieldKind::BagOf(Item::List) => "bag of list",
            FieldKind::BagOf(Item::Text) => "bag of text",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) kind: FieldKind,
    pub(crate) signed: bool,
    pub(crate) default: Option<Expr>,
}

/// A `param`, `let` or `def`.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) arguments: Vec<Binder>,
    /// The slots of its arguments, then those of the variables in its body.
    pub(crate) slots: Range<Slot>,
    pub(crate) body: Expr,
}

/// What a move leaves.
#[derive(Clone, Debug)]
pub(crate) enum Part {
    /// One expression a field.
    Fields(Vec<Expr>),
    /// One expression that gives a tuple of the fields.
    Tuple(Expr),
    /// `*LIST`.
    Spread(Expr),
}

impl Part {
    pub(crate) fn exprs(&self) -> &[Expr] {
        match self {
            Part::Fields(fields) => fields,
            Part::Tuple(expr) | Part::Spread(expr) => std::slice::from_ref(expr),
        }
    }

    pub(crate) fn exprs_mut(&mut self) -> &mut [Expr] {
        match self {
            Part::Fields(fields) => fields,
            Part::Tuple(expr) | Part::Spread(expr) => std::slice::from_mut(expr),
        }
    }
}

/// A `move` or `split` line.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) parts: Vec<Part>,
    pub(crate) score: Option<Expr>,
    /// The same player moves next.
    pub(crate) is_again: bool,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) span: Span,
}

impl Rule {
    pub(crate) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.clauses
            .iter()
            .map(Clause::expr)
            .chain(self.parts.iter().flat_map(Part::exprs))
            .chain(&self.score)
    }

    pub(crate) fn exprs_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.clauses
            .iter_mut()
            .map(Clause::expr_mut)
            .chain(self.parts.iter_mut().flat_map(Part::exprs_mut))
            .chain(&mut self.score)
    }

    /// Whether it may leave other than one part.
    pub(crate) fn splits(&self) -> bool {
        !matches!(self.parts[..], [Part::Fields(_) | Part::Tuple(_)])
    }
}

/// What a line that ends the game says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    LastMoverWins,
    LastMoverLoses,
    Draw,
    LeftWins,
    RightWins,
}

/// A line that ends the game.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub(crate) finish: Finish,
    pub(crate) condition: Expr,
}

impl Ending {
    /// In [basic](Rules::is_basic) rules, the last mover loses otherwise.
    pub(crate) fn last_mover_wins(&self) -> bool {
        self.finish == Finish::LastMoverWins
    }

    /// Where the players take turns, a line that names a side is two `last mover` lines.
    pub(crate) fn by_last_mover(self) -> Vec<Ending> {
        let left_wins = match self.finish {
            Finish::LeftWins => true,
            Finish::RightWins => false,
            _ => return vec![self],
        };
        let line = |finish, left_moves| {
            let mover = Expr::from(Kind::Mover(left_moves));
            let mut condition = mover.and(self.condition.clone());
            condition.span = self.condition.span;
            Ending { finish, condition }
        };
        vec![
            line(Finish::LastMoverWins, !left_wins),
            line(Finish::LastMoverLoses, left_wins),
        ]
    }
}

/// All the statements of a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub(crate) params: Vec<Named>,
    pub(crate) fields: Vec<Field>,
    pub(crate) requires: Vec<Expr>,
    pub(crate) start: Option<Part>,
    pub(crate) lets: Vec<Named>,
    pub(crate) defs: Vec<Named>,
    pub(crate) moves: Vec<Rule>,
    pub(crate) endings: Vec<Ending>,
    pub(crate) misere: Option<Span>,
    pub(crate) payoff: Option<Expr>,
    pub(crate) claims: Vec<Expr>,
    pub(crate) format: Format,
    pub(crate) slots: usize,
    pub(crate) partisan: bool,
}

impl Rules {
    /// Every expression that play can evaluate, outside `let`s and `def`s.
    pub(crate) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let endings = self.endings.iter().map(|ending| &ending.condition);
        self.moves
            .iter()
            .flat_map(Rule::exprs)
            .chain(&self.requires)
            .chain(endings)
            .chain(&self.payoff)
    }

    /// Those of [`Rules::exprs`], and the bodies of the `let`s that they may read.
    pub(crate) fn exprs_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let endings = self.endings.iter_mut().map(|ending| &mut ending.condition);
        let lets = self.lets.iter_mut().map(|named| &mut named.body);
        self.moves
            .iter_mut()
            .flat_map(Rule::exprs_mut)
            .chain(&mut self.requires)
            .chain(endings)
            .chain(&mut self.payoff)
            .chain(lets)
    }

    /// The same game with Left and Right exchanged.
    pub(crate) fn mirrored(&self) -> Rules {
        let mut rules = self.clone();
        for expr in rules.exprs_mut() {
            expr.rewrite(&mut |own| {
                if let Kind::Mover(is_left) = &mut own.kind {
                    *is_left = !*is_left;
                }
            });
        }
        for ending in &mut rules.endings {
            ending.finish = match ending.finish {
                Finish::LeftWins => Finish::RightWins,
                Finish::RightWins => Finish::LeftWins,
                other => other,
            };
        }
        rules.payoff = rules.payoff.map(|gain| Expr {
            span: gain.span,
            ..Expr::from(0).binary(Op::Sub, gain)
        });
        // They speak of the game with Left to move.
        rules.claims.clear();
        rules
    }

    /// Like [`Expr::has`], and also through the `let`s and `def`s that `expr` uses.
    pub(crate) fn reaches(&self, expr: &Expr, test: &mut dyn FnMut(&Kind) -> bool) -> bool {
        let mut waiting = vec![expr];
        let mut seen = hashbrown::HashSet::new();
        while let Some(expr) = waiting.pop() {
            let found = expr.has(&mut |kind| {
                match kind {
                    Kind::Let(index) if seen.insert((0, *index)) => {
                        waiting.push(&self.lets[*index].body)
                    }
                    Kind::Def(index, _) if seen.insert((1, *index)) => {
                        waiting.push(&self.defs[*index].body)
                    }
                    _ => {}
                }
                test(kind)
            });
            if found {
                return true;
            }
        }
        false
    }

    pub(crate) fn reads_field(&self, expr: &Expr, index: usize) -> bool {
        self.reaches(
            expr,
            &mut |kind| matches!(kind, Kind::Field(read) if *read == index),
        )
    }

    pub(crate) fn splits(&self) -> bool {
        self.moves.iter().any(Rule::splits)
    }

    pub(crate) fn scores(&self) -> bool {
        self.payoff.is_some() || self.moves.iter().any(|rule| rule.score.is_some())
    }

    pub(crate) fn moves_again(&self) -> bool {
        self.moves.iter().any(|rule| rule.is_again)
    }

    pub(crate) fn has_draw_lines(&self) -> bool {
        self.endings.iter().any(|own| own.finish == Finish::Draw)
    }

    /// Whether it has no `again`, `payoff` or `draw if`. Laws, proofs and kernels know only such rules.
    pub(crate) fn is_basic(&self) -> bool {
        self.payoff.is_none() && !self.moves_again() && !self.has_draw_lines()
    }

    /// Whether positions from which no cycle can be reached have Grundy values.
    pub(crate) fn has_grundy(&self) -> bool {
        self.is_normal_play() && !self.partisan
    }

    /// Whether the players take turns, and whoever has no move loses. Then the values of independent parts add.
    pub(crate) fn is_normal_play(&self) -> bool {
        self.misere.is_none() && self.endings.is_empty() && !self.scores() && !self.moves_again()
    }

    /// The first field whose items are lists or strings.
    pub(crate) fn nested_field(&self) -> Option<&Field> {
        self.fields.iter().find(|field| field.kind.item().is_some())
    }

    pub(crate) fn is_numeric(&self) -> bool {
        self.fields
            .iter()
            .all(|field| field.kind == FieldKind::Number)
    }
}
