//! Checks a claim for every value of the integer params.

use super::testing::{Claim, FAR_FUEL};
use super::{Comment, Verdict};
use crate::budget::{Budget, MILLION};
use crate::pattern::Instance;
use crate::rules::{Expression, Game, Value, brief, joined};
use crate::solver::{Failure, Solver};

/// The most settings of the params that are tested, and the positions and the fuel for each.
const SETTINGS: usize = 150;
const POSITIONS: usize = 400;
const SETTING_FUEL: u64 = 15 * MILLION;
/// The values that a param is given, in order.
const VALUES: [i64; 15] = [1, 2, 3, 0, 4, 5, 6, 7, -1, 8, 9, 10, 12, -2, 20];

/// Settings of this many params. Those whose last value in [`VALUES`] comes earlier come first.
fn settings(params: usize) -> Vec<Vec<i64>> {
    let mut settings: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..params {
        let longer = |own: &Vec<usize>| {
            Vec::from_iter((0..VALUES.len()).map(|next| [&own[..], &[next]].concat()))
        };
        settings = settings.iter().flat_map(longer).collect();
        settings.sort_by_key(|own| (own.iter().max().copied(), own.iter().sum::<usize>()));
        settings.truncate(SETTINGS);
    }
    settings
        .iter()
        .map(|own| own.iter().map(|&place| VALUES[place]).collect())
        .collect()
}

/// Names the params in an error that arose under them.
fn under(game: &Game, failure: Failure) -> Failure {
    let params = game
        .params()
        .map(|(name, value)| format!("{name} = {}", brief(value)));
    match failure {
        Failure::Invalid(error) => error
            .given(joined(params, ", "))
            .help("leave such params out with --when")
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
        let proved = |way: crate::proof::Way| {
            Ok((
                Verdict::Proved {
                    method: way.to_string(),
                },
                game.clone(),
            ))
        };
        let mut setbacks = Vec::new();
        match self.induce_claim(&claim, &varied, budget) {
            Some(Ok(way)) => return proved(way),
            other => setbacks.extend(other.and_then(Result::err)),
        }
        let free = Vec::from_iter(varied.iter().copied().filter(|&own| !game.is_derived(own)));
        let mut count = 0;
        for setting in settings(free.len())
            .into_iter()
            .take_while(|_| budget.check().is_ok())
        {
            let Ok(other) = game.with_params(
                free.iter()
                    .copied()
                    .zip(setting.into_iter().map(Value::Int)),
                budget,
            ) else {
                continue;
            };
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
        match self.derive_claim(&claim, &varied, budget) {
            Ok(way) => return proved(way),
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
        let verdict = Verdict::HoldsSoFar {
            checked: claim.checked,
            obstacle: Comment::SmallParams {
                comment: comment.into(),
                count,
            }
            .to_string(),
        };
        Ok((verdict, game))
    }
}
