//! Recognises take-and-break games on one heap.

use std::ops::ControlFlow;

use super::line::Line;
use crate::budget::Budget;
use crate::form::{
    Atom, Condition, Domain, Facts, Form, Move, Positions, Raiser, Target, Term, specialise,
};
use crate::rules::{Builtin, Evaluator, Expr, GO_ON, Game, Position, Rules, Value};

/// A move from heap n to heap `n - count`, for each n from `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Take {
    pub(crate) count: usize,
    pub(crate) from: usize,
}

/// The moves that remove `count` tokens and leave two heaps of at least `least` each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Split {
    pub(crate) count: usize,
    pub(crate) least: usize,
    pub(crate) from: usize,
    pub(crate) unequal: bool,
}

/// The rules of a game in normal play whose every move is a take, a split, or the removal of a whole small heap.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeapRules {
    /// Smaller heaps are not positions.
    pub(crate) smallest: usize,
    pub(crate) takes: Vec<Take>,
    pub(crate) splits: Vec<Split>,
    /// The heaps that one move can remove whole.
    pub(crate) clears: Vec<usize>,
    /// Whether these are the moves of every heap, and not only of those up to the size that was asked for.
    pub(crate) is_finite: bool,
}

const HEAP: Atom = Atom::Field(0);

/// No heap or count of a table is this large. A few such numbers add up within a `usize`.
const HUGE: u64 = if usize::BITS < 64 { 1 << 29 } else { 1 << 40 };

/// The coefficients of the heap and of the move's variable, and the constant, if that is all the
/// term has and none is huge.
fn coefficients(term: &Term) -> Option<[i64; 3]> {
    let [heap, variable] = term.slopes(&[HEAP, Atom::Variable(0)])?;
    let [heap, variable, constant] = [heap, variable, term.constant()].map(|number| {
        let number = i64::try_from(number).ok();
        number.filter(|number| number.unsigned_abs() < HUGE)
    });
    Some([heap?, variable?, constant?])
}

/// The least and the greatest heap that meet the conditions, if all between them do.
fn heaps<'a>(conditions: impl Iterator<Item = &'a Condition>, smallest: i64) -> Option<(i64, i64)> {
    let mut from = smallest;
    let mut to = i64::MAX;
    // Holes are sorted last, so one at an end of the range is seen to be there.
    for condition in conditions {
        let [term] = condition.terms()[..] else {
            return None;
        };
        match (condition, coefficients(term)?) {
            (Condition::Natural(_), [1, 0, constant]) => from = from.max(-constant),
            (Condition::Natural(_), [-1, 0, constant]) => to = to.min(constant),
            (Condition::Zero(_), [1, 0, constant]) => {
                from = from.max(-constant);
                to = to.min(-constant);
            }
            (Condition::Not(inner), [1, 0, constant])
                if matches!(**inner, Condition::Zero(_)) && -constant <= from =>
            {
                from = from.max(1 - constant);
            }
            _ => return None,
        }
    }
    Some((from, to))
}

impl HeapRules {
    /// The most takes that are listed.
    const TAKES: usize = 1 << 16;
    const FEW_TURNS: usize = 32;

    /// The moves of the heaps up to `largest`, if the game has this shape.
    pub(crate) fn of(game: &Game, largest: usize, budget: &Budget) -> Option<HeapRules> {
        let rules = game.rules();
        let is_one_heap = rules.is_numeric() && matches!(&rules.fields[..], [n] if !n.signed);
        if !rules.has_grundy() || !is_one_heap {
            return None;
        }
        // Listing a long loop's counts is much quicker than lowering each of its turns.
        let folded = specialise(game, HeapRules::FEW_TURNS);
        let found = HeapRules::of_folded(&folded, largest, budget);
        if found.as_ref().is_some_and(|found| found.is_finite) {
            return found;
        }
        let unrolled = specialise(game, 4096);
        if unrolled.rules().moves.len() == folded.rules().moves.len() {
            return found;
        }
        HeapRules::of_folded(&unrolled, largest, budget)
    }

