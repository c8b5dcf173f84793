//! The genus of a misère game, and whether it is tame.

use std::fmt;

use smallvec::SmallVec;

use super::{Reduced, ReducedForms, Term};
use crate::budget::Stop;
use crate::rules::limits::deeper;

/// The Grundy value of a game in normal play, and its misère Grundy values beside 0, 1, 2, … heaps of 2.
///
/// It displays as in CGSuite: `3` for a Nim heap, `2^2` for any other tame game, and `4^146` for a wild one,
/// whose last two digits alternate for ever. A value above 9 stands in brackets there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    grundy: u32,
    /// The last two alternate for ever.
    misere: SmallVec<[u32; 4]>,
    temper: Temper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Temper {
    Heap,
    Tame,
    Wild,
}

pub(super) fn mex(values: impl Iterator<Item = u32> + Clone) -> u32 {
    let mut is_seen = vec![false; values.clone().count() + 1];
    for value in values {
        is_seen
            .get_mut(value as usize)
            .into_iter()
            .for_each(|own| *own = true);
    }
    is_seen.iter().take_while(|&&is_seen| is_seen).count() as u32
}

impl Genus {
    fn of_tame([grundy, misere]: [u32; 2], temper: Temper) -> Genus {
        let mut misere = SmallVec::from_slice(&[misere, grundy ^ 2, grundy]);
        misere.truncate(if misere[0] == grundy { 2 } else { 3 });
        Genus {
            grundy,
            misere,
            temper,
        }
    }

    /// The Grundy value in normal play.
    pub fn grundy(&self) -> u64 {
        self.grundy.into()
    }

    /// The Grundy value in misère play. It is 0 exactly where the player to move loses.
    pub fn misere_grundy(&self) -> u64 {
        self.misere[0].into()
    }

    /// Whether it acts like a position of Nim in any sum of tame games.
    pub fn is_tame(&self) -> bool {
        self.temper != Temper::Wild
    }

    /// The misère Grundy value beside so many heaps of 2.
    pub(super) fn beside(&self, heaps: usize) -> u32 {
        let start = self.misere.len() - 2;
        self.misere[heaps
            .checked_sub(start)
            .map_or(heaps, |past| start + past % 2)]
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = match self.temper {
            Temper::Heap => return write!(f, "{}", self.grundy),
            Temper::Tame => &self.misere[..1],
            Temper::Wild => &self.misere,
        };
        write!(f, "{}^", self.grundy)?;
        shown.iter().try_for_each(|value| match value {
            ..10 => write!(f, "{value}"),
            _ => write!(f, "[{value}]"),
        })
    }
}

impl ReducedForms {
    /// The Grundy values in normal and in misère play, if each term is tame.
    pub(super) fn tame_pair(&self, form: Reduced) -> Option<[u32; 2]> {
        let mut grundy = 0;
        let mut swaps = true;
        for term in self.entry(form).terms.iter() {
            let [normal, misere] = match *term {
                Term::Heap(size) => [size, size ^ u32::from(size < 2)],
                Term::Other(place) => self.others[place as usize].tame?,
            };
            grundy ^= normal;
            swaps &= normal != misere;
        }
        Some([grundy, grundy ^ u32::from(swaps)])
    }

    /// The two Grundy values of a game with some options, if it is tame. So it is if its tame options alone give it those of a
    /// position of Nim, and each wild option has a tame option with the first and one with the second.
    pub(super) fn tame_by_options(
        &mut self,
        options: &[Reduced],
    ) -> Result<Option<[u32; 2]>, Stop> {
        let tame = Vec::from_iter(options.iter().filter_map(|&own| self.tame_pair(own)));
        let pair = [0, 1].map(|play| mex(tame.iter().map(|pair| pair[play])));
        if pair[0] != pair[1] && pair[0] + pair[1] != 1 {
            return Ok(None);
        }
        for &option in options {
            if self.tame_pair(option).is_none() {
                let replies = self.options(option)?;
                let replies = replies.iter().filter_map(|&own| self.tame_pair(own));
                if !(0..2).all(|play| replies.clone().any(|own| own[play] == pair[play])) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(pair))
    }

    pub(crate) fn genus(&mut self, form: Reduced) -> Result<Genus, Stop> {
        if let Some(pair) = self.tame_pair(form) {
            let temper = self.as_heap(form).map_or(Temper::Tame, |_| Temper::Heap);
            return Ok(Genus::of_tame(pair, temper));
        }
        if let Some(genus) = &self.entry(form).genus {
            return Ok(genus.clone());
        }
        let options = self.options(form)?;
        let genera = options.iter().map(|&option| deeper(|| self.genus(option)));
        let genera = genera.collect::<Result<Vec<_>, _>>()?;
        let settled = genera.iter().map(|own| own.misere.len()).max().unwrap_or(0);
        let mut misere = SmallVec::<[u32; 4]>::new();
        let repeats = |values: &[u32]| matches!(values, [.., earlier, _, last] if earlier == last);
        while misere.len() <= settled || !repeats(&misere) {
            // One of the heaps may go to 0 or to 1.
            let in_heaps = misere.last().into_iter().flat_map(|&last| [last, last ^ 1]);
            let value = mex(genera
                .iter()
                .map(|own| own.beside(misere.len()))
                .chain(in_heaps));
            misere.push(value);
        }
        while repeats(&misere) {
            misere.pop();
        }
        let genus = Genus {
            grundy: mex(genera.iter().map(|own| own.grundy)),
            misere,
            temper: self
                .tame_by_options(&options)?
                .map_or(Temper::Wild, |_| Temper::Tame),
        };
        self.entries[form.0 as usize].genus = Some(genus.clone());
        Ok(genus)
    }
}
