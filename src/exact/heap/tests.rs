use super::*;
use crate::form::Take;

fn naive(rules: &HeapRules, end: usize) -> Vec<u32> {
    let mut values = vec![0; rules.smallest];
    for n in rules.smallest..end {
        let mut seen = vec![false; 4 * end];
        seen[0] = rules.clears.contains(&n);
        rules
            .takes
            .iter()
            .filter(|take| n >= take.from)
            .for_each(|take| seen[values[n - take.count] as usize] = true);
        for split in rules
            .splits
            .iter()
            .filter(|split| n >= split.from.max(split.count))
        {
            let total = n - split.count;
            for a in (split.least..=total / 2).filter(|a| !split.unequal || 2 * a != total) {
                seen[(values[a] ^ values[total - a]) as usize] = true;
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u32);
    }
    values
}

#[test]
fn every_instruction_set_agrees_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..120 {
        let mut rules = HeapRules {
            smallest: random.usize(0..2),
            ..HeapRules::default()
        };
        for _ in 0..if round % 10 == 0 {
            1500
        } else {
            random.usize(0..4)
        } {
            let count = random.usize(1..if round % 5 == 0 { 900 } else { 5 });
            rules.takes.push(Take {
                count,
                from: count + rules.smallest + random.usize(0..3),
            });
        }
        for _ in 0..random.usize(0..3) {
            let count = random.usize(0..4);
            let least = random.usize(1..3);
            let from = random.usize(0..9);
            rules.splits.push(Split {
                count,
                least,
                from,
                unequal: random.u8(0..4) == 0,
            });
        }
        rules.clears.push(random.usize(1..5));
        let expected = naive(&rules, 3000);
        for vectors in [Vectors::Portable, Vectors::best()] {
            let mut heaps = Heaps::new(rules.clone(), vectors);
            [77, 1000, 3000]
                .into_iter()
                .for_each(|end| heaps.extend(end, &Budget::unlimited()).unwrap());
            assert!(
                (0..3000).all(|n| heaps.get(n) == expected[n]),
                "{vectors:?} {rules:?}"
            );
        }
    }
}
