"""Every quick check, prediction and invited edit, through the real kernel and in its own notebook."""

import json
import re

import pytest
from support import Kernel, assert_current, edition, is_unshown, read

STEP = "|θ0: f64, θ1: f64, α: f64| {{ {} }}"
MOMENTUM = "|θ: f64, v: f64, g: f64, η: f64, β: f64| {}"
UNITS = "|θ0: f64, θ1: f64, μ: f64, σ: f64| {}"
RULE = 'Rule::new("", |θ, g, η, t, [m, s]| {{ {} }})'
# What a student types, and the words of its own diagnosis.
MISTAKES = {
    "00a": {
        '"5 + 6/4"': "la règle soustrait",
        "6.5": "la règle soustrait",
        "-1": "multiplier par η",
        "1.5": "longueur du déplacement",
    },
    "25a": {"60_000": "aucune erreur", "59_999": "cas extrêmes", "41": "40 images"},
    "25b": {
        '"1/60000 ; 1/60000"': "hauteur",
        "(1.0 / 60_001.0, 0)": "nombre de valeurs",
        "(1_i32 / 60_000, 0)": "entre entiers",
    },
    "25c": {"(1e9, 0)": "aucune erreur", "(60_001, 0)": "dépend de N", "(1e9 + 1.0, 1e-9)": "hauteur d'une marche"},
    "26a": {
        '"1 − eta"': "facteur 2",
        "|η: f64| 1.0 - η": "facteur 2",
        "|η| 1.0 + 2.0 * η": "la règle soustrait",
        "|η: f64| 3.0 - 6.0 * η": "C'est θ₁",
    },
    "26b": {
        "([3.0, 1.5, 0.75, 0.375], [3.0, -3.6, 4.32, -5.184], 1.1)": "Laquelle",
        "([3.0, 1.5, 0.75, 0.375], [3.0, 3.6, 4.32, 5.184], 0.25)": "signe de λ",
        "([3.0, 2.25, 1.6875, 1.266], [3.0, -0.3, 0.03, -0.003], 1.1)": "facteur 2",
    },
    "26c": {'"[0 ; 1]"': "fermé", '"(0, 1]"': "borne de droite", '"[0, 1)"': "pas nul", '"]0 ; 2["': "facteur 2"},
    "02a": {"(-0.01, -1)": "facteur 2", "(0.02, 1)": "montent-elles", "(-0.02, 1)": "positive"},
    "02b": {"(4, 10)": "ŷ − y", "(-12, -30)": "sommes", "(-8, -20)": "moitié"},
    "02c": {
        STEP.format(
            "let θ0 = θ0 - α * small.gradient(θ0, θ1).0; (θ0, θ1 - α * small.gradient(θ0, θ1).1)"
        ): "simultanée",
        STEP.format("let (g0, g1) = small.gradient(θ0, θ1); (θ0 + α * g0, θ1 + α * g1)"): "la règle soustrait",
    },
    "03a": {
        "|x: f64, min: f64, max: f64| x / max": "plus petit ?",
        "|x: f64, a: f64, b: f64| x - a / (b - a)": "parenthèses",
    },
    "03b": {'"]0 ; 1["': "facteur 1/2", '"[0 ; 2]"': "fermé"},
    "03c": {UNITS.format("(θ0, θ1 / σ)"): "centrage", UNITS.format("(θ0 + θ1 * μ / σ, θ1 / σ)"): "signe"},
    "03d": {"model.intercept / model.slope": "négatif", "240_000": "plus usée"},
    "04a": {"784 * 32 + 32 * 10": "biais", "784 + 32 + 10": "liaison"},
    "04b": {"0.9": "taux d'erreur", "1": "népérien", "-2.303": "opposé"},
    "04c": {"60_000_i32 / 64 * 8": "incomplet", "7500": "demi-pas", "938": "une seule époque"},
    "04d": {"25": "se multiplient", "3125": "seconde fois"},
    "05a": {
        MOMENTUM.format("(θ - η * v, β * v + g)"): "ancienne vitesse",
        MOMENTUM.format("(θ - η * g, β * v + g)"): "ne s'en sert pas",
    },
    "05b": {"|β: f64| 1.0 + β": "deux pas", "|β: f64| β / (1.0 - β)": "β = 0"},
    "05c": {'"]0 ; 1["': "même η", '"]0 ; 0,1["': "facteur 2", '"]0 ; 0,05]"': "borne de droite"},
    "06a": {'"1 ; 2 ; 6"': "une droite", '"2 ; 1 ; 9"': "sa dérivée"},
    "06b": {'"96,3"': "centimètres", "121": "du bec"},
    "06c": {"24": "√3", '"8√3"': "mauvais côté"},
    "06d": {'"infini"': "peut être finie", "10": "t = 1"},
    "06e": {'"75 %"': "d'un mâle", '"0,333"': "sigmoïde"},
    "07a": {RULE.format("(θ + η * g, [m, s])"): "soustrait", RULE.format("(θ - η * g / t, [m, s])"): "pas n° 2"},
    "07b": {
        RULE.format("(θ - η * m, [0.9 * m + g, s])"): "ancienne vitesse",
        RULE.format("(θ - η * (0.9 * m + g), [m, s])"): "descente simple",
    },
    "07c": {
        RULE.format("let s = 0.99 * s + 0.01 * g * g; (θ - η * g / (s + 1e-8), [m, s])"): "manque la racine",
        RULE.format("let s = 0.99 * s + 0.01 * g * g; (θ - η * g / sqrt(s), [m, s])"): "division par 0",
    },
    "07d": {
        RULE.format(
            "let (m, s) = (0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g * g); (θ - η * m / (sqrt(s) + 1e-8), [m, s])"
        ): "moyennes corrigées",
    },
    "07e": {"250": "descente simple", '"0,791"': "corriger"},
}
PREDICTIONS = {
    "plus-sign": "elle diverge",
    "jump": "θ ≈ 1,49",
    "rates": "θ ≈ 6,22 et s'éloigne toujours plus",
    "chatter": "rebondit",
    "raw-diverges": "4,37",
    "three-trainings": "1 | 0,0",
    "less-friction": "au repos en θ ≈ −1,32",
    "noisy": "tourne autour du minimum",
    "turned": "Avec Adam",
}
CURVE = "Curve::new(|θ| θ.powi(2) + 1.0)"
# The edits that the prose invites: in which cell, what is replaced, by what, and what then shows.
EDITS = {
    "n00-curve": [
        (CURVE, 'Curve::new("θ^2 - 4θ + 7")', "Formule lue : θ² − 4θ + 7."),
        (CURVE, 'Curve::new("|theta| + sin 2theta")', "Formule lue : |θ| + sin(2θ)."),
    ],
    "n00-first-descent": [("from(3).rate(η).steps(5)", "from(-2.5).rate(η).steps(40)", "converge")],
    "n01-staircase": [
        ("b2[3]", "W1[12, 406]", "saut"),
        ("b2[3]", "b1[12]", "saut"),
        ("b2[3]", "W2[3, 12]", "saut"),
        ("b2[3]", "W1[12, 0]", "Tout est plat"),
    ],
    "n01-rates": [("1.1]", "1.1, 0.4, 0.9]", "Avec η = 0,9")],
    "n02-chatter": [("from(1.3)", "from(1.2)", "rebondit"), ("(1.3).rate(0.35)", "(1).rate(0.25)", "coin")],
    "n03-limits": [("// ", "", "standardisé | 2 | 1")],
    "n03-own-csv": [('data_file("norris.csv")', '"mon-fichier.csv"', "ŷ = 1 + 2 x")],
    "n05-own-curve": [("|θ| 0.1 * θ * θ + (2.0 * θ).sin()", '"|θ| + 2cos θ"', "β = 0,5")],
    "n05-own-surface": [("|θ1, θ2| θ1.sin() * θ2.cos() + 0.05 * (θ1 * θ1 + θ2 * θ2)", '"x^2/4 + cos 2y"', "creux")],
    "n06-shadow": [("along(1, 3)", "along(2, 3)", "θ₃ en ordonnée, θ₂ en abscisse")],
    "n06-schedule": [(".batch(8)", ".batch(8).seed(2)", "tourne autour du minimum")],
    "n06-classifier": [('"sex"', '"species = Gentoo"', "le coût n'a pas de minimum")],
    "n07-valley": [(".adam()", ".rule(my_adam)", "cherchez un TODO")],
    "n07-network": [(".adam()", ".rule(my_adam)", "cherchez un TODO")],
}
# The cells that work on what an edit defines, and are meant to follow it.
FOLLOWERS = {"n00-first-descent", "n03-save"}


