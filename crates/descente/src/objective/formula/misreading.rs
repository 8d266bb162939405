//! Why a text cannot be read, and where.

use super::tree::Function;
use crate::text::language::tr;
use crate::text::notation::counted;
use crate::{Error, limits};
use std::ops::Range;
use winnow::error::ErrMode;

/// Characters quoted on either side of the place at fault.
const CONTEXT: usize = 30;

/// Some bytes of a text.
pub(super) type Place = Range<usize>;
pub(super) type Parsed<T> = Result<T, ErrMode<Misreading>>;

#[derive(Debug)]
pub(super) struct Misreading {
    place: Place,
    pub fault: Fault,
}

#[derive(Debug)]
pub(super) enum Fault {
    Comma,
    Marks,
    DotForTimes,
    OutOfRange,
    UnknownSign,
    /// With the variables that there are.
    UnknownName(Vec<String>),
    /// A word, or a letter before a bracket, that is no known function and no product of variables.
    UnknownWord,
    /// A bracket after this name.
    Call(String),
    UnboundedArgument,
    TooManyVariables(usize),
    LoneDigit,
    Log,
    TwoReadings([String; 2]),
    Bars,
    MissingValue,
    MissingOperator,
    NeverOpened,
    NeverClosed,
    Separator,
    Equals,
    NotAnInterval,
    ArgumentCount(Function),
    OutOfPlace,
    TooDeep,
}

impl From<ErrMode<Self>> for Misreading {
    fn from(error: ErrMode<Self>) -> Self {
        match error {
            ErrMode::Backtrack(misreading) | ErrMode::Cut(misreading) => misreading,
            ErrMode::Incomplete(_) => Self::new(0..0, Fault::MissingValue),
        }
    }
}

impl Misreading {
    pub fn new(place: Place, fault: Fault) -> Self {
        Self { place, fault }
    }

    /// The text with its place marked, and what to do about it.
    pub fn explain(&self, text: &str) -> Error {
        let (before, piece, after) = (&text[..self.place.start], &text[self.place.clone()], &text[self.place.end..]);
        let before =
            before.char_indices().nth_back(CONTEXT).map_or(before.to_owned(), |(at, _)| format!("…{}", &before[at..]));
        let after = after.char_indices().nth(CONTEXT).map_or(after.to_owned(), |(at, _)| format!("{}…", &after[..at]));
        let (marked, advice) = (format!("{before}►{piece}◄{after}"), self.fault.advice(piece));
        Error::new(tr!("Dans « {marked} », {advice}.", "In “{marked}”, {advice}."))
    }
}

