//! What the test files share.
#![allow(dead_code)]

use descente::prelude::*;

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_says(text: impl ToString, words: &str) {
    let text = text.to_string().replace(['\u{a0}', '\u{202f}'], " ").replace('’', "'");
    assert!(text.contains(words), "{text:?} lacks {words:?}");
}

pub fn assert_all(state: State, id: &str, answers: &[&str]) {
    for answer in answers {
        let feedback = check(id).answer(answer).unwrap();
        assert_eq!(feedback.state(), state, "{answer}: {feedback}");
    }
}

pub fn square() -> Curve {
    Curve::new(|θ| θ * θ)
}

pub fn valleys() -> Curve {
    Curve::new(|θ| θ.powi(4) / 4.0 - θ * θ - 0.35 * θ + 2.0).over(-2.5, 2.6)
}

/// A formula drawn from the operations that a student has.
pub fn random_formula(random: &mut fastrand::Rng, depth: u32) -> Box<dyn Fn(Dual, Dual) -> Dual + Send + Sync> {
    let constant = (random.f64() * 6.0 - 3.0).round() / 2.0;
    if depth == 0 {
        return if random.bool() { Box::new(move |x, _| x + constant) } else { Box::new(move |x, y| constant * x + y) };
    }
    let (a, b) = (random_formula(random, depth - 1), random_formula(random, depth - 1));
    match random.u8(0..13) {
        0 | 1 => Box::new(move |x, y| a(x, y) + b(x, y)),
        2 => Box::new(move |x, y| a(x, y) * b(x, y)),
        3 => Box::new(move |x, y| a(x, y) / b(x, y)),
        4 | 5 => Box::new(move |x, y| a(x, y).powi(2)),
        6 => Box::new(move |x, y| a(x, y).exp()),
        7 => Box::new(move |x, y| a(x, y).ln()),
        8 => Box::new(move |x, y| a(x, y).sqrt()),
        9 => Box::new(move |x, y| a(x, y).sin() - b(x, y).cos()),
        10 => Box::new(move |x, y| a(x, y).abs()),
        11 => Box::new(move |x, y| a(x, y).max(b(x, y)).tanh()),
        _ => Box::new(move |x, y| a(x, y).powf(1.5)),
    }
}

pub fn random_curve(random: &mut fastrand::Rng) -> Curve {
    let formula = random_formula(random, 2);
    Curve::new(move |θ| formula(θ, 0.5 * θ))
}

/// Mostly an ordinary number, and sometimes one that nobody should type.
pub fn wild(random: &mut fastrand::Rng) -> f64 {
    let odd = [
        0.0,
        -0.0,
        1.0,
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        1e308,
        -1e308,
        1e99,
        1e-99,
        5e-324,
        1e15,
        -1e12,
        1e-9,
    ];
    if random.u8(0..4) == 0 { odd[random.usize(..odd.len())] } else { random.f64() * 8.0 - 4.0 }
}

/// Measured with the figures' own font, rather than with the crate's estimate of it.
#[track_caller]
pub fn assert_no_words_collide(svg: &roxmltree::Document) {
    static FONT: std::sync::LazyLock<ttf_parser::Face> =
        std::sync::LazyLock::new(|| ttf_parser::Face::parse(dejavu::serif::regular(), 0).unwrap());
    let advance =
        |letter: char| FONT.glyph_index(letter).and_then(|glyph| FONT.glyph_hor_advance(glyph)).map_or(1.0, f64::from);
    let room = |node: roxmltree::Node| {
        let [x, y, size] = ["x", "y", "font-size"].map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap());
        let words = node.text().unwrap().trim().to_owned();
        let width = size * words.chars().map(advance).sum::<f64>() / f64::from(FONT.units_per_em());
        let left = x - width * if node.attribute("text-anchor") == Some("end") { 1.0 } else { 0.5 };
        let baseline = y + size * if node.attribute("dy") == Some("0.76em") { 0.76 } else { 0.26 };
        (words, [left, left + width], [baseline - 0.76 * size, baseline + 0.2 * size])
    };
    let rooms: Vec<_> = svg.descendants().filter(|node| node.has_tag_name("text")).map(room).collect();
    let overlap = |a: [f64; 2], b: [f64; 2]| a[0].max(b[0]) < a[1].min(b[1]);
    for (index, (words, across, down)) in rooms.iter().enumerate() {
        for other in &rooms[..index] {
            assert!(!(overlap(*across, other.1) && overlap(*down, other.2)), "{words:?} runs into {:?}", other.0);
        }
    }
}

pub fn banana() -> Surface {
    Surface::new(|x, y| (1.0 - x).powi(2) + 100.0 * (y - x * x).powi(2))
}

pub fn own_adam() -> Rule {
    Rule::new("mon Adam", |θ, g, η, t, [m, s]| {
        let m = 0.9 * m + 0.1 * g;
        let s = 0.999 * s + 0.001 * g * g;
        let mean = m / (1.0 - pow(0.9, t));
        let size = sqrt(s / (1.0 - pow(0.999, t)));
        (θ - η * mean / (size + 1e-8), [m, s])
    })
}

pub fn test_file(name: &str) -> Csv {
    Csv::new(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name))
}

pub fn with_file<T>(content: impl AsRef<[u8]>, read: impl FnOnce(Csv) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, content).unwrap();
    read(Csv::new(&file))
}

pub fn penguins() -> Csv {
    Csv::new(data_file("penguins.csv")).skip_incomplete()
}
