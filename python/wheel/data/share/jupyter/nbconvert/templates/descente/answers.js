// The student's answers: kept in the browser, counted, and downloaded as a notebook that `descente check` marks.
const answers = (() => {
  const unsaved = new Map();
  const key = (scope, id) => `descente/${scope}/${id}`;

  function get(scope, id) {
    try {
      return unsaved.get(key(scope, id)) ?? JSON.parse(localStorage.getItem(key(scope, id)));
    } catch {
      return null;
    }
  }

  function set(scope, id, answer) {
    try {
      localStorage.setItem(key(scope, id), JSON.stringify(answer));
    } catch {
      unsaved.set(key(scope, id), answer);
      for (const warning of document.querySelectorAll(".unsaved")) warning.hidden = false;
    }
    count();
  }

  function count() {
    for (const gauge of document.querySelectorAll(".tally")) {
      const [scope, ids] = [gauge.dataset.scope, JSON.parse(gauge.dataset.ids)];
      const done = ids.filter((id) => ["right", "awaiting"].includes(get(scope, id)?.state)).length;
      gauge.querySelector("progress").value = gauge.querySelector("b").textContent = done;
    }
  }

  function download(form) {
    const { scope, ids, file, language } = form.dataset;
    const quoted = (text) => JSON.stringify(text.replace(/\p{Surrogate}/gu, "\ufffd").replace(/[\0-\x08\x0b-\x1f]/g, " "));
    const call = (id) => `check(${quoted(id)}).answer(${quoted(get(scope, id)?.text || "…")})`;
    const code = [`use descente::prelude::*;\nlanguage("${language}")`, ...JSON.parse(ids).map(call)];
    const cells = code.map((source) => ({ cell_type: "code", execution_count: null, metadata: {}, outputs: [], source }));
    const kernelspec = { name: "descente", display_name: "Descente", language: "rust" };
    const notebook = JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: { kernelspec }, cells }, null, 1);
    const href = URL.createObjectURL(new Blob([notebook], { type: "application/x-ipynb+json" }));
    const name = [form.elements.student.value.trim(), file].filter(Boolean).join(" - ");
    Object.assign(document.createElement("a"), { href, download: `${name}.ipynb` }).click();
  }

  for (const form of document.querySelectorAll(".hand-in")) {
    form.addEventListener("submit", (event) => (event.preventDefault(), download(form)));
  }
  for (const change of ["pageshow", "storage"]) addEventListener(change, count);
  return { get, set };
})();
