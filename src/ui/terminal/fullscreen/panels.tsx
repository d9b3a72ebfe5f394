/** What surrounds any game's table: the title, the history and the keys. */

import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { Line, SeatFeed } from '../../screen/index.js';
import { LABELS } from '../../words/labels.js';
import type { KeyHelp } from './board.js';
import type { Interaction } from './interaction.js';
import { Prose } from './prose.js';
import { THEME } from './theme.js';
import { SCREEN_WORDS } from './words.js';

interface Props {
  ui: Interaction;
  feed: SeatFeed;
}

export function Title({ feed: { view, words, summary } }: Pick<Props, 'feed'>): ReactNode {
  // Under a summary the view is still that of its hand, whose score would contradict it.
  const [first = '', ...rest] = summary ? [] : (words?.facts ?? []);
  return (
    <Box backgroundColor={THEME.bar} paddingX={1} justifyContent="space-between" gap={2} height={1} flexShrink={0}>
      <Box flexShrink={0}>
        <Text color={THEME.chalk}>
          <Text bold color={THEME.gold}>
            {first}
          </Text>
          {rest.map((fact) => ` · ${fact}`).join('')}
        </Text>
      </Box>
      <Text color={THEME.faint} wrap="truncate">
        {view?.game ?? 'anel'}
      </Text>
    </Box>
  );
}

const SHOWN_ELSEWHERE: readonly Line['event'][] = ['hand', 'game_over', 'cheating', 'waiting'];

interface HistoryProps extends Props {
  rows: number;
  /** How many of the newest lines to leave out. */
  scroll?: number;
  /** While the lines are few, they start at the top. */
  fromTop?: boolean;
}

/** The newest lines that fit. */
export function History({ ui, feed, rows, scroll = 0, fromTop }: HistoryProps): ReactNode {
  const shown = ({ scope, event }: Line): boolean =>
    !SHOWN_ELSEWHERE.includes(event) && !(scope === 'seat' && ui.keyboard.covered);
  const all = feed.lines.filter(shown);
  const lines = all.slice(0, Math.max(1, all.length - scroll)).slice(-rows);
  return (
    <Box flexDirection="column" justifyContent="flex-end" flexGrow={1} flexBasis={0} overflowY="hidden">
      {lines.map(({ text, event, scope }, at) =>
        event === 'chat' ? (
          <Prose key={at} color={scope === 'seat' ? THEME.secret : THEME.good}>
            {text}
          </Prose>
        ) : (
          <Prose key={at} dimColor={at < lines.length - 1}>
            {text}
          </Prose>
        ),
      )}
      {fromTop && <Box flexGrow={1} />}
    </Box>
  );
}

export function Keys({ ui, feed }: Props): ReactNode {
  return (
    <Box backgroundColor={THEME.bar} paddingX={1} height={1} flexShrink={0}>
      <Text wrap="truncate" color={THEME.faint}>
        {keysNow(ui, feed).map(([keys, does]) => (
          <Text key={keys}>
            <Text bold color={THEME.chalk}>
              {keys}
            </Text>
            {` ${feed.voice.t(does)}  `}
          </Text>
        ))}
      </Text>
    </Box>
  );
}

function keysNow(ui: Interaction, feed: SeatFeed): KeyHelp[] {
  const { overlay, actions, board } = ui;
  const { view, voice } = feed;
  const [back, quit, history]: [KeyHelp, KeyHelp, KeyHelp] = [
    ['Esc', LABELS.back],
    ['q', LABELS.quit],
    ['Tab', LABELS.history],
  ];
  if (!view || !board) return [overlay ? back : quit];
  const when = (condition: unknown, help: KeyHelp): KeyHelp[] => (condition ? [help] : []);
  const partnered = feed.words?.partners?.length;
  if (overlay?.kind === 'chat') return [['Enter', LABELS.send], ...when(partnered, ['Tab', LABELS.audience]), back];
  if (overlay?.kind === 'guide') {
    const lessons = feed.words?.guide?.().length ?? 0;
    const onRules = ui.guidePage === lessons;
    return [
      ...when(lessons, ['←→', SCREEN_WORDS.turnPage]),
      onRules ? ['↑↓', LABELS.scroll] : ['?', LABELS.rules],
      back,
    ];
  }
  if (overlay?.kind === 'signals') return [[`1-${feed.words?.signals?.length}`, LABELS.send], back];
  if (overlay) return [...when(overlay.kind === 'history', ['↑↓', LABELS.scroll]), back];
  if (feed.ending !== undefined)
    return [
      ...when(actions.goOn, ['Enter', LABELS.skip]),
      ...when(actions.rematch, ['r', LABELS.rematch]),
      history,
      quit,
    ];
  const goOn = when(feed.holding, [voice.t(LABELS.space), LABELS.skip]);
  if (ui.maySkipToResult) return [['Enter', LABELS.skipToResult], ...goOn, history, quit];
  return [
    ...(feed.turn ? board.keys : [...goOn, history]),
    ['?', SCREEN_WORDS.help],
    ['m', LABELS.chat],
    ...when(partnered, ['g', LABELS.signal]),
    ...when(feed.turn && actions.advise, ['h', LABELS.hint]),
    quit,
  ];
}
