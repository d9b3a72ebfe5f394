// A bot of your own in one seat of a game of fodinha. The other seats may be people, or any other bots:
//
//     node examples/bot.mjs config.json 0
//     anel node --config config.json --seat 1 --seat 2 --seat 3 --bot

import { playSeat } from 'anel';

/**
 * The parts of fodinha's view and moves that this bot reads.
 * @typedef {import('anel').SeatView & {
 *   hand: { slot: number, card: string | null }[], ranks: string[], manilhas: string[],
 *   bids: Record<number, number>, won: Record<number, number> }} View
 * @typedef {{ type: 'bid', bid: number } | { type: 'play', slot: number }} Move
 */

/**
 * Bids one trick for each strong card, then plays high while it lacks tricks and low once it has them.
 * @type {import('anel').Bot<View, Move>}
 */
function bot(view, moves) {
  const { hand, ranks, manilhas, seat } = view;
  /** @param {string | null | undefined} card */
  const strength = (card) =>
    !card ? 0 : manilhas.includes(card) ? ranks.length + manilhas.indexOf(card) : ranks.indexOf(card.slice(0, -1));
  const strong = hand.filter(({ card }) => strength(card) >= ranks.length - 1).length;
  const lacksTricks = (view.won[seat] ?? 0) < (view.bids[seat] ?? 0);

  /** @param {Move} move */
  const worth = (move) =>
    move.type === 'bid'
      ? -Math.abs(move.bid - strong)
      : strength(hand.find(({ slot }) => slot === move.slot)?.card) * (lacksTricks ? 1 : -1);
  return moves.reduce((best, move) => (worth(move) > worth(best) ? move : best));
}

const [config = 'config.json', seat = '0'] = process.argv.slice(2);
const result = await playSeat({
  config,
  seat,
  bot,
  onEvent(event) {
    if (event.event === 'waiting') console.log(`waiting for seats ${event.for}`);
    if (event.event === 'update_hp') console.log(`lives: ${JSON.stringify(event.lives)}`);
  },
});
console.log(JSON.stringify(result));
