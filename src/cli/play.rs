//! `sprague play`.

use std::io::{IsTerminal, Write};

use super::arguments::{Play, Side};
use super::context::{self, Context};
use super::{Done, Status, Trouble};
use crate::api::typed_move;
use crate::budget::MILLION;
use crate::exact::{Outcome, Turn};
use crate::message::say;
use crate::render::board;
use crate::render::text::{self, Aside, change, sum};
use crate::rules::{Class, Fault, Position, Value, brief};
use crate::solver::{Answer, Failure, Move, Question, Solver};

const OUTLOOK_FUEL: u64 = 200 * MILLION;

struct Played {
    /// Whose turn it was.
    turn: Turn,
    parts: Vec<Position>,
    made: Move,
}

struct Session<'a> {
    solver: Solver,
    context: &'a Context,
    parts: Vec<Position>,
    turn: Turn,
    history: Vec<Played>,
    is_human_left: bool,
}

impl Session<'_> {
    /// An earlier turn, or the present one.
    fn turn(&self, number: usize) -> Turn {
        self.history
            .get(number)
            .map_or(self.turn, |played| played.turn)
    }

    fn is_human(&self, number: usize) -> bool {
        self.turn(number).left == self.is_human_left
    }

    /// The answer at an earlier turn, or at the present one.
    fn answer(&mut self, turn: usize) -> Result<Answer, Failure> {
        let parts = self
            .history
            .get(turn)
            .map_or(&self.parts, |turn| &turn.parts);
        let turn = self.turn(turn);
        let question = Question {
            wants_move: true,
            ..Question::of(parts, turn.left)
        };
        let answer = self
            .solver
            .answer_at(question, turn, &self.context.budget());
        self.context.settle();
        answer
    }

    fn moves(&self, most: usize) -> Result<(Vec<Move>, bool), Failure> {
        self.solver
            .first_moves(&self.parts, self.turn.left, most, &self.context.budget())
            .map_err(Fault::into_failure)
    }

    fn make(&mut self, made: Move) {
        let next = made.apply(&self.parts);
        let turn = self.turn.next(made.is_again);
        self.history.push(Played {
            turn: std::mem::replace(&mut self.turn, turn),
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
            writeln!(out, "  {}", say!("more-moves"))?;
        }
        Ok(())
    }

    /// The move that a line of input names.
    fn read(&self, line: &str) -> Result<Move, Failure> {
        let budget = self.context.budget();
        typed_move(&self.solver, &self.parts, self.turn.left, line, &budget)
    }

    fn hint(&mut self) -> Result<String, Failure> {
        let answer = self.answer(self.history.len())?;
        let mut hint = match (&answer.score, answer.outcome) {
            (Some(score), _) => say!("you-can-gain", score),
            (None, Outcome::First) => say!("you-are-winning"),
            (None, Outcome::Second) => say!("you-are-losing"),
            (None, Outcome::Draw) => say!("it-is-drawn"),
        };
        if let Some(best) = &answer.best_move {
            hint = say!(
                "hint-with-move",
                state = hint,
                change = change(&self.parts, best)
            );
        }
        let outlook = self.outlook(&answer).map(|own| format!(" {own}"));
        let basis = text::basis(answer.basis);
        Ok(say!("hint-with-basis", hint, basis) + &outlook.unwrap_or_default())
    }

    /// The points that each player is still to gain, or the length of the game, if that is soon found.
    fn outlook(&mut self, answer: &Answer) -> Option<Aside> {
        let budget = self.context.budget().with_fuel(OUTLOOK_FUEL);
        let left = self.turn.left;
        let Some(score) = &answer.score else {
            let length = self.solver.length(&self.parts, left, &budget).ok()??;
            return Some(Aside::Lasts { length });
        };
        let total = self
            .solver
            .own_total(&self.parts, left, answer, &budget)
            .ok()?;
        let theirs = total.minus(score);
        Some(Aside::OwnPoints { total, theirs })
    }

    /// Goes back to the human's last move.
    fn undo(&mut self) -> Option<()> {
        let number = (0..self.history.len()).rfind(|&number| self.is_human(number))?;
        let played = self.history.split_off(number).remove(0);
        self.parts = played.parts;
        self.turn = played.turn;
        Some(())
    }

    /// The turns at which the human let a win, a draw or points slip.
    fn review(&mut self) -> String {
        let mut lines = Vec::new();
        let turns = Vec::from_iter((0..self.history.len()).filter(|&turn| self.is_human(turn)));
        for (number, turn) in (1..).zip(turns) {
            let next = self.turn(turn + 1);
            let (Ok(before), Ok(after)) = (self.answer(turn), self.answer(turn + 1)) else {
                continue;
            };
            let Played { parts, made, .. } = &self.history[turn];
            let cost = before
                .score
                .as_ref()
                .zip(after.score.as_ref())
                .map(|(best, theirs)| {
                    best.minus(&made.points.plus(&next.lead_of_last_mover(theirs)))
                });
            let mut loss = match (cost, before.outcome) {
                (Some(cost), _) if cost.is_true() => say!("cost-points", cost),
                (None, outcome) if outcome == next.for_last_mover(after.outcome) => continue,
                (None, Outcome::First) => say!("threw-away-win"),
                (None, _) => say!("threw-away-draw"),
                _ => continue,
            };
            if let Some(best) = &before.best_move {
                loss = say!("better-move", loss, change = change(parts, best));
            }
            lines.push(say!(
                "review-line",
                number,
                change = change(parts, made),
                loss
            ));
        }
        if lines.is_empty() {
            say!("review-clean")
        } else {
            lines.join("\n")
        }
    }

    /// The points that one player's moves have gained.
    fn points(&self, left: bool) -> Value {
        let own = self.history.iter().filter(|own| own.turn.left == left);
        own.fold(Value::Int(0), |sum, own| sum.plus(&own.made.points))
    }

    fn result(&mut self) -> Result<String, Failure> {
        let budget = self.context.budget();
        let (for_mover, payoff) = self.solver.result(&self.parts, self.turn, &budget)?;
        let words = |outcome| match outcome {
            Outcome::First => say!("you-win"),
            Outcome::Second => say!("computer-wins"),
            Outcome::Draw => say!("game-drawn"),
        };
        if !self.solver.game().rules().scores() {
            return Ok(match self.is_human(self.history.len()) {
                true => words(for_mover),
                false => words(for_mover.reversed()),
            });
        }
        let lefts = self.points(true).plus(&payoff);
        let rights = self.points(false);
        let (yours, theirs) = match self.is_human_left {
            true => (lefts, rights),
            false => (rights, lefts),
        };
        let outcome = words(Outcome::of_score(&yours.minus(&theirs)));
        Ok(format!("{outcome} {}", say!("final-points", yours, theirs)))
    }

    fn computer_moves(&mut self, fallback: Move) -> Result<String, Failure> {
        let (made, is_solved) = match self.answer(self.history.len()) {
            Ok(answer) => (answer.best_move.unwrap_or(fallback), true),
            Err(Failure::Unknown(_)) => (fallback, false),
            Err(failure) => return Err(failure),
        };
        let change = change(&self.parts, &made);
        let words = match is_solved {
            true => say!("computer-plays", change),
            false => say!("computer-plays-blind", change),
        };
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
        turn: Turn::first(left_starts),
        history: Vec::new(),
        is_human_left: left_starts != arguments.second,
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
    writeln!(out, "{}", say!("play-help"))?;
    let mut shown = None;
    loop {
        let Some(fallback) = session.moves(1)?.0.pop() else {
            let result = session.result()?;
            writeln!(
                out,
                "\n{}",
                say!("game-over", sum = sum(&session.parts), result)
            )?;
            session.draw(out)?;
            break;
        };
        if !session.is_human(session.history.len()) {
            writeln!(out, "{}", session.computer_moves(fallback)?)?;
            continue;
        }
        if shown.replace(session.history.len()) != Some(session.history.len()) {
            writeln!(out, "\n{}", say!("position-now", sum = sum(&session.parts)))?;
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
            "quit" | "q" | "exit" | "退出" => break,
            "" | "help" | "?" | "帮助" => writeln!(out, "{}", say!("play-help"))?,
            "moves" | "列出走法" => session.list(200, out)?,
            "review" | "复盘" => writeln!(out, "{}", session.review())?,
            "hint" | "提示" => writeln!(
                out,
                "{}",
                session.hint().unwrap_or_else(|failure| failure.to_string())
            )?,
            "undo" | "悔棋" => match session.undo() {
                Some(()) => {}
                None => writeln!(out, "{}", say!("nothing-to-undo"))?,
            },
            line => match session.read(line) {
                Ok(made) => session.make(made),
                Err(Failure::Invalid(error)) => {
                    writeln!(out, "{}", say!("not-a-move", cause = error.summary()))?
                }
                Err(failure) => return Err(failure.into()),
            },
        }
    }
    writeln!(out, "{}", session.review())?;
    Ok(Status::Answered)
}
