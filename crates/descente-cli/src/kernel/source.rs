//! A cell's text, read as Rust however broken it is.

use ra_ap_syntax::ast::{self, AstNode};
use ra_ap_syntax::{
    Edition, Parse, SourceFile, SyntaxElement, SyntaxKind as Kind, SyntaxNode, SyntaxToken, TextSize, WalkEvent,
};
use std::ops::Range;

const MAX_BYTES: usize = 1_000_000;
const MAX_NESTING: usize = 1_000;
/// Enough to parse a cell of that size that is nothing but signs, each applied to the rest.
pub const STACK: usize = 1 << 30;

const OPENING: &str = "fn cell() {";

/// Some bytes of a cell.
pub type Place = Range<usize>;

pub struct Source {
    pub text: String,
    /// The same bytes, with evcxr's commands blanked.
    pub rust: String,
    /// The same again, with comments and the insides of strings blanked too.
    pub bare: String,
    /// Its tree, in which a macro's arguments are read as a tuple or an array.
    pub root: SyntaxNode,
    /// Where each error of syntax is.
    errors: Vec<usize>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        let rust = blank_commands(text, &[':', '!']);
        let parsed = parse(&rust);
        let errors = parsed
            .errors()
            .iter()
            .map(|error| usize::from(error.range().start()).saturating_sub(OPENING.len()))
            .collect();
        let mut source = Self { text: text.to_owned(), bare: String::new(), root: parsed.syntax_node(), rust, errors };

        let inside = |token: SyntaxToken| match (token.kind(), source.place(token.clone())) {
            (Kind::COMMENT, place) => Some(place),
            (Kind::STRING, place)
                if token.text().starts_with('"') && place.len() > 1 && token.text().ends_with('"') =>
            {
                Some(place.start + 1..place.end - 1)
            }
            (Kind::STRING | Kind::BYTE_STRING | Kind::CHAR, place) => Some(place),
            _ => None,
        };
        source.bare = blank(&source.rust, source.tokens().filter_map(inside));
        let is_call = |name: &SyntaxToken| name.kind() == Kind::IDENT && name.text() != "macro_rules";
        let macro_names = source.tokens().filter(|token| token.kind() == Kind::BANG).filter_map(|bang| {
            let (name, opening) = (bang.prev_token().filter(is_call)?, bang.next_token()?);
            matches!(opening.kind(), Kind::L_PAREN | Kind::L_BRACK)
                .then(|| source.place(name).start..source.place(bang).end)
        });
        let expanded = blank(&source.rust, macro_names);
        if expanded != source.rust {
            source.root = parse(&expanded).syntax_node();
        }
        source
    }

    pub fn has_commands(&self) -> bool {
        self.text != self.rust
    }

    pub fn is_well_formed(&self) -> bool {
        self.errors.is_empty()
    }

    /// Whether no error of syntax lies within a place.
    pub fn is_sound(&self, place: &Place) -> bool {
        !self.errors.iter().any(|error| place.contains(error))
    }

    /// Whether more lines could make it well formed.
    pub fn is_unfinished(&self) -> bool {
        let runs_over = |token: SyntaxToken| {
            token.kind() != Kind::WHITESPACE && token.text().len() > self.place(token.clone()).len()
        };
        let lacks_its_end = self.errors.iter().all(|error| *error >= self.bare.trim_end().len());
        self.open_brackets().is_ok_and(|open| !open.is_empty() || lacks_its_end || self.tokens().any(runs_over))
    }

    /// Where the brackets that are left open are, or else the first that is wrongly matched.
    pub fn open_brackets(&self) -> Result<Vec<usize>, usize> {
        let mut open = Vec::new();
        for (at, bracket) in self.bare.match_indices(['(', '[', '{', ')', ']', '}']) {
            match ")]}".find(bracket) {
                None => open.push(at),
                Some(kind) => match open.pop() {
                    Some(opening) if "([{".find(&self.bare[opening..=opening]) == Some(kind) => {}
                    other => return Err(other.unwrap_or(at)),
                },
            }
        }
        Ok(open)
    }

    pub fn place(&self, element: impl Into<SyntaxElement>) -> Place {
        let range = element.into().text_range();
        let inside = |offset: TextSize| usize::from(offset).saturating_sub(OPENING.len()).min(self.rust.len());
        inside(range.start())..inside(range.end())
    }

    pub fn place_of(&self, node: &impl AstNode) -> Place {
        self.place(node.syntax().clone())
    }

    /// A node's place, without the comments that lead it, and with the name of the macro that it starts with.
    pub fn extent(&self, node: &SyntaxNode) -> Place {
        let place = self.place(node.clone());
        let mut tokens = node.descendants_with_tokens().filter_map(SyntaxElement::into_token);
        let start = tokens.find(|token| !token.kind().is_trivia()).map_or(place.end, |first| self.place(first).start);
        let name = self.bare[..start].strip_suffix('!').filter(|before| before.ends_with(is_in_name));
        name.map_or(start, |before| before.trim_end_matches(is_in_name).len())..place.end
    }

    pub fn text_of(&self, node: &impl AstNode) -> &str {
        &self.text[self.place_of(node)]
    }

    pub fn tokens(&self) -> impl Iterator<Item = SyntaxToken> {
        let tokens = self.root.descendants_with_tokens().filter_map(SyntaxElement::into_token);
        tokens.filter(|token| !self.place(token.clone()).is_empty())
    }

    pub fn all<N: AstNode>(&self) -> impl Iterator<Item = N> {
        self.root
            .descendants()
            .filter(|node| usize::from(node.text_range().start()) >= OPENING.len())
            .filter_map(N::cast)
    }

    /// The cell's statements and items, then its last value if it has one.
    pub fn statements(&self) -> impl Iterator<Item = SyntaxNode> {
        self.root.descendants().find_map(ast::StmtList::cast).into_iter().flat_map(|list| list.syntax().children())
    }

    /// The nodes of a kind that hold a place, from the inside out.
    pub fn around<N: AstNode>(&self, place: &Place) -> impl Iterator<Item = N> {
        let token = self.root.token_at_offset(TextSize::new((place.start + OPENING.len()) as u32)).right_biased();
        let (ancestors, end) = (token.into_iter().flat_map(|token| token.parent_ancestors()), place.end);
        let in_cell = ancestors.filter(|node| usize::from(node.text_range().start()) >= OPENING.len());
        in_cell.filter(move |node| self.place(node.clone()).end >= end).filter_map(N::cast)
    }

    /// The whole lines that hold a place, without the last line break.
    pub fn lines_around(&self, place: &Place) -> Place {
        let start = self.text[..place.start].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[place.end..].find('\n').map_or(self.text.len(), |newline| place.end + newline)
    }

    /// The cell with some places replaced. Of two that overlap, the first counts.
    pub fn with(&self, edits: impl IntoIterator<Item = (Place, impl AsRef<str>)>) -> String {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|(place, _)| (place.start, place.end));
        edits.dedup_by_key(|(place, _)| place.clone());
        let (mut edited, mut done) = (String::new(), 0);
        for (place, replacement) in edits {
            if place.start >= done {
                edited.extend([&self.text[done..place.start], replacement.as_ref()]);
                done = place.end;
            }
        }
        edited + &self.text[done..]
    }
}

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The runs of a text that could be names.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_name(character))
}

