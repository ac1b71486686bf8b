"use strict";
const search = document.getElementById("search");
const projector = document.getElementById("projector");
document.getElementById("tools").hidden = false;

// Letters that have no accent to strip, but that people type without their stroke.
const PLAIN = { "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe", "ς": "σ" };
const folded = (text) =>
  text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/./gu, (c) => PLAIN[c] ?? c);

const sections = [...document.querySelectorAll("section")].map((section) => ({
  section,
  rows: [...section.querySelectorAll("tbody tr")].map((row) => ({
    row,
    names: [...row.querySelectorAll(".name")].map((cell) => [cell, folded(cell.textContent)]),
  })),
}));

search.addEventListener("input", () => {
  const words = folded(search.value).split(/[\s,]+/).filter(Boolean);
  const searching = words.length > 0;
  for (const { section, rows } of sections) {
    for (const { row, names } of rows) {
      const found = names.map(([cell, name]) =>
        cell.classList.toggle("found", searching && words.every((word) => name.includes(word))));
      row.hidden = searching && !found.includes(true);
    }
    section.hidden = searching && rows.every(({ row }) => row.hidden);
  }
  document.getElementById("nobody").hidden =
    !searching || sections.some(({ section }) => !section.hidden);
});

// On a projector nobody can scroll, so the page moves on by itself and then starts again.
const SECONDS_A_SCREEN = 8;
let turning;
projector.addEventListener("click", () => {
  const on = document.documentElement.classList.toggle("projector");
  projector.setAttribute("aria-pressed", on);
  search.value = "";
  search.dispatchEvent(new Event("input"));
  clearInterval(turning);
  if (on) {
    turning = setInterval(() => {
      const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
      scrollTo({ top: atEnd ? 0 : scrollY + 0.85 * innerHeight, behavior: "smooth" });
    }, SECONDS_A_SCREEN * 1000);
  }
});
