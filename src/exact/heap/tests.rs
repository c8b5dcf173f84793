use super::*;
use crate::form::{Split, Take};

fn naive(rules: &HeapRules, end: usize) -> Vec<u32> {
    let mut values = vec![0; rules.smallest];
    for n in rules.smallest..end {
        let mut seen = vec![false; 4096];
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
        for vectors in Vectors::all() {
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

/// Codes whose classes are found early, late or never, with values in one word and in many.
fn long_games() -> [(HeapRules, usize); 7] {
    let of =
        |game: &crate::Game, end| (HeapRules::of(game, end, &Budget::unlimited()).unwrap(), end);
    let named = |name, end| of(&crate::Game::named(name).unwrap(), end);
    let gapped = "position n; move n - k for k in 1..1500 if k % 150 != 0";
    [
        named("0.106", 9000),
        named("0.104", 9000),
        named("0.6", 22_000),
        named("0.007", 17_000),
        named("grundy", 12_000),
        named("subtract-a-square", 200_000),
        of(&crate::Game::parse("game", gapped).unwrap(), 9000),
    ]
}

#[test]
fn long_tables_agree_with_the_definition_for_any_instruction_set_and_threads() {
    for (rules, end) in long_games() {
        let expected = naive(&rules, end);
        for (vectors, threads) in Vectors::all().flat_map(|own| [(own, 1), (own, 2)]) {
            let mut heaps = Heaps::new(rules.clone(), vectors);
            let budget = Budget::unlimited().with_threads(threads);
            heaps.extend(end, &budget).unwrap();
            let wrong = (0..end).find(|&heap| heaps.get(heap) != expected[heap]);
            assert_eq!(wrong, None, "{vectors:?} {threads} {:?}", rules.splits);
        }
    }
}

#[test]
fn marking_and_sifting_find_what_a_plain_loop_does() {
    use vector::{Sets, Sieve, Source};
    let mut random = fastrand::Rng::with_seed(7);
    for vectors in Vectors::all().flat_map(|own| [own; 60]) {
        let width = *random
            .choice(&[16, 32, 64, 96, 128, 160, 192, 224, 512, 1056])
            .unwrap();
        let start = random.usize(0..2) * usize::next_power_of_two(width).max(32);
        let words = (start + width).div_ceil(64);
        let ceiling = (start + width).next_power_of_two() as u16;
        let codes = Vec::from_iter((0..700).map(|_| random.u16(..ceiling)));
        let sources = Vec::from_iter((0..random.usize(1..300)).map(|_| Source {
            offset: random.u32(128..700),
            xor: random.u16(..ceiling),
        }));
        let mut bits = vec![0; 128 * words];
        let mut sets = Sets {
            first_heap: 700,
            words,
            bits: &mut bits,
        };
        let window = start..start + width;
        let bytes = Vec::from_iter(codes.iter().map(|&code| code as u8));
        match ceiling <= 256 && random.bool() {
            true => vectors.mark(&bytes, &sources, window.clone(), &mut sets, &mut Vec::new()),
            false => vectors.mark(&codes, &sources, window.clone(), &mut sets, &mut Vec::new()),
        }
        for (heap, set) in (700..).zip(bits.chunks(words)) {
            let mut expected = vec![0; words];
            let given = sources
                .iter()
                .map(|own| codes[heap - own.offset as usize] ^ own.xor);
            for code in given.map(usize::from).filter(|code| window.contains(code)) {
                rest::insert(&mut expected, code);
            }
            assert_eq!(set, expected, "{vectors:?} {window:?}");
        }
        let count = random.usize(..700);
        let (front, back) = (&codes[..count], &codes[700 - count..]);
        let base = random.usize(0..2) * 1024;
        let mut missing: Sieve = std::array::from_fn(|_| random.u64(..));
        let mut expected = missing;
        let mut pairs = front.iter().zip(back.iter().rev()).map(|(a, b)| a ^ b);
        for code in pairs
            .clone()
            .map(|code| usize::from(code) ^ base)
            .filter(|&own| own < 1024)
        {
            expected[code / 64] &= !(1 << (code % 64));
        }
        vectors.sift(front, back, base, &mut missing);
        assert_eq!(missing, expected, "{vectors:?}");
        let sought = random.u16(..ceiling);
        assert_eq!(
            vectors.has_pair(front, back, sought),
            pairs.any(|own| own == sought)
        );
    }
}
