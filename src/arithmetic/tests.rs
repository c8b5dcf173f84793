use fastrand::Rng;

use super::axioms::Axioms;
use super::encoder::Encoder;
use super::problem::{Literal, Reason, Step};
use super::search::Search;
use super::*;
use crate::budget::{Budget, MILLION};

/// Random terms, over some variables and the items of some arrays.
struct Maker<'a> {
    store: &'a Terms<'a>,
    variables: Vec<Term<'a>>,
    arrays: Vec<ArrayId>,
    random: Rng,
}

const FUNCTIONS: [Function; 8] = [
    Function::And,
    Function::Gcd,
    Function::Power,
    Function::Isqrt,
    Function::BitLength,
    Function::Popcount,
    Function::TrailingZeros,
    Function::IsPrime,
];

impl<'a> Maker<'a> {
    fn new(store: &'a Terms<'a>, seed: u64) -> Maker<'a> {
        Maker {
            store,
            variables: ["x", "y", "z"].map(|name| store.variable(name)).to_vec(),
            arrays: Vec::new(),
            random: Rng::with_seed(seed),
        }
    }

    fn variable(&mut self) -> Term<'a> {
        self.variables[self.random.usize(..self.variables.len())]
    }

    fn term(&mut self, depth: usize) -> Term<'a> {
        if depth == 0 {
            return match self.random.u8(..4) {
                0 => self.store.number(self.random.i128(-3..6)),
                1 if !self.arrays.is_empty() => {
                    let array = self.arrays[self.random.usize(..self.arrays.len())];
                    self.store
                        .item(array, self.variables[self.variables.len() - 1])
                }
                _ => self.variable(),
            };
        }
        let [a, b] = [depth - 1, self.random.usize(..depth)].map(|own| self.term(own));
        match self
            .random
            .u8(..if self.arrays.is_empty() { 10 } else { 15 })
        {
            0 | 1 => a + b * self.random.i128(-3..4),
            2 => self.variable() * b.lesser(3),
            3 => a / self.random.i128(1..5),
            4 => a % self.random.i128(2..5),
            5 => a % (self.variable().abs() + 1),
            6 => a ^ b,
            7 => a.greater(b),
            8 => self.prop(depth - 1).choose(a, b),
            9 => {
                let place = self.random.usize(..FUNCTIONS.len());
                let operands = [a, b.lesser(5)][..if place < 3 { 2 } else { 1 }].to_vec();
                self.store.call(FUNCTIONS[place], operands)
            }
            _ => match self.fold(depth) {
                // Which of several places is the best is left open, so only its value may be read.
                fold if fold.kind == FoldKind::Best => {
                    let place = fold.close();
                    fold.admits(place).choose(fold.value_at(place), 0)
                }
                fold => fold.close(),
            },
        }
    }

    fn fold(&mut self, depth: usize) -> Fold<'a> {
        let kind =
            [FoldKind::Sum, FoldKind::Sum, FoldKind::Xor, FoldKind::Best][self.random.usize(..4)];
        let length = self.store.array(self.arrays[0]).length;
        let index = self.store.variable("index");
        let near = self.variable() + self.random.i128(-1..2);
        self.variables.push(index);
        let item = self.store.item(self.arrays[self.random.usize(..2)], index);
        let place = [near, length - 1, self.store.number(0)][self.random.usize(..3)];
        let value = match self.random.u8(..5) {
            0 => item,
            1 => self.prop(depth - 1).count(),
            2 => index.equals(place).choose(self.term(0), item),
            3 => index.below(place).choose(item, 0) + index.above(place).choose(item, 0),
            _ => self.term(depth - 1),
        };
        let guard = if kind == FoldKind::Best {
            self.prop(0)
        } else {
            self.store.truth(true)
        };
        self.variables.pop();
        Fold {
            kind,
            index,
            length,
            guard,
            value,
        }
    }

    fn prop(&mut self, depth: usize) -> Prop<'a> {
        match self.random.u8(..if depth == 0 { 2 } else { 5 }) {
            0 => self.term(depth).below(self.term(depth)),
            1 => self.term(depth).equals(self.term(0)),
            2 => self.prop(depth - 1) | self.prop(depth),
            3 => self.prop(depth - 1) & self.prop(depth),
            _ => !self.prop(depth),
        }
    }

    /// One array of natural numbers, and one of any integers.
    fn with_arrays(mut self) -> Maker<'a> {
        let length = self.store.variable("length");
        for is_natural in [true, false] {
            let name = "xs".to_owned();
            let array = Array {
                name,
                length,
                is_natural,
                is_sorted: false,
            };
            self.arrays.push(self.store.new_array(array));
        }
        self
    }

    fn valuation(&mut self) -> Valuation {
        let mut valuation = Valuation::default();
        let length = self.random.usize(..6);
        let top = [2, 4, 12][self.random.usize(..3)];
        valuation.set(self.store.array(self.arrays[0]).length, length as i128);
        for (&array, least) in self.arrays.iter().zip([0, -2]) {
            valuation.set_array(
                array,
                &Vec::from_iter((0..length).map(|_| self.random.i128(least..top))),
            );
        }
        self.variables
            .iter()
            .for_each(|&own| valuation.set(own, self.random.i128(-2..top)));
        valuation.set_seed(self.random.usize(..100));
        valuation
    }
}

