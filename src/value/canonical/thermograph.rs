//! What each player can secure when every move is taxed.

use super::Dyadic;
use crate::solver::Player;

/// The stops of a game as it is cooled from 0 up. They meet at its temperature, and then stay at its mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    /// What Left secures by starting, and the negative of what Right does.
    walls: [Wall; 2],
}

/// Stretches, from temperature 0 up. The last has no end.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Wall(Vec<Stretch>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Stretch {
    start: Dyadic,
    gain: Dyadic,
    /// Whether the gain falls by the tax. Otherwise it stays.
    is_falling: bool,
}

impl Stretch {
    /// The same line, from a later temperature on.
    fn from(&self, start: &Dyadic) -> Stretch {
        Stretch {
            start: start.clone(),
            gain: match self.is_falling {
                true => &self.gain - &(start - &self.start),
                false => self.gain.clone(),
            },
            is_falling: self.is_falling,
        }
    }
}

impl Wall {
    fn at(&self, temperature: &Dyadic) -> Stretch {
        self.0[self.0.partition_point(|own| own.start <= *temperature) - 1].from(temperature)
    }

    fn push(&mut self, stretch: Stretch) {
        self.0.pop_if(|last| last.start == stretch.start);
        if self
            .0
            .last()
            .is_none_or(|last| last.is_falling != stretch.is_falling)
        {
            self.0.push(stretch);
        }
    }

    /// What the mover gains by an option that has this wall for the other player.
    fn before(&self) -> Wall {
        let stretch = |own: &Stretch| Stretch {
            start: own.start.clone(),
            gain: -&(&own.gain + &own.start),
            is_falling: !own.is_falling,
        };
        Wall(self.0.iter().map(stretch).collect())
    }

    /// Both walls from each temperature at which either bends, and the next such temperature.
    fn beside<'a>(
        &'a self,
        other: &'a Wall,
    ) -> impl Iterator<Item = ([Stretch; 2], Option<Dyadic>)> {
        let next = move |after: &Dyadic| {
            let starts = self.0.iter().chain(&other.0).map(|own| &own.start);
            starts.filter(|start| *start > after).min().cloned()
        };
        std::iter::successors(Some(Dyadic::ZERO), next)
            .map(move |start| ([self.at(&start), other.at(&start)], next(&start)))
    }

    fn max(&self, other: &Wall) -> Wall {
        let mut wall = Wall(Vec::new());
        for (mut pair, end) in self.beside(other) {
            if pair[0].gain > pair[1].gain {
                pair.reverse();
            }
            let [lower, upper] = pair;
            let crossing = &upper.start + &(&upper.gain - &lower.gain);
            let crosses =
                upper.is_falling && !lower.is_falling && end.is_none_or(|end| crossing < end);
            wall.push(upper);
            if crosses {
                wall.push(lower.from(&crossing));
            }
        }
        wall
    }

    /// The least temperature at which neither player gains by starting.
    fn meeting(&self, other: &Wall) -> Dyadic {
        let meetings = self.beside(other).find_map(|([own, other], end)| {
            let gap = &own.gain + &other.gain;
            let time = match (own.is_falling, other.is_falling) {
                _ if gap <= Dyadic::ZERO => return Some(own.start),
                (true, true) => gap.half(),
                (false, false) => return None,
                _ => gap,
            };
            Some(&own.start + &time).filter(|meeting| end.is_none_or(|end| *meeting <= end))
        });
        meetings.expect("both walls fall in the end")
    }

    fn frozen_at(mut self, temperature: &Dyadic) -> Wall {
        let mast = Stretch {
            is_falling: false,
            ..self.at(temperature)
        };
        self.0.retain(|own| own.start < *temperature);
        self.push(mast);
        self
    }
}

impl Thermograph {
    /// That of a number, or of a game that is infinitely close to it.
    pub(super) fn mast(number: &Dyadic) -> Thermograph {
        let wall = |gain| {
            Wall(vec![Stretch {
                start: Dyadic::ZERO,
                gain,
                is_falling: false,
            }])
        };
        Thermograph {
            walls: [wall(number.clone()), wall(-number)],
        }
    }

    /// That of a game which is no number, from those of Left's and Right's options.
    pub(super) fn of_options(options: [Vec<&Thermograph>; 2]) -> Thermograph {
        let [left, right] = [0, 1].map(|side| {
            let walls = options[side].iter().map(|own| own.walls[1 - side].before());
            let best = walls.reduce(|best, wall| best.max(&wall));
            best.expect("a game that is no number has options for both")
        });
        let temperature = left.meeting(&right);
        Thermograph {
            walls: [left, right].map(|wall| wall.frozen_at(&temperature)),
        }
    }

    /// Where the walls meet. It is 0 for a number too.
    pub(crate) fn top(&self) -> Dyadic {
        let bends = self
            .walls
            .iter()
            .flat_map(|wall| &wall.0)
            .map(|own| &own.start);
        bends.max().cloned().unwrap_or(Dyadic::ZERO)
    }

    pub(crate) fn mean(&self) -> Dyadic {
        self.walls[0].at(&self.top()).gain
    }

    /// The corners of a side's wall from temperature 0 to where the walls meet, each as a stop and a temperature.
    pub fn wall(&self, side: Player) -> Vec<[Dyadic; 2]> {
        let wall = &self.walls[side as usize];
        let corner = |own: Stretch| match side {
            Player::Left => [own.gain, own.start],
            Player::Right => [-&own.gain, own.start],
        };
        let stretches = wall.0.iter().cloned().chain([wall.at(&self.top())]);
        let mut corners = Vec::from_iter(stretches.map(corner));
        corners.dedup();
        corners
    }
}
