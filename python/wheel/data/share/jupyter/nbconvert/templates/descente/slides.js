// Starts the deck, once its formulas and pictures have the size that they will keep.
addEventListener("load", async () => {
  const deck = document.querySelector(".reveal");
  const sheets = () => deck.querySelectorAll(".sheet");
  // Fonts start loading only when something is laid out in them.
  deck.getBoundingClientRect();
  await document.fonts.ready;
  sheets().forEach(cutIntoSlides);

  // What a prediction is about, and all that follows it, is the next step of the slide that asks.
  for (const sheet of sheets()) {
    const outcome = sheet.querySelector(":scope > :not(.outcome) + .outcome");
    for (let block = outcome; block; block = block.nextElementSibling) {
      block.classList.add("fragment");
      block.dataset.fragmentIndex = 0;
    }
  }

  // Controls are made late, so each is marked when it is touched.
  const preventSwipe = ({ target }) => target.closest(".descente-controls")?.setAttribute("data-prevent-swipe", "");
  deck.addEventListener("pointerdown", preventSwipe, { capture: true });
  // A slider that is left behind must not keep the arrow keys.
  Reveal.on("slidechanged", () => document.activeElement.blur());
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
  });
});
