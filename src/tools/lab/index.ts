/**
 * The lab: a ring that a class can watch and break. `probe/` lives in each node that was started for it, `hub/` joins
 * the probes into one picture, `page/` shows that picture, and `common/` is what they share. `live/` puts the hub among
 * real processes, and `simulated/` on the simulator, which `offline/` packs into one file. This file is `anel lab`: it
 * starts or joins the nodes, serves the page, and runs until it is interrupted.
 */

import { EXIT } from '../../hosting/process/failure.js';
import { whenAborted, withInterrupts } from '../../hosting/process/interrupts.js';
import { print, warn } from '../../hosting/process/messages.js';
import { loadTable } from '../../hosting/table-config.js';
import { announce } from '../../hosting/web.js';
import type { NamedAddress } from '../../node/config/index.js';
import { newKey } from '../../ui/web/server/guards.js';
import type { PageServer } from '../../ui/web/server/index.js';
import type { Texts } from '../../ui/words/voice.js';
import { labKey } from './common/key.js';
import { LiveLab } from './live/index.js';
import { LabNodes } from './live/nodes.js';
import type { Refusal } from './live/probe-connection.js';
import { serveLab } from './live/server.js';
import { type LabTableOptions, labTable } from './live/table.js';

/** After this long, the lab says which nodes it has not found. */
const MISSING_AFTER_MS = 5000;

const REFUSALS: Readonly<Record<Refusal, Texts>> = {
  wrongKey: {
    en: 'has another key. Give ANEL_LAB_KEY the same value here and there.',
    pt: 'tem outra chave. Dê a ANEL_LAB_KEY o mesmo valor aqui e lá.',
  },
  busy: { en: 'has another lab attached. Stop that one first.', pt: 'já tem outro laboratório. Encerre aquele antes.' },
  otherSeat: {
    en: "is not what answers at its address and port. Give the lab the nodes' own config.",
    pt: 'não é quem responde no endereço e na porta dele. Dê ao laboratório a configuração dos nós.',
  },
};

export interface LabOptions extends LabTableOptions {
  /** Flags of `anel node`, for the nodes that the lab starts. */
  handed: string[];
  attach?: boolean | undefined;
  host?: string | undefined;
  port?: number | undefined;
  share?: string | undefined;
}

/** Returns the exit status. */
export function runLab(options: LabOptions): Promise<number> {
  return withInterrupts(async ({ signal }) => {
    const key = options.attach ? labKey() : newKey();
    const table = options.attach ? undefined : await labTable(options);
    const seats = table?.seats ?? loadTable(options).players;
    const unheard = new Set<NamedAddress>(seats);
    const ownNodes = table && new LabNodes(table, options.handed, key, unheard);
    const lab = new LiveLab({
      seats,
      key,
      ownNodes,
      joined: (seat) => unheard.delete(seat),
      refused(seat, why) {
        if (options.attach) unheard.delete(seat);
        warn({ en: `${seat.name}'s node ${REFUSALS[why].en}`, pt: `O nó de ${seat.name} ${REFUSALS[why].pt}` });
      },
    });
    const servers: PageServer[] = [];
    let closed: Promise<unknown> | undefined;
    const closePages = (): void => {
      closed ??= Promise.all(servers.map((server) => server.close()));
    };
    const reminder = options.attach ? setTimeout(() => warnOfMissing(unheard), MISSING_AFTER_MS) : undefined;
    try {
      const { host, port = 0, share } = options;
      const own = await serveLab(lab, { host, port, mayControl: true });
      servers.push(own);
      const shared = share && (await serveLab(lab, { host: share, port: port && port + 1, mayControl: false }));
      if (shared) servers.push(shared);
      print({ en: `The lab: ${own.link()}`, pt: `O laboratório: ${own.link()}` });
      if (shared)
        announce({ en: 'For the class', pt: 'Para a turma' }, shared, {
          en: 'the ring, and has no controls',
          pt: 'o anel, sem os controles',
        });
      const ports = seats.map((seat) => `${seat.name} ${seat.port}`).join(', ');
      print({
        en: `UDP ports: ${ports}. Ctrl-C ends the lab.`,
        pt: `Portas UDP: ${ports}. Ctrl-C encerra o laboratório.`,
      });
      // Ctrl-C reaches the nodes too, and their leaving is no part of the lesson.
      whenAborted(signal, closePages);
      if (ownNodes) return await ownNodes.run(signal, () => lab.hub.gameEnded());
      await new Promise<void>((resolve) => whenAborted(signal, resolve));
      return EXIT.ok;
    } finally {
      clearTimeout(reminder);
      lab.close();
      closePages();
      await closed;
    }
  });
}

function warnOfMissing(missing: ReadonlySet<NamedAddress>): void {
  for (const { name, addr, port } of missing) {
    warn({
      en: `${name}'s node does not answer at ${addr}, TCP port ${port}. Still trying; it must run with --lab.`,
      pt: `O nó de ${name} não responde em ${addr}, porta TCP ${port}. Continuo tentando; ele precisa rodar com --lab.`,
    });
  }
}
