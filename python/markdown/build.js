// `npm run build` writes descente_jupyter/vendor. Run it when JupyterLab's version changes.
import { build } from "esbuild";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const vendor = "../descente_jupyter/vendor";
const options = { bundle: true, minify: true, metafile: true, legalComments: "none" };
const bundles = await Promise.all([
  build({
    ...options,
    entryPoints: ["libraries.js"],
    outfile: `${vendor}/libraries.js`,
    globalName: "libraries",
    alias: { "#default-font": "@mathjax/mathjax-tex-font/mjs" },
    inject: ["browser.js"],
  }),
  build({
    ...options,
    entryPoints: ["@jupyterlab/mathjax-extension/style/base.css"],
    outfile: `${vendor}/maths.css`,
    alias: { "~@mathjax": "@mathjax" },
    loader: { ".woff2": "dataurl" },
  }),
]);

const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const folders = new Set(inputs.flatMap((input) => input.match(/^node_modules\/(.*node_modules\/)?(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...folders].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`));
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  const kept = [`${folder}/${file}`, `licences/${name.split("/")[0]}.txt`].find(existsSync);
  return `## ${name} ${version} (${license})\n\n${kept ? readFileSync(kept, "utf8").trim() : ""}\n`;
});
writeFileSync(`${vendor}/LICENSES.md`, ["# The npm packages in this folder, unchanged\n", ...notices].join("\n"));
