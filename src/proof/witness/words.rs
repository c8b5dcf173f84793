//! A witness, told in the names of its rule.

use super::Quest;
use super::cover::Witness;
use crate::message::messages;
use crate::pattern::Phrase;
use crate::proof::symbolic::Loop;
use crate::rules::{Clause, Expr, Kind, Rule, Value};

messages! {
    /// What a name in a witness means. `of` is the piece of the law that it comes from.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) enum Legend {
        Deciding { of: Phrase },
        Positive { of: Phrase },
        Lowerable { of: Phrase },
        Unlike { of: Phrase },
        Term { of: Phrase },
        FirstItems { count: Phrase, which: &'static str, of: Phrase, value: Phrase },
        Target,
    }
}

messages! {
    /// What a loop picks.
    #[derive(Clone, Debug)]
    pub(crate) enum Pick {
        Value { name: String, value: Phrase },
        Place { name: String, place: Phrase },
        List { name: String, legend: Legend },
    }
}

messages! {
    #[derive(Clone, Debug)]
    pub(crate) enum MoveWords {
        Line { line: usize },
        With { line: usize, picks: Vec<Pick> },
        Where { words: Box<MoveWords>, legends: Vec<Legend> },
    }
}

/// An expression of a rule, in a form that prints with the names of the rule's variables.
pub(in crate::proof) fn in_names(rule: &Rule, expr: &Expr) -> Expr {
    let binders = rule.clauses.iter().filter_map(Clause::binder);
    let names = Vec::from_iter(binders.flat_map(|binder| binder.slots()));
    let mut expr = expr.clone();
    expr.rewrite(&mut |expr| {
        if let Kind::Local(slot) = expr.kind
            && let Some((_, name)) = names.iter().find(|own| own.0 == slot)
        {
            expr.kind = Kind::Name((*name).to_owned(), None);
        }
    });
    expr
}

impl<'a> Witness<'a> {
    pub(super) fn words(&self, quest: &Quest<'a, '_>) -> MoveWords {
        let game = quest.game;
        let branch = &quest.branches[self.branch];
        let rule = &game.rules().moves[branch.rule];
        let mut legends = Vec::new();
        let mut recipes = self
            .recipes
            .iter()
            .map(|own| Phrase::of(game, &own.expr(&mut legends)));
        let mut pick = |(count, (clause, choice)): (usize, (&Clause, &Loop<'a>))| {
            let name = clause.binder()?.slots().first()?.1.to_owned();
            let local = branch
                .locals
                .iter()
                .find(|own| own.0 == name && own.2 == count + 1);
            Some(match (choice, &clause.expr().kind) {
                (Loop::Place(range), _) if local.is_none_or(|own| own.1 != range.variable) => {
                    Pick::Place {
                        name,
                        place: recipes.next()?,
                    }
                }
                (Loop::Value(_) | Loop::Place(_), _) => Pick::Value {
                    name,
                    value: recipes.next()?,
                },
                (Loop::Product(_), _) => Pick::List {
                    name,
                    legend: self.list.clone()?.legend,
                },
                (Loop::Fixed(place), Kind::List(items)) if clause.binder()?.slots().len() == 1 => {
                    Pick::Value {
                        name,
                        value: Phrase::of(game, &in_names(rule, items.get(*place)?)),
                    }
                }
                (Loop::Fixed(place), _) => {
                    let number = local.and_then(|own| i64::try_from(own.1.as_number()?).ok());
                    match number {
                        Some(number) => Pick::Value {
                            name,
                            value: Phrase::of(game, &number.into()),
                        },
                        None => Pick::Place {
                            name,
                            place: Phrase::of(game, &Value::from(*place).into()),
                        },
                    }
                }
            })
        };
        let lists = rule
            .clauses
            .iter()
            .filter(|own| matches!(own, Clause::For(..)));
        let picks = Vec::from_iter(lists.zip(&branch.loops).enumerate().filter_map(&mut pick));
        let line = game.source().line(rule.span);
        let words = match picks.is_empty() {
            true => MoveWords::Line { line },
            false => MoveWords::With { line, picks },
        };
        match legends.is_empty() {
            true => words,
            false => MoveWords::Where {
                words: words.into(),
                legends,
            },
        }
    }
}
