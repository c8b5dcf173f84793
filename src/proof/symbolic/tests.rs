use fastrand::Rng;

use super::*;
use crate::arithmetic::{Prop, Shape, Term, Terms, Valuation};
use crate::proof::sampler::Sampler;
use crate::random_rules::{Grammar, pick};
use crate::{Budget, Game};

const FIELDS: &str = "param k = 2
position n, z: int, xs: list, ys: bag of int, s: text
def twice(v) = v + v
let total = sum(xs) + k
move n - 1, z, xs, ys, s if left";

#[rustfmt::skip]
const GRAMMAR: Grammar<'static> = Grammar {
    integers: &[
        "~", "?", "# + #", "# - #", "-#", "+#", "# * ~", "# / #", "# % #", "# / -2", "# % -3", "# ** 2", "2 ** ~", "# & #",
        "# | #", "# ^ #", "# >> ~", "~ << 2", "# & 3", "abs(#)", "min(#, #)", "max(#, #, #)", "xor(#, #)", "gcd(#, #)",
        "isqrt(#)", "ctz(#)", "popcount(#)", "bit_length(#)", "is_prime(#)", "twice(#)", "total", "left", "right",
        "# < #", "# <= # < #", "# == #", "not #", "# and #", "# or #", "# if # else #", "not @", "# if $ else #",
        "len(@)", "sum(@)", "sum(@, #)", "xor(@)", "min(@)", "max(@)", "any(@)", "all(@)", "count(@, #)", "# in @",
        "# not in @", "@[#]", "@[-1]", "@[-~]", "@ == @", "@ != @", "sum(i * x for i, x in enumerate(@))",
        "all(x < y for x, y in zip(@, @))", "min(i for i, x in enumerate(@ + [0], #) if x == 0)",
        "sum(count(@, x) for x in @)", "sum(divisors(#))", "len(primes(#))", "len($)", "count($, \"a\")", "$ == $",
        "$[#] == \"b\"", "$[0] in $", "ord($[#])", "sum(c < \"b\" for c in $)", "sum(a * b for a, b in [(#, 1), (2, #)])",
    ],
    lists: &[
        "xs", "ys", "[#, #]", "[]", "#..#", "1..3", "@ + @", "[#] * ~", "@[#:]", "@[:#]", "@[#:#]", "@[:-1]", "@[-~:]",
        "@[::2]", "@[1::3]", "@[::-1]", "@[::-2]", "@[#::-1]", "@[-2:#:-2]", "reversed(@)", "sorted(@)", "indices(@)",
        "put(@, #, #)", "put(@, -1, #)", "drop(@, #)", "[x + # for x in @]", "[x for x in @ if x > #]", "@ or @",
        "[y - x for x, y in zip(@, @)]", "[y for x in @ let y = x % 3]", "[x + d for x in @ for d in [0, #]]",
        "@ if # else @", "[c == \"a\" for c in $]",
    ],
    texts: &[
        "s", "\"ab\"", "$ + $", "$[#:]", "$[::-1]", "put($, #, \"b\")", "drop($, #)", "$[#]", "\"a\" * ~", "$ if # else $",
        "join([c for c in $ if c != \"a\"])", "join([\"b\" if c == \"a\" else c for c in $])",
    ],
    names: &["n", "z", "k"],
};

/// Whether some values of the indices that a hazard leaves free make it strike.
fn strikes<'a>(hazard: Prop<'a>, known: usize, valuation: &mut Valuation) -> Option<bool> {
    let is_index = |own: &Term<'a>| matches!(own.shape(), Shape::Variable(_)) && own.id() > known;
    let store = hazard.store();
    let range = |variable| Range {
        variable,
        ends: [0, 40].map(|own| store.number(own)),
    };
    let ranges = Vec::from_iter(
        Term::ground([hazard.node()])
            .into_iter()
            .filter(is_index)
            .map(range),
    );
    Range::find(&Vec::from_iter(&ranges), valuation, &mut 4000, &mut |own| {
        own.holds(hazard)
    })
}

#[test]
fn terms_have_the_values_of_the_plain_evaluator_and_hazards_cover_its_errors() {
    let game = Game::parse("fields", FIELDS).unwrap();
    let budget = Budget::unlimited();
    let mut sampler = Sampler::new(&game, &[0], &[], &budget);
    let mut random = Rng::with_seed(3);
    let mut compared = 0;
    let mut errors = 0;
    for round in 0..5000 {
        let form = pick(&mut random, GRAMMAR.integers);
        let text = GRAMMAR.expand(form, 1 + round % 2, &mut random);
        let expr = game.expression("random", &text).unwrap().expr;
        let store = Terms::new(&budget);
        let (unknowns, mut reader) = Unknowns::new(&store, &game, &[0], Bags::Unordered).unwrap();
        let known = store.variable("last").id();
        // Folds that are known make later ones be written in their terms.
        reader
            .symbol(&game.expression("known", "sum(xs) + xor(ys)").unwrap().expr)
            .unwrap();
        let Some(term) = reader.number(&expr).ok().filter(|_| store.check().is_ok()) else {
            continue;
        };
        let hazards = reader.take_hazards();
        let valuation = &mut Valuation::default();
        for instance in (0..8).filter_map(|_| sampler.draw(&budget)) {
            unknowns.load(&unknowns.point(&instance, &[]).unwrap(), valuation);
            valuation.set_seed(round);
            let strikes = hazards.iter().map(|&own| strikes(own, known, valuation));
            let Some(strikes) = strikes.collect::<Option<Vec<_>>>() else {
                continue;
            };
            let plain = instance.evaluate(&expr, &budget);
            errors += usize::from(plain.is_none());
            if let (false, Some(number)) = (strikes.contains(&true), valuation.value(term)) {
                let at = (&instance.game.params, &instance.parts);
                assert_eq!(
                    plain,
                    Some(num_bigint::BigInt::from(number).into()),
                    "{text} at {at:?}"
                );
                compared += 1;
            }
        }
    }
    assert!(
        compared > 20_000 && errors > 2000,
        "{compared} values and {errors} errors"
    );
}
