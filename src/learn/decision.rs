//! A learned decision tree as a law, with what its examples leave in doubt.
//!
//! A tree that fits every example may still be wrong about a question that differs from them in
//! some way. Four such ways are looked for: another tree that fits them too; a rival that is nearly as plain as one of its tests or
//! values and differs only at the question; a plain property that the question has and no example
//! of its leaf had; and a leaf that few examples reached.

use std::sync::Arc;

use super::feature::{Datum, Feature, Operation, Reader};
use super::mask::Mask;
use super::pool::{Entry, Pool};
use super::tree::Tree;
use super::vocabulary::Int;
use super::vocabulary::lists::balanced;
use super::vocabulary::sources::Source;
use super::wording::Dialect;
use crate::arrange::Arrange;
use crate::budget::Budget;
use crate::pattern::{Instance, LawWords, Phrase, Procedure, Recipe, Subject};
use crate::rules::{Cmp, Expr, Game, Value};

/// A rival may take this many more bits than what it rivals.
const RIVAL_BITS: f32 = 3.0;
const RIVALS: usize = 16;
/// How many of the cheapest tests count as plain properties.
const PLAIN_TESTS: usize = 200;

/// A test, and which way it came out.
type Outcome = (Arc<Feature>, bool);

#[derive(Clone)]
pub(super) enum Branch {
    Leaf {
        value: Arc<Feature>,
        rivals: Vec<Arc<Feature>>,
        /// The plain tests that came out one way at all its samples.
        usual: Vec<Outcome>,
    },
    Split {
        test: Arc<Feature>,
        /// Each with the way that it came out where the test held.
        rivals: Vec<Outcome>,
        arms: Box<[Branch; 2]>,
    },
}

/// A way in which an instance may be unlike the examples.
#[derive(Clone, Copy)]
enum Oddity<'a> {
    /// This tree gives it another value.
    Contrary(&'a Branch),
    Rival(usize),
    Unusual(usize),
    /// It reaches this leaf at all.
    Reaches,
}

/// An oddity at one branch of the tree.
#[derive(Clone, Copy)]
pub(super) struct Doubt<'a> {
    branch: &'a Branch,
    oddity: Oddity<'a>,
}

#[derive(Clone)]
pub(super) struct Decision {
    pub(super) root: Branch,
    /// Other trees that fitted its samples.
    pub(super) contraries: Vec<Branch>,
    pub(super) subject: Subject,
    /// A short law is believed even of what its examples were too small to show.
    pub(super) is_short: bool,
    /// Instances at which it is known to be right.
    pub(super) witnesses: Arc<Vec<Instance>>,
}

/// What the leaves of a tree stand for.
pub(super) enum Leaves<'a> {
    Classes(&'a [i64]),
    Formulas,
}

fn constant(number: i64) -> Arc<Feature> {
    Arc::new(Feature::Source(Source::Formula(number.into())))
}

