//! The grammar of the command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::api;
use crate::api::read::{self, Graphs};
use crate::contest::built_in;
use crate::contest::emit::Language;
use crate::contest::flags::{Case, Cases, Flags};
use crate::message::{Locale, say};
use crate::render::grid::Format;
use crate::rules::joined;
use crate::solver::Player;

const EXAMPLES: &str = "\
GAME is a .game file, a name from `sprague games`, an octal code such as 0.137, or -e RULES.

Examples:
  sprague solve nim 3 6 9
  sprague solve wythoff 1e18 3 --why
  sprague value domineering \"...|...\"
  sprague find -e \"position n; move n - s for s in [1, 3, 4]\"
  sprague check euclid wins --when \"moves >= 2\"

Exit status: 0 answered, 1 refuted or a wrong answer, 2 bad input, 3 gave up at a limit.";

/// Who wins a two-player game, with which move, and why
#[derive(Parser)]
#[command(name = "sprague", version, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Common {
    /// The rules themselves, in place of GAME
    #[arg(short = 'e', long, global = true, value_name = "RULES")]
    pub(super) rules: Option<String>,
    /// Add the line `misere`: a player with no move wins
    #[arg(long, global = true)]
    pub(super) misere: bool,
    /// Write JSON
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// For each question [default: 10; none for `table`]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<f64>,
    /// Counted work for each question, at about 10^9 a second; lifts the default time limit
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    pub(super) fuel: Option<u64>,
    /// Such as 512M or 2G [default: 4G]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub(super) memory_limit: Option<usize>,
    /// Results are the same for any count [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// The language of all text [default: the system's in a terminal, and otherwise en]
    #[arg(long, global = true, ignore_case = true)]
    locale: Option<Locale>,
    /// Say which method each rule got
    #[arg(short, long, global = true)]
    pub(super) verbose: bool,
    /// Set a param: k=3, S=[1,3,4] or adj=@file
    #[arg(
        short,
        long = "param",
        global = true,
        value_name = "NAME=VALUE",
        help_heading = "Params"
    )]
    pub(super) params: Vec<String>,
    #[command(flatten)]
    pub(super) graphs: Graphs,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Who wins, the Grundy value or score, and a winning move
    Solve(Solve),
    /// The canonical form of a position or an expression, or the genus in misère play
    Value(Value),
    /// The values of all positions in some ranges, as text or a picture
    Table(Table),
    /// Find the pattern, and prove it where that can be done
    Find(Find),
    /// Prove a claim, or find its smallest counterexample
    Check(Check),
    /// Read a judge's input and write its output
    Judge(Judge),
    /// Find a small input on which your program is wrong
    Stress(Stress),
    /// Print a stand-alone program that can be submitted
    Emit(Emit),
    /// Play against perfect play
    Play(Play),
    /// Explore games in a web page, on 127.0.0.1
    #[cfg(feature = "web")]
    Serve {
        /// 0 picks a free one
        #[arg(long, default_value_t = 8047)]
        port: u16,
    },
    /// List the catalogue, or print one game's file
    Games { name: Option<String> },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Side {
    Left,
    Right,
}

#[derive(Args)]
pub(super) struct Solve {
    /// The game, then a position or a sum such as `3 5 + 4 7`; `-` reads it from standard input
    #[arg(value_name = "GAME [POSITION]")]
    pub(super) words: Vec<String>,
    /// Add a position of another game, such as "nim 3"
    #[arg(long, value_name = "GAME POSITION")]
    pub(super) plus: Vec<String>,
    /// Who moves first
    #[arg(long, default_value = "left", ignore_case = true)]
    pub(super) mover: Side,
    /// The methods that may answer
    #[arg(long, default_value = "any", value_name = "MEANS")]
    pub(super) by: crate::Means,
    /// List every winning move
    #[arg(long)]
    pub(super) all_moves: bool,
    /// Count the moves played when the winner hurries and the loser stalls
    #[arg(long)]
    pub(super) length: bool,
    /// Print the whole game graph alone, for Graphviz
    #[arg(long, conflicts_with_all = ["batch", "tree"])]
    pub(super) graph: bool,
    /// Explain the answer
    #[arg(long)]
    pub(super) why: bool,
    /// Print the strategy, this many moves deep
    #[arg(long, value_name = "DEPTH")]
    pub(super) tree: Option<usize>,
    /// Print the strategy alone, for Graphviz
    #[arg(long, requires = "tree", conflicts_with = "batch")]
    pub(super) dot: bool,
    /// Read one JSON question a line, and write one answer a line
    #[arg(long)]
    pub(super) batch: bool,
}

