import { answered, type Message, started } from '../../../src/tools/classroom/game/message.js';
import { answersIn, next, openTable } from '../../../src/tools/classroom/game/table.js';

const DEALS = [['Ko', '3e'], ['Kc', '7p'], ['10o', 'Ae'], ['5e']];
const BIDS = [1, 2, 1];
const CARDS = ['Kc', 'Ae', 'Ko', '7p', '10o', '3e'];

/** The hand of the docs, and the first message of the next: each message as it is started, and as it comes back. */
export function exampleHand() {
  const [deals, bids, cards] = [[...DEALS], [...BIDS], [...CARDS]];
  const messages: { sent: Message; back: Message }[] = [];
  let table = openTable({ seats: 3, dealer: 0, lives: 2, maxCards: 2 });
  let answers = {};
  while (deals.length > 0) {
    const step = next(table, { ...answers, deal: () => deals.shift() ?? [] });
    table = step.table;
    const sent = started(messages.length + 1, table.holder, step.body);
    const answer = sent.type === 'bid' ? { bid: bids.shift() } : sent.type === 'play' ? { card: cards.shift() } : {};
    const reply = sent.dest === null ? sent : answered(sent, sent.dest, answer);
    answers = answersIn(reply);
    messages.push({ sent, back: sent.dest === sent.owner ? sent : reply });
  }
  return messages;
}
