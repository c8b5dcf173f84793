//! A rule whose targets lie along one line, ready for machine code.

use super::line::Line;
use crate::form::{Positions, Raiser, Term};
use crate::rules::{Clause, Expr, Rule, Rules};

/// A line as expressions to compile. Its bounds already keep the fields from turning negative.
pub(crate) struct Segment {
    /// They also fail wherever the rule does.
    pub(crate) conditions: Vec<Clause>,
    pub(crate) low: Expr,
    pub(crate) high: Expr,
    pub(crate) origin: Vec<Expr>,
    /// From one target to the next.
    pub(crate) direction: Vec<i64>,
}

impl Segment {
    pub(crate) fn of(positions: &Positions, rule: &Rule) -> Option<Segment> {
        let is_loop = |clause: &Clause| matches!(clause, Clause::For(..));
        if !rule.clauses.iter().any(is_loop) {
            return None;
        }
        let [lowered] = &positions.moves(rule, 0).ok()?[..] else {
            return None;
        };
        let line = Line::of(lowered)?;
        let raiser = Raiser::new(positions.game());
        let probes = lowered.hazards.iter().map(|hazard| raiser.probe(hazard));
        let conditions = line
            .conditions
            .iter()
            .map(|own| Some(raiser.condition(own)));
        let conditions = probes.chain(conditions).map(|test| test.map(Clause::If));
        Some(Segment {
            conditions: conditions.collect::<Option<_>>()?,
            low: raiser.term(&Term::greatest(line.lows)),
            high: raiser.term(&Term::least(line.highs)),
            origin: raiser.terms(&line.origin),
            direction: line.direction,
        })
    }

    /// The field that its targets depend on, if there is only one.
    pub(crate) fn only_field(&self, rules: &Rules) -> Option<usize> {
        let is_read = |&axis: &usize| {
            let conditions = self.conditions.iter().map(Clause::expr);
            let mut exprs = conditions
                .chain([&self.low, &self.high])
                .chain(&self.origin);
            exprs.any(|expr| rules.reads_field(expr, axis))
        };
        let mut read = (0..rules.fields.len()).filter(is_read);
        read.next().filter(|_| read.next().is_none())
    }
}
