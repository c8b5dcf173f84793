//! Makes the tests of a pool from its numbers.

use super::{Entry, Id, Node, Number, Pool, far_bits, far_number, hash};
use crate::learn::feature::{Datum, Operation, compare};
use crate::learn::mask::{Mask, SAMPLES};
use crate::learn::vocabulary::Int;
use crate::learn::vocabulary::numbers::{Column, PREDICATES};
use crate::rules::Cmp;

impl Pool<'_> {
    fn add_test(&mut self, mask: Mask, far: u8, cost: u8, operation: Operation, operands: &[Id]) {
        let all_far = ((1_u16 << self.ground.far.len()) - 1) as u8;
        let key = if mask.has(0) {
            (!mask, far ^ all_far)
        } else {
            (mask, far)
        };
        if key.0.is_empty() || !self.seen_tests.insert(hash(key)) {
            return;
        }
        let bits = if let Operation::Among { modulus, .. } = operation {
            f32::from(modulus) / 3.0
        } else {
            0.0
        };
        let id = self.push(Node::Applied(operation, operands.to_vec()));
        self.tests.push(Entry {
            mask,
            bits: bits + self.surplus,
            id,
            far,
            cost,
        });
    }

    pub(super) fn test_number(&mut self, id: Id, column: &Column, far: &[Option<Datum>]) {
        let room = (self.depth.cost + 1).saturating_sub(self.cost).max(1);
        // Where a formula is sought, a costly number is wanted as that formula, and not as a test.
        let room = if self.ground.wants_formula {
            room.saturating_sub(3)
        } else {
            room
        };
        for predicate in PREDICATES.iter().filter(|predicate| predicate.cost <= room) {
            self.budget.count(400);
            let far = far_bits(
                far.iter()
                    .map(|datum| far_number(datum).map(predicate.holds)),
            );
            self.add_test(
                (predicate.mask)(column),
                far,
                self.cost + predicate.cost,
                Operation::Is(predicate),
                &[id],
            );
        }
        if self.cost <= 4 && !self.ground.wants_formula {
            (5..=40).for_each(|modulus| self.test_residues(id, column, far, modulus));
        }
    }

    /// Tests for the remainders at which each class of the targets occurs.
    fn test_residues(&mut self, id: Id, column: &Column, far: &[Option<Datum>], modulus: u8) {
        self.budget.count(4000);
        let remainders = column.map(|value| value.rem_euclid(modulus.into()));
        let all = (1 << modulus) - 1;
        let met = remainders
            .iter()
            .fold(0_u64, |met, remainder| met | 1 << remainder);
        let is_long = column
            .iter()
            .filter(|value| value.unsigned_abs() >= 2 * u64::from(modulus))
            .count()
            > SAMPLES / 16;
        for class in [1, 0].into_iter().filter(|_| met == all && is_long) {
            let own = (0..SAMPLES).filter(|&sample| self.ground.targets[sample] == class);
            let residues = own.fold(0_u64, |residues, sample| residues | 1 << remainders[sample]);
            let residues = if 2 * residues.count_ones() > modulus.into() {
                residues ^ all
            } else {
                residues
            };
            let operation = Operation::Among { modulus, residues };
            let holds = |number: Int| residues >> number.rem_euclid(modulus.into()) & 1 == 1;
            let far = far_bits(far.iter().map(|datum| far_number(datum).map(holds)));
            let mask = Mask::of(|sample| residues >> remainders[sample] & 1 == 1);
            self.add_test(mask, far, self.cost + 4 + modulus / 8, operation, &[id]);
        }
    }

    /// Adds the tests that compare two numbers.
    pub(in crate::learn) fn compare(&mut self, first: &Number, second: &Number) {
        self.budget.count(1000);
        let [a, b] = [&*first.column, &*second.column];
        let masks = [
            (Cmp::Eq, Mask::of(|sample| a[sample] == b[sample])),
            (Cmp::Gt, Mask::of(|sample| a[sample] > b[sample])),
            (Cmp::Lt, Mask::of(|sample| a[sample] < b[sample])),
        ];
        for (comparison, mask) in masks {
            let holds = |(a, b)| Some(compare(comparison, far_number(a)?, far_number(b)?));
            let far = far_bits(first.far.iter().zip(&second.far).map(holds));
            self.add_test(
                mask,
                far,
                self.cost + 1,
                Operation::Compare(comparison),
                &[first.id, second.id],
            );
        }
    }
}
