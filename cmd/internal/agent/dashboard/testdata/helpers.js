// What the tests ask of a page. It runs before the page's own scripts.
window.problems = [];
addEventListener("error", (e) => window.problems.push(e.message));
addEventListener("unhandledrejection", (e) => window.problems.push(String(e.reason)));
addEventListener("securitypolicyviolation", (e) => window.problems.push(e.violatedDirective));

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const row = (id) => all(".session").find((item) => item.dataset.session === id);
const root = (avatar) => avatar?.shadowRoot?.getElementById("root");

Object.assign(window, {
  $, all, row,
  face: (id) => row(id)?.querySelector("buddy-avatar"),
  lines: () => all("#sessions li").map((item) => "-".repeat(item.ariaLevel ?? 0) + item.querySelector("h2, .title").textContent).join(" "),
  nameOf: (avatar) => root(avatar)?.ariaLabel,
  ink: (avatar) => root(avatar) && "#" + getComputedStyle(root(avatar)).color.match(/\d+/g)
    .map((n) => Number(n).toString(16).padStart(2, "0")).join(""),
  palette: (selector) => $(".buddy-palette")?.shadowRoot.querySelector(selector),
  shown: (selector) => $(selector).checkVisibility(),
});
