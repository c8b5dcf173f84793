//! Checks a claim for every value of the integer params.

use super::testing::{Claim, FAR_FUEL};
use super::{Comment, Verdict};
use crate::arrange::Arrange;
use crate::budget::{Budget, MILLION};
use crate::form::fold;
use crate::message::Advice;
use crate::pattern::Instance;
use crate::proof::Way;
use crate::rules::{Expression, Game, Value, brief, joined};
use crate::solver::{Failure, Solver};

/// The most settings of the params that are tested, and the positions and the fuel for each.
const SETTINGS: usize = 150;
const POSITIONS: usize = 400;
const SETTING_FUEL: u64 = 15 * MILLION;
/// The values that a param is given, in order.
const VALUES: [i64; 16] = [1, 2, 3, 0, 4, 5, 6, 7, -1, 8, 9, 10, 12, -2, 20, -3];

/// Settings of this many params. Those whose last value in [`VALUES`] comes earlier come first.
fn settings(params: usize) -> Vec<Vec<i64>> {
    let mut settings: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..params {
        let longer = |own: &Vec<usize>| {
            Vec::from_iter((0..VALUES.len()).map(|next| [&own[..], &[next]].concat()))
        };
        settings = settings.iter().flat_map(longer).collect();
        settings.arrange_by(|own| (own.iter().max().copied(), own.iter().sum::<usize>()));
        settings.truncate(SETTINGS);
    }
    settings
        .iter()
        .map(|own| own.iter().map(|&place| VALUES[place]).collect())
        .collect()
}

/// The game under each small setting of the varied params, unless that alone makes the condition false.
fn small_games(
    game: &Game,
    varied: &[usize],
    when: Option<&Expression>,
    budget: &Budget,
) -> Vec<Game> {
    let free = Vec::from_iter(varied.iter().copied().filter(|&own| !game.is_derived(own)));
    let set = |setting: Vec<i64>| {
        let values = setting.into_iter().map(Value::Int);
        game.with_params(
            free.iter().copied().zip(values),
            &budget.with_fuel(SETTING_FUEL),
        )
        .ok()
    };
    let is_excluded = |other: &Game| {
        when.is_some_and(|when| {
            fold(other, &when.expr)
                .constant()
                .is_some_and(|own| !own.is_true())
        })
    };
    let games = settings(free.len()).into_iter().filter_map(set);
    games.filter(|own| !is_excluded(own)).collect()
}

/// A note, with the params that did not vary freely: lists and strings, and those that follow from others.
fn holding(game: &Game, note: String) -> String {
    let rules = game.rules();
    let held = |(param, (name, value)): (usize, (&str, &Value))| match game.is_derived(param) {
        true => Some(format!(
            "{name} = {}",
            rules.print(&rules.params[param].body)
        )),
        false => (!value.is_integer()).then(|| format!("{name} = {}", brief(value))),
    };
    let params = Vec::from_iter(game.params().enumerate().filter_map(held));
    match params.is_empty() {
        true => note,
        false => Comment::Holding { note, params }.to_string(),
    }
}

/// Names the params in an error that arose under them.
fn under(game: &Game, failure: Failure) -> Failure {
    let params = game
        .params()
        .map(|(name, value)| format!("{name} = {}", brief(value)));
    match failure {
        Failure::Invalid(error) => error
            .given(joined(params, ", "))
            .help(Advice::LeaveParamsOut.to_string())
            .into(),
        other => other,
    }
}

impl Solver {
    /// Like [`Solver::check`], for every value of the integer params that meets `when`. A refutation
    /// comes with the game whose params it fails for.
    pub(crate) fn check_for_all_params(
        &mut self,
        claim: &Expression,
        when: Option<&Expression>,
        budget: &Budget,
    ) -> Result<(Verdict, Game), Failure> {
        let game = self.game.clone();
        let varied =
            Vec::from_iter((0..game.params.len()).filter(|&own| game.params[own].is_integer()));
        if varied.is_empty() {
            return Ok((self.check_claim(claim, when, budget)?, game));
        }
        let mut claim = Claim::new(&game, claim, when)?;
        let proved = |claim: &Claim<'_>, way: Way| {
            let method = holding(&game, claim.method(&way));
            Ok((Verdict::Proved { method }, game.clone()))
        };
        let induced = self.induce_claim(&claim, &varied, budget);
        let mut count = 0;
        for other in small_games(&game, &varied, when, budget) {
            // Of a claim that is proved, it is only asked whether some case meets its condition.
            let is_settled = matches!(induced, Some(Ok(_))) && (when.is_none() || count > 0);
            if is_settled || budget.check().is_err() {
                break;
            }
            let checked = claim.checked;
            let tested = self.for_params(&other).test_small(
                &mut claim,
                POSITIONS,
                &budget.with_fuel(SETTING_FUEL),
            );
            if let Some(refuted) = tested.map_err(|failure| under(&other, failure))? {
                return Ok((refuted, other));
            }
            count += usize::from(claim.checked > checked);
        }
        let mut setbacks = Vec::new();
        match induced {
            Some(Ok(way)) => return proved(&claim, way),
            other => setbacks.extend(other.and_then(Result::err)),
        }
        match self.derive_claim(&claim, &varied, budget) {
            Ok(way) => return proved(&claim, way),
            Err(setback) => setbacks.push(setback),
        }
        let mut refute = |suspect: &Instance| {
            let refuted = self.for_params(&suspect.game).test_suspect(
                &mut claim,
                suspect,
                &budget.with_fuel(FAR_FUEL),
            );
            Some((refuted?, suspect.game.clone()))
        };
        if let Some(refuted) = setbacks
            .iter()
            .find_map(|own| refute(own.suspect.as_ref()?))
        {
            return Ok(refuted);
        }
        if claim.checked == 0 {
            return Err(Failure::Unknown(Comment::NothingTested.to_string()));
        }
        let comment = Comment::Unproved {
            obstacle: setbacks.swap_remove(0).obstacle,
        };
        let comment = Comment::SmallParams {
            comment: comment.into(),
            count,
        };
        let verdict = Verdict::HoldsSoFar {
            checked: claim.checked,
            obstacle: holding(&game, comment.to_string()),
        };
        Ok((verdict, game))
    }
}
