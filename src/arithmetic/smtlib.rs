//! A refuted formula in SMT-LIB, as linear integer arithmetic, so that another solver can check it.
//!
//! Products, xors, folds and the rest are declared as plain integers, each with a comment that says
//! what it stands for. All that is used of them is among the assertions.

use std::fmt::Write;

use super::encoder::Encoder;
use super::problem::{Literal, Reason, Step};
use super::{Prop, Shape, Term};
use crate::rules::joined;

/// A comment spells out a term only this deep.
const DEEPEST: usize = 12;

fn numeral(number: i128) -> String {
    match number {
        0.. => number.to_string(),
        _ => format!("(- {})", number.unsigned_abs()),
    }
}

fn name(term: Term<'_>) -> String {
    match (term.as_number(), term.shape()) {
        (Some(number), _) => numeral(number),
        (_, Shape::All(conjuncts)) if conjuncts.is_empty() => "true".to_owned(),
        _ => format!("t{}", term.id()),
    }
}

/// The operation of a term, on operands that are written by `operand`.
fn applied<'a>(term: Term<'a>, operand: &dyn Fn(Term<'a>) -> String) -> String {
    let store = term.store();
    let operation = match term.shape() {
        Shape::Variable(variable) => return store.name(*variable),
        Shape::Sum(constant, multiples) => {
            let multiple = |&(leaf, factor): &(Term<'a>, i128)| match factor {
                1 => operand(leaf),
                _ => format!("(* {} {})", numeral(factor), operand(leaf)),
            };
            return format!(
                "(+ {} {})",
                numeral(*constant),
                joined(multiples.iter().map(multiple), " ")
            );
        }
        Shape::Product(_) => "*".to_owned(),
        Shape::Choice(..) => "ite".to_owned(),
        Shape::Quotient(..) => "div".to_owned(),
        Shape::Xor(_) => "Xor".to_owned(),
        Shape::Item(array, _) => format!("select {}", store.array(*array).name),
        Shape::Call(function, _) => format!("{function:?}"),
        Shape::Fold(fold) => format!("{:?} {}", fold.kind, applied(fold.index, operand)),
        Shape::Natural(_) => "<= 0".to_owned(),
        Shape::Not(_) => "not".to_owned(),
        Shape::All(_) => "and".to_owned(),
    };
    let operands = term.shape().children().into_iter().map(operand);
    format!("({operation} {})", joined(operands, " "))
}

/// A term for a comment. The insides of a fold have no names, so they are spelled out.
pub(super) fn described(
    term: Term<'_>,
    depth: usize,
    is_declared: &dyn Fn(Term<'_>) -> bool,
) -> String {
    applied(term, &|own| match own {
        _ if name(own) != format!("t{}", own.id()) || is_declared(own) => name(own),
        _ if depth == 0 => "...".to_owned(),
        _ => described(own, depth - 1, is_declared),
    })
}

/// The lemmas about products and xors among the steps of a certificate.
fn lemmas<'a>(encoder: &Encoder<'a>, steps: &[&Step]) -> Vec<Prop<'a>> {
    let store = encoder.asserted[0].store();
    let problem = &encoder.problem;
    let mut plain = vec![store.number(0); problem.monomials().len()];
    for &term in &encoder.named {
        encoder
            .known(term)
            .into_iter()
            .for_each(|own| plain[own] = term);
    }
    let term =
        |unknown: usize| store.product(problem.monomials()[unknown].iter().map(|&own| plain[own]));
    let prop = |literal: &Literal| {
        let inequality = problem.atoms()[literal.boolean()].as_ref()?;
        let multiples = inequality
            .form
            .iter()
            .map(|&(own, factor)| (term(own), factor));
        let holds = store.combination(0, multiples).at_least(inequality.least);
        Some(if literal.is_positive() { holds } else { !holds })
    };
    let is_lemma = |step: &&&Step| match &step.reason {
        Reason::Sum(premises) => premises.iter().any(|own| own.times.is_some()),
        reason => matches!(reason, Reason::Xor { .. }),
    };
    let lemma = |step: &&Step| store.any(step.clause.iter().filter_map(prop));
    steps.iter().filter(is_lemma).map(lemma).collect()
}

pub(super) fn script(encoder: &Encoder<'_>, steps: &[&Step]) -> String {
    let lemmas = lemmas(encoder, steps);
    let (formula, axioms) = encoder.asserted.split_at(1);
    let nodes = Term::ground(encoder.asserted.iter().chain(&lemmas).map(|own| own.node()));
    let ids = Vec::from_iter(nodes.iter().map(|own| own.id()));
    let is_declared = |term: Term<'_>| ids.binary_search(&term.id()).is_ok();
    let mut text = String::from("(set-logic QF_LIA)\n");
    for &node in nodes
        .iter()
        .filter(|&&own| name(own) == format!("t{}", own.id()))
    {
        let own = name(node);
        let written = match node.shape() {
            Shape::Sum(..) | Shape::Choice(..) => {
                writeln!(text, "(define-fun {own} () Int {})", applied(node, &name))
            }
            Shape::Natural(_) | Shape::Not(_) | Shape::All(_) => {
                writeln!(text, "(define-fun {own} () Bool {})", applied(node, &name))
            }
            _ => {
                let meaning = described(node, DEEPEST, &is_declared);
                writeln!(text, "(declare-const {own} Int) ; {meaning}")
            }
        };
        written.unwrap_or_default();
    }
    let sections = [
        ("A counterexample would meet this.", formula),
        (
            "Instances of the axioms for division, lists and functions.",
            axioms,
        ),
        (
            "Products of two inequalities, and equalities that xors imply.",
            &lemmas,
        ),
    ];
    for (title, props) in sections.into_iter().filter(|own| !own.1.is_empty()) {
        text += &format!("; {title}\n");
        text.extend(
            props
                .iter()
                .map(|own| format!("(assert {})\n", name(own.node()))),
        );
    }
    text + "(check-sat)\n"
}
