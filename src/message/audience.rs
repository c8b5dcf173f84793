//! Who reads the messages of the work that a thread is doing.

use std::cell::Cell;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// The language of answers, explanations and errors. It never changes JSON's keys or fixed values.
///
/// ```
/// let error = sprague::Locale::Chinese.during(|| sprague::Game::parse("game", "").unwrap_err());
/// assert_eq!(error.message(), "规则中没有 `position` 行");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Locale {
    /// English
    #[default]
    #[serde(rename = "en")]
    #[cfg_attr(feature = "cli", value(name = "en"))]
    English,
    /// Simplified Chinese
    #[serde(rename = "zh")]
    #[cfg_attr(feature = "cli", value(name = "zh", alias = "zh-CN", alias = "zh_CN"))]
    Chinese,
}

/// Where words are read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Medium {
    #[default]
    Terminal,
    Page,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Audience {
    pub(crate) locale: Locale,
    pub(crate) medium: Medium,
}

thread_local! {
    static AUDIENCE: Cell<Audience> = Cell::default();
}

impl Audience {
    pub(crate) fn current() -> Audience {
        AUDIENCE.get()
    }

    /// Does some work, whose messages are worded for this audience.
    pub(crate) fn during<T>(self, work: impl FnOnce() -> T) -> T {
        /// Puts the outer audience back, after a panic too.
        struct Outer(Audience);
        impl Drop for Outer {
            fn drop(&mut self) {
                AUDIENCE.set(self.0);
            }
        }
        let _outer = Outer(AUDIENCE.replace(self));
        work()
    }
}

macro_rules! files {
    ($folder:literal) => {
        files!($folder: "answers" "arguments" "boards" "cells" "commands" "contest" "engines" "laws"
            "play" "proof" "requests" "rules" "solver" "values" "vocabulary")
    };
    ($folder:literal: $($name:literal)*) => {
        &[$(include_str!(concat!($folder, "/", $name, ".ftl"))),*]
    };
}

impl Locale {
    /// Does some work on this thread, with its messages in this language.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let audience = Audience {
            locale: self,
            ..AUDIENCE.get()
        };
        audience.during(work)
    }

    /// The messages that every language has.
    pub(super) fn files(self) -> &'static [&'static str] {
        match self {
            Locale::English => files!("en"),
            Locale::Chinese => files!("zh"),
        }
    }

    /// Those whose English stands elsewhere: in the rule files, and in the grammar of the command line.
    pub(super) fn translations(self) -> &'static [&'static str] {
        match self {
            Locale::English => &[],
            Locale::Chinese if cfg!(feature = "cli") => files!("zh": "catalogue" "help"),
            Locale::Chinese => files!("zh": "catalogue"),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] =
            [const { OnceLock::new() }; 2];
        BUNDLES[self as usize].get_or_init(|| {
            let tag = ["en", "zh"][self as usize].parse().unwrap_or_default();
            let mut bundle = FluentBundle::new_concurrent(vec![tag]);
            // Marks of direction would show in terminals and in emitted code.
            bundle.set_use_isolating(false);
            for &file in self.files().iter().chain(self.translations()) {
                // A test notices a message that does not parse.
                let resource = FluentResource::try_new(file.to_owned());
                bundle.add_resource_overriding(resource.unwrap_or_else(|(read, _)| read));
            }
            bundle
        })
    }
}

/// The words of a message, or `None` if they are missing or read a variable that is not given.
pub(crate) fn words(name: &str, variables: Vec<(&str, FluentValue<'_>)>) -> Option<String> {
    let Audience { locale, medium } = AUDIENCE.get();
    let message = locale.bundle().get_message(name)?;
    let pattern = match (medium, message.get_attribute("page")) {
        (Medium::Page, Some(for_page)) => for_page.value(),
        _ => message.value()?,
    };
    let variables = FluentArgs::from_iter(variables);
    let mut errors = Vec::new();
    let text = locale
        .bundle()
        .format_pattern(pattern, Some(&variables), &mut errors);
    errors.is_empty().then(|| text.into_owned())
}
