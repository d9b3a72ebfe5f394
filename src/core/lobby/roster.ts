/** Who is at the table, and who is its host. Every machine works this out from the same records. */

import { asSeen, hasName, isSameName } from './names.js';
import type { Machine, Person, Setup } from './records.js';

export interface Member extends Omit<Person, 'state'> {
  machine: string;
  /** `away`: its machine does not answer. */
  state: Person['state'] | 'away';
}

export const isPresent = ({ state }: Member): boolean => state === 'ready' || state === 'thinking';

/** Holds a name and one of the table's places. */
export const isHere = (member: Member): boolean => isPresent(member) || member.state === 'asleep';

/** One member a name, in order of arrival. Of two claims to a name, the one who is here wins, and then the earlier. */
export function membersOf(machines: readonly Machine[], answers: (machine: string) => boolean): Member[] {
  const claims = machines.flatMap(({ id, people }) =>
    people.map((person): Member => {
      const state = person.state === 'left' || answers(id) ? person.state : 'away';
      return { ...person, machine: id, state };
    }),
  );
  const byArrival = (a: Member, b: Member): number => a.arrived - b.arrived || (a.machine < b.machine ? -1 : 1);
  const rank = (member: Member): number => (isHere(member) ? 0 : member.state === 'away' ? 1 : 2);
  const holders = new Map<string, Member>();
  for (const claim of claims.sort((a, b) => rank(a) - rank(b) || byArrival(a, b))) {
    if (!holders.has(asSeen(claim.name))) holders.set(asSeen(claim.name), claim);
  }
  return [...holders.values()].sort(byArrival);
}

export function memberNamed(members: readonly Member[], name: string): Member | undefined {
  return members.find((member) => isSameName(member.name, name));
}

/** Every name that has a place: people who have not left, bots, and a config's seats. In the order of the seats. */
export function seatOrder(setup: Setup, members: readonly Member[], configured: readonly string[]): string[] {
  const people = members.filter(({ state }) => state !== 'left').map(({ name }) => name);
  const placed = [...people, ...setup.bots, ...configured];
  const listed = setup.order.flatMap((name) => placed.find((one) => isSameName(one, name)) ?? []);
  return [...listed, ...placed].filter((name, at, all) => !hasName(all.slice(0, at), name));
}

/** The opener, or else the next seat that is present. A script is passed over while there is a person to choose. */
export function hostOf(setup: Setup, members: readonly Member[], order: readonly string[]): Member | undefined {
  const { opener = '' } = setup;
  const names = [...setup.order, ...order];
  const from = names.findIndex((name) => isSameName(name, opener)) + 1;
  const present = [opener, ...names.slice(from), ...names]
    .flatMap((name) => memberNamed(members, name) ?? [])
    .filter(isPresent);
  return present.find(({ name, kind }) => isSameName(name, opener) || kind !== 'script') ?? present[0];
}
