// Brings playgrounds to life. It passes fields and gestures to the crate, and shows what comes back.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const awake = new WeakSet();

async function play(root) {
  const language = root.lang;
  const { html, fault } = await ask({ ask: "controls", language });
  root.querySelector(".descente-live-game, .descente-startup-error")?.remove();
  if (fault) {
    const notice = { className: "descente-startup-error", role: "alert", textContent: fault };
    return root.append(Object.assign(document.createElement("p"), notice));
  }
  const live = Object.assign(document.createElement("div"), { className: "descente-live-game", innerHTML: html });
  const [stage, picture, handle, reading, verdict] = ["stage", "picture", "handle", "read", "verdict"].map((name) =>
    live.querySelector(`.descente-${name}`),
  );
  live.classList.add("tex2jax_ignore", "mathjax_ignore");
  live.dataset.preventSwipe = "";
  takeOwnKeys(live);

  const inputs = Object.fromEntries([...live.querySelectorAll("[name]")].map((input) => [input.name, input]));
  const fields = () => Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value]));
  const address = addressOf(root);
  const opening = { rule: "plain", ...(address.fields ?? JSON.parse(root.dataset.fields)) };
  for (const [name, input] of Object.entries(inputs)) input.value = opening[name] ?? "";

  let [gestures, width] = [[], 0];
  let [isBusy, isStale, isTouched] = [false, false, false];

  // While the crate works, only the latest place of a slider or of the start is kept.
  async function update(gesture) {
    if (gesture && gesture[0] !== "nudge" && gestures.at(-1)?.[0] === gesture[0]) gestures.pop();
    if (gesture) gestures.push(gesture);
    isStale = true;
    if (isBusy) return;
    for (isBusy = true; isStale; ) {
      const room = (name) => parseFloat(getComputedStyle(live).getPropertyValue(`--descente-${name}`));
      width = stage.clientWidth;
      const sizes = { width: width || undefined, height: room("height"), type: room("type") };
      const request = { ask: "game", language, fields: fields(), gestures, ...sizes };
      [gestures, isStale] = [[], false];
      show(await ask(request));
    }
    isBusy = false;
    if (isTouched) address.keep(fields());
  }

  function show(reply) {
    for (const [name, text] of Object.entries(reply.changed ?? {})) inputs[name].value = text;
    for (const [name, { value, notch, unused }] of Object.entries(reply.fields ?? {})) {
      const [input, slider] = [inputs[name], live.querySelector(`[data-slides="${name}"]`)];
      input.closest(".descente-field").hidden = unused;
      input.placeholder = value;
      if (input.matches("textarea:not(:focus)") && !unused) input.value ||= value;
      if (slider) slider.ariaValueText = value;
      if (slider && !isStale && notch !== null) slider.value = notch;
    }
    live.classList.toggle("descente-faulty", "fault" in reply);
    reading.textContent = reply.reading ?? "";
    verdict.textContent = reply.fault ?? reply.verdict;
    if (!reply.svg) return;
    picture.innerHTML = reply.svg;
    const [left, top, width, height] = reply.frame;
    // On a curve, a finger that goes up or down still scrolls the page.
    Object.assign(handle.style, { left, top, width, height, touchAction: reply.variables === 1 ? "pan-y" : "none" });
  }

  function act(gesture) {
    isTouched = true;
    update(gesture);
  }

  function drag({ clientX, clientY }) {
    const frame = handle.getBoundingClientRect();
    act(["drag", (clientX - frame.left) / frame.width, (clientY - frame.top) / frame.height]);
  }

  live.addEventListener("input", ({ target }) => {
    if (target.dataset.slides) act(["slide", target.dataset.slides, target.valueAsNumber]);
    else act(target.name === "cost" ? ["retype"] : null);
  });
  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    if (event.pointerType !== "touch") drag(event);
  });
  for (const kind of ["pointermove", "pointerup"]) {
    handle.addEventListener(kind, (event) => handle.hasPointerCapture(event.pointerId) && drag(event));
  }
  handle.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    act(["nudge", ...ARROWS[event.key]]);
  });

  root.append(live);
  await update();
  root.classList.add("descente-playing");
  new ResizeObserver(() => stage.clientWidth && stage.clientWidth !== width && update()).observe(stage);
  if (address.fields && !location.hash) root.scrollIntoView({ block: "nearest" });
}

window.descente.wake = () => {
  for (const root of document.querySelectorAll(".descente-playground")) {
    if (!awake.has(root)) play(root);
    awake.add(root);
  }
};
window.descente.wake();
