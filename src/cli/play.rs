//! `sprague play`.

use std::io::{IsTerminal, Write};

use super::arguments::{Play, Side};
use super::context::{self, Context};
use super::{Done, Status, Trouble};
use crate::api::read;
use crate::exact::Outcome;
use crate::render::board;
use crate::render::text::{self, change, sum};
use crate::rules::{Class, Error, Fault, Position, Value, brief};
use crate::solver::{Answer, Failure, Move, Question, Solver};

const HELP: &str = "Type the next position, or #N to pick from the list. In a sum, `2: 5` moves part 2 to 5.\n\
                    Other commands: hint, moves, undo, review, help, quit.";

struct Turn {
    parts: Vec<Position>,
    made: Move,
}

struct Session<'a> {
    solver: Solver,
    context: &'a Context,
    parts: Vec<Position>,
    history: Vec<Turn>,
    left_starts: bool,
    human_starts: bool,
}

impl Session<'_> {
    fn is_left(&self, turn: usize) -> bool {
        self.left_starts == turn.is_multiple_of(2)
    }

    fn is_human(&self, turn: usize) -> bool {
        self.human_starts == turn.is_multiple_of(2)
    }

    /// The answer at an earlier turn, or at the present one.
    fn answer(&mut self, turn: usize) -> Result<Answer, Failure> {
        let parts = self
            .history
            .get(turn)
            .map_or(&self.parts, |turn| &turn.parts);
        let left = self.is_left(turn);
        let answer = self.solver.answer(
            Question {
                parts,
                left,
                wants_move: true,
            },
            &self.context.budget(),
        );
        self.context.settle();
        answer
    }

    fn moves(&self, most: usize) -> Result<(Vec<Move>, bool), Failure> {
        self.solver
            .first_moves(
                &self.parts,
                self.is_left(self.history.len()),
                most,
                &self.context.budget(),
            )
            .map_err(Fault::into_failure)
    }

    fn make(&mut self, made: Move) {
        let next = made.apply(&self.parts);
        self.history.push(Turn {
            parts: std::mem::replace(&mut self.parts, next),
            made,
        });
    }

    fn draw(&self, out: &mut dyn Write) -> Result<(), Trouble> {
        if let Some(drawing) = board::drawing(self.solver.game(), &self.parts, None) {
            writeln!(out, "\n{drawing}")?;
        }
        Ok(())
    }

    fn list(&self, most: usize, out: &mut dyn Write) -> Result<(), Trouble> {
        let (moves, is_complete) = self.moves(most)?;
        for (number, made) in (1..).zip(&moves) {
            let variables = if made.variables.is_empty() {
                String::new()
            } else {
                format!("  ({})", made.variables.join(", "))
            };
            writeln!(
                out,
                "  #{number:<3} {}{variables}",
                change(&self.parts, made)
            )?;
        }
        if !is_complete {
            writeln!(out, "  and more")?;
        }
        Ok(())
    }

    /// The move that a line of input names.
    fn read(&self, line: &str) -> Result<Move, Failure> {
        let line = line.replace('＃', "#").replace('：', ":");
        // A board may start with a wall.
        let has_board = self.solver.game().rules().nested_field().is_some();
        let is_number =
            |rest: &&str| !has_board || read::value(rest).is_ok_and(|value| value.is_integer());
        if let Some(number) = line.strip_prefix('#').filter(is_number) {
            let number = read::value(number)?
                .as_i64()
                .filter(|number| (1..=100_000).contains(number))
                .unwrap_or(0) as usize;
            return Ok(self
                .moves(number)?
                .0
                .into_iter()
                .nth(number.wrapping_sub(1))
                .ok_or_else(|| Error::new("the list has no such move"))?);
        }
        let named = line.split_once(':').and_then(|(part, rest)| {
            Some((part.trim().parse::<usize>().ok()?.checked_sub(1)?, rest))
        });
        let words = read::words(named.map_or(&line, |named| named.1));
        let typed = if words.is_empty() || words == ["nothing"] {
            Vec::new()
        } else {
            read::parts(self.solver.game(), &words)?
        };
        let left = self.is_left(self.history.len());
        let budget = self.context.budget();
        let made = match named {
            Some((part, _)) => self
                .solver
                .move_to(&self.parts, left, part, &typed, &budget),
            None => self.solver.move_to_sum(&self.parts, left, &typed, &budget),
        };
        Ok(made.ok_or_else(|| {
            Error::new(format!(
                "no legal move leads from {} to {}",
                sum(&self.parts),
                sum(&typed)
            ))
        })?)
    }

    fn hint(&mut self) -> Result<String, Failure> {
        let answer = self.answer(self.history.len())?;
        let state = [
            "You are winning",
            "You are losing against best play",
            "It is a draw",
        ][answer.outcome as usize];
        let state = answer.score.as_ref().map_or(state.into(), |score| {
            format!("From here you can gain {score} on the computer")
        });
        let advice = answer
            .best_move
            .as_ref()
            .map(|best| format!(": play {}", change(&self.parts, best)))
            .unwrap_or_default();
        Ok(format!("{state}{advice} ({}).", text::basis(answer.basis)))
    }

    /// The turns at which the human let a win, a draw or points slip.
    fn review(&mut self) -> String {
        let mut lines = Vec::new();
        for turn in (0..self.history.len())
            .filter(|&turn| self.is_human(turn))
            .collect::<Vec<_>>()
        {
            let (Ok(before), Ok(after)) = (self.answer(turn), self.answer(turn + 1)) else {
                continue;
            };
            let Turn { parts, made } = &self.history[turn];
            let cost = before
                .score
                .as_ref()
                .zip(after.score.as_ref())
                .map(|(best, theirs)| best.minus(&made.points.minus(theirs)));
            let loss = match (cost, before.outcome) {
                (Some(cost), _) if cost.is_true() => format!("cost {cost} points"),
                (None, outcome) if outcome != after.outcome.reversed() => {
                    format!(
                        "threw away a {}",
                        if outcome == Outcome::First {
                            "won game"
                        } else {
                            "draw"
                        }
                    )
                }
                _ => continue,
            };
            let better = before
                .best_move
                .map(|best| format!("; {} was right", change(parts, &best)))
                .unwrap_or_default();
            lines.push(format!(
                "Review: your move {}, {}, {loss}{better}.",
                turn / 2 + 1,
                change(parts, made)
            ));
        }
        if lines.is_empty() {
            "Review: you threw nothing away.".into()
        } else {
            lines.join("\n")
        }
    }

    fn result(&mut self) -> Result<String, Failure> {
        let turns = self.history.len();
        let gains = self.history.iter().enumerate().map(|(at, turn)| {
            if self.is_human(at) {
                turn.made.points.clone()
            } else {
                Value::Int(0).minus(&turn.made.points)
            }
        });
        let lead = self
            .solver
            .game()
            .rules()
            .scores()
            .then(|| gains.fold(Value::Int(0), |lead, gain| lead.plus(&gain)));
        let for_mover = self.answer(turns)?.outcome;
        let outcome = lead.as_ref().map_or(
            if self.is_human(turns) {
                for_mover
            } else {
                for_mover.reversed()
            },
            Outcome::of_score,
        );
        let lead = lead
            .map(|lead| format!(" Your points less the computer's: {lead}."))
            .unwrap_or_default();
        Ok(format!(
            "{}{lead}",
            ["You win.", "The computer wins.", "It is a draw."][outcome as usize]
        ))
    }

    fn computer_moves(&mut self, fallback: Move) -> Result<String, Failure> {
        let (made, caveat) = match self.answer(self.history.len()) {
            Ok(answer) => (answer.best_move.unwrap_or(fallback), ""),
            Err(Failure::Unknown(_)) => (fallback, " It could not solve this position."),
            Err(failure) => return Err(failure),
        };
        let words = format!("The computer plays {}.{caveat}", change(&self.parts, &made));
        self.make(made);
        Ok(words)
    }
}

