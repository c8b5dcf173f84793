// The page's words, in English and Chinese.
import { all } from "./dom.js";

/** @type {Record<string, [string, string]>} */
const WORDS = {
  motto: ["Who wins, with which move, and why?", "谁会赢？怎么走？为什么？"],
  share: ["Copy link", "复制链接"],
  copied: ["Copied", "已复制"],
  language: ["中文", "English"],
  theme: ["Theme", "明暗"],
  rules: ["Rules", "规则"],
  catalogue: ["Pick a game", "选择游戏"],
  table: ["Table", "打表"],
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  home: ["Reset", "复位"],
  tableHelp: [
    "Table of values. Arrow keys pick a cell; + and - zoom; drag to pan.",
    "数值表。方向键选格，+ 和 - 缩放，拖动平移。",
  ],
  point: ["Point at a cell to see its options.", "指向一格，查看它的后继。"],
  noTable: [
    "A position on lists or strings has no table. Try Solve or Play.",
    "含列表或字符串的局面无法打表，请试试求解或对弈。",
  ],
  lostKey: ["the mover loses", "先手必败"],
  valueKey: ["greater values", "数值越大越深"],
  optionKey: ["an option", "后继"],
  bestKey: ["a winning move", "必胜走法"],
  pattern: ["Pattern", "规律"],
  solve: ["Solve", "求解"],
  check: ["Check", "验证"],
  code: ["Code", "代码"],
  play: ["Play", "对弈"],
  position: ["Position, such as 3 5 + 4 7", "局面，例如 3 5 + 4 7"],
  claim: ["Claim, such as grundy == n % 4", "命题，例如 grundy == n % 4"],
  when: ["Only when", "前提"],
  sums: ["sums of several parts", "多个子游戏之和"],
  working: ["Working…", "计算中…"],
  losing: ["Losing positions", "必败态"],
  grundy: ["Grundy value", "SG 值"],
  scores: ["Scores", "得分"],
  opening: ["The opening", "开局"],
  none: ["No pattern was found.", "没有找到规律。"],
  score: ["Score", "分差"],
  total: ["First player's points", "先手得分"],
  length: ["Length of the game", "对局步数"],
  winning: ["Winning moves", "必胜走法数"],
  counts: ["count moves", "统计步数"],
  shown: ["What the table shows", "表中显示"],
  values: ["Values", "数值"],
  computed: ["computed", "已算出"],
  proved: ["proved", "已证明"],
  conjectured: ["conjectured", "猜想"],
  checked: ["positions checked", "个局面已检验"],
  refuted: ["refuted", "已否定"],
  "holds-so-far": ["holds so far", "暂未发现反例"],
  wins_first: ["The first player wins.", "先手必胜。"],
  wins_second: ["The second player wins.", "后手必胜。"],
  wins_draw: ["It is a draw.", "平局。"],
  second: ["move second", "我后手"],
  newGame: ["New game", "开始"],
  next: ["Next position", "下一局面"],
  move: ["Move", "走棋"],
  hint: ["Hint", "提示"],
  undo: ["Undo", "悔棋"],
  yourMove: ["Your move.", "轮到你了。"],
  played: ["The computer played", "电脑走了"],
  noWin: ["No move wins against best play.", "对方走对的话，没有必胜走法。"],
  end_first: ["You win.", "你赢了。"],
  end_second: ["The computer wins.", "电脑赢了。"],
  end_draw: ["It is a draw.", "平局。"],
};

/** @returns {boolean} */
export const isChinese = () => (localStorage.getItem("language") ?? navigator.language).startsWith("zh");

/** @param {string} key @returns {string} */
export const say = (key) => WORDS[key]?.[Number(isChinese())] ?? key;

/** @returns {void} */
export function translatePage() {
  document.documentElement.lang = isChinese() ? "zh" : "en";
  for (const element of all("[data-say]")) element.textContent = say(element.dataset.say ?? "");
  for (const element of all("[data-label]")) {
    element.title = element.ariaLabel = say(element.dataset.label ?? "");
    if (element instanceof HTMLInputElement) element.placeholder = element.title;
  }
}
