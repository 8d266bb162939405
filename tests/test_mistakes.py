"""What a beginner types, the sentence that it gets, and the correction, which is then run."""

import re

import pytest
from support import Kernel, edition, plain, read, write_notebook

EARLIER = """let η = 0.25; let θ = 3.0; let n = 4; let third = n / 3;
let bowl = Curve::new(|θ| θ * θ);
let unsure = bowl.descend().from(3).rate(η).steps(1);"""
WALK = "bowl.descend().from(3).rate({}).steps({})"


def slope(formula):
    return f"Curve::new(|θ| {formula}).slope(3)"


# The cell, words of its sentence, and what it shows once corrected: after "…", a part of that.
SLIPS = [
    (slope("3 * θ"), "écrivez `3.0` et non `3`", "3.0"),
    (slope("θ * θ - 4 * θ + 7"), "entiers", "2.0"),
    (slope("θ / 2"), "écrivez `2.0`", "0.5"),
    (slope("θ.max(0)"), "écrivez `0.0`", "1.0"),
    ("3 * θ", "écrivez `3.0`", "9.0"),
    ("1 - 2 * η", "entiers", "0.5"),
    ("n * η", "entiers", "1.0"),
    ("let mut s = 0.0;\nfor t in 1..=3 {\n    s += t * η;\n}\ns", "entiers", "1.5"),
    ("let mut u = 3;\nu = u - η * 2.0;\nu", "entiers", "2.5"),
    ("if θ > 0 { 1.0 } else { 2.0 }", "écrivez `0.0`", "1.0"),
    ("bowl.descend().from(3).rates([0.25, 1]).steps(1)?.ends()", "écrivez `1.0`", "[1.5, -3.0]"),
    ("vec![1, 2, 0.5]", "écrivez `1.0`", "[1.0, 2.0, 0.5]"),
    ("fn rate(n: f64) -> f64 { 1.0 / n }\nrate(4)", "écrivez `4.0`", "0.25"),
    (slope("θ.powi(2.0)"), "un entier", "6.0"),
    ("θ.powi(0.5) > 1.7", "powf", "true"),
    (slope("θ^2"), "`^` n'est pas une puissance", "6.0"),
    (slope("θ**2"), "`**` n'est pas une puissance", "6.0"),
    (slope("θ²"), "`²` n'est pas une puissance", "6.0"),
    (slope("3θ² − 2θ + 1"), "`−`", "16.0"),
    (slope("-(θ - 1)^3 / 4 + 2 * θ^2"), "puissance", "9.0"),
    ("Curve::new(|θ| e^(-θ)).slope(0)", "puissance", "-1.0"),
    ("Curve::new(|θ| 2^θ).at(3)", "puissance", "8.0"),
    ("Curve::new(|θ| 2.0.powf(θ)).at(3)", "de quel type est `2.0`", "8.0"),
    ("2.0.powf(θ)", "de quel type", "8.0"),
    ("10^9", "`1e9` pour 10⁹", "1000000000.0"),
    ("10^9 + 1", "puissance", "1000000001"),
    ("10^1 / 4", "puissance", "2.5"),
    ("2.5 * 10⁻³", "puissance", "0.0025"),
    ("2^3^2", "puissance", "512.0"),
    ("n^2", "puissance", "16"),
    (WALK.format("1/4", 1) + "?.end()", "`1/4` vaudrait 0", "1.5"),
    (slope("1/2 * θ * θ"), "division entière", "3.0"),
    ('println!("{}", (1 + 2) / -4);', "division entière", "-0.75"),
    ("[1.0, 2.0, 3.0][3/2]", "vaudrait 1", "2.0"),
    ("let n = 4; (1 / n) as f64", "`1 / n` perdrait ses décimales", "0.25"),
    (WALK.format("1 / n", 1) + "?.end()", "division entière", "1.5"),
    ("let inverse = 1 / n;\ninverse", "division entière", "0.25"),
    ("bowl.descend().from(3).rates([2 / n, 3 / n]).steps(1)?.ends()", "division entière", "[0.0, -1.5]"),
    ("bowl.descend().from(3).rates((1..3).map(|k| k / n)).steps(1)?.ends()", "division entière", "[1.5, 0.0]"),
    ('for t in 1..3 {\n    println!("{}", bowl.at(t / 2));\n}', "division entière", "0.25 1"),
    ("let xs = [1, 2];\n(xs.iter().sum::<usize>() / xs.len()) as f64", "division entière", "1.5"),
    ("let xs = [2, 6];\nxs.iter().map(|x| (x / n) as f64).sum::<f64>()", "division entière", "2.0"),
    ("let (hits, tries) = (3, 8);\nlet share = 100 * hits / tries;\nshare as f64", "division entière", "37.5"),
    ("fn mean(sum: u32, count: u32) -> f64 { f64::from(sum / count) }\nmean(3, 2)", "division entière", "1.5"),
    ("let mut start = 3;\nstart /= 2;\nbowl.slope(start)", "division entière", "3.0"),
    ("let x: f64 = (9 / n).into();\nx", "division entière", "2.25"),
    ("sqrt(9 / n)", "division entière", "1.5"),
    ("bowl.at(third)", "`third` vient de la division entière `n / 3`", None),
    ("1.0 - 2η", "Un produit", "0.5"),
    ("2(θ + 1)", "Un produit", "8.0"),
    ("η(1.0 - θ)", "Un produit", "-0.5"),
    ("let mut t = -3.0; t.abs()", "de quel type est `t`", "3.0"),
    ("Curve::new(|θ| {\n    let mut s = 0.0;\n    s += θ;\n    s\n}).slope(1)", "Dual::from", "1.0"),
    (slope("{ let mut s = 1.0; for _ in 0..2 { s = s * θ; } s }"), "Dual::from", "6.0"),
    (slope("if θ > 0.0 { θ * θ } else { 0.0 }"), "Dual::from", "6.0"),
    ("let a = 0,25;\na", "avec un point", "0.25"),
    ("bowl.over(0,5).descend().from(3).rate(0,25).steps(1)?.end()", "avec un point", "1.5"),
    ("[0,25, 0.5]", "avec un point", "[0.25, 0.5]"),
    ("0,25", "avec un point", "0.25"),
    ('check("25a").answer(60 001)', "sans espace", "…juste"),
    ("1\u202f000\u202f000", "espace", "1000000"),
    ('check("26c").answer(]0;1[)', "entre guillemets", "…26c"),
    ('check("26c").answer(]0 ; 0,5[)', "entre guillemets", "…26c"),
    ("let range = [0 ; 1[;\nrange", "entre guillemets", "[0 ; 1["),
    ("θ − 1.0", "signe typographique `−`", "2.0"),
    ("let θ₀ = 2.0 × η;\nθ₀", "signe typographique", "0.5"),
    ("check(“00a”).answer(3.5)", "guillemets droits", "…juste"),
    ("check(« 00a »).answer(3.5)", "guillemets droits", "…juste"),
    ("check('00a').answer(3.5)", "guillemets droits", "…juste"),
    ("x1 = 3", "se crée avec `let`", ""),
    ("x2 = 3\ny2 = x2 * 0.5\nprint(y2)", "println!", "1.5"),
    ("print(θ)", "println!", "3.0"),
    ('print("θ =", θ + 1.0)', "println!", "θ = 4.0"),
    ('print(f"θ = {θ}")', "println!", "θ = 3"),
    ("println!(θ);", "println!", "3.0"),
    ("# l'été\nθ # c'est θ", "commence par `//`", "3.0"),
    ("# comment", "commence par `//`", ""),
    ("def f(x):\n    return x**2 + 1\n\nf(3)", "avec `fn`", "10.0"),
    ("def g(x, y): return x * y", "avec `fn`", ""),
    ("for t in range(5):", "une boucle", ""),
    ("for t in range(1, 4):\n    if t > 1:\n        print(t)\n    else:\n        print(0)", "une boucle", "0 2 3"),
    ('for t in range(2) { print!("{t}"); }', "du Python", "01"),
    ("import numpy as np\nnp.sqrt(4.0)", "du Python", "2.0"),
    (f"let walk = {WALK.format('η', 1)};\nwalk.end()", "manque un `?`", "1.5"),
    (WALK.format("η", 1) + ".end()", "manque un `?`", "1.5"),
    ("unsure.end()", "manque un `?`", "1.5"),
    ("let cars = Data::cars();\ncars.min_max().points().len()", "manque un `?`", "24"),
    ("compare([&unsure, &unsure])", "manque un `?`", "…η = 0,25"),
    ("bowl.slope(1)?", "de trop", "2.0"),
    ("let a = 1.0\nlet b = 2.0;\na + b", "manque un `;`", "3.0"),
    ("let a = 1.0", "manque un `;`", ""),
    ("bowl.at(1) // un\nbowl.at(2)", "manque un `;`", "4.0"),
    ("let a = 1.0;\na = 2.0;\na", "`let mut`", "2.0"),
    ("θ = θ - 1.0;\nθ", "`let mut`", "2.0"),
    ("let v = vec![1.0];\nv.push(2.0);\nv", "`let mut`", "[1.0, 2.0]"),
    (slope("η * θ"), "écrivez `move`", "0.25"),
    ("let a = Curve::new(|θ| θ * θ); let b = a; a.at(2)", "déménage", "4.0"),
    ("let v = vec![1.0];\nfor x in v {}\nv", "déménage", "[1.0]"),
    ("let square = |θ: f64| θ * θ;", "ne survit pas", ""),
    ("let cube = |θ| θ * θ * θ;\nCurve::new(cube).slope(1)", "ne survit pas", "3.0"),
    ("let scaled = |x: f64| η * x;\nscaled(2.0)", "ne survit pas", "0.5"),
    ("Curve::new(|θ: f64| θ * θ).slope(3)", "n'écrivez pas son type", "6.0"),
    ("Surface::new(|a: f64, b: f64| a * b).at(2, 3)", "n'écrivez pas son type", "6.0"),
    ("fn h(x: f64) -> f64 { x * x }\nCurve::new(h).slope(3)", "`Dual`", "6.0"),
    ("fn k(x: f64) -> f64 { x * x }\nCurve::new(|θ| k(θ)).slope(3)", "`Dual`", "6.0"),
    ("bowl.decend().from(3).rate(η).steps(1)?.end()", "`decend`", "1.5"),
    ("bowl.descend().from(3).rate(η).step(1)?.end()", "`step`", "1.5"),
    ("bowl.plto()", "`plto`", "…C(θ)"),
    ("bowl.plot", "des parenthèses", "…C(θ)"),
    ("bwol.at(2)", "`bwol`", "4.0"),
    ("bowll.at(2)", "`bowl`", "4.0"),
    ("cos(pi)", "`PI`", "-1.0"),
    ("let m: HashMap<i32, i32> = HashMap::new();\nm.len()", "`use`", "0"),
    ("bowl.tangents(1, 2)", "est 1, et non 2", "…pente"),
    ("bowl.at((1.0 + 2.0)", "`(` attend son `)`", None),
    ("θ }\nθ", "ne ferme rien", None),
    ('check("00a).answer(1)', "jamais refermé", None),
    ("bowl.descend().from(3).rates([0,25]).steps(1)?.ends()", "avec un point", "[1.5]"),
    ("bowl.descend().from(3).rates([0,25, 1]).steps(1)?.ends()", "avec un point", "[1.5, -3.0]"),
    ("[0,1 ; 0,5]", "une virgule sépare", "[0.1, 0.5]"),
    ('check("25b").answer((1/60 000 ; 0))', "sans espace", "…juste"),
    ('check("25b").answer(1/60000, 0)', "division entière", "…juste"),
    ('check("26a").answer(|η| 1 - 2η)', "Un produit", "…juste"),
    ("check(25a).answer(60001)", "guillemets", "…juste"),
    ('check("26a").answer(1 - 2η)', "entre guillemets", "…juste"),
    ('check("04d").answer(5!)', "entre guillemets", "…juste"),
    ('check("04b").answer(ln 10)', "entre guillemets", "…juste"),
    ('check("26c").answer(|1 − 2η| < 1)', "entre guillemets", "…juste"),
    ('check("03a").answer((x - min)/(max - min))', "entre guillemets", "…juste"),
    (r'check("26a").answer("1 - \eta - \eta")', "sans `\\`", "…juste"),
    ("Curve::new(θ² − 4θ).slope(3)", "entre guillemets", "2.0"),
    ('Curve::new("θ²").slope(3) * 2', "écrivez `2.0`", "12.0"),
    ("Curve::new(|x| x^4/4 - x^2 - 0,5x + 2).slope(1)", "avec un point", "-1.5"),
    ("Surface::new(|x, y| (1-x)^2 + 100(y-x^2)^2).at(0, 1)", "Un produit", "101.0"),
    ("Curve::new(|θ| sin θ + √(θ + 1)).slope(0)", "des parenthèses", "1.5"),
    (slope("5"), "écrivez `5.0`", "0.0"),
    (slope("{ θ * θ; }"), "pas de `;`", "6.0"),
    (slope("θ * θ;"), "pas de `;`", "6.0"),
    ("Curve.new(|θ| θ).at(0.5)", "`::`", "0.5"),
    ("bowl.slope(.25)", "un chiffre avant", "0.5"),
    ("fn p(x) { x * x }\np(2)", "`: f64`", "4.0"),
    ("fn q(x: f64) -> f64 { x; }", "pas de `;`", ""),
    ("if 0 < η < 1 { 1.0 } else { 2.0 }", "deux valeurs à la fois", "1.0"),
    ("let list = [1.0, 2.0];\nlist[-1]", "négatif", "2.0"),
    ("for t in 0..2 {\n  θ = θ - η * bowl.slope(θ)\n  print(θ)\n}", "println!", "1.5 0.75"),
    ("Rule::new(|θ, g, η, t, [v]| (θ - η * v, [g]))", "son nom", "….rule"),
    ('Rule::new("r", |θ, g, η, t, [v]| θ - η * g)', "rend `(nouveau θ", None),
    ('Rule::new("r", |θ, g, η, t, [v]| (θ - η * v, g))', "entre crochets", None),
    ('Rule::new("r", |θ, g, η, t, [m, s]| (θ - η * m, [g]))', "autant de mémoire", None),
    ('Rule::new("r", |θ, g, η, t, v| (θ - η * v, g))', "entre crochets", None),
    ('Rule::new("r", |θ, g, η| (θ - η * g, []))', "`|θ, g, η, t, [m, s]|`", None),
    ('Rule::new("r", |θ, g, η, t, []| (θ - η * g / (1 - 0.9^t), []))', "puissance", "….rule"),
    ("Terrain::new(|x, y, z| x * y * z).at([1, 2, 3])", "entre crochets", "6.0"),
    ("bowl.descend().batch(8).steps(1)", "demande des données", None),
    ("playground(θ² − 4θ)", "entre guillemets", "…Formule lue"),
    ('playground("x² + y²").from(2, 1)', "est 1, et non 2", "…Formule lue"),
    ("playground(bowl)", "comme sur le papier", None),
    ("playground(|θ: f64| θ * θ)", "comme sur le papier", None),
    ('playground("θ²").rule(Rule::new("r", |θ, g, η, t, []| (θ - g, [])))', "comme sur le papier", None),
    ("valleys.plot()", "Exécuter tout au-dessus de la cellule sélectionnée", None),
    ("β * 2.0", "`β` n'existe pas encore", None),
]


