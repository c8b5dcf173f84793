//! Random games, each in two spellings. It stands alone, so that the tests of the library can share it.

use fastrand::Rng;

/// A rule with one loop: `K` is its variable, and `A` and `B` are the fields.
struct Loop {
    target: &'static str,
    low: &'static str,
    /// The greatest value, and a guard that says the same.
    high: [&'static str; 2],
}

impl Loop {
    /// The loop may be shifted or reversed, have a guard in place of its bound, or use a `let`.
    fn spelled(&self, random: &mut Rng) -> String {
        let Loop { target, low, .. } = self;
        let (high, guard) = match random.u8(0..3) {
            0 => (self.high[0], String::new()),
            1 => (self.high[0], format!(" if {}", self.high[1])),
            _ => ("A + 9", format!(" if {}", self.high[1])),
        };
        let name = ["k", "t", "take"][random.usize(..3)];
        let shift = random.u8(1..4);
        let (value, range) = match random.u8(0..4) {
            0 => (name.to_owned(), format!("{low}..{high}")),
            1 => (
                format!("{shift} + {name}"),
                format!("{low} - {shift}..{high} - {shift}"),
            ),
            2 => (format!("{high} - {name}"), format!("0..{high} - {low}")),
            _ => (format!("A - {name}"), format!("A - ({high})..A - {low}")),
        };
        if random.bool() {
            format!("{target} for {name} in {range} let K = {value}{guard}").replace('K', "count")
        } else {
            format!("{target} for {name} in {range}{guard}").replace('K', &format!("({value})"))
        }
    }
}

/// Two spellings of one random game, with the same names for the fields.
pub fn respellings(random: &mut Rng) -> [String; 2] {
    const WHOLE: [&str; 2] = ["A", "A >= K"];
    const ROOT: [&str; 2] = ["isqrt(A)", "K * K <= A"];
    const THIRD: [&str; 2] = ["A / 3", "A >= K * 3"];
    const FEW: [&str; 2] = ["3", "K < 4"];
    let rule = |target, low, high| Loop { target, low, high };
    let one_heap = [
        rule("move A - K", "1", ROOT),
        rule("move A - K", "1", THIRD),
        rule("move -K + A", "1", FEW),
        rule("move A - K", "2", FEW),
        rule("move A - 2 * K", "1", FEW),
        rule("move A - K", "1", ["(A + 1) / 2", "2 * K - 1 <= A"]),
        rule("move A - K * K", "1", ROOT),
        rule("split K, A - 1 - K", "0", ["A - 1", "K < A"]),
    ];
    let two_heaps = [
        rule("move A - K, B", "1", WHOLE),
        rule("move A - K, B - K", "1", ["min(B, A)", "K <= A and B >= K"]),
        rule("move A - K, B - 1", "0", WHOLE),
        rule("move A - K, B", "1", THIRD),
        rule("move A - K, K + B", "1", FEW),
        rule("move A - 2 * K, B - K", "1", ["A / 2", "K + K <= A"]),
    ];
    let (fields, rules) = match random.u8(0..3) {
        0 => ("A, B", &two_heaps[..]),
        _ => ("A", &one_heap[..]),
    };
    let mut chosen: Vec<&Loop> = (0..random.usize(1..3))
        .map(|_| &rules[random.usize(..rules.len())])
        .collect();
    [(); 2].map(|()| {
        random.shuffle(&mut chosen);
        let lines: Vec<String> = chosen.iter().map(|rule| rule.spelled(random)).collect();
        let text = format!("position {fields}\n{}", lines.join("\n"));
        text.replace('A', "a").replace('B', "b")
    })
}
