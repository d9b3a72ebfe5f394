/** The page of a classroom ring. It draws the scene that the hub sends, in the look of the lab. */

import { createRoot } from 'react-dom/client';
import { App } from './app.js';

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
