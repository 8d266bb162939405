// Keeps for the controls inside `element` the keys that they use, and leaves the rest to JupyterLab or to the slides.
function takeOwnKeys(element) {
  const uses = (control, { key, shiftKey, ctrlKey, metaKey, altKey }) => {
    const isMove = /^(Arrow|Home|End)/.test(key);
    if (control.matches(":read-write")) {
      // AltGr, which types ^ and [ on a French keyboard, may come as Ctrl and Alt.
      if ((ctrlKey || metaKey) && !altKey) return isMove || /^([acvxyz]|Backspace|Delete)$/i.test(key);
      return key === "Enter" ? !shiftKey : !/^(Page|Escape|Tab|F\d)/.test(key);
    }
    if (ctrlKey || metaKey || altKey) return false;
    if (control.matches("select")) return isMove || key.length === 1 || (key === "Enter" && !shiftKey);
    if (control.matches("[type=range]")) return isMove;
    return (isMove && control.matches("[type=radio]")) || (!shiftKey && [" ", "Enter"].includes(key));
  };

  element.tabIndex = -1;
  element.addEventListener("keydown", (event) => {
    const control = event.target.closest("input, textarea, select, button, summary");
    if (!control) return;
    if (uses(control, event)) return event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey || /^(Tab|Shift|AltGraph|CapsLock|Insert)$/.test(event.key)) return;
    // The control steps aside for this key: reveal.js ignores a key typed in an input, and PageDown would move a slider.
    element.focus({ preventScroll: true });
    control.disabled = true;
    setTimeout(() => {
      control.disabled = false;
      // A reader who pages is leaving, and the page scrolls only once the control has lost the focus.
      if (document.activeElement === element && !event.key.startsWith("Page")) control.focus({ preventScroll: true });
    });
  });
}