impl Branch {
    /// The tree over the features of a pool, with the rivals on the samples that reach each branch.
    pub(super) fn of(
        tree: &Tree,
        samples: Mask,
        leaves: &Leaves<'_>,
        pool: &mut Pool<'_>,
    ) -> Branch {
        // Which way a test came out at all of these samples, if it came out one way.
        let way = |mask: Mask| match mask & samples {
            held if held == samples => Some(true),
            held => held.is_empty().then_some(false),
        };
        match tree {
            Tree::Leaf(leaf) => {
                let plain = pool.tests.iter().take(PLAIN_TESTS);
                let usual: Vec<_> = plain
                    .filter_map(|test| Some((test.id, way(test.mask)?)))
                    .collect();
                let usual = usual
                    .into_iter()
                    .map(|(id, way)| (pool.feature(id), way))
                    .collect();
                if let Leaves::Classes(classes) = leaves {
                    return Branch::Leaf {
                        value: constant(classes[*leaf]),
                        rivals: Vec::new(),
                        usual,
                    };
                }
                let own = pool.leaves[*leaf];
                let is_rival = |other: &&Entry| {
                    other.id != own.id
                        && other.bits <= own.bits + RIVAL_BITS
                        && samples.is_within(other.mask)
                };
                let rivals: Vec<_> = pool
                    .leaves
                    .iter()
                    .filter(is_rival)
                    .take(RIVALS)
                    .map(|other| other.id)
                    .collect();
                let rivals = rivals.into_iter().map(|id| pool.feature(id)).collect();
                Branch::Leaf {
                    value: pool.feature(own.id),
                    rivals,
                    usual,
                }
            }
            Tree::Split(test, arms) => {
                let own = pool.tests[*test];
                let near = pool
                    .tests
                    .iter()
                    .take((own.bits + RIVAL_BITS - 1.0).exp2() as usize);
                let alike = near
                    .filter(|other| other.id != own.id)
                    .filter_map(|other| Some((other, !way(other.mask ^ own.mask)?)));
                let mut rivals: Vec<_> = alike
                    .map(|(other, way)| (other.id, way, (other.far ^ own.far) & 1 == u8::from(way)))
                    .collect();
                // Those that differ at the question come first.
                rivals.arrange_by(|rival| !rival.2);
                let rivals = rivals
                    .into_iter()
                    .take(RIVALS)
                    .map(|(id, way, _)| (pool.feature(id), way))
                    .collect();
                let holds = Branch::of(&arms[0], samples & own.mask, leaves, pool);
                let fails = Branch::of(&arms[1], samples & !own.mask, leaves, pool);
                Branch::Split {
                    test: pool.feature(own.id),
                    rivals,
                    arms: Box::new([holds, fails]),
                }
            }
        }
    }

    /// The branches from this one down to the instance's leaf.
    fn path<'a>(&'a self, reader: &mut Reader<'a>) -> Option<Vec<&'a Branch>> {
        let mut path = vec![self];
        while let Branch::Split { test, arms, .. } = path[path.len() - 1] {
            path.push(&arms[usize::from(!reader.holds(test)?)]);
        }
        Some(path)
    }

    pub(super) fn value<'a>(&'a self, reader: &mut Reader<'a>) -> Option<Int> {
        match self {
            Branch::Leaf { value, .. } => reader.number(value),
            Branch::Split { test, arms, .. } => {
                arms[usize::from(!reader.holds(test)?)].value(reader)
            }
        }
    }

    fn features(&self) -> Vec<&Feature> {
        match self {
            Branch::Leaf { value, .. } => value.parts(),
            Branch::Split { test, arms, .. } => {
                [test.parts(), arms[0].features(), arms[1].features()].concat()
            }
        }
    }

    fn class(&self) -> Option<i64> {
        match self {
            Branch::Leaf { value, .. } => value.expr()?.number(),
            Branch::Split { .. } => None,
        }
    }

    /// The test of a split between two classes, and whether the class 1 is where it holds.
    fn only_test(&self) -> Option<(&Arc<Feature>, bool)> {
        let Branch::Split { test, arms, .. } = self else {
            return None;
        };
        Some((test, arms[0].class()? == 1)).filter(|_| arms[1].class().is_some())
    }

    /// Says where a tree of the classes 1 and 0 gives 1, in formulas or in words.
    fn condition<T>(&self, say: &impl Say<T>) -> Option<T> {
        let Branch::Split { test, arms, .. } = self else {
            return None;
        };
        let [holds, fails] = &**arms;
        match (
            holds.class(),
            fails.class(),
            holds.only_test(),
            fails.only_test(),
        ) {
            (Some(class), Some(_), ..) => say.test(test, class == 1),
            (Some(1), ..) => Some(say.or(say.test(test, true)?, fails.condition(say)?)),
            (_, Some(1), ..) => Some(say.or(say.test(test, false)?, holds.condition(say)?)),
            (Some(_), ..) => say.both(test, false, fails),
            (_, Some(_), ..) => say.both(test, true, holds),
            (.., Some((inner, way)), Some((other, other_way)))
                if Arc::ptr_eq(inner, other) && way != other_way =>
            {
                Some(say.same(say.test(test, true)?, say.test(inner, way)?))
            }
            _ => Some(say.choice(
                say.test(test, true)?,
                holds.condition(say)?,
                fails.condition(say)?,
            )),
        }
    }

    /// Says what a tree gives.
    fn choice<T>(&self, say: &impl Say<T>) -> Option<T> {
        match self {
            Branch::Leaf { value, .. } => say.value(value),
            Branch::Split { test, arms, .. } => {
                // The arm that is a leaf reads best first.
                let holds = matches!(arms[0], Branch::Leaf { .. })
                    || matches!(arms[1], Branch::Split { .. });
                let [first, second] = [!holds, holds].map(|arm| arms[usize::from(arm)].choice(say));
                Some(say.choice(say.test(test, holds)?, first?, second?))
            }
        }
    }
}

