//! A sum of positions of different games.

use super::{Addends, Play, Stores, Valuation, Way, failure};
use crate::budget::Budget;
use crate::message::say;
use crate::rules::{Error, Game, Position};
use crate::solver::{Answer, Failure, Means, Player, Solver};
use crate::value::misere::Genus;

/// A sum of positions of different games. Either all are in normal play, or all are impartial and misère.
///
/// ```
/// use sprague::{Budget, Game, Mixed, Player};
///
/// let [nim, kayles] = [Game::named("nim")?, Game::named("kayles")?];
/// let heaps = vec![nim.position([3])?];
/// let pins = vec![kayles.position([4])?];
/// let mut sum = Mixed::new(vec![(nim, heaps), (kayles, pins)])?;
/// assert_eq!(sum.value(&Budget::default())?.value.to_string(), "*2");
/// assert_eq!(sum.solve(Player::Left, &Budget::default())?.best_move.unwrap().part, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mixed {
    solvers: Vec<Solver>,
    /// Each with the place of its solver.
    parts: Vec<(usize, Position)>,
    play: Play,
    stores: Stores,
}

impl std::fmt::Debug for Mixed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list()
            .entries(self.parts().map(|(game, part)| (&game.source().name, part)))
            .finish()
    }
}

fn play_of(game: &Game) -> Result<Play, Error> {
    Play::of(game).map_err(|error| error.help(say!("mixed-needs-values")))
}

impl Mixed {
    /// Some games, each with its parts. A move counts the parts through all of them.
    pub fn new(groups: Vec<(Game, Vec<Position>)>) -> Result<Mixed, Failure> {
        let first = groups.first().map(|(game, _)| game.clone());
        let mut sum = Mixed {
            solvers: Vec::new(),
            parts: Vec::new(),
            play: first.as_ref().map_or(Ok(Play::Normal), play_of)?,
            stores: Stores::default(),
        };
        for (game, parts) in groups {
            if play_of(&game)? != sum.play {
                let mut names =
                    [first.as_ref().unwrap_or(&game), &game].map(|own| &own.source().name);
                names.rotate_left(usize::from(sum.play == Play::Normal));
                return Err(
                    Error::new(say!("mixed-plays", misere = names[0], normal = names[1])).into(),
                );
            }
            let solver = Solver::new(&game);
            solver.check_parts(&parts)?;
            sum.parts
                .extend(parts.into_iter().map(|part| (sum.solvers.len(), part)));
            sum.solvers.push(solver);
        }
        Ok(sum)
    }

    /// Each part, with its game.
    pub fn parts(&self) -> impl Iterator<Item = (&Game, &Position)> {
        self.parts
            .iter()
            .map(|(game, part)| (self.solvers[*game].game(), part))
    }

    pub(crate) fn play(&self) -> Play {
        self.play
    }

    /// Limits the methods that value its parts from now on.
    pub fn set_means(&mut self, means: Means) {
        self.solvers
            .iter_mut()
            .for_each(|solver| solver.set_means(means));
    }

    fn addends(&mut self) -> Addends<'_> {
        Addends {
            solvers: &mut self.solvers,
            parts: self
                .parts
                .iter()
                .map(|(game, part)| (*game, part))
                .collect(),
            stores: &mut self.stores,
        }
    }

    /// Who wins, and with which move.
    pub fn solve(&mut self, mover: Player, budget: &Budget) -> Result<Answer, Failure> {
        let answer = match self.play {
            Play::Normal => self.addends().answer(mover, Way::Either, budget),
            Play::Misere => self.addends().misere_answer(budget),
        };
        let mut answer = answer.map_err(failure)?;
        answer.pattern = answer.sentence.as_ref().map(ToString::to_string);
        if self.parts().all(|(game, _)| game.rules().has_grundy()) {
            let star = answer.value.take().and_then(|value| value.as_nimber());
            answer.grundy = star.map(Into::into);
        }
        Ok(answer)
    }

    /// Like [`Solver::value`].
    pub fn value(&mut self, budget: &Budget) -> Result<Valuation, Failure> {
        self.play.require(Play::Normal)?;
        self.addends().value(Way::Either, budget).map_err(failure)
    }

    /// Like [`Solver::genus`].
    pub fn genus(&mut self, budget: &Budget) -> Result<Genus, Failure> {
        self.play.require(Play::Misere)?;
        self.addends().genus(budget).map_err(failure)
    }
}
