//! A rule whose targets lie along one line, ready for machine code.

use super::line::Line;
use crate::form::{Atom, Facts, Move, Positions, Raiser, Term};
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
    /// `None` unless the points of its moves have this form.
    pub(crate) gain: Option<Gain>,
}

/// Points that are the sum of one part that reads the position, and one that reads one field of the target.
pub(crate) struct Gain {
    pub(crate) of_position: Expr,
    pub(crate) field: usize,
    pub(crate) of_target: Expr,
}

/// The term without what the facts show that no minimum, maximum or choice picks.
fn settled(term: &Term, known: &Facts) -> Term {
    term.replace(&|atom| {
        let (terms, sign) = match atom {
            Atom::Min(terms) => (terms, 1),
            Atom::Max(terms) => (terms, -1),
            Atom::Choice(test, [yes, _]) if known.imply(test) => return Some(settled(yes, known)),
            Atom::Choice(test, [_, no]) if known.imply(&test.not()) => {
                return Some(settled(no, known));
            }
            _ => return None,
        };
        let beats = |own: &Term, other: &Term| known.is_natural(&(other - own).times(&sign.into()));
        let mut kept: Vec<&Term> = Vec::new();
        for own in terms {
            if !kept.iter().any(|other| beats(other, own)) {
                kept.retain(|other| !beats(own, other));
                kept.push(own);
            }
        }
        let kept = kept.into_iter().map(|own| settled(own, known)).collect();
        Some(match atom {
            Atom::Min(_) => Term::least(kept),
            _ => Term::greatest(kept),
        })
    })
}

impl Gain {
    fn of(positions: &Positions, lowered: &Move, line: &Line) -> Option<Gain> {
        let raiser = Raiser::new(positions.game());
        let own = Atom::Variable(0);
        let known = positions.facts.with(lowered.guard.iter().cloned());
        let score = lowered.score.clone().unwrap_or(Term::number(0));
        let score = settled(&score, &known);
        let mut steps = line.direction.iter().enumerate();
        steps.find_map(|(field, &step)| {
            (step.abs() == 1).then_some(())?;
            // The variable now stands for that field of the target.
            let turn = (&Term::from(own.clone()) - &line.origin[field]).times(&step.into());
            let score = score.substitute(&own, &turn);
            let of_target = score.filter(|monomial| Term::product(monomial).reads(&own));
            let is_apart = !of_target.has(&mut |atom| matches!(atom, Atom::Field(_) | Atom::Left));
            is_apart.then(|| Gain {
                of_position: raiser.term(&(&score - &of_target)),
                field,
                of_target: raiser.term(&of_target.substitute(&own, &Atom::Field(field).into())),
            })
        })
    }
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
        let scores = positions.game().rules().scores();
        Some(Segment {
            gain: scores
                .then(|| Gain::of(positions, lowered, &line))
                .flatten(),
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
