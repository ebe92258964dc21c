/** Line drawings on a grid of 24. They take the colour of the text around them. */

const SVG = "http://www.w3.org/2000/svg";

const PATHS = {
  pause: "M9 5v14M15 5v14",
  history: "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18M12 7v5l3 2",
  options:
    "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4a2 2 0 1 0 0-4M9 15a2 2 0 1 0 0 4a2 2 0 1 0 0-4",
  remove: "M7 7l10 10M17 7L7 17",
};

export function icon(name: keyof typeof PATHS): SVGElement {
  const drawing = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", PATHS[name]);
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.ariaHidden = "true";
  drawing.append(path);
  return drawing;
}
