// A PDF is printed from a temporary folder, so a link to another file would lead nowhere.
for (const link of document.querySelectorAll("a[href]")) {
  if (link.protocol === "file:" && !link.getAttribute("href").startsWith("#")) link.replaceWith(...link.childNodes);
}

document.documentElement.style.setProperty("--running-title", `"${CSS.escape(document.title)}"`);

// Paper does not scroll: a formula or a table that is wider than its 47 em shrinks.
addEventListener("beforeprint", () => {
  const room = 47 * parseFloat(getComputedStyle(document.body).fontSize);
  for (const block of document.querySelectorAll("mjx-container[display], table")) {
    if (block.scrollWidth > room) block.style.zoom = room / block.scrollWidth;
  }
});
