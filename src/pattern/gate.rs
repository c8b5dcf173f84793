//! The one gate that every guess must pass, whichever method made it. Only it makes a [`Conjecture`].

use hashbrown::HashMap;

use super::consistency::{Fit, Rigour, fit_with};
use super::probes::{Constants, probes};
use super::{Example, Extent, Instance, Property, Statement, Subject};
use crate::budget::{Budget, MILLION, Stop};
use crate::rules::{Game, Value};

/// A statement that a method proposes.
#[derive(Clone)]
pub(crate) struct Guess {
    pub(crate) statement: Statement,
    /// About how many bits it takes to pick this law among those that the method might propose.
    pub(crate) bits: f64,
}

/// A statement that has passed the gate.
#[derive(Clone)]
pub(crate) struct Conjecture {
    statement: Statement,
    checked: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    /// An example shows that it is false.
    Wrong,
    /// At some large instance, its value does not fit its own values at the options.
    Inconsistent,
    /// It may be true, but nothing here shows more than that it memorised its examples.
    Unsupported,
    Stopped(Stop),
}

impl From<Stop> for Rejection {
    fn from(stop: Stop) -> Rejection {
        Rejection::Stopped(stop)
    }
}

/// What guesses are tested on.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    /// The game that was asked about.
    pub(crate) game: &'a Game,
    /// The examples that the guess was fitted to.
    pub(crate) shown: &'a [Example],
    /// Examples that the method has not seen, the larger ones among them.
    pub(crate) hidden: &'a [Example],
    /// Instances that are too large to solve.
    pub(crate) far: &'a [Instance],
}

/// Fewer examples than this support no guess.
const LEAST_EXAMPLES: usize = 24;
/// Nor do fewer hidden ones than this.
const LEAST_HIDDEN: usize = 8;
/// A law of openings that reads a list needs this many. There are so many lists that fewer mean
/// that search reached only the shortest, and nothing else tests such a law.
const LEAST_OPENING_LISTS: usize = 400;
/// The fuel for trying a guess at one large instance, and at all those that no constant marks.
const PROBE: u64 = 5 * MILLION;
const RANDOM_PROBES: u64 = 120 * MILLION;

/// What the large instances showed.
#[derive(Default)]
struct Probed {
    /// Among those at which play can last. The rest show only the rules.
    fits: u64,
    /// Among those that lie beside a constant of the rules.
    critical_fits: u64,
    critical_gaps: u64,
}

impl Probed {
    fn is_scant(&self) -> bool {
        self.fits < 8
    }

    /// The bits of evidence that a law of this many bits needs. One that next to no large instance
    /// could test rests on its small examples alone, and needs several times as many.
    fn support_needed(&self, bits: f64) -> f64 {
        let usual = 1.5 * bits + 10.0;
        match self.is_scant() {
            true => usual.max(8.0 * bits - 20.0),
            false => usual,
        }
    }
}

impl Conjecture {
    pub(crate) fn statement(&self) -> &Statement {
        &self.statement
    }

    /// How many instances it was tested on.
    pub(crate) fn checked(&self) -> u64 {
        self.checked
    }

    /// What follows for a sum from the laws of its addends, of which `weakest` is not proved.
    pub(crate) fn of_sum(statement: Statement, weakest: &Conjecture) -> Conjecture {
        Conjecture {
            statement,
            checked: weakest.checked,
        }
    }

    /// The losing positions, which are those of Grundy value 0.
    pub(crate) fn zeros(&self, game: &Game) -> Conjecture {
        Conjecture {
            statement: self.statement.zeros(game),
            checked: self.checked,
        }
    }
}

