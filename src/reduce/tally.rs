//! Writes rules about lists as rules about how many items of each kind the lists have.

use super::edits::{ItemLoop, Piece, unnamed};
use crate::budget::{Budget, MILLION};
use crate::rules::{
    Binder, Builtin, Clause, Cmp, Evaluator, Expr, Field, FieldKind, Game, Kind, Op, Part, Rule,
    Rules, Slot, Value, limits,
};

/// The rules with counts for fields.
pub(super) struct Tallied {
    pub(super) rules: Rules,
    /// With unknown items: the items that moves make.
    pub(super) made: Vec<Expr>,
}

/// Items, each with how often it occurs.
type Tally = Vec<(Expr, Expr)>;

/// The kinds of item that lists hold.
enum Kinds<'a> {
    /// One kind, whose item is a new name wherever it is met. This shows what the rules read of items.
    Unknown { names: usize, made: Vec<Expr> },
    Known {
        items: &'a [Value],
        kind_of: &'a mut dyn FnMut(&Value) -> Option<usize>,
    },
}

/// A loop that has picked an item of some kind.
struct Picked {
    turn: ItemLoop,
    kind: usize,
    item: Expr,
}

struct Tallier<'a> {
    game: &'a Game,
    kinds: Kinds<'a>,
    /// The variables that stand for items.
    bound: Vec<(Slot, Expr)>,
    picked: Vec<Picked>,
    /// How many more expressions may be written.
    room: usize,
}

pub(super) fn is_collection(field: &Field) -> bool {
    field.kind != FieldKind::Number
}

fn total(terms: impl Iterator<Item = Expr>, op: Op) -> Expr {
    let total = terms.reduce(|all, next| all.binary(op, next));
    total.unwrap_or(0.into())
}

/// How many of the items pass a test.
fn passing(tally: Tally, test: impl Fn(Expr) -> Expr) -> Expr {
    let each = |(item, count): (Expr, Expr)| count.when(test(item), 0.into());
    total(tally.into_iter().map(each), Op::Add)
}

