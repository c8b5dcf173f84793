//! What the page can ask. Each request carries its rules, so the server keeps nothing between requests.

use clap::ValueEnum;
use serde_json::{Value as Json, json};

use crate::budget::Budget;
use crate::catalogue::CATALOGUE;
use crate::contest::emit::{Language, emit};
use crate::contest::layout::Layout;
use crate::render::{json, text, why};
use crate::request::{self, Graphs};
use crate::rules::{Error, Fault, Game, Position, Value, joined};
use crate::solver::{Failure, Move, Player, Solver};

/// The most cells of a view, and the most moves that are listed.
const CELLS: usize = 1 << 18;
const MOVES: usize = 3000;

struct Request<'a> {
    body: &'a Json,
    solver: Solver,
    budget: &'a Budget,
}

type Reply = Result<Json, Failure>;

fn problem(error: &Error) -> Json {
    json!({"error": error.summary(), "place": error.place().filter(|_| error.is_in_rules()).map(|place| [place.start, place.end])})
}

/// A sum as it can be typed back in.
fn typed(parts: &[Position]) -> String {
    joined(parts.iter().map(|part| joined(&part.0, " ")), " + ")
}

fn described(parts: &[Position], made: &Move) -> Json {
    json!({"part": made.part, "to": json::parts(&made.to), "after": json::parts(&made.apply(parts)), "text": text::change(parts, made), "points": json::value(&made.points)})
}

impl Request<'_> {
    fn text(&self, key: &str) -> &str {
        self.body[key].as_str().unwrap_or_default()
    }

    /// The sum, from `parts` or as typed in `position`, and whether Left is to move.
    fn question(&self) -> Result<(Vec<Position>, bool), Error> {
        let game = self.solver.game();
        let left = self.text("mover") != "right";
        match &self.body["parts"] {
            Json::Null => Ok((
                request::parts(game, &request::words(self.text("position")))?,
                left,
            )),
            parts => Ok((request::question(game, &json!({"parts": parts}))?.1, left)),
        }
    }

    fn game(&mut self) -> Reply {
        let game = self.solver.game();
        let fields = game.rules().fields.iter().map(|field| json!({"name": field.name, "kind": format!("{:?}", field.kind).to_lowercase(), "signed": field.signed}));
        let shown = |value: &Value| {
            if value.len() > Some(10_000) {
                String::new()
            } else {
                value.to_string()
            }
        };
        let params = game
            .params()
            .map(|(name, value)| json!({"name": name, "value": shown(value), "isNumber": value.is_integer()}));
        // A position to try first: the start, or small numbers that the rules allow.
        let samples = [vec![7, 12, 5], vec![3, 5, 0, 2], vec![4, 3, 1]]
            .into_iter()
            .map(|numbers| {
                let field = |(at, field): (usize, &crate::rules::Field)| match field.kind {
                    crate::rules::FieldKind::Number => Value::from(numbers[at % numbers.len()]),
                    crate::rules::FieldKind::Text => Value::Text(
                        crate::pattern::letters(game)
                            .into_iter()
                            .cycle()
                            .take(5)
                            .collect::<Vec<_>>()
                            .into(),
                    ),
                    _ => numbers.clone().into(),
                };
                game.position(game.rules().fields.iter().enumerate().map(field))
            });
        let sample = [game.start()]
            .into_iter()
            .chain(samples)
            .find_map(Result::ok)
            .map(|position| typed(&[position]));
        let warnings: Json = game.warnings().iter().map(problem).collect();
        Ok(
            json!({"fields": fields.collect::<Json>(), "params": params.collect::<Json>(), "warnings": warnings, "sample": sample, "scores": game.rules().scores()}),
        )
    }

    fn table(&mut self) -> Reply {
        let ranges = self
            .text("ranges")
            .split(' ')
            .map(request::range)
            .collect::<Result<Vec<_>, _>>()?;
        if ranges
            .iter()
            .map(|range| range.end().abs_diff(*range.start()) as f64 + 1.0)
            .product::<f64>()
            > CELLS as f64
        {
            return Err(Error::new(format!("a view has at most {CELLS} cells")).into());
        }
        let (table, basis) = self.solver.table(&ranges, self.budget)?;
        let cells = (0..table.grid.volume())
            .map(|index| json::cell(table.get(&table.grid.position(index)[..ranges.len()])));
        Ok(json!({"cells": cells.collect::<Json>(), "basis": basis.to_string()}))
    }

    /// The moves, and with `judge` whether each is a best one.
    fn moves(&mut self) -> Reply {
        let (parts, left) = self.question()?;
        let (moves, is_complete) = self
            .solver
            .first_moves(&parts, left, MOVES, self.budget)
            .map_err(Fault::into_failure)?;
        let mut listed: Vec<Json> = moves.iter().map(|made| described(&parts, made)).collect();
        if self.body["judge"] == true {
            let answer = self.solver.solve(&parts, self.budget)?;
            let best = self
                .solver
                .best_moves(&parts, left, &answer, self.budget)?
                .0;
            listed
                .iter_mut()
                .zip(&moves)
                .for_each(|(listed, made)| listed["best"] = best.contains(made).into());
        }
        Ok(json!({"parts": json::parts(&parts), "moves": listed, "complete": is_complete}))
    }

    fn solve(&mut self) -> Reply {
        let (parts, left) = self.question()?;
        let answer = self.solver.solve_for(
            if left { Player::Left } else { Player::Right },
            &parts,
            self.budget,
        )?;
        let why = (self.body["why"] == true)
            .then(|| why::explain(&mut self.solver, &parts, left, &answer, self.budget));
        let best = answer
            .best_move
            .as_ref()
            .map(|best| described(&parts, best));
        Ok(
            json!({"answer": json::answer(&answer), "position": text::sum(&parts), "best": best, "why": why}),
        )
    }

    /// The move to a typed sum.
    fn step(&mut self) -> Reply {
        let (parts, left) = self.question()?;
        let game = self.solver.game();
        let typed = request::parts(game, &request::words(self.text("to")))?;
        let made = self.solver.move_to_sum(&parts, left, &typed, self.budget);
        Ok(described(
            &parts,
            &made.ok_or_else(|| {
                Error::new(format!("no legal move leads to {}", text::sum(&typed)))
            })?,
        ))
    }

    fn check(&mut self) -> Reply {
        let claim = self.text("claim").to_owned();
        let when = self.text("when").trim().to_owned();
        let verdict = self.solver.check(
            &claim,
            Some(when.as_str()).filter(|when| !when.is_empty()),
            self.budget,
        )?;
        Ok(
            json!({"verdict": json::verdict(&verdict)["verdict"], "text": text::verdict(&mut self.solver, &claim, &verdict, self.budget)}),
        )
    }

    fn emit(&mut self) -> Reply {
        let language = Language::from_str(self.text("language"), true).map_err(Error::new)?;
        let layout = Layout {
            is_sum: self.body["sum"] == true,
            ..Layout::default()
        };
        Ok(json!({"code": emit(&mut self.solver, language, &layout, None, self.budget)?}))
    }
}

