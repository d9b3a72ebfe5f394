/** What went wrong in a game, how the ring mended it, and how long that took. */

import type { Seat } from '../../core/table/game.js';
import type { Voice } from '../../ui/words/voice.js';
import { ringText } from '../messages/line.js';
import type { Epoch } from './epochs.js';
import { elapsed, type PastGame } from './past-game.js';
import type { Gap, Testimony } from './testimony.js';

export interface Fault {
  at: number | undefined;
  what: string;
  repair: string;
  /** From the last token to the alarm, from there to the new ring's first lap, and both. All are by one node's clock. */
  noticeMs?: number | undefined;
  repairMs?: number | undefined;
  totalMs?: number | undefined;
}

interface Story {
  game: PastGame;
  epochs: readonly Epoch[];
  /** The seats that were forfeited, each with its entry's index. */
  forfeits: ReadonlyMap<Seat, number>;
  ended: boolean;
}

export function faultsOf(story: Story): Fault[] {
  const { game, epochs, ended } = story;
  const working = epochs.filter(({ lapped }) => lapped);
  const relinks = working.flatMap((after, at) => {
    const before = working[at - 1] ?? epochs[0];
    return before && before !== after ? relinkFaults(story, before, after, working.slice(at + 1)) : [];
  });
  const mended = [...relinks, ...game.witnesses.flatMap((witness) => sittingsOut(witness, game.voice))];
  return [...mended.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)), ...(ended ? [] : unrepaired(game))];
}

/** A ring that only drops a removed node, or only takes one back, is no fault. */
function relinkFaults({ game, forfeits }: Story, before: Epoch, after: Epoch, later: readonly Epoch[]): Fault[] {
  const { t, name, names } = game.voice;
  const lost = after.left.filter((seat) => !after.removed.includes(seat));
  const wasCut = (from: Seat, to: Seat): boolean => before.detours.some((old) => old.from === from && old.to === to);
  const cuts = after.detours.filter(({ from, to }) => !wasCut(from, to));
  const lived = game.witnesses.flatMap(({ seat, gaps }) => {
    const gap = gaps.get(after.index);
    return gap && before.members.includes(seat) && after.members.includes(seat) ? [{ seat, ...gap }] : [];
  });
  const planned = after.left.length + after.joined.length > 0 && !lived.some((gap) => gap.noticedAt !== undefined);
  if (planned && lost.length + cuts.length === 0) return [];
  const stalledFor = lived.find((gap) => gap.stalledFor)?.stalledFor ?? [];
  const restarted = lived.filter((gap) => gap.restarted).map(({ seat }) => seat);
  const ring = ringText(after.members, game.voice);
  const what = [
    lost.length > 0 && { en: `The ring lost ${names(lost)}.`, pt: `O anel perdeu ${names(lost)}.` },
    ...cuts.map(({ from, to }) => ({
      en: `The link from ${name(from)} to ${name(to)} was cut.`,
      pt: `O enlace de ${name(from)} para ${name(to)} caiu.`,
    })),
    restarted.length > 0 && {
      en: `Stopped and started again: ${names(restarted)}.`,
      pt: `Parada e reinício: ${names(restarted)}.`,
    },
    lost.length + cuts.length + restarted.length === 0 && {
      en: 'The token stopped coming round.',
      pt: 'O token parou de circular.',
    },
    stalledFor.length > 0 && {
      en: `No ring could form without ${names(stalledFor)}.`,
      pt: `Nenhum anel se formava sem ${names(stalledFor)}.`,
    },
  ].flatMap((sentence) => (sentence ? [t(sentence)] : []));
  const repair = [
    t({ en: `Ring ${after.name}, with a new token: ${ring}.`, pt: `Anel ${after.name}, com token novo: ${ring}.` }),
    ...cuts.map(({ via }) => t({ en: `A detour through ${name(via)}.`, pt: `Um desvio por ${name(via)}.` })),
    ...lost.map((seat) => fate(game, seat, after, later, forfeits.get(seat))),
  ];
  // A first ring that never got round was broken from its making.
  const gap = before.lapped ? bestPlaced(lived) : { tokenAt: before.at, repairedAt: game.timesOf(after.index).heldAt };
  return [
    { at: gap?.noticedAt ?? gap?.tokenAt ?? after.at, what: what.join(' '), repair: repair.join(' '), ...spans(gap) },
  ];
}

