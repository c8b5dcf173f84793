//! Turns functions into machine code, and runs them. All of the crate's calls into generated code are here.

use cranelift_codegen::ir::{AbiParam, Signature, types};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use super::builder::{Builder, Generated, Pool};
use super::defs::Callee;
use super::runtime::Runtime;
use crate::jit::Declined;
use crate::rules::Rules;

type Entry = unsafe extern "C" fn(*mut Runtime, *mut i64, *mut u32, *mut u8, i64) -> i64;

type Body<'a> = Box<dyn FnOnce(&mut Builder<'_>) -> Generated<()> + 'a>;

/// One generated function. It lives as long as its [`Machine`].
#[derive(Clone, Copy)]
pub(super) struct Function(Entry);

pub(super) struct Machine {
    module: Option<JITModule>,
    pool: Pool,
    /// The fuel that compiling has taken.
    pub(super) work: u64,
}

impl Machine {
    /// The fuel for setting up, and for compiling one instruction.
    const SETUP_COST: u64 = 200_000;
    const INSTRUCTION_COST: u64 = 4500;

    pub(super) fn new() -> Generated<Machine> {
        if !crate::memory::is_granted(Runtime::BYTES) {
            return Err(Declined::ScantMemory);
        }
        let mut flags = settings::builder();
        let verify = if cfg!(debug_assertions) {
            "true"
        } else {
            "false"
        };
        for (name, value) in [
            ("opt_level", "speed"),
            ("is_pic", "false"),
            ("enable_verifier", verify),
            // A large frame must touch each page in turn: Windows grows a stack only so.
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ] {
            flags.set(name, value).map_err(Declined::cranelift)?;
        }
        let isa = cranelift_native::builder()
            .map_err(Declined::cranelift)?
            .finish(settings::Flags::new(flags))
            .map_err(Declined::cranelift)?;
        if isa.pointer_type() != types::I64 {
            return Err(Declined::NarrowProcessor);
        }
        let module = JITModule::new(JITBuilder::with_isa(
            isa,
            cranelift_module::default_libcall_names(),
        ));
        Ok(Machine {
            module: Some(module),
            pool: Pool::default(),
            work: Machine::SETUP_COST,
        })
    }

    /// Compiles a function, and the `def`s that it calls.
    pub(super) fn define(
        &mut self,
        rules: &Rules,
        body: impl FnOnce(&mut Builder<'_>) -> Generated<()>,
    ) -> Generated<Function> {
        let function = self.compile(rules, Box::new(body))?;
        while let Some(signature) = self.pool.signatures.get(self.pool.callees.len()).cloned() {
            let function = self.compile(rules, Box::new(|code| code.write_def(&signature)))?;
            self.pool.callees.push(Callee::new(function, &signature));
        }
        Ok(function)
    }

    fn compile(&mut self, rules: &Rules, body: Body<'_>) -> Generated<Function> {
        let module = self.module.as_mut().ok_or(Declined::Freed)?;
        let signature = |arguments: usize| Signature {
            params: vec![AbiParam::new(types::I64); arguments],
            returns: vec![AbiParam::new(types::I64)],
            call_conv: module.isa().default_call_conv(),
        };
        let mut context = module.make_context();
        let mut scratch = FunctionBuilderContext::new();
        context.func.signature = signature(5);
        let mut builder = Builder::new(
            FunctionBuilder::new(&mut context.func, &mut scratch),
            signature(4),
            rules,
            &mut self.pool,
        );
        body(&mut builder)?;
        builder.finish(module.target_config());
        self.work += Machine::INSTRUCTION_COST * context.func.dfg.num_insts() as u64;
        let id = module
            .declare_anonymous_function(&context.func.signature)
            .map_err(Declined::cranelift)?;
        module
            .define_function(id, &mut context)
            .map_err(Declined::cranelift)?;
        module.finalize_definitions().map_err(Declined::cranelift)?;
        #[allow(unsafe_code)]
        // SAFETY: the function was just built with the signature of `Entry`, in the platform's C convention.
        Ok(Function(unsafe {
            std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id))
        }))
    }

    pub(super) fn runtime(&self, rules: &Rules) -> Runtime {
        self.pool.runtime(rules)
    }

    /// What another thread needs to make a runtime of its own.
    pub(super) fn pool(&self) -> &Pool {
        &self.pool
    }
}

impl Function {
    /// `runtime` must come from this function's machine, and `table` must be the address of a table with the layout
    /// that the function was built for, if it was built for one.
    #[allow(unsafe_code)]
    pub(super) fn run(self, runtime: &mut Runtime, table: usize, argument: i64) -> i64 {
        let arena = runtime.arena.as_mut_ptr();
        let stamps = runtime.stamps.as_mut_ptr();
        // SAFETY: generated code checks each index into a list, the stack and the table against its length, or has
        // proved it from value ranges. Helpers never move the arena, the stamps or the table. The owners of a
        // `Function` (`Generator` and `Kernel`) keep its machine alive and pass their own runtime and table.
        let result = unsafe {
            self.0(
                runtime,
                arena,
                stamps,
                std::ptr::with_exposed_provenance_mut(table),
                argument,
            )
        };
        runtime.uncounted += (Runtime::BATCH - runtime.batch_left) as u64;
        result
    }
}

impl Drop for Machine {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: a `Function` is stored only beside its machine, so none is running or will run again.
            unsafe { module.free_memory() }
        }
    }
}
