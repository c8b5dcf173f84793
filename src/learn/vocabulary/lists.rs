//! Operations on lists of integers.

use num_integer::Integer;

use super::Int;

/// Writes a new list. `B` is a number where `takes_number` says so.
pub(in crate::learn) struct Transform {
    pub(in crate::learn) name: &'static str,
    pub(in crate::learn) cost: u8,
    pub(in crate::learn) takes_number: bool,
    pub(in crate::learn) formula: &'static str,
    pub(in crate::learn) apply: fn(&[i64], Int, &mut Vec<i64>) -> Option<()>,
}

/// Sums a list up in a number.
pub(in crate::learn) struct Measure {
    pub(in crate::learn) name: &'static str,
    pub(in crate::learn) cost: u8,
    pub(in crate::learn) takes_number: bool,
    pub(in crate::learn) formula: &'static str,
    pub(in crate::learn) apply: fn(&[i64], Int) -> Option<Int>,
}

/// What to make of the items that pass a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::learn) enum Selection {
    Count,
    /// How many pass on end at the start.
    Lead,
    Trail,
    Filter,
    /// The lengths of the runs that pass.
    Runs,
    Places,
    /// The items before the first that passes.
    Before,
}

impl Selection {
    pub(in crate::learn) const ALL: [Selection; 7] = [
        Selection::Count,
        Selection::Lead,
        Selection::Trail,
        Selection::Filter,
        Selection::Runs,
        Selection::Places,
        Selection::Before,
    ];

    pub(in crate::learn) fn name(self) -> &'static str {
        [
            "count", "lead", "trail", "filter", "runs-of", "places", "before",
        ][self as usize]
    }

    pub(in crate::learn) fn cost(self) -> u8 {
        [1, 2, 2, 3, 3, 4, 3][self as usize]
    }

    pub(in crate::learn) fn gives_list(self) -> bool {
        matches!(
            self,
            Selection::Filter | Selection::Runs | Selection::Places | Selection::Before
        )
    }

    /// `A` is the list, and `B` says of each item whether it passes.
    pub(in crate::learn) fn formula(self) -> &'static str {
        match self {
            Selection::Count => "sum(B)",
            Selection::Lead => "min(i for i, b in enumerate(B + [0]) if not b)",
            Selection::Trail => "min(i for i, b in enumerate(B[::-1] + [0]) if not b)",
            Selection::Filter => "[x for x, b in zip(A, B) if b]",
            Selection::Runs => "",
            Selection::Places => "[i for i, b in enumerate(B) if b]",
            Selection::Before => "A[:min(i for i, b in enumerate(B + [1]) if b)]",
        }
    }

    pub(in crate::learn) fn number(self, list: &[i64], passes: impl Fn(i64) -> bool) -> Int {
        let items = list.iter().copied();
        (match self {
            Selection::Lead => items.take_while(|&item| passes(item)).count(),
            Selection::Trail => items.rev().take_while(|&item| passes(item)).count(),
            _ => items.filter(|&item| passes(item)).count(),
        }) as Int
    }

    pub(in crate::learn) fn list(
        self,
        list: &[i64],
        passes: impl Fn(i64) -> bool,
        out: &mut Vec<i64>,
    ) {
        match self {
            Selection::Runs => {
                let runs = list
                    .split(|&item| !passes(item))
                    .filter(|run| !run.is_empty());
                out.extend(runs.map(|run| run.len() as i64));
            }
            Selection::Places => out.extend(
                (0..)
                    .zip(list)
                    .filter(|(_, item)| passes(**item))
                    .map(|pair| pair.0),
            ),
            Selection::Before => out.extend(list.iter().take_while(|&&item| !passes(item))),
            _ => out.extend(list.iter().filter(|&&item| passes(item))),
        }
    }
}

fn write(out: &mut Vec<i64>, items: impl IntoIterator<Item = i64>) -> Option<()> {
    out.extend(items);
    Some(())
}

fn write_checked(out: &mut Vec<i64>, items: impl IntoIterator<Item = Option<i64>>) -> Option<()> {
    items
        .into_iter()
        .try_for_each(|item| item.map(|item| out.push(item)))
}

fn sorted(list: &[i64]) -> smallvec::SmallVec<[i64; 32]> {
    let mut items = smallvec::SmallVec::from_slice(list);
    items.sort_unstable();
    items
}

fn runs(list: &[i64]) -> impl Iterator<Item = &[i64]> {
    list.chunk_by(|a, b| a == b)
}

/// From the end, the difference within each pair. An item that is left over pairs with 0.
fn pair_gaps(list: &[i64]) -> impl Iterator<Item = Option<i64>> {
    list.rchunks(2)
        .map(|pair| pair[pair.len() - 1].checked_sub(if pair.len() == 2 { pair[0] } else { 0 }))
}