fn is_refuted(formula: Prop<'_>, budget: &Budget) -> bool {
    matches!(refute(formula, budget), Ok(Decision::Refuted(_)))
}

#[test]
fn only_formulas_without_a_solution_are_refuted_and_nearly_all_of_those() {
    let mut unsolvable = 0;
    let mut refuted = 0;
    for seed in 0..500 {
        let budget = Budget::unlimited().with_fuel(40 * MILLION);
        let store = Terms::new(&budget);
        let mut maker = Maker::new(&store, seed);
        let in_box = store.all(
            maker
                .variables
                .iter()
                .map(|&own| (own + 3).within(store.number(8))),
        );
        let formula = in_box & store.all((0..3).map(|_| maker.prop(2)));
        let mut valuation = Valuation::default();
        let has_solution = (0..512).any(|point: i128| {
            for (axis, &variable) in maker.variables.iter().enumerate() {
                valuation.set(variable, (point >> (3 * axis) & 7) - 3);
            }
            valuation.holds(formula).unwrap()
        });
        let is_refuted = is_refuted(formula, &budget);
        assert!(!(has_solution && is_refuted), "seed {seed}");
        unsolvable += usize::from(!has_solution);
        refuted += usize::from(is_refuted);
    }
    assert!(
        unsolvable > 100 && 10 * refuted >= 9 * unsolvable,
        "{refuted} of {unsolvable}"
    );
}

#[test]
fn terms_have_the_values_of_integer_arithmetic() {
    let store = Terms::new(&Budget::unlimited());
    let mut maker = Maker::new(&store, 1).with_arrays();
    for _ in 0..1500 {
        let [a, b] = [2, 1].map(|depth| maker.term(depth));
        let divisor = maker.random.i128(1..7);
        let mut valuation = maker.valuation();
        let [x, y] = [a, b].map(|own| valuation.value(own).unwrap());
        let expected = [
            (a - b, x - y),
            (a * b, x * y),
            (a / b, if y > 0 { x.div_euclid(y) } else { 0 }),
            (a % divisor, x.rem_euclid(divisor)),
            (a ^ b, x ^ y),
            (a.lesser(b), x.min(y)),
            (
                (a * divisor).at_least(b * 2).count(),
                (x * divisor >= y * 2).into(),
            ),
            ((a * b).equals(a).count(), (x * y == x).into()),
        ];
        for (term, number) in expected {
            assert_eq!(valuation.value(term), Some(number));
        }
    }
    assert_eq!(store.check(), Ok(()));
}

#[test]
fn a_fold_that_is_put_right_at_a_few_places_keeps_its_value() {
    let store = Terms::new(&Budget::unlimited());
    let mut maker = Maker::new(&store, 2).with_arrays();
    let mut known = Vec::new();
    let mut rewritten = 0;
    for _ in 0..600 {
        let fold = maker.fold(1);
        if fold.kind == FoldKind::Best {
            continue;
        }
        let near = fold.close_near(&known);
        known.push(fold.close());
        rewritten += usize::from(near != fold.close());
        for _ in 0..20 {
            let mut valuation = maker.valuation();
            assert_eq!(valuation.value(near), valuation.value(fold.close()));
        }
    }
    assert!(rewritten > 60, "{rewritten}");
}

