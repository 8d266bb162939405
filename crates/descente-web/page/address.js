// Keeps each playground's fields in the page's address. JupyterLab's address is its own.
function addressOf(root) {
  if (document.getElementById("jupyter-config-data")) return { fields: null, keep() {} };
  const rank = [...document.querySelectorAll(".descente-playground")].indexOf(root);
  const prefix = rank ? `${rank + 1}.` : "";
  const own = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith(prefix));
  const fields = Object.fromEntries(own.map(([name, text]) => [name.slice(prefix.length), text]));
  let timer = 0;

  function write(fields) {
    const address = new URL(location);
    for (const [name, text] of Object.entries(fields)) {
      if (text) address.searchParams.set(prefix + name, text);
      else address.searchParams.delete(prefix + name);
    }
    history.replaceState(history.state, "", address);
  }

  return {
    fields: "cost" in fields ? fields : null,
    // Browsers refuse to rewrite an address at every frame.
    keep(fields) {
      clearTimeout(timer);
      timer = setTimeout(write, 200, fields);
    },
  };
}
