use fastrand::Rng;
use hashbrown::HashMap;

use super::*;

/// Games as they are drawn, each the place of its options. The first four are the heaps of 0 to 3.
struct Trees {
    options: Vec<Vec<usize>>,
    values: HashMap<(Vec<usize>, u32), u32>,
}

const NORMAL: u32 = 0;
const MISERE: u32 = 1;

impl Trees {
    fn drawn(random: &mut Rng) -> Trees {
        let mut options = Vec::from_iter((0..4).map(|heap| Vec::from_iter(0..heap)));
        for earlier in 4..24 {
            options.push(
                (0..random.usize(1..5))
                    .map(|_| random.usize(..earlier))
                    .collect(),
            );
        }
        Trees {
            options,
            values: HashMap::new(),
        }
    }

    /// The Grundy value of a sum, where one with no move has the value `end`.
    fn value(&mut self, mut sum: Vec<usize>, end: u32) -> u32 {
        sum.sort_unstable();
        if let Some(&value) = self.values.get(&(sum.clone(), end)) {
            return value;
        }
        let mut values = Vec::new();
        for (place, &game) in sum.iter().enumerate() {
            for option in self.options[game].clone() {
                let mut after = sum.clone();
                after[place] = option;
                values.push(self.value(after, end));
            }
        }
        let value = if values.is_empty() {
            end
        } else {
            genus::mex(values.into_iter())
        };
        self.values.insert((sum, end), value);
        value
    }
}

#[test]
fn reduced_forms_play_like_the_games_that_they_stand_for() {
    let mut wild = 0;
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut trees = Trees::drawn(random);
        let mut store = ReducedForms::new(&Budget::unlimited());
        let mut forms = Vec::new();
        for options in &trees.options {
            let mut options = Vec::from_iter(options.iter().map(|&own| forms[own]));
            forms.push(store.of_options([&mut options, &mut []]).unwrap());
        }
        for _ in 0..30 {
            let sum = Vec::from_iter((0..random.usize(1..4)).map(|_| random.usize(..forms.len())));
            let total = store
                .total(&Vec::from_iter(sum.iter().map(|&game| forms[game])))
                .unwrap();
            assert_eq!(
                store.wins(total),
                Ok(trees.value(sum.clone(), MISERE) > 0),
                "{seed} {sum:?}"
            );
            let genus = store.genus(total).unwrap();
            assert_eq!(genus.grundy(), u64::from(trees.value(sum.clone(), NORMAL)));
            for heaps in 0..5 {
                let beside = [sum.clone(), vec![2; heaps]].concat();
                assert_eq!(
                    genus.beside(heaps),
                    trees.value(beside, MISERE),
                    "{seed} {sum:?} {genus}"
                );
            }
            wild += usize::from(!genus.is_tame());
        }
    }
    assert!((300..1500).contains(&wild), "{wild}");
}
