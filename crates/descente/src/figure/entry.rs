//! Values that can be written under a figure or in a table.

use crate::input::Number;
use crate::text::notation::significant;

/// A number or a text, as it stands in a table or under a figure.
pub trait Entry {
    /// In the reader's convention.
    fn text(&self) -> String;
}

impl<T: Number> Entry for T {
    fn text(&self) -> String {
        significant(self.to_f64(), 7)
    }
}

impl Entry for &str {
    fn text(&self) -> String {
        (*self).to_owned()
    }
}

impl Entry for String {
    fn text(&self) -> String {
        self.clone()
    }
}
