//! Calls of built-in functions and of `def`s in another language.

use super::Language;
use super::code::{Code, Coded, Coder, Shape, safe_name, unsupported};
use crate::rules::{Binder, Builtin, Expr, Value, joined};

impl Coder {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr], expr: &Expr) -> Coded {
        use Builtin::*;
        let mut codes = arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect::<Coded<Vec<_>>>()?;
        let (name, shape) = match (builtin, codes.first().map(|code| code.shape)) {
            (Min | Max | Gcd, Some(Shape::Int)) if codes.len() == 2 => {
                (builtin.name().to_owned(), Shape::Int)
            }
            (Min | Max | Gcd | Xor, Some(Shape::Int)) => {
                codes = vec![self.list_of(codes, expr)?];
                (format!("{}_of", builtin.name()), Shape::Int)
            }
            (Min | Max | Gcd | Xor | Sum | Any | All, Some(Shape::List(1))) if codes.len() == 1 => {
                (format!("{}_of", builtin.name()), Shape::Int)
            }
            (Count, Some(Shape::Text))
                if arguments[1].constant().and_then(Value::len) == Some(1) =>
            {
                codes[1] = self.item(
                    &Code {
                        shape: Shape::List(1),
                        ..codes[1].clone()
                    },
                    Code::tight("0".into(), Shape::Int),
                    expr,
                )?;
                ("count_of".into(), Shape::Int)
            }
            (Count, Some(Shape::List(1))) => ("count_of".into(), Shape::Int),
            (Abs, _) => (
                if self.language == Language::Python {
                    "abs"
                } else {
                    "absolute"
                }
                .into(),
                Shape::Int,
            ),
            (Len | Isqrt | Popcount | Ctz | BitLength | IsPrime, _) => {
                (builtin.name().into(), Shape::Int)
            }
            (Digits, _) => {
                codes.resize(2, Code::tight("10".into(), Shape::Int));
                ("digits".into(), Shape::List(1))
            }
            (Divisors | Factors | Primes, _) => (builtin.name().into(), Shape::List(1)),
            _ => return Err(unsupported(expr)),
        };
        Ok(self.call(&name, &codes, shape))
    }

    /// A call of a `def` from integers to an integer.
    pub(super) fn def(&mut self, index: usize, arguments: &[Expr], expr: &Expr) -> Coded {
        let def = self.game.rules().defs[index].clone();
        let name = format!("function{index}");
        if !self.defs.contains_key(&index) {
            self.defs.insert(index, String::new());
            let slots: Vec<_> = def
                .arguments
                .iter()
                .flat_map(Binder::slots)
                .map(|(slot, name)| (slot, safe_name(name)))
                .collect();
            self.locals.extend(
                slots
                    .iter()
                    .map(|(slot, name)| (*slot, Code::tight(name.clone(), Shape::Int))),
            );
            let declared = joined(
                slots
                    .iter()
                    .map(|(_, name)| self.language.fill(["Int $1", "$1", "$1: Int"], &[name])),
                ", ",
            );
            let texts = [
                "Int $1($2) {\n    return $3;\n}\n",
                "def $1($2):\n    return $3\n",
                "fn $1($2) -> Int {\n    $3\n}\n",
            ];
            let body = self.int(&def.body)?;
            self.defs
                .insert(index, self.language.fill(texts, &[&name, &declared, &body]));
        }
        let codes = arguments
            .iter()
            .map(|argument| self.value(argument))
            .collect::<Coded<Vec<_>>>()?;
        if codes.iter().all(|code| code.shape == Shape::Int) {
            Ok(self.call(&name, &codes, Shape::Int))
        } else {
            Err(unsupported(expr))
        }
    }
}
