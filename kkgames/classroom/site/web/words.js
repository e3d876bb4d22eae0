// What `kkgames.words.say` is to Python. The build writes catalogue.js.

import { CATALOGUE } from "./catalogue.js";

export function say(template, values = {}) {
  return (CATALOGUE[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
