//! Sets of tuples with named tracks, closed under the connectives and quantifiers of logic.

use std::sync::Arc;

use super::{Dfa, Limits, Numeration, Unbuilt, Var};

/// The solutions of a formula. The automaton is minimal, blind to padding, and accepts only valid digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Relation {
    /// One for each track, in ascending order.
    pub(super) vars: Vec<Var>,
    pub(super) dfa: Arc<Dfa>,
}

impl Relation {
    pub(super) fn new(vars: Vec<Var>, dfa: Dfa) -> Relation {
        Relation {
            vars,
            dfa: Arc::new(dfa),
        }
    }

    pub(super) fn truth(numeration: Numeration, holds: bool) -> Relation {
        Relation::new(
            Vec::new(),
            Dfa::from_table(numeration, 0, vec![0], vec![holds.into()]),
        )
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.dfa.dead_state() == Some(0)
    }

    /// The automaton with one track for each of `vars`, which must be ascending and hold all of its own.
    pub(crate) fn automaton(&self, vars: &[Var], limits: &Limits) -> Result<Arc<Dfa>, Unbuilt> {
        Ok(self
            .and(
                &Relation::everything(self.dfa.numeration(), vars, limits)?,
                limits,
            )?
            .dfa)
    }

    /// Feeds the tracks of `dfa` from `arguments`, which may come in any order and repeat.
    pub(super) fn apply(
        dfa: &Arc<Dfa>,
        arguments: &[Var],
        limits: &Limits,
    ) -> Result<Relation, Unbuilt> {
        if arguments.is_sorted_by(|a, b| a < b) {
            return Ok(Relation {
                vars: arguments.to_vec(),
                dfa: Arc::clone(dfa),
            });
        }
        let vars = union(arguments, &[]);
        let letters = narrowing(dfa.numeration(), &vars, arguments)?;
        let step = |&state: &u32, letter: usize| dfa.row(state)[letters[letter]];
        let moved = Dfa::explore(dfa.numeration(), vars.len(), limits, 0, step, |&state| {
            dfa.output(state)
        })?;
        Ok(Relation::new(vars, moved))
    }

    /// Every tuple: the words whose digits are valid on each track.
    fn everything(
        numeration: Numeration,
        vars: &[Var],
        limits: &Limits,
    ) -> Result<Relation, Unbuilt> {
        let tracks_where = |letter: usize, test: &dyn Fn(usize) -> bool| {
            (0..vars.len())
                .filter(|&track| test(numeration.digit(letter, track)))
                .map(|track| 1 << track)
                .sum()
        };
        let masks: Vec<(u32, u32)> = (0..Limits::letters(numeration, vars.len())?)
            .map(|letter| {
                (
                    tracks_where(letter, &|d| d != 0),
                    tracks_where(letter, &|d| numeration.forces_zero(d)),
                )
            })
            .collect();
        let step = |forced: &Option<u32>, letter: usize| {
            let (nonzero, forcing) = masks[letter];
            forced
                .filter(|forced| forced & nonzero == 0)
                .map(|_| forcing)
        };
        let accepts = |forced: &Option<u32>| {
            forced
                .is_some_and(|f| f == 0 || numeration.may_end_forcing())
                .into()
        };
        Ok(Relation::new(
            vars.to_vec(),
            Dfa::explore(numeration, vars.len(), limits, Some(0), step, accepts)?,
        ))
    }

    /// Drops the words that spell no tuple.
    pub(super) fn valid(self, limits: &Limits) -> Result<Relation, Unbuilt> {
        if self.dfa.numeration().is_base() {
            return Ok(self);
        }
        self.and(
            &Relation::everything(self.dfa.numeration(), &self.vars, limits)?,
            limits,
        )
    }

    pub(super) fn not(&self, limits: &Limits) -> Result<Relation, Unbuilt> {
        Relation::new(
            self.vars.clone(),
            self.dfa.map_outputs(|accepts| 1 - accepts),
        )
        .valid(limits)
    }

    pub(crate) fn and(&self, other: &Relation, limits: &Limits) -> Result<Relation, Unbuilt> {
        let dead = (self.dfa.dead_state(), other.dfa.dead_state());
        let step = |a, b| (Some(a) != dead.0 && Some(b) != dead.1).then_some((a, b));
        self.product(other, limits, step, |a, b| a & b)
    }

    pub(super) fn or(&self, other: &Relation, limits: &Limits) -> Result<Relation, Unbuilt> {
        let either = self.product(other, limits, |a, b| Some((a, b)), |a, b| a | b)?;
        if self.vars == other.vars {
            Ok(either)
        } else {
            either.valid(limits)
        }
    }

