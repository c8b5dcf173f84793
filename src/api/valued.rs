//! The value of a position or of an expression, with all that is read from it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize, Serializer};

use super::serialise::checked;
use crate::budget::{Budget, MILLION};
use crate::message::{messages, say};
use crate::render::columns;
use crate::render::text::{self, row};
use crate::render::values::{named_parts, short_or_elided, short_text};
use crate::rules::{Error, Value};
use crate::solver::{Basis, Failure, Means, Mixed, Play, Player, Valuation};
use crate::value::canonical::{Canonical, Dyadic, OutcomeClass, Thermograph};
use crate::value::misere::Genus;

/// The fuel for the atomic weight, which is left out if it needs more.
const WEIGHT_FUEL: u64 = 1000 * MILLION;

messages! {
    /// What is said in place of a value that is too long to read.
    enum Long {
        OnlyInJson,
        Unwritable,
    }
}

/// What is done with a value, in this order. Each text is an expression.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Operations {
    /// It is cooled by this number.
    pub cool: Option<String>,
    /// It is heated by this game.
    pub heat: Option<String>,
    /// It is compared with this game.
    pub compare: Option<String>,
    /// The methods that may find it.
    pub by: Means,
}

/// The values of the operations' expressions.
pub(super) struct Operands {
    cool: Option<Canonical>,
    heat: Option<Canonical>,
    compare: Option<Canonical>,
}

impl Operations {
    pub(super) fn read(&self, play: Play, budget: &Budget) -> Result<Operands, Failure> {
        let read = |name: String, text: &Option<String>| match text {
            Some(_) if play == Play::Misere => {
                Err(Error::new(say!("genus-has-no-operations")).into())
            }
            Some(text) => Canonical::parse_named(&name, text, budget).map(Some),
            None => Ok(None),
        };
        Ok(Operands {
            cool: read(say!("the-cooling"), &self.cool)?,
            heat: read(say!("the-heating"), &self.heat)?,
            compare: read(say!("the-other-value"), &self.compare)?,
        })
    }
}

/// A value and what is read from it, or a genus.
pub struct Valued {
    /// `None` for an expression.
    position: Option<String>,
    facts: Facts,
    basis: Basis,
    pattern: Option<String>,
}

enum Facts {
    Normal(Box<Measures>),
    Misere(Genus),
}

struct Measures {
    value: Canonical,
    thermograph: Thermograph,
    temperature: Dyadic,
    atomic_weight: Option<Canonical>,
    /// The other game, and how the value stands to it.
    comparison: Option<(Canonical, Option<Ordering>)>,
}

/// As CGSuite writes it.
fn relation(order: Option<Ordering>) -> &'static str {
    match order {
        Some(Ordering::Less) => "<",
        Some(Ordering::Equal) => "=",
        Some(Ordering::Greater) => ">",
        None => "||",
    }
}

impl Measures {
    fn stop(&self, side: Player) -> Dyadic {
        let [stop, _] = self.thermograph.wall(side).swap_remove(0);
        stop
    }
}

impl Valued {
    pub(super) fn of(
        position: Option<String>,
        valuation: Valuation,
        operands: &Operands,
        budget: &Budget,
    ) -> Result<Valued, Failure> {
        let Valuation {
            mut value,
            basis,
            pattern,
        } = valuation;
        if let Some(tax) = &operands.cool {
            value = value.cooled(tax, budget)?;
        }
        if let Some(bonus) = &operands.heat {
            value = value.heated(bonus, budget)?;
        }
        let comparison = match &operands.compare {
            Some(other) => Some((other.clone(), value.checked_cmp(other, budget)?)),
            None => None,
        };
        let thermograph = value.thermograph();
        let measures = Measures {
            temperature: value
                .as_number()
                .map_or_else(|| thermograph.top(), |_| value.temperature()),
            atomic_weight: value
                .atomic_weight(&budget.for_finishing(WEIGHT_FUEL))
                .ok()
                .flatten(),
            thermograph,
            comparison,
            value,
        };
        Ok(Valued {
            position,
            facts: Facts::Normal(measures.into()),
            basis,
            pattern,
        })
    }

    pub(super) fn of_genus(position: String, genus: Genus) -> Valued {
        Valued {
            position: Some(position),
            facts: Facts::Misere(genus),
            basis: Basis::Computed,
            pattern: None,
        }
    }

    /// The value of an expression in CGSuite's notation.
    pub fn of_expression(
        text: &str,
        operations: &Operations,
        budget: &Budget,
    ) -> Result<Valued, Failure> {
        let operands = operations.read(Play::Normal, budget)?;
        let valuation = Valuation {
            value: Canonical::parse(text, budget)?,
            basis: Basis::Computed,
            pattern: None,
        };
        Valued::of(None, valuation, &operands, budget)
    }

    /// The value or the genus of a sum of different games.
    pub fn of_mixed(
        sum: &mut Mixed,
        operations: &Operations,
        budget: &Budget,
    ) -> Result<Valued, Failure> {
        let operands = operations.read(sum.play(), budget)?;
        sum.set_means(operations.by);
        match sum.play() {
            Play::Normal => Valued::of(
                Some(named_parts(sum)),
                sum.value(budget)?,
                &operands,
                budget,
            ),
            Play::Misere => Ok(Valued::of_genus(named_parts(sum), sum.genus(budget)?)),
        }
    }

