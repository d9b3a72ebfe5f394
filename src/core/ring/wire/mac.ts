/** On a guarded ring, a frame's body begins with a message authentication code, so that no node can speak as another. */
import type { NodeId } from './entry.js';
import type { Frame } from './frames.js';

/** 22 characters that only this node and `other` can work out from `text`. */
export type Mac = (other: NodeId, text: string) => string;

const OPENING = '{"mac":"';
const LENGTH = OPENING.length + 22 + '",'.length;

/** It covers the body as it is written, so a field that the receiver does not know spoils nothing. */
export function withMac(frame: Frame, json: string, mac: Mac): string {
  const fields = json.slice(1);
  return `${OPENING}${mac(frame.to, covered(frame, fields))}"${fields === '}' ? ' ' : ','}${fields}`;
}

export function hasMac(frame: Frame, json: string, mac: Mac): boolean {
  return json.startsWith(`${OPENING}${mac(frame.from, covered(frame, json.slice(LENGTH)))}"`);
}

function covered({ kind, game, from, to, epoch, hop }: Frame, fields: string): string {
  return `${kind} ${game} ${from} ${to} ${epoch.join('.')} ${hop} ${fields}`;
}
