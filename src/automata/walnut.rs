//! Formulas and automata in the formats of the Walnut prover.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

use super::formula::Node;
use super::{Dfa, Formula, Limits, Linear, Numeration, Unbuilt, Var};

struct Writer<'a> {
    numeration: Numeration,
    limits: &'a Limits,
    automata: Vec<Arc<Dfa>>,
    /// The constants that Walnut cannot read as numbers. Each is defined by its digits.
    large: Vec<BigUint>,
}

/// Walnut reads only numbers of fewer bits than this.
const NUMBER_BITS: u64 = 32;

impl Numeration {
    fn walnut_name(self) -> String {
        match self {
            Numeration::HighFirst(base) => format!("msd_{base}"),
            Numeration::LowFirst(base) => format!("lsd_{base}"),
            Numeration::Zeckendorf => "msd_fib".into(),
            Numeration::Pell => "msd_pell".into(),
        }
    }
}

fn names(vars: &[Var]) -> String {
    vars.iter()
        .map(|var| format!("x{}", var.0))
        .collect::<Vec<_>>()
        .join(",")
}

/// The terms with positive coefficients, since Walnut has no negative numbers. A large constant is `c`.
fn positive_side(form: &Linear) -> String {
    let term = |(var, factor): (Var, &BigInt)| {
        if factor.is_one() {
            names(&[var])
        } else {
            format!("{factor}*{}", names(&[var]))
        }
    };
    let mut terms: Vec<String> = form
        .terms()
        .filter(|(_, factor)| factor.is_positive())
        .map(term)
        .collect();
    if form.constant().is_positive() && form.constant().bits() >= NUMBER_BITS {
        terms.push("c".to_owned());
    } else if form.constant().is_positive() || terms.is_empty() {
        terms.push(form.constant().max(&BigInt::ZERO).to_string());
    }
    terms.join("+")
}

impl Writer<'_> {
    fn call(&mut self, automaton: Arc<Dfa>, arguments: &[Var]) -> String {
        let number = self
            .automata
            .iter()
            .position(|other| *other == automaton)
            .unwrap_or_else(|| {
                self.automata.push(automaton);
                self.automata.len() - 1
            });
        format!("$sprague{number}({})", names(arguments))
    }

    /// Compares a form with 0.
    fn comparison(&mut self, form: &Linear, symbol: &str) -> String {
        let plain = format!("({}{symbol}{})", positive_side(form), positive_side(&-form));
        let size = form.constant().magnitude();
        if size.bits() < NUMBER_BITS {
            return plain;
        }
        let number = self
            .large
            .iter()
            .position(|own| own == size)
            .unwrap_or_else(|| {
                self.large.push(size.clone());
                self.large.len() - 1
            });
        format!("(Ec ($spraguelarge{number}(c) & {plain}))")
    }

    /// The command that defines a large constant, by a regular expression for its digits.
    fn definition(&self, number: usize) -> String {
        let mut digits = self.numeration.digits(&self.large[number]);
        if !self.numeration.is_low_first() {
            digits.reverse();
        }
        let digits = String::from_iter(digits.iter().map(u8::to_string));
        let pattern = match self.numeration.is_low_first() {
            true => format!("{digits}0*"),
            false => format!("0*{digits}"),
        };
        format!(
            "reg spraguelarge{number} {} \"{pattern}\";\n",
            self.numeration.walnut_name()
        )
    }

    fn formula(&mut self, formula: &Formula) -> Result<String, Unbuilt> {
        self.limits.budget.check()?;
        Ok(match formula.node() {
            Node::Truth(holds) => format!("(0={})", u8::from(!holds)),
            Node::Zero(form) => self.comparison(form, "="),
            Node::Natural(form) => self.comparison(form, ">="),
            Node::Digits(condition, arguments) => self.call(
                condition.automaton(self.numeration, self.limits)?,
                arguments,
            ),
            Node::Apply(automaton, arguments) => self.call(Arc::clone(automaton), arguments),
            Node::Not(inner) => format!("(~{})", self.formula(inner)?),
            Node::Exists(var, body) => format!("(E{} {})", names(&[*var]), self.formula(body)?),
            Node::All(parts) | Node::Any(parts) => {
                let parts = parts
                    .iter()
                    .map(|part| self.formula(part))
                    .collect::<Result<Vec<_>, _>>()?;
                format!(
                    "({})",
                    parts.join(if matches!(formula.node(), Node::All(_)) {
                        " & "
                    } else {
                        " | "
                    })
                )
            }
        })
    }
}

fn automaton_file(dfa: &Dfa) -> String {
    let mut text = vec![dfa.numeration().walnut_name(); dfa.tracks()].join(" ") + "\n";
    for state in 0..dfa.states() as u32 {
        text += &format!("\n{state} {}\n", dfa.output(state));
        let live = dfa
            .row(state)
            .iter()
            .enumerate()
            .filter(|&(_, &to)| Some(to) != dfa.dead_state());
        text.extend(
            live.map(|(letter, to)| format!("{} -> {to}\n", dfa.digits_of(letter).join(" "))),
        );
    }
    text
}

/// Paths and contents: a script that says TRUE for each formula with no solution, and the automata that it reads.
pub(crate) fn walnut_files(
    name: &str,
    numeration: Numeration,
    empty: &[Formula],
    limits: &Limits,
) -> Result<Vec<(String, String)>, Unbuilt> {
    let mut writer = Writer {
        numeration,
        limits,
        automata: Vec::new(),
        large: Vec::new(),
    };
    let mut script = String::new();
    for (number, formula) in (1..).zip(empty) {
        let sentence = writer.formula(&formula.exists(formula.free()).not())?;
        script += &format!(
            "eval {name}{number} \"?{} {sentence}\";\n",
            numeration.walnut_name()
        );
    }
    let definitions = String::from_iter((0..writer.large.len()).map(|own| writer.definition(own)));
    let script = (definitions + &script).replace("sprague", &format!("{name}_"));
    let file = |(number, dfa): (usize, &Arc<Dfa>)| {
        (
            format!("Automata Library/{name}_{number}.txt"),
            automaton_file(dfa),
        )
    };
    Ok(writer
        .automata
        .iter()
        .enumerate()
        .map(file)
        .chain([(format!("Command Files/{name}.txt"), script)])
        .collect())
}
