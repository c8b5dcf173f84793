//! For the languages that have no comprehensions, and that read by statements.

use crate::contest::emit::node::{Gather, Head, Node, Var};
use crate::contest::emit::program::{MAIN, Program};
use crate::contest::emit::shape::{COUNT, Shape};
use crate::contest::emit::{Coded, Language};
use crate::contest::interval::Interval;
use crate::rules::{Cmp, Op};

/// An item that a loop reads no more often than this gets no variable.
const INLINED_USES: usize = 3;

impl Node {
    /// For a variable that holds it.
    pub(super) fn suggested_name(&self) -> &'static str {
        match self.head {
            Head::Gather(Gather::Sum | Gather::Xor) => "total",
            Head::Gather(Gather::Min) => "low",
            Head::Gather(Gather::Max) => "high",
            Head::Gather(Gather::Any) => "some",
            Head::Gather(Gather::All) => "each",
            _ if matches!(self.shape, Shape::List(..)) => "items",
            _ => "x",
        }
    }

    /// The loops among its statements, or those of its own comprehension.
    fn loops(&self) -> usize {
        match self.head {
            Head::For(_) => 1 + self.operands[1].loops(),
            Head::Block | Head::When | Head::While | Head::Gather(_) => {
                let inner = self
                    .operands
                    .iter()
                    .filter(|own| self.head == Head::Block || own.head == Head::Block);
                inner.map(Node::loops).sum()
            }
            _ => 0,
        }
    }

    /// Puts statements in place of the `Yield` of one comprehension.
    fn instead_of_yield(&mut self, keep: &dyn Fn(Node) -> Vec<Node>) {
        match self.head {
            Head::Block
                if let Some(last) = self.operands.pop_if(|last| last.head == Head::Yield) =>
            {
                self.operands
                    .extend(keep(last.into_operands::<1>()[0].clone()));
            }
            Head::Block | Head::For(_) | Head::When => self
                .operands
                .iter_mut()
                .for_each(|own| own.instead_of_yield(keep)),
            _ => {}
        }
    }
}

/// What a comprehension starts from.
fn seed(gather: Gather, shape: &Shape) -> Node {
    let endless = Head::Endless.of([], Shape::Number(COUNT));
    match gather {
        Gather::Any | Gather::All => (gather == Gather::All).into(),
        Gather::Min => endless,
        Gather::Max if shape.range().low < 0 => {
            Head::Arithmetic(Op::Sub).of([0.into(), endless], shape.clone())
        }
        Gather::Max | Gather::Sum | Gather::Xor => 0.into(),
        Gather::List | Gather::Join => Head::Empty.of([], shape.clone()),
    }
}

/// Adds an item to what has been gathered.
fn gathering(gather: Gather, all: &Node, item: Node) -> Vec<Node> {
    let assign = |value: Node| Head::Assign.statement([all.clone(), value]);
    let with = |head: Head| assign(head.of([all.clone(), item.clone()], all.shape.clone()));
    let decided = |truth: bool| vec![assign(truth.into()), Head::Break.statement([])];
    vec![match gather {
        Gather::Any => return Node::when(item, decided(true), Vec::new()),
        Gather::All => return Node::when(item.negated(), decided(false), Vec::new()),
        Gather::List => Head::Push.statement([all.clone(), item]),
        Gather::Join => with(Head::Helper("joined")),
        Gather::Sum => with(Head::Arithmetic(Op::Add)),
        Gather::Xor => with(Head::Arithmetic(Op::Xor)),
        Gather::Min => with(Head::Helper("min")),
        Gather::Max => with(Head::Helper("max")),
    }]
}

struct Flattener<'a> {
    program: &'a mut Program,
    language: Language,
    /// The variables of the function at hand.
    locals: Vec<Var>,
}