def corrected(cell, reply):
    """The cell as the message says to write it."""
    lines = [re.sub(r"\x1b\[\d*m", "", line) for line in reply.errors[0]["traceback"]]
    for rank, line in enumerate(lines):
        if found := re.match(r"(?:À la place|In place) \D+(\d+)(?: \w+ (\d+))?,", line):
            old = cell.split("\n")
            return "\n".join([*old[: int(found[1]) - 1], *lines[rank + 1 :], *old[int(found[2] or found[1]) :]])
    return None


@pytest.mark.parametrize("cell, words, shown", SLIPS, ids=[ascii(slip[0])[1:50] for slip in SLIPS])
def test_a_slip_gets_one_sentence_and_a_correction_that_runs(kernel, cell, words, shown):
    kernel.ok(EARLIER)
    reply = kernel.run(cell)
    [error] = reply.errors
    assert reply.status == "error" and words in plain(error["evalue"]), reply.text
    assert "^" in error["traceback"][3] and "evcxr" not in reply.text.lower()
    correction = corrected(cell, reply)
    assert (correction is None) == (shown is None), reply.text
    if correction is not None:
        found = kernel.ok(correction).text
        assert found == shown or (shown.startswith("…") and shown[1:] in found), (correction, found)


@pytest.mark.parametrize(
    "cell, shown",
    [
        ("Curve::new(|θ| sin(θ) + PI * θ).slope(0) - PI", "1.0"),
        ("let root = sqrt(4);\nlet sine = sin(0.0);", ""),
        ("use std::f64::consts::*;\ncos(PI) + ln(E)", "0.0"),
        ("(8 / 2, 7_i32 / 2, 0b1010 ^ 0b11, n ^ 1, n * 3 / 8)", "(4, 3, 9, 5, 1)"),
        ("let xs = [1.0, 2.0, 3.0];\nxs[n as usize / 2] + xs[xs.len() / 2]", "5.0"),
        (WALK.format("η", "n / 3") + "?.end()", "1.5"),
        ("let half = 5 * n as usize / 8;\n[1.0, 2.0, 9.0][..half].iter().sum::<f64>() / half as f64", "1.5"),
        ("let (mut k, mut sum) = (123, 0.0);\nwhile k > 0 { sum += (k % 10) as f64; k /= 10; }\nsum", "6.0"),
        ("(n / 3_i32) as f64 + (n as f64 / 3.0).floor()", "2.0"),
        ("let (a, b) = (bowl.at(1), bowl.at(2));\nbowl.at(a / b)", "0.0625"),
        ('"1/4 10^9 # θ²" // 1/4', "1/4 10^9 # θ²"),
        ("let f = |θ| θ * θ;\nlet f = Curve::new(f);\nf.slope(1)", "2.0"),
        ("let f: fn(f64) -> f64 = |x| 2.0 * x;\nf(1.0)", "2.0"),
    ],
)
def test_what_is_right_is_left_alone(kernel, cell, shown):
    kernel.ok(EARLIER)
    assert kernel.ok(cell).text.strip('"') == shown


