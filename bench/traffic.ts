/** Datagrams sent, and games finished when many are lost. */
import { setTimeout } from 'node:timers/promises';
import { total, withTables } from './tables.js';

export async function cards(): Promise<void> {
  for (const dealing of ['fair', 'dealer'] as const) {
    let [sent, played] = [0, 0];
    for (let game = 0; game < 5; game++) {
      const snapshots = await withTables({ game: 'fodinha-classic', dealing, paceMs: 0 }, (tables) => tables.until());
      sent += total(snapshots, 'sent');
      played += Math.max(...snapshots.map(({ nodes }) => nodes[0].times.play.length));
    }
    console.log(`datagrams a card over five "${dealing}" games: ${(sent / played).toFixed(2)} (${sent} for ${played})`);
  }
}

export async function idle(): Promise<void> {
  const seconds = 10;
  const sent = await withTables({ game: 'fodinha', dealing: 'fair', paceMs: null }, async (tables) => {
    await tables.until(({ hand }) => hand === 1);
    await setTimeout(1000);
    const before = total(await tables.snapshot(), 'sent');
    await setTimeout(seconds * 1000);
    return total(await tables.snapshot(), 'sent') - before;
  });
  console.log(`an idle ring of four: ${(sent / seconds).toFixed(1)} datagrams a second`);
}

export async function loss(): Promise<void> {
  for (const loss of [0.05, 0.2]) {
    const plan = { game: 'fodinha-classic', dealing: 'dealer', tables: 20, paceMs: 0, loss } as const;
    const snapshots = await withTables(plan, (tables) => tables.until());
    const agreed = snapshots[0].nodes.filter((_, table) => {
      const digests = snapshots.flatMap(({ nodes }) => nodes[table].digest ?? []);
      return digests.length >= 2 && new Set(digests).size === 1;
    });
    console.log(`${loss * 100}% loss: ${agreed.length} of 20 games end with equal digests`);
  }
}