    /// The value, in normal play.
    pub fn value(&self) -> Option<&Canonical> {
        match &self.facts {
            Facts::Normal(measures) => Some(&measures.value),
            Facts::Misere(_) => None,
        }
    }

    /// The genus, in misère play.
    pub fn genus(&self) -> Option<&Genus> {
        match &self.facts {
            Facts::Normal(_) => None,
            Facts::Misere(genus) => Some(genus),
        }
    }

    /// What it rests on.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    fn class(&self) -> OutcomeClass {
        match &self.facts {
            Facts::Normal(measures) => measures.value.class(),
            Facts::Misere(genus) => OutcomeClass::of([genus.misere_grundy() > 0; 2]),
        }
    }

    /// The value or the genus in a sentence, and each further fact with its name.
    pub(crate) fn rows(&self) -> (String, Vec<(String, String)>) {
        let mut rows = Vec::from_iter(self.position.clone().map(|own| (say!("row-position"), own)));
        rows.push((say!("row-class"), say!("class-means", class = self.class())));
        let headline = match &self.facts {
            Facts::Misere(genus) => {
                let temper = if genus.is_tame() {
                    say!("is-tame")
                } else {
                    say!("is-wild")
                };
                rows.push((say!("row-temper"), temper));
                rows.push((
                    say!("row-grundy"),
                    say!(
                        "both-grundy-values",
                        normal = genus.grundy(),
                        misere = genus.misere_grundy()
                    ),
                ));
                say!("genus-is", genus)
            }
            Facts::Normal(own) => {
                rows.extend(own.comparison.iter().map(|(other, order)| {
                    let kind = order.map_or("confused", |order| {
                        ["less", "equal", "greater"][(order as i8 + 1) as usize]
                    });
                    (
                        say!("row-order"),
                        say!(
                            "stands-to",
                            relation = relation(*order),
                            other = short_or_elided(other),
                            kind
                        ),
                    )
                }));
                rows.push((
                    say!("row-stops"),
                    say!(
                        "both-stops",
                        left = own.stop(Player::Left),
                        right = own.stop(Player::Right)
                    ),
                ));
                rows.push((say!("row-mean"), own.thermograph.mean().to_string()));
                rows.push((say!("row-temperature"), own.temperature.to_string()));
                rows.extend(
                    own.atomic_weight
                        .iter()
                        .map(|weight| (say!("row-atomic-weight"), short_or_elided(weight))),
                );
                rows.push((say!("row-birthday"), own.value.birthday().to_string()));
                match short_text(&own.value) {
                    Some(value) => say!("the-value-is", value),
                    None if own.value.text().is_some() => Long::OnlyInJson.to_string(),
                    None => Long::Unwritable.to_string(),
                }
            }
        };
        (headline, rows)
    }

    /// For people.
    pub fn text(&self) -> String {
        let (headline, mut rows) = self.rows();
        let basis = match self.position {
            Some(_) => text::basis_with(self.basis, self.pattern.as_deref()),
            None => say!("by-arithmetic"),
        };
        rows.push((say!("row-basis"), basis));
        let width = rows
            .iter()
            .map(|(name, _)| columns::width(name))
            .max()
            .unwrap_or(0);
        let lines = rows
            .into_iter()
            .map(|(name, text)| row(columns::left(&name, width + 1), text));
        headline + "\n" + &String::from_iter(lines)
    }
}

/// A kind of file for a picture.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// Pixels.
    Png,
    /// Lines and text.
    Svg,
}

#[cfg(feature = "cli")]
impl Picture {
    /// The bytes of a file with the thermograph of a value, which rests on `basis`.
    pub fn of_thermograph(self, value: &Canonical, basis: Basis) -> std::io::Result<Vec<u8>> {
        let canvas = crate::render::thermograph::draw(value, basis);
        match self {
            Picture::Png => canvas.png(),
            Picture::Svg => canvas.svg(),
        }
    }
}

impl Serialize for Valued {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let class = self.class().to_string();
        let mut keys = match &self.facts {
            Facts::Misere(genus) => serde_json::json!({
                "genus": genus.to_string(),
                "tame": genus.is_tame(),
                "class": class,
                "normal_grundy": genus.grundy(),
                "misere_grundy": genus.misere_grundy(),
            }),
            Facts::Normal(own) => serde_json::json!({
                "value": own.value.text(),
                "class": class,
                "left_stop": own.stop(Player::Left),
                "right_stop": own.stop(Player::Right),
                "mean": own.thermograph.mean(),
                "temperature": own.temperature,
                "atomic_weight": own.atomic_weight.as_ref().and_then(Canonical::text),
                "birthday": Value::from(own.value.birthday()),
                "comparison": own.comparison.as_ref().map(|(_, order)| relation(*order)),
                "thermograph": {"left": own.thermograph.wall(Player::Left), "right": own.thermograph.wall(Player::Right)},
            }),
        };
        keys["basis"] = self.basis.to_string().into();
        keys["checked"] = checked(self.basis).into();
        keys["pattern"] = self.pattern.clone().into();
        let given = keys.as_object().into_iter().flatten();
        out.collect_map(given.filter(|(key, value)| !value.is_null() || *key == "value"))
    }
}
