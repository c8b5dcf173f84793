//! The numbers and lists that features start from: the inputs, seen in every usual way.

use std::ops::ControlFlow;

use super::graphs::View;
use super::own;
use crate::budget::Budget;
use crate::exact::Outcome;
use crate::form::normally_spelled;
use crate::learn::family::{Family, Shape, Variable};
use crate::pattern::structure::Structure;
use crate::pattern::{
    Extent, Input, Instance, Phrase, Property, Quantity, gather_letters, rule_constants,
};
use crate::rules::{Builtin, Expr, GO_ON, Game, Kind, Op, Template, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::learn) enum Root {
    First,
    Last,
    /// The vertex that an input names.
    Named(Input),
}

#[derive(Clone, Debug)]
pub(in crate::learn) enum Source {
    Formula(Expr),
    /// A formula that is better told in words.
    Told(Expr, Phrase),
    /// One field of every part.
    Parts(usize),
    /// A view of a graph; or if `at` is given, its number for that vertex.
    Graph {
        input: Input,
        structure: Structure,
        view: View,
        root: Root,
        at: Option<Root>,
    },
    /// One list less another, item by item.
    Difference(Box<[Source; 2]>),
    /// Whether some move ends the game with a win.
    WinsAtOnce,
}

impl Root {
    fn vertex(self, instance: &Instance, structure: &Structure, count: usize) -> Option<usize> {
        let vertex = match self {
            Root::First => 0,
            Root::Last => count - 1,
            Root::Named(input) => usize::try_from(instance.input(input)?.as_i64()?)
                .ok()?
                .checked_sub(structure.first)?,
        };
        (vertex < count).then_some(vertex)
    }

    fn phrase(self, game: &Game) -> Phrase {
        match self {
            Root::First => Phrase::Named("first-vertex", Vec::new()),
            Root::Last => Phrase::Named("last-vertex", Vec::new()),
            Root::Named(input) => Phrase::of_input(game, input),
        }
    }
}

fn wins_at_once(instance: &Instance, budget: &Budget) -> Option<bool> {
    let flow =
        instance
            .evaluator(budget)
            .moves(instance.position()?, &mut |_, step| match instance
                .after(0, &step)
                .ending(budget)?
            {
                Some(Outcome::Second) => Ok(ControlFlow::Break(())),
                _ => GO_ON,
            });
    Some(flow.ok()?.is_break())
}

impl Source {
    pub(in crate::learn) fn at(&self, instance: &Instance, budget: &Budget) -> Option<Value> {
        match self {
            Source::Formula(expr) | Source::Told(expr, _) => instance.evaluate(expr, budget),
            Source::Parts(field) => instance.input(Input::Parts(*field)),
            Source::Graph {
                input,
                structure,
                view,
                root,
                at,
            } => {
                let graph = structure.read(&instance.input(*input)?)?;
                budget.count(200 * graph.len() as u64);
                let values = view.of(
                    &graph,
                    structure,
                    root.vertex(instance, structure, graph.len())?,
                );
                match at {
                    Some(at) => Some(values[at.vertex(instance, structure, values.len())?].into()),
                    None => Some(values.into()),
                }
            }
            Source::Difference(lists) => {
                let [first, second] = [
                    lists[0].at(instance, budget)?,
                    lists[1].at(instance, budget)?,
                ];
                Some(
                    first
                        .items()
                        .zip(second.items())
                        .map(|(first, second)| first.minus(&second))
                        .collect(),
                )
            }
            Source::WinsAtOnce => wins_at_once(instance, budget).map(Value::from),
        }
    }

    pub(in crate::learn) fn expr(&self) -> Option<Expr> {
        match self {
            Source::Formula(expr) | Source::Told(expr, _) => Some(expr.clone()),
            _ => None,
        }
    }

    pub(in crate::learn) fn phrase(&self, game: &Game) -> Phrase {
        match self {
            Source::Formula(expr) => Phrase::of(game, expr),
            Source::Told(_, phrase) => phrase.clone(),
            Source::Parts(field) => Phrase::of_input(game, Input::Parts(*field)),
            Source::Graph {
                input,
                structure,
                view,
                root,
                at,
            } => {
                let mut operands = vec![Phrase::of_input(game, *input)];
                if view.has_root(structure) {
                    operands = vec![Phrase::Named(
                        "rooted",
                        vec![operands.remove(0), root.phrase(game)],
                    )];
                }
                if let View::Fold(fold) = view {
                    operands.extend(fold.names().map(|name| Phrase::Named(name, Vec::new())));
                }
                let all = Phrase::Named(view.name(), operands);
                at.map_or(all.clone(), |at| {
                    Phrase::Named("at-vertex", vec![all, at.phrase(game)])
                })
            }
            Source::Difference(lists) => Phrase::Named(
                "zip",
                vec![Phrase::Named(
                    "minus",
                    lists.iter().map(|list| list.phrase(game)).collect(),
                )],
            ),
            Source::WinsAtOnce => Phrase::Named("wins-at-once", Vec::new()),
        }
    }
}

