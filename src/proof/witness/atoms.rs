//! What witnesses are made of: the inputs, the pieces of the law, and the places that its folds single out.

use super::words::{Legend, in_names};
use crate::arithmetic::{
    Among, Fold, FoldKind, Prop, Shape, Term, first_places, lowerable, other_positive, unlike,
};
use crate::pattern::{Input, Phrase};
use crate::proof::symbolic::{Branch, Carrier, Loop, Reader, Unknowns};
use crate::rules::{Clause, Expr, Game, Kind, Op, Template};

/// The most pieces of a law that become atoms.
const MOST_PIECES: usize = 24;
/// Places that are worth trying in any list.
const USUAL_PLACES: [&str; 4] = [
    "min(i for i, x in enumerate(A) if x > 0)",
    "max(i for i, x in enumerate(A) if x > 0)",
    "min(i for i, x in enumerate(A) if x == max(A))",
    "min(i for i, x in enumerate(A) if x == min(A))",
];

#[derive(Clone)]
pub(super) struct Atom<'a> {
    pub(super) term: Term<'a>,
    /// How it is shown to a reader, and what a name in that means.
    pub(super) expr: Expr,
    pub(super) legend: Option<Legend>,
}

/// A whole list, which has `item` at `place`.
#[derive(Clone)]
pub(super) struct ListAtom<'a> {
    pub(super) place: Term<'a>,
    pub(super) item: Term<'a>,
    /// An instance of an axiom that it needs.
    pub(super) fact: Option<Prop<'a>>,
    pub(super) legend: Legend,
}

/// What one variable is made of. The first two atoms are the ends of its range.
pub(super) struct Palette<'a> {
    pub(super) atoms: Vec<Atom<'a>>,
    /// What joins them, beside `+` and `-`. A place is one atom.
    pub(super) ops: Option<Op>,
}

/// A fold of the law, and the smallest piece of the law that has it.
struct Named<'a> {
    result: Term<'a>,
    fold: &'a Fold<'a>,
    expr: Expr,
    phrase: Phrase,
}

pub(in crate::proof) struct Atoms<'a> {
    game: Game,
    numbers: Vec<Atom<'a>>,
    places: Vec<Atom<'a>>,
    folds: Vec<Named<'a>>,
    /// What a xor may have to become.
    aims: Vec<Atom<'a>>,
    lengths: Vec<Term<'a>>,
    lists: Vec<ListAtom<'a>>,
    has_xor: bool,
}

fn name(text: &str) -> Expr {
    Kind::Name(text.to_owned(), None).into()
}

impl<'a> Atom<'a> {
    fn new(term: Term<'a>, expr: Expr) -> Atom<'a> {
        Atom {
            term,
            expr,
            legend: None,
        }
    }

    fn plus(&self, step: i64) -> Atom<'a> {
        let op = if step < 0 { Op::Sub } else { Op::Add };
        Atom {
            term: self.term + i128::from(step),
            expr: self.expr.clone().binary(op, step.abs()),
            legend: self.legend.clone(),
        }
    }
}

/// The expression and all inside it, the inner ones first.
fn pieces(expr: &Expr) -> Vec<&Expr> {
    let inner = expr.children().into_iter().flat_map(pieces);
    inner.chain([expr]).collect()
}

