/** The lines above the keys: the feed's notices, or else the ring. */

import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { SeatFeed } from '../../screen/index.js';
import type { Notice } from '../../screen/notices.js';
import { countdown, LABELS, seconds } from '../../words/labels.js';
import type { Interaction } from './interaction.js';
import { Prose } from './prose.js';
import { MARKS, THEME } from './theme.js';
import { SCREEN_WORDS } from './words.js';

/** In the order shown, since the last may not fit. */
const LOOKS: readonly { kind: Notice['kind']; mark: string; color: string | undefined }[] = [
  { kind: 'trouble', mark: '○', color: THEME.bad },
  { kind: 'reply', mark: '»', color: THEME.secret },
  { kind: 'news', mark: '!', color: THEME.accent },
  { kind: 'status', mark: '·', color: undefined },
];

/** It has one row, and takes more from the history if it needs them. */
export function Status({ ui, feed }: { ui: Interaction; feed: SeatFeed }): ReactNode {
  const { msLeft, voice, view } = feed;
  // Until there is a table, its place has room for them all.
  const notices = view ? feed.notices : [];
  const crowded = notices.length > 0;
  return (
    <Box paddingX={1} minHeight={1} justifyContent="space-between" gap={2} overflowY="hidden">
      <Box flexDirection="column">{crowded ? <Notices notices={notices} /> : <Ring feed={feed} />}</Box>
      <Box flexShrink={0}>
        {msLeft !== undefined ? (
          <Text bold>{crowded ? seconds(msLeft) : countdown(msLeft, voice)}</Text>
        ) : (
          !crowded && ui.offersGuide && <Text color={THEME.accent}>{voice.t(SCREEN_WORDS.newHere)}</Text>
        )}
      </Box>
    </Box>
  );
}

/** One paragraph, with the newest of each kind first. Older news is not bold, since newer may have overtaken it. */
function Notices({ notices }: { notices: readonly Notice[] }): ReactNode {
  return (
    <Prose>
      {LOOKS.flatMap(({ kind, mark, color }) =>
        notices
          .filter((notice) => notice.kind === kind)
          .reverse()
          .map(({ text }, at) => (
            <Text
              key={`${kind}${at}`}
              bold={kind === 'news' ? at === 0 : kind !== 'status'}
              color={color}
            >{`${mark}\u00a0${text} `}</Text>
          )),
      )}
    </Prose>
  );
}

function Ring({ feed: { voice, health, view } }: { feed: SeatFeed }): ReactNode {
  const members = health.members.map((seat) => voice.name(seat) + (seat === view?.dealer ? MARKS.baton : ''));
  return (
    members.length > 0 && (
      <Text wrap="truncate">
        <Text color={THEME.good}>● </Text>
        <Text dimColor>{`${voice.t(LABELS.ring)} ${members.join(' → ')} ↺`}</Text>
      </Text>
    )
  );
}
