//! The parts into which a position falls.

use super::mask::Mask;
use super::order::MaskMove;

/// Which bits hang together.
enum Links<M> {
    /// Two bits are linked whenever both are on. For each distance, the lower bits of such pairs.
    Shifts(Vec<(u32, M)>),
    /// The same, where the distances are many. For each bit, those that it is linked to.
    Neighbours(Vec<M>),
    /// Those that a move which is still possible touches.
    Moves,
}

/// The most distances at which shifts are quicker than a walk.
const SHIFTS: usize = 6;

struct Parts<'a, M> {
    largest: M,
    others: &'a mut Vec<M>,
}

impl<M: Mask> Parts<'_, M> {
    #[inline(always)]
    fn add(&mut self, mut part: M) {
        if part.count() > self.largest.count() {
            std::mem::swap(&mut part, &mut self.largest);
        }
        if !part.is_empty() {
            self.others.push(part);
        }
    }
}

pub(super) struct Board<M> {
    links: Links<M>,
    /// The bits that allow a move on their own.
    singles: M,
    /// The fewest bits that a move is sure to turn off.
    pub(super) least_kill: u32,
}

impl<M: Mask> Board<M> {
    pub(super) fn new(moves: &[MaskMove<M>], bits: usize) -> Board<M> {
        let all = || moves.iter();
        let singles = all().filter(|own| own.need.count() == 1);
        let is_pairwise = |own: &MaskMove<M>| match own.need.count() {
            1 => true,
            count => count == 2 && own.kill == own.need,
        };
        Board {
            links: match all().all(is_pairwise) {
                true => Links::of_pairs(moves, bits),
                false => Links::Moves,
            },
            singles: singles.fold(M::EMPTY, |all, own| all | own.need),
            least_kill: all()
                .map(|own| (own.need & own.kill).count())
                .min()
                .unwrap_or(1),
        }
    }

    /// About the fuel for splitting a position that has this many bits and moves.
    pub(super) fn cost(&self, bits: u32, moves: usize) -> u64 {
        let steps = match &self.links {
            Links::Shifts(shifts) => shifts.len() * bits as usize / 4,
            Links::Neighbours(_) => 2 * bits as usize,
            Links::Moves => 3 * moves,
        };
        (100 + (30 + steps) * M::WORDS) as u64
    }

    /// How many links a part has. `moves` must include all that are possible there.
    #[inline(always)]
    pub(super) fn links_in(&self, part: M, moves: &[MaskMove<M>]) -> u32 {
        let mut links = 0;
        match &self.links {
            Links::Shifts(shifts) => {
                for &(distance, lower) in shifts {
                    links += (lower & part & part >> distance).count();
                }
            }
            Links::Neighbours(neighbours) => {
                for bit in part.bits() {
                    links += (neighbours[bit] & part).count();
                }
                links /= 2;
            }
            Links::Moves => {
                for own in moves {
                    links += u32::from(own.need.is_within(part));
                }
            }
        }
        links
    }

    /// Gives the largest part of a position, and appends the others, without bits that no move can
    /// use. `moves` must include all that are possible there.
    #[inline(always)]
    pub(super) fn split(&self, position: M, moves: &[MaskMove<M>], others: &mut Vec<M>) -> M {
        let parts = &mut Parts {
            largest: M::EMPTY,
            others,
        };
        match &self.links {
            Links::Shifts(shifts) => match shifts[..] {
                [one, other] => self.split_by_shifts(position, &[one, other], parts),
                _ => self.split_by_shifts(position, shifts, parts),
            },
            Links::Neighbours(neighbours) => self.split_by_walk(position, neighbours, parts),
            Links::Moves => split_by_moves(position, moves, parts),
        }
        parts.largest
    }

    #[inline(always)]
    fn split_by_shifts(&self, position: M, shifts: &[(u32, M)], parts: &mut Parts<M>) {
        let mut links = [(0, M::EMPTY); SHIFTS];
        let mut rest = position & self.singles;
        for (link, &(distance, lower)) in links.iter_mut().zip(shifts) {
            *link = (distance, lower & position & position >> distance);
            rest = rest | link.1 | link.1 << distance;
        }
        while !rest.is_empty() {
            let mut part = rest & !rest.without_first();
            loop {
                let before = part;
                for &(distance, lower) in &links[..shifts.len()] {
                    part = part | (part & lower) << distance | part >> distance & lower;
                }
                if part == before || part == rest {
                    break;
                }
            }
            parts.add(part);
            rest = rest & !part;
        }
    }

    #[inline(always)]
    fn split_by_walk(&self, mut rest: M, neighbours: &[M], parts: &mut Parts<M>) {
        while !rest.is_empty() {
            let before = rest;
            let mut frontier = rest & !rest.without_first();
            rest = rest & !frontier;
            while !frontier.is_empty() && !rest.is_empty() {
                let mut reached = M::EMPTY;
                for bit in frontier.bits() {
                    reached = reached | neighbours[bit];
                }
                frontier = reached & rest;
                rest = rest & !frontier;
            }
            let part = before & !rest;
            if part.count() > 1 || part.is_within(self.singles) {
                parts.add(part);
            }
        }
    }
}

#[inline(always)]
fn split_by_moves<M: Mask>(position: M, moves: &[MaskMove<M>], parts: &mut Parts<M>) {
    let mut live = M::EMPTY;
    for own in moves {
        if own.need.is_within(position) {
            live = live | own.need;
        }
    }
    while !live.is_empty() {
        let mut part = live & !live.without_first();
        let mut before = M::EMPTY;
        while part != before && part != live {
            before = part;
            for own in moves {
                let touched = (own.need | own.kill) & live;
                if own.need.is_within(live) && !(touched & part).is_empty() {
                    part = part | touched;
                }
            }
        }
        parts.add(part);
        live = live & !part;
    }
}

impl<M: Mask> Links<M> {
    fn of_pairs(moves: &[MaskMove<M>], bits: usize) -> Links<M> {
        let mut neighbours = vec![M::EMPTY; bits];
        for own in moves {
            let first = own.need.first();
            for bit in own.kill.bits().filter(|&bit| bit != first as usize) {
                neighbours[bit] = neighbours[bit] | M::bit(first);
                neighbours[first as usize] = neighbours[first as usize] | M::bit(bit as u32);
            }
        }
        let mut shifts = Vec::<(u32, M)>::new();
        for (lower, linked) in neighbours.iter().enumerate() {
            for upper in linked.bits().filter(|&upper| upper > lower) {
                let distance = (upper - lower) as u32;
                let lower = M::bit(lower as u32);
                match shifts.iter().position(|shift| shift.0 == distance) {
                    Some(place) => shifts[place].1 = shifts[place].1 | lower,
                    None if shifts.len() == SHIFTS => return Links::Neighbours(neighbours),
                    None => shifts.push((distance, lower)),
                }
            }
        }
        Links::Shifts(shifts)
    }
}
