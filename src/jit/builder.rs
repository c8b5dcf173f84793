//! The state of a function being generated, and its blocks, calls and memory.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlagsData, SigRef, Signature};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, Variable};

use super::defs::{self, Callee};
use super::runtime::{self, Action, FAIL, Helper, Runtime, STACK, Type};
use super::sieve::Sieve;
use crate::exact::CodeTechnique;
use crate::jit::Declined;
use crate::rules::{Builtin, Rules, Value};

pub(super) type Generated<T> = Result<T, Declined>;

/// A value in generated code. `low` and `high` bound an integer, or the integers inside a list.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) ir: ir::Value,
    pub(super) of: Type,
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Word {
    pub(super) fn any(ir: ir::Value, of: Type) -> Word {
        Word {
            ir,
            of,
            low: i64::MIN,
            high: i64::MAX,
        }
    }

    pub(super) fn int(ir: ir::Value, low: i64, high: i64) -> Word {
        Word {
            ir,
            of: Type::Int,
            low,
            high,
        }
    }

    pub(super) fn known(&self) -> Option<i64> {
        (self.of == Type::Int && self.low == self.high).then_some(self.low)
    }
}

/// The constant lists, delegated operations and `def`s of all the functions of one machine.
#[derive(Clone, Default)]
pub(super) struct Pool {
    constants: Vec<i64>,
    sites: Vec<(Action, Vec<Type>)>,
    /// The `def`s that are called, and those of them that have been compiled.
    pub(super) signatures: Vec<defs::Signature>,
    pub(super) callees: Vec<Callee>,
    /// The functions that read the sieve.
    pub(super) sieved: Vec<Builtin>,
    sieve: Sieve,
}

impl Pool {
    pub(super) fn runtime(&self, rules: &Rules) -> Runtime {
        let kinds = rules.fields.iter().map(|field| field.kind).collect();
        let mut runtime = Runtime::new(&self.constants, self.sites.clone(), kinds);
        runtime.callees.clone_from(&self.callees);
        runtime.sieve = self.sieve.clone();
        runtime
    }

    /// What it has that `--verbose` names.
    pub(super) fn techniques(&self, rules: &Rules) -> Vec<CodeTechnique> {
        let sieved = Builtin::ALL.iter().filter(|own| self.sieved.contains(own));
        let sieved = sieved.map(|builtin| CodeTechnique::Sieve {
            name: builtin.name(),
        });
        let is_called = |index: &usize| self.signatures.iter().any(|own| own.def == *index);
        let compiled = (0..rules.defs.len()).filter(is_called);
        let compiled = compiled.map(|index| CodeTechnique::CompiledDef {
            name: rules.defs[index].name.clone(),
        });
        sieved.chain(compiled).collect()
    }

    pub(super) fn store(&mut self, value: &Value) -> Generated<i64> {
        let words = match value {
            Value::Int(number) => return Ok(*number),
            Value::Big(_) => return Err(Declined::LargeConstant),
            Value::Text(text) => text.iter().map(|&letter| letter as i64).collect(),
            _ if value
                .len()
                .unwrap_or(0)
                .saturating_add(self.constants.len())
                > 1 << 24 =>
            {
                return Err(Declined::LongConstant);
            }
            _ => value
                .items()
                .map(|item| self.store(&item))
                .collect::<Generated<Vec<_>>>()?,
        };
        let list = STACK + self.constants.len();
        self.constants.push(words.len() as i64);
        self.constants.extend(words);
        Ok(list as i64)
    }
}

pub(super) struct Builder<'a> {
    pub(super) code: FunctionBuilder<'a>,
    pub(super) rules: &'a Rules,
    pub(super) pool: &'a mut Pool,
    helper: SigRef,
    runtime: ir::Value,
    arena: ir::Value,
    pub(super) stamps: ir::Value,
    pub(super) table: ir::Value,
    /// Whether Left is to move.
    pub(super) argument: ir::Value,
    /// Returns [`FAIL`].
    pub(super) bail: Block,
    /// The first free word of the stack.
    pub(super) stack: Variable,
    /// What is left of [`Runtime::BATCH`].
    fuel: Variable,
    /// The instructions that some loop pays for.
    paid: usize,
    pub(super) fields: Vec<Word>,
    pub(super) locals: Vec<Option<Word>>,
    /// A bound on how often the enclosing loops run between looks at the clock.
    pub(super) turns: u64,
    /// Counts the calls made so far, which may allocate.
    pub(super) calls: usize,
}

