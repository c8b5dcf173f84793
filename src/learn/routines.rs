//! The words that have no formula, or only a slow one, as calls of the routines of emitted programs.

use super::feature::Operation;
use super::vocabulary::graphs::{Combine, Fold, Step, View};
use super::vocabulary::lists::Selection;
use super::vocabulary::numbers::{Binary, Unary};
use super::vocabulary::sources::{Root, Source};
use crate::pattern::structure::{Spelling, Structure, Topology};
use crate::pattern::{Input, Recipe};
use crate::rules::{Builtin, Expr, Op, Template};

/// These have a routine of the same name.
const WORDS: [&str; 11] = [
    "runs",
    "counts",
    "distinct",
    "cancelled",
    "prefix-sums",
    "prefix-xors",
    "or-all",
    "mex",
    "positive-mex",
    "inversions",
    "records",
];

fn filled(text: &'static str, fillings: &[Expr]) -> Expr {
    Template::new(text).fill(fillings)
}

/// `None` where the number may grow faster than a sum does.
fn fold(list: &Expr, step: &Binary, then: Option<&Unary>) -> Option<Expr> {
    let outgrows = |name| matches!(name, "times" | "twice" | "square" | "triangle" | "golden");
    if outgrows(step.name) || then.is_some_and(|then| outgrows(then.name)) {
        return None;
    }
    let next = filled(step.formula, &["next_item", "so_far"].map(Expr::of_routine));
    let next = then.map_or(next.clone(), |then| filled(then.formula, &[next]));
    Some(Expr::routine("fold", [list.clone(), next]))
}

pub(super) fn of_operation(operation: Operation, operands: &[Expr]) -> Option<Expr> {
    let list = operands[0].clone();
    let name = match operation {
        Operation::Transform(transform) => transform.name,
        Operation::Measure(measure) => measure.name,
        Operation::Fold { step, then } => return fold(&list, step, then),
        Operation::Select(Selection::Runs, pick) => {
            let passes = list.mapped(|item| pick.expr(item, operands.get(1)));
            return Some(Expr::routine("runs_of", [passes]));
        }
        _ => return None,
    };
    WORDS
        .contains(&name)
        .then(|| Expr::routine(&name.replace('-', "_"), [list]))
}

/// What `Structure::read` gives.
fn graph(list: Expr, structure: &Structure) -> Expr {
    let first = Expr::from(structure.first as i64);
    let arrows = match &structure.spelling {
        Spelling::Neighbours | Spelling::Successors if structure.first == 0 => list,
        Spelling::Neighbours | Spelling::Successors => {
            filled("[[v - 1 for v in row] for row in A[1:]]", &[list])
        }
        Spelling::Parents { head } => {
            let text = "[(v - B, i + 1) for i, v in enumerate(A[C:])]";
            let edges = filled(text, &[list, first, (head.len() as i64).into()]);
            return Expr::routine("tree_of", [edges]);
        }
        Spelling::Edges => {
            let edges = filled("[(u - B, v - B) for u, v in A]", &[list, first]);
            return Expr::routine("tree_of", [edges]);
        }
    };
    match (&structure.spelling, structure.topology) {
        (Spelling::Successors, Topology::Tree) => {
            let edges = filled(
                "[(u, v) for u, row in enumerate(A) for v in row]",
                &[arrows],
            );
            Expr::routine("tree_of", [edges])
        }
        _ => arrows,
    }
}

fn vertex(root: Root, graph: &Expr, structure: &Structure) -> Option<Expr> {
    Some(match root {
        Root::First => 0.into(),
        Root::Last => filled("len(A) - 1", std::slice::from_ref(graph)),
        Root::Named(input) => input.expr()?.binary(Op::Sub, structure.first as i64),
    })
}

/// A vertex's number, from the list of those below it.
fn combined(fold: Fold) -> Expr {
    let below = Expr::of_routine("from_below");
    let stepped = match fold.step {
        Step::Same => below,
        Step::Next => filled("[x + 1 for x in A]", &[below]),
        Step::IsZero => filled("[x == 0 for x in A]", &[below]),
    };
    match fold.combine {
        Combine::Max => filled("max(A + [0])", &[stepped]),
        Combine::Min => filled("min(A or [0])", &[stepped]),
        Combine::Sum => Expr::call(Builtin::Sum, [stepped]),
        Combine::Xor => Expr::call(Builtin::Xor, [stepped]),
        Combine::Mex => Expr::routine("mex", [stepped]),
    }
}

fn viewed(view: View, graph: Expr, root: Expr, structure: &Structure) -> Option<Expr> {
    Some(match view {
        View::Degrees => filled("[len(row) for row in A]", &[graph]),
        View::Depths => Expr::routine("depths", [graph, root]),
        View::Fold(fold) if structure.topology == Topology::Tree => {
            let arrows = Expr::routine("hung", [graph, root]);
            Expr::routine("folded", [arrows, combined(fold)])
        }
        // The paths of a graph may be too many to count.
        View::Fold(fold) if fold.combine == Combine::Sum && fold.step == Step::Next => return None,
        View::Fold(fold) => Expr::routine("folded", [graph, combined(fold)]),
        _ => Expr::routine(&view.name().replace('-', "_"), [graph]),
    })
}

pub(super) fn of_source(source: &Source) -> Option<Expr> {
    match source {
        Source::Parts(field) => Some(Expr::routine(Recipe::PARTS, [Expr::from(*field as i64)])),
        Source::Graph {
            input,
            structure,
            view,
            root,
            at,
        } => {
            let graph = graph(Input::expr(*input)?, structure);
            let values = viewed(
                *view,
                graph.clone(),
                vertex(*root, &graph, structure)?,
                structure,
            )?;
            match at {
                Some(at) => Some(values.index(vertex(*at, &graph, structure)?)),
                None => Some(values),
            }
        }
        Source::Difference(lists) => {
            let [first, second] = lists.each_ref().map(of_source);
            Some(first?.zipped(second?, |a, b| a.binary(Op::Sub, b)))
        }
        _ => source.expr(),
    }
}
