//! Enumerates small formulas, keeping one for each vector of values on a sample, and fits them to a target.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use super::Subject;
use crate::budget::Budget;

pub(super) const SAMPLES: usize = 128;
pub(super) type Vector = [i32; SAMPLES];
/// A set of samples.
pub(super) type Mask = u128;

#[derive(Clone, Copy)]
enum Node {
    Atom(usize),
    Unary(usize, u32),
    Binary(usize, u32, u32),
}

/// The text before and after the operand, and the function. `i32::MIN` stands for no value.
type Unary = (&'static str, &'static str, fn(i32) -> i32);
const UNARY: [Unary; 6] = [
    ("", " + 1", |a| a + 1),
    ("", " - 1", |a| a - 1),
    ("abs(", ")", i32::abs),
    ("ctz(", ")", |a| {
        if a == 0 {
            i32::MIN
        } else {
            a.trailing_zeros() as i32
        }
    }),
    ("popcount(", ")", |a| a.abs().count_ones() as i32),
    ("bit_length(", ")", |a| 32 - a.abs().leading_zeros() as i32),
];
/// The first seven do not care about the order of their operands.
const BINARY: [&str; 11] = ["+", "^", "|", "&", "*", "min", "max", "-", "%", "/", ">>"];
/// Each makes a condition of a formula: the text for when it holds, and for when it does not.
const TESTS: [(&str, &str); 5] = [
    (" == 0", " != 0"),
    (" > 0", " <= 0"),
    (" < 0", " >= 0"),
    (" % 2 == 0", " % 2 == 1"),
    (" == 1", " != 1"),
];

fn apply(op: usize, a: &Vector, b: &Vector) -> Option<Vector> {
    fn each(a: &Vector, b: &Vector, op: impl Fn(i32, i32) -> i32) -> Vector {
        std::array::from_fn(|at| op(a[at], b[at]))
    }
    let all = |test: fn(i32) -> bool| b.iter().fold(true, |all, &b| all & test(b));
    // The operands are below 2^24, so the quotient of their doubles rounds down correctly.
    let floor = |a: i32, b: i32| (f64::from(a) / f64::from(b) + 33_554_432.0) as i32 - 33_554_432;
    Some(match op {
        0 => each(a, b, |a, b| a + b),
        1 => each(a, b, |a, b| a ^ b),
        2 => each(a, b, |a, b| a | b),
        3 => each(a, b, |a, b| a & b),
        4 => each(a, b, i32::saturating_mul),
        5 => each(a, b, i32::min),
        6 => each(a, b, i32::max),
        7 => each(a, b, |a, b| a - b),
        8 if all(|b| b > 0) => each(a, b, |a, b| a - floor(a, b) * b),
        9 if all(|b| b > 0) => each(a, b, floor),
        10 if all(|b| (0..31).contains(&b)) => each(a, b, |a, b| a >> b),
        _ => return None,
    })
}

