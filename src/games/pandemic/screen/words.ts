import type { Seat } from '../../../core/table/game.js';
import type { Choice, GameWords } from '../../../ui/words/game-words.js';
import type { Noun, Texts, Voice } from '../../../ui/words/voice.js';
import { cellOf } from '../rules/board.js';
import {
  type Cell,
  type PandemicEvent,
  type PandemicMove,
  type PandemicView,
  type Refusal,
  type Side,
  whyRefused,
} from '../rules/index.js';
import { type Doctor, type Outcome, TEA_AFTER_MOVES } from '../rules/state.js';
import { pandemicGuide } from './guide.js';

const MASKS: Noun = { en: ['mask', 'masks'], pt: ['máscara', 'máscaras'] };
const HANDCUFFS: Noun = { en: ['handcuff', 'handcuffs'], pt: ['algema', 'algemas'] };
const MOVES: Noun = { en: ['move', 'moves'], pt: ['lance', 'lances'] };
const TEA: Texts = { en: 'the tea', pt: 'o chá' };
const PIECES: Readonly<Record<Side, Noun>> = {
  doctors: { en: ['doctor', 'doctors'], pt: ['médico', 'médicos'] },
  infected: { en: ['infected', 'infected'], pt: ['infectado', 'infectados'] },
};

export const DIRECTIONS = {
  up: { x: 0, y: -1, words: ['up', 'cima', 'w'] },
  left: { x: -1, y: 0, words: ['left', 'esquerda', 'a'] },
  down: { x: 0, y: 1, words: ['down', 'baixo', 's'] },
  right: { x: 1, y: 0, words: ['right', 'direita', 'd'] },
} as const;

const REFUSALS: Readonly<Record<Refusal, Texts>> = {
  'not your turn': { en: 'It is not your turn.', pt: 'Não é a sua vez.' },
  'not your piece': { en: 'No piece of yours stands there.', pt: 'Não há peça sua ali.' },
  'off the board': { en: 'That is off the board.', pt: 'Isso fica fora do tabuleiro.' },
  'too far': { en: 'A piece takes one step, never diagonally.', pt: 'A peça anda uma casa, nunca na diagonal.' },
  'cell taken': {
    en: 'That cell is taken: walls, pieces and chests are in the way.',
    pt: 'Casa ocupada: paredes, peças e baús bloqueiam o caminho.',
  },
};

const ENDINGS: Readonly<Record<Outcome['by'], Texts>> = {
  genocide: { en: 'No doctor is left.', pt: 'Não sobrou nenhum médico.' },
  lockdown: { en: 'Lockdown: no infected is left.', pt: 'Lockdown: não sobrou nenhum infectado.' },
  cure: { en: 'The cure: the tea reached the hospital.', pt: 'A cura: o chá chegou ao hospital.' },
  forfeit: { en: 'One side left the board.', pt: 'Um dos lados abandonou o tabuleiro.' },
  stall: { en: 'Neither side can get any further.', pt: 'Nenhum lado consegue avançar.' },
};

/** What the boards print beside their pieces. */
export const LEGEND = {
  doctor: { en: 'doctor', pt: 'médico' },
  infected: { en: 'infected', pt: 'infectado' },
  chest: { en: 'chest', pt: 'baú' },
  opened: { en: 'opened', pt: 'aberto' },
  wall: { en: 'wall', pt: 'parede' },
  hospital: { en: 'hospital', pt: 'hospital' },
  door: { en: 'door', pt: 'porta' },
  tea: { en: 'tea', pt: 'chá' },
  threatened: { en: 'threatened', pt: 'ameaçada' },
  masks: { en: 'masks', pt: 'másc.' },
  handcuffs: { en: 'cuffs', pt: 'alg.' },
  choose: { en: 'choose', pt: 'escolher' },
  confirm: { en: 'confirm', pt: 'confirmar' },
  drop: { en: 'put back', pt: 'soltar' },
  step: { en: 'move', pt: 'mover' },
} as const satisfies Record<string, Texts>;