impl Tallier<'_> {
    fn width(&self, field: &Field) -> usize {
        match &self.kinds {
            Kinds::Known { items, .. } if is_collection(field) => items.len(),
            _ => 1,
        }
    }

    /// The first of the fields that stand for one of the game's.
    fn place(&self, field: usize) -> usize {
        let before = self.game.rules().fields[..field].iter();
        before.map(|field| self.width(field)).sum()
    }

    fn of_field(&mut self, field: usize) -> Option<Tally> {
        let own = &self.game.rules().fields[field];
        let first = Some(self.place(field)).filter(|_| is_collection(own))?;
        let items = match &mut self.kinds {
            Kinds::Known { items, .. } => items.iter().cloned().map(Expr::from).collect(),
            Kinds::Unknown { names, .. } => {
                *names += 1;
                vec![Kind::Name(names.to_string(), None).into()]
            }
        };
        let counts = (first..).map(|place| Kind::Field(place).into());
        Some(items.into_iter().zip(counts).collect())
    }

    /// The counts of a list that is a field, or a field with one item changed. A count is negative
    /// where an item is made that the field does not allow.
    fn counts(&mut self, list: &Expr, into: &Field) -> Option<Vec<Expr>> {
        let rules = self.game.rules();
        let (field, mut counts, pieces) = match unnamed(rules, list).kind {
            Kind::Field(field) => {
                let counts = self.of_field(field)?.into_iter().map(|own| own.1);
                (field, counts.collect::<Vec<_>>(), Vec::new())
            }
            _ => {
                let (field, kind, pieces) = self.picked.iter().find_map(|picked| {
                    Some((picked.turn.field, picked.kind, picked.turn.edit(list)?))
                })?;
                let counts = self.of_field(field)?.into_iter().map(|own| own.1);
                let mut counts: Vec<Expr> = counts.collect();
                counts[kind] = counts[kind].clone().binary(Op::Sub, 1);
                (field, counts, pieces)
            }
        };
        let from = &rules.fields[field];
        if from.signed != into.signed || from.kind.has_text() != into.kind.has_text() {
            return None;
        }
        for piece in pieces {
            match piece {
                Piece::Before | Piece::After => {}
                Piece::Many(_) => return None,
                Piece::One(item) => match self.kind_of_new(&item, into)? {
                    Some(kind) => counts[kind] = counts[kind].clone().binary(Op::Add, 1),
                    None => return Some(vec![Expr::from(-1); counts.len()]),
                },
            }
        }
        Some(counts)
    }

    /// The kind of an item that a move makes, if the field allows it.
    fn kind_of_new(&mut self, item: &Expr, into: &Field) -> Option<Option<usize>> {
        let item = self.expr(item)?;
        match &mut self.kinds {
            Kinds::Unknown { made, .. } => {
                made.push(item);
                Some(Some(0))
            }
            Kinds::Known { kind_of, .. } => {
                let budget = Budget::unlimited().with_fuel(MILLION);
                let item = Some(item).filter(Expr::is_closed)?;
                let item = Evaluator::new(self.game, &budget).eval(&item).ok()?;
                let is_item = match into.kind {
                    FieldKind::Text => item.as_text().is_some() && item.len() == Some(1),
                    _ => item.is_integer(),
                };
                match item.is_negative() && !into.signed {
                    _ if !is_item => None,
                    true => Some(None),
                    false => kind_of(&item).map(Some),
                }
            }
        }
    }

    fn tally(&mut self, list: &Expr) -> Option<Tally> {
        match &unnamed(self.game.rules(), list).kind {
            Kind::Field(field) => self.of_field(*field),
            Kind::Each { item, clauses, .. } => {
                let (Clause::For(Binder::One { slot, .. }, inner), tests) =
                    clauses.split_first()?
                else {
                    return None;
                };
                let mut tally = Vec::new();
                for (own, mut count) in self.tally(inner)? {
                    self.bound.push((*slot, own));
                    for test in tests.iter().rev() {
                        let Clause::If(test) = test else {
                            return None;
                        };
                        count = count.when(self.expr(test)?, 0.into());
                    }
                    tally.push((self.expr(item)?, count));
                    self.bound.pop();
                }
                Some(tally)
            }
            _ => None,
        }
    }

    /// An item that is looked for in a list. In a string, a longer one would read the order.
    fn sought(&mut self, item: &Expr, list: &Expr) -> Option<Expr> {
        let rules = self.game.rules();
        let is_text = matches!(unnamed(rules, list).kind,
            Kind::Field(field) if rules.fields[field].kind.has_text());
        let is_letter = item.constant().is_some_and(|own| own.len() == Some(1));
        self.expr(item).filter(|_| !is_text || is_letter)
    }

    /// What a function of a whole list gives, where that does not depend on the order.
    fn summary(&mut self, expr: &Expr) -> Option<Expr> {
        match &expr.kind {
            Kind::Compare(comparisons, sides) => {
                let against_zero = match comparisons[..] {
                    [Cmp::In] => Cmp::Gt,
                    [Cmp::NotIn] => Cmp::Eq,
                    _ => return None,
                };
                let tally = self.tally(&sides[1])?;
                let sought = self.sought(&sides[0], &sides[1])?;
                let count = passing(tally, |item| item.compare(Cmp::Eq, sought.clone()));
                Some(count.compare(against_zero, 0))
            }
            Kind::Call(builtin, arguments) => {
                let tally = self.tally(arguments.first()?)?;
                let terms = |term: fn(Expr, Expr) -> Expr| {
                    let pairs = tally.clone().into_iter();
                    pairs.map(move |(item, count)| term(item, count))
                };
                Some(match (builtin, &arguments[1..]) {
                    (Builtin::Len, []) => total(terms(|_, count| count), Op::Add),
                    (Builtin::Sum, []) => {
                        total(terms(|item, count| item.binary(Op::Mul, count)), Op::Add)
                    }
                    (Builtin::Xor, []) => {
                        let odd = |item: Expr, count: Expr| {
                            item.binary(Op::Mul, count.binary(Op::Mod, 2))
                        };
                        total(terms(odd), Op::Xor)
                    }
                    (Builtin::Any, []) => passing(tally, |item| item).compare(Cmp::Gt, 0),
                    (Builtin::All, []) => passing(tally, Expr::negated).compare(Cmp::Eq, 0),
                    (Builtin::Count, [item]) => {
                        let sought = self.sought(item, &arguments[0])?;
                        passing(tally, |item| item.compare(Cmp::Eq, sought.clone()))
                    }
                    _ => return None,
                })
            }
            _ => None,
        }
    }

    /// The expression over counts; `None` if it reads the order of a list, or may.
    fn expr(&mut self, expr: &Expr) -> Option<Expr> {
        self.room = self.room.checked_sub(1)?;
        let rules = self.game.rules();
        let expr = unnamed(rules, expr);
        if let Some(picked) = self.picked.iter().find(|own| own.turn.is_item(expr)) {
            return Some(picked.item.clone());
        }
        let depth = self.bound.len();
        if let Some(summary) = limits::deeper(|| self.summary(expr)) {
            return Some(summary);
        }
        self.bound.truncate(depth);
        let mut own = expr.clone();
        match &expr.kind {
            _ if self.picked.iter().any(|own| own.turn.is_index(expr)) => return None,
            Kind::Field(field) if is_collection(&rules.fields[*field]) => return None,
            Kind::Field(field) => own.kind = Kind::Field(self.place(*field)),
            Kind::Local(slot) => {
                let bound = self.bound.iter().rfind(|bound| bound.0 == *slot);
                return Some(bound.map_or(own, |bound| bound.1.clone()));
            }
            _ => {
                for child in own.children_mut() {
                    *child = limits::deeper(|| self.expr(child))?;
                }
            }
        }
        Some(own)
    }

    /// The rule for each kind of item that its loops may pick, given the clauses written so far.
    fn rules(&mut self, rule: &Rule, next: usize, written: &[Clause]) -> Option<Vec<Rule>> {
        let Some(clause) = rule.clauses.get(next) else {
            return Some(vec![self.finished(rule, written)?]);
        };
        let Some(turn) = ItemLoop::of(self.game.rules(), clause) else {
            let mut clause = clause.clone();
            *clause.expr_mut() = self.expr(clause.expr())?;
            return self.rules(rule, next + 1, &[written, &[clause]].concat());
        };
        if matches!(turn.item, Some(Binder::Many(..))) {
            return None;
        }
        let mut rules = Vec::new();
        for (kind, (item, count)) in self.of_field(turn.field)?.into_iter().enumerate() {
            let turn = turn.clone();
            self.picked.push(Picked { turn, kind, item });
            let has_one = Clause::If(count.compare(Cmp::Gt, 0));
            rules.extend(self.rules(rule, next + 1, &[written, &[has_one]].concat())?);
            self.picked.pop();
        }
        Some(rules)
    }

    fn finished(&mut self, rule: &Rule, clauses: &[Clause]) -> Option<Rule> {
        let mut target = Vec::new();
        for (field, expr) in self.game.rules().fields.iter().zip(rule.parts[0].exprs()) {
            match is_collection(field) {
                true => target.extend(self.counts(expr, field)?),
                false => target.push(self.expr(expr)?),
            }
        }
        let score = match &rule.score {
            Some(points) => Some(self.expr(points)?),
            None => None,
        };
        Some(Rule {
            parts: vec![Part::Fields(target)],
            score,
            is_again: rule.is_again,
            clauses: clauses.to_vec(),
            span: rule.span,
        })
    }

    fn fields(&self, field: &Field) -> Vec<Field> {
        let count = |name: String| Field {
            name,
            kind: FieldKind::Number,
            signed: false,
            default: None,
        };
        match &self.kinds {
            _ if !is_collection(field) => vec![Field {
                default: None,
                ..field.clone()
            }],
            Kinds::Unknown { .. } => vec![count(field.name.clone())],
            Kinds::Known { items, .. } => {
                let named = |item: &Value| count(format!("count({}, {item})", field.name));
                items.iter().map(named).collect()
            }
        }
    }

    fn tallied(mut self) -> Option<Tallied> {
        let own = self.game.rules();
        let mut rules = Rules {
            fields: own.fields.iter().flat_map(|own| self.fields(own)).collect(),
            moves: Vec::new(),
            lets: Vec::new(),
            start: None,
            claims: Vec::new(),
            ..own.clone()
        };
        for rule in &own.moves {
            rules.moves.extend(self.rules(rule, 0, &[])?);
        }
        let endings = rules.endings.iter_mut().map(|ending| &mut ending.condition);
        for condition in endings.chain(&mut rules.requires) {
            *condition = self.expr(condition)?;
        }
        let made = match self.kinds {
            Kinds::Unknown { made, .. } => made,
            Kinds::Known { .. } => Vec::new(),
        };
        Some(Tallied { rules, made })
    }
}

