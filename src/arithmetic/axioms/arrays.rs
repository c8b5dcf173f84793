//! Equal operands give equal results, and a sorted array never falls. There is an instance for every
//! two terms, so only those that a model breaks are made.

use super::pairs;
use crate::arithmetic::model::Model;
use crate::arithmetic::{Prop, Shape, Term};

/// The most that are made for one model.
const MOST: usize = 40;

/// Whether the two are the same function, of perhaps other operands.
fn are_alike<'a>(first: Term<'a>, second: Term<'a>) -> bool {
    match (first.shape(), second.shape()) {
        (Shape::Item(own, _), Shape::Item(other, _)) => own == other,
        (Shape::Call(own, _), Shape::Call(other, _)) => own == other,
        _ => false,
    }
}

fn congruence<'a>(model: &Model<'_, 'a>, first: Term<'a>, second: Term<'a>) -> Option<Prop<'a>> {
    let operands = || {
        first
            .shape()
            .children()
            .into_iter()
            .zip(second.shape().children())
    };
    let is_broken = model.value(first)? != model.value(second)?
        && operands().all(|(a, b)| model.value(a).is_some() && model.value(a) == model.value(b));
    let are_equal = || first.store().all(operands().map(|(a, b)| a.equals(b)));
    is_broken.then(|| are_equal().implies(first.equals(second)))
}

fn order<'a>(model: &Model<'_, 'a>, first: Term<'a>, second: Term<'a>) -> Option<Prop<'a>> {
    let (&Shape::Item(array, early), &Shape::Item(_, late)) = (first.shape(), second.shape())
    else {
        return None;
    };
    let falls = model.value(first)? > model.value(second)?;
    let places = model.value(early)?..model.value(late)?;
    if !falls || places.start < 0 || places.is_empty() {
        return None;
    }
    let array = first.store().array(array);
    let is_broken = array.is_sorted && places.end < model.value(array.length)?;
    let are_in_order = || early.at_least(0) & early.at_most(late) & late.below(array.length);
    is_broken.then(|| are_in_order().implies(first.at_most(second)))
}

pub(in crate::arithmetic) fn broken_congruences<'a>(model: &Model<'_, 'a>) -> Vec<Prop<'a>> {
    let named = model.encoder.named.iter().copied();
    let applied = Vec::from_iter(named.filter(|&own| are_alike(own, own)));
    let broken = |(a, b)| {
        congruence(model, a, b)
            .or_else(|| order(model, a, b))
            .or_else(|| order(model, b, a))
    };
    let alike = pairs(&applied).filter(|&(a, b)| are_alike(a, b));
    alike.filter_map(broken).take(MOST).collect()
}
