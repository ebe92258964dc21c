/** Two made-up articles. The verdicts are those of `kidoku compare`, and a Python test keeps them so. */

import type { Verdict } from "../protocol";
import { strings } from "../strings";
import { element } from "../ui/elements";
import { shadedText } from "../ui/shading";
import articles from "./articles.json";

export const FIRST = articles[strings.language].first;
export const SECOND = articles[strings.language].second as {
  readonly title: string;
  readonly sentences: readonly { readonly text: string; readonly verdict: Verdict }[];
};

const SPACE = strings.language === "ja" ? "" : " ";

export function firstText(): HTMLElement {
  return element("p", { className: "prose" }, FIRST.sentences.join(SPACE));
}

export function secondText(): HTMLElement {
  const spans = SECOND.sentences.flatMap(({ text, verdict }) => [shadedText(text, verdict), SPACE]);
  return element("p", { className: "prose" }, ...spans);
}
