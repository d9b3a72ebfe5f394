/** The full-screen lobby as text: the seats and the score on the left, the QR code on the right, and what to do below. */

import { renderUnicodeCompact } from 'uqr';
import type { Language, Texts } from '../../../core/language.js';
import type { Chair } from '../../../core/lobby/view.js';
import {
  LOBBY,
  motionText,
  newHostText,
  ownChair,
  readyLabel,
  resultText,
  rulesText,
  STATES,
  seatCountsText,
  standingsText,
  statusText,
  type TableView,
  tagsOf,
  unusualRules,
  valueText,
  winsText,
} from '../../lobby/index.js';
import { LABELS } from '../../words/labels.js';
import type { Size } from '../fullscreen/layout.js';
import { CSI } from '../fullscreen/modes.js';
import { textWidth } from '../unicode.js';
import { cut, flow, padded, styled, wrapped } from './text.js';
import { KEYS } from './words.js';

/** `at`: the chair or the rule that is picked. */
export type Mode = { kind: 'seats' | 'rules'; at: number } | { kind: 'chat'; text: string } | { kind: 'leave' };

interface Scene {
  view: TableView | undefined;
  mode: Mode;
  reply: Texts | undefined;
  warnings: readonly string[];
}

type Say = (texts: Texts) => string;

const MOST_COLUMNS = 110;
const LEAST_BODY_COLUMNS = 44;
const MOST_NAME_COLUMNS = 12;
const MOST_RULE_LINES = 2;

export function drawLobby(scene: Scene, language: Language, { columns, rows }: Size): string {
  const { view, mode } = scene;
  const t: Say = (texts) => texts[language];
  if (!view) return `\n ${t(KEYS.connecting)}`;
  const width = Math.min(columns, MOST_COLUMNS) - 2;
  const foot = footOf(scene, view, t, width);
  const height = Math.max(0, rows - foot.length);
  const code = view.link && mode.kind !== 'rules' ? qrCode(view.link) : [];
  const shown = code.length <= height && textWidth(code[0] ?? '') + LEAST_BODY_COLUMNS < width ? code : [];
  const bodyWidth = shown[0] ? width - textWidth(shown[0]) - 1 : width;
  const body =
    mode.kind === 'rules' ? rulesOf(view, mode.at, t, width, height) : bodyOf(view, mode, t, bodyWidth, height);
  const top = Array.from({ length: height }, (_, row) =>
    shown[row] ? `${padded(body[row] ?? '', bodyWidth)} ${shown[row]}` : (body[row] ?? ''),
  );
  return [...top, ...foot]
    .slice(-rows)
    .map((line) => ` ${line}`)
    .join('\n');
}

/** The blocks are the code's light squares, so they must be light whatever the terminal's colours. */
function qrCode(link: string): string[] {
  return renderUnicodeCompact(link, { border: 2 })
    .split('\n')
    .map((line) => `${CSI}97m${CSI}40m${line}${CSI}0m`);
}

function bodyOf(view: TableView, mode: Mode, t: Say, width: number, height: number): string[] {
  const { code, at, game, games, chairs, results, chat } = view;
  const last = results.at(-1);
  const counts = games.find(({ name }) => name === game)?.seatCounts ?? [];
  const picked = mode.kind === 'seats' && view.host === view.you ? mode.at : undefined;
  const rules = rulesText(unusualRules(view));
  const ruleLines = rules ? wrapped(cut(t(rules), MOST_RULE_LINES * (width - 10)), width) : [];
  const head = [
    `${styled('key', 'anel')}  ${code ? `${t(LOBBY.code)} ${styled('headline', code)}` : t(LOBBY.table)}`,
    ...(code ? [styled('faint', cut(`${t(LOBBY.onLaptop)}: anel join ${code}`, width))] : []),
    ...(at && view.link
      ? flow([t(LOBBY.ifNotFound), `--at ${at}`], ' ', width).map((line) => styled('faint', line))
      : []),
    '',
    ...(last ? wrapped(t(resultText(last)), width).map((line) => styled('headline', line)) : []),
    ...flow(
      [`${t(LOBBY.nextGame)}: ${styled('bold', cut(game, width))}`, styled('faint', `(${t(seatCountsText(counts))})`)],
      ' ',
      width,
    ),
    ...ruleLines.map((line) => styled('accent', line)),
    ...(last ? [styled('faint', `${' '.repeat(nameColumns(view) + 6)}${t(LOBBY.score)}`)] : ['']),
  ];
  const gone = view.score.filter(({ name }) => !chairs.some((chair) => chair.name === name));
  const seats = [
    ...chairs.map((chair, row) => chairLine(chair, row === picked, view, t, width)),
    ...(gone.length > 0 ? [styled('faint', cut(` ${t(KEYS.gone)}: ${t(standingsText(gone))}`, width))] : []),
  ];
  const room = height - head.length - seats.length - 1;
  const talk = chat.flatMap(({ name, text }) => wrapped(`${name}: “${text}”`, width));
  // With no room for all the seats, those round the picked one are shown.
  const from = Math.max(0, (picked ?? 0) + 1 - (height - head.length));
  return [...head, ...seats.slice(from), '', ...(room > 0 ? talk.slice(-room) : [])];
}

