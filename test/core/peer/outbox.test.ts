import { expect, test } from 'vitest';
import { Outbox } from '../../../src/core/peer/outbox.js';

/** Tries to speak every 10 ms, on a ring that delivers at once. */
function flood(seconds: number) {
  const outbox = new Outbox(0, { roster: { nodes: [0, 1] } }, () => {});
  let [sent, refusal] = [0, undefined];
  for (let now = 0; now <= seconds * 1000; now += 10) {
    outbox.advance(now);
    refusal = outbox.add('oi', null, false) ?? refusal;
    if (!outbox.pending) continue;
    outbox.delivered(outbox.message());
    sent++;
  }
  return { sent, refusal };
}

test('after a burst of 100, a seat sends one message a second', () => {
  expect(flood(60.5)).toEqual({ sent: 160, refusal: { code: 'chat_too_fast' } });
});

test('a seat sends at most 3,000 messages in a game', () => {
  expect(flood(3000)).toEqual({ sent: 3000, refusal: { code: 'chat_used_up', max: 3000 } });
});
