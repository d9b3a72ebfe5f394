/** From how a node ended to the exit status, and what to tell its user. */

import { joined, type Texts } from '../../core/language.js';
import type { Ending } from '../local-nodes.js';
import { EXIT } from '../process/failure.js';

export interface Conclusion {
  status: number;
  why?: Texts;
  /** The same command would come back to the seat. */
  resumes?: true;
}

export const ABANDONED = {
  en: 'The last game was given up, since too few of its nodes answered. It does not count.',
  pt: 'O último jogo foi abandonado, pois poucos nós respondiam. Ele não conta.',
};

const FORKED = {
  en: "Too few nodes share this node's history of the game. The same command resumes it only with a majority that does; --new, on every node, starts another.",
  pt: 'Poucos nós têm a mesma história do jogo que este. O mesmo comando só o retoma com uma maioria que a tenha; --new, em todos os nós, começa outro.',
};

export function stopped(name: string): Conclusion {
  const why = {
    en: `${name}'s node was stopped. The same command resumes the seat.`,
    pt: `O nó de ${name} foi parado. O mesmo comando retoma o lugar.`,
  };
  return { status: EXIT.failed, why, resumes: true };
}

export function conclude({ kind, seatKept, forked, differences }: Ending, name: string): Conclusion {
  switch (kind) {
    case 'over':
    case 'out':
      return { status: EXIT.ok };
    case 'withdrawn': {
      const why = {
        en: `No ring could be told that ${name} left. The same command resumes the seat, unless the others go on for the grace period and forfeit it; --new starts another game.`,
        pt: `Não havia anel para avisar que ${name} saiu. O mesmo comando retoma o lugar, a não ser que os outros sigam e o prazo para voltar acabe; --new começa outro jogo.`,
      };
      return seatKept ? { status: EXIT.ok, why, resumes: true } : { status: EXIT.ok };
    }
    case 'stopped':
      return stopped(name);
    case 'abandoned': {
      const why = {
        en: 'Too few nodes answer to go on. The same command, on enough of them, resumes the game; --new starts another.',
        pt: 'Poucos nós respondem, e não dá para seguir. O mesmo comando, na maioria deles, retoma o jogo; --new começa outro.',
      };
      return { status: EXIT.abandoned, why: forked ? FORKED : why, resumes: true };
    }
    case 'cheating': {
      const why = {
        en: 'The game was stopped because someone cheated. "anel verify" checks its journal.',
        pt: 'O jogo foi interrompido porque alguém trapaceou. "anel verify" confere o diário.',
      };
      return { status: EXIT.cheating, why };
    }
    case 'disagreement': {
      const { en, pt } = joined([...differences.values()], '\n  ');
      const why = {
        en: `The nodes disagree on the settings:\n  ${en}\nGive every node the same config file, and the same --game, --rule and --dealing.`,
        pt: `Os nós discordam da configuração:\n  ${pt}\nDê a todos o mesmo arquivo e os mesmos --game, --rule e --dealing.`,
      };
      return { status: EXIT.usage, why };
    }
  }
}