impl Fault {
    fn advice(&self, piece: &str) -> String {
        let either = |one: &str, other: &str| {
            tr!(
                "deux lectures sont possibles : écrivez {one} ou bien {other}",
                "two readings are possible: write either {one} or {other}"
            )
        };
        match self {
            Self::Comma => either(&piece.replace(',', ""), &piece.replace(',', ".")),
            Self::TwoReadings([one, other]) => either(one, other),
            Self::LoneDigit if piece == "x10" => either("×10", "x_10"),
            Self::LoneDigit => {
                let (letter, digits) = piece.split_at(piece.trim_end_matches(|c: char| c.is_ascii_digit()).len());
                either(&format!("{letter}^{digits}"), &format!("{letter}_{digits}"))
            }
            Self::Marks => tr!(
                "un nombre n'a qu'une virgule ou qu'un point : séparez deux nombres par « ; »",
                "a number has only one decimal mark: part two numbers with “;”"
            ),
            Self::DotForTimes => tr!(
                "ce point peut être décimal ou multiplier : pour une puissance de dix, écrivez × ou *",
                "this point may be decimal or may multiply: for a power of ten, write × or *"
            ),
            Self::OutOfRange => tr!(
                "ce nombre est trop grand ou trop petit pour la machine",
                "this number is too large or too small for the machine"
            ),
            Self::UnknownSign => tr!(
                "ce signe n'est pas compris : écrivez comme sur le papier, avec + − * / ^ et des parenthèses",
                "this sign is not understood: write as on paper, with + − * / ^ and brackets"
            ),
            Self::UnknownName(variables) if variables.is_empty() => tr!(
                "« {piece} » n'a pas de valeur ici : n'écrivez que des nombres et des calculs",
                "“{piece}” has no value here: write only numbers and calculations"
            ),
            Self::UnknownName(variables) => tr!(
                "« {piece} » n'est ni une fonction connue ni une variable : utilisez {}",
                "“{piece}” is neither a known function nor a variable: use {}",
                variables.join(", ")
            ),
            Self::UnknownWord => tr!(
                "« {piece} » n'est pas une fonction connue : pour un produit, écrivez * après chaque variable",
                "“{piece}” is not a known function: for a product, write * after each variable"
            ),
            Self::Call(name) if name == "e" => either("e^(…)", "e × (…)"),
            Self::Call(name) => tr!(
                "{name} n'est pas une fonction : écrivez {name} × (…) pour un produit, ou {name}_1 pour un indice",
                "{name} is not a function: write {name} × (…) for a product, or {name}_1 for an index"
            ),
            Self::UnboundedArgument => tr!(
                "la fin de l'argument est ambiguë : mettez-le entre parenthèses",
                "the end of the argument is ambiguous: put it in round brackets"
            ),
            Self::TooManyVariables(most) => tr!(
                "« {piece} » n'est pas une fonction connue, et il ne peut y avoir ici que {}",
                "“{piece}” is not a known function, and there can be only {} here",
                counted(
                    *most,
                    tr!("variable d'une lettre", "one-letter variable"),
                    tr!("variables d'une lettre", "one-letter variables")
                )
            ),
            Self::Log => tr!(
                "la base n'est pas claire : écrivez ln(x) pour le logarithme népérien, ln(x)/ln(10) pour le décimal",
                "the base is not clear: write ln(x) for the natural logarithm, ln(x)/ln(10) for the common one"
            ),
            Self::Bars => tr!(
                "cette barre peut ouvrir ou fermer : ajoutez *, ou écrivez abs(x)",
                "this bar may open or close: add *, or write abs(x)"
            ),
            Self::MissingValue => tr!(
                "il manque un nombre ou une variable à cet endroit",
                "a number or a variable is missing at this place"
            ),
            Self::MissingOperator => tr!(
                "il manque un signe avant ce nombre : * pour multiplier, ^ pour une puissance, ou « ; » entre deux valeurs",
                "a sign is missing before this number: * to multiply, ^ for a power, or “;” between two values"
            ),
            Self::NeverOpened => tr!("ce signe ne ferme rien", "this bracket closes nothing"),
            Self::NeverClosed => tr!("ce signe n'est jamais refermé", "this bracket is never closed"),
            Self::Separator => tr!(
                "un calcul ne peut pas contenir une liste : un nombre à virgule s'écrit sans espace",
                "a calculation cannot hold a list: a decimal number is written with no space"
            ),
            Self::Equals => tr!(
                "ne gardez qu'un côté de l'égalité : le calcul, ou son résultat",
                "keep only one side of the equality: the calculation, or its result"
            ),
            Self::NotAnInterval => {
                tr!("on attend un intervalle, écrit comme ]2 ; 5]", "an interval is expected, written like (2, 5]")
            }
            Self::ArgumentCount(Function::Min | Function::Max) => tr!(
                "cette fonction prend deux valeurs, comme dans max(θ ; 0)",
                "this function takes two values, as in max(θ, 0)"
            ),
            Self::ArgumentCount(function) => tr!(
                "cette fonction prend {}",
                "this function takes {}",
                counted(*function.arity().start(), tr!("valeur", "value"), tr!("valeurs", "values"))
            ),
            Self::OutOfPlace => tr!("ceci ne peut pas venir à cet endroit", "this cannot come at this place"),
            Self::TooDeep => tr!(
                "une formule est limitée à {} niveaux d'imbrication",
                "a formula is limited to {} levels of nesting",
                limits::FORMULA_NESTING
            ),
        }
    }
}
