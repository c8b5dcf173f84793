//! Small formulas over arithmetic and bit operators, residues, inequalities, and case splits among them.

use super::enumerate::{Enumerator, Mask, SAMPLES, Vector, wrapped};
use super::evidence::Row;
use super::{Evidence, Family, Guess, Judge, Subject};
use crate::budget::Budget;
use crate::rules::{Evaluator, Value, joined};

pub(super) struct Formulas {
    /// The most atoms and operators.
    pub(super) size: usize,
}

/// A formula may be wrong at this many of the smallest positions, which are then listed.
const EXCEPTIONS: usize = 4;

/// The integer params, what is usually made of them, and small constants.
pub(super) fn constant_atoms(evidence: &Evidence) -> Vec<String> {
    let params: Vec<&str> = evidence
        .game()
        .params()
        .filter(|(_, value)| value.is_integer())
        .map(|(name, _)| name)
        .take(4)
        .collect();
    let mut atoms: Vec<String> = params
        .iter()
        .flat_map(|name| [name.to_string(), format!("{name} + 1")])
        .collect();
    atoms.extend(params.windows(2).map(|pair| pair.join(" + ")));
    let own = evidence
        .game()
        .constants()
        .into_iter()
        .filter(|value| !evidence.game().params.contains(value));
    let mut own: Vec<i64> = own
        .filter_map(|value| value.as_i64())
        .filter(|value| (3..1000).contains(value))
        .collect();
    own.sort_unstable();
    own.dedup();
    atoms.extend(
        (0..4)
            .chain(own.into_iter().take(3).flat_map(|value| [value, value + 1]))
            .map(|value| value.to_string()),
    );
    atoms
}

/// Rows for fitting, from the smaller half of each world, so that the rest is a test. The mask leaves out the tiny ones.
fn samples(evidence: &Evidence) -> Option<(Vec<&Row>, Mask)> {
    let mut random = fastrand::Rng::with_seed(17);
    let worlds: Vec<&[Row]> = evidence
        .rows
        .chunk_by(|a, b| evidence.is_opening || a.world == b.world)
        .collect();
    let is_small = |rows: &&[Row]| {
        evidence.worlds[rows[0].world]
            .params
            .iter()
            .all(|value| !value.is_integer() || *value < Value::Int(1000))
    };
    let worlds: Vec<&[Row]> = worlds
        .into_iter()
        .filter(|rows| is_small(rows) || evidence.worlds.len() == 1)
        .collect();
    let mut picked = Vec::new();
    let mut typical = 0;
    for at in 0..SAMPLES {
        let rows = *worlds.get(at % worlds.len().max(1))?;
        let top = [24, rows.len() / 8, rows.len() * 2 / 3, rows.len() * 2 / 3]
            [at / worlds.len() % 4]
            .clamp(1, rows.len());
        let wanted = i64::from(random.bool());
        let mut draws = std::iter::repeat_with(|| random.usize(..top)).take(2000);
        let index = draws
            .find(|&index| evidence.subject == Subject::Grundy || rows[index].value == wanted)
            .unwrap_or(top - 1);
        typical |= Mask::from(index >= 8) << at;
        picked.push(&rows[index]);
    }
    Some((picked, typical))
}

/// The formula with its exceptions listed, if they are few and among the smallest positions.
pub(super) fn patched(evidence: &Evidence, text: &str, budget: &Budget) -> Option<Guess> {
    let guess = Guess::formula(evidence.game(), evidence.subject, text)?;
    if evidence.worlds.len() > 1 || !evidence.game().rules().is_numeric() {
        return Some(guess);
    }
    let mut evaluator = Evaluator::new(evidence.game(), budget);
    let smallest = evidence
        .rows
        .iter()
        .take((evidence.rows.len() / 16).min(300));
    let wrong: Vec<&Row> = smallest
        .filter(|row| guess.at(&mut evaluator, &row.position) != Some(row.value.into()))
        .take(EXCEPTIONS + 1)
        .collect();
    let fields = if evidence.coordinates.len() == 1 {
        evidence.coordinates[0].clone()
    } else {
        format!("({})", joined(&evidence.coordinates, ", "))
    };
    let patch = |text: String, row: &&Row| match (evidence.subject, row.value) {
        (Subject::Grundy, value) => format!("{value} if {fields} == {} else {text}", row.position),
        (Subject::Losing, 1) if text == "false" => format!("{fields} == {}", row.position),
        (Subject::Losing, 1) => format!("{fields} == {} or {text}", row.position),
        (Subject::Losing, _) => {
            format!(
                "{fields} != {} and {}",
                row.position,
                if text.contains(" or ") {
                    wrapped(&text)
                } else {
                    text
                }
            )
        }
    };
    Guess::formula(
        evidence.game(),
        evidence.subject,
        &wrong.iter().rev().fold(text.to_owned(), patch),
    )
    .filter(|_| wrong.len() <= EXCEPTIONS)
}

