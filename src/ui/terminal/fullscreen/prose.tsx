import { Box, Text, type TextProps, Transform } from 'ink';
import type { ReactNode } from 'react';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
const FIRST_SPACE = /^((?:\x1b\[[\d;]*m)*) /;

/** A paragraph. Where a word just fills a line, Ink would begin the next line with the space that follows it. */
export function Prose(props: TextProps): ReactNode {
  return (
    <Box flexShrink={0} flexDirection="column">
      <Transform transform={(line, at) => (at > 0 ? line.replace(FIRST_SPACE, '$1') : line)}>
        <Text {...props} />
      </Transform>
    </Box>
  );
}
