import type { Texts } from '../../../core/language.js';
import type { Body } from '../game/message.js';
import type { Table } from '../game/table.js';

/** The facts from which the message `due` follows, for a dealer that sent another. `table` is as it was before. */
export function whyDue({ game, holder }: Table, due: Body): Texts {
  const list = (values: Readonly<Record<number, unknown>>): string =>
    JSON.stringify(game.seats.map((seat) => values[seat] ?? null));
  const living = game.living.join(', ');
  switch (due.type) {
    case 'round_won': {
      const trick = list(Object.fromEntries(game.trick.map(({ seat, card }) => [seat, card])));
      return {
        en: `The trick, by seat, was ${trick}. The highest rank takes it, and a tie for the highest is a draw.`,
        pt: `A vaza, por lugar, foi ${trick}. O valor mais alto a leva, e empate no mais alto não tem vencedor.`,
      };
    }
    case 'play':
      return {
        en: `Seat ${game.leader} leads this trick, and the living seats are ${living}.`,
        pt: `O lugar ${game.leader} abre esta vaza, e os lugares vivos são ${living}.`,
      };
    case 'end_play': {
      const winners = JSON.stringify(game.tricks.map(({ winner }) => winner));
      return { en: `The tricks went to ${winners}.`, pt: `As vazas foram de ${winners}.` };
    }
    case 'update_hp': {
      if (due.dest !== null) break;
      const won = game.seats.map((seat) => game.tricks.filter(({ winner }) => winner === seat).length);
      const hand = `size ${game.handSize}, growing ${game.growing}, maxCards ${game.rules.maxCards}`;
      const facts = `lives ${list(game.lives)}, bids ${list(game.bids)}, won ${list(won)}, ${hand}`;
      return { en: `This hand had ${facts}.`, pt: `Esta mão teve ${facts}.` };
    }
  }
  return {
    en: `Seat ${holder} held the baton, and the living seats are ${living}.`,
    pt: `O lugar ${holder} estava com o bastão, e os lugares vivos são ${living}.`,
  };
}
