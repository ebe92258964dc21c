import { element } from "./elements";

/** The file's address lasts as long as the page, since a "Save as" prompt may read it late. */
export function downloadText(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: fileName }).click();
}