def test_the_place_is_pointed_at_and_rusts_report_is_folded(kernel):
    kernel.ok("fn rate(n: f64) -> f64 { 1.0 / n }")
    reply = kernel.run('let ω = "<b>";\nlet α = rate(3); // <i>')
    assert reply.errors[0]["traceback"][2:4] == ["2 │ let α = rate(3); // <i>", "  │              ^"]
    assert re.fullmatch(r"<details [^>]*><summary.*error\[E0308\].*\n *2 \| let α.*</details>\n", reply.html, re.S)
    assert "<i>" not in reply.html and "function defined here" in reply.html
    # A type that evcxr cannot work out makes it build the dependencies in a second way.
    assert "E0282" in kernel.run("let unknown = Vec::new();").text
    assert "écrivez `3.0`" in plain(kernel.run("rate(3)").errors[0]["evalue"])


def test_an_error_with_no_sentence_shows_its_code_line_and_notes_without_colours(kernel):
    reply = kernel.run("let θ = Some(1.0);\nmatch θ { Some(η) => η }")
    shown = "\n".join(reply.errors[0]["traceback"])
    assert (
        all(part in shown for part in ["E0004", "2 | match θ {", "= note:", "2 | match θ { Some(η) => η, None"])
        and "\x1b" not in shown
    ), shown


