"""Jupyter's protocol: what a cell shows, in which order and when, and how it is answered."""

import json
import re
import time

import jupyter_kernel_test
import pytest
from support import FIGURE, Kernel, edition, read

SLEEP = "std::thread::sleep(std::time::Duration::from_millis({}));"
READ = "let mut line = String::new();\nstd::io::stdin().read_line(&mut line)?;\n"


@pytest.fixture(scope="class")
def installed(binary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("jupyter")
    (folder / "kernels/descente").mkdir(parents=True)
    spec = {"argv": [str(binary), "--control_file", "{connection_file}"], "display_name": "", "language": "rust"}
    (folder / "kernels/descente/kernel.json").write_text(json.dumps(spec))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(folder))
        yield


@pytest.mark.usefixtures("installed")
class TestJupytersOwnSuite(jupyter_kernel_test.KernelTests):
    kernel_name = "descente"
    language_name = "Rust"
    file_extension = ".rs"
    code_hello_world = 'println!("hello, world");'
    code_stderr = 'eprintln!("oops");'
    code_generate_error = 'panic!("oops");'
    code_inspect_sample = "Curve"
    completion_samples = [{"text": "Curve::ne", "matches": {"new"}}]
    complete_code_samples = ["1", "let x = 3;", "fn f() {}", ":vars", '"(" // {']
    incomplete_code_samples = ["for t in 0..3 {", "let x = (1,", "1.0 +", "let x =", 'let s = "a', "/* a"]
    invalid_code_samples = ["let = 3;", "(1]", "}"]
    code_execute_result = [{"code": "6 * 7", "result": "42"}, {"code": "Some(1)", "result": "Some(1)"}]
    code_display_data = [
        {"code": f"{FIGURE}.show();", "mime": "text/html"},
        {"code": r'println!("EVCXR_BEGIN_CONTENT image/svg+xml\n<svg/>\nEVCXR_END_CONTENT");', "mime": "image/svg+xml"},
    ]
    code_history_pattern = "6 *7"
    supported_history_operations = ("tail", "range", "search")
    code_clear_output = SLEEP.format(1500)

    @classmethod
    def setUpClass(cls):
        """Waits for the fixture."""

    def setUp(self):
        if not hasattr(type(self), "kc"):
            super().setUpClass()
            self.kc.execute_interactive("1", output_hook=lambda _: None, timeout=300)


def test_text_and_figures_come_under_their_own_cell_in_order(kernel):
    reply = kernel.ok(f'print!("a"); eprint!("b"); println!("c"); {FIGURE}.show(); let x = dbg!(1 + 1); print!("d"); x')
    found = [(output.get("name", output["output_type"]), output.get("text")) for output in reply.outputs]
    streams = [("stdout", "a"), ("stderr", "b"), ("stdout", "c\n")]
    assert found == [
        *streams,
        ("display_data", None),
        ("stderr", "1 + 1 = 2\n"),
        ("stdout", "d"),
        ("execute_result", None),
    ]
    assert kernel.ok('use std::io::Write;\nwrite!(std::io::stdout(), "é")?;').text == "é"
    assert kernel.ok("1").text == "1"


@pytest.mark.parametrize("shown", ['print!("a");', 'eprint!("a");', "dbg!(1);", f"{FIGURE}.show();"])
def test_an_output_comes_while_its_cell_still_runs(kernel, shown):
    def stop_on_output(message):
        if message["msg_type"] == "stream" or "text/html" in message["content"].get("data", {}):
            kernel.manager.interrupt_kernel()

    assert "arrêté" in kernel.run(shown + "loop {}", stop_on_output).text


def test_run_all_stops_at_a_failure_and_cells_are_numbered_from_one(binary, tmp_path):
    with Kernel(binary, tmp_path) as kernel:
        for failing in 'panic!("no");', '"x".parse::<f64>()?;', "1/4", f"{FIGURE}.x_range(1, 1)":
            for cell in "let a = 1;", failing, "let a = 2;":
                kernel.client.execute(cell)
            replies = [kernel.client.get_shell_msg(timeout=120)["content"] for _ in range(3)]
            assert [reply["status"] for reply in replies] == ["ok", "error", "aborted"]
            assert kernel.ok("a").text == "1"
        assert [reply["execution_count"] for reply in replies[:2]] == [10, 11]
        assert kernel.ok("5", silent=True).outputs == []
        assert kernel.client.comm_info(reply=True, timeout=60)["content"] == {"status": "ok", "comms": {}}


@pytest.mark.parametrize(
    "flood",
    [
        'for i in 0..1_000_000 { println!("{i}"); }',
        'for i in 0..200_000 { eprintln!("{i}"); }',
        'for i in 0..50_000 { println!("{i}"); eprintln!("{i}"); }',
        "for i in 0..20_000 { i.show(); }",
        'print!("{}", "\\u{1}é".repeat(5_000_000));',
    ],
)
def test_a_flood_is_cut_under_the_servers_limits_and_its_result_still_shows(kernel, flood):
    reply = kernel.ok(flood + "\n6 * 7")
    assert reply.text.endswith("la suite n'est pas affichée.] 42") and reply.text.count("[Cette cellule") == 1
    streams = [message for message in kernel.messages if message["msg_type"] == "stream"]
    assert len(kernel.messages) < 2_500 and len(json.dumps(streams, default=str, ensure_ascii=False).encode()) < 3e6
    assert "1_000_000" not in flood or "9998 9999 [Cette" in reply.text