/// Gathers the sources of a family, each with its cost.
struct Gatherer<'a> {
    family: &'a Family,
    /// The strings that the rules spell out.
    strings: Vec<Value>,
    found: Vec<(u8, Source)>,
}

impl Gatherer<'_> {
    fn add(&mut self, cost: u8, text: &'static str, fillings: &[Expr]) {
        self.found
            .push((cost, Source::Formula(Template::new(text).fill(fillings))));
    }

    fn numbers(&mut self, numbers: &[Expr]) {
        numbers
            .iter()
            .for_each(|number| self.add(2, "A", std::slice::from_ref(number)));
        // Beside a list, a lone number is a count or a bound, and its digits mean nothing.
        if let ([number], true) = (
            numbers,
            self.family
                .variables
                .iter()
                .all(|variable| variable.shape == Shape::Number),
        ) {
            self.add(4, "factors(max(A, 1))", std::slice::from_ref(number));
            self.add(5, "digits(A, 2)", std::slice::from_ref(number));
            self.add(6, "digits(A)", std::slice::from_ref(number));
        }
        if !(2..=6).contains(&numbers.len()) {
            return;
        }
        let joined = |op| {
            numbers
                .iter()
                .cloned()
                .reduce(|all, next| all.binary(op, next))
        };
        let extremes = [Builtin::Min, Builtin::Max].map(|builtin| Expr::call(builtin, numbers));
        for whole in [joined(Op::Add), joined(Op::Xor)]
            .into_iter()
            .flatten()
            .chain(extremes)
        {
            self.found.push((3, Source::Formula(whole)));
        }
        match numbers {
            [_, _] => {
                self.add(3, "abs(A - B)", numbers);
                // Heaps that are never empty count from 1, and their bits from 0.
                self.add(8, "((A - 1) | (B - 1)) + 1", numbers);
                self.add(8, "((A - 1) & (B - 1)) + 1", numbers);
            }
            _ => self
                .found
                .push((3, Source::Formula(Kind::List(numbers.to_vec()).into()))),
        }
    }

    /// The letters that are worth telling apart: all of a few, or those that the rules name.
    fn letters(&self, variable: &Variable) -> Vec<Expr> {
        let mut letters = variable.letters.clone();
        letters.sort_unstable();
        letters.dedup();
        if letters.len() > 4 {
            let mut named = Vec::new();
            self.strings
                .iter()
                .filter(|text| text.len() == Some(1))
                .for_each(|text| gather_letters(text, &mut named));
            letters.retain(|letter| named.contains(letter));
        }
        letters
            .iter()
            .take(6)
            .map(|letter| Value::from(letter.to_string().as_str()).into())
            .collect()
    }

    fn text(&mut self, variable: &Variable, text: &Expr, extra: u8) {
        let game = &self.family.game;
        self.add(2 + extra, "len(A)", std::slice::from_ref(text));
        for letter in self.letters(variable) {
            let fillings = [text.clone(), letter];
            self.add(2 + extra, "count(A, B)", &fillings);
            let phrase = Phrase::Named(
                "marks",
                fillings.iter().map(|expr| Phrase::of(game, expr)).collect(),
            );
            self.found.push((
                2 + extra,
                Source::Told(Template::new("[c == B for c in A]").fill(&fillings), phrase),
            ));
        }
        for named in self
            .strings
            .clone()
            .into_iter()
            .filter(|named| named.len() > Some(1))
            .take(6)
        {
            let fillings = [text.clone(), named.into()];
            self.add(3 + extra, "[c in B for c in A]", &fillings);
            self.add(
                3 + extra,
                "sum(A[i:i + len(B)] == B for i in indices(A))",
                &fillings,
            );
        }
        let phrase = Phrase::Named("codes", vec![Phrase::of(game, text)]);
        let codes = Template::new("[ord(c) for c in A]").fill(std::slice::from_ref(text));
        self.found.push((2 + extra, Source::Told(codes, phrase)));
        if variable
            .letters
            .iter()
            .filter(|letter| letter.is_ascii_digit())
            .count()
            > 2
        {
            self.add(
                2 + extra,
                r#"[ord(c) - 48 if "0" <= c <= "9" else 0 for c in A]"#,
                std::slice::from_ref(text),
            );
        }
    }

    /// A list of lists of numbers.
    fn table(&mut self, rows: &Expr, is_rectangular: bool, extra: u8) {
        let rows = std::slice::from_ref(rows);
        self.add(1 + extra, "[x for row in A for x in row]", rows);
        for text in [
            "[sum(row) for row in A]",
            "[xor(row) for row in A]",
            "[min(row) for row in A]",
            "[max(row) for row in A]",
        ] {
            self.add(3 + extra, text, rows);
        }
        self.add(3 + extra, "[row[0] for row in A]", rows);
        self.add(4 + extra, "[row[-1] for row in A]", rows);
        if is_rectangular {
            self.add(
                3 + extra,
                "[sum(row[j] for row in A) for j in indices(A[0])]",
                rows,
            );
            self.add(
                4 + extra,
                "[x for i, row in enumerate(A) for x in row[i % 2::2]]",
                rows,
            );
            self.add(
                4 + extra,
                "[x for i, row in enumerate(A) for x in row[1 - i % 2::2]]",
                rows,
            );
            self.add(4 + extra, "A[0]", rows);
        } else {
            self.add(4 + extra, "[sum(row[:len(row) / 2]) for row in A]", rows);
            self.add(
                4 + extra,
                "[sum(row[(len(row) + 1) / 2:]) for row in A]",
                rows,
            );
            self.add(
                4 + extra,
                "[row[len(row) / 2] for row in A if len(row) % 2]",
                rows,
            );
        }
    }

    fn graph(&mut self, input: Input, structure: &Structure) {
        let is_number = |variable: &&Variable| variable.shape == Shape::Number;
        let variables = self.family.read();
        let varied = variables
            .iter()
            .filter(is_number)
            .map(|variable| variable.input);
        let held = self
            .family
            .scope
            .properties
            .iter()
            .filter_map(|property| match property {
                Property::Held(input, value) if value.is_integer() => Some(*input),
                _ => None,
            });
        let named = varied
            .chain(held)
            .take(3)
            .map(|input| (Root::Named(input), 0));
        let roots: Vec<(Root, u8)> = named.chain([(Root::First, 0), (Root::Last, 1)]).collect();
        // Two players who start at two vertices each have those that are nearer.
        let depths = |root| Source::Graph {
            input,
            structure: structure.clone(),
            view: View::Depths,
            root,
            at: None,
        };
        let differences = roots
            .windows(2)
            .map(|pair| Source::Difference(Box::new([depths(pair[0].0), depths(pair[1].0)])));
        self.found
            .extend(differences.map(|difference| (3, difference)));
        for (view, cost) in View::all(structure) {
            let source = |root, at| Source::Graph {
                input,
                structure: structure.clone(),
                view,
                root,
                at,
            };
            let own_roots = if view.has_root(structure) {
                &roots[..]
            } else {
                &[(Root::First, 0)]
            };
            for &(root, extra) in own_roots {
                self.found.push((cost + extra, source(root, None)));
                let is_telling = |at: &&(Root, u8)| match view {
                    View::Components => false,
                    View::Depths => at.0 != root,
                    _ => !view.has_root(structure) || at.0 == root,
                };
                for &(at, more) in roots.iter().filter(is_telling) {
                    self.found
                        .push((cost.min(3) + 1 + extra.max(more), source(root, Some(at))));
                }
            }
        }
    }

    fn list(&mut self, variable: &Variable, list: &Expr) {
        let properties = &self.family.scope.properties;
        let is_rectangular = properties.contains(&Property::Rectangular(variable.input));
        let one = std::slice::from_ref(list);
        match &variable.shape {
            Shape::Number => {}
            Shape::Numbers => {
                self.add(1, "A", one);
                let is_held = |length: &i64| {
                    properties.contains(&Property::Equal(
                        Quantity::Length(variable.input),
                        Quantity::Zero,
                        *length,
                    ))
                };
                for place in 0..(2..=7).find(is_held).unwrap_or(0) {
                    self.add(3, "A[B]", &[list.clone(), place.into()]);
                }
            }
            Shape::Text => self.text(variable, list, 0),
            Shape::Rows { .. } => self.table(list, true, 2),
            Shape::Graph(structure) => {
                self.add(2, "len(A)", one);
                self.graph(variable.input, structure);
            }
            Shape::Lists | Shape::Words => {
                self.add(2, "len(A)", one);
                self.add(
                    if is_rectangular { 2 } else { 1 },
                    if is_rectangular {
                        "len(A[0])"
                    } else {
                        "[len(row) for row in A]"
                    },
                    one,
                );
                if variable.shape == Shape::Lists {
                    return self.table(list, is_rectangular, 0);
                }
                self.text(variable, &Expr::call(Builtin::Join, one), 1);
                self.add(3, "[ord(word[0]) for word in A]", one);
                for letter in self.letters(variable) {
                    let marks = Template::new("[[c == B for c in row] for row in A]")
                        .fill(&[list.clone(), letter]);
                    self.table(&marks, is_rectangular, 1);
                }
            }
        }
    }
}