#[test]
fn every_instance_of_an_axiom_is_true() {
    let mut count = 0;
    for seed in 0..250 {
        let store = Terms::new(&Budget::unlimited());
        let mut maker = Maker::new(&store, seed).with_arrays();
        let mut parts = vec![
            maker.prop(2),
            maker.fold(1).close().above(maker.fold(1).close()),
        ];
        let [x, y] = [maker.variables[0], maker.variables[1]];
        let [a, b, c] = [(); 3].map(|()| maker.random.i128(-3..4));
        parts.push((x * x * a + x * y * b + y * y * c).above(0));
        let mut axioms = Vec::new();
        for node in Term::ground(parts.iter().map(|own| own.node())) {
            if let Some(fold) = node.as_fold(FoldKind::Xor) {
                parts.extend([lowerable(node, fold, x).1, unlike(node, fold).1]);
            }
            let firsts =
                [Among::Counted, Among::Uncounted].map(|among| first_places(node, among, x, y));
            axioms.extend(firsts.into_iter().flatten().map(|own| own[1]));
        }
        let mut tiers = Axioms::new(store.all(parts));
        axioms.extend(
            std::iter::from_fn(|| tiers.next_tier())
                .take(2 + usize::from(seed % 8 == 0))
                .flatten(),
        );
        if store.check().is_err() {
            continue;
        }
        for _ in 0..12 {
            let mut valuation = maker.valuation();
            for axiom in &axioms {
                let text = || smtlib::described(axiom.node(), 12, &|_| false);
                assert_ne!(
                    valuation.holds(*axiom),
                    Some(false),
                    "seed {seed}: {}",
                    text()
                );
            }
        }
        count += axioms.len();
    }
    assert!(count > 5000, "{count}");
}

/// Has no solution, and needs a product of bounds, a xor and a split to show it.
fn hard_formula<'a>(store: &'a Terms<'a>) -> Prop<'a> {
    let [x, y, z] = ["x", "y", "z"].map(|name| store.variable(name));
    let cases = [
        x.above(1) & y.above(0) & (x * y).at_most(y),
        (x ^ y).equals(x ^ z) & y.below(z),
        (x * 2 + y * 4 + z).equals(1) & (z % 2).equals(0),
    ];
    store.any(cases)
}

#[test]
fn the_checker_refuses_a_certificate_with_a_step_that_does_not_follow() {
    let budget = Budget::unlimited();
    let store = Terms::new(&budget);
    let mut encoder = Encoder::new(&store);
    encoder.assert(hard_formula(&store)).unwrap();
    let problem = &mut encoder.problem;
    let mut search = Search::new(&budget);
    let steps = loop {
        if let Some(steps) = search.run(problem).unwrap() {
            break steps.to_vec();
        }
        let goes_on = search.multiply(problem).unwrap() || search.cancel(problem).unwrap();
        assert!(goes_on || search.split(problem).unwrap());
    };
    let needed = checker::replay(problem, &steps).unwrap();
    assert!(
        needed
            .iter()
            .any(|own| matches!(own.reason, Reason::Xor { .. }))
    );
    assert!(checker::replay(problem, &steps[..steps.len() - 1]).is_none());

    let changes: [fn(&mut Step) -> bool; 3] = [
        |step| !matches!(step.reason, Reason::Resolution(_)) && step.clause.pop().is_some(),
        |step| {
            let is_unit = step.clause.len() == 1;
            step.clause
                .first_mut()
                .filter(|_| is_unit)
                .map(|own| *own = !*own)
                .is_some()
        },
        |step| match &mut step.reason {
            Reason::Sum(premises) if premises[0].literal != Literal::TRUE => {
                premises[0].weight += 1;
                true
            }
            Reason::Xor { xors, .. } => xors.pop().is_some(),
            Reason::Resolution(earlier) => earlier.pop().is_some(),
            _ => false,
        },
    ];
    let mut tampered = 0;
    for place in
        (0..steps.len()).filter(|&own| needed.iter().any(|step| std::ptr::eq(*step, &steps[own])))
    {
        for change in changes {
            let mut copy = steps.clone();
            if change(&mut copy[place]) {
                assert!(
                    checker::replay(problem, &copy).is_none(),
                    "{:?}",
                    copy[place]
                );
                tampered += 1;
            }
        }
    }
    assert!(tampered > 25, "{tampered}");
}

#[test]
fn an_overflow_or_a_limit_refutes_nothing() {
    let unlimited = Budget::unlimited();
    let store = Terms::new(&unlimited);
    assert!(is_refuted(hard_formula(&store), &unlimited));
    assert!(matches!(
        refute(hard_formula(&store), &unlimited.with_fuel(1000)),
        Err(Halt::Stopped(_))
    ));

    // It has the solution 1, which a number that wrapped round or was replaced would lose.
    let x = store.variable("x");
    let formula = x.equals(1) & (x * (1 << 100) * (1 << 100)).above(5);
    assert!(matches!(refute(formula, &unlimited), Err(Halt::TooLarge)));
    assert!(matches!(
        refute(hard_formula(&store), &unlimited),
        Err(Halt::TooLarge)
    ));

    let store = Terms::new(&unlimited);
    let variables = Vec::from_iter((0..6).map(|_| store.variable("x")));
    let grows = variables
        .windows(2)
        .map(|pair| pair[1].above(pair[0] * (1 << 60)));
    assert!(matches!(
        refute(variables[0].above(0) & store.all(grows), &unlimited),
        Err(Halt::TooLarge)
    ));
}
