/** The lab's page. It draws the scene that the hub sends, and keeps nothing of the ring itself. */

import { createRoot } from 'react-dom/client';
import { connect } from '../../../ui/web/page/connection.js';
import { App } from './app.js';

const root = document.getElementById('root');
if (root) createRoot(root).render(<App open={connect} />);
