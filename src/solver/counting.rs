//! What statements ask beside the winner: a player's own points, the length of the game, and how
//! many moves win.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::{Answer, Basis, Failure, Player, Question, Solver};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::exact::{Cell, Outcome, Table, Turn, last_lead};
use crate::message::messages;
use crate::rules::{Error, Evaluator, Fault, Position, Value, limits};

/// The fuel for the total of an answer that nobody asked it of.
pub(super) const UNASKED_TOTAL: u64 = 150 * MILLION;
/// The most moves of one position that are weighed.
const MOVES: usize = 1 << 20;

/// A number that a table can show in place of the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Count {
    /// The first player's own points
    Total,
    /// The moves played when the winner hurries and the loser stalls
    Length,
    /// The number of winning moves
    Winning,
    /// The value of a partisan position, or the genus of a misère one
    Value,
}

messages! {
    enum Uncounted {
        NoPoints,
        NoLength,
        NoScore,
        ManyMoves,
    }
}

impl Count {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Count::Total => "total",
            Count::Length => "length",
            Count::Winning => "winning",
            Count::Value => "value",
        }
    }
}

/// Follows the best moves from a sum.
struct Totals<'a> {
    solver: &'a mut Solver,
    /// How the scores are to be found.
    basis: Basis,
    known: HashMap<(Vec<Position>, bool), Value>,
    budget: &'a Budget,
}

impl Totals<'_> {
    fn score(&mut self, parts: &[Position], left: bool) -> Result<Value, Failure> {
        if self.basis == Basis::Computed {
            let score = self.solver.exact.score(parts, left, self.budget);
            return score.map_err(Fault::into_failure);
        }
        let answer = self.solver.answer(Question::of(parts, left), self.budget)?;
        answer
            .score
            .ok_or_else(|| Failure::Unknown(Uncounted::NoScore.to_string()))
    }

    /// The points of the player to move, whose lead is `score`.
    fn total(
        &mut self,
        mut parts: Vec<Position>,
        left: bool,
        score: &Value,
    ) -> Result<Value, Failure> {
        parts.arrange();
        let key = (parts, left || !self.solver.game.rules().partisan);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let parts = &key.0;
        let held = self.budget.fits(400 * parts.len() * self.known.len());
        held.and(self.budget.check())
            .map_err(|stop| Fault::from(stop).into_failure())?;
        let moves = self.solver.moves(parts, left, MOVES, self.budget)?;
        let moves = moves.ok_or_else(|| Failure::Unknown(Uncounted::ManyMoves.to_string()))?;
        let mut best = Vec::new();
        for made in moves {
            let turn = Turn::first(left).next(made.is_again);
            let after = made.apply(parts);
            let theirs = self.score(&after, turn.left)?;
            if made.points.plus(&turn.lead_of_last_mover(&theirs)) == *score {
                best.push((made.points, after, turn, theirs));
            }
        }
        let mut most = None;
        for (points, after, turn, theirs) in best {
            let later = limits::deeper(|| self.total(after, turn.left, &theirs))?;
            let ours = if turn.is_again {
                later
            } else {
                later.minus(&theirs)
            };
            most = most.max(Some(points.plus(&ours)));
        }
        // Where play has ended, the lead is the payoff, which counts as Left's.
        let total = most.unwrap_or_else(|| if left { score.clone() } else { Value::Int(0) });
        self.known.insert(key, total.clone());
        Ok(total)
    }
}

impl Solver {
    /// The points that the player to move ends with, given the answer for a sum.
    pub(crate) fn own_total(
        &mut self,
        parts: &[Position],
        left: bool,
        answer: &Answer,
        budget: &Budget,
    ) -> Result<Value, Failure> {
        let mut totals = Totals {
            solver: self,
            basis: answer.basis,
            known: HashMap::new(),
            budget,
        };
        let score = totals.score(parts, left)?;
        totals.total(parts.to_vec(), left, &score)
    }

