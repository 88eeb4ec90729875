"use strict";
const wordsOfLink = new Map();
for (const word of document.querySelectorAll("[data-links]")) {
  for (const link of word.dataset.links.split(" ")) {
    if (!wordsOfLink.has(link)) wordsOfLink.set(link, []);
    wordsOfLink.get(link).push(word);
  }
}
let lit = [];
document.addEventListener("pointerover", (event) => {
  for (const word of lit) word.classList.remove("lit");
  const links = event.target.closest("[data-links]")?.dataset.links.split(" ") ?? [];
  lit = links.flatMap((link) => wordsOfLink.get(link));
  for (const word of lit) word.classList.add("lit");
});
