//! Runs the user's program on one input, and leaves no process behind.

use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::budget::{Budget, Stop};
use crate::message::{messages, say};

/// A program that prints more than this is stopped.
const OUTPUT_BYTES: u64 = 64 << 20;

messages! {
    /// How a program failed to run to its end.
    pub(crate) enum Mishap {
        Crashed { status: String },
        TimedOut { seconds: String },
        Flooded { megabytes: u64 },
    }
}

messages! {
    enum Reason {
        Wrong,
        Saying { mishap: String, words: String },
    }
}

pub(crate) struct Run {
    pub(crate) output: String,
    pub(crate) mishap: Option<Mishap>,
    /// The last line of its standard error.
    last_words: Option<String>,
}

impl Run {
    /// How a run that failed did so, as JSON names it.
    pub(crate) fn kind(&self) -> &'static str {
        match self.mishap {
            None | Some(Mishap::Flooded { .. }) => "wrong",
            Some(Mishap::Crashed { .. }) => "crash",
            Some(Mishap::TimedOut { .. }) => "time-out",
        }
    }

    /// The same in words.
    pub(crate) fn reason(&self) -> String {
        match (
            self.mishap.as_ref().map(Mishap::to_string),
            self.last_words.clone(),
        ) {
            (None, _) => Reason::Wrong.to_string(),
            (Some(mishap), None) => mishap,
            (Some(mishap), Some(words)) => Reason::Saying { mishap, words }.to_string(),
        }
    }
}

fn words_for(status: ExitStatus) -> String {
    match status.code() {
        // Windows tells of a crash by a code that is known in hexadecimal.
        Some(code @ ..0) => say!("exit-status", code = format!("{code:#X}")),
        Some(code) => say!("exit-status", code),
        None => say!(
            "ended-by-signal",
            signal = status.to_string().replace("signal: ", "")
        ),
    }
}

/// Kills the program, and whatever it started, when dropped.
struct Group {
    program: Child,
    /// Closing it ends all the processes in it.
    #[cfg(windows)]
    job: win32job::Job,
}

impl Group {
    #[cfg(unix)]
    fn start(command: &mut Command) -> io::Result<Group> {
        let program = std::os::unix::process::CommandExt::process_group(command, 0).spawn()?;
        Ok(Group { program })
    }

    #[cfg(windows)]
    fn start(command: &mut Command) -> io::Result<Group> {
        use std::os::windows::io::AsRawHandle;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let mut group = Group {
            program: command.spawn()?,
            job,
        };
        let joined = group
            .job
            .assign_process(group.program.as_raw_handle() as isize);
        // A quick program may have ended already, and then cannot join.
        if group.program.try_wait()?.is_none() {
            joined?;
        }
        Ok(group)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.program),
            rustix::process::Signal::KILL,
        )
        .ok();
        self.program.kill().ok();
        self.program.wait().ok();
    }
}

pub(crate) fn run(
    command: &[String],
    input: &str,
    limit: Duration,
    budget: &Budget,
) -> io::Result<Run> {
    // Files, not pipes: a program that does not read, or whose child keeps writing, cannot block the tester.
    let [mut stdin, mut stdout, mut stderr] = [
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    ];
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut program = Command::new(&command[0]);
    program
        .args(&command[1..])
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let mut group = Group::start(&mut program)?;
    let began = Instant::now();
    let mishap = loop {
        if let Some(status) = group.program.try_wait()? {
            break (!status.success()).then(|| Mishap::Crashed {
                status: words_for(status),
            });
        } else if budget.check() == Err(Stop::Cancelled) {
            return Err(io::ErrorKind::Interrupted.into());
        } else if began.elapsed() > limit {
            break Some(Mishap::TimedOut {
                seconds: limit.as_secs_f64().to_string(),
            });
        } else if stdout.metadata()?.len().max(stderr.metadata()?.len()) > OUTPUT_BYTES {
            break Some(Mishap::Flooded {
                megabytes: OUTPUT_BYTES >> 20,
            });
        }
        std::thread::sleep(
            (began.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(10)),
        );
    };
    drop(group);
    let read = |file: &mut std::fs::File| {
        let mut bytes = Vec::new();
        file.rewind()
            .and_then(|()| file.take(OUTPUT_BYTES).read_to_end(&mut bytes))
            .map(|_| String::from_utf8_lossy(&bytes).into_owned())
    };
    Ok(Run {
        output: read(&mut stdout)?,
        mishap,
        last_words: read(&mut stderr)?.lines().last().map(crate::rules::brief),
    })
}
