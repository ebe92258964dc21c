/** Which parts of a page have changed since it was last scanned. */

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

/** The sets are weak, because a hidden tab may go unscanned for days. */
export class Changes {
  /** Nodes that changed, and all their ancestors. */
  readonly touched = new WeakSet<Node>();
  /** Nodes below which nothing is known any more: they are new, or may be styled differently. */
  readonly renewed = new WeakSet<Node>();
  isTotal = false;

  touch(changed: Node): void {
    let node: Node | null = changed;
    for (; node && !this.touched.has(node); node = node.parentNode) this.touched.add(node);
  }

  renew(node: Node): void {
    this.renewed.add(node);
    this.touch(node);
    if (node === document.documentElement || /^(?:STYLE|LINK)$/.test(node.nodeName)) {
      this.isTotal = true;
    }
  }
}

export class ChangeWatcher {
  readonly #onChange: () => void;
  readonly #observer = new MutationObserver((records) => this.#note(records));
  #watching: AbortController | undefined;
  #changes = new Changes();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The changes since the last call. Starts watching if need be, and then all is new. */
  take(): Changes {
    if (!this.#watching) this.#start();
    const changes = this.#changes;
    this.#changes = new Changes();
    return changes;
  }

  stop(): void {
    this.#observer.disconnect();
    this.#watching?.abort();
    this.#watching = undefined;
  }

  #start(): void {
    this.#watching = new AbortController();
    this.#changes.isTotal = true;
    this.#observer.observe(document, EVERYTHING);

    // Style can show and hide text with no mutation at all.
    const options = { signal: this.#watching.signal };
    const restyle = (node: EventTarget | null) => {
      if (node instanceof Element) this.#changes.renew(node);
      this.#onChange();
    };
    addEventListener("load", () => restyle(document.documentElement), options);
    addEventListener("resize", () => restyle(document.documentElement), options);
    addEventListener(
      "transitionend",
      ({ propertyName, target }) =>
        /^(?:visibility|display)$/.test(propertyName) && restyle(target),
      options,
    );
  }

  #note(records: readonly MutationRecord[]): void {
    for (const { type, target, addedNodes, removedNodes } of records) {
      if (type === "attributes") this.#changes.renew(target);
      else this.#changes.touch(target);
      for (const node of addedNodes) this.#changes.renew(node);
      for (const node of removedNodes) this.#changes.renew(node);
    }
    this.#onChange();
  }
}
