//! A game together with its judge's format.

use super::input::Spelling;
use crate::message::messages;
use crate::rules::{
    Cases, Cmp, Entry, Error, Expr, Format, Game, Given, Kind, Reading, Says, Template, Value,
};
use crate::solver::Reach;

messages! {
    enum Unposed {
        NoInput,
        InputHelp,
        MissingField { field: String },
        FieldOfParts { field: String },
    }
}

/// Where a format comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File,
    BuiltIn,
    /// The options of a command, which set no limits that a program must meet.
    Flags,
}

#[derive(Clone)]
pub(crate) struct Problem {
    pub(crate) game: Game,
    pub(super) origin: Origin,
    pub(super) reading: Reading,
    /// One for each of [`Problem::entries`].
    pub(super) spellings: Vec<Spelling>,
    /// The fields that each of the `parts` gives.
    pub(super) part_fields: Vec<usize>,
    /// The limits, taken apart at each `and` and in each chain of comparisons.
    pub(super) limits: Vec<Expr>,
    pub(super) output: Expr,
}

pub(super) fn conjuncts(condition: &Expr) -> Vec<Expr> {
    match &condition.kind {
        Kind::And(both) => both.iter().flat_map(conjuncts).collect(),
        Kind::Compare(comparisons, operands) => {
            let link = |(comparison, pair): (&Cmp, &[Expr])| Expr {
                kind: Kind::Compare(vec![*comparison], pair.to_vec()),
                span: condition.span,
            };
            comparisons
                .iter()
                .zip(operands.windows(2))
                .map(link)
                .collect()
        }
        _ => vec![condition.clone()],
    }
}

impl Format {
    pub(super) fn expr(&self, says: Says) -> Expr {
        Kind::Local(self.slot(says)).into()
    }

    /// The output that is one of these, for a win, a loss and a draw.
    pub(super) fn choice(&self, words: [&str; 3]) -> Expr {
        let mut fillings = vec![self.expr(Says::Wins), self.expr(Says::Draws)];
        fillings.extend(words.map(|word| Expr::from(Value::from(word))));
        Template::new("C if A else E if B else D").fill(&fillings)
    }
}

impl Problem {
    /// The problem that a file's own `input` lines pose.
    pub(crate) fn of(game: &Game) -> Result<Problem, Error> {
        Problem::new(game, Origin::File)
    }

    pub(super) fn new(game: &Game, origin: Origin) -> Result<Problem, Error> {
        let rules = game.rules();
        let format = &rules.format;
        let Some(reading) = format.input.clone() else {
            return Err(
                Error::new(Unposed::NoInput.to_string()).help(Unposed::InputHelp.to_string())
            );
        };
        let is_left = |&field: &usize| {
            let is_needed = origin == Origin::Flags || rules.fields[field].default.is_none();
            is_needed && !reading.reads(Given::Field(field))
        };
        let left = Vec::from_iter((0..rules.fields.len()).filter(is_left));
        let mut problem = Problem {
            game: game.clone(),
            origin,
            reading,
            spellings: Vec::new(),
            part_fields: left,
            limits: format.limits.iter().flat_map(conjuncts).collect(),
            output: format
                .output
                .clone()
                .unwrap_or_else(|| format.choice(super::flags::WORDS)),
        };
        problem
            .check_fields()
            .map_err(|error| error.within(game.source()))?;
        let spellings = problem.entries().map(|entry| Spelling::of(&problem, entry));
        let spellings = spellings.collect::<Result<_, _>>();
        problem.spellings = spellings.map_err(|error| error.within(game.source()))?;
        Ok(problem)
    }

