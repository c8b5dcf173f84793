//! Shows that the moves of a game are exactly those of a known one, however they are spelled.

use crate::arithmetic::{Decision, Halt, Prop, Refutation, Terms, refute};
use crate::budget::Budget;
use crate::pattern::{Instance, Law, Statement, Subject};
use crate::proof::conditions::Obligation;
use crate::proof::sampler::Sampler;
use crate::proof::symbolic::{Bags, Point, Reader, Symbol, Unknowns};
use crate::proof::witness::{Atoms, Attained, Quest};
use crate::proof::{Argument, Proved, Way, domain};
use crate::rules::{Cmp, Expr, Game, Kind, Op, Template, Value};

const PAIRS: usize = 600;

/// A family of games with one positive number, and the theorem of its losing positions.
pub(super) struct KnownGame {
    pub(super) way: Way,
    /// The proof, in Markdown.
    pub(super) argument: fn() -> String,
    /// When there is a move. Its holes are the fields before it, those after it, and the number.
    /// It must say that a list keeps its length.
    pub(super) relation: &'static str,
    /// The least constant that the number is tried as.
    pub(super) least: i64,
    pub(super) law: fn(Expr) -> Law,
}

/// What a try with one number came to.
enum Match {
    Exact(Vec<(Obligation, Refutation)>),
    /// The rules have a move that the known game lacks.
    TooNarrow,
    Other,
}

/// Positions, each with another that has no greater number.
fn pairs(game: &Game, varied: &[usize], unknowns: &Unknowns<'_>, budget: &Budget) -> Vec<Point> {
    let mut sampler = Sampler::new(game, varied, &[], budget);
    let mut random = fastrand::Rng::with_seed(37);
    let mut pair = |instance: Instance| {
        let usual = random.i64(0..8);
        let mut lowered = |number: Value| {
            let take = [0, usual, usual + random.i64(0..4)][random.usize(..3)];
            number.minus(&take.into()).max(0.into())
        };
        let field = |own: &Value| match own.is_integer() {
            true => lowered(own.clone()),
            false => own.items().map(&mut lowered).collect(),
        };
        unknowns.point(
            &instance,
            &Vec::from_iter(instance.parts[0].0.iter().map(field)),
        )
    };
    (0..PAIRS)
        .filter_map(|_| pair(sampler.draw(budget)?))
        .collect()
}

impl KnownGame {
    fn relates<'a>(
        &self,
        reader: &mut Reader<'a, '_>,
        after: &[Symbol<'a>],
        number: &Expr,
    ) -> Option<Prop<'a>> {
        let slots = reader.game.rules().slots..;
        let before = (0..after.len()).map(Kind::Field);
        let holes = before
            .chain(slots.clone().take(after.len()).map(Kind::Local))
            .map(Expr::from);
        let relation =
            Template::new(self.relation).fill(&Vec::from_iter(holes.chain([number.clone()])));
        let locals = slots.zip(after.iter().cloned());
        reader
            .quietly(|own| own.with_locals(locals, |own| own.holds(&relation)))
            .ok()
    }

    fn compare(
        &self,
        game: &Game,
        varied: &[usize],
        number: &Expr,
        conditions: &[Expr],
        budget: &Budget,
    ) -> Option<Match> {
        let store = Terms::new(budget);
        let (mut unknowns, mut reader) =
            Unknowns::new(&store, game, varied, Bags::AsWritten).ok()?;
        let first = unknowns.carriers().len();
        let target = unknowns.add_target();
        let is_covered =
            unknowns.are_typed & reader.quietly(|own| own.all_hold(conditions)).ok()?;
        let branches = reader.under(is_covered, Reader::branches).ok()?;
        let mut violations = Vec::from_iter(
            reader
                .take_hazards()
                .into_iter()
                .map(|own| (Obligation::Defined, own)),
        );
        let mut successes = Vec::new();
        for branch in &branches {
            let [part] = &branch.parts[..] else {
                return None;
            };
            let is_known = self.relates(&mut reader, &part.fields, number)?;
            violations.push((
                Obligation::MovesAreKnown,
                is_covered & branch.is_legal & !is_known,
            ));
            let same = part
                .fields
                .iter()
                .zip(&target)
                .map(|(own, other)| reader.are_equal(own, other).ok());
            successes.push(branch.is_legal & store.all(same.collect::<Option<Vec<_>>>()?));
        }
        let mut refutations = Vec::new();
        for (obligation, violation) in violations {
            match (refute(violation, budget).ok()?, obligation) {
                (Decision::Refuted(refutation), _) => refutations.push((obligation, refutation)),
                (_, Obligation::MovesAreKnown) => return Some(Match::TooNarrow),
                _ => return None,
            }
        }
        let mut atoms = Atoms::new(&mut reader, &unknowns, &0.into());
        atoms.aim_for(&unknowns, &unknowns.carriers()[first..]);
        let quest = Quest {
            game,
            unknowns: &unknowns,
            atoms: &atoms,
            premise: is_covered & self.relates(&mut reader, &target, number)?,
            assumption: store.truth(true),
            branches: &branches,
            successes,
        };
        Some(
            match quest.attain(pairs(game, varied, &unknowns, budget), budget) {
                Ok(Attained::Proved(_, refutation)) => {
                    refutations.push((Obligation::KnownAreMoves, refutation));
                    Match::Exact(refutations)
                }
                Ok(Attained::Open(_)) | Err(Halt::TooLarge) => Match::Other,
                Err(Halt::Stopped(_)) => return None,
            },
        )
    }

    /// The losing positions, if the game is this one with a param as its number, or a param and 1
    /// more or less, or a small constant. Its fields must be natural, and of the right kinds.
    pub(super) fn apply(&self, game: &Game, budget: &Budget) -> Option<Proved> {
        const GREATEST: i64 = 12;
        let rules = game.rules();
        if !rules.has_grundy()
            || !rules.requires.is_empty()
            || rules.fields.iter().any(|own| own.signed)
        {
            return None;
        }
        let varied =
            Vec::from_iter((0..game.params.len()).filter(|&own| game.params[own].is_integer()));
        let near = |&param: &usize| {
            let own = Expr::from(Kind::Param(param));
            vec![
                own.clone().binary(Op::Sub, 1),
                own.clone(),
                own.binary(Op::Add, 1),
            ]
        };
        let constants = Vec::from_iter((self.least..=GREATEST).map(Expr::from));
        let opening = Instance::of_params(game);
        // In each series, only the first that has all the moves of the rules can have no other.
        for series in varied.iter().map(near).chain([constants]) {
            for number in series {
                let is_positive = number.clone().compare(Cmp::Ge, 1);
                if !opening.evaluate(&is_positive, budget)?.is_true() {
                    continue;
                }
                let mut conditions = domain::derivations(game, &varied);
                conditions.extend(number.number().is_none().then_some(is_positive));
                let refutations = match self.compare(game, &varied, &number, &conditions, budget)? {
                    Match::Exact(refutations) => refutations,
                    Match::TooNarrow => continue,
                    Match::Other => break,
                };
                let argument = Argument::Known {
                    way: self.way.clone(),
                    text: self.argument,
                    number: number.clone(),
                    refutations,
                };
                let statement = Statement {
                    subject: Subject::Losing,
                    law: (self.law)(number),
                    scope: domain::scope(game, &varied, &conditions),
                };
                return Some(Proved::new(statement, argument));
            }
        }
        None
    }
}
