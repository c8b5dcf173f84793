//! Params, written as literals or as contest inputs are: rows of numbers, grids and edge lists.

use super::{folded, plain_letters, text, value, words};
use crate::message::{Advice, say};
use crate::rules::{Class, Error, FieldKind, Game, Value, limits};

/// How lines of two numbers become a list of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edges {
    /// Each line `u v` is an edge from u to v
    Directed,
    /// Each line `u v` is an edge both ways
    Undirected,
    /// Each line is a row of the param, and not an edge
    Rows,
}

#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub(crate) struct Graphs {
    /// How to read a param's lines of two numbers
    #[cfg_attr(
        feature = "cli",
        arg(long, global = true, value_name = "HOW", help_heading = "Params")
    )]
    pub(super) edges: Option<Edges>,
    /// The number of the first vertex in an edge list
    #[cfg_attr(feature = "cli", arg(long, global = true, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1), help_heading = "Params"))]
    pub(super) first_vertex: Option<u8>,
}

/// The number of a line, and its values.
type Row = (usize, Vec<Value>);

impl Graphs {
    /// Lists of neighbours, indexed by the file's own vertex numbers. `rows` may start with `n m`, or with `n`.
    fn neighbours(self, rows: &[Row], is_directed: bool) -> Result<Value, Error> {
        let vertex = |(line, row): &Row, at: usize| {
            let vertex = row
                .get(at)
                .and_then(Value::as_i64)
                .and_then(|vertex| usize::try_from(vertex).ok())
                .filter(|&vertex| vertex < limits::ITEMS / 8);
            vertex.ok_or_else(|| Error::new(say!("bad-edge", line, most = limits::ITEMS / 8)))
        };
        let has_header = rows
            .first()
            .is_some_and(|(_, first)| first.len() == 1 || first[1] == (rows.len() - 1).into());
        let edge = |row: &Row| {
            Ok([
                vertex(row, 0)?,
                vertex(row, if row.1.len() == 2 { 1 } else { usize::MAX })?,
            ])
        };
        let edges = rows[has_header.into()..]
            .iter()
            .map(edge)
            .collect::<Result<Vec<_>, Error>>()?;
        let highest = edges.iter().flatten().copied().max().unwrap_or(0);
        let mut count = highest + 1;
        if let [[vertices, stated], rest @ ..] = &edges[..]
            && !has_header
            && *stated > 0
            && rest.iter().flatten().all(|vertex| vertex <= vertices)
            && !rest.is_empty()
        {
            let error = Error::new(say!(
                "edge-or-header",
                stated,
                line = rows[0].0,
                count = rest.len()
            ));
            return Err(error.help(say!("give-true-counts")));
        }
        if has_header {
            let stated = vertex(&rows[0], 0)?;
            let has_zero = edges.iter().flatten().any(|&vertex| vertex == 0);
            let first = self
                .first_vertex
                .map(usize::from)
                .or(has_zero.then_some(0))
                .or((highest >= stated).then_some(1));
            let first = first.ok_or_else(|| {
                Error::new(say!("first-vertex-unclear", stated))
                    .help(Advice::FirstVertex.to_string())
            })?;
            if stated == 0 && !edges.is_empty() {
                return Err(Error::new(say!("edges-without-vertices", line = rows[0].0)));
            }
            count = stated + first;
            if let Some(at) = edges
                .iter()
                .position(|edge| edge.iter().any(|vertex| !(first..count).contains(vertex)))
            {
                return Err(Error::new(say!(
                    "vertex-out-of-range",
                    first,
                    line = rows[at + 1].0,
                    last = count - 1
                )));
            }
        }
        let mut lists = vec![Vec::new(); count];
        for [from, to] in edges {
            lists[from].push(to);
            lists[to].extend((!is_directed && from != to).then_some(from));
        }
        Ok(lists.into())
    }
}

