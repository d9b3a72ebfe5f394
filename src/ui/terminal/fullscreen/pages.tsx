/** What is shown in place of the table: the guide and the rules, the history, the signals, and a hand's summary. */

import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { SeatFeed } from '../../screen/index.js';
import type { Summary } from '../../words/game-words.js';
import { LABELS } from '../../words/labels.js';
import { textWidth } from '../unicode.js';
import type { Board } from './board.js';
import type { Interaction } from './interaction.js';
import { History } from './panels.js';
import { Prose } from './prose.js';
import { THEME } from './theme.js';

export function Page({ ui, feed, height }: { ui: Interaction; feed: SeatFeed; height: number }): ReactNode {
  const { overlay, board } = ui;
  const { view, voice, words } = feed;
  return (
    <Box height={height} flexDirection="column" borderStyle="round" borderDimColor paddingX={1} overflowY="hidden">
      {overlay?.kind === 'history' && <History ui={ui} feed={feed} rows={height} scroll={overlay.scroll} fromTop />}
      {overlay?.kind === 'guide' && board && <Guide {...{ feed, board }} page={ui.guidePage} scroll={overlay.scroll} />}
      {overlay?.kind === 'signals' &&
        paragraphs([
          voice.t(LABELS.signals),
          ' ',
          ...(words?.signals ?? []).map(({ label }, at) => `${at + 1}  ${label}`),
        ])}
      {!view && paragraphs([voice.t(LABELS.joining), ...feed.notices.map(({ text }) => text), ' ', ...ui.warnings])}
    </Box>
  );
}

function paragraphs(texts: readonly string[]): ReactNode {
  return texts.map((text, at) => <Prose key={at}>{text}</Prose>);
}

function bullets(texts: readonly string[]): ReactNode {
  return texts.map((text) => (
    <Box key={text} flexShrink={0} flexDirection="column" paddingLeft={2}>
      <Box position="absolute" marginLeft={-2}>
        <Text color={THEME.accent}>•</Text>
      </Box>
      <Prose>{text}</Prose>
    </Box>
  ));
}

interface GuideProps {
  feed: SeatFeed;
  board: Board;
  /** A lesson's number, from 0. The rules come after the last. */
  page: number;
  scroll: number;
}

function Guide({ feed: { words, voice }, board, page, scroll }: GuideProps): ReactNode {
  const lessons = words?.guide?.() ?? [];
  const lesson = lessons[page];
  return (
    <>
      <Box flexShrink={0} justifyContent="space-between">
        <Text bold color={THEME.accent}>
          {lesson?.title ?? voice.t({ en: 'The rules', pt: 'As regras' })}
        </Text>
        {lessons.length > 0 && <Text dimColor>{`${voice.t(LABELS.guide)} ${page + 1}/${lessons.length + 1}`}</Text>}
      </Box>
      {lesson ? <Prose>{lesson.text}</Prose> : bullets(words?.rules().slice(scroll) ?? [])}
      <Box flexGrow={1} justifyContent="center" alignItems="center">
        {lesson && board.illustrate?.(lesson)}
      </Box>
      {(lesson || lessons.length === 0) && <Prose dimColor>{voice.t(board.marks)}</Prose>}
    </>
  );
}

const LONGEST_NAME = 24;

export function HandSummary({ summary, height }: { summary: Summary; height: number }): ReactNode {
  const { title, columns, rows, notes } = summary;
  const nameWidth = Math.min(LONGEST_NAME, Math.max(...rows.map(({ name }) => textWidth(name))));
  const widthOf = (column: number): number =>
    3 + Math.max(...[columns, ...rows.map(({ cells }) => cells)].map((cells) => textWidth(cells[column] ?? '')));
  const line = (name: string, cells: readonly string[], color: string, key = -1): ReactNode => (
    <Box key={key} flexShrink={0}>
      <Box width={nameWidth}>
        <Text wrap="truncate" bold color={THEME.chalk}>
          {name}
        </Text>
      </Box>
      <Text color={color}>{cells.map((cell, column) => cell.padStart(widthOf(column))).join('')}</Text>
    </Box>
  );
  return (
    <Box
      height={height}
      flexDirection="column"
      alignItems="center"
      justifyContent="space-evenly"
      paddingX={2}
      backgroundColor={THEME.felt}
      overflowY="hidden"
    >
      <Text bold color={THEME.gold}>
        {title}
      </Text>
      <Box flexDirection="column" flexShrink={0}>
        {line('', columns, THEME.faint)}
        {rows.map(({ name, cells, tone }, at) => line(name, cells, tone === 'bad' ? THEME.gold : THEME.chalk, at))}
      </Box>
      <Box flexDirection="column" alignItems="center" flexShrink={0}>
        {notes.map((note) => (
          <Prose key={note} color={THEME.chalk}>
            {note}
          </Prose>
        ))}
      </Box>
    </Box>
  );
}
