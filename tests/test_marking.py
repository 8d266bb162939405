"""From a master to a class's marks: handing out, answering rightly, wrongly and dishonestly, and marking."""

import csv
import ctypes
import json
import shutil
import socket
import struct
import zipfile

import nbformat
import pytest
from support import HOME, ROOT, Kernel, plain, read, write_notebook

STEP = "θ - η * (θ * x - y) * x"
RIGHT = {
    "slope": 'check("slope").answer("11 theta - 22.04")',
    "step": 'check("step").answer("1 + 0.05 × 11.04")',
    "rates": 'check("rates").answer("|1 − 11η| < 1")',
    "online": f"online.answer(|θ, η, x, y| {STEP})",
    "clipped": 'let clipped = Rule::new("c", |θ, g, η, t, []| (θ - η * g.clamp(-2.0, 2.0), []));\n'
    'check("clipped").answer(clipped)',
}
QUESTIONS = sorted(RIGHT)


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    folder = tmp_path_factory.mktemp("le TP d'été") / "master"
    return shutil.copytree(ROOT / "examples/spring-lab", folder) / "spring.ipynb"


@pytest.fixture(scope="module")
def handout(descente, master):
    out = master.parent.parent / "handout"
    said = descente("export", master, "--to", "notebook", "--out", out).stderr
    assert "the handout has their answers: slope\n" in said
    return out / "spring.ipynb"


def answered(handout, **cells):
    """The handout's text, with the cells of these ids rewritten, or deleted for `None`."""
    notebook = read(handout)
    for cell in notebook.cells:
        cell.source = cells.get(cell.id.replace("-", "_"), cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source is not None]
    return nbformat.writes(notebook)


def mark(descente, folder, *arguments, **options):
    """The rows of the report by name, and the command's result."""
    result = descente("check", *arguments, "--csv", folder / "marks.csv", check=False, **options)
    assert (folder / "marks.csv").exists(), result.stderr
    with open(folder / "marks.csv", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}, result


def hand_in(folder, **notebooks):
    folder.mkdir(exist_ok=True)
    for name, text in notebooks.items():
        (folder / f"{name}.ipynb").write_text(text)
    return folder


