//! The statements that list the winning moves, or count them.

use super::Frame;
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::{Gather, Head, Node};
use crate::contest::emit::shape::{COUNT, Shape};
use crate::contest::emit::solve::{State, Step, Valuer, outcomes};
use crate::contest::emit::{Coded, Refusal};
use crate::contest::interval::Interval;
use crate::pattern::{Sought, Subject, narrow};
use crate::rules::{Clause, Cmp, Expr, Kind, Op, Rule, Says};

/// The valuer, the state of the case, and its value.
type Question<'a> = (&'a Valuer, &'a State, &'a Node);

/// What is kept of the moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kept {
    First,
    Count,
    All,
}

impl Kept {
    fn opening(self) -> &'static str {
        match self {
            Kept::First => "part: COUNT = -1\nbefore: like_before\nafter: like_after",
            Kept::Count => "winning: COUNT = 0",
            Kept::All => "winning_moves: [like_move] = []",
        }
    }

    fn each(self) -> &'static str {
        match self {
            Kept::First => "if part < 0:\n    part = place\n    before = from\n    after = to",
            Kept::Count => "winning += 1",
            Kept::All => "push winning_moves, made",
        }
    }
}

/// A position, as the output sees it.
fn spelled(mut fields: Vec<Node>) -> Coded<Node> {
    if fields.len() == 1 {
        Ok(fields.remove(0))
    } else {
        Node::tuple(fields)
    }
}

/// The most items that a statement adds to lists.
fn turns(statement: &Node) -> f64 {
    let inside = statement.operands.iter().map(turns).sum::<f64>();
    match statement.head {
        Head::Push => 1.0,
        Head::For(_) => inside * statement.operands[0].shape.length().high as f64,
        _ => inside,
    }
}

/// A shape that holds whatever some statements push or assign to a variable.
fn written(statements: &[Node], variable: &Node) -> Option<Shape> {
    let mut shape = Some(Shape::Nothing);
    for statement in statements {
        statement.visit(&mut |own| {
            if matches!(own.head, Head::Push | Head::Assign)
                && own.operands[0].var() == variable.var()
            {
                shape = shape
                    .take()
                    .and_then(|all| all.join(&own.operands[1].shape));
            }
        });
    }
    shape
}

/// A rule, and whether every move of it wins.
struct Tried {
    rule: Rule,
    is_exact: bool,
}

