//! Equal parts, which cancel in pairs, and loops over a divisor, whose quotients are equal for many turns.

use super::Trick;
use super::draft::{Draft, positive, variable};
use crate::form::{Atom, Comprehension, Condition, Domain, Move, Stage, Target, Term};
use crate::rules::{Builtin, Op};

/// Parts that are all the same.
#[derive(Clone)]
struct Copies {
    part: Term,
    count: Term,
}

/// The items of a comprehension over a range, if they take at most two values.
fn of_comprehension(draft: &Draft<'_>, each: &Comprehension) -> Option<Vec<Copies>> {
    let [Stage::For(slot, range)] = &each.stages[..] else {
        return None;
    };
    let turn = Atom::Item(*slot);
    let [low, high] = range.range_ends()?;
    let count = (&high - &low).plus(1);
    let mut changing = each
        .item
        .atoms()
        .filter(|atom| atom.has(&mut |own| *own == turn));
    let Some(changing) = changing.next().filter(|_| changing.next().is_none()) else {
        let part = Some(each.item.clone()).filter(|item| !item.reads(&turn))?;
        return Some(vec![Copies { part, count }]);
    };
    // What that atom is in the first turns and in the last, and how many are the last.
    let (early, late, late_count) = match changing {
        Atom::Quotient([dividend, divisor]) if *divisor == count => {
            let first = dividend - &(&Term::from(turn.clone()) - &low);
            draft.known.imply(&positive(divisor)).then_some(())?;
            let quotient = first.quotient(divisor);
            (quotient.clone(), quotient.plus(1), first.remainder(divisor))
        }
        Atom::Choice(condition, [yes, no]) => {
            let Condition::Natural(test) = &**condition else {
                return None;
            };
            let (slope, rest) = test.linear_in(&turn)?;
            match i64::try_from(slope).ok()? {
                1 => (no.clone(), yes.clone(), (&high + &rest).plus(1)),
                -1 => (yes.clone(), no.clone(), &high - &rest),
                _ => return None,
            }
        }
        _ => return None,
    };
    let copies = [(early, &count - &late_count), (late, late_count)].map(|(value, count)| Copies {
        part: each.item.substitute(changing, &value),
        count,
    });
    let is_sound = |own: &Copies| {
        !own.part.reads(&turn) && !own.count.reads(&turn) && draft.known.is_natural(&own.count)
    };
    copies.iter().all(is_sound).then(|| copies.into())
}

fn copies(draft: &Draft<'_>, list: &Term) -> Option<Vec<Copies>> {
    if let Some(items) = list.items() {
        let count = Term::number(1);
        let once = |part| Copies {
            part,
            count: count.clone(),
        };
        return Some(items.into_iter().map(once).collect());
    }
    match list.as_atom()? {
        Atom::Operation(Op::Add, [a, b]) => Some([copies(draft, a)?, copies(draft, b)?].concat()),
        Atom::Operation(Op::Mul, [a, b]) => {
            let (items, times) = a
                .items()
                .map(|own| (own, b))
                .or(b.items().map(|own| (own, a)))?;
            let repeated = |part| Copies {
                part,
                count: times.clone(),
            };
            Some(items.into_iter().map(repeated).collect())
        }
        Atom::Each(each) => of_comprehension(draft, each),
        _ => None,
    }
}

/// The parts of a move that may leave many equal ones, where only their Grundy values matter.
fn all_copies(draft: &Draft<'_>) -> Option<Vec<Copies>> {
    let rules = draft.positions.game().rules();
    (rules.has_grundy() && rules.is_numeric() && rules.fields.len() == 1).then_some(())?;
    let of_part = |part: &Target| match part {
        Target::Fields(fields) => copies(draft, &Atom::List(fields.clone()).into()),
        Target::Spread(list) => copies(draft, list),
        Target::Tuple(_) => None,
    };
    let all: Option<Vec<_>> = draft.lowered.parts.iter().map(of_part).collect();
    let all = all?.concat();
    let is_many = |own: &Copies| own.count.as_i64().is_none_or(|count| count > 3);
    (all.len() <= 8 && all.iter().any(is_many)).then_some(all)
}

/// Up to three copies, with the same parity. Even where play can cycle, more are worth the same as those.
fn few(draft: &Draft<'_>, copies: &Copies) -> Target {
    let most = copies.count.remainder(&Term::number(2)).plus(2);
    let turns = Atom::Range([
        Term::number(1),
        Term::least(vec![copies.count.clone(), most]),
    ]);
    let each = Comprehension {
        stages: vec![Stage::For(draft.spare_slot(), turns.into())],
        item: copies.part.clone(),
        is_lazy: false,
    };
    Target::Spread(Atom::Each(Box::new(each)).into())
}

