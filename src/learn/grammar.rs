//! Which words of the vocabulary may be put together, and at what cost.

use super::feature::{Operation, Pick};
use super::pool::{Level, List, Number, Operand, Pool};
use super::vocabulary::lists::{MEASURES, Selection, TRANSFORMS};
use super::vocabulary::numbers::{BINARY, PICKING, PREDICATES, UNARY, Unary};
use crate::budget::Stop;
use crate::rules::Cmp;

/// How many tries there have been of the two kinds that would never end.
#[derive(Default)]
pub(super) struct Tries {
    arithmetic: usize,
    comparisons: usize,
}

/// A list and a number, or two lists, are put together only where they cost this much at most.
const PAIR: u8 = 7;
/// Only a list or a number that costs this much at most is factorised, or folded by a learned step.
const PLAIN: u8 = 4;

/// The features that are made already, by their cost.
#[derive(Clone, Copy)]
struct Cheaper<'a> {
    levels: &'a [Level],
}

impl<'a> Cheaper<'a> {
    /// The cost that is left for the operands of a word, in a feature of the level being filled.
    fn left(self, word: u8) -> u8 {
        (self.levels.len() as u8).saturating_sub(word)
    }

    fn lists(self, word: u8) -> &'a [List] {
        &self.levels[usize::from(self.left(word))].lists
    }

    fn numbers(self, word: u8) -> impl Iterator<Item = &'a Number> {
        self.levels[usize::from(self.left(word))]
            .numbers
            .iter()
            .filter(|number| !number.is_constant)
    }

    /// The pairs of levels whose costs add up to `total`, the second as cheap as can be first.
    fn splits(self, total: u8) -> impl Iterator<Item = (&'a Level, &'a Level)> {
        let total = usize::from(total);
        (1..total).map(move |second| (&self.levels[total - second], &self.levels[second]))
    }

    fn lists_with_numbers(self, word: u8) -> impl Iterator<Item = [Operand<'a>; 2]> {
        let total = Some(self.left(word))
            .filter(|&total| total <= PAIR)
            .unwrap_or(0);
        self.splits(total).flat_map(|(first, second)| {
            let numbers = move |list| {
                second
                    .numbers
                    .iter()
                    .take(24)
                    .map(move |number| [Operand::List(list), Operand::Number(number)])
            };
            first.lists.iter().flat_map(numbers)
        })
    }

    fn list_pairs(self, word: u8) -> impl Iterator<Item = [Operand<'a>; 2]> {
        let total = Some(self.left(word))
            .filter(|&total| total <= PAIR)
            .unwrap_or(0);
        self.splits(total).flat_map(|(first, second)| {
            let others = move |list: &'a List| {
                let others = second.lists.iter().filter(move |other| other.id != list.id);
                others.map(move |other| [Operand::List(list), Operand::List(other)])
            };
            first.lists.iter().flat_map(others)
        })
    }

    /// With `is_symmetric`, each pair comes in one order: the later made first, and a constant last.
    fn number_pairs(
        self,
        total: u8,
        is_symmetric: bool,
    ) -> impl Iterator<Item = (&'a Number, &'a Number)> {
        let pairs = self.splits(total).flat_map(|(first, second)| {
            first
                .numbers
                .iter()
                .flat_map(move |a| second.numbers.iter().map(move |b| (a, b)))
        });
        pairs.filter(move |(a, b)| match (a.is_constant, b.is_constant) {
            (true, true) => false,
            (false, false) if is_symmetric => a.id < b.id,
            (false, false) => a.id != b.id,
            (is_first_constant, _) => !(is_symmetric && is_first_constant),
        })
    }
}

/// The tests of one item, with their costs. Parity and zero are as often wanted the other way round.
fn picks() -> impl Iterator<Item = (Pick, u8)> {
    let plain = PREDICATES[..PICKING]
        .iter()
        .map(|predicate| (Pick::Is(predicate), predicate.cost));
    let negated = PREDICATES[..4]
        .iter()
        .map(|predicate| (Pick::IsNot(predicate), predicate.cost));
    negated.chain(plain)
}

