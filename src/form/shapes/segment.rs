//! Recognises a rule whose targets are evenly spaced along one line.

use crate::form::{Atom, Condition, Domain, Move, Positions, Raiser, Term};
use crate::rules::{Clause, Expr, Rule, Rules};

/// The targets `origin + k × direction`, for each k between the bounds.
pub(super) struct Line {
    /// They do not read k.
    pub(super) conditions: Vec<Condition>,
    pub(super) lows: Vec<Term>,
    pub(super) highs: Vec<Term>,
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
