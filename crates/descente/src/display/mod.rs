//! How values show in a notebook.

mod actions;
mod evcxr;
mod html;
mod item;
#[doc(hidden)]
pub mod kernel;
mod picture;
#[doc(hidden)]
pub mod probe;
mod progress;
mod unread;
mod values;
#[doc(hidden)]
pub mod web;

pub use actions::{Save, language};
pub(crate) use item::Item;

/// What a value shows as: figures, tables and sentences, in order.
#[derive(Default)]
pub struct Page(pub(crate) Vec<Item>);

/// A value that a notebook can show. The last value of a cell shows by itself.
pub trait Show {
    /// Adds this value's display to `page`.
    #[doc(hidden)]
    fn write(&self, page: &mut Page);

    /// Shows the value now: `walk.show()`.
    ///
    /// A cell may show any number of values, which are stacked.
    fn show(&self) {
        page(&|page| self.write(page)).send(false);
    }

    /// The value as the notebook's HTML: `walk.html()`.
    fn html(&self) -> String {
        html::page(&page(&|page| self.write(page)).0)
    }

    /// The value as plain text: `walk.plain()`.
    fn plain(&self) -> String {
        plain(&page(&|page| self.write(page)).0)
    }

    /// What the kernel calls on the last value of a cell.
    #[doc(hidden)]
    fn evcxr_display(&self) {
        page(&|page| self.write(page)).send(true);
    }
}

fn page(write: &dyn Fn(&mut Page)) -> Page {
    let mut page = Page::default();
    write(&mut page);
    page
}

impl Page {
    fn send(&self, is_result: bool) {
        if kernel::is_ours() { kernel::send(self, is_result) } else { evcxr::send(self) }
    }
}

fn plain(items: &[Item]) -> String {
    items.iter().map(Item::plain).collect::<Vec<_>>().join("\n")
}