impl<'a> Atoms<'a> {
    /// The atoms of a law at the reader's position.
    pub(in crate::proof) fn new(
        reader: &mut Reader<'a, '_>,
        unknowns: &Unknowns<'a>,
        law: &Expr,
    ) -> Atoms<'a> {
        let game = reader.game;
        let store = reader.store;
        let mut atom = |expr: &Expr| {
            Some(Atom::new(
                reader.quietly(|own| own.number(expr)).ok()?,
                expr.clone(),
            ))
        };
        let inputs = Vec::from_iter(unknowns.inputs().filter_map(|own| own.0.expr()));
        let simple = Vec::from_iter(
            [0, 1]
                .map(Expr::from)
                .iter()
                .chain(&inputs)
                .filter_map(&mut atom),
        );
        let own = Vec::from_iter(pieces(law).into_iter().filter_map(&mut atom));
        let mut atoms = Atoms {
            game: game.clone(),
            numbers: simple.clone(),
            places: simple,
            folds: Vec::new(),
            aims: vec![Atom::new(store.number(0), 0.into())],
            lengths: Vec::new(),
            lists: Vec::new(),
            has_xor: false,
        };
        for (input, carrier) in unknowns.inputs() {
            if let (Carrier::List(array) | Carrier::Text(array), Some(list)) =
                (carrier, input.expr())
            {
                atoms.lengths.push(store.array(array).length);
                let usual =
                    USUAL_PLACES.map(|text| Template::new(text).fill(std::slice::from_ref(&list)));
                atoms.places.extend(usual.iter().filter_map(&mut atom));
            }
        }
        own.iter().for_each(|piece| atoms.note_folds(piece));
        for piece in own
            .into_iter()
            .filter(|own| !own.expr.is_condition() || matches!(own.expr.kind, Kind::Binary(..)))
        {
            let is_new = atoms.numbers.iter().all(|other| other.term != piece.term);
            if is_new && atoms.numbers.len() < MOST_PIECES {
                atoms.numbers.push(piece);
            }
        }
        atoms
    }

    fn note_folds(&mut self, piece: &Atom<'a>) {
        for node in Term::ground([piece.term]) {
            let is_xor =
                matches!(node.shape(), Shape::Xor(_)) || node.as_fold(FoldKind::Xor).is_some();
            self.has_xor |= is_xor;
            if let Shape::Fold(fold) = node.shape()
                && self.folds.iter().all(|own| own.result != node)
            {
                self.folds.push(Named {
                    result: node,
                    fold,
                    expr: piece.expr.clone(),
                    phrase: self.phrase(piece),
                });
            }
        }
    }

    /// Adds the Grundy value that a move has to reach.
    pub(in crate::proof) fn aim_at(&mut self, wanted: Term<'a>) {
        let atom = Atom::new(wanted, name(&self.game.fresh_name("g")));
        self.numbers.insert(0, atom.clone());
        self.aims.insert(0, atom);
    }

    /// Adds the fields of the position that a move has to reach.
    pub(in crate::proof) fn aim_for(&mut self, unknowns: &Unknowns<'a>, target: &[Carrier<'a>]) {
        let fields = unknowns
            .inputs()
            .filter(|own| matches!(own.0, Input::Field(_)));
        for ((_, before), &after) in fields.zip(target) {
            match (before, after) {
                (Carrier::Number(before), Carrier::Number(after)) => {
                    self.numbers
                        .extend([after, before - after].map(|own| Atom::new(own, name("target"))));
                }
                (Carrier::List(before), Carrier::List(after)) => {
                    let store = self.aims[0].term.store();
                    let place = store.variable("place");
                    let [old, new] = [before, after].map(|own| store.item(own, place));
                    self.lists.extend([new, old - new].map(|item| ListAtom {
                        place,
                        item,
                        fact: None,
                        legend: Legend::Target,
                    }));
                }
                _ => {}
            }
        }
    }

    /// The places that the folds of the law single out.
    fn special_places(&self) -> Vec<Atom<'a>> {
        let mut places = Vec::new();
        for Named {
            result,
            fold,
            phrase,
            ..
        } in &self.folds
        {
            let of = || phrase.clone();
            let mut add = |term, legend| {
                places.push(Atom {
                    term,
                    expr: name("place"),
                    legend: Some(legend),
                });
            };
            match fold.kind {
                FoldKind::Best | FoldKind::Example => add(*result, Legend::Deciding { of: of() }),
                FoldKind::Sum => {
                    let fields = self.places.iter().map(|own| own.term);
                    let fields = fields.filter(|own| matches!(own.shape(), Shape::Variable(_)));
                    for except in [result.store().number(-1)].into_iter().chain(fields) {
                        add(
                            other_positive(fold, except).0,
                            Legend::Positive { of: of() },
                        );
                    }
                }
                FoldKind::Xor => {
                    for aim in &self.aims {
                        add(
                            lowerable(*result, fold, aim.term).0,
                            Legend::Lowerable { of: of() },
                        );
                    }
                    add(unlike(*result, fold).0, Legend::Unlike { of: of() });
                }
            }
        }
        places
    }

    /// For each xor of the law: its term at a place, what that has to become, and the difference.
    fn terms_at(&self, place: &Atom<'a>) -> Vec<Atom<'a>> {
        let mut atoms = Vec::new();
        for xor in self
            .folds
            .iter()
            .filter(|own| own.fold.kind == FoldKind::Xor)
        {
            let old = xor.fold.value_at(place.term);
            let old_expr = Expr::from(Kind::Name(
                "term".to_owned(),
                Some(vec![place.expr.clone()]),
            ));
            let mut add = |term, expr| {
                let legend = Some(Legend::Term {
                    of: xor.phrase.clone(),
                });
                atoms.push(Atom { term, expr, legend });
            };
            for aim in &self.aims {
                let new = old ^ xor.result ^ aim.term;
                let mut new_expr = old_expr.clone().binary(Op::Xor, xor.expr.clone());
                if aim.term.as_number().is_none() {
                    new_expr = new_expr.binary(Op::Xor, aim.expr.clone());
                }
                add(
                    old - new,
                    old_expr.clone().binary(Op::Sub, new_expr.clone()),
                );
                add(new, new_expr);
            }
            add(old, old_expr);
        }
        atoms
    }

    fn is_place(&self, choice: &Loop<'a>) -> bool {
        let is_read = |node: &Term<'a>| matches!(node.shape(), Shape::Item(..) | Shape::Fold(_));
        let nodes = Term::ground(choice.range().into_iter().flat_map(|own| own.ends));
        matches!(choice, Loop::Place(_)) && !self.lengths.is_empty()
            || !nodes.iter().any(is_read) && nodes.iter().any(|own| self.lengths.contains(own))
    }

    /// The atoms for the variable of a branch that comes after this many others.
    pub(super) fn palette(&self, branch: &Branch<'a>, earlier: usize) -> Palette<'a> {
        let rule = &self.game.rules().moves[branch.rule];
        let lists = rule
            .clauses
            .iter()
            .filter(|own| matches!(own, Clause::For(..)));
        let loops = lists.zip(&branch.loops).enumerate();
        let ranges = loops
            .filter_map(|(count, (clause, own))| Some((count, clause.expr(), own, own.range()?)));
        let ranges = Vec::from_iter(ranges);
        let (count, list, choice, range) = ranges[earlier];
        let end_exprs = match (&list.kind, range.ends[0].as_number()) {
            (Kind::Range(ends), _) => ends.each_ref().map(|end| in_names(rule, end)),
            (_, Some(0)) => [0.into(), name("last")],
            _ => [name("first"), name("last")],
        };
        let mut atoms = Vec::from_iter(
            range
                .ends
                .into_iter()
                .zip(end_exprs)
                .map(|(term, expr)| Atom::new(term, expr)),
        );
        let locals = branch.locals.iter().filter(|own| own.2 <= count);
        atoms.extend(locals.map(|(own, term, _)| Atom::new(*term, name(own))));
        if self.is_place(choice) {
            atoms.extend(
                self.special_places()
                    .into_iter()
                    .chain(self.places.iter().cloned()),
            );
            let beside = Vec::from_iter(atoms.iter().flat_map(|own| [own.plus(1), own.plus(-1)]));
            atoms.extend(beside);
            return Palette { atoms, ops: None };
        }
        for (_, _, _, own) in ranges[..earlier].iter().filter(|own| self.is_place(own.2)) {
            let local = branch.locals.iter().find(|local| local.1 == own.variable);
            atoms.extend(self.terms_at(&Atom::new(
                own.variable,
                name(local.map_or("place", |local| &local.0)),
            )));
        }
        atoms.extend(self.numbers.iter().cloned());
        let ops = Some(if self.has_xor { Op::Xor } else { Op::Mul });
        Palette { atoms, ops }
    }

    /// Whole lists: the target, or the list with the first few items that a count has, or lacks, set to one number.
    pub(super) fn lists(&self) -> Vec<ListAtom<'a>> {
        let mut lists = self.lists.clone();
        for count in self
            .folds
            .iter()
            .filter(|own| own.fold.kind == FoldKind::Sum)
        {
            let store = count.result.store();
            let place = store.variable("place");
            let is_item =
                |node: &Term<'a>| matches!(node.shape(), Shape::Item(_, own) if *own == place);
            let Some(old) = Term::ground([count.fold.value_at(place)])
                .into_iter()
                .find(is_item)
            else {
                continue;
            };
            for (among, which) in [(Among::Uncounted, "uncounted"), (Among::Counted, "counted")] {
                for (many, new) in self
                    .numbers
                    .iter()
                    .flat_map(|own| self.numbers.iter().map(move |new| (own, new)))
                {
                    let Some([is_picked, fact]) =
                        first_places(count.result, among, many.term, place)
                    else {
                        continue;
                    };
                    lists.push(ListAtom {
                        place,
                        item: is_picked.choose(new.term, old),
                        fact: Some(fact),
                        legend: Legend::FirstItems {
                            count: self.phrase(many),
                            which,
                            of: count.phrase.clone(),
                            value: self.phrase(new),
                        },
                    });
                }
            }
        }
        lists
    }

    fn phrase(&self, atom: &Atom<'a>) -> Phrase {
        Phrase::of(&self.game, &atom.expr)
    }
}
