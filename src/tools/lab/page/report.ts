/** The lesson as one page to hand in. */

import { type Language, makeVoice, type Texts, type Voice } from '../../../ui/words/voice.js';
import { type Block, handoutPage } from '../../figures/page.js';
import { COUNTED, type Lesson } from '../common/scene.js';
import { sequenceOf } from './rows.js';
import { COUNTER_WORDS, clockTime, repairWords } from './words.js';

/** More sentences would take many sheets, so they are only offered as a file. */
const MOST_PRINTED = 150;
const TIME: Texts = { en: 'time', pt: 'tempo' };
const NONE: Texts = { en: 'None.', pt: 'Nada a relatar.' };

export function lessonReport(lesson: Lesson, language: Language, simulated: boolean): string {
  const voice = makeVoice(language, lesson.nodes);
  const { t } = voice;
  const section = (heading: Texts, blocks: Block[]): { heading: string; blocks: Block[] } => ({
    heading: t(heading),
    blocks: blocks.length > 0 ? blocks : [{ kind: 'text', text: t(NONE) }],
  });
  const network = simulated
    ? {
        en: 'The nodes ran the real protocol on a simulated network.',
        pt: 'Os nós rodaram o protocolo real em uma rede simulada.',
      }
    : {
        en: 'The nodes were real processes, and the frames UDP datagrams.',
        pt: 'Os nós eram processos reais, e os quadros, datagramas UDP.',
      };
  const times = {
    en: 'Times are the ring’s own, in minutes and seconds. They stand still in a pause.',
    pt: 'Os tempos são os do anel, em minutos e segundos. Eles param nas pausas.',
  };
  const results = lesson.results.map(({ at, text }): Block => ({ kind: 'text', text: `${clockTime(at)} ${t(text)}` }));
  const sections = [
    section({ en: 'In all', pt: 'No total' }, summary(lesson, voice)),
    section({ en: 'Faults and repairs', pt: 'Falhas e reparos' }, faults(lesson, voice)),
    section({ en: 'The ring at each epoch', pt: 'O anel em cada época' }, rings(lesson, voice)),
    section({ en: 'Messages by type and sender', pt: 'Mensagens por tipo e remetente' }, messages(lesson, voice)),
    section({ en: 'Games that ended', pt: 'Jogos terminados' }, results),
    section({ en: 'The frames of each fault', pt: 'Os quadros de cada falha' }, diagrams(lesson, voice)),
    section({ en: 'All that was told', pt: 'Tudo o que foi contado' }, [story(lesson, voice)]),
  ];
  const title = t({ en: 'A lesson on a token ring', pt: 'Uma aula em um anel com token' });
  return handoutPage({ title, lead: `${t(network)} ${t(times)}`, sections }, language);
}

function summary({ lengthMs, nodes, totals }: Lesson, { t }: Voice): Block[] {
  const rows = nodes.map(({ name, counters }) => [name, ...COUNTED.map((key) => counters[key])]);
  return [
    { kind: 'facts', facts: [[t({ en: 'Length', pt: 'Duração' }), clockTime(lengthMs)]] },
    {
      kind: 'table',
      file: 'counters',
      head: [t({ en: 'node', pt: 'nó' }), ...COUNTED.map((key) => t(COUNTER_WORDS[key]))],
      rows: [...rows, [t({ en: 'the ring', pt: 'o anel' }), ...COUNTED.map((key) => totals[key])]],
    },
  ];
}

function faults({ incidents }: Lesson, voice: Voice): Block[] {
  const { t } = voice;
  const rows = incidents.map((incident, at) => {
    const { text, repair } = incident;
    const mended = repair ? [t(repair.text), Math.round(repair.tookMs)] : [repairWords(incident, voice), ''];
    return [at + 1, clockTime(incident.at), t(text), ...mended];
  });
  const head = ['#', t(TIME), t({ en: 'what happened', pt: 'o que houve' }), t({ en: 'repair', pt: 'reparo' }), 'ms'];
  return rows.length > 0 ? [{ kind: 'table', file: 'faults', head, rows }] : [];
}

function diagrams({ incidents, nodes }: Lesson, voice: Voice): Block[] {
  const all = incidents.map((incident, at) => ({
    kind: 'sequence' as const,
    file: `fault-${at + 1}`,
    caption: `${at + 1}. ${voice.t(incident.text)} ${repairWords(incident, voice)}`,
    diagram: sequenceOf(incident.sequence, nodes, voice, incident.at),
  }));
  return all.filter(({ diagram }) => diagram.rows.length > 0);
}

function rings(lesson: Lesson, { t }: Voice): Block[] {
  const figures = lesson.rings.map(({ at, game, epoch, members }) => ({
    file: `ring-${game}-${epoch}`,
    caption: `${t({ en: 'Game', pt: 'Jogo' })} ${game}, ${clockTime(at)}`,
    ring: { title: epoch, nodes: lesson.nodes, members, marked: Number(epoch.split('.')[1]) },
  }));
  const legend = t({ en: 'The filled node made the token.', pt: 'O nó preenchido criou o token.' });
  return figures.length > 0
    ? [
        { kind: 'text', text: legend },
        { kind: 'rings', rings: figures },
      ]
    : [];
}

/** A row for each node, since a ring may have more of them than a sheet has room for columns. */
function messages(lesson: Lesson, { t }: Voice): Block[] {
  const head = [t({ en: 'sender', pt: 'remetente' }), ...lesson.messages.map(([label]) => label)];
  const rows = lesson.nodes.map(({ name }, at) => [name, ...lesson.messages.map(([, counts]) => counts[at] ?? 0)]);
  return lesson.messages.length > 0 ? [{ kind: 'table', file: 'messages', head, rows }] : [];
}

function story({ news }: Lesson, { t }: Voice): Block {
  const rows = news.map(({ at, text }) => [clockTime(at), t(text)]);
  const table = {
    kind: 'table',
    file: 'sentences',
    head: [t(TIME), t({ en: 'sentence', pt: 'frase' })],
    rows,
  } as const;
  if (rows.length <= MOST_PRINTED) return table;
  return { ...table, folded: t({ en: `${rows.length} sentences.`, pt: `${rows.length} frases.` }) };
}
