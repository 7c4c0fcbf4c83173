// The panel of the selected session.
/** @import {Live} from "../ui/live.js" */
import { element, find } from "../ui/dom.js";
import { detailOf, phaseOf, projectOf, sourceOf, titleOf, write } from "./describe.js";
import { words } from "./words.js";

const panel = find("#detail"), avatar = panel.getElementsByTagName("buddy-avatar")[0];
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const fields = /** @type {const} */ (["project", "directory", "source", "parent", "since", "session"]).map((name) => {
  const value = element("dd", {});
  return { name, value, line: find("dl", panel).appendChild(element("div", {}, element("dt", {}, words[name]), value)) };
});

/** @param {Live} live */
export function drawDetail(live) {
  const view = live.views.get(live.selected ?? "");
  panel.hidden = !view;
  if (!view) return;
  const { row } = view, parent = live.views.get(row.parent)?.row;
  live.paint(avatar, row.id);
  write(find("h2", panel), titleOf(row));
  write(find("p", panel), live.status === "live" ? [phaseOf(view), detailOf(view)].filter(Boolean).join(" · ") : words.unknown);
  find(".lead", panel).hidden = !live.cards?.some(({ session }) => session === row.id);
  const facts = {
    project: projectOf(row), directory: row.cwd, source: sourceOf(row), parent: parent ? titleOf(parent) : row.parent,
    since: clock.format(row.since), session: row.id,
  };
  for (const { name, value, line } of fields) {
    write(value, facts[name]);
    line.hidden = !facts[name];
  }
}
