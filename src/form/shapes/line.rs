//! Recognises a rule whose targets are evenly spaced along one line.

use crate::form::{Atom, Condition, Domain, Move, Term};

/// The targets `origin + k × direction`, for each k between the bounds.
pub(super) struct Line {
    /// They do not read k.
    pub(super) conditions: Vec<Condition>,
    pub(super) lows: Vec<Term>,
    pub(super) highs: Vec<Term>,
    #[cfg_attr(not(feature = "jit"), expect(dead_code))]
    pub(super) origin: Vec<Term>,
    pub(super) direction: Vec<i64>,
}

impl Line {
    /// It leaves the move's hazards to the caller.
    pub(super) fn of(lowered: &Move) -> Option<Line> {
        if lowered.variables != [Domain::Integers] {
            return None;
        }
        let mut origin = Vec::new();
        let mut direction = Vec::new();
        for field in lowered.target()? {
            let (slope, start) = field.linear_in(&Atom::Variable(0))?;
            let step = i64::try_from(slope).ok()?;
            direction.push((step.unsigned_abs() <= 1 << 10).then_some(step)?);
            origin.push(start);
        }
        let bounds = lowered.bounds(0);
        let is_line = bounds.others.is_empty()
            && bounds.ends().is_some()
            && direction.iter().any(|&step| step != 0);
        is_line.then(|| Line {
            conditions: lowered.conditions_at(None).cloned().collect(),
            lows: bounds.lows,
            highs: bounds.highs,
            origin,
            direction,
        })
    }
}
