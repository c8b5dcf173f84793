use super::*;
use crate::random_rules::Plain;
use crate::{Basis, Solver};

const RULES: &str = include_str!("../../../../games/green-hackenbush.game");

/// A graph that hangs from vertex 0, with loops and double edges among its cycles.
fn random_bush(vertices: i64, cycles: usize, random: &mut fastrand::Rng) -> Value {
    let mut edges: Vec<Vec<i64>> = (1..vertices)
        .map(|vertex| vec![random.i64((vertex - 4).max(0)..vertex), vertex])
        .collect();
    edges.extend((0..cycles).map(|_| vec![random.i64(0..vertices), random.i64(0..vertices)]));
    edges.into()
}

fn instance(rules: &str, edges: Value) -> Instance {
    let game = Game::parse("random", rules).unwrap();
    Instance::of(&game, game.position([edges]).unwrap())
}

#[test]
fn values_and_cuts_agree_with_search() {
    let mut random = fastrand::Rng::with_seed(51);
    let budget = Budget::unlimited();
    for _ in 0..120 {
        let edges = random_bush(random.i64(2..7), random.usize(..4), &mut random);
        let question = instance(RULES, edges);
        let law = hackenbush(&question, &budget).unwrap().guess.statement.law;
        let mut plain = Plain::new(&question.game);
        let value = plain.value(&question.parts[0]);
        assert_eq!(
            law.at(&question, &budget),
            Some(value.into()),
            "{question:?}"
        );
        assert!(!law.is_in_doubt(&question, &budget));
        let Law::Procedure(law) = law else {
            panic!("the law is a procedure");
        };
        let left = law.best_move(&question, &budget);
        let left = left.map(|(_, step)| plain.value(&step.to[0]));
        assert_eq!(left, (value > 0).then_some(0), "{question:?}");
    }
}

#[test]
fn one_edge_that_cannot_be_cut_puts_the_law_in_doubt() {
    let budget = Budget::unlimited();
    let edges = random_bush(40, 3, &mut fastrand::Rng::with_seed(52));
    let question = instance(&RULES.replace("let rest", "if v != 37 let rest"), edges);
    let law = hackenbush(&question, &budget).unwrap().guess.statement.law;
    assert!(law.is_in_doubt(&question, &budget));
}

#[test]
fn other_kinds_of_play_are_not_taken_for_it() {
    let edges = random_bush(12, 2, &mut fastrand::Rng::with_seed(53));
    for extra in [
        "misere",
        "last mover wins if len(edges) == 1",
        "move edges[1:] if edges",
    ] {
        let question = instance(&format!("{RULES}{extra}"), edges.clone());
        assert!(
            hackenbush(&question, &Budget::unlimited()).is_none(),
            "{extra}"
        );
    }
}

#[test]
fn a_large_bush_gets_its_value_and_its_move() {
    let edges = random_bush(120, 4, &mut fastrand::Rng::with_seed(54));
    let question = instance(RULES, edges);
    let budget = Budget::unlimited().with_fuel(20_000 * MILLION);
    let mut solver = Solver::new(&question.game);
    let answer = solver.solve(&question.parts, &budget).unwrap();
    assert!(matches!(answer.basis, Basis::Conjectured { .. }));
    let after = answer.best_move.unwrap().apply(&question.parts);
    assert_eq!(
        solver.solve(&after, &budget).unwrap().grundy,
        Some(0.into())
    );
}