/// Applies each operation on lists that gives a list, or each that gives a number.
fn on_lists(pool: &mut Pool<'_>, cheaper: Cheaper<'_>, gives_list: bool) -> Result<(), Stop> {
    let mut single: Vec<(Operation, u8)> = Vec::new();
    let mut with_number: Vec<(Operation, u8)> = Vec::new();
    let words = TRANSFORMS
        .iter()
        .map(|word| (Operation::Transform(word), word.cost, word.takes_number));
    for (operation, cost, takes_number) in words.chain(
        MEASURES
            .iter()
            .map(|word| (Operation::Measure(word), word.cost, word.takes_number)),
    ) {
        if takes_number {
            &mut with_number
        } else {
            &mut single
        }
        .push((operation, cost));
    }
    for unary in UNARY.iter() {
        let is_allowed = |cost: &u8| unary.cost < 5 || cheaper.left(*cost) <= PLAIN;
        single.extend(
            unary
                .map_cost
                .filter(is_allowed)
                .map(|cost| (Operation::Map(unary), cost)),
        );
    }
    for selection in Selection::ALL {
        single.extend(
            picks()
                .map(|(pick, cost)| (Operation::Select(selection, pick), selection.cost() + cost)),
        );
        if matches!(
            selection,
            Selection::Count | Selection::Filter | Selection::Lead
        ) {
            let versus = [Cmp::Lt, Cmp::Gt, Cmp::Ge, Cmp::Le].map(Pick::Versus);
            with_number.extend(
                versus.map(|pick| (Operation::Select(selection, pick), selection.cost() + 1)),
            );
        }
    }
    let is_mapped =
        |name: &str| matches!(name, "minus" | "modulo" | "over" | "modulo-next" | "least");
    let mapped = BINARY.iter().filter(|binary| is_mapped(binary.name));
    with_number.extend(mapped.map(|binary| (Operation::MapWith(binary), binary.cost.min(2))));
    for step in BINARY.iter().filter(|binary| {
        matches!(
            binary.name,
            "minus" | "distance" | "exceeds" | "plus" | "xor" | "greatest"
        )
    }) {
        let thens = UNARY
            .iter()
            .filter(|unary| unary.cost <= 3)
            .map(|then| (Some(then), 7));
        let folds = thens
            .chain([(None, 5)])
            .filter(|fold| cheaper.left(fold.1) < PLAIN);
        single.extend(folds.map(|(then, cost)| (Operation::Fold { step, then }, cost)));
    }
    let zips = BINARY
        .iter()
        .filter(|binary| binary.cost <= 4 && binary.name != "modulo-next");
    let paired = zips
        .map(|binary| (Operation::Zip(binary), binary.cost))
        .chain([(Operation::Gather, 2)]);

    let mut apply = |operation: Operation, operands: &[Operand<'_>]| {
        let is_wanted = !gives_list || pool.lists < pool.depth.lists;
        if is_wanted {
            pool.apply(operation, operands)
        } else {
            Ok(())
        }
    };
    let is_of_kind = |word: &(Operation, u8)| word.0.gives_list() == gives_list;
    for (operation, cost) in single.into_iter().filter(is_of_kind) {
        cheaper
            .lists(cost)
            .iter()
            .try_for_each(|list| apply(operation, &[Operand::List(list)]))?;
    }
    for (operation, cost) in with_number.into_iter().filter(is_of_kind) {
        cheaper
            .lists_with_numbers(cost)
            .try_for_each(|operands| apply(operation, &operands))?;
    }
    // Any list is worth counting against an input.
    let inputs = cheaper
        .levels
        .get(2)
        .into_iter()
        .flat_map(|level| &level.numbers)
        .take(3);
    for number in inputs.filter(|_| !gives_list && cheaper.left(4) > PAIR - 2) {
        for (list, comparison) in cheaper
            .lists(4)
            .iter()
            .flat_map(|list| [(list, Cmp::Lt), (list, Cmp::Gt)])
        {
            apply(
                Operation::Select(Selection::Count, Pick::Versus(comparison)),
                &[Operand::List(list), Operand::Number(number)],
            )?;
        }
    }
    for (operation, cost) in paired.filter(is_of_kind) {
        cheaper
            .list_pairs(cost)
            .try_for_each(|operands| apply(operation, &operands))?;
    }
    Ok(())
}

/// Makes the features of the next cost from the cheaper ones.
pub(super) fn compose(
    pool: &mut Pool<'_>,
    levels: &[Level],
    tries: &mut Tries,
) -> Result<(), Stop> {
    let cheaper = Cheaper { levels };
    on_lists(pool, cheaper, true)?;
    on_lists(pool, cheaper, false)?;

    let most = pool.depth.tries;
    let mut is_allowed = || {
        tries.arithmetic += 1;
        tries.arithmetic <= most
    };
    for unary in UNARY
        .iter()
        .filter(|unary| unary.cost < 5 || cheaper.left(unary.cost) <= PLAIN + 2)
    {
        // A count of steps reads better as one constant.
        let is_step = |word: &Unary| matches!(word.name, "plus-one" | "minus-one");
        for number in cheaper.numbers(unary.cost).take_while(|_| is_allowed()) {
            if is_step(unary)
                && matches!(pool.operation(number.id), Some(Operation::Unary(inner)) if is_step(inner))
            {
                continue;
            }
            pool.apply(Operation::Unary(unary), &[Operand::Number(number)])?;
        }
    }
    for binary in &BINARY {
        for (a, b) in cheaper
            .number_pairs(cheaper.left(binary.cost), binary.is_symmetric)
            .take_while(|_| is_allowed())
        {
            pool.apply(
                Operation::Binary(binary),
                &[Operand::Number(a), Operand::Number(b)],
            )?;
        }
    }
    for (a, b) in cheaper
        .number_pairs(cheaper.left(0), true)
        .take(most.saturating_sub(tries.comparisons))
    {
        tries.comparisons += 1;
        pool.compare(a, b);
    }
    Ok(())
}
