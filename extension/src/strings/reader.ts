import { counted, figure } from "./counts";

const en = {
  title: "Only what’s new",
  fold: "Fold exact copies",
  next: "Next new",
  previous: "Previous new",
  position: (at: number, count: number) => `${figure(at)} of ${figure(count)}`,
  nothingNew: "Nothing here is new.",
  folded: (pieces: string, site: string, others: number) =>
    `${pieces} read on ${site}${others > 0 ? ` and ${counted(others, "other site")}` : ""}`,
  where: "Where you read this",
  readOn: "Read on",
  changedFrom: "Differs in a figure or negation from",
  gone: "That tab has been closed. Open the page again, then choose “Only what’s new”.",
  notReady: "That page has not been checked yet. Look at its tab for a moment, then try again.",
  empty: "That page has no text to show.",
};

const ja: typeof en = {
  title: "未読だけ表示",
  fold: "同じ文を折りたたむ",
  next: "次の未読",
  previous: "前の未読",
  position: (at, count) => `${figure(at)} / ${figure(count)}`,
  nothingNew: "未読の箇所はありません。",
  folded: (pieces, site, others) =>
    `${site} ${others > 0 ? `ほか ${figure(others)} サイト` : ""}で読んだ ${pieces}`,
  where: "この箇所を読んだ場所",
  readOn: "読んだページ：",
  changedFrom: "数値や否定が異なる文を読んだページ：",
  gone: "元のタブは閉じられています。ページを開き直して「未読だけ表示」を選んでください。",
  notReady: "ページの照合がまだ済んでいません。元のタブを一度表示してから、再試行してください。",
  empty: "このページには表示できる本文がありません。",
};

export const reader = { en, ja };