impl Frame<'_> {
    /// Where the law can be solved for the moves, those alone are tried. `wanted` holds the value to leave.
    fn tried(&self, valuer: &Valuer, wanted: usize) -> Vec<Tried> {
        let rules = self.problem.game.rules();
        let goal = Expr::from(Kind::Local(wanted));
        let sought = match valuer.subject {
            Subject::Grundy => Some(Sought::Number(&goal)),
            Subject::Losing if !rules.partisan => Some(Sought::Truth),
            _ => None,
        };
        let tried = |rule: &Rule| {
            let narrowed = valuer
                .formula
                .as_ref()
                .zip(sought)
                .and_then(|(law, sought)| narrow(rules, rule, law, sought, wanted + 1));
            match narrowed {
                Some(own) => Tried {
                    rule: own.rule,
                    is_exact: own.is_exact,
                },
                None => Tried {
                    rule: rule.clone(),
                    is_exact: false,
                },
            }
        };
        rules.moves.iter().map(tried).collect()
    }

    fn wins_by(
        &self,
        coder: &mut Coder,
        (valuer, state, _): Question<'_>,
        [place, wanted]: [&Node; 2],
        step: &Step<'_>,
        scope: &Scope,
    ) -> Coded<Node> {
        if valuer.adds_up() {
            let left = coder.over_leaves(step, Gather::Xor, scope, &mut |this, fields, _| {
                valuer.at(this, &State::first(fields))
            })?;
            return left.compare(Cmp::Eq, wanted.clone());
        }
        let next = coder.next(&valuer.arena, (state, place), step, scope)?;
        let later = valuer.at(coder, &next)?;
        match valuer.subject {
            Subject::Score => step
                .points
                .apply(Op::Add, step.for_mover(later)?)?
                .compare(Cmp::Gt, 0),
            Subject::Lead => Err(Refusal::NoSuchValue),
            subject => Ok(outcomes(subject, &later)?[usize::from(!step.is_again)].clone()),
        }
    }

    /// Keeps one winning move, unless it has been met before.
    fn keep(
        &self,
        coder: &mut Coder,
        kept: Kept,
        [place, from]: [&Node; 2],
        step: &Step<'_>,
        scope: &Scope,
    ) -> Coded<Vec<Node>> {
        let leaves = coder.over_leaves(step, Gather::List, scope, &mut |_, fields, _| {
            spelled(fields)
        })?;
        let (to, key) = match self.problem.game.rules().splits() {
            true => (leaves.clone(), leaves.ordered("sorted")?),
            false => (leaves.index(0)?, leaves.index(0)?),
        };
        let made = Node::record(vec![place.clone(), from.clone(), to.clone()]);
        let key = Node::record(vec![place.clone(), key]);
        let mut scope = scope.with([
            ("place", place.clone()),
            ("from", from.clone()),
            ("to", to),
            ("made", made),
            ("met", key),
        ]);
        let keep = coder.sketch(kept.each(), &mut scope)?;
        let Ok(seen) = scope.get("seen") else {
            return Ok(keep);
        };
        let mut out = coder.sketch("key = met", &mut scope)?;
        let note = coder.sketch("seen[key] = 1", &mut scope)?;
        out.extend(Node::when(
            seen.contains(scope.get("key")?)?.negated(),
            [note, keep].concat(),
            Vec::new(),
        ));
        Ok(out)
    }

    fn declare(
        &self,
        coder: &mut Coder,
        kept: Kept,
        valuer: &Valuer,
        may_repeat: bool,
        scope: &mut Scope,
    ) -> Coded<Vec<Node>> {
        let like = |shape| Head::Empty.of([], shape);
        let before = spelled(valuer.arena.fields.iter().cloned().map(like).collect())?;
        let after = match self.problem.game.rules().splits() {
            true => Node::tuple(vec![before.clone()])?,
            false => before.clone(),
        };
        let place = like(Shape::Number(COUNT));
        scope.set(
            "like_move",
            Node::record(vec![place.clone(), before.clone(), after.clone()]),
        );
        scope.set("like_key", Node::record(vec![place, after.clone()]));
        scope.set("like_before", before);
        scope.set("like_after", after);
        let seen = if may_repeat && kept != Kept::First {
            "seen: map(like_key, 1)"
        } else {
            ""
        };
        Ok([
            coder.sketch(kept.opening(), scope)?,
            coder.sketch(seen, scope)?,
        ]
        .concat())
    }

    fn search_moves(
        &self,
        coder: &mut Coder,
        kept: Kept,
        question: Question<'_>,
        tried: &[Tried],
        scope: &Scope,
    ) -> Coded<Vec<Node>> {
        let (valuer, _, value) = question;
        self.each_part(coder, scope, &mut |this, place, fields, scope| {
            let mut scope = scope.clone();
            let mut out = Vec::new();
            let named = fields.into_iter().zip(self.problem.game.fields());
            let fields = Vec::from_iter(
                named.map(|(field, name)| this.bind(name, field, &mut scope, &mut out)),
            );
            out.extend(this.enter(&mut scope, fields.clone()));
            let mut wanted = Node::from(0);
            if self.problem.is_sum() && valuer.adds_up() {
                wanted = value.apply(Op::Xor, valuer.at(this, &State::first(fields.clone()))?)?;
                wanted = this.bind("wanted", wanted, &mut scope, &mut out);
            }
            scope.set_local(self.problem.format().slots.end, wanted.clone());
            let from = spelled(fields)?;
            for own in tried {
                out.extend(this.moves(
                    std::slice::from_ref(&own.rule),
                    &scope,
                    &mut |this, step, scope| {
                        let wins = if own.is_exact {
                            true.into()
                        } else {
                            self.wins_by(this, question, [&place, &wanted], step, scope)?
                        };
                        Ok(Node::when(
                            wins,
                            self.keep(this, kept, [&place, &from], step, scope)?,
                            Vec::new(),
                        ))
                    },
                )?);
            }
            Ok(out)
        })
    }

    pub(super) fn winning(
        &self,
        coder: &mut Coder,
        question: Question<'_>,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Coded<Vec<(Says, Node)>> {
        let (valuer, state, value) = question;
        let rules = self.problem.game.rules();
        if valuer.subject == Subject::Tame {
            return Err(Refusal::NoLawOfSums);
        }
        let kept = match (
            self.problem.wants_one_move(),
            self.problem.says(Says::WinningMoves),
        ) {
            (true, _) => Kept::First,
            (_, true) => Kept::All,
            _ => Kept::Count,
        };
        let tried = self.tried(valuer, self.problem.format().slots.end);
        let has_loops = |own: &Tried| {
            own.rule
                .clauses
                .iter()
                .any(|clause| matches!(clause, Clause::For(..)))
        };
        let may_repeat = tried.len() > 1 || tried.iter().any(has_loops);
        out.extend(self.declare(coder, kept, valuer, may_repeat, scope)?);
        let endings = coder.endings(&valuer.arena, state, scope)?;
        let goes_on = endings
            .into_iter()
            .fold(Node::from(true), |all, (has_ended, _)| {
                all.and(has_ended.negated())
            });
        let search = self.search_moves(coder, kept, question, &tried, &scope.assuming(&goes_on))?;
        let most = COUNT.meet(Interval::at_most(
            search.iter().map(turns).sum::<f64>() as i128
        ));
        out.extend(Node::when(goes_on, search.clone(), Vec::new()));
        Ok(match kept {
            Kept::Count => vec![(Says::Winning, scope.get("winning")?)],
            Kept::All => {
                let mut moves = scope.get("winning_moves")?;
                let made = written(&search, &moves).unwrap_or(Shape::Nothing);
                moves.shape = Shape::list(moves.shape.item().meet(&made), most);
                vec![(Says::Winning, moves.len()?), (Says::WinningMoves, moves)]
            }
            Kept::First => {
                let mut members = ["part", "before", "after"]
                    .map(|name| scope.get(name))
                    .into_iter()
                    .collect::<Coded<Vec<_>>>()?;
                let is_found =
                    match rules.endings.is_empty() && rules.misere.is_none() && !rules.scores() {
                        true => outcomes(valuer.subject, value)?[0].clone(),
                        false => members[0].compare(Cmp::Ge, 0)?,
                    };
                members[0].shape = members[0]
                    .shape
                    .mapped(&|range| range.meet(COUNT), &|length| length);
                for member in members.iter_mut().filter(|own| !own.shape.is_small()) {
                    let found = written(&search, member).unwrap_or(Shape::Nothing);
                    // Until a move is found, its lists are empty.
                    let held = found.mapped(&|range| range, &|length| length.with(0));
                    member.shape = member.shape.meet(&held);
                }
                let first = Node::tuple(vec![Node::record(members)])?;
                vec![(
                    Says::WinningMoves,
                    is_found.choose(first, Node::tuple(Vec::new())?)?,
                )]
            }
        })
    }
}
