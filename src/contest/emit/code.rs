//! Expressions of the rule language in another language.

use std::collections::BTreeMap;

use super::Language;

use crate::rules::{Cmp, Error, Expr, FieldKind, Game, Kind, Op, Slot, Value, joined};

pub(super) type Coded<T = Code> = Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Truth,
    Int,
    /// A list of character codes.
    Text,
    /// A list, nested this deep.
    List(u8),
}

#[derive(Clone)]
pub(super) struct Code {
    pub(super) text: String,
    pub(super) shape: Shape,
    /// It needs parentheses to be an operand.
    pub(super) is_loose: bool,
}

impl Code {
    pub(super) fn tight(text: String, shape: Shape) -> Code {
        Code {
            text,
            shape,
            is_loose: false,
        }
    }

    fn loose(text: String, shape: Shape) -> Code {
        Code {
            text,
            shape,
            is_loose: true,
        }
    }

    pub(super) fn operand(&self) -> String {
        if self.is_loose {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }
}

/// A name that is no keyword or helper in any of the languages.
pub(super) fn safe_name(name: &str) -> String {
    if name.len() == 1 && name != "_" {
        return name.into();
    }
    name.chars().fold("v_".into(), |safe, c| {
        if c.is_ascii_alphanumeric() {
            format!("{safe}{c}")
        } else {
            format!("{safe}_{:x}", c as u32)
        }
    })
}

pub(super) struct Coder {
    pub(super) game: Game,
    pub(super) language: Language,
    pub(super) locals: BTreeMap<Slot, Code>,
    /// The code that stands for each field.
    pub(super) fields: Vec<Code>,
    /// The functions for the `def`s that are used.
    pub(super) defs: BTreeMap<usize, String>,
}

pub(super) fn unsupported(expr: &Expr) -> Error {
    Error::at(expr.span, "this cannot be written in an emitted program")
}

impl Coder {
    pub(super) fn new(game: &Game, language: Language) -> Coder {
        let shape = |kind: FieldKind| match kind {
            FieldKind::Number => Shape::Int,
            FieldKind::Text => Shape::Text,
            _ => Shape::List(1),
        };
        let fields = game
            .rules()
            .fields
            .iter()
            .map(|field| Code::tight(safe_name(&field.name), shape(field.kind)))
            .collect();
        Coder {
            game: game.clone(),
            language,
            locals: BTreeMap::new(),
            fields,
            defs: BTreeMap::new(),
        }
    }

