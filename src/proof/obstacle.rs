//! Why there is no proof.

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
        OnlyLengths { lengths: Vec<usize> },
        InRules { line: usize, construct: Construct },
        InFormula { construct: Construct },
    }
}

messages! {
    /// Something in an expression that automata cannot read.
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
