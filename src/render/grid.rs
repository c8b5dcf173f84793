//! A table as text.

use std::io::{self, Write};

use serde_json::json;

use super::columns;
use super::palette::{Scale, ink_on};
use crate::exact::Grid;
use crate::exact::{Cell, Outcome, Table};
use crate::rules::{Game, Value, joined};
use crate::solver::Basis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Rows and columns, for reading
    Grid,
    /// One position a line, with a header
    Csv,
    /// Nested lists, one level a field
    Json,
    /// An index and a value a line, as in the OEIS
    Bfile,
    /// The lost positions as a b-file, numbered from 1
    Lost,
    /// Count, sum, zeros, max and last, as JSON
    Summary,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) is_coloured: bool,
    /// The columns of the terminal, if it is one.
    pub(crate) width: Option<usize>,
    /// The values in each row of a sequence.
    pub(crate) wrap: Option<usize>,
}

fn nested(out: &mut dyn Write, table: &Table, fields: &mut Vec<i64>) -> io::Result<()> {
    let Some(&low) = table.grid.low.get(fields.len()) else {
        return write!(out, "{}", json!(table.get(fields)));
    };
    for at in low..=table.grid.high[fields.len()] {
        out.write_all(if at == low { b"[" } else { b"," })?;
        fields.push(at);
        nested(out, table, fields)?;
        fields.pop();
    }
    out.write_all(b"]")
}

pub(crate) fn write(
    out: &mut dyn Write,
    game: &Game,
    (table, basis): &(Table, Basis),
    format: Format,
    style: Style,
) -> io::Result<()> {
    let kind = table
        .cells()
        .next()
        .map_or("grundy", |(_, cell)| match cell {
            Cell::Grundy(_) => "grundy",
            Cell::Outcome(_) => "outcome",
            Cell::Score(_) => "score",
            Cell::Value(_) | Cell::Genus(_) => "value",
        });
    let kind = table.title.unwrap_or(kind);
    match format {
        Format::Lost => {
            let lost = table
                .cells()
                .filter(|(_, cell)| cell.outcome() == Outcome::Second);
            let mut terms = (1_u64..).zip(lost.flat_map(|(fields, _)| fields));
            terms.try_for_each(|(index, term)| writeln!(out, "{index} {term}"))
        }
        Format::Summary => writeln!(out, "{}", json!(table.summary())),
        Format::Bfile if game.fields().count() == 1 => table
            .cells()
            .try_for_each(|(fields, cell)| writeln!(out, "{} {}", fields[0], cell.number())),
        Format::Bfile => table
            .cells()
            .enumerate()
            .try_for_each(|(index, (_, cell))| writeln!(out, "{index} {}", cell.number())),
        Format::Csv => {
            writeln!(out, "{},{kind}", joined(game.fields(), ","))?;
            table.cells().try_for_each(|(fields, cell)| match cell {
                Cell::Outcome(outcome) => writeln!(out, "{},{outcome}", joined(fields, ",")),
                Cell::Value(value) => writeln!(out, "{},\"{value}\"", joined(fields, ",")),
                _ => writeln!(out, "{},{cell}", joined(fields, ",")),
            })
        }
        Format::Json => {
            let ranges: Vec<_> = table
                .grid
                .low
                .iter()
                .zip(&table.grid.high)
                .map(|ends| [ends.0, ends.1].map(|&end| json!(&Value::Int(end))))
                .collect();
            let head = serde_json::json!({"fields": game.fields().collect::<Vec<_>>(), "ranges": ranges, "kind": kind, "basis": basis.to_string()}).to_string();
            write!(out, "{},\"values\":", &head[..head.len() - 1])?;
            nested(out, table, &mut Vec::new())?;
            writeln!(out, "}}")
        }
        Format::Grid => grid(out, game, table, style),
    }
}

/// A long value would push the columns apart.
fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Value(value) => value.elided_past(40),
        _ => cell.to_string(),
    }
}

