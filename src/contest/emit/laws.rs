//! The function `value` of an emitted program: from a formula, a period, a recurrence, or an automaton.

use super::code::{Coded, Coder};
use crate::form::{Positions, fold, specialise};
use crate::pattern::{Automatic, Law, Reading, Statement};
use crate::rules::{Builtin, Error, Expr, FieldKind, Game, Kind, Op, Value, joined};

/// The formula to write. Its normal form is taken where that is shorter, and where it shows what a
/// `let` or a `def` would hide from the count of bits.
fn plainest(game: &Game, formula: &Expr) -> Expr {
    let written = fold(game, formula);
    let positions = Positions::of(&specialise(game, 0)).ok();
    let normal = positions.and_then(|positions| positions.rewritten(&written));
    let hides = written.has(&mut |kind| matches!(kind, Kind::Let(_) | Kind::Def(..)));
    let fits = |normal: &Expr| !normal.has(&mut |kind| matches!(kind, Kind::Const(Value::Big(_))));
    let is_plainer = |normal: &Expr| hides || normal.size() < written.size();
    normal.filter(fits).filter(is_plainer).unwrap_or(written)
}

/// A bound on the bits of every integer that an expression makes from inputs of `bits` bits.
fn widest(expr: &Expr, bits: u64) -> u64 {
    let parts: Vec<u64> = expr
        .children()
        .into_iter()
        .map(|child| widest(child, bits))
        .collect();
    let most = parts.iter().copied().max().unwrap_or(bits);
    match &expr.kind {
        Kind::Const(value) => value.big().map_or(64, |number| number.bits()),
        Kind::Binary(Op::Mul, _) => parts[0].saturating_add(parts[1]),
        Kind::Binary(Op::Pow, operands) => parts[0].saturating_mul(
            operands[1]
                .number()
                .map_or(1 << parts[1].min(20), |power| power as u64),
        ),
        Kind::Binary(Op::Shl, _) => parts[0].saturating_add(1 << parts[1].min(20)),
        Kind::Binary(Op::Add | Op::Sub, _) if most < 100 => most + 1,
        Kind::Call(Builtin::Sum, _) | Kind::Def(..) => most.saturating_add(24),
        _ => most,
    }
}

/// Numbers in lines of moderate length.
fn rows(numbers: impl Iterator<Item = u32>) -> String {
    joined(
        numbers
            .collect::<Vec<_>>()
            .chunks(24)
            .map(|row| format!("    {},\n", joined(row, ", "))),
        "",
    )
}

const TABLE: [&str; 3] = [
    "const int $1[] = {\n$2};\n\n",
    "$1 = [\n$2]\n\n\n",
    "static $1: &[usize] = &[\n$2];\n\n",
];

