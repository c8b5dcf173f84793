//! A value of integer fields as a short sum of features, or as two such sums with a test between them.

mod features;
mod modular;

use features::{Feature, features, holds, tests};
use modular::{PRIME, eliminate, residue};

use super::{Oracle, coverage};
use crate::budget::{Budget, Stop};
use crate::message::say;
use crate::rules::{Evaluator, Expression, Game, Position, Value, joined};
use crate::value::canonical::Dyadic;

/// The side of the box of examples, for one, two and three fields.
const SIDES: [i64; 3] = [300, 41, 12];
const TERMS: usize = 6;
/// The examples that the factors are worked out from. The rest only test them.
const ROWS: usize = 300;
/// The denominators of factors divide 2 to this power.
const FACTOR_BITS: u64 = 10;

/// Factors and their features.
struct Sum(Vec<(Dyadic, Feature)>);

pub(super) struct Formula {
    pub(super) domain: Expression,
    usual: Sum,
    /// A test, and the sum for the positions that pass it.
    special: Option<(Expression, Sum)>,
}

struct Example {
    position: Position,
    value: Dyadic,
    /// The value of each feature, modulo the prime.
    residues: Vec<Option<u64>>,
}

impl Sum {
    fn fit(
        features: &[Feature],
        examples: &[&Example],
        evaluator: &mut Evaluator<'_>,
        budget: &Budget,
    ) -> Result<Option<Sum>, Stop> {
        if examples.len() < 100 {
            return Ok(None);
        }
        let is_defined = |&index: &usize| examples.iter().all(|own| own.residues[index].is_some());
        let columns = Vec::from_iter((0..features.len()).filter(is_defined));
        let rows = examples.iter().take(ROWS).map(|own| {
            let residues = columns.iter().filter_map(|&index| own.residues[index]);
            residues.chain([residue(&own.value)]).collect()
        });
        let Some(factors) = eliminate(rows.collect(), budget)?.filter(|own| own.len() <= TERMS)
        else {
            return Ok(None);
        };
        let term = |(column, factor): (usize, u64)| {
            let scaled = ((factor << FACTOR_BITS) + PRIME / 2) % PRIME;
            let factor = Dyadic::new((scaled as i64 - PRIME as i64 / 2).into(), FACTOR_BITS);
            (factor, features[columns[column]].clone())
        };
        let sum = Sum(factors.into_iter().map(term).collect());
        let fits = examples
            .iter()
            .all(|own| sum.at(evaluator, &own.position).as_ref() == Some(&own.value));
        Ok(fits.then_some(sum))
    }

