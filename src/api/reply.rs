//! What comes back. Each reply is written as JSON by serde, and for people by its `text`.

use serde::{Serialize, Serializer};

use super::Extras;
use crate::budget::Budget;
use crate::render::tree::{self, Node};
use crate::render::{board, text, values};
use crate::rules::{Error, Game, Position};
use crate::solver::{Answer, Failure, Findings, Mixed, Move, Pattern, Player, Verdict};

/// An answer, with the [`Extras`] that were asked for.
#[derive(Serialize)]
pub struct Solved {
    /// `None` for an opening that is too large to build.
    #[serde(skip)]
    pub(super) parts: Option<Vec<Position>>,
    /// For a sum of different games, its parts with their games' names.
    #[serde(skip)]
    pub(super) named_parts: Option<String>,
    /// Where it matters who moves.
    #[serde(skip)]
    pub(super) mover: Option<Player>,
    /// Its boards, before and after the move.
    #[serde(skip)]
    pub(super) drawing: Option<String>,
    #[serde(flatten)]
    pub(super) answer: Answer,
    #[serde(flatten)]
    pub(super) best_moves: Option<BestMoves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) why: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tree: Option<Vec<Node>>,
}

#[derive(Serialize)]
pub(super) struct BestMoves {
    pub(super) moves: Vec<Move>,
    #[serde(rename = "moves_complete")]
    pub(super) is_complete: bool,
}

impl Solved {
    /// With no extras.
    pub(super) fn of(
        game: &Game,
        parts: Option<Vec<Position>>,
        mover: Player,
        answer: Answer,
    ) -> Solved {
        let drawing = |parts: &[Position]| board::drawing(game, parts, answer.best_move.as_ref());
        Solved {
            drawing: parts.as_deref().and_then(drawing),
            parts,
            named_parts: None,
            mover: game.rules().partisan.then_some(mover),
            answer,
            best_moves: None,
            why: None,
            tree: None,
        }
    }

    /// Answers a sum of different games. Of the extras, it takes only `why` and `by`.
    pub fn of_mixed(
        sum: &mut Mixed,
        mover: Player,
        extras: Extras,
        budget: &Budget,
    ) -> Result<Solved, Failure> {
        sum.set_means(extras.by);
        let answer = sum.solve(mover, budget)?;
        let parts = Vec::from_iter(sum.parts().map(|(_, part)| part.clone()));
        let is_partisan = sum.parts().any(|(game, _)| game.rules().partisan);
        Ok(Solved {
            named_parts: Some(values::named_parts(sum)),
            mover: is_partisan.then_some(mover),
            drawing: None,
            best_moves: None,
            why: extras
                .why
                .then(|| values::explain_mixed(sum, mover, &answer)),
            tree: None,
            parts: Some(parts),
            answer,
        })
    }

    /// The answer alone.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The best moves, if they were asked for, and whether they are all.
    pub fn best_moves(&self) -> Option<(&[Move], bool)> {
        let best = self.best_moves.as_ref()?;
        Some((&best.moves, best.is_complete))
    }

    /// The explanation, if it was asked for.
    pub fn why(&self) -> Option<&str> {
        self.why.as_deref()
    }

    /// For people.
    pub fn text(&self) -> String {
        let parts = self.parts.as_deref();
        let position = self
            .named_parts
            .clone()
            .unwrap_or_else(|| text::position(parts));
        let mut sections = vec![text::answer(&position, parts, self.mover, &self.answer)];
        sections.extend(self.drawing.clone());
        if let (Some(parts), Some(best)) = (parts, &self.best_moves) {
            sections.push(text::best_moves(
                parts,
                &self.answer,
                &best.moves,
                best.is_complete,
            ));
        }
        sections.extend(self.why.clone());
        sections.extend(self.tree.as_deref().map(tree::text));
        sections.join("\n")
    }

    /// The strategy for Graphviz, if it was asked for.
    pub fn dot(&self) -> Option<String> {
        self.tree.as_deref().map(tree::dot)
    }
}

