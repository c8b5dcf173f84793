//! Loops, and the comprehensions that are made of them.

use super::{Author, Coder, Scope, converted};
use crate::contest::emit::facts::Linear;
use crate::contest::emit::node::{Gather, Head, Node, Var};
use crate::contest::emit::shape::{COUNT, Shape};
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::rules::{Binder, Builtin, Clause, Expr, Kind, Op};

/// Writes what stands inside some loops.
type Body<'a> = &'a mut dyn FnMut(&mut Coder, &Scope) -> Coded<Vec<Node>>;
/// Likewise for each item of a list.
type Turn<'a> = &'a mut dyn FnMut(&mut Coder, Node, &Scope) -> Coded<Vec<Node>>;

/// How often a statement may yield, and what.
fn yields(statement: &Node) -> Option<(Interval, Shape)> {
    let operands = &statement.operands;
    let (turns, inner) = match statement.head {
        Head::Yield => return Some((Interval::point(1), operands[0].shape.clone())),
        Head::For(_) => (operands[0].shape.length(), &operands[1..]),
        Head::When => (Interval::new(0, 1), &operands[1..]),
        Head::Block => (Interval::point(1), &operands[..]),
        _ => return Some((Interval::point(0), Shape::Nothing)),
    };
    let add = |(count, shape): (Interval, Shape), own: &Node| {
        let (more, other) = yields(own)?;
        Some((count.plus(more), shape.join(&other)?))
    };
    let (count, shape) = inner
        .iter()
        .try_fold((Interval::point(0), Shape::Nothing), add)?;
    Some((count.times(turns), shape))
}

impl Node {
    pub(in crate::contest::emit) fn yielded(self) -> Coded<Vec<Node>> {
        Ok(vec![Head::Yield.statement([self])])
    }

    /// The comprehension of these statements, which yield in one place.
    pub(in crate::contest::emit) fn gather(gather: Gather, statements: Vec<Node>) -> Coded<Node> {
        let mut block = Node::block(statements);
        let (count, item) = yields(&block).ok_or(Refusal::MixedTypes)?;
        let stored = if matches!(gather, Gather::Any | Gather::All) {
            Shape::Truth
        } else {
            item.stored()
        };
        let mut result = Ok(());
        block.each_yield(&mut |item| match converted(item.clone(), &stored) {
            Ok(own) => *item = own,
            Err(refusal) => result = Err(refusal),
        });
        let range = stored.range();
        let shape = match gather {
            Gather::List => Shape::list(stored, count),
            Gather::Join => stored.with_length(stored.length().times(count)),
            Gather::Any | Gather::All => Shape::Truth,
            Gather::Min | Gather::Max if !stored.is_numeric() => {
                let name = if gather == Gather::Min {
                    "least"
                } else {
                    "greatest"
                };
                return Ok(Node::helper(
                    name,
                    [Node::gather(Gather::List, block.operands)?],
                    stored,
                ));
            }
            _ if !stored.is_numeric() => return Err(Refusal::MixedTypes),
            Gather::Sum => Shape::Number(range.times(count.with(0))),
            Gather::Xor => Shape::Number(range.spread()),
            Gather::Min | Gather::Max => Shape::Number(range),
        };
        result?;
        Ok(match (gather, block.operands.is_empty()) {
            (Gather::Any | Gather::All, true) => (gather == Gather::All).into(),
            (Gather::List | Gather::Join, true) => Head::Empty.of([], shape),
            (_, true) => 0.into(),
            _ => Head::Gather(gather).of([block], shape),
        })
    }

    /// Changes what the statements of one comprehension yield.
    fn each_yield(&mut self, change: &mut dyn FnMut(&mut Node)) {
        match self.head {
            Head::Yield => change(&mut self.operands[0]),
            Head::Block | Head::For(_) | Head::When => self
                .operands
                .iter_mut()
                .for_each(|own| own.each_yield(change)),
            _ => {}
        }
    }

