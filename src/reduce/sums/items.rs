//! Where each move reads and writes one item of a list or a bag, the items are played side by side.

use super::{Addend, Addends, Decomposition};
use crate::pattern::Phrase;
use crate::reduce::edits::{ItemLoop, Piece};
use crate::rules::{
    Binder, Builtin, Clause, Cmp, Expr, Field, FieldKind, Game, Item, Kind, Part, Position, Rule,
    Rules, Value, brief,
};
use crate::solver::Move;

/// The simpler game has the same fields, with one item in place of the list. If the rules read the
/// item's place, that is one more field.
pub(crate) struct Items {
    field: usize,
    list: Field,
    has_place: bool,
    /// For each rule.
    edits: Vec<Edit>,
    game: [Game; 1],
}

/// What one rule does to the list.
struct Edit {
    /// Its loop is this clause.
    place: usize,
    turn: ItemLoop,
    pieces: Vec<Piece>,
}

/// The item of `field`, in the simpler game. Until the list is gone from an expression, a name
/// stands for it, so that the two are not confused.
fn marker() -> Kind {
    Kind::Name(String::new(), None)
}

impl Edit {
    fn of(rules: &Rules, rule: &Rule) -> Option<Edit> {
        let mut clauses = rule.clauses.iter().enumerate();
        let (place, turn) =
            clauses.find_map(|(place, clause)| Some((place, ItemLoop::of(rules, clause)?)))?;
        let [Part::Fields(target)] = &rule.parts[..] else {
            return None;
        };
        let mut others = (0..target.len()).filter(|&field| field != turn.field);
        let pieces = turn.edit(&target[turn.field])?;
        let spreads = pieces
            .iter()
            .filter(|piece| matches!(piece, Piece::Many(_)));
        let is_plain = spreads.count() <= 1 && others.all(|field| target[field].is_field(field));
        is_plain.then_some(Edit {
            place,
            turn,
            pieces,
        })
    }

    /// Whether every item stays in its place.
    fn keeps_places(&self) -> bool {
        matches!(
            self.pieces[..],
            [Piece::Before, Piece::One(_), Piece::After]
        )
    }

    /// The expression in the simpler game; `None` if it reads another item.
    fn of_item(&self, rules: &Rules, expr: &Expr) -> Option<Expr> {
        let mut expr = expr.clone();
        expr.rewrite(&mut |expr| {
            if self.turn.is_item(expr) {
                expr.kind = marker();
            }
        });
        if rules.reads_field(&expr, self.turn.field) {
            return None;
        }
        expr.rewrite(&mut |expr| match expr.kind {
            Kind::Name(..) => expr.kind = Kind::Field(self.turn.field),
            _ if self.turn.is_index(expr) => expr.kind = Kind::Field(rules.fields.len()),
            _ => {}
        });
        Some(expr)
    }

    /// The rule for one item, whose parts have only their item so far.
    fn rule(&self, rules: &Rules, rule: &Rule) -> Option<Rule> {
        let mut clauses = Vec::new();
        for (place, clause) in rule.clauses.iter().enumerate() {
            if place != self.place {
                let mut clause = clause.clone();
                *clause.expr_mut() = self.of_item(rules, clause.expr())?;
                clauses.push(clause);
            } else if let Some(binder @ Binder::Many(..)) = &self.turn.item {
                clauses.push(Clause::Let(
                    binder.clone(),
                    Kind::Field(self.turn.field).into(),
                ));
            }
        }
        let mut parts = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::One(item) => parts.push(Part::Fields(vec![self.of_item(rules, item)?])),
                Piece::Many(items) if rules.fields.len() == 1 => {
                    parts.push(Part::Spread(self.of_item(rules, items)?));
                }
                Piece::Many(_) => return None,
                Piece::Before | Piece::After => {}
            }
        }
        Some(Rule {
            parts,
            clauses,
            ..rule.clone()
        })
    }

    /// The list with the item at `place` replaced by those that a move leaves.
    fn apply(&self, list: &[Value], place: usize, new: Vec<Value>) -> Vec<Value> {
        let is_one = |piece: &&Piece| matches!(piece, Piece::One(_));
        let spread = new
            .len()
            .saturating_sub(self.pieces.iter().filter(is_one).count());
        let mut new = new.into_iter();
        let mut items = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Before => items.extend_from_slice(&list[..place]),
                Piece::After => items.extend_from_slice(&list[place + 1..]),
                Piece::One(_) => items.extend(new.next()),
                Piece::Many(_) => items.extend(new.by_ref().take(spread)),
            }
        }
        items
    }
}

/// What a `require` line asks of each item; `None` if it ties items together.
fn required_of_item(rules: &Rules, field: usize, require: &Expr) -> Option<Expr> {
    let is_apart = |expr: &Expr| !rules.reads_field(expr, field);
    match &require.kind {
        _ if is_apart(require) => Some(require.clone()),
        Kind::And(both) => {
            let [first, second] = both
                .each_ref()
                .map(|own| required_of_item(rules, field, own));
            Some(first?.and(second?))
        }
        Kind::Compare(comparisons, sides)
            if comparisons[..] == [Cmp::NotIn]
                && sides[1].is_field(field)
                && is_apart(&sides[0]) =>
        {
            Some(sides[1].clone().compare(Cmp::Ne, sides[0].clone()))
        }
        Kind::Call(Builtin::All, arguments) => {
            let Kind::Each { item, clauses, .. } = &arguments.first()?.kind else {
                return None;
            };
            let [Clause::For(Binder::One { slot, .. }, list)] = &clauses[..] else {
                return None;
            };
            let mut condition = Expr::clone(item);
            condition.rewrite(&mut |expr| {
                if matches!(expr.kind, Kind::Local(own) if own == *slot) {
                    expr.kind = Kind::Field(field);
                }
            });
            (list.is_field(field) && is_apart(item)).then_some(condition)
        }
        _ => None,
    }
}

