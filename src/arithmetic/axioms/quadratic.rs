//! A quadratic form with no rational root is 0 only at 0. That is how an irrational slope is known
//! to miss every point of the lattice.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::arithmetic::{Prop, Shape, Term};

/// `a * x^2 + b * x * y + c * y^2` has a root other than 0 only if this is a square.
fn has_square_discriminant([a, b, c]: [i128; 3]) -> bool {
    let discriminant = BigInt::from(b).pow(2) - BigInt::from(a) * c * 4_u8;
    !discriminant.is_negative() && (discriminant.sqrt().pow(2) - discriminant).is_zero()
}

/// The form as one in two linear terms, with its factors. It completes one square, and what is left
/// must be a multiple of another.
fn as_binary<'a>(form: Term<'a>) -> Option<([Term<'a>; 2], [i128; 3])> {
    let store = form.store();
    let factor = |form: Term<'a>, monomial: Term<'a>| {
        let own = form.as_sum().1.into_iter().find(|own| own.0 == monomial);
        own.map_or(0, |own| own.1)
    };
    // With s as the factor of x^2 and d as the derivative by x: 4 * s * form = d^2 + rest.
    let complete = |form: Term<'a>| {
        let mut leaves = Vec::from_iter(form.as_sum().1.iter().flat_map(|own| own.0.factors()));
        leaves.sort_unstable();
        leaves.dedup();
        let &x = leaves.iter().find(|&&own| factor(form, own * own) != 0)?;
        let square = factor(form, x * x);
        let derivative = store
            .combination(0, leaves.iter().map(|&own| (own, factor(form, own * x))))
            + x * square;
        Some((
            square,
            derivative,
            form * square * 4 - derivative * derivative,
        ))
    };
    let (_, first, rest) = complete(form)?;
    let (square, second, nothing) = complete(rest)?;
    // So 4 * square * (d^2 + rest) = 4 * square * first^2 + second^2.
    (nothing.as_number() == Some(0)).then_some(([first, second], [square.checked_mul(4)?, 0, 1]))
}

/// The polynomial with a new variable in place of the product of two factors, wherever both stand.
fn with_product_named<'a>(polynomial: Term<'a>, pair: [Term<'a>; 2], name: Term<'a>) -> Term<'a> {
    let store = name.store();
    let renamed = |(leaf, factor): (Term<'a>, i128)| {
        let mut factors = leaf.factors();
        while let Some(first) = factors.iter().position(|&own| own == pair[0])
            && let Some(second) =
                (0..factors.len()).find(|&own| own != first && factors[own] == pair[1])
        {
            factors[first] = name;
            factors.remove(second);
        }
        (store.product(factors), factor)
    };
    store.combination(0, polynomial.as_sum().1.into_iter().map(renamed))
}

fn axiom(form: Term<'_>) -> Option<Prop<'_>> {
    const LARGEST_FACTOR: i128 = 1 << 16;
    let is_quadratic = |(leaf, factor): &(Term<'_>, i128)| {
        leaf.factors().len() == 2 && factor.abs() < LARGEST_FACTOR
    };
    let ([x, y], factors) = form
        .as_sum()
        .1
        .iter()
        .all(is_quadratic)
        .then(|| as_binary(form))??;
    (!has_square_discriminant(factors)).then(|| form.equals(0).implies(x.equals(0) & y.equals(0)))
}

/// The axiom for an inequality that compares a quadratic form with a constant. One variable of the
/// form may be a product, as in `a - q * b`.
pub(super) fn only_zero(node: Term<'_>) -> Option<Prop<'_>> {
    let Shape::Natural(sum) = *node.shape() else {
        return None;
    };
    let (constant, multiples) = sum.as_sum();
    let longest = multiples
        .iter()
        .map(|own| own.0.factors())
        .max_by_key(Vec::len)?;
    match longest[..] {
        [_, _] => axiom(sum - constant),
        [first, _, _, last] => {
            let name = node.store().variable("product");
            let named = axiom(with_product_named(sum - constant, [first, last], name))?;
            Some(named.replace(name, first * last))
        }
        _ => None,
    }
}
