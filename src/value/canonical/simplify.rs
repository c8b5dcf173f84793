//! From options to a canonical form: the simplest number that fits, or else no dominated option and no reversible one.

use std::ops::Bound;

use hashbrown::HashMap;

use super::Dyadic;
use super::forms::{Form, Forms, List, SIDES, UpStar, sign};
use super::order::by_stops;
use crate::solver::Player::{self, Left, Right};
use crate::value::Halt;

/// A game that is no number, and whose options are canonical though it may not be.
struct Draft {
    options: [List; 2],
    stops: [Dyadic; 2],
    /// Whether a side likes a form at least as well as the game.
    verdicts: HashMap<(Player, Form), bool>,
}

impl Draft {
    /// Whether a side likes a form at least as well as this game.
    fn yields_to(&mut self, forms: &mut Forms, side: Player, form: Form) -> Result<bool, Halt> {
        let theirs = &forms.node(form).stops;
        let verdict = by_stops(match side {
            Left => [&self.stops, theirs],
            Right => [theirs, &self.stops],
        });
        if let Some(verdict) = verdict.or_else(|| self.verdicts.get(&(side, form)).copied()) {
            return Ok(verdict);
        }
        let verdict = forms.nested(70, |forms| {
            for &option in &self.options[side as usize] {
                if forms.prefers(side, option, form)? {
                    return Ok(false);
                }
            }
            Ok(self.reversal(forms, side, form)?.is_none())
        })?;
        self.verdicts.insert((side, form), verdict);
        Ok(verdict)
    }

    /// The other side's reply in a form that leaves this side no better off than in the game.
    fn reversal(
        &mut self,
        forms: &mut Forms,
        side: Player,
        form: Form,
    ) -> Result<Option<Form>, Halt> {
        for place in forms.places(form, side.other())? {
            let reply = forms.option(place);
            if self.yields_to(forms, side.other(), reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// The options of a side, with each reversible one replaced by what lies beyond its reply.
    fn bypassed(&mut self, forms: &mut Forms, side: Player) -> Result<List, Halt> {
        let mut waiting = self.options[side as usize].clone();
        let mut seen = List::new();
        let mut kept = List::new();
        while let Some(option) = waiting.pop() {
            if seen.contains(&option) {
                continue;
            }
            seen.push(option);
            forms.spend(20 + seen.len() as u64)?;
            match self.reversal(forms, side, option)? {
                Some(reply) => waiting.extend(forms.options(reply, side)?),
                None => kept.push(option),
            }
        }
        if seen.len() == kept.len() {
            return Ok(kept);
        }
        forms.undominated(side, &mut kept)
    }
}

impl Forms {
    /// The value of the game with Left's and Right's options.
    pub(crate) fn of_options(&mut self, [left, right]: [&mut [Form]; 2]) -> Result<Form, Halt> {
        let options = [
            self.undominated(Left, left)?,
            self.undominated(Right, right)?,
        ];
        if let Some(form) = self.known(&options) {
            return Ok(form);
        }
        let bounds = [self.bound(&options, Left)?, self.bound(&options, Right)?];
        if let Some(number) = Dyadic::simplest(bounds[0].as_ref(), bounds[1].as_ref()) {
            return Ok(self.number(number));
        }
        let mut draft = Draft {
            options,
            stops: bounds.map(|bound| match bound {
                Bound::Included(stop) | Bound::Excluded(stop) => stop,
                Bound::Unbounded => unreachable!("with no bound on one side, a number fits"),
            }),
            verdicts: HashMap::new(),
        };
        let options = [draft.bypassed(self, Left)?, draft.bypassed(self, Right)?];
        let [number, _] = draft.stops;
        Ok(match self.up_star_of(&options, &number) {
            Some(up_star) => self.simple(number, up_star),
            None => self.general(options),
        })
    }

    pub(crate) fn of_lists(&mut self, [mut left, mut right]: [List; 2]) -> Result<Form, Halt> {
        self.of_options([&mut left, &mut right])
    }

    /// Those that no other is as good as for the side, in order.
    fn undominated(&mut self, side: Player, options: &mut [Form]) -> Result<List, Halt> {
        options.sort_unstable();
        let mut kept = List::new();
        'options: for repeats in options.chunk_by(Form::eq) {
            let option = repeats[0];
            self.spend(15 + 8 * kept.len() as u64)?;
            for &other in &kept {
                if self.prefers(side, other, option)? {
                    continue 'options;
                }
            }
            for place in (0..kept.len()).rev() {
                if self.prefers(side, option, kept[place])? {
                    kept.remove(place);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// The end of the numbers that the side likes better than each of its options, or that are confused with it.
    fn bound(&mut self, options: &[List; 2], side: Player) -> Result<Bound<Dyadic>, Halt> {
        let options = &options[side as usize];
        let Some(stop) = self.best_stop(options, side).cloned() else {
            return Ok(Bound::Unbounded);
        };
        let number = self.number(stop.clone());
        for &option in options {
            if self.prefers(side, option, number)? {
                return Ok(Bound::Excluded(stop));
            }
        }
        Ok(Bound::Included(stop))
    }

    /// What canonical options add to a number, if they add only ups and a nimber.
    fn up_star_of(&self, options: &[List; 2], number: &Dyadic) -> Option<UpStar> {
        // Options differ from each other, so these are the first nimbers.
        let are_stars = |list: &List| {
            let is_early = |own: UpStar| own.ups == 0 && own.star < list.len() as u64;
            list.iter()
                .all(|&form| self.above(form, number).is_some_and(is_early))
        };
        if options[0].len() == options[1].len() && options.iter().all(are_stars) {
            return Some(UpStar::star(options[0].len() as u64));
        }
        SIDES.into_iter().find_map(|side| {
            let own = &options[side as usize];
            let [reply] = options[side.other() as usize][..] else {
                return None;
            };
            let reply = self.above(reply, number).filter(|_| are_stars(own))?;
            let is_next = match own.len() {
                1 => reply.ups.signum() != -sign(side),
                count => count == 2 && reply == UpStar::NONE,
            };
            let ups = reply
                .ups
                .checked_add(sign(side))
                .filter(|&ups| ups > i64::MIN)?;
            is_next.then_some(UpStar {
                ups,
                star: reply.star ^ 1,
            })
        })
    }
}