@pytest.mark.parametrize(
    "cell, words",
    [
        ("let list = vec![1.0];\nlet first = &list[0];", "ne survit pas"),
        ("struct Mute;\nMute", "#[derive(Debug)]"),
        ("let list = vec![1.0];\nlist[3]", "pas d'élément numéro 3"),
        ("let mut f = 1;\nfor k in 1..30 { f *= k; }", "sort de leurs limites"),
    ],
)
def test_what_only_the_engine_or_the_run_finds_gets_a_sentence_too(kernel, cell, words):
    assert words in plain(kernel.run(cell).errors[0]["evalue"])


def test_an_impl_block_can_be_run_again_changed_or_extended(kernel):
    kernel.ok("struct Point(f64);")
    shown = 'impl std::fmt::Debug for Point { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "1") } }'  # noqa: E501
    for cell in ["impl Point { fn x(&self) -> f64 { 1.0 } }", shown] * 2:
        kernel.ok(cell)
    slip = "impl Point {\n    fn x(&self) -> f64 { 2 * self.0 }\n    fn y(&self) -> f64 { self.x() + 1.0 }\n}"
    kernel.ok(corrected(slip, kernel.run(slip)))
    assert kernel.ok("Point(2.0).y()").text == "5.0"

    kernel.ok("struct Pair(f64);\nimpl Pair { fn x(&self) -> f64 { 1.0 } }")
    again = "impl Pair { fn x(&self) -> f64 { 2.0 } }"
    kernel.ok(corrected(again, kernel.run(again)))
    assert kernel.ok("Pair(0.0).x()").text == "2.0"


