import { joined, type Texts } from '../../core/language.js';
import type { Chair } from '../../core/lobby/view.js';
import type { TableView } from './view.js';
import {
  LOBBY,
  motionText,
  newHostText,
  resultText,
  rulesText,
  standingsText,
  statusText,
  unusualRules,
} from './words.js';

const isHere = (chair: Chair | undefined): boolean =>
  ['ready', 'thinking', 'playing', 'older'].includes(chair?.state ?? '');

/** What has changed, for a screen that adds lines and never redraws. `before` is undefined at first. */
export function lobbyNews(before: TableView | undefined, now: TableView): Texts[] {
  const ifNew = (of: (view: TableView) => (Texts | undefined)[]): Texts[] => {
    const told = before ? of(before).map((texts) => texts?.en) : [];
    return of(now).flatMap((texts) => (texts && !told.includes(texts.en) ? texts : []));
  };
  return [
    ...comingsAndGoings(before, now),
    ...ifNew((view) => [newHostText(view), ...view.notices]),
    ...ifNew(({ results }) => results.map(resultText)),
    ...ifNew((view) => [scoreText(view)]),
    ...(now.phase === 'gathering' ? ifNew((view) => (view.phase === 'gathering' ? [nextText(view)] : [])) : []),
    ...rulesChanged(before, now),
    ...ifNew(({ motion, host }) => [motion && motionText(motion, host)]),
    // A game tells its own chat.
    ...now.chat.flatMap(({ id, name, text }) =>
      now.inGame || before?.chat.some((line) => line.id === id) ? [] : joined([`${name}: “${text}”`]),
    ),
    ...(now.phase === 'gathering' ? ifNew((view) => [statusText(view)]) : []),
  ];
}

function comingsAndGoings(before: TableView | undefined, now: TableView): Texts[] {
  const people = (view: TableView | undefined): Chair[] => view?.chairs.filter(({ kind }) => kind !== 'bot') ?? [];
  const chairOf = (view: TableView | undefined, name: string): Chair | undefined =>
    people(view).find((chair) => chair.name === name);
  const names = new Set([...people(before), ...people(now)].map(({ name }) => name));
  return [...names].flatMap((name): Texts[] => {
    const [was, is] = [chairOf(before, name), chairOf(now, name)];
    if (name === now.you || isHere(was) === isHere(is)) return [];
    if (isHere(is)) return [{ en: `${name} is here.`, pt: `${name} chegou.` }];
    if (is && is.state !== 'left') return [{ en: `${name} does not answer.`, pt: `${name} não responde.` }];
    return [{ en: `${name} left the table.`, pt: `${name} saiu da mesa.` }];
  });
}

function nextText({ game, chairs }: TableView): Texts {
  const seats = chairs.flatMap(({ seat, name }) => (seat === undefined ? [] : `${seat} ${name}`));
  return joined([LOBBY.nextGame, `: ${game} (${seats.join(', ')}).`]);
}

export function scoreText({ score }: TableView): Texts | undefined {
  return score.length > 0 ? joined([LOBBY.score, ': ', standingsText(score), '.']) : undefined;
}

function rulesChanged(before: TableView | undefined, now: TableView): Texts[] {
  const changed =
    before?.game === now.game
      ? now.rules.filter(({ value }, at) => value !== before.rules[at]?.value)
      : unusualRules(now);
  return [rulesText(changed) ?? []].flat();
}
