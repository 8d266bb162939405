// Cuts a slide that holds too much into several, since nothing may shrink. A figure gets a slide to itself.
function cutIntoSlides(sheet) {
  const ROOM = 660;
  const FIGURE = ".descente-playground, .descente-player, .descente-figure";
  const DIVISIBLE = `:is(div, ul, ol, blockquote, table, tbody, pre, code):not(.whole, ${FIGURE})`;
  const box = (element) => element.getBoundingClientRect();
  const neighbour = (way) => (block) => {
    do block = block[way];
    while (block && box(block).height === 0);
    return block;
  };
  const [previous, next] = [neighbour("previousElementSibling"), neighbour("nextElementSibling")];

  // A cut is the block that will open the next slide. There is none at either end of the sheet.
  const after = (block) => (block === sheet ? null : (next(block) ?? after(block.parentNode)));
  function before(block) {
    if (block === sheet) return null;
    const above = previous(block);
    if (!above) return before(block.parentNode);
    return above.matches("h1, h2, h3, h4, thead") ? before(above) : block;
  }

  const bottom = box(sheet).top + parseFloat(getComputedStyle(sheet).paddingTop) + ROOM;
  function overflowIn(parent) {
    const block = [...parent.children].find((child) => box(child).height > 0 && box(child).bottom > bottom + 1);
    if (!block) return null;
    const kept = box(block).height <= ROOM && before(block);
    return kept || (block.matches(DIVISIBLE) && overflowIn(block)) || before(block) || after(block);
  }

  // Not even a heading shares a figure's slide.
  const opening = (block) => (block === sheet ? null : previous(block) ? block : opening(block.parentNode));
  const figure = [...sheet.querySelectorAll(FIGURE)].find((found) => !found.closest(".whole"));
  const cuts = [figure && (opening(figure) ?? after(figure)), overflowIn(sheet)].filter(Boolean);
  const cut = cuts.sort((a, b) => box(a).top - box(b).top)[0];
  if (!cut) return;

  const [head, list] = [cut.parentNode.closest("table")?.tHead, cut.parentNode.closest("ol")];
  const start = list && list.start + [...list.children].findIndex((item) => item.contains(cut));
  const range = new Range();
  range.selectNodeContents(sheet);
  range.setStartBefore(cut);
  const [section, rest] = [sheet.parentNode.cloneNode(), sheet.cloneNode()];
  section.appendChild(rest).append(range.extractContents());
  if (head) rest.querySelector("table").prepend(head.cloneNode(true));
  if (list) rest.querySelector("ol").start = start;
  sheet.parentNode.after(section);
  cutIntoSlides(rest);
}
