"""Mistakes are explained and corrected wherever Cargo puts its artifacts."""

import json

import pytest
from support import Kernel
from test_mistakes import corrected

UNSTABLE = {"RUSTC_BOOTSTRAP": "1"}
NEW_LAYOUT = UNSTABLE | {"CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT": "true"}
ENVIRONMENTS = {
    "old layout": UNSTABLE | {"CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT": "false"},
    "new layout": NEW_LAYOUT,
    "new layout, metadata outside rlibs": NEW_LAYOUT | {"CARGO_UNSTABLE_NO_EMBED_METADATA": "true"},
}


def write_crate(directory, code, manifest=""):
    (directory / "src").mkdir(parents=True)
    (directory / "src/lib.rs").write_text(code)
    package = f'[package]\nname = "{directory.name}"\nversion = "0.0.0"\nedition = "2024"\n'
    (directory / "Cargo.toml").write_text(package + manifest)
    return json.dumps(str(directory))


def run_correction(kernel, cell):
    reply = kernel.run(cell)
    correction = corrected(cell, reply)
    assert correction is not None, reply.text
    return kernel.ok(correction).text


@pytest.mark.parametrize("environment", ENVIRONMENTS.values(), ids=ENVIRONMENTS)
def test_a_mistake_is_corrected_with_the_helper_crate_and_with_added_dependencies(binary, tmp_path, environment):
    # `inner` is built twice: for the cells, and for the macro.
    inner = write_crate(tmp_path / "inner", "pub fn halve(x: f64) -> f64 { x / 2.0 }")
    uses_inner = f"[dependencies]\ninner = {{ path = {inner} }}\n"
    outer = write_crate(tmp_path / "outer", "pub use inner::halve;", uses_inner)
    macro = "use proc_macro::TokenStream;\n#[proc_macro] pub fn same(code: TokenStream) -> TokenStream { code }"
    macros = write_crate(tmp_path / "macros", macro, "[lib]\nproc-macro = true\n" + uses_inner)
    with Kernel(binary, tmp_path, environment) as kernel:
        kernel.ok("let bowl = Curve::new(|θ| θ * θ);")
        assert run_correction(kernel, "Curve::new(|θ| 3 * θ).slope(1)") == "3.0"
        kernel.ok(f":dep outer = {{ path = {outer} }}\n:dep macros = {{ path = {macros} }}")
        assert run_correction(kernel, "outer::halve(3) + macros::same!(1.0)") == "2.5"
        kernel.ok(f":dep inner = {{ path = {inner} }}")
        assert run_correction(kernel, "inner::halve(5)") == "2.5"
        assert kernel.run(f":dep missing = {{ path = {json.dumps(str(tmp_path / 'missing'))} }}").status == "error"
        assert run_correction(kernel, "bowl.slpoe(2)") == "4.0"
