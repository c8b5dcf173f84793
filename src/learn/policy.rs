//! Greedy ways of playing. Where no formula fits, taking the move that is best by some key may
//! always be right, and then playing the game out gives its value.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::family::Shape;
use super::miniatures::Miniatures;
use crate::Player;
use crate::budget::{Budget, MILLION};
use crate::exact::Outcome;
use crate::pattern::{Example, Instance, LawWords, Phrase, Procedure, Recipe, Subject};
use crate::rules::{
    Binder, Clause, Evaluator, Expr, GO_ON, Game, Kind, Op, Rule, Slot, Step, Template, Value,
    operators,
};

/// A number that each move has.
#[derive(Clone, Debug)]
enum Term {
    /// Its place among the moves, in the order of the rules.
    Place,
    Points,
    /// One of its rule's variables, by their order.
    Variable(usize),
    /// The item of a list at the place that such a variable names.
    Item(Expr, usize),
}

/// A sum of terms with signs, or its remainder by 2. The move where it is greatest is taken.
#[derive(Clone, Debug)]
struct Key {
    terms: Vec<(usize, Sign)>,
    is_parity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    Plus,
    Minus,
}

#[derive(Clone)]
pub(super) struct Policy {
    terms: Vec<Term>,
    /// For Left and for Right. A later key breaks the ties of an earlier one, and the first move the rest.
    keys: [Vec<Key>; 2],
    subject: Subject,
}

/// A way through a rule's clauses, which is a move if its target is a position.
struct Way {
    rule: usize,
    variables: SmallVec<[Value; 3]>,
    terms: SmallVec<[Value; 4]>,
}

/// A position at which it matters which move is taken.
struct Choice {
    mover: Player,
    /// The terms of each move, and whether it is a best one.
    moves: Vec<(SmallVec<[Value; 4]>, bool)>,
}

/// The most ways that are weighed at one position.
const WAYS: usize = 1 << 18;
const CHOICES: usize = 500;

fn slots(rule: &Rule) -> Vec<Slot> {
    let bound = rule
        .clauses
        .iter()
        .filter_map(Clause::binder)
        .flat_map(Binder::slots);
    bound.map(|(slot, _)| slot).collect()
}

impl Term {
    /// `None` for the place, and where the rule has no such variable.
    fn expr(&self, rule: &Rule) -> Option<Expr> {
        let variable = |order: &usize| {
            slots(rule)
                .get(*order)
                .map(|&slot| Expr::from(Kind::Local(slot)))
        };
        match self {
            Term::Place => None,
            Term::Points => rule.score.clone(),
            Term::Variable(order) => variable(order),
            Term::Item(list, order) => Some(list.clone().index(variable(order)?)),
        }
    }

    fn phrase(&self, game: &Game) -> Phrase {
        let name = |order: &usize| {
            let bound = |rule: &Rule| {
                let mut bound = rule
                    .clauses
                    .iter()
                    .filter_map(Clause::binder)
                    .flat_map(Binder::slots);
                Some(Expr::from(Kind::Name(
                    bound.nth(*order)?.1.to_owned(),
                    None,
                )))
            };
            game.rules()
                .moves
                .iter()
                .find_map(bound)
                .unwrap_or(0.into())
        };
        match self {
            Term::Place => Phrase::Named("place", Vec::new()),
            Term::Points => Phrase::Named("points", Vec::new()),
            Term::Variable(order) => Phrase::of(game, &name(order)),
            Term::Item(list, order) => Phrase::of(game, &list.clone().index(name(order))),
        }
    }
}

impl Key {
    fn of(&self, terms: &[Value]) -> Value {
        let signed = |sum: Value, &(term, sign): &(usize, Sign)| match sign {
            Sign::Plus => sum.plus(&terms[term]),
            Sign::Minus => sum.minus(&terms[term]),
        };
        let sum = self.terms.iter().fold(Value::Int(0), signed);
        match (self.is_parity, self.terms[0].1) {
            (false, _) => sum,
            (true, sign) => (operators::binary(Op::Mod, &sum, &2.into())
                .is_ok_and(|rest| rest.is_true())
                == (sign == Sign::Plus))
                .into(),
        }
    }

