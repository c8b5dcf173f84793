//! Messages, and their words in each language.
//!
//! The words are [Fluent](https://projectfluent.org) messages, in a folder for each language. Nothing
//! reads them but a person. What is kept or passed on before it is said is a variant of an enum that
//! [`messages!`] declares; its message is `Enum-Variant`, and its fields are the variables. What is
//! said on the spot is named in [`say!`]. A message that names a command or an option has other words
//! for the page, in its attribute `page`.

mod advice;
mod audience;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::sync::Arc;

pub(crate) use advice::Advice;
pub use audience::Locale;
pub(crate) use audience::{Audience, Medium, words};
pub(crate) use fluent_bundle::FluentValue;

use crate::rules::{Position, Value, brief};

/// The words of a message that every language has.
pub(crate) fn said(name: &str, variables: &[(&str, &dyn Display)]) -> String {
    let value = |shown: &dyn Display| {
        let text = shown.to_string();
        // A count chooses between singular and plural.
        match text.parse::<u32>() {
            Ok(count) if count.to_string() == text => count.into(),
            _ => text.into(),
        }
    };
    let variables = variables.iter().map(|&(name, shown)| (name, value(shown)));
    let words = words(name, variables.collect());
    debug_assert!(words.is_some(), "the message {name} has no words");
    words.unwrap_or_else(|| name.to_owned())
}

/// The words of a message, as in `say!("empty-range", low, high = range.end())`.
macro_rules! say {
    ($name:literal $(, $variable:ident $(= $value:expr)?)* $(,)?) => {
        $crate::message::said(
            $name,
            &[$((stringify!($variable), &$crate::message::say!(@value $variable $($value)?))),*],
        )
    };
    (@value $variable:ident) => { $variable };
    (@value $variable:ident $value:expr) => { $value };
}
pub(crate) use say;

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

        /// Each of these messages has words in each language, which read only its fields.
        #[cfg(test)]
        #[test]
        #[allow(non_snake_case)]
        fn $name() {
            use $crate::message::{Locale, words};
            $(for count in [0, 1, 2] {
                let name = concat!(stringify!($name), "-", stringify!($variant));
                for locale in [Locale::English, Locale::Chinese] {
                    let variables = vec![$($((stringify!($field), count.into())),*)?];
                    assert!(locale.during(|| words(name, variables)).is_some(), "{name} with {count}");
                }
            })*
        }
    };
}
pub(crate) use messages;
