"""What cells can rely on."""

import json
from pathlib import Path

import pytest
from support import FIGURE, ROOT, TARGET, Kernel, plain, read, write_notebook


def test_a_new_notebook_in_any_folder_has_the_crate_and_its_data(kernel):
    kernel.ok("use descente::prelude::*;\nlet bowl = Curve::new(|θ| 4.0 * θ * θ - θ * 4.0);")
    assert kernel.ok("bowl.slope(2)").text == "12.0"
    assert kernel.ok("(Digits::test()?.size() + Data::cars()?.points().len())").text == "10024"
    assert "un dossier à soi" in kernel.ok("std::env::current_dir()?").text


@pytest.mark.parametrize(
    "cell, words",
    [
        ('panic!("patatras");', "patatras"),
        ("let late = Data::new([1], [2])?;", "une ligne"),
        ('print!("a"); "x".parse::<f64>()?;', "invalid float"),
    ],
)
def test_a_failed_cell_says_why_and_keeps_earlier_variables(kernel, cell, words):
    kernel.ok("let kept = vec![1.0, 2.0];")
    reply = kernel.run(cell)
    assert reply.status == "error" and reply.text.count(words) == 1 and words in plain(reply.errors[0]["evalue"])
    assert kernel.ok("kept").text == "[1.0, 2.0]"


@pytest.mark.parametrize(
    "action, words",
    [
        (f'{FIGURE}.save_svg("missing/f.svg")', "introuvable"),
        (f'{FIGURE}.x_range(1, 1).save_json("f.json")', "est vide"),
        ('Data::cars()?.least_squares().save("model.txt")', "doit se terminer par .json"),
        ('language("de")', "est inconnue"),
    ],
)
def test_a_failed_action_is_said_once_however_its_line_ends(kernel, action, words):
    for line in "{}", "{};", "{}?;", "let _ = {};":
        reply = kernel.run(line.format(action))
        assert reply.text.count(words) == 1 and reply.status == "error" and len(reply.errors) == 1, line


def test_results_that_show_as_figures_can_be_kept_read_and_styled(kernel):
    kernel.ok("let runs = Curve::new(|θ| θ * θ).descend().from(3).rates([0.25, 1.1]).steps(2)?;")
    assert kernel.ok("runs").records[0]["name"] == "rates"
    assert kernel.ok("runs.with_rate(0.25)?.positions()").text == "[3.0, 1.5, 0.75]"
    kernel.ok('let titled = Curve::new(|θ| θ * θ).descend().rates([0.1]).steps(2).title("Mien").beside(&runs);')
    assert kernel.ok("titled").text.startswith("Mien.")


def test_a_first_cell_that_ends_on_a_question_mark_shows_its_figure(binary, tmp_path):
    with Kernel(binary, tmp_path) as kernel:
        assert kernel.ok("Digits::test()?.plot()").records[0]["kind"] == "figure"


def test_an_export_keeps_the_order_of_text_and_figures_and_no_trace_of_progress(descente, tmp_path):
    wait = "std::thread::sleep(std::time::Duration::from_millis(1300));"
    notebook = write_notebook(
        tmp_path / "n.ipynb", f'print!("A{{}}", 1); {wait} print!("B"); {FIGURE}.show(); print!("C{{}}", 1);'
    )
    descente("export", notebook, "--out", tmp_path)
    page = (tmp_path / "n.html").read_text()
    assert page.index("A1B") < page.index("<img alt=") < page.rindex(">C1") and "En cours" not in page


def test_every_figure_of_a_cell_shows_once(kernel):
    reply = kernel.ok(f"let f = {FIGURE};\nfor _ in 0..3 {{ f.show(); }}\n(f.clone(), f.beside(&f)).show();\nSome(7)")
    assert reply.html.count("<img alt=") == 5 and reply.outputs[-1]["data"] == {"text/plain": "Some(7)"}
    assert kernel.ok("vec![f.clone(), f.clone()]").html.count("<img alt=") == 2


