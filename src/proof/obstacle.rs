//! Why there is no proof.

use super::conditions::Obligation;
use crate::arithmetic::Halt;
use crate::automata::Unbuilt;
use crate::budget::Stop;
use crate::message::messages;
use crate::rules::Position;

/// Why a law or claim was not proved.
#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    /// It is false, and this is a counterexample if one was located.
    Refuted(Option<Position>),
    OutOfReach(Obstacle),
}

messages! {
    /// What keeps the prover from deciding. All but `Stopped` would be the same under any budget.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Obstacle {
        /// The budget ran out. This says nothing about the game, and must not be remembered.
        Stopped { stop: Stop },
        NotBasic,
        Partisan,
        Scoring,
        NotNumeric,
        ManyFields,
        NoRank,
        NoGrundy,
        SplitsNeedValues,
        LargeAutomata,
        NeedsBinary,
        NoAutomaton,
        LongPeriod,
        FormulaUndefined,
        ClaimUndefined,
        NoProvedPattern,
        AboutOpenings,
        AboutSums,
        FailsOutsideDomain,
        NoFormula,
        OnlyLead,
        NotInductive,
        DoesNotFollow,
        Mistranslated,
        LargeTerms,
        Open { obligation: Obligation },
        OnlyLengths { lengths: Vec<usize> },
        InRules { line: usize, construct: Construct },
        InFormula { construct: Construct },
    }
}

messages! {
    /// Something in an expression that a prover cannot read.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Construct {
        Product,
        VariableDivisor,
        VariableExponent,
        List,
        ListLoop,
        ListTarget,
        Call { name: &'static str },
        Recursion { name: String },
        Mover,
        Moves,
        Outcome,
        GrundyValue,
        MixedLogarithm,
        ManyCases,
        MayFail,
        HugeNumber,
        LongList,
        NestedLists,
        NestedLoops,
        MixedTypes,
        Substring,
        Order,
        Repetition,
        VariableStep,
        Split,
    }
}

impl Obstacle {
    /// Whether it keeps automata from a game that induction might take.
    pub(crate) fn is_about_automata(&self) -> bool {
        matches!(
            self,
            Obstacle::Partisan | Obstacle::Scoring | Obstacle::NotNumeric | Obstacle::ManyFields
        )
    }
}

impl From<Obstacle> for Refusal {
    fn from(obstacle: Obstacle) -> Refusal {
        Refusal::OutOfReach(obstacle)
    }
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Obstacle {
        Obstacle::Stopped { stop }
    }
}

impl From<Halt> for Obstacle {
    fn from(halt: Halt) -> Obstacle {
        match halt {
            Halt::Stopped(stop) => stop.into(),
            Halt::TooLarge => Obstacle::LargeTerms,
        }
    }
}

impl From<Unbuilt> for Obstacle {
    fn from(unbuilt: Unbuilt) -> Obstacle {
        match unbuilt {
            Unbuilt::Stopped(stop) => stop.into(),
            Unbuilt::TooLarge => Obstacle::LargeAutomata,
            Unbuilt::NeedsBinary => Obstacle::NeedsBinary,
        }
    }
}

impl From<Unbuilt> for Refusal {
    fn from(unbuilt: Unbuilt) -> Refusal {
        Refusal::OutOfReach(unbuilt.into())
    }
}

impl crate::message::Variable for Stop {
    fn value(&self) -> crate::message::FluentValue<'static> {
        self.to_string().into()
    }
}
