//! Canonical forms in CGSuite's notation.

use std::fmt;

use super::Dyadic;
use super::forms::{Form, Forms, List, SIDES, UpStar};
use super::read::NESTING;
use crate::rules::joined;
use crate::solver::Player::{self, Left, Right};
use crate::value::Halt;

/// The most bytes of a value's text.
pub(super) const LONGEST: usize = 1 << 24;
/// Past this many bars in a row, braces are easier to read.
const BARS: usize = 4;

enum Text {
    Named(String),
    /// Options without their braces, and the bars between the two sides.
    Options(String, usize),
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Text::Named(name) => f.write_str(name),
            Text::Options(inner, _) => write!(f, "{{{inner}}}"),
        }
    }
}

fn listed(texts: &[Text]) -> String {
    joined(texts, ",")
}

/// The options of a side, and the most bars among them that no braces enclose.
fn side_text(texts: &mut [Text]) -> (String, usize) {
    match texts {
        [Text::Options(inner, bars @ ..BARS)] => (std::mem::take(inner), *bars),
        _ => (listed(texts), 0),
    }
}

fn arrow(side: Player) -> char {
    if side == Left { '^' } else { 'v' }
}

fn star_text(star: u64) -> String {
    match star {
        0 => String::new(),
        1 => "*".to_owned(),
        _ => format!("*{star}"),
    }
}

/// A number and an infinitesimal, side by side.
fn beside(number: &Dyadic, infinitesimal: String) -> String {
    match *number == Dyadic::ZERO && !infinitesimal.is_empty() {
        true => infinitesimal,
        false => format!("{number}{infinitesimal}"),
    }
}

pub(super) fn simple_text(number: &Dyadic, UpStar { ups, star }: UpStar) -> String {
    let arrow = arrow(if ups > 0 { Left } else { Right });
    let arrows = match ups.unsigned_abs() {
        count @ ..=2 => arrow.to_string().repeat(count as usize),
        count => format!("{arrow}{count}"),
    };
    beside(number, arrows + &star_text(star))
}

impl Forms {
    /// What [`Forms::read`] reads back as the same form, if it takes no more than about so many bytes.
    pub(crate) fn text(&mut self, form: Form, mut room: usize) -> Result<String, Halt> {
        if self.node(form).height as usize >= NESTING {
            return Err(Halt::TooLarge);
        }
        Ok(self.written(form, &mut room)?.to_string())
    }

    /// `room` counts down as it is written.
    fn written(&mut self, form: Form, room: &mut usize) -> Result<Text, Halt> {
        let number = self.stop(form, Left).clone();
        let name = match self.node(form).up_star {
            Some(up_star) => simple_text(&number, up_star),
            None => match self.power_of_up(form, &number)? {
                Some(power) => beside(&number, power),
                None => return self.nested(300, |forms| forms.composite(form, room)),
            },
        };
        *room = room.checked_sub(name.len() + 2).ok_or(Halt::TooLarge)?;
        Ok(Text::Named(name))
    }

    fn composite(&mut self, form: Form, room: &mut usize) -> Result<Text, Halt> {
        let number = self.stop(form, Left).clone();
        for side in SIDES {
            if let Some(threat) = self.threat(form, side, &number)? {
                let name = if side == Left { "Tiny" } else { "Miny" };
                let threat = self.written(threat, room)?;
                return Ok(Text::Named(beside(&number, format!("{name}({threat})"))));
            }
        }
        if self.negative(form)? == form {
            return Ok(Text::Named(
                match &mut self.option_texts(form, Left, room)?[..] {
                    [Text::Named(name)] if !name.starts_with(['+', '-']) => format!("+-{name}"),
                    [Text::Options(inner, _)] => format!("+-{{{inner}}}"),
                    texts => format!("+-{{{}}}", listed(texts)),
                },
            ));
        }
        let (left, left_bars) = side_text(&mut self.option_texts(form, Left, room)?);
        let (right, right_bars) = side_text(&mut self.option_texts(form, Right, room)?);
        let bars = 1 + left_bars.max(right_bars);
        self.spend((left.len() + right.len()) as u64 / 4)?;
        Ok(Text::Options(left + &"|".repeat(bars) + &right, bars))
    }