impl<'a> Builder<'a> {
    /// This many instructions, as they are before they are optimised, take a unit of fuel to run.
    const INSTRUCTIONS_PER_FUEL: usize = 12;
    const CALL_COST: i64 = 4;

    pub(super) fn new(
        mut code: FunctionBuilder<'a>,
        helper: Signature,
        rules: &'a Rules,
        pool: &'a mut Pool,
    ) -> Self {
        let entry = code.create_block();
        let bail = code.create_block();
        code.append_block_params_for_function_params(entry);
        code.switch_to_block(entry);
        code.set_cold_block(bail);
        let [runtime, arena, stamps, table, argument] =
            std::array::from_fn(|at| code.block_params(entry)[at]);
        let [stack, fuel] = [rules.fields.len() as i64, Runtime::BATCH].map(|start| {
            let variable = code.declare_var(I64);
            let start = code.ins().iconst(I64, start);
            code.def_var(variable, start);
            variable
        });
        let helper = code.import_signature(helper);
        let locals = vec![None; rules.slots];
        let fields = Vec::new();
        let turns = 1;
        let calls = 0;
        Builder {
            code,
            rules,
            pool,
            helper,
            runtime,
            arena,
            stamps,
            table,
            argument,
            bail,
            stack,
            fuel,
            paid: 0,
            fields,
            locals,
            turns,
            calls,
        }
    }

    pub(super) fn finish(mut self, target: TargetFrontendConfig) {
        self.code.switch_to_block(self.bail);
        self.give(FAIL);
        self.code.seal_all_blocks();
        self.code.finalize(target);
    }

    pub(super) fn give(&mut self, result: i64) {
        let result = self.number(result).ir;
        self.give_word(result);
    }

    pub(super) fn give_word(&mut self, result: ir::Value) {
        let fuel = self.code.use_var(self.fuel);
        self.set(offset_of!(Runtime, batch_left), fuel);
        self.code.ins().return_(&[result]);
    }

    pub(super) fn number(&mut self, number: i64) -> Word {
        Word::int(self.code.ins().iconst(I64, number), number, number)
    }

    pub(super) fn variable(&mut self, start: ir::Value) -> Variable {
        let variable = self.code.declare_var(I64);
        self.code.def_var(variable, start);
        variable
    }

    /// Ends this block with a jump to `to`, and goes on in `next`.
    pub(super) fn jump(&mut self, to: Block, next: Block) {
        self.code.ins().jump(to, &[]);
        self.code.switch_to_block(next);
    }

    /// Goes to `to` if `condition` is not zero, and otherwise straight on.
    pub(super) fn leave_if(&mut self, condition: ir::Value, to: Block) {
        let next = self.code.create_block();
        self.code.ins().brif(condition, to, &[], next, &[]);
        self.code.switch_to_block(next);
    }

    pub(super) fn test(&mut self, value: ir::Value, relation: IntCC, number: i64) -> ir::Value {
        let number = self.number(number).ir;
        self.code.ins().icmp(relation, value, number)
    }

    pub(super) fn leave_when(&mut self, value: ir::Value, relation: IntCC, number: i64, to: Block) {
        let condition = self.test(value, relation, number);
        self.leave_if(condition, to);
    }

    pub(super) fn plus(&mut self, value: ir::Value, number: i64) -> ir::Value {
        let number = self.number(number).ir;
        self.code.ins().iadd(value, number)
    }

    pub(super) fn times(&mut self, value: ir::Value, number: i64) -> ir::Value {
        let number = self.number(number).ir;
        self.code.ins().imul(value, number)
    }

    /// The place of the lowest bit that is not set.
    pub(super) fn first_clear(&mut self, bits: ir::Value) -> ir::Value {
        let clear = self.code.ins().bnot(bits);
        self.code.ins().ctz(clear)
    }

    pub(super) fn call(&mut self, helper: Helper, arguments: &[ir::Value]) -> ir::Value {
        self.pay(Builder::CALL_COST);
        let address = self.number(helper as usize as i64).ir;
        let zero = self.number(0).ir;
        let mut all = [self.runtime, zero, zero, zero];
        all[1..=arguments.len()].copy_from_slice(arguments);
        let call = self.code.ins().call_indirect(self.helper, address, &all);
        let result = self.code.inst_results(call)[0];
        self.calls += 1;
        self.leave_when(result, IntCC::Equal, FAIL, self.bail);
        result
    }