/**
 * The node that had the token last saw the least of the quiet time before the fault. One that had it after another's
 * alarm was asleep, and found an old token waiting.
 */
export function bestPlaced(gaps: readonly Gap[]): Gap | undefined {
  const length = (gap: Gap): number => spans(gap).totalMs ?? Number.MAX_VALUE;
  const alarmed = gaps.filter(({ noticedAt, restarted }) => noticedAt !== undefined && !restarted);
  const longestRepair = Math.max(...alarmed.map((gap) => spans(gap).repairMs ?? 0));
  const awake = alarmed.filter((gap) => length(gap) >= longestRepair);
  return (awake.length > 0 ? awake : gaps).toSorted((a, b) => length(a) - length(b))[0];
}

function spans({ tokenAt, noticedAt, repairedAt }: Gap = {}): Pick<Fault, 'noticeMs' | 'repairMs' | 'totalMs'> {
  return {
    noticeMs: elapsed(tokenAt, noticedAt),
    repairMs: elapsed(noticedAt, repairedAt),
    totalMs: elapsed(tokenAt, repairedAt),
  };
}

function fate(game: PastGame, seat: Seat, since: Epoch, later: readonly Epoch[], forfeit: number | undefined): string {
  const { t, name, language } = game.voice;
  const back = later.find(({ joined }) => joined.includes(seat));
  const index = back?.index ?? forfeit;
  const who = name(seat);
  if (index === undefined) return t({ en: `${who} did not come back.`, pt: `${who} não voltou.` });
  const ms = elapsed(since.at, game.timesOf(index).seenAt);
  const seconds = ms === undefined ? '' : (ms / 1000).toLocaleString(language, { maximumFractionDigits: 1 });
  const after = seconds && t({ en: ` after ${seconds} s`, pt: ` após ${seconds} s` });
  return back
    ? t({ en: `${who} came back${after}, in ring ${back.name}.`, pt: `${who} voltou${after}, no anel ${back.name}.` })
    : t({ en: `${who} forfeited${after}.`, pt: `${who} perdeu por W.O.${after}${after && '.'}` });
}

/** A sick node leaves the ring to the others by itself. */
function sittingsOut({ seat, notes }: Testimony, { t, name }: Voice): Fault[] {
  const who = name(seat);
  const causes = {
    flapping: { en: `${who}'s network kept dropping out.`, pt: `A rede de ${who} caía toda hora.` },
    unreachable: { en: `The token did not get through ${who}.`, pt: `O token não passava por ${who}.` },
  };
  const repair = t({ en: `${who} sat out for a while.`, pt: `${who} ficou de fora por um tempo.` });
  return notes.flatMap((note) =>
    note.event === 'sitting_out' ? { at: note.at, what: t(causes[note.why]), repair } : [],
  );
}

/** An alarm after the last ring that any journal has. */
function unrepaired({ witnesses, voice: { t, names } }: PastGame): Fault[] {
  const last = Math.max(...witnesses.flatMap(({ gaps }) => [...gaps.keys()]));
  const gaps = witnesses.filter(({ gaps }) => gaps.has(last)).map(({ gap }) => gap);
  const gap = gaps.find(({ stalledFor }) => stalledFor) ?? gaps.find(({ noticedAt }) => noticedAt !== undefined);
  if (!gap) return [];
  const missing = names(gap.stalledFor ?? []);
  const what = missing
    ? { en: `No ring could form without ${missing}.`, pt: `Nenhum anel se formava sem ${missing}.` }
    : { en: 'The token stopped coming round.', pt: 'O token parou de circular.' };
  const repair = { en: 'None in these journals.', pt: 'Nenhum nestes diários.' };
  return [{ at: gap.noticedAt, what: t(what), repair: t(repair), ...spans(gap) }];
}
