import type { StartNode } from '../../../hosting/local-nodes.js';
import { LOOPBACK } from '../../../hosting/ports.js';
import { UsageError } from '../../../hosting/process/failure.js';
import { literalEndpoint } from '../../../node/system/addresses.js';
import { labKey } from '../common/key.js';
import { TOKEN_FAULTS } from '../common/scene.js';
import { startProbedNode } from './index.js';
import type { Strike } from './token-gate.js';

interface StarterOptions {
  lab?: string | undefined;
  tokenFault?: string[] | undefined;
  bot?: unknown;
  pace?: number | undefined;
}

/** What starts a node for `--lab` and `--token-fault`. */
export function probedStarter(flags: StarterOptions): StartNode {
  const strikes = (flags.tokenFault ?? []).map(parseStrike);
  const listening = flags.lab === undefined ? undefined : guarded(flags.lab || LOOPBACK);
  return (options) => {
    const { seat, bind, addresses } = options;
    const port = bind?.port ?? addresses.find(({ id }) => id === seat)?.port ?? 0;
    return startProbedNode(options, {
      strikes,
      bot: flags.bot !== undefined,
      paceMs: flags.pace ?? 0,
      controlPort: listening && { ...listening, seat, port },
    });
  };
}

function guarded(host: string): { host: string; key: string } {
  const endpoint = literalEndpoint(host, 0);
  if (!endpoint) {
    throw new UsageError(
      `--lab takes an IP address of this machine, such as 0.0.0.0, not ${JSON.stringify(host.slice(0, 60))}.`,
    );
  }
  const key = labKey();
  if (key !== '' || endpoint.loopback) return { host, key };
  throw new UsageError(
    `With --lab ${host}, anyone on the network could pause or kill this node. ` +
      'Set ANEL_LAB_KEY to the same secret here and for "anel lab --attach".',
  );
}

function parseStrike(text: string): Strike {
  const [, name, digits] = /^(\w+)@([1-9]\d{0,8})$/.exec(text) ?? [];
  const fault = TOKEN_FAULTS.find((known) => known === name);
  if (fault) return { fault, nth: Number(digits) };
  throw new UsageError(
    `--token-fault must be KIND@N, such as drop@20, not ${JSON.stringify(text.slice(0, 60))}. ` +
      `The kinds are ${TOKEN_FAULTS.join(', ')}.`,
  );
}