    fn option_texts(
        &mut self,
        form: Form,
        side: Player,
        room: &mut usize,
    ) -> Result<Vec<Text>, Halt> {
        let options = self.in_order(form, side)?.into_iter();
        options.map(|option| self.written(option, room)).collect()
    }

    /// Whether a side's options are just a number plus each of the first so many nimbers.
    fn has_stars(
        &mut self,
        form: Form,
        side: Player,
        number: &Dyadic,
        stars: &[u64],
    ) -> Result<bool, Halt> {
        let options = self.options(form, side)?;
        let is_wanted = |own: UpStar| own.ups == 0 && stars.contains(&own.star);
        let is_wanted = |&own: &Form| self.above(own, number).is_some_and(is_wanted);
        Ok(options.len() == stars.len() && options.iter().all(is_wanted))
    }

    fn only_option(&mut self, form: Form, side: Player) -> Result<Option<Form>, Halt> {
        let options = self.options(form, side)?;
        Ok(options.first().copied().filter(|_| options.len() == 1))
    }

    /// The G of a number plus `Tiny(G)`, which is `{0||0|-G}`; or for Right, plus `Miny(G)`.
    fn threat(&mut self, form: Form, side: Player, number: &Dyadic) -> Result<Option<Form>, Halt> {
        let Some(reply) = self.only_option(form, side.other())? else {
            return Ok(None);
        };
        let is_tiny = self.has_stars(form, side, number, &[0])?
            && self.has_stars(reply, side, number, &[0])?;
        let Some(blow) = self.only_option(reply, side.other())?.filter(|_| is_tiny) else {
            return Ok(None);
        };
        let number = self.number(number.clone());
        let threat = match side {
            Left => self.difference(number, blow)?,
            Right => self.difference(blow, number)?,
        };
        Ok(Some(threat).filter(|&own| *self.stop(own, Right) > Dyadic::ZERO))
    }

    /// The n of a number plus `^[n]`, or for Right plus `v[n]`, and plus `*` if `star` is 1.
    fn sum_of_powers(
        &mut self,
        mut form: Form,
        side: Player,
        number: &Dyadic,
        star: u64,
    ) -> Result<Option<usize>, Halt> {
        let plain = self.number(number.clone());
        let ups = super::forms::sign(side);
        let mut count = 1;
        while self.node(form).up_star.is_none() {
            let mut options: List = self.options(form, side)?;
            let has_shape = options.len() as u64 == 1 + star
                && self.has_stars(form, side.other(), number, &[star ^ 1])?;
            options.retain(|own| star == 0 || *own != plain);
            match options[..] {
                [shorter] if has_shape => form = shorter,
                _ => return Ok(None),
            }
            count += 1;
        }
        Ok((self.above(form, number) == Some(UpStar { ups, star })).then_some(count))
    }

    /// What a form adds to a number, if that is `^[n]` or `^<n>`, or the same with `v` or with `*`.
    fn power_of_up(&mut self, form: Form, number: &Dyadic) -> Result<Option<String>, Halt> {
        if self.stop(form, Right) != number {
            return Ok(None);
        }
        for (side, star) in [(Left, 0), (Left, 1), (Right, 0), (Right, 1)] {
            let (arrow, suffix) = (arrow(side), star_text(star));
            if let Some(count) = self.sum_of_powers(form, side, number, star)? {
                return Ok(Some(format!("{arrow}[{count}]{suffix}")));
            }
            if self.has_stars(form, side, number, &[0, 1][..=star as usize])?
                && let Some(reply) = self.only_option(form, side.other())?
                && let Some(count) = self.sum_of_powers(reply, side.other(), number, star ^ 1)?
            {
                return Ok(Some(format!("{arrow}<{}>{suffix}", count + 1)));
            }
        }
        Ok(None)
    }
}
