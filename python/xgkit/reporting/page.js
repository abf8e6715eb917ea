"use strict";

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function sortKey(cell) {
  return "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent;
}

// Numbers start from the largest and text from A, unless they already stand that way.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const entries = Array.from(body.rows, (row) => ({
    row,
    key: sortKey(row.cells[heading.cellIndex]),
  }));
  const filled = entries.filter(({ key }) => key !== "");
  const empty = entries.filter(({ key }) => key === "");
  const numeric = filled.every(({ key }) => typeof key === "number");
  const compare = numeric ? (a, b) => a.key - b.key : (a, b) => collator.compare(a.key, b.key);

  const before = { ascending: 1, descending: -1 }[heading.getAttribute("aria-sort")];
  let way = before ? -before : numeric ? -1 : 1;
  if (!before && filled.every((entry, at) => !at || way * compare(filled[at - 1], entry) <= 0)) {
    way = -way;
  }
  filled.sort((a, b) => way * compare(a, b));
  for (const { row } of [...filled, ...empty]) body.append(row);
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
}

document.addEventListener("click", (event) => {
  const heading = event.target.closest("thead th");
  if (heading) sortBy(heading);

  // In a notebook's frame, following a link would load the notebook itself.
  const link = event.target.closest("nav a");
  if (link && window !== window.top) {
    event.preventDefault();
    document.querySelector(link.getAttribute("href")).scrollIntoView();
  }
});

window.addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
});
