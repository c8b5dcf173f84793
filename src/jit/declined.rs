//! Why the rules, or a table of them, get no machine code.

use crate::message::messages;

messages! {
    /// For `--verbose`. Search or the plain evaluator takes over.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Declined {
        LargeConstant,
        LongConstant,
        TextForPosition,
        ListForInteger,
        IntegerForList,
        MixedTypes,
        OperatorOnLists,
        AlwaysEmpty,
        UnboundVariable,
        UnknownName,
        NoArguments,
        LongRules,
        NarrowProcessor,
        ScantMemory,
        Freed,
        FarMoves,
        Cycle,
        Fails,
        NoPosition,
        NestedField { name: String },
        Recursive { name: String },
        Builtin { name: &'static str },
        Cranelift { error: String },
    }
}

impl Declined {
    pub(super) fn cranelift(error: impl std::fmt::Debug) -> Declined {
        Declined::Cranelift {
            error: format!("{error:?}"),
        }
    }
}