const nameColumns = ({ chairs }: TableView): number =>
  Math.min(MOST_NAME_COLUMNS, Math.max(0, ...chairs.map(({ name }) => textWidth(name))));

function chairLine(chair: Chair, picked: boolean, view: TableView, t: Say, width: number): string {
  const { name, seat, state } = chair;
  const standing = view.score.find((one) => one.name === name);
  const score = view.score.length > 0 ? padded(standing ? t(winsText(standing.wins, standing.games)) : '', 8) : '';
  const start = `${picked ? '►' : ' '}${seat ?? '–'} ${state === 'ready' ? styled('good', '✓') : '·'} ${styled('bold', padded(cut(name, MOST_NAME_COLUMNS), nameColumns(view)))} ${score}`;
  // The mark before the name tells these two states.
  const tags = [...(state === 'ready' || state === 'thinking' ? [] : [STATES[state]]), ...tagsOf(chair, view)]
    .map(t)
    .join(', ');
  return start + styled(state === 'away' ? 'bad' : 'faint', cut(tags, width - textWidth(start)));
}

function rulesOf({ game, rules }: TableView, at: number, t: Say, width: number, height: number): string[] {
  const nameWidth = Math.max(...rules.map(({ name }) => textWidth(t(name))), 0) + 2;
  const lines = rules.map((rule, row) => {
    const { name, about } = rule;
    const start = `${row === at ? '►' : ' '} ${padded(t(name), nameWidth)}${styled('bold', padded(cut(t(valueText(rule)), 11), 12))}`;
    return start + styled('faint', cut(t(about), width - textWidth(start)));
  });
  const about = rules[at] ? wrapped(t(rules[at].about), width) : [];
  const room = Math.max(1, height - about.length - 3);
  return [
    styled('bold', cut(`${t(LOBBY.rules)}: ${game}`, width)),
    '',
    ...lines.slice(Math.max(0, at + 1 - room)).slice(0, room),
    '',
    ...about,
  ];
}

function footOf({ mode, reply, warnings }: Scene, view: TableView, t: Say, width: number): string[] {
  const { link, motion, host, notices } = view;
  const advice = [newHostText(view), ...notices, motion && motionText(motion, host)].flatMap((texts) =>
    texts ? t(texts) : [],
  );
  const typed = mode.kind === 'chat' ? [...mode.text].slice(-Math.floor((width - 14) / 2)).join('') : '';
  const asked = {
    chat: `${t(LABELS.toAll)}: ${typed}▏`,
    leave: t(KEYS.leave),
    seats: t(statusText(view)),
    rules: t(statusText(view)),
  }[mode.kind];
  const keys = keysOf(view, mode, t).map(([key, label]) => `${styled('key', key)} ${label}`);
  return [
    ...(link && mode.kind !== 'rules' ? [styled('faint', cut(`${t(LOBBY.onPhone)}: ${link}`, width))] : []),
    ...[...advice, ...warnings].flatMap((text) => wrapped(text, width)).map((line) => styled('accent', line)),
    ...(reply ? wrapped(t(reply), width).map((line) => styled('bad', line)) : [styled('bold', cut(asked, width))]),
    ...flow(keys, '  ', width),
  ];
}

function keysOf(view: TableView, mode: Mode, t: Say): [key: string, label: string][] {
  const { host, you, motion, absent, awaited, lacking } = view;
  const when = (condition: boolean, ...keys: [string, Texts][]): [string, string][] =>
    condition
      ? keys.map(([key, label]) => [key, t(label).replace(/^\p{Lu}(?!\s)/u, (first) => first.toLowerCase())])
      : [];
  const chooses = host === you;
  if (mode.kind === 'leave') return [];
  if (mode.kind === 'chat') return when(true, ['Enter', LABELS.send], ['Esc', LABELS.back]);
  if (mode.kind === 'rules')
    return [
      ...when(true, ['↑↓', KEYS.pick]),
      ...when(chooses, ['←→', KEYS.change]),
      ...when(true, ['Esc', LABELS.back]),
    ];
  if (motion?.undecided.includes(you)) return when(true, [t(KEYS.yes), LOBBY.yes], ['n', LOBBY.no], ['m', LABELS.chat]);
  const heldUp = ownChair(view)?.state === 'ready' && absent.length === 0 && awaited.length + lacking > 0;
  return [
    ...when(true, ['Enter', readyLabel(view)]),
    ...when(chooses && heldUp, ['!', KEYS.startNow]),
    ...when(chooses && !motion && absent.length > 0, ['b', KEYS.giveToBots], ['w', KEYS.leaveOut]),
    ...when(chooses, ['←→', KEYS.game], ['+ -', KEYS.bots], ['↑↓ [ ]', KEYS.move]),
    ...when(true, ['h', KEYS.rules], ['m', LABELS.chat], ['q', LABELS.quit]),
  ];
}
