//! Keeping a student's code to itself: Landlock chooses the files that it reaches, and seccomp its system calls.

use anyhow::{Context, Result, bail};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetStatus, path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;
use std::io::Error;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The parts of an installation that hold programs and libraries.
const PARTS: [&str; 5] = ["bin", "lib", "lib32", "lib64", "libexec"];

/// Memory, threads, clocks and the files that Landlock allows. Not sockets, processes, signals, links or permissions.
#[rustfmt::skip]
const CALLS: &[libc::c_long] = {
    use libc::*;
    &[
        SYS_execve, SYS_exit, SYS_exit_group, SYS_getpid, SYS_gettid, SYS_getrandom,
        SYS_brk, SYS_mmap, SYS_mprotect, SYS_mremap, SYS_munmap, SYS_madvise,
        SYS_futex, SYS_rseq, SYS_set_robust_list, SYS_set_tid_address, SYS_sched_getaffinity, SYS_sched_yield,
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
        SYS_clock_gettime, SYS_clock_nanosleep, SYS_nanosleep, SYS_ppoll,
        SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_getcwd, SYS_getdents64,
        SYS_fstat, SYS_newfstatat, SYS_statx, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    ]
};
#[cfg(target_arch = "x86_64")]
const OLDER_CALLS: &[libc::c_long] =
    &[libc::SYS_arch_prctl, libc::SYS_poll, libc::SYS_mkdir, libc::SYS_unlink, libc::SYS_rename];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CALLS: &[libc::c_long] = &[];

pub struct Confinement {
    readable: Vec<PathBuf>,
    filter: BpfProgram,
}

impl Confinement {
    /// Lets code read the `tools` and the system's own. Fails if that would show it any of the `secrets`.
    pub fn new(tools: Vec<PathBuf>, secrets: &[PathBuf]) -> Result<Self> {
        let linker = which::which("cc").ok().and_then(|linker| Some(linker.parent()?.parent()?.to_owned()));
        let installations = ["/".into(), "/usr".into()].into_iter().chain(linker);
        let system = installations.flat_map(|root: PathBuf| PARTS.map(|part| root.join(part)));
        let readable = system.chain(["/etc/ld.so.cache".into()]).chain(tools);
        let readable: Vec<PathBuf> = readable.filter_map(|path| path.canonicalize().ok()).collect();
        if let Some(open) = readable.iter().find(|open| secrets.iter().any(|secret| secret.starts_with(open))) {
            bail!("it must read {}, so the master and the submissions cannot lie there", open.display());
        }
        let confinement = Self { readable, filter: filter()? };
        confinement.ruleset(&[], Path::new("/dev/null")).context("this kernel has no Landlock")?;
        Ok(confinement)
    }

    /// The compiler runs none of the student's code, and has to start the linker, so only its files are chosen.
    pub fn compiler(&self, command: &mut Command, scratch: &Path) -> Result<()> {
        self.confine(command, &[], scratch)?;
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        Ok(())
    }

    pub fn program(&self, command: &mut Command, program: &Path, scratch: &Path) -> Result<()> {
        self.confine(command, &[program], scratch)?;
        let filter = self.filter.clone();
        // SAFETY: between the fork and the program, only system calls are made.
        unsafe { command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(|_| Error::last_os_error())) };
        Ok(())
    }

    fn confine(&self, command: &mut Command, readable: &[&Path], scratch: &Path) -> Result<()> {
        let mut ruleset = Some(self.ruleset(readable, scratch)?);
        let restrict = move || {
            // SAFETY: the call takes no pointer. A program that only sleeps would otherwise outlive this one.
            unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
            match ruleset.take().map(RulesetCreated::restrict_self) {
                Some(Ok(status)) if status.ruleset != RulesetStatus::NotEnforced => Ok(()),
                _ => Err(Error::from_raw_os_error(libc::EPERM)),
            }
        };
        // SAFETY: as above.
        unsafe { command.env_clear().env("TMPDIR", scratch).pre_exec(restrict) };
        Ok(())
    }

    fn ruleset(&self, readable: &[&Path], scratch: &Path) -> Result<RulesetCreated> {
        let (read, all) = (AccessFs::from_read(ABI::V5), AccessFs::from_all(ABI::V5));
        let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let ruleset = required.handle_access(AccessFs::from_all(ABI::V1))?.set_compatibility(CompatLevel::BestEffort);
        let readable = self.readable.iter().map(PathBuf::as_path).chain(readable.iter().copied());
        let writable =
            path_beneath_rules([scratch, Path::new("/dev/null")], all & !AccessFs::MakeChar & !AccessFs::MakeBlock);
        Ok(ruleset.handle_access(all)?.create()?.add_rules(path_beneath_rules(readable, read))?.add_rules(writable)?)
    }
}

/// Any other call fails as if the kernel lacked it, which the C library knows how to live with.
fn filter() -> Result<BpfProgram> {
    let having = |argument: u8, mask: i32, value: i32| {
        let test = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?])
    };
    let mut rules: BTreeMap<_, _> = CALLS.iter().chain(OLDER_CALLS).map(|call| (*call, Vec::new())).collect();
    rules.insert(libc::SYS_clone, vec![having(0, libc::CLONE_THREAD, libc::CLONE_THREAD)?]);
    rules.insert(libc::SYS_fcntl, vec![having(1, -1, libc::F_GETFD)?]);
    // Reading its own limits, with no new ones given.
    let reads = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    rules.insert(libc::SYS_prlimit64, vec![SeccompRule::new(vec![reads])?]);
    // Before Linux 6.2, Landlock lets a file be emptied by opening it for reading.
    let opening = [(libc::O_TRUNC, 0), (libc::O_ACCMODE, libc::O_WRONLY), (libc::O_ACCMODE, libc::O_RDWR)];
    rules.insert(
        libc::SYS_openat,
        opening.map(|(mask, value)| having(2, mask, value)).into_iter().collect::<Result<_, _>>()?,
    );
    let (refusal, processor) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into()?);
    Ok(SeccompFilter::new(rules, refusal, SeccompAction::Allow, processor)?.try_into()?)
}
