export type EnvidoCall = 'envido' | 'real envido' | 'falta envido';
export type FlorCall = 'flor' | 'contraflor' | 'contraflor al resto';
export type BetCall = EnvidoCall | FlorCall;

/** The calls that ask for a hand worth 2, 3 and 4. */
export const TRUCO_CALLS = ['truco', 'retruco', 'vale 4'] as const;
export type TrucoCall = (typeof TRUCO_CALLS)[number];

/** All that a seat can say, apart from a number. */
export type Call = BetCall | TrucoCall | 'quiero' | 'no quiero' | 'irse al mazo' | 'sin flor' | 'son buenas';

/** The points that the leading team lacks to win, and that the bet's winner does. */
export interface Lacking {
  readonly leader: number;
  readonly winner: number;
}

/** The calls that may follow `chain`. An empty chain is opened by an envido. */
export function raisesAfter(chain: readonly BetCall[]): BetCall[] {
  switch (chain.at(-1)) {
    case undefined:
    case 'envido':
      return chain.length < 2 ? ['envido', 'real envido', 'falta envido'] : ['real envido', 'falta envido'];
    case 'real envido':
      return ['falta envido'];
    case 'flor':
      return ['contraflor', 'contraflor al resto'];
    case 'contraflor':
      return ['contraflor al resto'];
    case 'falta envido':
    case 'contraflor al resto':
      return [];
  }
}

export function paysAccepted(chain: readonly BetCall[], lacking: Lacking): number {
  switch (chain.at(-1)) {
    case 'falta envido':
      return lacking.leader;
    case 'flor':
      return 4;
    case 'contraflor':
      return 6;
    case 'contraflor al resto':
      return lacking.winner;
    case 'envido':
    case 'real envido':
    case undefined:
      return envidoSum(chain);
  }
}

export function paysDeclined(chain: readonly BetCall[]): number {
  switch (chain.at(-1)) {
    case 'flor':
      return 3;
    case 'contraflor':
      return 4;
    case 'contraflor al resto':
      return 6;
    case 'envido':
    case 'real envido':
    case 'falta envido':
    case undefined:
      return Math.max(1, envidoSum(chain.slice(0, -1)));
  }
}

function envidoSum(chain: readonly BetCall[]): number {
  return chain.reduce((sum, call) => sum + (call === 'envido' ? 2 : 3), 0);
}
