import { inLanguage, isYes, joined, type Language, type Phrase, type Texts } from '../../../core/language.js';
import type { Wish } from '../../../core/lobby/view.js';
import { fold } from '../../../node/config/spelling.js';
import { PacedLineReader } from '../../../node/line-reader.js';
import {
  LOBBY,
  lobbyNews,
  ownChair,
  REFUSALS,
  STATES,
  seatCountsText,
  type TableView,
  tagsOf,
  valueText,
} from '../../lobby/index.js';
import type { ConsoleOptions } from '../../screen/console.js';
import { inert } from '../../words/voice.js';
import type { Grant, LobbyScreen } from './screen.js';
import { PLAIN } from './words.js';

/** The lobby as lines of text, for screen readers and small terminals. */
export class PlainLobby {
  #view: TableView | undefined;

  constructor(
    private readonly streams: Pick<ConsoleOptions, 'input' | 'output'>,
    private readonly language: Language,
  ) {}

  open(grant: Grant): LobbyScreen {
    const reader: PacedLineReader = new PacedLineReader(this.streams.input, this.streams.output, () => {
      for (let line = reader.take(); line !== undefined; line = reader.take()) {
        const answer = typeof line === 'string' && this.#view ? readLine(line, this.#view) : [];
        this.#print(Array.isArray(answer) ? answer : [grant(answer) ?? []].flat());
      }
      if (reader.exhausted) grant({ type: 'leave' });
    });
    // The game's prompt has paused it.
    this.streams.input.resume();
    let offered = false;
    return {
      show: (view) => {
        const offer = ownChair(view)?.state === 'ready' ? PLAIN.offerWhenReady : PLAIN.offer;
        this.#print([...lobbyNews(this.#view, view), ...(offered ? [] : [offer])]);
        [this.#view, offered] = [view, true];
      },
      close: () => reader.close(),
    };
  }

  #print(lines: readonly Phrase[]): void {
    for (const line of lines) this.streams.output.write(`${inert(inLanguage(line, this.language))}\n`);
  }
}

/** A wish, or the lines that answer it. */
function readLine(line: string, view: TableView): Wish | Phrase[] {
  const [, command = '', rest = ''] = /^\s*(\S*)\s*(.*?)\s*$/s.exec(line) ?? [];
  const answer = (on: boolean): Wish => ({ type: view.motion?.undecided.includes(view.you) ? 'agree' : 'ready', on });
  if (command === '') return [];
  if (!command.startsWith('/'))
    return isYes(line) ? answer(true) : /^(n|no|nao)$/.test(fold(line)) ? answer(false) : [PLAIN.help];
  switch (fold(command.slice(1))) {
    case 'table':
    case 'mesa':
      return view.chairs.map((chair) =>
        joined([`${chair.seat ?? '-'} ${chair.name}: `, joined([STATES[chair.state], ...tagsOf(chair, view)], ', ')]),
      );
    case 'rules':
    case 'regras':
      return view.rules.map((rule) => joined([rule.name, ' = ', valueText(rule), ': ', rule.about]));
    case 'say':
    case 'falar':
      return { type: 'say', text: rest };
    case 'quit':
    case 'sair':
      return { type: 'leave' };
    case 'game':
    case 'jogo': {
      const game = view.games.find(({ name }) => fold(name) === fold(rest))?.name;
      return game
        ? { type: 'game', game }
        : view.games.map(({ name, seatCounts }) => joined([`${name}: `, seatCountsText(seatCounts)]));
    }
    case 'rule':
    case 'regra':
      return readRule(rest, view);
    case 'seat':
    case 'lugar': {
      const [, number, name] = /^(\d{1,2})\s+(.+)$/.exec(rest) ?? [];
      return name ? { type: 'move', name, to: Number(number) - 1 } : [PLAIN.help];
    }
    case 'bot':
    case 'robo':
      return { type: 'bot', add: true };
    case 'nobot':
    case 'semrobo':
      return { type: 'bot', add: false };
    case 'start':
    case 'comecar':
      return { type: 'start' };
    case 'bots':
    case 'robos':
      return { type: 'without', seats: 'bot' };
    case 'without':
    case 'sem':
      return { type: 'without', seats: 'out' };
    default:
      return [PLAIN.help];
  }
}

function readRule(text: string, { rules }: TableView): Wish | Phrase[] {
  const [, called = '', typed = ''] = /^([^=\s]*)[=\s]*(.*)$/s.exec(text) ?? [];
  const rule = rules.find(({ name }) => isSaid(called, name));
  if (!rule) {
    const names = rules.map(({ name }) => name);
    return [REFUSALS.no_such_rule, joined([LOBBY.rules, ': ', joined(names, ', '), '.'])];
  }
  // Folding drops dashes and spaces, and would read -3 as 3.
  const value = rule.choices.find(
    (choice) =>
      String(choice) === typed.toLowerCase() || (typeof choice !== 'number' && isSaid(typed, valueText(rule, choice))),
  );
  if (value !== undefined) return { type: 'rule', key: rule.key, value };
  const values: Phrase[] = rule.choices.map((choice) => valueText(rule, choice));
  const isLongRange = values.length > 6 && typeof rule.choices.at(1) === 'number';
  if (isLongRange) values.splice(2, values.length - 4, '…');
  return [REFUSALS.no_such_rule, joined([rule.name, ': ', joined(values, ', '), '.'])];
}

function isSaid(typed: string, word: Texts): boolean {
  return Object.values(word).some((each) => fold(each) === fold(typed));
}