def test_a_second_sitting_is_told_in_the_notebooks_language_which_menu_to_use(binary, tmp_path):
    cells = 'language("en")', "let bowl2 = Curve::new(|θ| θ * θ);", "bowl2.plot()"
    notebook = write_notebook(tmp_path / "n.ipynb", *cells)
    with Kernel(binary, tmp_path, {"JPY_SESSION_NAME": str(notebook)}) as kernel:
        reply = kernel.run("let bowl = 1;\n" + cells[2])
        sentence = "`bowl2` comes from a cell that has not run yet, or has failed: choose the menu "
        sentence += "Run > Run All Above Selected Cell."
        assert reply.errors[0]["evalue"] == sentence and corrected(cells[2], reply) is None
        kernel.ok(cells[1])
        kernel.ok("let other = bowl2;")
        assert "no longer exists" in kernel.run(cells[2]).text
        assert kernel.ok(corrected("60,000", kernel.run("60,000"))).text == "60000"


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_first_notebooks_mistakes_can_be_made_and_mended_in_order(binary, tmp_path, language):
    cells = [cell for cell in read(edition(language)[0]).cells if cell.cell_type == "code"]
    with Kernel(binary, tmp_path) as kernel:
        for cell in cells:
            source = cell.source
            while cell.metadata.name == "mistakes" and re.search("(?m)^// ", source):
                source = re.sub("(?m)^// ", "", source, count=1)
                source = corrected(source, kernel.run(source))
                kernel.ok(source)
            kernel.ok(source)