impl Tallied {
    fn new<'a>(game: &'a Game, kinds: Kinds<'a>) -> Option<Tallied> {
        let tallier = Tallier {
            game,
            kinds,
            bound: Vec::new(),
            picked: Vec::new(),
            room: 20_000,
        };
        tallier.tallied()
    }

    /// With one count for each list, and a name of its own for each item that is read.
    pub(super) fn of_unknown_items(game: &Game) -> Option<Tallied> {
        let made = Vec::new();
        Tallied::new(game, Kinds::Unknown { names: 0, made })
    }

    /// With a count for each of these items. A field that has a modulus is kept below it.
    pub(super) fn of_items<'a>(
        game: &'a Game,
        items: &'a [Value],
        moduli: &[Option<Value>],
        kind_of: &'a mut dyn FnMut(&Value) -> Option<usize>,
    ) -> Option<Tallied> {
        let mut tallied = Tallied::new(game, Kinds::Known { items, kind_of })?;
        let widths = game
            .rules()
            .fields
            .iter()
            .map(|field| match is_collection(field) {
                true => items.len(),
                false => 1,
            });
        let moduli = moduli.iter().zip(widths);
        let moduli: Vec<_> = moduli
            .flat_map(|(modulus, width)| std::iter::repeat_n(modulus, width))
            .collect();
        for rule in &mut tallied.rules.moves {
            for (expr, modulus) in rule.parts[0].exprs_mut().iter_mut().zip(&moduli) {
                if let Some(modulus) = modulus {
                    *expr = expr.clone().binary(Op::Mod, modulus.clone());
                }
            }
        }
        Some(tallied)
    }
}
