use super::ramp::Ramp;
use super::{Halt, StretchSearch};
use crate::random_rules::{Grammar, Plain, pick};
use crate::{Budget, Game, Outcome, Position};

const GRAMMAR: Grammar<'static> = Grammar {
    integers: &[
        "n",
        "~",
        "# + ?",
        "# - 7 * ?",
        "# / (1 + ?)",
        "# % (9 + ?)",
        "? * #",
        "# + #",
        "# - #",
        "min(#, #)",
        "max(#, #)",
        "abs(#)",
        "# if # < # else #",
        "# * s",
        "bit_length(abs(#))",
    ],
    lists: &[],
    texts: &[],
    names: &["n", "s", "11", "40"],
};

const MOVES: [&str; 12] = [
    "move n - k, s for k in 3 + ?..9 + ?",
    "move t, s for t in max(#, 0)..min(#, n - 1)",
    "move t, s - 1 for t in max(#, 0)..min(#, 90)",
    "move n / k, s for k in 2..2 + ? if n > 0",
    "move min(#, n - 1), s if # > #",
    "move min(#, 90), s - 1",
    "move n - k, 2 - s for k in [5, 9, 12] if # != #",
    "move t, s for t in [n / 2, n - 8] if t < n",
    "move n - k, s for k in 1..9 let m = # if m % 20 < 15 and k > ?",
    "move n - 7, abs(#) % 3 if n not in [13, 30, 31]",
    "move n, s if # <= # <= #",
    "move n - k, s for k in (2 if left else 4)..7",
];

const EXTRAS: [&str; 8] = [
    "",
    "",
    "misere",
    "last mover wins if n < 3 * ?",
    "last mover loses if # in 3..9",
    "last mover loses if # == # or n in [20, 22]; misere",
    "require not (20 < n < 22 + ?)",
    "require n != 10 * ? + 1; misere",
];

#[test]
fn stretches_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(61);
    let budget = Budget::unlimited();
    let mut outcomes = Vec::new();
    for _ in 0..250 {
        let mut lines = vec!["position n, s", pick(&mut random, &EXTRAS)];
        for _ in 0..random.usize(1..4) {
            lines.push(pick(&mut random, &MOVES));
        }
        let text = GRAMMAR.expand(&lines.join("\n"), 2, &mut random);
        let game = Game::parse("random", &text).unwrap();
        let plain = Plain::new(&game);
        // One search answers all the questions, so a stretch that is too long gives a wrong answer.
        let mut search = StretchSearch::all_of(&game).remove(0);
        for _ in 0..8 {
            let position = game.position([random.i64(40..90), 2]);
            let Ok(position) = position else { continue };
            let expected = plain.outcomes(std::slice::from_ref(&position));
            for ((parts, left), outcome) in expected.iter().step_by(3) {
                let Ok((found, reply)) = search.solve(&parts[0], *left, &budget) else {
                    continue;
                };
                assert_eq!(found, *outcome, "{text} at {}", parts[0]);
                outcomes.push(found);
                let Some(reply) = reply else { continue };
                let options = plain.options(parts, *left).unwrap();
                let after = vec![reply];
                assert!(options.iter().any(|(to, _)| *to == after), "{text}");
                assert_eq!(expected[&(after, !left)], found.reversed(), "{text}");
            }
        }
    }
    for outcome in [Outcome::First, Outcome::Second, Outcome::Draw] {
        let count = outcomes.iter().filter(|own| **own == outcome).count();
        assert!(count > 500, "{outcome:?}: {count}");
    }
}

#[test]
fn a_ramp_keeps_its_value_in_just_the_room_that_it_gives() {
    let mut random = fastrand::Rng::with_seed(62);
    for _ in 0..2000 {
        let at = random.i128(-50..50);
        let [factor, offset] = [(); 2].map(|()| random.i128(1..7) * [-1, 1][random.usize(..2)]);
        let [first, second] = [(); 2].map(|()| random.i128(1..9));
        let plain = |x: i128| (-(factor * x + offset).div_euclid(first)).div_euclid(second);
        let line = Ramp::axis(at).unwrap().times(factor).unwrap();
        let line = line.plus(Ramp::level(offset).unwrap()).unwrap();
        let ramp = line.divided(first).unwrap().negated();
        let ramp = ramp.divided(second).unwrap();
        let room = ramp.stays();
        assert_eq!(ramp.value, plain(at));
        assert_eq!(plain(at - room.below), plain(at));
        assert_eq!(plain(at + room.above), plain(at));
        assert_ne!(plain(at - room.below - 1), plain(at));
        assert_ne!(plain(at + room.above + 1), plain(at));
    }
}

fn solved(rules: &str, fields: &[i64]) -> Result<Outcome, Halt> {
    let game = Game::parse("game", rules).unwrap();
    let budget = Budget::unlimited().with_fuel(200_000_000);
    let mut search = StretchSearch::all_of(&game).remove(0);
    let (outcome, _) = search.solve(&Position::of_numbers(fields), true, &budget)?;
    Ok(outcome)
}

#[test]
fn a_race_by_multiplying_is_settled_at_any_size() {
    // The first player wins for targets in (18^k, 9 × 18^k], and loses up to the next power.
    let power = 18_i64.pow(13);
    for (target, outcome) in [
        (power, Outcome::Second),
        (power + 1, Outcome::First),
        (9 * power, Outcome::First),
        (9 * power + 1, Outcome::Second),
    ] {
        let rules =
            format!("position x; move x * k for k in 2..9; last mover wins if x >= {target}");
        assert_eq!(solved(&rules, &[1]).unwrap(), outcome, "{target}");
    }
}

#[test]
fn cycles_and_short_stretches_are_left_to_other_methods() {
    for rules in [
        "position n; move n + 1 if n % 2 == 0; move n - 1",
        "position n; move n - 1",
        "position n; move n - k * k for k in 1..isqrt(n)",
    ] {
        let result = solved(rules, &[1 << 50]);
        assert!(matches!(result, Err(Halt::Unfit)), "{rules}: {result:?}");
    }
}
