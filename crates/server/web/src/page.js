// What the build wrote into this page's HTML.

/** @type {import("../types.js").PageData} */
export const page = JSON.parse(document.getElementById("page")?.textContent ?? "");
