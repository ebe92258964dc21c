/** The server's side of `POST /v1/vault/sync`, with small pages. */

interface Held {
  id: string;
  revision: number;
  sealed: string;
}

const RECORDS_AN_ANSWER = 3;

export class FakeVault {
  /** In the order of their last writes. */
  records: (Held & { sequence: number })[] = [];

  sync({ after, writes }: { after: number; writes: Held[] }) {
    for (const write of writes) {
      const held = this.records.find(({ id }) => id === write.id);
      if (write.revision !== (held?.revision ?? 0) + 1) continue;
      const written = { ...write, sequence: this.#sequence + 1 };
      this.records = [...this.records.filter((record) => record !== held), written];
    }
    const changed = this.records.filter(({ sequence }) => sequence > after);
    const records = changed.slice(0, RECORDS_AN_ANSWER);
    const sequence = records.at(-1)?.sequence ?? this.#sequence;
    return { records, sequence, more: changed.length > records.length };
  }

  get #sequence(): number {
    return this.records.at(-1)?.sequence ?? 0;
  }
}
