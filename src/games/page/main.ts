/** The entry of the browser's table: the web shell, with the catalog's games. */

import { showTable } from '../../ui/web/page/index.js';
import { CATALOG, findBot } from '../catalog.js';

// Not awaited: the boards import this bundle, and would wait for it in turn.
void showTable(CATALOG, findBot('heuristic'));