    /// Whether a comprehension surely yields something.
    pub(in crate::contest::emit) fn surely_yields(&self) -> bool {
        yields(&self.operands[0]).is_some_and(|(count, _)| count.low > 0)
    }
}

/// The name for a loop's variable at this place of a pair.
fn name_of(binder: Option<&Binder>, place: Option<usize>, otherwise: &'static str) -> String {
    match (binder, place) {
        (Some(Binder::One { name, .. }), None) => name.clone(),
        (Some(Binder::Many(binders, _)), Some(place)) => {
            name_of(binders.get(place), None, otherwise)
        }
        _ => otherwise.to_owned(),
    }
}

impl Coder {
    /// A loop from `first` to just before `end`.
    pub(in crate::contest::emit) fn count(
        &mut self,
        name: &str,
        [first, end]: [Node; 2],
        scope: &Scope,
        turn: Turn<'_>,
    ) -> Coded<Vec<Node>> {
        let [first, end] = [first.as_number()?, end.as_number()?];
        let range = Interval::new(first.range().low, end.range().shifted(-1).high);
        let var = self.program.fixed(name, Shape::Number(range));
        let node = self.program.node(var);
        let mut inner = scope.clone();
        inner
            .facts
            .at_most(&Linear::of(&first), &Linear::of(&node), 0);
        inner
            .facts
            .at_most(&Linear::of(&node), &Linear::of(&end), 1);
        let turns = scope
            .facts
            .tightened(end.apply(Op::Sub, first.clone())?)
            .range();
        let shape = Shape::List(node.shape.clone().into(), turns.max(Interval::point(0)));
        let body = turn(self, node, &inner)?;
        Ok(Coder::looped(
            vec![var],
            Head::Range.of([first, end], shape),
            body,
        ))
    }

    fn looped(vars: Vec<Var>, source: Node, body: Vec<Node>) -> Vec<Node> {
        let is_needed = !body.is_empty();
        Vec::from_iter(is_needed.then(|| Head::For(vars).statement([source, Node::block(body)])))
    }

    /// A loop through the items of a list or a string.
    pub(in crate::contest::emit) fn each(
        &mut self,
        name: &str,
        list: Node,
        scope: &Scope,
        turn: Turn<'_>,
    ) -> Coded<Vec<Node>> {
        let mut list = list.sequence()?;
        match list.head {
            Head::Empty => return Ok(Vec::new()),
            Head::List if list.operands.len() == 1 => {
                return turn(self, list.operands.remove(0), scope);
            }
            Head::If if list.operands[2].head == Head::Empty => {
                let [holds, then, _] = list.into_operands();
                let holds = if scope.facts.has_assumed(&holds) {
                    true.into()
                } else {
                    holds
                };
                let body = self.each(name, then, &scope.assuming(&holds), turn)?;
                return Ok(Node::when(holds, body, Vec::new()));
            }
            _ => {}
        }
        let list = self.constant("choices", list);
        let var = self.program.fixed(name, list.shape.item());
        let body = turn(self, self.program.node(var), scope)?;
        Ok(Coder::looped(vec![var], list, body))
    }

    fn side_by_side(
        &mut self,
        head: Head,
        lists: Vec<Node>,
        binder: Option<&Binder>,
        scope: &Scope,
        turn: Turn<'_>,
    ) -> Coded<Vec<Node>> {
        let lists = lists
            .into_iter()
            .map(Node::sequence)
            .collect::<Coded<Vec<_>>>()?;
        let length = lists.iter().fold(Interval::point(COUNT.high), |all, list| {
            all.min(list.shape.length())
        });
        let mut shapes = Vec::from_iter(lists.iter().map(|list| list.shape.item()));
        if head == Head::Enumerate {
            shapes.insert(0, Shape::Number(Interval::new(0, length.high - 1)));
        }
        let variable = |(place, shape): (usize, Shape)| {
            self.program
                .fixed(&name_of(binder, Some(place), "x"), shape)
        };
        let vars = Vec::from_iter(shapes.into_iter().enumerate().map(variable));
        let nodes = Vec::from_iter(vars.iter().map(|&var| self.program.node(var)));
        let mut inner = scope.clone();
        if head == Head::Enumerate {
            inner
                .facts
                .at_most(&Linear::of(&nodes[0]), &Linear::measure(&lists[0]), 1);
        }
        let item = if matches!(binder, Some(Binder::Many(..))) {
            Node::record(nodes)
        } else {
            Node::tuple(nodes)?
        };
        let body = turn(self, item, &inner)?;
        Ok(Coder::looped(
            vars,
            head.of(lists, Shape::list(Shape::Nothing, length)),
            body,
        ))
    }