/// One way to tell a tree.
trait Say<T>: Sized {
    fn value(&self, value: &Feature) -> Option<T>;
    fn test(&self, test: &Feature, holds: bool) -> Option<T>;
    fn or(&self, first: T, second: T) -> T;
    fn same(&self, first: T, second: T) -> T;
    fn choice(&self, condition: T, then: T, otherwise: T) -> T;
    /// The test comes out this way, and the rest of the tree gives 1.
    fn both(&self, test: &Feature, holds: bool, rest: &Branch) -> Option<T>;
}

struct InFormulas(Dialect);

impl Say<Expr> for InFormulas {
    fn value(&self, value: &Feature) -> Option<Expr> {
        value.expr_in(self.0)
    }

    fn test(&self, test: &Feature, holds: bool) -> Option<Expr> {
        test.expr_in(self.0)
            .map(|expr| if holds { expr } else { expr.negated() })
    }

    fn or(&self, first: Expr, second: Expr) -> Expr {
        first.or(second)
    }

    fn same(&self, first: Expr, second: Expr) -> Expr {
        first.compare(Cmp::Eq, second)
    }

    fn choice(&self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        then.when(condition, otherwise)
    }

    fn both(&self, test: &Feature, holds: bool, rest: &Branch) -> Option<Expr> {
        Some(self.test(test, holds)?.and(rest.condition(self)?))
    }
}

struct InWords<'a>(&'a Game);

/// Puts a phrase that joins others in parentheses.
fn grouped(phrase: Phrase) -> Phrase {
    match phrase {
        Phrase::Named("and" | "either" | "same" | "choice", _) => {
            Phrase::Named("grouped", vec![phrase])
        }
        _ => phrase,
    }
}

impl Say<Phrase> for InWords<'_> {
    fn value(&self, value: &Feature) -> Option<Phrase> {
        Some(value.phrase(self.0))
    }

    fn test(&self, test: &Feature, holds: bool) -> Option<Phrase> {
        Some(test.test_phrase(self.0, holds))
    }

    fn or(&self, first: Phrase, second: Phrase) -> Phrase {
        let is_chain = matches!(second, Phrase::Named("either", _));
        Phrase::Named(
            "either",
            vec![first, if is_chain { second } else { grouped(second) }],
        )
    }

    fn same(&self, first: Phrase, second: Phrase) -> Phrase {
        Phrase::Named("same", vec![first, second])
    }

    fn choice(&self, condition: Phrase, then: Phrase, otherwise: Phrase) -> Phrase {
        Phrase::Named("choice", vec![condition, grouped(then), otherwise])
    }

    fn both(&self, test: &Feature, holds: bool, rest: &Branch) -> Option<Phrase> {
        let twin = rest.only_test().filter(|(_, way)| *way == holds);
        if let Some(both) = twin.and_then(|(other, _)| test.at_both_ends(other, holds, self.0)) {
            return Some(both);
        }
        let rest = rest.condition(self)?;
        let is_chain = matches!(rest, Phrase::Named("and", _));
        Some(Phrase::Named(
            "and",
            vec![
                self.test(test, holds)?,
                if is_chain { rest } else { grouped(rest) },
            ],
        ))
    }
}

