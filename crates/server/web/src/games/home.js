import { h } from "../dom.js";
import { button, heading, primary } from "../parts.js";
import { frame } from "../screens/frame.js";
import { nameForm } from "../screens/join.js";
import { goTo, helloFor } from "../session.js";
import { listedGames } from "./lobby.js";
import { playTicTacToe } from "./tictactoe.js";

/** Whichever button is pressed, a nickname that has been typed counts. */
function typedHello() {
  const input = document.getElementById("field-nickname");
  const typed = input instanceof HTMLInputElement ? input.value.trim() : "";
  return typed ? helloFor(typed) : undefined;
}

/** @returns {import("../../types.js").Screen} */
export function homeScreen() {
  const classes = listedGames(".home").filter(({ kind }) => kind === "class");
  const joins = classes.map(({ name }) =>
    primary(["Join the class ", h("bdi", name)], () => goTo("join", name, { hello: typedHello() })),
  );
  const body = frame(
    "column middle home",
    heading("Games for everyone in the room"),
    joins.length > 0 && h("div.stack", joins),
    (joins.length > 0 ? button : primary)("Play tic-tac-toe", () =>
      playTicTacToe(null, typedHello()),
    ),
    h("section.card", h("h2", "Classes, Guess 2/3 and chat"), nameForm("Enter")),
    h("a.button.quiet", { href: "/host" }, "Teaching? Host a class"),
  );
  return { key: "home", title: "Parlor", body };
}
