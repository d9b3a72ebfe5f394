import { Box, renderToString, Text } from 'ink';
import type { ReactNode } from 'react';
import type { SeatFeed } from '../../screen/index.js';
import { LABELS } from '../../words/labels.js';
import type { Interaction } from './interaction.js';
import { frameIn, type Size, TITLE_ROWS } from './layout.js';
import { Status } from './notices.js';
import { HandSummary, Page } from './pages.js';
import { History, Keys, Title } from './panels.js';
import { Question } from './question.js';

/** From this width on, the history stands beside the table. */
const WIDE_COLUMNS = 112;
/** The title and the keys. */
const BAR_ROWS = TITLE_ROWS + 1;
/** Under the table, for the question and the notices. What they leave goes to the history. */
const TALK_ROWS = 6;

/** The whole screen, as lines that fit `size`. */
export function drawFrame(ui: Interaction, size: Size): string {
  const feed = ui.keyboard.active;
  if (!feed) return '';
  const used = frameIn(size);
  if (!used) return renderToString(<Text>{feed.voice.t(LABELS.tooSmall)}</Text>, size);
  return renderToString(
    <Box marginLeft={used.column} marginTop={used.row}>
      <Frame ui={ui} feed={feed} size={used} />
    </Box>,
    size,
  );
}

function Frame({ ui, feed, size: { columns, rows } }: { ui: Interaction; feed: SeatFeed; size: Size }): ReactNode {
  const { board } = ui;
  const aside = columns >= WIDE_COLUMNS ? Math.max(32, Math.floor(columns * 0.3)) : 0;
  const width = columns - aside;
  const height = board?.rows ?? rows - BAR_ROWS - TALK_ROWS;
  const below = rows - BAR_ROWS - height;
  const paged = ui.overlay !== undefined && ui.overlay.kind !== 'chat' && ui.overlay.kind !== 'leave';
  const table = (): ReactNode => {
    if (!board || paged) return <Page ui={ui} feed={feed} height={height} />;
    if (feed.summary) return <HandSummary summary={feed.summary} height={height} />;
    return board.draw({ columns: width, rows: height });
  };
  return (
    <Box flexDirection="column" width={columns} height={rows}>
      <Title feed={feed} />
      <Box height={height} flexShrink={0}>
        <Box flexDirection="column" width={width} flexShrink={0}>
          {table()}
        </Box>
        {aside > 0 && (
          <Box width={aside} flexDirection="column" paddingLeft={2}>
            <History ui={ui} feed={feed} rows={height} fromTop />
          </Box>
        )}
      </Box>
      <Box flexDirection="column" height={below} overflowY="hidden" flexShrink={0}>
        <Box flexDirection="column" flexGrow={1} flexBasis={0} paddingX={1}>
          {board && !aside && ui.overlay?.kind !== 'history' && <History ui={ui} feed={feed} rows={below} />}
        </Box>
        <Box flexDirection="column" flexShrink={0} paddingX={1}>
          <Question ui={ui} feed={feed} />
        </Box>
        {aside > 0 && <Box flexGrow={below} />}
        <Status ui={ui} feed={feed} />
      </Box>
      <Keys ui={ui} feed={feed} />
    </Box>
  );
}
