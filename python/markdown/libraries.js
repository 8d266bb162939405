// What JupyterLab shows Markdown with, in the versions that it uses.
export { TEX_PACKAGES } from "@jupyterlab/mathjax-extension/lib/tex.js";
export { removeMath, replaceMath } from "@jupyterlab/rendermime/lib/latex.js";
export { MathJaxMhchemFontExtension } from "@mathjax/mathjax-mhchem-font-extension/mjs/chtml.js";
export { MathJaxTexFont } from "@mathjax/mathjax-tex-font/mjs/chtml.js";
export { AssistiveMmlHandler } from "@mathjax/src/mjs/a11y/assistive-mml.js";
export { liteAdaptor } from "@mathjax/src/mjs/adaptors/liteAdaptor.js";
export { HTMLHandler } from "@mathjax/src/mjs/handlers/html/HTMLHandler.js";
export { TeX } from "@mathjax/src/mjs/input/tex.js";
export { mathjax } from "@mathjax/src/mjs/mathjax.js";
export { CHTML } from "@mathjax/src/mjs/output/chtml.js";
export { SafeHandler } from "@mathjax/src/mjs/ui/safe/SafeHandler.js";
export { Marked } from "marked";
