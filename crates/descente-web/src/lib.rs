//! The helper crate as a WebAssembly module. A page writes a request in its memory, and reads the reply there.

use std::cell::RefCell;

thread_local! {
    /// The request, and then its reply. Both are JSON, in UTF-8.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the message that many bytes long, and tells where it is.
#[unsafe(no_mangle)]
pub extern "C" fn message(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the request with its reply, and tells the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = descente::display::web::reply(&String::from_utf8_lossy(message)).into_bytes();
        message.len()
    })
}