    /// For the moves of one rule.
    fn expr(&self, terms: &[Term], rule: &Rule) -> Expr {
        let signed = |sum: Expr, &(term, sign): &(usize, Sign)| {
            let own = match (&terms[term], terms[term].expr(rule)) {
                (Term::Place, _) => Expr::of_routine(Recipe::PLACE),
                (
                    Term::Item(..),
                    Some(Expr {
                        kind: Kind::Index(operands),
                        ..
                    }),
                ) => Template::new("A[B] if 0 <= B < len(A) else 0").fill(&operands[..]),
                (_, expr) => expr.unwrap_or(0.into()),
            };
            sum.binary(if sign == Sign::Plus { Op::Add } else { Op::Sub }, own)
        };
        let sum = self.terms.iter().fold(0.into(), signed);
        match (self.is_parity, self.terms[0].1) {
            (false, _) => sum,
            (true, Sign::Plus) => sum.binary(Op::Mod, 2),
            (true, Sign::Minus) => Template::new("1 - A % 2").fill(&[sum]),
        }
    }

    fn phrase(&self, terms: &[Term], game: &Game) -> Phrase {
        let (first, sign) = self.terms[0];
        let joined = |all, &(term, own): &(usize, Sign)| {
            Phrase::Named(
                if own == sign { "plus" } else { "minus" },
                vec![all, terms[term].phrase(game)],
            )
        };
        let whole = self.terms[1..]
            .iter()
            .fold(terms[first].phrase(game), joined);
        let name = match (self.is_parity, sign) {
            (false, Sign::Plus) => "key-greatest",
            (false, Sign::Minus) => "key-least",
            (true, Sign::Plus) => "key-odd",
            (true, Sign::Minus) => "key-even",
        };
        Phrase::Named(name, vec![whole])
    }
}

/// The first of the moves that is best by the keys.
fn best<'a>(keys: &[Key], moves: impl Iterator<Item = &'a [Value]>) -> Option<usize> {
    let rank = |(place, terms): (usize, &[Value])| {
        let own: SmallVec<[Value; 2]> = keys.iter().map(|key| key.of(terms)).collect();
        (own, std::cmp::Reverse(place))
    };
    moves.enumerate().map(rank).max().map(|best| best.1.0)
}

/// Lists the ways from a position and makes moves of them.
struct Walker<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    budget: &'a Budget,
    /// For each rule, its variables and the expression of each term.
    rules: Vec<(Vec<Slot>, Vec<Option<Expr>>)>,
}

impl<'a> Walker<'a> {
    fn new(game: &'a Game, terms: &[Term], budget: &'a Budget) -> Walker<'a> {
        let of_rule = |rule: &Rule| {
            (
                slots(rule),
                terms.iter().map(|term| term.expr(rule)).collect(),
            )
        };
        let rules = game.rules().moves.iter().map(of_rule).collect();
        Walker {
            game,
            evaluator: Evaluator::new(game, budget),
            budget,
            rules,
        }
    }

    /// All the ways, or the first `most`. The first term is the place.
    fn ways(&mut self, instance: &Instance, most: usize) -> Option<Vec<Way>> {
        self.evaluator.left = instance.mover == Player::Left;
        self.evaluator.enter(&instance.position()?.0);
        let mut ways = Vec::new();
        for (rule, (slots, exprs)) in self.rules.iter().enumerate() {
            let flow =
                self.evaluator
                    .each(&self.game.rules().moves[rule].clauses, &mut |evaluator| {
                        let mut value = |expr: &Option<Expr>| {
                            evaluator
                                .eval(expr.as_ref()?)
                                .ok()
                                .filter(Value::is_integer)
                        };
                        let mut terms: SmallVec<_> = exprs
                            .iter()
                            .map(|expr| value(expr).unwrap_or(Value::Int(0)))
                            .collect();
                        terms[0] = ways.len().into();
                        ways.push(Way {
                            rule,
                            variables: slots.iter().map(|&slot| evaluator.local(slot)).collect(),
                            terms,
                        });
                        if ways.len() >= most {
                            Ok(ControlFlow::Break(()))
                        } else {
                            GO_ON
                        }
                    });
            if flow.ok()?.is_break() {
                break;
            }
        }
        self.budget.spend(90 * ways.len() as u64).ok()?;
        Some(ways)
    }

    /// The move that a way makes from the position that was listed last, if its target is one.
    fn step(&mut self, way: &Way) -> Option<Option<Step>> {
        for (&slot, value) in self.rules[way.rule].0.iter().zip(&way.variables) {
            self.evaluator.set(slot, value.clone());
        }
        let step = self
            .evaluator
            .step(&self.game.rules().moves[way.rule], way.rule)
            .ok()?;
        Some(step.map(|step| Step {
            variables: self.evaluator.variables(way.rule),
            ..step
        }))
    }

    /// The move that is best by the keys; `Some(None)` where there is no move.
    fn choose(&mut self, instance: &Instance, keys: &[Key]) -> Option<Option<Step>> {
        // With no key the first move will do, however many follow it.
        for most in if keys.is_empty() {
            &[1, 16, WAYS][..]
        } else {
            &[WAYS]
        } {
            let mut ways = self.ways(instance, *most)?;
            let is_whole = ways.len() < *most;
            while let Some(place) = best(keys, ways.iter().map(|way| &way.terms[..]))
                .filter(|_| is_whole || keys.is_empty())
            {
                self.budget.spend(20 * ways.len() as u64).ok()?;
                if let Some(step) = self.step(&ways.remove(place))? {
                    return Some(Some(step));
                }
            }
            if is_whole {
                return Some(None);
            }
        }
        None
    }
}