export const BOARD_MARKS: Texts = {
  en: 'Click a piece and then a cell, or use the keys. Arrows are its legal steps, × is a cell that the infected hit, ∘ is where the last move began, and Đ carries the tea.',
  pt: 'Clique numa peça e depois numa casa, ou use as teclas. As setas são os lances possíveis, × é casa que os infectados atingem, ∘ é de onde saiu o último lance, e Đ leva o chá.',
};

export const columnName = (x: number): string => String.fromCharCode(97 + x);
/** From a1 at the top left. */
export const cellName = ({ x, y }: Cell): string => `${columnName(x)}${y + 1}`;

export function inventory(found: Omit<Doctor, keyof Cell>, { t, count, list }: Voice): string {
  return list([count(found.masks, MASKS), count(found.handcuffs, HANDCUFFS), ...(found.tea ? [t(TEA)] : [])]);
}

/** The move, or why it is refused. */
export function tryStep(view: PandemicView, from: Cell, to: Cell, { t }: Voice): PandemicMove | string {
  const refusal = whyRefused(view, { from, to });
  return refusal ? t(REFUSALS[refusal]) : { type: 'move', from: cellOf(from), to: cellOf(to) };
}

export function narratePandemic(event: Exclude<PandemicEvent, { event: 'eliminated' }>, voice: Voice): string {
  const { t, name, count } = voice;
  const at = 'at' in event ? cellName(event.at) : '';
  switch (event.event) {
    case 'board_set':
      return t({ en: 'The board is set.', pt: 'O tabuleiro está montado.' });
    case 'piece_moved': {
      const [who, from, to] = [name(event.seat), cellName(event.from), cellName(event.to)];
      return t({ en: `${who} moved ${from} to ${to}.`, pt: `${who} moveu ${from} para ${to}.` });
    }
    case 'turn_passed':
      return t({ en: `${name(event.seat)} had no move.`, pt: `${name(event.seat)} ficou sem lance.` });
    case 'chest_opened':
      if (event.masks + event.handcuffs === 0 && !event.tea)
        return t({ en: `Chest ${at} was empty.`, pt: `O baú ${at} estava vazio.` });
      return `${t({ en: 'Chest', pt: 'Baú' })} ${at}: ${inventory(event, voice)}.`;
    case 'tea_hidden':
      return event.chestsClosed
        ? t({ en: 'The chests closed again: one holds the tea!', pt: 'Os baús se fecharam: um guarda o chá!' })
        : t({ en: 'The boldo tea is now in a closed chest!', pt: 'O chá de boldo está num baú fechado!' });
    case 'tea_taken':
      return t({ en: `A doctor took the tea at ${at}.`, pt: `Um médico pegou o chá em ${at}.` });
    case 'quarantined':
      return t({ en: `The infected at ${at} was quarantined.`, pt: `O infectado em ${at} foi isolado.` });
    case 'mask_lost': {
      const [from, left] = [cellName(event.from), count(event.masks, MASKS)];
      return t({
        en: `Doctor ${at} was hit from ${from}: ${left} left.`,
        pt: `Médico ${at} atingido de ${from}: tem ${left}.`,
      });
    }
    case 'infected':
      return event.teaDropped
        ? t({ en: `Doctor ${at} was infected and dropped the tea!`, pt: `Médico ${at} infectado: o chá caiu!` })
        : t({ en: `Doctor ${at} was infected!`, pt: `Médico ${at} foi infectado!` });
    case 'outcome':
      return t(ENDINGS[event.by]);
  }
}

function teaFact({ tea, movesToTea }: PandemicView, { t, count }: Voice): string {
  switch (tea.place) {
    case 'nowhere':
      return t({ en: `tea in ${count(movesToTea, MOVES)}`, pt: `chá em ${count(movesToTea, MOVES)}` });
    case 'chest':
      return t({ en: 'the tea is in a chest', pt: 'o chá está num baú' });
    case 'carried':
      return t({ en: 'a doctor has the tea', pt: 'um médico leva o chá' });
    case 'ground':
      return t({ en: `the tea lies at ${cellName(tea.at)}`, pt: `o chá está em ${cellName(tea.at)}` });
  }
}