@pytest.mark.parametrize("path", edition("fr"), ids=lambda path: path.name[:2])
def test_checks_wait_pass_with_their_solution_and_diagnose_mistakes(binary, path, tmp_path):
    met = []
    with Kernel(binary, tmp_path) as kernel:
        for cell in (cell for cell in read(path).cells if cell.cell_type == "code"):
            reply = kernel.ok(cell.source)
            if is_unshown(cell):
                assert PREDICTIONS[cell.metadata.name] in reply.text
            else:
                assert_current(cell, reply)
            for record in (record for record in reply.records if record["kind"] == "check"):
                name = record["id"]
                met.append(name)
                assert record["state"] == "not attempted"
                assert reply.html.count("<details") >= 2 and "<details open" not in reply.html

                def answer(code, name=name):
                    return kernel.ok(f'check("{name}").answer({code})')

                solution = kernel.ok(f'check("{name}").solution()')
                assert "<details" in solution.html and "<details open" not in solution.html
                assert answer(solution.records[0]["code"]).records[0]["state"] == "right"
                for code, words in MISTAKES[name].items():
                    feedback = answer(code)
                    assert feedback.records[0]["state"] == "wrong" and words in feedback.text, (code, feedback.text)
    prefix = "2[56]" if path.name.startswith("01") else path.name[:2]
    assert met == [name for name in MISTAKES if re.match(prefix, name)]


