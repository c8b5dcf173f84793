//! Thermographs, cooling, heating and atomic weight, each by its definition on a canonical form.

use std::cmp::Ordering;
use std::rc::Rc;

use hashbrown::HashMap;

use super::forms::{Form, Forms, List, SIDES, UpStar};
use super::{Dyadic, Thermograph};
use crate::solver::Player::{self, Left, Right};
use crate::value::Halt;

/// The thermographs that have been worked out in one store.
#[derive(Default)]
pub(crate) struct Thermographs(HashMap<Form, Rc<Thermograph>>);

impl Thermographs {
    pub(crate) fn of(&mut self, forms: &mut Forms, form: Form) -> Result<Rc<Thermograph>, Halt> {
        if let Some(known) = self.0.get(&form) {
            return Ok(Rc::clone(known));
        }
        let graph = Rc::new(if forms.stop(form, Left) == forms.stop(form, Right) {
            Thermograph::mast(forms.stop(form, Left))
        } else {
            let options = forms.mapped(form, &mut |forms, option, _| {
                forms.spend(1000)?;
                self.of(forms, option).map(|_| option)
            })?;
            let graphs = |list: List| list.iter().map(|own| &*self.0[own]).collect();
            Thermograph::of_options(options.map(graphs))
        });
        self.0.insert(form, Rc::clone(&graph));
        Ok(graph)
    }
}

/// The value of a form where an operator need not go into its options.
type Base<'a> = &'a mut dyn FnMut(&mut Forms, Form) -> Result<Option<Form>, Halt>;

impl Forms {
    /// Gives Left's options a bonus and Right's its negative, at every depth down to the base.
    fn with_bonus(
        &mut self,
        form: Form,
        bonus: Form,
        base: Base<'_>,
        known: &mut HashMap<Form, Form>,
    ) -> Result<Form, Halt> {
        if let Some(&result) = known.get(&form) {
            return Ok(result);
        }
        if let Some(result) = base(self, form)? {
            return Ok(result);
        }
        let options = self.mapped(form, &mut |forms, option, side| {
            let changed = forms.with_bonus(option, bonus, base, known)?;
            forms.in_favour(changed, side, bonus)
        })?;
        let result = self.of_lists(options)?;
        known.insert(form, result);
        Ok(result)
    }

    fn in_favour(&mut self, form: Form, side: Player, bonus: Form) -> Result<Form, Halt> {
        match side {
            Left => self.sum(form, bonus),
            Right => self.difference(form, bonus),
        }
    }

    /// Each move is taxed, until the game is frozen at its mean. The tax is at least 0.
    pub(super) fn cooled(&mut self, form: Form, tax: &Dyadic) -> Result<Form, Halt> {
        let mut graphs = Thermographs::default();
        let mut frozen = |forms: &mut Forms, form: Form| {
            let graph = graphs.of(forms, form)?;
            let is_frozen = graph.top() < *tax || forms.as_number(form).is_some();
            Ok(is_frozen.then(|| forms.number(graph.mean())))
        };
        let bonus = self.number(-tax);
        self.with_bonus(form, bonus, &mut frozen, &mut HashMap::new())
    }

    /// Each move that is not in a number earns a game.
    pub(super) fn heated(&mut self, form: Form, bonus: Form) -> Result<Form, Halt> {
        let mut number = |forms: &mut Forms, form: Form| Ok(forms.as_number(form).map(|_| form));
        self.with_bonus(form, bonus, &mut number, &mut HashMap::new())
    }

    /// About how many ups a game is worth. `None` unless it is all small: both players can move wherever one can.
    pub(super) fn atomic_weight(
        &mut self,
        form: Form,
        known: &mut HashMap<Form, Form>,
    ) -> Result<Option<Form>, Halt> {
        let node = self.node(form);
        if node.stops != [Dyadic::ZERO; 2] {
            return Ok(None);
        }
        if let Some(UpStar { ups, .. }) = node.up_star {
            return Ok(Some(self.number(ups.into())));
        }
        if let Some(&weight) = known.get(&form) {
            return Ok(Some(weight));
        }
        let cost = self.number((-2).into());
        let mut options = [List::new(), List::new()];
        for side in SIDES {
            for option in self.options(form, side)? {
                let Some(own) = self.nested(50, |forms| forms.atomic_weight(option, known))? else {
                    return Ok(None);
                };
                options[side as usize].push(self.in_favour(own, side, cost)?);
            }
        }
        let mut weight = self.of_lists(options.clone())?;
        if self
            .as_number(weight)
            .is_some_and(|own| own.exponent() == 0)
        {
            let remote = self.simple(Dyadic::ZERO, UpStar::star(self.node(form).remote));
            weight = match self.compare(form, remote)? {
                Some(Ordering::Greater) => self.furthest_integer(&options[1], Left)?,
                Some(Ordering::Less) => self.furthest_integer(&options[0], Right)?,
                _ => Form::ZERO,
            };
        }
        known.insert(form, weight);
        Ok(Some(weight))
    }

    /// The best integer for a side that the other side likes better than each of its own options, or finds confused with it.
    fn furthest_integer(&mut self, replies: &[Form], side: Player) -> Result<Form, Halt> {
        let stop = self
            .best_stop(replies, side.other())
            .cloned()
            .unwrap_or(Dyadic::ZERO);
        let step = Dyadic::from(super::forms::sign(side));
        let floor = Dyadic::from(stop.floor());
        let mut integer = &(&floor + &step) + &step;
        'integers: loop {
            integer = &integer - &step;
            let form = self.number(integer.clone());
            for &reply in replies {
                if self.prefers(side, form, reply)? {
                    continue 'integers;
                }
            }
            return Ok(form);
        }
    }
}