fn item_field(game: &Game, list: &Field, edits: &[Edit]) -> Option<Field> {
    let kind = match (list.kind, list.kind.item()) {
        (FieldKind::List | FieldKind::Bag, _) => FieldKind::Number,
        (FieldKind::Grid, _) | (_, None) => return None,
        (_, Some(Item::List)) => FieldKind::List,
        (_, Some(Item::Text)) => FieldKind::Text,
    };
    let named = edits.iter().find_map(|edit| match &edit.turn.item {
        Some(Binder::One { name, .. }) => Some(name.clone()),
        _ => None,
    });
    Some(Field {
        name: named.unwrap_or_else(|| game.fresh_name("item")),
        kind,
        signed: list.signed,
        default: None,
    })
}

impl Decomposition for Items {
    const NAME: &'static str = "items";

    fn of_any_sides(game: &Game) -> Option<Items> {
        let rules = game.rules();
        let edits = rules.moves.iter().map(|rule| Edit::of(rules, rule));
        let edits: Vec<Edit> = edits.collect::<Option<_>>()?;
        let field = edits.first()?.turn.field;
        if !rules.is_normal_play() || edits.iter().any(|edit| edit.turn.field != field) {
            return None;
        }
        let list = rules.fields[field].clone();
        let moves = edits.iter().zip(&rules.moves);
        let requires = rules.requires.iter();
        let mut simpler = Rules {
            moves: moves
                .map(|(edit, rule)| edit.rule(rules, rule))
                .collect::<Option<_>>()?,
            requires: requires
                .map(|require| required_of_item(rules, field, require))
                .collect::<Option<_>>()?,
            start: None,
            claims: Vec::new(),
            ..rules.clone()
        };
        simpler.fields[field] = item_field(game, &list, &edits)?;

        let place = rules.fields.len();
        let has_place = simpler.exprs().any(|expr| simpler.reads_field(expr, place));
        if has_place {
            if list.kind.is_bag() || !edits.iter().all(Edit::keeps_places) {
                return None;
            }
            simpler.fields.push(Field {
                name: edits[0].turn.index_name.clone(),
                kind: FieldKind::Number,
                signed: false,
                default: None,
            });
        }
        for part in simpler.moves.iter_mut().flat_map(|rule| &mut rule.parts) {
            if let Part::Fields(target) = part {
                let item = target.remove(0);
                target.extend((0..simpler.fields.len()).map(|own| Kind::Field(own).into()));
                target[field] = item;
            }
        }
        for named in &mut simpler.lets {
            if rules.reads_field(&named.body, field) {
                named.body = 0.into();
            }
        }
        for own in &mut simpler.fields {
            own.default = None;
        }
        Some(Items {
            field,
            list,
            has_place,
            edits,
            game: [game.with_rules(simpler)],
        })
    }

    fn games(&self) -> &[Game] {
        &self.game
    }

    fn addends(&self, position: &Position) -> Vec<Addend> {
        let addend = |(place, item): (usize, Value)| {
            let mut position = position.clone();
            position.0[self.field] = item;
            position.0.extend(self.has_place.then(|| place.into()));
            Addend { game: 0, position }
        };
        position.0[self.field]
            .items()
            .enumerate()
            .map(addend)
            .collect()
    }

    fn spelled_addends(&self) -> Vec<Addends> {
        let list = Expr::from(Kind::Field(self.field));
        let place = Expr::from(Kind::Local(0));
        let count = self.game[0].rules().fields.len() - usize::from(self.has_place);
        let mut fields = Vec::from_iter((0..count).map(|field| Expr::from(Kind::Field(field))));
        fields[self.field] = list.clone().index(place.clone());
        fields.extend(self.has_place.then_some(place));
        let places = Expr::call(Builtin::Indices, [list]);
        let clauses = vec![Clause::For(Binder::named("i", 0), places)];
        vec![Addends { clauses, fields }]
    }

    fn carry_back(&self, position: &Position, mut made: Move) -> Option<Move> {
        let rules = &self.game[0].rules().moves;
        let edit = &self.edits[rules.iter().position(|rule| rule.span == made.rule)?];
        let list = position.0[self.field].as_list()?;
        let new = made.to.iter().map(|part| part.0[self.field].clone());
        let items = edit.apply(list, made.part, new.collect());
        let mut whole = position.clone();
        whole.0[self.field] = self.list.admit(items.into()).ok()??;

        let mut picked = vec![format!("{} = {}", edit.turn.index_name, made.part)];
        if let Some(Binder::One { name, .. }) = &edit.turn.item {
            picked.push(format!("{name} = {}", brief(&list[made.part])));
        }
        made.variables.splice(..0, picked);
        made.to = vec![whole];
        Some(made)
    }

    fn reason(&self) -> Phrase {
        let item = &self.game[0].rules().fields[self.field];
        let names = [&self.list, item].map(|field| Phrase::Printed(field.name.clone()));
        Phrase::Named("items-apart", names.into())
    }

    fn formula(&self, mut formulas: Vec<Expr>) -> Option<Expr> {
        let mut formula = formulas.pop().filter(|_| !self.has_place)?;
        let list = Expr::from(Kind::Field(self.field));
        let values = match formula.is_field(self.field) {
            true => list,
            false => list.mapped(|item| {
                formula.rewrite(&mut |expr| {
                    if expr.is_field(self.field) {
                        *expr = item.clone();
                    }
                });
                formula
            }),
        };
        Some(Expr::call(Builtin::Xor, [values]))
    }
}
