// Passes what is typed in a check's field to the crate, and shows its reply.
(() => {
  const { scope, home } = document.body.dataset;
  const forms = [...document.querySelectorAll("form.descente-question")];

  // From a folder, Firefox gives each file a storage of its own: the index is sent a copy.
  const index = location.protocol === "file:" && home && forms.length ? document.createElement("iframe") : null;
  const tell = (id) => index?.contentWindow?.postMessage({ scope, id, answer: answers.get(scope, id) }, "*");
  if (index) {
    Object.assign(index, { hidden: true, src: home, onload: () => forms.forEach((form) => tell(form.dataset.id)) });
    document.body.append(index);
  }

  for (const form of forms) {
    const [id, field, reply] = [form.dataset.id, form.querySelector("textarea"), form.querySelector(".descente-reply")];
    const blank = reply.innerHTML;
    descente.takeOwnKeys(form);

    function keep(state) {
      answers.set(scope, id, { text: field.value, state, time: Date.now() });
      tell(id);
    }

    async function judge() {
      const [text, check, language] = [field.value, JSON.parse(form.dataset.check), document.documentElement.lang];
      const { html, state, fault, isStartupError } = await descente.ask({ ask: "answer", check, text, language });
      if (text !== field.value) return;
      const unfolded = reply.querySelectorAll("details[open]").length;
      if (fault) reply.textContent = fault;
      else reply.innerHTML = text.trim() ? html : blank;
      if (state !== "right") [...reply.querySelectorAll("details")].slice(0, unfolded).forEach((hint) => (hint.open = true));
      reply.classList.remove("outdated");
      // An answer that could not be judged keeps its stored state.
      if (!isStartupError) keep(state);
    }

    function restore() {
      const kept = answers.get(scope, id);
      if (!kept) return;
      field.value = kept.text;
      if (kept.state) judge();
    }

    form.addEventListener("submit", (event) => (event.preventDefault(), judge()));
    field.addEventListener("input", () => (reply.classList.add("outdated"), keep()));
    // In an answer of several lines, Enter starts the next.
    field.addEventListener("keydown", (event) => {
      const sends = field.rows === 1 || event.shiftKey || event.ctrlKey || event.metaKey;
      if (event.key !== "Enter" || event.isComposing || !sends) return;
      event.preventDefault();
      form.requestSubmit();
    });
    // The same check may be open in another tab.
    addEventListener("storage", () => !document.hasFocus() && answers.get(scope, id)?.text !== field.value && restore());
    restore();
  }
})();
