//! The statements that read an input.

use super::Frame;
use crate::contest::bounds::{Extent, UNLIMITED};
use crate::contest::emit::facts::Linear;
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Gather, Head, Node};
use crate::contest::emit::program::MAIN;
use crate::contest::emit::shape::Shape;
use crate::contest::emit::{Coded, Form, Refusal};
use crate::contest::input::Spelling;
use crate::contest::interval::Interval;
use crate::rules::{Expr, Given, Says};

/// What a length with no limit is taken to stay within.
pub(in crate::contest::emit) const LONGEST: i128 = 1_000_000;

const EDGE: &str = "push adj[u], v\nif not is_directed:\n    push adj[v], u";

/// The lengths that a program is written for.
pub(in crate::contest::emit) fn assumed_length(extent: &Extent, depth: usize) -> Interval {
    let length = extent.lengths[depth.min(1)];
    if length.high >= UNLIMITED {
        Interval::new(length.low, LONGEST)
    } else {
        length
    }
}

/// Reads one value, whose parts lie inside some extents: one for each field of a tuple, or one in all.
fn value(
    coder: &mut Coder,
    spelling: &Spelling,
    (extents, depth): (&[Extent], usize),
    scope: &Scope,
) -> Coded<Node> {
    let length = assumed_length(&extents[0], depth);
    let (count, place, item) = match spelling {
        Spelling::Number => return Ok(Head::Read.of([], Shape::Number(extents[0].numbers))),
        Spelling::Word(_) => return Ok(Head::Read.of([], Shape::Text(length))),
        Spelling::Graph { .. } => return Err(Refusal::GraphArgument),
        Spelling::Tuple(items) => {
            let member = |(field, item): (usize, &Spelling)| {
                value(
                    coder,
                    item,
                    (&extents[field.min(extents.len() - 1)..][..1], depth),
                    scope,
                )
            };
            return Node::tuple(items.iter().enumerate().map(member).collect::<Coded<_>>()?);
        }
        Spelling::Counted(item) => (Head::Read.of([], Shape::Number(length)), None, item),
        Spelling::Items { count, place, item } => (coder.expr(count, scope)?, *place, item),
    };
    let items = coder.count("i", [0.into(), count], scope, &mut |this, number, scope| {
        let mut scope = scope.clone();
        place
            .into_iter()
            .for_each(|slot| scope.set_local(slot, number.clone()));
        value(this, item, (extents, depth + 1), &scope)?.yielded()
    })?;
    let mut list = Node::gather(Gather::List, items)?;
    if depth > 0 || extents.len() == 1 {
        list.shape = list.shape.with_length(list.shape.length().meet(length));
    }
    Ok(list)
}