fn running(list: &[i64], step: fn(i64, i64) -> Option<i64>) -> impl Iterator<Item = Option<i64>> {
    list.iter().scan(Some(0), move |total, &item| {
        *total = total.and_then(|total| step(total, item));
        Some(*total)
    })
}

/// A number as a place in a list, if it lies in it or at its end.
fn place(list: &[i64], number: Int) -> Option<usize> {
    Some(usize::try_from(number).ok()?.min(list.len()))
}

fn item(list: &[i64], number: Int) -> Option<Int> {
    list.get(usize::try_from(number).ok()?)
        .map(|&item| item.into())
}

fn sum(items: impl IntoIterator<Item = i64>) -> Int {
    items.into_iter().map(Int::from).sum()
}

fn count(list: &[i64], wanted: Option<&i64>) -> Option<Int> {
    let wanted = wanted?;
    Some(list.iter().filter(|item| *item == wanted).count() as Int)
}

fn first_place(list: &[i64], wanted: Option<&i64>) -> Option<Int> {
    list.iter()
        .position(|item| Some(item) == wanted)
        .map(|place| place as Int)
}

/// The least number from `least` up that is not an item.
fn missing(list: &[i64], least: i64) -> Option<Int> {
    Some(
        sorted(list)
            .iter()
            .fold(least, |least, &item| least + i64::from(item == least))
            .into(),
    )
}

fn inversions(list: &[i64]) -> Option<Int> {
    // Insertion takes quadratic time, so a long list is halved.
    if list.len() > 1024 {
        let (front, back) = list.split_at(list.len() / 2);
        let earlier = sorted(front);
        let above = |item: &i64| earlier.len() - earlier.partition_point(|other| other <= item);
        let across: usize = back.iter().map(above).sum();
        return Some(inversions(front)? + inversions(back)? + across as Int);
    }
    let mut earlier: Vec<i64> = Vec::with_capacity(list.len());
    let mut count = 0;
    for &item in list {
        let place = earlier.partition_point(|&other| other <= item);
        count += earlier.len() - place;
        earlier.insert(place, item);
    }
    Some(count as Int)
}

fn records(list: &[i64]) -> Option<Int> {
    let mut best = None;
    Some(
        list.iter()
            .filter(|&&item| Some(item) > best && best.replace(item) != Some(item))
            .count() as Int,
    )
}

/// What is left when equal neighbours are struck out in pairs, for as long as there are any.
fn cancelled(list: &[i64], out: &mut Vec<i64>) -> Option<()> {
    for &item in list {
        if out.pop_if(|last| *last == item).is_none() {
            out.push(item);
        }
    }
    Some(())
}

/// Whether the count of ones at some bit is no multiple of the modulus.
fn is_unbalanced(list: &[i64], modulus: Int) -> Option<Int> {
    let all = list.iter().fold(0, |all, item| all | item);
    let ones = |bit: u32| list.iter().filter(|&&item| item >> bit & 1 == 1).count() as Int;
    let bits = 0..64 - all.leading_zeros();
    (modulus > 0 && all >= 0).then(|| bits.into_iter().any(|bit| ones(bit) % modulus != 0).into())
}

const fn transform(
    name: &'static str,
    cost: u8,
    formula: &'static str,
    apply: fn(&[i64], Int, &mut Vec<i64>) -> Option<()>,
) -> Transform {
    Transform {
        name,
        cost,
        takes_number: false,
        formula,
        apply,
    }
}

const fn measure(
    name: &'static str,
    cost: u8,
    formula: &'static str,
    apply: fn(&[i64], Int) -> Option<Int>,
) -> Measure {
    Measure {
        name,
        cost,
        takes_number: false,
        formula,
        apply,
    }
}

impl Transform {
    const fn with_number(self) -> Transform {
        Transform {
            takes_number: true,
            ..self
        }
    }
}

impl Measure {
    const fn with_number(self) -> Measure {
        Measure {
            takes_number: true,
            ..self
        }
    }
}