/// One list of all the numbers, without a first line that plainly counts the rest.
fn flat(rows: Vec<Row>) -> Result<Value, Error> {
    let count: usize = rows.iter().skip(1).map(|row| row.1.len()).sum();
    let widest = rows
        .iter()
        .skip(1)
        .map(|row| row.1.len())
        .max()
        .unwrap_or(0);
    let header = match rows
        .first()
        .filter(|first| count > 0 && first.1[0] == count.into())
    {
        Some((_, first)) if first.len() == 1 && widest > 1 => 1,
        Some((line, first)) if first.len() == 1 || first.len() < widest => {
            let error = Error::new(say!("items-or-count", line, count));
            return Err(error.help(say!("items-on-one-line")));
        }
        _ => 0,
    };
    Ok(rows
        .into_iter()
        .skip(header)
        .flat_map(|row| row.1)
        .collect())
}

/// Whether the first line is `n` or `n m`, and then come n rows of another length, which is m.
fn states_shape(rows: &[Row]) -> bool {
    let [(_, first), rest @ ..] = rows else {
        return false;
    };
    let Some(width) = rest.first().map(|row| row.1.len()) else {
        return false;
    };
    let is_header = [rest.len(), width].map(Value::from).starts_with(first);
    is_header && first.len() != width && rest.iter().all(|row| row.1.len() == width)
}

/// Whether its items have one length.
fn is_board(list: &Value) -> bool {
    list.items().all(|row| row.len() == list.item(0).len())
}

/// Reads a value in the shape of `default`.
fn shaped(game: &Game, default: &Value, written: &str, graphs: Graphs) -> Result<Value, Error> {
    let lines: Vec<(usize, &str)> = (1..)
        .zip(written.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
        .collect();
    let item = default.items().next();
    if default.class() == Class::Text {
        return Ok(text(
            game,
            &lines.iter().map(|line| line.1).collect::<String>(),
        ));
    }
    let has_grid = game
        .rules()
        .fields
        .iter()
        .any(|field| field.kind == FieldKind::Grid);
    if has_grid
        && item
            .as_ref()
            .is_some_and(|item| item.class() == Class::Text)
        && is_board(default)
    {
        return super::board::param(game, written);
    }
    if default.is_integer()
        || folded(written)
            .trim_start()
            .starts_with(['[', '(', '"', '\''])
        || (lines.len() == 1
            && folded(written).contains("..")
            && item.as_ref().is_none_or(Value::is_integer))
    {
        return value(
            &lines
                .iter()
                .map(|line| line.1)
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
    if item
        .as_ref()
        .is_some_and(|item| item.class() == Class::Text)
    {
        let states_size = |first: &str| {
            folded(first).split_whitespace().eq([
                lines.len() - 1,
                lines[lines.len() - 1].1.chars().count(),
            ]
            .map(|size| size.to_string()))
        };
        return Ok(lines
            .iter()
            .skip(
                lines
                    .first()
                    .is_some_and(|first| states_size(first.1))
                    .into(),
            )
            .map(|line| Value::from(plain_letters(game, line.1).as_str()))
            .collect());
    }
    let row = |&(line, row): &(usize, &str)| {
        let numbers = words(row)
            .iter()
            .map(|word| value(word))
            .collect::<Result<Vec<_>, _>>();
        numbers
            .map(|numbers| (line, numbers))
            .map_err(|error| Error::new(say!("on-line", line, text = error.message())))
    };
    let rows: Vec<_> = lines
        .iter()
        .map(row)
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .filter(|row| !row.1.is_empty())
        .collect();
    match (
        item.map_or(graphs.edges.is_some(), |item| !item.is_integer()),
        graphs.edges,
    ) {
        (false, _) => flat(rows),
        (true, Some(edges @ (Edges::Directed | Edges::Undirected))) => {
            graphs.neighbours(&rows, edges == Edges::Directed)
        }
        (true, None) if rows.len() > 1 && rows[1..].iter().all(|row| row.1.len() == 2) => {
            Err(Error::new(say!("pairs-unclear")).help(Advice::Edges.to_string()))
        }
        (true, _) => {
            let header = usize::from(states_shape(&rows));
            Ok(rows.into_iter().skip(header).map(|row| row.1).collect())
        }
    }
}

pub(crate) fn set_param(
    game: &Game,
    name: &str,
    written: &str,
    graphs: Graphs,
) -> Result<Game, Error> {
    let default = &game.params[game.param_index(name)?];
    game.with_param(
        name,
        shaped(game, default, written, graphs)
            .map_err(|error| error.prefixed(&say!("the-param", name)))?,
    )
}
