//! The games and problems that are built in, and octal codes as ordinary rules.

use crate::message::{say, words};
use crate::rules::{Error, Game};

/// One game of the catalogue.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    /// Problem numbers and Chinese names.
    pub(crate) aliases: &'static [&'static str],
    pub(crate) text: &'static str,
}

macro_rules! catalogue {
    ($($name:literal $($alias:literal)*),* $(,)?) => {
        &[$(Entry { name: $name, aliases: &[$($alias),*], text: include_str!(concat!("../games/", $name, ".game")) }),*]
    };
}

pub(crate) const CATALOGUE: &[Entry] = catalogue![
    "nim" "P1247" "尼姆" "取火柴",
    "euclid" "P1290" "UVa10368" "POJ2348" "HDU1525" "欧几里得" "欧几里德",
    "split-pair" "P2148" "E&D",
    "ring-coin" "P1288" "取数",
    "generals-draft" "P1199" "三国",
    "bash" "巴什",
    "wythoff" "威佐夫",
    "fibonacci-nim" "斐波那契",
    "staircase-nim" "staircase" "阶梯",
    "moore-nim" "moore" "摩尔",
    "lasker-nim" "lasker" "nim-with-splitting" "拉斯克",
    "misere-nim" "反尼姆",
    "kayles" "开勒司",
    "dawson" "dawsons-chess" "道森",
    "dawsons-kayles",
    "grundy" "grundys-game" "格兰迪",
    "chomp" "巧克力",
    "subtraction" "减法",
    "subtract-a-square" "减平方数",
    "take-at-most-half" "取半",
    "turning-turtles" "coin-turning" "翻硬币",
    "mock-turtles",
    "ruler",
    "token-on-a-graph" "有向图",
    "either-end" "两端取数",
    "cram",
    "cram-grid" "cram-on-a-grid",
    "domineering",
    "clobber",
    "toads-and-frogs" "toads",
    "cutcake" "切蛋糕",
    "hackenbush-stalk" "red-blue-hackenbush",
    "col",
    "snort",
    "node-kayles",
    "green-hackenbush" "hackenbush" "删边",
    "undirected-geography" "geography",
    "turning-corners" "二维翻硬币",
];

macro_rules! problems {
    ($($name:literal $file:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../examples/", $file, ".game")))),*]
    };
}

/// The name of each built-in problem, and its file of `examples/`.
pub(crate) const PROBLEMS: [(&str, &str); 8] = problems![
    "P1288" "luogu-p1288",
    "P1199" "luogu-p1199",
    "P1290" "luogu-p1290",
    "P2148" "luogu-p2148",
    "P1247" "luogu-p1247",
    "UVa10368" "poj-2348",
    "POJ2348" "poj-2348",
    "HDU1525" "poj-2348",
];

/// Built-in rules, with their comments in the reader's language. A file has its own in English.
pub(crate) fn translated(name: &str, rules: &str) -> String {
    let Some(comments) = words(&format!("comments-{name}"), Vec::new()) else {
        return rules.to_owned();
    };
    let mut comments = comments.lines();
    let line = |line: &str| match line.starts_with('#').then(|| comments.next()).flatten() {
        Some(comment) => format!("# {comment}\n"),
        None => format!("{line}\n"),
    };
    rules.lines().map(line).collect()
}

/// The rules of a take-and-break game. Digit k says what a move that removes k tokens may leave: bit 1 nothing, bit 2
/// one heap, and bit 4 two heaps.
fn octal_rules(code: &str) -> Option<String> {
    let (before, after) = code
        .split_once('.')
        .filter(|(before, after)| matches!(*before, "" | "0" | "4") && !after.is_empty())?;
    let digits = [if before == "4" { '4' } else { '0' }]
        .into_iter()
        .chain(after.chars())
        .map(|digit| digit.to_digit(8));
    let mut lines = vec![
        format!("# {}", say!("octal-game", code)),
        "position n".to_owned(),
    ];
    for (count, digit) in digits.enumerate() {
        let digit = digit?;
        let rest = if count == 0 {
            "n".to_owned()
        } else {
            format!("n - {count}")
        };
        lines.extend((digit & 1 != 0).then(|| format!("move 0  if n == {count}")));
        lines.extend((digit & 2 != 0).then(|| format!("move {rest}  if n > {count}")));
        lines.extend(
            (digit & 4 != 0).then(|| format!("split i, {rest} - i  for i in 1..({rest}) / 2")),
        );
    }
    lines.extend((lines.len() == 2).then(|| "move 0  if false".to_owned()));
    Some(lines.join("\n").replace("(n) / 2", "n / 2") + "\n")
}

/// The name and the rules that a catalogue name, an alias or an octal code stands for.
pub(crate) fn rules(name: &str) -> Result<(String, String), Error> {
    let folded: String = name.trim().chars().map(crate::text::fold).collect();
    let bare = ["博弈", "游戏"]
        .into_iter()
        .fold(folded.as_str(), |name, suffix| {
            name.trim_end_matches(suffix)
        })
        .replace(['_', ' '], "-")
        .replace('\'', "");
    let entry = CATALOGUE.iter().find(|entry| {
        entry
            .aliases
            .iter()
            .chain([&entry.name])
            .any(|known| known.eq_ignore_ascii_case(&bare))
    });
    let found = entry.map(|entry| (entry.name.to_owned(), translated(entry.name, entry.text)));
    found
        .or_else(|| Some((folded.clone(), octal_rules(&folded)?)))
        .ok_or_else(|| {
            let error = Error::new(say!("no-such-game", name = crate::rules::brief(name)));
            if folded.contains('.') && folded.chars().all(|c| c == '.' || c.is_ascii_digit()) {
                return error.help(say!("octal-code-help"));
            }
            error
                .help(say!("see-catalogue"))
                .suggest(&bare, CATALOGUE.iter().map(|entry| entry.name))
        })
}

impl Game {
    /// A game of the catalogue, such as `nim`, `P1290` or `威佐夫`, or an octal code such as `0.137`.
    pub fn named(name: &str) -> Result<Game, Error> {
        let (name, text) = rules(name)?;
        Game::parse(&name, &text)
    }
}
