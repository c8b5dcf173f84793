//! Where each move reads and writes one group of fields, the groups are played side by side.

use super::{Addend, Addends, Decomposition};
use crate::pattern::Phrase;
use crate::reduce::{Reduction, Slice};
use crate::rules::{Expr, Game, Kind, Op, Part, Position, Rule, Rules, joined};
use crate::solver::Move;

pub(crate) struct Groups {
    /// The fields of each simpler game: those of its group, and those that it only reads.
    fields: Vec<Vec<usize>>,
    games: Vec<Game>,
    names: Vec<String>,
}

/// Each group has a solver of its own.
const MOST_GROUPS: usize = 8;

fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        Kind::And(both) => both.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

fn fields_read(rules: &Rules, exprs: &[&Expr]) -> Vec<usize> {
    let is_read = |&field: &usize| exprs.iter().any(|expr| rules.reads_field(expr, field));
    (0..rules.fields.len()).filter(is_read).collect()
}

/// The fields that a rule changes, and all those that it changes or reads.
fn footprint(rules: &Rules, rule: &Rule) -> Option<[Vec<usize>; 2]> {
    let [Part::Fields(target)] = &rule.parts[..] else {
        return None;
    };
    let changed: Vec<usize> = (0..target.len())
        .filter(|&field| !target[field].is_field(field))
        .collect();
    let clauses = rule.clauses.iter().map(|clause| clause.expr());
    let exprs: Vec<&Expr> = clauses
        .chain(changed.iter().map(|&field| &target[field]))
        .collect();
    let touched = [changed.clone(), fields_read(rules, &exprs)].concat();
    (!changed.is_empty()).then_some([changed, touched])
}

/// For each field that some move changes, the least field that is tied to it.
fn leaders(is_changed: &[bool], ties: &[&Vec<usize>]) -> Vec<Option<usize>> {
    let mut leaders: Vec<Option<usize>> = (0..is_changed.len())
        .map(|field| is_changed[field].then_some(field))
        .collect();
    for tie in ties {
        let tied: Vec<usize> = tie.iter().filter_map(|&field| leaders[field]).collect();
        let least = tied.iter().copied().min();
        for leader in &mut leaders {
            if leader.is_some_and(|leader| tied.contains(&leader)) {
                *leader = least;
            }
        }
    }
    leaders
}

impl Decomposition for Groups {
    const NAME: &'static str = "groups";

    fn of_any_sides(game: &Game) -> Option<Groups> {
        let rules = game.rules();
        if !rules.is_normal_play() || rules.fields.len() < 2 {
            return None;
        }
        let footprints = rules.moves.iter().map(|rule| footprint(rules, rule));
        let footprints: Vec<[Vec<usize>; 2]> = footprints.collect::<Option<_>>()?;
        let requires: Vec<&Expr> = rules.requires.iter().flat_map(conjuncts).collect();
        let required: Vec<Vec<usize>> = requires
            .iter()
            .map(|require| fields_read(rules, &[require]))
            .collect();
        let is_changed: Vec<bool> = (0..rules.fields.len())
            .map(|field| footprints.iter().any(|[own, _]| own.contains(&field)))
            .collect();
        let ties: Vec<&Vec<usize>> = footprints
            .iter()
            .map(|[_, all]| all)
            .chain(&required)
            .collect();
        let leaders = leaders(&is_changed, &ties);

        let mut groups = Groups {
            fields: Vec::new(),
            games: Vec::new(),
            names: Vec::new(),
        };
        for leader in (0..leaders.len()).filter(|&field| leaders[field] == Some(field)) {
            let is_member = |field: &usize| leaders[*field] == Some(leader);
            let is_own = |fields: &Vec<usize>| fields.iter().any(is_member);
            let is_seen = |field: &usize| ties.iter().any(|tie| is_own(tie) && tie.contains(field));
            let fields: Vec<usize> = (0..leaders.len()).filter(is_seen).collect();
            let moves = rules.moves.iter().zip(&footprints);
            let moves = moves.filter(|(_, [changed, _])| is_own(changed));
            let conditions = requires.iter().zip(&required).filter(|(_, read)| {
                is_own(read) || read.iter().all(|field| fields.contains(field))
            });
            let own = game.with_rules(Rules {
                moves: moves.map(|(rule, _)| rule.clone()).collect(),
                requires: conditions.map(|(&require, _)| require.clone()).collect(),
                ..rules.clone()
            });
            let members = (0..leaders.len()).filter(is_member);
            let names: Vec<&str> = members.map(|field| &*rules.fields[field].name).collect();
            groups.names.push(match names[..] {
                [only] => only.to_owned(),
                _ => format!("({})", joined(names, ", ")),
            });
            groups
                .games
                .push(Slice::keeping(&fields, rules).simplify(&own)?);
            groups.fields.push(fields);
        }
        (2..=MOST_GROUPS)
            .contains(&groups.games.len())
            .then_some(groups)
    }

    fn games(&self) -> &[Game] {
        &self.games
    }

    fn addends(&self, position: &Position) -> Vec<Addend> {
        let addend = |(game, fields): (usize, &Vec<usize>)| Addend {
            game,
            position: Position(fields.iter().map(|&own| position.0[own].clone()).collect()),
        };
        self.fields.iter().enumerate().map(addend).collect()
    }

    fn spelled_addends(&self) -> Vec<Addends> {
        let of_group = |fields: &Vec<usize>| Addends {
            clauses: Vec::new(),
            fields: fields
                .iter()
                .map(|&field| Kind::Field(field).into())
                .collect(),
        };
        self.fields.iter().map(of_group).collect()
    }

    fn carry_back(&self, position: &Position, made: Move) -> Option<Move> {
        let mut whole = position.clone();
        for (&field, value) in self.fields[made.part].iter().zip(&made.to.first()?.0) {
            whole.0[field] = value.clone();
        }
        Some(Move {
            to: vec![whole],
            ..made
        })
    }

    fn reason(&self) -> Phrase {
        let names = Phrase::Printed(joined(&self.names, ", "));
        Phrase::Named("groups-apart", vec![names])
    }

    fn formula(&self, formulas: Vec<Expr>) -> Option<Expr> {
        let renumbered = formulas
            .into_iter()
            .zip(&self.fields)
            .map(|(mut formula, fields)| {
                formula.rewrite(&mut |expr| {
                    if let Kind::Field(field) = &mut expr.kind {
                        *field = fields[*field];
                    }
                });
                formula
            });
        renumbered.reduce(|all, next| all.binary(Op::Xor, next))
    }
}
