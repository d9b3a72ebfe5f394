/** The lab's page in a file of its own, with the simulator where the socket would be. */

import '../../page/layout.css';
import '../../page/figures.css';
import './simulation.css';
import { createRoot } from 'react-dom/client';
import { parseJson } from '../../../../core/attempt.js';
import { fromFragment, setupSchema } from '../../simulated/scenario.js';
import { SimulatedLab } from './app.js';
import { Simulation } from './simulation.js';

const root = document.getElementById('root');
if (root) {
  const fragment = location.hash.slice(1);
  const shared = fromFragment(fragment);
  const setup = setupSchema.parse(parseJson(root.dataset.setup ?? ''));
  const simulation = new Simulation(shared ?? { setup, actions: [], at: 0 });
  createRoot(root).render(<SimulatedLab simulation={simulation} badLink={fragment !== '' && !shared} />);
}
// Another scenario's link differs only in its fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.reload());
