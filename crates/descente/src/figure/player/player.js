// Brings one player to life. It shows frames that were computed in Rust, and does no maths.
// It uses no id and keeps no global state, so that any number of players can share a page.
(async () => {
  const root = document.currentScript?.closest(".descente-player");
  if (!root || root.querySelector(".descente-controls")) return;

  const packed = Uint8Array.from(atob(root.querySelector("[data-film]").dataset.film), (c) => c.charCodeAt(0));
  const film = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  if (root.querySelector(".descente-controls")) return;

  const add = (parent, tag, properties = {}) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const live = add(root, "div", { className: "descente-live" });
  let canvas = add(live, "div");
  const controls = add(live, "div", { className: "descente-controls" });
  const readouts = add(live, "dl", { className: "descente-readouts" });
  const caption = add(live, "p", { className: "descente-caption" });
  const status = add(live, "p", { className: "descente-status", role: "status" });
  takeOwnKeys(controls);

  const buttons = film.mode === "sliders" ? null : add(controls, "div", { className: "descente-buttons" });
  const sliders = film.controls.map(({ name, labels }, order) => {
    const row = add(controls, "label");
    add(row, "span", { textContent: name });
    const input = add(row, "input", { type: "range", min: 0, max: labels.length - 1, ariaLabel: name });
    input.value = film.opening[order];
    input.addEventListener("input", pause);
    const output = add(row, "output", { ariaLive: "off" });
    output.style.minWidth = `${Math.max(...labels.map((label) => label.length))}ch`;
    return { input, output, labels };
  });

  let version, groups;
  let ticket = 0;

  // Takes the widest drawing that has room, or else the narrowest.
  function fit() {
    const fitting = film.versions.find(({ leastWidth }) => leastWidth <= root.clientWidth) ?? film.versions.at(-1);
    if (fitting === version) return;
    [version, groups] = [fitting, []];
    canvas.outerHTML = version.canvas;
    canvas = live.firstElementChild;
    live.style.maxWidth = `${canvas.getAttribute("width")}px`;
    show();
  }

  function show() {
    let index = 0;
    for (const { input, output, labels } of sliders) {
      index = index * labels.length + input.valueAsNumber;
      output.textContent = input.ariaValueText = labels[input.valueAsNumber];
    }
    const [frame, parts] = [film.frames[index], version.frames[index]];
    for (let layer = 0; layer < Math.max(groups.length, parts.length); layer++) {
      groups[layer] ??= { node: canvas.appendChild(document.createElementNS(canvas.namespaceURI, "g")) };
      const group = groups[layer];
      group.node.ariaHidden ??= "true";
      if (group.part !== parts[layer]) {
        group.part = parts[layer];
        group.node.innerHTML = version.parts[group.part] ?? "";
      }
    }
    readouts.replaceChildren();
    for (const [name, value] of frame.readouts) {
      const pair = add(readouts, "div");
      add(pair, "dt", { textContent: name });
      add(pair, "dd", { textContent: value });
    }
    caption.textContent = frame.caption;
    const values = [...sliders.map(({ input }) => [input.ariaLabel, input.ariaValueText]), ...frame.readouts];
    const said = values.map(([name, value]) => `${name} ${value}. `).join("") + frame.caption;
    canvas.ariaLabel = frame.outline + said;
    // While it plays, a screen reader could not keep up.
    if (!ticket) status.textContent = said;
  }

  const time = sliders[0].input;
  const last = film.frames.length - 1;
  let playButton = null;

  function goTo(frame) {
    if (time.valueAsNumber === Math.min(frame, last)) return;
    time.value = frame;
    show();
  }

  function pause() {
    cancelAnimationFrame(ticket);
    ticket = 0;
    if (playButton) playButton.textContent = film.words.play;
    show();
  }

  // Nothing plays until asked. With reduced motion, playing shows one state a second.
  function play() {
    if (time.valueAsNumber === last) goTo(0);
    const [first, began] = [time.valueAsNumber, performance.now()];
    const reduced = matchMedia("(prefers-reduced-motion: reduce)");
    const tick = () => {
      const elapsed = (performance.now() - began) / 1000;
      goTo(first + Math.floor(((reduced.matches ? Math.floor(elapsed) : elapsed) / film.seconds) * last));
      if (time.valueAsNumber === last || !root.isConnected) pause();
      else ticket = requestAnimationFrame(tick);
    };
    playButton.textContent = film.words.pause;
    ticket = requestAnimationFrame(tick);
  }

  if (buttons) {
    const button = (word, onclick) => add(buttons, "button", { type: "button", textContent: film.words[word], onclick });
    const jump = (target) => () => {
      time.value = target();
      pause();
    };
    if (film.mode === "stepper") {
      button("one", jump(() => time.valueAsNumber + 1));
      button("ten", jump(() => time.valueAsNumber + 10));
    }
    playButton = button("play", () => (ticket ? pause() : play()));
    button("reset", jump(() => 0));
  }
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);
  root.classList.add("descente-alive");
})();
