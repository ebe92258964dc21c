/** English and Japanese group digits alike. */
export function figure(count: number): string {
  return count.toLocaleString("en");
}

/** For English nouns with a regular plural. */
export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}
