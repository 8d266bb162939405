use super::tree::{Constant, Operator};
use super::*;
use fastrand::Rng;

fn reading(text: &str) -> Result<Reading> {
    read(text, &Vocabulary::free(3), Ok)
}

/// Without French typography.
fn plain(text: impl ToString) -> String {
    text.to_string().replace(['\u{a0}', '\u{202f}'], " ").replace('’', "'")
}

pub(super) fn cases() -> usize {
    std::env::var("DESCENTE_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(3_000)
}

#[test]
fn paper_notation_is_read_as_on_paper() {
    for (typed, meant) in [
        ("1 − 2η", "1 − 2η"),
        ("1-2*eta", "1 − 2η"),
        ("λ = 1 – 2 êta", "1 − 2η"),
        ("θ² - 4θ + 7", "θ² − 4θ + 7"),
        ("f(x) = x^2/2", "x²/2"),
        ("x ↦ x**2", "x²"),
        ("∂J/∂θ₀ = -4 ; dJ/dθ1 ≈ 2 ; = 3,5.", "−4 ; 2 ; 3,5"),
        ("$\\theta_{1}^{2}$", "θ₁²"),
        ("theta1 + θ_2 + θ₁", "θ₁ + θ₂ + θ₁"),
        ("θ1µ/sigma", "θ₁ × μ/σ"),
        ("sin 2θ", "sin(2θ)"),
        ("sin 2θ cos θ", "sin(2θ) × cos(θ)"),
        ("sin θ / cos θ", "sin(θ)/cos(θ)"),
        ("xsinx", "x × sin(x)"),
        ("sin²θ + Cos(θ)^2 + sin θ²", "sin(θ)² + cos(θ)² + sin(θ²)"),
        ("ch x - th(x) + arctan x", "cosh(x) − tanh(x) + atan(x)"),
        ("e^(-θ) + e^-θ² + 2e^θ", "e^(−θ) + e^(−θ²) + 2 × e^θ"),
        ("3x^2y", "3x² × y"),
        ("2^3^2", "2^(3²)"),
        ("-θ^2", "−θ²"),
        ("|θ| + 2|θ - 1| + ||θ| - 1|", "|θ| + 2 × |θ − 1| + ||θ| − 1|"),
        ("|a||b|", "|a| × |b|"),
        ("√θ/2 + 2√(θ + 1)", "√(θ)/2 + 2 × √(θ + 1)"),
        ("2πθ + pi", "2 × π × θ + π"),
        ("ln 10 ; ln10 ; 5! ; 3/2", "ln(10) ; ln(10) ; 5! ; 3/2"),
        ("½[θ + 1]²", "0,5(θ + 1)²"),
        ("100 (y - x^2)^2", "100(y − x²)²"),
        ("0,25 ; .25 ; 25 % ; 5.", "0,25 ; 0,25 ; 25/100 ; 5"),
        ("60 001 ; 60_001 ; 1,000,000.5 ; 0,000 016 67", "60 001 ; 60 001 ; 1 000 000,5 ; 0,00001667"),
        ("10⁹ + 1 et 1e-9", "10⁹ + 1 ; 1e-9"),
        ("1,667×10⁻⁵ ; 1,667 x 10^-5", "1,667 × 10⁻⁵ ; 1,667 × 10⁻⁵"),
        ("4,32 ; -5,184 ;", "4,32 ; −5,184"),
        ("1.234", "1.234"),
        ("3,1.5,0.75", "3 ; 1,5 ; 0,75"),
        ("(-4,-10), [1, 2]", "(−4 ; −10) ; [1 ; 2]"),
        ("max(θ-1,0)", "max(θ − 1 ; 0)"),
        ("]0 ; 1[", "]0 ; 1["),
        ("]0 ; 2/L[", "]0 ; 2/L["),
        ("]x1,2ʰ[", "]x₁ ; 2^h["),
        ("[0 ; +inf[", "[0 ; ∞["),
        ("η ∈ (0, 1]", "0 < η ≤ 1"),
        ("1 > η >= 0", "1 > η ≥ 0"),
        ("(x[0] - 1)^2 + (x[ 1 ] - 5)^2", "(x₀ − 1)² + (x₁ − 5)²"),
        ("asin(x) + arccos x + sgn(x) + ReLU(x)", "asin(x) + acos(x) + sign(x) + relu(x)"),
        ("a + b + ab + a(b + 1)", "a + b + a × b + a × (b + 1)"),
        ("x^2 + y^2 + xz", "x² + y² + x × z"),
        ("xe^-x", "x × e^(−x)"),
        ("f(speed, e) = e speed", "e × speed"),
        ("x1^2 + x2^2 + 3x10^2", "x₁² + x₂² + 3x₁₀²"),
        ("4e–3 ; 4e－3 ; 2e - 3 ; 10 - 3 ; 10-2η ; 2·10³", "0,004 ; 0,004 ; 2 × e − 3 ; 10 − 3 ; 10 − 2η ; 2 × 10³"),
        ("3（θ－1）𝜂", "3(θ − 1) × η"),
        ("𝑥²\u{a0}+\u{2009}ϑ₁³", "x² + θ₁³"),
        ("e\u{302}ta", "η"),
        ("0,9ᵗ + e⁻ᶻ + zᵗ⁻¹", "0,9^t + e^(−z) + z^(t − 1)"),
        ("⅛θ + ∛θ", "0,125θ + root(θ ; 3)"),
        (r"\frac{\theta}{3} \times \left(1 - \tfrac12\right)", "θ/3 × (1 − 1/2)"),
        (r"\sqrt[3]{x} + sqrt[n](x) + \sqrt x + √[x + 1]", "root(x ; 3) + root(x ; n) + √(x) + √(x + 1)"),
        (r"a\sin x + \sin^{2}\theta", "a × sin(x) + sin(θ)²"),
        (r"\sin 2\pi x + \lvert x \rvert", "sin(2 × π × x) + |x|"),
        (r"\(0 \lt \eta \leq 1{,}5 \cdot 10^{-3}\)", "0 < η ≤ 1,5 × 10⁻³"),
        (r"\mathrm{e}^{-x} + \operatorname{sign}(x) + 2\cdot3", "e^(−x) + sign(x) + 2 × 3"),
        ("2 \times (1 + \theta\right)", "2(1 + θ)"),
        ("g.min(2.0).abs() + θ.powi(2) + pow(0.9, t)", "|min(g ; 2)| + pow(θ ; 2) + pow(0,9 ; t)"),
        ("2,303 ; 0,666...", "2,303 ; 0,666…"),
    ] {
        assert_eq!(reading(typed).map(plain), Ok(meant.to_owned()), "{typed}");
    }
}

#[test]
fn what_is_ambiguous_or_malformed_is_pointed_at() {
    for (typed, words) in [
        ("0.5 + 1,234", "0.5 + ►1,234◄ », deux lectures sont possibles : écrivez 1234 ou bien 1.234"),
        ("3 + 1/2θ", "3 + ►1/2θ◄ », deux lectures sont possibles : écrivez 1/2 × θ ou bien 1/(2θ)"),
        ("1/2 (θ - 1)²", "1/2 × (θ − 1)² ou bien 1/(2(θ − 1)²)"),
        ("sin θ/2", "sin(θ)/2 ou bien sin(θ/2)"),
        ("e^2θ", "e² × θ ou bien e^(2θ)"),
        ("θ^1/2", "θ¹/2 ou bien θ^(1/2)"),
        ("√2θ", "√(2) × θ ou bien √(2θ)"),
        ("x2 + y2", "x^2 ou bien x_2"),
        ("|2|θ| - 1|", "|2►|◄θ| - 1|"),
        ("2.10^-5", "►2.10◄"),
        ("log(θ)", "►log◄"),
        ("sigmoid(θ)", "►sigmoid◄"),
        ("f(x) = ax", "utilisez x"),
        ("1 - ", "1 - ►◄ », il manque un nombre"),
        ("", "il manque un nombre"),
        ("2 * * 3", "2 * ►*◄ 3"),
        ("3 5", "3 ►5◄ », il manque un signe"),
        ("2(θ + 1", "2►(◄θ + 1 », ce signe n'est jamais refermé"),
        ("θ + 1)", "ne ferme rien"),
        ("2(0, 25)", "►,◄"),
        ("1.000.000", "►1.000.000◄"),
        ("θ.cube()", "θ►.◄cube"),
        ("x.sin(y)", "deux lectures"),
        ("x(1)", "►x(1)◄"),
        ("x (y)", "►x (y)◄"),
        ("x[i] + i", "►x[i]◄"),
        ("x[i + 1] + i", "►x[i + 1]◄"),
        ("x + e(-x)", "e^(…)"),
        ("x + f(x + 1)", "« f » n'est pas une fonction connue"),
        ("σ(2x + 1)", "« σ » n'est pas une fonction connue"),
        ("a + asinh(x)", "« asinh » n'est pas une fonction connue"),
        ("floor(x)", "« floor » n'est pas"),
        ("logistic(x)", "« logistic » n'est pas"),
        ("x + ab", "« ab » n'est pas"),
        (r"x \oplus y", r"« \oplus »"),
        (r"\frac{1}{2", "accolade"),
        (r"2\frac{1}{2}", "il manque un signe"),
        (r"\sin\frac{\pi}{2}x", "la fin de l'argument"),
        ("√[x + 1](x - 1)", "deux lectures"),
        ("3x10^2", "×10 ou bien x_10"),
        ("x + x20", "x^20 ou bien x_20"),
        ("x² + 3 x 10²", "deux lectures"),
        ("5×10−3", "10^-3 ou bien 10 − 3"),
        ("√x + 10-8", "10^-8 ou bien 10 − 8"),
        ("4 e-3", "4e-3 ou bien 4e - 3"),
        ("1e^-8", "deux lectures"),
        ("0·25", "0.25 ou bien 0 × 25"),
        ("5.10-3", "ce point peut être décimal"),
        ("x^{(1)} + x⁽²⁾", "x_1 ou bien x^1"),
        (r"\sin^{-1} x", "arcsin(…) ou bien 1/sin(…)"),
        ("x % y", "►%◄"),
        ("xᵀx", "►ᵀ◄"),
        ("f(x, x) = x", "Dans"),
        ("θ² = 4", "qu'un côté"),
        ("max(θ)", "deux valeurs"),
        ("]x]", "un intervalle"),
        ("][x\ng)]", "un intervalle"),
        ("η ∈ 3", "un intervalle"),
        ("1e999", "trop grand"),
        (&("(".repeat(51) + "1" + &")".repeat(51)), "50 niveaux"),
        (&"-".repeat(999), "50 niveaux"),
        (&"1+".repeat(1_000_000), "1 000 caractères"),
    ] {
        let said = plain(reading(typed).unwrap_err());
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn the_longest_and_deepest_formulas_have_their_value() {
    let value = |text: &str| read_one(text, &Vocabulary::default()).unwrap().1.value();
    assert_eq!(value(&("1+".repeat(499) + "1")), 500.0);
    assert_eq!(value(&("(1+".repeat(50) + "1" + &")".repeat(50))), 51.0);
    assert_eq!(value(&("2".to_owned() + &"!".repeat(999))), 2.0);
    assert_eq!(
        [value("5!"), value("8 x 938"), value("10⁹ + 1"), value("999!")],
        [120.0, 7504.0, 1e9 + 1.0, f64::INFINITY]
    );
    assert!(value("2,5!").is_nan() && value("∜(-16)").is_nan());
    assert_eq!([value(r"\sqrt[3]{-8}"), value("∛1e9"), value("root(16, 4)")], [-2.0, 1000.0, 2.0]);
}

fn random_formula(random: &mut Rng, depth: usize) -> Formula {
    let inner = |random: &mut Rng| random_formula(random, depth - 1);
    match random.usize(..if depth == 0 { 4 } else { 12 }) {
        0 => Formula::Number([0.0, 1.0, 2.0, 10.0, 0.25, 1.234, 2.1, 60_001.0, 1e-9, 6e23][random.usize(..10)]),
        1 => Formula::Number(random.f64() * 10_f64.powi(random.i32(-20..20))),
        2 => Formula::Variable(["θ", "x", "θ₂"][random.usize(..3)].to_owned()),
        3 => Formula::Constant([Constant::E, Constant::Pi, Constant::Infinity][random.usize(..3)]),
        4 => Formula::Opposite(Box::new(inner(random))),
        5 => Formula::Factorial(Box::new(inner(random))),
        6 | 7 => {
            let function = names::FUNCTIONS[random.usize(..names::FUNCTIONS.len())].0;
            let count = *function.arity().start();
            Formula::Call(function, (0..count).map(|_| inner(random)).collect())
        }
        _ => {
            let operators = [Operator::Plus, Operator::Minus, Operator::Times, Operator::Over, Operator::Power];
            operators[random.usize(..5)].of(inner(random), inner(random))
        }
    }
}

#[test]
fn a_formula_that_is_written_out_reads_back_the_same() {
    let mut random = Rng::with_seed(12);
    for _ in 0..cases() {
        let formula = random_formula(&mut random, 4);
        assert_eq!(read_one(&formula.to_string(), &Vocabulary::free(3)), Ok((None, formula.clone())), "{formula}");
    }
}

#[test]
fn any_text_gets_a_sentence_or_a_reading_that_reads_back_the_same() {
    let pieces: Vec<&str> = "0~1~2~10~234~000~,~.~ ~ ~;~+~-~−~*~/~^~²~⁻~!~%~|~(~)~[~]~<~≥~=~∈~θ~θ~x~x~e~_~₁~sin~√~max~pi~et~é~\\~\0~😀~{~}~\\frac~…~\n~ᵗ~\u{301}"
        .split('~')
        .collect();
    let (mut random, mut read) = (Rng::with_seed(13), 0);
    for _ in 0..30 * cases() {
        let text: String = (0..random.usize(..10)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        if let Ok(first) = reading(&text) {
            first.phrases.iter().flat_map(Phrase::formulas).for_each(|formula| _ = formula.value());
            assert_eq!(reading(&first.to_string()).map(|again| again.phrases), Ok(first.phrases), "{text}");
            read += 1;
        }
    }
    assert!(read > cases(), "{read}");
}
