use num_bigint::{BigInt, BigUint};

use super::*;

#[test]
fn linear_formulas_agree_with_arithmetic_in_every_numeration() {
    let mut random = fastrand::Rng::with_seed(3);
    let limits = Limits::new(&Budget::unlimited(), 100_000);
    for numeration in Numeration::USUAL {
        for _ in 0..12 {
            let [a, b, c] = [(); 3].map(|()| random.i64(-3..4));
            let constant = random.i64(-50..50);
            let term = |var, factor: i64| Linear::from(Var(var)).times(&BigInt::from(factor));
            let form = (&(&term(0, a) + &term(1, b)) + &term(2, c)).plus(constant);
            let small = Formula::natural((-&term(2, 1)).plus(40));
            let formula = Formula::zero(form)
                .and(&small)
                .exists(&[Var(2)])
                .not()
                .or(&Formula::natural(term(0, b).plus(constant)));
            let dfa = Decider::new(numeration, limits.clone())
                .decide(&formula)
                .unwrap()
                .automaton(&[Var(0), Var(1)], &limits)
                .unwrap();
            for (x, y) in (0..30).flat_map(|x| (0..30).map(move |y| (x, y))) {
                let holds = !(0..=40).any(|z| a * x + b * y + c * z + constant == 0)
                    || b * x + constant >= 0;
                assert_eq!(
                    dfa.run(&[x, y].map(|n| BigUint::from(n as u64))) == 1,
                    holds,
                    "{numeration} {a} {b} {c} {constant}"
                );
            }
        }
    }
}

#[test]
fn a_learned_automaton_solves_for_an_open_track() {
    let dfa = learn(Numeration::LowFirst(2), 3, 4, &|n| n[0] + n[1] == n[2]).unwrap();
    let x = BigUint::from(123_456_789_u32);
    let sum = BigUint::from(10_u64.pow(18));
    assert_eq!(
        dfa.solve(&[Some(&x), None, Some(&sum)]).unwrap()[1],
        &sum - &x
    );
    assert_eq!(dfa.solve(&[Some(&sum), None, Some(&x)]), None);
}
