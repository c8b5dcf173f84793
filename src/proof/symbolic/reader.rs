//! The state of a reading: the position, the variables, and each place where evaluation would fail.

use super::Read;
use super::symbol::Symbol;
use crate::arithmetic::{Fold, Prop, Term, Terms};
use crate::proof::Construct;
use crate::rules::{Binder, Expr, Game, Slot};

/// A position, and who is to move there.
#[derive(Clone)]
pub(in crate::proof) struct Frame<'a> {
    pub(in crate::proof) fields: Vec<Symbol<'a>>,
    pub(in crate::proof) is_left: Prop<'a>,
}

/// How a bag that a move leaves is read, since the move need not leave it sorted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::proof) enum Bags {
    /// Nothing may depend on the order of its items.
    Unordered,
    /// As the move leaves it. That it is not sorted is a hazard.
    LeftSorted,
    /// As the move leaves it, for a reader that does not take it for a position.
    AsWritten,
}

/// What a claim may read of play.
#[derive(Clone, Copy, Default)]
pub(in crate::proof) struct Facts<'a, 'g> {
    pub(in crate::proof) wins: Option<&'g Expr>,
    pub(in crate::proof) loses: Option<&'g Expr>,
    pub(in crate::proof) grundy: Option<&'g Expr>,
    pub(in crate::proof) score: Option<&'g Expr>,
    /// Where those formulas hold. To read them elsewhere is a hazard.
    pub(in crate::proof) domain: Option<&'g Expr>,
    pub(in crate::proof) moves: Option<Term<'a>>,
}

pub(in crate::proof) struct Reader<'a, 'g> {
    pub(in crate::proof) store: &'a Terms<'a>,
    pub(in crate::proof) game: &'g Game,
    pub(in crate::proof) facts: Facts<'a, 'g>,
    pub(super) params: Vec<Read<Symbol<'a>>>,
    pub(super) bags: Bags,
    pub(super) frame: Frame<'a>,
    pub(super) locals: Vec<(Slot, Symbol<'a>)>,
    /// What holds whenever evaluation comes this far.
    pub(super) path: Prop<'a>,
    hazards: Vec<Prop<'a>>,
    /// The sums and xors that have been read, in terms of which later ones are written.
    folds: Vec<Term<'a>>,
    pub(super) steps: usize,
    /// The `def`s that are being read.
    pub(super) open_calls: Vec<usize>,
}

impl<'a, 'g> Reader<'a, 'g> {
    pub(super) fn new(
        game: &'g Game,
        params: Vec<Read<Symbol<'a>>>,
        frame: Frame<'a>,
        bags: Bags,
    ) -> Reader<'a, 'g> {
        let store = frame.is_left.store();
        Reader {
            store,
            game,
            facts: Facts::default(),
            params,
            bags,
            frame,
            locals: Vec::new(),
            path: store.truth(true),
            hazards: Vec::new(),
            folds: Vec::new(),
            steps: 0,
            open_calls: Vec::new(),
        }
    }

    /// Where something that was read since the last call would fail.
    pub(in crate::proof) fn take_hazards(&mut self) -> Vec<Prop<'a>> {
        std::mem::take(&mut self.hazards)
    }

    /// Notes that evaluation fails here, unless this holds.
    pub(super) fn demand(&mut self, needs: Prop<'a>) {
        let hazard = self.path & !needs;
        if hazard.as_truth() != Some(false) && !self.hazards.contains(&hazard) {
            self.hazards.push(hazard);
        }
    }

    /// Reads what is evaluated only where a condition holds. Its variables are forgotten afterwards.
    pub(in crate::proof) fn under<T>(
        &mut self,
        condition: Prop<'a>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.path;
        let locals = self.locals.len();
        self.path = outer & condition;
        let result = read(self);
        self.path = outer;
        self.locals.truncate(locals);
        result
    }

    pub(in crate::proof) fn with_locals<T>(
        &mut self,
        locals: impl IntoIterator<Item = (Slot, Symbol<'a>)>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.under(self.store.truth(true), |this| {
            this.locals.extend(locals);
            read(this)
        })
    }

    /// Reads at another position.
    pub(in crate::proof) fn at<T>(
        &mut self,
        frame: &Frame<'a>,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.frame, frame.clone());
        let result = read(self);
        self.frame = outer;
        result
    }

    /// Reads something whose failures do not matter, or are noted already.
    pub(in crate::proof) fn quietly<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.under(self.store.truth(false), read)
    }

    pub(super) fn close(&mut self, fold: Fold<'a>) -> Term<'a> {
        let result = fold.close_near(&self.folds);
        let is_new = |own: &Term<'a>| own.as_fold(fold.kind).is_some() && !self.folds.contains(own);
        let new = Vec::from_iter(Term::ground([result]).into_iter().filter(is_new));
        self.folds.extend(new);
        result
    }

    pub(super) fn bind(&mut self, binder: &Binder, value: Symbol<'a>) -> Read<()> {
        match binder {
            Binder::One { slot, .. } => self.locals.push((*slot, value)),
            Binder::Many(binders, _) => {
                let items = value.list()?.as_list().written_out();
                let items = items.filter(|own| own.len() == binders.len());
                for (binder, item) in binders.iter().zip(items.ok_or(Construct::MixedTypes)?) {
                    self.bind(binder, item)?;
                }
            }
        }
        Ok(())
    }
}
