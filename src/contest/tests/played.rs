//! What `output` may read of play, against its definition, on random games with every kind of ending.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Detail, Judge, budget, problem};
use crate::random_rules::{Grammar, pick};
use crate::reduce::Twin;
use crate::rules::{Evaluator, Finish};
use crate::{Budget, Game, Means, Outcome, Position, Solver};

/// Rules on `a` and `b` that always end. `!` is where a move may score.
pub(super) fn random_rules(random: &mut Rng, scores: bool) -> String {
    let moves = [
        "move a - 1 - ?, b !",
        "move a, b - k ! for k in 1..min(b, 2)",
        "move a - 1, b ! again if (a + b) % 3 == ? % 3",
        "move a / 2, b ! if a > 0 and left",
        "move a, b - 1 ! again if right and b % 2 == 1",
        "move b, a - 1 !",
        "split (a - 2, 0), (0, b - 1) !",
    ];
    let endings = [
        "draw if a == ? and b < 2",
        "left wins if a + b == ?",
        "right wins if b == 1 + ?",
        "last mover wins if a == b",
        "last mover loses if a == ?",
        "misere",
        "",
        "",
    ];
    let payoffs = ["payoff a - 2 * b + ?", "payoff ?", ""];
    let mut lines = vec!["position a, b".to_owned()];
    let points = if scores { "score (a - b + ?) % 3" } else { "" };
    lines.extend(
        (0..random.usize(2..4))
            .map(|_| pick(random, &moves).replace('!', points))
            .collect::<Vec<_>>(),
    );
    lines.push(pick(random, if scores { &payoffs } else { &endings }).to_owned());
    lines.push(pick(random, if scores { &[""] } else { &endings[..5] }).to_owned());
    let grammar = Grammar {
        integers: &[],
        lists: &[],
        texts: &[],
        names: &[],
    };
    grammar.expand(&lines.join("\n"), 0, random)
}

/// For the player to move. Without points the lead is the sign of the outcome.
#[derive(Clone, Copy, Debug, Default)]
struct Worth {
    lead: i64,
    total: i64,
    length: i64,
    winning: usize,
}

fn worth(game: &Game, parts: &[Position], left: bool, again: bool) -> Worth {
    let rules = game.rules();
    let unlimited = Budget::unlimited();
    let mut evaluator = Evaluator::new(game, &unlimited);
    evaluator.left = left;
    let sign = |is_ours: bool| if is_ours { 1 } else { -1 };
    if let Some(line) = parts
        .iter()
        .filter_map(|part| evaluator.ending(part).unwrap())
        .min()
    {
        let lead = match rules.endings[line].finish {
            Finish::Draw => 0,
            Finish::LastMoverWins => sign(again),
            Finish::LastMoverLoses => sign(!again),
            Finish::LeftWins => sign(left),
            Finish::RightWins => sign(!left),
        };
        return Worth {
            lead,
            ..Worth::default()
        };
    }
    let mut options = Vec::new();
    let mut winning = BTreeSet::new();
    for (place, part) in parts.iter().enumerate() {
        for mut step in evaluator.list_moves(part, usize::MAX).unwrap().unwrap() {
            let again = rules.moves[step.rule].is_again;
            let later = worth(
                game,
                &[&parts[..place], &step.to, &parts[place + 1..]].concat(),
                left == again,
                again,
            );
            let points = step.score.as_i64().unwrap();
            let lead = points + sign(again) * later.lead;
            let total = points
                + if again {
                    later.total
                } else {
                    later.total - later.lead
                };
            options.push((
                lead,
                total,
                if lead > 0 {
                    -later.length
                } else {
                    later.length
                },
            ));
            step.to.sort();
            winning.extend((lead > 0).then_some((place, step.to)));
        }
    }
    let Some((lead, total, length)) = options.into_iter().max() else {
        let payoff: i64 = parts
            .iter()
            .map(|part| evaluator.payoff(part).unwrap().as_i64().unwrap())
            .sum();
        let lead = if rules.scores() {
            sign(left) * payoff
        } else {
            sign(rules.misere.is_some())
        };
        return Worth {
            lead,
            total: if left && rules.scores() { lead } else { 0 },
            ..Worth::default()
        };
    };
    Worth {
        lead,
        total,
        length: length.abs() + 1,
        winning: winning.len(),
    }
}

#[test]
fn the_judge_gives_what_the_definitions_do() {
    let mut random = Rng::with_seed(1);
    for round in 0..240 {
        let scores = round % 3 == 0;
        let output = if scores {
            "[score, total, winning]"
        } else {
            "[wins - loses, 0 if draws else length, winning]"
        };
        let rules = format!(
            "{}\ninput until eof: n / parts[n]\noutput {output}",
            random_rules(&mut random, scores)
        );
        let mut judge = Judge::new(&problem(&rules));
        let game = judge.problem.game.clone();
        for count in [1, 1, 1, 1, 2, 2] {
            let fields =
                Vec::from_iter((0..count).map(|_| [(); 2].map(|()| random.i64(0..=4 / count))));
            let parts = Vec::from_iter(fields.iter().map(|&own| game.position(own).unwrap()));
            let right = worth(&game, &parts, true, false);
            let middle = if scores {
                right.total
            } else {
                right.length * right.lead.abs()
            };
            let input = format!("{count} {}", crate::rules::joined(fields.concat(), " "));
            let output = judge.judge(&input, Detail::Output, &budget).unwrap().output;
            assert_eq!(
                output,
                format!("{} {middle} {}\n", right.lead, right.winning),
                "{rules}\n{input}"
            );
        }
    }
}

#[test]
fn the_basic_twin_has_the_same_outcomes_and_scores() {
    let mut random = Rng::with_seed(2);
    let mut twins = 0;
    for round in 0..300 {
        let rules = random_rules(&mut random, round % 3 == 0);
        let game = Game::parse("random", &rules).unwrap();
        let Some(twin) = Twin::of(&game) else {
            continue;
        };
        twins += usize::from(!game.rules().is_basic());
        let mut solver = Solver::new(&twin.game);
        solver.set_means(Means::Search);
        for _ in 0..8 {
            let position = game.position([random.i64(0..5), random.i64(0..5)]).unwrap();
            let lead = worth(&game, std::slice::from_ref(&position), true, false).lead;
            let answer = solver
                .solve(&[twin.position(&position)], &budget())
                .unwrap();
            assert_eq!(
                answer.outcome,
                Outcome::of_score(&lead.into()),
                "{rules}\n{position}"
            );
            assert!(
                answer.score.is_none_or(|score| score == lead.into()),
                "{rules}\n{position}"
            );
        }
    }
    assert!(twins > 80, "{twins}");
}
