/** Every command, in the order of `anel --help`. */

import arena from './arena.js';
import botwars from './botwars.js';
import check from './check.js';
import doctor from './doctor.js';
import history from './history.js';
import host from './host.js';
import init from './init.js';
import join from './join.js';
import lab from './lab.js';
import minitruco from './minitruco.js';
import node from './node.js';
import play from './play.js';
import replay from './replay.js';
import report from './report.js';
import ring from './ring.js';
import simulate from './simulate.js';
import station from './station.js';
import verify from './verify.js';

export const COMMANDS = [
  arena,
  botwars,
  check,
  doctor,
  history,
  host,
  init,
  join,
  lab,
  minitruco,
  node,
  play,
  replay,
  report,
  ring,
  simulate,
  station,
  verify,
];