#[derive(Args)]
pub(super) struct Value {
    /// The game, then a position or a sum such as `3 + kayles 4`; `-` reads it from standard input
    #[arg(value_name = "GAME [POSITION]")]
    pub(super) words: Vec<String>,
    /// Add a position of another game, such as "nim 3"
    #[arg(long, value_name = "GAME POSITION")]
    pub(super) plus: Vec<String>,
    /// In place of a game, an expression in CGSuite's notation, such as "{3||2|1} + ^*"; `-` reads it from standard input
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true, conflicts_with_all = ["words", "plus"])]
    pub(super) of: Option<String>,
    /// Cool the value by this number
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    pub(super) cool: Option<String>,
    /// Heat the value by this game
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    pub(super) heat: Option<String>,
    /// Compare the value with this game
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    pub(super) compare: Option<String>,
    /// The methods that may answer
    #[arg(long, default_value = "any", value_name = "MEANS")]
    pub(super) by: crate::Means,
    /// Draw the thermograph into a .png or .svg file
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Table {
    /// The game, then one range a field, such as 0..100
    #[arg(value_name = "GAME RANGE")]
    pub(super) words: Vec<String>,
    /// Who is to move, in a game where the sides differ
    #[arg(long, default_value = "left", ignore_case = true)]
    pub(super) mover: Side,
    /// Outcomes alone
    #[arg(long)]
    pub(super) outcomes: bool,
    /// Show this in place of the Grundy values, outcomes or scores
    #[arg(long, value_name = "WHAT", conflicts_with = "outcomes")]
    pub(super) of: Option<crate::Count>,
    /// [default: by the file's ending, or grid]
    #[arg(long)]
    pub(super) format: Option<Format>,
    /// Write to a file; .png and .svg draw the table
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Fold a sequence into rows of N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) wrap: Option<u32>,
    /// Save the table to this file on the way, and go on from there if it exists
    #[arg(long, value_name = "FILE", conflicts_with = "of")]
    pub(super) checkpoint: Option<PathBuf>,
    /// The time between two saves [default: 60]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", value_parser = seconds)]
    pub(super) save_every: Option<f64>,
}

#[derive(Args)]
pub(super) struct Find {
    pub(super) game: Option<String>,
    /// Seek the pattern among questions like this position, or like the start, with the params of -p
    #[arg(long, value_name = "POSITION", num_args = 0.., allow_negative_numbers = true)]
    pub(super) like: Option<Vec<String>>,
    /// Who moves first in the question of --like
    #[arg(long, default_value = "left", ignore_case = true, requires = "like")]
    pub(super) mover: Side,
    /// Outline the proof, and write it into this folder as Markdown, with files for z3 or Walnut
    #[arg(long, value_name = "DIR")]
    pub(super) proof: Option<PathBuf>,
    /// Read one game a line as JSON, and write its patterns on one line
    #[arg(long, conflicts_with_all = ["like", "proof"])]
    pub(super) batch: bool,
}

#[derive(Args)]
pub(super) struct Check {
    /// The game, then a claim that may read wins, loses, grundy, score and moves [default: the game's `claim` lines]
    #[arg(value_name = "GAME [CLAIM]")]
    pub(super) words: Vec<String>,
    /// Test only the positions that meet this
    #[arg(long, value_name = "CONDITION")]
    pub(super) when: Option<String>,
    /// The claim is about every value of the integer params that meets --when
    #[arg(long)]
    pub(super) all_params: bool,
}

#[derive(Args)]
pub(super) struct Judge {
    #[arg(help = format!("A rule file with an `input` line, or one of {}", joined(built_in::names(), ", ")))]
    pub(super) problem: Option<String>,
    /// Give the reason and the strategy on standard error
    #[arg(long)]
    pub(super) why: bool,
}

#[derive(Args)]
pub(super) struct Emit {
    pub(super) game: Option<String>,
    /// GAME is a built-in problem, and the program follows its judge's format
    #[arg(long, requires = "game", conflicts_with_all = ["sum", "layout", "words"])]
    pub(super) judge: bool,
    /// Write a method of `Solution` with no input or output, as LeetCode wants
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "firstWins")]
    pub(super) function: Option<String>,
    #[arg(long, default_value = "cpp")]
    pub(super) lang: Language,
    /// Where there is no pattern, fill a table of the positions with fields up to N
    #[arg(long, value_name = "N", value_parser = count)]
    pub(super) bound: Option<u64>,
    #[command(flatten)]
    pub(super) layout: LayoutArguments,
}