impl<'a> Doubt<'a> {
    /// Whether an instance that reaches the branch has the oddity.
    fn is_shown_here(self, reader: &mut Reader<'a>) -> Option<bool> {
        Some(match (self.branch, self.oddity) {
            (_, Oddity::Reaches) => true,
            (root, Oddity::Contrary(other)) => root.value(reader)? != other.value(reader)?,
            (Branch::Leaf { value, rivals, .. }, Oddity::Rival(rival)) => {
                reader.number(&rivals[rival])? != reader.number(value)?
            }
            (Branch::Leaf { usual, .. }, Oddity::Unusual(test)) => {
                reader.holds(&usual[test].0)? != usual[test].1
            }
            (
                Branch::Split { test, rivals, arms },
                Oddity::Rival(rival) | Oddity::Unusual(rival),
            ) => {
                let (rival, way) = &rivals[rival];
                let differs = (reader.holds(rival)? == *way) != reader.holds(test)?;
                differs && arms[0].value(reader) != arms[1].value(reader)
            }
        })
    }

    /// How many right examples with the oddity put it to rest.
    fn needs(self, examples: usize) -> usize {
        match self.oddity {
            Oddity::Contrary(_) => 1,
            Oddity::Rival(_) => 2,
            Oddity::Unusual(_) => 3,
            Oddity::Reaches => (examples / 6).min(30),
        }
    }
}

impl Decision {
    pub(super) fn shows<'a>(
        &'a self,
        doubt: Doubt<'a>,
        instance: &'a Instance,
        budget: &'a Budget,
    ) -> bool {
        let mut reader = Reader::new(instance, budget);
        let path = self.root.path(&mut reader).unwrap_or_default();
        path.iter()
            .any(|branch| std::ptr::eq(*branch, doubt.branch))
            && doubt.is_shown_here(&mut reader) == Some(true)
    }

    /// The first oddity of the instance that too few witnesses share.
    pub(super) fn doubt<'a>(&'a self, instance: &Instance, budget: &Budget) -> Option<Doubt<'a>> {
        let mut reader = Reader::new(instance, budget);
        let mut doubts = Vec::new();
        let mut branch = &self.root;
        loop {
            let (rivals, unusual) = match branch {
                Branch::Leaf { rivals, usual, .. } => (rivals.len(), usual.len()),
                Branch::Split { rivals, .. } => (rivals.len(), 0),
            };
            let oddities = (0..rivals)
                .map(Oddity::Rival)
                .chain((0..unusual).map(Oddity::Unusual));
            doubts.extend(oddities.map(|oddity| Doubt { branch, oddity }));
            let Branch::Split { test, arms, .. } = branch else {
                break;
            };
            branch = &arms[usize::from(!reader.holds(test)?)];
        }
        doubts.extend(self.contraries.iter().map(|other| Doubt {
            branch: &self.root,
            oddity: Oddity::Contrary(other),
        }));
        doubts.insert(
            0,
            Doubt {
                branch,
                oddity: Oddity::Reaches,
            },
        );
        doubts
            .into_iter()
            .filter(|doubt| doubt.is_shown_here(&mut reader) == Some(true))
            .find(|&doubt| {
                let needed = doubt.needs(self.witnesses.len());
                let alike = self
                    .witnesses
                    .iter()
                    .rev()
                    .filter(|witness| self.shows(doubt, witness, budget));
                alike.take(needed).count() < needed && !self.is_unsurprising(doubt, budget)
            })
    }

    /// Whether a short law's leaf lacks a property only because few examples have it at all.
    fn is_unsurprising(&self, doubt: Doubt<'_>, budget: &Budget) -> bool {
        if !self.is_short || !matches!(doubt.oddity, Oddity::Unusual(_)) {
            return false;
        }
        let count = |test: &dyn Fn(&Instance) -> bool| {
            self.witnesses
                .iter()
                .filter(|witness| test(witness))
                .count()
        };
        let odd =
            count(&|witness| doubt.is_shown_here(&mut Reader::new(witness, budget)) == Some(true));
        let reaching = count(&|witness| {
            self.shows(
                Doubt {
                    oddity: Oddity::Reaches,
                    ..doubt
                },
                witness,
                budget,
            )
        });
        odd * reaching < 12 * self.witnesses.len()
    }

    fn tell<T>(&self, say: &impl Say<T>) -> Option<T> {
        match (self.subject, &self.root) {
            (Subject::Losing, Branch::Split { .. }) => self.root.condition(say),
            _ => self.root.choice(say),
        }
    }
}

