/** The report on one game, as the plain data from which figures/page.ts makes a page. */

import type { Seat } from '../../core/table/game.js';
import { CATALOG } from '../../games/catalog.js';
import { UsageError } from '../../hosting/process/failure.js';
import { narrate } from '../../ui/words/index.js';
import type { Block, Handout, Section } from '../figures/page.js';
import type { Sequence } from '../figures/sequence.js';
import { hopLine, lapOf } from '../messages/hops.js';
import { clockTime, type Line } from '../messages/line.js';
import { scoreText } from '../messages/score.js';
import { valuesText } from '../messages/values.js';
import { type Epoch, epochsOf } from './epochs.js';
import { faultsOf } from './faults.js';
import { UNTIMED } from './journals.js';
import { elapsed, type Moment, type PastGame } from './past-game.js';
import { COLUMNS, HEADINGS, NOTES } from './words.js';

/** A game with no deal is one long hand. */
const MAX_DIAGRAM_ROWS = 240;
const UNKNOWN = '–';

type Placed = Line & Pick<Moment, 'hand' | 'members'>;

/** Throws a `UsageError` if the game has no such hand. */
export function gameHandout(game: PastGame, hand: number): Handout {
  const moments = [...game.moments()];
  const report = new GameReport(game, moments);
  const { t, names } = game.voice;
  const { game: rules, seats } = game.settings;
  return {
    title: t({ en: `A game of ${rules} on a token ring`, pt: `Um jogo de ${rules} em um anel com token` }),
    lead: `${names(seats.map(({ id }) => id))}. ${report.verdict}`,
    sections: [report.table(), report.rings(), report.faults(), report.hand(hand), report.counts(), report.result()],
  };
}

class GameReport {
  readonly #lines: Placed[];
  readonly #epochs: Epoch[];
  readonly #ending: Placed | undefined;
  readonly #timed: boolean;