@pytest.mark.parametrize(
    "marker", ["END_CONTENT", "EXECUTION_COMPLETE", "PANIC_NOTIFICATION", "BEGIN_CONTENT text/html"]
)
def test_the_protocols_markers_stay_text(kernel, marker):
    reply = kernel.ok(f'let m = "EVCXR_{marker}";\nm.show();\n{FIGURE}.title(m).caption(&format!("\\n{{m}}\\n"))')
    assert [record["kind"] for record in reply.records] == ["text", "figure"]
    assert reply.records[0]["text"] == f"EVCXR_{marker}"
    assert kernel.ok("1 + 1").text == "2"


def test_types_are_inferred_through_the_trimmed_standard_library(kernel):
    kernel.ok("""use std::collections::*;
        let mut table = HashMap::new();
        table.insert("a".to_string(), 1.5);
        let tree = BTreeMap::from([(1, 'x')]);
        let set: HashSet<u8> = (1..4).collect();""")
    kernel.ok("""let (one, key) = (table.get("a").copied(), tree.keys().next().cloned());
        let (shared, total) = (set.intersection(&set).count(), table.values().sum::<f64>());
        let (bytes, now) = (7_u32.to_le_bytes(), std::time::Instant::now().elapsed());
        let words = "a b".split(' ').map(str::to_uppercase).collect::<Vec<_>>();
        let (path, cell) = (std::path::Path::new("a").join("b"), std::rc::Rc::new(std::cell::RefCell::new(1_i64)));
        let (largest, text) = ([1.0, 2.0].into_iter().fold(f64::MIN, f64::max), format!("{:?}", dbg!(3_u8.pow(2))));
        let handle = std::thread::spawn(|| std::sync::Arc::new(std::sync::Mutex::new(2.0_f32)));
        let (parsed, positive) = ("1.5".parse::<f64>(), std::num::NonZeroUsize::new(1));
        let found = table.entry("b".into()).or_default().clone();""")
    shown = kernel.ok("(one, key, shared, total, bytes, words, largest, text, found)").text
    assert shown == '(Some(1.5), Some(1), 3, 1.5, [7, 0, 0, 0], ["A", "B"], 2.0, "9", 0.0)'


def test_fashion_mnist_loads_and_trains(kernel):
    folder = Path("/usr/share/datasets/fashion-mnist")
    if not folder.exists():
        pytest.skip("Debian's dataset-fashion-mnist is not installed")
    kernel.ok(
        f'let clothes = Digits::load("{folder}/t10k-images-idx3-ubyte.gz", "{folder}/t10k-labels-idx1-ubyte.gz")?;'
    )
    assert kernel.ok("clothes.first(5)?.labels()").text == "[9, 2, 1, 1, 6]"
    assert (
        float(kernel.ok("Network::new(1).train(&clothes).quiet().epochs(5)?.network().score(&clothes).error").text)
        < 0.3
    )


def test_a_seed_gives_the_same_bits_whatever_the_number_of_threads(binary, tmp_path):
    code = """let images = Digits::test()?;
        let network = Network::new(3).train(&images).quiet().epochs(1)?.network();
        format!("{:?} {:?}", network.score(&images).cost, network.sweep("b1[5]").on(&images, 10_000)?.costs())"""
    results = set()
    for threads in "1", "5":
        with Kernel(binary, tmp_path, {"RAYON_NUM_THREADS": threads}) as kernel:
            results.add(kernel.ok(code).text)
    assert len(results) == 1


@pytest.mark.parametrize(
    "cell, words",
    [
        ('panic!("patatras");', "patatras"),
        ("Data::new([1], [2])?;", "une ligne"),
        (f"{FIGURE}.x_range(1, 1)", "est vide"),
        ("nope", "nope"),
    ],
)
def test_a_failed_cell_fails_nbconvert(descente, tmp_path, cell, words):
    notebook = write_notebook(tmp_path / "n.ipynb", "let a = 1;", cell, "let b = 2;")
    result = descente("jupyter", "nbconvert", "--execute", "--to", "notebook", notebook, check=False)
    assert result.returncode != 0 and words in result.stderr
    assert not (tmp_path / "n.nbconvert.ipynb").exists()


