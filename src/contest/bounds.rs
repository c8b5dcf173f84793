//! What the limits of a problem say of the size of each input. Whatever they allow lies inside.

use super::Problem;
use super::input::Spelling;
use super::interval::{ENDLESS, Interval};
use crate::rules::{Binder, Builtin, Cases, Clause, Cmp, Expr, Given, Kind, Op, Says, Slot, Value};

/// The most that an integer with no limit may be.
pub(super) const UNLIMITED: i128 = 1_000_000_000_000_000_000;
/// Each round draws what follows from the last.
const ROUNDS: usize = 4;

/// The sizes of what one name holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extent {
    /// Of all the integers in it.
    pub(super) numbers: Interval,
    /// Where its items are tuples, that of each of their members.
    pub(super) columns: Vec<Interval>,
    /// Its own, and that of its items.
    pub(super) lengths: [Interval; 2],
    /// Of the sum of its items.
    pub(super) sum: Interval,
    pub(super) letters: Option<Vec<char>>,
}

/// A name, and how many loops deep an expression looks into it.
type Inside = (Given, usize);

pub(super) struct Bounds<'a> {
    problem: &'a Problem,
    extents: Vec<(Given, Extent)>,
    /// The variables of the loops round the condition at hand.
    variables: Vec<(Slot, Inside)>,
    /// Those of them that are members of a tuple, with their places in it.
    members: Vec<(Slot, usize)>,
}

impl Default for Extent {
    fn default() -> Extent {
        Extent {
            numbers: Interval::ALL,
            columns: Vec::new(),
            lengths: [Interval::NATURAL; 2],
            sum: Interval::ALL,
            letters: None,
        }
    }
}

impl Extent {
    /// Those from which the rest follow.
    fn open_ranges(&mut self) -> &mut [Interval] {
        match self.columns.is_empty() {
            true => std::slice::from_mut(&mut self.numbers),
            false => &mut self.columns,
        }
    }

    fn share_with_columns(&mut self) {
        self.columns
            .iter_mut()
            .for_each(|column| *column = column.meet(self.numbers));
        self.numbers = self
            .columns
            .iter()
            .copied()
            .reduce(Interval::hull)
            .unwrap_or(self.numbers);
    }

    /// One for each member of its tuples; or itself alone.
    pub(super) fn by_column(&self) -> Vec<Extent> {
        let column = |&numbers: &Interval| Extent {
            numbers,
            ..self.clone()
        };
        match self.columns.is_empty() {
            true => vec![self.clone()],
            false => self.columns.iter().map(column).collect(),
        }
    }
}

