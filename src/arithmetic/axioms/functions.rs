//! Roots, powers, primes and bits.

use super::Tier;
use crate::arithmetic::model::Model;
use crate::arithmetic::{Function, Prop, Shape, Term};

const SMALL_PRIMES: [i128; 4] = [2, 3, 5, 7];
/// Lengths in bits are told apart up to this.
const FEW_BITS: i128 = 6;
/// A larger bound than this would overflow the search.
const LARGEST: i128 = 1 << 64;

/// The numbers c for which some node says `term ≥ c`.
fn thresholds<'a>(nodes: &[Term<'a>], term: Term<'a>) -> Vec<i128> {
    let threshold = |node: &Term<'a>| match node.shape() {
        Shape::Natural(sum) => (term - *sum).as_number(),
        _ => None,
    };
    nodes.iter().filter_map(threshold).collect()
}

/// A function of natural numbers that never falls lies beyond its value at each threshold that its operand is beyond.
/// `function` is `None` only where it overflows.
fn rising<'a>(
    nodes: &[Term<'a>],
    operand: Term<'a>,
    result: Term<'a>,
    function: impl Fn(i128) -> Option<i128>,
) -> Vec<Prop<'a>> {
    let bounds = |threshold: i128| {
        let is_before = operand.at_least(0) & operand.below(threshold);
        let least = function(threshold).map_or(LARGEST, |own| own.min(LARGEST));
        let most = function(threshold - 1).filter(|&own| own <= LARGEST);
        let above = operand.at_least(threshold).implies(result.at_least(least));
        most.map(|own| is_before.implies(result.at_most(own)))
            .into_iter()
            .chain([above])
    };
    let positive = thresholds(nodes, operand)
        .into_iter()
        .filter(|&own| own > 0);
    positive.flat_map(bounds).collect()
}

fn divides<'a>(divisor: i128, term: Term<'a>) -> Prop<'a> {
    (term % divisor).equals(0)
}

fn of_call<'a>(
    nodes: &[Term<'a>],
    call: Term<'a>,
    function: Function,
    operands: &[Term<'a>],
    tier: Tier,
) -> Vec<Prop<'a>> {
    let first = operands[0];
    let last = operands[operands.len() - 1];
    let primes = SMALL_PRIMES
        .into_iter()
        .take(if tier == Tier::Usual { 2 } else { 4 });
    let apply = |number| function.apply(&[number]);
    let mut axioms = Vec::new();
    match function {
        Function::And => {
            let is_odd = |term: Term<'a>| !divides(2, term);
            axioms.push(is_odd(call).agrees(is_odd(first) & is_odd(last)));
            axioms.push((first + last).equals((first ^ last) + call * 2));
            axioms.extend([first, last].map(|own| own.at_least(0).implies(call.within(own + 1))));
        }
        Function::Power => {
            axioms.push(last.equals(0).implies(call.equals(1)));
            axioms.push(last.equals(1).implies(call.equals(first)));
            axioms.push((first.at_least(0) & last.at_least(1)).implies(call.at_least(first)));
            axioms.push((first.at_least(2) & last.at_least(0)).implies(call.above(last)));
            let shares = |prime| divides(prime, call).agrees(divides(prime, first));
            axioms.extend(primes.map(|prime| last.at_least(1).implies(shares(prime))));
        }
        Function::Gcd => {
            axioms.push(call.at_least(0));
            let is_divisor = |own: Term<'a>| call.above(0) & call.at_most(own.abs());
            axioms.extend([first, last].map(|own| own.equals(0) | is_divisor(own)));
            let shares = |prime| divides(prime, first) & divides(prime, last);
            axioms.extend(primes.map(|prime| divides(prime, call).agrees(shares(prime))));
        }
        Function::Isqrt => {
            let is_root = (call * call).at_most(first) & ((call + 1) * (call + 1)).above(first);
            axioms.extend([call.at_least(0), first.at_least(0).implies(is_root)]);
            axioms.extend(rising(nodes, first, call, apply));
        }
        Function::BitLength => {
            let reaches = |bits: i128| first.abs().at_least(1 << bits).agrees(call.above(bits));
            axioms.extend(
                (0..FEW_BITS)
                    .map(reaches)
                    .chain([call.within(first.abs() + 1)]),
            );
            axioms.extend(rising(nodes, first, call, apply));
        }
        Function::Popcount => {
            axioms.push(call.within(first.abs() + 1));
            axioms.push(call.equals(0).agrees(first.equals(0)));
        }
        Function::TrailingZeros => {
            let has = |zeros: i128| call.at_least(zeros).agrees(divides(1 << zeros, first));
            axioms.extend((1..4).map(|zeros| first.equals(0) | has(zeros)));
            axioms.push(call.at_least(0));
        }
        Function::IsPrime => {
            let is_prime = call.above(0);
            axioms.extend([
                call.at_least(0),
                call.at_most(1),
                is_prime.implies(first.at_least(2)),
            ]);
            for prime in primes {
                axioms.push((is_prime & divides(prime, first)).agrees(first.equals(prime)));
            }
        }
    }
    axioms
}

pub(super) fn instances<'a>(nodes: &[Term<'a>], tier: Tier) -> Vec<Prop<'a>> {
    let instances = |&node: &Term<'a>| match node.shape() {
        Shape::Call(function, operands) => of_call(nodes, node, *function, operands, tier),
        Shape::Product(factors) if factors.iter().all(|&own| own == factors[0]) => {
            let power = |base: i128| base.checked_pow(factors.len() as u32);
            rising(nodes, factors[0], node, power)
        }
        _ => Vec::new(),
    };
    nodes.iter().flat_map(instances).collect()
}

/// For each call or xor that a model has wrong: at those operands, it has its true value.
pub(in crate::arithmetic) fn wrong_values<'a>(model: &Model<'_, 'a>) -> Vec<Prop<'a>> {
    let correction = |&term: &Term<'a>| {
        let operands = term.shape().children();
        let numbers = || {
            operands
                .iter()
                .map(|&own| model.value(own))
                .collect::<Option<Vec<_>>>()
        };
        let right = match term.shape() {
            Shape::Call(function, _) => function.apply(&numbers()?)?,
            Shape::Xor(_) => numbers()?.into_iter().fold(0, |all, own| all ^ own),
            _ => return None,
        };
        let are_so = operands
            .iter()
            .zip(numbers()?)
            .map(|(own, number)| own.equals(number));
        (model.value(term) != Some(right))
            .then(|| term.store().all(are_so).implies(term.equals(right)))
    };
    model.encoder.named.iter().filter_map(correction).collect()
}
