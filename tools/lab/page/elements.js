// Text from a log only ever becomes a text node, here.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} term
 * @param {string} text
 */
function definition(term, text) {
  return [element("dt", {}, term), element("dd", {}, text)];
}

/**
 * @param {HTMLElement[]} headings
 * @param {HTMLElement[][]} rows
 */
function table(headings, rows) {
  const body = element("tbody");
  for (const cells of rows) body.append(element("tr", {}, ...cells));
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element("div", {className: "scroll"}, element("table", {}, head, body));
}

/**
 * @param {number} value
 * @param {number} digits
 */
function significant(value, digits = 3) {
  return String(Number(value.toPrecision(digits)));
}

/** @param {number | null} ms */
function formatTime(ms) {
  if (ms === null) return "-";
  return ms < 1000 ? `${significant(ms)} ms` : `${significant(ms / 1000)} s`;
}