fn mask(test: impl Fn(usize) -> bool) -> Mask {
    let bytes: [u8; SAMPLES] = std::array::from_fn(|at| test(at).into());
    let gather = |eight: &[u8; 8]| {
        (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    Mask::from_le_bytes(std::array::from_fn(|at| {
        gather(&bytes.as_chunks::<8>().0[at])
    }))
}

/// Puts parentheses round anything but a name, a number or a call.
pub(super) fn wrapped(text: &str) -> String {
    let mut depth = 0;
    let is_loose = text.chars().any(|c| {
        depth += i32::from(c == '(' || c == '[') - i32::from(c == ')' || c == ']');
        depth == 0 && c == ' '
    });
    if is_loose {
        format!("({text})")
    } else {
        text.into()
    }
}

/// A formula, a test of it, and whether that test holds or fails on the mask.
type Condition = (Mask, Node, usize, bool);

pub(super) struct Enumerator<'a> {
    subject: Subject,
    target: Vector,
    /// The samples that a formula with exceptions must still fit.
    typical: Mask,
    atoms: Vec<String>,
    kept: Vec<(Node, Vector)>,
    /// Where each size starts in `kept`.
    sizes: Vec<usize>,
    seen: HashMap<u64, u32>,
    hasher: DefaultHashBuilder,
    conditions: Vec<Condition>,
    known_conditions: HashSet<Mask>,
    /// Formulas that equal the target on many samples.
    leaves: Vec<(Mask, Node)>,
    offers: usize,
    judge: &'a mut dyn FnMut(String) -> bool,
}

impl<'a> Enumerator<'a> {
    const KEPT: usize = 40_000;

    pub(super) fn new(
        subject: Subject,
        target: Vector,
        typical: Mask,
        judge: &'a mut dyn FnMut(String) -> bool,
    ) -> Self {
        let (atoms, kept, seen, hasher, conditions, known_conditions, leaves) = Default::default();
        Enumerator {
            subject,
            target,
            typical,
            atoms,
            kept,
            sizes: vec![0, 0],
            seen,
            hasher,
            conditions,
            known_conditions,
            leaves,

            offers: 0,
            judge,
        }
    }

    fn text(&self, node: Node) -> String {
        let of = |id: u32| self.text(self.kept[id as usize].0);
        match node {
            Node::Atom(index) => self.atoms[index].clone(),
            Node::Unary(op @ (0 | 1), a) => wrapped(&of(a)) + UNARY[op].1,
            Node::Unary(op, a) => [UNARY[op].0, &of(a), UNARY[op].1].concat(),
            Node::Binary(3, a, b) if ["1", "3", "7"].contains(&of(b).as_str()) => {
                format!("{} % {}", wrapped(&of(a)), self.kept[b as usize].1[0] + 1)
            }
            Node::Binary(op @ (5 | 6), a, b) => format!("{}({}, {})", BINARY[op], of(a), of(b)),
            Node::Binary(op, a, b) => {
                // A chain of one operator that ignores order needs no parentheses.
                let side = |id: u32| {
                    if matches!(self.kept[id as usize].0, Node::Binary(inner, ..) if inner == op && op < 5)
                    {
                        of(id)
                    } else {
                        wrapped(&of(id))
                    }
                };
                format!("{} {} {}", side(a), BINARY[op], side(b))
            }
        }
    }

    fn condition(&self, &(_, node, test, holds): &Condition) -> String {
        let ending = if holds { TESTS[test].0 } else { TESTS[test].1 };
        let of = |id: u32| {
            // Arithmetic binds tighter than a comparison in every language; bit operators do not in C++.
            let text = self.text(self.kept[id as usize].0);
            if text.contains(['^', '|', '&', '>', '<', '=']) {
                wrapped(&text)
            } else {
                text
            }
        };
        match (node, test) {
            (Node::Binary(7, a, b), 0..=2) | (Node::Binary(1, a, b), 0) => {
                format!("{}{}{}", of(a), ending.trim_end_matches('0'), of(b))
            }
            (_, 0 | 1 | 2 | 4) if !self.text(node).contains(['^', '|', '&', '>', '<', '=']) => {
                self.text(node) + ending
            }
            _ => wrapped(&self.text(node)) + ending,
        }
    }

    fn offer(&mut self, text: String) -> bool {
        self.offers += 1;
        self.offers < 200 && (self.judge)(text)
    }

    /// Takes in one formula, and says whether the search is over.
    fn add(&mut self, node: Node, vector: &Vector, keeps: bool) -> bool {
        let hash = self.hasher.hash_one(vector);
        if vector.iter().fold(false, |large, value| {
            large | (value.unsigned_abs() >= 1 << 24)
        }) || self.seen.contains_key(&hash)
        {
            return false;
        }
        let keeps = keeps && self.kept.len() < Enumerator::KEPT;
        if keeps {
            self.seen.insert(hash, self.kept.len() as u32);
            self.kept.push((node, *vector));
        }
        let lost = mask(|at| self.target[at] == 1);
        if self.subject == Subject::Grundy {
            let fits = mask(|at| vector[at] == self.target[at]);
            if !fits & self.typical == 0 && self.offer(self.text(node)) {
                return true;
            }
            if fits.count_ones() >= 8 && keeps {
                self.leaves.push((fits, node));
            }
            if !keeps {
                return false;
            }
        }
        let masks = [
            mask(|at| vector[at] == 0),
            mask(|at| vector[at] > 0),
            mask(|at| vector[at] < 0),
            mask(|at| vector[at] & 1 == 0),
            mask(|at| vector[at] == 1),
        ];
        for (test, holds) in (0..TESTS.len()).flat_map(|test| [(test, true), (test, false)]) {
            let condition = (
                if holds { masks[test] } else { !masks[test] },
                node,
                test,
                holds,
            );
            let is_pure = self.subject == Subject::Losing
                && condition.0.count_ones() >= 12
                && (condition.0 & lost == 0 || condition.0 & !lost == 0);
            let is_wanted = is_pure
                || self.subject == Subject::Losing && (condition.0 ^ lost) & self.typical == 0;
            if (is_wanted || self.kept.len() < 4000 && keeps)
                && self.known_conditions.insert(condition.0)
            {
                self.conditions.push(condition);
            }
            if is_wanted
                && (condition.0 ^ lost) & self.typical == 0
                && self.offer(self.condition(&condition))
            {
                return true;
            }
        }
        false
    }

    fn add_unary(&mut self, operands: std::ops::Range<u32>) -> bool {
        let mut nodes = operands.flat_map(|a| (0..UNARY.len()).map(move |op| (a, op)));
        nodes.any(|(a, op)| {
            self.add(
                Node::Unary(op, a),
                &self.kept[a as usize].1.map(UNARY[op].2),
                true,
            )
        })
    }

    /// Offers the sum, difference or xor of two kept formulas that equals the target.
    fn meet(&mut self) -> bool {
        (0..self.kept.len() as u32).any(|b| {
            [(0, 7), (7, 0), (1, 1)].into_iter().any(|(op, inverse)| {
                let rest = apply(inverse, &self.target, &self.kept[b as usize].1)
                    .map(|rest| self.hasher.hash_one(rest));
                rest.and_then(|rest| self.seen.get(&rest).copied())
                    .is_some_and(|a| self.offer(self.text(Node::Binary(op, a, b))))
            })
        })
    }

    /// Splits into cases greedily: each takes the condition that settles the most samples that are left.
    fn cases(&self) -> Option<String> {
        let lost = mask(|at| self.target[at] == 1);
        let mut leaves: Vec<(Mask, String)> = vec![(lost, "true".into()), (!lost, "false".into())];
        if self.subject == Subject::Grundy {
            let useful = self.leaves.iter().enumerate().filter(|&(at, leaf)| {
                !self.leaves[..at.min(2000)]
                    .iter()
                    .any(|other| leaf.0 & !other.0 == 0)
            });
            leaves = useful
                .take(300)
                .map(|(_, &(fits, node))| (fits, self.text(node)))
                .collect();
        }
        let mut left = Mask::MAX;
        let mut cases = Vec::new();
        let last = loop {
            if let Some(leaf) = leaves.iter().find(|leaf| left & !leaf.0 == 0) {
                break leaf.1.clone();
            }
            let settles = |(at, condition): (usize, &'_ Condition)| {
                let leaf = leaves
                    .iter()
                    .position(|leaf| condition.0 & left & !leaf.0 == 0)?;
                // A later, longer condition must settle clearly more.
                Some((
                    2 * (condition.0 & left).count_ones() as i32 - (at + 1).ilog2() as i32,
                    std::cmp::Reverse(at),
                    leaf,
                ))
            };
            let (_, at, leaf) = self
                .conditions
                .iter()
                .enumerate()
                .filter(|(_, c)| c.0 & left != 0)
                .filter_map(settles)
                .max()
                .filter(|_| cases.len() < 4)?;
            left &= !self.conditions[at.0].0;
            cases.push((self.conditions[at.0], &leaves[leaf].1));
        };
        Some(
            cases
                .into_iter()
                .rev()
                .fold(last, |rest, (condition, leaf)| {
                    let opposite = self.condition(&(0, condition.1, condition.2, !condition.3));
                    match (leaf.as_str(), rest.as_str()) {
                        ("true", "false") => self.condition(&condition),
                        ("false", "true") => opposite,
                        ("true", _) => format!("{} or {rest}", self.condition(&condition)),
                        ("false", _) if rest.contains(" or ") => format!("{opposite} and ({rest})"),
                        ("false", _) => format!("{opposite} and {rest}"),
                        _ => format!("{leaf} if {} else {rest}", self.condition(&condition)),
                    }
                }),
        )
    }

    /// Tries the formulas of up to `largest` atoms and operators. Says whether the judge took one.
    pub(super) fn run(
        &mut self,
        atoms: Vec<(String, Vector)>,
        largest: usize,
        budget: &Budget,
    ) -> bool {
        for (index, (text, vector)) in atoms.into_iter().enumerate() {
            self.atoms.push(text);
            if self.add(Node::Atom(index), &vector, true) {
                return true;
            }
        }
        for size in 2..=largest {
            self.sizes.push(self.kept.len());
            let of_size =
                |this: &Self, size: usize| this.sizes[size] as u32..this.sizes[size + 1] as u32;
            // Small formulas read best with plain operators. Among large ones, the few unary ones must not be crowded out.
            if size > 3 && self.add_unary(of_size(self, size - 1)) {
                return true;
            }
            for (left, a) in (1..size - 1)
                .flat_map(|left| of_size(self, left).map(move |a| (left, a)))
                .collect::<Vec<_>>()
            {
                for b in of_size(self, size - 1 - left)
                    .take_while(|b| b % 16 > 0 || budget.check().is_ok())
                {
                    for op in if a <= b { 0 } else { 7 }..BINARY.len() {
                        let vector = apply(op, &self.kept[a as usize].1, &self.kept[b as usize].1);
                        if vector
                            .is_some_and(|vector| self.add(Node::Binary(op, a, b), &vector, true))
                        {
                            return true;
                        }
                    }
                }
                if budget.check().is_err() {
                    break;
                }
            }
            if size <= 3 && self.add_unary(of_size(self, size - 1)) {
                return true;
            }
            if size >= largest.min(3)
                && ((self.subject == Subject::Grundy && self.meet())
                    || self
                        .cases()
                        .filter(|_| largest > 3)
                        .is_some_and(|text| self.offer(text)))
            {
                return true;
            }
            if budget.check().is_err() {
                break;
            }
        }
        false
    }
}