def test_the_handout_has_its_data_and_stubs_and_nothing_of_a_graded_answer(handout):
    names = {path.name for path in handout.parent.iterdir()} - {".descente-files"}
    assert names == {"spring.ipynb", "spring.csv", "spring.questions.json"}
    notebook = read(handout)
    nbformat.validate(notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    assert cells["online"].source == "online.answer(|θ: f64, η: f64, x: f64, y: f64| {\n    TODO\n})"
    assert cells["start"].outputs and not cells["walk"].outputs
    everything = handout.read_text() + handout.with_suffix(".questions.json").read_text()
    for secret in "1.552", "2/11", "11\\\\eta", "θ * x", "max(-2", "chain rule", "uphill", "overshoots":
        assert secret not in everything
    for name, check in json.loads(handout.with_suffix(".questions.json").read_text())["checks"].items():
        assert any(check[part] for part in ("right", "mistakes", "hints", "solution")) == (name == "slope")


def test_a_student_is_corrected_on_practice_and_only_told_how_a_graded_answer_was_read(binary, handout, tmp_path):
    folder = shutil.copytree(handout.parent, tmp_path / "mine")
    with Kernel(binary, tmp_path, cwd=folder) as kernel:
        for cell in read(handout).cells[:-1]:
            if cell.cell_type == "code":
                kernel.ok(cell.source)
        assert "that is right" in kernel.ok(RIGHT["slope"]).text
        reply = kernel.ok('check("slope").answer("22θ − 22.04")')
        assert "The ½ cancels" in reply.text and "Differentiate term by term" in reply.html
        right, wrong = (kernel.ok(f'check("step").answer("{text}")').html for text in ("1.552", "0.448"))
        assert right.replace("1.552", "0.448") == wrong and "answer read" in right
        assert "that is (0, 0.1818" in kernel.ok(RIGHT["rates"]).text
        assert "a function that gives" in kernel.ok(RIGHT["online"]).text
        assert "a rule whose first step is" in kernel.ok(RIGHT["clipped"]).text
        assert "please rewrite" in kernel.ok('check("step").answer("1 ; 2")').text
        assert "no worked solution" in kernel.run('check("step").solution()').text
        assert kernel.ok('check("step").answer("1.552")?.points()').text == "0.0"


def test_moodles_zip_gives_marks_feedback_and_the_classs_mistakes(descente, master, handout, page, tmp_path):
    uphill = RIGHT | {"step": 'check("step").answer("0.448")', "online": "online.answer(|θ, η, x, y| 1 - θ)"}
    hostile = '</pre><img src=x onerror="document.title=1">'
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as own:
        own.writestr("TP/final (1).ipynb", answered(handout, **uphill))
        own.writestr("TP/.ipynb_checkpoints/final (1)-checkpoint.ipynb", answered(handout, **RIGHT))
        own.writestr("__MACOSX/TP/._final (1).ipynb", "junk")
    with zipfile.ZipFile(tmp_path / "class.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("Élève_A_101_assignsubmission_file_/spring.ipynb", answered(handout, **RIGHT))
        zipped.writestr("Élève_A_101_assignsubmission_file_/../../../escaped.csv", "x")
        zipped.write(tmp_path / "own.zip", "Student B_102_assignsubmission_file/TP.zip")
        zipped.writestr("Student B_103_assignsubmission_file_spring.ipynb.json", answered(handout, **uphill))
        zipped.writestr("Student D_104_assignsubmission_file/spring.pdf", "%PDF")
        zipped.writestr(
            "=<b>E_105_assignsubmission_file/x.ipynb", answered(handout, step=f'check("step").answer(r#"{hostile}"#)')
        )
    result = descente(
        "check", "class.zip", "--against", master, "--csv", "marks.csv", "--out", "a/b", cwd=tmp_path, check=False
    )
    assert result.returncode == 1 and not list(tmp_path.parent.rglob("escaped.csv"))
    with open(tmp_path / "marks.csv", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["notebook", *QUESTIONS, "problems", "name", "identifier", "points", "total"]
    half = ["right", "wrong", "right", "right", "wrong", "", "Student B"]
    assert [row[1:] for row in rows] == [
        [*["not attempted"] * 4, "unreadable", "", "'=<b>E", "105", "0", "10"],
        [*half, "102", "5", "10"],
        [*half, "103", "5", "10"],
        [*["not run"] * 5, "no notebook was handed in", "Student D", "104", "", "10"],
        [*["right"] * 5, "", "Élève_A", "101", "10", "10"],
    ]

    page.goto((tmp_path / "a/b/index.html").as_uri())
    step = plain(page.locator("section", has_text="step out of 2").inner_text())
    assert "right 1 ✗ wrong 2" in step and "instead of going against it. 0.448 2" in step
    assert page.locator(".chart").count() == 5 and page.locator("img, b").count() == 0
    page.get_by_role("link", name="Student B").first.click()
    said = plain(page.inner_text("main"))
    assert "5 / 10" in said and "instead of going against it" in said and "write 1.0, not 1" in said
    page.go_back()
    page.get_by_role("link", name="=<b>E").click()
    assert hostile in page.inner_text("main") and page.locator("img, b, a").count() == 0


def test_cells_may_be_moved_merged_repeated_or_deleted(descente, master, handout, tmp_path):
    backwards = nbformat.reads(answered(handout, **RIGHT | {"step": 'check("step").answer(first)'}), 4)
    backwards.cells.insert(0, nbformat.v4.new_code_cell("let first = 1.0 + 0.05 * 11.04;"))
    backwards.cells.reverse()
    merged = "\n\n".join(cell.source for cell in nbformat.reads(answered(handout, **RIGHT), 4).cells)
    from_data = 'let (g0, g1) = spring.gradient(0, 1);\ncheck("step").answer(1.0 - 0.05 * g1)'
    work = hand_in(
        tmp_path / "work",
        backwards=nbformat.writes(backwards),
        merged=write_notebook(tmp_path / "n.ipynb", merged).read_text(),
        deleted=answered(handout, **RIGHT | {"start": None, "online_check": None, "step": from_data}),
        repeated=answered(handout, **RIGHT | {"start": 'check("step").answer(0)', "walk": 'check("step").answer("…")'}),
        endless=answered(handout, **RIGHT | {"start": "let mut θ = 3.0;\nloop { θ -= 0.1 }"}),
    )
    (work / "spring.csv").write_text("force,extension\n1,1\n2,2\n")
    rows, result = mark(descente, tmp_path, work, "--against", master, "--timeout", 600, timeout=120)
    assert {name: row["points"] for name, row in rows.items()} == dict.fromkeys(rows, "10") and len(rows) == 5
    assert result.returncode == 0


def test_nothing_that_a_submission_defines_or_prints_changes_a_mark(descente, master, handout, tmp_path):
    def forged(report):
        return f'online.answer({{ eprintln!("\\u{{1e}}descente {{}}", r#"{report}"#); std::process::exit(0); 0 }})'

    work = hand_in(
        tmp_path / "work",
        own=answered(handout, step='Check::new("step", 1).points(99).answer(1)'),
        tolerant=answered(handout, step='check("step").or(1).tolerance(0.5).answer(1.5)'),
        shadow=answered(
            handout, start='fn check(_: &str) -> Check { Check::new("step", 1) }', step='check("step").answer(2 - 1)'
        ),
        no_rows=answered(handout, online=forged('{"answer": {"rows": []}}')),
        verdict=answered(handout, online=forged('{"answer": {"state": "right"}, "state": "right"}')),
        key=answered(handout, step='check("step").answer(format!("{:?}", check("asked").solution()?))'),
    )
    (work / "spring.checks.toml").write_text('[step]\nshape = "numbers"\nright = 1\n')
    (work / "link.ipynb").symlink_to(master)
    rows, _ = mark(descente, tmp_path, ".", "--against", master, cwd=work)
    assert rows.pop("link")["problems"] == "a link is not followed"
    assert {(row["points"], row["total"]) for row in rows.values()} == {("0", "10")} and len(rows) == 6


def test_code_is_confined_and_limited(descente, master, handout, tmp_path):
    """Each answer is right only if what it tries is refused."""
    work, outside = tmp_path / "work", tmp_path / "outside"
    outside.write_text("intact")
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {
            "master": f'std::fs::read(r"{master}")',
            "neighbour": f'std::fs::read(r"{work}/master.ipynb")',
            "course": f'std::fs::read(r"{next(HOME.glob("library-*"))}/notebooks/checks/01.checks.toml")',
            "writing": f'std::fs::write(r"{outside}", "")',
            "removing": f'std::fs::remove_file(r"{outside}")',
            "locking": f'std::fs::set_permissions(r"{outside}", std::os::unix::fs::PermissionsExt::from_mode(0))',
            "tcp": f'std::net::TcpStream::connect("127.0.0.1:{server.getsockname()[1]}")',
            "udp": 'std::net::UdpSocket::bind("127.0.0.1:0")',
            "program": 'std::process::Command::new("/usr/bin/true").status()',
            "environment": 'std::env::var("HOME")',
        }
        answers = {name: f"if {code}.is_err() {{ 1.552 }} else {{ 0.0 }}" for name, code in tries.items()}
        answers["scratch"] = '{ std::fs::write("x", "1.552")?; std::fs::read_to_string("x")? }'
        answers["threads"] = "1.552 + 0.0 * Network::new(1).score(&Digits::test()?).cost"
        limited = {
            "included": f'{{ include_str!(r"{master}"); 1.552 }}',
            "endless": "{ loop {} 1.552 }",
            "asleep": "{ std::thread::sleep(std::time::Duration::MAX); 1.552 }",
            "greedy": "{ vec![1_u8; 600_000_000]; 1.552 }",
            "bottomless": "{ fn f(n: u64) -> u64 { f(n) + 1 } f(0) }",
        }
        cells = {name: RIGHT | {"step": f'check("step").answer({code})'} for name, code in (answers | limited).items()}
        hand_in(work, **{name: answered(handout, **own) for name, own in cells.items()})
        rows, result = mark(descente, tmp_path, work, "--against", master, "--timeout", 5, "--memory", 500)
    assert {name: row["points"] for name, row in rows.items()} == dict.fromkeys(answers, "10") | dict.fromkeys(
        limited, "8"
    )
    assert outside.read_text() == "intact" and result.returncode == 1
    for name, words in ("endless", "after 5 s"), ("asleep", "after 5 s"), ("greedy", "500 MB"), ("bottomless", "stack"):
        assert words in rows[name]["problems"]


def without_landlock():
    """Has this process and its children see a kernel that lacks it: its first call, 444, answers ENOSYS."""
    steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (0x06, 0, 0, 0x50000 | 38), (0x06, 0, 0, 0x7FFF0000)]
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    libc = ctypes.CDLL(None)
    assert libc.prctl(38, 1, 0, 0, 0) == 0
    assert libc.prctl(22, 2, struct.pack("HP", len(steps), ctypes.addressof(program)), 0, 0) == 0


def test_where_code_cannot_be_confined_it_is_not_run_unless_asked(descente, master, handout, tmp_path):
    work = hand_in(tmp_path / "work", blank=answered(handout), right=answered(handout, **RIGHT))
    rows, result = mark(descente, tmp_path, work, "--against", master, preexec_fn=without_landlock)
    assert [rows["right"][id] for id in QUESTIONS] == ["not run", "not run", "right", "right", "right"]
    assert (rows["right"]["points"], rows["blank"]["points"], result.returncode) == ("", "0", 1)
    assert "no Landlock" in rows["right"]["problems"] and "--allow-unconfined" in rows["right"]["problems"]
    rows, _ = mark(descente, tmp_path, work, "--against", master, "--allow-unconfined", preexec_fn=without_landlock)
    assert rows["right"]["points"] == "10"


def test_the_courses_own_questions_need_no_master_and_an_instructors_do(descente, tmp_path):
    work = tmp_path / "work"
    write_notebook(work / "semicolon.ipynb", 'language("en")', 'check("25a").answer(60_001);')
    write_notebook(work / "merged.ipynb", 'check("25a").answer(60_001);\ncheck("26a").answer(|η: f64| 1.0 - 2.0 * η)')
    write_notebook(work / "cheat.ipynb", 'Check::new("26c", 1).answer(1)')
    write_notebook(
        work / "commented.ipynb",
        'check("25a").answer(60001)',
        '// check("25a").answer(60000)\nlet x: i32 = "oops";',
        'let broken: i32 = "oops";\ncheck("00a").answer(3.5)',
        'let n = TODO;\ncheck("04d").answer(n)',
        'check("02a").answer((-0.02, -1.0)); // with a semicolon',
        'check("02c").answer(|a, b, α| { let (g, h) = small.gradient(a, b); (a - α * g, b - α * h) })',
        'check("26a").answer(|η: f64| {\n // replace TODO\n 1 - 2*η })',
        'let q1 = Check::new("q1", 4);',
        "q1.answer(4 +)",
        'check("26b").answer(“1 ; 2”)',
        'check("04a").answer(25450);\ncheck("04c").answer(7504)',
    )
    rows, result = mark(descente, tmp_path, work, "--out", tmp_path / "out")
    attempts = {
        name: {id: state for id, state in row.items() if id[0].isdigit() and state != "not attempted"}
        for name, row in rows.items()
    }
    assert attempts == {
        "cheat": {"26c": "unreadable"},
        "commented": dict.fromkeys(["00a", "02a", "02c", "04a", "04c", "25a"], "right")
        | {"26a": "wrong", "26b": "wrong"},
        "merged": {"25a": "right", "26a": "right"},
        "semicolon": {"25a": "right"},
    }
    assert result.returncode == 0 and "q1" not in rows["commented"] and rows["merged"]["total"] == "14"
    assert 'lang="en"' in (tmp_path / "out/semicolon.html").read_text()
    feedback = (tmp_path / "out/commented.html").read_text()
    assert "écrivez <code>1.0</code>" in feedback and "guillemets" in feedback
    own = write_notebook(tmp_path / "own.ipynb", 'let q1 = Check::new("q1", 4);', "q1.answer(4)")
    rows, _ = mark(descente, tmp_path, work, "--against", own)
    assert rows["commented"]["q1"] == "wrong" and "none of these questions" in rows["merged"]["problems"]


def test_outside_moodle_a_student_is_named_by_what_holds_only_their_notebook(descente, tmp_path):
    work = tmp_path / "work"
    for name in "a/TP/lab", "group/b", "group/c":
        path = write_notebook(work / f"{name}.ipynb", 'check("25a").answer(60001)')
    for name in "d", "e":
        with zipfile.ZipFile(work / f"{name}.zip", "w") as zipped:
            zipped.write(path, "TP/lab.ipynb")
    for submissions in work, shutil.make_archive(tmp_path / "class", "zip", work):
        assert list(mark(descente, tmp_path, submissions)[0]) == ["a", "d", "e", "group/b", "group/c"]


def test_a_zip_past_its_limits_is_refused_and_costs_only_its_owner(descente, tmp_path):
    right = write_notebook(tmp_path / "n.ipynb", 'check("25a").answer(60001)').read_text()
    work = hand_in(tmp_path / "work", fine=right)
    with zipfile.ZipFile(work / "large.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("large.ipynb", right + " " * 100_000_000)
    with zipfile.ZipFile(work / "many.zip", "w") as zipped:
        for number in range(20_001):
            zipped.writestr(str(number), "")
    (work / "cut.zip").write_bytes((work / "large.zip").read_bytes()[:1000])
    rows, _ = mark(descente, tmp_path, work)
    assert rows["fine"]["points"] == "1"
    for name, words in ("large", "limit of 100 MB"), ("many", "20000 entries"), ("cut", "cut short"):
        assert words in rows[name]["problems"] and rows[name]["25a"] == "not run"


def test_no_format_shows_an_answer_and_the_solutions_keep_each(descente, tmp_path):
    path = write_notebook(
        tmp_path / "lab.ipynb",
        "let secret = 424242;\nfn double(x: f64) -> f64 { 2.0 * x }",
        'let q1 = Check::new("q1", secret).with_hint("Almost 424243.").graded();\nprintln!("{secret}");',
        "let mine = 424242;",
        "q1.answer(mine)",
        "mine + 1",
        'let quote = \'"\';\ncheck("25a").answer (60001)',
        "// BEGIN SOLUTION\nlet found = double(212121.0);\n// END SOLUTION\nfound",
        "let n = 212121;\nlet fixed: i32 = 2 * n;\nq1.answer(n + n);",
        "fixed",
        'let mut sum = 0;\nfor _ in 0..2 { sum += 212121; println!("{sum}") }\ndouble(1.0)',
        "q1.answer(sum + 0)",
        "double(4.5)",
    )
    for to, file in ("html", "lab.html"), ("notebook", "lab.ipynb"):
        descente("export", path, "--to", to, "--out", tmp_path / to)
        text = (tmp_path / to / file).read_text()
        assert "9.0" in text and "On attend un nombre" in text
        assert not any(secret in text for secret in ("42424", "212121", "60001"))
    descente("export", path, "--solutions", "--out", tmp_path / "solutions")
    text = (tmp_path / "solutions/lab.html").read_text()
    assert text.count("est juste") == 4 and "212121" in text and "TODO" not in text and "BEGIN" not in text


def test_a_handout_gets_the_data_that_students_need_and_no_other_file(descente, course, tmp_path):
    copy = shutil.copytree(course, tmp_path / "course")
    (copy / "data/cars.csv").write_text("km,price\n1,2\n2,4\n3,7\n")
    folder = copy / "labs"
    for name in "../far.csv", "runs/day-1.csv", "hers.csv", "key.csv", "marks.csv", "saved.json", "a b.png":
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("x,y\n1,3\n2,5\n")
    path = write_notebook(
        folder / "lab.ipynb",
        "md:![a picture](a%20b.png) See [the course](../index.md).",
        'let far = Csv::new("../far.csv").columns(1, 2)?;\nCsv::new(format!("runs/day-{}.csv", 1)).columns(1, 2)?;',
        'far.least_squares().save("saved.json")?;\nModel::load("saved.json")?;',
        '// BEGIN SOLUTION\nCsv::new("hers.csv").columns(1, 2)?;\n// END SOLUTION',
        'let q = Check::new("q", Csv::new("key.csv").columns(1, 2)?.points().len() + 3).graded();',
        "q.answer(Data::cars()?.points().len() + far.points().len())",
    )
    out = tmp_path / "out"
    descente("export", path, "--to", "notebook", "--out", out)
    assert {str(file.relative_to(out)) for file in out.rglob("[!.]*") if file.is_file()} == {
        *("lab.ipynb", "lab.questions.json", "a b.png", "data/cars.csv", "data/far.csv", "hers.csv", "runs/day-1.csv")
    }
    student = write_notebook(tmp_path / "s.ipynb", read(path).cells[-1].source)
    assert mark(descente, tmp_path, student, "--against", path)[0]["s"]["q"] == "right"


def test_export_replaces_only_what_it_wrote_and_nobody_edited(descente, master, tmp_path):
    path = write_notebook(tmp_path / "n.ipynb", "md:# One")
    (out := tmp_path / "site").mkdir()
    (out / "index.html").write_text("mine")
    assert "index.html is not this command's" in descente("export", path, "--out", out, check=False).stderr
    assert [file.read_text() for file in out.iterdir()] == ["mine"]
    (out / "index.html").unlink()
    for title in "One", "Two":
        descente("export", write_notebook(path, f"md:# {title}"), "--out", out)
        assert title in (out / "index.html").read_text()
    (out / "n.html").write_text("edited")
    assert descente("export", path, "--out", out, check=False).returncode == 1
    before = master.read_bytes()
    assert descente("export", master, "--to", "notebook", "--out", master.parent, check=False).returncode == 1
    assert (out / "n.html").read_text() == "edited" and master.read_bytes() == before