fn grid(out: &mut dyn Write, game: &Game, table: &Table, style: Style) -> io::Result<()> {
    let names = game.fields().collect::<Vec<_>>();
    let Grid { low, high } = &table.grid;
    let scale = Scale::of(table, &table.summary());
    let last = names.len() - 1;
    let digits = |ends: &[i64]| {
        ends.iter()
            .map(|end| end.to_string().len())
            .max()
            .unwrap_or(1)
    };
    let value_width = [scale.low, scale.high]
        .map(|end| format!("{end:.0}").len())
        .into_iter()
        .max()
        .unwrap_or(1);
    let named = table.cells().take_while(|(_, cell)| !cell.is_number());
    let value_width = named
        .map(|(_, cell)| columns::width(&shown(&cell)))
        .max()
        .unwrap_or(value_width);
    let row = |out: &mut dyn Write,
               label: String,
               cells: &mut dyn Iterator<Item = Option<Cell>>,
               width: usize| {
        out.write_all(label.as_bytes())?;
        for cell in cells {
            match cell.as_ref().map(|cell| (shown(cell), scale.colour(cell))) {
                Some((text, back)) if style.is_coloured => write!(
                    out,
                    "\x1b[48;2;{};38;2;{}m {text:>width$}\x1b[0m",
                    joined(back, ";"),
                    joined(ink_on(back), ";")
                )?,
                cell => write!(out, " {:>width$}", cell.map_or(".".into(), |cell| cell.0))?,
            }
        }
        writeln!(out)
    };
    let fitting = |margin: usize, width: usize| {
        style
            .width
            .map(|columns| (columns.saturating_sub(margin + 3) / (width + 1)).max(1))
    };
    if last == 0 {
        let margin = digits(&[low[0], high[0]]).max(columns::width(names[0]));
        let count = style
            .wrap
            .unwrap_or_else(|| {
                fitting(margin, value_width.max(2)).map_or(20, |count| count.min(20))
            })
            .min(table.grid.volume());
        let width = value_width.max(digits(&[count as i64 - 1]));
        writeln!(
            out,
            "{} +{}",
            columns::right(names[0], margin),
            joined((0..count).map(|offset| format!(" {offset:>width$}")), "")
        )?;
        return (low[0]..=high[0]).step_by(count).try_for_each(|start| {
            row(
                out,
                format!("{start:>margin$} |"),
                &mut (start..=high[0]).take(count).map(|at| table.get(&[at])),
                width,
            )
        });
    }
    let corner = format!("{}\\{}", names[last - 1], names[last]);
    let width = value_width.max(digits(&[low[last], high[last]]));
    let margin = digits(&[low[last - 1], high[last - 1]]).max(columns::width(&corner));
    let count = fitting(margin, width).unwrap_or(usize::MAX);
    for (at, mut fields) in table
        .grid
        .rows()
        .step_by(table.grid.side(last - 1) as usize)
        .enumerate()
    {
        for start in (low[last]..=high[last]).step_by(count) {
            let shown = (start..=high[last]).take(count);
            out.write_all(if at > 0 || start > low[last] {
                b"\n"
            } else {
                b""
            })?;
            if last > 1 {
                writeln!(
                    out,
                    "{}",
                    joined(
                        (0..last - 1).map(|axis| format!("{} = {}", names[axis], fields[axis])),
                        ", "
                    )
                )?;
            }
            writeln!(
                out,
                "{}  {}",
                columns::right(&corner, margin),
                joined(shown.clone().map(|column| format!(" {column:>width$}")), "")
            )?;
            for line in low[last - 1]..=high[last - 1] {
                let mut cells = shown.clone().map(|column| {
                    fields[last - 1] = line;
                    fields[last] = column;
                    table.get(&fields[..=last])
                });
                row(out, format!("{line:>margin$} |"), &mut cells, width)?;
            }
        }
    }
    Ok(())
}
