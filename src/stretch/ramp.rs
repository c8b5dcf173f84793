//! Numbers that rise or fall steadily as the axis moves.

use num_bigint::BigInt;

use crate::rules::Value;

/// No number here is larger, so the sum of a few cannot overflow.
const FAR: i128 = 1 << 100;

/// How far the axis may move each way from where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Room {
    pub(super) below: i128,
    pub(super) above: i128,
}

impl Room {
    pub(super) const NONE: Room = Room { below: 0, above: 0 };
    pub(super) const ANY: Room = Room {
        below: FAR,
        above: FAR,
    };

    pub(super) fn and(self, other: Room) -> Room {
        Room {
            below: self.below.min(other.below),
            above: self.above.min(other.above),
        }
    }
}

/// It is `value + floor((rest + slope × step) / divisor)` once the axis has moved by `step`.
/// An operation gives `None` where its result is too large, or has no such form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ramp {
    pub(super) value: i128,
    slope: i128,
    divisor: i128,
    /// From 0 to below the divisor.
    rest: i128,
}

impl Ramp {
    fn new(value: i128, slope: i128, divisor: i128, rest: i128) -> Option<Ramp> {
        let is_small = |number: &i128| (-FAR..=FAR).contains(number);
        if ![value, slope, divisor].iter().all(is_small) {
            return None;
        }
        let (slope, divisor, rest) = match slope % divisor {
            0 => (slope / divisor, 1, 0),
            _ => (slope, divisor, rest),
        };
        Some(Ramp {
            value,
            slope,
            divisor,
            rest,
        })
    }

    pub(super) fn level(value: i128) -> Option<Ramp> {
        Ramp::new(value, 0, 1, 0)
    }

    /// The axis itself.
    pub(super) fn axis(value: i128) -> Option<Ramp> {
        Ramp::new(value, 1, 1, 0)
    }

    pub(super) fn is_level(self) -> bool {
        self.slope == 0
    }

    /// The level ramp that has its present value.
    pub(super) fn levelled(self) -> Ramp {
        Ramp {
            value: self.value,
            slope: 0,
            divisor: 1,
            rest: 0,
        }
    }

    pub(super) fn negated(self) -> Ramp {
        Ramp {
            value: -self.value,
            slope: -self.slope,
            divisor: self.divisor,
            rest: self.divisor - 1 - self.rest,
        }
    }

    pub(super) fn plus(self, other: Ramp) -> Option<Ramp> {
        let (stepped, straight) = match (self.divisor, other.divisor) {
            (_, 1) => (self, other),
            (1, _) => (other, self),
            _ => return None,
        };
        let added = straight.slope.checked_mul(stepped.divisor)?;
        let slope = stepped.slope.checked_add(added)?;
        let value = self.value + other.value;
        Ramp::new(value, slope, stepped.divisor, stepped.rest)
    }

    pub(super) fn times(self, factor: i128) -> Option<Ramp> {
        match factor {
            1 => Some(self),
            -1 => Some(self.negated()),
            _ if self.divisor > 1 => None,
            _ => {
                let value = self.value.checked_mul(factor)?;
                Ramp::new(value, self.slope.checked_mul(factor)?, 1, 0)
            }
        }
    }

    /// Floor division by a positive number.
    pub(super) fn divided(self, by: i128) -> Option<Ramp> {
        if by <= 0 {
            return None;
        }
        let divisor = self.divisor.checked_mul(by)?;
        let rest = self.value.rem_euclid(by) * self.divisor + self.rest;
        Ramp::new(self.value.div_euclid(by), self.slope, divisor, rest)
    }

    /// Where it stays at or above a bound, as it is now.
    pub(super) fn stays_from(self, bound: i128) -> Room {
        if self.is_level() {
            return Room::ANY;
        }
        let spare = (self.value - bound).saturating_mul(self.divisor);
        let steps = FAR.min(spare.saturating_add(self.rest) / self.slope.abs());
        if self.slope > 0 {
            Room {
                below: steps,
                ..Room::ANY
            }
        } else {
            Room {
                above: steps,
                ..Room::ANY
            }
        }
    }

    /// Where it stays at or below a bound, as it is now.
    pub(super) fn stays_up_to(self, bound: i128) -> Room {
        self.negated().stays_from(-bound)
    }

    /// Where it keeps its value.
    pub(super) fn stays(self) -> Room {
        self.stays_from(self.value)
            .and(self.stays_up_to(self.value))
    }

    /// Where it stays at or below another, as it is now.
    pub(super) fn stays_under(self, other: Ramp) -> Room {
        match other.plus(self.negated()) {
            Some(gap) => gap.stays_from(0),
            None => {
                let middle = self.value.midpoint(other.value);
                self.stays_up_to(middle).and(other.stays_from(middle))
            }
        }
    }
}

pub(super) fn to_value(number: i128) -> Value {
    i64::try_from(number).map_or_else(|_| BigInt::from(number).into(), Value::Int)
}