    /// A loop through what an expression gives. Ranges and the like are not built.
    pub(in crate::contest::emit) fn through(
        &mut self,
        list: &Expr,
        binder: Option<&Binder>,
        scope: &Scope,
        turn: Turn<'_>,
    ) -> Coded<Vec<Node>> {
        let name = name_of(binder, None, "x");
        if let Some([low, high]) = crate::form::range_ends(list) {
            let ends = [
                self.expr(&low, scope)?,
                self.expr(&high, scope)?.as_number()?.shifted(1),
            ];
            return self.count(&name, ends, scope, turn);
        }
        let called = match &list.kind {
            Kind::Call(builtin, arguments) => Some((*builtin, &arguments[..])),
            Kind::Name(name, Some(arguments)) => {
                Builtin::named(name).map(|builtin| (builtin, &arguments[..]))
            }
            _ => None,
        };
        match (called, &list.kind) {
            (Some((Builtin::Indices, [list])), _) => {
                let ends = [0.into(), self.expr(list, scope)?.len()?];
                self.count(&name, ends, scope, turn)
            }
            (Some((Builtin::Enumerate, [list, from @ ..])), _) => {
                let list = self.expr(list, scope)?;
                let from = self.exprs(from, scope)?.pop();
                self.side_by_side(
                    Head::Enumerate,
                    vec![list],
                    binder,
                    scope,
                    &mut |this, pair, scope| match &from {
                        Some(from) => turn(
                            this,
                            Node::tuple(vec![
                                pair.index(0)?.apply(Op::Add, from.clone())?,
                                pair.index(1)?,
                            ])?,
                            scope,
                        ),
                        None => turn(this, pair, scope),
                    },
                )
            }
            (Some((Builtin::Zip, lists @ [_, _, ..])), _) => {
                let lists = self.exprs(lists, scope)?;
                self.side_by_side(Head::Zip, lists, binder, scope, turn)
            }
            (Some((Builtin::Cells, [board])), _) => {
                let board = self.expr(board, scope)?;
                self.count(
                    &name_of(binder, Some(0), "r"),
                    [0.into(), board.len()?],
                    scope,
                    &mut |this, row, scope| {
                        let ends = [0.into(), board.index(row.clone())?.len()?];
                        this.count(
                            &name_of(binder, Some(1), "c"),
                            ends,
                            scope,
                            &mut |this, column, scope| {
                                turn(this, Node::tuple(vec![row.clone(), column])?, scope)
                            },
                        )
                    },
                )
            }
            (Some((Builtin::Zip, _)), _) => Err(Refusal::about("zip")),
            (_, Kind::Each { item, clauses, .. }) => {
                self.clauses(clauses, scope, &mut |this, inner| {
                    let item = this.expr(item, inner)?;
                    // The variables of the comprehension end with it.
                    let scope = Scope {
                        facts: inner.facts.clone(),
                        ..scope.clone()
                    };
                    turn(this, item, &scope)
                })
            }
            _ => {
                let list = self.expr(list, scope)?;
                self.each(&name, list, scope, turn)
            }
        }
    }