impl<'a> Bounds<'a> {
    /// With the values of the first entries known, and integers that have no limit at most `top`.
    pub(super) fn of(problem: &'a Problem, known: &[Value], top: i128) -> Bounds<'a> {
        let fields = problem.part_fields.iter().map(|&field| Given::Field(field));
        let case = Given::New(problem.format().slot(Says::Case));
        let names = problem
            .entries()
            .map(|entry| entry.given)
            .chain(fields)
            .chain([case]);
        let mut bounds = Bounds {
            problem,
            extents: names.map(|given| (given, Extent::default())).collect(),
            variables: Vec::new(),
            members: Vec::new(),
        };
        for ((_, extent), value) in bounds.extents.iter_mut().zip(known) {
            if value.is_integer() {
                extent.numbers = Interval::of(value);
            }
        }
        for ((given, extent), spelling) in bounds.extents.iter_mut().zip(&problem.spellings) {
            if !matches!(given, Given::Parts(_)) {
                extent.columns = vec![Interval::ALL; spelling.width()];
            }
        }
        bounds.settle();
        // The lower ends come first, since an upper one may follow from them.
        for at in 0..bounds.extents.len() {
            let is_signed = bounds.is_signed(bounds.extents[at].0);
            for numbers in bounds.extents[at]
                .1
                .open_ranges()
                .iter_mut()
                .filter(|own| own.low == -ENDLESS)
            {
                let least = if is_signed || numbers.high < 0 {
                    -top
                } else {
                    0
                };
                numbers.low = least.min(numbers.high);
            }
        }
        bounds.settle();
        for (_, extent) in bounds.extents.iter_mut().filter(|own| own.0 != case) {
            for numbers in extent
                .open_ranges()
                .iter_mut()
                .filter(|own| own.high == ENDLESS)
            {
                numbers.high = top.max(numbers.low);
            }
        }
        bounds.settle();
        bounds
    }

    fn is_signed(&self, given: Given) -> bool {
        let game = &self.problem.game;
        let mut numbers = Vec::new();
        match given {
            Given::Field(index) => return game.rules().fields[index].signed,
            Given::Parts(_) => {
                return self
                    .problem
                    .part_fields
                    .iter()
                    .any(|&field| self.is_signed(Given::Field(field)));
            }
            Given::Param(index) => game.params[index].integers(&mut numbers),
            Given::New(_) => {}
        }
        numbers.iter().any(Value::is_negative)
    }

    pub(super) fn extent(&self, given: Given) -> Extent {
        let found = self.extents.iter().find(|(own, _)| *own == given);
        found.map(|(_, extent)| extent.clone()).unwrap_or_default()
    }

    /// The most cases in one input, if that is limited.
    pub(super) fn cases(&self) -> Option<i128> {
        let numbered = self
            .extent(Given::New(self.problem.format().slot(Says::Case)))
            .numbers
            .high;
        let most = match &self.problem.reading.cases {
            Cases::Once => 1,
            Cases::Known(count) => self.range(count).high.min(numbered),
            _ => numbered,
        };
        (most < UNLIMITED).then_some(most)
    }

    fn settle(&mut self) {
        let problem = self.problem;
        let rules = problem.game.rules();
        let requires = rules.requires.iter().filter(|_| !problem.is_opening());
        for _ in 0..ROUNDS {
            requires
                .clone()
                .chain(&problem.limits)
                .for_each(|limit| self.assume(limit));
            for (entry, spelling) in problem.entries().zip(&problem.spellings) {
                self.lay_out((entry.given, 0), spelling);
            }
            self.extents
                .iter_mut()
                .for_each(|(_, extent)| extent.share_with_columns());
            self.share_with_fields();
            if let Cases::Known(count) = &problem.reading.cases {
                self.narrow(count, Interval::at_least(1));
            }
        }
    }

    /// What is said of `parts` is said of their fields.
    fn share_with_fields(&mut self) {
        let Some(parts) = self
            .problem
            .reading
            .parts()
            .map(|entry| self.extent(entry.given))
        else {
            return;
        };
        let fields = &self.problem.part_fields;
        for &field in fields {
            self.change((Given::Field(field), 0), |extent, _| {
                extent.numbers = extent.numbers.meet(parts.numbers);
                if fields.len() == 1 {
                    extent.lengths[0] = extent.lengths[0].meet(parts.lengths[1]);
                    extent.letters = extent.letters.take().or(parts.letters.clone());
                }
            });
        }
    }

    fn change(&mut self, (given, depth): Inside, change: impl FnOnce(&mut Extent, usize)) {
        if let Some((_, extent)) = self.extents.iter_mut().find(|(own, _)| *own == given) {
            change(extent, depth);
        }
    }

    fn narrow_length(&mut self, inside: Inside, to: Interval) {
        self.change(inside, |extent, depth| {
            if let Some(length) = extent.lengths.get_mut(depth) {
                *length = length.meet(to);
            }
        });
    }

    fn narrow_numbers(&mut self, inside: Inside, to: Interval) {
        self.change(inside, |extent, _| extent.numbers = extent.numbers.meet(to));
    }

    fn equate(&mut self, inside: Inside, length: &Expr) {
        self.narrow_length(inside, self.range(length));
        if let Some(&own) = self.extent(inside.0).lengths.get(inside.1) {
            self.narrow(length, own);
        }
    }

    fn lay_out(&mut self, inside: Inside, spelling: &Spelling) {
        match spelling {
            Spelling::Word(length) => {
                self.narrow_length(inside, Interval::at_least(1));
                length.iter().for_each(|length| self.equate(inside, length));
            }
            Spelling::Items { count, item, .. } => {
                self.equate(inside, count);
                self.lay_out((inside.0, inside.1 + 1), item);
            }
            Spelling::Counted(item) => self.lay_out((inside.0, inside.1 + 1), item),
            Spelling::Graph {
                vertices, edges, ..
            } => {
                self.equate(inside, vertices);
                self.narrow(edges, Interval::NATURAL);
                self.narrow_numbers(inside, self.range(vertices).shifted(-1).with(0));
            }
            Spelling::Number | Spelling::Tuple(_) => {}
        }
    }

    fn inside(&self, expr: &Expr) -> Option<Inside> {
        if let Kind::Local(slot) = expr.kind
            && let Some((_, inside)) = self.variables.iter().rfind(|(own, _)| *own == slot)
        {
            return Some(*inside);
        }
        let mut names = self.extents.iter().map(|(given, _)| *given);
        Some((names.find(|given| given.is_named_by(&expr.kind))?, 0))
    }

    /// The column that a variable goes through.
    fn column(&self, expr: &Expr) -> Option<(Given, usize)> {
        let (_, place) = self
            .members
            .iter()
            .find(|(slot, _)| matches!(expr.kind, Kind::Local(own) if own == *slot))?;
        let (given, _) = self.inside(expr)?;
        (*place < self.extent(given).columns.len()).then_some((given, *place))
    }

    /// Whether this deep inside there are only numbers.
    fn is_number(&self, (given, depth): Inside) -> bool {
        let spelling = self
            .problem
            .entries()
            .position(|entry| entry.given == given);
        let Some(mut spelling) = spelling.map(|at| &self.problem.spellings[at]) else {
            return true;
        };
        for _ in 0..depth {
            spelling = match spelling {
                Spelling::Counted(item) | Spelling::Items { item, .. } => item,
                _ => &Spelling::Number,
            };
        }
        matches!(spelling, Spelling::Number)
    }

    /// The one list that a function is given, if that is an input of numbers.
    fn list(&self, arguments: &[Expr]) -> Option<Inside> {
        let (given, depth) = self.inside(arguments.first().filter(|_| arguments.len() == 1)?)?;
        self.is_number((given, depth + 1)).then_some((given, depth))
    }

    fn constant(&self, expr: &Expr) -> Option<Value> {
        let is_input = &mut |kind: &Kind| match kind {
            Kind::Param(index) => self.problem.is_input(*index),
            _ => false,
        };
        let is_fixed = expr.is_closed() && !self.problem.game.rules().reaches(expr, is_input);
        is_fixed.then(|| self.problem.length(expr, &[], None).ok())?
    }

    pub(super) fn range(&self, expr: &Expr) -> Interval {
        if let Some((given, place)) = self.column(expr) {
            return self.extent(given).columns[place];
        }
        if let Some(inside) = self.inside(expr) {
            return self.extent(inside.0).numbers;
        }
        match (&expr.kind, self.constant(expr)) {
            (_, Some(value)) if value.is_integer() => Interval::of(&value),
            (Kind::Binary(op, operands), _) => self
                .range(&operands[0])
                .apply(*op, self.range(&operands[1])),
            (Kind::Call(Builtin::Len, arguments), _) => {
                let length =
                    |(given, depth): Inside| self.extent(given).lengths.get(depth).copied();
                self.inside(&arguments[0])
                    .and_then(length)
                    .unwrap_or(Interval::NATURAL)
            }
            (Kind::Call(Builtin::Min | Builtin::Max, arguments), _)
                if let Some(list) = self.list(arguments) =>
            {
                self.extent(list.0).numbers
            }
            (Kind::Call(Builtin::Min, pair), _) if pair.len() == 2 => {
                self.range(&pair[0]).min(self.range(&pair[1]))
            }
            (Kind::Call(Builtin::Max, pair), _) if pair.len() == 2 => {
                self.range(&pair[0]).max(self.range(&pair[1]))
            }
            // The number of a row.
            (Kind::Local(_), _) => Interval::NATURAL,
            _ => Interval::ALL,
        }
    }

    fn narrow_product(&mut self, factor: &Expr, other: Interval, to: Interval) {
        if other.low >= 1 && to.high >= 0 {
            self.narrow(factor, Interval::at_most(to.apply(Op::Div, other).high));
        }
    }

    fn narrow_call(&mut self, builtin: Builtin, arguments: &[Expr], to: Interval) {
        let side = match builtin {
            Builtin::Min => Interval::at_least(to.low),
            _ => Interval::at_most(to.high),
        };
        match (builtin, self.list(arguments)) {
            (Builtin::Len, _) => self
                .inside(&arguments[0])
                .into_iter()
                .for_each(|list| self.narrow_length(list, to)),
            (Builtin::Abs, _) => self.narrow(&arguments[0], Interval::new(-to.high, to.high)),
            (Builtin::Min | Builtin::Max, Some(list)) => {
                self.narrow_numbers(list, side);
                self.narrow_length(list, Interval::at_least(1));
            }
            (Builtin::Min | Builtin::Max, None) if arguments.len() > 1 => {
                arguments.iter().for_each(|own| self.narrow(own, side))
            }
            (Builtin::Min | Builtin::Max, None) => {
                if let Kind::Each { item, clauses, .. } = &arguments[0].kind {
                    self.within(clauses, |this| this.narrow(item, side));
                }
            }
            (Builtin::Sum, Some(list @ (_, 0))) => self.change(list, |extent, _| {
                extent.sum = extent.sum.meet(to);
                if extent.numbers.low >= 0 {
                    extent.numbers = extent.numbers.meet(side);
                }
            }),
            _ => {}
        }
    }

    /// Draws what follows from an expression's lying in a range.
    fn narrow(&mut self, expr: &Expr, to: Interval) {
        if let Some((given, place)) = self.column(expr) {
            return self.change((given, 0), |extent, _| {
                extent.columns[place] = extent.columns[place].meet(to)
            });
        }
        match &expr.kind {
            _ if let Some(inside) = self.inside(expr).filter(|&own| self.is_number(own)) => {
                self.narrow_numbers(inside, to)
            }
            Kind::Call(builtin, arguments) => self.narrow_call(*builtin, arguments, to),
            Kind::Binary(op, operands) => {
                let [a, b] = &**operands;
                let [first, second] = [self.range(a), self.range(b)];
                match op {
                    Op::Add => {
                        self.narrow(a, to.minus(second));
                        self.narrow(b, to.minus(first));
                    }
                    Op::Sub => {
                        self.narrow(a, to.plus(second));
                        self.narrow(b, first.minus(to));
                    }
                    Op::Mul => {
                        self.narrow_product(a, second, to);
                        self.narrow_product(b, first, to);
                    }
                    Op::Div if second.low >= 1 => {
                        self.narrow(a, to.times(second).plus(second.shifted(-1).with(0)))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Does some work inside loops, if those go through every item of some inputs.
    fn within(&mut self, clauses: &[Clause], work: impl FnOnce(&mut Self)) {
        let outer = self.variables.len();
        let mut enter = |clause: &Clause| {
            let Clause::For(binder, list) = clause else {
                return None;
            };
            let (given, depth) = self.inside(list)?;
            // An empty list would promise nothing of any other.
            let is_apart = self.variables[outer..]
                .iter()
                .any(|(_, own)| own.0 != given);
            let slots = binder.slots();
            let is_tuple = matches!(binder, Binder::Many(..));
            if is_apart || is_tuple && slots.len() != self.extent(given).columns.len() {
                return None;
            }
            for (place, (slot, _)) in slots.into_iter().enumerate() {
                self.variables
                    .push((slot, (given, depth + 1 + usize::from(is_tuple))));
                self.members.extend(is_tuple.then_some((slot, place)));
            }
            Some(())
        };
        if clauses.iter().all(|clause| enter(clause).is_some()) {
            work(self);
        }
        self.variables.truncate(outer);
        self.members
            .retain(|(slot, _)| self.variables.iter().any(|(own, _)| own == slot));
    }

    /// Inside a loop, only its own variables are narrowed.
    fn is_free(&self, expr: &Expr) -> bool {
        let is_variable = &mut |kind: &Kind| matches!(kind, Kind::Local(slot) if self.variables.iter().any(|(own, _)| own == slot));
        self.variables.is_empty() || expr.has(is_variable)
    }

    fn compare(&mut self, comparison: Cmp, a: &Expr, b: &Expr) {
        let [first, second] = [self.range(a), self.range(b)];
        let gap = i128::from(comparison == Cmp::Lt);
        let narrowed = match comparison {
            Cmp::Gt => return self.compare(Cmp::Lt, b, a),
            Cmp::Ge => return self.compare(Cmp::Le, b, a),
            Cmp::In => return self.assume_among(a, b),
            Cmp::Lt | Cmp::Le => [
                Interval::at_most(second.shifted(-gap).high),
                Interval::at_least(first.shifted(gap).low),
            ],
            Cmp::Eq => [second, first],
            Cmp::Ne | Cmp::NotIn => return,
        };
        for (side, to) in [a, b].into_iter().zip(narrowed) {
            if self.is_free(side) {
                self.narrow(side, to);
            }
        }
    }

    fn assume_among(&mut self, item: &Expr, list: &Expr) {
        if let Some([low, high]) = crate::form::range_ends(list) {
            self.compare(Cmp::Le, &low, item);
            return self.compare(Cmp::Le, item, &high);
        }
        let (Some(inside), Some(list)) = (self.inside(item), self.constant(list)) else {
            return;
        };
        let mut letters = Vec::new();
        let mut numbers = Vec::new();
        crate::pattern::gather_letters(&list, &mut letters);
        list.integers(&mut numbers);
        match numbers.iter().map(Interval::of).reduce(Interval::hull) {
            Some(range) => self.narrow(item, range),
            None if letters.is_empty() => {}
            None => self.change(inside, |extent, _| extent.letters = Some(letters)),
        }
    }

    /// The letters of `"a" <= c <= "z"`.
    fn assume_letters(&mut self, operands: &[Expr]) -> Option<()> {
        let [low, letter, high] = operands else {
            return None;
        };
        let end = |expr: &Expr| self.constant(expr)?.as_text()?.parse::<char>().ok();
        let letters = Vec::from_iter(end(low)?..=end(high)?);
        let inside = self
            .inside(letter)
            .filter(|own| own.1 > 0 && !letters.is_empty())?;
        self.change(inside, |extent, _| extent.letters = Some(letters));
        Some(())
    }

    fn assume(&mut self, condition: &Expr) {
        match &condition.kind {
            Kind::And(both) => both.iter().for_each(|own| self.assume(own)),
            Kind::Compare(comparisons, operands) => {
                if comparisons[..] == [Cmp::Le; 2] {
                    self.assume_letters(operands);
                }
                for (comparison, pair) in comparisons.iter().zip(operands.windows(2)) {
                    self.compare(*comparison, &pair[0], &pair[1]);
                }
            }
            Kind::Call(Builtin::All, arguments) => {
                if let Kind::Each { item, clauses, .. } = &arguments[0].kind {
                    self.within(clauses, |this| this.assume(item));
                }
            }
            _ => {}
        }
    }
}