#[rustfmt::skip]
pub(in crate::learn) static TRANSFORMS: [Transform; 28] = [
    transform("sorted", 2, "sorted(A)", |a, _, out| write(out, sorted(a))),
    transform("reversed", 2, "A[::-1]", |a, _, out| write(out, a.iter().rev().copied())),
    transform("descending", 2, "sorted(A)[::-1]", |a, _, out| write(out, sorted(a).into_iter().rev())),
    transform("even-places", 3, "A[::2]", |a, _, out| write(out, a.iter().copied().step_by(2))),
    transform("odd-places", 3, "A[1::2]", |a, _, out| write(out, a.iter().copied().skip(1).step_by(2))),
    transform("every-other-back", 3, "A[::-2]", |a, _, out| write(out, a.iter().rev().copied().step_by(2))),
    transform("differences", 3, "[y - x for x, y in zip(A, A[1:])]", |a, _, out| write_checked(out, a.windows(2).map(|pair| pair[1].checked_sub(pair[0])))),
    transform("gaps", 3, "[y - x for x, y in zip([0] + A, A)]", |a, _, out| write_checked(out, a.iter().zip([0].iter().chain(a)).map(|(y, x)| y.checked_sub(*x)))),
    transform("pair-gaps", 3, "[y - x for x, y in zip([0] + A, A)][::-2]", |a, _, out| write_checked(out, pair_gaps(a))),
    transform("pair-spaces", 3, "[y - x - 1 for x, y in zip([0] + A, A)][::-2]", |a, _, out| write_checked(out, pair_gaps(a).map(|gap| gap?.checked_sub(1)))),
    transform("less-place", 4, "[x - i for i, x in enumerate(A)]", |a, _, out| write_checked(out, a.iter().zip(0..).map(|(x, i)| x.checked_sub(i)))),
    transform("runs", 3, "", |a, _, out| write(out, runs(a).map(|run| run.len() as i64))),
    transform("counts", 3, "[count(A, x) for i, x in enumerate(sorted(A)) if x not in sorted(A)[:i]]", |a, _, out| write(out, runs(&sorted(a)).map(|run| run.len() as i64))),
    transform("distinct", 4, "[x for i, x in enumerate(sorted(A)) if x not in sorted(A)[:i]]", |a, _, out| write(out, runs(&sorted(a)).map(|run| run[0]))),
    transform("squeezed", 5, "[x for i, x in enumerate(A) if i == 0 or x != A[i - 1]]", |a, _, out| write(out, runs(a).map(|run| run[0]))),
    transform("cancelled", 5, "", |a, _, out| cancelled(a, out)),
    transform("prefix-sums", 4, "[sum(A[:i + 1]) for i in indices(A)]", |a, _, out| write_checked(out, running(a, i64::checked_add))),
    transform("prefix-xors", 6, "[xor(A[:i + 1]) for i in indices(A)]", |a, _, out| write_checked(out, running(a, |x, y| Some(x ^ y)))),
    transform("neighbour-sums", 5, "[x + y for x, y in zip(A, A[1:])]", |a, _, out| write_checked(out, a.windows(2).map(|pair| pair[1].checked_add(pair[0])))),
    transform("mirror", 4, "[x != y for x, y in zip(A[:len(A) / 2], A[::-1])]", |a, _, out| write(out, a[..a.len() / 2].iter().zip(a.iter().rev()).map(|(x, y)| (x != y).into()))),
    transform("first-half", 4, "A[:len(A) / 2]", |a, _, out| write(out, a[..a.len() / 2].iter().copied())),
    transform("second-half", 4, "A[len(A) / 2:]", |a, _, out| write(out, a[a.len() / 2..].iter().copied())),
    transform("but-first", 3, "A[1:]", |a, _, out| write(out, a.iter().skip(1).copied())),
    transform("but-last", 4, "A[:-1]", |a, _, out| write(out, a[..a.len().saturating_sub(1)].iter().copied())),
    transform("inner", 5, "A[1:-1]", |a, _, out| write(out, a[..a.len().saturating_sub(1)].iter().skip(1).copied())),
    transform("take", 3, "A[:B]", |a, b, out| write(out, a[..place(a, b)?].iter().copied())).with_number(),
    transform("skip", 3, "A[B:]", |a, b, out| write(out, a[place(a, b)?..].iter().copied())).with_number(),
    transform("without-nth", 3, "A[:B - 1] + A[B:]", |a, b, out| write(out, a[..place(a, b - 1)?].iter().chain(&a[place(a, b)?..]).copied())).with_number(),
];

