// Runs the WebAssembly module in a worker, so that no request can freeze the page.
const REQUEST_TIMEOUT = 5000;
const STARTUP_TIMEOUT = 60000;
const REQUEST_ERRORS = {
  fr: "Ce calcul n’a pas abouti : essayez une formule plus simple, ou moins de pas.",
  en: "That calculation did not finish: try a simpler formula, or fewer steps.",
};
const STARTUP_ERRORS = {
  fr: "Cette page ne peut pas lancer ses calculs ici. Ouvrez-la dans un navigateur à jour ou, si elle est sur un site, enregistrez-la et ouvrez le fichier. Détail technique : ",
  en: "This page cannot start its calculations here. Open it in an up-to-date browser or, if it is on a website, save it and open the file. Technical detail: ",
};

// The worker's whole source. Its first message is the module in base 64, and the others are requests.
// It answers each with `{ reply }` or `{ error }`: a rejection in an async handler never reaches `worker.onerror`.
function serveRequests() {
  let crate;

  async function instantiate(base64) {
    const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
    // On `file://`, WebKit does not let a blob worker read a Blob.
    const wasm = new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));
    // What plotters imports from the browser is never called.
    const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
    crate = (await WebAssembly.instantiate(await wasm.arrayBuffer(), imports)).instance.exports;
  }

  function getBuffer(length) {
    // This call may grow the memory, which detaches its earlier `buffer`.
    const offset = crate.message(length);
    return new Uint8Array(crate.memory.buffer, offset, length);
  }

  function callCrate(request) {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    getBuffer(bytes.length).set(bytes);
    return JSON.parse(new TextDecoder().decode(getBuffer(crate.reply())));
  }

  onmessage = async ({ data }) => {
    try {
      postMessage({ reply: crate ? callCrate(data) : await instantiate(data) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
}

let worker = null;
let queue = Promise.resolve();

function sendMessage(message, timeout) {
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(reject, timeout, `no reply from the worker after ${timeout} ms`);
    worker.onmessage = ({ data }) => ("error" in data ? reject(data.error) : resolve(data.reply));
    worker.onerror = (event) => {
      event.preventDefault();
      // A worker that a Content Security Policy blocks gives an event with no message.
      reject(event.message ?? "the blob: worker was blocked");
    };
    worker.postMessage(message);
  }).finally(() => clearTimeout(timer));
}

async function sendRequest(request) {
  let isStarting = !worker;
  try {
    if (isStarting) {
      worker = new Worker(URL.createObjectURL(new Blob([`(${serveRequests})()`], { type: "text/javascript" })));
      await sendMessage(MODULE, STARTUP_TIMEOUT);
      isStarting = false;
    }
    return await sendMessage(request, REQUEST_TIMEOUT);
  } catch (error) {
    worker?.terminate();
    worker = null;
    const fault = isStarting ? STARTUP_ERRORS[request.language] + error : REQUEST_ERRORS[request.language];
    return { fault, isStartupError: isStarting };
  }
}

// The crate's reply to a request, or `{ fault, isStartupError }`. One is served at a time.
const ask = (request) => (queue = queue.then(() => sendRequest(request)));

window.descente = { ask, takeOwnKeys };
document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
