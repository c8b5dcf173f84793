//! Chooses how a program answers: by a proved law, else by a search that meets the limits, else by a conjecture.

use super::measure::Walk;
use super::samples::Samples;
use super::solve::{Lesson, Method, Needs};
use super::{Coded, Draft, Job, Language, Refusal};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::pattern::{Instance, Subject};
use crate::reduce::{Decomposition, Groups, Items};
use crate::rules::Game;
use crate::solver::{Finding, Question, Solver};

/// The fuel for one search for laws; and the same where a table would do.
const LAW_FUEL: u64 = 7000 * MILLION;
const SPARE_LAW_FUEL: u64 = 1500 * MILLION;
/// The most moves that a search through maps makes in a judge's time.
const MOVES: usize = 3_000_000;
const MOVES_IN_PYTHON: usize = 1_000_000;
/// More cases than this are taken to share the positions of their searches.
const MOST_CASES: f64 = 1000.0;
/// A law answers any size at once, and is worth a program that is this many times as long as a search.
const LAW_LENGTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// A search may do as well.
    Spare,
    Full,
}

/// The laws that have been found of one game.
struct Study<'a> {
    job: &'a Job<'a>,
    samples: &'a Samples,
    solver: Solver,
    needs: Needs,
    /// In the order in which they were found.
    conjectures: Vec<Lesson>,
    weighed: Vec<Finding>,
}

impl Study<'_> {
    /// Gives each proved law that suits to `use_law`, until that takes one. The conjectures are kept.
    fn weigh<T>(
        &mut self,
        findings: Vec<Finding>,
        use_law: &mut dyn FnMut(Lesson) -> Option<T>,
    ) -> Option<T> {
        for finding in findings {
            let is_it = |own: &Finding| {
                own.statement().is_same_claim(finding.statement()) && own.basis() == finding.basis()
            };
            if self.weighed.iter().any(is_it) {
                continue;
            }
            self.weighed.push(finding.clone());
            match self
                .samples
                .lesson(&finding, self.job.problem, self.needs, self.job.budget)
            {
                Some(lesson) if finding.proved().is_none() => self.conjectures.push(lesson),
                Some(lesson) if let Some(taken) = use_law(lesson.clone()) => return Some(taken),
                _ => {}
            }
        }
        None
    }

    /// The laws that hold at one question, or that answering it brings to light.
    fn laws_like(
        &mut self,
        subjects: &[Subject],
        question: &Instance,
        budget: &Budget,
    ) -> Vec<Finding> {
        self.solver.turn_to(&question.game);
        if question.parts.len() > 1
            && question.game.rules().misere.is_some()
            && self
                .solver
                .answer(Question::of(&question.parts, true), budget)
                .is_ok()
        {
            return self.solver.laws_at(question, self.job.budget);
        }
        self.solver
            .laws_like(subjects, question, self.job.problem.reach(), budget)
    }

    /// The file's claims are tried first, then laws of every position, then laws of cases like the drawn ones.
    fn seek<T>(
        &mut self,
        effort: Effort,
        use_law: &mut dyn FnMut(Lesson) -> Option<T>,
    ) -> Option<T> {
        let problem = self.job.problem;
        let budget = || {
            self.job.budget.with_fuel(if effort == Effort::Full {
                LAW_FUEL
            } else {
                SPARE_LAW_FUEL
            })
        };
        let [first, second, third] = [(); 3].map(|()| budget());
        let game = self.solver.game().clone();
        let mut subjects = Subject::all_of(game.rules());
        subjects.retain(|&subject| {
            subject == Subject::Grundy
                || !(self.needs.grundy || problem.is_sum() && game.rules().has_grundy())
        });
        subjects.reverse();
        let questions = self.samples.typical();
        if self.needs.total || self.needs.length || !game.rules().is_basic() {
            return None;
        }
        self.solver.turn_to(&questions.first()?.game);
        self.solver.prove_claims(problem.reach(), &first);
        let claimed = self
            .solver
            .theorems()
            .cloned()
            .map(Finding::Proved)
            .collect();
        if let Some(taken) = self.weigh(claimed, use_law) {
            return Some(taken);
        }
        let is_of_positions =
            !problem.reads_params() && (!problem.is_sum() || game.rules().has_grundy());
        if is_of_positions {
            let mut findings = self.solver.laws(&subjects, &first);
            findings.arrange_by(|own| own.intricacy(&game));
            if let Some(taken) = self.weigh(findings, use_law) {
                return Some(taken);
            }
        }
        let count = if effort == Effort::Full {
            2
        } else {
            usize::from(!is_of_positions)
        };
        for (round, (question, budget)) in questions
            .into_iter()
            .zip([second, third])
            .take(count)
            .enumerate()
        {
            if !self.conjectures.is_empty() && (round > 0 || is_of_positions) {
                break;
            }
            let findings = self.laws_like(&subjects, question, &budget);
            if let Some(taken) = self.weigh(findings, use_law) {
                return Some(taken);
            }
        }
        None
    }

    fn trusted(&self) -> impl Iterator<Item = &Lesson> {
        self.conjectures.iter().filter(|lesson| {
            self.samples
                .bear_out(lesson.finding.statement(), self.job.budget)
        })
    }
}