impl Policy {
    fn keys(&self, mover: Player) -> &[Key] {
        &self.keys[usize::from(mover == Player::Right)]
    }

    /// About the bits that it takes to pick it.
    pub(super) fn bits(&self) -> f64 {
        let keys = self.keys.iter().flatten();
        4.0 + keys
            .map(|key| 1.0 + 2.0 * key.terms.len() as f64)
            .sum::<f64>()
    }

    /// The plainest policy that takes a best move wherever play from the examples met a choice.
    pub(super) fn learn(
        miniatures: &mut Miniatures,
        examples: &[Example],
        subject: Subject,
        budget: &Budget,
    ) -> Option<Policy> {
        let game = miniatures.family.game.clone();
        if game.rules().splits() || examples.first()?.instance.parts.len() != 1 {
            return None;
        }
        let variables = game
            .rules()
            .moves
            .iter()
            .map(|rule| slots(rule).len())
            .max()?
            .min(3);
        let mut terms = vec![Term::Place, Term::Points];
        terms.extend((0..variables).map(Term::Variable));
        let is_list = |variable: &&super::family::Variable| variable.shape == Shape::Numbers;
        for list in miniatures
            .family
            .variables
            .iter()
            .filter(is_list)
            .filter_map(|variable| variable.input.expr())
            .take(4)
        {
            terms.extend((0..variables.min(2)).map(|order| Term::Item(list.clone(), order)));
        }
        let choices = choices(miniatures, examples, &terms, subject, budget);
        let of_player = |player: Player| {
            let own = choices
                .iter()
                .filter(|choice| choice.mover == player || !game.rules().partisan);
            fit_keys(&own.collect::<Vec<_>>(), terms.len(), budget)
        };
        let keys = [of_player(Player::Left)?, of_player(Player::Right)?];
        // A term that no key reads would only slow the playout.
        for (index, term) in terms.iter_mut().enumerate() {
            if !keys
                .iter()
                .flatten()
                .flat_map(|key| &key.terms)
                .any(|own| own.0 == index)
            {
                *term = Term::Place;
            }
        }
        Some(Policy {
            terms,
            keys,
            subject,
        })
    }
}

/// The choices that are met in play from the examples, with the moves weighed by exact search.
fn choices(
    miniatures: &mut Miniatures,
    examples: &[Example],
    terms: &[Term],
    subject: Subject,
    budget: &Budget,
) -> Vec<Choice> {
    let mut random = fastrand::Rng::with_seed(29);
    let mut choices = Vec::new();
    let sampling = budget.with_fuel(150 * MILLION);
    for _ in 0..4 * CHOICES {
        let mut instance = examples[random.usize(..examples.len())].instance.clone();
        let game = instance.game.clone();
        let brief = sampling.with_fuel(4 * MILLION);
        let mut walker = Walker::new(&game, terms, &brief);
        let mut weigh = |instance: &Instance| {
            instance.ending(&brief).ok()?.is_none().then_some(())?;
            let mut moves = Vec::new();
            for way in walker.ways(instance, 200).filter(|ways| ways.len() < 200)? {
                let Some(step) = walker.step(&way)? else {
                    continue;
                };
                let after = instance.after(0, &step);
                let theirs = miniatures.value(&after, &brief).ok()??;
                let gain = if subject == Subject::Losing {
                    theirs
                } else {
                    step.score.as_i64()?.checked_sub(theirs)?
                };
                moves.push((way.terms, gain, after));
            }
            Some(moves).filter(|moves| !moves.is_empty())
        };
        for _ in 0..12 {
            let Some(mut moves) = weigh(&instance) else {
                break;
            };
            let most = moves.iter().map(|weighed| weighed.1).max();
            if moves.iter().any(|weighed| Some(weighed.1) < most) {
                let moves = moves
                    .iter()
                    .map(|(terms, gain, _)| (terms.clone(), Some(*gain) == most))
                    .collect();
                choices.push(Choice {
                    mover: instance.mover,
                    moves,
                });
            }
            instance = moves.swap_remove(random.usize(..moves.len())).2;
        }
        if choices.len() >= CHOICES || sampling.check().is_err() {
            break;
        }
    }
    choices
}

