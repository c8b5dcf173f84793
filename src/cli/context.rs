//! What every command shares: the game, the limits, the progress bar and Ctrl-C.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::arguments::Common;
use super::memory::MemoryLimit;
use super::{files, remark};
use crate::api::{Sum, read};
use crate::budget::{Budget, Progress};
use crate::contest::judge::Judge;
use crate::contest::{Problem, built_in};
use crate::message::say;
use crate::rules::{Error, FieldKind, Game, limits};

pub(super) struct Context {
    pub(super) common: Common,
    pub(super) memory: MemoryLimit,
    cancel: Arc<AtomicBool>,
    bar: Option<ProgressBar>,
}

fn style_of(progress: Progress) -> ProgressStyle {
    let done = "{human_pos}";
    let template = match progress.total {
        Some(_) => format!(
            "{{wide_bar}} {}",
            say!("progress-share", done, total = "{human_len}")
        ),
        None => format!(
            "{{spinner}} {}",
            say!("progress-count", done, elapsed = "{elapsed}")
        ),
    };
    ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Context {
    /// The time for a question, unless another is given.
    pub(super) const SECONDS: f64 = 10.0;

    pub(super) fn new(common: Common) -> Context {
        Context {
            memory: MemoryLimit::new(common.memory_limit),
            common,
            cancel: Arc::default(),
            bar: std::io::stderr().is_terminal().then(ProgressBar::hidden),
        }
    }

    /// From here on, Ctrl-C or a signal to end lets the work stop by itself, so that it can remove its files and processes.
    pub(super) fn catch_interrupts(&self) {
        let cancel = Arc::clone(&self.cancel);
        ctrlc::set_handler(move || cancel.store(true, Ordering::Relaxed)).ok();
    }

    pub(super) fn cancel_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancel)
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// Takes the progress bar off the screen.
    pub(super) fn settle(&self) {
        for bar in self.bar.iter().filter(|bar| !bar.is_hidden()) {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
            bar.reset();
        }
    }

    /// Makes the budget of each question. With no limit on time or fuel given, it has `seconds`.
    pub(super) fn budgets(&self, seconds: f64) -> impl Fn() -> Budget + 'static {
        let mut base = self
            .memory
            .apply(Budget::unlimited().with_cancel(Arc::clone(&self.cancel)));
        if let Some(threads) = self.common.threads {
            base = base.with_threads(threads.into());
        }
        let fuel = self.common.fuel;
        let seconds = fuel.map_or(seconds, |_| f64::INFINITY);
        let time = Duration::try_from_secs_f64(self.common.time_limit.unwrap_or(seconds))
            .unwrap_or(Duration::MAX);
        move || {
            let timed = base.within(time);
            fuel.map_or_else(|| timed.clone(), |fuel| timed.with_fuel(fuel))
        }
    }

    pub(super) fn watched(&self, budget: Budget) -> Budget {
        let (Some(bar), began) = (self.bar.clone(), Instant::now()) else {
            return budget;
        };
        budget.with_progress(move |progress| {
            if began.elapsed() > Duration::from_millis(500) {
                if bar.is_hidden() || bar.length() != progress.total {
                    bar.set_style(style_of(progress));
                    progress
                        .total
                        .map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.set_position(progress.done);
            }
        })
    }

    pub(super) fn budget(&self) -> Budget {
        self.watched(self.budgets(Context::SECONDS)())
    }

    /// With `--misere`, the misère twin of a game.
    pub(super) fn in_play(&self, game: Game) -> Result<Game, Error> {
        if self.common.misere {
            game.misere()
        } else {
            Ok(game)
        }
    }

    /// The game of a file, of the catalogue or of an octal code, with no params set.
    pub(super) fn named(&self, name: &str) -> Result<Game, Error> {
        let path = Path::new(name);
        let builtin = Game::named(name);
        let is_path = if path.is_dir() {
            builtin.is_err()
        } else {
            path.exists() || name.contains(std::path::is_separator) || name.ends_with(".game")
        };
        // A compiled solution that is named after its problem does not hide the problem.
        let text = is_path
            .then(|| files::read(path, limits::FILE_BYTES))
            .filter(|text| text.is_ok() || builtin.is_err());
        self.in_play(text.map_or(builtin, |text| Game::parse(name, &text?))?)
    }

    /// The game with no params set, and the words that follow its name.
    pub(super) fn first_game<'a>(
        &self,
        words: &'a [String],
    ) -> Result<(Game, &'a [String]), Error> {
        let (game, rest) = match (&self.common.rules, words) {
            (Some(rules), _) => (
                self.in_play(Game::parse("rules", &rules.replace("\r\n", "\n"))?)?,
                words,
            ),
            (None, []) => return Err(Error::new(say!("no-game")).help(say!("name-a-game"))),
            (None, [name, rest @ ..]) => (self.named(name)?, rest),
        };
        game.warnings().iter().for_each(remark);
        Ok((game, rest))
    }

    /// The game with its params, and the words that follow its name.
    pub(super) fn game<'a>(&self, words: &'a [String]) -> Result<(Game, &'a [String]), Error> {
        let (game, rest) = self.first_game(words)?;
        Ok((self.with_params(game, &|_| true)?, rest))
    }

    /// Sets those of the params of `-p` whose names pass a test.
    pub(super) fn with_params(
        &self,
        mut game: Game,
        is_meant: &dyn Fn(&str) -> bool,
    ) -> Result<Game, Error> {
        for param in &self.common.params {
            let (name, value) = param.split_once(['=', '＝']).ok_or_else(|| {
                Error::new(say!("param-without-equals", param)).help(say!("write-param-like"))
            })?;
            if !is_meant(name.trim()) {
                continue;
            }
            let text = value
                .strip_prefix('@')
                .map_or(Ok(value.to_owned()), |path| {
                    files::read(Path::new(path), files::INPUT_BYTES)
                })?;
            if let Some(path) = value.strip_prefix('@').filter(|_| text.trim().is_empty()) {
                return Err(
                    Error::new(say!("file-is-empty", path)).help(say!("write-empty-param", name))
                );
            }
            game = read::set_param(&game, name.trim(), &text, self.common.graphs).map_err(
                |error| {
                    if Path::new(value).is_file() {
                        error.help(say!("read-param-file", name, value))
                    } else {
                        error
                    }
                },
            )?;
        }
        Ok(game)
    }

    /// The judge of a built-in problem. Its misère twin has only the format of the problem.
    pub(super) fn built_in(&self, name: &str) -> Result<Judge, Error> {
        let judge = built_in::named(name)?;
        match self.common.misere {
            true => Ok(Judge::new(&Problem::of(&judge.problem.game.misere()?)?)),
            false => Ok(judge),
        }
    }

    pub(super) fn game_alone(&self, name: Option<String>) -> Result<Game, Error> {
        match self.game(name.as_slice())? {
            (game, []) => Ok(game),
            (_, extra) => Err(Error::new(say!("rules-and-game", name = extra[0]))),
        }
    }
}

/// The sum that follows the game's name.
pub(super) fn sum(game: &Game, words: &[String]) -> Result<Sum, Error> {
    let words = match words {
        [dash] if dash == "-" => Some(read::position_words(game, &files::read_input()?)?)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| Error::new(say!("input-without-position")))?,
        [rows] if rows.contains('\n') && game.rules().nested_field().is_some() => {
            read::position_words(game, rows)?
        }
        // The shell has already told where a string ends.
        _ if game
            .rules()
            .fields
            .iter()
            .any(|field| field.kind == FieldKind::Text) =>
        {
            words.to_vec()
        }
        _ => read::words(&words.join(" ")),
    };
    if let [count, end, rest @ ..] = &words[..]
        && end == "\n"
        && game.rules().fields.len() == 1
        && count.parse() == Ok(rest.iter().filter(|word| *word != "\n").count())
    {
        let error = Error::new(say!("count-read-as-position", count));
        remark(error.help(say!("leave-count-out")).warning());
    }
    read::other_readings(game, &words).iter().for_each(remark);
    Sum::of_words(game, &words)
}
