// Filters the matrix and opens its rows. The filters live in the address, so a view can be shared,
// and the overview's links need no code of their own. Nothing here turns text into markup.
"use strict";

const form = document.getElementById("filters");
const matrix = document.getElementById("matrix");
const expandAll = document.getElementById("expand");
const fields = [...form.querySelectorAll("[name]")];
const checks = [...matrix.querySelectorAll("thead .check")].map((heading) => heading.dataset.check);
const ops = [...matrix.querySelectorAll("tbody")].map((body) => ({
  ...body.dataset,
  body,
  cells: body.querySelectorAll(".check"),
  // Scripts and traits are left out, since nearly all of them have the same words.
  text: [...body.querySelectorAll("th, .family, .details p:not(.traits), .message")]
    .map((part) => part.textContent)
    .join("\n")
    .toLowerCase(),
}));
let listed = ops;

// With a check chosen, the status asked for is that check's and not the whole op's.
function hasStatus(op, { status, check }) {
  if (!check) return !status || op.status === status;
  return op.cells[checks.indexOf(check)].querySelector(`.${status || "mark"}`) !== null;
}

function matches(op, wanted) {
  return (
    ["op", "family", "kernel"].every((key) => !wanted[key] || op[key] === wanted[key]) &&
    ["change", "cause"].every((key) => !wanted[key] || op[key].split("\n").includes(wanted[key])) &&
    hasStatus(op, wanted) &&
    op.text.includes(wanted.search)
  );
}

// The name itself comes first, then its overloads, other names that hold the text, and messages.
function distance(op, search) {
  const name = op.op.toLowerCase();
  const bare = name.replace(/^.*::/, "");
  const closeness = [
    name === search || bare === search,
    bare.startsWith(`${search}.`),
    bare.startsWith(search),
    name.includes(search),
    true,
  ];
  return search ? closeness.indexOf(true) : 0;
}

function list(shown) {
  const isShown = new Set(shown);
  for (const op of ops) op.body.hidden = !isShown.has(op);
  // Moving rows is slow, and most filters need none moved.
  if (listed.filter((op) => isShown.has(op)).every((op, place) => op === shown[place])) return;
  listed = [...listed.filter((op) => !isShown.has(op)), ...shown];
  matrix.querySelector("table").append(...shown.map((op) => op.body));
}

function setOpen(body, open) {
  const details = body.querySelector(".details");
  if (!details) return;
  details.hidden = !open;
  body.querySelector("[aria-expanded]").setAttribute("aria-expanded", open);
}

function applyFilters() {
  const chosen = fields.filter((field) => field.value).map((field) => [field.name, field.value]);
  const wanted = Object.fromEntries(chosen);
  wanted.search = (wanted.search ?? "").trim().toLowerCase();
  const shown = ops.filter((op) => matches(op, wanted));
  shown.sort((a, b) => distance(a, wanted.search) - distance(b, wanted.search));
  list(shown);
  if (shown.length === 1) setOpen(shown[0].body, true);
  document.getElementById("shown").value =
    `${shown.length.toLocaleString("en")} of ${ops.length.toLocaleString("en")} ops`;
  document.getElementById("nothing").hidden = shown.length > 0;
  // A button that is really disabled would lose the focus.
  document.getElementById("clear").ariaDisabled = chosen.length === 0;
  // Rows that vanish must not leave the reader below the end of the table.
  if (matrix.getBoundingClientRect().top < 0) matrix.scrollIntoView();
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  return shown;
}

function follow(address) {
  const wanted = new URLSearchParams(address.slice(1));
  for (const field of fields) {
    field.value = wanted.get(field.name) ?? "";
    if (field.selectedIndex === -1) field.value = "";
  }
  const [first] = applyFilters();
  if (wanted.size === 0) return;
  matrix.scrollIntoView();
  const focused = first?.body.querySelector("th button, th[tabindex]") ?? form.elements.search;
  focused.focus({ preventScroll: true });
}

async function copy(button) {
  const text = button.closest(".snippet").querySelector("pre");
  // Where the browser withholds the clipboard, the text is at least selected.
  getSelection().selectAllChildren(text);
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  form.elements.op.value = "";
  applyFilters();
});
document.getElementById("clear").addEventListener("click", () => follow("#"));
expandAll.addEventListener("click", () => {
  const open = expandAll.classList.toggle("open");
  expandAll.textContent = open ? "Collapse all" : "Expand all";
  for (const op of ops) setOpen(op.body, open && !op.body.hidden);
});
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  const row = target.closest("tbody > tr:first-child");
  const selecting = !getSelection().isCollapsed && row?.contains(getSelection().anchorNode);
  if (target.matches(".copy")) copy(target);
  else if (link?.hash === location.hash) follow(location.hash);
  else if (row && !selecting) setOpen(row.parentElement, row.nextElementSibling?.hidden);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === form.elements.search) return;
  event.preventDefault();
  form.elements.search.focus();
});
addEventListener("hashchange", () => follow(location.hash));
// The table's heading sticks below the filters, whose height depends on how they wrap.
new ResizeObserver(() => matrix.style.setProperty("--filters", `${form.offsetHeight}px`)).observe(form);
follow(location.hash);