/// No key, one, or two, which always pick a best move.
fn fit_keys(choices: &[&Choice], terms: usize, budget: &Budget) -> Option<Vec<Key>> {
    let signed = |term: usize| [Sign::Plus, Sign::Minus].map(|sign| (term, sign));
    let singles: Vec<(usize, Sign)> = (0..terms).rev().flat_map(signed).collect();
    let key = |terms: Vec<(usize, Sign)>, is_parity| Key { terms, is_parity };
    let plain: Vec<Key> = singles
        .iter()
        .map(|&single| key(vec![single], false))
        .collect();
    let mut keys = plain.clone();
    keys.extend(singles.iter().map(|&single| key(vec![single], true)));
    for &first in &singles {
        let seconds = singles
            .iter()
            .filter(|second| (1..first.0).contains(&second.0));
        keys.extend(seconds.map(|&second| key(vec![first, second], false)));
    }
    let pairs = keys.iter().flat_map(|first| {
        plain
            .iter()
            .map(move |second| vec![first.clone(), second.clone()])
    });
    let mut all = [Vec::new()]
        .into_iter()
        .chain(keys.iter().map(|key| vec![key.clone()]))
        .chain(pairs);
    all.find(|keys| {
        choices.iter().all(|choice| {
            let best = best(keys, choice.moves.iter().map(|weighed| &weighed.0[..]));
            budget.spend(40 * choice.moves.len() as u64).is_ok()
                && best.is_some_and(|best| choice.moves[best].1)
        })
    })
}

impl Procedure for Policy {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        let mut walker = Walker::new(&instance.game, &self.terms, budget);
        let mut now = instance.clone();
        // The lead of the player to move now.
        let mut lead = Value::Int(0);
        let mut is_first = true;
        let mut first_move = Some(budget.spent());
        let outcome = loop {
            if let Some(outcome) = now.ending(budget).ok()? {
                break outcome;
            }
            let Some(step) = walker.choose(&now, self.keys(now.mover))? else {
                break Outcome::first_if(instance.game.rules().misere.is_some());
            };
            budget.spend(600).ok()?;
            // Play lasts about a move for each item, so the first move shows whether it can be afforded.
            if let Some(first) = first_move.take() {
                let items: usize = instance.parts[0]
                    .0
                    .iter()
                    .filter_map(Value::len)
                    .max()
                    .unwrap_or(0);
                budget
                    .affords((budget.spent() - first).saturating_mul(items as u64 / 2))
                    .ok()?;
            }
            lead = Value::Int(0).minus(&lead.plus(&step.score));
            now = now.after(0, &step);
            is_first = !is_first;
        };
        Some(match self.subject {
            Subject::Losing => ((outcome == Outcome::Second) == is_first).into(),
            _ if is_first => lead,
            _ => Value::Int(0).minus(&lead),
        })
    }

    fn words(&self, game: &Game, _: Subject) -> LawWords {
        let [left, right] = self.keys.each_ref().map(|keys| {
            let phrases = keys.iter().map(|key| key.phrase(&self.terms, game));
            let keyed =
                phrases.reduce(|first, second| Phrase::Named("key-then", vec![first, second]));
            keyed.map_or(Phrase::Named("first-move", Vec::new()), |keys| {
                Phrase::Named("keyed-move", vec![keys])
            })
        });
        let policy = match left == right {
            true => Phrase::Named("both-take", vec![left]),
            false => Phrase::Named("each-takes", vec![left, right]),
        };
        LawWords::Playout { policy }
    }

    fn recipe(&self, game: &Game) -> Option<Recipe> {
        let of_side = |keys: &Vec<Key>| {
            let of_rule = |rule| keys.iter().map(|key| key.expr(&self.terms, rule)).collect();
            game.rules().moves.iter().map(of_rule).collect()
        };
        Some(Recipe::Playout(self.keys.each_ref().map(of_side)))
    }

    fn best_move(&self, instance: &Instance, budget: &Budget) -> Option<(usize, Step)> {
        let step = Walker::new(&instance.game, &self.terms, budget)
            .choose(instance, self.keys(instance.mover))?;
        Some((0, step?))
    }
}
