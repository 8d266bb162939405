//! What a text can mean.

/// One item of a text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phrase {
    Value(Formula),
    /// `0 < η ≤ 1`.
    Chain(Formula, Vec<(Comparison, Formula)>),
    /// A list or an interval, with its two brackets. Only the question tells which `(0, 1)` is.
    Group([char; 2], Vec<Phrase>),
}

/// A calculation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    /// Never negative.
    Number(f64),
    /// `0.666…`, with its count of decimals.
    Truncated(f64, usize),
    Constant(Constant),
    Variable(String),
    Opposite(Box<Formula>),
    Factorial(Box<Formula>),
    Operation(Operator, Box<[Formula; 2]>),
    Call(Function, Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Constant {
    E,
    Pi,
    Infinity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Ln,
    Sqrt,
    Root,
    Pow,
    Abs,
    Sign,
    Relu,
    Min,
    Max,
    Clamp,
}

impl Function {
    /// How many arguments it takes.
    pub(super) fn arity(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Min | Self::Max => 2..=usize::MAX,
            Self::Root | Self::Pow => 2..=2,
            Self::Clamp => 3..=3,
            _ => 1..=1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub is_less: bool,
    pub or_equal: bool,
}

impl Operator {
    pub fn of(self, left: Formula, right: Formula) -> Formula {
        Formula::Operation(self, Box::new([left, right]))
    }
}

impl Formula {
    /// Any number, a negative one too.
    pub fn number(value: f64) -> Self {
        let size = if value.is_infinite() { Self::Constant(Constant::Infinity) } else { Self::Number(value.abs()) };
        if value < 0.0 { Self::Opposite(Box::new(size)) } else { size }
    }

    /// A number to six significant digits, to be shown.
    pub fn rounded(value: f64) -> Self {
        Self::number(if value.fract() == 0.0 { value } else { format!("{value:.5e}").parse().unwrap_or(value) })
    }

    /// The formula and all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        let (mut parts, mut next) = (vec![self], 0);
        while let Some(&part) = parts.get(next) {
            match part {
                Self::Opposite(inner) | Self::Factorial(inner) => parts.push(inner),
                Self::Operation(_, operands) => parts.extend(&**operands),
                Self::Call(_, arguments) => parts.extend(arguments),
                Self::Number(_) | Self::Truncated(..) | Self::Constant(_) | Self::Variable(_) => {}
            }
            next += 1;
        }
        parts
    }

    /// The variables of some formulas, each once, in alphabetical order.
    pub fn variables<'a>(formulas: impl IntoIterator<Item = &'a Self>) -> Vec<String> {
        let name = |part: &Self| if let Self::Variable(name) = part { Some(name.clone()) } else { None };
        let mut names: Vec<String> = formulas.into_iter().flat_map(Self::parts).filter_map(name).collect();
        // θ₁₀ comes after θ₂.
        names.sort_by_key(|name| (name.chars().next(), name.len(), name.clone()));
        names.dedup();
        names
    }
}

impl Phrase {
    /// Its calculations, in reading order.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Value(formula) => vec![formula],
            Self::Chain(first, links) => [first].into_iter().chain(links.iter().map(|(_, next)| next)).collect(),
            Self::Group(_, items) => items.iter().flat_map(Self::formulas).collect(),
        }
    }

    /// Read as an interval: each bound, and whether it is included.
    pub fn bounds(&self) -> Option<[(&Formula, bool); 2]> {
        let Self::Group([opening, closing], items) = self else { return None };
        let [Self::Value(low), Self::Value(high)] = &items[..] else { return None };
        Some([(low, *opening == '['), (high, *closing == ']')])
    }

    /// Whether it holds only values, and no bracket that is turned outwards.
    pub fn is_list(&self) -> bool {
        match self {
            Self::Value(_) => true,
            Self::Chain(..) => false,
            Self::Group(brackets, items) => {
                matches!(brackets, ['(', ')'] | ['[', ']']) && items.iter().all(Self::is_list)
            }
        }
    }
}
