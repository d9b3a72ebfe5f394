/** The flags of the message log, and of the capture. */

import type { MessageOptions } from '../../tools/messages/filter.js';
import { bareFlag, flag, nonEmpty, repeatable, toggle } from './values.js';

const LOG = 'The message log (each of these turns it on):';

export const MESSAGE_FLAGS = {
  messages: toggle(LOG, 'Tell the game as the ring sees it: a line for each message'),
  'messages-type': repeatable(LOG, 'Only these types, such as bid,play or ring,baton'),
  'messages-seat': repeatable(LOG, 'Only what these seats send, by id or name'),
  'messages-hops': bareFlag(
    LOG,
    'Follow a message round the ring, hop by hop: its number, or a type for the first of that type (default: all)',
    String,
  ),
};

export const OWN_MESSAGE_FLAGS = {
  'messages-own': toggle(LOG, "Only this node's part, so that the logs of all nodes read as one"),
};

export const CAPTURE_FLAGS = {
  pcap: flag('Output:', "Write this node's datagrams to a file that Wireshark opens", nonEmpty('pcap')),
};

export function wantsMessages(flags: MessageOptions): boolean {
  const { messages, messagesOwn, messagesType, messagesSeat, messagesHops } = flags;
  return messages ?? (messagesOwn === true || (messagesType ?? messagesSeat ?? messagesHops) !== undefined);
}
