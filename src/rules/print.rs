//! The one printer of expressions. Whatever it prints parses back to the same meaning.

use super::{Binder, Clause, Expr, Kind, Level, Op, Printed, Rules, Slot, Value, joined, limits};

struct Printer<'a> {
    rules: &'a Rules,
    /// The variables in scope, each with a name that hides nothing.
    variables: Vec<(Slot, String)>,
}

impl Rules {
    /// An expression in the names of these rules. Its variables must be bound inside it.
    pub(crate) fn print(&self, expr: &Expr) -> String {
        let variables = Vec::new();
        Printer {
            rules: self,
            variables,
        }
        .expr(expr)
        .text
    }

    /// Likewise, with `true` for a condition that always holds.
    pub(crate) fn print_condition(&self, condition: &Expr) -> String {
        match condition.number() {
            Some(1) => "true".to_owned(),
            _ => self.print(condition),
        }
    }

    /// Whether [`Rules::print`] can spell it: no `def` hides a built-in function that it calls.
    pub(crate) fn can_print(&self, expr: &Expr) -> bool {
        !expr.has(&mut |kind| match kind {
            Kind::Call(builtin, _) => self.defs.iter().any(|def| def.name == builtin.name()),
            _ => false,
        })
    }
}

fn constant(value: &Value) -> Printed {
    match value {
        Value::List(items) => list(items.iter().map(constant).collect()),
        Value::Range(_) => Level::Range.of(value.to_string()),
        _ if value.is_negative() => Level::Sign.of(value.to_string()),
        _ => Level::Atom.of(value.to_string()),
    }
}

fn list(items: Vec<Printed>) -> Printed {
    // `[1..3]` is refused as a likely slip.
    let item = |item: Printed| match item.level {
        Level::Range => item.at(Level::Atom),
        _ => item.text,
    };
    Level::Atom.of(format!("[{}]", joined(items.into_iter().map(item), ", ")))
}