impl<'a> Job<'a> {
    fn study(&'a self, game: &Game, samples: &'a Samples, needs: Needs) -> Study<'a> {
        Study {
            job: self,
            samples,
            solver: Solver::new(game),
            needs,
            conjectures: Vec::new(),
            weighed: Vec::new(),
        }
    }

    /// The position as a sum, with a search for each kind of addend.
    fn searched_sum<D: Decomposition>(&self) -> Option<Draft> {
        let decomposition = D::of(&self.problem.game)?;
        let games = decomposition.games().iter().cloned();
        let addends = games
            .zip(decomposition.spelled_addends())
            .map(|(game, addends)| (game, addends, Method::Search));
        self.quick(Some(Method::Sum(addends.collect()))).ok()
    }

    /// Likewise with a proved law where there is one; and then with conjectures too.
    fn sums<D: Decomposition>(&self, samples: &Samples) -> Vec<Method> {
        let Some(decomposition) = D::of(&self.problem.game) else {
            return Vec::new();
        };
        let mut sure = Vec::new();
        let mut likely = Vec::new();
        for (place, (game, addends)) in decomposition
            .games()
            .iter()
            .zip(decomposition.spelled_addends())
            .enumerate()
        {
            let samples = samples.recast(|question| {
                let all = question
                    .parts
                    .iter()
                    .flat_map(|part| decomposition.addends(part));
                let mut game = game.clone();
                game.params.clone_from(&question.game.params);
                Instance {
                    parts: all
                        .filter(|own| own.game == place)
                        .map(|own| own.position)
                        .take(50)
                        .collect(),
                    ..Instance::of_params(&game)
                }
            });
            let mut study = self.study(
                game,
                &samples,
                Needs {
                    grundy: true,
                    ..Needs::default()
                },
            );
            let proved = study.seek(Effort::Full, &mut |lesson| {
                lesson.finding.statement().recipe(game).map(|_| lesson)
            });
            let guessed = proved.clone().or_else(|| study.trusted().next().cloned());
            sure.push((
                game.clone(),
                addends.clone(),
                proved.map_or(Method::Search, Method::Law),
            ));
            likely.push((
                game.clone(),
                addends,
                guessed.map_or(Method::Search, Method::Law),
            ));
        }
        vec![Method::Sum(sure), Method::Sum(likely)]
    }

    /// A search that has too many positions on paper, where the largest drawn cases reach few of them.
    fn measured_search(&self, samples: &Samples, effort: Effort) -> Option<Draft> {
        let draft = self
            .draft(Some(Method::Search))
            .ok()
            .filter(|_| self.has_limits())?;
        let most = if self.language == Language::Python {
            MOVES_IN_PYTHON
        } else {
            MOVES
        };
        let mut most = most / draft.cases.min(MOST_CASES) as usize;
        if effort == Effort::Spare {
            most = most.min(MOVES / 10);
        }
        let walk = if draft.program.prunes {
            Walk::Pruned
        } else {
            Walk::of(draft.program.subject?)
        };
        let is_bounded = draft.cost.cases <= self.most_steps()
            && draft.cost.position <= self.most_steps() / 100.0;
        (is_bounded && samples.are_small(walk, most, self.budget)).then_some(draft)
    }

    /// A proved law or a search, with so much effort on each.
    fn sure(&self, study: &mut Study<'_>, search: Option<Draft>, effort: Effort) -> Option<Draft> {
        let proved = study.seek(effort, &mut |lesson| {
            self.quick(Some(Method::Law(lesson))).ok()
        });
        match (proved, search) {
            (Some(proved), Some(search))
                if self.has_limits()
                    && proved.program.size() > LAW_LENGTH * search.program.size() =>
            {
                Some(search)
            }
            (proved, search) => proved
                .or(search)
                .or_else(|| self.measured_search(study.samples, effort)),
        }
    }

    pub(super) fn plan(&self) -> Coded<Draft> {
        if !self.problem.is_about_play() {
            return self.quick(None);
        }
        let samples = Samples::of(self.problem);
        if samples.is_empty() {
            return Err(Refusal::NoCases);
        }
        let plain = self.quick(Some(Method::Search));
        let mut refusal = plain.as_ref().err().cloned().unwrap_or(Refusal::TooSlow);
        if matches!(refusal, Refusal::GraphArgument | Refusal::NoZero) {
            return plain;
        }
        let mut study = self.study(&self.problem.game, &samples, Needs::of(self.problem));
        let search = plain
            .ok()
            .or_else(|| self.searched_sum::<Items>())
            .or_else(|| self.searched_sum::<Groups>());
        let effort = if self.has_limits() {
            Effort::Spare
        } else {
            Effort::Full
        };
        let draft = self.sure(&mut study, search, effort);
        if let Some(draft) = draft.or_else(|| {
            self.has_limits()
                .then(|| self.sure(&mut study, None, Effort::Full))?
        }) {
            return Ok(draft);
        }
        let sums = [self.sums::<Items>(&samples), self.sums::<Groups>(&samples)].concat();
        let (sure, likely): (Vec<_>, Vec<_>) = sums.into_iter().partition(Method::is_sure);
        for method in sure
            .into_iter()
            .chain(study.trusted().cloned().map(Method::Law))
            .chain(likely)
        {
            match self.quick(Some(method)) {
                Ok(draft) => return Ok(draft),
                Err(own) => refusal = own,
            }
        }
        self.budget.check()?;
        let lacks_recipe = |own: &Finding| {
            own.proved().is_some() && own.statement().recipe(&self.problem.game).is_none()
        };
        Err(if study.weighed.iter().any(lacks_recipe) {
            Refusal::NoRecipe
        } else {
            refusal
        })
    }
}