impl Flattener<'_> {
    fn variable(&mut self, name: &str, shape: Shape) -> Var {
        let var = self.program.fixed(name, shape);
        self.locals.push(var);
        var
    }

    fn named(&mut self, name: &str, value: Node, out: &mut Vec<Node>) -> Node {
        let var = self.variable(name, value.shape.clone());
        self.statement(Head::Let(var).statement([value]), out);
        self.program.node(var)
    }

    /// A function of its own keeps a comprehension from running too early, and can leave all its loops at once.
    fn lifted(&mut self, gather: Gather, mut node: Node) -> Node {
        let mut outer = node.free();
        outer.retain(|var| self.locals.contains(var));
        let arguments = Vec::from_iter(outer.iter().map(|&var| self.program.node(var)));
        let mut inner = Vec::new();
        for (&var, argument) in outer.iter().zip(&arguments) {
            let name = self.program.variables[var.id].name.clone();
            inner.push(self.program.fixed(&name, argument.shape.clone()));
            node.replace(var, &self.program.node(inner[inner.len() - 1]));
        }
        let function = self.program.declare(
            &format!("find_{}", node.suggested_name()),
            inner,
            node.shape.clone(),
        );
        let shape = node.shape.clone();
        let body = match gather {
            Gather::Any | Gather::All => {
                let sought = gather == Gather::Any;
                let [mut block] = node.into_operands();
                block.instead_of_yield(&|item| {
                    Node::when(
                        if sought { item } else { item.negated() },
                        Node::from(sought).returned(),
                        Vec::new(),
                    )
                });
                [block.operands, Node::from(!sought).returned()].concat()
            }
            _ => node.returned(),
        };
        self.program.functions[function].body = Node::block(body);
        self.program.flatten_function(function, self.language);
        Head::Call(function).of(arguments, shape)
    }

    fn needs_function(gather: Gather, node: &Node) -> bool {
        matches!(gather, Gather::Any | Gather::All) && node.loops() > 1
    }

    /// Moves the comprehensions and the reads of an expression into statements before it.
    fn extract(&mut self, node: &mut Node, is_sure: bool, out: &mut Vec<Node>) {
        match node.head {
            Head::Gather(gather)
                if Self::needs_function(gather, node) || !is_sure && !node.is_safe() =>
            {
                *node = self.lifted(gather, node.clone())
            }
            Head::Gather(_) | Head::Read => {
                *node = self.named(node.suggested_name(), node.clone(), out)
            }
            _ => {
                let is_lazy = matches!(node.head, Head::And | Head::Or | Head::If);
                for (place, operand) in node.operands.iter_mut().enumerate() {
                    self.extract(operand, is_sure && !(is_lazy && place > 0), out);
                }
            }
        }
    }

    /// In C++ a list of a known length is made first, and read in place.
    fn sized(&mut self, var: Var, block: &Node) -> Option<Vec<Node>> {
        let [only] = &block.operands[..] else {
            return None;
        };
        let (Head::For(vars), [range, body]) = (&only.head, &only.operands[..]) else {
            return None;
        };
        let [
            Node {
                head: Head::Yield,
                operands: item,
                ..
            },
        ] = &body.operands[..]
        else {
            return None;
        };
        let is_counted = range.head == Head::Range
            && range.operands[0].number() == Some(0)
            && range.operands[1].range().low >= 0;
        let is_read = item[0].head == Head::Read && self.language == Language::Cpp;
        if !is_counted || range.is_impure() || !is_read && item[0].head != Head::Empty {
            return None;
        }
        let list = self.program.node(var);
        let filled = Node::helper(
            "filled",
            [
                range.operands[1].clone(),
                Head::Empty.of([], list.shape.item()),
            ],
            list.shape.clone(),
        );
        let read = Head::Assign.statement([
            list.index(self.program.node(vars[0])).ok()?,
            item[0].clone(),
        ]);
        let reading = is_read.then(|| {
            only.head
                .clone()
                .statement([range.clone(), Node::block(vec![read])])
        });
        Some(
            [Head::Let(var).statement([filled])]
                .into_iter()
                .chain(reading)
                .collect(),
        )
    }

    /// The least place that passes a test is the first.
    fn stops_early(block: &Node) -> bool {
        let Some(Node {
            head: Head::For(vars),
            operands,
            ..
        }) = block.operands.last()
        else {
            return false;
        };
        let mut yields_place = false;
        block.visit(&mut |node| {
            yields_place |= node.head == Head::Yield && node.operands[0].var() == Some(vars[0])
        });
        yields_place
            && block.loops() == 1
            && matches!(operands[0].head, Head::Range | Head::Enumerate)
    }

    fn gather(&mut self, var: Var, gather: Gather, node: Node) -> Vec<Node> {
        let all = self.program.node(var);
        let [mut block] = node.into_operands();
        if let Some(statements) = self.sized(var, &block).filter(|_| gather == Gather::List) {
            return statements;
        }
        let mut first = seed(gather, &all.shape);
        if gather == Gather::Min && Self::stops_early(&block) {
            first = 0.into();
            block.instead_of_yield(&|item| {
                vec![
                    Head::Assign.statement([all.clone(), item]),
                    Head::Break.statement([]),
                ]
            });
        } else if block.loops() == 0 && matches!(gather, Gather::Any | Gather::All) {
            block.instead_of_yield(&|item| vec![Head::Assign.statement([all.clone(), item])]);
        } else {
            block.instead_of_yield(&|item| gathering(gather, &all, item));
        }
        [vec![Head::Let(var).statement([first])], block.operands].concat()
    }

    /// A loop through lists, as a loop through their places.
    fn by_places(
        &mut self,
        vars: &[Var],
        [source, mut body]: [Node; 2],
        out: &mut Vec<Node>,
    ) -> Coded<Node> {
        let is_numbered = source.head == Head::Enumerate;
        let turns = source.shape.length();
        let lists = if matches!(source.head, Head::Enumerate | Head::Zip) {
            source.operands
        } else {
            vec![source]
        };
        let is_place = |list: &Node| list.root().is_some() && !list.is_costly();
        let lists = Vec::from_iter(lists.into_iter().map(|list| {
            if is_place(&list) {
                list
            } else {
                self.named("items", list, out)
            }
        }));
        let place = if is_numbered {
            vars[0]
        } else {
            self.variable("i", Shape::Number(Interval::new(0, turns.high)))
        };
        for (list, &var) in lists.iter().zip(&vars[usize::from(is_numbered)..]).rev() {
            let item = list.index(self.program.node(place))?;
            match body.uses(var) <= INLINED_USES
                && list.var().is_some()
                && !body.has(&|own| matches!(own.head, Head::For(_)))
            {
                true => body.replace(var, &item),
                false => body.operands.insert(0, Head::Let(var).statement([item])),
            }
        }
        let end = lists[1..]
            .iter()
            .try_fold(lists[0].len()?, |end, list| end.least(list.len()?))?;
        let range = Head::Range.of([0.into(), end], Shape::List(Shape::Nothing.into(), turns));
        Ok(Head::For(vec![place]).statement([range, body]))
    }

    fn row(&mut self, mut list: Node, out: &mut Vec<Node>) -> Coded<()> {
        let mut change = None;
        if list.head == Head::Helper("put")
            && list.shape.item().is_small()
            && !list.operands.iter().any(Node::is_costly)
        {
            let [whole, place, item] = list.into_operands();
            list = whole;
            change = Some((place, item));
        }
        if list.root().is_none() {
            list = self.named("row", list, out);
        }
        let var = self.variable("i", Shape::Number(list.shape.length().with(0)));
        let place = self.program.node(var);
        let mut item = list.index(place.clone())?;
        if let Some((changed, new)) = change {
            item = place.compare(Cmp::Eq, changed)?.choose(new, item)?;
        }
        let print = Head::Print.statement([place.compare(Cmp::Gt, 0)?.choose(" ", "")?, item]);
        let range = Head::Range.of([0.into(), list.len()?], list.shape.clone());
        out.push(Head::For(vec![var]).statement([range, Node::block(vec![print])]));
        out.push(Head::Print.statement(["\n".into()]));
        Ok(())
    }

    fn statement(&mut self, mut statement: Node, out: &mut Vec<Node>) {
        let first = statement.operands.first().map(|own| own.head.clone());
        match (&statement.head, first) {
            (Head::Let(var), Some(Head::Gather(gather)))
                if !Self::needs_function(gather, &statement.operands[0]) =>
            {
                let statements = self.gather(*var, gather, statement.operands.remove(0));
                return statements
                    .into_iter()
                    .for_each(|own| self.statement(own, out));
            }
            (Head::Let(_) | Head::Assign, _)
                if statement
                    .operands
                    .last()
                    .is_some_and(|own| own.head == Head::Read) =>
            {
                return out.push(statement);
            }
            _ => {}
        }
        let is_sure = statement.head != Head::While;
        for operand in statement
            .operands
            .iter_mut()
            .filter(|own| own.head != Head::Block)
        {
            self.extract(operand, is_sure, out);
        }
        match (
            statement.head.clone(),
            statement.operands.first().map(|own| own.head.clone()),
        ) {
            (Head::PrintRow, _) => {
                return self
                    .row(statement.operands.remove(0), out)
                    .unwrap_or_default();
            }
            (Head::For(_), Some(Head::Range))
                if self.language == Language::Cpp
                    && statement.operands[0].operands[1].is_costly() =>
            {
                let end = statement.operands[0].operands[1].clone();
                statement.operands[0].operands[1] = self.named("end", end, out);
            }
            (Head::For(_), Some(Head::Range)) => {}
            (Head::For(vars), source)
                if self.language == Language::Cpp
                    || matches!(source, Some(Head::Enumerate | Head::Zip)) =>
            {
                statement = self
                    .by_places(&vars, statement.clone().into_operands(), out)
                    .unwrap_or(statement);
            }
            _ => {}
        }
        statement
            .operands
            .iter_mut()
            .filter(|own| own.head == Head::Block)
            .for_each(|block| self.block(block));
        out.push(statement);
    }

    fn block(&mut self, block: &mut Node) {
        for statement in std::mem::take(&mut block.operands) {
            self.statement(statement, &mut block.operands);
        }
    }
}

impl Program {
    fn flatten_function(&mut self, function: usize, language: Language) {
        let mut body = self.functions[function].body.clone();
        let locals = [self.functions[function].arguments.clone(), body.bound()].concat();
        Flattener {
            program: self,
            language,
            locals,
        }
        .block(&mut body);
        self.functions[function].body = body;
    }

    pub(super) fn flatten(&mut self, language: Language) {
        self.needed_by(MAIN)
            .into_iter()
            .for_each(|function| self.flatten_function(function, language));
    }
}
