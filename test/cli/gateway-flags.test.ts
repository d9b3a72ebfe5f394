import { expect, test } from 'vitest';
import { GATEWAY_FLAGS } from '../../src/cli/flags/gateways.js';

test.each([
  ['', {}],
  ['7000', { port: 7000 }],
  [':7000', { port: 7000 }],
  ['0', { port: 0 }],
  ['0.0.0.0', { addr: '0.0.0.0' }],
  ['0.0.0.0:0', { addr: '0.0.0.0', port: 0 }],
  ['localhost:7000', { addr: 'localhost', port: 7000 }],
  ['[::1]:0', { addr: '::1', port: 0 }],
  ['::0', { addr: '::0' }],
])('--minitruco %j listens at %j', (text, place) => {
  expect(GATEWAY_FLAGS.minitruco.coerce(text)).toEqual(place);
});

test.each(['70000', 'lab-1:7000', '0.0.0.0:', 'seven'])('--minitruco %j is refused under its own name', (text) => {
  expect(() => GATEWAY_FLAGS.minitruco.coerce(text)).toThrow(/^--minitruco must be a port, an IP address or both/);
});
