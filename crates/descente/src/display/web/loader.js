(() => {
  const lab = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  if (window.descente) window.descente.wake?.();
  else if (lab.baseUrl) {
    window.descente = {};
    document.head.append(Object.assign(document.createElement("script"), { src: `${lab.baseUrl}descente/web.js` }));
  }
})();