impl Printer<'_> {
    fn at(&mut self, expr: &Expr, least: Level) -> String {
        self.expr(expr).at(least)
    }

    fn expr(&mut self, expr: &Expr) -> Printed {
        limits::deeper(|| self.kind(&expr.kind))
    }

    fn kind(&mut self, kind: &Kind) -> Printed {
        let name = |name: &str| Level::Atom.of(name.to_owned());
        match kind {
            Kind::Const(value) => constant(value),
            Kind::Name(own, None) => name(own),
            Kind::Name(own, Some(arguments)) => self.call(own, arguments),
            Kind::Param(index) => name(&self.rules.params[*index].name),
            Kind::Field(index) => name(&self.rules.fields[*index].name),
            Kind::Let(index) => name(&self.rules.lets[*index].name),
            Kind::Local(slot) => {
                let bound = self.variables.iter().rfind(|variable| variable.0 == *slot);
                name(bound.map_or("_", |variable| &variable.1))
            }
            Kind::Mover(true) => name("left"),
            Kind::Mover(false) => name("right"),
            Kind::Fact(fact) => name(fact.name()),
            Kind::FactAt(fact, fields) => self.call(fact.name(), fields),
            Kind::Not(inner) => Level::Not.of(format!("not {}", self.at(inner, Level::Sum))),
            Kind::FromEnd(inner) => self.expr(inner),
            Kind::Binary(op, operands) => self.binary(*op, operands),
            Kind::Compare(comparisons, operands) => {
                let mut text = self.compared(&operands[0]);
                for (comparison, operand) in comparisons.iter().zip(&operands[1..]) {
                    text += &format!(" {} {}", comparison.symbol(), self.compared(operand));
                }
                Level::Comparison.of(text)
            }
            Kind::And(operands) => self.logic("and", Level::And, operands),
            Kind::Or(operands) => self.logic("or", Level::Or, operands),
            Kind::If(parts) => {
                let condition = self.at(&parts[0], Level::Or);
                let then = self.at(&parts[1], Level::Or);
                let otherwise = self.at(&parts[2], Level::Choice);
                Level::Choice.of(format!("{then} if {condition} else {otherwise}"))
            }
            Kind::Range(ends) => {
                let [low, high] = ends.each_ref().map(|end| self.at(end, Level::Sum));
                Level::Range.of(format!("{low}..{high}"))
            }
            Kind::List(items) => list(items.iter().map(|item| self.expr(item)).collect()),
            Kind::Index(operands) => {
                let list = self.at(&operands[0], Level::Atom);
                Level::Atom.of(format!("{list}[{}]", self.index(&operands[1])))
            }
            Kind::Slice(list, bounds) => self.slice(list, bounds),
            Kind::Call(builtin, arguments) => self.call(builtin.name(), arguments),
            Kind::Def(index, arguments) => self.call(&self.rules.defs[*index].name, arguments),
            Kind::Each {
                item,
                clauses,
                bare,
            } => {
                let inside = self.comprehension(item, clauses);
                Level::Atom.of(if *bare {
                    format!("({inside})")
                } else {
                    format!("[{inside}]")
                })
            }
        }
    }

    fn compared(&mut self, operand: &Expr) -> String {
        match self.expr(operand) {
            range if range.level == Level::Range => range.text,
            other => other.at(Level::Sum),
        }
    }

    /// `and` and `or` give the same value however a chain of one of them is grouped.
    fn logic(&mut self, word: &str, level: Level, operands: &[Expr; 2]) -> Printed {
        let [first, second] = operands.each_ref().map(|operand| self.at(operand, level));
        level.of(format!("{first} {word} {second}"))
    }

    fn binary(&mut self, op: Op, [first, second]: &[Expr; 2]) -> Printed {
        let is_chain = matches!(first.kind, Kind::Binary(inner, _) if inner == op);
        let (level, before, after) = match op {
            Op::Sub if first.number() == Some(0) => {
                return Level::Sign.of(format!("-{}", self.at(second, Level::Power)));
            }
            Op::Add | Op::Sub => (Level::Sum, Level::Sum, Level::Product),
            Op::Mul | Op::Div | Op::Mod => (Level::Product, Level::Product, Level::Sign),
            Op::Pow => (Level::Power, Level::Atom, Level::Sign),
            _ if is_chain => (Level::Bits, Level::Bits, Level::Sign),
            _ => (Level::Bits, Level::Sign, Level::Sign),
        };
        let first = self.at(first, before);
        let second = self.at(second, after);
        level.of(format!("{first} {} {second}", op.symbol()))
    }

    /// An index counts from the end exactly when its text starts with a minus sign.
    fn index(&mut self, index: &Expr) -> String {
        let printed = self.expr(index);
        let is_from_end = matches!(index.kind, Kind::FromEnd(_));
        match (is_from_end, printed.text.starts_with('-')) {
            (true, false) => format!("-0 + {}", printed.at(Level::Product)),
            (false, true) => format!("({})", printed.text),
            _ => printed.text,
        }
    }

    fn slice(&mut self, list: &Expr, [start, stop, step]: &[Option<Expr>; 3]) -> Printed {
        let mut text = self.at(list, Level::Atom) + "[";
        text.extend(start.iter().map(|start| self.index(start)));
        text += ":";
        text.extend(stop.iter().map(|stop| self.index(stop)));
        text.extend(step.iter().map(|step| format!(":{}", self.expr(step).text)));
        Level::Atom.of(text + "]")
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) -> Printed {
        if let [only] = arguments
            && let Kind::Each { bare: true, .. } = only.kind
        {
            return Level::Atom.of(name.to_owned() + &self.expr(only).text);
        }
        let takes_index = name == "put" || name == "drop";
        let argument = |(place, argument): (usize, &Expr)| match place {
            1 if takes_index => self.index(argument),
            _ => self.expr(argument).text,
        };
        let arguments = joined(arguments.iter().enumerate().map(argument), ", ");
        Level::Atom.of(format!("{name}({arguments})"))
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[Clause]) -> String {
        let outer = self.variables.len();
        let mut text = String::new();
        for clause in clauses {
            let value = self.at(clause.expr(), Level::Or);
            text += &match clause {
                Clause::For(binder, _) => format!(" for {} in {value}", self.bind(binder)),
                Clause::Let(binder, _) => format!(" let {} = {value}", self.bind(binder)),
                Clause::If(_) => format!(" if {value}"),
            };
        }
        let item = self.expr(item).text;
        self.variables.truncate(outer);
        item + &text
    }

    fn bind(&mut self, binder: &Binder) -> String {
        match binder {
            Binder::One { name, slot, .. } => {
                let name = self.unused(name);
                self.variables.push((*slot, name.clone()));
                name
            }
            Binder::Many(binders, _) => {
                let inner = |binder: &Binder| match binder {
                    Binder::One { .. } => self.bind(binder),
                    Binder::Many(..) => format!("({})", self.bind(binder)),
                };
                joined(binders.iter().map(inner), ", ")
            }
        }
    }

    /// The wanted name, or another if that would hide something.
    fn unused(&self, wanted: &str) -> String {
        let rules = self.rules;
        let is_taken = |name: &String| {
            name.is_empty()
                || rules.fields.iter().any(|field| field.name == *name)
                || rules
                    .params
                    .iter()
                    .chain(&rules.lets)
                    .any(|named| named.name == *name)
                || self.variables.iter().any(|variable| variable.1 == *name)
        };
        let plain = [wanted, "y", "z", "t"].map(String::from);
        let numbered = (1..).map(|number| format!("x{number}"));
        let mut names = plain.into_iter().chain(numbered);
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use crate::random_rules::Grammar;
    use crate::rules::Evaluator;
    use crate::{Budget, Game, Value};

    #[test]
    fn whatever_is_printed_parses_back_to_the_same_meaning() {
        #[rustfmt::skip]
        let grammar = Grammar {
            integers: &[
                "~", "?", "-?", "# + #", "# - #", "# * #", "# / #", "# % #", "# ** ?", "? ** #", "-#",
                "# & #", "# | #", "# ^ #", "# << ?", "# >> ?", "# < #", "# == # != #", "# in @",
                "# not in @", "not #", "!#", "# and #", "# or #", "# if # else #", "@[#]", "@[-#]",
                "@[0 - #]", "len(@)", "len($)", "min(#, #)", "f(#)", "left", "low", "$ < $",
                "sum(x * # for x in @ if x > #)", "any(x for x in @ for y in @ let z = # if y < z)",
                "sum(i + x for i, x in enumerate(@))",
            ],
            lists: &[
                "xs", "[?, ?]", "#..#", "@ + @", "[#]", "@[#:]", "@[:-#]", "@[::-1]", "@[#:#:2]",
                "[x + # for x in @]", "put(@, -#, #)", "drop(@, #)", "[(?..#)][0]",
                "@ if # else @", "[(x for x in @)][0]", "[[x for x in @]][0]",
            ],
            texts: &[r#""a\"\\""#, "\"黑\\n\"", "$ + $", "$[1:]", "$ * ?"],
            names: &["a", "b", "k"],
        };
        let rules = "param k = 2; position a, b: int, xs: list; def f(v) = v + k
let low = min(a, b); move a - 1, b, xs";
        let game = Game::parse("rules", rules).unwrap();
        let budget = Budget::unlimited();
        let mut evaluator = Evaluator::new(&game, &budget);
        let mut random = fastrand::Rng::with_seed(3);
        let mut values = 0;
        for round in 0..4000 {
            let text = grammar.expand(["#", "@"][round % 2], 3, &mut random);
            let mut written = game.expression("written", &text).unwrap();
            if round % 4 < 2 {
                // Folding makes constants that no text spells directly.
                written.expr = crate::form::fold(&game, &written.expr);
            }
            let printed = game.rules().print(&written.expr);
            let reread = game.expression("printed", &printed).expect(&printed);
            for _ in 0..4 {
                let list = Value::from(vec![random.i64(0..4), 1, random.i64(0..4)]);
                let fields = [random.i64(0..4).into(), random.i64(-3..4).into(), list];
                let position = game.position(fields).unwrap();
                let value = written.at(&mut evaluator, &position).ok();
                let again = reread.at(&mut evaluator, &position).ok();
                assert_eq!(
                    again, value,
                    "{text} is printed as {printed}, at {position}"
                );
                values += usize::from(value.is_some());
            }
        }
        assert!(values > 8000, "{values}");
    }
}
