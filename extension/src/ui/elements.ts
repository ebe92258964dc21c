/** Building the extension's own pages. Strings become text nodes, and are never parsed as markup. */

import { strings } from "../strings";

type Tags = HTMLElementTagNameMap;
export type Child = Node | string | false | undefined;

export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): Tags[Tag] {
  const built = Object.assign(document.createElement(tag), properties);
  fill(built, ...children);
  return built;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(label: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

export function checkbox(label: string, properties: Partial<HTMLInputElement>) {
  const input = element("input", { type: "checkbox", ...properties });
  return {
    input,
    row: element("label", { className: "choice" }, input, element("span", {}, label)),
  };
}

export function hint(...children: Child[]): HTMLParagraphElement {
  return element("p", { className: "hint" }, ...children);
}

export function masthead(...extras: Child[]): HTMLElement {
  const logo = element("img", { src: "/icons/logo.svg", alt: "" });
  return element("header", {}, logo, element("h1", {}, strings.name), ...extras);
}
