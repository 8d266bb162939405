//! The threads that share heavy work.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Mutex, PoisonError};

/// Runs rayon's iterators on threads of this very process. After Stop, a kernel goes on in a copy of
/// its process, which has the memory of the threads but not the threads.
pub(crate) fn in_parallel<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match pool() {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

fn pool() -> Option<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut pool, process) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), cfg!(unix).then(std::process::id)?);
    if pool.is_none_or(|(owner, _)| owner != process) {
        *pool = Some((process, Box::leak(Box::new(ThreadPoolBuilder::new().build().ok()?))));
    }
    pool.map(|(_, pool)| pool)
}