/// `None` for an unknown topic.
pub(super) fn answer(topic: &str, body: &Json, budget: &Budget) -> Option<Json> {
    let work: fn(&mut Request<'_>) -> Reply = match topic {
        "catalogue" => {
            return Some(
                CATALOGUE
                    .iter()
                    .map(|entry| json!({"name": entry.name, "aliases": entry.aliases, "rules": entry.text}))
                    .collect(),
            );
        }
        "game" => |request| request.game(),
        "table" => |request| request.table(),
        "moves" => |request| request.moves(),
        "solve" => |request| request.solve(),
        "step" => |request| request.step(),
        "find" => |request| Ok(json::findings(&request.solver.find(request.budget))),
        "check" => |request| request.check(),
        "emit" => |request| request.emit(),
        _ => return None,
    };
    let game = Game::parse("rules", body["rules"].as_str().unwrap_or_default()).and_then(|game| {
        let mut params = body["params"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| game.param_index(name).is_ok());
        params.try_fold(game.clone(), |game, (name, text)| {
            request::set_param(
                &game,
                name,
                text.as_str().unwrap_or_default(),
                Graphs::default(),
            )
        })
    });
    Some(
        match game.map_err(Failure::from).and_then(|game| {
            work(&mut Request {
                body,
                solver: Solver::new(&game),
                budget,
            })
        }) {
            Ok(reply) => reply,
            Err(Failure::Invalid(error)) => problem(&error),
            Err(unknown) => json!({"error": unknown.to_string()}),
        },
    )
}