impl Frame<'_> {
    fn extents(&self, given: Given) -> Vec<Extent> {
        let own = self.bounds.extent(given);
        let of_field = |&field: &usize| {
            let mut extent = self.bounds.extent(Given::Field(field));
            extent.lengths = [own.lengths[0], extent.lengths[0]];
            extent
        };
        match given {
            Given::Parts(_) => self.problem.part_fields.iter().map(of_field).collect(),
            _ => own.by_column(),
        }
    }

    /// Whether each part is valued as it is read, and then forgotten.
    pub(super) fn streams_parts(&self) -> bool {
        let problem = self.problem;
        let last = problem.entry(problem.spellings.len() - 1).given;
        self.may_stream
            && matches!(last, Given::Parts(_))
            && problem.reading.entries.len() > 1
            && *self.form == Form::Program
            && self
                .method
                .is_some_and(|method| method.gives_grundy(&problem.game))
            && !problem.lists_moves()
            && !problem.says(Says::Length)
            && !problem.output.has(&mut |kind| last.is_named_by(kind))
    }

    fn give(&self, coder: &mut Coder, given: Given, node: Node, scope: &mut Scope) {
        match given {
            Given::Param(index) => coder.params[index] = Some(node),
            Given::Field(index) => scope.fields[index] = node,
            Given::New(slot) | Given::Parts(slot) => scope.set_local(slot, node),
        }
    }

    /// Reads the fields of one part, each into a variable.
    pub(super) fn read_part(
        &self,
        coder: &mut Coder,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Coded<Vec<Node>> {
        let at = self.problem.spellings.len() - 1;
        let Spelling::Items { item, .. } = &self.problem.spellings[at] else {
            return Err(Refusal::NoSuchValue);
        };
        let spellings = match &**item {
            Spelling::Tuple(items) => &items[..],
            only => std::slice::from_ref(only),
        };
        let extents = self.extents(self.problem.entry(at).given);
        let mut nodes = Vec::new();
        for ((spelling, extent), &field) in
            spellings.iter().zip(extents).zip(&self.problem.part_fields)
        {
            let read = value(coder, spelling, (&[extent], 1), scope)?;
            nodes.push(coder.name(
                &self.problem.game.rules().fields[field].name,
                read,
                scope,
                out,
            ));
        }
        Ok(nodes)
    }

    fn graph(
        &self,
        coder: &mut Coder,
        name: &str,
        [vertices, edges]: [&Expr; 2],
        (first, is_directed): (i64, bool),
        scope: &Scope,
    ) -> Coded<(Node, Vec<Node>)> {
        let [vertices, edges] = [coder.expr(vertices, scope)?, coder.expr(edges, scope)?];
        let vertex = Interval::new(0, vertices.range().high - 1);
        let row = Shape::list(
            Shape::Number(vertex),
            edges.range().times(Interval::new(0, 2)),
        );
        let rows = coder.count("i", [0.into(), vertices], scope, &mut |_, _, _| {
            Head::Empty.of([], row.clone()).yielded()
        })?;
        let rows = Node::gather(Gather::List, rows)?;
        let var = coder.program.changing(name, rows.shape.clone());
        coder
            .program
            .graphs
            .push((var, edges.range().high as f64 * 2.0 / vertex.count()));
        let graph = coder.program.node(var);
        let reading = coder.count("i", [0.into(), edges], scope, &mut |this, _, scope| {
            let mut scope =
                scope.with([("adj", graph.clone()), ("is_directed", is_directed.into())]);
            let mut out = Vec::new();
            for end in ["u", "v"] {
                let read = Head::Read.of([], Shape::Number(vertex.shifted(first.into())));
                let node = this.name(end, read, &mut scope, &mut out);
                scope.set(end, node.shifted((-first).into()));
            }
            Ok([out, this.sketch(EDGE, &mut scope)?].concat())
        })?;
        Ok((
            graph,
            [vec![Head::Let(var).statement([rows])], reading].concat(),
        ))
    }

    /// Reads one entry, and gives its name a meaning.
    pub(super) fn read(&self, coder: &mut Coder, at: usize, scope: &mut Scope) -> Coded<Vec<Node>> {
        let entry = self.problem.entry(at);
        let mut out = Vec::new();
        let node = match &self.problem.spellings[at] {
            Spelling::Graph {
                vertices,
                edges,
                first,
                is_directed,
            } => {
                let graph;
                (graph, out) = self.graph(
                    coder,
                    &entry.name,
                    [vertices, edges],
                    (*first, *is_directed),
                    scope,
                )?;
                graph
            }
            spelling => {
                let read = value(coder, spelling, (&self.extents(entry.given), 0), scope)?;
                let node = coder.name(&entry.name, read, scope, &mut out);
                if let Spelling::Items { count, .. } | Spelling::Word(Some(count)) = spelling {
                    let count = coder.expr(count, scope)?;
                    scope
                        .facts
                        .equate(&Linear::measure(&node), &Linear::of(&count));
                }
                node
            }
        };
        self.give(coder, entry.given, node, scope);
        Ok(out)
    }

    /// The entry whose length this one is.
    fn measured_by(&self, given: Given) -> Option<usize> {
        let is_it = |spelling: &Spelling| match spelling {
            Spelling::Items { count, .. } | Spelling::Word(Some(count)) => {
                given.is_named_by(&count.kind)
            }
            _ => false,
        };
        self.problem.spellings.iter().position(is_it)
    }

    /// Makes the entries the arguments of the first function, apart from the lengths of lists.
    pub(super) fn arguments(&self, coder: &mut Coder, scope: &mut Scope) -> Coded<Vec<Node>> {
        let mut lets = Vec::new();
        for at in 0..self.problem.spellings.len() {
            if matches!(self.problem.spellings[at], Spelling::Graph { .. }) {
                return Err(Refusal::GraphArgument);
            }
            lets.extend(self.read(coder, at, scope)?);
        }
        let var = |at: usize| lets[at].head.binds()[0];
        let mut out = Vec::new();
        for (at, entry) in self.problem.entries().enumerate() {
            match self.measured_by(entry.given) {
                Some(list) => {
                    out.push(Head::Let(var(at)).statement([coder.program.node(var(list)).len()?]))
                }
                None => {
                    // Other functions may read the entry, so it is not the argument itself.
                    let argument = coder
                        .program
                        .fixed(&entry.name, lets[at].operands[0].shape.clone());
                    coder.program.functions[MAIN].arguments.push(argument);
                    out.insert(
                        0,
                        Head::Let(var(at)).statement([coder.program.node(argument)]),
                    );
                }
            }
        }
        Ok(out)
    }
}