#[derive(Args)]
pub(super) struct Play {
    /// The game, then the position to start from
    #[arg(value_name = "GAME [POSITION]")]
    pub(super) words: Vec<String>,
    /// Let the computer move first
    #[arg(long)]
    pub(super) second: bool,
    /// Who moves first, in a game where the sides differ
    #[arg(long, default_value = "left", ignore_case = true)]
    pub(super) mover: Side,
}

#[derive(Args)]
pub(super) struct Stress {
    /// A game, or a problem number for that judge's format
    #[arg(value_name = "GAME|PROBLEM")]
    pub(super) game: Option<String>,
    #[arg(hide = true)]
    pub(super) stray: Vec<String>,
    /// Your program
    #[arg(last = true)]
    pub(super) command: Vec<String>,
    /// The same seed gives the same inputs
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
    /// How many inputs
    #[arg(long, default_value_t = 150, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) runs: u32,
    /// For each run of your program
    #[arg(long, default_value = "2", value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: f64,
    /// Write the inputs and answers as 1.in, 1.out and so on
    #[arg(long, value_name = "DIR")]
    pub(super) save: Option<PathBuf>,
    /// The least number in a position
    #[arg(long, value_name = "N", value_parser = count)]
    pub(super) min: Option<u64>,
    /// The greatest number in a position [default: its limit, or 10^18]
    #[arg(long, value_name = "N", value_parser = count)]
    pub(super) max: Option<u64>,
    /// The most items in a list, or parts in a sum [default: its limit, or 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(super) max_length: Option<u32>,
    #[command(flatten)]
    pub(super) layout: LayoutArguments,
}

#[derive(Args)]
pub(super) struct LayoutArguments {
    /// A case is a count of parts, and the parts
    #[arg(long)]
    sum: bool,
    /// The count before a sum is of its numbers, as in P2148, and not of its parts
    #[arg(long, requires = "sum")]
    count_numbers: bool,
    /// How the input's cases are laid out
    #[arg(long, default_value = "count")]
    layout: Cases,
    /// The answers for a win and a loss, and perhaps a draw [default: First/Second]
    #[arg(long, value_name = "WIN/LOSS", value_parser = answer_words)]
    words: Option<[String; 3]>,
}

impl LayoutArguments {
    pub(super) fn flags(&self) -> Flags {
        Flags {
            cases: self.layout,
            case: Case::of(self.sum, self.count_numbers),
            words: self.words.clone(),
        }
    }
}

impl Emit {
    pub(super) fn request(&self) -> api::Emit {
        api::Emit {
            language: self.lang,
            bound: self.bound.map(|bound| bound as i64),
            sum: self.layout.sum,
            count_numbers: self.layout.count_numbers,
            layout: self.layout.layout,
            words: self.layout.words.clone(),
            function: self.function.clone(),
        }
    }
}

impl From<Side> for Player {
    fn from(side: Side) -> Player {
        match side {
            Side::Left => Player::Left,
            Side::Right => Player::Right,
        }
    }
}

/// What to write in place of an option's value.
#[derive(Debug)]
pub(super) struct BadValue(String);

impl std::fmt::Display for BadValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadValue {}

fn answer_words(text: &str) -> Result<[String; 3], BadValue> {
    match text
        .split(if text.contains('/') { '/' } else { ',' })
        .collect::<Vec<_>>()[..]
    {
        [win, loss] if win != loss => Ok([win, loss, "Draw"].map(String::from)),
        [win, loss, draw] if win != loss => Ok([win, loss, draw].map(String::from)),
        _ => Err(BadValue(say!("bad-words"))),
    }
}

fn seconds(text: &str) -> Result<f64, BadValue> {
    text.trim_end_matches('s')
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0)
        .map(|seconds| seconds.min(1e9))
        .ok_or_else(|| BadValue(say!("bad-seconds")))
}

fn count(text: &str) -> Result<u64, BadValue> {
    read::value(text)
        .ok()
        .and_then(|count| u64::try_from(count.as_i64()?).ok())
        .ok_or_else(|| BadValue(say!("bad-count")))
}

fn size(text: &str) -> Result<usize, BadValue> {
    let upper = text.trim().to_uppercase();
    let bare = upper.trim_end_matches('B').trim_end_matches('I');
    let power = bare
        .chars()
        .last()
        .and_then(|unit| "KMGT".find(unit))
        .map_or(0, |at| at as i32 + 1);
    let bytes = bare[..bare.len() - usize::from(power > 0)]
        .trim()
        .parse::<f64>()
        .ok()
        .map(|number| number * 1024_f64.powi(power));
    bytes
        .filter(|&bytes| bytes >= 1024.0)
        .map(|bytes| bytes as usize)
        .ok_or_else(|| BadValue(say!("bad-size")))
}
