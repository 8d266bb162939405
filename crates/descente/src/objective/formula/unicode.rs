//! Unicode normalisation: `３（𝜃－1）` becomes `3(θ-1)`.

use icu_normalizer::ComposingNormalizerBorrowed;

fn apply_nfkc(characters: &[char]) -> String {
    ComposingNormalizerBorrowed::new_nfkc().normalize_iter(characters.iter().copied()).collect()
}

/// Applies NFKC, except to superscripts, subscripts and vulgar fractions, since it would turn `θ²` into `θ2`.
///
/// A superscript that contains a letter becomes an explicit power: `e⁻ᶻ` is `e^(−z)`.
pub(super) fn normalise_unicode(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    let mut normalised = String::with_capacity(text.len());
    for run in characters.chunk_by(|&left, &right| classify_character(left) == classify_character(right)) {
        match classify_character(run[0]) {
            Class::Baseline => normalised += &apply_nfkc(run),
            Class::Superscript if run.iter().any(|c| c.is_alphabetic() || *c == '⁽') => {
                normalised += &format!("^({})", apply_nfkc(run));
            }
            Class::Superscript | Class::Preserved => normalised.extend(run),
        }
    }
    normalised.replace("...", "…").replace(['–', '—', '‐', '‒', '―'], "-").replace('∛', "√[3]").replace('∜', "√[4]")
}

#[derive(PartialEq)]
enum Class {
    Baseline,
    Superscript,
    Preserved,
}

fn classify_character(character: char) -> Class {
    match character {
        '¹' | '²' | '³' | '⁰'..='ⁿ' | 'ʰ'..='ʸ' | 'ˡ'..='ˣ' | 'ᵃ'..='ᵡ' | 'ᶛ'..='ᶿ' => {
            Class::Superscript
        }
        // Subscripts, fractions, ordinal indicators, and modifier capitals such as the ᵀ of a transpose.
        '₀'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ' | '¼'..='¾' | '⅐'..='⅟' | 'ª' | 'º' | 'ᴬ'..='ᵂ' => {
            Class::Preserved
        }
        _ => Class::Baseline,
    }
}

/// The value of a vulgar fraction such as `⅓`.
pub(super) fn parse_fraction(character: char) -> Option<f64> {
    let decomposed = apply_nfkc(&[character]);
    let (numerator, denominator) = decomposed.split_once('⁄')?;
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?)
}
