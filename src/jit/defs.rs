//! `def`s that are functions of their own: those that call themselves, and those that loop, whose results are kept.

use hashbrown::HashMap;

use super::builder::{Builder, Generated, Word};
use super::machine::Function;
use super::runtime::{FAIL, Runtime, Type, helpers};
use crate::jit::Declined;
use crate::rules::{Builtin, Expr, Kind, Op, Rules, limits};

/// A `def`, and the types that it is compiled for.
#[derive(Clone, PartialEq)]
pub(super) struct Signature {
    pub(super) def: usize,
    arguments: Vec<Type>,
    result: Type,
}

/// The most arguments of a call whose result is kept.
const KEY: usize = 4;

/// A compiled `def`, and the results of its dearer calls.
#[derive(Clone)]
pub(super) struct Callee {
    function: Function,
    /// How many arguments it has, if they and the result are integers.
    kept_arguments: Option<usize>,
    results: HashMap<[i64; KEY], i64>,
}

impl Callee {
    /// Among more results than stay in the cache, a cheaper call is as quickly made again as looked up.
    const FEW_RESULTS: usize = 1 << 10;
    const DEAR: u64 = 200;
    const MOST_RESULTS: usize = 1 << 20;

    pub(super) fn new(function: Function, signature: &Signature) -> Callee {
        let mut types = signature.arguments.iter().chain([&signature.result]);
        let is_kept = types.all(|of| *of == Type::Int) && signature.arguments.len() <= KEY;
        Callee {
            function,
            kept_arguments: is_kept.then_some(signature.arguments.len()),
            results: HashMap::new(),
        }
    }
}

/// The type that an expression seems to have. Compiling it will tell.
fn likely_type(expr: &Expr, locals: &dyn Fn(usize) -> Option<Type>) -> Type {
    let either = |exprs: &[Expr]| {
        let mut types = exprs.iter().map(|own| likely_type(own, locals));
        types.find(|of| *of != Type::Int).unwrap_or(Type::Int)
    };
    match &expr.kind {
        Kind::Const(value) if value.as_text().is_some() => Type::Text,
        Kind::Const(value) if !value.is_integer() => Type::Int.list(),
        Kind::List(_) | Kind::Each { .. } | Kind::Range(_) => Type::Int.list(),
        Kind::Local(slot) => locals(*slot).unwrap_or(Type::Int),
        Kind::Slice(list, _) => likely_type(list, locals),
        Kind::If(parts) => either(&parts[1..]),
        Kind::Binary(Op::Add, pair) => either(&pair[..]),
        _ => Type::Int,
    }
}

/// Whether it loops, and is sure to give an integer.
fn is_worth_keeping(body: &Expr) -> bool {
    use Builtin::*;
    let is_integer = body.is_condition()
        || matches!(&body.kind, Kind::Call(Sum | Len | Xor | Count | Gcd, list) if list.len() == 1);
    is_integer && body.has(&mut |kind| matches!(kind, Kind::Each { .. }))
}

fn calls_itself(rules: &Rules, index: usize) -> bool {
    let is_own_call = &mut |kind: &Kind| matches!(kind, Kind::Def(own, _) if *own == index);
    rules.reaches(&rules.defs[index].body, is_own_call)
}

impl Builder<'_> {
    /// The most `def`s, counting each set of types, that become functions.
    const MOST_CALLEES: usize = 32;

    /// Writes a `def` out in place, or calls it.
    pub(super) fn def(&mut self, index: usize, arguments: &[Expr]) -> Generated<Word> {
        let def = &self.rules.defs[index];
        let arguments = self.exprs(arguments)?;
        let are_integers = arguments.iter().all(|word| word.of == Type::Int);
        let is_kept = are_integers && arguments.len() <= KEY && is_worth_keeping(&def.body);
        if !is_kept && !calls_itself(self.rules, index) {
            for (slot, word) in def.slots.clone().zip(arguments) {
                self.locals[slot] = Some(word);
            }
            return self.expr(&def.body);
        }
        // An empty list may come to hold integers.
        let widened = |word: &Word| word.of.join(&Type::Int.list()).unwrap_or(word.of.clone());
        let types = Vec::from_iter(arguments.iter().map(widened));
        let of_argument = |slot: usize| types.get(slot.checked_sub(def.slots.start)?).cloned();
        let signature = Signature {
            def: index,
            result: likely_type(&def.body, &of_argument),
            arguments: types.clone(),
        };
        let signatures = &mut self.pool.signatures;
        let site = signatures.iter().position(|own| *own == signature);
        let site = site.unwrap_or_else(|| {
            signatures.push(signature.clone());
            signatures.len() - 1
        });
        if site >= Builder::MOST_CALLEES {
            let name = def.name.clone();
            return Err(Declined::Recursive { name });
        }
        let site = self.number(site as i64).ir;
        let start = self.spill(&arguments);
        Ok(Word::any(self.call(call, &[site, start]), signature.result))
    }

    /// The body of such a function. Its argument is where its arguments lie on the stack.
    pub(super) fn write_def(&mut self, signature: &Signature) -> Generated<()> {
        let def = &self.rules.defs[signature.def];
        for (place, of) in signature.arguments.iter().enumerate() {
            let word = self.load(self.argument, place as i32);
            self.locals[def.slots.start + place] = Some(Word::any(word, of.clone()));
        }
        self.code.def_var(self.stack, self.argument);
        let result = self.expr(&def.body)?;
        if result.of.join(&signature.result)? != signature.result {
            return Err(Declined::MixedTypes);
        }
        self.give_word(result.ir);
        Ok(())
    }
}

helpers! {
    /// Calls a `def` on the arguments that lie on the stack from `start`.
    fn call(this, site, start, _) {
        let callee = &this.callees[site as usize];
        let function = callee.function;
        let key = callee.kept_arguments.map(|count| {
            std::array::from_fn(|at| if at < count { this.arena[start as usize + at] } else { 0 })
        });
        this.uncounted += 10;
        if let Some(&known) = key.and_then(|key| callee.results.get(&key)) {
            return Some(known);
        }
        if this.depth >= limits::RECURSION {
            return None;
        }
        if this.uncounted > Runtime::BATCH as u64 {
            this.check_limits()?;
        }
        let before = this.counted + this.uncounted;
        this.depth += 1;
        let result = limits::deeper(|| function.run(this, 0, start));
        this.depth -= 1;
        let is_dear = this.counted + this.uncounted > before + Callee::DEAR;
        let results = &mut this.callees[site as usize].results;
        let is_kept = result != FAIL && (is_dear || results.len() < Callee::FEW_RESULTS);
        if let Some(key) = key.filter(|_| is_kept) {
            if results.len() >= Callee::MOST_RESULTS {
                results.clear();
            }
            results.insert(key, result);
        }
        Some(result)
    }
}
