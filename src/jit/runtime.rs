//! The memory that generated code works in, and the functions that it calls.
//!
//! A list or string is the index, in one arena of words, of its length, which its items follow.

use std::sync::Arc;

use super::defs::Callee;
use super::lines::Lines;
use super::sieve::Sieve;
use super::windows::Windows;
use crate::budget::{Budget, Stop};
use crate::exact::{AXES, Options, key};
use crate::rules::{Builtin, Cmp, Fault, FieldKind, Op, Value, operators};

/// What a helper returns when it has no answer.
pub(super) const FAIL: i64 = i64::MIN;
/// The arena starts with a stack of this many words, for arguments and for lists being built. Constants follow.
pub(super) const STACK: usize = 1 << 18;
/// Large enough that allocators take it from the system, whose zeros cost nothing until they are touched.
const HEAP: usize = 1 << 22;
/// The most bytes of a key that generated code packs itself.
pub(super) const SHORT_KEY: usize = 64;
/// The most rules of a game that are treated as segments.
pub(super) const SEGMENTS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    Int,
    Text,
    List(Arc<Type>),
    /// The items of an empty list.
    Nothing,
}

/// An operation that generated code leaves to the plain evaluator's functions.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Call(Builtin, bool),
    Binary(Op),
    Compare(Cmp),
    /// For each bound that is given, whether it counts from the end.
    Slice([Option<bool>; 3]),
}

pub(super) struct Runtime {
    /// The first free word of the arena.
    pub(super) top: usize,
    pub(super) arena: Vec<i64>,
    /// Where the constants end.
    pub(super) floor: usize,
    pub(super) sites: Vec<(Action, Vec<Type>)>,
    pub(super) kinds: Vec<FieldKind>,
    pub(super) budget: Budget,
    pub(super) stopped: Option<Stop>,
    /// What was left of its batch of fuel when generated code returned.
    pub(super) batch_left: i64,
    /// Fuel that the budget has not been told of.
    pub(super) uncounted: u64,
    /// Fuel that it has been told of.
    pub(super) counted: u64,
    pub(super) options: Options,
    pub(super) short_key: [u8; SHORT_KEY],
    /// Past this many bytes of options, the generator gives up.
    pub(super) room: usize,
    /// The cell that a kernel is at, how many cells it has still to do, and the cell that it lacked.
    pub(super) at: [i64; AXES],
    pub(super) count: i64,
    pub(super) missed: [i64; AXES],
    /// For each segment rule: its line, and its first and last cell.
    pub(super) segments: [[i64; 3]; SEGMENTS],
    pub(super) lines: Lines,
    /// In a table of scores, the lines of each segment rule, and the best score of the last that was looked at.
    pub(super) windows: Vec<Windows>,
    pub(super) best: i64,
    pub(super) sieve: Sieve,
    pub(super) callees: Vec<Callee>,
    /// How many calls of those are open.
    pub(super) depth: usize,
    /// A value is among the options of the current cell if its entry equals `stamp`.
    pub(super) stamps: Vec<u32>,
    pub(super) stamp: i64,
    /// The table, lent while a kernel with segments runs.
    pub(super) cells: Option<memmap2::MmapMut>,
}

pub(super) type Helper = unsafe extern "C" fn(&mut Runtime, i64, i64, i64) -> i64;