fn parse(code: &str) -> Parse<SourceFile> {
    let parsed = SourceFile::parse(&format!("{OPENING}{code}\n}}"), Edition::Edition2024);
    let mut depths = parsed.syntax_node().preorder().scan(0, |depth, event| {
        *depth = if matches!(event, WalkEvent::Enter(_)) { *depth + 1 } else { *depth - 1 };
        Some(*depth)
    });
    // The parser frees its trees on a thread of its own, whose small stack a deep one would overflow.
    if depths.any(|depth: usize| depth > MAX_NESTING) {
        std::mem::forget(parsed.clone());
    }
    parsed
}

/// Whether a cell is small and shallow enough to be read.
pub fn is_within_limits(code: &str) -> bool {
    let mut depths = code.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(b"([{".contains(&byte))).saturating_sub(usize::from(b")]}".contains(&byte)));
        Some(*depth)
    });
    code.len() <= MAX_BYTES && depths.all(|depth| depth <= MAX_NESTING)
}

/// Does some work on a stack that is deep enough for any cell within the limits.
pub fn deeply<T: Send>(work: impl FnOnce() -> anyhow::Result<T> + Send) -> anyhow::Result<T> {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// A cell that can be given to an engine again without repeating what its `!` lines did.
pub fn without_shell_commands(code: &str) -> String {
    blank_commands(code, &['!'])
}

/// evcxr takes the lines that start with `:` or `!` for commands, until the first line of Rust.
fn blank_commands(code: &str, signs: &[char]) -> String {
    let is_command = |line: &str| line.starts_with('!') || line.trim_start().starts_with(':');
    let mut end = 0;
    let head = code
        .split_inclusive('\n')
        .take_while(|line| is_command(line) || line.starts_with("//") || line.trim().is_empty());
    let commands = head.filter_map(|line| {
        end += line.len();
        line.trim_start().starts_with(signs).then_some(end - line.len()..end)
    });
    blank(code, commands)
}

/// Puts a space for each byte of some places, which are in order, so that all others stay where they are.
fn blank(code: &str, places: impl Iterator<Item = Place>) -> String {
    let mut bytes = code.as_bytes().to_vec();
    for place in places {
        bytes[place].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
