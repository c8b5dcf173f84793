//! Rules with `again`, `payoff` or `draw if`, rewritten as basic rules about one part.
//!
//! After a move `again` the other player must pass, a payoff is the score of one last move, and a
//! draw is a position that moves to itself. A further field tells these phases apart.

use crate::pattern::Sentence;
use crate::rules::{
    Binder, Builtin, Clause, Cmp, Ending, Expr, Field, FieldKind, Finish, Game, Item, Kind, Op,
    Part, Position, Rule, Rules, Span, Template, Value,
};
use crate::solver::Move;

const PLAY: i64 = 0;
const PASS: i64 = 1;
const OVER: i64 = 2;

/// A game of basic rules with the same outcomes and scores.
pub(crate) struct Twin {
    pub(crate) game: Game,
    /// The field of the phase, which is the last, if there is one.
    phase: Option<usize>,
}

fn any(conditions: impl Iterator<Item = Expr>) -> Option<Expr> {
    conditions.reduce(Expr::or)
}

fn not(condition: Expr) -> Expr {
    Kind::Not(Box::new(condition)).into()
}

/// Binds a variable to each field of what a rule leaves, and gives those variables.
fn bind_target(rules: &mut Rules, part: &Part, clauses: &mut Vec<Clause>) -> Vec<Expr> {
    let slots = rules.slots..rules.slots + rules.fields.len();
    rules.slots = slots.end;
    let binders = slots.clone().map(|slot| Binder::named("next", slot));
    match part {
        Part::Fields(exprs) => {
            let bound = binders.zip(exprs.iter().cloned());
            clauses.extend(bound.map(|(binder, expr)| Clause::Let(binder, expr)));
        }
        Part::Tuple(tuple) | Part::Spread(tuple) => {
            let binder = Binder::Many(binders.collect(), Span::NOWHERE);
            clauses.push(Clause::Let(binder, tuple.clone()));
        }
    }
    slots.map(|slot| Kind::Local(slot).into()).collect()
}

/// Whether a rule gives some move.
fn can_move(rules: &mut Rules, rule: &Rule) -> Expr {
    let mut clauses = rule.clauses.clone();
    let mut target = bind_target(rules, &rule.parts[0], &mut clauses);
    let last = target[target.len() - 1].clone();
    for (value, field) in target.iter_mut().zip(&rules.fields) {
        let natural = match field.kind.item() {
            _ if field.signed || field.kind.has_text() => None,
            Some(Item::List) => Some("all(x >= 0 for row in A for x in row)"),
            _ if field.kind == FieldKind::Number => Some("A >= 0"),
            _ => Some("all(x >= 0 for x in A)"),
        };
        if let Some(text) = natural {
            // The last variable is given too, so that the condition's own do not take its slot.
            let condition = Template::new(text).fill(&[value.clone(), last.clone()]);
            clauses.push(Clause::If(condition));
        }
        if field.kind.is_bag() {
            *value = Expr::call(Builtin::Sorted, [value.clone()]);
        }
    }
    // The variables of those conditions take the next two slots.
    rules.slots += 2;
    let requires = rules.requires.iter();
    clauses.extend(requires.map(|require| Clause::If(rules.at_fields(require, &target))));
    let each = Kind::Each {
        item: Box::new(1.into()),
        clauses,
        bare: true,
    };
    Expr::call(Builtin::Any, [each.into()])
}

/// Rewrites one set of rules.
struct Writer {
    rules: Rules,
    phase: Option<usize>,
    /// The fields of the game itself.
    fields: Vec<Expr>,
}

impl Writer {
    fn is_in(&self, phase: i64) -> Option<Expr> {
        let field = Expr::from(Kind::Field(self.phase?));
        Some(field.compare(Cmp::Eq, phase))
    }

    /// A move that changes only the phase.
    fn add_move(&mut self, to: i64, conditions: Vec<Expr>, score: Option<Expr>) {
        let mut target = self.fields.clone();
        target.extend(self.phase.map(|_| to.into()));
        self.rules.moves.push(Rule {
            parts: vec![Part::Fields(target)],
            score,
            is_again: false,
            clauses: conditions.into_iter().map(Clause::If).collect(),
            span: self.rules.moves[0].span,
        });
    }

    /// While one player is to pass, the rules mean the other by `left` and `right`.
    fn as_seen_by_mover(&self, condition: &Expr) -> Expr {
        let mut seen = self.rules.without_lets(condition);
        seen.rewrite(&mut |own| {
            if let (Kind::Mover(_), Some(is_passing)) = (&own.kind, self.is_in(PASS)) {
                *own = own.clone().compare(Cmp::Ne, is_passing);
            }
        });
        seen
    }

