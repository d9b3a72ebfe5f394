import { expect, it } from 'vitest';
import { explain } from '../../src/core/reasons.js';

/** Programs may match these in events. N stands for a field. */
const RELEASED = {
  not_seated: 'This seat is not in a game.',
  node_stopped: 'This node has stopped.',
  only_retelling: 'This game is only being retold.',
  turn_over: 'That turn is over.',
  turn_answered: 'That turn is already answered.',
  move_not_legal: 'That is not one of the legal moves.',
  text_empty: 'There is nothing to say.',
  text_too_long: 'A message has at most N characters.',
  no_such_seat: 'There is no such other seat.',
  outbox_full: 'N messages are still waiting to go round.',
  line_too_long: 'The line is longer than N characters. Answer with one of "moves".',
  line_not_json: 'The line is not JSON. Answer with one of "moves", on one line.',
  page_offline: 'there is no connection',
  page_has_one_seat: 'This page has only one seat.',
  page_only_watches: 'This page only watches.',
  page_message_unknown: 'That is not a message of this table.',
  early_step: 'answered a step that has not come',
  foreign_seat: 'moved for a seat that it does not play',
  illegal_move: 'made a move that the rules do not allow',
  move_out_of_turn: 'moved out of turn',
  announcement_out_of_turn: 'made an announcement out of turn',
  logs_differ: "the dealer's log is not this node's: an entry was changed on its way",
  false_announcement: 'announced a false N',
  part_out_of_turn: 'sent a N out of turn',
  false_part: 'sent a false N',
  false_card: 'opened a false card',
  false_removal: 'removed a node that was still playing',
  meaningless_entry: 'sent an entry that means nothing',
  no_disclosure: 'would not disclose its shuffles for the audit',
  unusable_key: 'greeted with an unusable key',
  forged_entry: 'passed on a forged entry',
  false_dispute: 'disputed deal N, which was sound',
  spoiled_deal: 'a card of deal N was unreadable or a repeat',
  card_not_in_deck: 'an opened card is not in the deck',
  card_opened_twice: 'one card turned up twice',
  card_dealt_twice: 'dealt one card twice',
  rigged_shuffle: 'rigged the shuffle of deal N',
  false_key: 'gave a false key of deal N',
  no_game: 'it holds no game',
  game_unknown: 'its game or settings are not ones that this version knows',
  no_genesis: 'the record of the greetings is missing',
  second_genesis: 'a second game starts inside the first',
  entry_missing: 'entry N is missing',
  entry_rewritten: 'entry N is written again after its delivery',
  delivery_undone: 'the count of delivered entries goes down',
  false_signature: "the entry does not bear its sender's signature",
  setting_differs: 'N: N here, N there',
  seat_differs: 'this address: seat N here, seat N there',
  settings_unreadable: 'version: its settings are in a form that this version does not know',
  settings_unknown: 'version: it has settings that this version does not know',
};

it('keeps every released English sentence word for word', () => {
  const fields = Object.fromEntries(
    ['max', 'waiting', 'type', 'deal', 'index', 'key', 'here', 'there'].map((key) => [key, 'N']),
  );
  const today = Object.keys(RELEASED).map((code) => [code, explain({ code, ...fields }).en]);
  expect(Object.fromEntries(today)).toEqual(RELEASED);
});