    pub(super) fn delegate(&mut self, action: Action, arguments: &[Word], of: Type) -> Word {
        self.pool.sites.push((
            action,
            arguments.iter().map(|word| word.of.clone()).collect(),
        ));
        let site = self.number(self.pool.sites.len() as i64 - 1).ir;
        let start = self.spill(arguments);
        Word::any(self.call(runtime::delegate, &[site, start]), of)
    }

    /// Puts words above the top of the stack, and gives the index of the first.
    pub(super) fn spill(&mut self, words: &[Word]) -> ir::Value {
        let start = self.code.use_var(self.stack);
        self.leave_when(
            start,
            IntCC::SignedGreaterThan,
            STACK as i64 - words.len() as i64,
            self.bail,
        );
        let address = self.address(start);
        for (at, word) in words.iter().enumerate() {
            self.code
                .ins()
                .store(MemFlagsData::trusted(), word.ir, address, 8 * at as i32);
        }
        start
    }

    /// Puts a word on the stack, and gives its index.
    pub(super) fn push(&mut self, word: &Word) -> ir::Value {
        let at = self.spill(std::slice::from_ref(word));
        let next = self.plus(at, 1);
        self.code.def_var(self.stack, next);
        at
    }

    /// Overwrites a word that was pushed.
    pub(super) fn store(&mut self, index: ir::Value, word: ir::Value) {
        let address = self.address(index);
        self.code
            .ins()
            .store(MemFlagsData::trusted(), word, address, 0);
    }

    fn address(&mut self, index: ir::Value) -> ir::Value {
        let offset = self.times(index, 8);
        self.code.ins().iadd(self.arena, offset)
    }

    /// Word `index + offset` of the arena.
    pub(super) fn load(&mut self, index: ir::Value, offset: i32) -> ir::Value {
        let address = self.address(index);
        self.code
            .ins()
            .load(I64, MemFlagsData::trusted(), address, 8 * offset)
    }

    /// The word at this offset in the runtime.
    pub(super) fn get(&mut self, offset: usize) -> ir::Value {
        self.code
            .ins()
            .load(I64, MemFlagsData::trusted(), self.runtime, offset as i32)
    }

    pub(super) fn set(&mut self, offset: usize, value: ir::Value) {
        self.code
            .ins()
            .store(MemFlagsData::trusted(), value, self.runtime, offset as i32);
    }

    /// Writes byte `index` of the array at this offset in the runtime. The caller has checked the index.
    pub(super) fn set_byte(&mut self, offset: usize, index: ir::Value, value: ir::Value) {
        let address = self.code.ins().iadd(self.runtime, index);
        self.code
            .ins()
            .istore8(MemFlagsData::trusted(), value, address, offset as i32);
    }

    /// Notes how much of the arena is in use, for [`Builder::release`].
    pub(super) fn mark(&mut self) -> (ir::Value, usize) {
        (self.get(offset_of!(Runtime, top)), self.calls)
    }

    /// Frees the lists that were made since the mark.
    pub(super) fn release(&mut self, (top, calls): (ir::Value, usize)) {
        if self.calls > calls {
            self.set(offset_of!(Runtime, top), top);
        }
    }

    /// How many instructions have been written that no loop pays for.
    pub(super) fn unpaid(&self) -> usize {
        self.code.func.dfg.num_insts() - self.paid
    }

    /// The fuel for running what has been written since [`Builder::unpaid`] gave `before`.
    pub(super) fn cost_since(&mut self, before: usize) -> i64 {
        let instructions = self.unpaid() - before;
        self.paid += instructions;
        (instructions / Builder::INSTRUCTIONS_PER_FUEL).max(1) as i64
    }

    /// Counts work, without a look at the limits.
    pub(super) fn pay(&mut self, cost: i64) {
        let fuel = self.code.use_var(self.fuel);
        let fuel = self.plus(fuel, -cost);
        self.code.def_var(self.fuel, fuel);
    }

    /// Looks at the limits if a batch of fuel is used up.
    pub(super) fn check_limits(&mut self) {
        let before = self.unpaid();
        let fuel = self.code.use_var(self.fuel);
        let refuel = self.code.create_block();
        let next = self.code.create_block();
        let is_left = self.test(fuel, IntCC::SignedGreaterThan, 0);
        self.code.ins().brif(is_left, next, &[], refuel, &[]);
        self.code.set_cold_block(refuel);
        self.code.switch_to_block(refuel);
        let full = self.number(Runtime::BATCH).ir;
        self.code.def_var(self.fuel, full);
        self.call(runtime::tick, &[fuel]);
        self.calls -= 1;
        self.code.def_var(self.fuel, full);
        self.jump(next, next);
        self.paid += self.unpaid() - before;
    }
}