impl Procedure for Decision {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let mut reader = Reader::new(instance, budget);
        match self.root.value(&mut reader) {
            Some(number) => Some(num_bigint::BigInt::from(number).into()),
            // The formula has no limit on the size of its integers.
            None if instance.magnitude() > Value::Int(1 << 60) => {
                instance.evaluate(&self.tell(&InFormulas(Dialect::Rules))?, budget)
            }
            None => None,
        }
    }

    fn words(&self, game: &Game, subject: Subject) -> LawWords {
        let is_plain = |feature: &&Feature| matches!(feature.phrase(game), Phrase::Printed(_));
        match self
            .formula(game)
            .filter(|_| self.root.features().iter().all(is_plain))
        {
            Some(formula) => LawWords::of_formula(game, subject, &formula),
            None => LawWords::giving(
                subject,
                self.tell(&InWords(game))
                    .unwrap_or(Phrase::Printed(String::new())),
            ),
        }
    }

    fn formula(&self, _: &Game) -> Option<Expr> {
        self.tell(&InFormulas(Dialect::Rules))
    }

    fn recipe(&self, _: &Game) -> Option<Recipe> {
        self.tell(&InFormulas(Dialect::Routines))
            .map(Recipe::Formula)
    }

    /// Where the law counts the ones at each bit, the list whose counts are all multiples.
    fn hints(&self, instance: &Instance, _: &Value, budget: &Budget) -> Vec<Value> {
        let mut reader = Reader::new(instance, budget);
        let mut hint = |feature| {
            let &Feature::Applied(Operation::Measure(measure), ref operands) = feature else {
                return None;
            };
            let modulus = match measure.name {
                "unbalanced" => usize::try_from(reader.number(&operands[1])? + 1)
                    .ok()
                    .filter(|&modulus| modulus > 0)?,
                "unbalanced-three" => 3,
                _ => return None,
            };
            let Datum::List(list) = reader.datum(&operands[0])? else {
                return None;
            };
            Some(Value::from(balanced(list, modulus)))
        };
        let lists: Vec<Value> = self
            .root
            .features()
            .into_iter()
            .filter_map(&mut hint)
            .collect();
        lists
            .iter()
            .flat_map(|list| list.items().chain([list.clone()]))
            .collect()
    }

    fn terms(&self, instance: &Instance, budget: &Budget) -> Vec<Value> {
        let mut reader = Reader::new(instance, budget);
        let numbers = self
            .root
            .features()
            .into_iter()
            .filter_map(|feature| reader.number(feature));
        numbers
            .map(|number| num_bigint::BigInt::from(number).into())
            .collect()
    }

    fn is_in_doubt(&self, instance: &Instance, budget: &Budget) -> bool {
        self.doubt(instance, budget).is_some() || budget.check().is_err()
    }
}
