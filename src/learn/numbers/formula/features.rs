//! The features and the tests that a formula is made of.

use crate::rules::{Evaluator, Expression, Game, Position, Value};
use crate::value::canonical::Dyadic;

/// The most times that 1 is halved.
const HALVINGS: i64 = 1 << 20;

#[derive(Clone)]
pub(super) enum Feature {
    Integer(Expression),
    /// 1, halved so many times.
    Halved(Expression),
}

impl Feature {
    pub(super) fn at(&self, evaluator: &mut Evaluator<'_>, position: &Position) -> Option<Dyadic> {
        match self {
            Feature::Integer(own) => match own.at(evaluator, position).ok()? {
                Value::Int(small) => Some(small.into()),
                other => other.big().map(Dyadic::from),
            },
            Feature::Halved(own) => {
                let count = own.at(evaluator, position).ok()?.as_i64()?;
                (0..HALVINGS)
                    .contains(&count)
                    .then(|| Dyadic::new(1.into(), count as u64))
            }
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Feature::Integer(own) => own.text().to_owned(),
            Feature::Halved(own) => format!("2 ** -{}", own.text()),
        }
    }
}

pub(super) fn holds(test: &Expression, evaluator: &mut Evaluator<'_>, position: &Position) -> bool {
    test.at(evaluator, position).is_ok_and(|own| own.is_true())
}

/// Each pair of fields, in their order.
fn pairs<'a>(names: &'a [&'a str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    (0..names.len()).flat_map(move |later| {
        names[..later]
            .iter()
            .map(move |&earlier| (earlier, names[later]))
    })
}

/// From the simplest up.
pub(super) fn features(game: &Game) -> Vec<Feature> {
    let names = Vec::from_iter(game.fields());
    let mut atoms = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
    atoms.extend(
        pairs(&names).flat_map(|(a, b)| [format!("min({a}, {b})"), format!("({a} + {b})")]),
    );
    let params = game.params().filter(|(_, value)| value.is_integer());
    let mut divisors = Vec::from_iter(params.map(|(name, _)| name.to_owned()));
    let largest = [12, 4, 2][names.len() - 1];
    divisors.extend((2..=largest).map(|divisor| divisor.to_string()));
    let mut texts = vec!["1".to_owned()];
    texts.extend(atoms.iter().cloned());
    for divisor in &divisors {
        texts.extend(atoms.iter().map(|atom| format!("{atom} // {divisor}")));
    }
    for atom in &atoms {
        let sizes = [
            "bit_length(#)",
            "popcount(#)",
            "ctz(#)",
            "# * #",
            "# == 0",
            "# == 1",
        ];
        texts.extend(sizes.map(|size| size.replace('#', atom)));
        for name in &names {
            texts.push(format!("{name} // {atom}"));
            texts.push(format!(
                "{name} >> (bit_length({}) - 1)",
                atom.strip_prefix('(')
                    .map_or(&**atom, |own| &own[..own.len() - 1])
            ));
        }
    }
    texts.extend(pairs(&names).flat_map(|(a, b)| {
        [
            format!("{a} * {b}"),
            format!("{a} < {b}"),
            format!("{a} == {b}"),
        ]
    }));
    let read = |text: &String| game.expression("", text).ok();
    let halved = atoms[..names.len()]
        .iter()
        .filter_map(read)
        .map(Feature::Halved);
    texts
        .iter()
        .filter_map(read)
        .map(Feature::Integer)
        .chain(halved)
        .collect()
}

pub(super) fn tests(game: &Game) -> Vec<Expression> {
    let names = Vec::from_iter(game.fields());
    let mut texts = Vec::from_iter(names.iter().map(|name| format!("{name} % 2 == 0")));
    texts.extend(pairs(&names).flat_map(|(a, b)| [format!("{a} < {b}"), format!("{a} <= {b}")]));
    texts
        .iter()
        .filter_map(|text| game.expression("", text).ok())
        .collect()
}