    fn of_folded(game: &Game, largest: usize, budget: &Budget) -> Option<HeapRules> {
        let form = Form::of(game, HeapRules::FEW_TURNS).ok()?;
        let requires = form.positions.requires.iter();
        if requires.clone().any(|require| !require.hazards.is_empty()) {
            return None;
        }
        let domain = Condition::all(requires.map(|require| require.value.clone())).conjuncts();
        let (smallest @ ..0x10_0000, i64::MAX) = heaps(domain.iter(), 0)? else {
            return None;
        };
        let mut heap = HeapRules {
            smallest: smallest as usize,
            is_finite: true,
            ..HeapRules::default()
        };
        for lowered in &form.moves {
            match (lowered.variables.len(), lowered.parts.len()) {
                (0, _) if lowered.hazards.is_empty() => heap.add_single(lowered)?,
                (_, 2) if lowered.hazards.is_empty() => heap.add_split(lowered)?,
                _ => heap.add_growing(&form.positions, lowered, largest, budget)?,
            }
        }
        heap.takes.sort_unstable();
        heap.takes.dedup_by_key(|take| take.count);
        heap.splits.sort_unstable();
        heap.splits.dedup();
        heap.clears.sort_unstable();
        heap.clears.dedup();
        Some(heap)
    }

    /// A move without a loop.
    fn add_single(&mut self, lowered: &Move) -> Option<()> {
        let smallest = self.smallest as i64;
        let parts = linear_parts(lowered)?;
        let (from, to) = heaps(lowered.guard.iter(), smallest)?;
        // Heap 0 has no move, so leaving it is the same as leaving nothing.
        let is_empty = |&[heap, _, constant]: &[i64; 3]| {
            let is_zero =
                |size: i64| i128::from(heap) * i128::from(size) + i128::from(constant) == 0;
            smallest == 0 && is_zero(from) && is_zero(to)
        };
        match parts[..] {
            _ if from >= 1 && to < 1 << 16 && parts.iter().all(is_empty) => {
                self.clears.extend((from..=to).map(|heap| heap as usize));
            }
            [[1, _, constant @ ..0]] if to == i64::MAX => self.takes.push(Take {
                count: -constant as usize,
                from: from.max(smallest - constant) as usize,
            }),
            _ => return None,
        }
        Some(())
    }

    /// A move to the variable and the rest of the heap, over all such splits or one half of them.
    fn add_split(&mut self, lowered: &Move) -> Option<()> {
        let [[0, 1, 0], [1, -1, constant @ ..=0]] = linear_parts(lowered)?[..] else {
            return None;
        };
        let count = -constant;
        let smallest = self.smallest as i64;
        let (from, i64::MAX) = heaps(lowered.conditions_at(None), 0)? else {
            return None;
        };
        // For each part: its least size, and whether it is never the larger.
        let mut least = [smallest; 2];
        let mut is_lesser = [false; 2];
        let mut unequal = false;
        for condition in lowered.conditions_at(Some(0)) {
            let [term] = condition.terms()[..] else {
                return None;
            };
            // What the second part has more than the first is `heap - 2 × variable - count`.
            match (condition, coefficients(term)?) {
                (Condition::Natural(_), [0, 1, constant]) => least[0] = least[0].max(-constant),
                (Condition::Natural(_), [1, -1, constant]) => {
                    least[1] = least[1].max(-count - constant);
                }
                (Condition::Natural(_), [sign @ (1 | -1), slope, constant])
                    if slope == -2 * sign =>
                {
                    let gap @ 0..=1 = -constant - sign * count else {
                        return None;
                    };
                    is_lesser[usize::from(sign < 0)] = true;
                    unequal |= gap == 1;
                }
                (Condition::Not(inner), [1, -2, constant])
                    if matches!(**inner, Condition::Zero(_)) && constant == -count =>
                {
                    unequal = true;
                }
                _ => return None,
            }
        }
        let least = match is_lesser {
            [false, false] if least[0] == least[1] => least[0],
            [true, false] if least[1] <= least[0] => least[0],
            [false, true] if least[0] <= least[1] => least[1],
            _ => return None,
        };
        if lowered.variables != [Domain::Integers] || least + count == 0 || least >= 1 << 20 {
            return None;
        }
        self.splits.push(Split {
            count: count as usize,
            least: least as usize,
            from: from as usize,
            unequal,
        });
        Some(())
    }