const DRAW_WARNING_MOVES = 50;

export function pandemicWords(
  view: PandemicView,
  voice: Voice,
): GameWords<PandemicMove> & { seatFacts(seat: Seat): string[] } {
  const { t, count } = voice;
  const sideOf = (seat: number): Side => (seat === view.seats[0] ? 'doctors' : 'infected');
  const toDraw = count(view.movesToDraw, MOVES);
  const move = view.movesMade + (view.outcome ? 0 : 1);
  return {
    facts: [
      t({ en: `Move ${move}`, pt: `Lance ${move}` }),
      teaFact(view, voice),
      ...(view.movesToDraw <= DRAW_WARNING_MOVES ? [t({ en: `draw in ${toDraw}`, pt: `empate em ${toDraw}` })] : []),
    ],
    waiting: view.seats.filter((seat) => sideOf(seat) === view.turn),
    seatFacts: (seat) => [count(view[sideOf(seat)].length, PIECES[sideOf(seat)])],
    prompt(moves) {
      const choices = moves.map((move): Choice => {
        const label = `${cellName(move.from)} ${cellName(move.to)}`;
        return { move, label, key: label, words: [] };
      });
      const side = t(PIECES[view.side])[1];
      return {
        question: t({ en: `Your turn: move one of the ${side}.`, pt: `Sua vez: mova um dos ${side}.` }),
        details: [],
        choices,
        read: (line) => readStep(line, view, choices[0]?.key ?? '', voice),
      };
    },
    rules: () => RULES.map((texts) => t(texts)),
    guide: () => pandemicGuide(view.side, voice),
  };
}

function readStep(line: string, view: PandemicView, example: string, voice: Voice): PandemicMove | string {
  const [, first = '', rest = ''] = /^([a-z]\d+)[\s,-]*(.*)$/.exec(line.trim().toLowerCase()) ?? [];
  const from = readCell(first);
  const step = Object.values(DIRECTIONS).find(({ words }) => words.some((word) => word === rest));
  const to = from && step ? { x: from.x + step.x, y: from.y + step.y } : readCell(rest);
  if (from && to) return tryStep(view, from, to, voice);
  return voice.t({
    en: `Type a piece's cell, then up, down, left, right or the next cell: ${example}`,
    pt: `Digite a casa da peça, e depois cima, baixo, esquerda, direita ou a casa vizinha: ${example}`,
  });
}

function readCell(text: string): Cell | undefined {
  return /^[a-z]\d+$/.test(text) ? { x: text.charCodeAt(0) - 97, y: Number(text.slice(1)) - 1 } : undefined;
}

const RULES: readonly Texts[] = [
  {
    en: 'On your turn, step one piece up, down, left or right onto an empty cell.',
    pt: 'Na sua vez, mova uma peça uma casa para cima, para baixo ou para o lado.',
  },
  {
    en: 'A doctor beside a chest takes its masks and handcuffs. Beside an infected, it spends a handcuff to remove it.',
    pt: 'O médico ao lado de um baú pega as máscaras e algemas. Ao lado de um infectado, gasta uma algema para isolá-lo.',
  },
  {
    en: 'After every move, each infected hits the doctors up to two cells away, unless a wall is between. A hit takes a mask; a doctor with none changes sides.',
    pt: 'Após cada lance, cada infectado atinge os médicos a até duas casas, se não houver parede no meio. Cada golpe tira uma máscara; sem nenhuma, o médico muda de lado.',
  },
  {
    en: `After ${TEA_AFTER_MOVES} moves the boldo tea appears in a chest. The doctors win by carrying it to a hospital door, or by removing all the infected. The infected win when no doctor is left.`,
    pt: `Após ${TEA_AFTER_MOVES} lances o chá de boldo aparece num baú. Os médicos vencem levando-o à porta do hospital, ou isolando todos os infectados. Os infectados vencem se não sobrar médico.`,
  },
];
