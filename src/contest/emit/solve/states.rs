//! Where play stands, as the arguments of a function and as the key of a map.

use crate::contest::emit::Coded;
use crate::contest::emit::lower::{Coder, Scope, converted};
use crate::contest::emit::node::Node;
use crate::contest::emit::shape::Shape;
use crate::contest::interval::Interval;
use crate::rules::{Finish, Game};

/// How many parts splits are taken to add to a sum, in estimates of work.
const SPLITS: i128 = 20;

/// Where play stands.
#[derive(Clone)]
pub(in crate::contest::emit) struct State {
    /// Those of one position; or for a whole sum, the sorted list of its positions.
    pub(in crate::contest::emit) fields: Vec<Node>,
    left: Node,
    /// The player to move also made the last move.
    again: Node,
}

/// What the states of a function are.
#[derive(Clone)]
pub(in crate::contest::emit) struct Arena {
    pub(super) game: Game,
    /// Of one position.
    pub(in crate::contest::emit) fields: Vec<Shape>,
    /// How many parts a state has, if it is a whole sum.
    parts: Option<Interval>,
}

impl Node {
    /// One value that holds some others.
    pub(in crate::contest::emit) fn packed(mut nodes: Vec<Node>) -> Node {
        if nodes.len() == 1 {
            nodes.remove(0)
        } else {
            Node::record(nodes)
        }
    }

    pub(in crate::contest::emit) fn unpacked(&self, count: usize) -> Coded<Vec<Node>> {
        match count {
            1 => Ok(vec![self.clone()]),
            _ => (0..count as i128).map(|place| self.index(place)).collect(),
        }
    }
}

impl State {
    pub(in crate::contest::emit) fn first(fields: Vec<Node>) -> State {
        State {
            fields,
            left: true.into(),
            again: false.into(),
        }
    }

    pub(in crate::contest::emit) fn after(&self, fields: Vec<Node>, is_again: bool) -> State {
        State {
            fields,
            left: if is_again {
                self.left.clone()
            } else {
                self.left.clone().negated()
            },
            again: is_again.into(),
        }
    }

    /// For the player to move: 1, -1 or 0.
    pub(super) fn result(&self, finish: Finish) -> Coded<Node> {
        match finish {
            Finish::Draw => Ok(0.into()),
            Finish::LastMoverWins => self.again.clone().choose(1, -1),
            Finish::LastMoverLoses => self.again.clone().choose(-1, 1),
            Finish::LeftWins => self.left.clone().choose(1, -1),
            Finish::RightWins => self.left.clone().choose(-1, 1),
        }
    }

    pub(super) fn left(&self) -> Node {
        self.left.clone()
    }
}

impl Arena {
    pub(super) fn of_parts(game: &Game, fields: Vec<Shape>) -> Arena {
        Arena {
            game: game.clone(),
            fields,
            parts: None,
        }
    }

    /// Its states become the sums that play makes of so many parts, or of one.
    pub(super) fn take_whole_sums(&mut self, parts: Option<Interval>) {
        let parts = parts.unwrap_or(Interval::point(1));
        self.parts = Some(if self.game.rules().splits() {
            parts.shifted(SPLITS).with(0)
        } else {
            parts
        });
    }

    pub(in crate::contest::emit) fn is_whole(&self) -> bool {
        self.parts.is_some()
    }

    /// The result for a player who has no move.
    pub(super) fn stuck(&self) -> Node {
        Node::from(if self.game.rules().misere.is_some() {
            1
        } else {
            -1
        })
    }

    fn tracks_again(&self) -> bool {
        self.game.rules().moves_again() && !self.game.rules().endings.is_empty()
    }

    fn position(&self) -> Shape {
        match &self.fields[..] {
            [only] => only.clone(),
            fields => Shape::Record(fields.to_vec()),
        }
    }

    /// The name and the shape of each argument of a function on states.
    pub(super) fn parameters(&self) -> Vec<(&str, Shape)> {
        let mut all = match self.parts {
            Some(parts) => vec![("parts", Shape::list(self.position(), parts))],
            None => self
                .game
                .fields()
                .zip(self.fields.iter().cloned())
                .collect(),
        };
        all.extend(self.game.rules().partisan.then_some(("left", Shape::Truth)));
        all.extend(self.tracks_again().then_some(("again", Shape::Truth)));
        all
    }

    pub(in crate::contest::emit) fn arguments(&self, state: &State) -> Vec<Node> {
        let mut all = state.fields.clone();
        all.extend(self.game.rules().partisan.then(|| state.left.clone()));
        all.extend(self.tracks_again().then(|| state.again.clone()));
        all
    }

    pub(super) fn state(&self, mut arguments: Vec<Node>) -> State {
        let again = arguments
            .pop_if(|_| self.tracks_again())
            .unwrap_or(false.into());
        let left = arguments
            .pop_if(|_| self.game.rules().partisan)
            .unwrap_or(true.into());
        State {
            fields: arguments,
            left,
            again,
        }
    }

    /// One value that stands for a state.
    pub(super) fn key(&self, state: &State) -> Coded<Node> {
        let typed = self.arguments(state).into_iter().zip(self.parameters());
        Ok(Node::packed(
            typed
                .map(|(node, (_, shape))| converted(node, &shape))
                .collect::<Coded<_>>()?,
        ))
    }

    /// A position, as the list of a whole sum holds it.
    pub(in crate::contest::emit) fn part(&self, fields: Vec<Node>) -> Coded<Node> {
        converted(Node::packed(fields), &self.position().stored())
    }
}

impl Coder {
    /// A function on states, whose body is yet to be written.
    pub(super) fn open_function(
        &mut self,
        name: &str,
        arena: &Arena,
        result: Shape,
    ) -> (usize, State) {
        let vars = Vec::from_iter(
            arena
                .parameters()
                .into_iter()
                .map(|(name, shape)| self.program.fixed(name, shape)),
        );
        let state = arena.state(vars.iter().map(|&var| self.program.node(var)).collect());
        (self.program.declare(name, vars, result), state)
    }

    /// The state that a key stands for.
    pub(super) fn open_key(
        &mut self,
        arena: &Arena,
        key: Node,
        scope: &mut Scope,
        out: &mut Vec<Node>,
    ) -> Coded<State> {
        let parameters = arena.parameters();
        let named = |(mut node, (name, shape)): (Node, (&str, Shape))| {
            node.shape = node.shape.meet(&shape);
            self.name(name, node, scope, out)
        };
        let nodes = key.unpacked(parameters.len())?;
        Ok(arena.state(nodes.into_iter().zip(parameters).map(named).collect()))
    }

    /// Moves a scope to a state.
    pub(super) fn stand(&mut self, arena: &Arena, state: &State, scope: &mut Scope) -> Vec<Node> {
        scope.left = state.left.clone();
        if arena.is_whole() {
            scope.parts = state.fields.first().cloned();
            return Vec::new();
        }
        self.enter(scope, state.fields.clone())
    }
}