def test_a_training_draws_its_curve_as_it_goes_and_leaves_its_lines(kernel):
    reply = kernel.ok("let trained = Network::new(1).train(&Digits::train()?).epochs(12)?;")
    pictures = {m["content"]["data"].get("text/html") for m in kernel.messages if "transient" in m["content"]}
    assert len([picture for picture in pictures if picture and "<img" in picture]) >= 3
    assert reply.html == "" and reply.text.count("époque") == 12


def test_work_over_a_second_shows_its_time_until_it_ends(kernel):
    kernel.ok("1")
    reply = kernel.ok(SLEEP.format(2500) + "7")
    times = [m["content"]["data"]["text/plain"] for m in kernel.messages if "transient" in m["content"]]
    assert len(set(times)) >= 2 and all(words.startswith("En cours depuis") for words in times)
    assert [output["output_type"] for output in reply.outputs] == ["execute_result"]


def test_standard_input_is_asked_for_or_ends_at_once(kernel):
    answers = ["", "é: 2", "1"]

    def answer(_):
        time.sleep(0.3)
        kernel.client.input(answers.pop())

    typed = {"allow_stdin": True, "stdin_hook": answer}
    assert kernel.ok(READ + "line.trim().parse::<i32>()? + 1", **typed).text == "2"
    cell = "std::io::stdin().lines().take(2).collect::<Result<Vec<_>, _>>()?"
    assert kernel.ok(cell, **typed).text == '["é: 2", ""]' and answers == []
    assert kernel.ok(READ + "line.len()", allow_stdin=False).text == "0"
    stopped = kernel.run(READ, allow_stdin=True, stdin_hook=lambda _: kernel.manager.interrupt_kernel())
    assert "arrêté" in stopped.text and kernel.ok("1").text == "1"


def test_tab_offers_public_names_alone(kernel):
    code = "let bowl = Curve::new(|θ| θ * θ - 4.0 * θ);\n"
    reply = kernel.complete(code + "compare([&bo")
    assert "bowl" in reply["matches"] and (reply["cursor_start"], reply["cursor_end"]) == (
        len(code) + 10,
        len(code) + 12,
    )
    members = set(kernel.complete(code + "bowl.")["matches"])
    assert {"descend", "plot", "slope", "show"} <= members and not members & {"cost", "look", "write", "await"}
    for cell, private in [
        ("Curve::", {"from_formula"}),
        ("Curve::new(|θ| θ.", {"chain", "bend", "marks", "plus"}),
        (code + "bowl.descend().rates([1]).", {"run", "descent"}),
        (code + "bowl.plot().", {"scene", "0"}),
        ("descente::display::", {"html", "page", "Item", "kernel"}),
        ("descente::plots::", {"story", "walk"}),
        ("vec![1.0].", {"buf", "extend_desugared"}),
        ("", {"evcxr_variable_store", "EvcxrUserCodeError"}),
    ]:
        found = kernel.complete(cell)["matches"]
        assert found and not private & set(found) and all(re.fullmatch(r"\w+!?", name) for name in found), cell
    assert kernel.complete("let é = \\theta") | {"metadata": 0} == {
        "status": "ok",
        "matches": ["θ"],
        "cursor_start": 8,
        "cursor_end": 14,
        "metadata": 0,
    }


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ("f64::sin(in", ")", "in_turn"),
        ("f64::sin(", ")", "in_turn"),
        ("let all: Vec<f64> = vec![as", "];", "aside"),
        ('format!("{}", f64::sin(', "))", "aside"),
        ('format!("{}", aside.si', ")", "sin"),
        ("struct Spot { x: f64 } let spot: Spot = Sp", " { x: 1.0 };", "Spot"),
    ],
)
def test_tab_finishes_a_name_that_starts_as_a_keyword_or_stands_in_a_macro(kernel, before, after, name):
    assert name in kernel.complete("let (in_turn, aside) = (1f64, 2f64);\n" + before, after)["matches"]


@pytest.mark.parametrize("number", range(6))
def test_tab_finishes_every_name_of_the_course(binary, tmp_path, number):
    with Kernel(binary, tmp_path) as kernel:
        kernel.ok("1")
        engine, seen = kernel.processes["engine"], set()
        for cell in (cell.source for cell in read(edition("en")[number]).cells if cell.cell_type == "code"):
            bare = re.sub(r'"[^"]*"|//.*', lambda found: " " * len(found[0]), cell)
            declared = re.finditer(r"(let|for) [^=]*? (=|in) |\|[^|]*\|", bare)
            bare = re.sub("|".join(re.escape(found[0]) for found in declared) or "$^", lambda f: " " * len(f[0]), bare)
            for name in re.finditer(r"(?<![\w])[^\W\d]\w*", bare):
                context = (bare[: name.start()].rstrip()[-1:], name[0])
                if context not in seen and name[0] not in ("use", "move"):
                    seen.add(context)
                    typed = cell[: name.start() + min(2, len(name[0]))]
                    found = kernel.complete(typed, cell[name.end() :])["matches"]
                    assert name[0] in [match.rstrip("!") for match in found], (typed, found)
                    # As it is typed, with nothing after it.
                    assert all(re.fullmatch(r"\w+!?", match) for match in kernel.complete(typed)["matches"])
            kernel.ok(cell)
        assert kernel.processes["engine"] == engine


def test_shift_tab_shows_the_documentation_from_anywhere_in_a_name(kernel):
    code = "Curve::new(|θ| θ).descend().momentum(0.9)"
    for cursor in len(code) - 5, len(code) - 9:
        assert (
            "Adds inertia"
            in kernel.client.inspect(code, cursor, reply=True, timeout=60)["content"]["data"]["text/plain"]
        )
