//! The moves from an unknown position. A rule has a *branch* for each piece of the lists that it loops over.

use super::symbol::{List, Piece, Run, Sort, Symbol};
use super::{Bags, Frame, Read, Reader};
use crate::arithmetic::{Array, ArrayId, Prop, Term, Valuation};
use crate::proof::Construct;
use crate::rules::{Binder, Builtin, Clause, Expr, Field, FieldKind, Kind, Part, Rule};

const MOST_BRANCHES: usize = 120;
/// A range of a known length up to this is written out, while a rule has no more branches than `FEW`.
const SHORT_RANGE: usize = 8;
const FEW: usize = 24;

/// The values that a loop gives to an integer.
#[derive(Clone)]
pub(in crate::proof) struct Range<'a> {
    pub(in crate::proof) variable: Term<'a>,
    pub(in crate::proof) ends: [Term<'a>; 2],
}

/// What a loop of a branch leaves to choose.
#[derive(Clone)]
pub(in crate::proof) enum Loop<'a> {
    /// The item itself.
    Value(Range<'a>),
    /// The place of the item in a list.
    Place(Range<'a>),
    /// One item of each of some lists.
    Product(ArrayId),
    /// Nothing: it takes the item at this place of a list that is written out.
    Fixed(usize),
}

#[derive(Clone)]
pub(in crate::proof) struct Branch<'a> {
    /// The number of its rule.
    pub(in crate::proof) rule: usize,
    /// One for each `for`.
    pub(in crate::proof) loops: Vec<Loop<'a>>,
    /// The variables of the rule that are integers, and how many loops lie before or at each.
    pub(in crate::proof) locals: Vec<(String, Term<'a>, usize)>,
    pub(in crate::proof) is_legal: Prop<'a>,
    pub(in crate::proof) parts: Vec<Frame<'a>>,
    pub(in crate::proof) points: Term<'a>,
}

impl<'a> Loop<'a> {
    pub(in crate::proof) fn range(&self) -> Option<&Range<'a>> {
        match self {
            Loop::Value(range) | Loop::Place(range) => Some(range),
            Loop::Product(_) | Loop::Fixed(_) => None,
        }
    }
}

impl<'a> Branch<'a> {
    pub(in crate::proof) fn ranges(&self) -> Vec<&Range<'a>> {
        self.loops.iter().filter_map(Loop::range).collect()
    }

    pub(in crate::proof) fn has_product(&self) -> bool {
        self.loops.iter().any(|own| matches!(own, Loop::Product(_)))
    }
}

