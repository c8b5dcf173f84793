//! Runs the rules, and notes what each turn of their loops needs and writes.

use std::ops::Range;

use smallvec::SmallVec;

use super::expressions::is_letter;
use super::symbol::{Member, Piece, Row, Symbol};
use super::{Halt, Traced, Tracer, cost};
use crate::budget::{Budget, MILLION};
use crate::cells::layout::{Cell, Cut, GONE, Layout, Letter, PRESENT, each_letter};
use crate::cells::reading::{Condition, LocalMoves, Write};
use crate::rules::{Class, Clause, Expr, Game, Part, Value};

/// The fuel after which the pace of a loop is trusted.
const SAMPLE: u64 = 2 * MILLION;

/// What one pass through the rules found.
#[derive(Default)]
pub(in crate::cells) struct Pass {
    /// They are complete only if no letter is new.
    pub(in crate::cells) moves: LocalMoves,
    /// What is written to cells whose alphabets lack it.
    pub(in crate::cells) new_letters: Vec<(Cell, Value)>,
}

struct Recorder<'a> {
    pass: Pass,
    /// What the present rule makes of the field.
    target: &'a Expr,
    /// The rule, and the turn of each of its loops, counted as in the question's own position.
    turn: Vec<u32>,
    /// How many more turns are worth taking once a letter is new.
    patience: usize,
}

/// What a move leaves in the field.
#[derive(Default)]
struct Effect {
    writes: SmallVec<[Write; 4]>,
    /// A number is negative where the field allows none, so there is no move.
    is_illegal: bool,
}

/// Traces every rule. Once a letter is new, it stops after `patience` more turns.
pub(in crate::cells) fn trace(
    game: &Game,
    layout: &Layout,
    patience: usize,
    budget: &Budget,
) -> Traced<Pass> {
    let mut tracer = Tracer::new(game, layout, budget);
    let result = tracer.run(patience);
    budget.count(tracer.uncounted);
    result
}

impl<'a> Tracer<'a> {
    fn new(game: &'a Game, layout: &'a Layout, budget: &'a Budget) -> Tracer<'a> {
        let cells = layout.cells();
        let mut fields = Vec::from_iter(layout.position.0.iter().cloned().map(Symbol::Known));
        fields[layout.field] = match layout.cut {
            Cut::Line(class) => Row::of(class, [Piece::Cells(0..cells)]).into(),
            Cut::Rows { width, .. } => Row::of(Class::List, [Piece::Rows(0..cells / width)]).into(),
            Cut::Members => {
                let member = |(cell, item)| Member::when(cell, PRESENT, Symbol::Known(item));
                Symbol::Sparse((0..).zip(layout.value().items()).map(member).collect())
            }
        };
        Tracer {
            game,
            layout,
            budget,
            fields,
            lets: vec![None; game.rules().lets.len()],
            locals: vec![false.into(); game.rules().slots],
            possible: (0..cells as Cell)
                .map(|cell| layout.letters(cell))
                .collect(),
            trail: Vec::new(),
            waiting: Vec::new(),
            trials: 0,
            calls: 0,
            uncounted: 5 * cells as u64,
        }
    }

    fn run(&mut self, patience: usize) -> Traced<Pass> {
        let rules = self.game.rules();
        self.trials = 1;
        for (index, named) in rules.lets.iter().enumerate() {
            self.lets[index] = match self.enter(&named.body) {
                Err(stop @ Halt::Stopped(_)) => return Err(stop),
                other => other.ok(),
            };
        }
        // A `require` must hold whatever the cells hold, so that it never forbids a move.
        for require in &rules.requires {
            self.holds(require)?.then_some(()).ok_or(Halt::Unreadable)?;
        }
        self.trials = 0;
        let mut pass = Pass::default();
        for (index, rule) in rules.moves.iter().enumerate() {
            let target = match &rule.parts[..] {
                [Part::Fields(fields)] => &fields[self.layout.field],
                [Part::Tuple(only)] if rules.fields.len() == 1 => only,
                _ => return Err(Halt::Unreadable),
            };
            let mut recorder = Recorder {
                pass,
                target,
                turn: vec![index as u32],
                patience,
            };
            match self.turns(&rule.clauses, &mut recorder) {
                Ok(()) => pass = recorder.pass,
                Err(Halt::Outgrown) => return Ok(recorder.pass),
                Err(halt) => return Err(halt),
            }
        }
        Ok(pass)
    }

    fn turns(&mut self, clauses: &[Clause], recorder: &mut Recorder<'_>) -> Traced<()> {
        let Some((clause, rest)) = clauses.split_first() else {
            return self.cases(|this| this.record(recorder), |_, ()| Ok(()));
        };
        let go_on = |this: &mut Self, is_taken: bool, recorder: &mut Recorder<'_>| match is_taken {
            true => this.turns(rest, recorder),
            false => Ok(()),
        };
        match clause {
            Clause::If(condition) => self.cases(
                |this| this.holds(condition),
                |this, holds| go_on(this, holds, recorder),
            ),
            Clause::Let(binder, expr) => self.cases(
                |this| this.eval(expr).and_then(|symbol| this.bind(binder, symbol)),
                |this, ()| this.turns(rest, recorder),
            ),
            Clause::For(binder, expr) => self.cases(
                |this| this.eval(expr).and_then(|list| this.walkable(list)),
                |this, list| {
                    let mut turn = 0;
                    let span = this.span(&list)?;
                    let is_outermost = recorder.turn.len() == 1;
                    let start = is_outermost.then(|| this.budget.spent());
                    for index in 0..span {
                        if let Some(start) = start {
                            this.foresee(start, index, span)?;
                        }
                        this.spend(cost::TURN)?;
                        recorder.wait()?;
                        let member = this.member(&list, index)?;
                        recorder.turn.push(turn);
                        this.cases(
                            |this| match this.is_there(&member)? {
                                true => this.bind(binder, member.item.clone()).map(|()| true),
                                false => Ok(false),
                            },
                            |this, is_there| go_on(this, is_there, recorder),
                        )?;
                        recorder.turn.pop();
                        let is_counted = member.guard.is_none_or(|guard| guard.allows(0));
                        turn = turn
                            .checked_add(is_counted.into())
                            .ok_or(Halt::Unreadable)?;
                    }
                    Ok(())
                },
            ),
        }
    }

