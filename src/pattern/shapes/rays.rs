//! Losing positions along rays of irrational slope, or between two such rays, in exact integers.

use crate::budget::Budget;
use crate::pattern::{Guess, Input, Instance, Law, LawWords, Procedure, Scope, Statement, Subject};
use crate::rules::{Builtin, Cmp, Expr, Game, Kind, Op, Template, Value, operators};

/// The pairs `(a, a + t × n)` with `a = floor(n × (2 - t + sqrt(t² + 4)) / 2)`.
struct Rays {
    formula: Expr,
    /// The number t.
    step: Expr,
}

impl Rays {
    /// What each field is paired with, as the lesser or as the greater, and the pair with the position's difference.
    fn nearby(&self, instance: &Instance, budget: &Budget) -> Option<Vec<Value>> {
        let apply = |op, a: &Value, b: &Value| operators::binary(op, a, b).ok();
        let times = |a: &Value, b: &Value| apply(Op::Mul, a, b);
        let two = Value::Int(2);
        let t = instance.evaluate(&self.step, budget)?;
        let square = times(&t, &t)?.plus(&4.into());
        // The floor of n × (sqrt(t² + 4) + shift) / divisor.
        let scaled = |n: &Value, shift: &Value, divisor: &Value| {
            let radicand = times(&times(n, n)?, &square)?;
            let root = Builtin::Isqrt.apply(&[radicand], false, budget).ok()?;
            apply(Op::Div, &root.plus(&times(n, shift)?), divisor)
        };
        let [a, b] = [0, 1].map(|field| instance.input(Input::Field(field)));
        let [a, b] = [a?, b?];
        let index = apply(Op::Div, &a.minus(&b).max(b.minus(&a)), &t)?;
        let lesser = scaled(&index, &two.minus(&t), &two)?;
        let mut numbers = vec![lesser.plus(&times(&index, &t)?), lesser];
        for number in [a, b] {
            // This many pairs have a lesser number below it.
            let below = scaled(&number, &t.minus(&two), &times(&two, &t)?)?;
            numbers.push(number.plus(&times(&t, &below.plus(&1.into()))?));
            numbers.push(number.minus(&times(&t, &number.minus(&below))?));
        }
        Some(numbers)
    }
}

impl Procedure for Rays {
    fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        instance.evaluate(&self.formula, budget)
    }

    fn words(&self, game: &Game, subject: Subject) -> LawWords {
        LawWords::of_formula(game, subject, &self.formula)
    }

    fn formula(&self, _: &Game) -> Option<Expr> {
        Some(self.formula.clone())
    }

    fn hints(&self, instance: &Instance, _: &Value, budget: &Budget) -> Vec<Value> {
        self.nearby(instance, budget).unwrap_or_default()
    }
}

fn along(step: Expr) -> Rays {
    let [a, b] = [0, 1].map(|field| Expr::from(Kind::Field(field)));
    let index = Template::new("abs(A - B) / C").fill(&[a.clone(), b.clone(), step.clone()]);
    let lower = match step.number() {
        Some(1) => Template::new("(abs(A - B) + isqrt(5 * (A - B) ** 2)) / 2")
            .fill(&[a.clone(), b.clone()]),
        Some(2) => Template::new("isqrt(2 * A ** 2)").fill(&[index]),
        Some(3) => Template::new("(isqrt(13 * A ** 2) - A) / 2").fill(&[index]),
        Some(t) => Template::new("(isqrt(B * A ** 2) - C * A) / 2").fill(&[
            index,
            (t * t + 4).into(),
            (t - 2).into(),
        ]),
        None => Template::new("(isqrt((B ** 2 + 4) * A ** 2) + (2 - B) * A) / 2")
            .fill(&[index, step.clone()]),
    };
    let is_on_ray = Expr::call(Builtin::Min, [a.clone(), b.clone()]).compare(Cmp::Eq, lower);
    let formula = match step.number() {
        Some(1) => is_on_ray,
        _ => Template::new("abs(A - B) % C == 0")
            .fill(&[a, b, step.clone()])
            .and(is_on_ray),
    };
    Rays { formula, step }
}

/// The law of the pairs whose differences are the multiples of a number.
pub(crate) fn along_rays(step: Expr) -> Law {
    Law::of_procedure(along(step))
}

/// The cones `p × max² < q × a × b + r × min²`, with and without their axis and their edges.
fn cones() -> Vec<Expr> {
    let fields = [0, 1].map(|field| Expr::from(Kind::Field(field)));
    let [high, mixed, low, is_edge, is_off_axis] = [
        "max(A, B) ** 2",
        "A * B",
        "min(A, B) ** 2",
        "min(A, B) == 0",
        "A != B",
    ]
    .map(|text| Template::new(text).fill(&fields));
    let times = |factor: i64, term: &Expr| match factor {
        1 => term.clone(),
        _ => Expr::from(factor).binary(Op::Mul, term.clone()),
    };
    let mut cones = Vec::new();
    for (p, q, r) in
        (1..=2).flat_map(|p| (0..=4).flat_map(move |q| (1..=4).map(move |r| (p, q, r))))
    {
        let bound = match q {
            0 => times(r, &low),
            _ => times(q, &mixed).binary(Op::Add, times(r, &low)),
        };
        let inside = times(p, &high).compare(Cmp::Lt, bound);
        let cut = is_off_axis.clone().and(inside.clone());
        cones.extend([
            inside.clone(),
            cut.clone(),
            is_edge.clone().or(inside),
            is_edge.clone().or(cut),
        ]);
    }
    cones
}

/// The guesses for a game on two integers.
pub(crate) fn rays(game: &Game, scope: &Scope) -> Vec<Guess> {
    if !game.rules().is_numeric() || game.rules().fields.len() != 2 || game.rules().scores() {
        return Vec::new();
    }
    let params = (0..game.params.len()).filter(|&param| game.params[param].is_integer());
    let params = params.map(|param| Expr::from(Kind::Param(param)));
    let steps = params
        .flat_map(|param| [param.clone(), param.binary(Op::Add, 1)])
        .chain((1..=8).map(Expr::from));
    let rays = steps.map(along_rays);
    let guess = |law: Law| Guess {
        statement: Statement {
            subject: Subject::Losing,
            law,
            scope: scope.clone(),
        },
        bits: 12.0,
    };
    rays.chain(cones().into_iter().map(Law::of_formula))
        .map(guess)
        .collect()
}
