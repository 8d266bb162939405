//! The standard printing macros, made to reach the notebook at once and in order.

/// Prints without ending the line.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{ ::std::print!($($text)*); $crate::display::kernel::flush() }};
}

/// Prints as an error, without ending the line.
#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::display::kernel::complain(::std::format_args!($($text)*)) };
}

/// Prints a line as an error.
#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($text:tt)*) => { $crate::eprint!("{}\n", ::std::format_args!($($text)*)) };
}

/// Prints an expression with its value, and returns that value.
#[macro_export]
macro_rules! dbg {
    () => { $crate::eprintln!() };
    ($expression:expr $(,)?) => {
        match $expression {
            value => {
                $crate::eprintln!("{} = {:#?}", ::std::stringify!($expression), &value);
                value
            }
        }
    };
    ($($expression:expr),+ $(,)?) => { ($($crate::dbg!($expression)),+) };
}
