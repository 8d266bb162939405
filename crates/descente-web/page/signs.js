// The buttons that type θ, η and the like into the field before them.
const signAt = (event) => event.target.closest?.(".descente-signs button");

// The field keeps its caret, and a phone its keyboard.
document.addEventListener("mousedown", (event) => signAt(event) && event.preventDefault());

document.addEventListener("click", (event) => {
  const sign = signAt(event);
  if (!sign) return;
  const field = sign.closest("form, .descente-live-game").querySelector("textarea, input");
  field.setRangeText(sign.textContent, field.selectionStart, field.selectionEnd, "end");
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
