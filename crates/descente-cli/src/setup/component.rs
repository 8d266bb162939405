//! A folder that is built once for given inputs, and is either whole or built again.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Written last, so that an interrupted build does not count.
const READY: &str = "ready";
/// Idle versions that are kept beside the current one, for those who go back and forth.
const SPARES: usize = 1;

pub struct Component {
    pub folder: PathBuf,
    /// A shared lock that keeps the folder from being cleared away while it is in use.
    in_use: File,
}

/// A component being built.
pub struct Site<'a> {
    pub folder: &'a Path,
    lock: &'a File,
}

impl Site<'_> {
    /// Runs a command with progress shown. It holds the lock too, so that if this process is
    /// killed, the next set-up waits for the command instead of building under its feet.
    pub fn run(&self, mut command: Command) -> Result<Vec<String>> {
        command.stdin(self.lock.try_clone()?);
        crate::progress::follow(command)
    }
}

impl Component {
    /// The folder `name` for these `inputs` under `root`, which `build` fills if it is not there yet.
    pub fn ensure(root: &Path, name: &str, inputs: impl Hash, build: impl FnOnce(&Site) -> Result<()>) -> Result<Self> {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        let folder = root.join(format!("{name}-{:016x}", hasher.finish()));
        if let Some(component) = Self::open(&folder) {
            return Ok(component);
        }

        let open_lock = || File::options().read(true).append(true).create(true).open(root.join("setup.lock"));
        let lock = fs::create_dir_all(root).and_then(|()| open_lock()).with_context(|| {
            format!(
                "cannot set up in {}: have its owner run `descente setup`, or set DESCENTE_HOME to a folder of yours",
                root.display()
            )
        })?;
        if lock.try_lock().is_err() {
            eprintln!("Waiting for another set-up to finish");
            lock.lock()?;
        }
        if !folder.join(READY).exists() {
            if folder.exists() {
                fs::remove_dir_all(&folder).with_context(|| format!("cannot clear {}", folder.display()))?;
            }
            fs::create_dir(&folder)?;
            build(&Site { folder: &folder, lock: &lock })?;
            File::create(folder.join(READY))?;
            clear_old(root, name);
        }
        Self::open(&folder).with_context(|| format!("cannot read {}", folder.display()))
    }

    fn open(folder: &Path) -> Option<Self> {
        let ready = File::open(folder.join(READY)).ok()?;
        // Some network drives have no locks; the folder is usable all the same.
        ready.lock_shared().ok();
        folder.join(READY).exists().then(|| Self { folder: folder.to_owned(), in_use: ready })
    }

    /// Leaves the lock to the program that takes this process's place.
    #[cfg(unix)]
    pub fn hold_across_exec(&self) {
        // SAFETY: the descriptor is open, and only its close-on-exec flag changes.
        unsafe { libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(&self.in_use), libc::F_SETFD, 0) };
    }

    /// Has the next [`ensure`](Self::ensure) build it again.
    pub fn discard(self) -> Result<()> {
        fs::remove_file(self.folder.join(READY))
            .with_context(|| format!("{} is broken, and cannot be cleared", self.folder.display()))
    }
}

/// Removes unfinished versions, and old ones that nothing uses. A failure only costs disk space.
fn clear_old(root: &Path, name: &str) {
    let is_version = |folder: &PathBuf| {
        let key = folder.file_name().and_then(|found| found.to_str()?.strip_prefix(name)?.strip_prefix('-'));
        key.is_some_and(|key| key.len() == 16 && key.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let mut versions: Vec<PathBuf> =
        fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_version).collect();
    versions.sort_by_cached_key(|folder| {
        std::cmp::Reverse(folder.join(READY).metadata().and_then(|about| about.modified()).ok())
    });
    for (rank, folder) in versions.iter().enumerate() {
        let ready = File::open(folder.join(READY));
        if ready.as_ref().map_or(true, |ready| rank > SPARES && ready.try_lock().is_ok()) {
            fs::remove_file(folder.join(READY)).ok();
            fs::remove_dir_all(folder).ok();
        }
    }
}
