//! The moves of a game, as statements.

use super::states::{Arena, State};
use crate::contest::emit::lower::{Coder, Scope, converted};
use crate::contest::emit::node::{Gather, Node};
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::rules::{Cmp, Expr, Field, Op, Part, Rule};

enum Leaf<'a> {
    One(Vec<Node>),
    /// A list of positions.
    Many(&'a Expr),
}

/// One legal move.
pub(in crate::contest::emit) struct Step<'a> {
    leaves: Vec<Leaf<'a>>,
    pub(in crate::contest::emit) points: Node,
    pub(in crate::contest::emit) is_again: bool,
}

type Visit<'a> = &'a mut dyn FnMut(&mut Coder, &Step<'_>, &Scope) -> Coded<Vec<Node>>;
type OfPosition<'a> = &'a mut dyn FnMut(&mut Coder, Vec<Node>, &Scope) -> Coded<Node>;

/// Gets the test that some fields are a position, and those fields.
type InSpread<'a> = &'a mut dyn FnMut(&mut Coder, Node, Vec<Node>, &Scope) -> Coded<Vec<Node>>;
/// Gets the place of a part.
type InPart<'a> = &'a mut dyn FnMut(&mut Coder, Node, &Scope) -> Coded<Vec<Node>>;
/// Gets a move, and the state that it leaves.
type InOption<'a> = &'a mut dyn FnMut(&mut Coder, &Step<'_>, State, &Scope) -> Coded<Vec<Node>>;

impl Step<'_> {
    /// The worth of what the move leaves to the player who makes it, from its worth to the one who moves next.
    pub(in crate::contest::emit) fn for_mover(&self, value: Node) -> Coded<Node> {
        if self.is_again {
            Ok(value)
        } else {
            value.minus()
        }
    }
}

impl Coder {
    /// Whether the numbers in a value are all natural.
    fn is_natural(&mut self, value: &Node, scope: &Scope) -> Coded<Node> {
        if !value.shape.has(&|shape| shape.range().low < 0) {
            return Ok(true.into());
        }
        if value.shape.is_numeric() {
            return value.compare(Cmp::Ge, 0);
        }
        let tests = self.each("x", value.clone(), scope, &mut |this, item, scope| {
            this.is_natural(&item, scope)?.yielded()
        })?;
        Node::gather(Gather::All, tests)
    }

    /// The value as a field holds it, once it is known to be allowed.
    pub(in crate::contest::emit) fn held(field: &Field, value: Node) -> Coded<Node> {
        let shape = value.shape.clone().stored();
        let mut value = converted(value, &shape)?;
        if !field.signed {
            value.shape = value
                .shape
                .mapped(&|range| range.meet(Interval::NATURAL), &|length| length);
        }
        if field.kind.is_bag() {
            value.ordered("sorted")
        } else {
            Ok(value)
        }
    }

    /// Whether these fields are a position, and that position.
    pub(super) fn admitted(
        &mut self,
        fields: Vec<Node>,
        scope: &Scope,
    ) -> Coded<(Node, Vec<Node>)> {
        let game = scope.game.clone();
        let mut holds = Node::from(true);
        let mut held = Vec::new();
        for (field, value) in game.rules().fields.iter().zip(fields) {
            if !field.signed {
                holds = holds.and(self.is_natural(&value, scope)?);
            }
            held.push(Coder::held(field, value)?);
        }
        let mut there = scope.assuming(&holds).at(held.clone());
        for require in game
            .rules()
            .requires
            .iter()
            .flat_map(crate::contest::problem::conjuncts)
        {
            let met = self.condition(&require, &there)?;
            if !there.facts.implies(&met) {
                there.facts.assume(&met);
                holds = holds.and(met);
            }
        }
        Ok((
            holds,
            held.into_iter()
                .map(|field| there.facts.tightened(field))
                .collect(),
        ))
    }

    /// Goes through the positions of a `*LIST`, with the test that each is one.
    fn spread(&mut self, list: &Expr, scope: &Scope, turn: InSpread<'_>) -> Coded<Vec<Node>> {
        let count = scope.game.rules().fields.len();
        self.through(list, None, scope, &mut |this, item, scope| {
            let (holds, fields) = this.admitted(item.unpacked(count)?, scope)?;
            turn(this, holds, fields, scope)
        })
    }

    /// The move of a rule whose variables are set, if its target is a position.
    pub(in crate::contest::emit) fn step(
        &mut self,
        rule: &Rule,
        scope: &Scope,
        visit: Visit<'_>,
    ) -> Coded<Vec<Node>> {
        let mut scope = scope.clone();
        let names = Vec::from_iter(scope.game.fields().map(|name| format!("next_{name}")));
        let mut out = Vec::new();
        let mut all = Node::from(true);
        let mut leaves = Vec::new();
        for part in &rule.parts {
            let fields = match part {
                Part::Fields(exprs) => self.exprs(exprs, &scope)?,
                Part::Tuple(tuple) => {
                    let tuple = self.expr(tuple, &scope)?;
                    self.bind("next", tuple, &mut scope, &mut out)
                        .unpacked(names.len())?
                }
                Part::Spread(list) => {
                    let tests = self.spread(list, &scope, &mut |_, holds, _, _| match holds
                        .is_literal()
                        && scope.facts.implies(&holds)
                    {
                        true => Ok(Vec::new()),
                        false => holds.yielded(),
                    })?;
                    all = all.and(Node::gather(Gather::All, tests)?);
                    leaves.push(Leaf::Many(list));
                    continue;
                }
            };
            let mut named = |(value, name): (Node, &String)| match value.shape.is_numeric()
                && value.size() <= 5
                && !value.is_costly()
            {
                true => value,
                false => self.bind(name, value, &mut scope, &mut out),
            };
            let fields = fields.into_iter().zip(&names).map(&mut named).collect();
            let (holds, fields) = self.admitted(fields, &scope)?;
            all = all.and(holds);
            leaves.push(Leaf::One(fields));
        }
        if all.is_literal() && !scope.facts.implies(&all) {
            return Ok(Vec::new());
        }
        scope.facts.assume(&all);
        let points = rule
            .score
            .as_ref()
            .map(|points| self.expr(points, &scope)?.as_number());
        let step = Step {
            leaves,
            points: points.transpose()?.unwrap_or(0.into()),
            is_again: rule.is_again,
        };
        out.extend(Node::when(all, visit(self, &step, &scope)?, Vec::new()));
        Ok(out)
    }

    /// Every move from the position of a scope.
    pub(in crate::contest::emit) fn moves(
        &mut self,
        rules: &[Rule],
        scope: &Scope,
        visit: Visit<'_>,
    ) -> Coded<Vec<Node>> {
        let mut out = Vec::new();
        for rule in rules {
            out.extend(self.clauses(&rule.clauses, scope, &mut |this, scope| {
                this.step(rule, scope, visit)
            })?);
        }
        Ok(out)
    }

    /// The xor, or the list, of something of each position that a move leaves.
    pub(in crate::contest::emit) fn over_leaves(
        &mut self,
        step: &Step<'_>,
        gather: Gather,
        scope: &Scope,
        of_position: OfPosition<'_>,
    ) -> Coded<Node> {
        let mut all = if gather == Gather::Xor {
            0.into()
        } else {
            Node::tuple(Vec::new())?
        };
        for leaf in &step.leaves {
            let own = match leaf {
                Leaf::One(fields) if gather == Gather::Xor => {
                    of_position(self, fields.clone(), scope)?
                }
                Leaf::One(fields) => Node::tuple(vec![of_position(self, fields.clone(), scope)?])?,
                Leaf::Many(list) => {
                    let items = self.spread(list, scope, &mut |this, holds, fields, scope| {
                        of_position(this, fields, &scope.assuming(&holds))?.yielded()
                    })?;
                    Node::gather(gather, items)?
                }
            };
            all = if gather == Gather::Xor {
                all.apply(Op::Xor, own)?
            } else {
                all.joined(own)?
            };
        }
        Ok(all)
    }

    /// The state that a move leaves. In a whole sum it is made in the part at `place`.
    pub(in crate::contest::emit) fn next(
        &mut self,
        arena: &Arena,
        (parts, place): (&State, &Node),
        step: &Step<'_>,
        scope: &Scope,
    ) -> Coded<State> {
        let fields = match &step.leaves[..] {
            _ if arena.is_whole() => {
                let left = self.over_leaves(step, Gather::List, scope, &mut |_, fields, _| {
                    arena.part(fields)
                })?;
                vec![
                    parts.fields[0]
                        .clone()
                        .dropped(place.clone())?
                        .joined(left)?
                        .ordered("sorted")?,
                ]
            }
            [Leaf::One(fields)] => fields.clone(),
            _ => return Err(Refusal::NoLawOfSums),
        };
        Ok(parts.after(fields, step.is_again))
    }

    /// Writes something for each part of a whole sum, or for the one position.
    pub(super) fn in_each_part(
        &mut self,
        arena: &Arena,
        state: &State,
        scope: &Scope,
        body: InPart<'_>,
    ) -> Coded<Vec<Node>> {
        if !arena.is_whole() {
            return body(self, 0.into(), scope);
        }
        let parts = &state.fields[0];
        self.count(
            "part",
            [0.into(), parts.len()?],
            scope,
            &mut |this, place, scope| {
                let mut scope = scope.clone();
                let mut out = Vec::new();
                let fields = parts.index(place.clone())?.unpacked(arena.fields.len())?;
                let named = fields.into_iter().zip(arena.game.fields());
                let fields = named
                    .map(|(field, name)| this.name(name, field, &mut scope, &mut out))
                    .collect();
                out.extend(this.enter(&mut scope, fields));
                Ok([out, body(this, place, &scope)?].concat())
            },
        )
    }

    /// Every move from a state at which the game has not ended, with the state that it leaves.
    pub(super) fn options(
        &mut self,
        arena: &Arena,
        state: &State,
        scope: &Scope,
        visit: InOption<'_>,
    ) -> Coded<Vec<Node>> {
        self.in_each_part(arena, state, scope, &mut |this, place, scope| {
            let scope = this.running(scope)?;
            this.moves(
                &arena.game.rules().moves,
                &scope,
                &mut |this, step, scope| {
                    let next = this.next(arena, (state, &place), step, scope)?;
                    visit(this, step, next, scope)
                },
            )
        })
    }
}
