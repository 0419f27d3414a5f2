// The dialog with the page of a game: a review, or the reasons for a solution.
import { byId } from "../../../src/report/page/table.js";
import { dialog } from "./navigation.js";
import { element, write } from "./prose.js";
import { search } from "./searching.js";

/**
 * It opens at once and waits there, so that a slow answer never opens over something else.
 * @param {import("./app.js").App} app
 * @param {"review" | "explanation"} question
 * @param {import("./engine.js").Setup} setup
 */
export async function showPage(app, question, setup) {
  byId("reader-title").textContent = app.words[question];
  write("reader-page", []);
  app.navigation.openDialog("reader");
  const answer = await search(app, "reader-page", question, setup);
  if (answer === null) write("reader-page", [app.words.stopped]);
  if (!answer) return;
  // A new frame leaves no trace in the browser's history.
  const frame = element("iframe", { title: app.words[question], srcdoc: answer.page });
  frame.addEventListener("load", () => {
    frame.contentWindow?.addEventListener("keydown", ({ key }) => key === "Escape" && dialog("reader").close());
    frame.focus();
  });
  byId("reader-page").replaceChildren(frame);
}
