//! The store of canonical forms. Each is kept once, so two games are equal exactly if their forms are the same.

use std::ops::Range;

use hashbrown::{HashMap, HashTable};
use smallvec::SmallVec;

use super::Dyadic;
use crate::budget::{Budget, Stop};
use crate::rules::limits::deeper;
use crate::solver::Player::{self, Left, Right};
use crate::value::Halt;

pub(super) const SIDES: [Player; 2] = [Left, Right];
/// The deepest that an operation goes into its forms.
const DEPTH: usize = 20_000;
/// The largest nimber whose options are listed.
pub(super) const LISTED_STAR: u64 = 1 << 12;

/// A canonical form, by its place in one store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(u32);

pub(crate) type List = SmallVec<[Form; 8]>;

/// What is added to a number in a form that is kept without its options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct UpStar {
    /// Negative for downs.
    pub(crate) ups: i64,
    pub(crate) star: u64,
}

pub(super) struct Node {
    /// Left's, and Right's.
    pub(super) stops: [Dyadic; 2],
    /// If it is a number, ups and a nimber.
    pub(super) up_star: Option<UpStar>,
    /// Where Left's options start, where Right's do, and where those end.
    options: Option<[u32; 3]>,
    pub(super) negative: Option<Form>,
    /// The most moves before only numbers, ups and nimbers are left.
    pub(super) height: u32,
    /// Every nimber from this one up is remote: play never reaches it, so all of them compare alike with the form.
    pub(super) remote: u64,
    /// The same in every store.
    pub(super) digest: u64,
}

pub(crate) struct Forms {
    nodes: Vec<Node>,
    options: Vec<Form>,
    simple: HashMap<(Dyadic, UpStar), Form>,
    general: HashTable<Form>,
    /// Whether the first is at most the second.
    pub(super) orders: HashMap<(Form, Form), bool>,
    pub(super) sums: HashMap<(Form, Form), Form>,
    /// What large numbers hold.
    number_bytes: usize,
    budget: Budget,
    uncounted: u64,
    depth: usize,
}

pub(super) fn mixed(one: u64, other: u64) -> u64 {
    let product = u128::from(one ^ 0x243f_6a88_85a3_08d3).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let folded = product as u64 ^ (product >> 64) as u64;
    folded
        .wrapping_add(other)
        .wrapping_mul(0xd6e8_feb8_6659_fd93)
        .rotate_left(29)
}

impl Form {
    pub(crate) const ZERO: Form = Form(0);
}

impl UpStar {
    pub(crate) const NONE: UpStar = UpStar::star(0);

    pub(crate) const fn star(star: u64) -> UpStar {
        UpStar { ups: 0, star }
    }

    /// Whether Left wins it when Right starts.
    pub(super) fn is_at_least_zero(self) -> bool {
        match self.ups {
            ..0 => false,
            0 => self.star == 0,
            1 => self.star != 1,
            _ => true,
        }
    }
}

/// The sign of what is good for a side.
pub(super) fn sign(side: Player) -> i64 {
    if side == Left { 1 } else { -1 }
}

impl Default for Forms {
    fn default() -> Forms {
        Forms::new(&Budget::unlimited())
    }
}

impl Forms {
    pub(crate) fn new(budget: &Budget) -> Forms {
        let mut forms = Forms {
            nodes: Vec::new(),
            options: Vec::new(),
            simple: HashMap::new(),
            general: HashTable::new(),
            orders: HashMap::new(),
            sums: HashMap::new(),
            number_bytes: 0,
            budget: budget.clone(),
            uncounted: 0,
            depth: 0,
        };
        forms.number(Dyadic::ZERO);
        forms
    }

    /// Its work counts against this budget from now on. What a stop cuts off is not kept.
    pub(crate) fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    pub(crate) fn bytes(&self) -> usize {
        let tables = self.simple.allocation_size() + self.general.allocation_size();
        let caches = self.orders.allocation_size() + self.sums.allocation_size();
        let lists = size_of_val(&self.nodes[..]) + size_of_val(&self.options[..]);
        tables + caches + lists + self.number_bytes
    }

