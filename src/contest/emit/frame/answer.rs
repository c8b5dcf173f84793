//! From the position of a case to what its output may read.

use super::{Frame, Stages};
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Gather, Node};
use crate::contest::emit::shape::Shape;
use crate::contest::emit::solve::{Needs, State, Task, Valuer, outcomes};
use crate::contest::emit::{Coded, Refusal};
use crate::contest::input::Spelling;
use crate::pattern::Subject;
use crate::rules::{Cmp, Given, Op, Part, Says};

/// Writes something for a part, from its place and its fields.
pub(super) type OfPart<'a> =
    &'a mut dyn FnMut(&mut Coder, Node, Vec<Node>, &Scope) -> Coded<Vec<Node>>;

impl Frame<'_> {
    /// The fields of a position, from those of the scope and those that a part gives.
    fn position(&self, coder: &mut Coder, own: Vec<Node>, scope: &Scope) -> Coded<Vec<Node>> {
        let problem = self.problem;
        let rules = problem.game.rules();
        let mut given = Vec::from_iter((0..rules.fields.len()).map(|field| {
            problem
                .reading
                .reads(Given::Field(field))
                .then(|| scope.fields[field].clone())
        }));
        for (&field, node) in problem.part_fields.iter().zip(own) {
            given[field] = Some(node);
        }
        let started = match rules.start.as_ref().filter(|_| problem.is_opening()) {
            Some(Part::Fields(exprs)) => coder.exprs(exprs, scope)?,
            Some(Part::Tuple(tuple) | Part::Spread(tuple)) => {
                coder.expr(tuple, scope)?.unpacked(rules.fields.len())?
            }
            None => Vec::new(),
        };
        given
            .iter_mut()
            .zip(started)
            .for_each(|(place, node)| *place = Some(node));
        let mut fields = Vec::new();
        for (field, given) in rules.fields.iter().zip(given) {
            let value = match (given, &field.default) {
                (Some(value), _) => value,
                (None, Some(default)) => coder.expr(default, &scope.at(fields.clone()))?,
                (None, None) => return Err(Refusal::NoSuchValue),
            };
            fields.push(Coder::held(field, value)?);
        }
        Ok(fields)
    }

    /// Goes through the parts of the case, or its one position.
    pub(super) fn each_part(
        &self,
        coder: &mut Coder,
        scope: &Scope,
        of_part: OfPart<'_>,
    ) -> Coded<Vec<Node>> {
        let Some(entry) = self.problem.reading.parts() else {
            return of_part(coder, 0.into(), scope.fields.clone(), scope);
        };
        if let (true, Some(Spelling::Items { count, .. })) =
            (self.streams_parts(), self.problem.spellings.last())
        {
            let ends = [0.into(), coder.expr(count, scope)?];
            return coder.count("i", ends, scope, &mut |this, place, scope| {
                let mut scope = scope.clone();
                let mut out = Vec::new();
                let own = self.read_part(this, &mut scope, &mut out)?;
                let fields = self.position(this, own, &scope)?;
                Ok([out, of_part(this, place, fields, &scope)?].concat())
            });
        }
        let parts = coder.expr(&entry.given.expr(), scope)?;
        coder.count(
            "i",
            [0.into(), parts.len()?],
            scope,
            &mut |this, place, scope| {
                let mut own = parts
                    .index(place.clone())?
                    .unpacked(self.problem.part_fields.len())?;
                for (node, &field) in own.iter_mut().zip(&self.problem.part_fields) {
                    node.shape = node.shape.meet(&Shape::Number(
                        self.bounds.extent(Given::Field(field)).numbers,
                    ));
                }
                let fields = self.position(this, own, scope)?;
                of_part(this, place, fields, scope)
            },
        )
    }

    fn task(&self, coder: &Coder, scope: &Scope) -> Coded<Task> {
        let problem = self.problem;
        let mut shapes = Vec::new();
        self.each_part(&mut coder.clone(), scope, &mut |_, _, fields, _| {
            shapes = fields.into_iter().map(|field| field.shape).collect();
            Ok(Vec::new())
        })?;
        let limits = problem
            .limits
            .iter()
            .filter(|limit| problem.is_of_parts(limit));
        Ok(Task {
            game: problem.game.clone(),
            fields: shapes,
            parts: problem
                .reading
                .parts()
                .map(|entry| self.bounds.extent(entry.given).lengths[0]),
            needs: Needs::of(problem),
            scale: self.scale,
            limits: limits.cloned().collect(),
            has_acyclic_graphs: problem.has_acyclic_graphs(),
        })
    }

    fn over_parts(
        &self,
        coder: &mut Coder,
        gather: Gather,
        scope: &Scope,
        of_part: &dyn Fn(&mut Coder, Vec<Node>) -> Coded<Node>,
    ) -> Coded<Node> {
        if !self.problem.is_sum() {
            let only = of_part(coder, scope.fields.clone())?;
            return if gather == Gather::List {
                Node::tuple(vec![only])
            } else {
                Ok(only)
            };
        }
        let items = self.each_part(coder, scope, &mut |this, _, fields, _| {
            of_part(this, fields)?.yielded()
        })?;
        Node::gather(gather, items)
    }

    /// The state that the case asks about, unless its parts are valued one by one.
    fn state(
        &self,
        coder: &mut Coder,
        valuer: &Valuer,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Coded<State> {
        if valuer.arena.is_whole() {
            let rules = self.problem.game.rules();
            let parts = match self.problem.reading.parts() {
                Some(entry) if rules.fields.len() == 1 && !rules.fields[0].kind.is_bag() => {
                    coder.expr(&entry.given.expr(), scope)?
                }
                _ => self.over_parts(coder, Gather::List, scope, &|_, fields| {
                    valuer.arena.part(fields)
                })?,
            };
            return Ok(State::first(vec![coder.bind("sum", parts, scope, out)]));
        }
        match self.problem.is_sum() && !valuer.adds_up() {
            true => Err(Refusal::NoLawOfSums),
            false => Ok(State::first(scope.fields.clone())),
        }
    }

    /// For tame values it is the Grundy value in misère play.
    fn value(
        &self,
        coder: &mut Coder,
        valuer: &Valuer,
        state: &State,
        scope: &Scope,
    ) -> Coded<Node> {
        let of_part = |this: &mut Coder, fields| valuer.at(this, &State::first(fields));
        match valuer.subject {
            Subject::Tame if valuer.adds_up() => {
                let nimber = self.over_parts(coder, Gather::Xor, scope, &|this, fields| {
                    of_part(this, fields)?.apply(Op::Div, 2)
                })?;
                let swaps = |this: &mut Coder, fields| {
                    of_part(this, fields)?
                        .apply(Op::Mod, 2)?
                        .compare(Cmp::Eq, 1)
                };
                nimber.apply(Op::Xor, self.over_parts(coder, Gather::All, scope, &swaps)?)
            }
            Subject::Tame => Err(Refusal::NoLawOfSums),
            _ if valuer.adds_up() => self.over_parts(coder, Gather::Xor, scope, &of_part),
            _ => valuer.at(coder, state),
        }
    }

    /// Gives `wins` and the rest their meanings.
    fn play(
        &self,
        coder: &mut Coder,
        valuer: &Valuer,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Coded<()> {
        if self.streams_parts() && !(valuer.adds_up() && valuer.subject == Subject::Grundy) {
            return Err(Refusal::MayCycle);
        }
        let state = self.state(coder, valuer, scope, out)?;
        let value = self.value(coder, valuer, &state, scope)?;
        let name = if self.problem.is_sum() && valuer.adds_up() {
            "total"
        } else {
            "value"
        };
        let value = coder.bind(name, value, scope, out);
        let [wins, loses, draws] = outcomes(valuer.subject, &value)?;
        let mut facts = vec![
            (Says::Wins, wins),
            (Says::Loses, loses),
            (Says::Draws, draws.and(valuer.may_draw.into())),
        ];
        match valuer.subject {
            Subject::Grundy => facts.push((Says::Grundy, value.clone())),
            Subject::Score => facts.push((Says::Score, value.clone())),
            _ if self.problem.says(Says::Length) => {
                facts.push((Says::Length, value.abs()?.shifted(-1)))
            }
            _ => {}
        }
        if let Some(total) = valuer.total {
            facts.push((
                Says::Total,
                coder.call(total, valuer.arena.arguments(&state))?,
            ));
        }
        if self.problem.lists_moves() {
            facts.extend(self.winning(coder, (valuer, &state, &value), scope, out)?);
        }
        for (says, node) in facts {
            scope.set_local(self.problem.format().slot(says), node);
        }
        Ok(())
    }

    pub(super) fn answer(
        &self,
        coder: &mut Coder,
        scope: &mut Scope,
        stages: &mut Stages,
    ) -> Coded<()> {
        let out = &mut stages.answer;
        if !self.problem.is_sum() {
            // A law of openings may have no use for a start that cannot be written.
            match self.position(coder, Vec::new(), scope) {
                Ok(fields) => {
                    let named = fields.into_iter().zip(self.problem.game.fields());
                    scope.fields = named
                        .map(|(field, name)| coder.bind(name, field, scope, out))
                        .collect();
                }
                Err(refusal) if self.method.is_some_and(|method| !method.is_of_openings()) => {
                    return Err(refusal);
                }
                Err(_) => {}
            }
        }
        if let Some(method) = self.method {
            let task = self.task(coder, scope)?;
            let valuer = coder.valuer(method, &task)?;
            coder.program.trusts_graphs = valuer.trusts_graphs;
            coder.program.subject = Some(valuer.subject);
            self.play(coder, &valuer, scope, out)?;
            stages.setup.extend(valuer.setup);
        }
        out.extend(self.output(coder, scope)?);
        Ok(())
    }
}