    /// Stops a loop that at its pace so far cannot end on the fuel that is left, since all would be lost.
    fn foresee(&self, start: u64, done: usize, turns: usize) -> Traced<()> {
        let spent = self.budget.spent() - start;
        if spent > SAMPLE && done > 0 {
            let rest = (spent / done as u64).saturating_mul((turns - done) as u64);
            self.budget.affords(rest.saturating_mul(2))?;
        }
        Ok(())
    }

    fn record(&mut self, recorder: &mut Recorder<'_>) -> Traced<()> {
        let target = self.eval(recorder.target)?;
        let pass = &mut recorder.pass;
        let mut effect = Effect::default();
        match self.layout.cut {
            Cut::Line(class) => {
                self.compare_row(&target, class, 0..self.layout.cells(), &mut effect, pass)?;
            }
            Cut::Rows { class, width } => {
                self.compare_rows(&target, class, width, &mut effect, pass)?;
            }
            Cut::Members => self.compare_members(&target, &mut effect, pass)?,
        }
        self.spend(cost::MOVE + cost::ITEM * self.trail.len() as u64)?;
        if effect.is_illegal {
            return Ok(());
        }
        let mut cells: SmallVec<[Cell; 8]> = self.trail.iter().map(|step| step.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        let moves = &mut pass.moves;
        moves
            .conditions
            .push(cells.into_iter().map(|cell| Condition {
                cell,
                letters: self.possible(cell),
            }));
        moves.writes.push(effect.writes);
        moves.turns.push(recorder.turn.iter().copied());
        // What is made of the moves takes a few times their own room.
        Ok(self.budget.fits(3 * moves.bytes())?)
    }

    fn compare_rows(
        &mut self,
        target: &Symbol,
        class: Class,
        width: usize,
        effect: &mut Effect,
        pass: &mut Pass,
    ) -> Traced<()> {
        let board = self.row(target)?;
        if board.class != Class::List || board.len * width != self.layout.cells() {
            return Err(Halt::Unreadable);
        }
        let mut start = 0;
        for piece in &board.pieces {
            if !matches!(piece, Piece::Rows(rows) if rows.start == start) {
                for row in start..start + piece.len() {
                    let items = self.item(&board, row)?;
                    self.compare_row(&items, class, row * width..(row + 1) * width, effect, pass)?;
                }
            }
            start += piece.len();
        }
        Ok(())
    }

    fn compare_row(
        &mut self,
        target: &Symbol,
        class: Class,
        cells: Range<usize>,
        effect: &mut Effect,
        pass: &mut Pass,
    ) -> Traced<()> {
        let row = self.row(target)?;
        if row.class != class || row.len != cells.len() {
            return Err(Halt::Unreadable);
        }
        let mut start = cells.start;
        for piece in &row.pieces {
            if !matches!(piece, Piece::Cells(own) if own.start == start) {
                for cell in start..start + piece.len() {
                    let item = self.item(&row, cell - cells.start)?;
                    self.write(cell as Cell, item, class, effect, pass)?;
                }
            }
            start += piece.len();
        }
        Ok(())
    }

    fn write(
        &mut self,
        cell: Cell,
        item: Symbol,
        class: Class,
        effect: &mut Effect,
        pass: &mut Pass,
    ) -> Traced<()> {
        self.spend_on_items(2)?;
        let item = match item {
            Symbol::Content(own) if own == cell => return Ok(()),
            Symbol::Varies(own, _) if own == cell => item,
            _ => Symbol::Known(self.force(&item)?),
        };
        let is_signed = self.game.rules().fields[self.layout.field].signed;
        let is_legal = self.passes(cell, &item, |value| match class {
            Class::Text if is_letter(value) => Ok(true),
            Class::List if value.is_integer() => Ok(is_signed || !value.is_negative()),
            _ => Err(Halt::Unreadable),
        })?;
        if !self.decide(is_legal)? {
            effect.is_illegal = true;
            return Ok(());
        }
        let alphabet = self.layout.alphabet(cell);
        self.spend(alphabet.len().pow(2) as u64)?;
        let mut map: SmallVec<[Letter; 16]> = (0..alphabet.len() as Letter).collect();
        // A constant is written as such, whatever the case, so that cases can be joined later.
        let letters = match item {
            Symbol::Known(_) => self.layout.letters(cell),
            _ => self.possible(cell),
        };
        for letter in each_letter(letters) {
            let value = self.value_at(&item, letter)?;
            match alphabet.iter().position(|own| own == value) {
                Some(written) => map[letter] = written as Letter,
                None => pass.new_letters.push((cell, value.clone())),
            }
        }
        if each_letter(self.possible(cell)).any(|letter| usize::from(map[letter]) != letter) {
            effect.writes.push(pass.moves.write(cell, &map));
        }
        Ok(())
    }

    /// The target must be the members that are left, in their order.
    fn compare_members(
        &mut self,
        target: &Symbol,
        effect: &mut Effect,
        pass: &mut Pass,
    ) -> Traced<()> {
        let target = self.walkable(target.clone())?;
        if !matches!(target, Symbol::Sparse(_)) && self.row(&target)?.class != Class::List {
            return Err(Halt::Unreadable);
        }
        let mut kept = self.members(&target)?;
        kept.retain(|member| {
            member
                .guard
                .is_none_or(|guard| self.settled(guard) != Some(false))
        });
        let mut kept = kept.iter().peekable();
        self.spend_on_items(self.layout.cells())?;
        for (cell, item) in (0..).zip(self.layout.value().items()) {
            let present = Condition {
                cell,
                letters: PRESENT,
            };
            let is_there = self.settled(present);
            let is_same = |member: &&Member| {
                let is_guarded_alike = match member.guard {
                    Some(guard) if self.settled(guard).is_none() => guard == present,
                    _ => is_there == Some(true),
                };
                is_guarded_alike && member.item.known() == Some(&item)
            };
            if kept.next_if(is_same).is_none() && is_there != Some(false) {
                effect.writes.push(pass.moves.write(cell, &[GONE, GONE]));
            }
        }
        kept.next().map_or(Ok(()), |_| Err(Halt::Unreadable))
    }
}

impl Recorder<'_> {
    /// Counts a turn against the patience.
    fn wait(&mut self) -> Traced<()> {
        if !self.pass.new_letters.is_empty() {
            self.patience = self.patience.checked_sub(1).ok_or(Halt::Outgrown)?;
        }
        Ok(())
    }
}
