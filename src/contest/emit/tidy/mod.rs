//! Passes over a whole program that keep its meaning.

mod flatten;
mod hoist;

use hashbrown::HashMap;

use super::Language;
use super::node::{Head, Node, Var};
use super::program::{MAIN, Program};

impl Node {
    fn is_impure(&self) -> bool {
        self.has(&|node| node.head == Head::Read)
    }

    /// The variable that this statement does nothing but set.
    fn sets(&self) -> Option<Var> {
        match self.head {
            _ if self.is_impure() => None,
            Head::Let(var) => Some(var),
            Head::Assign => self.operands[0].var(),
            _ => None,
        }
    }

    fn count_reads(&self, own: Option<Var>, reads: &mut HashMap<Var, usize>) {
        let own = if self.head == Head::Assign {
            self.sets()
        } else {
            own
        };
        if let Some(var) = self.var().filter(|&var| Some(var) != own) {
            *reads.entry(var).or_default() += 1;
        }
        self.operands
            .iter()
            .for_each(|operand| operand.count_reads(own, reads));
    }

    fn replace(&mut self, var: Var, value: &Node) {
        self.rewrite(&mut |node| {
            if node.var() == Some(var) {
                *node = Node {
                    shape: node.shape.meet(&value.shape),
                    ..value.clone()
                };
            }
        });
    }
}

impl Program {
    fn rewrite(&mut self, change: &mut dyn FnMut(&mut Node)) {
        self.functions
            .iter_mut()
            .for_each(|function| function.body.rewrite(change));
    }

    /// How often each variable is read, other than to set itself.
    fn reads(&self) -> HashMap<Var, usize> {
        let mut reads = HashMap::new();
        for function in self.needed_by(MAIN) {
            self.functions[function].body.count_reads(None, &mut reads);
        }
        reads
    }

    /// A function that only returns its argument or a literal is not called.
    fn inline_trivial_calls(&mut self) {
        let functions = self.functions.clone();
        self.rewrite(&mut |node| {
            let Head::Call(callee) = node.head else {
                return;
            };
            let callee = &functions[callee];
            if let [only] = &callee.body.operands[..]
                && only.head == Head::Return
                && let Some(place) = callee
                    .arguments
                    .iter()
                    .position(|&own| only.operands[0].var() == Some(own))
            {
                *node = node.operands.remove(place);
            }
        });
    }

    /// Whether it removed any.
    fn drop_unread(&mut self) -> bool {
        let reads = self.reads();
        let is_needed = |statement: &Node| match statement.head {
            Head::For(_) if !statement.is_impure() => !statement.operands[1].operands.is_empty(),
            _ => statement.sets().is_none_or(|var| reads.contains_key(&var)),
        };
        let mut has_changed = false;
        self.constants.retain(is_needed);
        for function in self.needed_by(MAIN) {
            self.functions[function].body.rewrite(&mut |node| {
                if node.head == Head::Block && !node.operands.iter().all(is_needed) {
                    node.operands.retain(is_needed);
                    has_changed = true;
                }
            });
            let own = &mut self.functions[function];
            let unread = own
                .arguments
                .iter()
                .position(|&var| own.body.uses(var) == 0);
            if let Some(place) = unread.filter(|_| function != MAIN) {
                own.arguments.remove(place);
                self.rewrite(&mut |node| {
                    if node.head == Head::Call(function) {
                        node.operands.remove(place);
                    }
                });
                has_changed = true;
            }
        }
        has_changed
    }

    /// A variable for another variable goes, and so does one for a short value that only the next line reads.
    fn inline_names(&mut self) {
        let reads = self.reads();
        let shared = self.shared();
        self.rewrite(&mut |block| {
            let mut at = block.operands.len();
            while block.head == Head::Block && at > 1 {
                at -= 1;
                let (before, later) = block.operands.split_at_mut(at);
                let Head::Let(var) = before[at - 1].head else {
                    continue;
                };
                let value = &before[at - 1].operands[0];
                let stays = |other: Var| {
                    value.shape.is_small()
                        && later.iter().all(|own| !own.changed().contains(&other))
                };
                let is_alias = value
                    .var()
                    .is_some_and(|other| !other.changes || stays(other));
                let is_once = reads.get(&var) == Some(&1)
                    && match later[0].head {
                        Head::Print | Head::Return => {
                            later[0].uses(var) == 1 && matches!(value.head, Head::Call(_))
                        }
                        Head::When => {
                            later[0].operands[0].uses(var) == 1
                                && matches!(value.head, Head::Call(_))
                        }
                        Head::Let(_) => {
                            later[0].uses(var) == 1
                                && value.size() <= 3
                                && !later[0].has(&|own| matches!(own.head, Head::For(_)))
                        }
                        _ => false,
                    };
                if (is_alias || is_once)
                    && !var.changes
                    && !value.is_impure()
                    && !shared.contains(&var)
                {
                    later
                        .iter_mut()
                        .for_each(|statement| statement.replace(var, value));
                    block.operands.remove(at - 1);
                }
            }
        });
    }

    pub(super) fn tidy(&mut self) {
        self.inline_trivial_calls();
        while self.drop_unread() {}
        self.hoist();
        self.inline_names();
    }

    pub(super) fn adapt_to(&mut self, language: Language) {
        if language != Language::Python {
            self.flatten(language);
            self.hoist();
            while self.drop_unread() {}
        }
    }
}
