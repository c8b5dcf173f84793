//! Proves a claim: by an induction of its own if it gives a law, or else from laws that are proved.

use super::induction::induce_within;
use super::symbolic::{Bags, Branch, Facts, Read, Reader, Unknowns};
use super::{Obstacle, Proved, Setback, domain};
use crate::arithmetic::{Decision, Prop, Substitution, Term, Terms, refute};
use crate::budget::Budget;
use crate::pattern::{Params, Scope, Statement, Subject};
use crate::rules::{Cmp, Expr, Fact, Game, Kind};

/// Counts of moves are told apart up to this.
const FEW_MOVES: usize = 3;

/// A claim about the instances that meet a condition.
#[derive(Clone, Copy)]
pub(crate) struct Assertion<'c> {
    pub(crate) game: &'c Game,
    pub(crate) claim: &'c Expr,
    pub(crate) when: Option<&'c Expr>,
    /// The params that it is about every value of.
    pub(crate) varied: &'c [usize],
}

fn conjuncts(expr: &Expr) -> Vec<Expr> {
    match &expr.kind {
        Kind::And(both) => both.iter().flat_map(conjuncts).collect(),
        Kind::Compare(comparisons, operands) => {
            let pairs = comparisons.iter().zip(operands.windows(2));
            pairs
                .map(|(&own, pair)| pair[0].clone().compare(own, pair[1].clone()))
                .collect()
        }
        _ => vec![expr.clone()],
    }
}

/// A move by any branch, with variables of its own: that it is legal, and the numbers of what it leaves.
fn some_move<'a>(
    store: &'a Terms<'a>,
    branches: &[Branch<'a>],
) -> Option<(Prop<'a>, Vec<Term<'a>>)> {
    let mut legal = Vec::new();
    let mut target = Vec::new();
    for branch in branches {
        let [part] = &branch.parts[..] else {
            return None;
        };
        let fresh = |all: Substitution<'a>, own: &super::symbolic::Range<'a>| {
            all.with(own.variable, store.variable("turn"))
        };
        let mut change = branch
            .ranges()
            .into_iter()
            .fold(Substitution::default(), fresh);
        target.resize_with(part.fields.len(), || store.variable("target"));
        let mut is_made = change.prop(branch.is_legal);
        for (field, &name) in part.fields.iter().zip(&target) {
            is_made = is_made & change.term(field.number().ok()?).equals(name);
        }
        legal.push(Some(is_made).filter(|_| !branch.has_product())?);
    }
    Some((store.any(legal), target))
}

/// What is true of the count of moves: so many have different targets, and none means that none is legal.
fn about_moves<'a>(reader: &mut Reader<'a, '_>, count: Term<'a>) -> Read<Prop<'a>> {
    let store = reader.store;
    let branches = reader.branches()?;
    let goes_on = !store.any(reader.endings()?);
    let mut facts = vec![
        count.at_least(0),
        count
            .above(0)
            .implies(store.any(branches.iter().map(|own| own.is_legal))),
    ];
    let moves: Option<Vec<_>> = (0..FEW_MOVES)
        .map(|_| some_move(store, &branches))
        .collect();
    let moves = moves.unwrap_or_default();
    for (number, (is_legal, target)) in moves.iter().enumerate() {
        let is_same = |earlier: &Vec<Term<'a>>| {
            store.all(earlier.iter().zip(target).map(|(&a, &b)| a.equals(b)))
        };
        let is_new = !store.any(moves[..number].iter().map(|own| is_same(&own.1)));
        facts.push(count.above(number as i128).implies(*is_legal & is_new));
    }
    for (branch, end) in branches
        .iter()
        .filter(|own| !own.has_product())
        .flat_map(|own| [(own, 0), (own, 1)])
    {
        let mut change = Substitution::default();
        for range in branch.ranges() {
            let value = change.term(range.ends[end]);
            change = change.with(range.variable, value);
        }
        facts.push((goes_on & change.prop(branch.is_legal)).implies(count.above(0)));
    }
    Ok(store.all(facts))
}