  constructor(
    private readonly game: PastGame,
    private readonly moments: readonly Moment[],
  ) {
    this.#lines = moments.flatMap(({ lines, hand, members }) => lines.map((line) => ({ ...line, hand, members })));
    this.#epochs = epochsOf(game, moments);
    this.#ending = this.#lines.find(
      ({ kind, type }) => kind === 'remark' && (type === 'game_over' || type === 'cheating'),
    );
    this.#timed = game.witnesses.some(({ timed }) => timed);
  }

  get verdict(): string {
    return this.#ending?.text ?? this.game.voice.t(NOTES.unfinished);
  }

  table(): Section {
    const { settings, witnesses, voice, gameId } = this.game;
    const { t, name, names, language } = voice;
    const began = new Date(this.#epochs[0]?.at ?? witnesses[0].created);
    const lasted = elapsed(this.#epochs[0]?.at, this.#lines.findLast(({ kind }) => kind !== 'notice')?.at);
    const facts: [string, string][] = [
      [t(COLUMNS.began), began.toLocaleString(language, { dateStyle: 'long', timeStyle: 'long', hour12: false })],
      [
        t(COLUMNS.lasted),
        lasted === undefined ? UNKNOWN : `${(lasted / 1000).toLocaleString(language, { maximumFractionDigits: 1 })} s`,
      ],
      [t(COLUMNS.seats), settings.seats.map(({ id }) => `${id} ${name(id)}`).join(', ')],
      [t(COLUMNS.rules), valuesText({ dealing: settings.dealing, ...settings.rules }, voice, String)],
      [t(COLUMNS.journals), names(witnesses.map(({ seat }) => seat).sort((a, b) => a - b))],
      [t(COLUMNS.gameId), gameId],
    ];
    return {
      heading: t(HEADINGS.table),
      blocks: [{ kind: 'facts', facts }, ...(this.#timed ? [] : [text(t(UNTIMED))])],
    };
  }

  rings(): Section {
    const { settings, voice } = this.game;
    const { t, name } = voice;
    const nodes = settings.seats.map(({ id }) => ({ id, name: name(id) }));
    const rings = this.#epochs.map((epoch, place) => {
      const title = `${t(COLUMNS.ring)} ${epoch.name}`;
      const ring = { title, nodes, members: epoch.members, marked: epoch.proposer, detours: epoch.detours };
      const time = epoch.at === undefined ? '' : `${clockTime(epoch.at)}, `;
      return { file: `ring-${epoch.name}`, caption: `${time}#${epoch.index}. ${this.#cause(epoch, place)}`, ring };
    });
    return { heading: t(HEADINGS.rings), blocks: [text(t(NOTES.rings)), { kind: 'rings', rings }] };
  }

  faults(): Section {
    const { game } = this;
    const { t } = game.voice;
    const forfeits = new Map<Seat, number>();
    for (const { events, index } of this.moments)
      for (const event of events)
        if (event.event === 'eliminated' && event.reason === 'absent') forfeits.set(event.seat, index);
    const faults = faultsOf({ game, epochs: this.#epochs, forfeits, ended: this.#ending !== undefined });
    if (faults.length === 0) return { heading: t(HEADINGS.faults), blocks: [text(t(NOTES.noFaults))] };
    const head = [COLUMNS.time, COLUMNS.fault, COLUMNS.repair, COLUMNS.noticeMs, COLUMNS.repairMs, COLUMNS.totalMs].map(
      t,
    );
    const rows = faults.map(({ at, what, repair, noticeMs, repairMs, totalMs }) => [
      timeCell(at),
      what,
      repair,
      ...[noticeMs, repairMs, totalMs].map((ms) => ms ?? ''),
    ]);
    const note = text(t(this.#timed ? NOTES.faults : UNTIMED));
    return { heading: t(HEADINGS.faults), blocks: [note, { kind: 'table', file: 'faults', head, rows }] };
  }

  hand(hand: number): Section {
    const { t } = this.game.voice;
    const hands = this.moments.at(-1)?.hand ?? 1;
    if (hand > hands)
      throw new UsageError({
        en: `There is no hand ${hand}: the last of this game is hand ${hands}.`,
        pt: `Não existe a mão ${hand}: a última deste jogo é a mão ${hands}.`,
      });
    const lines = this.#lines.filter((line) => line.hand === hand && line.kind !== 'step' && line.type !== 'ack_play');
    const dealt = lines.some(({ type }) => type === 'shuffle');
    const cut = lines.length - MAX_DIAGRAM_ROWS;
    const more =
      cut > 0
        ? t({ en: ` The ${cut} after these are only in the log.`, pt: ` As ${cut} seguintes estão só no log.` })
        : '';
    const diagram = this.#diagram(lines.slice(0, MAX_DIAGRAM_ROWS));
    return {
      heading: t(
        dealt ? { en: `Hand ${hand}, message by message`, pt: `A mão ${hand}, mensagem por mensagem` } : HEADINGS.game,
      ),
      blocks: [
        { kind: 'sequence', file: `hand-${hand}`, caption: t(NOTES.diagram) + more, diagram },
        ...this.#hops(lines),
      ],
    };
  }

  counts(): Section {
    const { t, name } = this.game.voice;
    const seats = this.game.settings.seats.map(({ id }) => id);
    const sent = this.#lines.filter(({ kind }) => kind === 'message' || kind === 'step');
    const row = (label: string, lines: readonly Line[]): (string | number)[] => [
      label,
      ...seats.map((seat) => lines.filter((line) => line.seat === seat).length),
      lines.length,
    ];
    const types = [...new Set(sent.map(({ type }) => type))];
    const rows = [
      ...types.map((type) =>
        row(
          type,
          sent.filter((line) => line.type === type),
        ),
      ),
      row(t(COLUMNS.total), sent),
    ];
    const log = this.#lines.map(({ at, number, hand, seat, type, text }) => [
      timeCell(at),
      number ?? '',
      hand,
      name(seat),
      type,
      text,
    ]);
    const logHead = [COLUMNS.time, COLUMNS.number, COLUMNS.hand, COLUMNS.sender, COLUMNS.type, COLUMNS.values].map(t);
    return {
      heading: t(HEADINGS.counts),
      blocks: [
        text(t(NOTES.counts)),
        {
          kind: 'table',
          file: 'messages-by-type',
          head: [t(COLUMNS.type), ...seats.map(name), t(COLUMNS.total)],
          rows,
        },
        { kind: 'table', file: 'messages', head: logHead, rows: log, folded: t(NOTES.log) },
      ],
    };
  }

  result(): Section {
    const { t, name } = this.game.voice;
    const rows = this.#lines
      .filter(({ kind, type }) => kind === 'message' && type === 'shuffle')
      .filter(({ hand }, at, deals) => deals[at - 1]?.hand !== hand)
      .map(({ hand, seat }) => {
        const outcomes = new Set(
          this.moments.flatMap((moment) => (moment.hand === hand ? this.#outcomes(moment) : [])),
        );
        return [hand, name(seat), [...outcomes].join(' ') || UNKNOWN];
      });
    const over = this.moments.flatMap(({ events }) => events).find((event) => event.event === 'game_over');
    const audit = this.#lines.find(({ type }) => type === 'audit');
    const blocks: Block[] = [text([this.verdict, audit?.text ?? ''].join(' '))];
    if (rows.length > 0)
      blocks.push({ kind: 'table', file: 'hands', head: [COLUMNS.hand, COLUMNS.baton, COLUMNS.outcome].map(t), rows });
    if (over) blocks.push({ kind: 'facts', facts: [[t(COLUMNS.digest), over.digest]] });
    return { heading: t(HEADINGS.result), blocks };
  }

  #outcomes({ events, view }: Moment): string[] {
    const { voice } = this.game;
    return events.flatMap((event) => {
      const type: string = event.event;
      if (type === 'hand_void') return voice.t(NOTES.void);
      if (type === 'update_hp') return scoreText(event, view?.(), voice);
      return (type === 'eliminated' && narrate(CATALOG, event, view?.(), voice)) || [];
    });
  }

  #cause({ lapped, left, joined, removed }: Epoch, place: number): string {
    const { t, names } = this.game.voice;
    const [gone, lost] = [true, false].map((planned) =>
      names(left.filter((seat) => removed.includes(seat) === planned)),
    );
    const changes = [
      place === 0 && t({ en: 'The first ring.', pt: 'O primeiro anel.' }),
      gone && t({ en: `Out of the game: ${gone}.`, pt: `Fora do jogo: ${gone}.` }),
      lost && t({ en: `Lost: ${lost}.`, pt: `Perda de ${lost}.` }),
      joined.length > 0 && t({ en: `Back: ${names(joined)}.`, pt: `De volta: ${names(joined)}.` }),
      !lapped && t({ en: 'It broke in its first lap.', pt: 'Partiu-se na primeira volta.' }),
    ];
    return (
      changes.filter(Boolean).join(' ') ||
      t({ en: 'The same nodes, and a new token.', pt: 'Os mesmos nós, e um token novo.' })
    );
  }

  #diagram(lines: readonly Placed[]): Sequence {
    const { settings, voice } = this.game;
    const laneOf = (seat: Seat): number => settings.seats.findIndex(({ id }) => id === seat);
    const start = lines[0]?.at;
    const rows = lines.map(({ kind, at, seat, type, text, members }): Sequence['rows'][number] => {
      const time = String(elapsed(start, at) ?? '');
      if (kind === 'notice') return { time, note: `${voice.name(seat)}: ${text}`, ink: 'miss' };
      if (kind === 'remark') return { time, note: `${type}: ${text}`, ink: 'quiet' };
      const ink = type === 'ring' || type === 'remove' ? 'repair' : 'plain';
      return { time, lap: lapOf(members, seat).map(laneOf), label: text ? `${type}: ${text}` : type, ink };
    });
    return { lanes: settings.seats.map(({ id }) => voice.name(id)), rows };
  }

  /** The hand's first card, or else its first message. */
  #hops(lines: readonly Placed[]): Block[] {
    const { voice } = this.game;
    const { t, name } = voice;
    const sent = lines.filter(({ kind }) => kind === 'message');
    const line = sent.find(({ type }) => type === 'play' || type === 'move') ?? sent[0];
    const hops = line?.number === undefined ? [] : this.game.hopsOf({ ...line, number: line.number }, line.members);
    if (!line || hops.length === 0) return [];
    const rows = hops.map((hop) => [timeCell(hop.at), name(hop.seat), hopLine(hop, voice).text]);
    const message = `#${line.number}, ${line.type} ${line.text}`;
    return [
      text(t({ en: `One of them hop by hop: ${message}.`, pt: `Uma delas, salto a salto: ${message}.` })),
      { kind: 'table', file: 'hops', head: [COLUMNS.time, COLUMNS.node, COLUMNS.does].map(t), rows },
    ];
  }
}

const text = (paragraph: string): Block => ({ kind: 'text', text: paragraph });
const timeCell = (at: number | undefined): string => (at === undefined ? UNKNOWN : clockTime(at));
