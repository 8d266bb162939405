// What is wrong with an element as it is rendered, for test_screens.py.
(root, leastType) => {
  const faults = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const [parent, words] = [node.parentElement, node.data.replaceAll("\u200b", "").trim()];
    if (!words || !parent.checkVisibility() || parent.closest("mjx-assistive-mml, .descente-status, desc")) continue;
    const scale = parent.getScreenCTM?.().a ?? root.getBoundingClientRect().width / root.offsetWidth;
    const size = parseFloat(getComputedStyle(parent).fontSize) * scale;
    if (size < leastType - 0.01) faults.push(`${size} px: ${words}`);
    if (parent.closest("svg") && words.endsWith("…")) faults.push(`cut short: ${words}`);
    for (const found of node.data.matchAll(/[−-]?\d+(\s\d{3}|[.,]\d+|e-?\d+)*(\s?×\s?10[⁻⁰¹²³⁴-⁹]+|\s%)?/g)) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      const lines = new Set([...range.getClientRects()].filter(({ width }) => width).map(({ top }) => top));
      if (lines.size > 1) faults.push(`wrapped: ${found[0]}`);
    }
  }

  for (const image of root.querySelectorAll(".descente-figure img")) {
    if (!image.checkVisibility()) continue;
    const bytes = Uint8Array.from(atob(image.currentSrc.split(",")[1]), (c) => c.charCodeAt(0));
    const svg = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml").documentElement;
    for (const text of svg.querySelectorAll("text")) {
      const size = (text.getAttribute("font-size") * image.getBoundingClientRect().width) / svg.viewBox.baseVal.width;
      if (size < leastType - 0.01) faults.push(`${size} px: ${text.textContent}`);
      if (text.textContent.trim().endsWith("…")) faults.push(`cut short: ${text.textContent}`);
    }
  }

  for (const element of [root, ...root.querySelectorAll("*")]) {
    const { overflowX, backgroundAttachment } = getComputedStyle(element);
    const isCut = element.scrollWidth > element.clientWidth + 1 && (overflowX !== "visible" || element === root);
    if (!isCut || element.closest("mjx-math, mjx-assistive-mml, .descente-status, svg, input")) continue;
    if (!backgroundAttachment.includes("local")) faults.push(`cut with no sign: ${element.textContent.slice(0, 60)}`);
  }
  return faults;
}
