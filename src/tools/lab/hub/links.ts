import type { LinkScene } from '../common/scene.js';

type Setting = Omit<LinkScene, 'ends'>;

const SOUND: Setting = { loss: 0, delayMs: 0, cut: false };

/** The faults that the lab has put on links. A link joins two nodes, both ways. */
export class Links {
  #faulty: LinkScene[] = [];

  get all(): readonly LinkScene[] {
    return this.#faulty;
  }

  between(a: number, b: number): Setting {
    return this.#faulty.find(({ ends }) => ends.includes(a) && ends.includes(b)) ?? SOUND;
  }

  set(a: number, b: number, change: Partial<Setting>): void {
    const old = this.between(a, b);
    const link: LinkScene = { ...old, ...change, ends: [a, b] };
    this.#faulty = [...this.#faulty.filter((other) => other !== old), link].filter(
      ({ loss, delayMs, cut }) => loss > 0 || delayMs > 0 || cut,
    );
  }

  mendCuts(): void {
    for (const { ends } of this.#faulty) this.set(...ends, { cut: false });
  }

  heal(): void {
    this.#faulty = [];
  }

  from(seat: number): (Setting & { to: number })[] {
    return this.#faulty
      .filter(({ ends }) => ends.includes(seat))
      .map(({ ends: [a, b], ...setting }) => ({ ...setting, to: a === seat ? b : a }));
  }
}
