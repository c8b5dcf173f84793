//! Typed messages, and their words.
//!
//! What the solver has to say is a variant of an enum that [`messages!`] declares, beside the code
//! that says it. Its words are a [Fluent](https://projectfluent.org) message named `Enum-Variant`
//! in this folder, and its fields are that message's variables. Nothing reads the words but a person.
//! A message that names a command or an option has other words for the page, in its attribute `page`.

mod advice;

use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

pub(crate) use advice::Advice;
pub(crate) use fluent_bundle::FluentValue;

use crate::rules::{Position, Value, brief};

const ENGLISH: [&str; 9] = [
    include_str!("en/boards.ftl"),
    include_str!("en/cells.ftl"),
    include_str!("en/contest.ftl"),
    include_str!("en/laws.ftl"),
    include_str!("en/vocabulary.ftl"),
    include_str!("en/engines.ftl"),
    include_str!("en/play.ftl"),
    include_str!("en/proof.ftl"),
    include_str!("en/solver.ftl"),
];

static WORDS: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().unwrap_or_default()]);
    // Marks of direction would show in terminals and in emitted code.
    bundle.set_use_isolating(false);
    for file in ENGLISH {
        // The test of each enum notices a message that does not parse.
        let resource = FluentResource::try_new(file.to_owned()).unwrap_or_else(|(read, _)| read);
        bundle.add_resource_overriding(resource);
    }
    bundle
});

/// Where words are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Terminal,
    Page,
}

thread_local! {
    static MEDIUM: Cell<Medium> = const { Cell::new(Medium::Terminal) };
}

/// Does some work, whose messages are worded for this medium.
pub(crate) fn worded_for<T>(medium: Medium, work: impl FnOnce() -> T) -> T {
    let outer = MEDIUM.replace(medium);
    let result = work();
    MEDIUM.set(outer);
    result
}

/// The words of a message, or `None` if they are missing or read a variable that is not given.
pub(crate) fn words(name: &str, variables: Vec<(&str, FluentValue<'_>)>) -> Option<String> {
    let message = WORDS.get_message(name)?;
    let pattern = match (MEDIUM.get(), message.get_attribute("page")) {
        (Medium::Page, Some(for_page)) => for_page.value(),
        _ => message.value()?,
    };
    let variables = FluentArgs::from_iter(variables);
    let mut errors = Vec::new();
    let text = WORDS.format_pattern(pattern, Some(&variables), &mut errors);
    errors.is_empty().then(|| text.into_owned())
}

/// What a message can hold.
pub(crate) trait Variable {
    fn value(&self) -> FluentValue<'static>;
}

/// A count chooses between singular and plural. Fluent holds it as a float, so a huge one is text.
macro_rules! counts {
    ($($count:ty),*) => {$(
        impl Variable for $count {
            fn value(&self) -> FluentValue<'static> {
                u32::try_from(*self).map_or_else(|_| self.to_string().into(), FluentValue::from)
            }
        }
    )*};
}
counts!(i64, u64, usize);

impl Variable for String {
    fn value(&self) -> FluentValue<'static> {
        self.clone().into()
    }
}

impl Variable for &'static str {
    fn value(&self) -> FluentValue<'static> {
        (*self).into()
    }
}

impl Variable for Value {
    fn value(&self) -> FluentValue<'static> {
        brief(self).into()
    }
}

impl Variable for Position {
    fn value(&self) -> FluentValue<'static> {
        brief(self).into()
    }
}

impl<T: Variable> Variable for Arc<T> {
    fn value(&self) -> FluentValue<'static> {
        T::value(self)
    }
}

impl<T: Variable> Variable for Box<T> {
    fn value(&self) -> FluentValue<'static> {
        T::value(self)
    }
}

/// The items, with commas between.
impl<T: Variable> Variable for Vec<T> {
    fn value(&self) -> FluentValue<'static> {
        let items = self.iter().map(|item| match item.value() {
            FluentValue::String(text) => text,
            FluentValue::Number(number) => number.as_string(),
            _ => "".into(),
        });
        crate::rules::joined(items, ", ").into()
    }
}

/// Declares an enum of messages that displays as its words, and a test that each variant has some.
macro_rules! messages {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $({ $($field:ident: $type:ty),* $(,)? })?),* $(,)?
        }
    ) => {
        $(#[$meta])*
        $visibility enum $name {
            $($(#[$doc])* $variant $({ $($field: $type),* })?),*
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let (name, variables) = match self {
                    $($name::$variant $({ $($field),* })? => (
                        concat!(stringify!($name), "-", stringify!($variant)),
                        vec![$($((stringify!($field), $crate::message::Variable::value($field))),*)?],
                    )),*
                };
                f.write_str($crate::message::words(name, variables).as_deref().unwrap_or(name))
            }
        }

        impl $crate::message::Variable for $name {
            fn value(&self) -> $crate::message::FluentValue<'static> {
                self.to_string().into()
            }
        }

        /// Each of these messages has words, which read only its fields.
        #[cfg(test)]
        #[test]
        #[allow(non_snake_case)]
        fn $name() {
            $(for count in [0, 1, 2] {
                let name = concat!(stringify!($name), "-", stringify!($variant));
                let variables = vec![$($((stringify!($field), count.into())),*)?];
                assert!($crate::message::words(name, variables).is_some(), "{name} with {count}");
            })*
        }
    };
}
pub(crate) use messages;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_told_of_no_option() {
        let names_option = |words: &str| {
            let mut pieces = words.split("--").skip(1);
            pieces.any(|piece| piece.starts_with(char::is_alphabetic))
                || words.contains("`sprague ")
        };
        let lines = Vec::from_iter(ENGLISH.iter().flat_map(|file| file.lines()));
        for pair in lines.windows(2).filter(|pair| names_option(pair[0])) {
            assert!(pair[1].starts_with("    .page = "), "{}", pair[0]);
        }
    }
}
