//! The `for`, `if` and `let` clauses of the rule language in another language.

use super::code::{Code, Coded, Coder, Shape, safe_name, unsupported};
use crate::form::range_ends;
use crate::rules::{Binder, Builtin, Clause, Kind};

impl Coder {
    /// The opening of a block for each clause. The variables stay bound.
    pub(super) fn heads(&mut self, clauses: &[Clause]) -> Coded<Vec<String>> {
        clauses.iter().map(|clause| self.head(clause)).collect()
    }

    fn head(&mut self, clause: &Clause) -> Coded<String> {
        let language = self.language;
        let source = clause.expr();
        let count = |name: &str, low: &str, high: &str| {
            language.fill(
                [
                    "for (Int $1 = $2; $1 <= $3; $1++)",
                    "for $1 in range($2, $3 + 1)",
                    "for $1 in $2 as Int..=$3",
                ],
                &[name, low, high],
            )
        };
        let Some(binder) = clause.binder() else {
            return Ok(language.fill(["if ($1)", "if $1", "if $1"], &[&self.condition(source)?]));
        };
        let slots = binder.slots();
        let counter = format!("at{}", self.locals.len());
        let name = safe_name(slots[0].1);
        let (head, codes) = match (clause, binder, &source.kind, range_ends(source)) {
            (Clause::Let(..), Binder::One { .. }, ..) => (
                language.fill(["if (true)", "if True", "if true"], &[]),
                vec![self.value(source)?],
            ),
            (_, Binder::One { .. }, _, Some([low, high])) => (
                count(
                    &name,
                    &self.value(&low)?.operand(),
                    &self.value(&high)?.operand(),
                ),
                vec![Code::tight(name, Shape::Int)],
            ),
            (
                Clause::For(..),
                Binder::Many(..),
                Kind::Call(builtin @ (Builtin::Enumerate | Builtin::Zip), lists),
                _,
            ) if lists.len() + usize::from(*builtin == Builtin::Enumerate) == 2
                && slots.len() == 2 =>
            {
                // The lists are walked together, so that each is built once.
                let lists = lists
                    .iter()
                    .map(|list| self.value(list))
                    .collect::<Coded<Vec<_>>>()?;
                let names = [name, safe_name(slots[1].1)];
                let pairs = self.call(builtin.name(), &lists, Shape::List(2)).text;
                let mut codes = names
                    .each_ref()
                    .map(|name| Code::tight(name.clone(), Shape::Int));
                for (code, list) in codes
                    .iter_mut()
                    .rev()
                    .zip(lists.iter().rev())
                    .filter(|(_, list)| list.shape != Shape::List(1))
                {
                    *code = (list.shape == Shape::Text)
                        .then(|| self.list(std::slice::from_ref(code), Shape::Text))
                        .ok_or_else(|| unsupported(source))?;
                }
                (
                    language.fill(
                        [
                            "for (auto [$1, $2] : $3)",
                            "for $1, $2 in $3",
                            "for ($1, $2) in $3",
                        ],
                        &[&names[0], &names[1], &pairs],
                    ),
                    codes.to_vec(),
                )
            }
            (Clause::For(..), ..) => {
                let list = self.value(source)?;
                if list.shape == Shape::List(1) && slots.len() == 1 {
                    (
                        language.fill(
                            ["for (Int $1 : $2)", "for $1 in $2", "for &$1 in $2.iter()"],
                            &[&name, &list.operand()],
                        ),
                        vec![Code::tight(name, Shape::Int)],
                    )
                } else {
                    let item =
                        self.item(&list, Code::tight(counter.clone(), Shape::Int), source)?;
                    let piece = |at: usize| {
                        if slots.len() == 1 {
                            Ok(item.clone())
                        } else {
                            self.item(&item, Code::tight(at.to_string(), Shape::Int), source)
                        }
                    };
                    (
                        count(
                            &counter,
                            "0",
                            &format!("{} - 1", self.call("len", &[list], Shape::Int).text),
                        ),
                        (0..slots.len()).map(piece).collect::<Coded<_>>()?,
                    )
                }
            }
            _ => return Err(unsupported(source)),
        };
        self.locals
            .extend(slots.iter().map(|slot| slot.0).zip(codes));
        Ok(head)
    }
}