/// Defines functions that generated code can call, from bodies that give an `Option<i64>`.
macro_rules! helpers {
    ($($(#[$doc:meta])* fn $name:ident($this:ident, $a:pat, $b:pat, $c:pat) $body:block)*) => {$(
        $(#[$doc])*
        pub(super) extern "C" fn $name($this: &mut Runtime, a: i64, b: i64, c: i64) -> i64 {
            #[inline]
            fn body($this: &mut Runtime, $a: i64, $b: i64, $c: i64) -> Option<i64> $body
            body($this, a, b, c).unwrap_or($crate::jit::runtime::FAIL)
        }
    )*};
}
pub(super) use helpers;

impl Runtime {
    /// About how many bytes it maps, with room to spare.
    pub(super) const BYTES: usize = 8 * (STACK + HEAP) + crate::memory::SPARE;
    /// The fuel that generated code uses between two looks at the limits.
    pub(super) const BATCH: i64 = 1 << 15;

    pub(super) fn new(
        constants: &[i64],
        sites: Vec<(Action, Vec<Type>)>,
        kinds: Vec<FieldKind>,
    ) -> Runtime {
        let floor = STACK + constants.len();
        let mut arena = vec![0; floor + HEAP];
        arena[STACK..floor].copy_from_slice(constants);
        Runtime {
            top: floor,
            arena,
            floor,
            sites,
            kinds,
            budget: Budget::unlimited(),
            stopped: None,
            batch_left: Runtime::BATCH,
            uncounted: 0,
            counted: 0,
            options: Options::default(),
            short_key: [0; SHORT_KEY],
            room: 0,
            at: [0; AXES],
            count: 0,
            missed: [0; AXES],
            segments: [[0; 3]; SEGMENTS],
            lines: Lines::default(),
            windows: Vec::new(),
            best: 0,
            sieve: Sieve::default(),
            callees: Vec::new(),
            depth: 0,
            stamps: Vec::new(),
            stamp: 0,
            cells: None,
        }
    }

    /// Tells the budget of the work so far.
    pub(super) fn flush(&mut self) {
        self.uncounted += self.lines.take_work();
        self.budget.count(self.uncounted);
        self.counted += std::mem::take(&mut self.uncounted);
    }

    fn span(&self, list: i64) -> std::ops::Range<usize> {
        let start = list as usize + 1;
        start..start + self.arena[list as usize] as usize
    }

    fn items(&self, list: i64) -> &[i64] {
        &self.arena[self.span(list)]
    }

    pub(super) fn allocate(&mut self, length: usize) -> Option<usize> {
        let list = self.top;
        self.top = list
            .checked_add(length)?
            .checked_add(1)
            .filter(|&top| top <= self.arena.len())?;
        self.arena[list] = length as i64;
        self.uncounted += 4 + length as u64 / 2;
        Some(list)
    }

    pub(super) fn list_of(&mut self, numbers: &[u64]) -> Option<i64> {
        let list = self.allocate(numbers.len())?;
        for (word, &number) in self.arena[list + 1..].iter_mut().zip(numbers) {
            *word = number as i64;
        }
        Some(list as i64)
    }

    /// A new list of these stretches of the arena.
    fn gather<const N: usize>(&mut self, pieces: [std::ops::Range<usize>; N]) -> Option<i64> {
        let list = self.allocate(pieces.iter().map(ExactSizeIterator::len).sum())?;
        let mut to = list + 1;
        for piece in pieces {
            self.arena.copy_within(piece.clone(), to);
            to += piece.len();
        }
        Some(list as i64)
    }

    fn copy(&mut self, piece: std::ops::Range<usize>) -> Option<i64> {
        self.gather([piece])
    }

    /// Puts the fields of a packed position at the bottom of the stack.
    pub(super) fn load(&mut self, mut key: &[u8]) -> Option<()> {
        self.top = self.floor;
        for field in 0..self.kinds.len() {
            let mut word = key::pop(&mut key)?;
            if self.kinds[field] != FieldKind::Number {
                word = self.allocate(word as usize)? as i64;
                for at in self.span(word) {
                    self.arena[at] = key::pop(&mut key)?;
                }
            }
            self.arena[field] = word;
        }
        Some(())
    }

    /// Lists may share their items, so `room` limits how many are written out.
    fn value(&self, word: i64, of: &Type, room: &mut usize) -> Option<Value> {
        let (Type::Text | Type::List(_)) = of else {
            return Some(Value::Int(word));
        };
        let items = self.items(word);
        *room = room.checked_sub(items.len())?;
        match of {
            Type::List(item) => items
                .iter()
                .map(|&word| self.value(word, item, room))
                .collect(),
            _ => Some(Value::Text(Arc::new(
                items
                    .iter()
                    .filter_map(|&c| char::from_u32(c as u32))
                    .collect(),
            ))),
        }
    }

    fn word(&mut self, value: &Value) -> Option<i64> {
        let Some(length) = value.len() else {
            return value.as_i64();
        };
        let list = self.allocate(length)?;
        for at in 0..length {
            self.arena[list + 1 + at] = if let Value::Text(text) = value {
                text[at] as i64
            } else {
                self.word(&value.item(at))?
            };
        }
        Some(list as i64)
    }

    #[inline]
    fn end_move(&mut self) -> Option<i64> {
        self.options.end_move();
        let size = self.options.size();
        // A long list of moves is written to pages that the system has yet to supply.
        self.uncounted += if size < 1 << 20 { 4 } else { 30 };
        (size <= self.room).then_some(0)
    }

    pub(super) fn check_limits(&mut self) -> Option<i64> {
        self.flush();
        let held = 4 * self.options.size() + size_of_val(&self.options.scores[..]);
        self.stopped = self.budget.check().and(self.budget.fits(held)).err();
        self.stopped.is_none().then_some(0)
    }
}

helpers! {
    /// Counts a batch of fuel, which is overdrawn by `-left`, and looks at the limits.
    fn tick(this, left, _, _) {
        this.uncounted += (Runtime::BATCH - left) as u64;
        this.check_limits()
    }

    /// The list of the words on the stack from `start` to `end`.
    fn collect(this, start, end, _) { this.copy(start as usize..end as usize) }

    fn letter(this, code, _, _) {
        let text = this.allocate(1)?;
        this.arena[text + 1] = code;
        Some(text as i64)
    }

    fn range(this, low, high, _) {
        let count = high.checked_sub(low)?.checked_add(1)?.max(0);
        let list = this.allocate(count.try_into().ok()?)?;
        this.arena[list + 1..].iter_mut().zip(low..=high).for_each(|(word, item)| *word = item);
        Some(list as i64)
    }

    fn concat(this, a, b, _) { this.gather([this.span(a), this.span(b)]) }

    /// The bounds are not negative.
    fn slice(this, list, start, stop) {
        let all = this.span(list);
        let stop = all.len().min(stop as usize);
        this.copy(all.start + stop.min(start as usize)..all.start + stop)
    }

    /// The index is in range.
    fn put(this, list, index, item) {
        let copy = this.copy(this.span(list))?;
        this.arena[(copy + 1 + index) as usize] = item;
        Some(copy)
    }

    fn reversed(this, list, _, _) {
        let copy = this.copy(this.span(list))?;
        let span = this.span(copy);
        this.arena[span].reverse();
        Some(copy)
    }

    fn remove(this, list, index, _) {
        let all = this.span(list);
        this.gather([all.start..all.start + index as usize, all.start + index as usize + 1..all.end])
    }

    fn sorted(this, list, _, _) {
        let copy = this.copy(this.span(list))?;
        let span = this.span(copy);
        this.uncounted += (span.len() * (span.len() + 1).ilog2() as usize) as u64;
        this.arena[span].sort_unstable();
        Some(copy)
    }

    /// -1, 0 or 1 for two strings or two lists of integers.
    fn order(this, a, b, _) { Some(this.items(a).cmp(this.items(b)) as i64) }

    fn holds_word(this, list, word, _) {
        this.uncounted += this.items(list).len() as u64 / 4;
        Some(this.items(list).contains(&word).into())
    }

    fn holds_text(this, text, piece, _) {
        this.uncounted += 2 * this.items(text).len() as u64;
        // The plain evaluator has a search that is linear.
        let piece = Some(this.items(piece)).filter(|piece| piece.len() * this.items(text).len() < 1 << 22)?;
        Some((piece.is_empty() || this.items(text).windows(piece.len()).any(|window| window == piece)).into())
    }

    fn has_negative(this, list, _, _) { Some(this.items(list).iter().any(|&item| item < 0).into()) }

    fn power(_this, base, exponent, _) { operators::small(Op::Pow, base, exponent) }

    fn shift_left(_this, number, bits, _) { operators::small(Op::Shl, number, bits) }

    fn unary(_this, builtin, a, _) { Builtin::ALL[builtin as usize].small(&[a]) }

    fn gcd(this, a, b, _) {
        this.uncounted += 2 * u64::from((a | b | 1).unsigned_abs().ilog2());
        Builtin::Gcd.small(&[a, b])
    }

    /// Does the action of a site on the arguments that lie on the stack from `start`.
    fn delegate(this, site, start, _) {
        let (action, types) = &this.sites[site as usize];
        let arguments = types.iter().zip(&this.arena[start as usize..]);
        let mut room = HEAP;
        let values: Vec<Value> = arguments.map(|(of, &word)| this.value(word, of, &mut room)).collect::<Option<_>>()?;
        let result = match action {
            Action::Call(builtin, from_end) => builtin.apply(&values, *from_end, &this.budget),
            Action::Binary(op) => operators::binary(*op, &values[0], &values[1]),
            Action::Compare(comparison) => operators::compare(*comparison, &values[0], &values[1]).map(Value::from),
            Action::Slice(bounds) => {
                let mut given = values[1..].iter().cloned();
                operators::slice(&values[0], bounds.map(|from_end| from_end.and_then(|from_end| Some((given.next()?, from_end)))))
            }
        };
        if let Err(Fault::Stopped(stop)) = result {
            this.stopped = Some(stop);
        }
        let top = this.top;
        let word = this.word(&result.ok()?);
        let items = this.top - top + (HEAP - room);
        this.uncounted += 120 + 12 * items as u64;
        if this.uncounted > Runtime::BATCH as u64 { this.check_limits().and(word) } else { word }
    }

    /// Packs the position whose fields lie on the stack from `start`, and if `is_whole` ends a move that has no score.
    fn part(this, start, is_whole, _) {
        let Runtime { options, arena, kinds, .. } = this;
        options.add_part(|bytes| {
            for (kind, &word) in kinds.iter().zip(&arena[start as usize..]) {
                if *kind == FieldKind::Number {
                    key::push(bytes, word);
                } else {
                    key::push_all(bytes, &arena[word as usize..][..=arena[word as usize] as usize]);
                }
            }
        });
        if is_whole != 0 { this.end_move() } else { Some(0) }
    }

    /// Likewise for a position that is packed already, at the start of `short_key`.
    fn short_part(this, length, is_whole, _) {
        let Runtime { options, short_key, .. } = this;
        // A copy of fixed size needs no call.
        options.add_part(|bytes| {
            let end = bytes.len() + length as usize;
            bytes.extend_from_slice(short_key);
            bytes.truncate(end);
        });
        if is_whole != 0 { this.end_move() } else { Some(0) }
    }

    fn end_move(this, scores, score, _) {
        this.options.scores.extend((scores != 0).then_some(Value::Int(score)));
        this.end_move()
    }
}