    fn at(&self, evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Dyadic> {
        self.0
            .iter()
            .try_fold(Dyadic::ZERO, |sum, (factor, feature)| {
                Some(&sum + &factor.times(&feature.at(evaluator, position)?))
            })
    }

    fn text(&self) -> String {
        let (gains, losses): (Vec<_>, Vec<_>) =
            self.0.iter().rev().partition(|own| own.0 > Dyadic::ZERO);
        let mut text = String::new();
        for (factor, feature) in gains.into_iter().chain(losses) {
            let is_negative = *factor < Dyadic::ZERO;
            let size = if is_negative { -factor } else { factor.clone() };
            let own = match feature.text() {
                own if own.contains(' ') && !own.ends_with(')')
                    || own.contains(['>', '/', '*', '+']) =>
                {
                    format!("({own})")
                }
                own => own,
            };
            text += match (text.is_empty(), is_negative) {
                (true, true) => "-",
                (true, false) => "",
                (false, true) => " - ",
                (false, false) => " + ",
            };
            text += &match own.as_str() {
                "1" => size.to_string(),
                _ if size == 1.into() => own,
                _ => format!("{size} * {own}"),
            };
        }
        if text.is_empty() {
            "0".to_owned()
        } else {
            text
        }
    }

    fn has_fractions(&self) -> bool {
        self.0
            .iter()
            .any(|(factor, feature)| factor.exponent() > 0 || matches!(feature, Feature::Halved(_)))
    }
}

/// Fields for a trial. Half of the rounds stay small enough for every option to be tried.
pub(super) fn drawn(game: &Game, round: u32, random: &mut fastrand::Rng) -> Vec<Value> {
    let bits = if round.is_multiple_of(2) {
        5 + round % 7
    } else {
        12 + round % 49
    };
    let field = |field: &crate::rules::Field| {
        let top = 1_i64
            << if random.u8(..4) == 0 {
                random.u32(1..=bits)
            } else {
                bits
            };
        Value::Int(random.i64(if field.signed { -top } else { 0 }..=top))
    };
    game.rules().fields.iter().map(field).collect()
}

/// Every position of a box, in no order. `None` if the value of one is no number.
fn examples(
    game: &Game,
    side: i64,
    oracle: Oracle<'_>,
    budget: &Budget,
) -> Result<Option<Vec<Example>>, Stop> {
    let fields = &game.rules().fields;
    let mut examples = Vec::new();
    for cell in 0..side.pow(fields.len() as u32) {
        let numbers = (0..)
            .zip(fields)
            .map(|(axis, field)| cell / side.pow(axis) % side - i64::from(field.signed) * side / 2);
        let Ok(Some(position)) =
            Evaluator::new(game, budget).admit(numbers.map(Value::Int).collect())
        else {
            continue;
        };
        let Some(value) = oracle(&position)? else {
            return Ok(None);
        };
        examples.push(Example {
            position,
            value,
            residues: Vec::new(),
        });
    }
    fastrand::Rng::with_seed(31).shuffle(&mut examples);
    Ok(Some(examples))
}

impl Formula {
    /// With the count of the examples that it fits.
    pub(super) fn fit(
        game: &Game,
        oracle: Oracle<'_>,
        budget: &Budget,
    ) -> Result<Option<(Formula, u64)>, Stop> {
        let side = SIDES
            .get(game.fields().count() - 1)
            .filter(|&side| coverage::is_within(game, side / 3, budget));
        let Some(mut examples) =
            side.map_or(Ok(None), |&side| examples(game, side, oracle, budget))?
        else {
            return Ok(None);
        };
        let positions = Vec::from_iter(examples.iter().map(|own| &own.position));
        if !coverage::is_exercised(game, &positions, budget) {
            return budget.check().map(|()| None);
        }
        let features = features(game);
        let evaluator = &mut Evaluator::new(game, budget);
        for example in &mut examples {
            budget.spend(300 * features.len() as u64)?;
            let values = features
                .iter()
                .map(|feature| feature.at(evaluator, &example.position));
            example.residues = values.map(|value| value.as_ref().map(residue)).collect();
        }
        let positive = joined(game.fields().map(|name| format!("{name} >= 1")), " and ");
        for domain in ["true", &positive]
            .into_iter()
            .filter_map(|text| game.expression("", text).ok())
        {
            let inside = Vec::from_iter(
                examples
                    .iter()
                    .filter(|own| holds(&domain, evaluator, &own.position)),
            );
            let count = inside.len() as u64;
            if let Some(usual) = Sum::fit(&features, &inside, evaluator, budget)? {
                let special = None;
                return Ok(Some((
                    Formula {
                        domain,
                        usual,
                        special,
                    },
                    count,
                )));
            }
            for test in tests(game) {
                let (passing, failing): (Vec<_>, Vec<_>) = inside
                    .iter()
                    .partition(|own| holds(&test, evaluator, &own.position));
                if let Some(special) = Sum::fit(&features, &passing, evaluator, budget)?
                    && let Some(usual) = Sum::fit(&features, &failing, evaluator, budget)?
                {
                    let special = Some((test, special));
                    return Ok(Some((
                        Formula {
                            domain,
                            usual,
                            special,
                        },
                        count,
                    )));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn value(
        &self,
        game: &Game,
        position: &Position,
        budget: &Budget,
    ) -> Option<Dyadic> {
        budget.spend(1000).ok()?;
        let evaluator = &mut Evaluator::new(game, budget);
        let sum = match &self.special {
            _ if !holds(&self.domain, evaluator, position) => return None,
            Some((test, sum)) if holds(test, evaluator, position) => sum,
            _ => &self.usual,
        };
        sum.at(evaluator, position)
    }

    fn text(&self) -> String {
        match &self.special {
            Some((test, sum)) => format!(
                "{} if {} else {}",
                sum.text(),
                test.text(),
                self.usual.text()
            ),
            None => self.usual.text(),
        }
    }

    pub(super) fn in_integers(&self) -> Option<String> {
        let mut sums = self.special.iter().map(|own| &own.1).chain([&self.usual]);
        (!sums.any(Sum::has_fractions)).then(|| self.text())
    }

    pub(super) fn sentence(&self) -> String {
        let sentence = match self.in_integers() {
            Some(formula) => say!("value-is", formula),
            None => say!("value-is-fraction", formula = self.text()),
        };
        match self.domain.text() {
            "true" => sentence,
            domain => say!("value-law-where", sentence, domain),
        }
    }
}