    #[inline]
    pub(crate) fn spend(&mut self, fuel: u64) -> Result<(), Stop> {
        self.uncounted += fuel;
        match self.uncounted > 1 << 16 {
            true => self.check(),
            false => Ok(()),
        }
    }

    fn check(&mut self) -> Result<(), Stop> {
        self.budget.spend(std::mem::take(&mut self.uncounted))?;
        if self.options.len().max(self.nodes.len()) > 1 << 30 {
            return Err(Stop::Memory);
        }
        self.budget.fits(self.bytes().saturating_mul(2))
    }

    /// Does one level of a recursion.
    #[inline]
    pub(super) fn nested<T>(
        &mut self,
        fuel: u64,
        work: impl FnOnce(&mut Forms) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.spend(fuel)?;
        if self.depth == DEPTH {
            return Err(Halt::TooLarge);
        }
        self.depth += 1;
        let result = deeper(|| work(self));
        self.depth -= 1;
        result
    }

    #[inline]
    pub(super) fn node(&self, form: Form) -> &Node {
        &self.nodes[form.0 as usize]
    }

    pub(super) fn note_negatives(&mut self, one: Form, other: Form) {
        self.nodes[one.0 as usize].negative = Some(other);
        self.nodes[other.0 as usize].negative = Some(one);
    }

    /// The number at which play stops, if this side starts.
    #[inline]
    pub(crate) fn stop(&self, form: Form, side: Player) -> &Dyadic {
        &self.node(form).stops[side as usize]
    }

    #[inline]
    pub(crate) fn as_number(&self, form: Form) -> Option<&Dyadic> {
        let node = self.node(form);
        (node.up_star == Some(UpStar::NONE)).then_some(&node.stops[0])
    }

    pub(crate) fn as_nimber(&self, form: Form) -> Option<u64> {
        let up_star = self.above(form, &Dyadic::ZERO)?;
        (up_star.ups == 0).then_some(up_star.star)
    }

    /// What a form adds to this number, if it adds only ups and a nimber.
    pub(crate) fn above(&self, form: Form, number: &Dyadic) -> Option<UpStar> {
        let node = self.node(form);
        node.up_star.filter(|_| node.stops[0] == *number)
    }

