//! Which of two games is better for Left.

use std::cmp::Ordering;

use super::forms::{Form, Forms, UpStar};
use crate::solver::Player::{self, Left, Right};
use crate::value::Halt;

/// Whether one game is at most another, if their stops settle that.
#[inline]
pub(super) fn by_stops([own, other]: [&[super::Dyadic; 2]; 2]) -> Option<bool> {
    if own[0] > other[0] || own[1] > other[1] {
        return Some(false);
    }
    (own[0] < other[1]).then_some(true)
}

impl Forms {
    #[inline]
    pub(crate) fn is_at_most(&mut self, one: Form, other: Form) -> Result<bool, Halt> {
        if one == other {
            return Ok(true);
        }
        let nodes = [self.node(one), self.node(other)];
        if let Some(verdict) = by_stops(nodes.map(|node| &node.stops)) {
            return Ok(verdict);
        }
        if let [Some(own), Some(other)] = nodes.map(|node| node.up_star) {
            let gain = UpStar {
                ups: other.ups.saturating_sub(own.ups),
                star: other.star ^ own.star,
            };
            return Ok(gain.is_at_least_zero());
        }
        let [one, other] = [self.beside(one, other), self.beside(other, one)];
        self.by_play(one, other)
    }

    /// A form that compares with another as this one does. A remote nimber gives way to the least.
    fn beside(&mut self, form: Form, other: Form) -> Form {
        let remote = self.node(other).remote;
        match self.node(form).up_star {
            Some(UpStar { ups: 0, star }) if star > remote => {
                self.simple(self.stop(form, Left).clone(), UpStar::star(remote))
            }
            _ => form,
        }
    }

    /// Right has no winning move in the difference.
    fn by_play(&mut self, one: Form, other: Form) -> Result<bool, Halt> {
        if let Some(&verdict) = self.orders.get(&(one, other)) {
            self.spend(20)?;
            return Ok(verdict);
        }
        let verdict = self.nested(90, |forms| {
            for place in forms.places(one, Left)? {
                if forms.is_at_most(other, forms.option(place))? {
                    return Ok(false);
                }
            }
            for place in forms.places(other, Right)? {
                if forms.is_at_most(forms.option(place), one)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.orders.insert((one, other), verdict);
        Ok(verdict)
    }

    /// Whether a side likes the first at least as well as the second.
    #[inline]
    pub(crate) fn prefers(&mut self, side: Player, one: Form, other: Form) -> Result<bool, Halt> {
        match side {
            Left => self.is_at_most(other, one),
            Right => self.is_at_most(one, other),
        }
    }

    /// `None` if they are confused: whoever starts in their difference wins.
    pub(crate) fn compare(&mut self, one: Form, other: Form) -> Result<Option<Ordering>, Halt> {
        Ok(if one == other {
            Some(Ordering::Equal)
        } else if self.is_at_most(one, other)? {
            Some(Ordering::Less)
        } else {
            self.is_at_most(other, one)?.then_some(Ordering::Greater)
        })
    }
}