impl Range<'_> {
    /// Gives the variables each of their values in turn, until `visit` is true. `None` if that
    /// takes more than `turns`, or a number is too large.
    pub(in crate::proof) fn find(
        ranges: &[&Range<'_>],
        valuation: &mut Valuation,
        turns: &mut usize,
        visit: &mut dyn FnMut(&mut Valuation) -> Option<bool>,
    ) -> Option<bool> {
        let Some((first, rest)) = ranges.split_first() else {
            return visit(valuation);
        };
        for number in valuation.value(first.ends[0])?..=valuation.value(first.ends[1])? {
            *turns = turns.checked_sub(1)?;
            valuation.set(first.variable, number);
            if Range::find(rest, valuation, turns, visit)? {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// One way through a `for`: what it leaves to choose, when that gives an item, and the item.
type Turn<'a> = (Loop<'a>, Prop<'a>, Symbol<'a>);

impl<'a> Reader<'a, '_> {
    /// Every move from the position, whether or not a `last mover` line has ended the game.
    pub(in crate::proof) fn branches(&mut self) -> Read<Vec<Branch<'a>>> {
        let mut branches = Vec::new();
        for (number, rule) in self.game.rules().moves.iter().enumerate() {
            let begun = Branch {
                rule: number,
                loops: Vec::new(),
                locals: Vec::new(),
                is_legal: self.store.truth(true),
                parts: Vec::new(),
                points: self.store.number(0),
            };
            let whole = Expr {
                kind: Kind::List(Vec::new()),
                span: rule.span,
            };
            self.step(&whole, |this| {
                this.descend(rule, &rule.clauses, begun, 1, &mut branches)
            })?;
        }
        Ok(branches)
    }

    /// For each `last mover` line, that it is the first to hold.
    pub(in crate::proof) fn endings(&mut self) -> Read<Vec<Prop<'a>>> {
        let mut goes_on = self.store.truth(true);
        let mut endings = Vec::new();
        for ending in &self.game.rules().endings {
            let holds = self.under(goes_on, |this| this.holds(&ending.condition))?;
            endings.push(goes_on & holds);
            goes_on = goes_on & !holds;
        }
        Ok(endings)
    }

    /// Adds the branches of the rest of a rule. `width` is how many ways its earlier loops have.
    fn descend(
        &mut self,
        rule: &Rule,
        clauses: &[Clause],
        mut branch: Branch<'a>,
        width: usize,
        branches: &mut Vec<Branch<'a>>,
    ) -> Read<()> {
        if branch.is_legal.as_truth() == Some(false) {
            return Ok(());
        }
        if branches.len() > MOST_BRANCHES {
            return Err(Construct::ManyCases.into());
        }
        let Some((clause, rest)) = clauses.split_first() else {
            branches.push(self.finish(rule, branch)?);
            return Ok(());
        };
        let (binder, turns) = match clause {
            Clause::If(condition) => {
                let holds = self.holds(condition)?;
                branch.is_legal = branch.is_legal & holds;
                return self.under(holds, |this| {
                    this.descend(rule, rest, branch, width, branches)
                });
            }
            Clause::Let(binder, value) => {
                let value = self.symbol(value)?;
                return self.under(self.store.truth(true), |this| {
                    this.bind_for(&mut branch, binder, value)?;
                    this.descend(rule, rest, branch, width, branches)
                });
            }
            Clause::For(binder, list) => (binder, self.turns(binder, list, width)?),
        };
        let width = width * turns.len();
        for (choice, gives_item, item) in turns {
            let mut branch = branch.clone();
            branch.loops.push(choice);
            branch.is_legal = branch.is_legal & gives_item;
            self.under(gives_item, |this| {
                this.bind_for(&mut branch, binder, item)?;
                this.descend(rule, rest, branch, width, branches)
            })?;
        }
        Ok(())
    }

    fn bind_for(
        &mut self,
        branch: &mut Branch<'a>,
        binder: &Binder,
        value: Symbol<'a>,
    ) -> Read<()> {
        let known = self.locals.len();
        self.bind(binder, value)?;
        for ((_, name), (_, value)) in binder.slots().into_iter().zip(&self.locals[known..]) {
            let local = value
                .number()
                .map(|own| (name.to_owned(), own, branch.loops.len()));
            branch.locals.extend(local);
        }
        Ok(())
    }

    fn turns(&mut self, binder: &Binder, list: &Expr, width: usize) -> Read<Vec<Turn<'a>>> {
        let store = self.store;
        let name = binder.slots().first().map_or("item", |own| own.1);
        if let Kind::Call(Builtin::Product, lists) = &list.kind {
            return Ok(vec![self.product(name, &lists[0])?]);
        }
        let list = self.symbol(list)?;
        let list = list.list()?;
        let is_short = |items: Vec<_>| items.len() <= SHORT_RANGE && width * items.len() <= FEW;
        if let Some(ends) = list
            .ends
            .filter(|_| !list.written_out().is_some_and(is_short))
        {
            let variable = store.variable(name);
            let is_inside = self.contains(list, &variable.into())?;
            return Ok(vec![(
                Loop::Value(Range { variable, ends }),
                is_inside,
                variable.into(),
            )]);
        }
        let turn = |(number, piece): (usize, Piece<'a>)| {
            let piece = piece.indexed_by(store.variable(name));
            let choice = piece
                .run
                .map_or(Loop::Fixed(number), |Run { index, count }| {
                    let range = Range {
                        variable: index,
                        ends: [store.number(0), count - 1],
                    };
                    match piece.item.number().is_ok_and(|item| item == index) {
                        true => Loop::Value(range),
                        false => Loop::Place(range),
                    }
                });
            (choice, piece.is_present(), piece.item)
        };
        Ok(list.elements().into_iter().enumerate().map(turn).collect())
    }

    fn product(&mut self, name: &str, lists: &Expr) -> Read<Turn<'a>> {
        let lists = self.symbol(lists)?;
        let length = lists.list()?.known_length()?;
        let array = self.store.new_array(Array {
            name: name.to_owned(),
            length,
            is_natural: false,
            is_sorted: false,
        });
        let run = Run {
            index: self.store.variable("index"),
            count: length,
        };
        let own = lists.list()?.at(run.index)?;
        let own = Some(own.list()?).filter(|own| own.sort == Sort::List);
        let item = self.store.item(array, run.index).into();
        let is_offered = self.contains(own.ok_or(Construct::MixedTypes)?, &item)?;
        let picks = List::table(length, |place| self.store.item(array, place));
        Ok((Loop::Product(array), !run.some(!is_offered), picks.into()))
    }

    /// The fields of each part that a rule leaves.
    fn targets(&mut self, rule: &Rule) -> Read<Vec<Vec<Symbol<'a>>>> {
        let count = self.game.rules().fields.len();
        let items = |list: &Symbol<'a>| {
            Ok(list
                .list()?
                .as_list()
                .written_out()
                .ok_or(Construct::ListTarget)?)
        };
        let untuple = |tuple: &Symbol<'a>| match count {
            1 => Ok(vec![tuple.clone()]),
            _ => items(tuple),
        };
        let mut targets = Vec::new();
        for part in &rule.parts {
            match part {
                Part::Fields(exprs) => targets.push(self.symbols(exprs)?),
                Part::Tuple(expr) => targets.push(untuple(&self.symbol(expr)?)?),
                Part::Spread(expr) => {
                    let tuples: Read<Vec<_>> = items(&self.symbol(expr)?);
                    targets.extend(tuples?.iter().map(untuple).collect::<Read<Vec<_>>>()?);
                }
            }
        }
        Ok(targets)
    }

    fn finish(&mut self, rule: &Rule, mut branch: Branch<'a>) -> Read<Branch<'a>> {
        let is_left = match self.game.rules().partisan {
            true => !self.frame.is_left,
            false => self.frame.is_left,
        };
        let mut are_positions = self.store.truth(true);
        for fields in self.targets(rule)? {
            let (frame, is_position) =
                self.under(are_positions, |this| this.admit(fields, is_left))?;
            are_positions = are_positions & is_position;
            branch.parts.push(frame);
        }
        if let Some(score) = &rule.score {
            branch.points = self.under(are_positions, |this| this.number(score))?;
        }
        branch.is_legal = branch.is_legal & are_positions;
        Ok(branch)
    }

    /// The position with these fields, and that there is one.
    pub(super) fn admit(
        &mut self,
        fields: Vec<Symbol<'a>>,
        is_left: Prop<'a>,
    ) -> Read<(Frame<'a>, Prop<'a>)> {
        let rules = self.game.rules();
        if fields.len() != rules.fields.len() {
            return Err(Construct::MixedTypes.into());
        }
        let signs = rules
            .fields
            .iter()
            .zip(&fields)
            .map(|(field, value)| has_sign(field, value));
        let has_signs = self.store.all(signs.collect::<Read<Vec<_>>>()?);
        self.under(has_signs, |this| {
            let held = rules
                .fields
                .iter()
                .zip(fields)
                .map(|(field, value)| match field.kind {
                    FieldKind::Bag => this.as_bag(value.list()?),
                    _ => Ok(value),
                });
            let frame = Frame {
                fields: held.collect::<Read<_>>()?,
                is_left,
            };
            let meets_requires = this.at(&frame, |this| this.all_hold(&rules.requires))?;
            Ok((frame, has_signs & meets_requires))
        })
    }

    fn as_bag(&mut self, list: &List<'a>) -> Read<Symbol<'a>> {
        let bag = match self.bags {
            _ if list.is_sorted => list.clone(),
            Bags::AsWritten => list.clone(),
            Bags::Unordered => list.shuffled(),
            Bags::LeftSorted => {
                self.demand(!list.falls()?);
                List {
                    is_sorted: true,
                    ..list.clone()
                }
            }
        };
        Ok(bag.into())
    }
}

/// That a value has no negative number which its field does not allow.
fn has_sign<'a>(field: &Field, value: &Symbol<'a>) -> Read<Prop<'a>> {
    let is_refused = |number: Term<'a>| number.is_negative() & number.store().truth(!field.signed);
    match (field.kind, value) {
        (FieldKind::Number, _) => Ok(!is_refused(value.number()?)),
        (FieldKind::List | FieldKind::Bag, Symbol::List(list)) if list.sort == Sort::List => {
            Ok(!list.some(|item| Ok(is_refused(item.number()?)))?)
        }
        (FieldKind::Text, Symbol::List(list)) if list.sort == Sort::Text => {
            Ok(list.store.truth(true))
        }
        _ => Err(Construct::MixedTypes.into()),
    }
}