def test_nbconvert_can_still_be_told_to_allow_errors(descente, tmp_path):
    notebook = write_notebook(tmp_path / "n.ipynb", "panic!();", "40 + 2")
    descente("jupyter", "nbconvert", "--execute", "--allow-errors", "--inplace", notebook)
    assert read(notebook).cells[1].outputs[0].data["text/plain"] == "42"


def test_the_users_own_jupyter_and_evcxr_are_neither_read_nor_touched(descente, binary, tmp_path, monkeypatch):
    theirs = tmp_path / "data/jupyter/kernels/rust"
    theirs.mkdir(parents=True)
    (theirs / "kernel.json").write_text(json.dumps({"argv": ["mine"], "display_name": "Mine"}))
    (tmp_path / "config/evcxr").mkdir(parents=True)
    for broken in "config/evcxr/evcxr.toml", "evcxr.toml", "config/jupyter_nbconvert_config.py", "nbformat.py":
        (tmp_path / broken).write_text("not ( valid")
    for name, folder in {"XDG_DATA_HOME": "data", "XDG_CONFIG_HOME": "config", "JUPYTER_CONFIG_DIR": "config"}.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    write_notebook(tmp_path / "n.ipynb", FIGURE, 'std::fs::read_to_string("evcxr.toml")?')
    descente("jupyter", "nbconvert", "--execute", "--to", "html", "n.ipynb", cwd=tmp_path)
    with Kernel(binary, tmp_path) as kernel:
        kernel.ok(FIGURE)
    assert [path.name for path in (tmp_path / "data/jupyter").rglob("*.*")] == ["kernel.json"]
    assert "mine" in (theirs / "kernel.json").read_text()


def test_a_stock_kernel_needs_one_dep_line(tmp_path):
    settings = {"JUPYTER_PATH": str(tmp_path), "EVCXR_CONFIG_DIR": str(tmp_path)}
    (tmp_path / "evcxr.toml").write_text('[evcxr]\nopt_level = "0"\n')
    with Kernel(TARGET / "release/examples/stock_kernel", tmp_path, settings) as kernel:
        kernel.ok(f':dep descente = {{ path = "{ROOT}/crates/descente" }}')
        kernel.ok(
            'use descente::prelude::*;\nlanguage("en")?;\nlet bowl = Curve::new(|θ| θ * θ);\nlet cars = Data::cars()?;'
        )
        reply = kernel.ok("cars.plot().show();\nbowl.descend().from(3).rate(0.25).steps(4).plot()")
        assert reply.html.count("<img alt=") == 2 and "η = 0.25" in reply.text
        assert kernel.ok('check("26a").answer(|η: f64| TODO * η)').records[0]["state"] == "not attempted"
        reply = kernel.ok('check("26a").answer("1 − 2η"); Curve::of("θ²").slope(3)')
        assert reply.records[0]["state"] == "right" and reply.text.endswith("6.0")


def test_what_a_file_loses_or_has_coded_is_said_when_it_is_read(kernel, tmp_path):
    (tmp_path / "t.csv").write_text("day,sold\n2020-01-01,no\n2020-01-05,\n2020-01-11,yes\n2020-01-21,yes\n")
    said = kernel.ok(f'let table = Csv::new("{tmp_path}/t.csv").skip_incomplete().columns("day", "sold")?;').text
    assert "1 ligne incomplète" in said and "jours depuis le 2020-01-01" in said and "1 si sold = yes" in said


def test_a_rule_trains_the_network_from_a_later_cell(kernel):
    kernel.ok('let halved = Rule::new("half", |θ, g, η, t, []| (θ - η * g / 2.0, []));')
    kernel.ok("let few = Digits::test()?.first(640)?;\nlet trainer = Network::new(1).train(&few).quiet();")
    trained = "trainer.{}.epochs(1)?.network()"
    apart = f"{trained.format('rate(0.2).rule(halved)')}.distance(&{trained.format('rate(0.1)')})"
    assert float(kernel.ok(apart).text) < 1e-3
