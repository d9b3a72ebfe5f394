import { join } from 'node:path';
import { testScenarios } from '../text-scenarios.js';
import { Cluster } from './cluster.js';

testScenarios(join(import.meta.dirname, 'scenarios'), (print) => new Cluster(print));
