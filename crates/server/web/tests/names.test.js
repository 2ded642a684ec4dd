import assert from "node:assert/strict";
import { test } from "node:test";
import { nicknameFor } from "../src/nickname.js";

test("a real name becomes a nickname that keeps part of its surname", () => {
  const nicknames = {
    " Ana  Maria ": "AnaMaria",
    "Seán O’Brien-Smith": "SeánOBrienSmith",
    "Jose\u0301 😀": "José",
    "Maria del Carmen García Fernández": "MariaGarcíaFernández",
    "Maximiliane Featherstonehaugh": "MaximilianFeathersto",
    "Jo Wolfeschlegelsteinhausen": "JoWolfeschlegelstein",
    "محمد علي": "محمد\u200Cعلي",
    "山田　太郎": "山田太郎",
    "!?": "",
  };
  for (const [name, nickname] of Object.entries(nicknames))
    assert.equal(nicknameFor(name), nickname);
});