pub(super) fn run(arguments: &Play, context: &Context, out: &mut dyn Write) -> Done {
    let (game, words) = context.game(&arguments.words)?;
    let parts = context::sum(&game, words)?.into_parts()?;
    let left_starts = arguments.mover == Side::Left;
    let mut session = Session {
        solver: Solver::new(&game),
        context,
        parts,
        history: Vec::new(),
        left_starts,
        human_starts: !arguments.second,
    };
    let mut editor = std::io::stdin()
        .is_terminal()
        .then(rustyline::DefaultEditor::new)
        .and_then(Result::ok);
    let mut piped = crate::text::Lines::new(std::io::stdin());
    writeln!(out, "{}", game.description())?;
    for (name, value) in game.params() {
        let rows = value
            .as_list()
            .filter(|rows| rows.len() <= 40 && rows.iter().all(|row| row.class() == Class::List));
        writeln!(
            out,
            "{name} = {}",
            rows.map_or(brief(value), |rows| rows
                .iter()
                .enumerate()
                .map(|(at, row)| format!("\n  {at:>2}: {}", brief(row)))
                .collect())
        )?;
    }
    writeln!(out, "{HELP}")?;
    let mut shown = None;
    loop {
        let Some(fallback) = session.moves(1)?.0.pop() else {
            writeln!(
                out,
                "\nThe game is over at {}. {}",
                sum(&session.parts),
                session.result()?
            )?;
            session.draw(out)?;
            break;
        };
        if !session.is_human(session.history.len()) {
            writeln!(out, "{}", session.computer_moves(fallback)?)?;
            continue;
        }
        if shown.replace(session.history.len()) != Some(session.history.len()) {
            writeln!(out, "\nPosition: {}", sum(&session.parts))?;
            session.draw(out)?;
            session.list(10, out)?;
        }
        out.flush()?;
        let line = match &mut editor {
            Some(editor) => editor
                .readline("> ")
                .ok()
                .inspect(|line| editor.add_history_entry(line).map(drop).unwrap_or_default()),
            None => piped
                .next()
                .and_then(Result::ok)
                .map(Result::unwrap_or_default),
        };
        match line.as_deref().map_or("quit", str::trim) {
            "quit" | "q" | "exit" => break,
            "" | "help" | "?" => writeln!(out, "{HELP}")?,
            "moves" => session.list(200, out)?,
            "review" => writeln!(out, "{}", session.review())?,
            "hint" => writeln!(
                out,
                "{}",
                session.hint().unwrap_or_else(|failure| failure.to_string())
            )?,
            "undo" => match session.history.len().checked_sub(2) {
                Some(turn) => session.parts = session.history.split_off(turn).remove(0).parts,
                None => writeln!(out, "There is nothing to undo.")?,
            },
            line => match session.read(line) {
                Ok(made) => session.make(made),
                Err(Failure::Invalid(error)) => writeln!(
                    out,
                    "That is not a move: {}. `#N` picks from the list.",
                    error.summary()
                )?,
                Err(failure) => return Err(failure.into()),
            },
        }
    }
    writeln!(out, "{}", session.review())?;
    Ok(Status::Answered)
}