/// What the last variable divides, if the move depends on that variable only through the quotient, through its bounds,
/// and through counts of copies that are linear in it while the quotient stays.
fn dividend(draft: &Draft<'_>, copies: Option<&[Copies]>) -> Option<Term> {
    let lowered = &draft.lowered;
    let last = lowered.variables.len().checked_sub(1)?;
    let own = Atom::Variable(last);
    let divisor = variable(last);
    let mut terms = match copies {
        Some(copies) => Vec::from_iter(copies.iter().map(|own| &own.part)),
        None => Vec::from_iter(lowered.parts.iter().flat_map(Target::terms)),
    };
    terms.extend(&lowered.score);
    let others = lowered.bounds(last).others;
    terms.extend(others.into_iter().flat_map(Condition::terms));
    let mut found = None;
    terms.iter().find(|term| {
        term.has(&mut |atom| {
            if let Atom::Quotient([dividend, by]) = atom
                && *by == divisor
            {
                found = Some(dividend.clone());
            }
            found.is_some()
        })
    })?;
    let dividend = found.filter(|dividend| !dividend.reads(&own))?;
    let quotient = Term::from(Atom::Item(draft.spare_slot()));
    let steady = |term: &Term| {
        term.replace(&|atom| match atom {
            Atom::Quotient([a, b]) if *a == dividend && *b == divisor => Some(quotient.clone()),
            Atom::Remainder([a, b]) if *a == dividend && *b == divisor => {
                Some(a - &(b * &quotient))
            }
            _ => None,
        })
    };
    let is_linear = |copies: &Copies| {
        let powers = steady(&copies.count).powers_of(&own);
        powers.is_some_and(|powers| powers.len() <= 2) && draft.known.is_natural(&copies.count)
    };
    let is_grouped = draft.is_long(last)
        && terms.iter().all(|term| !steady(term).reads(&own))
        && copies.into_iter().flatten().all(is_linear)
        && draft.known.imply(&positive(&divisor))
        && draft.known.is_natural(&dividend);
    is_grouped.then_some(dividend)
}

/// The turns with a small divisor, and of the others those that lie up to `before` and `after` from where a quotient
/// changes or the loop ends.
fn near_changes(lowered: &Move, dividend: &Term, (before, after): (i64, i64)) -> Option<[Move; 2]> {
    let last = lowered.variables.len() - 1;
    let [low, high] = lowered.bounds(last).ends()?;
    let lowered = lowered
        .clone()
        .guarded([Condition::natural(dividend.clone())]);
    let spread = dividend.times(&(before + 1 + after).into());
    let border = Term::call(Builtin::Isqrt, vec![spread]).plus(1);
    let is_small = Condition::at_most(&variable(last), &border.plus(after));
    let small = lowered.clone().guarded([is_small]);
    let mut large = lowered.with_loop(last, Domain::Integers);
    let quotient = variable(last);
    let divisor = variable(last + 1);
    let greatest = Term::least(vec![dividend.quotient(&quotient), high.clone()]);
    let end = Term::choice(positive(&quotient), greatest, high);
    let end = Term::greatest(vec![end, low]);
    // They stay whole, since taking them apart would make many.
    let bounds = [
        quotient.clone(),
        &dividend.quotient(&border).plus(1) - &quotient,
        &divisor - &end.plus(-before),
        &end.plus(after) - &divisor,
    ];
    large.guard.extend(bounds.map(Condition::Natural));
    Some([small, large])
}

/// The moves that are left when both tricks have been tried. Adds those that apply to `used`.
pub(super) fn grouped(draft: Draft<'_>, used: &mut Vec<Trick>) -> Vec<Move> {
    let copies = all_copies(&draft);
    let mut lowered = draft.lowered.clone();
    if let Some(copies) = &copies {
        lowered.parts = copies.iter().map(|own| few(&draft, own)).collect();
        used.push(Trick::EqualParts);
    }
    // A count is 0 or 1 only in two turns at either end of a group, and the two before the last have both parities.
    let reach = if copies.is_some() { (3, 2) } else { (0, 0) };
    let dividend = dividend(&draft, copies.as_deref());
    match dividend.and_then(|dividend| near_changes(&lowered, &dividend, reach)) {
        Some(moves) => {
            used.push(Trick::EqualQuotients);
            moves.into()
        }
        None => vec![lowered],
    }
}