    /// Leaves only `last mover` lines, and gives the condition of a draw.
    fn rewrite_endings(&mut self) -> Option<Expr> {
        let mut draws: Vec<Expr> = Vec::new();
        for ending in std::mem::take(&mut self.rules.endings) {
            let own = self.as_seen_by_mover(&ending.condition);
            if ending.finish == Finish::Draw {
                draws.push(own);
                continue;
            }
            let stops = any(self.is_in(OVER).into_iter().chain(draws.iter().cloned()));
            let condition = stops.map_or(own.clone(), |stops| not(stops).and(own));
            let lines = Ending {
                condition,
                ..ending
            }
            .by_last_mover();
            self.rules.endings.extend(lines);
        }
        any(draws.into_iter())
    }

    fn rewrite_moves(&mut self, drawn: Option<&Expr>) {
        for mut rule in std::mem::take(&mut self.rules.moves) {
            if let tuple @ Part::Tuple(_) = rule.parts[0].clone() {
                let target = bind_target(&mut self.rules, &tuple, &mut rule.clauses);
                rule.parts[0] = Part::Fields(target);
            }
            let phase = if rule.is_again { PASS } else { PLAY };
            if let (Part::Fields(target), Some(_)) = (&mut rule.parts[0], self.phase) {
                target.push(phase.into());
            }
            let guards = self.is_in(PLAY).into_iter().chain(drawn.cloned().map(not));
            rule.clauses.splice(..0, guards.map(Clause::If));
            rule.is_again = false;
            self.rules.moves.push(rule);
        }
    }
}

impl Twin {
    /// `None` if a move may leave other than one part.
    pub(crate) fn of(game: &Game) -> Option<Twin> {
        let own = Some(game.rules()).filter(|rules| !rules.splits())?;
        let count = own.fields.len();
        let reads_mover = |ending: &Ending| {
            own.reaches(&ending.condition, &mut |kind| {
                matches!(kind, Kind::Mover(_))
            })
        };
        let has_phase =
            own.moves_again() || own.payoff.is_some() || own.endings.iter().any(reads_mover);
        let mut writer = Writer {
            rules: Rules {
                payoff: None,
                claims: Vec::new(),
                format: Default::default(),
                ..own.clone()
            },
            phase: has_phase.then_some(count),
            fields: (0..count).map(|index| Kind::Field(index).into()).collect(),
        };
        let movable = own.moves.iter().filter(|_| own.payoff.is_some());
        let can_move = any(movable.map(|rule| can_move(&mut writer.rules, rule)));
        let drawn = writer.rewrite_endings();
        writer.rewrite_moves(drawn.as_ref());

        let in_play = Vec::from_iter(writer.is_in(PLAY));
        if own.moves_again() {
            writer.add_move(PLAY, Vec::from_iter(writer.is_in(PASS)), None);
        }
        if let Some(drawn) = drawn {
            writer.add_move(OVER, [in_play.clone(), vec![drawn]].concat(), None);
            if let Some(is_over) = writer.is_in(OVER) {
                writer.add_move(OVER, vec![is_over], None);
            }
        }
        if let (Some(payoff), Some(can_move)) = (&own.payoff, can_move) {
            let lost = Expr::from(0).binary(Op::Sub, payoff.clone());
            let points = payoff.clone().when(Kind::Mover(true).into(), lost);
            writer.add_move(OVER, [in_play, vec![not(can_move)]].concat(), Some(points));
        }
        let Writer {
            mut rules, phase, ..
        } = writer;
        if has_phase {
            let last = if own.payoff.is_some() || own.has_draw_lines() {
                OVER
            } else {
                PASS
            };
            rules
                .requires
                .push(Expr::from(Kind::Field(count)).compare(Cmp::Le, last));
            rules.fields.push(Field {
                name: game.fresh_name("phase"),
                kind: FieldKind::Number,
                signed: false,
                default: Some(PLAY.into()),
            });
        }
        Some(Twin {
            game: game.with_rules(rules),
            phase,
        })
    }

    pub(crate) fn position(&self, own: &Position) -> Position {
        let phase = self.phase.map(|_| Value::Int(PLAY));
        Position(own.0.iter().cloned().chain(phase).collect())
    }

    pub(crate) fn carry_back(&self, mut made: Move) -> Move {
        if self.phase.is_some() {
            made.is_again = made.to[0].0.pop() == Some(Value::Int(PASS));
        }
        made
    }

    pub(crate) fn retell_sentence(&self, sentence: Sentence) -> Sentence {
        match self.phase {
            Some(phase) => Sentence::WithPhase {
                sentence: sentence.into(),
                name: self.game.rules().fields[phase].name.clone(),
            },
            None => sentence,
        }
    }

    /// An expression about the twin, said of the game itself.
    pub(crate) fn retell(&self, expr: &Expr) -> Expr {
        let mut told = expr.clone();
        told.rewrite(&mut |own| {
            if self.phase.is_some_and(|phase| own.is_field(phase)) {
                *own = PLAY.into();
            }
        });
        crate::form::fold_constants(&self.game, &told)
    }
}