    /// The moves that are played when the winner hurries and the loser stalls; `None` for a draw.
    pub(crate) fn length(
        &mut self,
        parts: &[Position],
        left: bool,
        budget: &Budget,
    ) -> Result<Option<u64>, Failure> {
        if self.game.rules().scores() {
            return Err(Error::new(Uncounted::NoLength.to_string()).into());
        }
        let label = self
            .exact
            .in_graph(parts, Turn::first(left), |graph, root| {
                graph.label(root, budget)
            });
        let (outcome, moves) = label.map_err(Fault::into_failure)?;
        Ok((outcome != Outcome::Draw).then_some(moves.into()))
    }

    /// For a sum with no move: the outcome for the player to move, and the payoff that Left gains.
    pub(crate) fn result(
        &self,
        parts: &[Position],
        turn: Turn,
        budget: &Budget,
    ) -> Result<(Outcome, Value), Failure> {
        let stuck = Outcome::first_if(self.game.rules().misere.is_some());
        let outcome = self
            .ending(parts, turn, budget)
            .map_err(Fault::into_failure)?;
        let lead = last_lead(&self.game, parts, turn.left, budget).map_err(Fault::into_failure)?;
        let payoff = match turn.left {
            true => lead,
            false => Value::Int(0).minus(&lead),
        };
        Ok((outcome.unwrap_or(stuck), payoff))
    }

    fn count(
        &mut self,
        count: Count,
        parts: &[Position],
        left: bool,
        budget: &Budget,
    ) -> Result<Option<(Cell, Basis)>, Failure> {
        if count == Count::Value {
            return self.value_cell(parts, budget).map(Some);
        }
        if count == Count::Length {
            let length = self.length(parts, left, budget)?;
            return Ok(length.map(|length| (Cell::Score(length.into()), Basis::Computed)));
        }
        let answer = self.answer(Question::of(parts, left), budget)?;
        let (number, basis) = match count {
            Count::Total => (self.own_total(parts, left, &answer, budget)?, answer.basis),
            _ => {
                let (moves, basis) = self.winning_moves(
                    Question::of(parts, left),
                    (&answer, None),
                    usize::MAX,
                    budget,
                )?;
                (moves.len().into(), basis)
            }
        };
        Ok(Some((Cell::Score(number), basis)))
    }

    /// One of those numbers for each position in some ranges. A draw has no length.
    pub fn table_of(
        &mut self,
        count: Count,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<(Table, Basis), Failure> {
        self.counts(count, Player::Left, ranges, budget)
    }

    pub(crate) fn counts(
        &mut self,
        count: Count,
        mover: Player,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<(Table, Basis), Failure> {
        let left = mover == Player::Left;
        let game = self.game.clone();
        let grid = self.grid(ranges)?;
        if count == Count::Total && !game.rules().scores() {
            return Err(Error::new(Uncounted::NoPoints.to_string()).into());
        }
        let fits = budget.fits(grid.volume().saturating_mul(size_of::<Option<Cell>>()));
        fits.map_err(|stop| Fault::from(stop).into_failure())?;
        let mut evaluator = Evaluator::new(&game, budget);
        let mut basis = Basis::Computed;
        let mut cells = Vec::new();
        for index in 0..grid.volume() {
            let fields = Position::of_numbers(&grid.position(index)[..ranges.len()]).0;
            let position = evaluator.admit(fields).map_err(Fault::into_failure)?;
            let counted = position.map(|own| self.count(count, &[own], left, budget));
            cells.push(counted.transpose()?.flatten().map(|(cell, own)| {
                basis = basis.and(own);
                cell
            }));
        }
        // Values that are all integers can be totalled and drawn.
        let integer = |cell: &Cell| match cell {
            Cell::Value(value) => value.as_number()?.to_integer(),
            _ => None,
        };
        if cells.iter().flatten().all(|cell| integer(cell).is_some()) {
            cells
                .iter_mut()
                .flatten()
                .for_each(|cell| *cell = Cell::Score(cell.number()));
        }
        let mut table = Table::listed(grid, cells, self.methods());
        table.title = Some(count.name());
        Ok((table, basis))
    }
}