impl Evidence<'_> {
    /// Tests a guess on every example in its scope, weighs it against them, and tries it against
    /// the rules far away. Running out of budget is no verdict.
    pub(crate) fn admit(&self, guess: &Guess, budget: &Budget) -> Result<Conjecture, Rejection> {
        let mut statement = guess.statement.clone();
        let hidden = agreeing(&statement, self.hidden, budget)?;
        let shown = agreeing(&statement, self.shown, budget)?;
        let probed = self.probe(&statement, budget)?;
        let examples = [&shown[..], &hidden].concat();

        // Games that end at once show only the rules. They count beside a test far away, but not alone.
        let mut telling = examples.clone();
        if probed.is_scant() {
            telling.retain(|example| example.instance.can_last(2, budget));
            budget.check()?;
        }
        // A run of examples that all have one value tells a little too.
        let sameness = (telling.len() as f64 / 16.0).min(32.0);
        let support = information(&telling) + sameness + probed.fits as f64;
        let is_supported = examples.len() >= examples_needed(&statement, &examples)
            && hidden.len() >= LEAST_HIDDEN
            && support >= probed.support_needed(guess.bits);
        if !is_supported {
            return Err(Rejection::Unsupported);
        }

        let reach = reach(&examples);
        if !self.tests_splits(&statement, &reach) {
            return Err(Rejection::Unsupported);
        }
        let constants = Constants::of(self.game, &statement.scope, budget);
        let is_far =
            |constant: &Value| *constant > Value::Int(12) && constant.plus(constant) > reach;
        let was_probed = probed.critical_fits > probed.critical_gaps;
        if !was_probed && constants.deciding.iter().any(is_far) {
            return Err(Rejection::Unsupported);
        }
        // Points that dwarfed all else in the examples are trusted only where they still do.
        if let Some(points) = constants
            .points
            .iter()
            .filter(|points| is_far(points))
            .min()
        {
            let greatest = points.as_i64().unwrap_or(i64::MAX).isqrt();
            let inputs = self.game.inputs().into_iter();
            statement
                .scope
                .properties
                .extend(inputs.map(|input| Property::at_most(input, greatest)));
        }
        budget.check()?;
        Ok(Conjecture {
            statement,
            checked: examples.len() as u64 + probed.fits,
        })
    }

    /// Where a move leaves several parts, the outcomes of the parts say nothing of the position, so
    /// no probe can test a law of outcomes. It must then have held far out. In misère play not even
    /// that will do, since such games keep to a pattern for long and then leave it.
    fn tests_splits(&self, statement: &Statement, reach: &Value) -> bool {
        let rules = self.game.rules();
        let adds_up = matches!(statement.subject, Subject::Grundy | Subject::Tame);
        match rules.splits() && !adds_up {
            true if rules.has_grundy() => !rules.is_numeric() || *reach >= Value::Int(60),
            true => statement.scope.extent == Extent::Sum && rules.misere.is_none(),
            false => true,
        }
    }

    fn probe(&self, statement: &Statement, budget: &Budget) -> Result<Probed, Rejection> {
        let mut probed = Probed::default();
        // What is said of the replies to a question says nothing of their options.
        if statement.scope.is_reply() {
            return Ok(probed);
        }
        let lasts = |instance: &Instance| instance.can_last(2, &budget.with_fuel(PROBE));
        let (critical, random) = probes(self.game, &statement.scope, &[], budget);
        for instance in &critical {
            // A law with no value beside a constant of the rules would escape the test there.
            let brief = budget.with_fuel(PROBE);
            if statement.at(instance, &brief).is_none()
                && brief.check().is_ok()
                && statement.is_formula()
            {
                return Err(Rejection::Inconsistent);
            }
            match fit_with(statement, statement, instance, Rigour::MoveNeeded, &brief) {
                Fit::Contradicts => return Err(Rejection::Inconsistent),
                Fit::Fits => {
                    probed.critical_fits += 1;
                    probed.fits += u64::from(lasts(instance));
                }
                Fit::Undecided => probed.critical_gaps += 1,
            }
            budget.check()?;
        }
        for instances in [self.far, &random] {
            let all = budget.with_fuel(RANDOM_PROBES);
            let covered = instances
                .iter()
                .filter(|instance| statement.scope.covers(instance));
            for instance in covered.take_while(|_| all.check().is_ok()) {
                match fit_with(
                    statement,
                    statement,
                    instance,
                    Rigour::Lenient,
                    &all.with_fuel(PROBE),
                ) {
                    Fit::Contradicts => return Err(Rejection::Inconsistent),
                    Fit::Fits => probed.fits += u64::from(lasts(instance)),
                    Fit::Undecided => {}
                }
            }
        }
        budget.check()?;
        Ok(probed)
    }
}

