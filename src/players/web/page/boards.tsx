/** The page's registry: a family of games that is not played with cards adds its board here. */

import type { ReactNode } from 'react';
import type { View } from '../../../games/index.js';
import { CardTable } from './cards/table.js';
import { PandemicTable } from './pandemic/table.js';
import type { Session } from './session.js';

export function Board({ view, session }: { view: View; session: Session }): ReactNode {
  if (view.kind === 'pandemic') return <PandemicTable view={view} session={session} />;
  return <CardTable view={view} session={session} />;
}
