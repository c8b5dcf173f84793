//! The judges of the problems that are built in.

use super::judge::Judge;
use super::problem::{Origin, Problem};
use crate::arrange::Arrange;
use crate::catalogue::PROBLEMS;
use crate::message::messages;
use crate::rules::{Error, Game, Value, brief};

messages! {
    enum BuiltIn {
        Unknown { name: String },
        Known { names: Vec<&'static str> },
        Draft { general: usize, taken: usize, partner: usize, score: Value },
    }
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    PROBLEMS.iter().map(|(name, _)| *name)
}

/// The judge of a problem.
pub(crate) fn named(name: &str) -> Result<Judge, Error> {
    let folded: String = name.chars().map(crate::text::fold).collect();
    let found = PROBLEMS
        .iter()
        .find(|(own, _)| own.eq_ignore_ascii_case(&folded));
    let (name, text) = found.ok_or_else(|| {
        let help = BuiltIn::Known {
            names: names().collect(),
        };
        Error::new(BuiltIn::Unknown { name: brief(name) }.to_string()).help(help.to_string())
    })?;
    let mut judge = Judge::new(&Problem::new(&Game::parse(name, text)?, Origin::BuiltIn)?);
    if *name == "P1199" {
        judge.strategy = Some(draft);
    }
    Ok(judge)
}

/// How to win P1199, whose `output` line gives the score with no play.
fn draft(game: &Game) -> Option<String> {
    let (_, bond) = game.params().find(|(name, _)| *name == "bond")?;
    let choice = |(general, row): (usize, Value)| {
        let others = (1..)
            .zip(row.items())
            .filter(|(other, _)| *other != general);
        let mut partners = Vec::from_iter(others.map(|(other, score)| (score, other)));
        partners.arrange();
        let (_, taken) = partners.pop()?;
        let (score, partner) = partners.pop()?;
        Some((score, general, taken, partner))
    };
    let (score, general, taken, partner) = (1..).zip(bond.items()).filter_map(choice).max()?;
    Some(
        BuiltIn::Draft {
            general,
            taken,
            partner,
            score,
        }
        .to_string(),
    )
}