/// Follows, for each state, one number on the last track that leads to it. For a set of positions that number is 0.
const AUTOMATON: [&str; 3] = [
    "    List places = {1, $1};
    while (places.back() < Int(1) << 72) places.push_back($2 * places.back() + $3 * places[places.size() - 2]);
    List fields = {$4};
    std::vector<std::pair<int, Int>> word;
    for (int at = places.size() - 1; at >= 0; at--) {
        int letter = 0;
        for (int track = fields.size() - 1; track >= 0; track--) {
            letter = letter * $5 + fields[track] / places[at];
            fields[track] %= places[at];
        }
        word.push_back({letter, places[at]});
    }
    if ($9) std::reverse(word.begin(), word.end());
    std::map<int, Int> paths = {{0, 0}};
    for (auto [letter, place] : word) {
        std::map<int, Int> longer;
        for (auto [state, number] : paths)
            for (int digit = 0; digit < $7; digit++) longer[NEXT[(state * $7 + digit) * $6 + letter]] = number + digit * place;
        paths = longer;
    }
    for (auto [state, number] : paths)
        if (ACCEPTS[state]) return $8;
    return 0;",
    "    places, fields, word = [1, $1], [$4], []
    while places[-1] <= 256 * max(fields):
        places.append($2 * places[-1] + $3 * places[-2])
    for place in reversed(places):
        word.append((sum(field // place * $5 ** track for track, field in enumerate(fields)), place))
        fields = [field % place for field in fields]
    paths = {0: 0}
    for letter, place in reversed(word) if $9 else word:
        paths = {NEXT[(state * $7 + digit) * $6 + letter]: number + digit * place
                 for state, number in paths.items() for digit in range($7)}
    return next(($8 for state, number in paths.items() if ACCEPTS[state]), 0)",
    "    let (mut places, mut fields, mut word): (List, List, _) = (vec![1, $1], vec![$4], Vec::new());
    while places[places.len() - 1] < 1 << 72 {
        places.push($2 * places[places.len() - 1] + $3 * places[places.len() - 2]);
    }
    for &place in places.iter().rev() {
        word.push((fields.iter().rev().fold(0, |letter, field| letter * $5 + field / place) as usize, place));
        fields.iter_mut().for_each(|field| *field %= place);
    }
    if $9 == 1 {
        word.reverse();
    }
    let mut paths = std::collections::BTreeMap::from([(0, 0 as Int)]);
    for (letter, place) in word {
        let steps = paths.iter().flat_map(|(&state, &number)| (0..$7).map(move |digit: usize| (state, number, digit)));
        paths = steps.map(|(state, number, digit)| (NEXT[(state * $7 + digit) * $6 + letter], number + digit as Int * place)).collect();
    }
    paths.into_iter().find(|&(state, _)| ACCEPTS[state] == 1).map_or(0, |(_, number)| $8)",
];

impl Coder {
    pub(super) fn function(&self, body: &str) -> String {
        let declared =
            self.game
                .rules()
                .fields
                .iter()
                .zip(self.field_names())
                .map(|(field, name)| {
                    self.language.fill(
                        if field.kind == FieldKind::Number {
                            ["Int $1", "$1", "$1: Int"]
                        } else {
                            ["List $1", "$1", "$1: List"]
                        },
                        &[&name],
                    )
                });
        self.language.fill(
            [
                "Int value($1) {\n$2\n}\n",
                "def value($1):\n$2\n",
                "fn value($1) -> Int {\n$2\n}\n",
            ],
            &[&joined(declared, ", "), body],
        )
    }

    fn returning(&self, value: &str) -> String {
        self.function(
            &self
                .language
                .fill(["    return $1;", "    return $1", "    $1"], &[value]),
        )
    }

    fn automaton(&self, automatic: &Automatic) -> String {
        let dfa = &automatic.dfa;
        let language = self.language;
        let numeration = dfa.numeration();
        let states = 0..dfa.states() as u32;
        let (a, b, _) = numeration.recurrence();
        let choices = if automatic.reading == Reading::Lost {
            1
        } else {
            numeration.radix()
        };
        let numbers = [numeration.small_places()[1], a, b].map(|number| number.to_string());
        let sizes = [
            numeration.radix(),
            dfa.letters() / choices,
            choices,
            numeration.is_low_first().into(),
        ]
        .map(|size| size.to_string());
        let result = ["1", "number", "ctz(number)"][automatic.reading as usize];
        let body = language.fill(
            AUTOMATON,
            &[
                &numbers[0],
                &numbers[1],
                &numbers[2],
                &self.field_names().join(", "),
                &sizes[0],
                &sizes[1],
                &sizes[2],
                result,
                &sizes[3],
            ],
        );
        language.fill(
            TABLE,
            &[
                "NEXT",
                &rows(
                    states
                        .clone()
                        .flat_map(|state| dfa.row(state).iter().copied()),
                ),
            ],
        ) + &language.fill(
            TABLE,
            &["ACCEPTS", &rows(states.map(|state| dfa.output(state)))],
        ) + &self.function(&body)
    }

    /// The code, and the greatest input for which 128 bits suffice.
    pub(super) fn law(&mut self, statement: &Statement) -> Coded<(String, String)> {
        let mut top = "10^18".to_owned();
        let body = match (&statement.law, statement.period()) {
            (_, Some(period))
                if period.values.len() < 1 << 20 && self.game.fields().count() == 1 =>
            {
                let [from, length, saltus] =
                    [period.preperiod, period.period, period.saltus as usize]
                        .map(|number| number.to_string());
                let name = &self.field_names()[0];
                let index = self.language.fill(
                    [
                        "$1 < $2 ? $1 : $2 + ($1 - $2) % $3",
                        "$1 if $1 < $2 else $2 + ($1 - $2) % $3",
                        "if $1 < $2 { $1 } else { $2 + ($1 - $2) % $3 }",
                    ],
                    &[name, &from, &length],
                );
                let mut value = self.language.fill(
                    [
                        "VALUES[int($1)]",
                        "VALUES[$1]",
                        "VALUES[($1) as usize] as Int",
                    ],
                    &[&index],
                );
                if period.saltus > 0 {
                    value += &self.language.fill(
                        [
                            " + max($1 - $2, 0) / $3 * $4",
                            " + max($1 - $2, 0) // $3 * $4",
                            " + max($1 - $2, 0) / $3 * $4",
                        ],
                        &[name, &from, &length, &saltus],
                    );
                }
                self.language
                    .fill(TABLE, &["VALUES", &rows(period.values.iter().copied())])
                    + &self.returning(&value)
            }
            (Law::Automatic(automatic), _) if automatic.reads_fields(&self.game) => {
                self.automaton(automatic)
            }
            (Law::Procedure(procedure), _) if let Some(definitions) = procedure.definitions() => {
                self.game = definitions;
                let value = self.int(&Kind::Def(0, vec![Kind::Field(0).into()]).into())?;
                self.returning(&value)
            }
            _ => {
                let formula = statement
                    .formula(&self.game)
                    .ok_or_else(|| Error::new("this pattern has no code"))?;
                let expr = plainest(&self.game, &formula);
                let digits = (1..=18)
                    .rfind(|digits| widest(&expr, (digits * 333_u64).div_ceil(100)) < 127)
                    .unwrap_or(0);
                top = format!("10^{digits}");
                let value = self.int(&expr)?;
                self.returning(&value)
            }
        };
        Ok((body, top))
    }
}