/// A question that has no answer.
#[derive(Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Unanswered {
    /// The question or the rules are wrong.
    Invalid {
        /// What is wrong, in one line.
        error: String,
    },
    /// The solver gave up.
    Unknown {
        /// Always `"unknown"`.
        outcome: &'static str,
        /// What was reached, and what to try.
        reason: String,
    },
}

impl From<&Failure> for Unanswered {
    fn from(failure: &Failure) -> Unanswered {
        match failure {
            Failure::Invalid(error) => Unanswered::Invalid {
                error: error.summary(),
            },
            Failure::Unknown(reason) => Unanswered::Unknown {
                outcome: "unknown",
                reason: reason.clone(),
            },
        }
    }
}

/// The patterns of a game.
pub struct Found {
    pub(super) findings: Findings,
    pub(super) game: Game,
}

impl Found {
    /// For people.
    pub fn text(&self) -> String {
        text::findings(&self.findings, self.game.rules())
    }
}

impl Serialize for Found {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            losing: Option<&'a Pattern>,
            grundy: Option<&'a Pattern>,
            #[serde(skip_serializing_if = "Option::is_none")]
            score: Option<&'a Pattern>,
            #[serde(skip_serializing_if = "Option::is_none")]
            opening: Option<&'a Pattern>,
            #[serde(skip_serializing_if = "Option::is_none")]
            value: Option<&'a Pattern>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            observations: &'a [String],
        }
        let keys = Keys {
            losing: self.findings.losing.as_ref(),
            grundy: self.findings.grundy.as_ref(),
            score: self.findings.score.as_ref(),
            opening: self.findings.opening.as_ref(),
            value: self.findings.value.as_ref(),
            observations: &self.findings.observations,
        };
        keys.serialize(out)
    }
}

/// The verdict on one claim.
pub(super) struct Ruling {
    /// As it was stated.
    pub(super) claim: String,
    pub(super) verdict: Verdict,
    /// The game with the params that it is about; `None` if it is about all.
    pub(super) game: Option<Game>,
}

/// The verdicts on one or more claims.
pub struct Checked {
    /// There is at least one.
    pub(super) rulings: Vec<Ruling>,
    pub(super) warnings: Vec<Error>,
}

/// Writes the params of a game as an object, or `"all"`.
struct Params<'a>(Option<&'a Game>);

impl Serialize for Params<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(game) => out.collect_map(game.params()),
            None => out.serialize_str("all"),
        }
    }
}

#[derive(Serialize)]
struct VerdictKeys<'a> {
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<&'a Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<u64>,
    note: &'a str,
    params: Params<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    claims: Vec<VerdictKeys<'a>>,
}

impl Checked {
    fn worst_ruling(&self) -> &Ruling {
        let rank = |ruling: &&Ruling| match ruling.verdict {
            Verdict::Refuted { .. } => 0,
            Verdict::HoldsSoFar { .. } => 1,
            Verdict::Proved { .. } => 2,
        };
        self.rulings
            .iter()
            .min_by_key(rank)
            .expect("a check has a claim")
    }

    /// The first refutation, or else the first claim that is not proved.
    pub fn worst(&self) -> &Verdict {
        &self.worst_ruling().verdict
    }

    /// Things in the claims that are legal but probably not meant.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }
}

impl Ruling {
    fn keys(&self) -> VerdictKeys<'_> {
        let plain = |verdict, note| VerdictKeys {
            verdict,
            counterexample: None,
            checked: None,
            note,
            params: Params(self.game.as_ref()),
            claims: Vec::new(),
        };
        match &self.verdict {
            Verdict::Proved { method } => plain("proved", method),
            Verdict::Refuted {
                counterexample,
                reason,
            } => VerdictKeys {
                counterexample: counterexample.as_ref(),
                ..plain("refuted", reason)
            },
            Verdict::HoldsSoFar { checked, obstacle } => VerdictKeys {
                checked: Some(*checked),
                ..plain("holds-so-far", obstacle)
            },
        }
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut keys = self.worst_ruling().keys();
        if self.rulings.len() > 1 {
            keys.claims.extend(self.rulings.iter().map(Ruling::keys));
        }
        keys.serialize(out)
    }
}
