import { Box, renderToString, Text } from 'ink';
import type { ReactNode } from 'react';
import type { SeatFeed } from '../../screen/index.js';
import { LABELS } from '../../words/labels.js';
import { BOARD_ROWS, PandemicBoard } from '../pandemic/board.js';
import { CardTable } from './card-table.js';
import type { Size } from './display.js';
import type { Interaction } from './interaction.js';
import { History, type KeyHelp, Keys, Page, Status, Title } from './panels.js';
import { Question } from './question.js';

const SMALLEST: Size = { columns: 80, rows: 24 };
const LARGEST: Size = { columns: 140, rows: 38 };
/** From this width on, the history stands beside the table. */
const WIDE_COLUMNS = 112;
/** The title, the ring's health and the keys. */
const BAR_ROWS = 3;
const QUESTION_ROWS = 5;

const CARD_KEYS: readonly KeyHelp[] = [
  ['←→', LABELS.choose],
  ['Enter', LABELS.play],
];

/** The whole screen, as lines that fit `size`. */
export function drawFrame(ui: Interaction, size: Size): string {
  const feed = ui.keyboard.active;
  if (!feed) return '';
  if (size.columns < SMALLEST.columns || size.rows < SMALLEST.rows) {
    return renderToString(<Text>{feed.voice.t(LABELS.tooSmall)}</Text>, size);
  }
  const used = { columns: Math.min(size.columns, LARGEST.columns), rows: Math.min(size.rows, LARGEST.rows) };
  return renderToString(
    <Box marginLeft={(size.columns - used.columns) >> 1} marginTop={(size.rows - used.rows) >> 1}>
      <Frame ui={ui} feed={feed} size={used} />
    </Box>,
    size,
  );
}

function Frame({ ui, feed, size: { columns, rows } }: { ui: Interaction; feed: SeatFeed; size: Size }): ReactNode {
  const { view } = feed;
  const aside = columns >= WIDE_COLUMNS ? Math.max(32, Math.floor(columns * 0.3)) : 0;
  const width = columns - aside;
  const height = view?.kind === 'pandemic' ? BOARD_ROWS : rows - BAR_ROWS - QUESTION_ROWS;
  const below = rows - BAR_ROWS - height;
  const paged = ui.overlay !== undefined && ui.overlay.kind !== 'chat' && ui.overlay.kind !== 'leave';
  const table = (): ReactNode => {
    if (!view || paged) return <Page ui={ui} feed={feed} height={height} />;
    if (view.kind === 'pandemic') return <PandemicBoard view={view} voice={feed.voice} picker={ui.picker} />;
    return <CardTable {...{ view, feed, width, height }} chooser={ui.chooser} covered={ui.keyboard.covered} />;
  };
  const cardKeys = ui.chooser ? CARD_KEYS : [];
  return (
    <Box flexDirection="column" width={columns} height={rows}>
      <Title feed={feed} />
      <Box height={height + below} flexShrink={0}>
        <Box flexDirection="column" width={width} flexShrink={0}>
          {table()}
          <Box flexDirection="column" height={below} paddingX={1} overflowY="hidden" flexShrink={0}>
            {aside > 0 && <Box height={1} />}
            {view && !aside && <History ui={ui} feed={feed} rows={below} />}
            <Box flexDirection="column" flexShrink={0}>
              <Question ui={ui} feed={feed} />
            </Box>
          </Box>
        </Box>
        {aside > 0 && (
          <Box width={aside} flexDirection="column" paddingLeft={2} paddingBottom={below}>
            <History ui={ui} feed={feed} rows={height} fromTop />
          </Box>
        )}
      </Box>
      <Box paddingX={1} height={1} flexShrink={0}>
        <Status ui={ui} feed={feed} />
      </Box>
      <Keys ui={ui} feed={feed} playing={view?.kind === 'pandemic' ? ui.picker.help(view) : cardKeys} />
    </Box>
  );
}