    /// Runs both automata side by side. `alive` gives `None` for a pair of states that can never accept.
    fn product(
        &self,
        other: &Relation,
        limits: &Limits,
        alive: impl Fn(u32, u32) -> Option<(u32, u32)>,
        accepts: impl Fn(u32, u32) -> u32,
    ) -> Result<Relation, Unbuilt> {
        let numeration = self.dfa.numeration();
        let vars = union(&self.vars, &other.vars);
        let mine = narrowing(numeration, &vars, &self.vars)?;
        let theirs = narrowing(numeration, &vars, &other.vars)?;
        let step = |pair: &Option<(u32, u32)>, letter: usize| {
            pair.and_then(|(a, b)| {
                alive(
                    self.dfa.row(a)[mine[letter]],
                    other.dfa.row(b)[theirs[letter]],
                )
            })
        };
        let output = |pair: &Option<(u32, u32)>| {
            pair.map_or(0, |(a, b)| accepts(self.dfa.output(a), other.dfa.output(b)))
        };
        let dfa = Dfa::explore(numeration, vars.len(), limits, alive(0, 0), step, output)?;
        Ok(Relation::new(vars, dfa))
    }

    /// Projects a track away by the subset construction. The hidden number may be longer than all the others.
    pub(super) fn exists(&self, var: Var, limits: &Limits) -> Result<Relation, Unbuilt> {
        let Ok(track) = self.vars.binary_search(&var) else {
            return Ok(self.clone());
        };
        let dfa = &*self.dfa;
        let dead = self.dfa.dead_state();
        let radix = dfa.numeration().radix();
        let unit = dfa.numeration().radix().pow(track as u32);
        let mut seen = vec![false; dfa.states()];
        let mut step = |states: &Vec<u32>, letter: usize| {
            if letter == 0 {
                let reads = states.len() * dfa.letters();
                limits.budget.count(5 * reads as u64);
            }
            let lowest = letter % unit + letter / unit * unit * radix;
            let mut reached = Vec::new();
            for &state in states {
                for &to in dfa.row(state)[lowest..].iter().step_by(unit).take(radix) {
                    if Some(to) != dead && !std::mem::replace(&mut seen[to as usize], true) {
                        reached.push(to);
                    }
                }
            }
            reached.iter().for_each(|&to| seen[to as usize] = false);
            reached.sort_unstable();
            reached
        };
        let mut start = vec![0];
        // Zeros lead from the start back to it, so this set only grows.
        while !dfa.numeration().is_low_first() && step(&start, 0).len() > start.len() {
            limits.budget.check()?;
            start = step(&start, 0);
        }
        let accepts = |states: &Vec<u32>| states.iter().any(|&state| dfa.output(state) == 1).into();
        let mut projected = Dfa::explore(
            dfa.numeration(),
            dfa.tracks() - 1,
            limits,
            start,
            step,
            accepts,
        )?;
        if dfa.numeration().is_low_first() {
            projected = projected.blinded(limits)?;
        }
        Ok(Relation::new(
            self.vars
                .iter()
                .copied()
                .filter(|&other| other != var)
                .collect(),
            projected,
        ))
    }
}

impl Dfa {
    /// Makes a set of any table of zeros and ones: minimal, blind to padding, and with valid digits only.
    pub(crate) fn into_set(self, limits: &Limits) -> Result<Arc<Dfa>, Unbuilt> {
        let vars = (0..self.tracks() as u32).map(Var).collect();
        Ok(Relation::new(vars, self.blinded(limits)?)
            .valid(limits)?
            .dfa)
    }
}

fn union(some: &[Var], others: &[Var]) -> Vec<Var> {
    let mut vars = [some, others].concat();
    vars.sort_unstable();
    vars.dedup();
    vars
}

/// For each letter over the tracks `wide`, the letter that the tracks `narrow` see.
fn narrowing(numeration: Numeration, wide: &[Var], narrow: &[Var]) -> Result<Vec<usize>, Unbuilt> {
    let radix = numeration.radix();
    let mut letters = Vec::with_capacity(Limits::letters(numeration, wide.len())?);
    letters.push(0);
    for var in wide {
        let tracks = narrow.iter().enumerate().filter(|(_, other)| *other == var);
        let unit: usize = tracks.map(|(track, _)| radix.pow(track as u32)).sum();
        letters = (0..radix)
            .flat_map(|digit| letters.iter().map(move |letter| letter + digit * unit))
            .collect();
    }
    Ok(letters)
}