#[rustfmt::skip]
pub(in crate::learn) static MEASURES: [Measure; 33] = [
    measure("len", 1, "len(A)", |a, _| Some(a.len() as Int)),
    measure("sum", 1, "sum(A)", |a, _| Some(sum(a.iter().copied()))),
    measure("xor-all", 2, "xor(A)", |a, _| Some(a.iter().fold(0, |all, item| all ^ item).into())),
    measure("min", 2, "min(A)", |a, _| a.iter().min().map(|&item| item.into())),
    measure("max", 2, "max(A)", |a, _| a.iter().max().map(|&item| item.into())),
    measure("min-or-zero", 3, "min(A or [0])", |a, _| Some(a.iter().min().map_or(0, |&item| item.into()))),
    measure("max-or-zero", 3, "max(A + [0])", |a, _| Some(a.iter().fold(0, |most, &item| most.max(item)).into())),
    measure("first", 2, "A[0]", |a, _| item(a, 0)),
    measure("last", 3, "A[-1]", |a, _| item(a, a.len() as Int - 1)),
    measure("first-or-zero", 4, "(A + [0])[0]", |a, _| item(a, 0).or(Some(0))),
    measure("second", 4, "(A + [0, 0])[1]", |a, _| item(a, 1).or(Some(0))),
    measure("next-to-last", 5, "([0, 0] + A)[-2]", |a, _| item(a, a.len() as Int - 2).or(Some(0))),
    measure("middle", 4, "A[len(A) / 2]", |a, _| item(a, a.len() as Int / 2)),
    measure("lower-middle", 4, "A[(len(A) - 1) / 2]", |a, _| item(a, (a.len() as Int - 1) >> 1)),
    measure("alternating", 3, "sum(A[::2]) - sum(A[1::2])", |a, _| Some(2 * sum(a.iter().copied().step_by(2)) - sum(a.iter().copied()))),
    measure("excess", 3, "sum(A) - len(A)", |a, _| Some(sum(a.iter().copied()) - a.len() as Int)),
    measure("spread", 4, "max(A) - min(A)", |a, _| Some(Int::from(*a.iter().max()?) - Int::from(*a.iter().min()?))),
    measure("count-min", 3, "count(A, min(A))", |a, _| count(a, a.iter().min())),
    measure("count-max", 3, "count(A, max(A))", |a, _| count(a, a.iter().max())),
    measure("place-of-min", 4, "min(i for i, x in enumerate(A) if x == min(A))", |a, _| first_place(a, a.iter().min())),
    measure("place-of-max", 4, "min(i for i, x in enumerate(A) if x == max(A))", |a, _| first_place(a, a.iter().max())),
    measure("gcd-all", 4, "gcd(A)", |a, _| Some(a.iter().fold(0, |all, item| item.unsigned_abs().gcd(&all)).into())),
    measure("or-all", 5, "", |a, _| Some(a.iter().fold(0, |all, item| all | item).into())),
    measure("mex", 4, "min(m for m in 0..len(A) if m not in A)", |a, _| missing(a, 0)),
    measure("positive-mex", 4, "min(m for m in 1..len(A) + 1 if m not in A)", |a, _| missing(a, 1)),
    measure("inversions", 5, "sum(x > y for i, x in enumerate(A) for y in A[i + 1:])", |a, _| inversions(a)),
    measure("records", 5, "sum(all(y < x for y in A[:i]) for i, x in enumerate(A))", |a, _| records(a)),
    measure("rise", 5, "min([len(A)] + [i for i in 1..len(A) - 1 if A[i] <= A[i - 1]])", |a, _| Some(a.chunk_by(|x, y| x < y).next().map_or(0, <[i64]>::len) as Int)),
    measure("unbalanced-three", 5, "any(sum(x >> b & 1 for x in A) % 3 for b in 0..bit_length(max(A + [0])))", |a, _| is_unbalanced(a, 3)),
    measure("at", 1, "A[B]", item).with_number(),
    measure("nth", 1, "A[B - 1]", |a, b| item(a, b - 1)).with_number(),
    measure("occurrences", 2, "count(A, B)", |a, b| Some(a.iter().filter(|&&item| Int::from(item) == b).count() as Int)).with_number(),
    measure("unbalanced", 2, "any(sum(x >> b & 1 for x in A) % (B + 1) for b in 0..bit_length(max(A + [0])))", |a, b| is_unbalanced(a, b + 1)).with_number(),
];

/// The list that lowering fewer than `modulus` items can reach, and whose every bit has a multiple
/// of `modulus` ones.
pub(crate) fn balanced(list: &[i64], modulus: usize) -> Vec<i64> {
    let mut items = list.to_vec();
    let mut lowered: Vec<usize> = Vec::new();
    for bit in (0..63).rev() {
        let has_bit = |place: &usize| !lowered.contains(place) && items[*place] >> bit & 1 == 1;
        let set: Vec<usize> = (0..items.len()).filter(has_bit).collect();
        let surplus = set.len() % modulus;
        let missing = (modulus - surplus) % modulus;
        let raised = if missing <= lowered.len() { missing } else { 0 };
        if missing > lowered.len() {
            lowered.extend(&set[..surplus]);
        }
        for (rank, &place) in lowered.iter().enumerate() {
            items[place] = items[place] & !(1 << bit) | i64::from(rank < raised) << bit;
        }
    }
    items
}
