import { h } from "../dom.js";
import { heading, primary } from "../parts.js";
import { frame } from "../screens/frame.js";
import { nameForm } from "../screens/join.js";
import { playTicTacToe } from "./tictactoe.js";

/** @returns {import("../../types.js").Screen} */
export function homeScreen() {
  const body = frame(
    "column middle home",
    heading("Games for everyone in the room"),
    primary("Play tic-tac-toe", () => playTicTacToe(null)),
    h("section.card", h("h2", "Classes, Guess 2/3 and chat"), nameForm("Enter")),
    h("a.button.quiet", { href: "/host" }, "Teaching? Host a class"),
  );
  return { key: "home", title: "Parlor", body };
}
