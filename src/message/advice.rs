//! Advice that differs between the terminal and the page.

use super::messages;
use crate::budget::Stop;

messages! {
    pub(crate) enum Advice {
        SmallerTable { stop: Stop },
        LeaveParamsOut,
        FirstVertex,
        Edges,
        Range,
    }
}