    pub(super) fn field_names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.text.clone()).collect()
    }

    /// Writes with other code standing for the fields.
    pub(super) fn at<T>(&mut self, fields: Vec<Code>, write: impl FnOnce(&mut Coder) -> T) -> T {
        let outer = std::mem::replace(&mut self.fields, fields);
        let written = write(self);
        self.fields = outer;
        written
    }

    /// A call of a helper. Rust lends its lists.
    pub(super) fn call(&self, name: &str, arguments: &[Code], shape: Shape) -> Code {
        let lent = |code: &Code| {
            if self.language == Language::Rust && code.shape != Shape::Int {
                format!("&{}", code.operand())
            } else {
                code.text.clone()
            }
        };
        Code::tight(
            format!("{name}({})", joined(arguments.iter().map(lent), ", ")),
            shape,
        )
    }

    pub(super) fn list(&self, items: &[Code], shape: Shape) -> Code {
        let kind = if shape == Shape::List(2) {
            "std::vector<List>"
        } else {
            "List"
        };
        let items = joined(items.iter().map(|item| &item.text), ", ");
        Code::tight(
            self.language.fill(
                [
                    "$2{$1}",
                    "[$1]",
                    if items.is_empty() {
                        "List::new()"
                    } else {
                        "vec![$1]"
                    },
                ],
                &[&items, kind],
            ),
            shape,
        )
    }

    fn constant(&self, value: &Value, expr: &Expr) -> Coded {
        Ok(match value {
            Value::Int(number) => {
                let text = if number.unsigned_abs() < 1 << 15 {
                    ["$1"; 3]
                } else {
                    ["Int($1LL)", "$1", "$1"]
                };
                Code {
                    text: self.language.fill(text, &[&number.to_string()]),
                    shape: Shape::Int,
                    is_loose: *number < 0,
                }
            }
            Value::Big(_) => return Err(unsupported(expr)),
            Value::Text(text) => self.list(
                &text
                    .iter()
                    .map(|&c| Code::tight((c as u32).to_string(), Shape::Int))
                    .collect::<Vec<_>>(),
                Shape::Text,
            ),
            _ if value.len() > Some(100_000) => return Err(unsupported(expr)),
            _ => self.list_of(
                value
                    .items()
                    .map(|item| self.constant(&item, expr))
                    .collect::<Coded<_>>()?,
                expr,
            )?,
        })
    }

    pub(super) fn list_of(&self, items: Vec<Code>, expr: &Expr) -> Coded {
        let shape = items.first().map_or(Shape::Int, |item| item.shape);
        let depth = [Shape::Int, Shape::List(1)]
            .into_iter()
            .position(|known| known == shape)
            .filter(|_| items.iter().all(|item| item.shape == shape));
        Ok(self.list(
            &items,
            Shape::List(depth.ok_or_else(|| unsupported(expr))? as u8 + 1),
        ))
    }

    /// Any value, with a truth turned into an integer.
    pub(super) fn value(&mut self, expr: &Expr) -> Coded {
        let code = crate::rules::limits::deeper(|| self.expr(expr))?;
        Ok(if code.shape == Shape::Truth {
            Code::tight(
                self.language
                    .fill(["Int($1)", "int($1)", "Int::from($1)"], &[&code.text]),
                Shape::Int,
            )
        } else {
            code
        })
    }

    pub(super) fn int(&mut self, expr: &Expr) -> Coded<String> {
        Some(self.value(expr)?)
            .filter(|code| code.shape == Shape::Int)
            .map(|code| code.text)
            .ok_or_else(|| unsupported(expr))
    }

    fn truth(&mut self, expr: &Expr) -> Coded {
        let code = match &expr.kind {
            Kind::And(both) | Kind::Or(both) => {
                let words = if matches!(expr.kind, Kind::And(_)) {
                    ["$1 && $2", "$1 and $2", "$1 && $2"]
                } else {
                    ["$1 || $2", "$1 or $2", "$1 || $2"]
                };
                Code::loose(
                    self.language.fill(
                        words,
                        &[
                            &self.truth(&both[0])?.operand(),
                            &self.truth(&both[1])?.operand(),
                        ],
                    ),
                    Shape::Truth,
                )
            }
            _ => self.expr(expr)?,
        };
        let size = if matches!(code.shape, Shape::Int | Shape::Truth) {
            code
        } else {
            self.call("len", &[code], Shape::Int)
        };
        Ok(if size.shape == Shape::Truth {
            size
        } else {
            Code::loose(format!("{} != 0", size.operand()), Shape::Truth)
        })
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Coded<String> {
        Ok(self.truth(expr)?.text)
    }

    fn choice(&self, condition: &Code, yes: &Code, no: &Code) -> Code {
        let texts = [
            "$1 ? $2 : $3",
            "$2 if $1 else $3",
            if yes.shape == Shape::Int {
                "if $4 { $5 } else { $6 }"
            } else {
                "if $4 { $2.to_vec() } else { $3.to_vec() }"
            },
        ];
        Code::loose(
            self.language.fill(
                texts,
                &[
                    &condition.operand(),
                    &yes.operand(),
                    &no.operand(),
                    &condition.text,
                    &yes.text,
                    &no.text,
                ],
            ),
            yes.shape,
        )
    }

    pub(super) fn item(&self, list: &Code, index: Code, expr: &Expr) -> Coded {
        let item = |shape| match self.language {
            Language::Python => Code::tight(format!("{}[{}]", list.operand(), index.text), shape),
            _ => self.call("item", &[list.clone(), index.clone()], shape),
        };
        match list.shape {
            Shape::Text => Ok(self.list(&[item(Shape::Int)], Shape::Text)),
            Shape::List(depth) => Ok(item(if depth == 1 {
                Shape::Int
            } else {
                Shape::List(1)
            })),
            _ => Err(unsupported(expr)),
        }
    }

    fn expr(&mut self, expr: &Expr) -> Coded {
        let language = self.language;
        let is_python = self.language == Language::Python;
        Ok(match &expr.kind {
            Kind::Const(value) => self.constant(value, expr)?,
            Kind::Param(index) => self.constant(&self.game.params[*index], expr)?,
            Kind::Field(index) => self.fields[*index].clone(),
            Kind::Local(slot) => self
                .locals
                .get(slot)
                .ok_or_else(|| unsupported(expr))?
                .clone(),
            Kind::Let(index) => self.expr(&self.game.rules().lets[*index].body.clone())?,
            Kind::FromEnd(inner) => self.value(inner)?,
            Kind::Not(inner) => Code::loose(
                language.fill(["!$1", "not $1", "!$1"], &[&self.truth(inner)?.operand()]),
                Shape::Truth,
            ),
            Kind::And(_) | Kind::Or(_) if expr.is_condition() => self.truth(expr)?,
            Kind::And(both) | Kind::Or(both) => {
                let holds = self.truth(&both[0])?;
                let first = self.value(&both[0])?;
                let second = self.value(&both[1])?;
                if matches!(expr.kind, Kind::Or(_)) {
                    self.choice(&holds, &first, &second)
                } else {
                    self.choice(&holds, &second, &first)
                }
            }
            Kind::If(parts) => {
                let condition = self.truth(&parts[0])?;
                let yes = self.value(&parts[1])?;
                let no = self.value(&parts[2])?;
                self.choice(&condition, &yes, &no)
            }
            Kind::Binary(op, operands) => {
                let a = self.value(&operands[0])?;
                let b = self.value(&operands[1])?;
                match (op, a.shape, b.shape) {
                    (Op::Div, Shape::Int, Shape::Int) if is_python => {
                        Code::loose(format!("{} // {}", a.operand(), b.operand()), Shape::Int)
                    }
                    (Op::Div | Op::Mod | Op::Pow, Shape::Int, Shape::Int) if !is_python => self
                        .call(
                            ["floor_div", "floor_mod", "power"][*op as usize - Op::Div as usize],
                            &[a, b],
                            Shape::Int,
                        ),
                    (Op::Shl, Shape::Int, Shape::Int) => Code::loose(
                        language.fill(
                            ["$1 * power(2, $2)", "$1 << $2", "$1 * power(2, $2)"],
                            &[&a.operand(), &b.operand()],
                        ),
                        Shape::Int,
                    ),
                    (Op::Shr, Shape::Int, Shape::Int) if !is_python => {
                        self.call("shift_right", &[a, b], Shape::Int)
                    }
                    (_, Shape::Int, Shape::Int) => Code::loose(
                        format!("{} {} {}", a.operand(), op.symbol(), b.operand()),
                        Shape::Int,
                    ),
                    (Op::Add, Shape::List(1) | Shape::Text, _) if is_python => {
                        Code::loose(format!("{} + {}", a.operand(), b.operand()), a.shape)
                    }
                    (Op::Add, shape @ (Shape::List(1) | Shape::Text), _) => {
                        self.call("concat", &[a, b], shape)
                    }
                    _ => return Err(unsupported(expr)),
                }
            }
            Kind::Compare(comparisons, operands) => {
                let links =
                    comparisons
                        .iter()
                        .zip(operands.windows(2))
                        .map(|(&comparison, pair)| {
                            let a = self.value(&pair[0])?;
                            let b = self.value(&pair[1])?;
                            let texts = match comparison {
                                Cmp::In | Cmp::NotIn if b.shape == Shape::Text => {
                                    return Err(unsupported(expr));
                                }
                                Cmp::In => ["holds($2, $1)", "$1 in $2", "$2.contains(&$1)"],
                                Cmp::NotIn => {
                                    ["!holds($2, $1)", "$1 not in $2", "!$2.contains(&$1)"]
                                }
                                _ => ["$1 $3 $2"; 3],
                            };
                            Ok(language
                                .fill(texts, &[&a.operand(), &b.operand(), comparison.symbol()]))
                        });
                Code::loose(
                    links.collect::<Coded<Vec<_>>>()?.join(if is_python {
                        " and "
                    } else {
                        " && "
                    }),
                    Shape::Truth,
                )
            }
            Kind::Range(ends) => {
                let ends = [self.value(&ends[0])?, self.value(&ends[1])?];
                self.call("span", &ends, Shape::List(1))
            }
            Kind::List(items) => items
                .iter()
                .map(|item| self.value(item))
                .collect::<Coded<_>>()
                .and_then(|items| self.list_of(items, expr))?,
            Kind::Index(operands) => {
                let list = self.value(&operands[0])?;
                let index = self.value(&operands[1])?;
                self.item(&list, index, expr)?
            }
            Kind::Slice(list, bounds) => {
                let mut arguments = vec![self.value(list)?];
                let step = bounds[2]
                    .as_ref()
                    .map_or(Some(1), Expr::number)
                    .ok_or_else(|| unsupported(expr))?;
                let far: i64 = if step > 0 { 1 << 40 } else { -1 << 40 };
                for (bound, missing) in bounds.iter().zip([-far, far, step]) {
                    arguments.push(
                        bound
                            .as_ref()
                            .map_or(self.constant(&missing.into(), expr), |bound| {
                                self.value(bound)
                            })?,
                    );
                }
                let written = joined(
                    bounds.iter().zip(&arguments[1..]).map(|(bound, code)| {
                        if bound.is_some() {
                            code.text.as_str()
                        } else {
                            ""
                        }
                    }),
                    ":",
                );
                if is_python {
                    Code::tight(
                        format!("{}[{written}]", arguments[0].operand()),
                        arguments[0].shape,
                    )
                } else {
                    self.call("slice", &arguments, arguments[0].shape)
                }
            }
            Kind::Call(builtin, arguments) => self.builtin(*builtin, arguments, expr)?,
            Kind::Def(index, arguments) => self.def(*index, arguments, expr)?,
            Kind::Each { item, clauses, .. } => {
                let heads = self.heads(clauses)?;
                let item = self.int(item)?;
                let body = heads.iter().rev().fold(
                    language.fill(["out.push_back($1);", "", "out.push($1);"], &[&item]),
                    |body, head| format!("{head} {{ {body} }}"),
                );
                let texts = [
                    "[&] { List out; $1 return out; }()",
                    "[$2 $3]",
                    "({ let mut out = List::new(); $1 out })",
                ];
                Code::tight(
                    language.fill(texts, &[&body, &item, &heads.join(" ")]),
                    Shape::List(1),
                )
            }
            Kind::Name(..) | Kind::Mover(_) | Kind::Fact(_) | Kind::FactAt(..) => {
                return Err(unsupported(expr));
            }
        })
    }
}
