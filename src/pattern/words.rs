//! What a statement says, as messages.

use std::fmt;

use super::structure::Topology;
use super::{Extent, Input, Law, Property, Quantity, Statement, Subject};
use crate::Player;
use crate::automata::Numeration;
use crate::cells::CellWords;
use crate::message::{FluentValue, Variable, messages, words};
use crate::rules::{Expr, Game, Value, brief};

/// Part of a sentence about a law. Phrases nest as freely as the features that they tell of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phrase {
    /// A name or a formula, which is the same in every language.
    Printed(String),
    /// The message `Phrase-NAME`, whose variables `a`, `b` and `c` are these phrases.
    Named(&'static str, Vec<Phrase>),
}

impl Phrase {
    pub(crate) fn of(game: &Game, expr: &Expr) -> Phrase {
        Phrase::Printed(game.rules().print(expr))
    }

    pub(crate) fn of_input(game: &Game, input: Input) -> Phrase {
        match (input.expr(), input) {
            (None, Input::Parts(field)) => Phrase::Named(
                "parts",
                vec![Phrase::Printed(game.rules().fields[field].name.clone())],
            ),
            (expr, _) => Phrase::of(game, &expr.unwrap_or(0.into())),
        }
    }

    /// The words of a named phrase, if it has any.
    pub(crate) fn spelled(name: &str, operands: &[Phrase]) -> Option<String> {
        let variables = ["a", "b", "c"]
            .into_iter()
            .zip(operands.iter().map(Phrase::value));
        words(&format!("Phrase-{name}"), variables.collect())
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Phrase::Printed(text) => f.write_str(text),
            Phrase::Named(name, operands) => {
                let spelled = Phrase::spelled(name, operands);
                debug_assert!(spelled.is_some(), "the phrase {name} has no words");
                f.write_str(spelled.as_deref().unwrap_or(name))
            }
        }
    }
}

impl Variable for Phrase {
    fn value(&self) -> FluentValue<'static> {
        self.to_string().into()
    }
}

impl Variable for Numeration {
    fn value(&self) -> FluentValue<'static> {
        self.to_string().into()
    }
}

messages! {
    /// What a law says.
    #[derive(Clone, Debug)]
    pub(crate) enum LawWords {
        LosesWhen { condition: Phrase },
        AlwaysWins,
        AlwaysLoses,
        GrundyIs { value: Phrase },
        ScoreIs { value: Phrase },
        LeadIs { value: Phrase },
        OutcomeIs { value: Phrase },
        AfterOneMove { law: Box<LawWords> },
        Zeros,
        Repeats { what: Phrase, period: usize, name: Phrase, from: usize },
        Rising { law: Box<LawWords>, saltus: u64 },
        Exceptions { law: Box<LawWords>, count: usize, places: Vec<usize> },
        ManyExceptions { law: Box<LawWords>, count: usize },
        RowsRepeat { what: Phrase, name: Phrase, rows: usize, period: usize },
        AcceptsLost { names: Vec<Phrase>, states: usize, digits: Numeration },
        AcceptsValue { names: Vec<Phrase>, states: usize, digits: Numeration },
        AcceptsPower { names: Vec<Phrase>, states: usize, digits: Numeration },
        Recurrence { what: Phrase, equations: Vec<Phrase> },
        MaximumNim { name: Phrase },
        DynamicNim { name: Phrase, limit: Phrase },
        Rook,
        Balanced { heaps: Phrase, modulus: Phrase },
        Stretches { name: Phrase },
        OddTokens,
        LetterTokens { letter: Phrase },
        Tame { normal: Box<LawWords> },
        Listed { count: usize },
        Playout { policy: Phrase },
        Sum { reason: Phrase },
        SumOfLaws { reason: Phrase, laws: Vec<Sentence> },
        Kinds { items: Phrase },
        Matching,
        Hackenbush { ground: Value },
        OnCells { reason: CellWords },
        ValuesAdd,
        ValuesByLaw { law: String },
        ReducedForms,
    }
}

