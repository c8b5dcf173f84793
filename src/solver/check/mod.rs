//! Tests a claim: on the smallest positions first, then by proof, then on large and boundary positions.

mod all_params;
mod proving;
mod testing;

use super::{Failure, Solver};
use crate::budget::Budget;
use crate::message::{messages, say};
use crate::pattern::letters;
use crate::proof::{Obstacle, Refusal};
use crate::rules::{Expression, Position, Value};
use testing::{Claim, FAR_FUEL, PINNED_FUEL, SMALL_FUEL};

const SMALL_POSITIONS: usize = 1 << 14;

/// What became of a claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// It holds at every position.
    #[non_exhaustive]
    Proved {
        /// How that was shown.
        method: String,
    },
    /// It is false.
    #[non_exhaustive]
    Refuted {
        /// The smallest position found at which it is false. `None` if it contradicts the rules somewhere too large to solve.
        counterexample: Option<Position>,
        /// What holds there.
        reason: String,
    },
    /// It was neither proved nor refuted.
    #[non_exhaustive]
    HoldsSoFar {
        /// How many positions it was tested on.
        checked: u64,
        /// Why there is no proof.
        obstacle: String,
    },
}

messages! {
    /// What is said with a verdict.
    enum Comment {
        Wins,
        Loses,
        Draws,
        Grundy { value: Value },
        Score { value: Value },
        Moves { count: Value },
        Both { first: Box<Comment>, second: Box<Comment> },
        ByAutomata,
        Inconsistent { position: Position },
        UnlessEndless { comment: Box<Comment> },
        Unproved { obstacle: Obstacle },
        OnlyLetters { comment: Box<Comment>, letters: String },
        SmallParams { comment: Box<Comment>, count: usize },
        NeverMet { method: String },
        Holding { note: String, params: Vec<String> },
        NothingTested,
    }
}

impl Solver {
    /// Proves a claim or finds its smallest counterexample, among the positions that meet `when`. Both are expressions
    /// that may also read `wins`, `loses`, `grundy`, `score` and `moves`, and all but the last of other positions, as in `grundy(n + 7)`.
    pub fn check(
        &mut self,
        claim: &str,
        when: Option<&str>,
        budget: &Budget,
    ) -> Result<Verdict, Failure> {
        let when = when
            .map(|when| self.game.expression(&say!("the-condition"), when))
            .transpose()?;
        self.check_claim(
            &self.game.expression(&say!("the-claim"), claim)?,
            when.as_ref(),
            budget,
        )
    }

    pub(crate) fn check_claim(
        &mut self,
        claim: &Expression,
        when: Option<&Expression>,
        budget: &Budget,
    ) -> Result<Verdict, Failure> {
        let game = self.game.clone();
        let mut claim = Claim::new(&game, claim, when)?;
        if let Some(verdict) = self.test_pinned(&mut claim, &budget.with_fuel(PINNED_FUEL))? {
            return Ok(verdict);
        }
        if let Some(refuted) =
            self.test_small(&mut claim, SMALL_POSITIONS, &budget.with_fuel(SMALL_FUEL))?
        {
            return Ok(refuted);
        }
        if !game.rules().is_basic() {
            return claim.holds_so_far(Comment::Unproved {
                obstacle: Obstacle::NotBasic,
            });
        }
        let mut comment = match self.decide(&mut claim, budget) {
            Ok(way) => {
                return Ok(Verdict::Proved {
                    method: claim.method(&way),
                });
            }
            Err(Refusal::Refuted(counterexample)) => {
                return Ok(Verdict::Refuted {
                    counterexample,
                    reason: Comment::ByAutomata.to_string(),
                });
            }
            Err(Refusal::OutOfReach(obstacle)) => Comment::Unproved { obstacle },
        };
        if let Some(suspect) = claim.suspect.take()
            && let Some(refuted) =
                self.test_suspect(&mut claim, &suspect, &budget.with_fuel(FAR_FUEL))
        {
            return Ok(refuted);
        }
        if let Some(refuted) = self.test_far(&mut claim, &budget.with_fuel(FAR_FUEL)) {
            return Ok(refuted);
        }
        if let Some(position) = claim.doubt.clone() {
            comment = Comment::Inconsistent { position };
            // A position that is not lost need not be won, if it may be a draw.
            if self.is_known_to_end(budget) {
                return Ok(Verdict::Refuted {
                    counterexample: None,
                    reason: comment.to_string(),
                });
            }
            comment = Comment::UnlessEndless {
                comment: comment.into(),
            };
        }
        if game
            .rules()
            .fields
            .iter()
            .any(|field| field.kind.has_text())
        {
            let letters = Value::from(String::from_iter(letters(&game)).as_str()).to_string();
            comment = Comment::OnlyLetters {
                comment: comment.into(),
                letters,
            };
        }
        claim.holds_so_far(comment)
    }
}

impl Claim<'_> {
    fn holds_so_far(&self, comment: Comment) -> Result<Verdict, Failure> {
        if self.checked == 0 {
            return Err(Failure::Unknown(Comment::NothingTested.to_string()));
        }
        Ok(Verdict::HoldsSoFar {
            checked: self.checked,
            obstacle: comment.to_string(),
        })
    }
}
