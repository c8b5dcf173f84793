//! Terms made of a few atoms, enumerated from the smallest up with their values at some samples.

use std::rc::Rc;

use hashbrown::HashSet;

use super::atoms::Atom;
use super::words::Legend;
use crate::arithmetic::Term;
use crate::rules::{Expr, Op};

pub(super) enum Recipe<'a> {
    Atom(Atom<'a>),
    Joined(Op, [Rc<Recipe<'a>>; 2]),
}

/// A recipe, and its value at each sample.
#[derive(Clone)]
pub(super) struct Valued<'a> {
    pub(super) recipe: Rc<Recipe<'a>>,
    pub(super) values: Vec<i64>,
}

/// Takes the values of a recipe, and the means to make it.
pub(super) type Visit<'a, 'v> = &'v mut dyn FnMut(&[i64], &dyn Fn() -> Rc<Recipe<'a>>);

impl<'a> Recipe<'a> {
    pub(super) fn size(&self) -> usize {
        match self {
            Recipe::Atom(_) => 1,
            Recipe::Joined(_, [first, second]) => first.size() + second.size(),
        }
    }

    pub(super) fn term(&self) -> Term<'a> {
        match self {
            Recipe::Atom(atom) => atom.term,
            Recipe::Joined(Op::Add, [first, second]) => first.term() + second.term(),
            Recipe::Joined(Op::Sub, [first, second]) => first.term() - second.term(),
            Recipe::Joined(Op::Mul, [first, second]) => first.term() * second.term(),
            Recipe::Joined(_, [first, second]) => first.term() ^ second.term(),
        }
    }

    /// The names in it that are not the game's are added to `legends`.
    pub(super) fn expr(&self, legends: &mut Vec<Legend>) -> Expr {
        match self {
            Recipe::Atom(atom) => {
                legends.extend(atom.legend.clone().filter(|own| !legends.contains(own)));
                atom.expr.clone()
            }
            Recipe::Joined(op, [first, second]) => {
                first.expr(legends).binary(*op, second.expr(legends))
            }
        }
    }
}

/// Writes the values of two recipes that are joined. One that overflows is merely a poor guess.
fn join(op: Op, first: &[i64], second: &[i64], out: &mut Vec<i64>) {
    let pairs = first.iter().zip(second);
    out.clear();
    match op {
        Op::Add => out.extend(pairs.map(|(a, b)| a.wrapping_add(*b))),
        Op::Sub => out.extend(pairs.map(|(a, b)| a.wrapping_sub(*b))),
        Op::Mul => out.extend(pairs.map(|(a, b)| a.wrapping_mul(*b))),
        _ => out.extend(pairs.map(|(a, b)| a ^ b)),
    }
}

fn joined<'a>(op: Op, first: Rc<Recipe<'a>>, second: Rc<Recipe<'a>>) -> Rc<Recipe<'a>> {
    Rc::new(Recipe::Joined(op, [first, second]))
}

/// Visits the recipes of up to `size` atoms, the smaller first. Of those with the same values, most are left out.
pub(super) fn enumerate<'a>(atoms: &[Valued<'a>], ops: &[Op], size: usize, visit: Visit<'a, '_>) {
    let mut seen = HashSet::new();
    let mut atoms = atoms.to_vec();
    atoms.retain(|own| seen.insert(own.values.clone()));
    atoms
        .iter()
        .for_each(|own| visit(&own.values, &|| Rc::clone(&own.recipe)));
    let mut layer = atoms.clone();
    let mut values = Vec::new();
    for count in 2..=size {
        let mut next = Vec::new();
        for (smaller, atom) in layer
            .iter()
            .flat_map(|own| atoms.iter().map(move |atom| (own, atom)))
        {
            let forward = ops.iter().map(|&op| (op, smaller, atom));
            for (op, first, second) in forward.chain([(Op::Sub, atom, smaller)]) {
                join(op, &first.values, &second.values, &mut values);
                if seen.contains(&values) {
                    continue;
                }
                let recipe = || joined(op, Rc::clone(&first.recipe), Rc::clone(&second.recipe));
                visit(&values, &recipe);
                if count < size {
                    seen.insert(values.clone());
                    next.push(Valued {
                        recipe: recipe(),
                        values: values.clone(),
                    });
                }
            }
        }
        layer = next;
    }
}

/// Like [`enumerate`], and then each recipe again as a distance from either end of a range.
pub(super) fn enumerate_within<'a>(
    [low, high]: [&Valued<'a>; 2],
    atoms: &[Valued<'a>],
    ops: &[Op],
    size: usize,
    visit: Visit<'a, '_>,
) {
    let mut shifted = Vec::new();
    enumerate(atoms, ops, size, &mut |values, recipe| {
        visit(values, recipe);
        for (op, end) in [(Op::Add, low), (Op::Sub, high)] {
            join(op, &end.values, values, &mut shifted);
            visit(&shifted, &|| joined(op, Rc::clone(&end.recipe), recipe()));
        }
    });
}