    /// A move whose counts do not depend on the heap, except that a larger heap allows more of them.
    fn add_growing(
        &mut self,
        positions: &Positions,
        lowered: &Move,
        largest: usize,
        budget: &Budget,
    ) -> Option<()> {
        let facts = &positions.facts;
        let lowered = by_count(lowered, facts)?;
        let count = taken(&lowered)?;
        if count.reads(&HEAP) {
            return None;
        }
        let growing = growing_conditions(&lowered, &lowered.guard, facts)?;
        let for_any_heap = for_any_heap(&lowered, &growing, facts);
        let is_finite = for_any_heap.is_some();
        // A long run of counts is quicker as a window over the table.
        if Line::of(&lowered).is_some() {
            let counts = facts.with(lowered.guard.iter().cloned()).range(&count)?;
            let length = counts.high? - counts.low?;
            (is_finite && length <= HeapRules::TAKES.into()).then_some(())?;
        }
        if !lowered.hazards.is_empty() {
            has_no_error(positions, &lowered, largest.max(self.smallest), budget)?;
        }
        let rule = for_any_heap
            .as_ref()
            .unwrap_or(&lowered)
            .rule(positions.game())?;
        let raiser = Raiser::new(positions.game());
        let slots = raiser.slot(0)..raiser.slot(lowered.variables.len());
        let game = positions.game().with_rules(Rules {
            slots: slots.end,
            ..positions.game().rules().clone()
        });
        let mut evaluator = Evaluator::new(&game, budget);
        let count = raiser.term(&count);
        let mut found = Vec::new();
        evaluator.enter(&[largest.max(self.smallest).into()]);
        let listed = evaluator.each(&rule.clauses, &mut |evaluator| {
            let values: Vec<Value> = slots.clone().map(|slot| evaluator.local(slot)).collect();
            found.push((evaluator.eval(&count)?, values));
            match found.len() > 4 * HeapRules::TAKES {
                true => Ok(ControlFlow::Break(())),
                false => GO_ON,
            }
        });
        listed.ok()?.continue_value()?;
        let allowed = raiser.condition(&Condition::all(growing));
        self.is_finite &= is_finite;
        for (count, values) in found {
            if count <= Value::Int(0) {
                return None;
            }
            let count = count.as_i64().filter(|count| count.unsigned_abs() < HUGE);
            let Some(count) = count.map(|count| count as usize) else {
                self.is_finite = false;
                continue;
            };
            let mut from = count + self.smallest;
            if !is_finite {
                if from > largest {
                    continue;
                }
                slots
                    .clone()
                    .zip(values)
                    .for_each(|(slot, value)| evaluator.set(slot, value));
                from = least_heap(&mut evaluator, &allowed, from, largest)?;
            }
            self.takes.push(Take { count, from });
        }
        (self.takes.len() <= HeapRules::TAKES).then_some(())
    }
}

fn linear_parts(lowered: &Move) -> Option<Vec<[i64; 3]>> {
    let size = |part: &Target| match part {
        Target::Fields(fields) => coefficients(&fields[0]),
        _ => None,
    };
    lowered.parts.iter().map(size).collect()
}

fn taken(lowered: &Move) -> Option<Term> {
    Some(&Term::from(HEAP) - &lowered.target()?[0])
}

