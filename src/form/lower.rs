//! From syntax trees to terms and conditions, noting each operation that can fail.

use super::sorts::{Sort, Sorts, length};
use super::{Atom, Comprehension, Condition, Facts, Hazard, Stage, Term, TooLarge};
use crate::rules::{Binder, Builtin, Clause, Cmp, Expr, Fact, Game, Kind, Op, Slot, Span, limits};

pub(super) type Lowering<T> = Result<T, TooLarge>;

/// Lowers the expressions of one statement.
pub(super) struct Lowerer<'a> {
    game: &'a Game,
    /// What holds wherever the statement is evaluated.
    facts: &'a Facts,
    pub(super) sorts: Sorts<'a>,
    /// What holds whenever evaluation comes this far.
    pub(super) path: Vec<Condition>,
    pub(super) hazards: Vec<Hazard>,
    locals: Vec<(Slot, Term)>,
    steps_left: usize,
    questions: usize,
}

impl<'a> Lowerer<'a> {
    /// Writing out `let`s and `def`s can double a term at each line, so its size is limited.
    const LARGEST: usize = 4000;
    const STEPS: usize = 20_000;
    /// After this many, each operation that can fail is a hazard without being analysed.
    const QUESTIONS: usize = 64;

    pub(super) fn new(game: &'a Game, facts: &'a Facts) -> Lowerer<'a> {
        Lowerer {
            game,
            facts,
            sorts: Sorts::new(game),
            path: Vec::new(),
            hazards: Vec::new(),
            locals: Vec::new(),
            steps_left: Lowerer::STEPS,
            questions: 0,
        }
    }

    /// Records that evaluation fails here unless `needs` holds, if that cannot be shown.
    pub(super) fn demand(&mut self, needs: Condition, operation: Option<&Atom>, span: Span) {
        let is_safe = needs.as_truth().unwrap_or_else(|| {
            self.questions += 1;
            self.questions <= Lowerer::QUESTIONS
                && self.facts.with(self.path.iter().cloned()).imply(&needs)
        });
        if !is_safe && !self.path.contains(&Condition::NEVER) {
            let mut variables = self.sorts.variables.iter();
            let is_nested = variables.any(|(variable, _)| matches!(variable, Atom::Item(_)));
            let operation = operation.filter(|_| !is_nested);
            self.hazards.push(Hazard {
                span,
                path: Condition::all(self.path.iter().cloned()),
                needs,
                operation: operation.cloned().map(Term::from),
            });
        }
    }

    fn check(&mut self, operation: &Atom, span: Span) {
        self.demand(self.sorts.needs(operation), Some(operation), span);
    }

    fn checked(&mut self, operation: Atom, span: Span) -> Term {
        self.check(&operation, span);
        operation.into()
    }

    /// Lowers something that is evaluated only where the condition holds.
    fn under<T>(&mut self, condition: Condition, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(condition);
        let lowered = lower(self);
        self.path.pop();
        lowered
    }

    fn step(&mut self, expr: &Expr) -> Lowering<()> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(TooLarge(expr.span))?;
        Ok(())
    }

    pub(super) fn terms(&mut self, exprs: &[Expr]) -> Lowering<Vec<Term>> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    fn pair(&mut self, [a, b]: &[Expr; 2]) -> Lowering<[Term; 2]> {
        Ok([self.term(a)?, self.term(b)?])
    }

    pub(super) fn term(&mut self, expr: &Expr) -> Lowering<Term> {
        self.step(expr)?;
        let term = limits::deeper(|| self.unlimited_term(expr))?;
        let is_long = |(_, number): &(_, num_bigint::BigInt)| number.bits() > 1 << 14;
        if term.size() > Lowerer::LARGEST || term.addends().iter().any(is_long) {
            return Err(TooLarge(expr.span));
        }
        Ok(term)
    }

    fn unlimited_term(&mut self, expr: &Expr) -> Lowering<Term> {
        let span = expr.span;
        Ok(match &expr.kind {
            Kind::Name(..) => return Err(TooLarge(span)),
            Kind::Const(value) => value.clone().into(),
            Kind::Param(index) => Atom::Param(*index).into(),
            Kind::Field(index) => Atom::Field(*index).into(),
            Kind::Let(index) => self.term(&self.game.rules().lets[*index].body)?,
            Kind::Local(slot) => {
                let bound = self.locals.iter().rfind(|(own, _)| own == slot);
                bound.map_or(Atom::Item(*slot).into(), |(_, value)| value.clone())
            }
            Kind::Mover(true) => Atom::Left.into(),
            Kind::Mover(false) => (-&Term::from(Atom::Left)).plus(1),
            Kind::Fact(Fact::Wins) => (-&Term::from(Atom::Fact(Fact::Loses))).plus(1),
            Kind::Fact(fact) => Atom::Fact(*fact).into(),
            Kind::FactAt(fact, fields) => self.fact_at(*fact, fields, span)?,
            Kind::Not(_) | Kind::Compare(..) => Term::truth(self.condition(expr)?),
            Kind::And(_) | Kind::Or(_) if expr.is_condition() => Term::truth(self.condition(expr)?),
            Kind::And(both) | Kind::Or(both) => {
                let first = self.term(&both[0])?;
                let goes_on = match expr.kind {
                    Kind::And(_) => self.holds(&first),
                    _ => self.holds(&first).not(),
                };
                let second = self.under(goes_on.clone(), |this| this.term(&both[1]))?;
                Term::choice(goes_on, second, first)
            }
            Kind::If(parts) => {
                let condition = self.condition(&parts[0])?;
                let yes = self.under(condition.clone(), |this| this.term(&parts[1]))?;
                let no = self.under(condition.not(), |this| this.term(&parts[2]))?;
                Term::choice(condition, yes, no)
            }
            Kind::Binary(op, operands) => {
                let operands = self.pair(operands)?;
                self.check(&Atom::Operation(*op, operands.clone()), span);
                match self.sorts.are_integers(&operands) {
                    true => Term::arithmetic(*op, operands),
                    false => Term::operation(*op, operands),
                }
            }
            Kind::FromEnd(index) => Atom::FromEnd(self.term(index)?).into(),
            Kind::Range(ends) => {
                let range = Atom::Range(self.pair(ends)?);
                self.checked(range, span)
            }
            Kind::List(items) => Atom::List(self.terms(items)?).into(),
            Kind::Index(operands) => {
                let [list, index] = self.pair(operands)?;
                self.check(&Atom::Index([list.clone(), index.clone()]), span);
                list.index(index)
            }
            Kind::Slice(list, bounds) => {
                let list = self.term(list)?;
                let lower = |bound: &Option<Expr>| bound.as_ref().map(|e| self.term(e)).transpose();
                let [start, stop, step] = bounds.each_ref().map(lower);
                self.checked(Atom::Slice(list, Box::new([start?, stop?, step?])), span)
            }
            Kind::Call(builtin, arguments) => {
                let arguments = self.terms(arguments)?;
                self.builtin(*builtin, arguments, span)
            }
            Kind::Def(index, arguments) => {
                let arguments = self.terms(arguments)?;
                self.def(*index, arguments, span)?
            }
            Kind::Each {
                item,
                clauses,
                bare,
            } => self.comprehension(item, clauses, *bare)?,
        })
    }

    /// That the fields are no position is a hazard.
    fn fact_at(&mut self, fact: Fact, fields: &[Expr], span: Span) -> Lowering<Term> {
        let rules = self.game.rules();
        let fields = self.terms(fields)?;
        let natural = rules
            .fields
            .iter()
            .zip(&fields)
            .filter(|(field, _)| !field.signed);
        let mut needs = Vec::from_iter(natural.map(|(_, term)| Condition::natural(term.clone())));
        needs.push(Condition::truth(
            rules.is_numeric() && self.sorts.are_integers(&fields),
        ));
        // What is known of this position says nothing of the other.
        let nothing_known = Facts::default();
        let mut elsewhere = Lowerer::new(self.game, &nothing_known);
        for require in &rules.requires {
            let holds = elsewhere.condition(require)?;
            needs.push(holds.replace(&|atom| match atom {
                Atom::Field(index) => Some(fields[*index].clone()),
                _ => None,
            }));
        }
        needs.push(Condition::truth(elsewhere.hazards.is_empty()));
        self.demand(Condition::all(needs), None, span);
        Ok(match fact {
            Fact::Wins => (-&Term::from(Atom::FactAt(Fact::Loses, fields))).plus(1),
            _ => Atom::FactAt(fact, fields).into(),
        })
    }

    fn builtin(&mut self, builtin: Builtin, arguments: Vec<Term>, span: Span) -> Term {
        self.check(&Atom::Call(builtin, arguments.clone()), span);
        let numbers = match &arguments[..] {
            [list] => list.items(),
            _ => Some(arguments.clone()),
        };
        let numbers = numbers.filter(|all| !all.is_empty() && self.sorts.are_integers(all));
        let is_sequence = |term: &Term| self.sorts.of(term).is_sequence();
        match (builtin, numbers, &arguments[..]) {
            (Builtin::Min, Some(numbers), _) => Term::least(numbers),
            (Builtin::Max, Some(numbers), _) => Term::greatest(numbers),
            (Builtin::Xor, Some(numbers), _) => Term::bits(Op::Xor, numbers),
            (Builtin::Sum, Some(numbers), [_]) => {
                Term::sum(numbers.iter().flat_map(Term::addends).cloned())
            }
            (Builtin::Len, _, [list]) if is_sequence(list) => length(list),
            (Builtin::Indices, _, [list]) if is_sequence(list) => {
                Atom::Range([Term::number(0), length(list).plus(-1)]).into()
            }
            _ => Term::call(builtin, arguments),
        }
    }

    fn def(&mut self, index: usize, arguments: Vec<Term>, span: Span) -> Lowering<Term> {
        let rules = self.game.rules();
        let def = &rules.defs[index];
        let is_own_call = &mut |kind: &Kind| matches!(kind, Kind::Def(own, _) if *own == index);
        let is_own_item = &mut |atom: &Atom| matches!(atom, Atom::Item(s) if def.slots.contains(s));
        // A comprehension in the body must not capture a variable of the arguments.
        let would_capture = arguments.iter().any(|term| term.has(is_own_item));
        if would_capture || rules.reaches(&def.body, is_own_call) {
            return Ok(self.checked(Atom::Def(index, arguments), span));
        }
        let outer = self.locals.len();
        self.locals.extend(def.slots.clone().zip(arguments));
        let body = self.term(&def.body);
        self.locals.truncate(outer);
        body
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[Clause], is_lazy: bool) -> Lowering<Term> {
        let outer_path = self.path.len();
        let outer_locals = self.locals.len();
        let outer_variables = self.sorts.variables.len();
        let mut stages = Vec::new();
        for clause in clauses {
            match clause {
                Clause::If(condition) => {
                    let condition = self.condition(condition)?;
                    self.path.push(condition.clone());
                    stages.push(Stage::If(condition));
                }
                Clause::Let(binder, value) => {
                    let value = self.term(value)?;
                    self.bind(binder, value);
                }
                Clause::For(binder, list) => {
                    let (slot, _) = *binder.slots().first().ok_or(TooLarge(list.span))?;
                    let list = self.enter_loop(Atom::Item(slot), binder, list)?;
                    stages.push(Stage::For(slot, list));
                }
            }
        }
        let item = self.term(item)?;
        self.path.truncate(outer_path);
        self.locals.truncate(outer_locals);
        self.sorts.variables.truncate(outer_variables);
        let each = Comprehension {
            stages,
            item,
            is_lazy,
        };
        Ok(Atom::Each(Box::new(each)).into())
    }

    /// The ends of a range of integers.
    pub(super) fn range_ends(&self, list: &Term) -> Option<[Term; 2]> {
        list.range_ends()
            .filter(|ends| self.sorts.are_integers(ends))
    }

    /// Lets the variable stand for an item of the list, which is returned. The ends of a range
    /// join the path.
    pub(super) fn enter_loop(
        &mut self,
        variable: Atom,
        binder: &Binder,
        list: &Expr,
    ) -> Lowering<Term> {
        let items = self.term(list)?;
        let sort = self.sorts.of(&items);
        self.demand(Condition::truth(sort.is_sequence()), None, list.span);
        self.sorts.variables.push((variable.clone(), sort.item()));
        let variable = Term::from(variable);
        if let Some([low, high]) = self.range_ends(&items) {
            // They stay whole until the loop is shifted, since a shift may cancel a minimum in them.
            self.path.push(Condition::Natural(&variable - &low));
            self.path.push(Condition::Natural(&high - &variable));
        }
        self.bind(binder, variable);
        Ok(items)
    }

    pub(super) fn bind(&mut self, binder: &Binder, value: Term) {
        match binder {
            Binder::One { slot, .. } => self.locals.push((*slot, value)),
            Binder::Many(binders, span) => {
                let fits = value.items().is_some_and(|all| all.len() == binders.len());
                self.demand(Condition::truth(fits), None, *span);
                for (place, binder) in binders.iter().enumerate() {
                    self.bind(binder, value.clone().index(Term::number(place)));
                }
            }
        }
    }

    /// That a value counts as true.
    fn holds(&self, term: &Term) -> Condition {
        match self.sorts.of(term) {
            Sort::Integer => Condition::zero(term.clone()).not(),
            _ => Condition::Holds(term.clone()),
        }
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Lowering<Condition> {
        self.step(expr)?;
        let condition = limits::deeper(|| self.unlimited_condition(expr))?;
        if condition.size() > 4 * Lowerer::LARGEST {
            return Err(TooLarge(expr.span));
        }
        Ok(condition)
    }

    fn unlimited_condition(&mut self, expr: &Expr) -> Lowering<Condition> {
        Ok(match &expr.kind {
            Kind::Not(inner) => self.condition(inner)?.not(),
            Kind::Let(index) => self.condition(&self.game.rules().lets[*index].body)?,
            Kind::And(both) => {
                let first = self.condition(&both[0])?;
                let second = self.under(first.clone(), |this| this.condition(&both[1]))?;
                Condition::all([first, second])
            }
            Kind::Or(both) => {
                let first = self.condition(&both[0])?;
                let second = self.under(first.not(), |this| this.condition(&both[1]))?;
                Condition::any([first, second])
            }
            Kind::Compare(comparisons, operands) => {
                let outer = self.path.len();
                let mut left = self.term(&operands[0])?;
                for (comparison, operand) in comparisons.iter().zip(&operands[1..]) {
                    let right = self.term(operand)?;
                    let link = self.comparison(*comparison, [&left, &right], expr.span);
                    self.path.push(link);
                    left = right;
                }
                Condition::all(self.path.split_off(outer))
            }
            _ => {
                let term = self.term(expr)?;
                self.holds(&term)
            }
        })
    }

    fn comparison(&mut self, comparison: Cmp, [a, b]: [&Term; 2], span: Span) -> Condition {
        let are_integers = self.sorts.are_integers([a, b]);
        match comparison {
            Cmp::Ne | Cmp::NotIn => self.comparison(comparison.opposite(), [a, b], span).not(),
            Cmp::Eq => self.equality([a, b]),
            Cmp::Le if are_integers => Condition::at_most(a, b),
            Cmp::Lt if are_integers => Condition::at_most(&a.plus(1), b),
            Cmp::Ge if are_integers => Condition::at_most(b, a),
            Cmp::Gt if are_integers => Condition::at_most(&b.plus(1), a),
            Cmp::In if let Some(items) = b.items() => {
                Condition::any(items.iter().map(|item| self.equality([a, item])))
            }
            Cmp::In
                if let Some([low, high]) = self.range_ends(b)
                    && self.sorts.are_integers([a]) =>
            {
                Condition::all([Condition::at_most(&low, a), Condition::at_most(a, &high)])
            }
            _ => {
                let is_safe = match [self.sorts.of(a), self.sorts.of(b)] {
                    [Sort::Text, Sort::Text] | [Sort::Integers, Sort::Integers] => true,
                    [_, Sort::Integers | Sort::List] => comparison == Cmp::In,
                    _ => false,
                };
                self.demand(Condition::truth(is_safe), None, span);
                Condition::Compare(comparison, [a.clone(), b.clone()])
            }
        }
    }

    fn equality(&self, [a, b]: [&Term; 2]) -> Condition {
        if self.sorts.are_integers([a, b]) {
            return Condition::zero(a - b);
        }
        match (a.items(), b.items()) {
            (Some(these), Some(those)) if these.len() == those.len() => {
                Condition::all(these.iter().zip(&those).map(|(a, b)| self.equality([a, b])))
            }
            _ => Condition::Compare(Cmp::Eq, [a.min(b).clone(), a.max(b).clone()]),
        }
    }
}