impl Assertion<'_> {
    fn reads(&self, test: impl Fn(Fact) -> bool + Copy) -> bool {
        self.when
            .into_iter()
            .chain([self.claim])
            .any(|own| own.reads_fact(test))
    }

    /// Proves the law that it gives, if it gives one, in a domain made of its conditions.
    pub(crate) fn induce(&self, budget: &Budget) -> Option<Result<Proved, Setback>> {
        let mut statement = Statement::of_claim(self.game, self.claim)?;
        statement.scope = domain::scope(self.game, self.varied, &[]);
        let mut conditions = self.when.map(conjuncts).unwrap_or_default();
        conditions.retain(|own| !own.reads_fact(|_| true));
        Some(induce_within(self.game, &statement, conditions, budget))
    }

    /// Whether a law has a formula, and speaks of the params that the claim does.
    pub(crate) fn can_use(&self, law: &Proved) -> bool {
        let Statement { scope, .. } = law.statement();
        let has_params = scope.params == Params::Any || self.varied.is_empty();
        has_params && scope.allows_params(self.game) && law.formula(self.game).is_some()
    }

    /// Where the formulas and the condition fail or the claim is false, with the unknowns of that.
    fn violations<'a>(
        &self,
        store: &'a Terms<'a>,
        laws: &[Proved],
    ) -> Result<(Unknowns<'a>, Vec<Prop<'a>>), Obstacle> {
        let game = self.game;
        let formula = |subject| {
            laws.iter()
                .find(|own| own.statement.subject == subject)?
                .formula(game)
        };
        let [loses, grundy, score] =
            [Subject::Losing, Subject::Grundy, Subject::Score].map(formula);
        // In a scoring game, the sign of the score tells who wins.
        let wins = score
            .clone()
            .map(|own| own.compare(Cmp::Gt, 0))
            .or(loses.clone().map(Expr::negated));
        let loses = score.clone().map(|own| own.compare(Cmp::Lt, 0)).or(loses);
        let domains = laws
            .iter()
            .map(|own| Scope::domain(&own.statement.scope, game));
        let domain = domains
            .collect::<Option<Vec<_>>>()
            .ok_or(Obstacle::NoFormula)?;
        let domain = domain.into_iter().reduce(Expr::and);
        let read = || {
            let (unknowns, mut reader) = Unknowns::new(store, game, self.varied, Bags::LeftSorted)?;
            let given = [
                &game.rules().requires[..],
                &domain::derivations(game, self.varied),
            ]
            .concat();
            let mut is_position =
                unknowns.are_typed & reader.quietly(|own| own.all_hold(&given))?;
            let count = self
                .reads(|fact| fact == Fact::Moves)
                .then(|| store.variable("moves"));
            if let Some(count) = count {
                is_position =
                    is_position & reader.under(is_position, |own| about_moves(own, count))?;
            }
            reader.facts = Facts {
                wins: wins.as_ref(),
                loses: loses.as_ref(),
                grundy: grundy.as_ref(),
                score: score.as_ref(),
                domain: domain.as_ref(),
                moves: count,
            };
            let is_meant = is_position
                & reader.under(is_position, |own| {
                    own.all_hold(self.when.cloned().as_slice())
                })?;
            let is_false = is_meant & !reader.under(is_meant, |own| own.holds(self.claim))?;
            Read::Ok((
                unknowns,
                [is_false]
                    .into_iter()
                    .chain(reader.take_hazards())
                    .collect(),
            ))
        };
        read().map_err(|own| own.into_obstacle(game, store))
    }

    /// Proves it from the formulas of some laws that it [can use](Assertion::can_use).
    pub(crate) fn follows_from(&self, laws: &[Proved], budget: &Budget) -> Result<(), Setback> {
        let store = Terms::new(budget);
        let (unknowns, violations) = self.violations(&store, laws)?;
        for violation in violations {
            if let Decision::Open(assignment) = refute(violation, budget).map_err(Obstacle::from)? {
                let suspect = unknowns.instance(self.game, &unknowns.point_of(&assignment), budget);
                return Err(Setback {
                    obstacle: Obstacle::DoesNotFollow,
                    suspect: suspect.map(Box::new),
                });
            }
        }
        Ok(())
    }
}