    fn check_fields(&mut self) -> Result<(), Error> {
        let rules = self.game.rules();
        let name = |field: usize| rules.fields[field].name.clone();
        if self.is_sum() {
            let is_of_parts = |&field: &usize| {
                rules.reads_field(&self.output, field) && !self.reading.reads(Given::Field(field))
            };
            return match (0..rules.fields.len()).find(is_of_parts).map(name) {
                Some(field) => Err(Error::at(
                    self.output.span,
                    Unposed::FieldOfParts { field }.to_string(),
                )),
                None => Ok(()),
            };
        }
        let missing = std::mem::take(&mut self.part_fields).first().copied();
        match missing.filter(|_| !self.is_opening()).map(name) {
            Some(field) => Err(Error::at(
                self.reading.entries[0].span,
                Unposed::MissingField { field }.to_string(),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn format(&self) -> &Format {
        &self.game.rules().format
    }

    /// Those of the head, and then those of a case.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.reading.all()
    }

    pub(super) fn entry(&self, place: usize) -> &Entry {
        let head = &self.reading.head;
        head.get(place)
            .unwrap_or_else(|| &self.reading.entries[place - head.len()])
    }

    /// The place of the entry that an expression names.
    pub(super) fn named_by(&self, kind: &Kind) -> Option<usize> {
        self.entries()
            .position(|entry| entry.given.is_named_by(kind))
    }

    pub(super) fn is_sum(&self) -> bool {
        self.reading.parts().is_some()
    }

    /// Whether each case is about the `start` position.
    pub(super) fn is_opening(&self) -> bool {
        let is_of_position =
            |entry: &Entry| matches!(entry.given, Given::Field(_) | Given::Parts(_));
        self.game.rules().start.is_some() && !self.entries().any(is_of_position)
    }

    pub(super) fn has_one_case(&self) -> bool {
        matches!(self.reading.cases, Cases::Once)
    }

    /// Whether a param is read, or follows from one that is.
    pub(super) fn is_input(&self, param: usize) -> bool {
        let rules = self.game.rules();
        let reads_input = &mut |kind: &Kind| matches!(kind, Kind::Param(other) if *other < param && self.is_input(*other));
        self.reading.reads(Given::Param(param))
            || self.game.is_derived(param) && rules.reaches(&rules.params[param].body, reads_input)
    }

    pub(super) fn reads_params(&self) -> bool {
        self.entries()
            .any(|entry| matches!(entry.given, Given::Param(_)))
    }

    /// The params that a law is wanted for.
    pub(super) fn reach(&self) -> Reach {
        if self.reads_params() {
            Reach::All
        } else {
            Reach::Given
        }
    }

    /// Whether two cases of one input may have different params.
    pub(super) fn params_vary(&self) -> bool {
        let mut entries = self.reading.entries.iter();
        !self.has_one_case() && entries.any(|entry| matches!(entry.given, Given::Param(_)))
    }

    pub(super) fn says(&self, says: Says) -> bool {
        self.output.reads_local(self.format().slot(says))
    }

    /// Whether the output depends on play at all.
    pub(super) fn is_about_play(&self) -> bool {
        Says::ALL[1..].iter().any(|&says| self.says(says))
    }

    pub(super) fn lists_moves(&self) -> bool {
        self.says(Says::Winning) || self.says(Says::WinningMoves)
    }

    /// Whether, of the winning moves, the output reads only `winning_moves[0]` and `winning_moves[:1]`.
    pub(super) fn wants_one_move(&self) -> bool {
        let slot = self.format().slot(Says::WinningMoves);
        let is_list = |expr: &Expr| matches!(expr.kind, Kind::Local(own) if own == slot);
        let mut output = self.output.clone();
        output.rewrite(&mut |expr| {
            let is_first = match &expr.kind {
                Kind::Index(operands) => is_list(&operands[0]) && operands[1].number() == Some(0),
                Kind::Slice(list, bounds) => {
                    is_list(list)
                        && matches!(&**bounds, [None, Some(stop), None] if stop.number() == Some(1))
                }
                _ => false,
            };
            if is_first {
                *expr = 0.into();
            }
        });
        !self.says(Says::Winning) && !output.reads_local(slot)
    }
}
