//! A proof in a few sentences: why each move leaves the lost positions, the move that wins from the
//! others, and why play ends.

use std::sync::Arc;

use super::induction::Induction;
use super::witness::{MoveWords, in_names};
use super::{Argument, Proved, induce};
use crate::budget::{Budget, MILLION};
use crate::message::messages;
use crate::pattern::{Instance, Params, Phrase, Subject};
use crate::rules::{Expr, Game, Kind, Part, Rule, joined};

/// A formula with more characters than this is not shown a second time.
const LONGEST: usize = 80;
const INDUCTION_FUEL: u64 = 400 * MILLION;

messages! {
    /// One line of an outline.
    #[derive(Clone, Debug)]
    pub(crate) enum Reasoning {
        Title,
        LeavesLost,
        ChangesValue,
        ScoresNoMore,
        WouldNeed { line: usize, formula: Phrase },
        Leaves { line: usize, formula: Phrase },
        NeverLost { line: usize, position: Phrase },
        Endings,
        Wins { count: usize },
        WinsOrIsStuck { count: usize },
        Reaches { count: usize, value: String },
        Scores { count: usize },
        Move { words: MoveWords },
        Falls { measure: Phrase },
        FallsInOrder { measures: Vec<Phrase> },
        NoMoves,
    }
}

/// The formula at what a rule leaves, if that can be written in a line.
fn after(game: &Game, formula: &Expr, rule: &Rule) -> Option<Phrase> {
    let [Part::Fields(fields)] = &rule.parts[..] else {
        return None;
    };
    let has_bag = game.rules().fields.iter().any(|own| own.kind.is_bag());
    let has_let = formula.has(&mut |kind| matches!(kind, Kind::Let(_)));
    let mut formula = formula.clone();
    formula.rewrite(&mut |expr| match &mut expr.kind {
        Kind::Field(field) => *expr = in_names(rule, &fields[*field]),
        Kind::Mover(is_left) => *is_left = !*is_left,
        _ => {}
    });
    let printed = game.rules().print(&formula);
    (printed.chars().count() <= LONGEST && !has_bag && !has_let).then_some(Phrase::Printed(printed))
}

/// The position that a rule leaves, if that can be written in a line.
fn left_by(game: &Game, rule: &Rule) -> Option<Phrase> {
    let [Part::Fields(fields)] = &rule.parts[..] else {
        return None;
    };
    let print = |field| game.rules().print(&in_names(rule, field));
    let printed = joined(fields.iter().map(print), ", ");
    (printed.chars().count() <= LONGEST).then_some(Phrase::Printed(printed))
}

impl Induction {
    fn reasoning(&self, game: &Game) -> Vec<Reasoning> {
        let rules = game.rules();
        let count = self.moves.len();
        let subject = self.statement.subject;
        let (every, some) = match subject {
            Subject::Grundy => (
                Reasoning::ChangesValue,
                Reasoning::Reaches {
                    count,
                    value: game.fresh_name("g"),
                },
            ),
            Subject::Score => (Reasoning::ScoresNoMore, Reasoning::Scores { count }),
            _ if rules.misere.is_some() => {
                (Reasoning::LeavesLost, Reasoning::WinsOrIsStuck { count })
            }
            _ => (Reasoning::LeavesLost, Reasoning::Wins { count }),
        };
        let mut lines = Vec::from_iter((!rules.endings.is_empty()).then_some(Reasoning::Endings));
        lines.push(every);
        let of_rule = |rule: &Rule| {
            let line = game.source().line(rule.span);
            let Some(formula) = after(game, &self.statement.formula(game)?, rule) else {
                let position = left_by(game, rule).filter(|_| subject == Subject::Losing)?;
                return Some(Reasoning::NeverLost { line, position });
            };
            Some(match subject {
                Subject::Losing => Reasoning::WouldNeed { line, formula },
                _ => Reasoning::Leaves { line, formula },
            })
        };
        lines.extend(
            rules
                .moves
                .iter()
                .map(of_rule)
                .collect::<Option<Vec<_>>>()
                .unwrap_or_default(),
        );
        lines.push(some);
        lines.extend(
            self.moves
                .iter()
                .cloned()
                .map(|words| Reasoning::Move { words }),
        );
        let mut measures = Vec::from_iter(self.rank.iter().map(|own| Phrase::of(game, own)));
        lines.push(match measures.len() {
            0 => Reasoning::NoMoves,
            1 => Reasoning::Falls {
                measure: measures.remove(0),
            },
            _ => Reasoning::FallsInOrder { measures },
        });
        lines
    }

    /// As the lines of a Markdown list.
    pub(super) fn outline(&self, game: &Game) -> Vec<String> {
        let line = |reasoning: Reasoning| match reasoning {
            Reasoning::WouldNeed { .. }
            | Reasoning::NeverLost { .. }
            | Reasoning::Leaves { .. }
            | Reasoning::Move { .. } => {
                format!("  - {reasoning}")
            }
            _ => format!("- {reasoning}"),
        };
        self.reasoning(game).into_iter().map(line).collect()
    }
}

impl Proved {
    /// An induction of this very law. That reads best, so one is sought for a law that was proved
    /// in another way, or that follows from another law.
    pub(super) fn induction(
        &self,
        game: &Game,
        anchors: &[Instance],
        budget: &Budget,
    ) -> Option<Arc<Induction>> {
        let own = |proved: &Proved| match &*proved.argument {
            Argument::Induction(induction)
                if induction.statement.subject == self.statement.subject =>
            {
                Some(Arc::clone(induction))
            }
            _ => None,
        };
        let conditions = |own: &Proved| {
            let properties = own.statement.scope.properties.iter();
            properties.filter(|own| !own.is_of_params()).count()
        };
        let prove = |params: &Params| {
            let mut statement = self.statement.clone();
            statement.scope.params = params.clone();
            let again = induce(game, &statement, anchors, &budget.with_fuel(INDUCTION_FUEL));
            own(&again
                .ok()
                .filter(|own| conditions(own) <= conditions(self))?)
        };
        let is_told = matches!(*self.argument, Argument::Known { .. });
        if is_told || own(self).is_some() {
            return own(self);
        }
        // With the params as symbols, one move stands for many cases.
        let mut choices = vec![Params::Any, self.statement.scope.params.clone()];
        choices.dedup();
        choices.iter().find_map(prove)
    }

    /// A title and the lines of a Markdown list, if the proof is so short.
    pub(crate) fn outline(
        &self,
        game: &Game,
        anchors: &[Instance],
        budget: &Budget,
    ) -> Option<Vec<String>> {
        let induction = self.induction(game, anchors, budget)?;
        Some([vec![Reasoning::Title.to_string()], induction.outline(game)].concat())
    }
}
