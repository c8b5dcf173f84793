use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_bundle::FluentResource;

use super::Locale;
use crate::catalogue::{CATALOGUE, PROBLEMS, translated};

const LOCALES: [Locale; 2] = [Locale::English, Locale::Chinese];

/// The source of each message, by its name.
fn messages(locale: Locale) -> BTreeMap<&'static str, String> {
    let mut messages = BTreeMap::new();
    let mut name = "";
    for line in locale.files().iter().flat_map(|file| file.lines()) {
        if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let (own, words) = line.split_once(" =").unwrap();
            name = own;
            let earlier = messages.insert(name, words.to_owned());
            assert!(earlier.is_none(), "{name} is there twice");
        } else if line.starts_with([' ', '}']) {
            *messages.get_mut(name).unwrap() += &format!("\n{line}");
        }
    }
    messages
}

fn variables(words: &str) -> BTreeSet<&str> {
    let name = |rest| str::split(rest, [' ', '}']).next();
    words.split("{ $").skip(1).filter_map(name).collect()
}

fn sources(folder: &Path) -> String {
    let read = |entry: std::io::Result<std::fs::DirEntry>| match entry.unwrap().path() {
        path if path.ends_with("message") => String::new(),
        path if path.is_dir() => sources(&path),
        path => std::fs::read_to_string(path).unwrap(),
    };
    folder.read_dir().unwrap().map(read).collect()
}

#[test]
fn every_file_parses() {
    for locale in LOCALES {
        for &file in locale.files().iter().chain(locale.translations()) {
            let errors = FluentResource::try_new(file.to_owned()).err();
            assert!(errors.is_none(), "{:?}", errors.map(|(_, errors)| errors));
        }
    }
}

#[test]
fn each_message_is_in_both_languages() {
    let [english, chinese] = LOCALES.map(messages);
    let lacks = |name: &&&str| !english.contains_key(*name) || !chinese.contains_key(*name);
    let lacking = Vec::from_iter(english.keys().chain(chinese.keys()).filter(lacks));
    assert!(lacking.is_empty(), "{lacking:?}");
    for (name, words) in english {
        // Chinese has no plural to choose.
        let is_shown = |variable: &&str| words.contains(&format!("{{ ${variable} }}"));
        let shown = BTreeSet::from_iter(variables(&words).into_iter().filter(is_shown));
        let is_foreign_cause = name == "not-json";
        assert!(
            is_foreign_cause || shown.is_subset(&variables(&chinese[name])),
            "{name}"
        );
    }
}

#[test]
fn what_is_said_has_words_and_gives_their_variables() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let languages = LOCALES.map(messages);
    let mut said = BTreeSet::new();
    for call in code.split("say!(").skip(1) {
        let mut depth = 1;
        let is_inside = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth > 0
        };
        let call = &call[..call.len() - call.trim_start_matches(is_inside).len()];
        let name = call.split('"').nth(1).unwrap();
        let given = Vec::from_iter(
            call.split(',')
                .filter_map(|own| own.split_whitespace().next()),
        );
        for messages in &languages {
            let words = messages
                .get(name)
                .unwrap_or_else(|| panic!("{name} has no words"));
            assert!(
                variables(words).iter().all(|own| given.contains(own)),
                "{name}"
            );
        }
        said.insert(name);
    }
    let is_unused = |name: &&&str| name.starts_with(char::is_lowercase) && !said.contains(*name);
    assert_eq!(languages[0].keys().find(is_unused), None);
}

#[test]
fn the_page_is_told_of_no_option() {
    for (name, words) in LOCALES.into_iter().flat_map(messages) {
        let for_page = words.rsplit(".page =").next().unwrap();
        let mut rests = for_page.split("--").skip(1);
        let names_option = rests.any(|rest| rest.starts_with(char::is_alphabetic));
        // Those that are said on the spot and name one come from the command line itself.
        assert!(
            !names_option || name.starts_with(char::is_lowercase),
            "{name}"
        );
    }
}

#[test]
fn built_in_rules_have_a_chinese_line_for_each_comment() {
    let games = CATALOGUE.iter().map(|entry| (entry.name, entry.text));
    for (name, rules) in games.chain(PROBLEMS.into_iter().take(6)) {
        let chinese = Locale::Chinese.during(|| translated(name, rules));
        assert_eq!(translated(name, rules), rules);
        assert_eq!(chinese.lines().count(), rules.lines().count());
        for (own, english) in chinese.lines().zip(rules.lines()) {
            assert_eq!(own == english, !english.starts_with('#'), "{name}");
        }
    }
}
