//! Backward labelling, for games that may cycle and for the length of play.
//!
//! A state's label is 0 for a draw. Otherwise its sign tells who wins, and its size is the length plus 1.

use super::states::{Arena, State};
use super::store::Store;
use super::{Needs, Task, Valuer};
use crate::contest::emit::Coded;
use crate::contest::emit::lower::{Coder, Scope};
use crate::contest::emit::node::Node;
use crate::contest::emit::program::Work;
use crate::contest::emit::shape::{COUNT, Shape};
use crate::pattern::Subject;
use crate::rules::Cmp;

const OPENING: &str = "
if is_known:
    return known[slot]
states: [root] = [root]
number[slot] = 0
sources: [[either(COUNT, -COUNT)]] = [[]]
open: [COUNT] = []
label: [either(COUNT, -COUNT)] = []
";

const NEXT_STATE: &str = "
i = len(label)
state = states[i]
push open, 0
push label, 0
";

/// A state that an earlier search has labelled is listed again at each move to it. A move after
/// which the same player moves again is kept as `-1 - i`.
const MOVE: &str = "
if is_new or is_known:
    number[slot] = len(states)
    push states, next
    push sources, []
push sources[number[slot]], -1 - i if is_again else i
open[i] += 1
";

const QUEUE: &str = "
queue: [COUNT] = [i for i in indices(label) if label[i] != 0]
done: COUNT = 0
";
const NEXT_IN_QUEUE: &str = "
j = queue[done]
done += 1
";

/// For lengths, the labels that are known at first are merged into the queue by their size.
const QUEUES: &str = "
first = sorted([(abs(label[i]), i) for i in indices(label) if label[i] != 0])
taken: COUNT = 0
queue: [COUNT] = []
done: COUNT = 0
";
const NEXT_IN_QUEUES: &str = "
is_first = done == len(queue) or taken < len(first) and first[taken][0] <= abs(label[queue[done]])
j = first[taken][1] if is_first else queue[done]
taken += is_first
done += 1 - is_first
";

const SOURCES: &str = "
for source in sources[j]:
    i = max(source, -1 - source) if moves_again else source
    worth = label[j] if moves_again and source < 0 else -label[j]
    open[i] -= 1
    if label[i] == 0 and (worth > 0 or open[i] == 0):
        label[i] = worth + 1 if worth > 0 else worth - 1
        push queue, i
";

/// The labels that have been found, and each state's place in the list of the present search.
type Stores<'a> = [Store<'a>; 2];

impl Coder {
    /// Gives a sketch the place of a state in the stores, and what they have there.
    fn look_up(
        &mut self,
        [known, number]: &Stores<'_>,
        state: &State,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Coded<()> {
        let slot = self.bind("key", known.key(state)?, scope, out);
        scope.set("is_known", known.lacks(slot.clone())?.negated());
        scope.set("is_new", number.lacks(slot.clone())?);
        scope.set("slot", slot);
        Ok(())
    }

    /// Gives the next state the label that it has at once, or else notes its moves.
    fn expansion(
        &mut self,
        arena: &Arena,
        stores: &Stores<'_>,
        mut scope: Scope,
    ) -> Coded<Vec<Node>> {
        let mut out = self.sketch(NEXT_STATE, &mut scope)?;
        let state = self.open_key(arena, scope.get("state")?, &mut scope, &mut out)?;
        out.extend(self.stand(arena, &state, &mut scope));
        let mut chain = self.options(arena, &state, &scope, &mut |this, step, next, scope| {
            let mut scope = scope.with([("is_again", step.is_again.into())]);
            let mut out = Vec::new();
            this.look_up(stores, &next, &mut scope, &mut out)?;
            let [key, slot] = [arena.key(&next)?, scope.get("slot")?];
            scope.set(
                "next",
                if stores[0].key(&next)?.is_same(&key) {
                    slot
                } else {
                    key
                },
            );
            Ok([out, this.sketch(MOVE, &mut scope)?].concat())
        })?;
        scope.set("stuck", arena.stuck());
        chain.extend(self.sketch("if open[i] == 0:\n    label[i] = stuck", &mut scope)?);
        let slot = stores[0].key(&state)?;
        let mut settled = vec![(
            stores[0].lacks(slot.clone())?.negated(),
            stores[0].memo.index(slot)?,
        )];
        settled.extend(self.endings(arena, &state, &scope)?);
        for (holds, result) in settled.into_iter().rev() {
            let label = self.sketch("label[i] = result", &mut scope.with([("result", result)]))?;
            chain = Node::when(holds, label, chain);
        }
        Ok([out, chain].concat())
    }

    fn labelling(&mut self, needs: Needs, scope: &mut Scope) -> Coded<Vec<Node>> {
        let [opening, next] = if needs.length {
            [QUEUES, NEXT_IN_QUEUES]
        } else {
            [QUEUE, NEXT_IN_QUEUE]
        };
        let mut out = self.sketch(opening, scope)?;
        let is_left =
            |count: &str, list: &str| scope.get(count)?.compare(Cmp::Lt, scope.get(list)?.len()?);
        let has_more = is_left("taken", "first")
            .unwrap_or(false.into())
            .or(is_left("done", "queue")?);
        let mut inner = scope.clone();
        let turn = [
            self.sketch(next, &mut inner)?,
            self.sketch(SOURCES, &mut inner)?,
        ];
        out.push(Node::repeat(has_more, turn.concat(), 1.0));
        Ok(out)
    }

    /// Keeps every label, and returns the first.
    fn keeping(&mut self, arena: &Arena, known: &Store<'_>, scope: &mut Scope) -> Coded<Vec<Node>> {
        let states = scope.get("states")?;
        let keep = self.count(
            "i",
            [0.into(), states.len()?],
            scope,
            &mut |this, place, scope| {
                let state = arena.state(
                    states
                        .index(place.clone())?
                        .unpacked(arena.parameters().len())?,
                );
                this.sketch(
                    "known[slot] = label[i]",
                    &mut scope.with([("slot", known.key(&state)?), ("i", place)]),
                )
            },
        )?;
        Ok([keep, self.sketch("return label[0]", scope)?].concat())
    }

    pub(super) fn by_labels(&mut self, arena: Arena, task: &Task) -> Coded<Valuer> {
        let result = Shape::Number(COUNT.hull(COUNT.negated()));
        let (function, root) = self.open_function("outcome", &arena, result.clone());
        let mut setup = Vec::new();
        let stores = self.label_stores(function, &arena, task.scale, &mut setup)?;
        let mut scope = self.scope(&arena.game).with([
            ("known", stores[0].memo.clone()),
            ("number", stores[1].memo.clone()),
            ("root", arena.key(&root)?),
            ("moves_again", arena.game.rules().moves_again().into()),
        ]);
        let mut body = Vec::new();
        self.look_up(&stores, &root, &mut scope, &mut body)?;
        body.extend(self.sketch(OPENING, &mut scope)?);
        let has_more = scope
            .get("label")?
            .len()?
            .compare(Cmp::Lt, scope.get("states")?.len()?)?;
        let turn = self.expansion(&arena, &stores, scope.clone())?;
        body.push(Node::repeat(has_more, turn, 1.0));
        self.program
            .searches
            .push((Node::block(body.clone()), stores[0].states()));
        body.extend(self.labelling(task.needs, &mut scope)?);
        body.extend(self.keeping(&arena, &stores[0], &mut scope)?);
        self.close_function(function, result, body);
        self.program.functions[function].work = Work::Declared(100.0);
        Ok(Valuer {
            setup,
            ..Valuer::new(function, Subject::Outcome, arena.clone())
        })
    }
}
