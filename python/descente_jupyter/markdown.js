// JupyterLab's steps from Markdown to typeset HTML. They run when a page is exported, not in the page.
const { AssistiveMmlHandler, CHTML, HTMLHandler, Marked, SafeHandler, TeX, mathjax } = libraries;
const { MathJaxMhchemFontExtension, MathJaxTexFont, TEX_PACKAGES, liteAdaptor, removeMath, replaceMath } = libraries;

const marked = new Marked({
  walkTokens(token) {
    // An escaped dollar stays escaped, or MathJax would take two prices for a formula.
    if (token.type === "escape" && token.text === "$") token.text = token.raw;
  },
});

function toHtml(markdown) {
  const { text, math } = removeMath(markdown);
  return replaceMath(marked.parse(text), math);
}

class Font extends MathJaxTexFont {
  // The faces are in maths.css.
  static addFontURLs() {}
}
Font.addExtension(MathJaxMhchemFontExtension);

const adaptor = liteAdaptor();
mathjax.handlers.register(AssistiveMmlHandler(SafeHandler(new HTMLHandler(adaptor))));

// All the cells make one document, so that they share macros and labels.
async function typeset(json, isStrict) {
  const cells = JSON.parse(json);
  const page = mathjax.document(cells.map((html) => `<div>${html}</div>`).join(""), {
    InputJax: new TeX({
      packages: TEX_PACKAGES.filter((name) => !isStrict || name !== "noundefined"),
      inlineMath: [["$", "$"], ["\\(", "\\)"]],
    }),
    OutputJax: new CHTML({ fontData: new Font() }),
  });
  await page.renderPromise();
  const results = adaptor.childNodes(adaptor.body(page.document)).map((cell) => adaptor.innerHTML(cell));
  return JSON.stringify([results, adaptor.cssText(page.outputJax.styleSheet(page))]);
}
