//! Formulas and automata in the formats of the Walnut prover.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::formula::Node;
use super::{Dfa, Formula, Limits, Linear, Numeration, Unbuilt, Var};

struct Writer<'a> {
    numeration: Numeration,
    limits: &'a Limits,
    automata: Vec<Arc<Dfa>>,
}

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

/// The terms with positive coefficients, since Walnut has no negative numbers.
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
    if form.constant().is_positive() || terms.is_empty() {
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

    fn formula(&mut self, formula: &Formula) -> Result<String, Unbuilt> {
        self.limits.budget.check()?;
        Ok(match formula.node() {
            Node::Truth(holds) => format!("(0={})", u8::from(!holds)),
            Node::Zero(form) => format!("({}={})", positive_side(form), positive_side(&-form)),
            Node::Natural(form) => format!("({}>={})", positive_side(form), positive_side(&-form)),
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
    };
    let mut script = String::new();
    for (number, formula) in (1..).zip(empty) {
        let sentence = writer.formula(&formula.exists(formula.free()).not())?;
        script += &format!(
            "eval {name}{number} \"?{} {sentence}\";\n",
            numeration.walnut_name()
        );
    }
    let script = script.replace("$sprague", &format!("${name}_"));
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