    pub(super) fn unpack(
        &mut self,
        binder: &Binder,
        mut value: Node,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Coded<()> {
        match binder {
            Binder::One { name, slot, .. } => {
                let node = self.bind(name, value, scope, out);
                match scope.author {
                    Author::Rules => scope.set_local(*slot, node),
                    Author::Sketch => scope.set(name, node),
                }
            }
            Binder::Many(binders, _) => {
                if !matches!(value.head, Head::List | Head::Record) {
                    value = self.bind("tuple", value, scope, out);
                }
                for (place, binder) in (0..).zip(binders) {
                    self.unpack(binder, value.index(place)?, scope, out)?;
                }
            }
        }
        Ok(())
    }

    /// Notes what a limit of the form `all(… for … in param)` says of the variables of a loop through that param.
    fn assume_promises(&mut self, binder: &Binder, list: &Expr, scope: &mut Scope) {
        for limit in self.limits.clone() {
            if let Kind::Call(Builtin::All, arguments) = &limit.kind
                && let Kind::Each { item, clauses, .. } = &arguments[0].kind
                && let [Clause::For(theirs, own)] = &clauses[..]
                && matches!((&own.kind, &list.kind), (Kind::Param(own), Kind::Param(other)) if own == other)
                && theirs.slots().len() == binder.slots().len()
            {
                let mut there = scope.clone();
                for ((slot, _), (ours, _)) in theirs.slots().into_iter().zip(binder.slots()) {
                    self.expr(&Kind::Local(ours).into(), scope)
                        .into_iter()
                        .for_each(|node| there.set_local(slot, node));
                }
                self.condition(item, &there)
                    .iter()
                    .for_each(|holds| scope.facts.assume(holds));
            }
        }
    }

    pub(in crate::contest::emit) fn clauses(
        &mut self,
        clauses: &[Clause],
        scope: &Scope,
        body: Body<'_>,
    ) -> Coded<Vec<Node>> {
        let Some((first, rest)) = clauses.split_first() else {
            return body(self, scope);
        };
        let mut bound = |this: &mut Coder, binder: &Binder, value: Node, scope: &Scope| {
            let mut scope = scope.clone();
            let mut out = Vec::new();
            this.unpack(binder, value, &mut scope, &mut out)?;
            if matches!(first, Clause::For(..)) {
                this.assume_promises(binder, first.expr(), &mut scope);
            }
            let inner = this.clauses(rest, &scope, body)?;
            Ok(if inner.is_empty() {
                inner
            } else {
                [out, inner].concat()
            })
        };
        match first {
            Clause::For(binder, list) => {
                self.through(list, Some(binder), scope, &mut |this, item, scope| {
                    bound(this, binder, item, scope)
                })
            }
            Clause::Let(binder, value) => {
                let value = self.expr(value, scope)?;
                bound(self, binder, value, scope)
            }
            Clause::If(condition) => {
                let holds = self.condition(condition, scope)?;
                if holds.head == Head::Truth(false) {
                    return Ok(Vec::new());
                }
                let inner = self.clauses(rest, &scope.assuming(&holds), body)?;
                Ok(Node::when(holds, inner, Vec::new()))
            }
        }
    }

    /// The items of a list, made into one value.
    pub(in crate::contest::emit) fn gathered(
        &mut self,
        gather: Gather,
        list: &Expr,
        scope: &Scope,
    ) -> Coded<Node> {
        let is_test = matches!(gather, Gather::Any | Gather::All);
        let statements = match &list.kind {
            Kind::Each { item, clauses, .. } if is_test => {
                self.clauses(clauses, scope, &mut |this, scope| {
                    let holds = this.condition(item, scope)?;
                    match gather == Gather::All
                        && scope.facts.implies(&holds)
                        && scope.author == Author::Rules
                    {
                        true => Ok(Vec::new()),
                        false => holds.yielded(),
                    }
                })?
            }
            _ => self.through(list, None, scope, &mut |_, item, _| {
                if is_test {
                    item.truth()?.yielded()
                } else {
                    item.yielded()
                }
            })?,
        };
        Node::gather(gather, statements)
    }
}
