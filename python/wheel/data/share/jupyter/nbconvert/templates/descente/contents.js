// Lists the page's sections.
(() => {
  const contents = document.querySelector(".contents");
  const headings = [...document.querySelectorAll("main .prose :is(h2, h3)[id]")].filter((heading) => !heading.closest("details"));
  if (!contents || headings.length < 2) return;
  for (const heading of headings) {
    const link = Object.assign(document.createElement("a"), { href: `#${encodeURIComponent(heading.id)}`, innerHTML: heading.innerHTML });
    link.querySelectorAll("a").forEach((inner) => inner.replaceWith(...inner.childNodes));
    const item = Object.assign(document.createElement("li"), { className: heading.localName });
    contents.querySelector("ol").appendChild(item).append(link);
  }
  // Beside the text where there is room, and else folded above it.
  const wide = matchMedia("(min-width: 1280px)");
  (wide.onchange = () => (contents.querySelector("details").open = wide.matches))();
  contents.hidden = false;
})();
