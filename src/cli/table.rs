//! `sprague table`.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use serde_json::json;

use super::arguments::Table;
use super::checkpoint::Checkpoint;
use super::context::Context;
use super::{Done, Status, files, remark};
use crate::api::{Session, read};
use crate::message::say;
use crate::render::grid::{self, Format, Style};
use crate::render::{picture, text};
use crate::rules::Error;
use crate::solver::Basis;

/// Stops taking bytes at Ctrl-C.
struct Interruptible<'a>(&'a mut dyn Write, &'a Context);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_cancelled() {
            Err(io::Error::other("interrupted"))
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Says on standard error how a table was made.
fn remark_on(methods: &[String], basis: Basis, context: &Context) {
    context.settle();
    methods
        .iter()
        .filter(|_| context.common.verbose)
        .for_each(remark);
    if basis != Basis::Computed {
        remark(say!("table-from-pattern", basis = text::basis(basis)));
    }
}

pub(super) fn run(arguments: &Table, context: &Context, out: &mut dyn Write) -> Done {
    let (game, words) = context.game(&arguments.words)?;
    let ranges = words
        .iter()
        .map(|word| read::range(word))
        .collect::<Result<Vec<_>, _>>()?;
    let ending = arguments
        .output
        .as_ref()
        .and_then(|path| Some(path.extension()?.to_str()?.to_lowercase()))
        .unwrap_or_default();
    arguments
        .output
        .as_deref()
        .map(files::check_folder)
        .transpose()?;
    if ["jpg", "jpeg", "gif", "bmp", "webp", "pdf"].contains(&ending.as_str()) {
        return Err(Error::new(say!("cannot-draw-as", ending))
            .help(say!("picture-endings"))
            .into());
    }
    let budget = context.watched(context.budgets(f64::INFINITY)());
    let mover = arguments.mover.into();
    let mut session = Session::for_tables(&game, mover);
    if let Some(path) = &arguments.checkpoint {
        let interval = Duration::try_from_secs_f64(arguments.save_every.unwrap_or(60.0));
        let checkpoint = Checkpoint::open(path, &game, mover, interval.unwrap_or(Duration::MAX))?;
        session.keep_tables_with(Box::new(checkpoint));
        context.catch_interrupts();
    }
    let is_summary = arguments.format == Some(Format::Summary) && arguments.of.is_none();
    if is_summary && !matches!(ending.as_str(), "png" | "svg") {
        let (totals, basis) = session.totals(&ranges, arguments.outcomes, &budget)?;
        remark_on(&session.table_methods(), basis, context);
        let write = |out: &mut dyn Write| writeln!(out, "{}", json!(totals));
        match &arguments.output {
            Some(path) => files::write(path, write)?,
            None => write(out)?,
        }
        return Ok(Status::Answered);
    }
    let lists_losses = arguments.format == Some(Format::Lost);
    let table = match arguments.of.filter(|_| !lists_losses) {
        Some(count) => Session::new(&game).table_of(count, mover, &ranges, &budget)?,
        None => session.table(&ranges, arguments.outcomes || lists_losses, &budget)?,
    };
    remark_on(&table.0.methods, table.1, context);
    let by_ending = if ending == "csv" {
        Format::Csv
    } else if ending == "json" || context.common.json {
        Format::Json
    } else {
        Format::Grid
    };
    let format = arguments.format.unwrap_or(by_ending);
    if matches!(format, Format::Bfile | Format::Summary) {
        table.0.require_numbers()?;
    }
    let wrap = arguments.wrap.map(|wrap| wrap as usize);
    let Some(path) = &arguments.output else {
        let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let is_coloured = io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && anstyle_query::windows::enable_ansi_colors() != Some(false);
        grid::write(
            out,
            &game,
            &table,
            format,
            Style {
                is_coloured,
                width,
                wrap,
            },
        )?;
        return Ok(Status::Answered);
    };
    let canvas = matches!(ending.as_str(), "png" | "svg")
        .then(|| picture::draw(&game, &table))
        .transpose()?;
    context.catch_interrupts();
    files::write(path, |file| match canvas {
        Some(canvas) => file.write_all(&if ending == "png" {
            canvas.png()
        } else {
            canvas.svg()
        }?),
        None => grid::write(
            &mut Interruptible(file, context),
            &game,
            &table,
            format,
            Style {
                is_coloured: false,
                width: None,
                wrap,
            },
        ),
    })?;
    Ok(Status::Answered)
}