impl Family {
    /// The inputs that features read: those that vary, and the fields where those follow from a move.
    fn read(&self) -> Vec<Variable> {
        let mut variables = self.variables.clone();
        if self.is_after_move {
            variables.retain(|variable| !matches!(variable.input, Input::Field(_)));
            variables.extend(
                self.any_fields()
                    .into_iter()
                    .filter(|_| self.scope.extent == Extent::Part),
            );
        }
        variables
    }

    pub(in crate::learn) fn sources(&self, budget: &Budget) -> Vec<(u8, Source)> {
        // Loops over lists keep their spelling, since the items that they name make good features.
        let is_numeric = self.game.rules().is_numeric();
        let normal = is_numeric.then(|| normally_spelled(&self.game)).flatten();
        let game = normal.as_ref().unwrap_or(&self.game);
        let constants = rule_constants(game, budget);
        let strings = constants
            .iter()
            .filter(|constant| constant.as_text().is_some())
            .cloned()
            .collect();
        let mut gatherer = Gatherer {
            family: self,
            strings,
            found: Vec::new(),
        };
        let variables = self.read();

        let is_number = |variable: &&Variable| variable.shape == Shape::Number;
        let (params, fields): (Vec<&Variable>, Vec<&Variable>) = variables
            .iter()
            .filter(is_number)
            .partition(|variable| matches!(variable.input, Input::Param(_)));
        for group in [&fields, &params] {
            gatherer.numbers(
                &group
                    .iter()
                    .filter_map(|variable| variable.input.expr())
                    .collect::<Vec<_>>(),
            );
        }
        for variable in &variables {
            match (variable.input, variable.input.expr()) {
                (Input::Parts(field), _) => gatherer.found.push((1, Source::Parts(field))),
                (_, list) => gatherer.list(variable, &list.unwrap_or(0.into())),
            }
        }
        let lists = variables
            .iter()
            .filter(|variable| variable.shape == Shape::Numbers);
        if let [first, second] =
            &Vec::from_iter(lists.filter_map(|variable| variable.input.expr()))[..]
        {
            for text in [
                "[x + y for x, y in zip(A, B)]",
                "[x - y for x, y in zip(A, B)]",
            ] {
                gatherer.add(2, text, &[first.clone(), second.clone()]);
            }
            gatherer.add(4, "A == B", &[first.clone(), second.clone()]);
            gatherer.add(5, "A == B[::-1]", &[first.clone(), second.clone()]);
        }
        if game.rules().partisan
            && !self
                .scope
                .properties
                .iter()
                .any(|property| matches!(property, Property::Mover(_)))
        {
            gatherer.add(1, "left", &[]);
        }
        for param in (0..game.params.len())
            .filter(|&param| !variables.iter().any(|own| own.input == Input::Param(param)))
        {
            gatherer.add(3, "A", &[Kind::Param(param).into()]);
        }

        let mut numbers = Vec::new();
        constants
            .iter()
            .filter(|constant| constant.len() <= Some(4))
            .for_each(|constant| constant.integers(&mut numbers));
        let named = numbers
            .iter()
            .filter_map(Value::as_i64)
            .filter(|&number| number > 2)
            .take(6);
        let named = named.flat_map(|number| [(3, number), (4, number + 1), (4, number - 1)]);
        for (cost, number) in named.chain([(3, 0), (3, 1), (3, 2), (4, 3), (5, 4), (5, 5), (5, 6)])
        {
            gatherer.found.push((cost, Source::Formula(number.into())));
        }

        if self.scope.extent == Extent::Part {
            let arguments: Vec<Expr> = variables
                .iter()
                .filter_map(|variable| variable.input.expr())
                .take(4)
                .collect();
            let own = own::expressions(game, &arguments).into_iter();
            gatherer.found.extend(
                own.map(|expr| (if expr.size() < 12 { 3 } else { 4 }, Source::Formula(expr))),
            );
            if !game.rules().endings.is_empty() {
                gatherer.found.push((5, Source::WinsAtOnce));
            }
        }
        gatherer.found
    }
}