    fn push(&mut self, node: Node) -> Form {
        let bytes = node.stops[0].bytes() + node.stops[1].bytes();
        self.number_bytes += bytes;
        self.uncounted += 100 + 4 * bytes as u64;
        self.nodes.push(node);
        Form(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn number(&mut self, number: Dyadic) -> Form {
        self.simple(number, UpStar::NONE)
    }

    pub(crate) fn simple(&mut self, number: Dyadic, up_star: UpStar) -> Form {
        let key = (number, up_star);
        if let Some(&form) = self.simple.get(&key) {
            return form;
        }
        let form = self.push(Node {
            stops: [key.0.clone(), key.0.clone()],
            up_star: Some(up_star),
            options: None,
            negative: None,
            height: 0,
            remote: (up_star.star | 1).saturating_add(1),
            digest: mixed(mixed(key.0.digest(), up_star.ups as u64), up_star.star),
        });
        self.simple.insert(key, form);
        form
    }

    fn store(&mut self, options: &[List; 2]) -> [u32; 3] {
        let start = self.options.len();
        self.options.extend(options.iter().flatten());
        [start, start + options[0].len(), self.options.len()].map(|place| place as u32)
    }

    /// The digest of a form with these options, in any order.
    fn digest(&self, options: &[List; 2]) -> u64 {
        let [left, right] = options.each_ref().map(|list| {
            let digests = list.iter().map(|&form| self.node(form).digest);
            digests.fold(0, u64::wrapping_add)
        });
        mixed(left, mixed(right, 0))
    }

    /// The form with just these options, if it has been met and is no number, ups and nimber. The lists are sorted.
    pub(super) fn known(&self, options: &[List; 2]) -> Option<Form> {
        let is_same = |&form: &Form| {
            let [left, right, end] = self
                .node(form)
                .options
                .unwrap_or_default()
                .map(|at| at as usize);
            self.options[left..right] == *options[0] && self.options[right..end] == *options[1]
        };
        self.general.find(self.digest(options), is_same).copied()
    }

    /// Keeps options that are canonical, and not those of a number, ups and a nimber.
    pub(super) fn general(&mut self, mut options: [List; 2]) -> Form {
        options.iter_mut().for_each(|list| list.sort_unstable());
        if let Some(form) = self.known(&options) {
            return form;
        }
        let heights = options.iter().flatten().map(|&form| self.node(form).height);
        let node = Node {
            stops: SIDES.map(|side| {
                let stop = self.best_stop(&options[side as usize], side);
                stop.cloned().unwrap_or(Dyadic::ZERO)
            }),
            up_star: None,
            negative: None,
            height: 1 + heights.max().unwrap_or(0),
            remote: options
                .iter()
                .flatten()
                .map(|&form| self.node(form).remote)
                .max()
                .unwrap_or(0),
            digest: self.digest(&options),
            options: Some(self.store(&options)),
        };
        let form = self.push(node);
        let digest = |form: &Form| self.nodes[form.0 as usize].digest;
        self.general.insert_unique(digest(&form), form, digest);
        form
    }

    /// The best stop that a side reaches by moving to one of these.
    pub(super) fn best_stop(&self, options: &[Form], side: Player) -> Option<&Dyadic> {
        let stops = options.iter().map(|&form| self.stop(form, side.other()));
        if side == Left {
            stops.max()
        } else {
            stops.min()
        }
    }

    /// Where the options of a side are, for [`Forms::option`]. A number is given none, since no
    /// player needs to move in one while anything else is left.
    #[inline]
    pub(super) fn places(&mut self, form: Form, side: Player) -> Result<Range<usize>, Halt> {
        let ends = match self.node(form).options {
            Some(ends) => ends,
            None => self.spell_out(form)?,
        };
        Ok(ends[side as usize] as usize..ends[side as usize + 1] as usize)
    }

    #[inline]
    pub(super) fn option(&self, place: usize) -> Form {
        self.options[place]
    }

    pub(super) fn options(&mut self, form: Form, side: Player) -> Result<List, Halt> {
        let places = self.places(form, side)?;
        Ok(List::from_slice(&self.options[places]))
    }

    /// The options of both sides, each changed.
    pub(super) fn mapped(
        &mut self,
        form: Form,
        change: &mut dyn FnMut(&mut Forms, Form, Player) -> Result<Form, Halt>,
    ) -> Result<[List; 2], Halt> {
        let mut options = [List::new(), List::new()];
        for side in SIDES {
            for place in self.places(form, side)? {
                let option = self.option(place);
                options[side as usize].push(self.nested(30, |own| change(own, option, side))?);
            }
        }
        Ok(options)
    }

    /// Lists the options of a number, ups and a nimber.
    #[cold]
    fn spell_out(&mut self, form: Form) -> Result<[u32; 3], Halt> {
        let number = self.stop(form, Left).clone();
        let UpStar { ups, star } = self.node(form).up_star.unwrap_or_default();
        let stars = |count| Vec::from_iter((0..count).map(UpStar::star));
        let mut lists = match (ups.abs(), star) {
            (0, LISTED_STAR..) => return Err(Halt::TooLarge),
            (0, _) => [stars(star), stars(star)],
            (1, 1) => [stars(2), stars(1)],
            _ => {
                let ups = ups - ups.signum();
                [
                    stars(1),
                    vec![UpStar {
                        ups,
                        star: star ^ 1,
                    }],
                ]
            }
        };
        if ups < 0 {
            lists.reverse();
        }
        self.spend(40 * lists[0].len() as u64)?;
        let options = lists.map(|list| {
            let forms = list.into_iter().map(|own| self.simple(number.clone(), own));
            forms.collect()
        });
        let ends = self.store(&options);
        self.nodes[form.0 as usize].options = Some(ends);
        Ok(ends)
    }
}