@pytest.mark.parametrize("path", [edition("fr")[n] for n in (0, 1, 2, 3, 5, 6, 7)], ids=lambda path: path.name[:2])
def test_each_invited_edit_works_and_spoils_no_later_cell(binary, path, tmp_path):
    (tmp_path / "mon-fichier.csv").write_text("x;y\n0,5;2\n1;3\n2;5\n")
    with Kernel(binary, tmp_path) as kernel:
        for cell in (cell for cell in read(path).cells if cell.cell_type == "code"):
            reply = kernel.ok(cell.source)
            if not is_unshown(cell) and cell.id not in FOLLOWERS:
                assert_current(cell, reply)
            for old, new, words in EDITS.get(cell.id, []):
                assert old in cell.source and words in kernel.ok(cell.source.replace(old, new)).text, new
    if path.name.startswith("03"):
        assert json.loads((tmp_path / "mon-modele.json").read_text())["slope"] == pytest.approx(2)


@pytest.mark.parametrize(
    "cell, states",
    [
        ('check("25a").answer("60 001");', ["right"]),
        ('check("25a").answer(60_000)?;', ["wrong"]),
        ('check("25a").answer("60 000 +"); check("26a").answer("1 − 2η")', ["unreadable", "right"]),
        ('let kept = check("04d").answer("5!");', ["right"]),
        ('check("04d").answer("5!").show(); check("04d").answer("…");', ["right", "not attempted"]),
        ('assert_eq!(check("04d").answer("5!")?.state(), State::Right);', []),
        ('check("26a").answer(|η| 1.0 - 2.0 * η.abs())', ["right"]),
    ],
)
def test_each_answer_gets_its_feedback_once(kernel, cell, states):
    assert [record["state"] for record in kernel.ok(cell).records] == states


def test_a_cost_may_be_a_text_wherever_a_closure_goes(binary, tmp_path):
    with Kernel(binary, tmp_path) as kernel:
        kernel.ok('let text = "θ² − 4θ + 7"; let bowl = Curve::new(text);')
        assert kernel.ok('(bowl.slope(5), Curve::new(format!("{}θ²", 3)).slope(1))').text == "(6.0, 6.0)"
        assert kernel.ok('Surface::new("(1 - x)^2 + 100 (y - x^2)^2").gradient(0, 1)').text == "(-2.0, 200.0)"
        for ending in ";", ".at(1)", ".plot()", ".descend().steps(1)?":
            [error] = kernel.run(f'{"let c = " * (ending == ";")}Curve::new("1/2θ"){ending}').errors
            assert "►1/2θ◄" in error["evalue"]
        kernel.ok("struct Curve(f64);\nimpl Curve { fn new(x: f64) -> Self { Self(x) } }")
        assert kernel.ok("Curve::new(2.0).0").text.endswith("2.0")
