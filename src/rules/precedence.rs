//! Where a printed expression needs parentheses, in the rules and in emitted programs.

/// How tightly a kind of expression binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Range,
    /// The bit operators. Few readers know their order, so printers add parentheses around them.
    Bits,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

/// Some text, and how tightly it holds together.
pub(crate) struct Printed {
    pub(super) text: String,
    pub(super) level: Level,
}

impl Level {
    pub(crate) fn of(self, text: String) -> Printed {
        Printed { text, level: self }
    }
}

impl Printed {
    pub(crate) fn at(self, least: Level) -> String {
        if self.level < least {
            format!("({})", self.text)
        } else {
            self.text
        }
    }
}
