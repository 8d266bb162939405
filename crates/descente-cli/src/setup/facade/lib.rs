#![allow(unexpected_cfgs)]

#[cfg(not(rust_analyzer))]
pub use descente_library::*;

#[cfg(rust_analyzer)]
include!("src/lib.rs");

mod printing;

/// What the process that runs the cells calls. It cannot do so itself, since it has another copy of
/// the standard library than theirs.
#[cfg(not(rust_analyzer))]
mod hooks {
    use descente_library::display::kernel;

    #[unsafe(no_mangle)]
    static DESCENTE_HOOKS: [fn(); 3] = [kernel::report_panics, kernel::end_cell, kernel::wait_for_readers];
}

/// evcxr keeps a cell's variables in such a map. Unoptimised crates share their generic code, so
/// using the map here compiles it once per kernel instead of once per cell.
#[doc(hidden)]
pub fn compile_variable_store(name: &str) {
    let mut store = std::collections::HashMap::<String, Box<dyn std::any::Any>>::new();
    store.insert(name.to_owned(), Box::new(0.0_f64));
    store.get(name);
    store.remove(name);
}