/// Fits formulas over these atoms, each an expression of the game.
pub(super) fn fit(
    evidence: &Evidence,
    atoms: Vec<String>,
    size: usize,
    budget: &Budget,
    judge: Judge<'_>,
) -> bool {
    let Some((rows, typical)) = samples(evidence) else {
        return false;
    };
    let mut evaluators: Vec<Evaluator<'_>> = evidence
        .worlds
        .iter()
        .map(|world| Evaluator::new(world, budget))
        .collect();
    let mut measure = |text: String| {
        let expression = evidence.game().expression("an atom", &text).ok()?;
        let mut vector = [0; SAMPLES];
        for (value, row) in vector.iter_mut().zip(&rows) {
            *value = expression
                .at(&mut evaluators[row.world], &row.position)
                .ok()?
                .as_i64()?
                .try_into()
                .ok()?;
        }
        Some((text, vector))
    };
    let atoms: Vec<(String, Vector)> = atoms.into_iter().filter_map(&mut measure).collect();
    let target = std::array::from_fn(|at| rows[at].value.min(1 << 24) as i32);
    let brief = budget.share(0.3, [0.1, 0.3, 0.06][(size / 2 - 1).min(2)]);
    // A formula with exceptions waits until those without have had their turn.
    let mut nearly = Vec::new();
    let offer = &mut |text: String| {
        let guess = patched(evidence, &text, budget);
        let exact = guess.clone().filter(|guess| {
            guess
                .expression()
                .is_some_and(|formula| formula.text().len() <= text.len())
        });
        nearly.extend(guess.filter(|_| exact.is_none()));
        exact.is_some_and(&mut *judge)
    };
    Enumerator::new(evidence.subject, target, typical, offer).run(atoms, size, &brief)
        || nearly.into_iter().any(judge)
}

impl Family for Formulas {
    fn propose(&self, evidence: &Evidence, budget: &Budget, judge: Judge<'_>) -> bool {
        let names = &evidence.coordinates;
        if !evidence.is_opening && !evidence.game().rules().is_numeric() {
            return false;
        }
        // Perhaps only a few positions are lost.
        let is_first =
            self.size == 3 && evidence.subject == Subject::Losing && !evidence.is_opening;
        if is_first
            && patched(
                &evidence.alone().unwrap_or_else(|| evidence.clone()),
                "false",
                budget,
            )
            .is_some_and(&mut *judge)
        {
            return true;
        }
        let mut atoms = names.clone();
        // The longest search gets the fewest atoms, so that it can go deeper.
        if self.size < 7 {
            atoms.extend(constant_atoms(evidence));
            atoms.extend(
                names
                    .iter()
                    .filter(|_| names.len() < 3)
                    .flat_map(|name| [format!("{name} - 1"), format!("{name} + 1")]),
            );
        } else {
            atoms.push("2".into());
        }
        if names.len() > 1 {
            atoms.extend([" + ", " ^ "].map(|op| names.join(op)));
            atoms.extend(["min", "max"].map(|extreme| format!("{extreme}({})", names.join(", "))));
            atoms.extend(
                evidence
                    .game()
                    .rules()
                    .misere
                    .map(|_| format!("(max({}) <= 1)", names.join(", "))),
            );
        }
        fit(evidence, atoms.clone(), self.size, budget, judge)
            || evidence
                .alone()
                .is_some_and(|alone| fit(&alone, atoms, self.size, budget, judge))
    }
}