messages! {
    /// A law with its scope.
    #[derive(Clone, Debug)]
    pub(crate) enum Sentence {
        Plain { law: LawWords },
        AtTheStart { sentence: Box<Sentence> },
        Provided { sentence: Box<Sentence>, conditions: Phrase },
        ForLength { sentence: Box<Sentence>, length: usize },
        Counted { kinds: Box<Sentence>, sentence: Box<Sentence> },
        Paired { sentence: Box<Sentence> },
        WithSide { sentence: Box<Sentence>, name: String },
        WithPhase { sentence: Box<Sentence>, name: String },
        WithFixed { sentence: Box<Sentence>, conditions: Phrase },
    }
}

impl LawWords {
    /// Says that the law's value is this.
    pub(crate) fn giving(subject: Subject, value: Phrase) -> LawWords {
        match subject {
            Subject::Losing => LawWords::LosesWhen { condition: value },
            Subject::Grundy | Subject::Tame => LawWords::GrundyIs { value },
            Subject::Outcome => LawWords::OutcomeIs { value },
            Subject::Score => LawWords::ScoreIs { value },
            Subject::Lead => LawWords::LeadIs { value },
        }
    }

    pub(crate) fn of_formula(game: &Game, subject: Subject, expr: &Expr) -> LawWords {
        match (subject, expr.number()) {
            (Subject::Losing, Some(0)) | (Subject::Lead, Some(1)) => LawWords::AlwaysWins,
            (Subject::Losing, Some(_)) | (Subject::Lead, Some(-1)) => LawWords::AlwaysLoses,
            _ => LawWords::giving(subject, Phrase::of(game, expr)),
        }
    }
}

impl Property {
    fn words(&self, game: &Game) -> Option<Phrase> {
        let name = |input: &Input| vec![Phrase::of_input(game, *input)];
        Some(match self {
            Property::Graph(input, structure) => match structure.topology {
                Topology::Tree => Phrase::Named("is-tree", name(input)),
                Topology::Any => Phrase::Named("is-graph", name(input)),
                _ => Phrase::Named("is-acyclic", name(input)),
            },
            Property::Passes(guard) => guard.phrase(game),
            Property::Mover(Player::Left) => Phrase::Named("left-moves", Vec::new()),
            Property::Mover(Player::Right) => Phrase::Named("right-moves", Vec::new()),
            // Nobody reads a law of a list as speaking of the empty one.
            Property::AtMost(Quantity::Zero, Quantity::Length(_), -1) => return None,
            Property::Sorted(input) => Phrase::Named("is-sorted", name(input)),
            Property::Distinct(input) => Phrase::Named("is-distinct", name(input)),
            Property::Rectangular(input) => Phrase::Named("is-rectangular", name(input)),
            _ => Phrase::Printed(brief(game.rules().print(&self.expr(game)?))),
        })
    }
}

impl Statement {
    pub(crate) fn law_words(&self, game: &Game) -> LawWords {
        match &self.law {
            Law::Formula(expr) => LawWords::of_formula(game, self.subject, expr),
            Law::Periodic(periodic) => periodic.words(game, self.subject),
            Law::Automatic(automatic) => automatic.words(game),
            Law::Procedure(procedure) => procedure.words(game, self.subject),
        }
    }

    pub(crate) fn sentence(&self, game: &Game) -> Sentence {
        let mut sentence = Sentence::Plain {
            law: self.law_words(game),
        };
        if self.scope.is_opening() {
            sentence = Sentence::AtTheStart {
                sentence: sentence.into(),
            };
        }
        let properties = self.scope.properties.iter();
        let mut conditions: Vec<Phrase> = properties
            .filter_map(|property| property.words(game))
            .collect();
        if self.scope.extent == Extent::Sum {
            conditions.push(Phrase::Named("like-these", Vec::new()));
        }
        let joined = conditions
            .into_iter()
            .reduce(|all, next| Phrase::Named("and", vec![all, next]));
        match joined {
            Some(conditions) => Sentence::Provided {
                sentence: sentence.into(),
                conditions,
            },
            None => sentence,
        }
    }
}