/// The same move with variables that count what is taken, and not what is left.
fn by_count(lowered: &Move, facts: &Facts) -> Option<Move> {
    let mut counted = lowered.clone();
    for variable in (0..lowered.variables.len()).rev() {
        let count = taken(&counted)?;
        if lowered.variables[variable] == Domain::Integers && count.reads(&HEAP) {
            counted = counted
                .anchored_to(&count, variable, facts)
                .unwrap_or(counted);
        }
    }
    Some(counted)
}

/// The move without the conditions on the heap, if these say only that it has enough to take, and
/// the loops end without them.
fn for_any_heap(lowered: &Move, growing: &[Condition], facts: &Facts) -> Option<Move> {
    let mut freed = lowered.clone();
    freed.guard.retain(|condition| !condition.reads(&HEAP));
    let fits = Condition::at_most(&taken(lowered)?, &HEAP.into());
    let fits = lowered.solved(&fits).unwrap_or(fits);
    let given = facts.with(freed.guard.iter().cloned().chain([fits]));
    let ends = |(variable, domain): (usize, &Domain)| match domain {
        Domain::Items(list) => !list.reads(&HEAP),
        Domain::Integers => freed.bounds(variable).ends().is_some(),
    };
    let is_free = lowered.hazards.is_empty()
        && lowered.variables.iter().enumerate().all(ends)
        && growing.iter().all(|condition| given.imply(condition));
    is_free.then_some(freed)
}

/// Shows that no heap up to `largest` has an error: none evaluates what that heap does not.
fn has_no_error(
    positions: &Positions,
    lowered: &Move,
    largest: usize,
    budget: &Budget,
) -> Option<()> {
    for hazard in &lowered.hazards {
        growing_conditions(lowered, &hazard.path.clone().conjuncts(), &positions.facts)?;
        (!hazard.operation.as_ref()?.reads(&HEAP)).then_some(())?;
    }
    let position = Position(vec![largest.into()]);
    let mut evaluator = Evaluator::new(positions.game(), budget);
    let moves = evaluator.list_moves(&position, 4 * HeapRules::TAKES);
    moves.ok()?.map(drop)
}

/// Those of the conditions that read the heap, and the ends of the lists that do, if each holds at
/// every heap above one at which it holds.
fn growing_conditions(
    lowered: &Move,
    conditions: &[Condition],
    facts: &Facts,
) -> Option<Vec<Condition>> {
    let mut growing = Vec::new();
    let (own, fixed): (Vec<_>, Vec<_>) = conditions.iter().partition(|own| own.reads(&HEAP));
    let known = facts.with(fixed.into_iter().cloned());
    for condition in own {
        match condition {
            Condition::Natural(term) if known.never_falls(term, &HEAP) => {
                growing.push(condition.clone());
            }
            _ => return None,
        }
    }
    for (variable, domain) in lowered.variables.iter().enumerate() {
        let Domain::Items(list) = domain else {
            continue;
        };
        match list.as_atom()? {
            _ if !list.reads(&HEAP) => {}
            Atom::Call(Builtin::Primes, top) if known.never_falls(&top[0], &HEAP) => {
                growing.push(Condition::at_most(
                    &Atom::Variable(variable).into(),
                    &top[0],
                ));
            }
            _ => return None,
        }
    }
    Some(growing)
}

/// The least heap from `low` on at which a growing condition holds. It holds at `high`.
fn least_heap(
    evaluator: &mut Evaluator<'_>,
    condition: &Expr,
    mut low: usize,
    mut high: usize,
) -> Option<usize> {
    // Mostly it holds from the first.
    let mut probe = low;
    while low < high {
        evaluator.enter(&[probe.into()]);
        if evaluator.holds(condition).ok()? {
            high = probe;
        } else {
            low = probe + 1;
        }
        probe = low.midpoint(high);
    }
    Some(low)
}
