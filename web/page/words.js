// The page's own words. The type checker notices a word that one language lacks.
import { state } from "./state.js";
import { ENGLISH } from "./words/en.js";
import { CHINESE } from "./words/zh.js";

/** @typedef {keyof typeof ENGLISH} Word */

/** @param {Word} word @param {Record<string, string | number>} values One for each `{name}`. @returns {string} */
export const say = (word, values = {}) =>
  (state.language === "zh" ? CHINESE : ENGLISH)[word].replaceAll(/\{(\w+)\}/g, (_, name) => String(values[name]));
