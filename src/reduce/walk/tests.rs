use super::*;
use crate::random_rules::{Plain, pick};

const SPELLINGS: [&str; 4] = [
    "position v, seen: bag = []; move u, seen + [v] for u in adj[v] if u not in seen",
    "position v, seen: list = [v]; move u, [u] + seen for u in adj[v] if not (u in seen) and u != v",
    "position v, seen: bag = []; require v not in seen; move u, seen + [v] for u in adj[v]",
    "position v, seen: bag = [2]; move u, seen + [u] for u in adj[v] if u not in seen",
];

/// Checks the verdict on vertex 0 against plain search, and says whether there was one.
fn is_settled(neighbours: &[Vec<usize>], rules: &str) -> bool {
    let text = format!("param adj = {neighbours:?}; {rules}");
    let game = Game::parse("random", &text).unwrap();
    let position = game.position([0]).unwrap();
    let Some(walk) = Walk::of(&game) else {
        return false;
    };
    let mut plain = Plain::new(&game);
    match walk.solve(&position, &Budget::unlimited()).unwrap() {
        Verdict::Wins(step) => assert_eq!(plain.value(&step.to[0]), 0, "{text}"),
        Verdict::Loses => assert_eq!(plain.value(&position), 0, "{text}"),
        Verdict::Silent => return false,
    }
    true
}

fn random_graph(random: &mut fastrand::Rng) -> Vec<Vec<usize>> {
    let count = random.usize(2..12);
    let mut neighbours = vec![Vec::new(); count];
    for _ in 0..random.usize(count..2 * count) {
        let ends = [(); 2].map(|()| random.usize(..count));
        if ends[0] != ends[1] {
            neighbours[ends[0]].push(ends[1]);
            neighbours[ends[1]].push(ends[0]);
        }
    }
    neighbours
}

#[test]
fn a_matching_settles_every_undirected_walk() {
    let mut random = fastrand::Rng::with_seed(51);
    for _ in 0..600 {
        let rules = pick(&mut random, &SPELLINGS);
        assert!(is_settled(&random_graph(&mut random), rules), "{rules}");
    }
}

#[test]
fn a_one_way_edge_or_a_loop_gets_no_wrong_verdict() {
    let mut random = fastrand::Rng::with_seed(52);
    let mut silent = 0;
    for _ in 0..300 {
        let mut neighbours = random_graph(&mut random);
        let [from, to] = [(); 2].map(|()| random.usize(..neighbours.len()));
        neighbours[from].push(to);
        silent += usize::from(!is_settled(&neighbours, pick(&mut random, &SPELLINGS)));
    }
    assert!(silent > 50, "{silent}");
}

#[test]
fn near_misses_are_left_to_search() {
    let ring = [vec![1, 4], vec![0, 2], vec![1, 3], vec![2, 4], vec![3, 0]];
    let plain = SPELLINGS[0];
    for rules in [
        &format!("{plain}; misere"),
        &format!("{plain}; last mover wins if v == 3"),
        &format!("{plain} and len(seen) < 2"),
        &format!("{plain} and u + 1 not in seen"),
        "position v, seen: bag = []; move u, seen + [v] score 1 for u in adj[v] if u not in seen",
        "position v, seen: bag = []; move u, seen + [u / 2] for u in adj[v] if u / 2 not in seen",
        "position v, n = 3, seen: bag = []; move u, n - 1, seen + [v] for u in adj[v] if u not in seen",
    ] {
        assert!(!is_settled(&ring, rules), "{rules}");
    }
}
