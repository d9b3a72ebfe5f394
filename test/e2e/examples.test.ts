import { fileURLToPath } from 'node:url';
import { testExamples } from '../api/examples.js';

testExamples(() => fileURLToPath(new URL('../../examples', import.meta.url)));