fn examples_needed(statement: &Statement, examples: &[&Example]) -> usize {
    let has_other_list = |example: &&Example| {
        let first = &examples[0].instance.game.params;
        let mut params = example.instance.game.params.iter().zip(first);
        params.any(|(own, first)| own.len().is_some() && own != first)
    };
    match statement.scope.is_opening() && examples.iter().any(has_other_list) {
        true => LEAST_OPENING_LISTS,
        false => LEAST_EXAMPLES,
    }
}

/// The examples in the statement's scope, if it is right about them all.
fn agreeing<'a>(
    statement: &Statement,
    examples: &'a [Example],
    budget: &Budget,
) -> Result<Vec<&'a Example>, Rejection> {
    let test = |example: &Example| {
        budget.spend(100)?;
        match statement.at(&example.instance, budget) {
            Some(value) if value == Value::Int(statement.subject.label(example.value)) => Ok(true),
            None if !statement.scope.covers(&example.instance) => Ok(false),
            _ => Err(budget
                .check()
                .map_or_else(Rejection::Stopped, |()| Rejection::Wrong)),
        }
    };
    // A stride through the examples meets a failure sooner than a walk from the smallest.
    for step in 0..examples.len().min(31) {
        test(&examples[step * 7919 % examples.len()])?;
    }
    let mut covered = Vec::new();
    for example in examples {
        covered.extend(test(example)?.then_some(example));
    }
    Ok(covered)
}

/// The bits that it takes to tell some symbols, knowing how often each occurs.
fn entropy(symbols: impl Iterator<Item = i64>) -> f64 {
    let mut counts = HashMap::<i64, usize>::new();
    symbols.for_each(|symbol| *counts.entry(symbol).or_default() += 1);
    // In a fixed order, so that the rounding is the same on every run.
    let mut counts: Vec<usize> = counts.into_values().collect();
    counts.sort_unstable();
    let total: usize = counts.iter().sum();
    let bits = |count: usize| count as f64 * (total as f64 / count as f64).log2();
    counts.into_iter().map(bits).sum()
}

/// The bits that it takes to tell the values of the examples. Where they come in long stretches,
/// as in a table, only the ends of the stretches tell anything.
fn information(examples: &[&Example]) -> f64 {
    let values = || examples.iter().map(|example| example.value);
    let pairs = || values().zip(values().skip(1));
    let ends = entropy(pairs().map(|(before, after)| (before != after).into()));
    let changes = pairs().filter(|(before, after)| before != after);
    entropy(values()).min(ends + entropy(changes.map(|(_, after)| after)))
}

/// A size that a good many examples reach with a number that varies.
fn reach(examples: &[&Example]) -> Value {
    let size = |example: &&Example| {
        let first = &examples[0].instance.game.params;
        let params = example.instance.game.params.iter().zip(first);
        let varied = params
            .filter(|(own, first)| own != first)
            .map(|pair| pair.0);
        let fields = example.instance.parts.iter().flat_map(|part| &part.0);
        varied
            .chain(fields)
            .map(super::magnitude)
            .max()
            .unwrap_or(Value::Int(0))
    };
    let mut sizes: Vec<Value> = examples.iter().map(size).collect();
    let place = sizes.len() - LEAST_HIDDEN;
    sizes.select_nth_unstable(place).1.clone()
}
